#include "core/system/memory_budget.h"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>

#include "core/system/pages.h"

namespace slidestar {

MemoryBudget::~MemoryBudget() {
  for (std::byte* slab : slabs_) unmap_pages(slab, kHugePageBytes);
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
  static std::atomic<std::size_t> threads_seen = 0;
  thread_local const std::size_t thread = threads_seen++;
  return caches_[thread % caches_.size()];
}

bool MemoryBudget::flush_caches() {
  bool any = false;
  for (ThreadCache& cache : caches_) {
    const std::lock_guard lock(cache.mutex);
    any = any || !cache.blocks.empty();
    for (std::byte* const block : cache.blocks) free_block(block);
    cache.blocks.clear();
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

bool MemoryBudget::try_add_slab() {
  std::byte* const slab = try_map_pages(kHugePageBytes);
  if (slab == nullptr) return false;
  slabs_.push_back(slab);
  for (std::size_t end = kHugePageBytes; end > 0; end -= kBlockBytes) fresh_blocks_.push_back(slab + end - kBlockBytes);
  return true;
}

// Gives idle blocks back to the system until no more than `bytes` of them are resident.
void MemoryBudget::drop_idle_blocks(std::size_t bytes) {
  while (idle_blocks_.size() * kBlockBytes > bytes) {
    madvise(idle_blocks_.back(), kBlockBytes, MADV_DONTNEED);
    fresh_blocks_.push_back(idle_blocks_.back());
    idle_blocks_.pop_back();
  }
}

std::optional<BudgetedMemory> BudgetedMemory::try_take(MemoryBudget& budget, std::size_t bytes) {
  constexpr std::size_t kPageBytes = 4096;
  if (bytes <= MemoryBudget::kBlockBytes) {
    std::byte* const block = budget.try_take_block();
    if (block == nullptr) return std::nullopt;
    return BudgetedMemory(budget, {block, MemoryBudget::kBlockBytes});
  }
  bytes = (bytes + kPageBytes - 1) / kPageBytes * kPageBytes;
  if (!budget.try_reserve(bytes)) return std::nullopt;
  std::byte* const start = try_map_pages(bytes);
  if (start == nullptr) {
    budget.release(bytes);
    return std::nullopt;
  }
  // A huge page under the last bytes would make more memory resident than has been reserved.
  if (const std::size_t tail = bytes % kHugePageBytes; tail > 0) madvise(start + bytes - tail, tail, MADV_NOHUGEPAGE);
  return BudgetedMemory(budget, {start, bytes});
}

BudgetedMemory::~BudgetedMemory() {
  if (bytes_.size() == MemoryBudget::kBlockBytes) {
    budget_->return_block(bytes_.data());
  } else if (!bytes_.empty()) {
    unmap_pages(bytes_.data(), bytes_.size());
    budget_->release(bytes_.size());
  }
}

}  // namespace slidestar
