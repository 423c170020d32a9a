// The program `slidestar`.
#include <stdexcept>

#include "tools/arguments/command_line.h"
#include "tools/commands/commands.h"
#include "tools/commands/solver_setup.h"
#include "tools/process/exit_code.h"
#include "tools/process/signals.h"
#include "tools/results/destinations.h"

namespace slidestar {
namespace {

int run_command(const Settings& settings) {
  check_destinations(settings);
  switch (settings.command) {
    case Command::kInspect:
      return run_inspect(settings);
    case Command::kCompare:
      return run_compare(settings);
    case Command::kScramble:
      return run_scramble(settings);
    case Command::kCheck:
      return run_check(settings);
    case Command::kHint:
      return run_hint(settings);
    case Command::kSolve:
      return run_solve(settings);
    case Command::kSummary:
      return run_summary(settings);
    case Command::kMerge:
      return run_merge(settings);
    case Command::kPdbBuild:
      return run_pdb_build(settings);
    case Command::kPdbList:
      return run_pdb_list(settings);
    case Command::kPdbVerify:
      return run_pdb_verify(settings);
  }
  throw std::logic_error("unknown command");
}

}  // namespace
}  // namespace slidestar

int main(int argc, char** argv) {
  using namespace slidestar;
  const int code = exit_code_of([&] {
    handle_signals();
    const auto settings = parse_command_line(argc, argv);
    return settings ? with_thread_limit(settings->threads, [&] { return run_command(*settings); }) : kExitSuccess;
  });
  die_if_interrupted();
  return code;
}
