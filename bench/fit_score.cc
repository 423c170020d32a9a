// Fits the weights of the beam's score. Beams with the present weights solve random boards. At some depths, the board
// through which the solution went on is set against others of the beam, and the score should pick it: a conditional
// logistic regression, by stochastic gradient descent with Adam (Kingma and Ba, 2015).
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <random>

#include "core/threads/parallel_for.h"
#include "lab.h"
#include "parallel/beam/beam.h"
#include "parallel/beam/weights.h"

namespace slidestar {
namespace {

constexpr std::size_t kRivals = 31;
constexpr float kUnitsPerAmount = 64;
constexpr float kScorePerLogit = 100;

/// For each rival, how much more it has of each term than the winner.
using Choice = std::array<std::vector<std::int16_t>, kRivals>;
using Weights = std::vector<float>;  ///< In logits.

Choice choice_between(const Problem& winner, const std::vector<Problem>& rivals) {
  const std::vector<float> of_winner = ScoreTerms::all().amounts_on(winner);
  Choice choice;
  for (std::size_t rival = 0; rival < kRivals; ++rival) {
    const std::vector<float> amounts = ScoreTerms::all().amounts_on(rivals[rival]);
    for (std::size_t term = 0; term < amounts.size(); ++term) {
      choice[rival].push_back(
          static_cast<std::int16_t>(std::lround(kUnitsPerAmount * (amounts[term] - of_winner[term]))));
    }
  }
  return choice;
}

/// The beams meet uniform boards and lightly shuffled ones, and search both ways.
Problem training_board(Size size, std::uint64_t seed, std::size_t index) {
  const Canonical canonical(Goal().board(size));
  Problem problem = canonical.problem(random_board(canonical.goal(), seed, index));
  if (Random random(seed, index); index % 2 == 1) {
    problem = Problem::solved(problem.puzzle);
    const auto squared_cells = static_cast<std::uint64_t>(size.cells()) * size.cells();
    for (std::uint64_t moves = squared_cells / 2 + random.below(3 * squared_cells / 2); moves > 0; --moves) {
      const MoveList legal = legal_moves(problem.puzzle.size, problem.blank);
      problem.apply(legal[random.below(legal.size())]);
    }
  }
  return index % 4 < 2 ? problem : problem.backward();
}

std::vector<Choice> choices_of_beam(const Problem& start, std::size_t width, Random random) {
  constexpr int kDepthsApart = 5;  // Nearer ones have much the same boards.
  constexpr int kPatience = 40;    // A beam that has stalled teaches nothing.
  constexpr int kLastMoves = 25;   // Any score finds them.
  MemoryBudget budget(std::size_t{1} << 32);
  const Target target = whole_target(start.puzzle);
  const BeamScore score(start.puzzle, target.tiles, 0);
  Beam beam(start, {target, target.tiles | target.blank_cells}, Metric::kSingle, score, width, budget);
  std::map<int, std::vector<Problem>> rivals_by_depth;
  while (!beam.has_arrived() && !beam.has_died() && beam.depths_without_progress() < kPatience) {
    const std::uint64_t boards = beam.deepen(width).value().expanded;
    if (beam.depth() % kDepthsApart != 0 || boards < width / 2) continue;
    for (auto& rivals = rivals_by_depth[beam.depth()]; rivals.size() < kRivals;)
      rivals.push_back(beam.board(random.below(boards)));
  }
  std::vector<Choice> choices;
  const Path path = beam.has_arrived() ? beam.best_path() : Path();
  Problem winner = start;
  for (int depth = 1; depth + kLastMoves <= std::ssize(path); ++depth) {
    winner.apply(path[depth - 1]);
    if (rivals_by_depth.contains(depth)) choices.push_back(choice_between(winner, rivals_by_depth[depth]));
  }
  return choices;
}

/// Returns the surprise at the winner, in nats, and adds its derivative to `gradient`.
float add_gradient(const Choice& choice, const Weights& weights, Weights& gradient) {
  constexpr float kMostLogits = 30;
  std::array<float, kRivals> odds{};
  for (std::size_t rival = 0; rival < kRivals; ++rival) {
    const float lead = std::transform_reduce(weights.begin(), weights.end(), choice[rival].begin(), 0.0F);
    odds[rival] = std::exp(std::min(-lead / kUnitsPerAmount, kMostLogits));
  }
  const float total = std::accumulate(odds.begin(), odds.end(), 1.0F);
  for (std::size_t rival = 0; rival < kRivals; ++rival) {
    const float share = odds[rival] / total / kUnitsPerAmount;
    for (std::size_t term = 0; term < weights.size(); ++term)
      gradient[term] -= share * static_cast<float>(choice[rival][term]);
  }
  return std::log(total);
}

/// A term whose amount varies widely takes small steps.
Weights step_sizes(const std::vector<Choice>& choices) {
  constexpr float kFirstStep = 0.01F;
  constexpr float kLeastVariance = 0.5F;
  Weights sizes(ScoreTerms::all().count());
  for (std::size_t term = 0; term < sizes.size(); ++term) {
    double sum = 0;
    for (const Choice& choice : choices) sum += std::pow(static_cast<float>(choice[0][term]) / kUnitsPerAmount, 2);
    sizes[term] =
        kFirstStep / std::sqrt(std::max(static_cast<float>(sum / static_cast<double>(choices.size())), kLeastVariance));
  }
  return sizes;
}

Weights fit(std::vector<Choice>& choices, Weights weights, int epochs) {
  constexpr std::size_t kBatch = 64;
  constexpr float kShrinkage = 2e-4F;
  const Weights sizes = step_sizes(choices);
  Weights mean(weights.size());
  Weights mean_square(weights.size(), 1);
  std::mt19937 random(choices.size());
  for (int epoch = 0; epoch < epochs; ++epoch) {
    std::ranges::shuffle(choices, random);
    const float pace = std::pow(1 - static_cast<float>(epoch) / static_cast<float>(epochs), 1.5F);
    double surprise = 0;
    for (std::size_t first = 0; first + kBatch <= choices.size(); first += kBatch) {
      Weights gradient(weights.size());
      for (const Choice& choice : std::span(choices).subspan(first, kBatch))
        surprise += add_gradient(choice, weights, gradient);
      for (std::size_t term = 0; term < weights.size(); ++term) {
        const float slope = gradient[term] / kBatch + kShrinkage * weights[term];
        mean[term] = std::lerp(mean[term], slope, 0.1F);
        mean_square[term] = std::lerp(mean_square[term], slope * slope, 0.01F);
        weights[term] -= pace * sizes[term] * mean[term] / (std::sqrt(mean_square[term]) + 1e-3F);
      }
    }
    fmt::print(stderr, "epoch {}: {:.3f} nats\n", epoch + 1, surprise / static_cast<double>(choices.size()));
  }
  return weights;
}

void print_weights(const Weights& weights) {
  std::vector<long> scores;
  for (const float weight : weights) scores.push_back(std::lround(kScorePerLogit * weight));
  fmt::print("inline constexpr std::array<std::int16_t, {}> kTermWeights = {{{}}};\n", scores.size(),
             fmt::join(scores, ", "));
}

}  // namespace

void fit_score(const FittingPlan& plan, std::uint64_t seed) {
  std::vector<Choice> choices;
  for (const std::string& name : plan.sizes) {
    const Size size = Size::parse(name);
    std::vector<std::vector<Choice>> by_board(plan.cells / size.cells());
    parallel_for(by_board.size(), [&](std::size_t index) {
      by_board[index] = choices_of_beam(training_board(size, seed, index), plan.width, Random(seed + 1, index));
    });
    for (std::vector<Choice>& each : by_board) std::ranges::move(each, std::back_inserter(choices));
    fmt::print(stderr, "{} choices after {}\n", choices.size(), name);
  }
  Weights weights;
  for (const int weight : kTermWeights) weights.push_back(static_cast<float>(weight) / kScorePerLogit);
  print_weights(fit(choices, weights, plan.epochs));
}

}  // namespace slidestar
