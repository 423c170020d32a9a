// The results of consecutive boards, in the forms that `solve` writes. The threads that solve the boards prepare them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/solving/run_totals.h"

namespace slidestar {

struct SolveResults {
  void append(const SolveResults& later) {
    text += later.text;
    page_entries.insert(page_entries.end(), later.page_entries.begin(), later.page_entries.end());
    totals.add(later.totals);
    last_index = later.last_index;
  }
  void clear() {
    text.clear();
    page_entries.clear();
    totals = {};
  }
  [[nodiscard]] std::size_t bytes() const { return text.size(); }

  std::string text;
  std::vector<std::string> page_entries;  ///< For --html.
  RunTotals totals;
  std::uint64_t last_index = 0;
};

}  // namespace slidestar
