// Uses every name of the public headers of release 0.1.0, as a user's program would: released_names NEW_FOLDER
// A change that needs an edit here breaks such programs.
#include <slidestar/board.h>
#include <slidestar/solver.h>

#include <algorithm>
#include <atomic>
#include <iostream>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace {

using slidestar::Algorithm;
using slidestar::Board;
using slidestar::Goal;
using slidestar::Heuristic;
using slidestar::Hint;
using slidestar::Options;
using slidestar::Progress;
using slidestar::Result;
using slidestar::Size;
using slidestar::Solver;
using slidestar::SolverConfig;
using slidestar::Status;
using Strings = std::vector<std::string>;

constexpr std::string_view kSolved = "1 2 3/4 5 6/7 8 0";
constexpr std::string_view kEasy = "1 2 0/4 5 3/7 8 6";
constexpr std::string_view kUnsolvable = "1 2 3/4 5 6/8 7 0";

std::atomic<int> failures = 0;

void expect(bool holds, const char* claim, int line) {
  if (holds) return;
  ++failures;
  std::cerr << "line " << line << ": not true: " << claim << '\n';
}

template <class Error>
bool throws(const std::function<void()>& work) try {
  work();
  return false;
} catch (const Error&) {
  return true;
}

#define EXPECT(...) expect((__VA_ARGS__), #__VA_ARGS__, __LINE__)
#define EXPECT_THROW(Error, ...) expect(throws<Error>([&] { static_cast<void>(__VA_ARGS__); }), #__VA_ARGS__, __LINE__)

void sizes() {
  static_assert(slidestar::kMaxSide == 16);
  static_assert(Size{}.cells() == 0 && Size{4, 3}.cells() == 12);
  static_assert(Size{4, 3} == Size{.width = 4, .height = 3} && Size{4, 3} != Size{3, 4});
  const Size size = Size::parse("4x3");
  EXPECT(size.width == 4 && size.height == 3 && size.to_string() == "4x3");
  EXPECT_THROW(std::invalid_argument, Size::parse("17x2"));
}

void boards() {
  const std::vector<int> tiles = {1, 2, 0, 4, 5, 3, 7, 8, 6};
  const Board board({3, 3}, tiles);
  const std::span<const std::uint8_t> stored = board.tiles();
  EXPECT(std::ranges::equal(stored, tiles));
  EXPECT(board.size() == Size{3, 3} && board.blank() == 2 && board.to_string() == kEasy);
  EXPECT(board == Board::parse(kEasy) && board != Board::parse(kSolved));
  const std::optional<Board> moved = board.after('D');
  EXPECT(moved == Board::parse("1 2 3/4 5 0/7 8 6") && board.after("DD") == Board::parse(kSolved));
  EXPECT(!board.after('U') && !board.after('?') && !board.after("DDD"));
  EXPECT_THROW(std::invalid_argument, Board({2, 2}, tiles));
  EXPECT_THROW(std::invalid_argument, Board::parse("1 1/2 0"));
}

void goals() {
  const Board easy = Board::parse(kEasy);
  const Goal given(easy);
  EXPECT(Goal() == Goal::last() && Goal::last() != Goal::first());
  EXPECT(Goal::last().board({3, 3}).to_string() == kSolved);
  EXPECT(Goal::first().board({3, 2}).to_string() == "0 1 2/3 4 5");
  EXPECT(Goal::snail().board({3, 3}).to_string() == "1 2 3/8 0 4/7 6 5");
  EXPECT(Goal::parse("last") == Goal::last() && Goal::parse("blank-last") == Goal::last());
  EXPECT(Goal::parse("first") == Goal::first() && Goal::parse("blank-first") == Goal::first());
  EXPECT(Goal::parse("snail") == Goal::snail() && Goal::parse(kEasy) == given);
  EXPECT(Goal::snail().to_string() == "snail" && given.to_string() == kEasy);
  EXPECT(given.fits({3, 3}) && !given.fits({4, 4}) && given.board({3, 3}) == easy);
  EXPECT(slidestar::is_solvable(easy) && !slidestar::is_solvable(easy, Goal::snail()));
  EXPECT_THROW(std::invalid_argument, Goal::parse("middle"));
  EXPECT_THROW(std::invalid_argument, given.board({4, 4}));
  EXPECT_THROW(std::invalid_argument, slidestar::is_solvable(Board::parse("1 2/3 0"), given));
}

void defaults() {
  const Progress progress;
  EXPECT(progress.lower_bound == 0 && progress.generated == 0);
  EXPECT(progress.seconds == 0 && progress.seconds_left_for_bound == 0);
  const SolverConfig config;
  EXPECT(config.threads == 0 && config.memory_bytes == 0 && config.tables.empty() && !config.share_tables);
  EXPECT(!config.on_notice && !config.on_table_progress);
  const Options options;
  EXPECT(options.goal == Goal::last() && options.partition.empty());
  EXPECT(options.algorithm == Algorithm::kAuto && options.heuristic == Heuristic::kAuto);
  EXPECT(options.timeout_seconds == 0 && options.within == 1 && !options.all_solutions && options.max_listed == 1000);
  EXPECT(!options.cancel.stop_possible() && !options.on_progress && !options.on_expand && options.ledger == nullptr);
  const Hint hint;
  EXPECT(hint.move == 0 && hint.result.status == Status::kInvalid && hint.result.length == -1 && !hint.result.optimal);
}

// Lists by position, and lists of designators, both depend on the order of the fields.
void initialiser_lists() {
  for (const Progress& made :
       {Progress{1, 2, 3.5, 4.5},
        Progress{.lower_bound = 1, .generated = 2, .seconds = 3.5, .seconds_left_for_bound = 4.5}}) {
    EXPECT(made.lower_bound == 1 && made.generated == 2 && made.seconds == 3.5 && made.seconds_left_for_bound == 4.5);
  }

  const auto notice = [](const std::string&) {};
  const auto table_progress = [](const std::string&, double) {};
  for (const SolverConfig& made :
       {SolverConfig{1, 2, "folder", true, notice, table_progress}, SolverConfig{.threads = 1,
                                                                    .memory_bytes = 2,
                                                                    .tables = "folder",
                                                                    .share_tables = true,
                                                                    .on_notice = notice,
                                                                    .on_table_progress = table_progress}}) {
    EXPECT(made.threads == 1 && made.memory_bytes == 2 && made.tables == "folder" && made.share_tables);
    EXPECT(made.on_notice && made.on_table_progress);
  }

  static_assert(std::is_same_v<decltype(Options::ledger), slidestar::Ledger*>);
  slidestar::Ledger* const ledger = nullptr;
  const std::stop_token token = std::stop_source().get_token();
  const auto progress = [](const Progress&) {};
  const auto expand = [](const Board&, int, int) {};
  for (const Options& made : {Options{Goal::snail(), Algorithm::kIda, Heuristic::kZero, "small", 1.5, 2.5, true, 3,
                                      token, progress, expand, ledger},
                              Options{.goal = Goal::snail(),
                              .algorithm = Algorithm::kIda,
                              .heuristic = Heuristic::kZero,
                              .partition = "small",
                              .timeout_seconds = 1.5,
                              .within = 2.5,
                              .all_solutions = true,
                              .max_listed = 3,
                              .cancel = token,
                              .on_progress = progress,
                              .on_expand = expand,
                              .ledger = ledger}}) {
    EXPECT(made.goal == Goal::snail() && made.algorithm == Algorithm::kIda && made.heuristic == Heuristic::kZero);
    EXPECT(made.partition == "small" && made.timeout_seconds == 1.5 && made.within == 2.5 && made.all_solutions);
    EXPECT(made.max_listed == 3 && made.cancel == token && made.on_progress && made.on_expand);
  }

  for (const Result& made :
       {Result{Status::kLimit, 1, "U", true, 2, "cause", {"D"}, 3, Algorithm::kIda, Heuristic::kZero, 4, 5, 6, 7.5},
        Result{.status = Status::kLimit,
        .length = 1,
        .moves = "U",
        .optimal = true,
        .lower_bound = 2,
        .error = "cause",
        .solutions = {"D"},
        .solution_count = 3,
        .algorithm = Algorithm::kIda,
        .heuristic = Heuristic::kZero,
        .expanded = 4,
        .generated = 5,
        .max_queue = 6,
        .seconds = 7.5}}) {
    EXPECT(made.status == Status::kLimit && made.length == 1 && made.moves == "U" && made.optimal);
    EXPECT(made.lower_bound == 2 && made.error == "cause" && made.solutions == Strings{"D"} &&
           made.solution_count == 3);
    EXPECT(made.algorithm == Algorithm::kIda && made.heuristic == Heuristic::kZero);
    EXPECT(made.expanded == 4 && made.generated == 5 && made.max_queue == 6 && made.seconds == 7.5);
    for (const Hint& hint : {Hint{'L', made}, Hint{.move = 'L', .result = made}}) {
      EXPECT(hint.move == 'L' && hint.result.error == "cause");
    }
  }
}

void answers(const Solver& solver) {
  const Board easy = Board::parse(kEasy);
  const Result result = solver.solve(easy);
  EXPECT(result.status == Status::kSolved && result.length == 2 && result.moves == "DD" && result.optimal);
  EXPECT(result.lower_bound == 2 && result.error.empty() && result.solutions.empty() && result.seconds >= 0);

  const std::vector<Board> batch = {easy, Board::parse(kUnsolvable), Board::parse("1 2/0 3")};
  const std::vector<Result> results = solver.solve(batch);
  EXPECT(results.size() == 3 && results[0].moves == "DD" && results[2].moves == "R");
  EXPECT(results.at(1).status == Status::kUnsolvable);

  const std::vector<Hint> hints = solver.hint(easy);
  EXPECT(hints.size() == 2 && hints[0].move == 'D' && hints[1].move == 'L');
  EXPECT(hints.at(0).result.length == 1 && hints.at(1).result.length == 3);

  Options options;
  options.goal = Goal(easy);
  EXPECT(solver.solve(Board::parse(kSolved), options).moves == "UU");
  EXPECT(solver.hint(easy, options).at(1).result.moves == "R");
  const Result other_size = solver.solve(std::span<const Board>(batch), options).at(2);
  EXPECT(other_size.status == Status::kInvalid && !other_size.error.empty());

  std::string moves;
  solver.run([&] { moves = solver.solve(easy).moves; });
  EXPECT(moves == "DD");
}

void methods(const Solver& solver) {
  const Board board = Board::parse("1 0 3/8 2 5/4 7 6");
  Options options;
  for (const Algorithm algorithm : {Algorithm::kIda, Algorithm::kAStar}) {
    for (const Heuristic heuristic : {Heuristic::kZero, Heuristic::kMisplaced, Heuristic::kManhattan,
                                      Heuristic::kLinearConflict, Heuristic::kPatternDatabase}) {
      options.algorithm = algorithm;
      options.heuristic = heuristic;
      const Result result = solver.solve(board, options);
      EXPECT(result.moves == "DLDRURD" && result.algorithm == algorithm && result.heuristic == heuristic);
    }
  }
  options.algorithm = Algorithm::kUniformCost;
  EXPECT_THROW(std::invalid_argument, solver.solve(board, options));
  options.heuristic = Heuristic::kAuto;
  const Result result = solver.solve(Board::parse(kEasy), options);
  EXPECT(result.heuristic == Heuristic::kZero && result.expanded == 4 && result.generated == 9 &&
         result.max_queue == 6);
}

void questions(const Solver& solver) {
  Options all;
  all.all_solutions = true;
  EXPECT(solver.solve(Board::parse("0 3/2 1"), all).solutions == Strings{"DRULDR", "RDLURD"});
  all.max_listed = 1;
  const Result counted = solver.solve(Board::parse("0 3/2 1"), all);
  EXPECT(counted.solutions.size() == 1 && counted.solution_count == 2);

  Options near;
  near.within = 2;
  const Board hardest = Board::parse("8 6 7/2 5 4/3 0 1");
  const Result found = solver.solve(hardest, near);
  EXPECT(hardest.after(found.moves) == Board::parse(kSolved));
  EXPECT(found.lower_bound <= 31 && found.length <= 2 * found.lower_bound);

  Options traced;
  Strings trace;
  traced.on_expand = [&](const Board& board, int g, int h) {
    trace.push_back(board.to_string() + " g" + std::to_string(g) + " h" + std::to_string(h));
  };
  EXPECT(solver.solve(Board::parse(kEasy), traced).length == 2);
  EXPECT(trace == Strings{"1 2 0/4 5 3/7 8 6 g0 h2", "1 2 3/4 5 0/7 8 6 g1 h1"});
}

// This search would take days, so only its limit ends it.
void limits(const Solver& solver) {
  const Board deepest = Board::parse("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1");
  Options options;
  options.heuristic = Heuristic::kManhattan;
  options.timeout_seconds = 0.01;
  const Result late = solver.solve(deepest, options);
  EXPECT(late.status == Status::kLimit && !late.error.empty());

  std::stop_source stop;
  options.timeout_seconds = 0;
  options.cancel = stop.get_token();
  options.on_progress = [&](const Progress& progress) {
    EXPECT(progress.lower_bound >= 58 && progress.seconds > 0 && progress.seconds_left_for_bound >= 0);
    if (progress.generated > 0) stop.request_stop();
  };
  const Result cancelled = solver.solve(deepest, options);
  EXPECT(cancelled.status == Status::kLimit && cancelled.lower_bound >= 58 && cancelled.lower_bound <= 80);
}

void tables(const std::filesystem::path& folder) {
  std::atomic<bool> noticed = false;
  std::atomic<bool> progressed = false;
  SolverConfig config;
  config.threads = 1;
  config.memory_bytes = std::size_t{64} << 20;
  config.tables = folder;
  config.share_tables = true;
  config.on_notice = [&](const std::string& message) { noticed = !message.empty(); };
  config.on_table_progress = [&](const std::string& table, double fraction) {
    progressed = !table.empty() && fraction >= 0 && fraction <= 1;
  };
  Options options;
  options.partition = "1-4/5-8";

  static_assert(std::is_nothrow_move_constructible_v<Solver> && std::is_nothrow_move_assignable_v<Solver>);
  Solver first(config);
  Solver second(std::move(first));
  first = std::move(second);
  EXPECT(first.threads() == 1 && first.load_seconds() == 0);
  EXPECT(first.solve(Board::parse(kEasy), options).moves == "DD");
  EXPECT(noticed && progressed && first.load_seconds() > 0 && !std::filesystem::is_empty(folder));

  config.tables = "/dev/null/tables";
  EXPECT_THROW(std::runtime_error, Solver(config).solve(Board::parse(kEasy), options));
}

// A program that was linked to libslidestar.so.0.3 relies on these layouts.
#if defined(__GLIBCXX__) && defined(__LP64__)
static_assert(sizeof(Board) == 32 && sizeof(Goal) == 72 && sizeof(SolverConfig) == 128 && sizeof(Options) == 280);
static_assert(sizeof(Progress) == 32 && sizeof(Result) == 160 && sizeof(Hint) == 176 && sizeof(Solver) == 8);
#endif

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  sizes();
  boards();
  goals();
  defaults();
  initialiser_lists();
  const Solver solver;
  answers(solver);
  methods(solver);
  questions(solver);
  limits(solver);
  tables(argv[1]);
  std::cout << failures << " failures\n";
  return failures == 0 ? 0 : 1;
}
