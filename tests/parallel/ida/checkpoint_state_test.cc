#include "parallel/ida/checkpoint_state.h"

#include <gtest/gtest.h>
#include <xxhash.h>

#include "core/serialize.h"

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
  for (int unit = 0; unit < 3; ++unit) state.finish(kThreeUnits, unit, {}, 0);
  EXPECT_EQ(state.offer({.fingerprint = 8, .bound = 60, .units = 3}, 1).kind, OfferKind::kExhausted);
  EXPECT_EQ(state.offer({.fingerprint = 8, .bound = 62, .units = 3}, 1).kind, OfferKind::kUnit);
}

Problem problem_of(const char* board) { return Canonical(Goal::last().board({3, 3})).problem(Board::parse(board)); }
SplitIteration iteration_of(const Problem& problem) { return {FlatProblem(problem), 8, 60, 3}; }

TEST(CheckpointState, KnowsItsBoardInEitherDirectionAndNoOther) {
  const Problem board = problem_of("4 1 2/0 5 3/7 8 6");
  CheckpointState state;
  state.offer(iteration_of(board), 0);
  CheckpointState restored = CheckpointState::restore(state.save()).value();
  restored.doubt_input();
  EXPECT_TRUE(restored.is_about_board_of(iteration_of(board)));
  EXPECT_TRUE(restored.is_about_board_of(iteration_of(board.backward())));
  EXPECT_FALSE(restored.is_about_board_of(iteration_of(problem_of("1 2 4/0 5 3/7 8 6"))));
}

// As release 0.1.0 wrote it, for another frontier than that of iteration_of().
CheckpointState of_version_1(int bound, const std::string& promising) {
  std::string body;
  serialize(body, NodeCounts{}, std::uint64_t{7}, bound, std::string(1, 0), promising);
  std::string bytes = "slidestar checkpoint 1\n";
  serialize(bytes, std::uint64_t{XXH3_64bits(body.data(), body.size())});
  return CheckpointState::restore(bytes + body).value();
}

TEST(CheckpointState, Version1NeedsTheSameInputAndPromisingPathsThatFit) {
  const Problem board = problem_of("4 1 2/0 5 3/7 8 6");  // Five moves from the goal, which is turned by half.
  EXPECT_TRUE(of_version_1(5, "").is_about_board_of(iteration_of(board)));
  CheckpointState state = of_version_1(5, "DLL\n");
  EXPECT_TRUE(state.is_about_board_of(iteration_of(board)));
  EXPECT_TRUE(state.is_about_board_of(iteration_of(board.backward())));
  EXPECT_FALSE(state.is_about_board_of(iteration_of(problem_of("1 2 4/0 5 3/7 8 6"))));
  state.doubt_input();
  EXPECT_FALSE(state.is_about_board_of(iteration_of(board)));
  EXPECT_FALSE(CheckpointState::restore(state.save()).value().is_about_board_of(iteration_of(board)));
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
