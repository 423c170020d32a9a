// The native half of the Python package. Arguments arrive as text and as byte arrays; the Python half makes them.
#include <fmt/format.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <future>
#include <mutex>
#include <type_traits>
#include <utility>

#include "core/board_parse.h"
#include "core/input/decoding.h"
#include "core/input/reader.h"
#include "core/printable.h"
#include "core/random_board.h"
#include "core/threads/parallel_for.h"
#include "parallel/names.h"
#include "parallel/questions/check.h"
#include "parallel/questions/inspect.h"
#include "parallel/questions/scramble.h"
#include "slidestar/solver.h"
#include "tools/python/board_array.h"
#include "tools/python/open_call.h"

namespace slidestar {
namespace {

namespace py = pybind11;

/// Leaves `field` as it is if the argument is not given, or is None.
template <class Field>
void read_argument(const py::dict& given, const char* key, Field& field) try {
  if (!given.contains(key) || given[key].is_none()) return;
  if constexpr (std::is_enum_v<Field>) {
    field = value_named<Field>(printable(given[key].cast<std::string>()));
  } else {
    field = given[key].cast<Field>();
  }
} catch (const std::invalid_argument& error) {
  throw std::invalid_argument(fmt::format("{}: {}", key, error.what()));
} catch (const py::cast_error&) {
  throw py::type_error(fmt::format("{} cannot be {}", key, py::repr(given[key]).cast<std::string>()));
}

/// The notice, with the arguments that would help.
std::string with_advice(const Notice& notice) {
  switch (notice.kind) {
    case Notice::Kind::kOutOfReach:
      return notice +
             " solve() with best_in=10 gives the shortest that is found in 10 seconds; timeout= limits the wait.";
    case Notice::Kind::kSlowMethod:
      return notice + " timeout= limits the wait.";
    case Notice::Kind::kLargeTablesWouldHelp:
      return notice + " A search with partition=\"large\" builds them.";
    default:
      return notice;
  }
}

// A goal that is a flat list of tiles takes the size of the boards.
Options options_from(const py::dict& given, Size size) {
  Options options;
  if (given.contains("goal")) options.goal = read_goal(given["goal"].cast<std::string>(), size);
  read_argument(given, "algorithm", options.algorithm);
  read_argument(given, "all_solutions", options.all_solutions);
  read_argument(given, "best_in", options.best_in_seconds);
  read_argument(given, "heuristic", options.heuristic);
  read_argument(given, "max_listed", options.max_listed);
  read_argument(given, "metric", options.metric);
  read_argument(given, "partition", options.partition);
  read_argument(given, "timeout", options.timeout_seconds);
  read_argument(given, "weight", options.weight);
  read_argument(given, "within", options.within);
  return options;
}

Notation notation_from(const py::dict& given) {
  Notation notation = Notation::kBlank;
  read_argument(given, "notation", notation);
  return notation;
}

std::string as_argument(std::string_view name, std::string_view value) { return fmt::format("{}=\"{}\"", name, value); }

py::dict fields_of(const Verdict& verdict) {
  if (verdict.cause == Cause::kTables) throw std::runtime_error(verdict.limit);
  if (verdict.cause == Cause::kPartition || verdict.cause == Cause::kOptions)
    throw std::invalid_argument(verdict.limit);
  py::dict fields;
  fields["passed"] = verdict.has_passed();
  fields["solves"] = verdict.is_unreadable ? py::none() : py::cast(verdict.solves);
  fields["length"] = verdict.length;
  fields["optimal_length"] = verdict.optimal_length;
  fields["excess"] = verdict.excess();
  fields["lost_at"] = verdict.lost_at;
  fields["remaining"] = verdict.remaining;
  fields["illegal_move"] = verdict.illegal_move;
  fields["single_tile_length"] = verdict.single_tile_length;
  fields["multi_tile_length"] = verdict.multi_tile_length;
  fields["lower_bound"] = verdict.lower_bound;
  fields["error"] = printable(verdict.error);
  fields["advice"] = verdict.advice;
  fields["cause"] = name_of(verdict.cause);
  return fields;
}

py::dict fields_of(const Result& result) {
  if (result.status == Status::kInvalid) throw std::invalid_argument(result.error);
  const bool solved = result.status == Status::kSolved;
  py::list solutions;
  for (const std::string& moves : result.solutions) solutions.append(moves);
  py::dict fields;
  fields["status"] = name_of(result.status);
  fields["length"] = solved ? py::cast(result.length) : py::none();
  fields["moves"] = solved ? py::cast(result.moves) : py::none();
  fields["optimal"] = result.optimal;
  fields["lower_bound"] = result.lower_bound;
  fields["error"] = result.error;
  fields["cause"] = name_of(result.cause);
  fields["solutions"] = py::tuple(solutions);
  fields["solution_count"] = result.solution_count;
  fields["expanded"] = result.expanded;
  fields["generated"] = result.generated;
  fields["seconds"] = result.seconds;
  fields["max_queue"] = result.max_queue;
  return fields;
}

/// The elements of a contiguous array. They stay valid while the caller holds the array.
template <class Element>
std::span<Element> elements_of(const py::buffer& array) {
  const py::buffer_info info = array.request(/*writable=*/!std::is_const_v<Element>);
  return {static_cast<Element*>(info.ptr), static_cast<std::size_t>(info.size)};
}

BoardArray boards_in(const py::buffer& rows, const std::string& size) {
  return {Size::parse(size), elements_of<const std::uint8_t>(rows)};
}

/// The tiles, the height and the width.
py::tuple grid_of(const Board& board) {
  const py::bytearray tiles(reinterpret_cast<const char*>(board.tiles().data()), board.tiles().size());
  return py::make_tuple(tiles, board.size().height, board.size().width);
}

std::optional<Size> size_from(const std::string& size) {
  return size.empty() ? std::nullopt : std::optional(Size::parse(size));
}

Board board_from(const std::string& text, const std::string& size) {
  return read_one_board(text, size_from(size), "size=");
}

/// A board, its size, its goal and the moves to check, all as text.
using WrittenSolve = std::tuple<std::string, std::string, std::string, std::optional<std::string>>;

std::vector<BoardAndGoal> boards_of(std::span<const WrittenSolve> solves) {
  std::vector<BoardAndGoal> boards;
  try {
    for (const auto& [text, size, goal_text, moves] : solves) {
      Board board = board_from(text, size);
      Goal goal = read_goal(goal_text, board.size());
      boards.push_back({std::move(board), std::move(goal)});
    }
  } catch (const std::invalid_argument& error) {
    if (solves.size() == 1) throw;
    throw std::invalid_argument(fmt::format("row {}: {}", boards.size(), error.what()));
  }
  return boards;
}

ReadOptions read_options_from(const py::dict& given) {
  ReadOptions options{.how_to_size = "size="};
  read_argument(given, "column", options.column);
  read_argument(given, "keep", options.keep);
  read_argument(given, "moves_column", options.moves_column);
  read_argument(given, "pairs", options.pairs);
  options.name = printable(given["name"].cast<std::string>());
  options.size = size_from(given["size"].cast<std::string>());
  if (given.contains("goal")) options.goal = read_goal(given["goal"].cast<std::string>(), options.size);
  if (!options.moves_column.empty()) options.keep_if_present = {options.moves_column};
  return options;
}

class NativeSolver {
 public:
  NativeSolver(int threads, std::size_t memory_bytes, const std::string& tables)
      : solver_(config(threads, memory_bytes, tables)) {}

  py::dict solve(const std::string& text, const std::string& size, const py::dict& given) {
    const Board board = board_from(text, size);
    Options options = options_from(given, board.size());
    Result result;
    run(options, [&] { result = solver_.solve(board, options); });
    if (result.status == Status::kLimit && options.within > 1) {
      result.error += "; best_in= gives the shortest solution that is found in a given time";
    }
    return fields_of(result);
  }

  py::dict hint(const std::string& text, const std::string& size, const py::dict& given) {
    const Board board = board_from(text, size);
    Options options = options_from(given, board.size());
    std::vector<Hint> hints;
    run(options, [&] { hints = solver_.hint(board, options); });
    py::dict results;
    for (const Hint& hint : hints) results[py::str(std::string(hint.tiles, hint.move))] = fields_of(hint.result);
    return results;
  }

  Estimate estimate(const std::string& text, const std::string& size, const py::dict& given) {
    const Board board = board_from(text, size);
    Options options = options_from(given, board.size());
    std::optional<Estimate> estimate;
    run(options, [&] { estimate = solver_.estimate(board, options); });
    return *std::move(estimate);
  }

  py::list check(const std::vector<WrittenSolve>& solves, const py::dict& given, bool searches) {
    Options options = options_from(given, {});
    const Checker checker{searches ? &solver_ : nullptr, notation_from(given), as_argument};
    std::vector<Verdict> verdicts(solves.size());
    run(options, [&] {
      const std::vector<BoardAndGoal> boards = boards_of(solves);
      const auto check_row = [&](std::size_t row) {
        if (options.cancel.stop_requested()) return;
        Options own = options;
        own.goal = boards[row].goal;
        Claim claim;
        claim.moves = std::get<std::optional<std::string>>(solves[row]);
        verdicts[row] = checker.check(boards[row].board, claim, own);
      };
      solver_.run([&] { parallel_for(solves.size(), check_row, AtLoopEnd::kHelp); });
    });
    py::list all;
    for (const Verdict& verdict : verdicts) all.append(fields_of(verdict));
    return all;
  }

  /// For each board of a file's bytes: its grid, its goal, its metric, its line and the kept texts.
  py::list read(std::string bytes, const py::dict& given) {
    const ReadOptions reading = read_options_from(given);
    std::vector<Entry> entries;
    Options options;
    const auto take = [&](Entry&& entry) {
      if (options.cancel.stop_requested()) throw std::runtime_error("the call was cancelled");
      if (!entry.board) throw std::invalid_argument(entry.error);
      entries.push_back(std::move(entry));
    };
    run(options, [&] {
      try {
        input::Lines lines(decoded(text_source(std::move(bytes)), reading.name));
        read_boards(lines, reading, {.on_entry = take, .on_notice = [this](const std::string& text) { note(text); }});
      } catch (const InputError& error) {
        throw std::invalid_argument(error.what());
      }
    });
    py::list all;
    for (const Entry& entry : entries) {
      const Goal goal = reading.goal.value_or(entry.goal.value_or(Goal::last()));
      py::list kept;
      for (const std::optional<std::string>& text : entry.kept)
        kept.append(text ? py::bytes(*text) : py::object(py::none()));
      all.append(py::make_tuple(grid_of(*entry.board), goal.to_string(), name_of(entry.metric), entry.line, kept));
    }
    return all;
  }

  /// Returns the moves of each row, if they are wanted.
  std::vector<std::string> solve_many(const py::buffer& rows, const std::string& size, const py::dict& given,
                                      const py::buffer& finished, const py::buffer& lengths, bool wants_moves) {
    const BoardArray boards = boards_in(rows, size);
    std::vector<std::string> moves(wants_moves ? boards.rows() : 0);
    run_on(boards, given, solve_rows, elements_of<bool>(finished), elements_of<std::int32_t>(lengths), moves);
    return moves;
  }

  void best_moves(const py::buffer& rows, const std::string& size, const py::dict& given, const py::buffer& finished,
                  const py::buffer& is_best) {
    run_on(boards_in(rows, size), given, best_moves_of_rows, elements_of<bool>(finished), elements_of<bool>(is_best));
  }

  void heuristic(const py::buffer& rows, const std::string& size, const py::dict& given, const py::buffer& values) {
    run_on(boards_in(rows, size), given, estimate_rows, elements_of<double>(values));
  }

  /// Returns the tiles of all paths' boards, and path_starts().
  py::tuple replay(const py::buffer& rows, const std::string& size, const py::dict& given,
                   std::vector<std::string> moves) {
    const BoardArray boards = boards_in(rows, size);
    run_on(boards, given, read_moves_of_rows, notation_from(given), moves);
    const std::vector<std::size_t> starts = path_starts(moves, options_from(given, boards.size).metric);
    const py::bytearray paths(nullptr, starts.back() * boards.size.cells());
    run_on(boards, given, replay_rows, moves, starts, elements_of<std::uint8_t>(paths));
    return py::make_tuple(paths, starts);
  }

  /// Fills `out`, one board after another, and returns their number. Only a range of lengths may leave it short.
  std::size_t scramble(const std::string& size_name, std::uint64_t seed, std::optional<int> length,
                       std::optional<int> longest, const py::dict& given, const py::buffer& out) {
    const Size size = Size::parse(size_name);
    const std::span<std::uint8_t> tiles = elements_of<std::uint8_t>(out);
    const std::size_t count = tiles.size() / size.cells();
    Options options = options_from(given, size);
    if (options.goal.is_partial()) throw std::invalid_argument("scramble() needs a whole goal, without ?");
    std::size_t stored = 0;
    const auto store = [&](const Board& board) { std::ranges::copy(board.tiles(), &tiles[stored++ * size.cells()]); };
    run(options, [&] {
      if (length) {
        for (const auto& [its_length, boards] :
             scramble_by_length(solver_, {size, *length, count, seed}, longest, options)) {
          std::ranges::for_each(boards, store);
        }
        return;
      }
      const Board goal = options.goal.board(size);
      while (stored < count && !options.cancel.stop_requested()) store(random_board(goal, seed, stored));
    });
    return stored;
  }

 private:
  SolverConfig config(int threads, std::size_t memory_bytes, const std::string& tables) {
    SolverConfig config;
    config.threads = threads;
    config.memory_bytes = memory_bytes;
    config.tables = tables;
    config.on_notice = [this](const Notice& notice) { note(with_advice(notice)); };
    return config;
  }

  // Runs a function of board_array.h.
  void run_on(const BoardArray& boards, const py::dict& given, const auto& function, auto&&... arrays) {
    Options options = options_from(given, boards.size);
    run(options, [&] { function(solver_, boards, options, arrays...); });
  }

  // Python handles signals only on its main thread and with the GIL, so that thread watches while another works.
  void run(Options& options, const std::function<void()>& work) {
    const OpenCall call;
    const std::stop_source stop;
    options.cancel = stop.get_token();
    std::future<void> future = std::async(std::launch::async, work);
    try {
      for (bool done = false; !done;) {
        {
          const py::gil_scoped_release unlocked;
          done = future.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
        }
        log_notices();
        if (PyErr_CheckSignals() != 0) throw py::error_already_set();
        OpenCall::end_if_exiting();
      }
    } catch (...) {
      stop.request_stop();
      const py::gil_scoped_release unlocked;
      future.wait();
      throw;
    }
    future.get();
  }

  /// For any thread.
  void note(const std::string& notice) {
    const std::lock_guard lock(mutex_);
    notices_.push_back(printable(notice));
  }

  void log_notices() {
    std::vector<std::string> notices;
    {
      const std::lock_guard lock(mutex_);
      notices.swap(notices_);
    }
    for (const std::string& notice : notices) {
      py::module_::import("logging").attr("getLogger")("slidestar").attr("warning")("%s", notice);
    }
  }

  std::mutex mutex_;
  std::vector<std::string> notices_;
  Solver solver_;
};

}  // namespace
}  // namespace slidestar

PYBIND11_MODULE(_native, module) {
  using slidestar::Estimate;
  using slidestar::NativeSolver;
  pybind11::module_::import("atexit").attr("register")(pybind11::cpp_function(&slidestar::OpenCall::end_all));
  pybind11::module_::import("os").attr("register_at_fork")(
      pybind11::arg("after_in_child") = pybind11::cpp_function(&slidestar::OpenCall::forget_all));
  module.attr("version") = SLIDESTAR_VERSION;
  module.def("read_board", [](const std::string& text, const std::string& size) {
    return slidestar::grid_of(slidestar::board_from(text, size));
  });
  pybind11::class_<Estimate>(module, "Estimate")
      .def("copy", [](const Estimate& estimate) { return estimate; })
      .def("value", &Estimate::value)
      .def("move", &Estimate::move)
      .def("is_solved", &Estimate::is_solved)
      .def("board", [](const Estimate& estimate) { return slidestar::grid_of(estimate.board()); });
  pybind11::class_<NativeSolver>(module, "Solver")
      .def(pybind11::init<int, std::size_t, const std::string&>())
      .def("solve", &NativeSolver::solve)
      .def("hint", &NativeSolver::hint)
      .def("check", &NativeSolver::check)
      .def("read", &NativeSolver::read)
      .def("estimate", &NativeSolver::estimate)
      .def("solve_many", &NativeSolver::solve_many)
      .def("best_moves", &NativeSolver::best_moves)
      .def("heuristic", &NativeSolver::heuristic)
      .def("replay", &NativeSolver::replay)
      .def("scramble", &NativeSolver::scramble);
}
