#include "pdb/generator.h"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <utility>
#include <vector>

#include "pdb/for_ranges.h"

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

// While it searches, the generator keeps a bit vector (a Row) for each cohort, indexed by rank, so that a horizontal
// move is a plain OR of words. Each cohort pulls from its neighbours, whose depths have the other parity, so no two
// threads write to the same row.
class Generator {
 public:
  Generator(const Pattern& pattern, const Cohorts& cohorts)
      : header_{.pattern = pattern, .cohorts = cohorts.count()},
        cohorts_(cohorts),
        shifter_(pattern.size),
        rank_maps_(pattern.tile_count(), pattern.size.width),
        arrangements_(kFactorial[pattern.tile_count()]),
        row_words_(words_for(arrangements_)),
        rows_(cohorts.count()),
        home_values_(arrangements_),
        seen_(std::max<std::size_t>(rows_.size() * row_words_ * sizeof(Word), header_.payload_bytes())),
        newest_(rows_.size() * row_words_ * sizeof(Word)),
        values_(rows_.size() * row_words_ * sizeof(Word)) {
    describe_rows();
  }

  GeneratedPdb run(const std::function<void(double)>& on_progress) {
    const std::uint32_t goal = cohorts_.index(header_.pattern.homes, header_.pattern.blank_home);
    *row_of(seen_, goal) = *row_of(newest_, goal) = 1;
    rows_[goal].newest = rows_[goal].seen = 1;
    header_.entries = 1;
    while (const std::uint64_t found = search_depth(header_.max_value + 1)) {
      header_.entries += found;
      header_.value_sum += found * ++header_.max_value;
      if (header_.max_value % 2 == 0 && rows_[goal].newest != 0) note_home_values(row_of(newest_, goal));
      on_progress(0.99 * static_cast<double>(header_.entries) / static_cast<double>(rows_.size() * arrangements_));
    }
    lay_out_by_arrangement();
    std::ranges::copy(home_values_, &seen_.bytes()[header_.home_values_at()]);
    std::ranges::transform(rows_, &seen_.bytes()[header_.homeward_slides_at()], &Row::homeward_slide);
    header_.payload_checksum = payload_checksum(seen_.bytes().first(header_.payload_bytes()));
    on_progress(1);
    return {header_, std::move(seen_)};
  }

 private:
  struct Row {
    CellSet occupied = 0;
    CellSet region = 0;
    std::uint32_t newest = 0;  // entries found at the last depth of this row's parity
    std::uint32_t seen = 0;
    std::byte homeward_slide{};  // leads to a cohort that was reached earlier
  };

  [[nodiscard]] Word* row_of(const Pages& bits, std::size_t cohort) const {
    return bits.as<Word>() + cohort * row_words_;
  }

  void describe_rows() {
    const Pattern& pattern = header_.pattern;
    cohorts_.for_each_set([&](CellSet occupied) {
      for (const int cell : cells_of(all_cells(pattern.size) & ~occupied)) {
        Row& row = rows_[cohorts_.index(occupied, cell)];
        row.occupied = occupied;
        row.region |= only(cell);
      }
    });
    for (std::uint32_t cohort = 0; cohort < rows_.size(); ++cohort) {
      by_parity_[shifter_.parity(rows_[cohort].occupied ^ pattern.homes)].push_back(cohort);
    }
  }

  std::uint64_t search_depth(std::uint32_t depth) {
    const std::vector<std::uint32_t>& cohorts = by_parity_[depth % 2];
    std::atomic<std::uint64_t> found = 0;
    for_ranges(cohorts.size(), 32, [&](std::size_t begin, std::size_t end) {
      std::vector<Word> reached(row_words_);
      std::uint64_t found_here = 0;
      for (std::size_t i = begin; i < end; ++i) {
        Row& row = rows_[cohorts[i]];
        const bool any = row.seen < arrangements_ && pull_neighbours(row, reached.data());
        row.newest = any ? keep_unseen(cohorts[i], depth, reached.data()) : 0;
        row.seen += row.newest;
        found_here += row.newest;
      }
      found += found_here;
    });
    return found;
  }

  // Sets in `reached` the arrangements that one move brings into this row from the newest entries of others.
  bool pull_neighbours(Row& row, Word* reached) const {
    bool any = false;
    for (const Move move : kMoves) {
      for (CellSet tiles = shifter_.shift(row.region, move) & row.occupied; tiles != 0; tiles &= tiles - 1) {
        const int to = std::countr_zero(tiles);
        const int from = to - offset_of(header_.pattern.size, move);
        const CellSet before = row.occupied ^ only(to) ^ only(from);
        const std::uint32_t source = cohorts_.index(before, to);
        if (rows_[source].newest == 0) continue;
        if (!any && row.seen == 0) row.homeward_slide = Slide{to, opposite(move)}.to_byte();
        any = true;
        add_moved(row_of(newest_, source), std::popcount(before % only(from)), std::popcount(row.occupied % only(to)),
                  reached);
      }
    }
    return any;
  }

  void add_moved(const Word* __restrict source, int from_place, int to_place, Word* __restrict reached) const {
    const std::size_t words = row_words_;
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
    Word* const seen = row_of(seen_, cohort);
    Word* const newest = row_of(newest_, cohort);
    Word* const values = row_of(values_, cohort);
    const bool stored_bit = (depth & 2) != 0;
    std::uint32_t count = 0;
    for (std::size_t word = 0, words = row_words_; word < words; ++word) {
      const Word unseen = newest[word] = std::exchange(reached[word], 0) & ~seen[word];
      if (unseen == 0) continue;
      seen[word] |= unseen;
      if (stored_bit) values[word] |= unseen;
      count += std::popcount(unseen);
    }
    return count;
  }

  void note_home_values(const Word* newest) {
    for (std::size_t rank = 0; rank < arrangements_; ++rank) {
      if ((newest[rank / kWordBits] >> rank % kWordBits & 1) != 0)
        home_values_[rank] = static_cast<std::byte>(header_.max_value);
    }
  }

  // The file has a row for each arrangement, so this transposes the values. It reuses the memory of seen_.
  void lay_out_by_arrangement() {
    const std::size_t pitch = header_.row_bits() / kWordBits;
    constexpr std::size_t kWordsInLine = 8;
    for_ranges(row_words_, kWordsInLine, [&](std::size_t begin, std::size_t end) {
      for (std::size_t column = 0; column < pitch; ++column) {
        for (std::size_t word = begin; word < end; ++word) {
          std::array<Word, kWordBits> square{};
          for (std::size_t i = 0; i < kWordBits && column * kWordBits + i < rows_.size(); ++i) {
            square[i] = row_of(values_, column * kWordBits + i)[word];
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
  std::size_t row_words_;
  std::vector<Row> rows_;
  std::vector<std::byte> home_values_;
  std::array<std::vector<std::uint32_t>, 2> by_parity_;
  Pages seen_;
  Pages newest_;
  Pages values_;
};

}  // namespace

std::uint64_t generation_bytes(const PdbHeader& header) {
  const std::uint64_t tiles = header.pattern.tile_count();
  const std::uint64_t bit_array = header.cohorts * words_for(kFactorial[tiles]) * sizeof(Word);
  const std::uint64_t rank_maps = 2 * tiles * header.pattern.size.width * kFactorial[tiles] * sizeof(std::uint32_t);
  return 2 * bit_array + std::max(bit_array, header.payload_bytes()) + rank_maps;
}

GeneratedPdb generate_pdb(const Pattern& pattern, const Cohorts& cohorts,
                          const std::function<void(double)>& on_progress) {
  return Generator(pattern, cohorts).run(on_progress);
}

}  // namespace slidestar
