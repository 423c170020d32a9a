#include "tools/input/inputs.h"

#include <absl/strings/str_join.h>
#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <iterator>
#include <system_error>

#include "core/input/decoding.h"
#include "core/notation/notation.h"
#include "core/notation/pasted_solves.h"
#include "core/system/files.h"
#include "core/system/process.h"
#include "core/system/resources.h"
#include "parallel/questions/inspect.h"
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

std::string name_of_input(const std::string& path) { return path == "-" ? "stdin" : printable(path); }

File file_at(const std::string& path) { return path == "-" ? File::standard_input() : File(path, File::kRead); }

/// For a file that is not there.
std::string board_advice(const std::string& path, const InputSettings& settings) {
  if (looks_like_board(path)) return fmt::format("if it is a board, write --board \"{}\"", printable(path));
  const bool lacks_quotes = looks_like_board(absl::StrJoin(settings.files, " "));
  return lacks_quotes ? "if it is a tile, put the whole board in quotes after --board" : "";
}

}  // namespace

Shard Shard::parse(std::string_view text) {
  const std::size_t slash = std::min(text.find('/'), text.size());
  const auto first = number_in<std::uint64_t>(text.substr(0, slash));
  const auto count = number_in<std::uint64_t>(text.substr(std::min(slash + 1, text.size())));
  if (first >= 1U && first <= count) return {*first, *count};
  throw std::invalid_argument(fmt::format("expected I/N with I from 1 to N, such as 2/8, not \"{}\"", text));
}

bool InputSettings::can_be_previewed() const {
  return names_boards() && std::ranges::all_of(files, [](const std::string& path) {
           std::error_code unknown;
           return path != "-" && std::filesystem::is_regular_file(path, unknown);
         });
}

std::vector<std::string> InputSettings::files_read() const {
  std::vector<std::string> all = names_boards() ? files : std::vector<std::string>{"-"};
  all.push_back(goal_file);
  return all;
}

Board InputSettings::scrambled(std::string_view moves) const {
  return scrambled_board(moves, goal_or_default(), given_size(), notation.value_or(Notation::kBlank));
}

Inputs::Inputs(const InputSettings& settings, std::stop_token stop, bool is_preview)
    : settings_(settings), stop_(std::move(stop)), is_preview_(is_preview) {
  for (const std::string& text : settings.boards) {
    if (settings.pairs && !sources_.empty()) {
      sources_[0].text = sources_[0].text.value() + "\n\n" + text;
    } else {
      sources_.push_back({"--board", text, {}});
    }
  }
  for (const std::string& moves : settings.scrambles) {
    sources_.push_back({"--scramble", settings.scrambled(moves).to_string(), {}});
  }
  for (const Preset& preset : settings.presets) {
    sources_.push_back({std::string(preset.name), preset.board_for(settings.goal_or_default()).to_string(), {}});
  }
  for (const std::string& path : settings.files) add_file(path);
  if (settings.names_boards()) return;
  if (is_terminal(File::standard_input())) {
    throw std::invalid_argument("no boards: name a file, or give --board \"1 2 3/4 5 6/7 0 8\"");
  }
  add_file("-");
}

void Inputs::add_file(const std::string& path) try {
  const std::optional<std::uint64_t> bytes = size_of_input(path);
  total_bytes_ = total_bytes_ && bytes ? std::optional(*total_bytes_ + *bytes) : std::nullopt;
  sources_.push_back({name_of_input(path), std::nullopt, path, !bytes});
} catch (const std::system_error& error) {
  const bool exists = error.code() == std::errc::permission_denied || error.code() == std::errc::is_a_directory;
  const std::string advice = exists ? "" : board_advice(path, settings_);
  if (advice.empty()) throw std::system_error(error.code(), "cannot read " + name_of_input(path));
  throw std::invalid_argument(fmt::format("cannot read {}: no such file; {}", name_of_input(path), advice));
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
                      .moves_column = settings_.moves_column,
                      .pairs = settings_.pairs};
  if (!settings_.reads_claims) return options;
  for (const Field field : claimed_fields(options.moves_column)) options.keep_if_present.emplace_back(name_of(field));
  if (!options.moves_column.empty()) options.keep_if_present[0] = options.moves_column;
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
  if (!settings_.reads_claims) return read_boards(lines, options, receiver);
  read_solves_or_boards(lines, options, settings_.notation.value_or(Notation::kBlank), receiver);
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
  Query query = query_of(std::move(entry), count_, source.name, options, settings_.metric);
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
                          .metric = settings_.metric,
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
  std::vector<BoardAndGoal> sample;
  for (const QueryChunk& chunk : ahead_) {
    for (std::size_t i = 0; i < chunk.size() && sample.size() < kSampleSize; ++i) {
      if (const Query query = chunk.query(i); query.board) sample.push_back({*query.board, query.goal});
    }
  }
  const GoalAdvice advice = advise_on_goal(sample);
  if (advice.much_nearer) {
    print_message(fmt::format("Hint: {} much nearer to another goal. If that is meant, give --goal {}.",
                              advice.boards == 1 ? "the board is" : "the boards are", advice.much_nearer->to_string()));
  } else if (!advice.within_reach.empty()) {
    const auto add_flag = [](std::string* text, const Goal& goal) { *text += "--goal " + goal.to_string(); };
    print_message(fmt::format("Hint: the first {} boards are all unsolvable, but would be solvable with {}.",
                              advice.boards, absl::StrJoin(advice.within_reach, " or ", add_flag)));
  }
  return advice.much_nearer || !advice.within_reach.empty();
}

std::string Inputs::piped_checksum() const { return piped_checksum_ ? fmt::format("{:08x}", *piped_checksum_) : ""; }

double Inputs::share_read() const {
  return total_bytes_ > bytes_read_ ? static_cast<double>(bytes_read_) / static_cast<double>(*total_bytes_) : 1;
}

}  // namespace slidestar
