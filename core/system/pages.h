// Memory straight from the system, in huge pages where it grants them. Huge pages halve the cost of a random
// read, by saving a TLB miss.
#pragma once

#include <cstddef>
#include <span>
#include <utility>

#include "core/system/files.h"

namespace slidestar {

inline constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;

/// The least that the system maps or frees: 4 KiB on x86-64, and up to 64 KiB on ARM.
std::size_t page_bytes();

inline constexpr std::size_t kPageAlignment = std::size_t{64} << 10;

/// With any contents, and aligned to at least kPageAlignment. Null if the system refuses.
std::byte* try_map_pages(std::size_t bytes);
void unmap_pages(std::byte* start, std::size_t bytes);
/// Gives the pages' memory back to the system. They stay mapped, and lose their contents.
void discard_pages(std::byte* start, std::size_t bytes);
/// Keeps these pages small, so that touching one makes no other resident.
void forbid_huge_pages(std::byte* start, std::size_t bytes);

class Pages {
 public:
  Pages() = default;
  /// Zeroed. Throws std::bad_alloc.
  explicit Pages(std::size_t bytes);
  /// Maps the whole file, read-only, sharing its pages with other processes. Throws std::system_error.
  explicit Pages(const File& file);
  Pages(Pages&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}
  Pages& operator=(Pages&& other) noexcept {
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Pages();

  [[nodiscard]] std::span<std::byte> bytes() const { return bytes_; }

  /// The number of parts in which the whole huge pages are copied.
  [[nodiscard]] std::size_t parts() const;
  /// Replaces a part by a private copy in huge pages at the same address. Other threads may read on. If the system
  /// refuses, the part stays as it is.
  void copy_to_huge_pages(std::size_t part) const;

  template <class T>
  [[nodiscard]] T* as() const {
    return reinterpret_cast<T*>(bytes_.data());
  }

 private:
  std::span<std::byte> bytes_;
};

}  // namespace slidestar
