// What passes through a stream of jobs. A job's ticket is its place in the output, from 0.
//
// A Chunk is some consecutive jobs. It has the first one's `ticket`, a `size()`, and `part(first, count)`.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>

namespace slidestar {

/// How long finished results may wait to be moved on together with later ones. Waking a thread for each would cost as
/// much as an easy search.
inline constexpr std::chrono::milliseconds kGatherInterval{50};

/// The results of `count` consecutive jobs, joined into one value.
template <class Results>
struct ResultRun {
  std::uint64_t ticket = 0;
  std::size_t count = 0;
  Results results{};

  [[nodiscard]] std::uint64_t end() const { return ticket + count; }
};

/// Jobs that wait to be handed out, the earliest first. Not thread-safe.
template <class Chunk>
class ChunkQueue {
 public:
  [[nodiscard]] std::size_t jobs() const { return jobs_; }

  void push(Chunk chunk) {
    jobs_ += chunk.size();
    const std::uint64_t ticket = chunk.ticket;
    chunks_.emplace(ticket, std::move(chunk));
  }

  /// From one to `most` jobs. The queue must not be empty.
  Chunk pop(std::size_t most) {
    Chunk first = std::move(chunks_.extract(chunks_.begin()).mapped());
    jobs_ -= first.size();
    if (first.size() <= most) return first;
    push(first.part(most, first.size() - most));
    return first.part(0, most);
  }

  /// How many jobs one of so many takers may have. It shrinks towards the end, so that they all finish together.
  [[nodiscard]] std::size_t fair_share(std::size_t takers) const { return 1 + jobs_ / (2 * takers); }

 private:
  std::map<std::uint64_t, Chunk> chunks_;
  std::size_t jobs_ = 0;
};

}  // namespace slidestar
