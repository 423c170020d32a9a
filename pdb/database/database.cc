#include "pdb/database/database.h"

#include <algorithm>
#include <utility>

#include "core/random_board.h"

namespace slidestar {
namespace {

constexpr HeaderStart kPdbStart{{'S', 'L', 'I', 'D', 'E', 'P', 'D', 'B'}};

struct StoredHeader {
  HeaderStart start;
  std::uint32_t width, height, homes, blank_home, cohorts, max_value, unused;
  std::uint64_t entries, value_sum, payload_checksum;
};
static_assert(sizeof(StoredHeader) == 64);

bool describes_a_pattern(const StoredHeader& stored) {
  if (stored.width > stored.height || stored.height > kMaxSide) return false;
  const Size size{static_cast<int>(stored.width), static_cast<int>(stored.height)};
  return can_have_pdbs(size) && stored.homes != 0 && stored.homes <= all_cells(size) &&
         std::popcount(stored.homes) <= kMaxPatternTiles && stored.blank_home < stored.width * stored.height &&
         (stored.homes & cell_bit(static_cast<int>(stored.blank_home))) == 0 && stored.cohorts != 0 &&
         stored.entries != 0;
}

BuildCost cost_of_building(const Pattern& pattern) {
  constexpr double kEntriesPerCoreSecond = 8e7;
  constexpr double kCohortsPerCoreSecond = 1e5;
  const PdbHeader header = estimated_header(pattern);
  const double entries = static_cast<double>(header.payload_bytes()) * 8;
  return {.disk_bytes = header.file_bytes(),
          .memory_bytes = PatternDatabase::generation_bytes(header),
          .core_seconds = entries / kEntriesPerCoreSecond + header.cohorts / kCohortsPerCoreSecond};
}

}  // namespace

// Counting the cohorts can take seconds, so this counts the regions of a sample of sets.
PdbHeader estimated_header(const Pattern& pattern) {
  constexpr int kSamples = 500;
  const CellShifter shifter(pattern.size);
  const int cells = pattern.size.cells();
  Random random(0, 0);
  std::uint64_t regions = 0;
  for (int sample = 0; sample < kSamples; ++sample) {
    CellSet occupied = 0;
    while (std::popcount(occupied) < pattern.tile_count()) occupied |= cell_bit(static_cast<int>(random.below(cells)));
    for (CellSet left = all_cells(pattern.size) ^ occupied; left != 0; ++regions) {
      left ^= shifter.region(occupied, std::countr_zero(left));
    }
  }
  std::uint64_t sets = 1;
  for (int tile = 0; tile < pattern.tile_count(); ++tile) sets = sets * (cells - tile) / (tile + 1);
  return {.pattern = pattern, .cohorts = static_cast<std::uint32_t>(sets * regions / kSamples)};
}

std::vector<std::byte> PdbHeader::encode() const {
  const StoredHeader stored{kPdbStart,
                            static_cast<std::uint32_t>(pattern.size.width),
                            static_cast<std::uint32_t>(pattern.size.height),
                            pattern.homes,
                            static_cast<std::uint32_t>(pattern.blank_home),
                            cohorts,
                            max_value,
                            0,
                            entries,
                            value_sum,
                            payload_checksum};
  return sealed_header(std::as_bytes(std::span(&stored, 1)));
}

PdbHeader PdbHeader::parse(std::span<const std::byte> bytes) {
  const auto stored = unsealed_header<StoredHeader>(bytes, kPdbStart);
  if (!describes_a_pattern(stored)) throw DamagedPdb("its header describes no possible pattern");

  const Size size{static_cast<int>(stored.width), static_cast<int>(stored.height)};
  return {{size, stored.homes, static_cast<int>(stored.blank_home)},
          stored.cohorts,
          stored.max_value,
          stored.entries,
          stored.value_sum,
          stored.payload_checksum};
}

PdbHeader PdbHeader::read(const File& file) {
  std::array<std::byte, kPdbHeaderBytes> buffer{};
  const PdbHeader header = parse(file.read_start(buffer));
  require_file_bytes(file.size(), header.file_bytes());
  return header;
}

PatternDatabase::PatternDatabase(const File& file, std::shared_ptr<const Cohorts> cohorts)
    : header_(PdbHeader::read(file)), cohorts_(std::move(cohorts)) {
  if (header_.cohorts != cohorts_->count()) throw DamagedPdb("it holds another pattern than its name says");
  map(file, header_.pattern.name(), header_.payload_checksum);
  find_parts();
}

void PatternDatabase::find_parts() {
  goal_cohort_values_ = payload_.subspan(header_.goal_cohort_values_at());
  slides_towards_goal_ = payload_.subspan(header_.slides_towards_goal_at());
  row_bits_ = header_.row_bits();
  goal_cohort_ = cohorts_->index(header_.pattern.homes, header_.pattern.blank_home);
}

TableDescription describe(const Pattern& pattern, SharedCohorts& cohorts) {
  const bool is_worth_a_file = pattern.tile_count() > 1;
  const auto own_cohorts = [pattern, &cohorts] {
    std::shared_ptr<const Cohorts>& shared = cohorts[pattern.tile_count()];
    if (!shared) shared = std::make_shared<Cohorts>(pattern.size, pattern.tile_count());
    return shared;
  };
  const auto generate = [=](const DistanceTable::OnProgress& on_progress) {
    return std::make_unique<PatternDatabase>(pattern, own_cohorts(), on_progress);
  };
  return {.file_name = pattern.name() + PatternDatabase::kExtension,
          .is_worth_a_file = is_worth_a_file,
          .cost = [=] { return is_worth_a_file ? cost_of_building(pattern) : BuildCost{}; },
          .generate = generate,
          .open = [=](const File& file) { return std::make_unique<PatternDatabase>(file, own_cohorts()); }};
}

}  // namespace slidestar
