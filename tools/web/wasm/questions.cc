// The WebAssembly module's one entry. It takes a question from the file /question, and tells its host of the progress
// and then of the answer. package/engine.js is that host.
#include <map>

#include "core/goal_names.h"
#include "core/notation/pasted_solves.h"
#include "core/system/files.h"
#include "core/threads/parallel_for.h"
#include "core/threads/serial.h"
#include "core/threads/threads.h"
#include "parallel/questions/hint.h"
#include "parallel/questions/inspect.h"
#include "parallel/questions/scramble.h"
#include "pdb/partitions/presets.h"
#include "pdb/storage/folder.h"
#include "tools/web/wasm/lesson.h"
#include "tools/web/wasm/pieces.h"
#include "tools/web/wasm/translation.h"

extern "C" {
void slidestar_tell(const char* message);
bool slidestar_is_cancelled();
void slidestar_answer();
}

namespace slidestar {
namespace {

constexpr const char* kTableFolder = "/tables";

void tell(const char* kind, Json value) {
  Json message;
  message[kind] = std::move(value);
  slidestar_tell(message.dump(-1, ' ', false, Json::error_handler_t::replace).c_str());
}

std::string as_property(std::string_view name, std::string_view value) {
  return fmt::format("{}: \"{}\"", camel_case(name), value);
}

Json inspection_of(const Board& board, const Goal& goal) {
  const Inspection found = inspect(board, goal);
  const std::optional<Goal> nearer = advise_on_goal(std::array{BoardAndGoal{board, goal}}).much_nearer;
  Json within_reach = Json::array();
  for (const Goal& other : usual_goals()) {
    if (goal.is_whole() && is_solvable(board, other)) within_reach.push_back(other.to_string());
  }
  return {{"board", rows_of(board)},
          {"goal", goal.to_string()},
          {"goalTiles", rows_of(board.size(), goal.tiles(board.size()))},
          {"isWholeGoal", goal.is_whole()},
          {"solvable", found.solvable},
          {"nearerGoal", nearer ? Json(nearer->to_string()) : Json()},
          {"goalsWithinReach", within_reach},
          {"swappedTiles", found.solvable ? Json() : json_of(likely_swapped_tiles(board, goal))}};
}

/// One call. Each question takes all its arguments before it begins any long work.
class Call {
 public:
  Call(Arguments given, std::stop_token cancel) : given_(std::move(given)), cancel_(std::move(cancel)) {}

  Json answer(const std::string& question) {
    static const std::map<std::string, Json (Call::*)()> kAnswers = {
        {"start", &Call::start}, {"solve", &Call::solve},       {"hint", &Call::hint},
        {"check", &Call::check}, {"scramble", &Call::scramble}, {"buildTables", &Call::build_tables},
        {"read", &Call::read},   {"shuffled", &Call::shuffled}, {"inspect", &Call::inspect},
        {"spell", &Call::spell}, {"lesson", &Call::lesson},     {"matchPieces", &Call::match_pieces}};
    return (this->*kAnswers.at(question))();
  }

 private:
  // ---- What the package offers

  Json start() {
    config_.memory_bytes = given_.take_or<std::size_t>("memory", std::size_t{256} << 20);
    given_.require_all_taken();
    config_.tables = kTableFolder;
    config_.most_table_bytes = std::uint64_t{16} << 20;  // So much is built in a second or two.
    config_.on_table_progress = [](const std::string& table, double fraction) {
      tell("tableProgress", {{"table", table}, {"fraction", fraction}});
    };
    solver_.emplace(config_);
    return {};
  }

  Json solve() {
    const auto [board, options] = question();
    return fields_of(solver_->solve(board, options));
  }

  Json hint() {
    const auto [board, options] = question();
    Json results = Json::array();
    for (const Hint& each : solver_->hint(board, options)) {
      results.push_back(Json::array({letters_of(each), fields_of(each.result)}));
    }
    return results;
  }

  Json check() {
    Claim claim;
    claim.is_record = true;
    given_.take("moves", claim.moves);
    const Notation notation = given_.take_or("notation", Notation::kBlank);
    const bool searches = given_.take_or("search", true);
    const auto [board, options] = question();
    options.goal.require_tiles_of(board);
    return fields_of(Checker{searches ? &*solver_ : nullptr, notation, as_property}.check(board, claim, options));
  }

  Json scramble() {
    Scrambles wanted{given_.take_or("size", Size{4, 4})};
    given_.take("count", wanted.count);
    given_.take("seed", wanted.seed);
    given_.take("length", wanted.length);
    given_.take("longest", wanted.longest);
    Options options;
    options.goal = read_goal(given_.text("goal", "last"), wanted.size);
    given_.take("timeout", options.timeout_seconds);
    given_.take("partition", options.partition);
    given_.require_all_taken();
    options.cancel = cancel_;
    Json boards = Json::array();
    slidestar::scramble(*solver_, wanted, options, [&](const Board& board, std::optional<int> /*length*/) {
      boards.push_back(rows_of(board));
      look_up_from_work();
    });
    return boards;
  }

  // The Solver has settled on smaller tables, so a fresh one takes its place. Until then their memory is free.
  Json build_tables() {
    given_.require_all_taken();
    solver_.emplace(config_);
    const PdbFolder folder({.path = kTableFolder, .on_progress = config_.on_table_progress});
    const PdbConfig tables = make_pdb_config(Canonical(Goal().board({4, 4})), "default");
    SharedTask().run_once(cancel_, [&] { std::ignore = folder.load(tables); });
    return {};
  }

  // ---- What the site needs besides

  /// The first boards of a text in any form.
  Json read() {
    constexpr std::size_t kMostBoards = 1000;
    const std::string text = given_.text("text");
    ReadOptions reading{.name = "text", .how_to_size = kSizeBySlashes, .advises_flags = false};
    if (const std::string goal = given_.text("goal"); !goal.empty()) reading.goal = Goal::parse(goal);
    given_.take("pairs", reading.pairs);
    given_.take("size", reading.size);
    Json boards = Json::array();
    input::Lines lines(text);
    const auto take = [&](const Entry& entry) {
      if (boards.size() == kMostBoards) return;
      boards.push_back({{"line", entry.line},
                        {"board", entry.board ? Json(entry.board->to_string()) : Json()},
                        {"size", entry.board ? entry.board->size().to_string() : ""},
                        {"goal", entry.goal ? Json(entry.goal->to_string()) : Json()},
                        {"error", entry.error}});
    };
    read_solves_or_boards(lines, reading, Notation::kBlank, {take});
    return boards;
  }

  /// The board that written moves make of the goal.
  Json shuffled() {
    const Size size = given_.take_or("size", Size{4, 4});
    const Goal goal = read_goal(given_.text("goal", "last"), size);
    return rows_of(scrambled_board(given_.text("moves"), goal, size, given_.take_or("notation", Notation::kBlank)));
  }

  Json inspect() {
    const auto [board, options] = question();
    return inspection_of(board, options.goal);
  }

  /// Letters of the blank, which must be legal, move by move in each notation.
  Json spell() {
    const std::string letters = given_.text("moves");
    const auto [board, options] = question();
    const std::optional<Board> end = board.after(letters);
    if (!end) throw std::invalid_argument("the moves cannot be made on this board");
    Json spelled = {{"solves", options.goal.is_met_by(*end)}};
    for (const Notation notation : {Notation::kBlank, Notation::kTile, Notation::kNumbers}) {
      spelled[std::string(name_of(notation))] = spell_each_move(board, letters, options.metric, notation);
    }
    return spelled;
  }

  Json lesson() {
    const auto most_steps = given_.take_or<std::size_t>("steps", 0);
    const auto [board, options] = question();
    const Lesson taught = record_lesson(*solver_, board, options, most_steps);
    Json nodes = Json::array();
    for (const LessonNode& node : taught.nodes) {
      nodes.push_back({{"board", rows_of(node.board)},
                       {"parent", json_of(node.parent)},
                       {"g", node.g},
                       {"h", node.h},
                       {"f", node.f},
                       {"takenAt", json_of(node.taken_at)},
                       {"repeatsFrom", json_of(node.repeats_from)}});
    }
    Json steps = Json::array();
    for (const LessonStep& step : taught.steps) {
      steps.push_back(
          {{"node", step.node}, {"root", step.root}, {"nodes", step.nodes}, {"bound", json_of(step.bound)}});
    }
    return {{"nodes", nodes}, {"steps", steps}, {"isSolved", taught.is_solved}};
  }

  /// The pictures are in the files /puzzle and, unless it is empty, /finished.
  Json match_pieces() {
    const Size size = given_.take_or("size", Size{});
    const Picture puzzle(size, read_file("/puzzle"));
    const std::string finished = read_file("/finished");
    const Pieces pieces = finished.empty() ? unmatched_pieces(puzzle) : matched_pieces(puzzle, {size, finished});
    return {{"homes", pieces.homes},
            {"looksLike", pieces.looks_like},
            {"blank", pieces.blank},
            {"doubtful", pieces.doubtful}};
  }

  Question question() {
    Question taken = take_question(given_);
    given_.require_all_taken();
    taken.options.cancel = cancel_;
    taken.options.on_progress = [](const Progress& progress) {
      tell("progress",
           {{"lowerBound", progress.lower_bound}, {"generated", progress.generated}, {"seconds", progress.seconds}});
    };
    return taken;
  }

  static inline SolverConfig config_;
  static inline std::optional<Solver> solver_;

  Arguments given_;
  const std::stop_token cancel_;
};

}  // namespace
}  // namespace slidestar

void slidestar_answer() {
  using slidestar::Json;
  const auto refuse = [](const char* cause, const char* message) {
    slidestar::tell("error", {{"cause", cause}, {"message", message}});
  };
  try {
    Json request = Json::parse(slidestar::read_file("/question"));
    const std::stop_source stop;
    const slidestar::StopWatcher watcher(stop, slidestar_is_cancelled);
    slidestar::Call call(slidestar::Arguments(std::move(request["given"])), stop.get_token());
    slidestar::tell("answer", call.answer(request["question"]));
  } catch (const std::bad_alloc&) {
    refuse("memory", "there is not enough memory");
  } catch (const slidestar::TablesUnavailable& error) {
    refuse("tables", error.what());
  } catch (const slidestar::InputError& error) {
    refuse("input", error.what());
  } catch (const std::invalid_argument& error) {
    refuse("input", error.what());
  } catch (const std::exception& error) {
    refuse("other", error.what());
  }
}
