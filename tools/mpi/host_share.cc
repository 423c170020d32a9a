#include "tools/mpi/host_share.h"

#include <mpi.h>
#include <sched.h>

#include <algorithm>
#include <vector>

#include "core/system/resources.h"

namespace slidestar {

void take_share_of_host(Settings& settings) {
  MPI_Comm host = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
  int ranks = 0;
  int place = 0;
  MPI_Comm_size(host, &ranks);
  MPI_Comm_rank(host, &place);
  cpu_set_t mine{};
  sched_getaffinity(0, sizeof(mine), &mine);
  std::vector<cpu_set_t> masks(ranks);
  MPI_Allgather(&mine, sizeof(mine), MPI_BYTE, masks.data(), sizeof(mine), MPI_BYTE, host);
  MPI_Comm_free(&host);

  // A launcher may have bound each rank to cores of its own, or several to one socket. A quota is common to all.
  const int cores = available_threads();
  const bool has_quota = cores < CPU_COUNT(&mine);
  const auto competes = [&](cpu_set_t other) {
    CPU_AND(&other, &other, &mine);
    return has_quota || CPU_COUNT(&other) > 0;
  };
  const int sharers = std::max(1, static_cast<int>(std::ranges::count_if(masks, competes)));
  const bool gets_spare_core = std::count_if(masks.begin(), masks.begin() + place, competes) < cores % sharers;

  if (settings.threads == 0) settings.threads = std::max(1, cores / sharers + (gets_spare_core ? 1 : 0));
  if (settings.memory_bytes == 0) settings.memory_bytes = available_memory() / 2 / ranks;
  settings.share_tables |= ranks > 1;
}

}  // namespace slidestar
