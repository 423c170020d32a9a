#include "core/input/records/tree.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include "core/goal_names.h"
#include "core/input/refusal.h"
#include "slidestar/board.h"

namespace slidestar::input {
namespace {

constexpr std::size_t kDeepestNesting = 64;
/// Of a record that cannot be read in parts.
constexpr std::size_t kMostHeldBytes = std::size_t{128} << 20;
/// So much of a record's list is held back, in case a goal or a size follows it.
constexpr std::size_t kHeldBackBytes = std::size_t{8} << 20;
/// A list that waits for nothing is read in parts of this size, which is more than the largest board takes.
constexpr std::size_t kPartBytes = std::size_t{128} << 10;

/// The cells in the text of a list, from comma to comma.
std::vector<std::string> cells_of(const std::string& text) {
  std::vector<std::string> cells = absl::StrSplit(text, ',', absl::SkipEmpty());
  for (std::string& cell : cells) cell = trimmed(cell);
  return cells;
}

/// As in ("goal", [...]), in a header of ["board", "goal"], and in a row of ["812043765", "snail"].
bool names_a_goal(std::string_view text) {
  constexpr std::size_t kLongestName = 20;
  if (text.size() > kLongestName || has_digit(text)) return false;
  return usual_goal_named(text).value_or(Goal::last()) != Goal::last() ||
         (has_goal_word(text) && role_of_heading(text) == Role::kGoal);
}

/// `check` needs all the solutions of a result, and each as it was written.
bool holds_solutions(const Node& list) { return list.key.name == "solutions"; }

}  // namespace

// Records repeat their keys, and telling a key's role takes longer than parsing its value.
Key::Key(std::string_view as_written) : text(as_written) {
  constexpr std::size_t kMostRemembered = 1000;
  constexpr std::size_t kLongestKey = 100;
  thread_local absl::flat_hash_map<std::string, std::pair<std::string, Role>> known;
  if (const auto found = known.find(text); found != known.end()) {
    std::tie(name, role) = found->second;
    return;
  }
  name = plain_name(text);
  role = role_of_key(text);
  if (known.size() < kMostRemembered && text.size() <= kLongestKey) known[text] = {name, role};
}

bool Node::has_keys() const {
  return std::ranges::any_of(children, [](const Node& child) { return !child.key.text.empty(); });
}

std::string Node::as_text() const {
  return is_list() ? '[' + absl::StrJoin(elements_as_text(), ", ") + ']' : std::string(trimmed(text));
}

std::vector<std::string> Node::elements_as_text() const {
  std::vector<std::string> elements = cells_of(text);
  for (const Node& child : children) {
    elements.push_back(holds_solutions(*this) && child.opener == '"' ? '"' + child.text + '"' : child.as_text());
  }
  return elements;
}

void TreeBuilder::open(char bracket, std::uint64_t line) {
  if (open_.size() == kDeepestNesting) throw Refusal(line, "brackets are nested deeper than the limit of 64");
  Node list{.line = line, .opener = bracket, .is_open = true};
  open_.push_back(open_.empty() ? &(root = std::move(list)) : &add_child(std::move(list)));
}

void TreeBuilder::close() {
  Node& done = *open_.back();
  done.is_open = false;
  open_.pop_back();
  key_ = {};
  if (open_.empty()) return;
  open_.back()->bytes += done.bytes;
  const std::uint64_t line = done.line;
  if (done.opener == '(') unwrap_last_child();
  limit_memory(line);
}

void TreeBuilder::add_cells(std::string_view text, std::uint64_t line, bool starts_line) {
  Node& list = *open_.back();
  if (has_key() || !list.children.empty()) {
    add_child({.text = std::string(text), .line = line});
  } else {
    if (!list.text.empty()) list.text += ',';
    if (!list.text.empty() && starts_line) list.text += '\n';
    list.text += text;
    list.bytes += text.size() + 1;
  }
  limit_memory(line);
}

void TreeBuilder::add_string(std::string text, std::uint64_t line) {
  if (goal_mention_line == 0 && !has_key() && names_a_goal(text)) goal_mention_line = line;
  add_child({.text = std::move(text), .line = line, .opener = '"'});
  limit_memory(line);
}

Node& TreeBuilder::add_child(Node&& child) {
  Node& list = *open_.back();
  // The cells so far keep their places among the elements.
  if (!list.text.empty()) {
    for (std::string& cell : cells_of(std::exchange(list.text, {}))) {
      list.children.push_back({.text = std::move(cell), .line = list.line});
    }
  }
  child.key = std::exchange(key_, {});
  list.bytes += sizeof(Node) + child.key.text.size() + child.text.size();
  return list.children.emplace_back(std::move(child));
}

/// The round brackets of array([1, 2]) and of int64(7) add nothing.
void TreeBuilder::unwrap_last_child() {
  Node& wrapper = open_.back()->children.back();
  if (wrapper.children.size() == 1 && !wrapper.has_keys()) {
    Node inner = std::move(wrapper.children[0]);
    inner.key = std::move(wrapper.key);
    wrapper = std::move(inner);
  } else if (wrapper.children.empty() && number_in(wrapper.text)) {
    wrapper.opener = 0;
  }
}

void TreeBuilder::limit_memory(std::uint64_t line) {
  if (open_.back()->bytes <= kPartBytes) return;
  if (may_hand_over()) hand_over_part();
  if (open_.back()->bytes > kMostHeldBytes) throw Refusal(line, "the record takes more than the limit of 128 MiB");
}

bool TreeBuilder::may_hand_over() const {
  if (std::ranges::any_of(open_, [](const Node* node) { return holds_solutions(*node); })) return false;
  const bool is_in_record = std::ranges::any_of(open_, [](const Node* node) { return node->opener != '['; });
  if (!is_in_record) return true;
  const Node& list = *open_.back();
  const bool has_few_long_parts = list.text.empty() && list.children.size() <= 2 * kMaxSide;
  return !has_few_long_parts && (list.is_partial || list.bytes > kHeldBackBytes);
}

// Of the finished nodes, only the fields without boards stay, since they may give a goal or a size to the next part.
void TreeBuilder::hand_over_part() {
  Node& longest = *open_.back();
  longest.is_partial = true;
  read_part_(root);
  for (std::size_t depth = 0; depth < open_.size(); ++depth) {
    Node& list = *open_[depth];
    const auto is_spent = [](const Node& child) {
      return !child.is_open && (child.has_boards || child.key.text.empty());
    };
    list.is_partial |= std::erase_if(list.children, is_spent) > 0;
    for (Node& child : list.children) child.was_read = true;
    list.text.clear();
    list.bytes = 0;
    if (depth + 1 < open_.size()) open_[depth + 1] = &list.children.back();
  }
  // A record with a field for each board, such as a column of pandas, would stay as long as it was.
  std::vector<Node>& fields = open_.back()->children;
  constexpr std::size_t kMostOtherFields = 64;  // They may be wanted by --keep.
  if (fields.size() <= kMostOtherFields) return;
  fields.erase(std::remove_if(fields.begin() + kMostOtherFields, fields.end(), std::not_fn(&Node::is_setting)),
               fields.end());
}

}  // namespace slidestar::input
