#include "core/system/pages.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <new>
#include <system_error>

namespace slidestar {
namespace {

std::size_t whole_huge_pages(std::size_t bytes) {
  return (bytes + kHugePageBytes - 1) / kHugePageBytes * kHugePageBytes;
}

}  // namespace

std::size_t page_bytes() { return sysconf(_SC_PAGESIZE); }

// Linux grants huge pages only to aligned memory that is advised before its first touch: over-map, then trim.
std::byte* try_map_pages(std::size_t bytes) {
  const std::size_t kept = whole_huge_pages(bytes);
  void* const mapped = mmap(nullptr, kept + kHugePageBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const auto address = reinterpret_cast<std::uintptr_t>(mapped);
  const std::size_t slack = whole_huge_pages(address) - address;
  std::byte* const start = static_cast<std::byte*>(mapped) + slack;
  if (slack > 0) munmap(mapped, slack);
  munmap(start + kept, kHugePageBytes - slack);
  if (bytes >= kHugePageBytes) madvise(start, kept, MADV_HUGEPAGE);
  return start;
}

void unmap_pages(std::byte* start, std::size_t bytes) { munmap(start, whole_huge_pages(bytes)); }

void discard_pages(std::byte* start, std::size_t bytes) { madvise(start, bytes, MADV_DONTNEED); }

void forbid_huge_pages(std::byte* start, std::size_t bytes) { madvise(start, bytes, MADV_NOHUGEPAGE); }

Pages::Pages(std::size_t bytes) {
  std::byte* const start = try_map_pages(bytes);
  if (start == nullptr) throw std::bad_alloc();
  bytes_ = {start, bytes};
}

// Mapped over aligned pages, so that copy_to_huge_pages() can replace them.
Pages::Pages(const File& file) : Pages(file.size()) {
  if (mmap(bytes_.data(), bytes_.size(), PROT_READ, MAP_SHARED | MAP_FIXED, file.descriptor(), 0) == MAP_FAILED) {
    throw std::system_error(errno, std::generic_category(), "cannot map " + file.path().string());
  }
}

// Each copied part is a mapping, of which a process may have only so many.
std::size_t Pages::parts() const {
  constexpr std::size_t kMostParts = 64;
  return std::min(bytes_.size() / kHugePageBytes, kMostParts);
}

void Pages::copy_to_huge_pages(std::size_t part) const {
  const std::size_t huge_pages = bytes_.size() / kHugePageBytes;
  const auto start_of = [&](std::size_t index) { return huge_pages * index / parts() * kHugePageBytes; };
  std::byte* const original = &bytes_[start_of(part)];
  const std::size_t bytes = start_of(part + 1) - start_of(part);
  std::byte* const copy = try_map_pages(bytes);
  if (copy == nullptr) return;
  std::memcpy(copy, original, bytes);
  if (mremap(copy, bytes, bytes, MREMAP_MAYMOVE | MREMAP_FIXED, original) == MAP_FAILED) unmap_pages(copy, bytes);
}

Pages::~Pages() {
  if (!bytes_.empty()) unmap_pages(bytes_.data(), bytes_.size());
}

}  // namespace slidestar
