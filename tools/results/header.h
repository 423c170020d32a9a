// The columns of a csv or tsv file, and the moving of a row's cells from one file's columns to another's.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/results/schema.h"

namespace slidestar {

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
