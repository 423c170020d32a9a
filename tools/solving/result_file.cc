#include "tools/solving/result_file.h"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "core/text/printable.h"
#include "core/text/scanning.h"
#include "tools/process/console.h"
#include "tools/results/agreement.h"

namespace slidestar {
namespace {

/// It looks at the first board, so that input without one does not cost an existing file.
ResultLayout layout_for(const SolveSettings& settings, Inputs& inputs) {
  inputs.peek();
  const bool may_be_paragraph = settings.output.format == Format::kText && settings.output.path.empty() &&
                                settings.input.keep.empty() && settings.input.shard.count == 1;
  return {settings.output.format, may_be_paragraph && inputs.has_only_one(), {}};
}

ByteSource bytes_of(const File& file) {
  return [&file, offset = std::size_t{0}](std::span<char> buffer) mutable {
    const std::size_t count = file.read_at(offset, buffer);
    offset += count;
    return count;
  };
}

/// Files that version 0.1 began have no cause. This is the one place that looks at the words of a message.
bool lacked_tables(const StoredRow& row) {
  if (row.status != Status::kLimit) return false;
  if (row.cause != Cause::kNone) return row.cause == Cause::kTables;
  return row.text.find(": the search needs tables: ") != kNowhere;
}

/// Why the row is not the result of the query, or an empty string.
std::string mismatch_of(const Row& row, const std::optional<Query>& query, const SolveSettings& settings) {
  const auto board = [&] { return query->board ? query->board->to_string() : ""; };
  if (!query || row.index != query->index || row.board != board() || !row.status || row.command != Command::kSolve) {
    return "belongs to other input";
  }
  // A row without a notation is from version 0.1, which did not always record the goal.
  const bool records_goal = !row.goal.empty() && (row.notation || row.goal != Goal::last().to_string());
  if (records_goal && row.goal != query->goal.to_string()) {
    return fmt::format("has the goal {}, not {}; give the same --goal and input to carry on", row.goal,
                       query->goal.to_string());
  }
  if (row.metric && row.metric != query->metric) {
    return fmt::format("has the metric {}; {} --metric single to carry on", name_of(*row.metric),
                       settings.input.metric ? "leave out" : "add");
  }
  return {};
}

}  // namespace

ResultFile::ResultFile(const SolveSettings& settings, Inputs& inputs)
    : settings_(settings), layout_(layout_for(settings, inputs)), output_(settings.output, Output::kLockOnly) {
  if (!is_stored()) {
    output_.write(settings.writer_for(layout_).header());
    return;
  }
  RunFile now = RunFile::describe(settings.input, inputs, settings.flags, settings.default_flags);
  if (settings.output.resume) run_ = RunFile::read(settings.output.path);
  const bool has_contents = settings.output.resume && output_.file().size() > 0;
  if (run_) {
    run_->complete_from(now, inputs.peek());
    earlier_.had_same_input = settings.input.can_be_previewed() && run_->has_input_of(now);
    // Beside an empty file, the side file may be that of one which was deleted.
    const bool name_prevails = !has_contents && settings.output.format != Format::kText;
    if (!settings.output.format_is_given && !name_prevails) layout_.format = run_->format();
    now.flags["--format"] = name_of(layout_.format);
  }
  if (has_contents) {
    resume(now, inputs);
  } else {
    begin(std::move(now));
  }
}

void ResultFile::begin(RunFile now) {
  std::filesystem::remove(retried_file_of(settings_.output.path));
  output_.file().truncate(0);
  run_ = std::move(now);
  run_->write(settings_.output.path);
  output_.write(settings_.writer_for(layout_).header());
}

void ResultFile::resume(const RunFile& now, Inputs& inputs) {
  if (!run_) {
    refuse(run_file_of(settings_.output.path).string() +
           " is missing; if merge wrote it, resume the shards and merge them again");
  }
  if (const std::string obstacle = run_->obstacle_to(now, settings_.retry); !obstacle.empty()) refuse(obstacle);
  absorb_retried();
  if (settings_.retry) {
    // A retry that was stopped carries on, or it might never get past its first hard boards.
    const std::string& timeout = now.flags.at("--timeout");
    if (std::exchange(run_->retry_timeout, timeout) != timeout) run_->retried_up_to = 0;
    earlier_.retried_after = run_->retried_up_to;
  }
  take_over_results(inputs);
  run_->boards = 0;  // A pipe may bring more boards this time.
  run_->piped_input.clear();
  run_->write(settings_.output.path);
  print_message(fmt::format("Resuming after {}.", counted(earlier_.count + retries_left_, "result")));
  if (settings_.retry) print_message(fmt::format("Searching {} at a limit again.", counted(retries_left_, "board")));
}

// Adopts the header, and leaves the file with just the results that stand.
void ResultFile::take_over_results(Inputs& inputs) {
  ResultReader reader = read_back();
  if (reader.format() && reader.format() != layout_.format) {
    refuse(fmt::format("it is {}, but was begun as {}", name_of(*reader.format()), name_of(layout_.format)));
  }
  Header header = reader.header();
  const bool adds_goals = needs_goal_column(header, inputs);
  if (adds_goals) header.names.emplace_back(name_of(Field::kGoal));
  layout_.adopted_header = trimmed(header.line(), "\n");

  if (adds_goals) {
    Draft draft(settings_.output.path);
    draft.write(header.line());
    match_results(reader, inputs, [&](const StoredRow& row, const Query& query) {
      const std::string goal = query.board ? query.goal.to_string() : "";
      draft.write(fmt::format("{}{}{}\n", trimmed(row.text, "\n"), header.delimiter, goal));
    });
    output_.replace_with(draft);
  } else {
    std::size_t whole_bytes = reader.header_end();
    match_results(reader, inputs, [&](const StoredRow& row, const Query&) { whole_bytes = row.end; });
    cut_to(whole_bytes);
  }
}

// Takes each result's board from the input, shows both to `keep`, and puts back the boards to retry. It stops before a
// torn last line, and before the last boards if they lacked tables, since that cause may have been mended.
void ResultFile::match_results(ResultReader& reader, Inputs& inputs, const Keep& keep) {
  std::optional<std::uint64_t> last_with_tables;
  std::vector<Query> to_retry;
  while (const std::optional<StoredRow> row = next_row(reader)) {
    if (lacked_tables(*row) && !last_with_tables) last_with_tables = last_index_with_tables();
    if (row->index > last_with_tables.value_or(UINT64_MAX)) break;
    std::optional<Query> query = inputs.next();
    throw_if_interrupted();
    if (const std::string mismatch = mismatch_of(*row, query, settings_); !mismatch.empty()) {
      refuse(fmt::format("line {} {}", row->line, mismatch));
    }
    keep(*row, *query);
    earlier_.last_index = row->index;
    if (row->status == Status::kLimit) earlier_.at_limit.push_back(row->index);
    if (earlier_.leaves_open(row->index)) {
      to_retry.push_back(*std::move(query));
    } else {
      ++earlier_.count;
      earlier_.failures += row->is_answer() ? 0 : 1;
    }
  }
  retries_left_ = to_retry.size();
  inputs.put_back(std::move(to_retry));
}

void ResultFile::cut_to(std::size_t bytes) {
  output_.file().truncate(bytes);
  if (bytes == 0) return output_.write(settings_.writer_for(layout_).header());
  char last = 0;
  if (output_.file().read_at(bytes - 1, {&last, 1}) == 1 && last != '\n') output_.write("\n");
}

// It may be repeated, so a kill at any point does no harm.
void ResultFile::absorb_retried() {
  const std::filesystem::path path = retried_file_of(settings_.output.path);
  if (!std::filesystem::exists(path)) return;
  const File file(path, File::kRead);
  ResultReader retried(bytes_of(file), path.string());
  if (std::optional<StoredRow> fresh = retried.next()) {
    ResultReader reader = read_back();
    const ColumnOrder order(retried.header(), reader.header());
    Draft draft(settings_.output.path);
    draft.write(reader.header().line());
    while (std::optional<StoredRow> row = next_row(reader)) {
      if (fresh && fresh->index == row->index) {
        run_->retried_up_to = row->index;
        fresh->text = order.rearranged(std::move(fresh->text));
        row = better_of(*std::exchange(fresh, retried.next()), *std::move(row));
      }
      draft.write(row->text);
    }
    output_.replace_with(draft);
    run_->write(settings_.output.path);
  }
  std::filesystem::remove(path);
}

ResultReader ResultFile::read_back() const { return {bytes_of(output_.file()), settings_.output.path.string()}; }

// Only the last line may be damaged, and only by being torn.
std::optional<StoredRow> ResultFile::next_row(ResultReader& reader) const {
  std::optional<StoredRow> row = reader.next();
  const std::vector<Damage>& damage = reader.damage();
  if (!damage.empty() && (row || damage.size() > 1 || !damage[0].may_be_torn)) {
    refuse(fmt::format("line {} is damaged: {}", damage[0].line, damage[0].cause));
  }
  return row;
}

std::uint64_t ResultFile::last_index_with_tables() const {
  ResultReader reader = read_back();
  std::uint64_t last = 0;
  while (const std::optional<StoredRow> row = next_row(reader)) {
    if (!lacked_tables(*row)) last = row->index;
  }
  return last;
}

// Version 0.1 left the column out if the first goal was `last`. Other goals would be lost under such a header. What a
// pipe will bring is unknown, so ResultWriter stops at its first such board, and advises --retry.
bool ResultFile::needs_goal_column(const Header& header, Inputs& inputs) const {
  if (header.names.empty() || header.has(name_of(Field::kGoal))) return false;
  if (const Query* const first = inputs.peek(); first != nullptr && first->goal != Goal::last()) return true;
  if (settings_.input.goal) return false;
  if (!settings_.input.can_be_previewed()) return settings_.retry;
  Inputs preview(settings_.input, interruption(), /*is_preview=*/true);
  while (const std::optional<Query> query = preview.next()) {
    if (query->goal != Goal::last()) return true;
  }
  return false;
}

void ResultFile::refuse(std::string_view cause) const {
  throw std::runtime_error(fmt::format("cannot resume {}: {}. To start over, give --overwrite in place of --resume.",
                                       settings_.output.path.string(), cause));
}

// The boards to retry come before all others, and a result that can be resumed is one line.
void ResultFile::write(std::string_view lines) {
  std::size_t retried_bytes = 0;
  for (; retries_left_ > 0 && retried_bytes < lines.size(); --retries_left_) {
    retried_bytes = lines.find('\n', retried_bytes) + 1;
  }
  if (retried_bytes > 0) {
    std::string text = retried_ ? "" : settings_.writer_for(layout_).header();
    if (!retried_) retried_.emplace(retried_file_of(settings_.output.path), File::kReplace);
    retried_->write(std::as_bytes(std::span(text.append(lines.substr(0, retried_bytes)))));
  }
  if (retried_bytes < lines.size()) output_.write(lines.substr(retried_bytes));
}

void ResultFile::sync() const {
  if (retried_) retried_->sync();
  output_.sync();
}

void ResultFile::close(const Inputs& inputs, bool is_complete) {
  if (!is_stored()) return;
  sync();
  retried_.reset();
  absorb_retried();
  if (!is_complete) return;
  if (settings_.retry) run_->retried_up_to = 0;
  run_->boards = inputs.count();
  run_->piped_input = inputs.piped_checksum();
  run_->write(settings_.output.path);
}

}  // namespace slidestar
