// Lays out --help. The man page and the completion are made from it, so it must not change with the version of CLI11.
#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <string>

namespace slidestar {

/// A term that is too long for its column gets a line to itself.
inline std::string help_entry(const std::string& term, const std::string& meaning) {
  constexpr std::size_t kTermWidth = 26;
  if (term.size() <= kTermWidth) return fmt::format("  {:<{}}  {}\n", term, kTermWidth, meaning);
  return fmt::format("  {}\n", term) + help_entry("", meaning);
}

inline std::string help_of(const CLI::App& command) {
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

}  // namespace slidestar
