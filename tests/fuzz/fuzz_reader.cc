// Any bytes must give boards, safe errors or an InputError; and a board, once written, must read back the same.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "core/input/reader.h"
#include "core/printable.h"
#include "core/input/decoding.h"

namespace {

void require_printable(const std::string& message) {
  if (message.empty() || slidestar::printable(message) != message) std::abort();
}

slidestar::ReadOptions options_for(std::uint8_t choice) {
  slidestar::ReadOptions options;
  options.on_notice = require_printable;
  if (choice % 8 == 1) options.size = {3, 3};
  if (choice % 8 == 2) options.size = {1 + choice / 8 % 4, 1 + choice / 32 % 4};
  if (choice % 8 == 3) options.column = std::to_string(choice / 8);
  if (choice % 8 == 4) options.column = "a";
  options.tiles_only = choice % 8 == 5;
  options.pairs = choice % 8 == 6;
  if (choice % 8 == 7) options.keep = {"id"};
  options.is_live = choice >= 128;
  return options;
}

}  // namespace

// The last two bytes choose the options and how many bytes each read brings.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace slidestar;
  if (size < 2) return 0;
  const ByteSource bytes = text_source({data, data + size - 2});
  const std::size_t step = data[size - 1] < 16 ? data[size - 1] + 1 : size;
  Reader reader(
      decoded([&](std::span<char> buffer) { return bytes(buffer.first(std::min(step, buffer.size()))); }, "in"), "in",
      options_for(data[size - 2]));
  try {
    while (const std::optional<Entry> entry = reader.next()) {
      if (entry->line == 0 || entry->line > size) std::abort();
      if (!entry->board) {
        require_printable(entry->error);
        continue;
      }
      ReadOptions options;
      options.size = entry->board->size();
      if (Reader(text_source(entry->board->to_string()), "", options).next()->board != entry->board) std::abort();
    }
  } catch (const InputError& error) {
    require_printable(error.what());
  }
  return 0;
}
