// The choice of a kernel, and the vector evaluators against the scalar one.
#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "core/random_board.h"
#include "support/effort.h"
#include "support/tables.h"

namespace slidestar {
namespace {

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

void expect_same_nodes(const Problem& problem, const Kernel& scalar, const Kernel& vector, std::string_view name) {
  ASSERT_EQ(scalar.name(), "scalar lazy");
  ASSERT_EQ(vector.name(), name);
  const std::vector<std::string> expected = nodes_cut_off(problem, scalar);
  EXPECT_GT(expected.size(), 2);
  EXPECT_TRUE(nodes_cut_off(problem, vector) == expected);
}

TEST(KernelChoice, IsTheOneThatThisRunIsMeantFor) { EXPECT_EQ(chosen_kernel().name, test::expected_kernel()); }

TEST(KernelChoice, RefusesAnUnknownName) {
  EXPECT_THAT([] { kernel_named("avx9"); },
              testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr("portable")));
}

TEST(VectorKernels, GiveTheScalarNodesForEveryHomeOfThe15PuzzlesBlank) {
  const Canonical canonical(Goal::last().board({4, 4}));
  const auto scalar = test::load_with("scalar", make_pdb_config(canonical, ""));
  for (const std::string& kind : test::supported_kernels()) {
    if (kind == "scalar") continue;
    const auto vector = test::load_with(kind, scalar->config());
    CellSet homes_seen = 0;
    for (int board = 0; homes_seen != all_cells({4, 4}); ++board) {
      SCOPED_TRACE(board);
      const Problem problem = canonical.problem(random_board(canonical.goal(), 12, board));
      if ((homes_seen & cell_bit(problem.blank)) != 0) continue;
      homes_seen |= cell_bit(problem.blank);
      expect_same_nodes(problem, scalar->forward_kernel(), vector->forward_kernel(), kind + " edge-vector");
      expect_same_nodes(problem.backward(), *scalar->backward_kernel(problem.blank),
                        *vector->backward_kernel(problem.blank), kind + " edge-vector");
    }
  }
}

TEST(VectorKernels, GiveTheScalarNodesForFewAndForManyPartitions) {
  if (std::ranges::count(test::supported_kernels(), "avx2") == 0) GTEST_SKIP() << "this processor has no AVX2";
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
    const auto scalar = test::load_with("scalar", config);
    const auto avx2 = test::load_with("avx2", config);
    expect_same_nodes(problem, scalar->forward_kernel(), avx2->forward_kernel(), "avx2 partition-vector");
    config.partitions.resize(3);
    expect_same_nodes(problem, *scalar->make_kernel(config.puzzle, config.partitions),
                      *avx2->make_kernel(config.puzzle, config.partitions), "avx2 lazy");
  }
}

}  // namespace
}  // namespace slidestar
