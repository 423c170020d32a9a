// The published sets of ../shared must read as their tiles say. tests/tools/input has the other formats.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "core/system/files.h"
#include "support/reading.h"

namespace slidestar {
namespace {

TEST(ReaderFormats, ReadsEveryPublishedSet) {
  const std::filesystem::path sets = SLIDESTAR_SOURCE_DIR "/../shared/sets";
  if (!is_directory(sets)) GTEST_SKIP() << "../shared is absent";
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(sets)) {
    if (path.extension() != ".txt") continue;
    const std::vector<Entry> entries = test::read_entries(text_source(read_file(path)));
    auto entry = entries.begin();
    std::ifstream file(path);
    std::string size;
    std::string goal;
    for (std::string line; std::getline(file, line);) {
      if (line.starts_with("# size: ")) size = line.substr(8);
      if (line.starts_with("# goal: ")) goal = line.substr(8);
      if (line.starts_with('#')) continue;
      ASSERT_TRUE(entry != entries.end() && entry->board) << path << ": " << line;
      std::string tiles = entry->board->to_string();
      std::ranges::replace(tiles, '/', ' ');
      ASSERT_EQ(tiles, line.substr(0, line.find('\t')));
      ASSERT_EQ(entry->board->size().to_string(), size);
      ASSERT_EQ(entry->goal, Goal::parse(goal));
      ++entry;
    }
    EXPECT_TRUE(entry == entries.end()) << path;
  }
}

}  // namespace
}  // namespace slidestar
