// The commands. Each returns the exit code, and throws for a wrong call or a file that cannot be read or written.
#pragma once

#include "tools/arguments/settings.h"
#include "tools/process/exit_code.h"

namespace slidestar {

int run_solve(const Settings& settings);
int run_inspect(const Settings& settings);
int run_compare(const Settings& settings);
int run_scramble(const Settings& settings);
int run_check(const Settings& settings);
int run_hint(const Settings& settings);
int run_summary(const Settings& settings);
int run_merge(const Settings& settings);
int run_pdb_build(const Settings& settings);
int run_pdb_list(const Settings& settings);
int run_pdb_verify(const Settings& settings);

}  // namespace slidestar
