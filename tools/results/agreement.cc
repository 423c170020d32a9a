#include "tools/results/agreement.h"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <numeric>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "core/text/printable.h"

namespace slidestar {
namespace {

/// An answer counts by its length, and a result at a limit first by what it proves.
auto worth_of(const Row& row) {
  const std::int64_t shortness = -std::int64_t{row.length.value_or(INT_MAX)};
  return std::tuple(row.is_answer(), row.is_proved(), row.is_answer() ? shortness : 0, row.lower_bound, shortness);
}

/// Whether `other` shows that what `row` has proved is false.
bool is_refuted_by(const Row& row, const Row& other) {
  if (other.status != Status::kSolved || !other.length) return false;
  if (row.status == Status::kUnsolvable) return true;
  return row.lower_bound > other.length || (row.is_proved() && row.length > other.length);
}

[[noreturn]] void refuse_pair(const StoredRow& first, const StoredRow& second, std::string_view fault) {
  throw std::runtime_error(fmt::format("{} and {} {}", first.place(), second.place(), fault));
}

}  // namespace

void require_same_question(const StoredRow& first, const StoredRow& second) {
  if (first.board != second.board) {
    refuse_pair(first, second,
                fmt::format("give different boards the index {}, so they are not results of one input", first.index));
  }
  if (first.goal != second.goal) {
    refuse_pair(first, second,
                fmt::format("give board {} different goals: {} and {}", first.index, first.goal, second.goal));
  }
  if (first.metric && second.metric && first.metric != second.metric) {
    refuse_pair(first, second, fmt::format("count the moves of board {} in different metrics", first.index));
  }
}

StoredRow better_of(StoredRow first, StoredRow second) {
  require_same_question(first, second);
  if (first.command == Command::kCheck && first.length != second.length) {
    refuse_pair(first, second, fmt::format("check different moves on board {}", first.index));
  }
  if (is_refuted_by(first, second) || is_refuted_by(second, first)) {
    refuse_pair(first, second, fmt::format("disagree about board {}; were their goals the same?", first.index));
  }
  return std::move(worth_of(second) > worth_of(first) ? second : first);
}

void Common::add(std::string_view value, std::string_view place) {
  if (value.empty() || value == value_) return;
  if (!value_.empty()) {
    throw std::runtime_error(fmt::format("{} and {} were made with different {} ({} and {}), so they cannot be mixed",
                                         first_place_, place, what_, value_, value));
  }
  value_ = value;
  first_place_ = place;
}

void OneRun::add(const std::optional<RunFile>& run, const std::string& file) {
  may_mix_metrics_ &= run && run->flag("--metric").empty();
  if (!run) return;
  const std::string place = fmt::format("{} (by its .resume file)", file);
  input_.add(run->input == RunFile::kNothingHashed ? "" : run->input, place);
  first_board_.add(run->first_board, place);
  boards_.add(run->boards > 0 ? std::to_string(run->boards) : "", place);
  piped_input_.add(run->piped_input, place);
  size_.add(run->flag("--size"), place);
  column_.add(run->flag("--column"), place);
  metric_.add(run->flag("--metric"), place);
  notation_.add(run->flag("--notation"), place);
  if (run->names_first_goal_of_input()) first_goal_.add(run->first_goal, place);
  if (run->is_goal_given) given_goal_.add(run->first_goal, place);
}

void OneRun::add(const StoredRow& row) {
  command_.add(row.command, row);
  if (!may_mix_metrics_) metric_.add(row.metric, row);
  notation_.add(row.notation, row);
  const bool has_other_goal = !given_goal_.value().empty() && row.goal != given_goal_.value();
  if (has_other_goal) given_goal_.add(row.goal, row.place());
}

void IndexList::add(std::uint64_t first, std::uint64_t end) {
  if (first >= end) return;
  count_ += end - first;
  if (!runs_.empty() && runs_.back().second == first) {
    runs_.back().second = end;
  } else if (runs_.size() < most_kept_) {
    runs_.emplace_back(first, end);
  }
  stride_ = end - first > 1 ? 1 : std::gcd(stride_, first - runs_.front().first);
}

std::vector<std::uint64_t> IndexList::indexes() const {
  std::vector<std::uint64_t> all;
  for (const auto& [first, end] : runs_) {
    for (std::uint64_t index = first; index < end && all.size() < most_kept_; ++index) all.push_back(index);
  }
  return all;
}

std::string IndexList::text() const {
  std::string text;
  std::uint64_t left = count_;
  for (std::size_t i = 0; i < std::min(runs_.size(), kRunsInText); ++i) {
    const auto [first, end] = runs_[i];
    text += fmt::format("{}{}", i == 0 ? "" : ", ", first);
    if (end - first > 1) text += fmt::format("-{}", end - 1);
    left -= end - first;
  }
  if (left > 0) text += fmt::format(" and {} more", with_commas(left));
  constexpr std::uint64_t kBeyondChance = 8;
  if (count_ >= kBeyondChance && stride_ > 1) {
    text += fmt::format(", all of shard {}/{}", (runs_.front().first - 1) % stride_ + 1, stride_);
  }
  return text;
}

}  // namespace slidestar
