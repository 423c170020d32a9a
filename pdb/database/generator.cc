// Generates a pattern database: a backward breadth-first search from the goal, over one bit for each entry.
#include <algorithm>
#include <atomic>
#include <numeric>
#include <tuple>
#include <utility>
#include <vector>

#include "core/threads/parallel_for.h"
#include "pdb/database/database.h"

namespace slidestar {
namespace {

using Word = std::uint64_t;
constexpr std::size_t kWordBits = 64;

std::size_t words_for(std::size_t bits) { return (bits + kWordBits - 1) / kWordBits; }

// What becomes of each rank when a move along a column takes a tile from one place in the arrangement to another.
class RankMaps {
 public:
  RankMaps(int tile_count, int width) {
    for (int first = 0; first < tile_count; ++first) {
      for (int last = first + 1; last < std::min(tile_count, first + width); ++last) fill(tile_count, first, last);
    }
  }

  [[nodiscard]] const std::uint32_t* map(int from_place, int to_place) const {
    return maps_[from_place][to_place].data();
  }

 private:
  void fill(int tile_count, int first, int last) {
    std::vector<std::uint32_t>& forward = maps_[first][last];
    std::vector<std::uint32_t>& backward = maps_[last][first];
    forward.resize(kFactorial[tile_count]);
    backward.resize(kFactorial[tile_count]);
    std::vector<std::uint8_t> tiles(tile_count);
    std::iota(tiles.begin(), tiles.end(), 0);
    do {
      const std::int32_t before = rank_of(tiles);
      std::int32_t after = before;
      for (int place = first + 1; place <= last; ++place) after += rank_gain(tiles[first], tiles[place]);
      forward[before] = after;
      backward[after] = before;
    } while (std::next_permutation(tiles.begin(), tiles.end()));
  }

  std::array<std::array<std::vector<std::uint32_t>, kMaxPatternTiles>, kMaxPatternTiles> maps_;
};

// Exchanges the rows and columns of a square of bits, by swapping ever smaller quarters.
void transpose_bits(std::array<Word, kWordBits>& square) {
  Word low_halves = 0xffff'ffff;
  for (std::size_t half = kWordBits / 2; half > 0; half /= 2, low_halves ^= low_halves << half) {
    for (std::size_t block = 0; block < kWordBits; block += 2 * half) {
      for (std::size_t row = block; row < block + half; ++row) {
        const Word differing = ((square[row] >> half) ^ square[row + half]) & low_halves;
        square[row] ^= differing << half;
        square[row + half] ^= differing;
      }
    }
  }
}

// While it searches, the generator keeps a bit vector for each cohort, indexed by rank, so that a horizontal
// move is a plain OR of words. Each cohort pulls from its neighbours, whose depths have the other parity, so no two
// threads write to the same vector.
class Generator {
 public:
  Generator(const Pattern& pattern, const Cohorts& cohorts)
      : header_{.pattern = pattern, .cohorts = cohorts.count()},
        cohorts_(cohorts),
        shifter_(pattern.size),
        rank_maps_(pattern.tile_count(), pattern.size.width),
        arrangements_(kFactorial[pattern.tile_count()]),
        cohort_words_(words_for(arrangements_)),
        states_(cohorts.count()),
        goal_cohort_values_(arrangements_),
        seen_(std::max<std::size_t>(states_.size() * cohort_words_ * sizeof(Word), header_.payload_bytes())),
        newest_(states_.size() * cohort_words_ * sizeof(Word)),
        values_(states_.size() * cohort_words_ * sizeof(Word)) {
    describe_cohorts();
  }

  /// Returns the header, and memory that begins with the payload.
  std::pair<PdbHeader, Pages> run(const DistanceTable::OnProgress& on_progress) {
    const std::uint32_t goal = cohorts_.index(header_.pattern.homes, header_.pattern.blank_home);
    *bits_of(seen_, goal) = *bits_of(newest_, goal) = 1;
    states_[goal].newest = states_[goal].seen = 1;
    header_.entries = 1;
    while (const std::uint64_t found = search_depth(header_.max_value + 1)) {
      header_.entries += found;
      header_.value_sum += found * ++header_.max_value;
      if (header_.max_value % 2 == 0 && states_[goal].newest != 0) note_goal_cohort_values(bits_of(newest_, goal));
      on_progress(0.99 * static_cast<double>(header_.entries) / static_cast<double>(states_.size() * arrangements_));
    }
    lay_out_by_arrangement();
    std::ranges::copy(goal_cohort_values_, &seen_.bytes()[header_.goal_cohort_values_at()]);
    std::ranges::transform(states_, &seen_.bytes()[header_.slides_towards_goal_at()], &CohortState::slide_towards_goal);
    header_.payload_checksum = payload_checksum(seen_.bytes().first(header_.payload_bytes()));
    on_progress(1);
    return {header_, std::move(seen_)};
  }

 private:
  struct CohortState {
    CellSet occupied = 0;
    CellSet region = 0;
    std::uint32_t newest = 0;  // entries found at the last depth of this cohort's parity
    std::uint32_t seen = 0;
    std::byte slide_towards_goal{};  // leads to a cohort that was reached earlier
  };

  [[nodiscard]] Word* bits_of(const Pages& bits, std::size_t cohort) const {
    return bits.as<Word>() + cohort * cohort_words_;
  }

  void describe_cohorts() {
    const Pattern& pattern = header_.pattern;
    cohorts_.for_each_set([&](CellSet occupied) {
      for (const int cell : cells_of(all_cells(pattern.size) & ~occupied)) {
        CohortState& state = states_[cohorts_.index(occupied, cell)];
        state.occupied = occupied;
        state.region |= cell_bit(cell);
      }
    });
    for (std::uint32_t cohort = 0; cohort < states_.size(); ++cohort) {
      by_parity_[shifter_.parity(states_[cohort].occupied ^ pattern.homes)].push_back(cohort);
    }
  }

  std::uint64_t search_depth(std::uint32_t depth) {
    const std::vector<std::uint32_t>& cohorts = by_parity_[depth % 2];
    std::atomic<std::uint64_t> found = 0;
    parallel_for(cohorts.size(), 32, [&](std::size_t begin, std::size_t end) {
      std::vector<Word> reached(cohort_words_);
      std::uint64_t found_here = 0;
      for (std::size_t i = begin; i < end; ++i) {
        CohortState& state = states_[cohorts[i]];
        const bool any = state.seen < arrangements_ && pull_neighbours(state, reached.data());
        state.newest = any ? keep_unseen(cohorts[i], depth, reached.data()) : 0;
        state.seen += state.newest;
        found_here += state.newest;
      }
      found += found_here;
    });
    return found;
  }

  // Sets in `reached` the arrangements that one move brings into this cohort from the newest entries of others.
  bool pull_neighbours(CohortState& state, Word* reached) const {
    bool any = false;
    for (const Move move : kMoves) {
      for (CellSet tiles = shifter_.shift(state.region, move) & state.occupied; tiles != 0; tiles &= tiles - 1) {
        const int to = std::countr_zero(tiles);
        const int from = to - offset_of(header_.pattern.size, move);
        const CellSet before = state.occupied ^ cell_bit(to) ^ cell_bit(from);
        const std::uint32_t source = cohorts_.index(before, to);
        if (states_[source].newest == 0) continue;
        if (!any && state.seen == 0) state.slide_towards_goal = Slide{to, opposite(move)}.to_byte();
        any = true;
        add_moved(bits_of(newest_, source), std::popcount(before % cell_bit(from)),
                  std::popcount(state.occupied % cell_bit(to)), reached);
      }
    }
    return any;
  }

  void add_moved(const Word* __restrict source, int from_place, int to_place, Word* __restrict reached) const {
    const std::size_t words = cohort_words_;
    if (from_place == to_place) {
      for (std::size_t word = 0; word < words; ++word) reached[word] |= source[word];
      return;
    }
    const std::uint32_t* map = rank_maps_.map(from_place, to_place);
    for (std::size_t word = 0; word < words; ++word, map += kWordBits) {
      for (Word bits = source[word]; bits != 0; bits &= bits - 1) {
        const std::uint32_t rank = map[std::countr_zero(bits)];
        reached[rank / kWordBits] |= Word{1} << (rank % kWordBits);
      }
    }
  }

  // Records the entries of `reached` that are new as having `depth`, clears it, and returns their number.
  std::uint32_t keep_unseen(std::uint32_t cohort, std::uint32_t depth, Word* reached) {
    Word* const seen = bits_of(seen_, cohort);
    Word* const newest = bits_of(newest_, cohort);
    Word* const values = bits_of(values_, cohort);
    const bool stored_bit = (depth & 2) != 0;
    std::uint32_t count = 0;
    for (std::size_t word = 0, words = cohort_words_; word < words; ++word) {
      const Word unseen = newest[word] = std::exchange(reached[word], 0) & ~seen[word];
      if (unseen == 0) continue;
      seen[word] |= unseen;
      if (stored_bit) values[word] |= unseen;
      count += std::popcount(unseen);
    }
    return count;
  }

  void note_goal_cohort_values(const Word* newest) {
    for (std::size_t rank = 0; rank < arrangements_; ++rank) {
      if ((newest[rank / kWordBits] >> rank % kWordBits & 1) != 0)
        goal_cohort_values_[rank] = static_cast<std::byte>(header_.max_value);
    }
  }

  // The file has a row for each arrangement, so this transposes the values. It reuses the memory of seen_.
  void lay_out_by_arrangement() {
    const std::size_t pitch = header_.row_bits() / kWordBits;
    constexpr std::size_t kWordsInLine = 8;
    parallel_for(cohort_words_, kWordsInLine, [&](std::size_t begin, std::size_t end) {
      for (std::size_t column = 0; column < pitch; ++column) {
        for (std::size_t word = begin; word < end; ++word) {
          std::array<Word, kWordBits> square{};
          for (std::size_t i = 0; i < kWordBits && column * kWordBits + i < states_.size(); ++i) {
            square[i] = bits_of(values_, column * kWordBits + i)[word];
          }
          transpose_bits(square);
          for (std::size_t i = 0; i < kWordBits && word * kWordBits + i < arrangements_; ++i) {
            seen_.as<Word>()[(word * kWordBits + i) * pitch + column] = square[i];
          }
        }
      }
    });
  }

  PdbHeader header_;
  const Cohorts& cohorts_;
  CellShifter shifter_;
  RankMaps rank_maps_;
  std::size_t arrangements_;
  std::size_t cohort_words_;
  std::vector<CohortState> states_;
  std::vector<std::byte> goal_cohort_values_;
  std::array<std::vector<std::uint32_t>, 2> by_parity_;
  Pages seen_;
  Pages newest_;
  Pages values_;
};

}  // namespace

std::uint64_t PatternDatabase::generation_bytes(const PdbHeader& header) {
  const std::uint64_t tiles = header.pattern.tile_count();
  const std::uint64_t bit_array = header.cohorts * words_for(kFactorial[tiles]) * sizeof(Word);
  const std::uint64_t rank_maps = 2 * tiles * header.pattern.size.width * kFactorial[tiles] * sizeof(std::uint32_t);
  return 2 * bit_array + std::max(bit_array, header.payload_bytes()) + rank_maps;
}

PatternDatabase::PatternDatabase(const Pattern& pattern, std::shared_ptr<const Cohorts> cohorts,
                                 const OnProgress& on_progress)
    : cohorts_(std::move(cohorts)) {
  std::tie(header_, memory_) = Generator(pattern, *cohorts_).run(on_progress);
  payload_ = memory_.bytes().first(header_.payload_bytes());
  find_parts();
}

}  // namespace slidestar
