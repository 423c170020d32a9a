#include "tools/arguments/flags.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <span>
#include <stdexcept>
#include <utility>

#include "core/system/files.h"
#include "tools/process/ending.h"

namespace slidestar {
namespace {

std::optional<double> decimal_in(std::string_view text) {
  double number = 0;
  return absl::SimpleAtod({text.data(), text.size()}, &number) ? std::optional(number) : std::nullopt;
}

[[noreturn]] void refuse_value(std::string_view text, std::string_view expected) {
  throw std::invalid_argument(fmt::format("expected {}, not \"{}\"", expected, text));
}

CLI::Option* add_option(CLI::App& app, const std::string& name, const std::string& kind, const std::string& help,
                        bool may_repeat, Flags::Store store) {
  const auto store_all = [name, may_repeat, store = std::move(store)](const CLI::results_t& texts) {
    try {
      if (texts.size() > 1 && !may_repeat) throw std::invalid_argument("it is given more than once");
      for (const std::string& text : texts) store(text);
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(name + ": " + error.what());
    }
    return true;
  };
  return app.add_option(name, store_all, help)->option_text(kind)->take_all();
}

/// A term that is too long for its column gets a line to itself.
std::string help_entry(const std::string& term, const std::string& meaning) {
  constexpr std::size_t kTermWidth = 26;
  if (term.size() <= kTermWidth) return fmt::format("  {:<{}}  {}\n", term, kTermWidth, meaning);
  return fmt::format("  {}\n", term) + help_entry("", meaning);
}

/// The man page and the completion are made from it, so it must not change with the version of CLI11.
std::string help_of(const CLI::App& command) {
  std::string call = command.get_name();
  for (const CLI::App* outer = command.get_parent(); outer != nullptr; outer = outer->get_parent()) {
    call.insert(0, outer->get_name() + ' ');
  }
  call += " [OPTIONS]";

  std::string files;
  std::string flags = "\nOptions:\n";
  std::string section = command.get_help_ptr()->get_group();
  for (const CLI::Option* option : command.get_options()) {
    if (option->get_positional()) {
      call += " [FILE...]";
      files = "\nPositionals:\n" + help_entry("FILE ...", option->get_description());
      continue;
    }
    if (std::exchange(section, option->get_group()) != option->get_group()) flags += '\n' + section + ":\n";
    const std::string name = option == command.get_help_ptr() ? "-h,--help" : option->get_name();
    const std::string& kind = option->get_option_text();
    flags += help_entry(kind.empty() ? name : fmt::format("{} {}", name, kind), option->get_description());
  }

  std::string commands;
  for (const CLI::App* inner : command.get_subcommands({}))
    commands += help_entry(inner->get_name(), inner->get_description());
  if (!commands.empty()) {
    call += " SUBCOMMAND";
    commands.insert(0, "\nSubcommands:\n");
  }
  return fmt::format("{}\nUsage: {}\n{}{}{}\n{}\n", command.get_description(), call, files, flags, commands,
                     command.get_footer());
}

int print_help(const std::string& text) {
  File::standard_output().write(std::as_bytes(std::span(text)));
  return kExitSuccess;
}

/// Where a command is missing or mistyped, names those that there are.
std::string usage_error(const CLI::App& app, const CLI::ParseError& error) {
  if (const auto chosen = app.get_subcommands(); !chosen.empty()) return usage_error(*chosen.front(), error);
  std::string text;
  for (const CLI::App* command : app.get_subcommands({})) {
    text.append(text.empty() ? "name a command: " : ", ").append(command->get_name());
  }
  return text.empty() ? error.what() : text;
}

}  // namespace

std::uint64_t parse_whole(std::string_view text, std::uint64_t least, std::uint64_t most) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size() || number < least || number > most) {
    refuse_value(text, most == UINT64_MAX ? fmt::format("a whole number of at least {}", least)
                                          : fmt::format("a whole number from {} to {}", least, most));
  }
  return number;
}

double parse_decimal(std::string_view text, double least) {
  constexpr double kMost = 1e9;  // As seconds, still within the clock's range.
  const auto number = decimal_in(text);
  if (!number || !(*number >= least && *number <= kMost)) {
    refuse_value(text, fmt::format("a number from {} to {:.0f}", least, kMost));
  }
  return *number;
}

std::size_t parse_bytes(std::string_view text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::string unit = absl::AsciiStrToUpper(std::string(text.substr(digits)));
  double bytes = decimal_in(text.substr(0, digits)).value_or(0);
  if (!unit.empty() && unit != "B") {
    const std::size_t power = std::string_view("KMGT").find(unit[0]);
    const bool is_unit = power < 4 && (unit.size() == 1 || unit.substr(1) == "B" || unit.substr(1) == "IB");
    bytes = is_unit ? std::ldexp(bytes, 10 * static_cast<int>(power + 1)) : 0;
  }
  if (bytes < 1024 || bytes > 0x1p60) refuse_value(text, "a size such as 512M or 8G");
  return static_cast<std::size_t>(bytes);
}

Flags::Flags(Text summary, Text examples)
    : program_(std::make_shared<CLI::App>(summary, "slidestar")), app_(program_.get()) {
  app_->formatter_fn([](const CLI::App* command, Text, CLI::AppFormatMode) { return help_of(*command); });
  app_->set_version_flag("--version", "slidestar " SLIDESTAR_VERSION);
  app_->footer("Examples:\n" + examples);
}

Flags& Flags::add_command(Text name, Text summary, Text examples) {
  CLI::App* const command = app_->require_subcommand(1)->add_subcommand(name, summary);
  return commands_.emplace_back(Flags(command->footer("Examples:\n" + examples)));
}

int Flags::run(int argc, const char* const* argv) {
  try {
    app_->parse(argc, argv);
  } catch (const CLI::CallForVersion& version) {
    return print_help(fmt::format("{}\n", version.what()));
  } catch (const CLI::Success&) {
    return print_help(app_->help());
  } catch (const CLI::ParseError& error) {
    throw std::invalid_argument(usage_error(*app_, error) + " (see --help)");
  }
  return run_called();
}

int Flags::run_called() const {
  for (const Flags& command : commands_) {
    if (command.app_->parsed()) return command.run_called();
  }
  for (const auto& step : steps_) step();
  return work_();
}

void Flags::section(Text heading) { app_->option_defaults()->group(heading); }

void Flags::toggle(Text name, Text help, bool& target) {
  toggle(name, help, [&target] { target = true; });
}

void Flags::toggle(Text name, Text help, const std::function<void()>& set) { app_->add_flag_callback(name, set, help); }

void Flags::value(Text name, Text kind, Text help, Store store) {
  add_option(*app_, name, kind, help, /*may_repeat=*/false, std::move(store));
}

void Flags::values(Text name, Text kind, Text help, Store store) {
  add_option(*app_, name, kind, help, /*may_repeat=*/true, std::move(store));
}

void Flags::list(Text name, Text kind, Text help, Store store) {
  add_option(*app_, name, kind, help, /*may_repeat=*/true, std::move(store))->delimiter(',');
}

void Flags::files(Text help, std::vector<std::string>& target) {
  const auto store = [&target](Text text) { target.push_back(text); };
  add_option(*app_, "FILE", "", help, /*may_repeat=*/true, store)->expected(0, -1)->allow_extra_args();
}

void Flags::path(Text name, Text kind, Text help, std::filesystem::path& target) {
  value(name, kind, help, [&target](Text text) {
    if (text.empty()) throw std::invalid_argument("the name is empty");
    target = text;
  });
}

void Flags::require(Text name) { app_->get_option(name)->required(); }
void Flags::needs(Text name, Text other) { app_->get_option(name)->needs(other); }
void Flags::excludes(Text name, Text other) { app_->get_option(name)->excludes(other); }

}  // namespace slidestar
