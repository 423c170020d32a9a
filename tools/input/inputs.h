// The boards that a command was given, numbered and each with its goal, as one stream.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/input/reader.h"
#include "tools/input/coroutine.h"
#include "tools/input/named_boards.h"
#include "tools/input/query.h"
#include "tools/process/ending.h"

namespace slidestar {

/// Every `count`th board, from the `first`th.
struct Shard {
  /// "2/8". Throws std::invalid_argument.
  static Shard parse(std::string_view text);

  std::uint64_t first = 1;
  std::uint64_t count = 1;

  [[nodiscard]] bool holds(std::uint64_t index) const { return (index - 1) % count == first - 1; }
  /// How many boards of other shards come, from that index on, before one of this.
  [[nodiscard]] std::uint64_t boards_before_own(std::uint64_t index) const {
    return (first + count - index % count) % count;
  }
};

struct GoalSettings {
  [[nodiscard]] Goal goal_or_default() const { return goal.value_or(Goal::last()); }
  /// That of --size, else that of a --goal that is a board, whole or partial.
  [[nodiscard]] std::optional<Size> given_size() const { return size ? size : goal_or_default().size(); }

  std::optional<Size> size;
  std::optional<Goal> goal;  ///< Unset: what the input says, else Goal::last().
  std::string goal_file;     ///< Where that goal was read, if anywhere.
};

/// The boards are those of --board, then of --scramble, then of --preset, then of the files.
struct InputSettings : GoalSettings {
  [[nodiscard]] bool names_boards() const {
    return !boards.empty() || !scrambles.empty() || !presets.empty() || !files.empty();
  }
  /// Whether reading the inputs once more takes nothing from the reader that answers them.
  [[nodiscard]] bool can_be_previewed() const;
  /// Which no output may replace.
  [[nodiscard]] std::vector<std::string> files_read() const;
  /// The board that one of `scrambles` stands for.
  [[nodiscard]] Board scrambled(std::string_view moves) const;

  std::vector<std::string> boards;
  std::vector<std::string> scrambles;
  std::vector<Preset> presets;
  std::vector<std::string> files;  ///< "-" is standard input.
  std::string column;
  std::vector<std::string> keep;
  bool pairs = false;
  Shard shard;
  std::optional<Metric> metric;      ///< Of all boards. Unset: a record may name its own.
  std::optional<Notation> notation;  ///< Of the moves that are read. Likewise.
  bool reads_claims = false;         ///< For `check`: each board comes with its moves.
  std::string moves_column;
};

class Inputs {
 public:
  /// Throws at once for a file that cannot be read. With no board named, reads standard input unless it is a terminal.
  /// The settings must outlive this object. A preview prints no notices, and ends quietly where the input is damaged.
  explicit Inputs(const InputSettings& settings, std::stop_token stop = interruption(), bool is_preview = false);

  /// The next board of the shard. Nothing at the end, or once stopped, even while waiting on a pipe. Throws InputError:
  /// for a doubt in a file, before it has given any board of that file.
  std::optional<Query> next();
  /// Up to `most` of the boards that next() would give. It waits for the first, but for no more input once it has one.
  std::optional<QueryChunk> next_chunk(std::size_t most);

  /// These will be the next to be given.
  void put_back(std::vector<Query> queries);

  /// What next() will give, or null. Commands look before they open their output, so that bad input does not destroy
  /// an existing file of results.
  const Query* peek();
  /// Whether just one board is left. False wherever finding out could mean waiting for another program.
  bool has_only_one();
  /// Prints a hint if the next boards, as far as they have been read, suit another goal far better than their own.
  /// Returns whether it did.
  bool hint_at_other_goal();
  /// The first board of the input, whatever its shard, once that has been read.
  [[nodiscard]] const std::optional<Query>& first() const { return first_; }
  /// The boards that have been read, of all shards.
  [[nodiscard]] std::uint64_t count() const { return count_; }
  /// Of the bytes that could be read only once, by which shards know each other. Empty if there are none, or no shards.
  [[nodiscard]] std::string piped_checksum() const;
  /// The share of the files' bytes that has been read. There must be no pipe among them.
  [[nodiscard]] double share_read() const;

 private:
  struct Source {
    std::string name;
    std::optional<std::string> text;  ///< Else the file `path`.
    std::string path;
    bool is_pipe = false;
  };

  void add_file(const std::string& path);
  [[nodiscard]] ReadOptions options_for(const Source& source) const;
  /// Reads on until `ahead_` has so many boards. False if the input ends first.
  bool look_ahead(std::size_t boards);

  // These run in `reading_`.
  void read_all();
  void read_any_form(input::Lines& lines, const ReadOptions& options, const Receiver& receiver) const;
  void check(const Source& source) const;
  void read(const Source& source);
  [[nodiscard]] ByteSource open(const Source& source);
  void add_entry(Entry&& entry, const Source& source, const ReadOptions& options);
  void add_run(const input::LineRun& run, const Source& source);
  void end_chunk();
  /// Lets the boards so far be answered.
  void deliver();

  const InputSettings& settings_;
  std::stop_token stop_;
  bool is_preview_;
  std::vector<Source> sources_;
  std::deque<QueryChunk> ahead_;
  std::vector<Query> gathered_;  ///< For the next chunk.
  std::optional<Query> peeked_;  ///< The first board in `ahead_`.
  std::optional<Query> first_;
  std::uint64_t count_ = 0;
  std::optional<std::uint32_t> piped_checksum_;
  std::uint64_t bytes_read_ = 0;
  std::optional<std::uint64_t> total_bytes_ = 0;  ///< Unknown with a pipe among the inputs.
  Coroutine reading_{[this] { read_all(); }};
};

}  // namespace slidestar
