// Linux allows a process only so many mappings of memory, 65,530 by default.
#pragma once

#include <algorithm>
#include <cstddef>
#include <fstream>
#include <iterator>

namespace slidestar::test {

inline std::ptrdiff_t count_mappings() {
  std::ifstream lines("/proc/self/maps");
  return std::count(std::istreambuf_iterator<char>(lines), {}, '\n');
}

}  // namespace slidestar::test
