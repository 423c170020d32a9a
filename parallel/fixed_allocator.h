// An allocator that hands out one piece of memory, which its user has already taken from the budget.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace slidestar {

struct FixedMemory {
  std::span<std::byte> bytes;
  bool is_in_use = false;
  bool fell_short = false;  ///< A request was too large, or came while the piece was in use, and went to the heap.
};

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

}  // namespace slidestar
