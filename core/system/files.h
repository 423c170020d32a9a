// Files, and writes that are atomic even if the process dies. All errors are std::system_error, naming the path.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace slidestar {

class File {
 public:
  /// All but kRead create the file if it is missing.
  enum Mode { kRead, kAppend, kReadAndAppend, kReplace, kUpdate };
  /// Some cluster file systems have no locks.
  enum Lock { kTaken, kBusy, kUnsupported };

  File(std::filesystem::path path, Mode mode);
  static File standard_input();
  static File standard_output();
  File(File&& other) noexcept : path_(std::move(other.path_)), descriptor_(std::exchange(other.descriptor_, -1)) {}
  File& operator=(File&& other) noexcept;
  ~File();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] std::size_t size() const;
  /// Where read_some() would go on.
  [[nodiscard]] std::size_t offset() const;
  /// Fills `buffer` from the start of the file, and returns the part that the file was long enough for.
  [[nodiscard]] std::span<std::byte> read_start(std::span<std::byte> buffer) const;
  /// Fills `buffer` from that place on, unless the file ends first. Returns the count.
  [[nodiscard]] std::size_t read_at(std::size_t offset, std::span<char> buffer) const;
  /// Whether read_some() would return at once, now or within that time.
  [[nodiscard]] bool wait_for_input(int milliseconds) const;
  /// Waits for at least one byte. 0 is the end.
  [[nodiscard]] std::size_t read_some(std::span<char> buffer) const;
  void write(std::span<const std::byte> bytes) const;
  void truncate(std::size_t bytes) const;
  void sync() const;
  /// An exclusive lock, which lasts until the file is closed or the process ends.
  [[nodiscard]] Lock try_lock() const;
  /// False if the file has been replaced or removed since it was opened.
  [[nodiscard]] bool is_at_its_path() const;

 private:
  friend class Draft;

  /// Duplicates an open descriptor. `name` stands for it in errors.
  File(int descriptor, const char* name);

  [[noreturn]] void fail(const char* verb) const;

  std::filesystem::path path_;
  int descriptor_;
};

/// The next contents of a file, written beside it under a scratch name. Whenever the process dies, the file is either
/// as it was or has all of them.
class Draft {
 public:
  explicit Draft(const std::filesystem::path& path);
  /// `scratch` is a name in the same folder that no one else is writing.
  Draft(const std::filesystem::path& path, std::filesystem::path scratch);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  void write(std::span<const std::byte> bytes);
  void write(std::string_view text) { write(std::as_bytes(std::span(text))); }
  /// Puts the draft in the file's place, with that file's permissions. Returns it open for more, and locked.
  File commit();

 private:
  void flush();

  std::filesystem::path target_;
  std::filesystem::path scratch_;
  File file_;
  std::vector<std::byte> buffer_;
};

/// The file that a draft of this name was meant to replace. Empty for any other name.
std::filesystem::path target_of_draft(const std::filesystem::path& name);

/// Removes the drafts of `path` that killed processes have left.
void remove_abandoned_drafts(const std::filesystem::path& path);

std::string read_file(const std::filesystem::path& path);

/// Throws unless the file can be written, or created.
void check_writable(const std::filesystem::path& path);

/// A name beside `path` that no other process uses, and that no user would choose.
std::filesystem::path scratch_name(const std::filesystem::path& path);

/// A pipe, a device, or a name such as /dev/stdout, which must not be replaced even when it leads to a file.
bool is_stream(const std::filesystem::path& path);

/// The file is either as it was or holds all of `text`, whenever the process dies. A stream is just written.
void write_file_atomically(const std::filesystem::path& path, std::string_view text);

}  // namespace slidestar
