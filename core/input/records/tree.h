// Nested lists and records, as the parsers of JSON, of programs' literals and of CSV rows all give them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/input/names.h"
#include "core/text/scanning.h"

namespace slidestar::input {

struct Key {
  Key() = default;
  explicit Key(std::string_view as_written);

  std::string text;  ///< Empty for an element of a list.
  std::string name;  ///< As plain_name() gives it.
  Role role = Role::kNone;
};

/// Which of a record's fields are read: those of the highest rank.
enum class Rank : std::uint8_t {
  kNone,
  kPath,      ///< Several boards under a name such as "steps".
  kDoubtful,  ///< Only its name or a few tiles suggest a board.
  kUnnamed,
  kNamed,       ///< "puzzle", "state" and the like.
  kNamedStart,  ///< "start", "initial" and the like.
  kNamedBoard,  ///< "board", as this program writes it.
  kChosen,      ///< By --column, or by the first row of a table.
};

struct Node {
  Key key{};
  std::string text{};  ///< Of a value. A list has its cells here, as long as it has nothing else.
  std::vector<Node> children{};
  std::uint64_t line = 0;
  char opener = 0;                ///< The bracket or the quote that it stands in, if any.
  Role given_role = Role::kNone;  ///< kBoard or kGoal, if the first row of its table has shown that.

  // A long list is read in parts, so that memory does not grow with it.
  std::size_t bytes = 0;
  bool is_open = false;
  bool is_partial = false;           ///< Some of its children are gone.
  bool was_read = false;             ///< With an earlier part.
  bool has_boards = false;           ///< Set when it is read.
  bool is_setting = false;           ///< It gives a goal, a size or a metric. Likewise.
  Rank answered_rank = Rank::kNone;  ///< Of the boards in its earlier parts.

  [[nodiscard]] bool is_list() const { return is_one_of(opener, "[{("); }
  /// A number, a word without quotes, or a cell of a table.
  [[nodiscard]] bool is_bare_value() const { return opener == 0 && children.empty(); }
  [[nodiscard]] bool is_table_row() const { return opener == 0 && !children.empty(); }
  [[nodiscard]] bool is_null() const { return is_bare_value() && text == "null"; }
  [[nodiscard]] bool has_keys() const;
  /// As --keep writes it.
  [[nodiscard]] std::string as_text() const;
  /// The same for each element of a list.
  [[nodiscard]] std::vector<std::string> elements_as_text() const;
};

/// Builds one value from a parser's events. Its functions throw Refusal past a limit.
class TreeBuilder {
 public:
  /// Reads the unfinished tree, and marks the nodes that hold boards. These are then dropped.
  using ReadPart = std::function<void(Node& root)>;

  explicit TreeBuilder(ReadPart read_part) : read_part_(std::move(read_part)) {}

  void open(char bracket, std::uint64_t line);
  void close();
  void set_key(std::string_view key) { key_ = Key(key); }
  /// Numbers and bare words, up to a comma.
  void add_cells(std::string_view text, std::uint64_t line, bool starts_line);
  void add_string(std::string text, std::uint64_t line);

  [[nodiscard]] bool has_key() const { return !key_.text.empty(); }
  [[nodiscard]] bool is_complete() const { return root.opener != 0 && open_.empty(); }

  Node root;
  std::uint64_t goal_mention_line = 0;  ///< Of the first comment, or string in a list, that speaks of a goal.

 private:
  Node& add_child(Node&& child);
  void unwrap_last_child();
  void limit_memory(std::uint64_t line);
  [[nodiscard]] bool may_hand_over() const;
  void hand_over_part();

  ReadPart read_part_;
  std::vector<Node*> open_;  ///< From the root inwards. Only the last one gains children, so none of them moves.
  Key key_;                  ///< For the next value.
};

}  // namespace slidestar::input
