// Plain values, strings, boards and goals as bytes, for checkpoints and for messages between processes. The byte order
// is the machine's.
#pragma once

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "slidestar/board.h"

namespace slidestar {

template <class... Values>
void serialize(std::string& bytes, const Values&... values) {
  const auto serialize_one = [&bytes]<class Value>(const Value& value) {
    if constexpr (std::is_same_v<Value, std::string>) {
      serialize(bytes, std::uint64_t{value.size()});
      bytes += value;
    } else if constexpr (std::is_same_v<Value, std::vector<std::string>>) {
      serialize(bytes, std::uint64_t{value.size()});
      for (const std::string& text : value) serialize(bytes, text);
    } else {
      static_assert(std::is_trivially_copyable_v<Value>);
      bytes.append(reinterpret_cast<const char*>(&value), sizeof(value));
    }
  };
  (serialize_one(values), ...);
}

/// Removes a value from the front of `bytes`. Throws std::out_of_range if they end too soon.
template <class Value>
Value deserialize(std::string_view& bytes) {
  std::size_t size = sizeof(Value);
  if constexpr (std::is_same_v<Value, std::string>) size = deserialize<std::uint64_t>(bytes);
  const std::string_view front = bytes.substr(0, size);
  bytes = bytes.substr(size);
  Value value{};
  if constexpr (std::is_same_v<Value, std::string>) {
    value = front;
  } else {
    std::memcpy(&value, front.data(), sizeof(value));
  }
  return value;
}

template <>
inline std::vector<std::string> deserialize(std::string_view& bytes) {
  std::vector<std::string> texts(deserialize<std::uint64_t>(bytes));
  for (std::string& text : texts) text = deserialize<std::string>(bytes);
  return texts;
}

template <class... Values>
void deserialize_into(std::string_view& bytes, Values&... values) {
  ((values = deserialize<Values>(bytes)), ...);
}

void serialize_board(std::string& bytes, const Board& board);
Board deserialize_board(std::string_view& bytes);

void serialize_goal(std::string& bytes, const Goal& goal);
Goal deserialize_goal(std::string_view& bytes);

void serialize_optional_goal(std::string& bytes, const std::optional<Goal>& goal);
std::optional<Goal> deserialize_optional_goal(std::string_view& bytes);

}  // namespace slidestar
