// The native half of the Python package: runs each question without the GIL, and stops it on Ctrl-C.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "core/input/decoding.h"
#include "core/notation/pasted_solves.h"
#include "core/search/heuristics.h"
#include "core/threads/parallel_for.h"
#include "parallel/questions/hint.h"
#include "parallel/questions/scramble.h"
#include "parallel/strategy/method.h"
#include "slidestar/solver.h"
#include "tools/python/translation.h"

namespace slidestar {
namespace {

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
    throw pybind11::error_already_set();
  }

  static void end_all() {
    exiting_thread_ = std::this_thread::get_id();
    while (count_ > 0) {
      const pybind11::gil_scoped_release unlocked;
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
    Question question = question_from(text, size, given);
    Result result;
    answer(question, [&] { result = solver_.solve(question.board, question.options); });
    if (result.status == Status::kLimit && question.options.within > 1) {
      result.error += "; best_in= gives the shortest solution that is found in a given time";
    }
    return fields_of(result);
  }

  py::dict hint(const std::string& text, const std::string& size, const py::dict& given) {
    Question question = question_from(text, size, given);
    std::vector<Hint> hints;
    answer(question, [&] { hints = solver_.hint(question.board, question.options); });
    py::dict results;
    for (const Hint& hint : hints) results[py::str(letters_of(hint))] = fields_of(hint.result);
    return results;
  }

  Estimate estimate(const std::string& text, const std::string& size, const py::dict& given) {
    Question question = question_from(text, size, given);
    std::optional<Estimate> estimate;
    run(question.options, [&] { estimate = solver_.estimate(question.board, question.options); });
    return *std::move(estimate);
  }

  py::list check(const std::vector<WrittenSolve>& written, const py::dict& given, bool searches) {
    Options options = options_from(given, {});
    std::vector<Verdict> verdicts(written.size());
    run(options, [&] {
      const std::vector<SolveToCheck> solves = solves_from(written);
      const auto check_row = [&](std::size_t row) {
        if (options.cancel.stop_requested()) return;
        const auto& [board, goal, claim] = solves[row];
        Options own = options;
        own.goal = goal;
        own.metric = claim.metric.value();
        const Checker checker{searches ? &solver_ : nullptr, claim.notation.value(), as_argument};
        verdicts[row] = checker.check(board, claim, own);
      };
      solver_.run([&] { parallel_for(solves.size(), check_row, AtLoopEnd::kHelp); });
    });
    py::list all;
    for (const Verdict& verdict : verdicts) all.append(fields_of(verdict));
    return all;
  }

  /// Takes a file's bytes.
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
        read_solves_or_boards(lines, reading, Notation::kBlank,
                              {.on_entry = take, .on_notice = [this](const std::string& text) { note(text); }});
      } catch (const InputError& error) {
        throw std::invalid_argument(error.what());
      }
    });
    py::list all;
    for (Entry& entry : entries) all.append(fields_of(std::move(entry), reading));
    return all;
  }

  /// Returns the moves of each row, if they are wanted.
  std::vector<std::string> solve_many(const py::buffer& rows, const std::string& size, const py::dict& given,
                                      const py::buffer& finished, const py::buffer& lengths,
                                      const py::buffer& lower_bounds, bool wants_moves) {
    const BoardArray boards = boards_in(rows, size);
    std::vector<std::string> moves(wants_moves ? boards.rows() : 0);
    run_on(boards, given, solve_rows, elements_of<bool>(finished), elements_of<std::int32_t>(lengths),
           elements_of<std::int32_t>(lower_bounds), moves);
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
    std::size_t stored = 0;
    const auto store = [&](const Board& board, std::optional<int> /*length*/) {
      std::ranges::copy(board.tiles(), &tiles[stored++ * size.cells()]);
    };
    run(options, [&] { slidestar::scramble(solver_, {size, count, seed, length, longest}, options, store); });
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

  // The usual search of a tiny board ends sooner than a thread starts, and has nothing to tell.
  void answer(Question& question, const std::function<void()>& work) {
    const Method method = method_of(question.options);
    const bool is_tiny = question.board.size().cells() <= ExactDistances::kMostCells;
    if (!is_tiny || !method.may_use_exact_distances || method.is_variant()) return run(question.options, work);
    const OpenCall call;
    const py::gil_scoped_release unlocked;
    work();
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
  module.def("read_board", [](const std::string& text, const std::string& size, const std::string& goal) {
    return slidestar::grid_of(slidestar::board_from(text, size, goal));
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
