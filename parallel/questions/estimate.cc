// Estimate: any of the heuristics, with the board that it follows, behind one public class.
#include <stdexcept>
#include <utility>
#include <variant>

#include "parallel/strategy/board_search.h"
#include "parallel/strategy/method.h"
#include "slidestar/solver.h"

namespace slidestar {

template <class Heuristic>
struct Follower {
  const Heuristic* heuristic;
  typename Heuristic::State state{};
};

namespace {

template <class... Heuristics>
std::variant<Follower<Heuristics>...> follower_of(std::variant<const Heuristics*...> any) {
  using Any = std::variant<Follower<Heuristics>...>;
  return std::visit([]<class Heuristic>(const Heuristic* chosen) -> Any { return Follower<Heuristic>{chosen}; }, any);
}

AnyHeuristic table_heuristic(const Solver& solver, PdbStore::Entry& entry, const std::stop_token& cancel) {
  if (entry.loaded() == nullptr) solver.run([&] { context_of(solver).store.load(entry, cancel); });
  if (entry.loaded() == nullptr) throw std::runtime_error("the wait for the tables was cancelled");
  return &entry.loaded()->forward_kernel().heuristic();
}

}  // namespace

struct Estimate::State {
  std::shared_ptr<const GoalSetup> setup;
  Problem problem;
  decltype(follower_of(AnyHeuristic())) follower;
  int h = 0;
};

Estimate Solver::estimate(const Board& board, const Options& options) const {
  const Method method = method_of(options);
  if (method.is_variant()) {
    throw std::invalid_argument("the heuristics need the single-tile metric, and a goal without ? or identical tiles");
  }
  SolverContext& context = context_of(*this);
  const std::shared_ptr<GoalSetup> setup = context.setups.local().setup_for(board, options, method, context.store);
  Problem problem = setup->canonical().problem(board);
  if (method.requires_pdbs() && !is_solvable(problem)) {
    throw std::invalid_argument("the board is unsolvable, so the tables have no value for it");
  }
  auto follower = follower_of(method.requires_pdbs() ? table_heuristic(*this, setup->pdbs(), options.cancel)
                                                     : setup->heuristic(method.heuristic));
  const int h =
      std::visit([&](auto& each) { return each.heuristic->evaluate(problem.tiles.data(), each.state); }, follower);
  return Estimate(std::make_unique<Estimate::State>(Estimate::State{setup, std::move(problem), follower, h}));
}

Estimate::Estimate(std::unique_ptr<State> state) : state_(std::move(state)) {}
Estimate::Estimate(const Estimate& other) : state_(std::make_unique<State>(*other.state_)) {}
Estimate::Estimate(Estimate&&) noexcept = default;
Estimate& Estimate::operator=(const Estimate& other) { return *this = Estimate(other); }
Estimate& Estimate::operator=(Estimate&&) noexcept = default;
Estimate::~Estimate() = default;

double Estimate::value() const {
  return std::visit([&](const auto& each) { return unrounded(state_->h, each.state); }, state_->follower);
}

bool Estimate::move(char letter) {
  const std::optional<Move> move = move_named(letter);
  if (!move) return false;
  Problem& problem = state_->problem;
  const Move image = state_->setup->canonical().image(*move);
  for (const Operator op : state_->setup->operators().first(problem.blank)) {
    if (!op.legal || op.move != image) continue;
    const auto update = [&](auto& each) {
      return each.heuristic->after(state_->h, each.state, problem.tiles.data(), op);
    };
    state_->h = std::visit(update, state_->follower);
    std::swap(problem.tiles[op.from], problem.tiles[op.to]);
    problem.blank = op.to;
    return true;
  }
  return false;
}

bool Estimate::is_solved() const { return state_->h == 0 && state_->problem.is_solved(); }

Board Estimate::board() const {
  const Tiles& tiles = state_->problem.tiles;
  return state_->setup->canonical().board({tiles.data(), tiles.size()});
}

}  // namespace slidestar
