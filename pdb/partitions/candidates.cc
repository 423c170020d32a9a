#include "pdb/partitions/candidates.h"

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "pdb/database/database.h"

namespace slidestar {
namespace {

constexpr int kSmallestGroup = 3;
constexpr int kUsualGroup = 6;  // Smaller groups have databases of 1 MB at most, so any of them can be afforded.
constexpr int kLargestGroup = 7;

// The seven-tile patterns that occur most often in compact partitions of 5x5. All but two leave the blank free, and so
// serve both directions. Users have these stored, so they are listed and not elected.
constexpr std::array<Pattern, 8> kLargePatterns = {{{{5, 5}, 0xef, 4},
                                                    {{5, 5}, 0x4e7, 3},
                                                    {{5, 5}, 0x8e7, 3},
                                                    {{5, 5}, 0xce6, 0},
                                                    {{5, 5}, 0x10e7, 3},
                                                    {{5, 5}, 0x18c7, 3},
                                                    {{5, 5}, 0x18e3, 2},
                                                    {{5, 5}, 0x18e6, 0}}};

// Two tiles beside the blank's home count as a pair too: together they decide how the blank can get there.
int touching_pairs(const Puzzle& puzzle, CellSet group) {
  const CellShifter shifter(puzzle.size);
  int beside_blank = 0;
  for (const Move move : kMoves)
    beside_blank += std::popcount(group & shifter.shift(cell_bit(puzzle.blank_home), move));
  return std::popcount(group & shifter.shift(group, Move::kRight)) +
         std::popcount(group & shifter.shift(group, Move::kDown)) + (beside_blank >= 2 ? 1 : 0);
}

std::vector<CellSet> compact_groups(const Puzzle& puzzle, int group_size) {
  const CellShifter shifter(puzzle.size);
  const CellSet tiles = all_tiles(puzzle);
  std::set<CellSet> groups;
  for (const int tile : cells_of(tiles)) groups.insert(cell_bit(tile));
  for (int size = 1; size < group_size; ++size) {
    for (const CellSet group : std::exchange(groups, {})) {
      for (const Move move : kMoves) {
        for (const int tile : cells_of(shifter.shift(group, move) & tiles & ~group))
          groups.insert(group | cell_bit(tile));
      }
    }
  }
  std::vector<CellSet> compact;
  for (const CellSet group : groups) {
    if (group_size < 4 || touching_pairs(puzzle, group) >= group_size) compact.push_back(group);
  }
  return compact;
}

std::vector<CellSet> compact_groups_up_to(const Puzzle& puzzle, int largest) {
  std::vector<CellSet> groups;
  for (int size = kSmallestGroup; size <= largest; ++size) {
    std::ranges::copy(compact_groups(puzzle, size), std::back_inserter(groups));
  }
  return groups;
}

int touching_pairs(const Puzzle& puzzle, const Partition& partition) {
  int pairs = 0;
  for (const CellSet group : partition) pairs += touching_pairs(puzzle, group);
  return pairs;
}

// Lists the ways to cover the tiles that are `left` with up to `count` of the groups, of which none has more than
// `largest` tiles.
void cover(CellSet left, int count, int largest, const std::vector<CellSet>& groups, Partition& chosen,
           std::vector<Partition>& covers) {
  if (left == 0) covers.push_back(chosen);
  if (left == 0 || std::popcount(left) > count * largest) return;
  for (const CellSet group : groups) {
    if ((group & ~left) != 0 || (group & left & -left) == 0) continue;  // The first tile left must go somewhere.
    chosen.push_back(group);
    cover(left ^ group, count - 1, largest, groups, chosen, covers);
    chosen.pop_back();
  }
}

// The partitions into as few groups as their size allows: the most compact first, and one of each two reflections.
std::vector<Partition> ranked_covers(const Puzzle& puzzle, const std::vector<CellSet>& groups, int largest) {
  const CellSet tiles = all_tiles(puzzle);
  std::vector<Partition> covers;
  Partition chosen;
  cover(tiles, (std::popcount(tiles) + largest - 1) / largest, largest, groups, chosen, covers);

  std::set<Partition> distinct;
  for (Partition& partition : covers) {
    Partition image = partition;
    for (CellSet& group : image) group = image_of(group, puzzle.size, reflection_of(puzzle).value_or(Symmetry{}));
    std::ranges::sort(partition);
    std::ranges::sort(image);
    distinct.insert(std::min(partition, image));
  }
  std::vector<Partition> ranked(distinct.begin(), distinct.end());
  std::ranges::stable_sort(ranked, std::greater(), [&](const Partition& each) { return touching_pairs(puzzle, each); });
  return ranked;
}

// One puzzle for each home of the blank, but for those that are a rotation or reflection of an earlier one.
std::vector<Puzzle> distinct_puzzles(Size size) {
  std::vector<Puzzle> puzzles;
  for (int cell = 0; cell < size.cells(); ++cell) {
    const auto has_earlier_image = [&](Symmetry each) {
      return each.image(size) == size && each.image(size, cell) < cell;
    };
    if (std::ranges::none_of(kSymmetries, has_earlier_image)) puzzles.push_back({size, cell});
  }
  return puzzles;
}

// Adds the partition's patterns unless there would be more than `most`. Returns whether they are all there.
bool try_add_patterns(const Puzzle& puzzle, const Partition& partition, std::vector<Pattern>& stock, std::size_t most) {
  const std::size_t before = stock.size();
  add_patterns(puzzle, partition, stock);
  if (stock.size() <= std::max(most, before)) return true;
  stock.resize(before);
  return false;
}

// The patterns of the most compact partitions: first for the forward search, and then for each backward one in turn.
std::vector<Pattern> stock_of_sixes(const PdbConfig& config) {
  constexpr std::size_t kMostForward = 36;
  constexpr std::size_t kMostInAll = 56;
  std::vector<Pattern> stock = config.patterns();
  for (const Partition& partition : compact_partitions(config.puzzle, kUsualGroup)) {
    try_add_patterns(config.puzzle, partition, stock, kMostForward);
  }
  std::vector<std::pair<Puzzle, std::vector<Partition>>> backward;
  std::size_t longest = 0;
  for (const Puzzle& puzzle : distinct_puzzles(config.puzzle.size)) {
    longest = std::max(longest, backward.emplace_back(puzzle, compact_partitions(puzzle, kUsualGroup)).second.size());
  }
  for (std::size_t rank = 0; rank < longest && stock.size() < kMostInAll; ++rank) {
    for (const auto& [puzzle, partitions] : backward) {
      if (rank < partitions.size()) try_add_patterns(puzzle, partitions[rank], stock, kMostInAll);
    }
  }
  return stock;
}

// Tiles in three groups of up to seven have far more compact partitions than 1 GB of databases can serve. So the
// partitions vote, one pattern after another. A vote counts more the more compact the partition is, and the less it
// lacks.
class SevensElection {
 public:
  explicit SevensElection(const PdbConfig& config) : size_(config.puzzle.size) {
    constexpr std::uint64_t kWeightOfForward = 3;  // Every board can use it, but only one of the backward problems.
    add_voters(config.puzzle, kWeightOfForward);
    for (const Puzzle& puzzle : distinct_puzzles(size_)) add_voters(puzzle, 1);
    for (const Pattern& pattern : config.patterns()) elect(pattern);
    while (const std::optional<Pattern> winner = vote()) elect(*winner);
  }

  [[nodiscard]] const std::vector<Pattern>& stock() const { return stock_; }

 private:
  struct Voter {
    std::uint64_t weight;
    std::vector<Pattern> missing{};
  };

  void add_voters(const Puzzle& puzzle, std::uint64_t weight) {
    const std::vector<CellSet> groups = compact_groups_up_to(puzzle, kLargestGroup);
    for (const Partition& partition : ranked_covers(puzzle, groups, kLargestGroup)) {
      Voter& voter = voters_.emplace_back(Voter{weight << touching_pairs(puzzle, partition)});
      add_patterns(puzzle, partition, voter.missing);
      std::erase_if(voter.missing, [](const Pattern& pattern) { return pattern.tile_count() < kUsualGroup; });
    }
  }

  std::int64_t bytes_of(const Pattern& pattern) {
    std::int64_t& bytes = bytes_by_tile_count_[pattern.tile_count()];
    if (bytes == 0) bytes = static_cast<std::int64_t>(estimated_header(pattern).file_bytes());
    return bytes;
  }

  void elect(const Pattern& pattern) {
    stock_.push_back(pattern);
    bytes_left_ -= bytes_of(pattern);
    for (Voter& voter : voters_) std::erase(voter.missing, pattern);
  }

  // Nothing once no partition fits the bytes that are left.
  std::optional<Pattern> vote() {
    std::map<std::pair<CellSet, int>, std::uint64_t> votes;
    for (const Voter& voter : voters_) {
      std::int64_t bytes = 0;
      for (const Pattern& pattern : voter.missing) bytes += bytes_of(pattern);
      if (bytes == 0 || bytes > bytes_left_) continue;
      for (const Pattern& pattern : voter.missing) {
        votes[{pattern.homes, pattern.blank_home}] += voter.weight * (kMostBytes / bytes) / voter.missing.size();
      }
    }
    if (votes.empty()) return std::nullopt;
    const auto [homes, blank_home] = std::ranges::max_element(votes, {}, [](auto& each) { return each.second; })->first;
    return Pattern{size_, homes, blank_home};
  }

  static constexpr std::int64_t kMostBytes = 960'000'000;  // The smaller groups take the rest of 1 GB.

  Size size_;
  std::vector<Voter> voters_;
  std::array<std::int64_t, kMaxPatternTiles + 1> bytes_by_tile_count_{};
  std::int64_t bytes_left_ = kMostBytes;
  std::vector<Pattern> stock_;
};

std::vector<Pattern> stock_of(const PdbConfig& config, Candidates kind) {
  if (kind == Candidates::kSevens) return SevensElection(config).stock();
  std::vector<Pattern> stock = stock_of_sixes(config);
  if (kind == Candidates::kLarge) stock.insert(stock.end(), kLargePatterns.begin(), kLargePatterns.end());
  return stock;
}

// The partitions that the stock serves, with their reflections. Beside groups of seven, any small group will do.
std::vector<Partition> candidates_from(const Puzzle& puzzle, const std::vector<Pattern>& stock, Candidates kind) {
  const bool has_sevens = kind != Candidates::kSixes;
  const int largest = has_sevens ? kLargestGroup : kUsualGroup;
  std::vector<CellSet> groups = compact_groups_up_to(puzzle, largest);
  std::erase_if(groups, [&](CellSet group) {
    if (has_sevens && std::popcount(group) < kUsualGroup) return false;
    return std::ranges::count(stock, canonical_pattern(puzzle, group).pattern) == 0;
  });
  std::vector<Partition> candidates;
  for (const Partition& each : ranked_covers(puzzle, groups, largest)) add_with_reflection(puzzle, each, candidates);
  return candidates;
}

// The same candidates on a rotated or reflected board. The first two become the default partitions.
PdbConfig transformed(const Puzzle& puzzle, std::vector<Partition> candidates, Symmetry symmetry) {
  const Size size = puzzle.size;
  PdbConfig image{{size, symmetry.image(size, puzzle.blank_home)}, {}, std::move(candidates)};
  for (Partition& candidate : image.candidates) {
    for (CellSet& group : candidate) group = image_of(group, size, symmetry);
    if (image.partitions.size() < 2) image.partitions.push_back(candidate);
  }
  return image;
}

}  // namespace

std::vector<Partition> compact_partitions(const Puzzle& puzzle, int group_size) {
  std::vector<CellSet> groups = compact_groups(puzzle, group_size);
  if (const int odd_tiles = (puzzle.size.cells() - 1) % group_size; odd_tiles > 0) {
    for (const CellSet group : compact_groups(puzzle, odd_tiles)) groups.push_back(group);
  }
  return ranked_covers(puzzle, groups, group_size);
}

void add_candidates(PdbConfig& config, Candidates kind) {
  if (kind == Candidates::kNone) return;
  const Size size = config.puzzle.size;
  const std::vector<Pattern> stock = stock_of(config, kind);
  config.candidates = candidates_from(config.puzzle, stock, kind);
  // A plan needs some, and with the blank's home in mid-board there may be no compact ones.
  for (const Partition& each : config.partitions) add_with_reflection(config.puzzle, each, config.candidates);
  config.backward.resize(size.cells());
  for (const Puzzle& puzzle : distinct_puzzles(size)) {
    const std::vector<Partition> candidates = candidates_from(puzzle, stock, kind);
    for (const Symmetry symmetry : kSymmetries) {
      if (symmetry.image(size) != size) continue;
      config.backward[symmetry.image(size, puzzle.blank_home)] = transformed(puzzle, candidates, symmetry);
    }
  }
}

}  // namespace slidestar
