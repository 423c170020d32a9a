// Keeps the output files from replacing anything of value. Bad names are refused before a long run, not at its end.
#pragma once

#include <filesystem>
#include <string_view>

#include "tools/arguments/settings.h"

namespace slidestar {

/// Throws if --output, --stats or --html would replace an input or each other, or lies in a folder that cannot be
/// written, or if a report would replace results. Warns if the name of --output promises another format.
void check_destinations(const Settings& settings);

/// Writes the file of --stats or --html. Throws if it has come to hold results since the run began.
void write_report(const std::filesystem::path& path, std::string_view text);

/// Whether the name is that of a file that `solve` keeps beside its results: FILE.resume or a checkpoint.
bool is_side_file(const std::filesystem::path& path);

}  // namespace slidestar
