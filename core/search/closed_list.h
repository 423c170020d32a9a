// The boards that a search has expanded, each with how it got there, in Abseil sets that are sharded by hash.
//
// An Abseil set does not survive a failed allocation, so no set ever grows by itself: a larger one is built in memory
// that has already been taken from the budget.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <vector>

#include "core/system/memory_budget.h"

namespace slidestar {

struct FixedMemory {
  std::span<std::byte> bytes;
  bool is_in_use = false;
  bool fell_short = false;  ///< A request was too large, or came while the piece was in use, and went to the heap.
};

/// Hands out one piece of memory, which its user has already taken from the budget.
template <class T>
struct FixedAllocator {
  using value_type = T;

  explicit FixedAllocator(FixedMemory* piece = nullptr) : memory(piece) {}
  template <class Other>
  explicit(false) FixedAllocator(const FixedAllocator<Other>& other) : memory(other.memory) {}

  /// It does not throw for a piece that falls short, because an Abseil set would not survive that.
  T* allocate(std::size_t count) {
    if (memory->is_in_use || count * sizeof(T) > memory->bytes.size()) {
      memory->fell_short = true;
      return std::allocator<T>().allocate(count);
    }
    memory->is_in_use = true;
    return reinterpret_cast<T*>(memory->bytes.data());
  }

  void deallocate(T* start, std::size_t count) {
    if (start != reinterpret_cast<T*>(memory->bytes.data())) return std::allocator<T>().deallocate(start, count);
    memory->is_in_use = false;
  }

  friend bool operator==(const FixedAllocator&, const FixedAllocator&) = default;

  FixedMemory* memory;
};

enum class Closing { kNew, kKnown, kOutOfMemory };

/// Different shards may be used by different threads at once.
template <class Key>
class ClosedList {
 public:
  /// `shards` is a power of two. Each starts with room for its share of the `expected` boards.
  ClosedList(MemoryBudget& budget, std::size_t shards, std::size_t expected = 0)
      : budget_(&budget),
        first_capacity_(std::max(kLeastCapacity, std::bit_ceil(expected / shards * 5 / 4) - 1)),
        shards_(shards) {}

  [[nodiscard]] std::size_t shards() const { return shards_.size(); }
  /// From the hash's top bits; the sets use the low ones.
  [[nodiscard]] std::size_t shard_of(const Key& key) const { return (key.hash() >> 48) & (shards_.size() - 1); }

  /// GCC removes calls that only prefetch. `flatten` inlines the callees, and the empty asm keeps this call.
  [[gnu::flatten]] void prefetch(const Key& key) const {
    if (const auto& shard = shards_[shard_of(key)]) shard->set.prefetch(key);
    asm volatile("");
  }

  Closing close(const Key& key) {
    auto& shard = shards_[shard_of(key)];
    if ((!shard || shard->is_full()) && !try_grow(shard)) [[unlikely]] {
      return Closing::kOutOfMemory;
    }
    return shard->set.insert(key).second ? Closing::kNew : Closing::kKnown;
  }

  /// Null unless the board has been closed.
  [[nodiscard]] const Key* find(const Key& key) const {
    const auto& shard = shards_[shard_of(key)];
    if (!shard) return nullptr;
    const auto found = shard->set.find(key);
    return found != shard->set.end() ? &*found : nullptr;
  }

  /// Spreads the boards over this many shards. False, with nothing changed, if they do not fit.
  [[nodiscard]] bool try_reshard(std::size_t shards) {
    ClosedList spread(*budget_, shards);
    for (const auto& shard : shards_) {
      if (!shard) continue;
      for (const Key& key : shard->set) {
        if (spread.close(key) == Closing::kOutOfMemory) return false;
      }
    }
    shards_.swap(spread.shards_);
    return true;
  }

 private:
  using Hash = typename Key::Hash;

  /// On a cache line of its own, because its neighbour may belong to another thread.
  struct alignas(64) Shard {
    Shard(BudgetedMemory bytes, std::size_t capacity)
        : memory(std::move(bytes)), set(capacity, Hash{}, std::equal_to<>{}, FixedAllocator<Key>(&piece)) {
      // Under a sanitizer, newer Abseil moves a set at random unless it has been promised room.
      set.reserve(most_boards());
    }

    [[nodiscard]] std::size_t most_boards() const { return set.capacity() - set.capacity() / 8 - 1; }
    [[nodiscard]] bool is_full() const { return set.size() >= most_boards(); }

    BudgetedMemory memory;
    FixedMemory piece{memory.bytes()};
    absl::flat_hash_set<Key, Hash, std::equal_to<>, FixedAllocator<Key>> set;
  };

  static constexpr std::size_t bytes_for(std::size_t capacity) { return capacity * (sizeof(Key) + 1) + 64; }
  /// Capacities are one less than a power of two.
  static constexpr std::size_t kLeastCapacity = std::bit_floor(MemoryBudget::kBlockBytes / (sizeof(Key) + 1)) - 1;

  bool try_grow(std::unique_ptr<Shard>& shard) {
    const std::size_t capacity = shard ? 2 * shard->set.capacity() + 1 : first_capacity_;
    auto memory = BudgetedMemory::try_take(*budget_, bytes_for(capacity));
    if (!memory) return false;
    auto larger = std::make_unique<Shard>(std::move(*memory), capacity);
    if (shard) larger->set.insert(shard->set.begin(), shard->set.end());
    if (larger->piece.fell_short || (shard && shard->piece.fell_short)) {
      throw std::logic_error("internal error: this version of Abseil needs more memory for a set than is reserved");
    }
    shard = std::move(larger);
    return true;
  }

  MemoryBudget* budget_;
  std::size_t first_capacity_;
  std::vector<std::unique_ptr<Shard>> shards_;
};

}  // namespace slidestar
