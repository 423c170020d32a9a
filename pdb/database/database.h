// One pattern database in memory. It is zero-aware: it tracks the region that holds the blank. An entry is the least
// number of moves of the pattern's tiles that brings them home and the blank into the region of its home. Neighbouring
// entries differ by exactly 1, so one bit of each is enough: that of weight 2, which differs between value + 1 and
// value - 1 (Clausecker and Reinefeld, 2019).
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "pdb/database/cohorts.h"
#include "pdb/database/table.h"

namespace slidestar {

/// The tile on cell `from` goes one cell in the direction of `move`.
struct Slide {
  int from = 0;
  Move move{};

  static Slide from_byte(std::byte byte) {
    return {std::to_integer<int>(byte) / 4, kMoves[std::to_integer<int>(byte) % 4]};
  }
  [[nodiscard]] std::byte to_byte() const { return static_cast<std::byte>(4 * from + index_of(move)); }
};

struct PdbHeader {
  Pattern pattern;
  std::uint32_t cohorts = 0;
  std::uint32_t max_value = 0;
  std::uint64_t entries = 0;  ///< Those that can be reached.
  std::uint64_t value_sum = 0;
  std::uint64_t payload_checksum = 0;

  /// The payload begins with a row for each arrangement, with a bit for each cohort. Long rows fill whole cache lines.
  [[nodiscard]] std::uint64_t row_bits() const {
    const std::uint64_t unit = cohorts > 4096 ? 512 : 64;
    return (cohorts + unit - 1) / unit * unit;
  }
  /// Then comes a byte for each arrangement: its value in the goal's cohort.
  [[nodiscard]] std::uint64_t goal_cohort_values_at() const {
    return row_bits() / 8 * kFactorial[pattern.tile_count()];
  }
  /// Last comes a Slide for each cohort: the first move of a path to the goal's cohort.
  [[nodiscard]] std::uint64_t slides_towards_goal_at() const {
    return goal_cohort_values_at() + kFactorial[pattern.tile_count()];
  }
  [[nodiscard]] std::uint64_t payload_bytes() const { return slides_towards_goal_at() + cohorts; }
  [[nodiscard]] std::uint64_t file_bytes() const { return kPdbHeaderBytes + payload_bytes(); }

  [[nodiscard]] std::vector<std::byte> encode() const;
  /// Takes the start of a file, which may hold anything. Throws DamagedPdb.
  static PdbHeader parse(std::span<const std::byte> bytes);
  /// Throws DamagedPdb unless the header is valid and the file is as long as it says.
  static PdbHeader read(const File& file);

  friend bool operator==(const PdbHeader&, const PdbHeader&) = default;
};

/// Has only the pattern, and a number of cohorts that is within a few hundredths and the same on every machine.
PdbHeader estimated_header(const Pattern& pattern);

/// 1 if an entry with `stored_bit` is above its neighbour of `value`, 0 if it is below.
constexpr unsigned is_step_up(unsigned value, unsigned stored_bit) { return (stored_bit ^ ((value - 1) >> 1)) & 1; }

class PatternDatabase final : public DistanceTable {
 public:
  static constexpr const char* kExtension = ".pdb";

  /// The most memory that generating it takes.
  static std::uint64_t generation_bytes(const PdbHeader& header);

  /// Generates it, in generator.cc.
  PatternDatabase(const Pattern& pattern, std::shared_ptr<const Cohorts> cohorts, const OnProgress& on_progress);
  /// Maps the file and checks all of it. Throws DamagedPdb, also if it holds another pattern than its name says.
  PatternDatabase(const File& file, std::shared_ptr<const Cohorts> cohorts);

  [[nodiscard]] const PdbHeader& header() const { return header_; }
  [[nodiscard]] std::vector<std::byte> encoded_header() const override { return header_.encode(); }
  [[nodiscard]] const Cohorts& cohorts() const { return *cohorts_; }

  /// The place of an entry, in bits from the start of the payload.
  [[nodiscard]] std::uint64_t position(std::uint32_t cohort, std::int32_t rank) const {
    return rank * row_bits_ + cohort;
  }
  [[gnu::always_inline]] void prefetch(std::uint64_t position) const {  // Else g++ drops calls, as having no effect.
    __builtin_prefetch(&payload_[position / 8]);
  }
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
  void find_parts();

  PdbHeader header_;
  std::shared_ptr<const Cohorts> cohorts_;
  std::span<const std::byte> goal_cohort_values_;
  std::span<const std::byte> slides_towards_goal_;
  std::uint64_t row_bits_ = 0;
  std::uint32_t goal_cohort_ = 0;
};

using Databases = std::vector<std::shared_ptr<const PatternDatabase>>;

/// For the databases of one size of board, by their number of tiles. Each is made when it is first needed.
using SharedCohorts = std::map<int, std::shared_ptr<const Cohorts>>;

/// `cohorts` must outlive the description.
TableDescription describe(const Pattern& pattern, SharedCohorts& cohorts);

}  // namespace slidestar
