#include "core/input/decoding.h"

#include <unicode/ucnv.h>
#include <zlib.h>

#include <array>
#include <memory>
#include <utility>

namespace slidestar {
namespace {

/// As zlib's gzread(), which cannot serve because it waits for a full buffer: a board in a pipe would get no answer.
class Unpacker {
 public:
  Unpacker(ByteSource source, std::string name) : source_(std::move(source)), name_(std::move(name)) {
    constexpr int kGzipHeader = 16;
    if (inflateInit2(&stream_, kGzipHeader + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  Unpacker(const Unpacker&) = delete;
  Unpacker& operator=(const Unpacker&) = delete;
  ~Unpacker() { inflateEnd(&stream_); }

  std::size_t read(std::span<char> buffer) {
    if (!is_packed_.has_value()) {
      if (!refill()) return 0;
      is_packed_ = unread_.starts_with('\x1f');
    }
    if (*is_packed_) return unpack(buffer);
    if (unread_.empty()) return source_(buffer);
    const std::size_t count = unread_.copy(buffer.data(), buffer.size());
    unread_.remove_prefix(count);
    return count;
  }

 private:
  bool refill() {
    unread_ = {bytes_.data(), source_(bytes_)};
    return !unread_.empty();
  }

  std::size_t unpack(std::span<char> buffer) {
    while (true) {
      // Packed files may be joined, and tapes and archives pad them with zeros.
      const bool is_between_files = stream_.total_in == 0;
      while (is_between_files && unread_.starts_with('\0')) unread_.remove_prefix(1);
      stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(unread_.data()));
      stream_.avail_in = unread_.size();
      stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
      stream_.avail_out = buffer.size();
      const int status = inflate(&stream_, Z_NO_FLUSH);
      unread_.remove_prefix(unread_.size() - stream_.avail_in);
      if (status == Z_STREAM_END) inflateReset(&stream_);
      // The text before a fault comes first; zlib then repeats the fault.
      if (stream_.avail_out < buffer.size()) return buffer.size() - stream_.avail_out;
      if (status < 0 && status != Z_BUF_ERROR) throw SourceError(name_ + ": the gzip data is damaged");
      if (!unread_.empty() || refill()) continue;
      if (stream_.total_in > 0) throw PackedDataCut(name_ + ": the gzip data is cut short");
      return 0;
    }
  }

  ByteSource source_;
  std::string name_;
  std::array<char, kSourceBufferBytes> bytes_;
  std::string_view unread_;
  std::optional<bool> is_packed_;
  z_stream stream_{};
};

class Decoder {
 public:
  Decoder(ByteSource source, const std::string& name) : unpacker_(std::move(source), name), name_(name) {}

  std::size_t read(std::span<char> buffer) {
    if (from_.isNull() != 0) open_converters();
    while (true) {
      char* written = buffer.data();
      const char* next = bytes_.data();
      UErrorCode status = U_ZERO_ERROR;
      ucnv_convertEx(to_.getAlias(), from_.getAlias(), &written, written + buffer.size(), &next, next + bytes_.size(),
                     pivot_.data(), &pivot_read_, &pivot_written_, pivot_.data() + pivot_.size(), /*reset=*/0,
                     /*flush=*/ended_ ? 1 : 0, &status);
      bytes_.erase(0, next - bytes_.data());
      if (written != buffer.data() || ended_) return written - buffer.data();
      read_bytes();
    }
  }

 private:
  void read_bytes() {
    std::array<char, kSourceBufferBytes> more;
    const std::size_t count = unpacker_.read(more);
    bytes_.append(more.data(), count);
    ended_ = count == 0;
  }

  void open_converters() {
    constexpr std::size_t kLongestByteOrderMark = 4;
    while (!ended_ && bytes_.size() < kLongestByteOrderMark) read_bytes();
    UErrorCode status = U_ZERO_ERROR;
    const char* const marked = ucnv_detectUnicodeSignature(bytes_.data(), std::ssize(bytes_), nullptr, &status);
    from_.adoptInstead(ucnv_open(marked != nullptr ? marked : "UTF-8", &status));
    to_.adoptInstead(ucnv_open("UTF-8", &status));
    if (U_FAILURE(status) != 0) throw SourceError(name_ + ": its encoding cannot be read; save it as UTF-8");
  }

  Unpacker unpacker_;
  std::string name_;
  std::string bytes_;  ///< Unpacked, but not yet decoded.
  bool ended_ = false;
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_read_ = pivot_.data();
  UChar* pivot_written_ = pivot_.data();
};

}  // namespace

ByteSource decoded(ByteSource bytes, const std::string& name) {
  return [decoder = std::make_shared<Decoder>(std::move(bytes), name)](std::span<char> buffer) {
    return decoder->read(buffer);
  };
}

}  // namespace slidestar
