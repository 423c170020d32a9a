// The native half of the Python package. Arguments arrive as text and as byte arrays; the Python half makes them.
#include <fmt/format.h>
#include <pthread.h>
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
#include "core/printable.h"
#include "core/random_board.h"
#include "parallel/questions/exact_scramble.h"
#include "slidestar/solver.h"
#include "tools/arguments/names.h"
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

Board board_from(const std::string& text, const std::string& size) {
  return read_one_board(text, size.empty() ? std::nullopt : std::optional(Size::parse(size)), "size=");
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
                   const std::vector<std::string>& moves) {
    const BoardArray boards = boards_in(rows, size);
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
    config.on_notice = [this](const Notice& notice) {
      const std::lock_guard lock(mutex_);
      notices_.push_back(printable(with_advice(notice)));
    };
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
  pthread_atfork(nullptr, nullptr, &slidestar::OpenCall::forget_all);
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
      .def("estimate", &NativeSolver::estimate)
      .def("solve_many", &NativeSolver::solve_many)
      .def("best_moves", &NativeSolver::best_moves)
      .def("heuristic", &NativeSolver::heuristic)
      .def("replay", &NativeSolver::replay)
      .def("scramble", &NativeSolver::scramble);
}
