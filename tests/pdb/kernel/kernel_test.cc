// The choice of a kernel, and the AVX2 evaluators against the portable one.
#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "core/random_board.h"
#include "support/effort.h"
#include "support/tables.h"

namespace slidestar {
namespace {

std::unique_ptr<const PdbCollection> load_with(std::string_view kernel, const PdbConfig& config) {
  return PdbFolder({.path = {}, .kernel = kernel_named(kernel)}).load(config);
}

// The bytes of the nodes that a depth-first search cuts off at its fourth bound.
std::vector<std::string> nodes_cut_off(const Problem& problem, const Kernel& kernel) {
  const std::size_t units = kernel.node_bytes() / sizeof(NodeUnit);
  NodeBuffer stack = node_buffer(kernel);
  const int bound = kernel.make_node(problem, {}, bytes_of(stack)) + 6;
  MemoryBudget budget(std::size_t{1} << 28);
  NextFrontier cut_off(budget, kernel.node_bytes());
  while (!stack.empty()) {
    const int count = std::min<int>(kernel.batch_size(), stack.size() / units);
    const std::size_t first = stack.size() - count * units;
    stack.resize(first + kMoves.size() * count * units);
    stack.resize(first + kernel.expand(stack[first].bytes.data(), count, bound, cut_off).children * units);
  }
  std::vector<std::string> nodes;
  for (const NodeBlock& block : cut_off.layer().blocks()) {
    nodes.emplace_back(reinterpret_cast<const char*>(block.nodes), block.count * kernel.node_bytes());
  }
  return nodes;
}

void expect_same_nodes(const Problem& problem, const Kernel& portable, const Kernel& avx2, std::string_view name) {
  ASSERT_EQ(portable.name(), "portable lazy");
  ASSERT_EQ(avx2.name(), name);
  const std::vector<std::string> expected = nodes_cut_off(problem, portable);
  EXPECT_GT(expected.size(), 2);
  EXPECT_TRUE(nodes_cut_off(problem, avx2) == expected);
}

TEST(KernelChoice, IsTheOneThatThisRunIsMeantFor) { EXPECT_EQ(chosen_kernel().name, test::expected_kernel()); }

TEST(KernelChoice, RefusesAnUnknownName) {
  EXPECT_THAT([] { kernel_named("avx9"); },
              testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr("portable")));
}

class Avx2 : public testing::Test {
 protected:
  void SetUp() override {
    if (!test::processor_has_avx2()) GTEST_SKIP() << "this processor has no AVX2";
  }
};

TEST_F(Avx2, GivesThePortableNodesForEveryHomeOfThe15PuzzlesBlank) {
  const Canonical canonical(Goal::last().board({4, 4}));
  const auto portable = load_with("portable", make_pdb_config(canonical, ""));
  const auto avx2 = load_with("avx2", portable->config());
  CellSet homes_seen = 0;
  for (int board = 0; homes_seen != all_cells({4, 4}); ++board) {
    SCOPED_TRACE(board);
    const Problem problem = canonical.problem(random_board(canonical.goal(), 12, board));
    if ((homes_seen & cell_bit(problem.blank)) != 0) continue;
    homes_seen |= cell_bit(problem.blank);
    expect_same_nodes(problem, portable->forward_kernel(), avx2->forward_kernel(), "avx2 edge-vector");
    expect_same_nodes(problem.backward(), *portable->backward_kernel(problem.blank),
                      *avx2->backward_kernel(problem.blank), "avx2 edge-vector");
  }
}

TEST_F(Avx2, GivesThePortableNodesForFewAndForManyPartitions) {
  std::mt19937 random(10);
  for (const Size size : test::cases<Size>({{4, 4}}, {{5, 5}, {4, 6}, {3, 5}})) {
    SCOPED_TRACE(size.to_string());
    const Canonical canonical(Goal::first().board(size));
    PdbConfig config{canonical.puzzle(), std::vector<Partition>(size.width == 4 ? kMaxPartitions - 1 : kMaxPartitions)};
    std::vector<int> tiles = cells_of(all_tiles(config.puzzle));
    for (Partition& partition : config.partitions) {  // Scattered groups of three, which need every symmetry.
      std::ranges::shuffle(tiles, random);
      partition.resize((tiles.size() + 2) / 3);
      for (std::size_t i = 0; i < tiles.size(); ++i) partition[i / 3] |= cell_bit(tiles[i]);
    }
    const Problem problem = canonical.problem(random_board(canonical.goal(), 11, 0));
    const auto portable = load_with("portable", config);
    const auto avx2 = load_with("avx2", config);
    expect_same_nodes(problem, portable->forward_kernel(), avx2->forward_kernel(), "avx2 partition-vector");
    config.partitions.resize(3);
    expect_same_nodes(problem, *portable->make_kernel(config.puzzle, config.partitions),
                      *avx2->make_kernel(config.puzzle, config.partitions), "avx2 lazy");
  }
}

}  // namespace
}  // namespace slidestar
