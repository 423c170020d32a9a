// Turns the text of --partition into a configuration: a preset that comes with the program, or the user's own groups.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "pdb/partitions/candidates.h"

namespace slidestar {

inline constexpr std::string_view kLargePreset = "large";

/// All that a PdbConfig follows from. It takes microseconds to make, where the configuration may take 50 ms.
struct PartitionChoice {
  Puzzle puzzle;
  std::vector<Partition> partitions{};  ///< With their reflections.
  Candidates candidates = Candidates::kNone;
  bool has_backward_configs = false;

  friend bool operator==(const PartitionChoice&, const PartitionChoice&) = default;
};

/// The text of a partition cannot be read, or does not suit the board.
class BadPartition : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// `partition` is empty or "default", a preset's name, or groups of the user's tile numbers such as "1-7/8-15" or
/// "1,2,5,6/3,4,7,8", with "+" between several partitions. Throws BadPartition, or std::invalid_argument for a size
/// that cannot have pattern databases.
PartitionChoice choose_partitions(const Canonical& canonical, std::string_view partition);

PdbConfig make_pdb_config(const PartitionChoice& choice);
inline PdbConfig make_pdb_config(const Canonical& canonical, std::string_view partition) {
  return make_pdb_config(choose_partitions(canonical, partition));
}

/// "default" comes first, and "small", of a few MB at most, is always there. The size must allow pattern databases.
std::vector<std::string> preset_names(const Puzzle& puzzle);

}  // namespace slidestar
