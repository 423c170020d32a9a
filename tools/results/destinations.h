// Keeps the output files from replacing anything of value. Bad names are refused before a long run, not at its end.
#pragma once

#include <string_view>

#include "tools/results/output.h"

namespace slidestar {

/// The files of --stats and --html.
enum class Report { kStatistics, kPage };

/// Throws if --output, --stats or --html would replace an input, each other or somebody's own file, lies in a folder
/// that cannot be written, or has a name that promises a kind of file which is not written.
void check_destinations(const OutputSettings& settings, const std::vector<std::string>& inputs);

/// Throws if the file has come to hold something else since the run began.
void write_report(Report report, const OutputSettings& settings, std::string_view text);

}  // namespace slidestar
