// Searches as objects: several advanced in turn on one thread, and stopped between any two steps. And the tables that
// their steps earn.
#include "parallel/strategy/board_search.h"

#include <gtest/gtest.h>

#include <deque>

#include "core/threads/threads.h"
#include "support/effort.h"
#include "support/solving.h"
#include "support/table_search.h"

namespace slidestar::test {
namespace {

constexpr std::size_t kSearchMemory = std::size_t{1} << 28;

// A search with all that must outlive it.
struct Posed {
  Posed(const Board& board, Options asked, SolverContext& solver, WorkScheduler* scheduler = nullptr)
      : start(board),
        options(std::move(asked)),
        setup(options.goal.board(board.size()), options, solver.store),
        problem(setup.canonical().problem(board)),
        context(start, problem, options, method_of(options), setup, solver, result, scheduler),
        search(make_search(context)) {}

  Board start;
  Options options;
  GoalSetup setup;
  Problem problem;
  Result result;
  BoardContext context;
  std::unique_ptr<Search> search;
};

Options with_small_tables(Algorithm algorithm) {
  Options options = method(algorithm, Heuristic::kPatternDatabase);
  options.partition = "small";
  return options;
}

class Stepping : public testing::Test {
 protected:
  ThreadLimit allow_threads_{4};
  SolverContext solver_{1, MemoryBudget(kSearchMemory), PdbStore({}, true), [](const std::string&) {}};
};

TEST_F(Stepping, BoardsThatTakeTurnsGetWhatTheyGetAlone) {
  std::mt19937 random(11);
  std::vector<Options> methods = {with_small_tables(Algorithm::kIda), with_small_tables(Algorithm::kIda),
                                  with_small_tables(Algorithm::kIda), with_small_tables(Algorithm::kAStar),
                                  method(Algorithm::kIda, Heuristic::kManhattan)};
  methods[2].all_solutions = true;
  Arenas(1).execute([&] {
    std::deque<Posed> alone;
    std::deque<Posed> in_turn;
    std::vector<Search*> running;
    for (const Options& options : methods) {
      const Board board = wander(Goal().board({4, 4}), 44, random);
      ASSERT_EQ(alone.emplace_back(board, options, solver_).search->run(), Ending::kSolved);
      running.push_back(in_turn.emplace_back(board, options, solver_).search.get());
    }
    int rounds_of_all = 0;
    while (!running.empty()) {
      rounds_of_all += static_cast<int>(running.size() == methods.size());
      std::erase_if(running, [](Search* search) { return search->step().has_value(); });
    }
    EXPECT_GT(rounds_of_all, 4);
    for (std::size_t i = 0; i < methods.size(); ++i) {
      EXPECT_TRUE(in_turn[i].search->outcome().path == alone[i].search->outcome().path.value());
      EXPECT_EQ(in_turn[i].search->outcome().nodes.generated, alone[i].search->outcome().nodes.generated);
    }
  });
}

TEST_F(Stepping, AStoppedSearchHasItsBestSolutionAndBound) {
  const Board board = random_solvable({6, 6}, 1);
  Options options;
  options.within = 1.01;  // Out of reach.
  Posed posed(board, options, solver_);
  const SearchOutcome& best = posed.search->outcome();
  while (!best.path) ASSERT_EQ(posed.search->step(), std::nullopt);
  for (const std::size_t first = best.path->size(); best.path->size() >= first;) {
    ASSERT_EQ(posed.search->step(), std::nullopt);
  }
  EXPECT_TRUE(board.after(posed.setup.canonical().moves(*best.path)) == Goal().board({6, 6}));
  EXPECT_GE(best.lower_bound, linear_conflict(posed.problem));
}

TEST_F(Stepping, ASearchThatIsDroppedAmongItsHelpersGivesBackItsMemory) {
  Arenas(4).execute([&] {
    Posed posed(Board::parse("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"), with_small_tables(Algorithm::kIda), solver_);
    for (int step = 0; step < 3000; ++step) ASSERT_EQ(posed.search->step(), std::nullopt);
    EXPECT_GT(posed.search->outcome().lower_bound, 58);
    EXPECT_LT(posed.search->outcome().lower_bound, 80);
  });
  EXPECT_TRUE(solver_.budget.try_reserve(kSearchMemory));
}

TEST(TablePolicy, CopiesIntoHugePagesOnceAllBoardsTogetherRepayIt) {
  if (!has_huge_pages()) GTEST_SKIP() << "huge pages are switched off";
  SolverContext solver{1, MemoryBudget(kSearchMemory), PdbStore({}, false), [](const Notice&) {}};
  Options options;
  options.partition = "1-8";
  const auto is_copied_after = [&](double nodes_per_byte) {
    Posed posed(Goal().board({4, 3}), options, solver);
    const PdbStore::Entry& entry = posed.setup.pdbs();
    posed.context.tables.count_nodes(static_cast<std::uint64_t>(nodes_per_byte * static_cast<double>(entry.bytes())));
    return entry.is_ready();
  };
  EXPECT_FALSE(is_copied_after(0.003));
  EXPECT_TRUE(is_copied_after(0.003));
}

// A random 6x4 board, whose default partition builds in a second, and whose candidates would take a minute.
class CandidateTables : public testing::Test {
 protected:
  void SetUp() override {
    if (kSanitized) GTEST_SKIP() << "takes millions of nodes";
    options_.heuristic = Heuristic::kPatternDatabase;
  }

  static void search_for(Posed& posed, std::uint64_t nodes) {
    while (posed.search->outcome().nodes.generated < nodes) ASSERT_EQ(posed.search->step(), std::nullopt);
  }

  const ScratchFolder folder_;
  const Board board_ = random_solvable({6, 4}, 1);
  Options options_;
};

TEST_F(CandidateTables, AreNotBuiltForSearchesThatDoNotRepayThem) {
  SolverContext solver{1, MemoryBudget(kSearchMemory), PdbStore({folder_.path()}, true), [](const Notice&) {}};
  Posed posed(board_, options_, solver);
  search_for(posed, 5'000'000);
  EXPECT_EQ(posed.context.tables.stage(), Stage::kDefaultPartitions);
  EXPECT_GT(posed.setup.candidate_pdbs()->nodes_without, 4'000'000);
  EXPECT_EQ(PdbFolder({folder_.path()}).list().size(), posed.setup.pdbs().loaded()->databases().size());
}

TEST_F(CandidateTables, AreDoneWithoutWhereTheyDoNotFit) {
  std::optional<Notice> advice;
  SolverContext solver{1, MemoryBudget(kSearchMemory), PdbStore({folder_.path(), 200'000'000}, true),
                       [](const Notice&) {}, [&](const Notice& notice) { advice = notice; }};
  Posed posed(board_, options_, solver);
  posed.setup.candidate_pdbs()->nodes_without = 1'000'000'000'000;  // As after many hard boards.
  search_for(posed, 20'000'000);
  EXPECT_TRUE(advice && advice->kind == Notice::Kind::kWeakerTables);
  EXPECT_EQ(posed.context.tables.stage(), Stage::kDefaultPartitions);
  EXPECT_EQ(posed.context.tables.allowance(), kNoNodeLimit);  // So it gets checkpoints.
}

TEST_F(CandidateTables, AreNotDueMerelyBecauseASearchEndedAfterItsLastLook) {
  SolverContext solver{1, MemoryBudget(kSearchMemory), PdbStore({folder_.path()}, true), [](const Notice&) {}};
  Posed posed(board_, options_, solver);
  posed.context.note_end_of_search(3'000'000, 0);
  EXPECT_FALSE(posed.context.tables.is_next_stage_due());
}

TEST_F(CandidateTables, KeepNoSearchFromItsCheckpoint) {
  class Resumed final : public RememberingScheduler {
    [[nodiscard]] bool is_shared() const override { return true; }
  } checkpoint;
  SolverContext solver{1, MemoryBudget(kSearchMemory), PdbStore({folder_.path(), 200'000'000}, true),
                       [](const Notice&) {}, [](const Notice&) {}};
  Posed posed(board_, options_, solver, &checkpoint);
  search_for(posed, 10'000'000);
  EXPECT_FALSE(checkpoint.fingerprints.empty());
}

TEST(SlowTablePolicy, BoardsMoveToPlansOnceTheRunRepaysTheCandidatesAndKeepTheirLengths) {
  SolverContext solver{2, MemoryBudget(kSearchMemory), PdbStore({}, true), [](const Notice&) {}};
  Options medium;
  medium.partition = "medium";
  std::uint64_t planned_nodes = 0;
  std::uint64_t medium_nodes = 0;
  for (int seed = 0; seed < 60; ++seed) {
    Posed planned(random_solvable({6, 3}, seed), {}, solver);
    Posed plain(random_solvable({6, 3}, seed), medium, solver);
    planned.setup.candidate_pdbs()->nodes_without += 1'000'000'000;
    ASSERT_EQ(planned.search->run(), Ending::kSolved);
    ASSERT_EQ(plain.search->run(), Ending::kSolved);
    EXPECT_EQ(planned.search->outcome().path.value().size(), plain.search->outcome().path.value().size());
    planned_nodes += planned.search->outcome().nodes.generated;
    medium_nodes += plain.search->outcome().nodes.generated;
  }
  EXPECT_LT(planned_nodes, medium_nodes / 2);
}

// Which of the two is tested depends on the folder of tables, because building the large ones takes minutes.
TEST(SlowTablePolicy, ALongSearchMovesToTheLargeTablesIfTheyAreStoredAndElseTellsTheirCost) {
  std::optional<Notice> advice;
  SolverContext solver{2, MemoryBudget(kSearchMemory), PdbStore({}, true), [](const Notice&) {},
                       [&](const Notice& notice) { advice = notice; }};
  Posed posed(Board::parse("16 24 19 18 20/5 14 7 22 17/15 13 21 9 0/2 4 3 1 10/6 11 8 23 12"), {}, solver);
  PdbStore::Entry& large = *posed.setup.large_pdbs();
  const bool is_stored = solver.store.build_cost(large).disk_bytes == 0;
  large.nodes_without = 1'000'000'000'000;  // As after many hard boards.
  while (!advice && large.loaded() == nullptr) {
    ASSERT_EQ(posed.search->step(), std::nullopt);
    ASSERT_LE(posed.search->outcome().lower_bound, 110);
  }
  EXPECT_GE(posed.search->outcome().lower_bound, 108);
  EXPECT_EQ(large.loaded() != nullptr, is_stored);
  EXPECT_EQ(advice && advice->kind == Notice::Kind::kLargeTablesWouldHelp, !is_stored);
  EXPECT_EQ(advice && advice->ends_with("GB of disk."), !is_stored);
}

}  // namespace
}  // namespace slidestar::test
