// The program `slidestar-mpi`: `solve` on all ranks of an MPI job. Rank 0 alone reads, writes and gives the exit code.
#include <mpi.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <thread>
#include <utility>
#include <vector>

#include "core/system/process.h"
#include "core/system/resources.h"
#include "pdb/storage/folder.h"
#include "tools/arguments/solver_setup.h"
#include "tools/commands/commands.h"
#include "tools/mpi/coordinator.h"
#include "tools/mpi/worker.h"
#include "tools/process/console.h"
#include "tools/process/ending.h"
#include "tools/results/output.h"

namespace slidestar {
namespace {

// ---- A rank's share of its host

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

/// Divides a host's cores and memory among its ranks, all of which must call it. Fills in --threads and --memory where
/// they were not given. Sets --share-tables, unless the rank has its NUMA nodes to itself and there is room for a copy.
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

// ---- The run

int solve_on_rank(const SolveSettings& settings, int rank, int ranks) {
  int code = kExitSuccess;
  int threads = 0;
  MPI_Allreduce(&settings.machine.threads, &threads, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  Messenger messenger(rank);
  Worker worker(settings, messenger, threads);
  Coordinator coordinator(settings, messenger, ranks, threads);
  messenger.open([&](int sender, std::string_view values) {
    const auto kind = deserialize<Message>(values);
    is_for_worker(kind) ? worker.receive(kind, values) : coordinator.receive(sender, kind, values);
  });
  std::jthread working([&] { worker.run(); });
  if (rank == kCoordinatorRank) code = exit_code_of([&] { return coordinator.run(); });
  working.join();
  messenger.close();
  return code;
}

int run_rank(int argc, char** argv, int threading) {
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);

  std::optional<SolveSettings> settings;
  const auto read_arguments = [&] {
    Flags program("Shortest solutions of sliding-tile puzzles, on all ranks of an MPI job.",
                  "  mpirun --bind-to none slidestar-mpi solve boards.txt --output results.jsonl");
    add_solve_command(program, [&](const SolveSettings& given) {
      if (threading < MPI_THREAD_SERIALIZED) throw std::runtime_error("this MPI library does not support threads");
      if (rank == kCoordinatorRank) {
        check_destinations(given.output, given.input.files_read());
        check_search(given.options, given.input);
      }
      settings = given;
      return kExitSuccess;
    });
    return program.run(argc, argv);
  };
  // Rank 0 reads the arguments first, so that help and errors are printed once.
  const int code = rank == kCoordinatorRank ? exit_code_of(read_arguments) : kExitSuccess;
  int may_start = settings ? 1 : 0;
  MPI_Bcast(&may_start, 1, MPI_INT, kCoordinatorRank, MPI_COMM_WORLD);
  if (may_start == 0) return code;
  if (rank != kCoordinatorRank) read_arguments();

  const bool has_limit = settings.value().machine.threads > 0;
  take_share_of_host(settings->machine);
  if (!has_limit) limit_threads(settings->machine.threads);
  return solve_on_rank(*settings, rank, ranks);
}

}  // namespace
}  // namespace slidestar

int main(int argc, char** argv) {
  const int signals = slidestar::exit_code_of([] { return slidestar::handle_signals(), slidestar::kExitSuccess; });
  if (signals != slidestar::kExitSuccess) return signals;
  int threading = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &threading);
  try {
    const int code = slidestar::run_rank(argc, argv, threading);
    MPI_Finalize();
    slidestar::die_if_interrupted();
    return code;
  } catch (const std::exception& error) {
    slidestar::print_error(error.what());
    return MPI_Abort(MPI_COMM_WORLD, slidestar::kExitError);
  }
}
