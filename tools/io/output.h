// Where results go: standard output, or the file of --output.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/system/files.h"
#include "tools/arguments/settings.h"

namespace slidestar {

class Output {
 public:
  /// Refuses a file that another run is writing, and one that is not empty unless --overwrite or --resume is given.
  explicit Output(const Settings& settings) : Output(settings, settings.overwrite) {}
  /// With `empties` false, a file that may be overwritten is only locked.
  Output(const Settings& settings, bool empties);

  /// Writes whole lines at once, with no buffer. If that fails, the file is cut back to where it was.
  void write(std::string_view lines);

  [[nodiscard]] const File& file() const { return file_; }
  /// Whether this is a file of --output that can be read again, and not a pipe or a device.
  [[nodiscard]] bool is_stored() const { return is_stored_; }

 private:
  File file_;
  bool is_stored_;
  bool is_terminal_;
  bool ignores_broken_pipe_;  ///< A closed pipe does not end a run that has a page to write at its end.
};

/// An output that cannot be resumed, so the file of --output gets all of it or stays as it was.
class WholeOutput {
 public:
  /// Refuses the same files as Output.
  explicit WholeOutput(const Settings& settings);
  WholeOutput(const WholeOutput&) = delete;
  WholeOutput& operator=(const WholeOutput&) = delete;
  ~WholeOutput();

  void write(std::string_view lines);
  void finish();

 private:
  void flush();

  bool is_new_;
  Output target_;
  std::optional<File> draft_;  ///< Beside the target, if that is stored.
  std::string buffer_;
};

}  // namespace slidestar
