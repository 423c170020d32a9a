// What one caller of a Solver may expect, whatever it or another caller is waiting for.
#include <gmock/gmock.h>

#include <latch>
#include <mutex>
#include <thread>

#include "core/system/files.h"
#include "support/solving.h"

namespace slidestar::test {
namespace {

Options with_partition(const char* partition, const std::stop_token& cancel = {}) {
  Options options;
  options.partition = partition;
  options.cancel = cancel;
  return options;
}

TEST(Callers, AreAnsweredWhileAnothersBatchHoldsEveryThread) {
  for (const int threads : {1, 2, 8}) {
    const FreshSolver solver(threads);
    std::latch is_under_way(1);
    std::once_flag once;
    const Board endless = Board::parse("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1");
    const std::jthread batch([&](const std::stop_token& stop) {
      Options options = method(Algorithm::kIda, Heuristic::kManhattan);
      options.cancel = stop;
      options.on_progress = [&](const Progress&) { std::call_once(once, [&] { is_under_way.count_down(); }); };
      static_cast<void>(solver->solve(std::vector(20, endless), options));
    });
    is_under_way.wait();
    EXPECT_EQ(solver->solve(Board::parse("1 2/0 3")).moves, "R");
    EXPECT_EQ(solver->hint(Board::parse("1 2/0 3")).at(1).result.length, 0);
    Options brief = method(Algorithm::kIda, Heuristic::kManhattan);
    brief.timeout_seconds = 0.01;
    EXPECT_EQ(solver->solve(endless, brief).status, Status::kLimit);
  }
}

TEST(Callers, MaySolveFromWorkThatTheSolverRuns) {
  const FreshSolver solver(2);
  std::string moves;
  solver->run([&] { moves = solver->solve(Board::parse("1 2/0 3")).moves; });
  EXPECT_EQ(moves, "R");
}

TEST(Callers, GetAResultOfItsOwnKindForEachBoardOfABatch) {
  const FreshSolver solver(2);
  const std::vector boards = {Board::parse("1 2 0/4 5 3"), Board::parse("2 1 3/4 5 0"), Board::parse("1 2/0 3")};
  using testing::Field;
  EXPECT_THAT(solver->solve(boards),
              testing::ElementsAre(Field(&Result::moves, "D"), Field(&Result::status, Status::kUnsolvable),
                                   Field(&Result::moves, "R")));
  EXPECT_THAT(solver->solve(boards, automatic(Goal(boards[0]))),
              testing::ElementsAre(Field(&Result::length, 0), Field(&Result::status, Status::kUnsolvable),
                                   Field(&Result::cause, Cause::kSize)));
}

TEST(Callers, GetHintsTowardsTheirGoalInTheOrderUpDownLeftRight) {
  const Board board = Board::parse("1 2 3/4 0 5/6 7 8");
  std::string moves;
  for (const Hint& hint : FreshSolver()->hint(board, automatic(Goal(board)))) moves += hint.move + hint.result.moves;
  EXPECT_EQ(moves, "UDDULRRL");
}

TEST(Callers, HearOfABuildOfTablesFromASolverThatTheyHaveMoved) {
  const ScratchFolder folder;
  std::vector<Notice::Kind> notices;
  std::vector<double> fractions;
  SolverConfig config;
  config.threads = 1;
  config.tables = folder.path();
  config.on_notice = [&](const Notice& notice) { notices.push_back(notice.kind); };
  config.on_table_progress = [&](const std::string& table, double fraction) {
    EXPECT_FALSE(table.empty());
    fractions.push_back(fraction);
  };
  Solver first(config);
  Solver second(std::move(first));
  first = std::move(second);
  EXPECT_EQ(first.solve(Board::parse("1 2 0/4 5 3/7 8 6"), with_partition("1-4/5-8")).moves, "DD");
  EXPECT_THAT(notices, testing::Contains(Notice::Kind::kBuildingTables));
  EXPECT_FALSE(fractions.empty());
  EXPECT_THAT(fractions, testing::Each(testing::AllOf(testing::Ge(0), testing::Le(1))));
  EXPECT_GT(first.load_seconds(), 0);
}

TEST(Callers, GetAnExceptionIfTablesCannotBeStored) {
  SolverConfig config;
  config.tables = "/dev/null/tables";
  EXPECT_THROW(static_cast<void>(Solver(config).solve(Board::parse("1 2/0 3"), with_partition("1-3"))),
               std::runtime_error);
}

TEST(Callers, CancelABuildOfTablesInItsMiddle) {
  const ScratchFolder folder;
  std::stop_source stop;
  int reports = 0;
  SolverConfig config;
  config.tables = folder.path();
  config.on_table_progress = [&](const std::string&, double) { ++reports, stop.request_stop(); };
  const Solver solver(config);
  const Board board = Board::parse("8 6 7/2 5 4/3 0 1");
  EXPECT_EQ(solver.solve(board, with_partition("1-4/5-8", stop.get_token())).status, Status::kLimit);
  EXPECT_EQ(reports, 1);
  EXPECT_EQ(solver.solve(board, with_partition("1-4/5-8")).length, 31);
}

TEST(Callers, CancelTheWaitForAnotherProcessThatBuilds) {
  const ScratchFolder folder;
  const File lock(folder.path() / "lock", File::kUpdate);
  ASSERT_EQ(lock.try_lock(), File::kTaken);
  std::stop_source stop;
  SolverConfig config;
  config.tables = folder.path();
  config.on_notice = [&](const Notice& notice) {
    if (notice.kind == Notice::Kind::kWaitingForTables) stop.request_stop();
  };
  const Result result = Solver(config).solve(Board::parse("1 2/0 3"), with_partition("1-3", stop.get_token()));
  EXPECT_EQ(result.error, "the search was cancelled");
}

TEST(Callers, HearOfNoFlags) {
  const std::string two_boards = "1 2 3 4 5 6 7 8 0 1 2 3 4 5 6 7 0 8";
  for (const std::string& text : {std::string("1 2 3 4 5 0"), std::string("1 2 3 4 5 6 7 0"), two_boards,
                                  std::string("a,b\n1 2 3/4 5 0,1 2 3/4 0 5")}) {
    EXPECT_THAT([&] { return Board::parse(text); },
                testing::ThrowsMessage<std::invalid_argument>(testing::Not(testing::HasSubstr("--"))));
  }
}

}  // namespace
}  // namespace slidestar::test
