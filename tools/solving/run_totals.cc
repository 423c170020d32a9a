#include "tools/solving/run_totals.h"

#include <fmt/format.h>

#include <algorithm>

#include "pdb/kernel/choice.h"
#include "tools/io/record.h"
#include "tools/io/text.h"

namespace slidestar {
namespace {

std::string goal_in_words(const Goal& goal) {
  if (goal == Goal::last()) return "last (1 top left, blank last)";
  if (goal == Goal::first()) return "first (blank top left, then 1)";
  return goal == Goal::snail() ? "snail (a clockwise spiral)" : goal.to_string();
}

}  // namespace

RunTotals::Item::Item(const Query& query, const Result& result)
    : status(result.status),
      outcome(outcome_of(result.error)),
      length(result.length),
      nodes{result.expanded, result.generated},
      goal(query.goal) {
  if (query.board) size = query.board->size();
  if (status != Status::kUnsolvable) return;
  for (std::size_t i = 0; i < kUsualGoals; ++i) {
    const Goal other = usual_goals()[i];
    would_fit[i] = other != goal && is_solvable(*query.board, other);
  }
}

void RunTotals::add(const Item& item) {
  ++boards_;
  outcomes_.add(item.outcome);
  ++by_status_[static_cast<std::size_t>(item.status)];
  nodes_ += item.nodes;
  if (item.status == Status::kSolved) moves_ += item.length;
  if (item.status == Status::kInvalid) return;

  if (!goal_) goal_ = item.goal;
  goals_differ_ |= item.goal != *goal_;
  OfOneSize& of_size = by_size_[{item.size.width, item.size.height}];
  of_size.solvable += item.status == Status::kUnsolvable ? 0 : 1;
  for (std::size_t i = 0; i < kUsualGoals; ++i) of_size.would_fit[i] += item.would_fit[i] ? 1 : 0;
}

std::string RunTotals::summary(double load_seconds, double search_seconds) const {
  std::string text = status_counts_text(by_status_);
  if (goal_) text += fmt::format(" Goal: {}.", goals_differ_ ? "as the input gives for each" : goal_in_words(*goal_));
  if (count(Status::kSolved) > 1) {
    text +=
        fmt::format(" Mean length {:.2f}.", static_cast<double>(moves_) / static_cast<double>(count(Status::kSolved)));
  }
  text += " Took " + rounded_duration(search_seconds);
  if (load_seconds >= 0.001) text += fmt::format(", and {} for tables", rounded_duration(load_seconds));
  return text + '.';
}

std::string RunTotals::goal_hint() const {
  // Half of all arrangements fit any given goal, so a mixture says nothing. A goal is named only if, among the boards
  // of some size, it would rescue over three times as many as are solvable now.
  std::string flags;
  std::uint64_t rescued = 0;
  for (std::size_t i = 0; i < kUsualGoals; ++i) {
    std::uint64_t fitting = 0;
    for (const auto& [size, boards] : by_size_) {
      if (boards.would_fit[i] > 3 * boards.solvable) fitting += boards.would_fit[i];
    }
    if (fitting == 0 || fitting < rescued) continue;
    if (std::exchange(rescued, fitting) < fitting) flags.clear();
    flags += fmt::format("{}--goal {}", flags.empty() ? "" : " or ", usual_goals()[i].to_string());
  }
  if (rescued == 0) return {};
  constexpr std::uint64_t kBeyondChance = 8;
  return fmt::format("Hint: {} would be solvable with {}.{}", counted(rescued, "unsolvable board"), flags,
                     rescued < kBeyondChance ? " That may be chance: half of all boards fit any given goal." : "");
}

std::string RunTotals::statistics(double load_seconds, double search_seconds) const {
  Record record(Format::kJsonl);
  record.add("boards", boards_).add("generated", nodes_.generated).add("expanded", nodes_.expanded);
  record.add("load_seconds", load_seconds).add("search_seconds", search_seconds);
  record.add("kernel", chosen_kernel().name);
  return record.line();
}

}  // namespace slidestar
