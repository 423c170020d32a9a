// The memory that all running searches share. They ask before they allocate, so running out is an outcome and never
// an exception.
#pragma once

#include <atomic>
#include <boost/container/static_vector.hpp>
#include <cstddef>
#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace slidestar {

/// Safe to use from any thread.
class MemoryBudget {
 public:
  static constexpr std::size_t kBlockBytes = std::size_t{16} << 10;

  explicit MemoryBudget(std::size_t bytes);
  MemoryBudget(const MemoryBudget&) = delete;
  MemoryBudget& operator=(const MemoryBudget&) = delete;
  ~MemoryBudget();

  /// A budget of nothing.
  static MemoryBudget& none() {
    static MemoryBudget nothing(0);
    return nothing;
  }

  /// Accounts for memory that the caller is about to allocate itself. False if it does not fit.
  [[nodiscard]] bool try_reserve(std::size_t bytes);
  void release(std::size_t bytes);

  /// A block of kBlockBytes, aligned to its size, or null if it does not fit. Blocks are recycled, because the first
  /// touch of fresh memory costs more than filling it with nodes.
  [[nodiscard]] std::byte* try_take_block();
  void return_block(std::byte* block);

  [[nodiscard]] std::size_t limit() const { return limit_; }
  /// The most that was in use at once.
  [[nodiscard]] std::size_t peak() const;
  /// Whether the system has refused memory that was within the limit.
  [[nodiscard]] bool was_refused() const { return was_refused_; }

 private:
  friend class BudgetedMemory;

  /// A few returned blocks that a thread keeps for itself; they count as in use. An easy board takes and returns some
  /// hundred blocks, which would queue up at one lock on a machine with many cores. It keeps allocations of exactly one
  /// huge page too, because mapping one takes longer than such a board.
  struct alignas(64) ThreadCache {
    std::mutex mutex;
    boost::container::static_vector<std::byte*, 128> blocks;
    boost::container::static_vector<std::byte*, 4> huge_pages;
  };

  ThreadCache& own_cache();
  /// Returns whether any cache held memory.
  bool flush_caches();
  bool try_reserve_free(std::size_t bytes);
  std::byte* try_take_free_block();
  void free_block(std::byte* block);
  std::byte* try_allocate(std::size_t bytes);
  void deallocate(std::span<std::byte> bytes);
  void unmap(std::span<std::byte> bytes);
  bool try_add_slab();
  void drop_idle_blocks(std::size_t bytes);

  std::vector<ThreadCache> caches_;
  const std::size_t limit_;
  std::atomic<bool> was_refused_ = false;
  mutable std::mutex mutex_;
  std::size_t used_ = 0;  ///< Reserved bytes and blocks that are handed out.
  std::size_t peak_ = 0;
  std::vector<std::span<std::byte>> slabs_;
  std::size_t slab_bytes_ = 0;            ///< Of all slabs.
  std::vector<std::byte*> idle_blocks_;   ///< Returned, and still resident: they count against the limit.
  std::vector<std::byte*> fresh_blocks_;  ///< Mapped, but not resident.
};

/// One allocation of any size that counts against a budget. It bypasses malloc, which would keep freed memory resident
/// and so exceed the budget unseen.
class BudgetedMemory {
 public:
  /// Aligned to a block, with any contents. Nothing if it does not fit.
  static std::optional<BudgetedMemory> try_take(MemoryBudget& budget, std::size_t bytes);

  BudgetedMemory(BudgetedMemory&& other) noexcept : budget_(other.budget_), bytes_(std::exchange(other.bytes_, {})) {}
  BudgetedMemory& operator=(BudgetedMemory&&) = delete;
  ~BudgetedMemory();

  [[nodiscard]] std::span<std::byte> bytes() const { return bytes_; }

 private:
  BudgetedMemory(MemoryBudget& budget, std::span<std::byte> bytes) : budget_(&budget), bytes_(bytes) {}

  MemoryBudget* budget_;
  std::span<std::byte> bytes_;
};

}  // namespace slidestar
