// Any bytes must give boards, safe errors or an InputError; and a board, once written, must read back the same.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "core/board_parse.h"
#include "core/input/decoding.h"
#include "core/input/reader.h"
#include "core/text/printable.h"

namespace {

void require_printable(const std::string& message) {
  if (message.empty() || slidestar::printable(message) != message) std::abort();
}

slidestar::ReadOptions options_for(std::uint8_t choice) {
  using slidestar::Origin;
  slidestar::ReadOptions options{.name = "in", .origin = choice >= 128 ? Origin::kPipe : Origin::kFile};
  if (choice % 8 == 1) options.size = {3, 3};
  if (choice % 8 == 2) options.size = {1 + choice / 8 % 4, 1 + choice / 32 % 4};
  if (choice % 8 == 3) options.column = std::to_string(choice / 8);
  if (choice % 8 == 4) options.column = "a";
  if (choice % 8 == 5) options.origin = choice >= 128 ? Origin::kGoalArgument : Origin::kBoardArgument;
  options.pairs = choice % 8 == 6;
  if (choice % 8 == 7) options.keep = {"id"};
  return options;
}

}  // namespace

// The last two bytes choose the options and how many bytes each read brings. One input in 32 is repeated, so that the
// reader settles on a layout.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace slidestar;
  if (size < 2) return 0;
  const std::string once(data, data + size - 2);
  std::string text = once;
  if (data[size - 1] >= 248) {
    const std::string_view first_lines = std::string_view(once).substr(0, once.find('\n', once.size() / 4) + 1);
    for (int i = 0; i < 1100 && first_lines.size() < 100; ++i) text.insert(0, first_lines);
  }
  const ByteSource bytes = text_source(text);
  const std::size_t step = data[size - 1] < 16 ? data[size - 1] + 1 : text.size();
  const auto check = [&](Entry&& entry) {
    if (entry.line == 0) std::abort();
    if (!entry.board && !(entry.goal && entry.error.empty())) require_printable(entry.error);
    if (!entry.board) return;
    if (read_one_board(entry.board->to_string(), entry.board->size(), Goal(*entry.board)) != entry.board) std::abort();
  };
  try {
    input::Lines lines(
        decoded([&](std::span<char> buffer) { return bytes(buffer.first(std::min(step, buffer.size()))); }, "in"));
    read_boards(lines, options_for(data[size - 2]), {.on_entry = check, .on_notice = require_printable});
  } catch (const InputError& error) {
    require_printable(error.what());
  }
  return 0;
}
