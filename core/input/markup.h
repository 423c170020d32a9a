// Typography, emphasis, tags and escapes are no content. What is left of a line without them is what the reader reads.
#pragma once

#include <string>
#include <string_view>

namespace slidestar::input {

/// With ASCII in place of typographic spaces, dashes, quotes, boxes and full-width forms, and without invisible marks.
std::string in_ascii(std::string_view text);

/// The same, and without Markdown, HTML and LaTeX. Where those end a row, the result has a line feed. It is `text`
/// itself, or else lies in `storage`.
std::string_view plain_text(std::string_view text, std::string& storage);

}  // namespace slidestar::input
