#include "pdb/storage/file_format.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <cstring>

#include "core/threads/parallel_for.h"

namespace slidestar {
namespace {

static_assert(std::endian::native == std::endian::little, "table files are read in place, and are little-endian");

constexpr HeaderStart kPdbStart{{'S', 'L', 'I', 'D', 'E', 'P', 'D', 'B'}};
constexpr std::size_t kChecksumBlockBytes = std::size_t{1} << 20;
constexpr std::size_t kHeaderChecksumAt = kPdbHeaderBytes - sizeof(std::uint64_t);

struct StoredHeader {
  HeaderStart start;
  std::uint32_t width, height, homes, blank_home, cohorts, max_value, unused;
  std::uint64_t entries, value_sum, payload_checksum;
};
static_assert(sizeof(StoredHeader) == 64);

bool describes_a_pattern(const StoredHeader& stored) {
  if (stored.width > stored.height || stored.height > kMaxSide) return false;
  const Size size{static_cast<int>(stored.width), static_cast<int>(stored.height)};
  return can_have_pdbs(size) && stored.homes != 0 && stored.homes <= all_cells(size) &&
         std::popcount(stored.homes) <= kMaxPatternTiles && stored.blank_home < stored.width * stored.height &&
         (stored.homes & cell_bit(static_cast<int>(stored.blank_home))) == 0 && stored.cohorts != 0 &&
         stored.entries != 0;
}

}  // namespace

std::vector<std::byte> sealed_header(std::span<const std::byte> fields) {
  std::vector<std::byte> bytes(kPdbHeaderBytes);
  std::ranges::copy(fields, bytes.begin());
  const std::uint64_t checksum = XXH3_64bits(bytes.data(), kHeaderChecksumAt);
  std::memcpy(&bytes[kHeaderChecksumAt], &checksum, sizeof checksum);
  return bytes;
}

void check_sealed_header(std::span<const std::byte> bytes, const HeaderStart& start) {
  if (bytes.size() < kPdbHeaderBytes) throw DamagedPdb("it is too short to hold a header");
  HeaderStart stored{};
  std::memcpy(&stored, bytes.data(), sizeof stored);
  std::uint64_t checksum = 0;
  std::memcpy(&checksum, &bytes[kHeaderChecksumAt], sizeof checksum);

  if (stored.magic != start.magic) throw DamagedPdb("it is not a slidestar table");
  if (stored.version != start.version) {
    throw DamagedPdb(fmt::format("it has format version {}, and this program reads {}", stored.version, start.version));
  }
  if (checksum != XXH3_64bits(bytes.data(), kHeaderChecksumAt)) throw DamagedPdb("its header's checksum is wrong");
}

void require_file_bytes(std::uint64_t actual, std::uint64_t expected) {
  if (actual != expected) throw DamagedPdb(fmt::format("it has {} bytes, and should have {}", actual, expected));
}

std::vector<std::byte> encode_pdb_header(const PdbHeader& header) {
  const StoredHeader stored{kPdbStart,
                            static_cast<std::uint32_t>(header.pattern.size.width),
                            static_cast<std::uint32_t>(header.pattern.size.height),
                            header.pattern.homes,
                            static_cast<std::uint32_t>(header.pattern.blank_home),
                            header.cohorts,
                            header.max_value,
                            0,
                            header.entries,
                            header.value_sum,
                            header.payload_checksum};
  return sealed_header(std::as_bytes(std::span(&stored, 1)));
}

PdbHeader parse_pdb_header(std::span<const std::byte> bytes) {
  const auto stored = unsealed_header<StoredHeader>(bytes, kPdbStart);
  if (!describes_a_pattern(stored)) throw DamagedPdb("its header describes no possible pattern");

  const Size size{static_cast<int>(stored.width), static_cast<int>(stored.height)};
  return {{size, stored.homes, static_cast<int>(stored.blank_home)},
          stored.cohorts,
          stored.max_value,
          stored.entries,
          stored.value_sum,
          stored.payload_checksum};
}

// A hash of the blocks' hashes, so that all cores can share the work at each start.
std::uint64_t payload_checksum(std::span<const std::byte> payload) {
  std::vector<std::uint64_t> hashes((payload.size() + kChecksumBlockBytes - 1) / kChecksumBlockBytes);
  parallel_for(hashes.size(), [&](std::size_t block) {
    const std::span rest = payload.subspan(block * kChecksumBlockBytes);
    hashes[block] = XXH3_64bits(rest.data(), std::min(rest.size(), kChecksumBlockBytes));
  });
  return XXH3_64bits(hashes.data(), hashes.size() * sizeof(std::uint64_t));
}

}  // namespace slidestar
