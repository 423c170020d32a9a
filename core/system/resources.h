// This process: its names, its environment, and how much of the machine it may use. The affinity mask does not show a
// container's or a scheduler's quota, so the control groups (versions 1 and 2) are read here.
#pragma once

#include <bitset>
#include <cstdint>
#include <filesystem>
#include <string>

namespace slidestar {

/// The cores of the affinity mask, or the CPU quota rounded up if that is less. `root` is where proc and sys are.
int available_threads(const std::filesystem::path& root = "/");

/// `wanted`, or fewer if limits on processes or on address space leave no room for so many. The calling thread is one
/// of them. Ask before an arena starts its threads, because the process is aborted when one cannot start.
int startable_threads(int wanted);

/// The bytes that the system could give without swapping, or what is left of a limit on memory or on address space.
std::uint64_t available_memory(const std::filesystem::path& root = "/");

/// Empty if it is not set.
std::string environment_variable(const char* name);

/// For profilers and the benchmarks, which tell threads apart by it. At most 15 characters.
void name_this_thread(const char* name);

/// "HOST.PID", for the names of files in a folder that several hosts share.
std::string name_of_this_process();
/// Whether the process of that name ran on this host, and does not any more.
bool has_ended(const std::string& process);

/// Whether the system grants this process huge pages of kHugePageBytes when it asks for them.
bool has_huge_pages(const std::filesystem::path& root = "/");

/// A set of NUMA nodes, of which Linux allows so many. A node is a socket, or a part of one, with the memory beside it.
using NumaNodes = std::bitset<1024>;

/// The nodes that have a core of the affinity mask. Where the system names none, the machine is node 0.
NumaNodes own_numa_nodes(const std::filesystem::path& root = "/");

}  // namespace slidestar
