// The scheduler of a process that searches its boards alone.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tools/solving/board_scheduler.h"
#include "tools/solving/solve_run.h"

namespace slidestar {

class LocalScheduler final : public BoardScheduler {
 public:
  explicit LocalScheduler(SolveRun& run) : run_(run), stop_(run.stop_token()) {}

  void begin(const SolveTask& task, Options& options) override;
  std::optional<NodeCounts> conclude(bool lacks_tables) override;
  [[nodiscard]] bool splits_searches() const override { return run_.has_output_file(); }
  [[nodiscard]] bool is_next_to_write() const override { return run_.written() == ticket_; }

  std::optional<int> next_unit(const SplitIteration& iteration) override;
  void finish_unit(const SplitIteration& iteration, int unit, const NodeCounts& nodes) override;
  void save_promising(const SplitIteration& iteration, const std::vector<Path>& paths) override;
  std::vector<Path> load_promising(const SplitIteration& iteration) override;

 private:
  static constexpr int kSearcher = 0;

  SolveRun& run_;
  const std::stop_token stop_;
  std::uint64_t ticket_ = 0;
  std::uint64_t index_ = 0;
  bool was_used_ = false;
};

}  // namespace slidestar
