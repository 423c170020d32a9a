// A result of `solve` as it is written, in any format.
#pragma once

#include <string>
#include <utility>

#include "slidestar/solver.h"
#include "tools/arguments/settings.h"
#include "tools/io/inputs.h"
#include "tools/io/result_record.h"

namespace slidestar {

/// What the start of the input decides about all results.
struct ResultLayout {
  /// Looks ahead in the input.
  static ResultLayout of(const Settings& settings, Inputs& inputs);

  bool has_goal_column = false;
  bool is_paragraph = false;  ///< A lone board in the text format gets its grid and a few sentences.
};

/// Safe to use from any thread.
class ResultText {
 public:
  ResultText(const Settings& settings, ResultLayout layout, ResultRecords::Warn warn = print_message)
      : settings_(settings),
        records_(settings, layout.has_goal_column, std::move(warn)),
        is_paragraph_(layout.is_paragraph) {}

  /// What stands before the first result.
  [[nodiscard]] std::string header() const { return records_.header(); }
  /// Appends one line, followed by the boards of --show, or the paragraph.
  void append(const Query& query, const Result& result, std::string& text) const;

 private:
  const Settings& settings_;
  const ResultRecords records_;
  const bool is_paragraph_;
};

/// How the line of a result starts, up to and including the status.
std::string result_line_start(const Query& query, Status status, Format format);

}  // namespace slidestar
