// The program `slidestar-mpi`: `solve` on all ranks of an MPI job. Rank 0 alone reads, writes and gives the exit code.
#include <mpi.h>

#include <optional>
#include <stdexcept>
#include <thread>

#include "tools/arguments/command_line.h"
#include "tools/commands/solver_setup.h"
#include "tools/mpi/coordinator.h"
#include "tools/mpi/host_share.h"
#include "tools/mpi/worker.h"
#include "tools/process/console.h"
#include "tools/process/exit_code.h"
#include "tools/process/signals.h"
#include "tools/results/destinations.h"

namespace slidestar {
namespace {

int solve_on_rank(const Settings& settings, int rank, int ranks) {
  int code = kExitSuccess;
  int threads = 0;
  MPI_Allreduce(&settings.threads, &threads, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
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

  // Rank 0 reads the arguments first, so that help and errors are printed once.
  int code = kExitSuccess;
  int may_start = 0;
  if (rank == kCoordinatorRank) {
    code = exit_code_of([&] {
      const std::optional<Settings> settings = parse_command_line(argc, argv);
      if (!settings) return kExitSuccess;
      if (settings->command != Command::kSolve) throw std::invalid_argument("slidestar-mpi runs only solve");
      if (threading < MPI_THREAD_SERIALIZED) throw std::runtime_error("this MPI library does not support threads");
      check_destinations(*settings);
      check_search(*settings);
      may_start = 1;
      return kExitSuccess;
    });
  }
  MPI_Bcast(&may_start, 1, MPI_INT, kCoordinatorRank, MPI_COMM_WORLD);
  if (may_start == 0) return code;

  Settings settings = parse_command_line(argc, argv).value();
  take_share_of_host(settings);
  return with_thread_limit(settings.threads, [&] { return solve_on_rank(settings, rank, ranks); });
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
