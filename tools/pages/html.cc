#include "tools/pages/html.h"

#include <absl/strings/str_replace.h>

#include <vector>

#include "core/text/printable.h"

namespace slidestar {
namespace {

constexpr std::string_view kPageStyle =
#include "embedded/page.css.inc"
    ;

absl::string_view for_abseil(std::string_view text) { return {text.data(), text.size()}; }

}  // namespace

std::string html_escaped(std::string_view text) {
  return absl::StrReplaceAll(printable(text), {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

std::string fill_page(std::string_view page,
                      std::initializer_list<std::pair<std::string_view, std::string_view>> parts) {
  std::vector<std::pair<absl::string_view, absl::string_view>> all = {{"{{page.css}}", for_abseil(kPageStyle)}};
  for (const auto& [placeholder, text] : parts) all.emplace_back(for_abseil(placeholder), for_abseil(text));
  return absl::StrReplaceAll(for_abseil(page), all);
}

}  // namespace slidestar
