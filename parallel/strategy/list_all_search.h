// Every shortest solution (--all). An exact search finds the length, and one more iteration of IDA* lists them.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "core/search/ida.h"
#include "parallel/ida/pdb_search.h"
#include "parallel/strategy/board_context.h"

namespace slidestar {

/// If it ends with kSolved, the board's result has the solutions, and the first of them as its moves. It counts all,
/// and keeps the first ones in alphabetical order, so that the list does not depend on the search.
class ListAllSearch final : public CompositeSearch {
 public:
  ListAllSearch(BoardContext& board, const SearchOutcome& known, const MakeExactSearch& make_exact)
      : CompositeSearch(board, known), is_listing_(has_answer()) {
    start(is_listing_ ? make_listing() : make_exact(board, kNoNodeLimit));
  }

 private:
  std::optional<Ending> go_on(Ending ending) override {
    Result& result = board_.result;
    if (ending != Ending::kSolved) {
      result.solution_count = 0;
      result.solutions.clear();
      result.moves.clear();
      return ending;
    }
    if (is_listing_) {
      std::ranges::sort_heap(result.solutions);
      return Ending::kSolved;
    }
    if (board_.tables.is_next_stage_due()) return Ending::kNodeLimit;
    is_listing_ = true;
    start(make_listing());
    return std::nullopt;
  }

  // Whatever found the length, the listing uses the strongest heuristic at hand.
  std::unique_ptr<Search> make_listing() {
    const Problem& problem = board_.problem;
    const SearchContext& context = board_.search_context;
    const TablePolicy& tables = board_.tables;
    const SolutionSink sink = [&board = board_](const Path& path) { add_solution(board, path); };
    board_.limit_nodes(tables.allowance());
    if (const PdbCollection* const pdbs = tables.pdbs(); pdbs != nullptr && length() > 0) {
      const Plan plan = tables.stage() == Stage::kPlanned ? Planner(problem, *pdbs).plan_for(length())
                                                          : Plan{.partitions = pdbs->config().partitions};
      return make_pdb_listing(problem, *pdbs, plan, context, length(), sink);
    }
    if (std::holds_alternative<const ExactDistances*>(tables.heuristic())) {
      return std::make_unique<Ida<ExactDistances>>(problem, board_.setup.exact_distances(), context, length(), sink);
    }
    return std::make_unique<Ida<LinearConflict>>(problem, board_.setup.linear_conflict(), context, length(), sink);
  }

  // While the listing runs, the result's solutions are a heap.
  static void add_solution(BoardContext& board, const Path& path) {
    Result& result = board.result;
    std::string moves = board.setup.canonical().moves(path);
    if (result.solution_count++ == 0 || moves < result.moves) result.moves = moves;
    result.solutions.push_back(std::move(moves));
    std::ranges::push_heap(result.solutions);
    if (result.solutions.size() <= board.options.max_listed) return;
    std::ranges::pop_heap(result.solutions);
    result.solutions.pop_back();
  }

  bool is_listing_;
};

}  // namespace slidestar
