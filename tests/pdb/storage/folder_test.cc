#include "pdb/storage/folder.h"

#include <gmock/gmock.h>

#include <fstream>
#include <iterator>

#include "support/scratch_folder.h"
#include "support/tables.h"

namespace slidestar {
namespace {

class FolderTest : public testing::Test {
 protected:
  FolderTest() {
    config_.path = scratch_.path() / "tables";
    config_.on_notice = [this](const std::string& notice) { notices_ += notice + "\n"; };
  }

  [[nodiscard]] PdbFolder folder() const { return PdbFolder(config_); }

  // Builds the tables, and returns the first one's file.
  std::filesystem::path build() {
    static_cast<void>(folder().load(pdbs_));
    notices_.clear();
    return folder().list().at(0).file;
  }

  static std::string contents(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    return {std::istreambuf_iterator<char>(stream), {}};
  }

  static void overwrite(const std::filesystem::path& file, const std::string& bytes) {
    std::ofstream(file, std::ios::binary) << bytes;
  }

  void expect_rebuilt(const std::filesystem::path& file, const std::string& damaged, const std::string& cause) {
    const std::string sound = contents(file);
    overwrite(file, damaged);
    EXPECT_THAT(folder().verify(file).value_or("passed"), testing::HasSubstr(cause));
    static_cast<void>(folder().load(pdbs_));
    EXPECT_THAT(std::exchange(notices_, {}),
                testing::AllOf(testing::HasSubstr(file.string()), testing::HasSubstr(cause)));
    EXPECT_TRUE(contents(file) == sound);
  }

  test::ScratchFolder scratch_;
  FolderConfig config_;
  std::string notices_;
  PdbConfig pdbs_ = make_pdb_config(Canonical(Goal::last().board({4, 3})), "1-4/5-7,9");
};

TEST_F(FolderTest, BuildsOnceAndSaysWhatItWillTake) {
  EXPECT_GT(folder().cost_of_missing(pdbs_).disk_bytes, 0);
  EXPECT_TRUE(folder().list().empty());
  EXPECT_FALSE(std::filesystem::exists(config_.path));
  static_cast<void>(folder().load(pdbs_));
  EXPECT_THAT(std::exchange(notices_, {}), testing::ContainsRegex("core-seconds, .* of memory and .* of disk"));
  EXPECT_EQ(folder().cost_of_missing(pdbs_).disk_bytes, 0);
  static_cast<void>(folder().load(pdbs_));
  EXPECT_EQ(notices_, "");
  ASSERT_EQ(folder().list().size(), 2);
  for (const StoredPdb& table : folder().list()) EXPECT_EQ(folder().verify(table.file), std::nullopt);
}

TEST_F(FolderTest, RebuildsATableThatIsCutShortOrTooLong) {
  const std::filesystem::path file = build();
  const std::string sound = contents(file);
  expect_rebuilt(file, "", "too short to hold a header");
  expect_rebuilt(file, sound.substr(0, sound.size() - 1), "bytes, and should have");
  expect_rebuilt(file, sound + "x", "bytes, and should have");
}

TEST_F(FolderTest, RebuildsATableWithOneFlippedBit) {
  const std::filesystem::path file = build();
  const std::string sound = contents(file);
  const std::vector<std::pair<std::size_t, std::string>> flips = {
      {0, "not a slidestar table"},      {8, "format version"},
      {21, "header's checksum"},         {2000, "header's checksum"},
      {kPdbHeaderBytes, "its checksum"}, {sound.size() - 1, "its checksum"}};
  for (const auto& [place, cause] : flips) {
    std::string damaged = sound;
    damaged[place] ^= 4;
    expect_rebuilt(file, damaged, cause);
  }
}

TEST_F(FolderTest, RebuildsASoundTableUnderTheWrongName) {
  const std::filesystem::path file = build();
  expect_rebuilt(file, contents(folder().list().at(1).file), "another pattern");
}

TEST_F(FolderTest, VerifyFindsAWrongEntryBehindRightChecksums) {
  const std::filesystem::path file = build();
  PdbHeader header = PdbHeader::read(File(file, File::kRead));
  std::string payload = contents(file).substr(kPdbHeaderBytes);
  payload[100] ^= 1;
  header.payload_checksum = payload_checksum(std::as_bytes(std::span(payload)));
  const std::vector<std::byte> bytes = header.encode();
  overwrite(file, std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size()) + payload);
  EXPECT_EQ(folder().verify(file), "it differs from a table generated afresh");
}

TEST_F(FolderTest, RefusesABuildThatCannotFit) {
  config_.available_memory = 1000;
  EXPECT_THAT([&] { return folder().load(pdbs_); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("of memory")));
  EXPECT_FALSE(std::filesystem::exists(config_.path));
}

TEST_F(FolderTest, SharesADatabaseThatIsInUse) {
  const PdbFolder one = folder();
  EXPECT_EQ(one.load(pdbs_)->databases(), one.load(pdbs_)->databases());
  const std::vector<VariantGroup> groups = variant_groups({{4, 4}, Metric::kMulti, whole_target({{4, 4}, 0})}, 2);
  EXPECT_EQ(one.load(groups), one.load(groups));
}

TEST_F(FolderTest, AVariantsTableIsStoredCheckedAndBuiltAgainLikeTheOthers) {
  const Puzzle puzzle{{5, 5}, 0};
  const std::vector<VariantGroup> groups =
      variant_groups({puzzle.size, Metric::kMulti, {CellBits(0b1111'00000), whole_target(puzzle).blank_cells}}, 4);
  static_cast<void>(folder().load(groups));
  EXPECT_THAT(std::exchange(notices_, {}), testing::HasSubstr("building tables"));
  EXPECT_EQ(folder().cost_of_missing(groups).disk_bytes, 0);
  const StoredPdb stored = folder().list().at(0);
  EXPECT_EQ(stored.entries, 10 * 24 * 23 * 22 * 21);
  const std::string sound = contents(stored.file);
  for (const std::size_t byte : {std::size_t{20}, sound.size() - 100}) {
    std::string damaged = sound;
    damaged[byte] ^= 1;
    overwrite(stored.file, damaged);
    EXPECT_THAT(folder().verify(stored.file).value_or("passed"), testing::HasSubstr("checksum"));
  }
  static_cast<void>(folder().load(groups));
  EXPECT_THAT(notices_, testing::HasSubstr("will be built again"));
  EXPECT_TRUE(contents(stored.file) == sound);
  overwrite(stored.file, sound.substr(0, 5000));
  EXPECT_NE(folder().list().at(0).fault, "");
}

}  // namespace
}  // namespace slidestar
