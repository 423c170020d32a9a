// Vectors of four lanes, in SSE4.2 on x86-64, in NEON on 64-bit ARM and in WebAssembly's SIMD: the operations that the
// compiler's vector extensions lack. The wider instruction sets in x86/ have the same ones. A lane has 32 bits, and a
// block has four lanes.
//
// A template cannot take the instruction set as a parameter. So the headers of this folder that have no include guard
// are included once for each set, into its namespace, with SLIDESTAR_TARGET as the attribute that enables its
// instructions.
#pragma once

#include "pdb/kernel/vector/lane_numbers.h"

#ifdef __x86_64__
#include <immintrin.h>
#define SLIDESTAR_PORTABLE_LANES gnu::target("sse4.2,popcnt")
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define SLIDESTAR_PORTABLE_LANES gnu::target("simd128")
#else
#include <arm_neon.h>
#define SLIDESTAR_PORTABLE_LANES gnu::hot  // NEON needs no attribute, but the macro must name one.
#endif

namespace slidestar::portable {

inline constexpr int kLanes = 4;

#define SLIDESTAR_TARGET SLIDESTAR_PORTABLE_LANES
#include "pdb/kernel/vector/lane_types.h"

/// Each block of `from` is a table, which the bytes of that block of `which` index, from 0 to 15.
[[SLIDESTAR_TARGET]] inline ByteLanes pick_bytes(ByteLanes from, ByteLanes which);
/// In each lane, the sum of four unsigned bytes times four that are -1, 0 or 1.
[[SLIDESTAR_TARGET]] inline Lanes dot_bytes(ByteLanes sizes, ByteLanes signs);
/// By up to 31 bits.
[[SLIDESTAR_TARGET]] inline Lanes shift_left(Lanes lanes, Lanes bits);
/// Bit i is the top bit of lane i.
[[SLIDESTAR_TARGET]] inline unsigned negative_lanes(Lanes lanes);
/// Within each block, lane i of vector j becomes lane j of vector i.
[[SLIDESTAR_TARGET]] inline Quads transposed(const Quads& quads);

#ifdef __x86_64__

inline bool is_supported() { return __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt"); }

[[SLIDESTAR_TARGET]] inline ByteLanes pick_bytes(ByteLanes from, ByteLanes which) {
  return as<ByteLanes>(_mm_shuffle_epi8(as<__m128i>(from), as<__m128i>(which)));
}

[[SLIDESTAR_TARGET]] inline Lanes dot_bytes(ByteLanes sizes, ByteLanes signs) {
  return as<Lanes>(_mm_madd_epi16(_mm_maddubs_epi16(as<__m128i>(sizes), as<__m128i>(signs)), _mm_set1_epi16(1)));
}

[[SLIDESTAR_TARGET]] inline Lanes shift_left(Lanes lanes, Lanes bits) {
  constexpr auto kMinusOne = std::bit_cast<std::uint32_t>(-1.0F);  // Only the negative of 2 ** 31 converts.
  return -lanes * as<Lanes>(_mm_cvttps_epi32(as<__m128>(kMinusOne + (bits << 23))));  // `bits` goes into the exponent.
}

[[SLIDESTAR_TARGET]] inline unsigned negative_lanes(Lanes lanes) { return _mm_movemask_ps(as<__m128>(lanes)); }

[[SLIDESTAR_TARGET]] inline Quads transposed(const Quads& quads) {
  const __m128i low01 = _mm_unpacklo_epi32(as<__m128i>(quads[0]), as<__m128i>(quads[1]));
  const __m128i high01 = _mm_unpackhi_epi32(as<__m128i>(quads[0]), as<__m128i>(quads[1]));
  const __m128i low23 = _mm_unpacklo_epi32(as<__m128i>(quads[2]), as<__m128i>(quads[3]));
  const __m128i high23 = _mm_unpackhi_epi32(as<__m128i>(quads[2]), as<__m128i>(quads[3]));
  return {as<Lanes>(_mm_unpacklo_epi64(low01, low23)), as<Lanes>(_mm_unpackhi_epi64(low01, low23)),
          as<Lanes>(_mm_unpacklo_epi64(high01, high23)), as<Lanes>(_mm_unpackhi_epi64(high01, high23))};
}

#elif defined(__wasm_simd128__)

inline bool is_supported() { return true; }

inline ByteLanes pick_bytes(ByteLanes from, ByteLanes which) {
  return as<ByteLanes>(wasm_i8x16_swizzle(as<v128_t>(from), as<v128_t>(which)));
}

inline Lanes dot_bytes(ByteLanes sizes, ByteLanes signs) {
  const v128_t even = wasm_i32x4_dot_i16x8(as<v128_t>(sizes) & wasm_i16x8_splat(0xff),
                                           wasm_i16x8_shr(wasm_i16x8_shl(as<v128_t>(signs), 8), 8));
  const v128_t odd = wasm_i32x4_dot_i16x8(wasm_u16x8_shr(as<v128_t>(sizes), 8), wasm_i16x8_shr(as<v128_t>(signs), 8));
  return as<Lanes>(even + odd);
}

inline Lanes shift_left(Lanes lanes, Lanes bits) { return lanes << bits; }

inline unsigned negative_lanes(Lanes lanes) { return wasm_i32x4_bitmask(as<v128_t>(lanes)); }

inline Quads transposed(const Quads& quads) {
  const auto low = [](Lanes a, Lanes b) { return __builtin_shufflevector(a, b, 0, 4, 1, 5); };
  const auto high = [](Lanes a, Lanes b) { return __builtin_shufflevector(a, b, 2, 6, 3, 7); };
  const auto& [a, b, c, d] = quads;
  return {low(low(a, c), low(b, d)), high(low(a, c), low(b, d)), low(high(a, c), high(b, d)),
          high(high(a, c), high(b, d))};
}

#else

inline bool is_supported() { return true; }

inline ByteLanes pick_bytes(ByteLanes from, ByteLanes which) {
  return as<ByteLanes>(vqtbl1q_u8(as<uint8x16_t>(from), as<uint8x16_t>(which)));
}

inline Lanes dot_bytes(ByteLanes sizes, ByteLanes signs) {
  const auto sum_where = [sizes](ByteLanes mask) {
    return as<Lanes>(vpaddlq_u16(vpaddlq_u8(as<uint8x16_t>(sizes & mask))));
  };
  return sum_where(signs > 0) - sum_where(signs < 0);
}

inline Lanes shift_left(Lanes lanes, Lanes bits) { return lanes << bits; }

inline unsigned negative_lanes(Lanes lanes) { return vaddvq_u32(as<uint32x4_t>(lanes >> 31 << Lanes{0, 1, 2, 3})); }

inline Quads transposed(const Quads& quads) {
  const auto zip = [&](int a, int b) { return vzipq_u32(as<uint32x4_t>(quads[a]), as<uint32x4_t>(quads[b])); };
  const uint32x4x2_t low = vzipq_u32(zip(0, 2).val[0], zip(1, 3).val[0]);
  const uint32x4x2_t high = vzipq_u32(zip(0, 2).val[1], zip(1, 3).val[1]);
  return {as<Lanes>(low.val[0]), as<Lanes>(low.val[1]), as<Lanes>(high.val[0]), as<Lanes>(high.val[1])};
}

#endif

/// The same 16 aligned bytes in each block.
[[SLIDESTAR_TARGET]] inline ByteLanes repeated(const void* block) {
  ByteLanes bytes;
  std::memcpy(&bytes, __builtin_assume_aligned(block, sizeof bytes), sizeof bytes);
  return bytes;
}

/// Lane i gets lane which[i] of `from`.
[[SLIDESTAR_TARGET]] inline Lanes pick_lanes(Lanes from, Lanes which) {
  return as<Lanes>(pick_bytes(as<ByteLanes>(from), as<ByteLanes>(which * 0x0404'0404 + 0x0302'0100)));
}

/// The lanes whose bits are set, moved to the front.
[[SLIDESTAR_TARGET]] inline Lanes compress(Lanes lanes, unsigned bits) {
  static constexpr auto kBytesFor = [] {
    std::array<ByteTable, 1 << kLanes> tables{};
    for (unsigned set = 0; set < tables.size(); ++set) {
      tables[set] = ByteTable::of([set](int byte) { return (kSetBits[set] >> byte / 4 * 8) % 4 * 4 + byte % 4; });
    }
    return tables;
  }();
  return as<Lanes>(pick_bytes(as<ByteLanes>(lanes), repeated(&kBytesFor[bits])));
}

/// Lane i gets the word at address(i).
template <class Address>
[[SLIDESTAR_TARGET]] Lanes load_lanes(Address address) {
  const auto at = [&](int lane) { return *static_cast<const std::uint32_t*>(address(lane)); };
  return Lanes{at(0), at(1), at(2), at(3)};
}

/// Block b gets the 16 bytes at address(lane + 4 * b).
template <class Address>
[[SLIDESTAR_TARGET]] Lanes load_blocks(Address address, int lane) {
  return as<Lanes>(repeated(address(lane)));
}

#include "pdb/kernel/vector/lane_helpers.h"
#undef SLIDESTAR_TARGET

}  // namespace slidestar::portable
