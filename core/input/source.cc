// The byte sources of reader.h.
#include <chrono>
#include <system_error>
#include <utility>

#include "core/input/entry.h"
#include "core/system/files.h"

namespace slidestar {
namespace {

class InputFile {
 public:
  InputFile(const std::filesystem::path& path, std::stop_token stop)
      : file_(path == "-" ? File::standard_input() : File(path, File::kRead)), stop_(std::move(stop)) {}

  // The reader takes a pause for the end of a board until it knows the layout. So the first read gives a script that
  // prints a grid row by row a moment to finish.
  std::size_t read(std::span<char> buffer) {
    std::size_t filled = read_once(buffer);
    if (std::exchange(started_, true)) return filled;
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
    for (std::size_t count = filled; count > 0 && filled < buffer.size(); filled += count) {
      if (std::chrono::steady_clock::now() > deadline || !file_.wait_for_input(25)) break;
      count = read_once(buffer.subspan(filled));
      ended_ = count == 0;
    }
    return filled;
  }

 private:
  std::size_t read_once(std::span<char> buffer) {
    if (ended_) return 0;
    while (!file_.wait_for_input(100)) {
      if (stop_.stop_requested()) throw ReadingStopped{};
    }
    return file_.read_some(buffer);
  }

  File file_;
  std::stop_token stop_;
  bool started_ = false;
  bool ended_ = false;  ///< A terminal reports its end only once.
};

}  // namespace

ByteSource file_source(const std::filesystem::path& path, std::stop_token stop) try {
  return [file = std::make_shared<InputFile>(path, std::move(stop))](std::span<char> buffer) {
    try {
      return file->read(buffer);
    } catch (const std::system_error& error) {
      throw InputError(printable(error.what()));
    }
  };
} catch (const std::system_error& error) {
  throw InputError(printable(error.what()));
}

ByteSource text_source(std::string text) {
  return [text = std::move(text), done = std::size_t{0}](std::span<char> buffer) mutable {
    const std::size_t count = text.copy(buffer.data(), buffer.size(), done);
    done += count;
    return count;
  };
}

}  // namespace slidestar
