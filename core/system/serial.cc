// The back end of pages.h and resources.h for WebAssembly: one thread, and one heap that can only grow. It has what the
// library calls. Emscripten's own file system serves files.cc.
#include <algorithm>
#include <cstdlib>
#include <new>

#include "core/system/pages.h"
#include "core/system/resources.h"
#include "core/threads/parallel_for.h"

namespace slidestar {
namespace {

/// A large table takes a second to touch, and passes through a copy when it is read. A loop can be stopped in between.
void for_each_part(std::size_t bytes, absl::FunctionRef<void(std::size_t first, std::size_t count)> work) {
  constexpr std::size_t kPartBytes = std::size_t{4} << 20;
  parallel_for((bytes + kPartBytes - 1) / kPartBytes,
               [&](std::size_t part) { work(part * kPartBytes, std::min(kPartBytes, bytes - part * kPartBytes)); });
}

}  // namespace

std::size_t page_bytes() { return std::size_t{4} << 10; }

std::byte* try_map_pages(std::size_t bytes) {
  const std::size_t whole = (std::max<std::size_t>(bytes, 1) + kPageAlignment - 1) / kPageAlignment * kPageAlignment;
  return static_cast<std::byte*>(std::aligned_alloc(kPageAlignment, whole));
}

void unmap_pages(std::byte* start, std::size_t /*bytes*/) { std::free(start); }

void discard_pages(std::byte* /*start*/, std::size_t /*bytes*/) {}

void forbid_huge_pages(std::byte* /*start*/, std::size_t /*bytes*/) {}

// It delegates, so that the destructor frees the memory if the work is stopped.
Pages::Pages(std::size_t bytes) : Pages() {
  std::byte* const start = try_map_pages(bytes);
  if (start == nullptr) throw std::bad_alloc();
  bytes_ = {start, bytes};
  for_each_part(bytes, [&](std::size_t first, std::size_t count) { std::fill_n(start + first, count, std::byte{0}); });
}

Pages::Pages(const File& file) : Pages(file.size()) {
  for_each_part(bytes_.size(), [&](std::size_t first, std::size_t count) {
    std::ignore = file.read_at(first, {as<char>() + first, count});
  });
}

std::size_t Pages::parts() const { return 0; }

void Pages::copy_to_huge_pages(std::size_t /*part*/) const {}

Pages::~Pages() { unmap_pages(bytes_.data(), bytes_.size()); }

int available_threads(const std::filesystem::path& /*root*/) { return 1; }

int startable_threads(int /*wanted*/) { return 1; }

// A browser does not tell what it can give. An allocation that it refuses fails like any other.
std::uint64_t available_memory(const std::filesystem::path& /*root*/) { return SLIDESTAR_HEAP_BYTES; }

std::string environment_variable(const char* /*name*/) { return ""; }

std::string name_of_this_process() { return "worker.1"; }

bool has_ended(const std::string& /*process*/) { return false; }

bool has_huge_pages(const std::filesystem::path& /*root*/) { return false; }

}  // namespace slidestar
