// The native half of the Python package. Arguments arrive as text and as byte arrays; slidestar/__init__.py makes them.
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <pthread.h>
#include <pybind11/pybind11.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <future>
#include <mutex>
#include <utility>

#include "core/board_parse.h"
#include "core/printable.h"
#include "core/random_board.h"
#include "parallel/batch/turns.h"
#include "parallel/options.h"
#include "parallel/scramble/exact_scramble.h"
#include "slidestar/solver.h"
#include "tools/arguments/names.h"

namespace slidestar {
namespace {

namespace py = pybind11;

template <class Enum>
Enum choice_in(const py::dict& given, const char* key) try {
  return value_named<Enum>(printable(given[key].cast<std::string>()));
} catch (const std::invalid_argument& error) {
  throw std::invalid_argument(fmt::format("{}: {}", key, error.what()));
}

/// The library's notices and errors name the fields of Options.
std::string with_argument_names(const std::string& message) {
  return absl::StrReplaceAll(message, {{"Options::within = ", "solve() with within="},
                                       {"Options::within", "within"},
                                       {"Options::best_in_seconds = ", "solve() with best_in="},
                                       {"Options::best_in_seconds", "solve() with best_in"},
                                       {"Options::timeout_seconds", "timeout in solve() or hint()"}});
}

std::optional<Size> size_named(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(Size::parse(text));
}

// A goal that is a flat list of tiles takes the size of the boards.
Options options_from(const py::dict& given, Size size) {
  Options options;
  options.goal = read_goal(given["goal"].cast<std::string>(), size);
  if (given.contains("timeout")) options.timeout_seconds = given["timeout"].cast<double>();
  if (given.contains("partition")) options.partition = given["partition"].cast<std::string>();
  if (given.contains("metric")) options.metric = choice_in<Metric>(given, "metric");
  if (!given.contains("within")) return options;
  options.best_in_seconds = given["best_in"].cast<double>();
  options.within = given["within"].cast<double>();
  options.all_solutions = given["all_solutions"].cast<bool>();
  options.max_listed = given["max_listed"].cast<std::size_t>();
  options.algorithm = choice_in<Algorithm>(given, "algorithm");
  options.heuristic = choice_in<Heuristic>(given, "heuristic");
  return options;
}

py::dict fields_of(const Result& result) {
  if (result.status == Status::kInvalid) throw std::invalid_argument(with_argument_names(result.error));
  const bool solved = result.status == Status::kSolved;
  py::list solutions;
  for (const std::string& moves : result.solutions) solutions.append(moves);
  py::dict fields;
  fields["status"] = name_of(result.status);
  fields["length"] = solved ? py::cast(result.length) : py::none();
  fields["moves"] = solved ? py::cast(result.moves) : py::none();
  fields["optimal"] = result.optimal;
  fields["lower_bound"] = result.lower_bound;
  fields["error"] = with_argument_names(result.error);
  fields["solutions"] = py::tuple(solutions);
  fields["solution_count"] = result.solution_count;
  fields["expanded"] = result.expanded;
  fields["generated"] = result.generated;
  fields["seconds"] = result.seconds;
  return fields;
}

Board board_in_row(Size size, const std::uint8_t* rows, std::size_t row) {
  const std::uint8_t* const tiles = rows + row * size.cells();
  try {
    return {size, std::vector<int>(tiles, tiles + size.cells())};
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(fmt::format("row {}: {}", row, error.what()));
  }
}

/// A call that runs without the GIL. An exiting interpreter kills a daemon thread that asks for the GIL back, which
/// would abort the process, so the exit first ends these calls. The GIL guards the counts.
class OpenCall {
 public:
  OpenCall() {
    end_if_exiting();
    ++count_;
  }
  OpenCall(const OpenCall&) = delete;
  OpenCall& operator=(const OpenCall&) = delete;
  ~OpenCall() { --count_; }

  /// SystemExit ends a thread without a message. The exiting thread itself may still make calls.
  static void end_if_exiting() {
    if (!exiting_thread_ || exiting_thread_ == std::this_thread::get_id()) return;
    PyErr_SetNone(PyExc_SystemExit);
    throw py::error_already_set();
  }

  static void end_all() {
    exiting_thread_ = std::this_thread::get_id();
    while (count_ > 0) {
      const py::gil_scoped_release unlocked;
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
  }

  /// The child of a fork has none of the other threads.
  static void forget_all() { count_ = 0; }

 private:
  static inline int count_ = 0;
  static inline std::optional<std::thread::id> exiting_thread_;
};

class NativeSolver {
 public:
  NativeSolver(int threads, std::size_t memory_bytes, const std::string& tables)
      : solver_(config(threads, memory_bytes, tables)) {}

  py::dict solve(const std::string& text, const std::string& size, const py::dict& given) {
    const Board board = read_one_board(text, size_named(size), "size=");
    Options options = options_from(given, board.size());
    Result result;
    run(options, [&] { result = solver_.solve(board, options); });
    return fields_of(result);
  }

  py::dict hint(const std::string& text, const std::string& size, const py::dict& given) {
    const Board board = read_one_board(text, size_named(size), "size=");
    Options options = options_from(given, board.size());
    std::vector<Hint> hints;
    run(options, [&] { hints = solver_.hint(board, options); });
    py::dict results;
    for (const Hint& hint : hints) results[py::str(std::string(hint.tiles, hint.move))] = fields_of(hint.result);
    return results;
  }

  void distances(const py::buffer& boards, const std::string& size_name, const py::dict& given, const py::buffer& out) {
    const Size size = Size::parse(size_name);
    const py::buffer_info tiles = boards.request();
    const py::buffer_info lengths = out.request(true);
    Options options = options_from(given, size);
    check_options(options);
    run(options, [&] {
      fill_distances(size, static_cast<const std::uint8_t*>(tiles.ptr), options,
                     {static_cast<std::int32_t*>(lengths.ptr), static_cast<std::size_t>(lengths.size)});
    });
  }

  /// Fills `out`, one board after another. A negative `length` means any.
  void scramble(const std::string& size_name, std::uint64_t seed, int length, const py::dict& given,
                const py::buffer& out) {
    const Size size = Size::parse(size_name);
    const py::buffer_info tiles = out.request(true);
    const std::size_t count = tiles.size / size.cells();
    Options options = options_from(given, size);
    if (options.goal.is_partial()) throw std::invalid_argument("scramble() needs a whole goal, without ?");
    run(options, [&] {
      auto* next = static_cast<std::uint8_t*>(tiles.ptr);
      const auto store = [&](const Board& board) { next = std::ranges::copy(board.tiles(), next).out; };
      if (length >= 0) {
        std::ranges::for_each(scramble_exactly(solver_, {size, length, count, seed}, options), store);
        return;
      }
      const Board goal = options.goal.board(size);
      for (std::size_t i = 0; i < count && !options.cancel.stop_requested(); ++i) store(random_board(goal, seed, i));
    });
  }

 private:
  SolverConfig config(int threads, std::size_t memory_bytes, const std::string& tables) {
    SolverConfig config;
    config.threads = threads;
    config.memory_bytes = memory_bytes;
    config.tables = tables;
    config.on_notice = [this](const std::string& message) {
      const std::lock_guard lock(mutex_);
      notices_.push_back(with_argument_names(printable(message)));
    };
    return config;
  }

  // Checks every row first, so that a bad one does not end a long run.
  void fill_distances(Size size, const std::uint8_t* tiles, const Options& options, std::span<std::int32_t> lengths) {
    for (std::size_t row = 0; row < lengths.size() && !options.cancel.stop_requested(); ++row) {
      board_in_row(size, tiles, row);
    }
    const auto board_at = [&](std::size_t row) { return board_in_row(size, tiles, row); };
    const auto store_length = [&](std::size_t row, const Result& result) {
      if (result.status == Status::kInvalid) throw std::invalid_argument(with_argument_names(result.error));
      if (options.cancel.stop_requested() || !result.error.empty()) {
        throw std::runtime_error(fmt::format("row {}: {}", row, with_argument_names(result.error)));
      }
      lengths[row] = result.status == Status::kSolved ? result.length : -1;
    };
    solve_each(solver_, lengths.size(), options, board_at, store_length);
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
  using slidestar::NativeSolver;
  pybind11::module_::import("atexit").attr("register")(pybind11::cpp_function(&slidestar::OpenCall::end_all));
  pthread_atfork(nullptr, nullptr, &slidestar::OpenCall::forget_all);
  module.attr("version") = SLIDESTAR_VERSION;
  pybind11::class_<NativeSolver>(module, "Solver")
      .def(pybind11::init<int, std::size_t, const std::string&>())
      .def("solve", &NativeSolver::solve)
      .def("hint", &NativeSolver::hint)
      .def("distances", &NativeSolver::distances)
      .def("scramble", &NativeSolver::scramble);
}
