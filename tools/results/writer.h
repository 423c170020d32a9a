// Writes rows about boards. Each begins with the board and ends with the rest of its question, whatever the command.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "slidestar/solver.h"
#include "tools/input/query.h"
#include "tools/results/record.h"
#include "tools/results/text_format.h"

namespace slidestar {

/// The parts of a row in jsonl, csv or tsv, in their order. Its records must not outlive it. Safe to use from any
/// thread.
class RowWriter {
 public:
  explicit RowWriter(RowStyle style);

  [[nodiscard]] const RowStyle& style() const { return style_; }

  /// The index and the board.
  [[nodiscard]] Record begin(const Query& query) const;
  /// The fields that `solve` and `compare` share.
  void add_result(const Query& query, const Result& result, Record& record) const;
  void add_kept(const Query& query, Record& record) const;
  /// The goal and the cause, and between them the metric and the notation if the command counts moves.
  void end(const Query& query, std::optional<Notation> notation, Cause cause, Record& record) const;

 private:
  RowStyle style_;
  std::vector<std::string> kept_names_;
};

/// What the output of `solve` decides about all its results.
struct ResultLayout {
  Format format = Format::kText;
  bool is_paragraph = false;   ///< A lone board in the text format gets its grid and a few sentences.
  std::string adopted_header;  ///< Of the file that is resumed, if it has one: the line without its end.
};

/// The results of `solve`, in any format. Safe to use from any thread.
class ResultWriter {
 public:
  /// The layout's format prevails. `file` names the output in errors.
  ResultWriter(RowStyle style, const ResultLayout& layout, std::string file);

  /// What stands before the first result.
  [[nodiscard]] std::string header() const { return header_.line(); }
  /// Throws if the adopted header cannot say which question the result answers.
  void append(const Query& query, const Result& result, std::string& text) const;

 private:
  [[nodiscard]] Record record_of(const Query& query, const Result& result) const;
  [[nodiscard]] Header own_header() const;
  void require_columns_for(const Query& query) const;

  const std::string file_;
  const ResultLayout layout_;
  const RowWriter rows_;
  const Header header_;
  const ColumnOrder order_;
};

}  // namespace slidestar
