// `merge`: joins files of results that are each in the order of the input. It holds only one board of each file.
#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <numeric>
#include <queue>
#include <set>

#include "core/system/process.h"
#include "core/text/printable.h"
#include "tools/arguments/shared_flags.h"
#include "tools/commands/commands.h"
#include "tools/process/console.h"
#include "tools/results/agreement.h"
#include "tools/results/output.h"
#include "tools/results/reader.h"

namespace slidestar {
namespace {

/// One of the files, and the row that it has come to.
struct Part {
  Part(const std::string& path, std::optional<RunFile> its_run)
      : reader(path), run(std::move(its_run)), ahead(reader.next()) {
    if (run) shard = run->shard();
    if (!run && ahead) shard = {ahead->index, 0};
  }

  StoredRow take_row() {
    StoredRow row = *std::exchange(ahead, reader.next());
    if (ahead && ahead->index < row.index) {
      throw std::runtime_error(
          fmt::format("{}: board {} follows board {}, but merge needs each file in the order of index", ahead->place(),
                      ahead->index, row.index));
    }
    if (ahead) shard->count = std::gcd(shard->count, ahead->index - row.index);
    row.text = order->rearranged(std::move(row.text));
    return row;
  }

  ResultReader reader;
  std::optional<RunFile> run;
  std::optional<StoredRow> ahead;
  /// By the run file, or else by the rows so far. Its count is 0 until they have two indexes.
  std::optional<Shard> shard;
  std::optional<ColumnOrder> order;
};

std::deque<Part> open_parts(const ResultFilesSettings& settings) {
  raise_limit_on_open_files();  // A job array may have more shards than the usual 1,024.
  std::deque<Part> parts;
  for (const std::string& path : result_paths(settings.files)) {
    const std::optional<RunFile> run = RunFile::find(path);
    parts.emplace_back(path, run);
    const std::filesystem::path retried = retried_file_of(path);  // It is there while --retry runs, or after a kill.
    if (std::filesystem::exists(retried)) parts.emplace_back(retried, run);
  }
  return parts;
}

/// It has the columns of all parts. Throws unless they have one format, which the name of the output does not deny.
Header merged_header(const std::deque<Part>& parts, const ResultFilesSettings& settings) {
  const ResultReader* first = nullptr;
  Header header;
  for (const Part& part : parts) {
    const ResultReader& reader = part.reader;
    if (!reader.format()) continue;
    if (first == nullptr) first = &reader;
    if (reader.format() != first->format()) {
      throw std::runtime_error(fmt::format("{} is {}, but {} is {}; only files of one format can be merged",
                                           first->name(), name_of(*first->format()), reader.name(),
                                           name_of(*reader.format())));
    }
    header.delimiter = first->header().delimiter;
    for (const std::string& name : reader.header().names) {
      if (!header.has(name)) header.names.push_back(name);
    }
  }
  if (first != nullptr && settings.output.format != Format::kText && settings.output.format != first->format()) {
    throw std::invalid_argument(fmt::format("{} is {}, and merge keeps the format, so the name {} would mislead",
                                            first->name(), name_of(*first->format()), settings.output.path.string()));
  }
  return header;
}

/// Gives the boards of all parts in the order of their indexes.
class Merger {
 public:
  /// Throws if the starts of the parts show that they do not belong together, which is before anything is written.
  explicit Merger(std::deque<Part>& parts) : parts_(parts) {
    for (const Part& part : parts) one_run_.add(part.run, part.reader.name());
    for (std::size_t part = 0; part < parts.size(); ++part) {
      if (parts[part].ahead) one_run_.add(*parts[part].ahead);
      queue(part);
    }
  }

  /// The rows of the next board, each of them once: `hint` and `compare` have several. Empty at the end.
  std::vector<StoredRow> next_board() {
    std::vector<StoredRow> rows;
    bool is_doubled = false;
    while (!turns_.empty() && (rows.empty() || turns_.top().first == rows[0].index)) {
      StoredRow row = take_row();
      const auto same = std::ranges::find(rows, row.part, &Row::part);
      if (same == rows.end()) {
        if (!rows.empty()) require_same_question(rows[0], row);
        rows.push_back(std::move(row));
      } else {
        *same = better_of(std::move(*same), std::move(row));
        is_doubled = true;
      }
    }
    if (is_doubled) doubled_.add(rows[0].index, rows[0].index + 1);
    return rows;
  }

  [[nodiscard]] const IndexList& doubled() const { return doubled_; }

 private:
  using Turn = std::pair<std::uint64_t, std::size_t>;  ///< The index that a part has come to, and that part.

  void queue(std::size_t part) {
    if (const std::optional<StoredRow>& ahead = parts_[part].ahead) turns_.emplace(ahead->index, part);
  }

  StoredRow take_row() {
    const std::size_t part = turns_.top().second;
    turns_.pop();
    StoredRow row = parts_[part].take_row();
    queue(part);
    one_run_.add(row);
    return row;
  }

  std::deque<Part>& parts_;
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> turns_;
  OneRun one_run_;
  IndexList doubled_;
};

/// The first few shards that none of the parts is, as "2/8". Their rows must all have been taken.
std::vector<std::string> absent_shards(const std::deque<Part>& parts) {
  std::uint64_t count = 0;
  for (const Part& part : parts) count = std::gcd(count, part.shard ? part.shard->count : 0);
  if (count < 2) return {};
  std::set<std::uint64_t> present;
  for (const Part& part : parts) {
    if (part.shard) present.insert((part.shard->first - 1) % count + 1);
  }
  std::vector<std::string> absent;
  for (std::uint64_t first = 1; first <= count && absent.size() < IndexList::kRunsInText; ++first) {
    if (!present.contains(first)) absent.push_back(fmt::format("{}/{}", first, count));
  }
  if (absent.size() < count - present.size()) absent.emplace_back("...");
  return absent;
}

int run_merge(const ResultFilesSettings& settings) {
  check_destinations(settings.output, settings.files.empty() ? std::vector<std::string>{"-"} : settings.files);
  std::deque<Part> parts = open_parts(settings);
  const Header header = merged_header(parts, settings);
  std::uint64_t last_index = settings.last_index;
  for (Part& part : parts) {
    part.order.emplace(part.reader.header(), header, part.run ? part.run->flag("--notation") : "");
    if (part.run) last_index = std::max(last_index, part.run->boards);
  }
  Merger merger(parts);

  WholeOutput output(settings.output);
  output.write(header.line());
  IndexList missing;
  std::uint64_t boards = 0;
  std::uint64_t next = 1;
  for (std::vector<StoredRow> rows; !(rows = merger.next_board()).empty(); ++boards) {
    throw_if_interrupted();
    missing.add(std::exchange(next, rows[0].index + 1), rows[0].index);
    for (const StoredRow& row : rows) output.write(row.text);
  }
  output.finish();
  missing.add(next, last_index + 1);

  bool is_damaged = false;
  for (const Part& part : parts) is_damaged |= part.reader.report_damage();
  print_message(fmt::format("Merged {} from {}.", counted(boards, "board"), counted(parts.size(), "file")));
  if (merger.doubled().count() > 0) {
    print_message(fmt::format("Given more than once, of which the best result is kept: {}.", merger.doubled().text()));
  }
  if (missing.count() > 0)
    print_error(fmt::format("{} missing: {}", counted(missing.count(), "board"), missing.text()));
  const std::vector<std::string> absent = absent_shards(parts);
  if (!absent.empty()) print_error("there is no file of shard " + absl::StrJoin(absent, ", "));
  return missing.count() > 0 || !absent.empty() || is_damaged ? kExitSomeFailed : kExitSuccess;
}

}  // namespace

void add_merge_command(Flags& program) {
  Flags& flags = program.add_command("merge", "Join the result files of shards, in the order of the input",
                                     "  slidestar merge shard-*.csv --output results.csv");
  auto& settings = flags.runs<ResultFilesSettings>(run_merge);
  add_result_files(flags, settings);
  add_output(flags, settings.output, /*has_formats=*/false);
}

}  // namespace slidestar
