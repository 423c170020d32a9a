#include "core/system/memory_budget.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>

#include "core/system/pages.h"

namespace slidestar {
namespace {

constexpr std::size_t kCaches = 64;

/// A thread's claim on the first of the caches that the fewest threads use. It ends with the thread, so a caller that
/// starts a thread for each board, as the Python package does, refills one cache and not all of them.
class CacheClaim {
 public:
  CacheClaim() {
    for (int most_others = 0;; ++most_others) {
      for (index_ = 0; index_ < kCaches; ++index_) {
        if (claims_[index_]++ <= most_others) return;
        --claims_[index_];
      }
    }
  }
  CacheClaim(const CacheClaim&) = delete;
  CacheClaim& operator=(const CacheClaim&) = delete;
  ~CacheClaim() { --claims_[index_]; }

  [[nodiscard]] std::size_t index() const { return index_; }

 private:
  static inline std::array<std::atomic<int>, kCaches> claims_{};
  std::size_t index_ = 0;
};

}  // namespace

MemoryBudget::MemoryBudget(std::size_t bytes) : caches_(kCaches), limit_(bytes) {}

MemoryBudget::~MemoryBudget() {
  flush_caches();
  for (const std::span<std::byte> slab : slabs_) unmap_pages(slab.data(), slab.size());
}

bool MemoryBudget::try_reserve(std::size_t bytes) {
  return try_reserve_free(bytes) || (flush_caches() && try_reserve_free(bytes));
}

std::byte* MemoryBudget::try_take_block() {
  ThreadCache& cache = own_cache();
  if (const std::lock_guard lock(cache.mutex); !cache.blocks.empty()) {
    std::byte* const block = cache.blocks.back();
    cache.blocks.pop_back();
    return block;
  }
  std::byte* const block = try_take_free_block();
  return block != nullptr || !flush_caches() ? block : try_take_free_block();
}

void MemoryBudget::return_block(std::byte* block) {
  ThreadCache& cache = own_cache();
  if (const std::lock_guard lock(cache.mutex); cache.blocks.size() < cache.blocks.capacity()) {
    cache.blocks.push_back(block);
    return;
  }
  free_block(block);
}

MemoryBudget::ThreadCache& MemoryBudget::own_cache() {
  thread_local const CacheClaim claim;
  return caches_[claim.index()];
}

bool MemoryBudget::flush_caches() {
  bool any = false;
  for (ThreadCache& cache : caches_) {
    const std::lock_guard lock(cache.mutex);
    any = any || !cache.blocks.empty() || !cache.huge_pages.empty();
    for (std::byte* const block : cache.blocks) free_block(block);
    for (std::byte* const page : cache.huge_pages) unmap({page, kHugePageBytes});
    cache.blocks.clear();
    cache.huge_pages.clear();
  }
  return any;
}

bool MemoryBudget::try_reserve_free(std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  if (bytes > limit_ - used_) return false;
  used_ += bytes;
  peak_ = std::max(peak_, used_);
  drop_idle_blocks(limit_ - used_);
  return true;
}

void MemoryBudget::release(std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  used_ -= bytes;
}

std::byte* MemoryBudget::try_take_free_block() {
  const std::lock_guard lock(mutex_);
  if (kBlockBytes > limit_ - used_) return nullptr;
  std::vector<std::byte*>& source = idle_blocks_.empty() ? fresh_blocks_ : idle_blocks_;
  if (source.empty() && !try_add_slab()) return nullptr;
  std::byte* const block = source.back();
  source.pop_back();
  used_ += kBlockBytes;
  peak_ = std::max(peak_, used_);
  return block;
}

void MemoryBudget::free_block(std::byte* block) {
  const std::lock_guard lock(mutex_);
  used_ -= kBlockBytes;
  idle_blocks_.push_back(block);
}

std::size_t MemoryBudget::peak() const {
  const std::lock_guard lock(mutex_);
  return peak_;
}

// Each slab is a mapping, and Linux allows a process 65,530 of them, so slabs grow with the pool. They grow slowly,
// because a limit on address space counts their untouched blocks too.
bool MemoryBudget::try_add_slab() {
  constexpr std::size_t kLargestSlabBytes = std::size_t{1} << 30;
  const std::size_t wanted = std::clamp(std::bit_floor(slab_bytes_ / 8), kHugePageBytes, kLargestSlabBytes);
  for (std::size_t bytes = wanted; bytes >= kHugePageBytes; bytes /= 2) {
    std::byte* const slab = try_map_pages(bytes);
    if (slab == nullptr) continue;
    slabs_.emplace_back(slab, bytes);
    slab_bytes_ += bytes;
    for (std::size_t end = bytes; end > 0; end -= kBlockBytes) fresh_blocks_.push_back(slab + end - kBlockBytes);
    return true;
  }
  was_refused_ = true;
  return false;
}

// Gives idle blocks back to the system until no more than `bytes` of them are resident. The system frees whole pages,
// so where a page is larger than a block, all its blocks must be idle.
void MemoryBudget::drop_idle_blocks(std::size_t bytes) {
  if (idle_blocks_.size() * kBlockBytes <= bytes) return;
  const std::size_t unit = std::max(page_bytes(), kBlockBytes);
  const auto blocks = static_cast<std::ptrdiff_t>(unit / kBlockBytes);
  if (blocks > 1) std::ranges::sort(idle_blocks_);
  for (auto end = std::ssize(idle_blocks_); end >= blocks && idle_blocks_.size() * kBlockBytes > bytes;) {
    const auto first = idle_blocks_.begin() + (end - blocks);
    const bool is_whole_unit =
        reinterpret_cast<std::uintptr_t>(*first) % unit == 0 && first[blocks - 1] == *first + unit - kBlockBytes;
    end -= is_whole_unit ? blocks : 1;
    if (!is_whole_unit) continue;
    discard_pages(*first, unit);
    fresh_blocks_.insert(fresh_blocks_.end(), first, first + blocks);
    idle_blocks_.erase(first, first + blocks);
  }
}

std::byte* MemoryBudget::try_allocate(std::size_t bytes) {
  if (bytes == kBlockBytes) return try_take_block();
  ThreadCache& cache = own_cache();
  if (const std::lock_guard lock(cache.mutex); bytes == kHugePageBytes && !cache.huge_pages.empty()) {
    std::byte* const page = cache.huge_pages.back();
    cache.huge_pages.pop_back();
    return page;
  }
  if (!try_reserve(bytes)) return nullptr;
  std::byte* const start = try_map_pages(bytes);
  if (start == nullptr) {
    was_refused_ = true;
    release(bytes);
    return nullptr;
  }
  // A huge page under the last bytes would make more memory resident than has been reserved.
  if (const std::size_t tail = bytes % kHugePageBytes; tail > 0) forbid_huge_pages(start + bytes - tail, tail);
  return start;
}

void MemoryBudget::deallocate(std::span<std::byte> bytes) {
  if (bytes.size() == kBlockBytes) return return_block(bytes.data());
  ThreadCache& cache = own_cache();
  if (const std::lock_guard lock(cache.mutex);
      bytes.size() == kHugePageBytes && cache.huge_pages.size() < cache.huge_pages.capacity()) {
    return cache.huge_pages.push_back(bytes.data());
  }
  unmap(bytes);
}

void MemoryBudget::unmap(std::span<std::byte> bytes) {
  unmap_pages(bytes.data(), bytes.size());
  release(bytes.size());
}

std::optional<BudgetedMemory> BudgetedMemory::try_take(MemoryBudget& budget, std::size_t bytes) {
  const std::size_t unit = bytes <= MemoryBudget::kBlockBytes ? MemoryBudget::kBlockBytes : page_bytes();
  bytes = std::max((bytes + unit - 1) / unit * unit, unit);
  std::byte* const start = budget.try_allocate(bytes);
  if (start == nullptr) return std::nullopt;
  return BudgetedMemory(budget, {start, bytes});
}

BudgetedMemory::~BudgetedMemory() {
  if (!bytes_.empty()) budget_->deallocate(bytes_);
}

}  // namespace slidestar
