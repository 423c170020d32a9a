#include "tools/process/console.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <mutex>

#include "core/search/search.h"
#include "core/system/process.h"
#include "core/text/printable.h"

namespace slidestar {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";
constexpr auto kRedrawInterval = std::chrono::milliseconds(100);

std::mutex console_mutex;
bool progress_is_shown = false;
Clock::time_point next_redraw = Clock::now() + kRedrawInterval;  // A quick run shows no progress at all.

/// A failure is ignored: there is nowhere left to report it.
void replace_progress_with(const std::string& text) {
  const std::string bytes = progress_is_shown ? std::string(kEraseLine) + text : text;
  std::fwrite(bytes.data(), 1, bytes.size(), stderr);
  progress_is_shown = !text.empty() && text.back() != '\n';
}

}  // namespace

void print_message(std::string_view message) {
  const std::lock_guard lock(console_mutex);
  replace_progress_with(printable(message) + '\n');
}

void print_error(std::string_view message) { print_message(fmt::format("slidestar: {}", message)); }

bool shows_progress() {
  static const bool kHasTerminal = terminal_columns().has_value();
  return kHasTerminal;
}

void show_progress(const std::function<std::string()>& describe) {
  if (!shows_progress()) return;
  const std::lock_guard lock(console_mutex);
  if (Clock::now() < next_redraw) return;
  next_redraw = Clock::now() + kRedrawInterval;
  // A line that wraps cannot be erased.
  replace_progress_with(printable(describe()).substr(0, terminal_columns().value_or(1) - 1));
}

void clear_progress() {
  const std::lock_guard lock(console_mutex);
  replace_progress_with("");
}

void show_progress_bar(const std::string& label, double fraction) {
  constexpr int kWidth = 24;
  const int filled = std::clamp(static_cast<int>(fraction * kWidth), 0, kWidth);
  show_progress(
      [&] { return fmt::format("[{:.<{}}] {:3.0f}%  {}", std::string(filled, '#'), kWidth, fraction * 100, label); });
  if (fraction >= 1) clear_progress();
}

}  // namespace slidestar
