#include "core/input/records/json.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace slidestar::input {
namespace {

/// Asks for a byte only when the parser needs it, so a record in a pipe is complete at its last bracket.
struct CursorIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  char operator*() const { return static_cast<char>(cursor->peek()); }
  CursorIterator& operator++() {
    cursor->advance();
    return *this;
  }
  /// The parser compares only with the end.
  bool operator==(const CursorIterator& /*end*/) const { return cursor->peek() == Cursor::kEnd; }

  Cursor* cursor;
};

/// Has the functions of nlohmann::json_sax. Each returns whether the parser should go on.
class JsonEvents {
 public:
  using Json = nlohmann::json;

  JsonEvents(Cursor& cursor, TreeBuilder& tree) : cursor_(cursor), tree_(tree) {}

  bool null() { return hold_cell("null", cursor_.offset()); }
  bool boolean(bool value) { return hold_cell(value ? "true" : "false", cursor_.offset()); }
  bool number_integer(Json::number_integer_t number) { return hold_number(fmt::format_int(number).c_str()); }
  bool number_unsigned(Json::number_unsigned_t number) { return hold_number(fmt::format_int(number).c_str()); }
  bool number_float(Json::number_float_t /*number*/, const std::string& text) { return hold_number(text); }

  bool string(std::string& text) {
    settle();
    tree_.add_string(std::move(text), cursor_.line());
    return true;
  }
  bool key(std::string& text) {
    settle();
    tree_.set_key(text.empty() ? " " : text);  // Only an element of a list has none.
    return true;
  }

  bool start_object(std::size_t /*count*/) { return open('{'); }
  bool start_array(std::size_t /*count*/) { return open('['); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  static bool binary(Json::binary_t& /*bytes*/) { return false; }
  static bool parse_error(std::size_t /*place*/, const std::string& /*token*/, const Json::exception& /*error*/) {
    return false;
  }

 private:
  /// The parser has seen that a number ends by reading one more byte.
  bool hold_number(std::string_view text) { return hold_cell(text, cursor_.offset() - 1); }

  /// A cell counts only once the next event shows that it was all there is: "08" is no JSON, but starts like "0".
  bool hold_cell(std::string_view text, std::size_t end) {
    const std::size_t settled = cell_end_;
    release_cell();
    cell_ = text;
    cell_end_ = end - settled;
    return true;
  }

  void release_cell() {
    if (cell_end_ == 0) return;
    const bool starts_line = cursor_.settle(std::exchange(cell_end_, 0));
    tree_.add_cells(cell_, cursor_.settled_line(), starts_line);
  }

  void settle() {
    release_cell();
    cursor_.settle();
  }

  bool open(char bracket) {
    settle();
    tree_.open(bracket, cursor_.line());
    return true;
  }

  bool close() {
    settle();
    tree_.close();
    return true;
  }

  Cursor& cursor_;
  TreeBuilder& tree_;
  std::string cell_;
  std::size_t cell_end_ = 0;  ///< The cursor's offset after the held cell, or 0.
};

}  // namespace

void read_json(Cursor& cursor, TreeBuilder& tree) {
  JsonEvents events(cursor, tree);
  const CursorIterator input{&cursor};
  // Unless it is strict, the parser leaves what follows the value.
  if (!nlohmann::json::sax_parse(input, input, &events, nlohmann::json::input_format_t::json, /*strict=*/false)) {
    cursor.go_back();
  }
}

}  // namespace slidestar::input
