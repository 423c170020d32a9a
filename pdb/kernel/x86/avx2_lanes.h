// Vectors of eight lanes in AVX2, with the operations that vector/portable_lanes.h explains.
#pragma once

#include <immintrin.h>

#include "pdb/kernel/vector/lane_numbers.h"

#define SLIDESTAR_AVX2 gnu::target("avx2,bmi,bmi2,popcnt")

namespace slidestar::avx2 {

inline constexpr int kLanes = 8;

inline bool is_supported() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"); }

#define SLIDESTAR_TARGET SLIDESTAR_AVX2
#include "pdb/kernel/vector/lane_types.h"

[[SLIDESTAR_TARGET]] inline ByteLanes repeated(const void* block) {
  return as<ByteLanes>(_mm256_broadcastsi128_si256(_mm_load_si128(static_cast<const __m128i*>(block))));
}

[[SLIDESTAR_TARGET]] inline ByteLanes pick_bytes(ByteLanes from, ByteLanes which) {
  return as<ByteLanes>(_mm256_shuffle_epi8(as<__m256i>(from), as<__m256i>(which)));
}

[[SLIDESTAR_TARGET]] inline Lanes pick_lanes(Lanes from, Lanes which) {
  return as<Lanes>(_mm256_permutevar8x32_epi32(as<__m256i>(from), as<__m256i>(which)));
}

[[SLIDESTAR_TARGET]] inline Lanes compress(Lanes lanes, unsigned bits) {
  return pick_lanes(lanes, as<Lanes>(_mm256_cvtepu8_epi32(_mm_loadu_si64(&kSetBits[bits]))));
}

[[SLIDESTAR_TARGET]] inline Lanes dot_bytes(ByteLanes sizes, ByteLanes signs) {
  return as<Lanes>(
      _mm256_madd_epi16(_mm256_maddubs_epi16(as<__m256i>(sizes), as<__m256i>(signs)), _mm256_set1_epi16(1)));
}

[[SLIDESTAR_TARGET]] inline Lanes shift_left(Lanes lanes, Lanes bits) { return lanes << bits; }

[[SLIDESTAR_TARGET]] inline unsigned negative_lanes(Lanes lanes) { return _mm256_movemask_ps(as<__m256>(lanes)); }

[[SLIDESTAR_TARGET]] inline Quads transposed(const Quads& quads) {
  const __m256i low01 = _mm256_unpacklo_epi32(as<__m256i>(quads[0]), as<__m256i>(quads[1]));
  const __m256i high01 = _mm256_unpackhi_epi32(as<__m256i>(quads[0]), as<__m256i>(quads[1]));
  const __m256i low23 = _mm256_unpacklo_epi32(as<__m256i>(quads[2]), as<__m256i>(quads[3]));
  const __m256i high23 = _mm256_unpackhi_epi32(as<__m256i>(quads[2]), as<__m256i>(quads[3]));
  return {as<Lanes>(_mm256_unpacklo_epi64(low01, low23)), as<Lanes>(_mm256_unpackhi_epi64(low01, low23)),
          as<Lanes>(_mm256_unpacklo_epi64(high01, high23)), as<Lanes>(_mm256_unpackhi_epi64(high01, high23))};
}

/// Eight loads and blends beat the gather instruction, which microcode slows down for security on many processors.
template <class Address>
[[SLIDESTAR_TARGET]] Lanes load_lanes(Address address) {
  const auto at = [&](int lane) __attribute__((target("avx2"))) {
    return _mm256_castps_si256(_mm256_broadcast_ss(reinterpret_cast<const float*>(address(lane))));
  };
  const __m256i low =
      _mm256_blend_epi32(_mm256_blend_epi32(at(0), at(1), 0x02), _mm256_blend_epi32(at(2), at(3), 0x08), 0x0c);
  const __m256i high =
      _mm256_blend_epi32(_mm256_blend_epi32(at(4), at(5), 0x20), _mm256_blend_epi32(at(6), at(7), 0x80), 0xc0);
  return as<Lanes>(_mm256_blend_epi32(low, high, 0xf0));
}

template <class Address>
[[SLIDESTAR_TARGET]] Lanes load_blocks(Address address, int lane) {
  return as<Lanes>(_mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(address(lane + 4)),
                                       reinterpret_cast<const __m128i*>(address(lane))));
}

/// Lane i of the two vectors gets the two words at address(i).
template <class Address>
[[SLIDESTAR_TARGET]] std::array<Lanes, 2> load_lane_pairs(Address address) {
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

#include "pdb/kernel/vector/lane_helpers.h"
#undef SLIDESTAR_TARGET

}  // namespace slidestar::avx2
