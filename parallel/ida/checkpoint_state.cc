#include "parallel/ida/checkpoint_state.h"

#include <xxhash.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/search/heuristics.h"
#include "core/serialize.h"

namespace slidestar {
namespace {

constexpr std::string_view kCheckpointHeader = "slidestar checkpoint 2\n";
constexpr std::string_view kHeaderOfVersion1 = "slidestar checkpoint 1\n";
constexpr int kEarlierRuns = -1;
constexpr int kNobody = -2;

// The promising paths of another board rarely stay within their bound on this one.
bool may_be_promising_for(const Problem& problem, const std::vector<Path>& paths, int bound) {
  const TileCosts manhattan = TileCosts::manhattan(problem.puzzle);
  return std::ranges::all_of(paths, [&](const Path& path) {
    const std::optional<Problem> reached = problem.after(path);
    NoState unused;
    return reached && std::ssize(path) + manhattan.evaluate(reached->tiles.data(), unused) <= bound;
  });
}

}  // namespace

std::string serialize_paths(const std::vector<Path>& paths) {
  std::string bytes;
  for (const Path& path : paths) {
    for (const Move move : path) bytes += letter_of(move);
    bytes += '\n';
  }
  return bytes;
}

std::vector<Path> deserialize_paths(std::string_view bytes) {
  std::vector<Path> paths;
  Path path;
  for (const char letter : bytes) {
    if (const auto move = move_named(letter)) {
      path.push_back(*move);
    } else {
      paths.push_back(path);
      path.clear();
    }
  }
  return paths;
}

UnitOffer CheckpointState::offer(const SplitIteration& iteration, int searcher) {
  problem_ = iteration.problem;
  for (const auto& [fingerprint, other] : progress_) {
    const bool is_whole = other.bound == iteration.bound && other.finished.find('\0') == std::string::npos;
    if (other.bound > iteration.bound || is_whole) return {UnitOffer::Kind::kExhausted};
  }
  std::erase_if(progress_, [&](const auto& each) { return each.second.bound < iteration.bound; });
  BoundProgress& current = progress_[iteration.fingerprint];
  if (std::cmp_not_equal(iteration.units, current.finished.size())) {
    current = {iteration.bound, std::string(iteration.units, 0), 0, {}, {}};
  }

  auto& held = current.held_by_searcher;
  if (held.contains(searcher)) return {UnitOffer::Kind::kUnit, held[searcher]};
  while (current.next < iteration.units && current.finished[current.next] != 0) ++current.next;
  if (current.next < iteration.units) return {UnitOffer::Kind::kUnit, held[searcher] = current.next++};
  return {held.empty() ? UnitOffer::Kind::kExhausted : UnitOffer::Kind::kWait};
}

void CheckpointState::finish(const SplitIteration& iteration, int unit, const NodeCounts& nodes, int searcher) {
  nodes_by_searcher_[searcher] += nodes;
  BoundProgress& current = progress_[iteration.fingerprint];
  if (iteration.bound != current.bound || std::cmp_not_equal(iteration.units, current.finished.size())) return;
  current.finished.at(unit) = 1;
  std::erase_if(current.held_by_searcher, [unit](const auto& holding) { return holding.second == unit; });
}

void CheckpointState::save_promising(const SplitIteration& iteration, std::string promising) {
  BoundProgress& current = progress_[iteration.fingerprint];
  if (iteration.bound == current.bound) current.promising = std::move(promising);
}

std::string CheckpointState::load_promising(const SplitIteration& iteration) const {
  const auto found = progress_.find(iteration.fingerprint);
  return found != progress_.end() && found->second.bound == iteration.bound ? found->second.promising : "";
}

bool CheckpointState::is_about_board_of(const SplitIteration& iteration) const {
  const Problem problem = iteration.problem.problem();
  if (problem_ != FlatProblem()) return problem_ == iteration.problem || problem_ == FlatProblem(problem.backward());
  if (progress_.contains(iteration.fingerprint)) return true;
  return relies_on_input_ && std::ranges::all_of(progress_, [&](const auto& each) {
           const std::vector<Path> paths = deserialize_paths(each.second.promising);
           const int bound = each.second.bound;
           return may_be_promising_for(problem, paths, bound) || may_be_promising_for(problem.backward(), paths, bound);
         });
}

NodeCounts CheckpointState::nodes_besides(int searcher) const {
  NodeCounts total;
  for (const auto& [other, nodes] : nodes_by_searcher_) {
    if (other != searcher) total += nodes;
  }
  return total;
}

std::string CheckpointState::save() const {
  std::string body;
  serialize(body, problem_, nodes_besides(kNobody));
  for (const auto& [fingerprint, current] : progress_)
    serialize(body, fingerprint, current.bound, current.finished, current.promising);
  std::string bytes(kCheckpointHeader);
  serialize(bytes, std::uint64_t{XXH3_64bits(body.data(), body.size())});
  return bytes + body;
}

std::optional<CheckpointState> CheckpointState::restore(std::string_view bytes) try {
  const bool names_board = bytes.starts_with(kCheckpointHeader);
  if (!names_board && !bytes.starts_with(kHeaderOfVersion1)) return std::nullopt;
  bytes.remove_prefix(kCheckpointHeader.size());
  const auto checksum = deserialize<std::uint64_t>(bytes);
  if (checksum != XXH3_64bits(bytes.data(), bytes.size())) return std::nullopt;

  CheckpointState state;
  if (names_board) deserialize_into(bytes, state.problem_);
  state.relies_on_input_ = !names_board;
  deserialize_into(bytes, state.nodes_by_searcher_[kEarlierRuns]);
  while (!bytes.empty()) {
    BoundProgress& current = state.progress_[deserialize<std::uint64_t>(bytes)];
    deserialize_into(bytes, current.bound, current.finished, current.promising);
  }
  return state;
} catch (const std::out_of_range&) {
  return std::nullopt;
}

}  // namespace slidestar
