// Runs the searches of parallel/ida without a Solver, and checks what every one of them must do.
#pragma once

#include <gtest/gtest.h>

#include <map>
#include <set>
#include <stop_token>

#include "core/threads/threads.h"
#include "parallel/ida/pdb_search.h"
#include "support/tables.h"

namespace slidestar::test {

inline constexpr std::size_t kAmpleMemory = std::size_t{1} << 30;
inline constexpr const char* kKorfsFirst = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3";  // 57 moves to the goal "first"

struct Ended : SearchOutcome {
  Ending ending;
};

inline Poll stop_on(const std::stop_source& stop) {
  return [&stop](const SearchProgress&) {
    return stop.stop_requested() ? std::optional(Ending::kCancelled) : std::nullopt;
  };
}

class TableSearch {
 public:
  TableSearch(const Board& goal, std::string_view partition)
      : TableSearch(goal, make_pdb_config(Canonical(goal), partition)) {}
  /// With candidates, its searches are planned.
  TableSearch(const Board& goal, const PdbConfig& config)
      : canonical_(goal), operators_(canonical_.puzzle().size), pdbs_(PdbFolder({}).load(config)) {}

  Ended run(const Board& board, int threads = 1, std::size_t memory = kAmpleMemory, const Poll& poll = never_stop,
            WorkScheduler* scheduler = nullptr) const {
    const ThreadLimit allow(8);
    MemoryBudget budget(memory);
    Ended ended{};
    Arenas(threads).execute([&] {
      Problem problem = canonical_.problem(board);
      problem.wanted_length = wanted_length;
      SearchContext context{operators_, budget, poll};
      if (detects_duplicates_early) context.nodes_before_duplicate_detection = 0;
      const std::unique_ptr<Search> search = make_search(problem, context, scheduler);
      const Ending ending = search->run();
      ended = {search->outcome(), ending};
    });
    EXPECT_TRUE(budget.try_reserve(memory)) << "memory was not given back";
    if (ended.ending == Ending::kSolved) {
      EXPECT_TRUE(board.after(canonical_.moves(ended.path.value())) == canonical_.goal()) << board.to_string();
      EXPECT_EQ(ended.lower_bound, std::ssize(ended.path.value()));
    }
    return ended;
  }

  [[nodiscard]] int length(const Board& board, int threads = 1, std::size_t memory = kAmpleMemory) const {
    const Ended ended = run(board, threads, memory);
    return ended.ending == Ending::kSolved ? ended.lower_bound : -1;
  }

  [[nodiscard]] const PdbCollection& pdbs() const { return *pdbs_; }

  bool detects_duplicates_early = false;
  std::optional<int> wanted_length;
  /// For planned searches.
  PlannedSearch::ChoosePdbs choose_pdbs = [this](std::uint64_t) -> const PdbCollection& { return *pdbs_; };

 private:
  std::unique_ptr<Search> make_search(const Problem& problem, const SearchContext& context,
                                      WorkScheduler* scheduler) const {
    if (pdbs_->config().candidates.empty()) return std::make_unique<PdbSearch>(problem, *pdbs_, context, scheduler);
    return std::make_unique<PlannedSearch>(problem, *pdbs_, choose_pdbs, context, scheduler);
  }

  Canonical canonical_;
  OperatorTable operators_;
  std::unique_ptr<const PdbCollection> pdbs_;
};

/// Remembers, as a checkpoint does, and cancels the search after some units.
class RememberingScheduler : public WorkScheduler {
 public:
  std::optional<int> next_unit(const SplitIteration& iteration) override {
    fingerprints.insert(iteration.fingerprint);
    if (units_left-- == 0) stop.request_stop();
    const int next = finished_[iteration.bound];
    return next < iteration.units && !stop.stop_requested() ? std::optional(next) : std::nullopt;
  }
  void finish_unit(const SplitIteration& iteration, int /*unit*/, const NodeCounts& nodes) override {
    ++finished_[iteration.bound];
    generated[iteration.bound] += nodes.generated;
  }
  void save_promising(const SplitIteration& iteration, const std::vector<Path>& paths) override {
    promising_[iteration.bound] = paths;
  }
  std::vector<Path> load_promising(const SplitIteration& iteration) override { return promising_[iteration.bound]; }

  int units_left = -1;
  std::stop_source stop;
  std::set<std::uint64_t> fingerprints;
  std::map<int, std::uint64_t> generated;

 private:
  std::map<int, int> finished_;
  std::map<int, std::vector<Path>> promising_;
};

}  // namespace slidestar::test
