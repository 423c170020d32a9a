// The database of a variant's pattern: the distance of each vertex of the move graph from the nearest one that meets
// the pattern. Neighbouring entries differ by at most 1, so two bits hold a distance modulo 3 (Cooperman and
// Finkelstein, 1992). docs/internals.md has every byte of the file.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "pdb/database/table.h"
#include "pdb/variant/move_graph.h"
#include "pdb/variant/pattern.h"

namespace slidestar {

struct VariantPdbHeader {
  VariantPattern pattern;
  std::uint32_t max_value = 0;
  std::uint64_t entries = 0;  ///< Those that can be reached.
  std::uint64_t value_sum = 0;
  std::uint64_t payload_checksum = 0;

  [[nodiscard]] std::vector<std::byte> encode() const;
  /// Throws DamagedPdb unless the header is valid and the file is as long as it says.
  static VariantPdbHeader read(const File& file);
};

class VariantPdb final : public DistanceTable {
 public:
  static constexpr const char* kExtension = ".vpdb";

  static std::uint64_t payload_bytes(const VariantPattern& pattern) { return (pattern.entries() + 63) / 64 * 16; }

  /// Generates it.
  VariantPdb(const VariantPattern& pattern, const OnProgress& on_progress);
  /// Maps the file and checks all of it. Throws DamagedPdb, also if it holds another pattern than its name says.
  explicit VariantPdb(const File& file);

  [[nodiscard]] const VariantPdbHeader& header() const { return header_; }
  [[nodiscard]] std::vector<std::byte> encoded_header() const override { return header_.encode(); }

  void prefetch(std::uint32_t index) const { __builtin_prefetch(&payload_[index / 4]); }
  /// The value of an entry that is a neighbour of one with `value`.
  [[nodiscard]] unsigned next_value(unsigned value, std::uint32_t index) const {
    return value + (code(index) + 2 * value) % 3 - 1;
  }
  /// Walks down to the goal, so it takes as long as a hundred calls of next_value(). The entry must be reachable.
  [[nodiscard]] int value(std::uint32_t index) const;

 private:
  /// 0 for an entry that cannot be reached, and else its value modulo 3, plus 1.
  [[nodiscard]] unsigned code(std::uint32_t index) const {
    return (std::to_integer<unsigned>(payload_[index / 4]) >> (index % 4 * 2)) & 3;
  }
  /// Takes indexes, and uses them up.
  void for_each_neighbour(EntryBatch& entries, const auto& visit) const;
  void for_each_goal(const auto& visit) const;

  VariantPdbHeader header_;
  MoveGraph graph_{header_.pattern.variant().size, header_.pattern.variant().metric};
  EdgeImages images_{graph_, {}};
};

using VariantPdbs = std::vector<std::shared_ptr<const VariantPdb>>;

TableDescription describe(const VariantPattern& pattern);

}  // namespace slidestar
