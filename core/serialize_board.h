// Boards and goals as bytes, for messages between processes.
#pragma once

#include "core/serialize.h"
#include "slidestar/board.h"

namespace slidestar {

void serialize_board(std::string& bytes, const Board& board);
Board deserialize_board(std::string_view& bytes);

void serialize_goal(std::string& bytes, const Goal& goal);
Goal deserialize_goal(std::string_view& bytes);

void serialize_optional_goal(std::string& bytes, const std::optional<Goal>& goal);
std::optional<Goal> deserialize_optional_goal(std::string_view& bytes);

}  // namespace slidestar
