// The program `slidestar-mpi`: `solve` on all ranks of an MPI job. Rank 0 alone reads, writes and gives the exit code.
#include <mpi.h>

#include <optional>
#include <stdexcept>
#include <thread>

#include "tools/arguments/solver_setup.h"
#include "tools/commands/commands.h"
#include "tools/mpi/coordinator.h"
#include "tools/mpi/host_share.h"
#include "tools/mpi/worker.h"
#include "tools/process/console.h"
#include "tools/process/ending.h"
#include "tools/results/destinations.h"

namespace slidestar {
namespace {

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
