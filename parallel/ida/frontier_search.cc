#include "parallel/ida/frontier_search.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/threads/threads.h"

namespace slidestar {
namespace {

// A shorter search is not worth a checkpoint or another process.
constexpr std::uint64_t kNodesBeforeScheduler = 200'000;
// Trying a promising node takes about ten nodes, so this makes an iteration a few hundredths longer.
constexpr std::uint64_t kNodesPerPromisingNode = 200;

// If the board is its own reflection, so is the search tree: of two first moves that mirror each other, one is enough.
// The automaton keeps the first of equal paths in the order of Move, so the earlier move must be the one that stays.
void skip_mirrored_moves(const Problem& problem, const Kernel& kernel, std::byte* root) {
  const Size size = problem.puzzle.size;
  const std::optional<Symmetry> mirror = reflection_of(problem.puzzle);
  if (!mirror) return;
  for (int cell = 0; cell < size.cells(); ++cell) {
    if (problem.tiles[mirror->image(size, cell)] != mirror->image(size, problem.tiles[cell])) return;
  }
  for (const Move move : kMoves) {
    if (mirror->image(move) < move) kernel.forbid(root, move);
  }
}

// Each board in turn has two directions. Half of the budget stays for the long searches.
bool has_room_for_short_searches(const MemoryBudget& budget) {
  return budget.limit() / 2 >= 2 * kBoardsInTurn * ShortSearch::kBytes * threads_in_arena();
}

// The level from which a tree's nodes are promising.
int promising_level(const TreeSample& tree) {
  const std::vector<std::uint64_t>& expanded = tree.expanded_by_depth;
  const std::uint64_t most = std::reduce(expanded.begin(), expanded.end()) / kNodesPerPromisingNode;
  std::size_t depth = expanded.size();
  for (std::uint64_t nodes = 0; depth > 0 && nodes + expanded[depth - 1] <= most;) nodes += expanded[--depth];
  return NextFrontier::level_of(depth);
}

// The deepest `count` nodes of a layer, or up to a block more.
std::vector<NodeBlock> deepest_blocks(const Layer& layer, std::size_t count) {
  std::vector<NodeBlock> blocks = layer.blocks();
  std::size_t kept = 0;
  for (std::size_t nodes = 0; kept < blocks.size() && nodes < count; ++kept) nodes += blocks[kept].count;
  blocks.resize(kept);
  return blocks;
}

}  // namespace

FrontierSearch::FrontierSearch(Problem problem, const Kernel& kernel, const SearchContext& context,
                               SearchOutcome& outcome, std::optional<int> first_bound)
    : problem_(std::move(problem)),
      kernel_(kernel),
      context_(context),
      outcome_(outcome),
      root_(node_buffer(kernel)),
      root_f_(kernel.make_node(problem_, {}, bytes_of(root_))),
      bound_(std::max(root_f_, first_bound.value_or(0))),
      frontier_(context.budget, kernel.node_bytes()),
      promising_(context.budget, kernel.node_bytes()) {
  skip_mirrored_moves(problem_, kernel, bytes_of(root_));
  if (problem_.useless_move) kernel.forbid(bytes_of(root_), *problem_.useless_move);
  outcome_.lower_bound = std::max(outcome_.lower_bound, bound_);
  if (bound_ > kernel.max_bound()) return;
  if (first_bound) {
    is_growing_ = false;
    phase_ = Phase::kBeforeWholeIteration;
  }
  if (first_bound || !kernel.has_short_trees() || !has_room_for_short_searches(context.budget)) return;
  if (std::optional<BudgetedMemory> memory = BudgetedMemory::try_take(context.budget, ShortSearch::kBytes)) {
    short_.emplace(kernel, bytes_of(root_), *std::move(memory), outcome_.nodes);
  }
}

std::optional<Ending> FrontierSearch::follow_short_search(ShortSearch::Status status) {
  using enum ShortSearch::Status;
  if (status == kRunning) {
    if (outcome_.nodes.generated < next_poll_) return std::nullopt;
    next_poll_ = outcome_.nodes.generated + kNodesBetweenPolls;
    return context_.poll({outcome_.lower_bound, outcome_.nodes.generated});
  }
  outcome_.max_queue = std::max(outcome_.max_queue, short_->cut_off());
  if (status == kSolved) {
    outcome_.path = short_->solution();
    return Ending::kSolved;
  }
  if (status == kBoundExhausted) {
    tree_size_ = short_->tree_size();
    return raise_bound();
  }
  // The same bound begins again, from the root. Converting the nodes would take about as long.
  short_.reset();
  return begin_bound();
}

std::optional<Ending> FrontierSearch::step_iteration() {
  if (iteration_->step()) return std::nullopt;

  Iteration::Outcome result = iteration_->finish();
  iteration_.reset();
  take_result(result);
  if (phase_ == Phase::kClosing && result.stopped.value_or(Ending::kMemoryLimit) == Ending::kMemoryLimit) {
    duplicates_->stop_closing();
    start_fixed_frontier_or_unit();
    return std::nullopt;
  }
  if (result.stopped) return result.stopped;
  if (phase_ == Phase::kPromisingNodes) {
    phase_ = Phase::kBeforeWholeIteration;
    return std::nullopt;
  }
  if (phase_ != Phase::kWorkUnit) return raise_bound();
  scheduler_->finish_unit(split_, unit_, result.nodes);
  return search_next_unit();
}

std::optional<Ending> FrontierSearch::begin_bound() {
  // The bound before a wanted length would prove nothing new. Earlier ones are cheap, and put the frontier in order.
  if (bound_ + 2 == problem_.wanted_length) raise_bound();
  if (bound_ > kernel_.max_bound()) return Ending::kLengthLimit;
  if (short_) {
    phase_ = Phase::kShort;
    return follow_short_search(short_->begin_bound(bound_));
  }
  if (is_growing_) {
    start(Phase::kGrowingFrontier, frontier_blocks());
  } else {
    start(Phase::kPromisingNodes, deepest_blocks(promising_, outcome_.nodes.generated / kNodesPerPromisingNode));
  }
  return std::nullopt;
}

std::optional<Ending> FrontierSearch::search_fixed_frontier() {
  if (scheduler_ == nullptr || outcome_.nodes.generated < kNodesBeforeScheduler) {
    if (!try_start_closing()) start_fixed_frontier_or_unit();
    return std::nullopt;
  }
  if (!units_) units_.emplace(kernel_, root_, root_f_, bound_);
  frontier_.clear();
  split_ = {FlatProblem(problem_), units_->fingerprint(), bound_, units_->count_for(bound_)};
  restore_promising(scheduler_->load_promising(split_));
  return search_next_unit();
}

std::optional<Ending> FrontierSearch::search_next_unit() {
  if (const std::optional<int> unit = scheduler_->next_unit(split_)) {
    unit_ = *unit;
    if (!try_start_closing()) start_fixed_frontier_or_unit();
    return std::nullopt;
  }
  // A scheduler that was cancelled while it waited hands out nothing more, though the bound is not exhausted.
  if (context_.poll({bound_, outcome_.nodes.generated}) == Ending::kCancelled) return Ending::kCancelled;
  return raise_bound();
}

// It is tried before each unit, because a process that has resumed a bound earns its closed list a layer at a time.
bool FrontierSearch::try_start_closing() {
  if (!is_long()) return false;
  const std::uint64_t nodes = outcome_.nodes.generated;
  const Duplicates::Extent extent = Duplicates::extent_worth(sample(nodes), bound_, nodes, context_.budget.limit() / 2);
  if (extent.max_f <= std::max(is_in_units() ? units_->f() : root_f_, duplicates_ ? duplicates_->max_f() : 0)) {
    return false;
  }
  frontier_.clear();  // It holds duplicates.
  duplicates_.emplace(kernel_, context_.budget, extent);
  start(Phase::kClosing, is_in_units() ? units_->roots_of(0, 1) : frontier_blocks());
  return true;
}

void FrontierSearch::start_fixed_frontier_or_unit() {
  if (is_in_units()) return start(Phase::kWorkUnit, units_->roots_of(unit_, split_.units));
  start(Phase::kFixedFrontier, frontier_blocks());
}

void FrontierSearch::start(Phase phase, std::vector<NodeBlock> roots) {
  phase_ = phase;
  const auto poll = [this](const SearchProgress& progress) -> std::optional<Ending> {
    if (phase_ == Phase::kClosing && duplicates_->is_full()) return Ending::kMemoryLimit;
    return context_.poll(
        {outcome_.lower_bound, outcome_.nodes.generated + progress.generated, fraction_done(progress)});
  };
  const bool looks_ahead = (phase == Phase::kFixedFrontier || phase == Phase::kWorkUnit) && !has_next_solution_ &&
                           !problem_.wanted_length && bound_ + 2 <= kernel_.max_bound() &&
                           context_.budget.limit() >= MemoryBudget::kBlockBytes;
  const bool keeps_frontier = phase == Phase::kGrowingFrontier && bound_ != problem_.wanted_length;
  Iteration::Parameters parameters{.kernel = kernel_,
                                   .budget = context_.budget,
                                   .bound = phase == Phase::kClosing ? duplicates_->max_f() : bound_,
                                   .keep = keeps_frontier ? largest_frontier() : 0,
                                   .poll = poll,
                                   .wait_if_paused = context_.wait_if_paused,
                                   .duplicates = duplicates_ ? &*duplicates_ : nullptr};
  if (looks_ahead) parameters.look_ahead_level = promising_level(sample(outcome_.nodes.generated));
  iteration_.emplace(std::move(roots), std::move(parameters));
}

// The old frontier is kept while the new one fills, and the threads' blocks are not all full.
std::size_t FrontierSearch::largest_frontier() const {
  return std::min(kMaxFrontierBytes, context_.budget.limit() / 2) / kernel_.node_bytes();
}

// It is drawn again whenever the search has earned a much larger one.
const TreeSample& FrontierSearch::sample(std::uint64_t nodes_so_far) {
  if (const std::size_t stratum = stratum_worth(nodes_so_far); stratum >= 4 * sample_stratum_) {
    sample_ = sample_tree(problem_, kernel_, bound_, {stratum});
    sample_stratum_ = stratum;
  }
  return sample_;
}

double FrontierSearch::fraction_done(const SearchProgress& progress) {
  constexpr std::uint64_t kNodesBeforeEstimates = 10'000'000;
  constexpr double kShareOfDuplicates = 0.1;
  constexpr double kNearlyAll = 0.99;  // The sample may be too low.
  const std::uint64_t nodes = outcome_.nodes.generated + progress.generated;
  if (nodes < kNodesBeforeEstimates || phase_ == Phase::kPromisingNodes || phase_ == Phase::kClosing) return 0;
  const int parts = is_in_units() ? split_.units : 1;
  const double expected = static_cast<double>(sample(nodes).generated) * (duplicates_ ? 1 - kShareOfDuplicates : 1);
  const double of_part = std::min(static_cast<double>(progress.generated) * parts / expected, kNearlyAll);
  return ((is_in_units() ? unit_ : 0) + of_part) / parts;
}

void FrontierSearch::take_result(Iteration::Outcome& result) {
  outcome_.nodes += result.nodes;
  outcome_.path = std::move(result.solution);
  if (phase_ == Phase::kGrowingFrontier || phase_ == Phase::kFixedFrontier) {
    tree_size_ = nodes_above_frontier_ + result.children;
  }
  if (phase_ == Phase::kPromisingNodes) promising_.clear();
  if (phase_ == Phase::kGrowingFrontier) return grow_frontier(result);
  if (!result.stopped && !result.cut_off.empty()) {
    promising_ = std::move(result.cut_off);
    has_next_solution_ = true;
    if (phase_ == Phase::kWorkUnit) scheduler_->save_promising(split_, promising_paths());
  }
}

// If the cut-off nodes are too many for a frontier, the old one stays for good, and they serve as promising nodes.
void FrontierSearch::grow_frontier(Iteration::Outcome& result) {
  is_growing_ = result.kept_all && result.cut_off.size() <= largest_frontier() && !is_long();
  (is_growing_ ? frontier_ : promising_) = std::move(result.cut_off);
  if (is_growing_) nodes_above_frontier_ = tree_size_;
  outcome_.max_queue = std::max<std::uint64_t>(outcome_.max_queue, frontier_.size() + promising_.size());
}

std::optional<Ending> FrontierSearch::raise_bound() {
  phase_ = Phase::kBetweenBounds;
  sample_stratum_ = 0;
  has_next_solution_ = false;
  duplicates_.reset();
  bound_ += 2;  // A move changes f by 0 or 2.
  outcome_.lower_bound = std::max(outcome_.lower_bound, bound_);
  return std::nullopt;
}

std::vector<NodeBlock> FrontierSearch::frontier_blocks() {
  return frontier_.empty() ? std::vector<NodeBlock>{{bytes_of(root_), 1, 0}} : frontier_.blocks();
}

std::vector<Path> FrontierSearch::promising_paths() const {
  std::vector<Path> paths;
  for (const NodeBlock& block : promising_.blocks()) {
    for (std::size_t i = 0; i < block.count; ++i) {
      paths.push_back(kernel_.path_of(block.nodes + i * kernel_.node_bytes()));
    }
  }
  return paths;
}

void FrontierSearch::restore_promising(const std::vector<Path>& paths) {
  NodeBuffer node = node_buffer(kernel_);
  for (const Path& path : paths) {
    const std::optional<Problem> reached = problem_.after(path);
    if (!reached || kernel_.make_node(*reached, path, bytes_of(node)) > bound_) continue;
    if (std::byte* const room = promising_.try_add(NextFrontier::level_of(path.size()))) {
      copy_node(node.data(), room, kernel_.node_bytes());
    }
  }
}

}  // namespace slidestar
