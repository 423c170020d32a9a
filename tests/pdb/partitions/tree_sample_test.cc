#include "pdb/partitions/tree_sample.h"

#include <gtest/gtest.h>

#include "support/tables.h"

namespace slidestar {
namespace {

class Sampling : public testing::Test {
 protected:
  // Searches the whole tree.
  [[nodiscard]] std::uint64_t generated_within(int bound) const {
    const std::size_t units = kernel_.node_bytes() / sizeof(NodeUnit);
    NodeBuffer stack = node_buffer(kernel_);
    kernel_.make_node(korfs_first_, {}, bytes_of(stack));
    NextFrontier discarded;
    std::uint64_t generated = 0;
    while (!stack.empty()) {
      const std::size_t top = stack.size() - units;
      stack.resize(top + kMoves.size() * units);
      const Expansion expansion = kernel_.expand(stack[top].bytes.data(), 1, bound, discarded);
      stack.resize(top + expansion.children * units);
      generated += expansion.generated;
    }
    return generated;
  }

  const Canonical canonical_{Goal::first().board({4, 4})};
  const Problem korfs_first_ = canonical_.problem(Board::parse("14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3"));
  const std::unique_ptr<const PdbCollection> pdbs_ = test::load_pdbs(canonical_, "1,2,3/4,5,6/7,11,15/8,9,12/10,13,14");
  const Kernel& kernel_ = pdbs_->forward_kernel();
};

TEST_F(Sampling, CountsExactlyWithRoomForAllAndNearlyWithLittle) {
  EXPECT_EQ(sample_tree(korfs_first_, kernel_, 49, {1'000'000}).generated, generated_within(49));
  const auto generated = static_cast<double>(generated_within(53));
  EXPECT_NEAR(static_cast<double>(sample_tree(korfs_first_, kernel_, 53, {256}).generated), generated, generated / 5);
  EXPECT_EQ(first_bound_with(static_cast<std::uint64_t>(generated / 2), korfs_first_, kernel_), 53);
}

TEST_F(Sampling, DrawsTheSameNodesWhateverTheKernel) {
  const TreeSample expected = sample_tree(korfs_first_, kernel_, 55, {32, 200});
  ASSERT_EQ(expected.paths.size(), 200);
  for (const std::string& kind : test::supported_kernels()) {
    const auto pdbs = test::load_with(kind, pdbs_->config());
    const TreeSample sample = sample_tree(korfs_first_, pdbs->forward_kernel(), 55, {32, 200});
    EXPECT_EQ(sample.expanded_by_layer, expected.expanded_by_layer);
    EXPECT_EQ(sample.expanded_by_depth, expected.expanded_by_depth);
    EXPECT_TRUE(sample.paths == expected.paths);
  }
}

TEST_F(Sampling, EndsThoughTheTreeIsVastOrEmpty) {
  EXPECT_GT(sample_tree(korfs_first_, kernel_, 81, {32}).generated, 1e12);
  EXPECT_EQ(sample_tree(korfs_first_, kernel_, 11, {32}).generated, 0);
}

}  // namespace
}  // namespace slidestar
