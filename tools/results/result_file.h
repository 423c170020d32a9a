// Reads back what `solve` and the other commands wrote, in any of their formats, a board at a time.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/input/reader.h"
#include "tools/arguments/settings.h"

namespace slidestar {

/// What a file says about one board. The fields that it lacks are empty.
struct StoredResult {
  std::uint64_t index = 0;
  std::string board;
  std::optional<Status> status;
  std::optional<int> length;
  bool is_optimal = true;
  std::optional<int> lower_bound;
  std::optional<Metric> metric;  ///< Empty if it counts no moves.
  std::optional<double> milliseconds;
  std::uint64_t line = 0;
  std::string text;  ///< The whole lines, each with its end.
};

class ResultFile {
 public:
  /// "-" is standard input. Throws if the file cannot be read, or is no file of results.
  explicit ResultFile(const std::string& path);

  /// Reports and skips damaged lines.
  std::optional<StoredResult> next();

  [[nodiscard]] const std::string& name() const { return name_; }
  /// Nothing for an empty file.
  [[nodiscard]] std::optional<Format> format() const { return format_; }
  /// These two are for csv and tsv.
  [[nodiscard]] const std::vector<std::string>& columns() const { return columns_; }
  [[nodiscard]] char delimiter() const { return delimiter_; }
  [[nodiscard]] bool is_damaged() const { return damaged_lines_ > 0; }

 private:
  void read_line();
  bool recognise_format();
  void report_damage(std::uint64_t line, std::string_view fault);
  /// These throw std::invalid_argument with what is wrong with the line.
  [[nodiscard]] StoredResult parse_text() const;
  [[nodiscard]] StoredResult parse_json() const;
  [[nodiscard]] StoredResult parse_row() const;

  std::string name_;
  ByteSource source_;
  std::string buffer_;
  std::size_t buffer_start_ = 0;
  std::optional<std::string> line_;  ///< The next to be parsed; nothing at the end.
  bool line_has_end_ = true;
  std::uint64_t line_number_ = 0;
  std::optional<Format> format_;
  std::string header_;
  std::vector<std::string> columns_;
  char delimiter_ = ',';
  std::uint64_t damaged_lines_ = 0;
};

/// Keeps lengths of different metrics from being counted or joined together.
class OneMetric {
 public:
  /// Throws if an earlier result has another metric.
  void add(const StoredResult& result, const ResultFile& file);
  [[nodiscard]] Metric metric() const { return metric_.value_or(Metric::kSingle); }

 private:
  std::optional<Metric> metric_;
  std::string first_place_;
};

/// The files of the settings, or standard input. Leaves out the side files that a pattern such as shard-* takes along.
std::vector<std::string> result_paths(const Settings& settings);

}  // namespace slidestar
