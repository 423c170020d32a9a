#include "tools/checking/verdict.h"

#include <fmt/format.h>

#include <utility>

#include "core/text.h"
#include "parallel/strategy/method.h"
#include "tools/arguments/names.h"
#include "tools/checking/path_distances.h"
#include "tools/checking/solution_claims.h"
#include "tools/io/notation.h"
#include "tools/io/outcome.h"
#include "tools/io/text.h"
#include "tools/io/written_moves.h"

namespace slidestar {
namespace {

/// Fills in a verdict. Each function whose name ends in "fault" gives what is wrong, or an empty string.
class ClaimChecker {
 public:
  ClaimChecker(const Solver* solver, const Options& options, const Board& board, Row claim, Notation notation)
      : solver_(solver), options_(options), board_(board), claim_(std::move(claim)), notation_(notation) {}

  Verdict verdict(bool is_row) && {
    if (is_row) verdict_.error = find_moves_fault();
    if (verdict_.error.empty()) verdict_.error = has_moves() ? moves_fault() : status_fault();
    return std::move(verdict_);
  }

 private:
  [[nodiscard]] bool claims(Status status) const { return claim_.status == status; }

  /// In csv and tsv, a solution of no moves and no solution are the same empty cell.
  [[nodiscard]] bool has_moves() const {
    return claims(Status::kSolved) || (claim_.moves && (claim_.status_word.empty() || !claim_.moves->empty()));
  }

  /// A lone number may name a tile, or on a small board several.
  [[nodiscard]] bool is_count(const std::string& text) const {
    const std::optional<int> number = number_in(text);
    if (!number || notation_ == Notation::kNumbers || claim_.length.value_or(*number) != *number) return false;
    const WrittenMoves tiles = WrittenMoves::parse(text, board_.size());
    return !tiles.fault.empty() || !replay_written(board_, tiles, notation_).reaches(options_.goal);
  }

  /// Puts a row's moves into the claim's `moves`, whichever field holds them.
  std::string find_moves_fault() {
    if (claims(Status::kUnsolvable) && claim_.moves.value_or("").empty()) return {};
    const std::string given = claim_.moves.value_or("");
    if (is_count(given)) claim_.length = number_in(given);
    const bool is_readable = claim_.solution && WrittenMoves::parse(*claim_.solution, board_.size()).fault.empty();
    if (!claim_.moves || (is_readable && (given.empty() || is_count(given)))) claim_.moves = claim_.solution;
    if (!claim_.moves || !is_count(*claim_.moves)) return {};
    return fmt::format(
        "there are no moves to check: {} looks like their count; if it names tiles, add --notation numbers",
        printable(*claim_.moves));
  }

  /// Only a claim that the board is unsolvable can be right without moves.
  [[nodiscard]] std::string status_fault() const {
    if (claims(Status::kUnsolvable)) {
      if (is_solvable(board_, options_.goal)) return "it is called unsolvable, but can be solved";
      return claim_.solutions.empty() && claim_.solution_count.value_or(0) == 0
                 ? ""
                 : "it is unsolvable, but is said to have solutions";
    }
    return claim_.status_word.empty() ? "there are no moves to check: give --moves, or a file of results"
                                      : "there are no moves to check: the result is " + printable(claim_.status_word);
  }

  std::string moves_fault() {
    const WrittenMoves moves = WrittenMoves::parse(claim_.moves.value_or(""), board_.size());
    if (!moves.fault.empty()) {
      verdict_.is_unreadable = true;
      verdict_.cause = Cause::kInput;
      return moves.fault;
    }
    const Replay replay = replay_written(board_, moves, notation_);
    const std::string end = replay.boards.back().to_string();
    const bool is_multi = options_.metric == Metric::kMulti;
    // The directions of tile numbers are known only as far as they are legal.
    const std::string& letters = moves.tiles.empty() ? moves.letters : replay.moves;
    verdict_.single_tile_length = moves.length();
    if (std::ssize(letters) == moves.length()) verdict_.multi_tile_length = count_moves(letters, Metric::kMulti);
    verdict_.length = is_multi ? verdict_.multi_tile_length : verdict_.single_tile_length;
    verdict_.solves = replay.reaches(options_.goal);
    if (!verdict_.solves) verdict_.advice = other_reading(moves, replay);
    if (!replay.fault.empty()) {
      verdict_.illegal_move = count_moves((letters + '?').substr(0, replay.boards.size()), options_.metric);
      return fmt::format("move {} is illegal: {} in {}", *verdict_.illegal_move, replay.fault, end);
    }
    if (!is_solvable(board_, options_.goal)) return "the board is unsolvable for the goal " + options_.goal.to_string();

    // With advice to give, the distances would be those of a misreading.
    const PathDistances distances = solver_ != nullptr && verdict_.advice.empty()
                                        ? measure_path(*solver_, options_, board_, replay.moves)
                                        : PathDistances();
    verdict_.optimal_length = distances.first;
    verdict_.remaining = distances.last;
    verdict_.lost_at = distances.lost_moves;
    verdict_.lower_bound = distances.first_bound;
    verdict_.cause = distances.cause;
    verdict_.limit = distances.limit;
    if (!verdict_.solves) return "the moves do not solve the board: they end at " + end;
    if (std::string fault = claims_fault(); !fault.empty()) return fault;
    return solver_ != nullptr ? unconfirmed_claim_fault() : "";
  }

  /// A search that was cut short confirms nothing beyond its bound.
  std::string unconfirmed_claim_fault() {
    const int proved = verdict_.lower_bound.value_or(0);
    if (verdict_.cause == Cause::kTables) return unconfirmed("the moves solve it, but ");
    if (claim_.optimal == true && verdict_.length > proved) {
      return unconfirmed("the moves solve it, but it could not be confirmed that they are optimal: ");
    }
    if (claim_.lower_bound > proved) {
      return unconfirmed(fmt::format("the moves solve it, but the lower bound of {} could be confirmed only up to {}: ",
                                     *claim_.lower_bound, proved));
    }
    return claim_.solution_count ? solution_count_fault() : "";
  }

  std::string solution_count_fault() {
    if (is_variant(options_)) return "solutions cannot be counted in the multi-tile metric, or for a goal with ?";
    const Result result = count_solutions(board_, *solver_, options_);
    if (result.status != Status::kSolved) {
      verdict_.cause = result.cause;
      verdict_.limit = result.error;
      return unconfirmed("the solutions could not be counted: ");
    }
    if (result.solution_count == claim_.solution_count) return {};
    return fmt::format("the solution count is given as {}, but it is {}", *claim_.solution_count,
                       result.solution_count);
  }

  std::string unconfirmed(const std::string& what) {
    verdict_.is_unconfirmed = true;
    return what + verdict_.limit;
  }

  /// For moves that solve the board.
  [[nodiscard]] std::string claims_fault() const {
    const int length = verdict_.length.value();
    if (claims(Status::kUnsolvable)) return "it is called unsolvable, but the moves solve it";
    if (claim_.length && claim_.length != length) {
      const bool is_single = claim_.length == verdict_.single_tile_length && claim_.metric != Metric::kMulti;
      const bool is_multi = claim_.length == verdict_.multi_tile_length;
      return fmt::format("the length is given as {}, but there are {}{}", *claim_.length,
                         counted(length, move_noun(options_.metric)),
                         is_single  ? "; it is right with --metric single"
                         : is_multi ? "; it is right with --metric multi"
                                    : "");
    }
    if (claim_.unreadable) return fmt::format("{} is not a whole number in range", name_of(*claim_.unreadable));
    const int enough = verdict_.optimal_length.value_or(length);
    if (claim_.optimal == true && length > enough) {
      return fmt::format("the moves are called optimal, but {} are enough", enough);
    }
    if (claim_.lower_bound > enough) {
      return fmt::format("the lower bound is given as {}, but it can be solved in {}", *claim_.lower_bound,
                         counted(enough, "move"));
    }
    const std::optional<int> listed_length = claim_.optimal == true ? std::optional(enough) : std::nullopt;
    return solution_list_fault(claim_, board_, options_, notation_, listed_length);
  }

  [[nodiscard]] std::string other_reading(const WrittenMoves& moves, const Replay& replay) const {
    const Notation other = other_notation(notation_);
    const Replay other_replay = replay_written(board_, moves, other);
    if (other_replay.reaches(options_.goal)) {
      return fmt::format("they solve it if the letters say {}: add --notation {}", meaning_of(other), name_of(other));
    }
    if (const auto goal = usual_goal_where([&](const Goal& usual) { return replay.reaches(usual); })) {
      return "they reach another goal: add --goal " + goal->to_string();
    }
    if (const auto goal = usual_goal_where([&](const Goal& usual) { return other_replay.reaches(usual); })) {
      return fmt::format("they solve it with --notation {} --goal {}", name_of(other), goal->to_string());
    }
    return {};
  }

  const Solver* solver_;
  const Options& options_;
  const Board& board_;
  Row claim_;
  const Notation notation_;
  Verdict verdict_;
};

}  // namespace

Verdict check_claim(const Solver* solver, Options options, const Query& query, const Row& claim,
                    const Settings& settings) {
  const Notation notation = settings.notation_is_given ? settings.notation : claim.notation.value_or(settings.notation);
  Verdict verdict;
  query.apply_to(options);
  if (is_variant(options)) options.partition.clear();  // It is for the other rows.
  if (!query.board) {
    verdict.cause = query.cause;
    verdict.error = query.error;
  } else if (claim.metric == Metric::kMulti && query.metric != Metric::kMulti) {
    verdict.error = "this result is in the multi-tile metric: leave out --metric single";
  } else {
    verdict = ClaimChecker(solver, options, *query.board, claim, notation).verdict(query.claim != nullptr);
  }
  verdict.notation = notation;
  if (!verdict.error.empty() && query.board && query.claim) verdict.error = query.located(verdict.error);
  return verdict;
}

}  // namespace slidestar
