// Declares flags to CLI11. That is slow to compile, so every flag with a value goes through one untemplated function,
// and only command_line.cc includes this file.
#pragma once

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "tools/arguments/flag_values.h"
#include "tools/arguments/names.h"
#include "tools/arguments/settings.h"

namespace slidestar {

/// One command and its flags. `kind` stands for a flag's value in the help.
class Flags {
 public:
  using Text = const std::string&;
  using Store = std::function<void(Text)>;

  Flags(CLI::App& parent, Settings& target, Command command, Text name, Text summary, Text examples)
      : settings(target), app(*parent.add_subcommand(name, summary)) {
    app.footer("Examples:\n" + examples);
    app.callback([&target, command] { target.command = command; });
  }

  /// The heading of the flags that follow.
  void section(Text heading) { app.option_defaults()->group(heading); }

  /// May be repeated.
  CLI::Option* values(Text name, Text kind, Text help, Store store) {
    return add(name, kind, help, true, std::move(store));
  }

  CLI::Option* value(Text name, Text kind, Text help, Store store) {
    return add(name, kind, help, false, std::move(store));
  }

  CLI::Option* path(Text name, Text kind, Text help, std::filesystem::path& target) {
    return value(name, kind, help, [&target](Text text) {
      if (text.empty()) throw std::invalid_argument("the name is empty");
      target = text;
    });
  }

  template <class Number>
  CLI::Option* whole(Text name, Text help, Number& target, std::uint64_t least, std::uint64_t most = UINT64_MAX) {
    return value(name, "N", help, [&target, least, most](Text text) { target = parse_whole(text, least, most); });
  }

  CLI::Option* decimal(Text name, Text kind, Text help, double& target, double least) {
    return value(name, kind, help, [&target, least](Text text) { target = parse_decimal(text, least); });
  }

  template <class Enum>
  CLI::Option* choice(Text name, Text help, Enum& target) {
    return value(name, "NAME", help, [&target](Text text) { target = value_named<Enum>(text); });
  }

  template <class Enum>
  CLI::Option* choices(Text name, Text help, std::vector<Enum>& target) {
    const auto store = [&target](Text text) { target.push_back(value_named<Enum>(text)); };
    return values(name, "NAME,...", help, store)->delimiter(',');
  }

  CLI::Option* toggle(Text name, Text help, bool& target) {
    const auto set = [&target] { target = true; };
    return app.add_flag_callback(name, set, help);
  }

  Settings& settings;
  CLI::App& app;

 private:
  CLI::Option* add(Text name, Text kind, Text help, bool may_repeat, Store store) {
    const auto store_all = [name, may_repeat, store = std::move(store)](const CLI::results_t& texts) {
      try {
        if (texts.size() > 1 && !may_repeat) throw std::invalid_argument("it is given more than once");
        for (Text text : texts) store(text);
      } catch (const std::invalid_argument& error) {
        throw std::invalid_argument(name + ": " + error.what());
      }
      return true;
    };
    return app.add_option(name, store_all, help)->option_text(kind)->take_all();
  }
};

}  // namespace slidestar
