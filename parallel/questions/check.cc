#include "parallel/questions/check.h"

#include <fmt/format.h>

#include <cstdlib>
#include <map>
#include <utility>

#include "core/goal_names.h"
#include "core/text/printable.h"
#include "core/text/scanning.h"
#include "parallel/names.h"
#include "parallel/questions/give_up.h"
#include "parallel/strategy/method.h"

namespace slidestar {
namespace {

/// Finds how far each end of a path is from the goal, and which of its moves do not lead nearer, with few searches.
/// After a search has failed, no other is begun. With best effort, only proved distances count as such.
class PathSurvey {
 public:
  /// The board must be solvable, and the blank's moves legal.
  PathSurvey(const Solver& solver, Options options, const Board& board, std::string_view moves, Verdict& verdict)
      : solver_(solver), options_(std::move(options)), board_(board), moves_(moves), verdict_(verdict) {
    for (const std::string_view move : split_moves(moves, options_.metric)) ends_.push_back(ends_.back() + move.size());
  }

  void run() {
    const Place start{0, board_};
    const Place end = after(start, ends_.size() - 1);
    if (const Result rest = solve_from(end); rest.status == Status::kSolved) {
      if (is_best_effort(options_)) verdict_.best_remaining = rest.length;
      if (rest.optimal) verdict_.remaining = rest.length;
      way_from_end_ = rest.moves;
    }
    if (const Result best = solve_from(start); best.status == Status::kSolved) {
      const int length = std::min(best.length, count_moves(way_from(start), options_.metric));
      if (is_best_effort(options_)) verdict_.best_length = length;
      if (length == best.lower_bound) verdict_.optimal_length = length;
    }
    if (!verdict_.optimal_length || !verdict_.remaining) return;
    if (try_find_lost_moves(start, *verdict_.optimal_length, end.step, *verdict_.remaining)) {
      verdict_.lost_at = std::move(lost_moves_);
    }
  }

 private:
  struct Place {
    std::size_t step;
    Board board;
  };

  [[nodiscard]] Place after(const Place& from, std::size_t step) const {
    return {step, from.board.after(moves_.substr(ends_[from.step], ends_[step] - ends_[from.step])).value()};
  }

  [[nodiscard]] std::string way_from(const Place& place) const {
    return std::string(moves_.substr(ends_[place.step])) + way_from_end_.value();
  }

  Result solve_from(const Place& place) {
    if (verdict_.cause != Cause::kNone) return {};
    if (options_.best_in_seconds > 0 && way_from_end_) options_.improve = way_from(place);
    Result result = solve_or_give_up(solver_, place.board, options_);
    if (place.step == 0 && result.status != Status::kInvalid) verdict_.lower_bound = result.lower_bound;
    verdict_.cause = result.cause;
    verdict_.limit = result.error;
    return result;
  }

  /// A move changes the distance by at most 1, so a stretch whose ends differ by its length went one way throughout.
  /// Any other stretch is halved.
  bool try_find_lost_moves(const Place& from, int from_distance, std::size_t to, int to_distance) {
    const int rise = to_distance - from_distance;
    if (std::cmp_equal(std::abs(rise), to - from.step) || to - from.step == 1) {
      for (std::size_t move = from.step + 1; rise >= 0 && move <= to; ++move)
        lost_moves_.push_back(static_cast<int>(move));
      return true;
    }
    const Place middle = after(from, (from.step + to) / 2);
    const Result result = solve_from(middle);
    return result.status == Status::kSolved && result.optimal &&
           try_find_lost_moves(from, from_distance, middle.step, result.length) &&
           try_find_lost_moves(middle, result.length, to, to_distance);
  }

  const Solver& solver_;
  Options options_;
  const Board& board_;
  const std::string_view moves_;
  Verdict& verdict_;
  std::vector<std::size_t> ends_ = {0};  ///< How many letters the first so many moves have.
  std::optional<std::string> way_from_end_;
  std::vector<int> lost_moves_;
};

/// Fills in a verdict. Each function whose name ends in "fault" gives what is wrong, or an empty string.
class ClaimCheck {
 public:
  ClaimCheck(const Checker& checker, const Board& board, Claim claim, Options options)
      : checker_(checker), board_(board), claim_(std::move(claim)), options_(std::move(options)) {
    if (is_variant(options_)) options_.partition.clear();  // It is for the other boards of the batch.
  }

  Verdict verdict() && {
    choose_moves();
    verdict_.error = has_moves() ? moves_fault() : status_fault();
    return std::move(verdict_);
  }

 private:
  [[nodiscard]] bool claims(Status status) const { return claim_.status == status; }

  /// In csv and tsv, a solution of no moves and no solution are the same empty cell.
  [[nodiscard]] bool has_moves() const {
    return claims(Status::kSolved) || (claim_.moves && (claim_.status_word.empty() || !claim_.moves->empty()));
  }

  [[nodiscard]] WrittenMoves parse(std::string_view text) const { return WrittenMoves::parse(text, board_.size()); }

  [[nodiscard]] Replay replay(const WrittenMoves& moves) const {
    return replay_solution(board_, moves, checker_.notation, options_.goal);
  }

  /// A lone number may name a tile, or on a small board several. Typed by itself it does.
  [[nodiscard]] bool is_count(const WrittenMoves& moves) const {
    const std::optional<int> number = moves.lone_number;
    if (!number || checker_.notation == Notation::kNumbers || claim_.length.value_or(*number) != *number) return false;
    const bool is_typed_alone = !claim_.is_record && number_in(claim_.moves.value_or(""));
    return !is_typed_alone && !replay(moves).reaches(options_.goal);
  }

  /// Puts the moves into the claim's `moves`, if `solution` holds them.
  void choose_moves() {
    const std::string given = claim_.moves.value_or("");
    if (!claim_.solution || (claims(Status::kUnsolvable) && given.empty())) return;
    const WrittenMoves moves = parse(given);
    const bool holds_count = is_count(moves);
    if (holds_count) claim_.length = moves.lone_number;
    const bool is_readable = parse(*claim_.solution).fault.empty();
    if (!claim_.moves || (is_readable && (given.empty() || holds_count))) claim_.moves = claim_.solution;
  }

  /// Only a claim that the board is unsolvable can be right without moves.
  std::string status_fault() {
    const std::string no_moves = "there are no moves to check";
    if (claim_.status_word.empty()) return claim_.is_record ? unreadable(no_moves) : no_moves;
    if (!claims(Status::kUnsolvable)) return no_moves + ": the result is " + printable(claim_.status_word);
    if (is_solvable(board_, options_.goal)) return "it is called unsolvable, but can be solved";
    const bool has_solutions = !claim_.solutions.empty() || claim_.solution_count > 0U;
    return has_solutions ? "it is unsolvable, but is said to have solutions" : "";
  }

  std::string moves_fault() {
    const WrittenMoves moves = parse(claim_.moves.value_or(""));
    if (is_count(moves)) {
      return unreadable(fmt::format("there are no moves to check: {} looks like their count; if it names tiles, add {}",
                                    *moves.lone_number, spelled(Notation::kNumbers)));
    }
    const Replay path = replay(moves);
    if (path.is_unreadable) return unreadable(path.fault);
    verdict_.single_tile_length = path.written;
    if (path.moves.size() == path.written) verdict_.multi_tile_length = count_moves(path.moves, Metric::kMulti);
    verdict_.length = options_.metric == Metric::kMulti ? verdict_.multi_tile_length : verdict_.single_tile_length;
    verdict_.solves = path.reaches(options_.goal);
    if (!verdict_.solves) verdict_.advice = other_reading(moves, path);
    if (!path.fault.empty()) {
      verdict_.illegal_move = path.illegal_move(options_.metric);
      return fmt::format("move {} is illegal: {} in {}", *verdict_.illegal_move, path.fault, path.end.to_string());
    }
    if (!is_solvable(board_, options_.goal)) return "the board is unsolvable for the goal " + options_.goal.to_string();

    // With advice to give, the distances would be those of a misreading.
    if (checker_.solver != nullptr && verdict_.advice.empty()) {
      PathSurvey(*checker_.solver, options_, board_, path.moves, verdict_).run();
    }
    if (!verdict_.solves) return "the moves do not solve the board: they end at " + path.end.to_string();
    if (std::string fault = claims_fault(); !fault.empty()) return fault;
    return checker_.solver != nullptr ? unconfirmed_claim_fault() : "";
  }

  /// For moves that solve the board.
  [[nodiscard]] std::string claims_fault() const {
    const int length = verdict_.length.value();
    if (claims(Status::kUnsolvable)) return "it is called unsolvable, but the moves solve it";
    if (claim_.length && claim_.length != length) return length_fault();
    if (!claim_.unreadable.empty()) return fmt::format("{} is not a whole number in range", claim_.unreadable);
    const int enough = verdict_.optimal_length.value_or(verdict_.best_length.value_or(length));
    if (claim_.optimal == true && length > enough) {
      return fmt::format("the moves are called optimal, but {} are enough", enough);
    }
    if (claim_.lower_bound > enough) {
      return fmt::format("the lower bound is given as {}, but it can be solved in {}", *claim_.lower_bound,
                         counted(enough, "move"));
    }
    return solution_list_fault(enough);
  }

  [[nodiscard]] std::string length_fault() const {
    const bool is_single = claim_.length == verdict_.single_tile_length && claim_.metric != Metric::kMulti;
    const bool is_multi = claim_.length == verdict_.multi_tile_length;
    const std::string advice =
        is_single || is_multi ? "; it is right with " + spelled(is_single ? Metric::kSingle : Metric::kMulti) : "";
    return fmt::format("the length is given as {}, but there are {}{}", *claim_.length,
                       counted(*verdict_.length, move_noun(options_.metric)), advice);
  }

  /// Each entry must solve the board, differ from the others, and have just `enough` moves if they are called optimal.
  [[nodiscard]] std::string solution_list_fault(int enough) const {
    std::map<std::string, std::size_t> number_by_moves;  // The blank's way is the same however moves are spelled.
    for (std::size_t number = 1; number <= claim_.solutions.size(); ++number) {
      const Replay path = replay(parse(claim_.solutions[number - 1]));
      if (path.is_unreadable) return fmt::format("in solution {}, {}", number, path.fault);
      if (!path.reaches(options_.goal)) return fmt::format("solution {} does not solve the board", number);
      if (const int own = count_moves(path.moves, options_.metric); claim_.optimal == true && own != enough) {
        return fmt::format("solution {} has {}, but {} are enough", number, counted(own, "move"), enough);
      }
      if (const auto [first, is_new] = number_by_moves.emplace(path.moves, number); !is_new) {
        return fmt::format("solution {} repeats solution {}", number, first->second);
      }
    }
    return {};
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
    if (is_variant(options_))
      return "solutions cannot be counted in the multi-tile metric, or for a goal with ? or identical tiles";
    if (options_.best_in_seconds > 0) options_.timeout_seconds = std::exchange(options_.best_in_seconds, 0);
    options_.within = 1;
    options_.all_solutions = true;
    options_.max_listed = 0;
    const Result result = solve_or_give_up(*checker_.solver, board_, options_);
    if (result.status != Status::kSolved) {
      verdict_.cause = result.cause;
      verdict_.limit = result.error;
      return unconfirmed("the solutions could not be counted: ");
    }
    if (result.solution_count == claim_.solution_count) return {};
    return fmt::format("the solution count is given as {}, but it is {}", *claim_.solution_count,
                       result.solution_count);
  }

  std::string unreadable(std::string fault) {
    verdict_.is_unreadable = true;
    verdict_.cause = Cause::kInput;
    return fault;
  }

  std::string unconfirmed(const std::string& what) {
    verdict_.is_unconfirmed = true;
    if (verdict_.cause == Cause::kNone) {
      verdict_.cause = Cause::kTimeout;
      verdict_.limit = "the search settled for less than a proof";
    }
    return what + verdict_.limit;
  }

  [[nodiscard]] std::string spelled(Notation notation) const { return checker_.spell("notation", name_of(notation)); }
  [[nodiscard]] std::string spelled(Metric metric) const { return checker_.spell("metric", name_of(metric)); }
  [[nodiscard]] std::string spelled(const Goal& goal) const { return checker_.spell("goal", goal.to_string()); }

  [[nodiscard]] std::string other_reading(const WrittenMoves& moves, const Replay& path) const {
    const Notation other = other_notation(checker_.notation);
    const Replay other_path = replay_written(board_, moves, other);
    if (other_path.reaches(options_.goal)) {
      return fmt::format("they solve it if the letters say {}: add {}", meaning_of(other), spelled(other));
    }
    for (const Goal& goal : usual_goals()) {
      if (path.reaches(goal)) return "they reach another goal: add " + spelled(goal);
    }
    for (const Goal& goal : usual_goals()) {
      if (other_path.reaches(goal)) return fmt::format("they solve it with {} {}", spelled(other), spelled(goal));
    }
    return {};
  }

  const Checker& checker_;
  const Board& board_;
  Claim claim_;
  Options options_;
  Verdict verdict_;
};

}  // namespace

Verdict Checker::check(const Board& board, const Claim& claim, const Options& options) const {
  return ClaimCheck(*this, board, claim, options).verdict();
}

}  // namespace slidestar
