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
    const int count = std::min<int>(kMaxBatch, stack.size() / units);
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

TEST(PackedCohorts, HaveRoomForTheRegionsOfEverySetOnEverySize) {
  if (test::kSanitized) GTEST_SKIP() << "takes millions of sets";
  for (int width = 2; width <= 5; ++width) {
    for (Size size{width, std::max(width, 4)}; can_have_pdbs(size); ++size.height) {
      for (int tiles = 1; tiles <= PackedCohorts::kMostTiles; ++tiles) {
        const Cohorts cohorts(size, tiles);
        std::uint32_t last_region = 0;
        cohorts.for_each_set([&](CellSet occupied) {
          const Cohorts::Set& set = cohorts.set(occupied);
          for (int cell = 0; cell < size.cells(); ++cell) {
            last_region = std::max<std::uint32_t>(last_region, set.cohort(cell) - set.first_cohort);
          }
        });
        EXPECT_LT(last_region, 1U << PackedCohorts::kRegionBits) << size.to_string();
        EXPECT_LT(cohorts.count(), 1U << (64 - PackedCohorts::kCohortShift)) << size.to_string();
      }
    }
  }
}

// Scattered groups, which need every symmetry. In every other partition one group repeats, so that lanes share reads.
PdbConfig scattered_config(const Puzzle& puzzle, int partitions, std::size_t group_size, std::mt19937& random) {
  PdbConfig config{puzzle};
  std::vector<int> tiles = cells_of(all_tiles(puzzle));
  for (int number = 0; number < partitions; ++number) {
    std::shuffle(tiles.begin() + number % 2 * static_cast<int>(group_size), tiles.end(), random);
    Partition& partition = config.partitions.emplace_back((tiles.size() + group_size - 1) / group_size);
    for (std::size_t i = 0; i < tiles.size(); ++i) partition[i / group_size] |= cell_bit(tiles[i]);
  }
  return config;
}

TEST(VectorKernels, GiveTheScalarNodesForFewAndForManyPartitions) {
  struct Case {
    Size size;
    int partitions;
    std::size_t group_size;
    std::string evaluator;
    bool suits_avx512;
  };
  const std::string vector = "partition-vector";
  std::mt19937 random(10);
  for (const auto& [size, partitions, group_size, evaluator, suits_avx512] : test::cases<Case>(
           {{{4, 4}, 7, 4, vector, true}, {{4, 4}, 3, 3, "lazy", false}}, {{{5, 5}, 8, 3, vector, false},
                                                                           {{4, 6}, 7, 3, vector, false},
                                                                           {{3, 5}, 8, 4, vector, true},
                                                                           {{3, 4}, 6, 4, vector, true},
                                                                           {{2, 5}, 6, 7, vector, false}})) {
    SCOPED_TRACE(size.to_string());
    const Canonical canonical(Goal::first().board(size));
    const PdbConfig config = scattered_config(canonical.puzzle(), partitions, group_size, random);
    const Problem problem = canonical.problem(random_board(canonical.goal(), 11, 0));
    const auto scalar = test::load_with("scalar", config);
    for (const std::string& kind : test::supported_kernels()) {
      if (!kind.starts_with("avx")) continue;
      expect_same_nodes(problem, scalar->forward_kernel(), test::load_with(kind, config)->forward_kernel(),
                        (suits_avx512 ? kind : "avx2") + " " + evaluator);
    }
  }
}

TEST(SlowVectorKernels, GiveTheScalarNodesForCandidatesInBothDirections) {
  for (const Size size : {Size{5, 5}, {3, 6}}) {
    const Canonical canonical(Goal::first().board(size));
    const auto scalar = test::load_with("scalar", make_pdb_config(canonical, ""));
    for (const std::string& kind : test::supported_kernels()) {
      if (!kind.starts_with("avx")) continue;
      const auto vector = test::load_with(kind, scalar->config());
      for (int board = 0; board < 40; ++board) {
        const Problem forward = canonical.problem(random_board(canonical.goal(), 13, board));
        const Problem problem = board % 2 == 0 ? forward : forward.backward();
        const PdbConfig& config = board % 2 == 0 ? scalar->config() : scalar->config().backward[forward.blank];
        std::vector<Partition> partitions;
        std::ranges::sample(config.candidates, std::back_inserter(partitions), kMaxPartitions, std::mt19937(board));
        expect_same_nodes(problem, *scalar->make_kernel(problem.puzzle, partitions),
                          *vector->make_kernel(problem.puzzle, partitions), kind + " partition-vector");
      }
    }
  }
}

}  // namespace
}  // namespace slidestar
