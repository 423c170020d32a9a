#include "pdb/kernel/transitions.h"

#include <algorithm>

namespace slidestar {

Transitions::Transitions(Size size, int longest_detour) {
  const Automaton automaton(size, longest_detour);
  const auto word_of = [&](int state) {
    const auto& [blank, next] = automaton.states()[state];
    unsigned moves = 0;
    for (int move = 0; move < 4; ++move) moves |= (next[move] != Automaton::kPruned ? 1U : 0U) << move;
    return StateWord::of(state, blank, moves);
  };
  for (int cell = 0; cell < size.cells(); ++cell) {
    start_state[cell] = word_of(cell);
    for (const Move move : legal_moves(size, cell))
      tile_cell[operator_number(cell, move)] = neighbour(size, cell, move);
  }
  for (const Automaton::State& state : automaton.states()) {
    for (const int next : state.next) next_state.push_back(next == Automaton::kPruned ? 0 : word_of(next));
  }
}

PdbOperators pdb_operators(Size size, const Lookup& lookup) {
  PdbOperators operators;
  for (int blank = 0; blank < size.cells(); ++blank) {
    for (const Move move : legal_moves(size, blank)) {
      const int from = lookup.pdb_cell[neighbour(size, blank, move)];
      const int to = lookup.pdb_cell[blank];
      PdbOperator& mapped = operators[operator_number(blank, move)];
      mapped.moved_cells = cell_bit(from) | cell_bit(to);
      mapped.blank = from;
      mapped.passed.fill(blank);
      for (int i = 0; i < std::abs(to - from) - 1; ++i) {
        mapped.passed[i] = lookup.board_cell[std::min(from, to) + 1 + i];
        mapped.sign = to > from ? 1 : -1;
      }
    }
  }
  return operators;
}

}  // namespace slidestar
