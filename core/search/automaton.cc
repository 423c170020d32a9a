#include "core/search/automaton.h"

#include <absl/container/flat_hash_map.h>

#include <utility>

#include "core/problem.h"
#include "core/search/breadth_first.h"

namespace slidestar {
namespace {

constexpr int kOffBoard = -1;
constexpr int kDetour = -2;
constexpr int kTooLong = -3;

// A move string without a detour, as a node of the trie of all such strings. Walk c is the empty one from cell c.
struct Walk {
  std::array<int, 4> longer = {kOffBoard, kOffBoard, kOffBoard, kOffBoard};  // by Move: a walk, or one of the above
  int parent = -1;
  int suffix = -1;  // the walk without its first move
  std::uint8_t blank = 0;
  bool leads_to_detour = false;
};

// Adds the walks from one cell. Breadth-first search meets the strings in the order of Move, so the first to reach a
// board is the one that is kept, and any later one is a detour.
void grow_walks(Size size, int start, int length, std::vector<Walk>& walks) {
  BreadthFirstSearch<Packed25> search(size, Problem::solved({size, start}).tiles.data(), start);
  std::vector<int> walks_of_layer = {start};
  for (int moves = 1; moves <= length; ++moves) {
    const std::vector<int> parents = std::exchange(walks_of_layer, {});
    search.advance([&](std::size_t parent, Operator op, bool is_new) {
      int longer = is_new ? kTooLong : kDetour;
      if (is_new && moves < length) {
        longer = walks_of_layer.emplace_back(static_cast<int>(walks.size()));
        walks.push_back({.parent = parents[parent], .blank = op.to});
      }
      walks[parents[parent]].longer[index_of(op.move)] = longer;
    });
  }
}

// Links each walk to its suffix, marks those that begin a detour with no shorter one inside, and lists all by length.
std::vector<int> link_suffixes(int cells, std::vector<Walk>& walks) {
  std::vector<int> order;
  for (int cell = 0; cell < cells; ++cell) {
    order.push_back(cell);
    walks[cell].leads_to_detour = true;
  }
  for (std::size_t next = 0; next < order.size(); ++next) {
    const Walk& walk = walks[order[next]];
    for (int move = 0; move < 4; ++move) {
      const int longer = walk.longer[move];
      if (longer >= 0) {
        walks[longer].suffix = walk.suffix < 0 ? walks[longer].blank : walks[walk.suffix].longer[move];
        order.push_back(longer);
      } else if (longer == kDetour && walks[walk.suffix].longer[move] != kDetour) {
        for (int part = order[next]; !walks[part].leads_to_detour; part = walks[part].parent) {
          walks[part].leads_to_detour = true;
        }
      }
    }
  }
  return order;
}

// The Aho-Corasick construction: a state is the longest suffix of the path that could still become a detour.
std::vector<Automaton::State> states_of(const std::vector<Walk>& walks, const std::vector<int>& order) {
  std::vector<int> state_of(walks.size());
  int count = 0;
  for (const int walk : order) state_of[walk] = walks[walk].leads_to_detour ? count++ : state_of[walks[walk].suffix];

  std::vector<Automaton::State> states;
  for (const int index : order) {
    const Walk& walk = walks[index];
    if (!walk.leads_to_detour) continue;
    Automaton::State& state = states.emplace_back(Automaton::State{.blank = walk.blank});
    for (int move = 0; move < 4; ++move) {
      const int longer = walk.longer[move] == kTooLong ? walks[walk.suffix].longer[move] : walk.longer[move];
      state.next[move] = longer >= 0 ? state_of[longer] : Automaton::kPruned;
    }
  }
  return states;
}

// Merges states with the same successors until none are left to merge, which takes less of the search's cache.
void merge_equal_states(std::vector<Automaton::State>& states) {
  for (std::size_t before = 0; before != states.size();) {
    before = states.size();
    absl::flat_hash_map<std::pair<int, std::array<int, 4>>, int> merged;
    std::vector<int> renamed;
    std::vector<Automaton::State> kept;
    for (const Automaton::State& state : states) {
      const auto [entry, is_new] = merged.try_emplace({state.blank, state.next}, kept.size());
      if (is_new) kept.push_back(state);
      renamed.push_back(entry->second);
    }
    for (Automaton::State& state : kept) {
      for (int& next : state.next) next = next == Automaton::kPruned ? next : renamed[next];
    }
    states = std::move(kept);
  }
}

}  // namespace

Automaton::Automaton(Size size, int length) {
  std::vector<Walk> walks(size.cells());
  for (int cell = 0; cell < size.cells(); ++cell) {
    walks[cell].blank = cell;
    grow_walks(size, cell, length, walks);
  }
  states_ = states_of(walks, link_suffixes(size.cells(), walks));
  merge_equal_states(states_);
}

}  // namespace slidestar
