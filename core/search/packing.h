// A board in a few words, for the searches that store boards, together with the move that led to it.
//
// The last cell is left out, because the others imply it; that leaves room for the move.
#pragma once

#include <array>
#include <cstdint>

#include "core/geometry.h"
#include "core/search/operators.h"

namespace slidestar {

/// The finaliser of MurmurHash3. Unlike absl::Hash, it is the same in every process.
constexpr std::uint64_t mix_bits(std::uint64_t bits) {
  bits = (bits ^ (bits >> 33)) * 0xff51afd7ed558ccd;
  bits = (bits ^ (bits >> 33)) * 0xc4ceb9fe1a85ec53;
  return bits ^ (bits >> 33);
}

/// Boards compare and hash without their move.
template <int kWords, int kBitsPerTile>
class Packed {
 public:
  static constexpr unsigned kTilesPerWord = 64 / kBitsPerTile;
  static constexpr int kMostCells = (kWords - 1) * kTilesPerWord + 62 / kBitsPerTile + 1;

  Packed() = default;
  Packed(const std::uint8_t* tiles, int cells) {
    for (int cell = 0; cell < cells; ++cell) toggle(cell, tiles[cell], cells);
  }

  void unpack(std::uint8_t* tiles, int cells) const {
    const unsigned last = cells - 1;
    unsigned missing = last;
    for (unsigned cell = 0; cell < last; ++cell) {
      const unsigned tile = (words_[cell / kTilesPerWord] >> shift_of(cell)) & ((1U << kBitsPerTile) - 1);
      tiles[cell] = tile;
      missing ^= tile ^ cell;
    }
    tiles[last] = missing;
  }

  /// `tiles` is this board, unpacked.
  [[nodiscard]] Packed after(Operator op, const std::uint8_t* tiles, int cells) const {
    Packed child = *this;
    const unsigned difference = tiles[op.from] ^ tiles[op.to];
    child.toggle(op.from, difference, cells);
    child.toggle(op.to, difference, cells);
    child.words_.back() = (child.words_.back() & kTileBits) | std::uint64_t{static_cast<std::uint8_t>(op.move)} << 62;
    return child;
  }

  [[nodiscard]] Move last_move() const { return static_cast<Move>(words_.back() >> 62); }

  [[nodiscard]] std::uint64_t hash() const {
    std::uint64_t bits = words_.back() & kTileBits;
    for (int word = 0; word + 1 < kWords; ++word) bits = mix_bits(bits) ^ words_[word];
    return mix_bits(bits);
  }

  struct Hash {
    std::size_t operator()(const Packed& board) const { return board.hash(); }
  };

  friend bool operator==(const Packed& a, const Packed& b) {
    std::uint64_t difference = (a.words_.back() ^ b.words_.back()) & kTileBits;
    for (int word = 0; word + 1 < kWords; ++word) difference |= a.words_[word] ^ b.words_[word];
    return difference == 0;
  }

 private:
  static constexpr std::uint64_t kTileBits = ~std::uint64_t{0} >> 2;

  static constexpr unsigned shift_of(unsigned cell) { return cell % kTilesPerWord * kBitsPerTile; }

  void toggle(unsigned cell, std::uint64_t bits, unsigned cells) {
    words_[cell + 1 < cells ? cell / kTilesPerWord : 0] ^= cell + 1 < cells ? bits << shift_of(cell) : 0;
  }

  std::array<std::uint64_t, kWords> words_{};
};

using Packed16 = Packed<1, 4>;
using Packed25 = Packed<2, 5>;
using Packed64 = Packed<8, 8>;
using Packed256 = Packed<32, 8>;

static_assert(Packed16::kMostCells == 16 && Packed25::kMostCells == 25 && Packed64::kMostCells == 64 &&
              Packed256::kMostCells == kMaxCells);

/// Returns use(an empty key) for the smallest packing that holds `cells`, which is at most kLargest.
template <int kLargest = kMaxCells>
auto with_packing_for(int cells, auto use) {
  if constexpr (kLargest > Packed25::kMostCells) {
    if (cells > Packed64::kMostCells) return use(Packed256());
    if (cells > Packed25::kMostCells) return use(Packed64());
  }
  if constexpr (kLargest > Packed16::kMostCells) {
    if (cells > Packed16::kMostCells) return use(Packed25());
  }
  return use(Packed16());
}

}  // namespace slidestar
