// Helpers for AVX2 vectors of eight 32-bit lanes. Arithmetic on them uses the compiler's vector extensions.
#pragma once

#include <immintrin.h>

#include <array>
#include <cstdint>

namespace slidestar {

inline constexpr int kLanes = 8;

// Code that is not compiled for AVX2 aligns these to 16 bytes only: a struct that holds some must be alignas(32).
using Lanes [[gnu::vector_size(32)]] = std::uint32_t;
using SignedLanes [[gnu::vector_size(32)]] = std::int32_t;
using ByteLanes [[gnu::vector_size(32)]] = std::int8_t;
using LongLanes [[gnu::vector_size(32)]] = std::uint64_t;
using ShortLanes [[gnu::vector_size(16)]] = std::int16_t;

/// The same bits, cut into other lanes.
template <class To, class From>
[[gnu::target("avx2")]] To as(From vector) {
  return reinterpret_cast<To>(vector);
}

/// `if_set` in the bytes whose top bit is set in `mask`, else `if_clear`.
template <class Vector, class Mask>
[[gnu::target("avx2")]] Vector select(Mask mask, Vector if_set, Vector if_clear) {
  return as<Vector>(_mm256_blendv_epi8(as<__m256i>(if_clear), as<__m256i>(if_set), as<__m256i>(mask)));
}

[[gnu::target("avx2")]] inline Lanes pick_lanes(Lanes from, Lanes which) {
  return as<Lanes>(_mm256_permutevar8x32_epi32(as<__m256i>(from), as<__m256i>(which)));
}

/// Each half of the vector is a table of 16 bytes, which the low four bits of each byte of that half index.
[[gnu::target("avx2")]] inline ByteLanes pick_bytes(ByteLanes from, ByteLanes which) {
  return as<ByteLanes>(_mm256_shuffle_epi8(as<__m256i>(from), as<__m256i>(which)));
}

/// Sixteen bytes, to be looked up for all bytes of a vector at once.
struct alignas(32) ByteTable {
  std::array<std::int8_t, 32> bytes{};  ///< Twice the same.

  template <class Entry>
  static constexpr ByteTable of(Entry entry) {
    ByteTable table;
    for (int index = 0; index < 16; ++index)
      table.bytes[index] = table.bytes[index + 16] = static_cast<std::int8_t>(entry(index));
    return table;
  }

  [[nodiscard, gnu::target("avx2")]] ByteLanes lanes() const { return reinterpret_cast<const ByteLanes&>(bytes); }
  [[gnu::target("avx2")]] ByteLanes operator[](ByteLanes which) const { return pick_bytes(lanes(), which); }
};

/// Each byte times -1, 0 or 1.
[[gnu::target("avx2")]] inline ByteLanes times_sign(ByteLanes bytes, ByteLanes sign_of) {
  return as<ByteLanes>(_mm256_sign_epi8(as<__m256i>(bytes), as<__m256i>(sign_of)));
}

/// In each lane, the sum of four unsigned bytes times four signed ones.
[[gnu::target("avx2")]] inline Lanes dot_bytes(ByteLanes sizes, ByteLanes signs) {
  return as<Lanes>(
      _mm256_madd_epi16(_mm256_maddubs_epi16(as<__m256i>(sizes), as<__m256i>(signs)), _mm256_set1_epi16(1)));
}

/// Unlike >>, this is defined for 32 bits and more, and gives 0.
[[gnu::target("avx2")]] inline Lanes shift_right(Lanes lanes, Lanes bits) {
  return as<Lanes>(_mm256_srlv_epi32(as<__m256i>(lanes), as<__m256i>(bits)));
}

/// Bit i is set if lane i is negative.
[[gnu::target("avx2")]] inline unsigned lane_bits(SignedLanes lanes) { return _mm256_movemask_ps(as<__m256>(lanes)); }

/// Makes the compiler write a vector out and load its lanes singly, which is cheaper than taking it apart in registers.
template <class Vector>
void spill(Vector& vector) {
  asm("" : "+m"(vector));
}

/// Lane i gets the word at address(i). Eight loads and blends beat the gather instruction, which microcode
/// slows down for security on many processors.
template <class Address>
[[gnu::target("avx2")]] Lanes load_lanes(Address address) {
  const auto at = [&](int lane) __attribute__((target("avx2"))) {
    return _mm256_castps_si256(_mm256_broadcast_ss(reinterpret_cast<const float*>(address(lane))));
  };
  const __m256i low =
      _mm256_blend_epi32(_mm256_blend_epi32(at(0), at(1), 0x02), _mm256_blend_epi32(at(2), at(3), 0x08), 0x0c);
  const __m256i high =
      _mm256_blend_epi32(_mm256_blend_epi32(at(4), at(5), 0x20), _mm256_blend_epi32(at(6), at(7), 0x80), 0xc0);
  return as<Lanes>(_mm256_blend_epi32(low, high, 0xf0));
}

/// Lane i of the two vectors gets the two words at address(i).
template <class Address>
[[gnu::target("avx2")]] std::array<Lanes, 2> load_lane_pairs(Address address) {
  const auto at = [&](int lane) __attribute__((target("avx2"))) {
    return _mm256_castpd_si256(_mm256_broadcast_sd(reinterpret_cast<const double*>(address(lane))));
  };
  const auto four_from = [&](int lane) __attribute__((target("avx2"))) {
    return as<Lanes>(_mm256_blend_epi32(_mm256_blend_epi32(at(lane), at(lane + 1), 0x0c),
                                        _mm256_blend_epi32(at(lane + 4), at(lane + 5), 0xc0), 0xf0));
  };
  const auto first = as<__m256>(four_from(0));
  const auto second = as<__m256>(four_from(2));
  return {as<Lanes>(_mm256_shuffle_ps(first, second, 0x88)), as<Lanes>(_mm256_shuffle_ps(first, second, 0xdd))};
}

/// Sixteen bytes for each lane: vector i has those of lane i, and then those of lane i + 4.
using Quads = std::array<ByteLanes, 4>;

template <class Address>
[[gnu::target("avx2")]] Quads load_quads(Address address) {
  const auto pair = [&](int lane) __attribute__((target("avx2"))) {
    return as<ByteLanes>(_mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(address(lane + 4)),
                                             reinterpret_cast<const __m128i*>(address(lane))));
  };
  return {pair(0), pair(1), pair(2), pair(3)};
}

/// Vector i gets word i of each lane's sixteen bytes.
[[gnu::target("avx2")]] inline std::array<Lanes, 4> words_of(const Quads& quads) {
  const __m256i low01 = _mm256_unpacklo_epi32(as<__m256i>(quads[0]), as<__m256i>(quads[1]));
  const __m256i high01 = _mm256_unpackhi_epi32(as<__m256i>(quads[0]), as<__m256i>(quads[1]));
  const __m256i low23 = _mm256_unpacklo_epi32(as<__m256i>(quads[2]), as<__m256i>(quads[3]));
  const __m256i high23 = _mm256_unpackhi_epi32(as<__m256i>(quads[2]), as<__m256i>(quads[3]));
  return {as<Lanes>(_mm256_unpacklo_epi64(low01, low23)), as<Lanes>(_mm256_unpackhi_epi64(low01, low23)),
          as<Lanes>(_mm256_unpacklo_epi64(high01, high23)), as<Lanes>(_mm256_unpackhi_epi64(high01, high23))};
}

/// Each byte of `which` indexes the sixteen bytes of its own lane.
[[gnu::target("avx2")]] inline ByteLanes pick_bytes(const Quads& from, ByteLanes which) {
  const auto pick = [&](int lane) __attribute__((target("avx2"))) {
    return as<__m256i>(pick_bytes(from[lane], which));
  };
  return as<ByteLanes>(
      _mm256_blend_epi32(_mm256_blend_epi32(pick(0), pick(1), 0x22), _mm256_blend_epi32(pick(2), pick(3), 0x88), 0xcc));
}

/// The address of a 32-bit word for each lane: those of the even lanes, and then those of the odd ones.
class alignas(32) WordAddresses {
 public:
  /// Each lane gets `if_odd` if its `number` is odd, else `if_even`.
  [[gnu::target("avx2")]] static WordAddresses either(Lanes number, LongLanes if_odd, LongLanes if_even) {
    const auto pick = [&](LongLanes top_bits) __attribute__((target("avx2"))) {
      return as<LongLanes>(_mm256_blendv_pd(as<__m256d>(if_even), as<__m256d>(if_odd), as<__m256d>(top_bits)));
    };
    WordAddresses picked;
    picked.half(0) = pick(as<LongLanes>(number) << 63);
    picked.half(1) = pick(as<LongLanes>(number) << 31);
    return picked;
  }

  void set(int lane, const void* address) { addresses_[place_of(lane)] = reinterpret_cast<std::uintptr_t>(address); }

  /// Sets each address to its start plus `words` 32-bit words, and prefetches it.
  [[gnu::target("avx2")]] void request(const WordAddresses& starts, Lanes words) {
    half(0) = starts.half(0) + 4 * (as<LongLanes>(words) % (std::uint64_t{1} << 32));
    half(1) = starts.half(1) + 4 * (as<LongLanes>(words) >> 32);
    spill(addresses_);
#pragma GCC unroll 8
    for (int lane = 0; lane < kLanes; ++lane) __builtin_prefetch(at(lane));
  }

  [[nodiscard, gnu::target("avx2")]] Lanes load() const {
    return load_lanes([this](int lane) { return at(lane); });
  }

 private:
  static constexpr int place_of(int lane) { return lane % 2 * kLanes / 2 + lane / 2; }

  [[nodiscard]] const void* at(int lane) const {
    return reinterpret_cast<const void*>(addresses_[place_of(lane)]);  // NOLINT(performance-no-int-to-ptr)
  }
  [[nodiscard]] const LongLanes& half(int odd) const {
    return reinterpret_cast<const LongLanes&>(addresses_[place_of(odd)]);
  }
  [[nodiscard]] LongLanes& half(int odd) { return reinterpret_cast<LongLanes&>(addresses_[place_of(odd)]); }

  std::array<std::uint64_t, kLanes> addresses_;
};

/// is_step_up() in each lane, for bit `bit` of `words`.
[[gnu::target("avx2")]] inline Lanes steps_up(Lanes values, Lanes words, Lanes bit) {
  return ((words >> bit % 32) ^ ((values - 1) >> 1)) & 1;
}

}  // namespace slidestar
