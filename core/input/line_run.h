// What keeps large files fast. Once a file has settled into one board on each line, the reading thread only finds the
// lines that keep to that layout, and any thread reads them, with the same functions that read the lines before.
#pragma once

#include <variant>

#include "core/input/questions.h"
#include "core/input/records/table.h"
#include "core/input/text/windows.h"

namespace slidestar::input {

/// Never changes, so any number of threads may use it at once.
class LineLayout {
 public:
  /// Plain text that differs from the example only in its numbers.
  struct Cells {
    std::string example;
    Window window;
  };
  /// A value in brackets: a record with the example's key for the board, or else one that differs only in its numbers.
  struct Value {
    std::string example;
    std::string key;
  };
  using Form = std::variant<Cells, Value, std::shared_ptr<const Table>>;

  LineLayout(Form form, Questions::Routine routine, std::shared_ptr<const ReadOptions> options);

  /// Whether the line keeps to the layout. It is then one entry, whatever it holds.
  [[nodiscard]] bool claims(std::string_view line) const;
  /// For such a line. A doubt makes this entry invalid, since it is too late to stop the reading.
  [[nodiscard]] Entry read(Line line) const;

  [[nodiscard]] const ReadOptions& options() const { return *options_; }

  /// For another process.
  void serialize(std::string& bytes) const;
  static LineLayout deserialize(std::string_view& bytes);

 private:
  [[nodiscard]] Item item_on(Line line) const;

  Form form_;
  std::string skeleton_;    ///< Of the example.
  std::string separators_;  ///< Between the example's cells.
  std::size_t length_ = 0;  ///< Of every line, if the board is a string of digits, which any number would match.
  std::string quoted_key_;
  Precedent precedent_;
  std::optional<Item> goal_;
  std::shared_ptr<const ReadOptions> options_;
};

/// Consecutive lines that a layout has claimed.
struct LineRun {
  std::shared_ptr<const LineLayout> layout;
  std::string_view text;                  ///< Each line ends in a line feed. Valid during the call that passes it.
  std::span<const std::uint32_t> starts;  ///< Of each line, and the end of the last. Likewise.
  std::uint64_t first_line = 0;

  [[nodiscard]] std::size_t size() const { return starts.size() - 1; }
  [[nodiscard]] Line line(std::size_t i) const {
    return {text.substr(starts[i], starts[i + 1] - starts[i] - 1), first_line + i};
  }
};

}  // namespace slidestar::input
