// Any bytes must be refused as a damaged table, or give a header that survives being written and read again.
#include <xxhash.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "pdb/database/database.h"

namespace {

void try_header(std::span<const std::byte> bytes) {
  using namespace slidestar;
  PdbHeader header;
  try {
    header = PdbHeader::parse(bytes);
  } catch (const DamagedPdb&) {
    return;
  }
  if (PdbHeader::parse(header.encode()) != header || header.file_bytes() <= kPdbHeaderBytes) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::span<const std::byte> bytes = std::as_bytes(std::span(data, size));
  try_header(bytes);

  // A fuzzer cannot guess a checksum, so the checks behind it get the same bytes with a right one.
  std::vector<std::byte> sealed(slidestar::kPdbHeaderBytes);
  std::copy_n(bytes.begin(), std::min(size, sealed.size()), sealed.begin());
  const std::size_t covered = sealed.size() - sizeof(std::uint64_t);
  const std::uint64_t checksum = XXH3_64bits(sealed.data(), covered);
  std::memcpy(&sealed[covered], &checksum, sizeof checksum);
  try_header(sealed);
  return 0;
}
