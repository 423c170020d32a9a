// What the library tells its user along the way.
#pragma once

#include <string>
#include <utility>

namespace slidestar {

/// A sentence in English, which names no option. Its wording may change, so decide by its kind.
struct Notice : std::string {
  enum class Kind {
    kBuildingTables,
    kWaitingForTables,      ///< Another process is building them.
    kDamagedTable,          ///< It is built again.
    kWeakerTables,          ///< The search goes on without tables that it could not get.
    kLargeTablesWouldHelp,  ///< Those of the partition "large", which are never built unasked.
    kOutOfReach,            ///< Options::best_in_seconds gives an answer, and Options::timeout_seconds ends the wait.
    kSlowMethod,            ///< The board is out of reach only of the algorithm or heuristic that was named.
  };

  Notice(Kind its_kind, std::string text) : std::string(std::move(text)), kind(its_kind) {}

  Kind kind;
};

}  // namespace slidestar
