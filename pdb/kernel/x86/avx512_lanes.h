// Vectors of sixteen lanes in AVX-512, with the operations that vector/portable_lanes.h explains.
#pragma once

#include "pdb/kernel/x86/avx2_lanes.h"

#define SLIDESTAR_AVX512 gnu::target("avx512f,avx512bw,avx512dq,avx512vl,bmi,bmi2,popcnt")

namespace slidestar::avx512 {

inline constexpr int kLanes = 16;

inline bool is_supported() {
  return avx2::is_supported() && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
         __builtin_cpu_supports("avx512vl");
}

#define SLIDESTAR_TARGET SLIDESTAR_AVX512
#include "pdb/kernel/vector/lane_types.h"

[[SLIDESTAR_TARGET]] inline ByteLanes repeated(const void* block) {
  return as<ByteLanes>(_mm512_broadcast_i32x4(_mm_load_si128(static_cast<const __m128i*>(block))));
}

[[SLIDESTAR_TARGET]] inline ByteLanes pick_bytes(ByteLanes from, ByteLanes which) {
  return as<ByteLanes>(_mm512_shuffle_epi8(as<__m512i>(from), as<__m512i>(which)));
}

[[SLIDESTAR_TARGET]] inline Lanes pick_lanes(Lanes from, Lanes which) {
  return as<Lanes>(_mm512_permutexvar_epi32(as<__m512i>(which), as<__m512i>(from)));
}

[[SLIDESTAR_TARGET]] inline Lanes compress(Lanes lanes, unsigned bits) {
  return as<Lanes>(_mm512_mask_compress_epi32(as<__m512i>(lanes), bits, as<__m512i>(lanes)));
}

[[SLIDESTAR_TARGET]] inline Lanes dot_bytes(ByteLanes sizes, ByteLanes signs) {
  return as<Lanes>(
      _mm512_madd_epi16(_mm512_maddubs_epi16(as<__m512i>(sizes), as<__m512i>(signs)), _mm512_set1_epi16(1)));
}

[[SLIDESTAR_TARGET]] inline Lanes shift_left(Lanes lanes, Lanes bits) { return lanes << bits; }

[[SLIDESTAR_TARGET]] inline unsigned negative_lanes(Lanes lanes) { return _mm512_movepi32_mask(as<__m512i>(lanes)); }

[[SLIDESTAR_TARGET]] inline Quads transposed(const Quads& quads) {
  const __m512i low01 = _mm512_unpacklo_epi32(as<__m512i>(quads[0]), as<__m512i>(quads[1]));
  const __m512i high01 = _mm512_unpackhi_epi32(as<__m512i>(quads[0]), as<__m512i>(quads[1]));
  const __m512i low23 = _mm512_unpacklo_epi32(as<__m512i>(quads[2]), as<__m512i>(quads[3]));
  const __m512i high23 = _mm512_unpackhi_epi32(as<__m512i>(quads[2]), as<__m512i>(quads[3]));
  return {as<Lanes>(_mm512_unpacklo_epi64(low01, low23)), as<Lanes>(_mm512_unpackhi_epi64(low01, low23)),
          as<Lanes>(_mm512_unpacklo_epi64(high01, high23)), as<Lanes>(_mm512_unpackhi_epi64(high01, high23))};
}

[[SLIDESTAR_TARGET]] inline Lanes joined(avx2::Lanes low, avx2::Lanes high) {
  return as<Lanes>(_mm512_inserti64x4(_mm512_castsi256_si512(as<__m256i>(low)), as<__m256i>(high), 1));
}

template <class Address>
[[SLIDESTAR_TARGET]] Lanes load_lanes(Address address) {
  return joined(avx2::load_lanes(address), avx2::load_lanes([&](int lane) { return address(lane + avx2::kLanes); }));
}

template <class Address>
[[SLIDESTAR_TARGET]] Lanes load_blocks(Address address, int lane) {
  return joined(avx2::load_blocks(address, lane), avx2::load_blocks(address, lane + avx2::kLanes));
}

template <class Address>
[[SLIDESTAR_TARGET]] std::array<Lanes, 2> load_lane_pairs(Address address) {
  const auto low = avx2::load_lane_pairs(address);
  const auto high = avx2::load_lane_pairs([&](int lane) { return address(lane + avx2::kLanes); });
  return {joined(low[0], high[0]), joined(low[1], high[1])};
}

#include "pdb/kernel/vector/lane_helpers.h"
#undef SLIDESTAR_TARGET

}  // namespace slidestar::avx512
