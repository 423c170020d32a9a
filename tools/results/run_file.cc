#include "tools/results/run_file.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <xxhash.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "core/system/files.h"
#include "core/system/process.h"
#include "core/text/scanning.h"
#include "parallel/names.h"

namespace slidestar {
namespace {

constexpr std::string_view kRunSuffix = ".resume";
constexpr std::string_view kRetriedSuffix = ".resume.retried";
constexpr std::string_view kCheckpointSuffix = ".checkpoint-";

bool is_run_file_or_checkpoint(const std::filesystem::path& path) {
  return path.extension() == kRunSuffix || index_of_checkpoint(path);
}

/// These names are all ours, so a number is enough to mark a draft, as in FILE.resume.123.tmp.
bool is_draft_of_side_file(const std::filesystem::path& path) {
  return path.extension() == ".tmp" && has_digit(path.stem().extension().string()) &&
         is_run_file_or_checkpoint(path.stem().stem());
}

bool is_side_file(const std::string& path) {
  return is_run_file_or_checkpoint(path) || path.ends_with(kRetriedSuffix) || is_draft_of_side_file(path) ||
         !target_of_draft(path).empty();
}

/// Of the contents, not the names.
std::string input_digest(const InputSettings& settings) {
  std::uint64_t digest = 0;
  const auto absorb = [&](std::string_view bytes) {
    digest = XXH3_64bits_withSeed(bytes.data(), bytes.size(), digest);
  };
  for (const std::string& text : settings.boards) absorb(text);
  for (const std::string& moves : settings.scrambles) absorb(settings.scrambled(moves).to_string());
  for (const Preset& preset : settings.presets) absorb(preset.name);
  std::string block(std::size_t{64} << 10, 0);  // The digest depends on this size.
  for (const std::string& path : settings.files) {
    if (path == "-" || !std::filesystem::is_regular_file(path)) continue;
    const File file(path, File::kRead);
    for (std::size_t offset = 0, count = 0; (count = file.read_at(offset, block)) > 0; offset += count) {
      absorb(std::string_view(block).substr(0, count));
    }
  }
  return fmt::format("{:016x}", digest);
}

std::string as_typed(const std::string& flag, const std::string& value) {
  if (value == "true") return flag;
  if (flag == "--keep") return "--keep " + absl::StrReplaceAll(value, {{", ", " --keep "}});
  return fmt::format(fmt::runtime(is_one_of(' ', value) ? "{} \"{}\"" : "{} {}"), flag, value);
}

std::string advice_to_leave_out(const std::string& flag) {
  return fmt::format("it was begun without {}; leave that out to carry on", flag);
}

std::string advice_to_restore(const std::string& flag, const std::string& begun_with, const RunFile& now) {
  // The format follows the name of the file, and the goal the input, so leaving those flags out may not restore them.
  const bool is_default = flag != "--goal" && flag != "--format" && begun_with == now.defaults.at(flag);
  if (is_default) return advice_to_leave_out(flag);
  return fmt::format("it was begun with {}; give that to carry on", as_typed(flag, begun_with));
}

}  // namespace

std::filesystem::path run_file_of(const std::filesystem::path& results) { return results.string().append(kRunSuffix); }

std::filesystem::path retried_file_of(const std::filesystem::path& results) {
  return results.string().append(kRetriedSuffix);
}

std::filesystem::path checkpoint_of(const std::filesystem::path& results, std::uint64_t index) {
  return fmt::format("{}{}{}", results.string(), kCheckpointSuffix, index);
}

std::optional<std::uint64_t> index_of_checkpoint(const std::filesystem::path& name) {
  const std::string extension = name.extension().string();
  if (!extension.starts_with(kCheckpointSuffix)) return std::nullopt;
  return number_in<std::uint64_t>(std::string_view(extension).substr(kCheckpointSuffix.size()));
}

std::vector<std::string> result_paths(const std::vector<std::string>& files) {
  if (files.empty() && is_terminal(File::standard_input())) throw std::invalid_argument("name the files of results");
  if (files.empty()) return {"-"};
  std::vector<std::string> paths = files;
  std::erase_if(paths, is_side_file);
  return paths.empty() ? files : paths;
}

void remove_drafts_of_side_files(const std::filesystem::path& results) {
  std::error_code ignored;  // What cannot be removed only takes up room.
  for (const auto& entry :
       std::filesystem::directory_iterator(std::filesystem::absolute(results).parent_path(), ignored)) {
    const std::filesystem::path& path = entry.path();
    if (is_draft_of_side_file(path) && path.stem().stem().stem() == results.filename())
      std::filesystem::remove(path, ignored);
  }
}

void forget_run(const std::filesystem::path& results) {
  if (!RunFile::read(results)) return;  // A file of that name is then somebody else's.
  std::filesystem::remove(retried_file_of(results));
  std::filesystem::remove(run_file_of(results));
}

RunFile RunFile::describe(const InputSettings& settings, const Inputs& inputs, RunFlags flags, RunFlags defaults) {
  RunFile run;
  run.input = input_digest(settings);
  if (const std::optional<Query>& first = inputs.first()) {
    run.first_board = first->board ? first->board->to_string() : "";
    run.first_goal = first->goal.to_string();
  }
  run.is_goal_given = settings.goal.has_value();
  run.flags = std::move(flags);
  run.defaults = std::move(defaults);
  return run;
}

std::optional<RunFile> RunFile::read(const std::filesystem::path& results) try {
  if (!std::filesystem::is_regular_file(run_file_of(results))) return std::nullopt;
  const auto json = nlohmann::json::parse(read_file(run_file_of(results)));
  RunFile run;
  run.version = json.at("version").get<int>();
  if (run.version < 1 || run.version > kVersion) return std::nullopt;
  run.input = json.at("input").get<std::string>();
  run.first_board = json.value("first_board", "");
  run.first_goal = json.at("--goal").get<std::string>();
  run.is_goal_given = json.value("is_goal_given", false);
  run.flags = {{"--shard", "1/1"}, {"--format", "text"}};
  for (const auto& [name, value] : json.items()) {
    if (name.starts_with("--") && name != "--goal") run.flags[name] = value.get<std::string>();
  }
  run.boards = json.value("boards", run.boards);
  run.piped_input = json.value("piped_input", "");
  run.retry_timeout = json.value("retry_timeout", "");
  run.retried_up_to = json.value("retried_up_to", run.retried_up_to);
  return run;
} catch (const nlohmann::json::exception&) {
  return std::nullopt;
}

std::optional<RunFile> RunFile::find(const std::filesystem::path& results) {
  if (std::optional<RunFile> run = read(results)) return run;
  const std::filesystem::path unpacked = std::filesystem::path(results).replace_extension();
  return results.extension() == ".gz" && !std::filesystem::exists(unpacked) ? read(unpacked) : std::nullopt;
}

void RunFile::write(const std::filesystem::path& results) const {
  nlohmann::json json = flags;
  json["version"] = version;
  json["input"] = input;
  json["first_board"] = first_board;
  json["--goal"] = first_goal;
  json["is_goal_given"] = is_goal_given;
  json["boards"] = boards;
  json["piped_input"] = piped_input;
  json["retry_timeout"] = retry_timeout;
  json["retried_up_to"] = retried_up_to;
  write_file_atomically(run_file_of(results), json.dump(2) + '\n');
}

Shard RunFile::shard() const { return Shard::parse(flags.at("--shard")); }

Format RunFile::format() const { return value_named<Format>(flags.at("--format")); }

void RunFile::complete_from(const RunFile& now, const Query* next) {
  const bool is_goal_of_next = version == 1 && (next == nullptr || first_goal == next->goal.to_string());
  if (first_goal.empty() || is_goal_of_next) {
    first_board = now.first_board;
    first_goal = now.first_goal;
    is_goal_given = now.is_goal_given;
  } else if (version == 1) {
    is_goal_given = true;  // So that the advice names the goal.
  }
  flags.insert(now.defaults.begin(), now.defaults.end());
  version = kVersion;
}

bool RunFile::has_input_of(const RunFile& now) const {
  const auto is_same = [&](const char* flag) { return flags.at(flag) == now.flags.at(flag); };
  return input == now.input && first_goal == now.first_goal && is_same("--size") && is_same("--column") &&
         is_same("--pairs");
}

std::string RunFile::obstacle_to(const RunFile& now, bool is_retry) const {
  if (flags.at("--show") != now.flags.at("--show")) return "it was begun with --show, which cannot be resumed";
  for (const auto& [flag, given] : now.flags) {
    const std::string& begun_with = flags.at(flag);
    // The metric of each result is checked anyway, and version 1 does not say whether the default was given.
    const bool spells_default = flag == "--metric" && begun_with.empty() && given == name_of(Metric::kSingle);
    if (given == begun_with || spells_default) continue;
    if (flag != "--timeout") return advice_to_restore(flag, begun_with, now);
    if (is_retry || given == retry_timeout) continue;
    return advice_to_restore(flag, begun_with, now) + ", or add --retry to search the boards at a limit again";
  }
  if (input != now.input) return "it belongs to other input; give the same input in the same way to carry on";
  if (first_goal == now.first_goal && is_goal_given == now.is_goal_given) return {};
  if (is_goal_given) return advice_to_restore("--goal", first_goal, now);
  if (now.is_goal_given) return advice_to_leave_out("--goal");
  return fmt::format("its first board has the goal {}; give the same input to carry on", first_goal);
}

}  // namespace slidestar
