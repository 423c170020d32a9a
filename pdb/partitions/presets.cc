#include "pdb/partitions/presets.h"

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "core/text/scanning.h"
#include "pdb/heuristic.h"

namespace slidestar {
namespace {

struct PartitionPreset {
  std::string_view name;
  std::vector<Partition> partitions;
  Candidates candidates = Candidates::kNone;
  bool has_backward_configs = false;  // the same preset for every other home of the blank
};

// Partitions as pictures of the board, a letter for each group. The blank's home drops out of its group, and a cell
// marked * takes its place there, so one picture serves every goal.
struct DrawnPreset {
  Size size;
  std::string_view name;
  std::vector<std::string_view> pictures;
};

const std::vector<DrawnPreset>& drawn_presets() {
  static const std::vector<DrawnPreset> presets = {
      {{4, 4}, "default", {"aaaa aaaa bbbb bbbb", "aabb aabb aabb aabb"}},
      {{4, 4}, "7-8", {"aaaa aaaa bbbb bbbb", "aabb aabb aabb aabb"}},
      {{4, 4}, "6-6-3", {"aaab aabb aabb cccb"}},
      {{4, 4}, "5-5-5", {"aaab aabb acbb cccc"}},
      {{4, 4}, "small", {"aaaa baac bbcc bbcc"}},
      {{4, 5}, "default", {"aaaa aaab ccbb ccbb ccbb", "aabb aabb aabb accc cccc"}},
      {{4, 6}, "default", {"aabb aabb aabb ccdd ccdd ccdd"}},
      {{5, 5}, "default", {"aaabb aaabb cc*bb ccddd ccddd"}},
  };
  return presets;
}

Partition read_picture(std::string_view picture, int blank_home) {
  std::map<char, CellSet> groups;
  char blank_group = 0;
  int cell = 0;
  for (const char letter : picture) {
    if (letter == ' ') continue;
    if (cell == blank_home) {
      blank_group = letter;
    } else {
      groups[letter] |= cell_bit(cell);
    }
    ++cell;
  }
  if (const auto stand_in = groups.extract('*')) groups[blank_group] |= stand_in.mapped();
  Partition partition;
  for (const auto& [letter, group] : groups) partition.push_back(group);
  return partition;
}

// Two partitions into runs of `group_size` consecutive tiles: one counted from the first tile, and one from the last.
// The board is no wider than high, so such groups are compact, and compact groups make strong databases.
std::vector<Partition> bands(const Puzzle& puzzle, std::size_t group_size) {
  std::vector<int> tiles = cells_of(all_tiles(puzzle));
  std::vector<Partition> partitions(2, Partition((tiles.size() + group_size - 1) / group_size));
  for (Partition& partition : partitions) {
    for (std::size_t i = 0; i < tiles.size(); ++i) partition[i / group_size] |= cell_bit(tiles[i]);
    std::ranges::reverse(tiles);
  }
  return partitions;
}

// The largest groups whose databases build in seconds. 16 cells get groups of 8, since two then cover the board.
int default_group_size(Size size) {
  if (size.cells() <= 10) return 9;
  if (size.cells() <= 12 || size.cells() == 16) return 8;
  return size.cells() <= 20 ? 7 : 6;
}

std::vector<PartitionPreset> partition_presets(const Puzzle& puzzle) {
  std::vector<PartitionPreset> presets = {{"default", bands(puzzle, default_group_size(puzzle.size))},
                                          {"small", bands(puzzle, puzzle.size.cells() <= 20 ? 5 : 4)}};
  for (const DrawnPreset& drawn : drawn_presets()) {
    if (drawn.size != puzzle.size) continue;
    auto preset = std::ranges::find(presets, drawn.name, &PartitionPreset::name);
    if (preset == presets.end()) preset = presets.insert(preset, {drawn.name, {}});
    preset->partitions.clear();
    for (const std::string_view picture : drawn.pictures) {
      preset->partitions.push_back(read_picture(picture, puzzle.blank_home));
    }
  }
  // Beyond 16 cells the default gets candidates, and "medium" is the same without them.
  if (const int tiles = puzzle.size.cells() - 1; tiles > 15) {
    presets.push_back({"medium", presets.front().partitions});
    // Three whole groups of seven would need too many of their databases.
    presets.front().candidates = tiles < 3 * 7 ? Candidates::kSevens : Candidates::kSixes;
  }
  if (puzzle.size == Size{5, 5}) presets.push_back({kLargePreset, presets.front().partitions, Candidates::kLarge});
  // Over all homes of the blank, the 7-8 split of a 4x4 board needs only five databases.
  presets.front().has_backward_configs = puzzle.size == Size{4, 4};
  return presets;
}

[[noreturn]] void reject_partition(const std::string& cause) { throw BadPartition("bad partition: " + cause); }

// Reads "1,2,5-7".
CellSet read_group(const Canonical& canonical, absl::string_view text, CellSet& taken) {
  const int last_tile = canonical.puzzle().size.cells() - 1;
  CellSet group = 0;
  for (const absl::string_view item : absl::StrSplit(text, absl::ByAnyChar(", "), absl::SkipEmpty())) {
    const std::vector<absl::string_view> ends = absl::StrSplit(item, '-');
    int first = 0;
    int last = 0;
    if (ends.size() > 2 || !absl::SimpleAtoi(ends.front(), &first) || !absl::SimpleAtoi(ends.back(), &last) ||
        first > last) {
      reject_partition(fmt::format("give a preset ({}) or groups of tiles such as 1-4/5,6,9",
                                   absl::StrJoin(preset_names(canonical.puzzle()), ", ")));
    }
    if (first < 1 || last > last_tile) reject_partition(fmt::format("the tiles are 1 to {}", last_tile));
    for (int tile = first; tile <= last; ++tile) {
      const CellSet home = cell_bit(canonical.home_of(tile));
      if ((taken & home) != 0) reject_partition(fmt::format("tile {} is named twice", tile));
      taken |= home;
      group |= home;
    }
  }
  if (group == 0) reject_partition("a group is empty");
  if (std::popcount(group) > kMaxPatternTiles) {
    reject_partition(fmt::format("a group may have at most {} tiles", kMaxPatternTiles));
  }
  return group;
}

PartitionPreset read_partitions(const Canonical& canonical, const std::string& text) {
  for (PartitionPreset& preset : partition_presets(canonical.puzzle())) {
    if (text.empty() || text == preset.name) return std::move(preset);
  }
  std::vector<Partition> partitions;
  for (const absl::string_view groups : absl::StrSplit(text, '+')) {
    Partition& partition = partitions.emplace_back();
    CellSet taken = 0;
    for (const absl::string_view group : absl::StrSplit(groups, '/')) {
      partition.push_back(read_group(canonical, group, taken));
    }
  }
  return {"", partitions};
}

// The literature names a partition by the sizes of its groups, so "7-9" is more likely a slip than a range of tiles.
void reject_range_like_sizes(const Puzzle& puzzle, const std::string& text, const PartitionPreset& read) {
  const std::size_t dash = text.find('-');
  const std::optional<int> first = number_in(text.substr(0, dash));
  const std::optional<int> last = number_in(text.substr(dash + 1));
  if (!read.name.empty() || dash == kNowhere || first <= 1 || !last) return;
  // Sizes add up to the number of tiles, give or take the blank. The best known are those of the 4x4.
  if (std::abs(*first + *last - (puzzle.size.cells() - 1)) > 1 && text != "7-8") return;
  reject_partition(
      fmt::format("{} reads as the sizes of groups, but is no preset ({}); for one group of these tiles, list them "
                  "with commas",
                  text, absl::StrJoin(preset_names(puzzle), ", ")));
}

}  // namespace

PartitionChoice choose_partitions(const Canonical& canonical, std::string_view partition) {
  if (!can_have_pdbs(canonical.puzzle().size)) {
    throw std::invalid_argument(
        fmt::format("a {} board cannot have pattern databases: they need two rows, two columns and at most {} cells",
                    canonical.goal().size().to_string(), kMaxPdbCells));
  }
  const std::string text(partition);
  const PartitionPreset preset = read_partitions(canonical, text);
  PartitionChoice choice{canonical.puzzle(), {}, preset.candidates, preset.has_backward_configs};
  reject_range_like_sizes(choice.puzzle, text, preset);
  for (const Partition& each : preset.partitions) add_with_reflection(choice.puzzle, each, choice.partitions);
  std::size_t groups = 0;
  for (const Partition& each : choice.partitions) groups += each.size();
  if (choice.partitions.size() > kMaxPartitions || groups > kMaxLookups) {
    reject_partition(
        fmt::format("with their reflections, there may be at most {} partitions and {} groups or lone tiles",
                    kMaxPartitions, kMaxLookups));
  }
  return choice;
}

PdbConfig make_pdb_config(const PartitionChoice& choice) {
  PdbConfig config{choice.puzzle, choice.partitions};
  const Size size = config.puzzle.size;
  add_candidates(config, choice.candidates);
  for (int cell = 0; choice.has_backward_configs && cell < size.cells(); ++cell) {
    PdbConfig& backward = config.backward.emplace_back(PdbConfig{{size, cell}});
    const PartitionPreset same = partition_presets(backward.puzzle).front();
    for (const Partition& each : same.partitions) add_with_reflection(backward.puzzle, each, backward.partitions);
  }
  return config;
}

std::vector<std::string> preset_names(const Puzzle& puzzle) {
  std::vector<std::string> names;
  for (const PartitionPreset& preset : partition_presets(puzzle)) names.emplace_back(preset.name);
  return names;
}

}  // namespace slidestar
