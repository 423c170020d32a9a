// A simulation of one board on many cores. The work is real: each simulated core has a DepthFirstWorker that searches
// the real nodes, claims the real blocks and splits its real stack, by the rules of iteration.h. Only time is
// simulated: a node takes one tick, and waking a core kWakeTicks. Contention for memory is not modelled.
#include <fmt/format.h>

#include <functional>
#include <queue>

#include "lab.h"
#include "parallel/ida/depth_first_worker.h"
#include "parallel/ida/frontier_search.h"
#include "parallel/ida/iteration.h"
#include "pdb/partitions/planner.h"

namespace slidestar {
namespace {

constexpr std::uint64_t kWakeTicks = 1000;  // over 100 microseconds

struct SimulatedCost {
  std::uint64_t nodes = 0;
  std::uint64_t ticks = 0;
};

class SimulatedIteration {
 public:
  SimulatedIteration(const Kernel& kernel, std::span<const NodeBlock> blocks, int bound, int cores)
      : node_bytes_(kernel.node_bytes()), blocks_(blocks) {
    for (int core = 0; core < cores; ++core) {
      workers_.emplace_back(kernel, bound);
      idle_.push_back(core);
    }
  }

  SimulatedCost run() {
    wake(0);
    while (!turns_.empty()) {
      const auto [now, core] = turns_.top();
      turns_.pop();
      cost_.ticks = now;
      if (cost_.nodes >= kNodesBeforeSharing) share(workers_[core], now);
      if (const std::uint64_t nodes = work_until_poll(workers_[core])) {
        cost_.nodes += nodes;
        turns_.emplace(now + nodes, core);
      } else {
        idle_.push_back(core);
      }
    }
    return cost_;
  }

 private:
  DepthFirstWorker& wake(std::uint64_t when) {
    const int core = idle_.back();
    idle_.pop_back();
    turns_.emplace(when, core);
    return workers_[core];
  }

  std::uint64_t work_until_poll(DepthFirstWorker& worker) {
    const std::uint64_t before = worker.nodes().generated;
    while (worker.nodes().generated - before < kNodesBetweenPolls) {
      for (; worker.wants_nodes() && !blocks_.empty(); blocks_ = blocks_.subspan(1)) {
        worker.add_roots(blocks_.front().nodes, blocks_.front().count);
      }
      if (worker.size() == 0) break;
      worker.expand([](const Path&) {});
    }
    return worker.nodes().generated - before;
  }

  void share(DepthFirstWorker& worker, std::uint64_t now) {
    if (worker.nodes().generated == 0 || worker.size() < 2) return;
    for (int offers = 0; !blocks_.empty() && offers < kMostHelpersPerPoll && !idle_.empty(); ++offers)
      wake(now + kWakeTicks);
    if (!blocks_.empty() || idle_.empty()) return;
    NodeBuffer half = worker.split();
    wake(now + kWakeTicks).add_roots(bytes_of(half), half.size() * sizeof(NodeUnit) / node_bytes_);
  }

  using Turn = std::pair<std::uint64_t, int>;  // when, and which core

  std::size_t node_bytes_;
  std::span<const NodeBlock> blocks_;
  std::vector<DepthFirstWorker> workers_;
  std::vector<int> idle_;
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> turns_;
  SimulatedCost cost_;
};

}  // namespace

void simulate_cores(const LabSetting& setting, const std::vector<int>& core_counts, std::uint64_t nodes) {
  const Plan plan = Planner(setting.problem(0), *setting.pdbs).plan_for(0);  // The first plan is always forward.
  const auto selected = setting.pdbs->make_kernel(setting.canonical.puzzle(), plan.partitions);
  const Kernel& kernel = *selected;
  MemoryBudget budget(std::size_t{1} << 30);
  NodeBuffer root = node_buffer(kernel);
  Layer frontier(budget, kernel.node_bytes());
  std::vector<NodeBlock> blocks = {{bytes_of(root), 1, 0}};
  std::vector<SimulatedCost> totals(core_counts.size());
  bool growing = true;

  fmt::print("Simulated speed-up (efficiency) of a search that ends with each bound\n");
  for (int bound = kernel.make_node(setting.problem(0), {}, bytes_of(root)); totals[0].nodes < nodes; bound += 2) {
    std::string row;
    for (std::size_t i = 0; i < totals.size(); ++i) {
      const SimulatedCost cost = SimulatedIteration(kernel, blocks, bound, core_counts[i]).run();
      totals[i] = {totals[i].nodes + cost.nodes, totals[i].ticks + cost.ticks};
      const double speed_up = static_cast<double>(totals[i].nodes) / static_cast<double>(totals[i].ticks);
      row += fmt::format("  {} cores: {:6.1f} ({:3.0f}%)", core_counts[i], speed_up, 100 * speed_up / core_counts[i]);
    }
    fmt::print("bound {:3} {:12} nodes{}\n", bound, totals[0].nodes, row);
    if (!growing) continue;
    Iteration::Outcome next =
        Iteration(blocks, {kernel, budget, bound, kMaxFrontierBytes / kernel.node_bytes()}).finish();
    growing = next.kept_all;
    if (!growing) continue;
    frontier = std::move(next.cut_off);
    blocks = frontier.blocks();
  }
}

}  // namespace slidestar
