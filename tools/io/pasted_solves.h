// The text that speedsolvers paste, for `check`: pairs of the lines "Scramble: ..." and "Solution: ...", among others.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "core/byte_source.h"
#include "core/input/entry.h"
#include "core/input/lines.h"
#include "tools/arguments/settings.h"

namespace slidestar {

class PastedSolves {
 public:
  /// Whether one of those lines comes before any board or record. `source` will give the bytes that this read again.
  static bool are_in(ByteSource& source);

  /// Each entry carries its solution as the kept text number `slot`. The settings must outlive this object.
  PastedSolves(ByteSource source, std::string name, const Settings& settings, std::size_t slot)
      : source_(std::move(source)), name_(std::move(name)), settings_(settings), slot_(slot) {}

  /// As Reader::next().
  std::optional<Entry> next(bool may_read);

 private:
  struct Labelled {
    std::string text;
    std::uint64_t line = 0;
    bool goes_on = true;  ///< The next line may hold more of a scramble.
  };

  void read(input::Line line);
  void fail(std::uint64_t line, std::string_view cause);
  /// Makes an entry of the scramble and the solution that are held, or of the lack of one of them.
  void finish_solve();
  [[nodiscard]] Board board_of(const std::string& scramble) const;

  ByteSource source_;
  std::string name_;
  const Settings& settings_;
  std::size_t slot_;
  input::LineSplitter lines_;
  std::optional<Labelled> scramble_;
  std::optional<Labelled> solution_;
  std::uint64_t line_below_solution_ = 0;
  std::deque<Entry> finished_;
};

}  // namespace slidestar
