// `merge`: joins files of results that are each in the order of the input. It holds only one board of each file.
#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <deque>
#include <queue>

#include "core/input/csv.h"
#include "tools/arguments/names.h"
#include "tools/commands/commands.h"
#include "tools/io/output.h"
#include "tools/io/record.h"
#include "tools/io/text.h"
#include "tools/process/console.h"
#include "tools/results/index_list.h"
#include "tools/results/result_file.h"
#include "tools/solving/resume.h"

namespace slidestar {
namespace {

/// One of the files, and the board that it has come to.
struct ShardFile {
  explicit ShardFile(const std::string& path) : file(path), ahead(file.next()) {}

  ResultFile file;
  std::optional<StoredResult> ahead;
};

/// The format and the columns of the merged file. Shards may differ in their columns: `goal` is there only if needed.
class MergedLayout {
 public:
  explicit MergedLayout(const std::deque<ShardFile>& shards) {
    for (const ShardFile& shard : shards) {
      const ResultFile& file = shard.file;
      if (!file.format()) continue;
      if (first_ == nullptr) first_ = &file;
      if (file.format() != first_->format()) {
        throw std::runtime_error(fmt::format("{} is {}, but {} is {}; only files of one format can be merged",
                                             first_->name(), name_of(first_->format().value()), file.name(),
                                             name_of(*file.format())));
      }
      for (const std::string& column : file.columns()) {
        if (std::ranges::count(columns_, column) == 0) columns_.push_back(column);
      }
    }
  }

  [[nodiscard]] std::string header() const { return columns_.empty() ? "" : row_of(columns_); }

  [[nodiscard]] std::string lines_of(StoredResult result, const ResultFile& file) const {
    if (columns_.empty() || (file.columns() == columns_ && file.delimiter() == first_->delimiter()))
      return std::move(result.text);
    result.text.pop_back();
    const input::Fields own = input::split_fields(result.text, file.delimiter());
    std::vector<std::string> cells(columns_.size());
    for (std::size_t i = 0; i < own.size(); ++i)
      cells[std::ranges::find(columns_, file.columns()[i]) - columns_.begin()] = own[i];
    return row_of(cells);
  }

 private:
  [[nodiscard]] std::string row_of(const std::vector<std::string>& cells) const {
    std::string row;
    for (const std::string& cell : cells) row += cell_of(cell, first_->format().value()) + first_->delimiter();
    row.back() = '\n';
    return row;
  }

  const ResultFile* first_ = nullptr;
  std::vector<std::string> columns_;
};

/// A file's rows about one board: `hint` and `compare` write several.
struct BoardRows {
  StoredResult first;
  std::string lines;
  const ResultFile* file = nullptr;

  [[nodiscard]] std::string place() const { return fmt::format("{}:{}", file->name(), first.line); }
  /// An answer is worth more than none, a proof more than none, and then a shorter solution or a higher bound.
  [[nodiscard]] auto worth() const {
    const bool is_answer = first.status == Status::kSolved || first.status == Status::kUnsolvable;
    return std::tuple(is_answer, is_answer && first.is_optimal, -std::int64_t{first.length.value_or(0)},
                      first.lower_bound);
  }
};

BoardRows take_board(ShardFile& shard, const MergedLayout& layout, OneMetric& metric) {
  BoardRows rows{shard.ahead.value(), "", &shard.file};
  for (; shard.ahead && shard.ahead->index == rows.first.index; shard.ahead = shard.file.next()) {
    metric.add(*shard.ahead, shard.file);
    rows.lines += layout.lines_of(std::move(*shard.ahead), shard.file);
  }
  if (shard.ahead && shard.ahead->index < rows.first.index) {
    throw std::runtime_error(
        fmt::format("{}:{}: board {} follows board {}, but merge needs each file in the order of index",
                    shard.file.name(), shard.ahead->line, shard.ahead->index, rows.first.index));
  }
  return rows;
}

BoardRows better_of(BoardRows a, BoardRows b) {
  if (a.first.board != b.first.board) {
    throw std::runtime_error(
        fmt::format("{} and {} give different boards the index {}, so they are not results of one input", a.place(),
                    b.place(), a.first.index));
  }
  const auto is_proved = [](const BoardRows& rows) { return std::get<1>(rows.worth()); };
  if (is_proved(a) && is_proved(b) && a.first.length != b.first.length) {
    throw std::runtime_error(fmt::format("{} and {} disagree about board {}; were their goals the same?", a.place(),
                                         b.place(), a.first.index));
  }
  return std::move(b.worth() > a.worth() ? b : a);
}

/// A job array may have more shards than the usual limit of 1,024 open files.
void allow_all_open_files() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

int run_merge(const Settings& settings) {
  allow_all_open_files();
  std::deque<ShardFile> shards;
  const std::vector<std::string> paths = result_paths(settings);
  for (const std::string& path : paths) shards.emplace_back(path);
  compare_runs(paths);
  const MergedLayout layout(shards);
  OneMetric metric;
  for (const ShardFile& shard : shards) {
    if (shard.ahead) metric.add(*shard.ahead, shard.file);  // This mostly refuses a mixture before anything is written.
  }
  using Turn = std::pair<std::uint64_t, std::size_t>;  // The index that a file has come to, and that file.
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> turns;
  const auto queue = [&](std::size_t shard) {
    if (const auto& ahead = shards[shard].ahead) turns.emplace(ahead->index, shard);
  };
  const auto take_turn = [&] {
    const std::size_t shard = turns.top().second;
    turns.pop();
    BoardRows rows = take_board(shards[shard], layout, metric);
    queue(shard);
    return rows;
  };
  for (std::size_t shard = 0; shard < shards.size(); ++shard) queue(shard);

  WholeOutput output(settings);
  output.write(layout.header());
  IndexList missing;
  IndexList doubled;
  std::uint64_t boards = 0;
  std::uint64_t next = 1;
  for (; !turns.empty() && !interrupted(); ++boards) {
    BoardRows rows = take_turn();
    const std::uint64_t index = rows.first.index;
    if (!turns.empty() && turns.top().first == index) doubled.add(index, index + 1);
    while (!turns.empty() && turns.top().first == index) rows = better_of(std::move(rows), take_turn());
    missing.add(std::exchange(next, index + 1), index);
    output.write(rows.lines);
  }
  if (interrupted()) return kExitInterrupted;
  output.finish();
  missing.add(next, settings.last_index + 1);

  print_message(fmt::format("Merged {} from {}.", counted(boards, "board"), counted(shards.size(), "file")));
  if (doubled.count() > 0)
    print_message(fmt::format("In several files, of which the best result is kept: {}.", doubled.text()));
  if (missing.count() > 0)
    print_error(fmt::format("{} missing: {}", counted(missing.count(), "board"), missing.text()));
  const bool is_damaged = std::ranges::any_of(shards, [](const ShardFile& shard) { return shard.file.is_damaged(); });
  return missing.count() > 0 || is_damaged ? kExitSomeFailed : kExitSuccess;
}

}  // namespace slidestar
