#include "core/system/pages.h"

#include <gtest/gtest.h>

#include "support/mappings.h"
#include "support/scratch_folder.h"

namespace slidestar {
namespace {

TEST(Pages, CopyEveryWholeHugePageOfAFileInFewMappings) {
  constexpr std::size_t kHugePages = 150;
  const test::ScratchFolder folder;
  const File file(folder.path() / "zeros", File::kUpdate);
  file.truncate(kHugePages * kHugePageBytes + 1);
  const Pages pages(file);

  const std::ptrdiff_t mappings_before = test::count_mappings();
  for (std::size_t part = 0; part < pages.parts(); ++part) pages.copy_to_huge_pages(part);
  EXPECT_LT(test::count_mappings() - mappings_before, 100);

  file.truncate(0);  // Reading a page that is still the file's would now crash.
  for (std::size_t page = 0; page < kHugePages; ++page) EXPECT_EQ(pages.bytes()[page * kHugePageBytes], std::byte{0});
}

}  // namespace
}  // namespace slidestar
