// The program `slidestar`.
#include "tools/commands/commands.h"
#include "tools/process/ending.h"

int main(int argc, char** argv) {
  using namespace slidestar;
  const int code = exit_code_of([&] {
    handle_signals();
    Flags program("Shortest solutions of sliding-tile puzzles.",
                  "  slidestar solve --board \"8 6 7/2 5 4/3 0 1\"\n"
                  "  slidestar scramble --size 4x4 --count 1000 --seed 1 | slidestar solve --format csv -\n"
                  "  slidestar solve --help");
    add_solve_command(program, run_solve);
    add_inspect_command(program);
    add_compare_command(program);
    add_scramble_command(program);
    add_check_command(program);
    add_hint_command(program);
    add_summary_command(program);
    add_merge_command(program);
    add_pdb_commands(program);
    return program.run(argc, argv);
  });
  die_if_interrupted();
  return code;
}
