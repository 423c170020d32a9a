#include "tools/io/decoding.h"

#include <unicode/ucnv.h>
#include <zlib.h>

#include <array>
#include <memory>
#include <utility>

namespace slidestar {
namespace {

class Decoder {
 public:
  Decoder(ByteSource source, std::string name) : source_(std::move(source)), name_(std::move(name)) {}
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() { inflateEnd(&gzip_); }

  std::size_t read(std::span<char> buffer) {
    UErrorCode status = U_ZERO_ERROR;
    char* written = buffer.data();
    while (written == buffer.data() && !(is_drained_ && ended_)) {
      while (!ended_ && (from_.isNull() ? bytes_.size() < 4 : is_drained_ && bytes_.empty())) read_bytes();
      if (from_.isNull()) {
        const char* const marked =
            ucnv_detectUnicodeSignature(bytes_.data(), static_cast<int>(bytes_.size()), nullptr, &status);
        from_.adoptInstead(ucnv_open(marked != nullptr ? marked : "UTF-8", &status));
        to_.adoptInstead(ucnv_open("UTF-8", &status));
        if (U_FAILURE(status) != 0) throw InputError(name_ + ": its encoding cannot be read; save it as UTF-8");
      }
      const char* next = bytes_.data();
      ucnv_convertEx(to_.getAlias(), from_.getAlias(), &written, written + buffer.size(), &next, next + bytes_.size(),
                     pivot_.begin(), &pivot_read_, &pivot_written_, pivot_.end(), 0, ended_ ? 1 : 0, &status);
      bytes_.erase(0, next - bytes_.data());
      is_drained_ = status != U_BUFFER_OVERFLOW_ERROR;
    }
    return written - buffer.data();
  }

 private:
  // gzread would do this, but it waits for a full buffer, which would keep a board in a pipe from its answer.
  void read_bytes() {
    if (gzip_.avail_in == 0 && (gzip_.state == nullptr || gzip_.avail_out > 0)) {
      gzip_.next_in = reinterpret_cast<Bytef*>(packed_.data());
      gzip_.avail_in = source_(packed_);
      ended_ = gzip_.avail_in == 0 && gzip_.total_in == 0;
      if (std::exchange(is_first_, false) && packed_[0] == '\x1f') inflateInit2(&gzip_, 16 + MAX_WBITS);
      if (gzip_.state == nullptr || ended_)
        return void(bytes_.append(packed_.data(), std::exchange(gzip_.avail_in, 0)));
    }
    std::array<char, kSourceBufferBytes> unpacked;
    const bool was_full = gzip_.next_out != nullptr && gzip_.avail_out == 0;
    gzip_.next_out = reinterpret_cast<Bytef*>(unpacked.data());
    gzip_.avail_out = unpacked.size();
    const int status = inflate(&gzip_, Z_NO_FLUSH);
    bytes_.append(unpacked.data(), unpacked.size() - gzip_.avail_out);
    if (status == Z_STREAM_END) inflateReset(&gzip_);  // Packed files may be joined.
    if (gzip_.avail_out < unpacked.size()) return;     // The boards before a fault come first; zlib then repeats it.
    if (status == Z_BUF_ERROR && !was_full) throw PackedDataCut(name_ + ": the gzip data is cut short");
    if (status < 0 && status != Z_BUF_ERROR) throw InputError(name_ + ": the gzip data is damaged");
  }

  ByteSource source_;
  std::string name_;
  std::array<char, kSourceBufferBytes> packed_{};
  z_stream gzip_{};
  std::string bytes_;  ///< Unpacked, but not yet decoded.
  icu::LocalUConverterPointer from_, to_;
  std::array<UChar, 1024> pivot_{};
  UChar *pivot_read_ = pivot_.data(), *pivot_written_ = pivot_.data();
  bool is_first_ = true, is_drained_ = true, ended_ = false;
};

}  // namespace

ByteSource decoded(ByteSource bytes, const std::string& name) {
  return [decoder = std::make_shared<Decoder>(std::move(bytes), name)](std::span<char> buffer) {
    return decoder->read(buffer);
  };
}

}  // namespace slidestar
