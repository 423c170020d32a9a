#include "pdb/variant/database.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <optional>
#include <utility>

#include "core/threads/parallel_for.h"

namespace slidestar {
namespace {

constexpr HeaderStart kVariantStart{{'S', 'L', 'I', 'D', 'E', 'V', 'A', 'R'}};

struct StoredVariantHeader {
  HeaderStart start;
  std::uint32_t width, height, metric, max_value, unused;
  std::uint64_t entries, value_sum, payload_checksum;
  CellBits homes, blank_cells;
};
static_assert(sizeof(StoredVariantHeader) == 120);

std::optional<VariantPattern> pattern_in(const StoredVariantHeader& stored) {
  if (stored.width > stored.height || stored.height > kMaxSide || stored.width * stored.height < 2 || stored.metric > 1)
    return std::nullopt;
  const Size size{static_cast<int>(stored.width), static_cast<int>(stored.height)};
  const Variant variant{size, static_cast<Metric>(stored.metric), {stored.homes, stored.blank_cells}};
  const bool is_target = stored.homes.any() && stored.blank_cells.any() && (stored.homes & stored.blank_cells).none() &&
                         ((stored.homes | stored.blank_cells) >> size.cells()).none();
  const bool is_possible =
      is_target && stored.entries != 0 && std::cmp_equal(stored.homes.count(), most_pattern_tiles(variant));
  return is_possible ? std::optional(VariantPattern(variant)) : std::nullopt;
}

/// A set of entries to which all threads may add.
class Frontier {
 public:
  explicit Frontier(std::size_t words) : memory_(words * sizeof(std::uint64_t)) {}

  void add(std::span<const std::uint32_t> indexes) const {
    auto* const words = memory_.as<std::atomic<std::uint64_t>>();
    std::array<std::uint32_t, EntryBatch::kMost> fresh;  // Most are there already, and need no atomic operation.
    std::size_t count = 0;
    for (const std::uint32_t index : indexes) {
      fresh[count] = index;
      count += (~words[index / 64].load(std::memory_order_relaxed) >> (index % 64)) & 1;
    }
    for (const std::uint32_t index : std::span(fresh).first(count)) {
      words[index / 64].fetch_or(std::uint64_t{1} << (index % 64), std::memory_order_relaxed);
    }
  }
  /// Removes the entries from 64 * word on, and returns a bit for each. Nothing may be added meanwhile.
  [[nodiscard]] std::uint64_t take(std::size_t word) const {
    return std::exchange(memory_.as<std::uint64_t>()[word], 0);
  }

 private:
  Pages memory_;
};

}  // namespace

std::vector<std::byte> VariantPdbHeader::encode() const {
  const auto& [size, metric, target] = pattern.variant();
  const StoredVariantHeader stored{kVariantStart,
                                   static_cast<std::uint32_t>(size.width),
                                   static_cast<std::uint32_t>(size.height),
                                   static_cast<std::uint32_t>(metric),
                                   max_value,
                                   0,
                                   entries,
                                   value_sum,
                                   payload_checksum,
                                   target.tiles,
                                   target.blank_cells};
  return sealed_header(std::as_bytes(std::span(&stored, 1)));
}

VariantPdbHeader VariantPdbHeader::read(const File& file) {
  std::array<std::byte, kPdbHeaderBytes> buffer{};
  const auto stored = unsealed_header<StoredVariantHeader>(file.read_start(buffer), kVariantStart);
  const auto pattern = pattern_in(stored);
  if (!pattern) throw DamagedPdb("its header describes no possible pattern");
  require_file_bytes(file.size(), kPdbHeaderBytes + VariantPdb::payload_bytes(*pattern));
  return {*pattern, stored.max_value, stored.entries, stored.value_sum, stored.payload_checksum};
}

// Those of one site, which stand together in a sorted batch, share their edges.
void VariantPdb::for_each_neighbour(EntryBatch& entries, const auto& visit) const {
  const VariantPattern& pattern = header_.pattern;
  pattern.unrank(entries);
  EntryBatch moved;
  for (std::size_t first = 0; first < entries.count; first += moved.count) {
    const std::span sites = std::span(entries.numbers).subspan(first, entries.count - first);
    moved.count = std::ranges::upper_bound(sites, sites[0]) - sites.begin();
    for (const int edge : graph_.edges_from(static_cast<int>(sites[0]))) {
      const std::uint8_t* const images = images_.places(edge);
      const auto after_edge = [&](std::uint64_t before) {
        return arrangement_of([&](int tile) { return images[(before >> (8 * tile)) & 0xff]; });
      };
      std::ranges::transform(std::span(entries.arrangements).subspan(first, moved.count), moved.arrangements.begin(),
                             after_edge);
      std::fill_n(moved.numbers.begin(), moved.count, images_.site(edge));
      pattern.rank(moved);
      visit(std::span(moved.numbers).first(moved.count));
    }
  }
  entries.count = 0;
}

void VariantPdb::for_each_goal(const auto& visit) const {
  const auto& [size, metric, target] = header_.pattern.variant();
  const std::vector<int> homes = cells_of(target.tiles);
  EntryBatch goal{.count = 1};
  for (const MoveGraph::Edge& edge : graph_.edges()) {
    if (!target.blank_cells[edge.to.blank]) continue;
    goal.numbers[0] = edge.site;
    goal.arrangements[0] =
        arrangement_of([&](std::size_t tile) { return edge.to.place_of(size, homes[tile % homes.size()]); });
    header_.pattern.rank(goal);
    visit(std::span(goal.numbers).first(1));
  }
}

// A backward breadth-first search. A frontier may hold entries that have a value already: they are dropped when their
// turn comes, which spares a random read of the table for each neighbour.
VariantPdb::VariantPdb(const VariantPattern& pattern, const OnProgress& on_progress) : header_{pattern} {
  constexpr std::size_t kWordsPerRange = 256;
  memory_ = Pages(payload_bytes(pattern));
  payload_ = memory_.bytes();
  const std::size_t words = (pattern.entries() + 63) / 64;
  Frontier current(words);
  Frontier next(words);
  const auto add_to_next = [&](std::span<const std::uint32_t> indexes) { next.add(indexes); };
  for_each_goal(add_to_next);
  for (unsigned depth = 0;; ++depth) {
    std::swap(current, next);
    std::atomic<std::uint64_t> layer = 0;
    parallel_for(words, kWordsPerRange, [&](std::size_t begin, std::size_t end) {
      EntryBatch batch;
      for (std::size_t word = begin; word < end; ++word) {
        for (std::uint64_t bits = current.take(word); bits != 0; bits &= bits - 1) {
          const std::uint32_t index = 64 * word + std::countr_zero(bits);
          const unsigned is_new = code(index) == 0 ? 1 : 0;
          payload_[index / 4] |= static_cast<std::byte>(is_new * (depth % 3 + 1) << (index % 4 * 2));
          batch.numbers[batch.count] = index;
          batch.count += is_new;
        }
        if (batch.count + 64 <= EntryBatch::kMost && word + 1 < end) continue;
        layer += batch.count;
        for_each_neighbour(batch, add_to_next);
      }
    });
    if (layer == 0) break;
    header_.max_value = depth;
    header_.entries += layer;
    header_.value_sum += depth * layer;
    on_progress(static_cast<double>(header_.entries) / static_cast<double>(pattern.entries()));
  }
  if (header_.entries < pattern.entries()) on_progress(1);
  header_.payload_checksum = payload_checksum(payload_);
}

VariantPdb::VariantPdb(const File& file) : header_(VariantPdbHeader::read(file)) {
  map(file, header_.pattern.name(), header_.payload_checksum);
}

int VariantPdb::value(std::uint32_t index) const {
  EntryBatch here;
  for (int steps = 0;; ++steps) {
    const unsigned lower_code = (code(index) + 1) % 3 + 1;
    here.numbers[here.count++] = index;
    for_each_neighbour(here, [&](auto neighbour) { index = code(neighbour[0]) == lower_code ? neighbour[0] : index; });
    if (code(index) != lower_code) return steps;
  }
}

TableDescription describe(const VariantPattern& pattern) {
  constexpr double kEntriesPerCoreSecond = 1.3e7;
  const bool is_worth_a_file = pattern.entries() > 1'000'000;
  const std::uint64_t bytes = VariantPdb::payload_bytes(pattern);
  const BuildCost cost{.disk_bytes = is_worth_a_file ? kPdbHeaderBytes + bytes : 0,
                       .memory_bytes = 2 * bytes,  // The two frontiers take as much as the payload.
                       .core_seconds = static_cast<double>(pattern.entries()) / kEntriesPerCoreSecond};
  const auto generate = [=](const DistanceTable::OnProgress& on_progress) {
    return std::make_unique<VariantPdb>(pattern, on_progress);
  };
  return {.file_name = pattern.name() + VariantPdb::kExtension,
          .is_worth_a_file = is_worth_a_file,
          .cost = [=] { return cost; },
          .generate = generate,
          .open = [](const File& file) { return std::make_unique<VariantPdb>(file); }};
}

}  // namespace slidestar
