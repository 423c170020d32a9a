// Where results go: standard output, or the files of --output, --stats and --html, which must not replace anything of
// value. Bad names are refused before a long run, not at its end.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/system/files.h"
#include "tools/results/record.h"

namespace slidestar {

/// The files that a command writes. An empty path means that the flag was not given.
struct OutputSettings {
  std::filesystem::path path;
  std::filesystem::path stats;
  std::filesystem::path html;
  Format format = Format::kText;  ///< Unless it is given, that which the name of `path` asks for.
  bool format_is_given = false;
  bool overwrite = false;
  bool can_resume = false;  ///< The command has --resume, and keeps side files for it.
  bool resume = false;
};

class Output {
 public:
  enum Opening {
    kBegin,     ///< The file is emptied.
    kLockOnly,  ///< It keeps what it holds.
  };

  /// Refuses a file that another run is writing, and one that is not empty unless --overwrite or --resume is given.
  /// Throws Interrupted, and touches nothing, if the run was interrupted before it had anything to write.
  explicit Output(const OutputSettings& settings, Opening opening = kBegin);

  /// Writes whole lines at once, with no buffer. If that fails, the file is cut back to where it was.
  void write(std::string_view lines);
  /// The first record gets a header above it.
  void write(const Record& record);
  /// Call it at the end. A network file system may report only then that a write has failed.
  void sync() const;
  /// Gives a stored file the draft's contents, and goes on with that.
  void replace_with(Draft& draft) { file_ = draft.commit(); }

  /// With --resume it can be read too. On SMB no other descriptor can read a locked file.
  [[nodiscard]] const File& file() const { return file_; }
  /// Whether this is a file of --output that can be read again, and not a pipe or a device.
  [[nodiscard]] bool is_stored() const { return is_stored_; }

 private:
  bool is_stored_;
  File file_;
  bool is_terminal_;
  bool has_header_ = false;
  bool ignores_broken_pipe_;  ///< A closed pipe does not end a run that has a page to write at its end.
};

/// An output that cannot be resumed, so the file of --output gets all of it or stays as it was.
class WholeOutput {
 public:
  /// Refuses the same files as Output.
  explicit WholeOutput(const OutputSettings& settings);
  WholeOutput(const WholeOutput&) = delete;
  WholeOutput& operator=(const WholeOutput&) = delete;
  ~WholeOutput();

  void write(std::string_view lines);
  void finish();

 private:
  bool is_new_;
  Output target_;
  std::optional<Draft> draft_;  ///< If the target is stored.
  std::string buffer_;          ///< If it is not.
};

/// The files of --stats and --html.
enum class Report { kStatistics, kPage };

/// Throws if --output, --stats or --html would replace an input, each other or somebody's own file, lies in a folder
/// that cannot be written, or has a name that promises a kind of file which is not written.
void check_destinations(const OutputSettings& settings, const std::vector<std::string>& inputs);

/// Throws if the file has come to hold something else since the run began.
void write_report(Report report, const OutputSettings& settings, std::string_view text);

}  // namespace slidestar
