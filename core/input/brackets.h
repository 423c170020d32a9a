// Reads nested lists and records as JSON, Python, NumPy, C, Lisp and Prolog write them, over any number of lines.
// A JSON parser would not do: the others are not JSON, and one damaged element must not end the reading.
#pragma once

#include <nlohmann/json.hpp>

#include "core/input/records.h"

namespace slidestar::input {

/// Its functions throw Refusal.
class Brackets {
 public:
  /// Gets each outermost value, whose key is the text before it, and the finished parts of a very long one.
  using Sink = std::function<void(Node&)>;

  /// Whether the line nests brackets or leaves one open. A single flat list is a plain line, and so is prose.
  static bool starts(std::string_view text) {
    if (text.starts_with("{\"") || text.starts_with("/*")) return true;
    const std::size_t first = std::min({text.find('['), text.find('{'), text.find('(')});
    const std::string_view before = text.substr(0, first);
    if (first == kNowhere || is_one_of('#', before) || std::ranges::count(before, '"') % 2 == 1) return false;
    const char* const marks = text[first] == '{' ? ":" : text[first] == '[' ? "\"'" : "";
    int depth = 0;
    bool nests = false;
    for (std::size_t place = first; !nests && place < text.size() && !starts_comment(text, place); ++place) {
      depth = std::max(depth + (is_one_of(text[place], "[{(") ? 1 : is_one_of(text[place], "]})") ? -1 : 0), 0);
      nests = depth > 1 || (depth == 1 && is_one_of(text[place], marks));
    }
    const bool may_be_prose = !nests && text[first] == '(' && !text.starts_with("(def");
    return depth > 0 && !(may_be_prose && scan_row(text.substr(first)).labelled) && scan_row(before).size() < 4;
  }

  void read(Line line, const Sink& sink) {
    std::string storage;
    const std::string_view text = quote_ != 0 || is_one_of('"', line.text) ? line.text : in_ascii(line.text, storage);
    if (!is_open()) opening_ = text.substr(0, text.starts_with("{\"") ? text.find(':') : text.find_first_not_of("[{("));
    line_ = line.number;
    for (std::size_t place = 0; place < text.size(); ++place) {
      const char character = text[place];
      const auto follows_word = [&] { return place > 0 && absl::ascii_isalnum(text[place - 1]); };
      if (comment_line_ != 0) {
        place = std::min(text.find("*/", place), text.size()) + 1;
        if (place < text.size()) comment_line_ = 0;
      } else if (quote_ != 0) {
        place = read_string(text, place);
      } else if (absl::ascii_isdigit(character) && !string_ && !frames_.empty() && frames_.back().key.empty()) {
        // The numbers of a list are most of a large file.
        const auto* end = std::ranges::find_if_not(text.substr(place), is_among_numbers);
        if (frames_.back().text.size() < kMostListText) frames_.back().text.append(&text[place], end);
        last_ = text[text.find_last_not_of(' ', place = end - text.data() - 1)];
      } else if (character == '/' && text.substr(place, 2) == "/*" && !follows_word()) {
        comment_line_ = line_, ++place;
      } else if ((character == '#' || character == '/') && starts_comment(text, place)) {
        break;
      } else if (character != '\'' || !(follows_word() || text.substr(place, 2) == "'(")) {  // As in "it's" and Lisp.
        read_character(character, sink);
      }
    }
    if (line.is_cut) return;
    quote_ = 0;
    if (!frames_.empty()) return read_character('\n', sink);
    if (Node rest{.text = std::exchange(outside_, {}), .line = line_}; rest.text.size() > 4) sink(rest);
  }

  /// Hands over what is open, marked as torn, if the input has ended or if the `next` line begins anew.
  void close_if_torn(std::optional<Line> next, const Sink& sink) {
    if (!next && comment_line_ != 0) throw Refusal(comment_line_, "the comment /* is never closed");
    if (frames_.empty() || (next && !begins_anew(*next))) return;
    for (string_.reset(); !frames_.empty(); close(sink)) frames_.back().key.clear(), frames_.back().is_torn = true;
  }

  [[nodiscard]] bool is_open() const { return !frames_.empty() || comment_line_ != 0; }

 private:
  static bool is_among_numbers(char next) { return absl::ascii_isdigit(next) || next == ',' || next == ' '; }
  static std::string take_last_word(std::string& text) {
    text.erase(text.find_last_not_of(" \t\n") + 1);
    const std::size_t start = text.find_last_of(" \t\n,") + 1;
    return std::exchange(text, text.substr(0, start)).substr(start);
  }

  // Whether it starts as the open line did, where that cannot be more of the same value, or is a bare board.
  [[nodiscard]] bool begins_anew(Line line) const {
    if (line.number == line_ || comment_line_ != 0 || frames_[0].line != line_) return false;
    const bool has_only_lists = frames_.back().opener != '{' && trimmed(frames_.back().text, " ,\n").empty();
    const bool may_go_on = last_ == ',' ? has_only_lists : is_one_of(last_, ":[{(");
    if (!opening_.empty() && line.text.starts_with(opening_)) return is_one_a_line_ || !may_go_on;
    const Row row = line.text.find_first_of("[]{}()") == kNowhere && !may_go_on ? scan_row(line.text) : Row();
    return row.size() >= 9 && row.is_board();
  }

  // Returns the place of the closing quote.
  std::size_t read_string(std::string_view text, std::size_t place) {
    std::size_t end = place;
    while (end < text.size() && text[end] != quote_) end += text[end] == '\\' ? 2 : 1;
    if (string_->size() < kMostHeldBytes) *string_ += text.substr(place, end - place);
    if (end < text.size()) quote_ = 0;
    if (quote_ != 0 || !is_one_of('\\', *string_)) return end;
    const auto unescaped = nlohmann::json::parse('"' + *string_ + '"', nullptr, /*allow_exceptions=*/false);
    if (unescaped.is_string()) string_ = unescaped.get<std::string>();
    return end;
  }

  void read_character(char character, const Sink& sink) {
    const auto is = [&](auto... characters) { return ((character == characters) || ...); };
    if (!is(' ', '\t', '\n')) last_ = character;
    if (string_ && !is(' ', '\t', '\n', ':', '=')) add_string(sink);
    Node* const frame = frames_.empty() ? nullptr : &frames_.back();
    std::string& text = frame == nullptr ? outside_ : frame->text;
    if (is('[', '{', '(')) {
      if (frames_.size() == 64) throw Refusal(line_, "brackets are nested deeper than the limit of 64");
      // A word just before a bracket may be its name, as in (defvar *goal* '(...)).
      std::string words = frame != nullptr && frame->key.empty() && text.size() < 80 ? text : "";
      if (words.size() > 2 && role_of(take_last_word(words)) != Role::kNone) frame->key = take_last_word(text);
      frames_.push_back({.line = line_, .opener = character});
    } else if (frame != nullptr && is(']', '}', ')')) {
      close(sink);
    } else if (frame != nullptr && is('"', '\'')) {
      quote_ = character, string_.emplace();
    } else if (frame != nullptr && (is(':', '=') || (is(',') && !frame->key.empty()))) {
      const std::string key = is(',') ? "" : string_ ? *std::exchange(string_, {}) : take_last_word(text);
      end_field(sink);
      frame->key = key.empty() && !is(',') ? "?" : key;
      text.clear();
    } else if (text.size() < kMostListText && !(text.empty() && is(' ', '\t', '\n'))) {
      text += character;
    }
  }

  // In a list, a string with several numbers is a row or a board, and any other is a tile or a note.
  void add_string(const Sink& sink) {
    std::string content = *std::exchange(string_, {});
    std::string& text = frames_.back().text;
    const bool is_long = content.size() > 5 || trimmed(content).find_first_of(" ,/") != kNowhere;
    if (frames_.back().key.empty() && frames_.size() > 1 && frames_.rbegin()[1].key == "solutions") {
      text += '"' + content + '"';
      if (text.size() > 16 * kMostHeldBytes) throw Refusal(line_, "the solutions take more than the limit of 64 MiB");
    } else if (!frames_.back().key.empty() ||
               (has_digit(content) || content.starts_with("? ") ? is_long : is_goal_word(content))) {
      add_child({.text = std::move(content), .line = line_, .opener = '"'}, sink);
    } else if (text.size() < kMostListText) {
      text += trimmed(content).empty() ? "_" : is_one_of('#', content) ? "!" : content;
    }
  }

  void end_field(const Sink& sink) {
    if (frames_.back().key.empty()) return;
    std::string storage;
    add_child({.text = std::string(trimmed(in_ascii(frames_.back().text, storage))), .line = line_}, sink);
  }

  void close(const Sink& sink) {
    end_field(sink);
    Node done = std::move(frames_.back());
    frames_.pop_back();
    // The round brackets of array([1, 2]) and of int64(7) add nothing, and nor do those of int goal[3][3].
    const bool is_wrapper = done.opener == '(' && done.children.size() == 1 && done.children[0].key.empty();
    const bool is_one_value = done.children.empty() && done.text.size() < 4 && done.row().size() < 2;
    Node& node = is_wrapper && !done.is_torn ? done.children[0] : done;
    if (frames_.empty() && (!is_one_value || done.is_torn)) {
      is_one_a_line_ = node.line == line_;
      node.key = std::exchange(outside_, {});
      sink(node);
    } else if (!frames_.empty() && is_one_value && node.opener == '(') {
      take_last_word(frames_.back().text), frames_.back().text += node.text;
    } else if (!frames_.empty()) {
      add_child(std::move(node), sink);
    }
  }

  void add_child(Node&& child, const Sink& sink) {
    Node& frame = frames_.back();
    if (child.key = std::exchange(frame.key, {}); !child.key.empty()) frame.text.clear();
    if (child.key == "dtype") return;
    frame.text.resize(frame.opener == '[' ? frame.text.rfind(',') + 1 : 0);  // Short values keep their places.
    frame.bytes += sizeof(Node) * (1 + frame.text.size() / 2) + child.key.size() + child.text.size() + child.bytes;
    const bool is_one_of_many = !child.is_torn && (!child.children.empty() || frame.children.size() > 4 * kMaxSide);
    for (const auto value : absl::StrSplit(std::exchange(frame.text, {}), ',', absl::SkipWhitespace()))
      frame.children.push_back({.text = std::string(absl::StripAsciiWhitespace(value)), .line = line_});
    frame.children.push_back(std::move(child));
    // Boards wait for a later goal only within a record, and only until some have been answered.
    const bool may_wait = !frame.is_partly_read && (frames_.size() > 1 || frame.opener != '[');
    if (is_one_of_many && frame.bytes > kMostHeldBytes / (may_wait ? 1 : 128)) hand_over_finished_parts(sink);
  }

  // Nests the open frames as if they closed here, lets the sink read that, and keeps only the settings.
  void hand_over_finished_parts(const Sink& sink) {
    std::vector<std::string> keys{outside_};
    for (const Node& frame : frames_) keys.push_back(frame.key);
    for (std::size_t depth = frames_.size(); depth-- > 0;) {
      frames_[depth].key = keys[depth];
      if (role_of(keys[depth]) == Role::kGoal) throw Refusal(line_, "so many goals need a record for each board");
      depth == 0 ? sink(frames_[0]) : frames_[depth - 1].children.push_back(std::move(frames_[depth]));
    }
    for (std::size_t depth = 0; depth < frames_.size(); ++depth) {
      Node& frame = frames_[depth];
      if (&frame != &frames_.back()) frames_[depth + 1] = std::move(frame.children.back()), frame.children.pop_back();
      std::erase_if(frame.children, [](const Node& child) { return !child.is_setting || child.has_boards; });
      frame.key = keys[depth + 1], frame.bytes = 0, frame.is_partly_read |= frame.has_boards;
    }
  }

  static constexpr std::size_t kMostListText = std::size_t{64} << 10;
  std::vector<Node> frames_;           ///< The open brackets, each with the key of the field that is being read.
  std::string outside_;                ///< The text before the outermost bracket.
  std::optional<std::string> string_;  ///< The last one, until it shows whether it is a key.
  char quote_ = 0;                     ///< That ends the string which is being read.
  char last_ = 0;                      ///< The last character that is no space.
  std::uint64_t line_ = 0;
  std::uint64_t comment_line_ = 0;  ///< On which the open comment starts.
  std::string opening_;             ///< The first brackets of the outermost value, and its first key.
  bool is_one_a_line_ = false;      ///< Whether the last value was.
};

}  // namespace slidestar::input
