// Declares commands and their flags, and runs the one that is called. CLI11 is slow to compile, so only flags.cc sees
// it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "parallel/names.h"

namespace CLI {
class App;
}

namespace slidestar {

// These throw std::invalid_argument, saying what was expected.
std::uint64_t parse_whole(std::string_view text, std::uint64_t least, std::uint64_t most);
double parse_decimal(std::string_view text, double least);
/// "512M", "1.5G", "8GiB": powers of 1,024.
std::size_t parse_bytes(std::string_view text);

/// One command and its flags, which are read in the order of their declaration. `kind` stands for a flag's value in the
/// help.
class Flags {
 public:
  using Text = const std::string&;
  /// Throws std::invalid_argument for a wrong value.
  using Store = std::function<void(Text)>;

  /// The program itself.
  Flags(Text summary, Text examples);
  Flags& add_command(Text name, Text summary, Text examples);

  /// Gives the command its work, which returns the exit code. Returns the settings for the flags to fill in.
  template <class Settings>
  Settings& runs(std::function<int(const Settings&)> work) {
    const auto settings = std::make_shared<Settings>();
    work_ = [settings, work = std::move(work)] { return work(*settings); };
    return *settings;
  }
  /// For what follows from several flags together. It is called once they are all read.
  void then(std::function<void()> step) { steps_.push_back(std::move(step)); }
  /// For the program: runs the command that is called, or prints the help. Throws std::invalid_argument for a wrong
  /// call.
  int run(int argc, const char* const* argv);

  /// The heading of the flags that follow.
  void section(Text heading);
  void toggle(Text name, Text help, bool& target);
  void toggle(Text name, Text help, const std::function<void()>& set);
  void value(Text name, Text kind, Text help, Store store);
  /// May be repeated.
  void values(Text name, Text kind, Text help, Store store);
  /// May be repeated, and may hold several values with commas between them.
  void list(Text name, Text kind, Text help, Store store);
  /// The arguments that are no flags.
  void files(Text help, std::vector<std::string>& target);
  void path(Text name, Text kind, Text help, std::filesystem::path& target);

  template <class Number>
  void whole(Text name, Text help, Number& target, std::uint64_t least, std::uint64_t most = UINT64_MAX) {
    value(name, "N", help, [&target, least, most](Text text) { target = parse_whole(text, least, most); });
  }

  void decimal(Text name, Text kind, Text help, double& target, double least) {
    value(name, kind, help, [&target, least](Text text) { target = parse_decimal(text, least); });
  }

  template <class Enum>
  void choice(Text name, Text help, Enum& target) {
    value(name, "NAME", help, [&target](Text text) { target = value_named<Enum>(text); });
  }

  template <class Enum>
  void choices(Text name, Text help, std::vector<Enum>& target) {
    list(name, "NAME,...", help, [&target](Text text) { target.push_back(value_named<Enum>(text)); });
  }

  // Rules for flags that have been declared.
  void require(Text name);
  void needs(Text name, Text other);
  void excludes(Text name, Text other);

 private:
  explicit Flags(CLI::App* app) : app_(app) {}

  [[nodiscard]] int run_called() const;

  std::shared_ptr<CLI::App> program_;  ///< Null for a command.
  CLI::App* app_;
  std::list<Flags> commands_;
  std::vector<std::function<void()>> steps_;
  std::function<int()> work_;
};

}  // namespace slidestar
