#include "pdb/database.h"

#include <utility>

#include "core/system/files.h"
#include "pdb/generator.h"

namespace slidestar {
namespace {

PdbHeader header_of(const File& file) {
  std::array<std::byte, kPdbHeaderBytes> buffer{};
  const PdbHeader header = parse_pdb_header(file.read_start(buffer));
  require_file_bytes(file.size(), header.file_bytes());
  return header;
}

}  // namespace

PdbHeader read_pdb_header(const std::filesystem::path& file) { return header_of(File(file, File::kRead)); }

PatternDatabase::PatternDatabase(const std::filesystem::path& file, const Pattern& pattern,
                                 std::shared_ptr<const Cohorts> cohorts)
    : cohorts_(std::move(cohorts)) {
  const File opened(file, File::kRead);
  header_ = header_of(opened);
  if (header_.pattern != pattern || header_.cohorts != cohorts_->count()) {
    throw DamagedPdb("it holds another pattern than its name says");
  }
  memory_ = Pages(opened);
  find_parts(memory_.bytes().subspan(kPdbHeaderBytes));
  if (payload_checksum(payload_) != header_.payload_checksum) throw DamagedPdb("its checksum is wrong");
}

PatternDatabase::PatternDatabase(const Pattern& pattern, std::shared_ptr<const Cohorts> cohorts)
    : cohorts_(std::move(cohorts)) {
  GeneratedPdb generated = generate_pdb(pattern, *cohorts_, [](double) {});
  header_ = generated.header;
  find_parts(generated.payload());
  memory_ = std::move(generated.memory);
}

void PatternDatabase::find_parts(std::span<const std::byte> payload) {
  payload_ = payload;
  goal_cohort_values_ = payload.subspan(header_.goal_cohort_values_at());
  slides_towards_goal_ = payload.subspan(header_.slides_towards_goal_at());
  row_bits_ = header_.row_bits();
  goal_cohort_ = cohorts_->index(header_.pattern.homes, header_.pattern.blank_home);
}

}  // namespace slidestar
