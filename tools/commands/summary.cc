// `summary`: what files of results hold, and what they lack.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <map>

#include "core/text/printable.h"
#include "core/text/scanning.h"
#include "parallel/names.h"
#include "tools/arguments/shared_flags.h"
#include "tools/commands/commands.h"
#include "tools/results/agreement.h"
#include "tools/results/output.h"
#include "tools/results/reader.h"
#include "tools/results/record.h"

namespace slidestar {
namespace {

constexpr std::size_t kSlowestListed = 5;
constexpr std::size_t kIndexesListed = 1'000'000;

/// A bit for each index, in pages, so that a stray huge index costs nothing.
class IndexSet {
 public:
  /// False if it was there already.
  bool insert(std::uint64_t index) {
    auto bit = pages_[index / kPageBits][index % kPageBits];
    const bool is_new = !bit;
    bit = true;
    return is_new;
  }

  /// In rising order.
  void for_each(const auto& visit) const {
    for (const auto& [page, bits] : pages_) {
      for (std::size_t bit = 0; bit < kPageBits; ++bit) {
        if (bits[bit]) visit(page * kPageBits + bit);
      }
    }
  }

 private:
  static constexpr std::size_t kPageBits = 4096;

  std::map<std::uint64_t, std::bitset<kPageBits>> pages_;
};

struct Summary {
  std::uint64_t boards = 0;
  std::array<std::uint64_t, 4> by_status{};
  std::uint64_t optimal = 0;
  std::map<int, std::uint64_t> lengths;
  Common metric{"--metric"};
  std::vector<Row> slowest;
  IndexList missing{kIndexesListed};
  IndexList doubled{kIndexesListed};
  bool is_damaged = false;

  [[nodiscard]] std::uint64_t count(Status status) const { return by_status[static_cast<std::size_t>(status)]; }

  [[nodiscard]] bool is_multi_tile() const { return metric.value() == name_of(Metric::kMulti); }

  [[nodiscard]] std::optional<double> mean_length() const {
    double moves = 0;
    for (const auto& [length, times] : lengths) moves += length * static_cast<double>(times);
    return lengths.empty() ? std::nullopt : std::optional(moves / static_cast<double>(count(Status::kSolved)));
  }

  void add(const Row& result) {
    ++boards;
    ++by_status[static_cast<std::size_t>(result.status.value())];
    if (result.status == Status::kSolved) {
      ++lengths[result.length.value()];
      optimal += result.is_proved() ? 1 : 0;
    }
    const auto is_slower = [](const Row& a, const Row& b) {
      return std::tie(b.milliseconds, a.index) < std::tie(a.milliseconds, b.index);
    };
    if (!result.milliseconds || (slowest.size() == kSlowestListed && !is_slower(result, slowest.back()))) return;
    slowest.insert(std::ranges::upper_bound(slowest, result, is_slower), result);
    slowest.resize(std::min(slowest.size(), kSlowestListed));
  }
};

void require_result_of_solve(const StoredRow& row) {
  const bool has_length = row.length >= 0 && row.command != Command::kHint;
  if (row.status && (row.status != Status::kSolved || has_length)) return;
  throw std::runtime_error(
      fmt::format("{}: this is no result of solve: it has no {}", row.place(), row.status ? "length" : "status"));
}

Summary summarise(const ResultFilesSettings& settings) {
  Summary summary;
  OneRun shards;  // Those of two runs could pass for one whole run.
  IndexSet seen;
  IndexSet seen_again;
  std::uint64_t last_index = settings.last_index;
  for (const std::string& path : result_paths(settings.files)) {
    ResultReader file(path);
    const std::optional<RunFile> run = RunFile::find(path);
    if (run) last_index = std::max(last_index, run->boards);
    if (run && run->shard().count > 1) shards.add(run, file.name());
    while (const std::optional<StoredRow> result = file.next()) {
      require_result_of_solve(*result);
      summary.metric.add(result->metric, *result);
      summary.add(*result);
      if (!seen.insert(result->index)) seen_again.insert(result->index);
    }
    summary.is_damaged |= file.report_damage();
  }
  std::uint64_t next = 1;
  seen.for_each([&](std::uint64_t index) { summary.missing.add(std::exchange(next, index + 1), index); });
  summary.missing.add(next, last_index + 1);
  seen_again.for_each([&](std::uint64_t index) { summary.doubled.add(index, index + 1); });
  return summary;
}

Record summary_record(const Summary& summary, Format format) {
  std::vector<std::string> lengths;
  lengths.reserve(summary.lengths.size());
  for (const auto& [length, count] : summary.lengths) lengths.push_back(fmt::format("\"{}\":{}", length, count));
  std::vector<std::string> slowest;
  for (const Row& result : summary.slowest) {
    Record entry(Format::kJsonl);
    entry.add("index", result.index)
        .add("board", result.board, !result.board.empty())
        .add("status", name_of(result.status.value()));
    slowest.emplace_back(trimmed(entry.add("length", result.length).add("ms", result.milliseconds).line()));
  }
  const auto list = [](const auto& items) { return JsonText{fmt::format("[{}]", fmt::join(items, ","))}; };

  Record record(format);
  record.add("boards", summary.boards);
  for (const std::string_view status : names_of(Status{}))
    record.add(status, summary.count(value_named<Status>(status)));
  record.add("optimal", summary.optimal);
  if (summary.mean_length() || has_columns(format)) {
    record.add("mean_length", summary.mean_length());
  } else {
    record.add("mean_length", JsonText{"null"});
  }
  record.add("lengths", JsonText{fmt::format("{{{}}}", fmt::join(lengths, ","))})
      .add("slowest", list(slowest))
      .add("missing", list(summary.missing.indexes()))
      .add("missing_count", summary.missing.count())
      .add("doubled", list(summary.doubled.indexes()))
      .add("doubled_count", summary.doubled.count());
  if (summary.is_multi_tile()) record.add(Field::kMetric, summary.metric.value());
  return record;
}

/// A bar for each length, or for each stretch of lengths where they are too many for a screen.
std::string histogram(const std::map<int, std::uint64_t>& lengths) {
  constexpr std::int64_t kMostBars = 90;
  constexpr std::uint64_t kLongestBar = 50;
  const std::int64_t shortest = lengths.begin()->first;
  const std::int64_t span = lengths.rbegin()->first - shortest;
  const std::int64_t width = span / kMostBars + 1;
  std::vector<std::uint64_t> bars(span / width + 1);
  for (const auto& [length, count] : lengths) bars[(length - shortest) / width] += count;
  const std::uint64_t most = std::ranges::max(bars);

  std::string text = fmt::format("{:>9}  {:>11}\n", "length", "boards");
  for (std::int64_t bar = 0; bar < std::ssize(bars); ++bar) {
    const std::int64_t first = shortest + bar * width;
    const std::string label = width == 1 ? std::to_string(first) : fmt::format("{}-{}", first, first + width - 1);
    text += fmt::format("{:>9}  {:>11}", label, with_commas(bars[bar]));
    if (bars[bar] > 0) text += "  " + std::string((bars[bar] * kLongestBar + most - 1) / most, '#');
    text += '\n';
  }
  return text;
}

std::string summary_text(const Summary& summary) {
  std::string text = status_counts_text(summary.by_status) + '\n';
  if (summary.missing.count() > 0) text += fmt::format("Missing: {}.\n", summary.missing.text());
  if (summary.doubled.count() > 0) text += fmt::format("Doubled: {}.\n", summary.doubled.text());
  if (summary.missing.count() + summary.doubled.count() == 0) text += "No index is missing or doubled.\n";
  if (const std::uint64_t unproved = summary.count(Status::kSolved) - summary.optimal; unproved > 0) {
    text += fmt::format("Solved, but not proved optimal: {}.\n", with_commas(unproved));
  }
  if (summary.is_multi_tile()) text += "The lengths count multi-tile moves.\n";
  if (const auto mean = summary.mean_length())
    text += fmt::format("Mean length {:.2f}.\n\n{}", *mean, histogram(summary.lengths));
  if (!summary.slowest.empty()) text += "\nSlowest:\n";
  for (const Row& result : summary.slowest) {
    const std::string end = result.status == Status::kSolved ? counted(result.length.value(), "move")
                                                             : std::string(name_of(result.status.value()));
    text += fmt::format("{:>12}  board {}  {}  {}\n", rounded_duration(result.milliseconds.value() / 1000),
                        result.index, printable(result.board), end);
  }
  return text;
}

int run_summary(const ResultFilesSettings& settings) {
  check_destinations(settings.output, settings.files.empty() ? std::vector<std::string>{"-"} : settings.files);
  const Summary summary = summarise(settings);
  Output output(settings.output);
  if (settings.output.format == Format::kText) {
    output.write(summary_text(summary));
  } else {
    output.write(summary_record(summary, settings.output.format));
  }
  output.sync();
  return summary.is_damaged ? kExitSomeFailed : kExitSuccess;
}

}  // namespace

void add_summary_command(Flags& program) {
  Flags& flags = program.add_command("summary", "Count the results in files, and draw their lengths",
                                     "  slidestar summary results.jsonl\n"
                                     "  slidestar summary --format jsonl shard-*.csv");
  auto& settings = flags.runs<ResultFilesSettings>(run_summary);
  add_result_files(flags, settings);
  add_output(flags, settings.output);
}

}  // namespace slidestar
