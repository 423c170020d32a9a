// Makes users' text safe to print.
#pragma once

#include <string>
#include <string_view>

namespace slidestar {

/// `text` with its control characters and invalid UTF-8 escaped, so that it cannot steer a terminal.
std::string printable(std::string_view text);

/// The start of `text`, printable and in quotes, for a message.
std::string quote(std::string_view text);

}  // namespace slidestar
