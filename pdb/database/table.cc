#include "pdb/database/table.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "core/threads/parallel_for.h"

namespace slidestar {
namespace {

static_assert(std::endian::native == std::endian::little, "table files are read in place, and are little-endian");

constexpr std::size_t kChecksumBlockBytes = std::size_t{1} << 20;
constexpr std::size_t kHeaderChecksumAt = kPdbHeaderBytes - sizeof(std::uint64_t);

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

// A hash of the blocks' hashes, so that all cores can share the work at each start.
std::uint64_t payload_checksum(std::span<const std::byte> payload) {
  std::vector<std::uint64_t> hashes((payload.size() + kChecksumBlockBytes - 1) / kChecksumBlockBytes);
  parallel_for(hashes.size(), [&](std::size_t block) {
    const std::span rest = payload.subspan(block * kChecksumBlockBytes);
    hashes[block] = XXH3_64bits(rest.data(), std::min(rest.size(), kChecksumBlockBytes));
  });
  return XXH3_64bits(hashes.data(), hashes.size() * sizeof(std::uint64_t));
}

void DistanceTable::map(const File& file, const std::string& pattern_name, std::uint64_t checksum) {
  if (file.path().stem() != pattern_name) throw DamagedPdb("it holds another pattern than its name says");
  memory_ = Pages(file);
  payload_ = memory_.bytes().subspan(kPdbHeaderBytes);
  if (payload_checksum(payload_) != checksum) throw DamagedPdb("its checksum is wrong");
}

double BuildCost::seconds(int threads) const {
  constexpr double kBytesLoadedPerSecond = 2e9;
  return core_seconds / threads + static_cast<double>(stored_bytes) / kBytesLoadedPerSecond;
}

bool BuildCost::is_within(double most_seconds, int threads) const {
  return std::isinf(most_seconds) || (disk_bytes == 0 && seconds(threads) <= most_seconds);
}

std::string BuildCost::in_words() const {
  return fmt::format("about {:.0f} core-seconds, {} of memory and {} of disk", std::ceil(core_seconds),
                     bytes_in_words(memory_bytes), bytes_in_words(disk_bytes));
}

std::string bytes_in_words(std::uint64_t bytes) {
  const double megabytes = static_cast<double>(bytes) / 1e6;
  return megabytes < 1000 ? fmt::format("{:.0f} MB", std::ceil(megabytes)) : fmt::format("{:.1f} GB", megabytes / 1000);
}

}  // namespace slidestar
