// What a program needs of the system, and the library does not: its terminal, its signals and its limits.
#pragma once

#include <bitset>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "core/system/files.h"

namespace slidestar {

bool is_terminal(const File& file);
/// The width of standard error. Nothing unless it is a terminal that can erase a line.
std::optional<std::size_t> terminal_columns();

/// The bytes of a regular file, and nothing for a pipe or a device. "-" is standard input. It is not opened, which for
/// a pipe may mean to wait. Throws std::system_error if it cannot be read.
std::optional<std::uint64_t> size_of_input(const std::string& path);

void raise_limit_on_open_files();

/// A set of cores, of which the C library's masks have so many.
using Cores = std::bitset<1024>;
/// Those of the affinity mask.
Cores own_cores();

/// Keeps Ctrl-C and SIGTERM for wait_for_stop_signal(), unless they are ignored, and turns a closed pipe and a limit on
/// a file's size into errors of write(). Call it before any other thread starts.
void hold_stop_signals();
/// Returns the signal, or a number below 1 if the time runs out.
int wait_for_stop_signal(std::optional<std::chrono::seconds> most = std::nullopt);
[[noreturn]] void die_of(int signal);

}  // namespace slidestar
