// Makes a result file fit to be carried on. FILE.resume records the input and the options that the results belong to.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/arguments/settings.h"
#include "tools/io/inputs.h"
#include "tools/io/output.h"

namespace slidestar {

/// The results that the file held before this run.
struct EarlierResults {
  std::uint64_t count = 0;
  std::uint64_t failures = 0;  ///< Invalid, or at a limit.
  std::uint64_t last_index = 0;
  bool had_same_input = false;  ///< Whether each index is known to stand for the same board and goal as before.
};

/// Begins an empty output with `header`. Otherwise checks each result against its board, taking those boards from
/// `inputs`, and cuts off a torn last line and the last boards if they lacked tables. Throws, leaving the file as it
/// is, if it belongs to other input or options.
EarlierResults begin_or_resume(const Settings& settings, const std::string& header, Inputs& inputs, Output& output);

/// Compares what the side files of these results say, where there are any. Throws if they write moves differently, and
/// warns if they seem to answer different questions.
void compare_runs(const std::vector<std::string>& result_files);

}  // namespace slidestar
