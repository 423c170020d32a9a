// What the threads of a batch hand to its output: the text for consecutive boards, and what they add up to.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/search/search.h"
#include "slidestar/solver.h"
#include "tools/input/query.h"

namespace slidestar {

/// How a board ends, as far as the exit code goes.
enum class Outcome {
  kAnswered,
  kFailed,      ///< The board is invalid or hit a limit, or its check failed.
  kImpossible,  ///< It failed for want of tables, or because --partition does not suit it.
};

Outcome outcome_of(Cause cause);

/// Prints the error if tables were lacking, once for each reason, since that concerns more than one board.
void report_lack_of_tables(Cause cause, const std::string& error);
/// Does that, and puts the query's place before the error.
void locate_error(const Query& query, Result& result);

class Outcomes {
 public:
  void add(Outcome outcome);
  void add(const Outcomes& others);
  /// If every board was impossible, the fault lies with the call or the machine.
  [[nodiscard]] int exit_code() const;

 private:
  bool some_failed_ = false;
  bool some_possible_ = false;
};

/// Of the results of `solve`, and what is said about them at its end.
class RunTotals {
 public:
  void add(const Query& query, const Result& result);
  void add(const RunTotals& others);

  void serialize(std::string& bytes) const;
  static RunTotals deserialize(std::string_view& bytes);

  [[nodiscard]] std::uint64_t boards() const { return boards_; }
  [[nodiscard]] std::uint64_t count(Status status) const { return by_status_[static_cast<std::size_t>(status)]; }

  [[nodiscard]] std::string summary(double load_seconds, double search_seconds, bool shows_queue) const;
  /// The object of --stats.
  [[nodiscard]] std::string statistics(double load_seconds, double search_seconds) const;

 private:
  void add_goal(const Goal& goal);

  std::uint64_t boards_ = 0;
  std::array<std::uint64_t, 4> by_status_{};
  std::uint64_t moves_ = 0;
  NodeCounts nodes_;
  std::uint64_t max_queue_ = 0;
  std::optional<Goal> goal_;
  bool goals_differ_ = false;
};

struct Answers {
  void append(const Answers& later);
  void clear();
  [[nodiscard]] std::size_t bytes() const { return text.size(); }

  std::string text;
  Outcomes outcomes;
  std::uint64_t last_index = 0;
  RunTotals totals;                       ///< For `solve`.
  std::vector<std::string> page_entries;  ///< For its --html.
};

}  // namespace slidestar
