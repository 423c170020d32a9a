// Sixteen bytes of text, examined at once. The fields of a line are too short for calls such as memchr to pay, and a
// loop over their bytes would mispredict the end of each.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace slidestar {

inline constexpr int kBlockBytes = 16;
/// The compilers' own vector type, for any processor. A comparison sets all bits of the bytes that meet it.
using ByteBlock = signed char __attribute__((vector_size(kBlockBytes)));

/// Zeros follow a shorter text.
inline ByteBlock first_block(std::string_view text) {
  ByteBlock block;
  if (text.size() >= kBlockBytes) [[likely]] {
    std::memcpy(&block, text.data(), kBlockBytes);
    return block;
  }
  std::array<char, kBlockBytes> padded{};
  text.copy(padded.data(), text.size());
  return std::bit_cast<ByteBlock>(padded);
}

/// The place of the first byte that is not zero, or kBlockBytes.
inline int first_set(ByteBlock block) {
  static_assert(std::endian::native == std::endian::little);
  const auto [front, back] = std::bit_cast<std::array<std::uint64_t, 2>>(block);
  return front != 0 ? std::countr_zero(front) / 8 : 8 + std::countr_zero(back) / 8;
}

/// The first byte that `are_stops`, a function of blocks, sets. It must set zeros.
inline const char* find_stop(std::string_view text, const auto& are_stops) {
  for (;; text.remove_prefix(kBlockBytes)) {
    if (const int place = first_set(are_stops(first_block(text))); place < kBlockBytes) return text.data() + place;
  }
}

inline ByteBlock are_digits(ByteBlock bytes) { return (bytes >= '0') & (bytes <= '9'); }
/// At most kBlockBytes.
inline int leading_digits(std::string_view text) { return first_set(~are_digits(first_block(text))); }

}  // namespace slidestar
