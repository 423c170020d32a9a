// What the name of a column, a key or a variable says about its value.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace slidestar::input {

/// In lower case, without spaces and punctuation. The functions below take such names.
std::string plain_name(std::string_view name);

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names);

/// Whether the field holds the board, whatever its content.
bool names_board(std::string_view name);
bool names_start(std::string_view name);
bool names_goal(std::string_view name);
bool names_solution(std::string_view name);

}  // namespace slidestar::input
