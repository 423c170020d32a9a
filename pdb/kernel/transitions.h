// The pruning automaton and the operators, in the form that the kernel reads. The kernel numbers an operator, a move of
// the blank from one given cell, as 4 * cell + Move, and calls that number `op`.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/search/automaton.h"
#include "pdb/lookup.h"

namespace slidestar {

inline constexpr int kMaxOperators = 4 * kMaxPdbCells;

constexpr unsigned operator_number(unsigned blank, Move move) { return 4 * blank + index_of(move); }

/// A node's `state` word: the automaton's state, the blank's cell, and the moves that have yet to be made from the
/// node. One read of Transitions::next_state gives all three for a child.
struct StateWord {
  static constexpr int kBlankShift = 4;
  static constexpr int kStateShift = 11;
  static constexpr std::uint32_t kBlankBits = 31 << kBlankShift;

  static constexpr std::uint32_t of(int automaton_state, int blank, unsigned moves) {
    return automaton_state << kStateShift | blank << kBlankShift | moves;
  }
  /// Bit m stands for Move m.
  static constexpr unsigned moves(std::uint32_t word) { return word % (1U << kBlankShift); }
  /// The index in next_state of this state's first successor: four times the automaton's state.
  static constexpr std::size_t first_successor(std::uint32_t word) { return word >> (kStateShift - 2); }
};

struct Transitions {
  Transitions() = default;
  /// Prunes the detours of up to that many moves.
  Transitions(Size size, int longest_detour);

  std::array<std::uint8_t, kMaxOperators> tile_cell{};    ///< By operator: the cell of the tile that moves.
  std::array<std::uint32_t, kMaxPdbCells> start_state{};  ///< By the blank's cell.
  std::vector<std::uint32_t> next_state;                  ///< By StateWord::first_successor() + Move.
};

/// An operator, as a pattern database sees it through its look-up's symmetry.
struct alignas(16) PdbOperator {
  CellSet moved_cells = 0;  ///< The tile's old and new cell.
  /// The board's cells that lie between those two in the database's order, padded with the blank's cell.
  std::array<std::uint8_t, 4> passed{};
  std::int32_t sign = 0;   ///< 1 if the tile moves on in that order, -1 if back, 0 if it passes nothing.
  std::uint8_t blank = 0;  ///< The database's cell of the blank afterwards.
};

/// By operator. They depend only on the look-up's symmetry.
using PdbOperators = std::array<PdbOperator, kMaxOperators>;
PdbOperators pdb_operators(Size size, const Lookup& lookup);

}  // namespace slidestar
