// One pattern database in memory. It is zero-aware: it tracks the region that holds the blank. An entry is the least
// number of moves of the pattern's tiles that brings them home and the blank into the region of its home. Neighbouring
// entries differ by exactly 1, so one bit of each is enough: that of weight 2, which differs between value + 1 and
// value - 1 (Clausecker and Reinefeld, 2019).
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

#include "core/system/pages.h"
#include "pdb/cohorts.h"
#include "pdb/storage/file_format.h"

namespace slidestar {

/// 1 if an entry with `stored_bit` is above its neighbour of `value`, 0 if it is below.
constexpr unsigned is_step_up(unsigned value, unsigned stored_bit) { return (stored_bit ^ ((value - 1) >> 1)) & 1; }

class PatternDatabase {
 public:
  /// Maps the file and checks all of it. Throws DamagedPdb, also if it holds another pattern.
  PatternDatabase(const std::filesystem::path& file, const Pattern& pattern, std::shared_ptr<const Cohorts> cohorts);
  /// Generates a database that is too small to be worth a file.
  PatternDatabase(const Pattern& pattern, std::shared_ptr<const Cohorts> cohorts);

  [[nodiscard]] const PdbHeader& header() const { return header_; }
  [[nodiscard]] const Cohorts& cohorts() const { return *cohorts_; }
  [[nodiscard]] const Pages& pages() const { return memory_; }
  [[nodiscard]] std::span<const std::byte> payload() const { return payload_; }

  /// The place of an entry, in bits from the start of the payload.
  [[nodiscard]] std::uint64_t position(std::uint32_t cohort, std::int32_t rank) const {
    return rank * row_bits_ + cohort;
  }
  void prefetch(std::uint64_t position) const { __builtin_prefetch(&payload_[position / 8]); }
  [[nodiscard]] unsigned stored_bit(std::uint64_t position) const {
    return (std::to_integer<unsigned>(payload_[position / 8]) >> (position % 8)) & 1;
  }
  /// The value of the entry at `position`, which is one move from an entry of `value`.
  [[nodiscard]] std::uint8_t next_value(std::uint8_t value, std::uint64_t position) const {
    return value + 2 * is_step_up(value, stored_bit(position)) - 1;
  }

  /// The cohort of the goal, the only one whose values are stored whole.
  [[nodiscard]] std::uint32_t goal_cohort() const { return goal_cohort_; }
  [[nodiscard]] const std::uint8_t& goal_cohort_value(std::int32_t rank) const {
    return reinterpret_cast<const std::uint8_t&>(goal_cohort_values_[rank]);
  }
  /// The first move of a path from another cohort to the goal's cohort.
  [[nodiscard]] Slide slide_towards_goal(std::uint32_t cohort) const {
    return Slide::from_byte(slides_towards_goal_[cohort]);
  }

 private:
  void find_parts(std::span<const std::byte> payload);

  PdbHeader header_;
  std::shared_ptr<const Cohorts> cohorts_;
  Pages memory_;
  std::span<const std::byte> payload_;
  std::span<const std::byte> goal_cohort_values_;
  std::span<const std::byte> slides_towards_goal_;
  std::uint64_t row_bits_ = 0;
  std::uint32_t goal_cohort_ = 0;
};

using Databases = std::vector<std::shared_ptr<const PatternDatabase>>;

/// Throws DamagedPdb unless the header is valid and the file is as long as it says.
PdbHeader read_pdb_header(const std::filesystem::path& file);

}  // namespace slidestar
