// The commands. Each has a file, which declares its flags and does its work. That work returns the exit code, and
// throws for a wrong call or a file that cannot be read or written.
#pragma once

#include "tools/arguments/flags.h"

namespace slidestar {

struct SolveSettings;

/// `slidestar-mpi` has these flags too, and other work.
void add_solve_command(Flags& program, std::function<int(const SolveSettings&)> work);
int run_solve(const SolveSettings& settings);

void add_inspect_command(Flags& program);
void add_compare_command(Flags& program);
void add_scramble_command(Flags& program);
void add_check_command(Flags& program);
void add_hint_command(Flags& program);
void add_summary_command(Flags& program);
void add_merge_command(Flags& program);
void add_pdb_commands(Flags& program);

}  // namespace slidestar
