#include "tools/mpi/host_share.h"

#include <mpi.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <utility>
#include <vector>

#include "core/system/process.h"
#include "core/system/resources.h"
#include "pdb/storage/folder.h"

namespace slidestar {
namespace {

/// What each rank of the host passed, in the order of the ranks.
template <class Value>
std::vector<Value> gather(MPI_Comm host, const Value& mine) {
  int ranks = 0;
  MPI_Comm_size(host, &ranks);
  std::vector<Value> values(ranks);
  MPI_Allgather(&mine, sizeof(Value), MPI_BYTE, values.data(), sizeof(Value), MPI_BYTE, host);
  return values;
}

// A launcher may have bound each rank to cores of its own, or several to one socket. A quota is common to all.
int share_of_cores(MPI_Comm host) {
  int place = 0;
  MPI_Comm_rank(host, &place);
  const Cores mine = own_cores();
  const std::vector<Cores> masks = gather(host, mine);

  const int cores = available_threads();
  const bool has_quota = std::cmp_less(cores, mine.count());
  const auto competes = [&](const Cores& other) { return has_quota || (other & mine).any(); };
  const int sharers = std::max(1, static_cast<int>(std::ranges::count_if(masks, competes)));
  const bool gets_spare_core = std::count_if(masks.begin(), masks.begin() + place, competes) < cores % sharers;
  return std::max(1, cores / sharers + (gets_spare_core ? 1 : 0));
}

// Linux puts memory on the node of the thread that first writes it, so such a rank's copy lies beside its cores.
bool has_numa_nodes_to_itself(MPI_Comm host) {
  const NumaNodes mine = own_numa_nodes();
  const auto overlaps = [&](const NumaNodes& other) { return (other & mine).any(); };
  return std::ranges::count_if(gather(host, mine), overlaps) == 1;
}

// A solver checks only that its own copy fits. The boards are not known yet, so any stored table may be needed.
bool stored_tables_fit(const std::filesystem::path& folder, std::uint64_t memory_bytes) try {
  std::uint64_t bytes = 0;
  for (const StoredPdb& table : PdbFolder({.path = folder}).list()) bytes += table.bytes;
  return bytes <= memory_bytes;
} catch (const std::filesystem::filesystem_error&) {
  return false;  // The first board that needs a table reports the fault.
}

}  // namespace

void take_share_of_host(SolverConfig& machine) {
  MPI_Comm host = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
  int ranks = 0;
  MPI_Comm_size(host, &ranks);
  const int cores = share_of_cores(host);
  const bool has_own_memory = has_numa_nodes_to_itself(host);
  MPI_Comm_free(&host);

  // One half of a rank's memory is for its searches, and the other for its tables.
  const std::uint64_t half_of_share = available_memory() / ranks / 2;
  const bool may_copy_tables = ranks == 1 || (has_own_memory && stored_tables_fit(machine.tables, half_of_share));
  if (machine.threads == 0) machine.threads = cores;
  if (machine.memory_bytes == 0) machine.memory_bytes = half_of_share;
  if (!may_copy_tables) machine.share_tables = true;
}

}  // namespace slidestar
