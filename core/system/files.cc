#include "core/system/files.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <random>
#include <string>
#include <system_error>
#include <tuple>
#include <utility>

namespace slidestar {
namespace {

constexpr std::string_view kScratchMark = ".slidestar-";

/// By File::Mode.
constexpr std::array kOpenFlags = {O_RDONLY, O_WRONLY | O_CREAT | O_APPEND, O_RDWR | O_CREAT | O_APPEND,
                                   O_WRONLY | O_CREAT | O_TRUNC, O_RDWR | O_CREAT};

/// Whether a failed call is worth repeating. A parent may have made an inherited pipe non-blocking.
bool wait_to_retry(int descriptor, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd request = {descriptor, event, 0};
  poll(&request, 1, -1);
  return true;
}

/// Renaming would replace a link, and not what it leads to.
std::filesystem::path without_link(const std::filesystem::path& path) {
  return std::filesystem::is_symlink(path) ? std::filesystem::weakly_canonical(path) : path;
}

}  // namespace

File::File(std::filesystem::path path, Mode mode)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), kOpenFlags[mode] | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail(mode == kRead ? "read" : "write");
}

File::File(int descriptor, const char* name) : path_(name), descriptor_(fcntl(descriptor, F_DUPFD_CLOEXEC, 3)) {
  if (descriptor_ < 0) fail("use");
}

File File::standard_input() { return {STDIN_FILENO, "standard input"}; }
File File::standard_output() { return {STDOUT_FILENO, "standard output"}; }

File& File::operator=(File&& other) noexcept {
  std::swap(path_, other.path_);
  std::swap(descriptor_, other.descriptor_);
  return *this;
}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

void File::fail(const char* verb) const {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), std::string("cannot ") + verb + " " + path_.string());
}

std::size_t File::size() const {
  struct stat status {};
  if (fstat(descriptor_, &status) != 0) fail("read");
  return status.st_size;
}

std::size_t File::offset() const {
  const off_t offset = lseek(descriptor_, 0, SEEK_CUR);
  if (offset < 0) fail("read");
  return offset;
}

std::span<std::byte> File::read_start(std::span<std::byte> buffer) const {
  return buffer.first(read_at(0, {reinterpret_cast<char*>(buffer.data()), buffer.size()}));
}

std::size_t File::read_at(std::size_t offset, std::span<char> buffer) const {
  std::size_t filled = 0;
  while (filled < buffer.size()) {
    const ssize_t got =
        pread(descriptor_, &buffer[filled], buffer.size() - filled, static_cast<off_t>(offset + filled));
    if (got == 0) break;
    if (got < 0 && errno != EINTR) fail("read");
    if (got > 0) filled += got;
  }
  return filled;
}

bool File::wait_for_input(int milliseconds) const {
  pollfd request{descriptor_, POLLIN, 0};
  return poll(&request, 1, milliseconds) > 0;
}

std::size_t File::read_some(std::span<char> buffer) const {
  while (true) {
    const ssize_t got = read(descriptor_, buffer.data(), buffer.size());
    if (got >= 0) return got;
    if (!wait_to_retry(descriptor_, POLLIN)) fail("read");
  }
}

void File::write(std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t put = ::write(descriptor_, bytes.data(), bytes.size());
    if (put < 0 && !wait_to_retry(descriptor_, POLLOUT)) fail("write");
    if (put > 0) bytes = bytes.subspan(put);
  }
}

void File::truncate(std::size_t bytes) const {
  if (ftruncate(descriptor_, static_cast<off_t>(bytes)) != 0) fail("write");
}

void File::sync() const {
  if (fsync(descriptor_) != 0 && errno != EINVAL) fail("write");  // EINVAL: this kind of file has nothing to sync.
}

File::Lock File::try_lock() const {
  if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return kTaken;
  return errno == EWOULDBLOCK ? kBusy : kUnsupported;
}

bool File::is_at_its_path() const {
  struct stat opened {};
  struct stat named {};
  if (fstat(descriptor_, &opened) != 0) fail("read");
  return stat(path_.c_str(), &named) == 0 && opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

Draft::Draft(const std::filesystem::path& path) : Draft(without_link(path), scratch_name(without_link(path))) {}

Draft::Draft(const std::filesystem::path& path, std::filesystem::path scratch)
    : target_(path), scratch_(std::move(scratch)), file_(scratch_, File::kReadAndAppend) {
  std::ignore = file_.try_lock();  // It shows that the draft is not abandoned.
  file_.path_ = path;              // Errors name the file that the user knows.
}

Draft::~Draft() {
  std::error_code ignored;
  if (!scratch_.empty()) std::filesystem::remove(scratch_, ignored);
}

void Draft::write(std::span<const std::byte> bytes) {
  constexpr std::size_t kBufferBytes = 64 << 10;
  if (buffer_.size() + bytes.size() > kBufferBytes) flush();
  if (bytes.size() > kBufferBytes) return file_.write(bytes);
  buffer_.insert(buffer_.end(), bytes.begin(), bytes.end());
}

void Draft::flush() {
  file_.write(buffer_);
  buffer_.clear();
}

File Draft::commit() {
  flush();
  // Some file systems have no permissions, which is no reason to fail.
  if (struct stat old{}; stat(target_.c_str(), &old) == 0) fchmod(file_.descriptor(), old.st_mode);
  file_.sync();
  if (rename(scratch_.c_str(), target_.c_str()) != 0) file_.fail("write");
  scratch_.clear();
  File(std::filesystem::absolute(target_).parent_path(), File::kRead).sync();  // So that the name outlasts a crash.
  return std::move(file_);
}

std::filesystem::path target_of_draft(const std::filesystem::path& name) {
  const bool is_draft = name.extension() == ".tmp" && name.stem().extension().string().starts_with(kScratchMark);
  return is_draft ? name.stem().stem() : "";
}

void remove_abandoned_drafts(const std::filesystem::path& path) {
  const std::filesystem::path target = std::filesystem::absolute(without_link(path));
  std::error_code ignored;  // What cannot be removed only takes up room.
  for (const auto& entry : std::filesystem::directory_iterator(target.parent_path(), ignored)) {
    if (target_of_draft(entry.path()) != target.filename() || access(entry.path().c_str(), W_OK) != 0) continue;
    if (File(entry.path(), File::kAppend).try_lock() != File::kBusy) std::filesystem::remove(entry.path(), ignored);
  }
}

std::string read_file(const std::filesystem::path& path) {
  const File file(path, File::kRead);
  std::string text(file.size(), 0);
  text.resize(file.read_start(std::as_writable_bytes(std::span(text))).size());
  return text;
}

void check_writable(const std::filesystem::path& path) {
  std::error_code unknown;
  const auto needed = std::filesystem::exists(path, unknown) ? path : std::filesystem::absolute(path).parent_path();
  const int cause = std::filesystem::is_directory(path, unknown) ? EISDIR : access(needed.c_str(), W_OK) ? errno : 0;
  if (cause != 0) throw std::system_error(cause, std::generic_category(), "cannot write " + path.string());
}

std::filesystem::path scratch_name(const std::filesystem::path& path) {
  // A process id would not do: hosts that share a folder, and containers, use the same ids.
  return path.string().append(kScratchMark) + std::to_string(std::random_device()()) + ".tmp";
}

bool is_stream(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  std::error_code unknown;
  if (path.native().starts_with("/dev/") && fs::is_symlink(path, unknown)) return true;
  return fs::exists(path, unknown) && !fs::is_regular_file(path, unknown);
}

void write_file_atomically(const std::filesystem::path& path, std::string_view text) {
  if (is_stream(path)) return File(path, File::kAppend).write(std::as_bytes(std::span(text)));
  Draft draft(path);
  draft.write(text);
  draft.commit();
}

}  // namespace slidestar
