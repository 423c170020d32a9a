// Vectors of kLanes lanes. Included once for each instruction set: see portable_lanes.h.

// Code that is not compiled for the instruction set aligns these to 16 bytes only: a struct that holds some needs
// alignas.
using Lanes [[gnu::vector_size(4 * kLanes)]] = std::uint32_t;
using SignedLanes [[gnu::vector_size(4 * kLanes)]] = std::int32_t;
using ByteLanes [[gnu::vector_size(4 * kLanes)]] = std::int8_t;
using LongLanes [[gnu::vector_size(4 * kLanes)]] = std::uint64_t;

/// Sixteen bytes for each lane. Either vector i has word i of each lane's, or, transposed, block b of vector i has all
/// those of lane i + 4 * b.
using Quads = std::array<Lanes, 4>;

/// The same bits, cut into other lanes.
template <class To, class From>
[[SLIDESTAR_TARGET]] To as(From vector) {
  return reinterpret_cast<To>(vector);
}
