// How the two searches of --within take turns. solver_limits_test.cc runs the real searches.
#include "parallel/strategy/within_search.h"

#include <gtest/gtest.h>

namespace slidestar {
namespace {

TEST(WithinSchedule, TheProofGoesOnAloneAfterTheWidestBeam) {
  WithinSchedule schedule;
  std::size_t widest = 0;
  int beams = 0;
  while (schedule.exact_search_nodes() < 1'000'000'000'000) {
    if (schedule.is_beams_turn()) {
      widest = schedule.beam_width();
      ++beams;
    }
    ASSERT_EQ(schedule.advance(schedule.is_beams_turn() ? Ending::kSolved : Ending::kNodeLimit), std::nullopt);
  }
  EXPECT_EQ(widest, WithinSchedule::kWidestBeam);
  EXPECT_EQ(beams, 17);  // Each width from 32 up, once.
}

TEST(WithinSchedule, TheLimitIsTheOneThatTheProofMet) {
  for (const Ending limit : {Ending::kLengthLimit, Ending::kMemoryLimit}) {
    WithinSchedule schedule;
    std::optional<Ending> ending = schedule.advance(limit);
    std::size_t widest = 0;
    for (; !ending; ending = schedule.advance(Ending::kSolved)) {
      ASSERT_TRUE(schedule.is_beams_turn());
      widest = schedule.beam_width();
    }
    EXPECT_EQ(ending, limit);
    EXPECT_EQ(widest, WithinSchedule::kWidestBeam);
  }
}

}  // namespace
}  // namespace slidestar
