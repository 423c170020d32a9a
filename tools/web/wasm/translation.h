// JavaScript's arguments as the library's values, and its answers as JavaScript's. Both travel as JSON, in which boards
// are text and names are Python's in camelCase.
#pragma once

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <limits>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <type_traits>

#include "core/board_parse.h"
#include "parallel/fields.h"

namespace slidestar {

using Json = nlohmann::json;

inline std::string camel_case(std::string_view name) {
  std::string joined;
  for (char before = 0; const char letter : name) {
    if (letter != '_') joined += before == '_' ? absl::ascii_toupper(letter) : letter;
    before = letter;
  }
  return joined;
}

/// The arguments of a call, of which each must be taken, so that a misspelt one does not pass unseen.
class Arguments {
 public:
  explicit Arguments(Json given) : given_(std::move(given)) {}

  /// Leaves `field` as it is if the argument is not given, or is null.
  template <class Field>
  void take(std::string_view name, Field& field) {
    const std::string key = camel_case(name);
    const Json value = given_.value(key, Json());
    given_.erase(key);
    try {
      if (!value.is_null()) convert(value, field);
    } catch (const Json::type_error&) {
      throw std::invalid_argument(fmt::format("{} cannot be {}", key, value.dump()));
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(fmt::format("{}: {}", key, error.what()));
    }
  }

  template <class Value>
  Value take_or(std::string_view name, Value value) {
    take(name, value);
    return value;
  }

  std::string text(std::string_view name, const char* otherwise = "") { return take_or<std::string>(name, otherwise); }

  void require_all_taken() const {
    if (!given_.empty()) throw std::invalid_argument("there is no option " + quote(given_.begin().key()));
  }

 private:
  template <class Field>
  static void convert(const Json& value, Field& field) {
    if constexpr (std::is_enum_v<Field>) {
      field = value_named<Field>(printable(value.get<std::string>()));
    } else if constexpr (std::is_same_v<Field, Size>) {
      field = Size::parse(value.get<std::string>());
    } else if constexpr (std::is_integral_v<Field> && !std::is_same_v<Field, bool>) {
      if (!value.is_number_unsigned() || !std::in_range<Field>(value.get<std::uint64_t>())) {
        throw std::invalid_argument(fmt::format("expected a whole number from 0 to {}, not {}",
                                                std::numeric_limits<Field>::max(), value.dump()));
      }
      value.get_to(field);
    } else {
      value.get_to(field);
    }
  }

  template <class Value>
  static void convert(const Json& value, std::optional<Value>& field) {
    convert(value, field.emplace());
  }

  Json given_;
};

struct Question {
  Board board;
  Options options;
};

inline Question take_question(Arguments& given) {
  const std::string goal = given.text("goal", "last");
  const auto size = given.take_or<std::optional<Size>>("size", std::nullopt);
  Question question{read_board_for_goal(given.text("board"), size, goal, "the option size"), {}};
  Options& options = question.options;
  options.goal = read_goal(goal, question.board.size());
  for_each_option(options, [&](const char* name, auto& field) { given.take(name, field); });
  if (const std::string known = given.text("improve"); !known.empty()) {
    options.improve = known_solution(question.board, known, Notation::kBlank, options.goal);
  }
  return question;
}

template <class Value>
Json json_of(const Value& value) {
  return value;
}

template <class Value>
Json json_of(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

/// Of a Result or a Verdict.
Json fields_of(const auto& answer) {
  Json fields;
  for_each_field(answer, [&](const char* name, const auto& value) { fields[camel_case(name)] = json_of(value); });
  return fields;
}

inline Json rows_of(Size size, const auto& tiles) {
  Json rows;
  for (int cell = 0; cell < size.cells(); ++cell) rows[cell / size.width].push_back(tiles[cell]);
  return rows;
}

inline Json rows_of(const Board& board) { return rows_of(board.size(), board.tiles()); }

}  // namespace slidestar
