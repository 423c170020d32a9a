// What the two kinds of database, PatternDatabase and VariantPdb, have in common. The file of either is a header of
// 4 KiB, then the payload; docs/internals.md has every byte.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/system/pages.h"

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

/// Runs in the caller's arena.
std::uint64_t payload_checksum(std::span<const std::byte> payload);

/// The bytes of a database, which are either generated or mapped from its file.
class DistanceTable {
 public:
  /// Gets the share of a table that has been generated.
  using OnProgress = std::function<void(double)>;

  virtual ~DistanceTable() = default;

  [[nodiscard]] virtual std::vector<std::byte> encoded_header() const = 0;
  [[nodiscard]] std::span<const std::byte> payload() const { return payload_; }
  [[nodiscard]] const Pages& pages() const { return memory_; }

 protected:
  /// Maps a file whose header gives that name and checksum. Throws DamagedPdb unless the file has both.
  void map(const File& file, const std::string& pattern_name, std::uint64_t checksum);

  Pages memory_;
  std::span<std::byte> payload_;
};

/// An estimate for the missing databases of a configuration or a variant.
struct BuildCost {
  std::uint64_t disk_bytes = 0;
  std::uint64_t memory_bytes = 0;
  double core_seconds = 0;
  std::uint64_t stored_bytes = 0;  ///< Of the others.

  /// For building the missing ones and loading the others.
  [[nodiscard]] double seconds(int threads) const;
  /// A wait that is not infinite allows no build of a file.
  [[nodiscard]] bool is_within(double most_seconds, int threads) const;
  [[nodiscard]] std::string in_words() const;
};

std::string bytes_in_words(std::uint64_t bytes);

/// All that a folder must know of a database to price, build, open and verify it. Each kind has a describe().
struct TableDescription {
  std::string file_name;
  bool is_worth_a_file = true;  ///< Otherwise it is generated whenever it is needed.
  std::function<BuildCost()> cost;
  /// Runs in the caller's arena. The result is the same for any number of threads.
  std::function<std::unique_ptr<const DistanceTable>(const DistanceTable::OnProgress&)> generate;
  /// Checks all of the file. Throws DamagedPdb.
  std::function<std::unique_ptr<const DistanceTable>(const File&)> open;
};

}  // namespace slidestar
