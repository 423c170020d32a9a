#include "tools/solving/checkpoints.h"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "core/system/files.h"
#include "tools/process/console.h"

namespace slidestar {

Checkpoints::Checkpoints(const SolveSettings& settings, const ResultFile& results)
    : settings_(settings), results_(results) {
  if (!results.is_stored()) return;
  const EarlierResults& earlier = results.earlier();
  for (const auto& file :
       std::filesystem::directory_iterator(std::filesystem::absolute(settings.output.path).parent_path())) {
    const std::optional<std::uint64_t> index = index_of_checkpoint(file);
    if (!index || file.path().filename() != file_of(*index).filename()) continue;
    if (settings.output.resume && earlier.leaves_open(*index)) {
      restore(*index, earlier.had_same_input);
    } else if (!earlier.is_at_limit(*index)) {
      std::filesystem::remove(file);
    }
  }
}

UnitOffer Checkpoints::offer(std::uint64_t index, const SplitIteration& iteration, int searcher) {
  const std::lock_guard lock(mutex_);
  Checkpoint& checkpoint = boards_[index];
  if (std::exchange(checkpoint.is_unverified, false)) {
    if (checkpoint.state.is_about_board_of(iteration)) {
      print_message(fmt::format("Board {} carries on from its checkpoint.", index));
    } else {
      print_error(file_of(index).string() +
                  " belongs to another board, or cannot be shown to fit this one; that search starts over");
      checkpoint.state = {};
    }
  }
  return checkpoint.state.offer(iteration, searcher);
}

void Checkpoints::finish(std::uint64_t index, const SplitIteration& iteration, int unit, const NodeCounts& nodes,
                         int searcher) {
  const std::lock_guard lock(mutex_);
  Checkpoint& checkpoint = boards_[index];
  checkpoint.state.finish(iteration, unit, nodes, searcher);
  if (seconds_since(checkpoint.saved_at) >= settings_.checkpoint_seconds) save(index, checkpoint);
}

void Checkpoints::save_promising(std::uint64_t index, const SplitIteration& iteration, std::string paths) {
  const std::lock_guard lock(mutex_);
  boards_[index].state.save_promising(iteration, std::move(paths));
}

std::string Checkpoints::load_promising(std::uint64_t index, const SplitIteration& iteration) {
  const std::lock_guard lock(mutex_);
  return boards_[index].state.load_promising(iteration);
}

NodeCounts Checkpoints::conclude(std::uint64_t index, int searcher) {
  const std::lock_guard lock(mutex_);
  const auto found = boards_.find(index);
  if (found == boards_.end() || found->second.is_unverified) return {};
  const NodeCounts others = found->second.state.nodes_besides(searcher);
  // The result may have to wait for an earlier board. If the run dies meanwhile, only the last unit is repeated.
  if (found->second.has_file) {
    save(index, found->second);
    found->second.state = {};
    found->second.is_final = true;
  } else {
    boards_.erase(found);  // The search was brief, and thousands like it may be waiting.
  }
  return others;
}

bool Checkpoints::holds(std::uint64_t index) {
  const std::lock_guard lock(mutex_);
  return boards_.contains(index);
}

void Checkpoints::save_all() {
  const std::lock_guard lock(mutex_);
  for (auto& [index, checkpoint] : boards_) {
    if (!checkpoint.is_unverified) save(index, checkpoint);
  }
}

void Checkpoints::forget_up_to(std::uint64_t index) {
  const std::lock_guard lock(mutex_);
  for (auto oldest = boards_.begin(); oldest != boards_.end() && oldest->first <= index;
       oldest = boards_.erase(oldest)) {
    if (!oldest->second.has_file) continue;
    results_.sync();
    std::filesystem::remove(file_of(oldest->first));
  }
}

std::filesystem::path Checkpoints::file_of(std::uint64_t index) const {
  return checkpoint_of(settings_.output.path, index);
}

void Checkpoints::restore(std::uint64_t index, bool had_same_input) {
  if (auto state = CheckpointState::restore(read_file(file_of(index)))) {
    Checkpoint& checkpoint = boards_[index] = {.state = std::move(*state), .has_file = true, .is_unverified = true};
    if (had_same_input || !checkpoint.state.relies_on_input()) return;
    checkpoint.state.doubt_input();
    save(index, checkpoint);  // To the next run, this run's input will look unchanged.
  } else {
    print_error(file_of(index).string() + " is damaged; that search starts over");
    std::filesystem::remove(file_of(index));
  }
}

void Checkpoints::save(std::uint64_t index, Checkpoint& checkpoint) {
  if (!results_.is_stored() || checkpoint.is_final) return;
  try {
    write_file_atomically(file_of(index), checkpoint.state.save());
    checkpoint.has_file = true;
  } catch (const std::system_error& error) {
    print_error(error.what());  // Ending the search would lose just what a checkpoint is there to keep.
  }
  checkpoint.saved_at = Clock::now();
}

}  // namespace slidestar
