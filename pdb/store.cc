#include "pdb/store.h"

#include <tbb/task_group.h>

#include <algorithm>

#include "pdb/for_ranges.h"

namespace slidestar {

/// Adds its lifetime to load_seconds(). Loads that overlap count once.
class PdbStore::LoadTimer {
 public:
  explicit LoadTimer(PdbStore& store) : store_(store) {
    const std::lock_guard lock(store_.mutex_);
    if (store_.loads_running_++ == 0) store_.loading_since_ = Clock::now();
  }
  LoadTimer(const LoadTimer&) = delete;
  LoadTimer& operator=(const LoadTimer&) = delete;
  ~LoadTimer() {
    const std::lock_guard lock(store_.mutex_);
    if (--store_.loads_running_ == 0) store_.load_seconds_ += seconds_since(store_.loading_since_);
  }

 private:
  PdbStore& store_;
};

PdbStore::Entry& PdbStore::entry(const PdbConfig& config) {
  const std::lock_guard lock(mutex_);
  const auto known = std::ranges::find(entries_, config, &Entry::config_);
  return known != entries_.end() ? *known : entries_.emplace_back(config, folder_.cost_of_missing(config));
}

void PdbStore::load(Entry& entry) {
  tbb::collaborative_call_once(entry.loading_, [&] {
    const LoadTimer timer(*this);
    // In the caller's context, a failure elsewhere in a batch would silently cancel the generator's loops.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::task_group(context).run_and_wait([&] { entry.collection_ = folder_.load(entry.config_); });

    constexpr std::int64_t kBytesPerNode = 200;  // Copying this many costs about what huge pages save on one node.
    std::uint64_t bytes = 0;
    for (const auto& database : entry.collection_->databases()) bytes += database->payload().size();
    entry.nodes_before_copy_ = static_cast<std::int64_t>(bytes) / kBytesPerNode;
    entry.awaits_copy_ = bytes <= most_to_copy_;
    entry.loaded_.store(entry.collection_.get(), std::memory_order_release);
  });
}

double PdbStore::note_use(Entry& entry, std::uint64_t generated) {
  if (!entry.awaits_copy_.load(std::memory_order_relaxed)) return 0;
  const std::int64_t nodes_left = entry.nodes_before_copy_ -= static_cast<std::int64_t>(generated);
  if (nodes_left > 0) return 0;
  const Clock::time_point start = Clock::now();
  tbb::collaborative_call_once(entry.copying_, [&] {
    const LoadTimer timer(*this);
    for (const auto& database : entry.collection_->databases()) {
      const Pages& pages = database->pages();
      for_ranges(pages.bytes().size() / kHugePageBytes, 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t page = begin; page < end; ++page) pages.copy_to_huge_page(page);
      });
    }
    entry.awaits_copy_ = false;
  });
  return seconds_since(start);
}

double PdbStore::load_seconds() const {
  const std::lock_guard lock(mutex_);
  return load_seconds_ + (loads_running_ > 0 ? seconds_since(loading_since_) : 0);
}

}  // namespace slidestar
