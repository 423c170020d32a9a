#include "tools/batch/answers.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <mutex>
#include <set>

#include "core/serialize.h"
#include "core/text/printable.h"
#include "pdb/kernel/choice.h"
#include "tools/process/console.h"
#include "tools/process/ending.h"
#include "tools/results/record.h"
#include "tools/results/text_format.h"

namespace slidestar {
namespace {

std::string goal_in_words(const Goal& goal) {
  if (goal == Goal::last()) return "last (1 top left, blank last)";
  if (goal == Goal::first()) return "first (blank top left, then 1)";
  return goal == Goal::snail() ? "snail (a clockwise spiral)" : goal.to_string();
}

}  // namespace

Outcome outcome_of(Cause cause) {
  if (cause == Cause::kNone) return Outcome::kAnswered;
  return cause == Cause::kTables || cause == Cause::kPartition ? Outcome::kImpossible : Outcome::kFailed;
}

void report_lack_of_tables(Cause cause, const std::string& error) {
  if (cause != Cause::kTables) return;
  static std::mutex mutex;
  static std::set<std::string> printed;
  const std::lock_guard lock(mutex);
  if (printed.insert(error).second) print_error(error);
}

void locate_error(const Query& query, Result& result) {
  report_lack_of_tables(result.cause, result.error);
  if (!result.error.empty()) result.error = query.located(result.error);
}

void Outcomes::add(Outcome outcome) {
  some_failed_ |= outcome != Outcome::kAnswered;
  some_possible_ |= outcome != Outcome::kImpossible;
}

void Outcomes::add(const Outcomes& others) {
  some_failed_ |= others.some_failed_;
  some_possible_ |= others.some_possible_;
}

int Outcomes::exit_code() const { return !some_failed_ ? kExitSuccess : some_possible_ ? kExitSomeFailed : kExitError; }

void RunTotals::add(const Query& query, const Result& result) {
  ++boards_;
  ++by_status_[static_cast<std::size_t>(result.status)];
  nodes_ += {result.expanded, result.generated};
  max_queue_ = std::max(max_queue_, result.max_queue);
  if (result.status == Status::kSolved) moves_ += result.length;
  if (result.status != Status::kInvalid) add_goal(query.goal);
}

void RunTotals::add(const RunTotals& others) {
  boards_ += others.boards_;
  std::ranges::transform(by_status_, others.by_status_, by_status_.begin(), std::plus());
  nodes_ += others.nodes_;
  max_queue_ = std::max(max_queue_, others.max_queue_);
  moves_ += others.moves_;
  if (others.goal_) add_goal(*others.goal_);
  goals_differ_ |= others.goals_differ_;
}

void RunTotals::add_goal(const Goal& goal) {
  if (!goal_) goal_ = goal;
  goals_differ_ |= goal != *goal_;
}

void RunTotals::serialize(std::string& bytes) const {
  slidestar::serialize(bytes, boards_, by_status_, nodes_, max_queue_, moves_, goals_differ_);
  serialize_optional_goal(bytes, goal_);
}

RunTotals RunTotals::deserialize(std::string_view& bytes) {
  RunTotals totals;
  deserialize_into(bytes, totals.boards_, totals.by_status_, totals.nodes_, totals.max_queue_, totals.moves_,
                   totals.goals_differ_);
  totals.goal_ = deserialize_optional_goal(bytes);
  return totals;
}

std::string RunTotals::summary(double load_seconds, double search_seconds, bool shows_queue) const {
  std::string text = status_counts_text(by_status_);
  if (goal_) text += fmt::format(" Goal: {}.", goals_differ_ ? "as the input gives for each" : goal_in_words(*goal_));
  if (count(Status::kSolved) > 1) {
    text +=
        fmt::format(" Mean length {:.2f}.", static_cast<double>(moves_) / static_cast<double>(count(Status::kSolved)));
  }
  if (shows_queue) text += fmt::format(" Largest queue {}.", with_commas(max_queue_));
  text += " Took " + rounded_duration(search_seconds);
  if (load_seconds >= 0.001) text += fmt::format(", and {} for tables", rounded_duration(load_seconds));
  return text + '.';
}

std::string RunTotals::statistics(double load_seconds, double search_seconds) const {
  Record record(Format::kJsonl);
  record.add("boards", boards_).add("generated", nodes_.generated).add("expanded", nodes_.expanded);
  record.add("load_seconds", load_seconds).add("search_seconds", search_seconds);
  record.add("kernel", chosen_kernel().name);
  return record.line();
}

void Answers::append(const Answers& later) {
  text += later.text;
  outcomes.add(later.outcomes);
  last_index = later.last_index;
  totals.add(later.totals);
  page_entries.insert(page_entries.end(), later.page_entries.begin(), later.page_entries.end());
}

void Answers::clear() {
  text.clear();
  outcomes = {};
  totals = {};
  page_entries.clear();
}

}  // namespace slidestar
