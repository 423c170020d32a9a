// Reads back what `solve` and the other commands wrote, in any of their formats, a row at a time.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/input/decoding.h"
#include "tools/results/record.h"
#include "tools/results/schema.h"

namespace slidestar {

/// A line that was left out.
struct Damage {
  std::uint64_t line = 0;
  std::string cause;
  bool may_be_torn = false;  ///< It may be the start of a result whose writer was stopped.
};

/// A failure to read is thrown, and never taken for the end of the file.
class ResultReader {
 public:
  ResultReader(ByteSource source, std::string name);
  /// Opens a file as a user may have saved or packed it. "-" is standard input. Throws if it is no file of results.
  explicit ResultReader(const std::string& path);
  ResultReader(const ResultReader&) = delete;
  ResultReader& operator=(const ResultReader&) = delete;

  /// Notes and skips damaged lines.
  std::optional<StoredRow> next();

  [[nodiscard]] const std::string& name() const { return name_; }
  /// Nothing if there is neither a header nor a row.
  [[nodiscard]] std::optional<Format> format() const { return format_; }
  /// It has no columns unless the format has.
  [[nodiscard]] const Header& header() const { return header_; }
  /// The number of bytes up to the line after the header.
  [[nodiscard]] std::size_t header_end() const { return header_end_; }
  /// The first few damaged lines so far.
  [[nodiscard]] const std::vector<Damage>& damage() const { return damage_; }
  /// Prints them. Returns whether there are any.
  [[nodiscard]] bool report_damage() const;

 private:
  void read_line();
  std::size_t read_bytes(std::span<char> buffer);
  bool recognise_format();
  void note_damage(std::string cause);
  /// These throw std::invalid_argument with what is wrong with the line.
  [[nodiscard]] Row parse_line() const;
  [[nodiscard]] Row parse_cells() const;

  std::string name_;
  ByteSource source_;
  bool is_source_cut_ = false;  ///< Packed data broke off, which has yet to be noted.
  std::string buffer_;
  std::size_t buffer_start_ = 0;

  std::optional<std::string> line_;  ///< The next to be parsed; nothing at the end.
  bool line_has_end_ = true;
  std::uint64_t line_number_ = 0;
  std::size_t line_end_ = 0;

  std::optional<Format> format_;
  Header header_;
  std::string header_line_;
  std::size_t header_end_ = 0;
  std::vector<std::optional<Field>> fields_;  ///< Of the columns.
  std::vector<Damage> damage_;
};

}  // namespace slidestar
