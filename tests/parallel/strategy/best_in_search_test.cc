// How --best-in spends its time, on a simulated clock.
#include "parallel/strategy/best_in_search.h"

#include <gtest/gtest.h>

#include <vector>

namespace slidestar {
namespace {

constexpr double kSecondsGiven = 10;

struct SimulatedBeam {
  BeamPlan plan;
  double started_at;
  double ended_at;
};

// Until the first beam that is not narrow has ended. That one goes `last_depth` deep, and the others 200.
std::vector<SimulatedBeam> simulate_beams(int last_depth, int lead_of_other_way, double seconds_per_board = 3e-7) {
  BeamSchedule schedule(kSecondsGiven, 2);
  std::vector<SimulatedBeam> beams;
  for (double now = 0; now < 0.7 * kSecondsGiven;) {
    const BeamPlan plan = schedule.next_beam(kSecondsGiven - now, 1e9);
    beams.push_back({plan, now, 0});
    for (int depth = plan.width > 100'000 ? last_depth : 200; depth > 0; --depth) {
      const std::size_t width = schedule.width_of_step(kSecondsGiven - now);
      EXPECT_LE(width, plan.width);
      schedule.note_step(seconds_per_board * static_cast<double>(width), width);
      now += seconds_per_board * static_cast<double>(width);
    }
    schedule.note_solution(200 - (plan.is_other_way ? lead_of_other_way : 0));
    beams.back().ended_at = now;
  }
  return beams;
}

TEST(BeamSchedule, OneBeamTakesNearlyAllTheTimeHoweverDeepItGoes) {
  for (const int depth : {180, 200, 230}) {
    const SimulatedBeam last = simulate_beams(depth, 0).back();
    EXPECT_LT(last.started_at, 0.1 * kSecondsGiven);
    EXPECT_GT(last.ended_at, 0.95 * kSecondsGiven);
    EXPECT_LT(last.ended_at, kSecondsGiven);
  }
}

TEST(BeamSchedule, AVeryWideBeamIsSplitIntoOneForEachWay) {
  const std::vector<SimulatedBeam> beams = simulate_beams(200, 2, 5e-8);
  const SimulatedBeam& first = beams.at(beams.size() - 2);
  EXPECT_TRUE(first.plan.is_other_way);
  EXPECT_FALSE(beams.back().plan.is_other_way);
  EXPECT_LT(first.started_at, 0.1 * kSecondsGiven);
  EXPECT_NEAR(first.ended_at, 0.55 * kSecondsGiven, 0.05 * kSecondsGiven);
  EXPECT_NEAR(beams.back().ended_at, 0.975 * kSecondsGiven, 0.025 * kSecondsGiven);
}

TEST(BeamSchedule, ThatBeamGoesTheWayThatDidBetter) {
  EXPECT_TRUE(simulate_beams(200, 2).back().plan.is_other_way);
  EXPECT_FALSE(simulate_beams(200, -2).back().plan.is_other_way);
}

TEST(ProofSchedule, GivesALongTurnOnlyIfTheGapMayBeClosed) {
  const auto second_turn = [](int gap) {
    ProofSchedule schedule(kSecondsGiven);
    schedule.note_opening(0.01);
    return schedule.next_turn(1, gap, false);
  };
  EXPECT_EQ(second_turn(0), std::nullopt);
  EXPECT_EQ(second_turn(4), 4.5);
  EXPECT_EQ(second_turn(40), 0.2);
}

TEST(ProofSchedule, GivesABoardThatIsLikelyToBeSolvedHalfOfTheTimeOnce) {
  ProofSchedule schedule(kSecondsGiven);
  schedule.note_opening(schedule.opening(true));
  EXPECT_EQ(schedule.next_turn(0.125, 40, true), 4.875);
  EXPECT_EQ(schedule.next_turn(5.5, 2, true), std::nullopt);
}

}  // namespace
}  // namespace slidestar
