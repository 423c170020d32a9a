// Best-first search with a heap: make_best_first() of a_star.h.
#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <ranges>
#include <tuple>

#include "parallel/astar/a_star.h"
#include "parallel/astar/expander.h"

namespace slidestar {
namespace {

/// A binary heap, least first, in memory of the budget.
template <class Entry>
class Heap {
 public:
  explicit Heap(MemoryBudget& budget) : budget_(budget) {}

  [[nodiscard]] bool try_push(const Entry& entry) {
    if (size_ == capacity_ && !try_grow()) return false;
    entries()[size_++] = entry;
    std::push_heap(entries(), entries() + size_, std::greater<>());
    return true;
  }

  Entry pop() {
    std::pop_heap(entries(), entries() + size_, std::greater<>());
    return entries()[--size_];
  }

 private:
  Entry* entries() { return reinterpret_cast<Entry*>(memory_->bytes().data()); }

  bool try_grow() {
    const std::size_t bytes = memory_ ? 2 * memory_->bytes().size() : MemoryBudget::kBlockBytes;
    std::optional<BudgetedMemory> larger = BudgetedMemory::try_take(budget_, bytes);
    if (!larger) return false;
    if (memory_) std::ranges::copy(memory_->bytes(), larger->bytes().begin());
    memory_.emplace(std::move(*larger));
    capacity_ = bytes / sizeof(Entry);
    return true;
  }

  MemoryBudget& budget_;
  std::optional<BudgetedMemory> memory_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

template <class Heuristic, class Key>
class BestFirst final : public Search {
 public:
  BestFirst(const Problem& problem, const Heuristic& heuristic, Evaluation evaluation, const SearchContext& context)
      : problem_(problem),
        poll_(context.poll),
        evaluation_(evaluation),
        expander_(problem, heuristic, context),
        open_(context.budget) {
    outcome_.lower_bound = round_up_to_parity(problem, expander_.root_h());
    outcome_.max_queue = 1;
    queue(expander_.root(), expander_.root_h());
  }

  std::optional<Ending> step() override {
    constexpr int kVisitsPerStep = 1024;
    if (!problem_.is_solved() && !visits_.ending)
      visits_.ending = poll_({outcome_.lower_bound, visits_.nodes.generated});
    for (int visit = 0; visit < kVisitsPerStep && !visits_.ending; ++visit) visit_best();
    outcome_.lower_bound = std::max(outcome_.lower_bound, round_up_to_parity(problem_, length_proved_by(greatest_f_)));
    outcome_.nodes = visits_.nodes;
    if (visits_.ending == Ending::kSolved) outcome_.path = expander_.path();
    return visits_.ending;
  }

 private:
  using Node = typename Expander<Heuristic, Key>::Node;

  struct Entry {
    double f;
    double h;
    std::uint64_t number;
    Node node;

    bool operator>(const Entry& other) const {
      return std::tie(f, h, number) > std::tie(other.f, other.h, other.number);
    }
  };

  void queue(const Node& node, int rounded_h) {
    const double h = unrounded(rounded_h, node.state);
    if (!open_.try_push({evaluation_.f(node.g, h), h, queued_++, node})) visits_.ending = Ending::kMemoryLimit;
  }

  /// The queue is never empty, because the goal can be reached.
  void visit_best() {
    const Entry best = open_.pop();
    greatest_f_ = std::max(greatest_f_, best.f);
    typename Expander<Heuristic, Key>::Successors successors;
    expander_.visit(best.node, static_cast<int>(std::ceil(best.h)), visits_, successors);
    for (auto& [child, estimate] : std::views::reverse(successors)) queue(child, expander_.finish(child, estimate));
    outcome_.max_queue = std::max(outcome_.max_queue, visits_.queue_size());
  }

  /// With a consistent heuristic and a weight W from 1 up, some open node has an f of at most W times the least length,
  /// even though no board is reopened (Likhachev, Gordon and Thrun, 2003). The slack makes up for rounding.
  [[nodiscard]] int length_proved_by(double least_f) const {
    if (evaluation_.g_weight != 1) return 0;
    return static_cast<int>(std::ceil(least_f / std::max(1.0, evaluation_.h_weight) * (1 - 1e-13)));
  }

  const Problem& problem_;
  const Poll& poll_;
  const Evaluation evaluation_;
  Expander<Heuristic, Key> expander_;
  Heap<Entry> open_;
  Visits visits_;
  std::uint64_t queued_ = 0;
  double greatest_f_ = 0;  ///< Of the nodes that have been taken from the queue.
};

}  // namespace

std::unique_ptr<Search> make_best_first(const Problem& problem, AnyHeuristic heuristic, Evaluation evaluation,
                                        const SearchContext& context) {
  return std::visit(
      [&](const auto* chosen) { return make_with_packing<BestFirst>(problem, *chosen, evaluation, context); },
      heuristic);
}

}  // namespace slidestar
