#include "pdb/partitions/selection.h"

#include <gtest/gtest.h>

#include "pdb/partitions/candidates.h"
#include "support/tables.h"

namespace slidestar {
namespace {

// Another kernel, but with batches of a given size.
class Rebatched final : public Kernel {
 public:
  Rebatched(const Kernel& inner, int batch_size) : inner_(inner), batch_size_(batch_size) {}

  [[nodiscard]] const PdbHeuristic& heuristic() const override { return inner_.heuristic(); }
  [[nodiscard]] std::string_view name() const override { return "rebatched"; }
  [[nodiscard]] std::size_t node_bytes() const override { return inner_.node_bytes(); }
  [[nodiscard]] int batch_size() const override { return batch_size_; }
  [[nodiscard]] int max_bound() const override { return inner_.max_bound(); }
  int make_node(const Problem& problem, const Path& path, std::byte* node) const override {
    return inner_.make_node(problem, path, node);
  }
  void forbid(std::byte* node, Move move) const override { inner_.forbid(node, move); }
  [[nodiscard]] bool is_goal(const std::byte* node) const override { return inner_.is_goal(node); }
  [[nodiscard]] Path path_of(const std::byte* node) const override { return inner_.path_of(node); }
  Expansion expand(std::byte* nodes, int count, int bound, NextFrontier& next_frontier) const override {
    EXPECT_LE(count, batch_size_);
    return inner_.expand(nodes, count, bound, next_frontier);
  }

 private:
  const Kernel& inner_;
  int batch_size_;
};

class Selection : public testing::Test {
 protected:
  const Canonical canonical_{Goal::first().board({4, 4})};
  const Problem korfs_first_ = canonical_.problem(Board::parse("14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3"));
  PdbConfig config_ = make_pdb_config(canonical_, "1,2,3/4,5,6/7,11,15/8,9,12/10,13,14");
};

TEST_F(Selection, SamplesTheSameNodesWhateverTheBatchSize) {
  const auto pdbs = PdbFolder({}).load(config_);
  const TreeSample expected = sample_tree(korfs_first_, pdbs->forward_kernel(), 200);
  ASSERT_EQ(expected.paths.size(), 200);
  for (const int batch_size : {1, 7}) {
    const TreeSample sample = sample_tree(korfs_first_, Rebatched(pdbs->forward_kernel(), batch_size), 200);
    EXPECT_EQ(sample.bound, expected.bound);
    EXPECT_TRUE(sample.paths == expected.paths);
  }
}

TEST_F(Selection, IsThePortableKernelsWhateverTheKernel) {
  config_.candidates = compact_partitions(config_.puzzle, 3);
  const auto select_with = [&](const KernelKind& kind) {
    const auto pdbs = PdbFolder({.path = {}, .kernel = kind}).load(config_);
    return select_partitions(korfs_first_, *pdbs, pdbs->config())->heuristic().partitions();
  };
  const std::vector<Partition> selected = select_with(chosen_kernel());
  EXPECT_EQ(selected.size(), kMaxPartitions);
  EXPECT_EQ(selected, select_with(kernel_named("portable")));
}

TEST(Sampling, EndsThoughTheFirstIterationIsVast) {
  // The goal, shifted round by two rows and two columns.
  const Canonical canonical(Goal::last().board({5, 5}));
  const Problem problem =
      canonical.problem(Board::parse("13 14 15 11 12/18 19 20 16 17/23 24 0 21 22/3 4 5 1 2/8 9 10 6 7"));
  EXPECT_EQ(sample_tree(problem, test::load_pdbs(canonical, "small")->forward_kernel(), 100).paths.size(), 100);
}

}  // namespace
}  // namespace slidestar
