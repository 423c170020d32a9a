// What is built from an instruction set's operations in the same way at any width. Included once for each: see
// portable_lanes.h.

/// Makes the compiler write a vector out and load its lanes singly, which is cheaper than taking it apart in registers.
template <class Vector>
void spill(Vector& vector) {
  asm("" : "+m"(vector));
}

[[SLIDESTAR_TARGET]] inline Lanes load_words(const void* words) {
  Lanes lanes;
  std::memcpy(&lanes, words, sizeof lanes);
  return lanes;
}

[[SLIDESTAR_TARGET]] inline ByteLanes look_up(const ByteTable& table, ByteLanes which) {
  return pick_bytes(repeated(&table), which);
}

/// Each lane's byte kByte, in all its four bytes.
template <int kByte>
[[SLIDESTAR_TARGET]] ByteLanes spread(Lanes lanes) {
  static constexpr auto kSources = ByteTable::of([](int byte) { return byte / 4 * 4 + kByte; });
  return pick_bytes(as<ByteLanes>(lanes), repeated(&kSources));
}

/// The 16 aligned bytes at address(i) for each lane i, not yet transposed into words.
template <class Address>
[[SLIDESTAR_TARGET]] Quads load_quads(Address address) {
  return {load_blocks(address, 0), load_blocks(address, 1), load_blocks(address, 2), load_blocks(address, 3)};
}

[[SLIDESTAR_TARGET]] inline std::uint32_t greatest_lane(Lanes lanes) {
#pragma GCC unroll 4
  for (int distance = kLanes / 2; distance > 0; distance /= 2) {
    const Lanes other = pick_lanes(lanes, load_words(kLaneNumbers.data()) ^ distance);
    lanes = other > lanes ? other : lanes;
  }
  return lanes[0];
}

/// A bit for each of the first lanes.
constexpr unsigned first_lanes(std::size_t count) { return (1U << std::min<std::size_t>(count, kLanes)) - 1; }

/// Writes the lanes whose bits are set, and returns their end. It overwrites the room of a whole vector.
[[SLIDESTAR_TARGET]] inline std::uint32_t* append_lanes(Lanes lanes, unsigned bits, std::uint32_t* end) {
  const Lanes chosen = compress(lanes, bits);
  std::memcpy(end, &chosen, sizeof chosen);
  return end + std::popcount(bits);
}

/// The address of a 32-bit word for each lane: those of the even lanes, and then those of the odd ones.
class alignas(sizeof(Lanes)) WordAddresses {
 public:
  /// Each lane gets `if_odd` if its `number` is odd, else `if_even`.
  [[SLIDESTAR_TARGET]] static WordAddresses either(Lanes number, const void* if_odd, const void* if_even) {
    const LongLanes odd = LongLanes{} + reinterpret_cast<std::uintptr_t>(if_odd);
    const LongLanes even = LongLanes{} + reinterpret_cast<std::uintptr_t>(if_even);
    WordAddresses picked;
    picked.half(0) = (as<LongLanes>(number) & 1) == 0 ? even : odd;
    picked.half(1) = (as<LongLanes>(number) & std::uint64_t{1} << 32) == 0 ? even : odd;
    return picked;
  }

  /// From the low and high words of each lane's address.
  [[SLIDESTAR_TARGET]] static WordAddresses of(Lanes low, Lanes high) {
    WordAddresses joined;
    joined.half(0) = as<LongLanes>(high) << 32 | as<LongLanes>(low) % (std::uint64_t{1} << 32);
    joined.half(1) = as<LongLanes>(high) >> 32 << 32 | as<LongLanes>(low) >> 32;
    return joined;
  }

  [[nodiscard]] const void* at(int lane) const {
    return reinterpret_cast<const void*>(addresses_[place_of(lane)]);  // NOLINT(performance-no-int-to-ptr)
  }

  /// Sets each address to its start plus `words` 32-bit words.
  [[SLIDESTAR_TARGET]] void set(const WordAddresses& starts, Lanes words) {
    half(0) = starts.half(0) + 4 * (as<LongLanes>(words) % (std::uint64_t{1} << 32));
    half(1) = starts.half(1) + 4 * (as<LongLanes>(words) >> 32);
    spill(addresses_);
  }

  [[gnu::always_inline]] void prefetch() const {  // Else g++ drops the call, as having no effect.
#pragma GCC unroll 16
    for (int lane = 0; lane < kLanes; ++lane) __builtin_prefetch(at(lane));
  }

  [[nodiscard, SLIDESTAR_TARGET]] Lanes load() const {
    return load_lanes([this](int lane) { return at(lane); });
  }

 private:
  static constexpr int place_of(int lane) { return lane % 2 * kLanes / 2 + lane / 2; }

  [[nodiscard]] const LongLanes& half(int odd) const {
    return reinterpret_cast<const LongLanes&>(addresses_[place_of(odd)]);
  }
  [[nodiscard]] LongLanes& half(int odd) { return reinterpret_cast<LongLanes&>(addresses_[place_of(odd)]); }

  std::array<std::uint64_t, kLanes> addresses_;
};
