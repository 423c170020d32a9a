// Reads CSV, TSV and their kin under a header row. Any line of names may be a header; it counts once a row with as
// many fields has a board in one of them, or in a run of numbered columns.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/input/grids/grids.h"
#include "core/input/records/csv_fields.h"
#include "core/input/records/record.h"
#include "core/input/text/lines.h"

namespace slidestar::input {

class Csv {
 public:
  Csv(Entries& entries, Grids& grids) : entries_(entries), grids_(grids) {}

  /// Remembers a line without tiles, in case it is a header.
  void offer_header(std::string_view text);
  /// Takes the line if it is a row under the header, or a header of numbers.
  bool take(Line line);
  /// Gives up on a quoted field that is still open.
  void flush();

  /// Whether no row has yet borne out the header, which may be a title with a comma in it.
  [[nodiscard]] bool has_doubtful_header() const { return delimiter_ != 0 && !confirmed_; }
  void forget_header() { delimiter_ = 0; }

  [[nodiscard]] bool is_in_quotes() const { return !open_row_.empty(); }
  [[nodiscard]] bool has_tile_columns() const { return !tile_columns_.empty(); }

 private:
  bool take_row(const Fields& fields, Line whole);
  bool continue_open_row(Line line);
  [[nodiscard]] Record record_of(const Fields& fields, std::uint64_t line) const;
  [[nodiscard]] bool is_header(const Fields& fields) const;
  [[nodiscard]] bool lacks_its_board(const Fields& fields, const Record& record, bool has_candidate) const;

  Entries& entries_;
  Grids& grids_;
  char delimiter_ = 0;  ///< 0 without a header.
  Fields names_;        ///< Plain names.
  std::string column_;  ///< The one that holds the board, once that is known.
  bool confirmed_ = false;
  std::vector<int> tile_columns_;  ///< If each tile has a column of its own.
  std::string open_row_;           ///< The lines so far of a row with a line end inside quotes.
  std::uint64_t open_line_ = 0;
};

}  // namespace slidestar::input
