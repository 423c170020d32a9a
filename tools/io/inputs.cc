#include "tools/io/inputs.h"

#include <absl/strings/str_join.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <iterator>
#include <system_error>

#include "core/input/decoding.h"
#include "core/system/files.h"
#include "core/system/resources.h"
#include "tools/io/goal_advice.h"
#include "tools/io/pasted_solves.h"
#include "tools/io/written_moves.h"
#include "tools/process/console.h"
#include "tools/results/schema.h"

namespace slidestar {
namespace {

/// Unwinds the reader, which would take a plain end of input for the end of a line.
struct ReadingStopped {};

constexpr int kMillisecondsToNoticeStop = 100;

bool looks_like_board(std::string_view argument) {
  return argument.find_first_not_of("0123456789 \n,;/|[](){}xX_*-") == std::string_view::npos &&
         std::ranges::count_if(argument, [](char c) { return c >= '0' && c <= '9'; }) >= 3;
}

bool reads_claims(const Settings& settings) { return settings.command == Command::kCheck && !settings.moves; }

/// The metric of all boards, unless their records may name one. The commands without the flag count single tiles.
std::optional<Metric> given_metric(const Settings& settings) {
  const bool has_flag = settings.command != Command::kCompare && settings.command != Command::kInspect;
  return has_flag && !settings.metric_is_given ? std::nullopt : std::optional(settings.metric);
}

File file_at(const std::string& path) { return path == "-" ? File::standard_input() : File(path, File::kRead); }

/// `compare` needs its boards in rising depth. To the other commands a preset is one board, as long as that is
/// solvable.
Board preset_board(const Preset& preset, const Settings& settings) {
  const Goal goal = settings.goal.value_or(Goal::last());
  const Board listed = preset.board_for(Goal::last());
  const bool stays = settings.command != Command::kCompare && goal.fits(listed.size()) && is_solvable(listed, goal);
  return stays ? listed : preset.board_for(goal);
}

/// For a file that is not there.
std::string board_advice(const std::string& path, const Settings& settings) {
  if (looks_like_board(path)) return fmt::format("if it is a board, write --board \"{}\"", printable(path));
  const bool lacks_quotes = looks_like_board(absl::StrJoin(settings.files, " "));
  return lacks_quotes ? "if it is a tile, put the whole board in quotes after --board" : "";
}

[[noreturn]] void refuse_file(const std::string& path, const std::string& name, int cause, const Settings& settings) {
  const std::string advice = cause == EACCES || cause == EISDIR ? "" : board_advice(path, settings);
  if (!advice.empty()) throw std::invalid_argument(fmt::format("cannot read {}: no such file; {}", name, advice));
  throw std::system_error(cause, std::generic_category(), "cannot read " + name);
}

}  // namespace

bool can_be_previewed(const Settings& settings) {
  return settings.names_boards() && std::ranges::all_of(settings.files, [](const std::string& path) {
           std::error_code unknown;
           return path != "-" && std::filesystem::is_regular_file(path, unknown);
         });
}

Inputs::Inputs(const Settings& settings, std::stop_token stop, bool is_preview)
    : settings_(settings), stop_(std::move(stop)), is_preview_(is_preview) {
  for (const std::string& text : settings.boards) {
    if (settings.pairs && !sources_.empty()) {
      sources_[0].text = sources_[0].text.value() + "\n\n" + text;
    } else {
      sources_.push_back({"--board", text, {}});
    }
  }
  for (const std::string& moves : settings.scrambles) {
    sources_.push_back({"--scramble", scrambled_board(moves, settings).to_string(), {}});
  }
  for (const Preset& preset : settings.presets) {
    const std::string board = preset_board(preset, settings).to_string();
    sources_.push_back({std::string(preset.name), board, {}});
    if (is_preview || settings.command == Command::kCompare || board == preset.boards.front()) continue;
    print_message(fmt::format("The preset {} cannot reach this goal, so {}, of the same depth, stands in for it.",
                              preset.name, board));
  }
  for (const std::string& path : settings.files) add_file(path);
  if (settings.names_boards()) return;
  if (isatty(STDIN_FILENO) == 1) {
    throw std::invalid_argument("no boards: name a file, or give --board \"1 2 3/4 5 6/7 0 8\"");
  }
  add_file("-");
}

void Inputs::add_file(const std::string& path) {
  const bool is_standard_input = path == "-";
  const std::string name = is_standard_input ? "stdin" : printable(path);
  struct stat status {};
  const bool is_readable = is_standard_input ? fstat(STDIN_FILENO, &status) == 0
                                             : stat(path.c_str(), &status) == 0 && access(path.c_str(), R_OK) == 0;
  if (!is_readable) refuse_file(path, name, errno, settings_);
  if (S_ISDIR(status.st_mode)) refuse_file(path, name, EISDIR, settings_);
  if (!S_ISREG(status.st_mode)) total_bytes_.reset();
  if (total_bytes_) *total_bytes_ += status.st_size;
  sources_.push_back({name, std::nullopt, path, !S_ISREG(status.st_mode)});
}

ReadOptions Inputs::options_for(const Source& source) const {
  ReadOptions options{.name = source.name,
                      .origin = source.text      ? Origin::kBoardArgument
                                : source.is_pipe ? Origin::kPipe
                                                 : Origin::kFile,
                      .size = settings_.size,
                      .goal = settings_.goal,
                      .column = settings_.column,
                      .keep = settings_.keep,
                      .pairs = settings_.pairs};
  if (reads_claims(settings_)) {
    for (const Field field : kClaimedFields) options.keep_if_present.emplace_back(name_of(field));
  }
  return options;
}

// ---- Reading

void Inputs::read_all() try {
  name_this_thread("reader");
  for (const Source& source : sources_) {
    if (!source.text && !source.is_pipe && !is_preview_) check(source);
  }
  for (const Source& source : sources_) read(source);
} catch (const ReadingStopped&) {
} catch (const InputError&) {
  end_chunk();
  if (!is_preview_) throw;
} catch (const std::system_error& error) {
  end_chunk();
  if (!is_preview_) throw InputError(printable(error.what()));
}

void Inputs::read_any_form(input::Lines& lines, const ReadOptions& options, const Receiver& receiver) const {
  if (reads_claims(settings_) && !options.is_argument() && are_pasted_solves(lines)) {
    read_pasted_solves(lines, options.name, settings_, receiver.on_entry);
  } else {
    read_boards(lines, options, receiver);
  }
}

// A file can be read twice, so a doubt at its end stops the run before anything is answered.
void Inputs::check(const Source& source) const {
  const File file = file_at(source.path);
  std::size_t offset = file.offset();  // Standard input may have been read in part.
  input::Lines lines(decoded(
      [&](std::span<char> buffer) {
        if (stop_.stop_requested()) throw ReadingStopped{};
        const std::size_t count = file.read_at(offset, buffer);
        offset += count;
        return count;
      },
      source.name));
  bool has_entries = false;
  try {
    read_any_form(lines, options_for(source),
                  {[&](Entry&& /*entry*/) { has_entries = true; }, [](const input::LineRun& /*run*/) {}});
  } catch (const SourceError&) {  // The boards before it are sound, and are answered.
  } catch (const InputError&) {
    if (has_entries) throw;  // Otherwise it ends the run when its turn comes, with none of its own answered.
  }
}

void Inputs::read(const Source& source) {
  const ReadOptions options = options_for(source);
  Receiver receiver{.on_entry = [&](Entry&& entry) { add_entry(std::move(entry), source, options); },
                    .on_run = [&](const input::LineRun& run) { add_run(run, source); }};
  if (!is_preview_) receiver.on_notice = print_message;
  if (source.is_pipe) deliver();  // To open one may mean to wait.
  input::Lines lines = source.text ? input::Lines(*source.text) : input::Lines(open(source));
  read_any_form(lines, options, receiver);
  end_chunk();
}

ByteSource Inputs::open(const Source& source) {
  const bool is_summed = settings_.shard.count > 1 && (source.is_pipe || source.path == "-");
  const auto read_file = [this, file = std::make_shared<File>(file_at(source.path)),
                          is_summed](std::span<char> buffer) {
    try {
      while (!stop_.stop_requested() && !file->wait_for_input(kMillisecondsToNoticeStop)) continue;
      if (stop_.stop_requested()) throw ReadingStopped{};
      const std::size_t count = file->read_some(buffer);
      bytes_read_ += count;
      if (is_summed) {
        piped_checksum_ = crc32(piped_checksum_.value_or(0), reinterpret_cast<Bytef*>(buffer.data()), count);
      }
      return count;
    } catch (const std::system_error& error) {
      throw SourceError(printable(error.what()));
    }
  };
  return [this, text = decoded(read_file, source.name)](std::span<char> buffer) {
    deliver();
    return text(buffer);
  };
}

void Inputs::add_entry(Entry&& entry, const Source& source, const ReadOptions& options) {
  const bool is_own = settings_.shard.holds(++count_);
  if (!is_own && count_ > 1) return;
  Query query = query_of(std::move(entry), count_, source.name, options, given_metric(settings_));
  if (count_ == 1) first_ = query;
  if (is_own) gathered_.push_back(std::move(query));
  constexpr std::size_t kMostGathered = 1024;  // A long list in JSON gives its boards all at once.
  if (gathered_.size() == kMostGathered) deliver();
}

void Inputs::add_run(const input::LineRun& run, const Source& source) {
  const std::uint64_t first_index = count_ + 1;
  const std::uint64_t step = settings_.shard.count;
  const std::uint64_t first_own = settings_.shard.boards_before_own(first_index);
  count_ += run.size();
  if (first_own >= run.size()) return;
  end_chunk();
  QueryChunk::Lines lines{.layout = run.layout,
                          .source = source.name,
                          .metric = given_metric(settings_),
                          .first_index = first_index + first_own,
                          .first_line = run.first_line + first_own,
                          .step = step};
  lines.text.reserve(run.text.size() / step);
  for (std::uint64_t i = first_own; i < run.size(); i += step) lines.add(run.line(i).text);
  ahead_.emplace_back(std::move(lines));
}

void Inputs::end_chunk() {
  if (!gathered_.empty()) ahead_.emplace_back(std::exchange(gathered_, {}));
}

void Inputs::deliver() {
  end_chunk();
  if (!ahead_.empty()) reading_.pause();
}

// ---- Giving

bool Inputs::look_ahead(std::size_t boards) {
  const auto has_enough = [&] {
    return ahead_.size() >= boards || (!ahead_.empty() && ahead_.front().size() >= boards);
  };
  while (!has_enough() && !stop_.stop_requested() && reading_.resume()) continue;
  return has_enough() && !stop_.stop_requested();
}

std::optional<Query> Inputs::next() {
  if (peek() == nullptr) return std::nullopt;
  std::optional<Query> query = std::move(peeked_);
  (void)next_chunk(1);
  return query;
}

std::optional<QueryChunk> Inputs::next_chunk(std::size_t most) {
  peeked_.reset();
  if (!look_ahead(1)) return std::nullopt;
  const QueryChunk all = ahead_.front();
  if (all.size() > most) {
    ahead_.front() = all.part(most, all.size() - most);
  } else {
    ahead_.pop_front();
  }
  return all.part(0, std::min(most, all.size()));
}

void Inputs::put_back(std::vector<Query> queries) {
  peeked_.reset();
  std::ranges::reverse(queries);
  for (Query& query : queries) ahead_.emplace_front(std::vector{std::move(query)});  // Their sources may differ.
}

const Query* Inputs::peek() {
  if (!peeked_ && look_ahead(1)) peeked_ = ahead_.front().query(0);
  return peeked_ ? &*peeked_ : nullptr;
}

bool Inputs::has_only_one() try {
  return total_bytes_ && peek() != nullptr && !look_ahead(2);
} catch (const InputError&) {
  return false;  // The boards before a fault are still answered, and then it is thrown again.
}

bool Inputs::hint_at_other_goal() {
  constexpr std::size_t kSampleSize = 32;
  std::vector<Query> sample;
  for (const QueryChunk& chunk : ahead_) {
    for (std::size_t i = 0; i < chunk.size() && sample.size() < kSampleSize; ++i) sample.push_back(chunk.query(i));
  }
  const std::string hint = goal_hint(sample);
  if (!hint.empty()) print_message(hint);
  return !hint.empty();
}

std::string Inputs::piped_checksum() const { return piped_checksum_ ? fmt::format("{:08x}", *piped_checksum_) : ""; }

double Inputs::share_read() const {
  return total_bytes_ > bytes_read_ ? static_cast<double>(bytes_read_) / static_cast<double>(*total_bytes_) : 1;
}

}  // namespace slidestar
