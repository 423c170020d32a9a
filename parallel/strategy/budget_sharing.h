// A* and beam searches share one memory budget. One that runs out while others hold memory is retried alone, so that no
// board hits the limit only because of the boards beside it.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <shared_mutex>

namespace slidestar {

class BudgetSharing {
 public:
  enum Access { kShared, kExclusive };

  /// A search's right to use the budget. Making one waits until that access is free.
  class Lease {
   public:
    Lease(BudgetSharing& sharing, Access access)
        : sharing_(sharing), exclusive_(sharing.leases_, std::defer_lock), shared_(sharing.leases_, std::defer_lock) {
      const std::lock_guard hold_back_newcomers(sharing.entrance_);  // Else an exclusive lease might wait for ever.
      access == kShared ? shared_.lock() : exclusive_.lock();
      number_ = ++sharing.started_;
      was_first_ = sharing.finished_ + 1 == number_;
    }
    ~Lease() { ++sharing_.finished_; }

    /// Whether another search has held a lease at any time during this one.
    [[nodiscard]] bool was_shared() const { return !was_first_ || sharing_.started_ != number_; }

   private:
    BudgetSharing& sharing_;
    std::unique_lock<std::shared_mutex> exclusive_;
    std::shared_lock<std::shared_mutex> shared_;
    std::uint64_t number_;
    bool was_first_;
  };

 private:
  std::mutex entrance_;
  std::shared_mutex leases_;
  std::atomic<std::uint64_t> started_ = 0;
  std::atomic<std::uint64_t> finished_ = 0;
};

}  // namespace slidestar
