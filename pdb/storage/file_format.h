// The format of a pattern database's file: a header of 4 KiB, then the payload. docs/tables.md has every byte.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <stdexcept>
#include <vector>

#include "pdb/pattern.h"

namespace slidestar {

inline constexpr std::size_t kPdbHeaderBytes = 4096;

/// The file is not a valid pattern database. The message gives the cause.
class DamagedPdb : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// How every header begins: with the kind of database, and the version of its format.
struct HeaderStart {
  std::array<char, 8> magic;
  std::uint32_t version = 1;
};

/// Pads a header's fields to kPdbHeaderBytes, the last of which are their checksum.
std::vector<std::byte> sealed_header(std::span<const std::byte> fields);
/// Takes the start of a file, which may hold anything. Throws DamagedPdb unless that is such a header.
void check_sealed_header(std::span<const std::byte> bytes, const HeaderStart& start);

template <class Fields>
Fields unsealed_header(std::span<const std::byte> bytes, const HeaderStart& start) {
  check_sealed_header(bytes, start);
  Fields fields{};
  std::memcpy(static_cast<void*>(&fields), bytes.data(), sizeof fields);
  return fields;
}

/// Throws DamagedPdb unless the two are equal.
void require_file_bytes(std::uint64_t actual, std::uint64_t expected);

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

  friend bool operator==(const PdbHeader&, const PdbHeader&) = default;
};

std::vector<std::byte> encode_pdb_header(const PdbHeader& header);
/// Reads the start of a file, which may hold anything. Throws DamagedPdb.
PdbHeader parse_pdb_header(std::span<const std::byte> bytes);

/// Runs in the caller's arena.
std::uint64_t payload_checksum(std::span<const std::byte> payload);

}  // namespace slidestar
