// Named fields as a line of jsonl, csv or tsv, and the columns of such a file.
#pragma once

#include <boost/container/small_vector.hpp>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/results/schema.h"

namespace slidestar {

/// A field's value that is JSON already. csv and tsv hold its text.
struct JsonText {
  std::string text;
};

/// All records of one output must have the same fields. One that does not apply is left out of jsonl, and is an empty
/// cell in csv and tsv. Each is written out as it is added, since a record is made for every board.
class Record {
 public:
  explicit Record(Format format);

  /// `name` must outlive the record, as a literal does.
  template <class T>
  [[gnu::always_inline]] Record& add(std::string_view name, const T& value, bool applies = true) {
    if (has_columns(format_) || applies) begin_field(name);
    if (!applies) return *this;
    if constexpr (std::same_as<T, bool>) {
      put(value ? "true" : "false");
    } else if constexpr (std::integral<T>) {
      append(static_cast<std::int64_t>(value));
    } else {
      append(value);
    }
    return *this;
  }

  template <class T>
  Record& add(std::string_view name, const std::optional<T>& value) {
    return value ? add(name, *value) : add(name, 0, /*applies=*/false);
  }

  template <class... Arguments>
  [[gnu::always_inline]] Record& add(Field field, const Arguments&... value_and_whether_it_applies) {
    return add(name_of(field), value_and_whether_it_applies...);
  }

  /// For a name that is a user's text. It too must outlive the record, and cannot be the first.
  void add_kept(std::string_view name, const std::optional<std::string>& text);

  /// The line of column names for csv and tsv; empty for jsonl.
  [[nodiscard]] std::string header() const;
  /// One line, with its end. No text in it can act on a terminal or pass for a spreadsheet's formula.
  [[nodiscard]] std::string line() const;
  void append_line_to(std::string& lines) const;

 private:
  static constexpr std::size_t kUsualBytes = 320;

  // These are inline, so that the name of a field is copied by a few instructions and no call.
  [[gnu::always_inline]] void put(std::convertible_to<std::string_view> auto const&... pieces) {
    const std::size_t bytes = (std::string_view(pieces).size() + ...);
    char* end = room_for(bytes);
    size_ += bytes;
    (copy_to(end, pieces), ...);
  }
  [[gnu::always_inline]] static void copy_to(char*& end, std::string_view piece) {
    if (!piece.empty()) std::memcpy(end, piece.data(), piece.size());
    end += piece.size();
  }
  /// The end of the text, with room for so many bytes after it.
  [[gnu::always_inline]] char* room_for(std::size_t bytes) {
    if (size_ + bytes > buffer_.size()) grow(bytes);
    return buffer_.data() + size_;
  }
  [[gnu::always_inline]] void begin_field(std::string_view name) {
    if (has_columns(format_)) return begin_column(name);
    size_ == 1 ? put("\"", name, "\":") : put(",\"", name, "\":");
  }

  void begin_column(std::string_view name);
  void grow(std::size_t bytes);
  void put_plain(std::string_view text);
  void put_number(auto... number_and_style);
  void append(std::int64_t number);
  void append(double number);
  void append(std::string_view text);
  void append(const std::vector<std::string>& items);
  void append(const std::vector<int>& items);
  void append(const Board& board);
  void append(const JsonText& json);

  Format format_;
  boost::container::small_vector<std::string_view, 24> names_;  ///< For csv and tsv.
  boost::container::small_vector<char, kUsualBytes> buffer_;
  std::size_t size_ = 0;  ///< Of the text in the buffer.
};

struct Header {
  /// Takes the line without its end. A spreadsheet may have put semicolons for the commas.
  static Header parse(std::string_view line);

  [[nodiscard]] Format format() const { return delimiter == '\t' ? Format::kTsv : Format::kCsv; }
  [[nodiscard]] bool has(std::string_view name) const;
  /// With its end. Empty if there are no columns, as in the other formats.
  [[nodiscard]] std::string line() const;
  friend bool operator==(const Header&, const Header&) = default;

  std::vector<std::string> names;
  char delimiter = ',';
};

/// Moves a row's cells from one file's columns to another's.
/// A cell whose column `to` lacks is dropped, and a column that `from` lacks gets an empty one, or for `notation` that
/// text.
class ColumnOrder {
 public:
  ColumnOrder(const Header& from, const Header& to, std::string notation = "");

  /// Whether rows stay as they are.
  [[nodiscard]] bool is_same() const { return is_same_; }
  /// Takes and gives a whole line, with its end.
  [[nodiscard]] std::string rearranged(std::string row) const;

 private:
  char from_delimiter_;
  Header to_;
  std::string notation_;
  bool is_same_;
  std::vector<std::optional<std::size_t>> sources_;  ///< For each column of `to`.
};

}  // namespace slidestar
