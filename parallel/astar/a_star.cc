// Nodes are expanded by rising f, and deepest first within one f. The heuristics are consistent, so a board is first
// taken from the queue by a shortest path, in whatever order its f is worked through; later copies are dropped then.
//
// A round takes the deepest nodes, sends each to the worker that owns its shard of the closed list, and lets
// each worker close and expand the nodes in its inbox. Workers never wait for each other, so any number of
// threads can run them.
#include "parallel/astar/a_star.h"

#include <algorithm>
#include <array>
#include <bit>
#include <boost/container/small_vector.hpp>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

#include "core/search/layer.h"
#include "core/threads/parallel_for.h"
#include "core/threads/threads.h"
#include "parallel/astar/expander.h"

namespace slidestar {
namespace {

/// More than a 3x3 board has states, so that its counts are the textbook's on any machine.
constexpr std::uint64_t kSerialExpansions = 200'000;
constexpr std::size_t kPrefetchAhead = 8;

/// The nodes that have yet to be expanded, by f and then by depth. A move raises f by at most 2, so three layers hold
/// them all.
class OpenList {
 public:
  OpenList(MemoryBudget& budget, std::size_t node_bytes)
      : layers_{Layer(budget, node_bytes), Layer(budget, node_bytes), Layer(budget, node_bytes)} {}

  Layer& operator[](int f) { return layers_[f % 3]; }

 private:
  std::array<Layer, 3> layers_;
};

/// Blocks that have left their layer, until their nodes have been expanded.
class TakenBlocks {
 public:
  TakenBlocks(Layer& layer, MemoryBudget& budget, std::uint64_t nodes_wanted) : budget_(budget) {
    do {
      nodes_ += blocks_.emplace_back(layer.take_deepest()).count;
    } while (nodes_ < nodes_wanted && !layer.empty());
  }
  TakenBlocks(const TakenBlocks&) = delete;
  TakenBlocks& operator=(const TakenBlocks&) = delete;
  ~TakenBlocks() {
    for (const NodeBlock& block : blocks_) budget_.return_block(block.nodes);
  }

  [[nodiscard]] std::span<const NodeBlock> blocks() const { return {blocks_.data(), blocks_.size()}; }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  MemoryBudget& budget_;
  boost::container::small_vector<NodeBlock, 1> blocks_;
  std::uint64_t nodes_ = 0;
};

/// What one of the parallel workers writes.
struct alignas(64) AStarWorker {
  OpenList open;
  Visits visits{};
};

struct Message {
  const std::byte* node;
  int g;
};

/// From one worker to another. On a cache line of its own, because its neighbour may be another thread's.
struct alignas(64) Outbox {
  std::vector<Message> messages;
};

/// Each worker keeps a block open for every depth of every layer, which a small budget cannot afford many times.
int affordable_workers(const MemoryBudget& budget) {
  constexpr std::size_t kBudgetForWorker = std::size_t{8} << 20;
  return static_cast<int>(std::clamp<std::size_t>(budget.limit() / kBudgetForWorker, 1, threads_in_arena()));
}

template <class Heuristic, class Key>
class AStar final : public Search {
 public:
  AStar(const Problem& problem, const Heuristic& heuristic, const SearchContext& context)
      : problem_(problem),
        context_(context),
        state_bytes_(heuristic.state_bytes()),
        expander_(problem, heuristic, context) {
    add_worker();
    outcome_.max_queue = 1;
  }

  std::optional<Ending> step() override {
    if (workers_.front().visits.count == 0) {
      if (!problem_.is_solved()) poll();
      if (!ending_) descend(expander_.root());
    } else if (current_layer().empty()) {
      ++f_;
    } else if (workers_.size() > 1) {
      expand_round();
    } else {
      expand_block();
    }
    if (wants_workers_ && !ending_) add_workers();
    for (std::size_t worker = 1; worker < workers_.size(); ++worker) {
      current_layer().absorb(std::move(current_layer(worker)));
    }
    outcome_.lower_bound = lower_bound();
    outcome_.nodes = all_visits().nodes;
    if (ending_ == Ending::kSolved) outcome_.path = expander_.path();
    return ending_;
  }

 private:
  using Node = typename Expander<Heuristic, Key>::Node;
  using Successors = typename Expander<Heuristic, Key>::Successors;
  static constexpr bool kHasState = !std::is_empty_v<typename Heuristic::State>;

  // A layer holds only a node's key and the heuristic's state, since its place gives g and f.
  [[nodiscard]] std::size_t stored_bytes() const { return sizeof(Key) + state_bytes_; }
  static Key key_of(const std::byte* stored) {
    Key key;
    std::memcpy(&key, stored, sizeof key);
    return key;
  }
  [[nodiscard]] Node read(const std::byte* stored, int g) const {
    Node node{key_of(stored), {}, g};
    if constexpr (kHasState) std::memcpy(&node.state, stored + sizeof(Key), state_bytes_);
    return node;
  }
  void write(const Node& node, std::byte* stored) const {
    std::memcpy(stored, &node.key, sizeof(Key));
    if constexpr (kHasState) std::memcpy(stored + sizeof(Key), &node.state, state_bytes_);
  }

  void add_worker() { workers_.push_back({OpenList(context_.budget, stored_bytes())}); }
  Layer& current_layer(std::size_t worker = 0) { return workers_[worker].open[f_]; }
  void prefetch(const std::byte* stored) { expander_.closed().prefetch(key_of(stored)); }
  [[nodiscard]] int lower_bound() const { return round_up_to_parity(problem_, f_); }

  /// Children of the same f go on `stack`, if there is one.
  void queue(Successors& successors, AStarWorker& worker, std::vector<Node>* stack) {
    for (auto& [child, estimate] : successors) {
      const int f = child.g + expander_.finish(child, estimate);
      if (f == f_ && stack != nullptr) {
        expander_.closed().prefetch(child.key);
        stack->push_back(child);
      } else if (std::byte* const stored = worker.open[f].try_add(child.g)) {
        write(child, stored);
      } else {
        worker.visits.ending = worker.visits.ending.value_or(Ending::kMemoryLimit);
      }
    }
    successors.clear();
  }

  /// Visits the node and its descendants of the same f, one at a time.
  void descend(const Node& start) {
    constexpr std::uint64_t kVisitsPerCheck = 1024;
    AStarWorker& worker = workers_.front();
    stack_.push_back(start);
    while (!stack_.empty() && !ending_) {
      const Node node = stack_.back();
      stack_.pop_back();
      Successors successors;
      expander_.visit(node, f_ - node.g, worker.visits, successors);
      queue(successors, worker, wants_workers_ ? nullptr : &stack_);
      note(worker.visits);
      if (worker.visits.count % kVisitsPerCheck != 0 || ending_) continue;
      poll();
      wants_workers_ = expander_.closed().shards() == 1 && worker.visits.nodes.expanded >= kSerialExpansions;
      if (wants_workers_ && (context_.trace || affordable_workers(context_.budget) == 1)) add_shards(1);
    }
  }

  void expand_block() {
    const TakenBlocks taken(current_layer(), context_.budget, 1);
    const NodeBlock& block = taken.blocks().front();
    const std::size_t node_bytes = stored_bytes();
    for (std::size_t index = block.count; index-- > 0 && !ending_;) {
      if (index >= kPrefetchAhead) prefetch(block.nodes + (index - kPrefetchAhead) * node_bytes);
      descend(read(block.nodes + index * node_bytes, block.depth));
    }
  }

  /// Sharding also lowers the peak of memory while a hash set doubles, so a single worker gets shards too.
  void add_shards(std::size_t workers) {
    wants_workers_ = false;
    if (!expander_.closed().try_reshard(std::bit_ceil(std::max<std::size_t>(16, 4 * workers))))
      ending_ = Ending::kMemoryLimit;
  }

  void add_workers() {
    const std::size_t workers = affordable_workers(context_.budget);
    add_shards(workers);
    while (workers_.size() < workers) add_worker();
    outboxes_.assign(workers, std::vector<Outbox>(workers));
  }

  void expand_round() {
    // At the final f the goal can be one round away for each of its remaining moves, so rounds are kept small.
    const std::uint64_t wanted = std::clamp<std::uint64_t>(all_visits().count / 256, 2048, 8192 * workers_.size());
    const TakenBlocks taken(current_layer(), context_.budget, wanted);
    parallel_for(workers_.size(), [&](std::size_t worker) { send_nodes(worker, taken.blocks()); });
    parallel_for(workers_.size(), [&](std::size_t worker) { visit_inbox(worker); });
    note(all_visits());
    if (!ending_) poll();
  }

  void send_nodes(std::size_t sender, std::span<const NodeBlock> blocks) {
    std::vector<Outbox>& outboxes = outboxes_[sender];
    for (Outbox& outbox : outboxes) outbox.messages.clear();
    const ClosedList<Key>& closed = expander_.closed();
    const std::size_t node_bytes = stored_bytes();
    const int shard_bits = std::countr_zero(closed.shards());
    for (std::size_t index = sender; index < blocks.size(); index += workers_.size()) {
      const NodeBlock& block = blocks[index];
      for (const std::byte* node = block.nodes; node != block.nodes + block.count * node_bytes; node += node_bytes) {
        const std::size_t owner = closed.shard_of(key_of(node)) * outboxes.size() >> shard_bits;
        outboxes[owner].messages.push_back({node, block.depth});
      }
    }
  }

  void visit_inbox(std::size_t owner) {
    AStarWorker& worker = workers_[owner];
    Successors successors;
    for (const std::vector<Outbox>& of_sender : outboxes_) {
      const std::span<const Message> inbox = of_sender[owner].messages;
      for (std::size_t index = 0; index < inbox.size() && !worker.visits.ending; ++index) {
        if (index + kPrefetchAhead < inbox.size()) prefetch(inbox[index + kPrefetchAhead].node);
        const auto [stored, g] = inbox[index];
        expander_.visit(read(stored, g), f_ - g, worker.visits, successors);
        if (successors.size() + kMoves.size() > successors.capacity()) queue(successors, worker, nullptr);
      }
    }
    queue(successors, worker, nullptr);
  }

  void note(const Visits& all) {
    ending_ = all.ending;
    outcome_.max_queue = std::max(outcome_.max_queue, all.queue_size());
  }

  void poll() { ending_ = context_.poll({lower_bound(), all_visits().nodes.generated}); }

  [[nodiscard]] Visits all_visits() const {
    Visits sum;
    for (const AStarWorker& worker : workers_) sum += worker.visits;
    return sum;
  }

  const Problem& problem_;
  const SearchContext& context_;
  const std::size_t state_bytes_;
  Expander<Heuristic, Key> expander_;
  int f_ = expander_.root_h();                 ///< Of every node that is visited now.
  std::vector<AStarWorker> workers_;           ///< Between rounds, the first holds all nodes of the current f.
  std::vector<std::vector<Outbox>> outboxes_;  ///< By the worker that sends, then by the one that owns the node.
  std::vector<Node> stack_;
  bool wants_workers_ = false;
  std::optional<Ending> ending_;
};

}  // namespace

std::unique_ptr<Search> make_a_star(const Problem& problem, AnyHeuristic heuristic, const SearchContext& context) {
  const auto make = [&]<class Heuristic>(const Heuristic* chosen) {
    if constexpr (std::is_same_v<Heuristic, Euclidean>) {  // The layers need a whole f.
      return make_best_first(problem, chosen, Evaluation{}, context);
    } else {
      return make_with_packing<AStar>(problem, *chosen, context);
    }
  };
  return std::visit(make, heuristic);
}

}  // namespace slidestar
