#include "parallel/ida/checkpoint_state.h"

#include <gtest/gtest.h>

namespace slidestar {
namespace {

using OfferKind = UnitOffer::Kind;
constexpr SplitIteration kThreeUnits{.fingerprint = 7, .bound = 60, .units = 3};

TEST(CheckpointState, ABoundIsExhaustedOnlyWhenEveryUnitIsFinished) {
  CheckpointState state;
  for (int searcher = 0; searcher < 3; ++searcher) EXPECT_EQ(state.offer(kThreeUnits, searcher).unit, searcher);
  state.finish(kThreeUnits, 2, {1, 10}, 2);
  state.finish(kThreeUnits, 0, {2, 20}, 0);
  EXPECT_EQ(state.offer(kThreeUnits, 0).kind, OfferKind::kWait);
  EXPECT_EQ(state.offer(kThreeUnits, 1).unit, 1);
  state.finish(kThreeUnits, 1, {4, 40}, 1);
  EXPECT_EQ(state.offer(kThreeUnits, 0).kind, OfferKind::kExhausted);
  EXPECT_EQ(state.nodes_besides(0).generated, 50U);
}

TEST(CheckpointState, ARestoredStateOffersJustWhatWasNotFinished) {
  CheckpointState state;
  const std::vector<Path> promising = {{Move::kUp, Move::kLeft}, {Move::kDown}};
  for (int searcher = 0; searcher < 2; ++searcher) state.offer(kThreeUnits, searcher);
  state.save_promising(kThreeUnits, serialize_paths(promising));
  state.finish(kThreeUnits, 1, {3, 30}, 1);

  CheckpointState restored = CheckpointState::restore(state.save()).value();
  const SplitIteration lower{.fingerprint = 7, .bound = 58, .units = 1};
  EXPECT_EQ(restored.offer(lower, 0).kind, OfferKind::kExhausted);
  EXPECT_EQ(restored.load_promising(lower), "");
  EXPECT_TRUE(deserialize_paths(restored.load_promising(kThreeUnits)) == promising);
  EXPECT_EQ(restored.nodes_besides(0).generated, 30U);
  for (const int unit : {0, 2}) {
    const UnitOffer offer = restored.offer(kThreeUnits, 0);
    EXPECT_TRUE(offer.kind == OfferKind::kUnit && offer.unit == unit);
    restored.finish(kThreeUnits, unit, {}, 0);
  }
  EXPECT_EQ(restored.offer(kThreeUnits, 0).kind, OfferKind::kExhausted);
}

TEST(CheckpointState, WorkOnOneFrontierOrCutNeverCountsForAnother) {
  CheckpointState state;
  state.finish(kThreeUnits, state.offer(kThreeUnits, 0).unit, {}, 0);
  const SplitIteration other_frontier{.fingerprint = 8, .bound = 60, .units = 3};
  const SplitIteration other_cut{.fingerprint = 7, .bound = 60, .units = 2};
  for (const SplitIteration& iteration : {other_frontier, other_cut}) {
    const UnitOffer offer = state.offer(iteration, 0);
    EXPECT_TRUE(offer.kind == OfferKind::kUnit && offer.unit == 0);
  }
}

TEST(CheckpointState, ABoundThatOneFrontierProvedHoldsForEveryOther) {
  CheckpointState state;
  state.offer(kThreeUnits, 0);
  EXPECT_EQ(state.offer({.fingerprint = 8, .bound = 58, .units = 3}, 1).kind, OfferKind::kExhausted);
}

Problem problem_of(const char* board) { return Canonical(Goal::last().board({3, 3})).problem(Board::parse(board)); }
SplitIteration iteration_of(const Problem& problem) { return {FlatProblem(problem), 8, 60, 3}; }

TEST(CheckpointState, KnowsItsBoardInEitherDirectionAndNoOther) {
  const Problem board = problem_of("4 1 2/0 5 3/7 8 6");
  CheckpointState state;
  state.offer(iteration_of(board), 0);
  CheckpointState restored = CheckpointState::restore(state.save()).value();
  restored.doubt_board();
  EXPECT_TRUE(restored.is_about_board_of(iteration_of(board)));
  EXPECT_TRUE(restored.is_about_board_of(iteration_of(board.backward())));
  EXPECT_FALSE(restored.is_about_board_of(iteration_of(problem_of("1 2 4/0 5 3/7 8 6"))));
}

TEST(CheckpointState, WithoutABoardItsPromisingPathsMustFit) {
  const Problem board = problem_of("4 1 2/0 5 3/7 8 6");  // Five moves from the goal, which is turned by half.
  const SplitIteration unnamed{.fingerprint = 7, .bound = 5, .units = 1};
  CheckpointState state;
  state.offer(unnamed, 0);
  EXPECT_FALSE(state.is_about_board_of(iteration_of(board)));
  state.save_promising(unnamed, "DLL\n");
  EXPECT_TRUE(state.is_about_board_of(iteration_of(board)));
  EXPECT_TRUE(state.is_about_board_of(iteration_of(board.backward())));
  EXPECT_FALSE(state.is_about_board_of(iteration_of(problem_of("1 2 4/0 5 3/7 8 6"))));
  state.doubt_board();
  EXPECT_FALSE(state.is_about_board_of(iteration_of(board)));
}

TEST(CheckpointState, EveryFlippedBitAndEveryTruncationIsDetected) {
  CheckpointState state;
  state.finish(kThreeUnits, state.offer(kThreeUnits, 0).unit, {1, 2}, 0);
  const std::string saved = state.save();
  for (std::size_t bit = 0; bit < 8 * saved.size(); ++bit) {
    std::string damaged = saved;
    damaged[bit / 8] ^= static_cast<char>(1 << bit % 8);
    EXPECT_FALSE(CheckpointState::restore(damaged)) << bit;
    EXPECT_FALSE(CheckpointState::restore(saved.substr(0, bit / 8))) << bit;
  }
}

}  // namespace
}  // namespace slidestar
