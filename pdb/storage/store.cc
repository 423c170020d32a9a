#include "pdb/storage/store.h"

#include <algorithm>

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

PdbStore::Entry& PdbStore::entry(const PartitionChoice& choice) {
  const std::lock_guard lock(mutex_);
  if (const auto known = std::ranges::find(entries_, choice, &Entry::choice_); known != entries_.end()) return *known;
  return entries_.emplace_back(choice);
}

void PdbStore::plan(Entry& entry) const {
  std::call_once(entry.planning_, [&] {
    entry.config_ = make_pdb_config(entry.choice_);
    entry.build_cost_ = folder_.cost_of_missing(entry.config_);
  });
}

const BuildCost& PdbStore::build_cost(Entry& entry) const {
  plan(entry);
  return entry.build_cost_;
}

bool PdbStore::fits_memory(Entry& entry, std::uint64_t search_bytes) const {
  const BuildCost& cost = build_cost(entry);
  return cost.stored_bytes + cost.disk_bytes <= available_memory_ - std::min(search_bytes, available_memory_);
}

void PdbStore::load(Entry& entry, const std::stop_token& stop) {
  entry.loading_.run_once(stop, [&] {
    const Clock::time_point start = Clock::now();
    if (start < entry.retry_at_) throw TablesUnavailable(*entry.failure_);
    const LoadTimer timer(*this);
    plan(entry);
    try {
      entry.collection_ = folder_.load(entry.config_);
    } catch (const TablesUnavailable& failure) {
      // A build may fail only at its end, and must not be repeated for every board of a batch.
      constexpr int kPauseFactor = 20;
      entry.failure_ = failure;
      entry.retry_at_ = Clock::now() + kPauseFactor * (Clock::now() - start);
      entry.nodes_without = 0;  // Later boards must do without for as long again.
      throw;
    }
    for (const auto& database : entry.collection_->databases()) entry.bytes_ += database->payload().size();
    entry.awaits_copy_ = most_to_copy_ > 0;
    entry.loaded_.store(entry.collection_.get(), std::memory_order_release);
  });
}

void PdbStore::copy_to_huge_pages(Entry& entry) {
  entry.copying_.run_once({}, [&] {
    const LoadTimer timer(*this);
    for (const auto& database : entry.collection_->databases())
      copy_once(database->pages(), database->payload().size());
    entry.awaits_copy_ = false;
  });
}

void PdbStore::copy_once(const Pages& pages, std::uint64_t payload_bytes) {
  {
    const std::lock_guard lock(mutex_);
    if (copied_bytes_ + payload_bytes > most_to_copy_ || !copied_.insert(&pages).second) return;
    copied_bytes_ += payload_bytes;
  }
  parallel_for(pages.parts(), [&](std::size_t part) { pages.copy_to_huge_pages(part); });
}

// A ladder loads a database only after a long enough search, so it is copied at once.
std::shared_ptr<VariantLadder> PdbStore::ladder(const Variant& variant) {
  constexpr std::size_t kLaddersKept = 16;  // Every board of a file may bring a goal of its own.
  const auto open = [this](const std::vector<VariantGroup>& groups) {
    const LoadTimer timer(*this);
    VariantPdbs databases = folder_.load(groups);
    for (const auto& database : databases) {
      if (database->payload().size() >= kHugePageBytes) copy_once(database->pages(), database->payload().size());
    }
    const std::lock_guard lock(mutex_);  // They die with their ladder, and others may get their addresses.
    for (const auto& database : databases) copied_.erase(&database->pages());
    return databases;
  };
  const std::lock_guard lock(mutex_);
  const auto known = std::ranges::find(ladders_, variant, &VariantLadder::variant);
  if (known != ladders_.end()) return *known;
  if (ladders_.size() == kLaddersKept) ladders_.pop_back();
  return ladders_.emplace_front(std::make_shared<VariantLadder>(variant, folder_, open));
}

std::uint64_t PdbStore::copied_bytes() const {
  const std::lock_guard lock(mutex_);
  return copied_bytes_;
}

double PdbStore::load_seconds() const {
  const std::lock_guard lock(mutex_);
  return load_seconds_ + (loads_running_ > 0 ? seconds_since(loading_since_) : 0);
}

}  // namespace slidestar
