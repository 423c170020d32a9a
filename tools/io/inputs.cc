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

#include "core/system/files.h"
#include "tools/io/decoding.h"
#include "tools/io/written_moves.h"
#include "tools/process/console.h"
#include "tools/results/schema.h"

namespace slidestar {
namespace {

/// Unwinds the reader, which would take a plain end of input for the end of a line.
struct ReadingStopped {};

bool looks_like_board(std::string_view argument) {
  return argument.find_first_not_of("0123456789 \n,;/|[](){}xX_*-") == std::string_view::npos &&
         std::ranges::count_if(argument, [](char c) { return c >= '0' && c <= '9'; }) >= 3;
}

bool reads_claims(const Settings& settings) { return settings.command == Command::kCheck && !settings.moves; }

/// Takes the texts of kClaimedFields. Null unless the row has a status or moves.
std::shared_ptr<const Row> claim_in(std::span<std::optional<std::string>> texts) {
  FieldTexts fields;
  for (std::size_t i = 0; i < texts.size(); ++i) fields[kClaimedFields[i]] = std::move(texts[i]);
  auto row = std::make_shared<const Row>(Row::of(fields));
  return !row->status_word.empty() || row->moves || row->solution ? row : nullptr;
}

/// The commands without the flag count single tiles.
Metric metric_of(const Entry& entry, const Settings& settings) {
  const bool has_flag = settings.command != Command::kCompare && settings.command != Command::kInspect;
  return has_flag && !settings.metric_is_given ? entry.metric : settings.metric;
}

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

}  // namespace

bool can_be_previewed(const Settings& settings) {
  return settings.names_boards() && std::ranges::all_of(settings.files, [](const std::string& path) {
           std::error_code unknown;
           return path != "-" && std::filesystem::is_regular_file(path, unknown);
         });
}

Inputs::Inputs(const Settings& settings, std::stop_token stop, bool is_preview)
    : settings_(settings), stop_(std::move(stop)), is_preview_(is_preview), fields_(settings.keep) {
  if (reads_claims(settings)) {
    for (const Field field : kClaimedFields) fields_.emplace_back(name_of(field));
  }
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
  const int cause = !is_readable ? errno : S_ISDIR(status.st_mode) ? EISDIR : 0;
  if (const std::string advice = !is_readable && cause != EACCES ? board_advice(path, settings_) : "";
      !advice.empty()) {
    throw std::invalid_argument(fmt::format("cannot read {}: no such file; {}", name, advice));
  }
  if (cause != 0) throw std::system_error(cause, std::generic_category(), "cannot read " + name);
  if (!S_ISREG(status.st_mode)) total_bytes_.reset();
  if (total_bytes_) *total_bytes_ += status.st_size;
  sources_.push_back({name, std::nullopt, path, !S_ISREG(status.st_mode)});
}

ByteSource Inputs::open(const Source& source) try {
  if (source.text) return text_source(*source.text);
  const auto file =
      std::make_shared<File>(source.path == "-" ? File::standard_input() : File(source.path, File::kRead));
  const bool is_summed = settings_.shard.count > 1 && (source.is_live || source.path == "-");
  const auto read = [this, file, is_summed](std::span<char> buffer) {
    try {
      while (!file->wait_for_input(100)) {
        if (stop_.stop_requested()) throw ReadingStopped{};
      }
      const std::size_t count = file->read_some(buffer);
      bytes_read_ += count;
      if (is_summed)
        piped_checksum_ = crc32(piped_checksum_.value_or(0), reinterpret_cast<Bytef*>(buffer.data()), count);
      return count;
    } catch (const std::system_error& error) {
      throw InputError(printable(error.what()));
    }
  };
  return decoded(read, source.name);
} catch (const std::system_error& error) {
  throw InputError(printable(error.what()));
}

void Inputs::begin(const Source& source) {
  reader_.reset();
  pasted_.reset();
  screen_.emplace(settings_);
  ByteSource bytes = open(source);
  if (reads_claims(settings_) && !source.text && PastedSolves::are_in(bytes)) {
    pasted_.emplace(std::move(bytes), source.name, settings_, settings_.keep.size());
    return;
  }
  reader_.emplace(std::move(bytes), source.name,
                  ReadOptions{.size = settings_.size,
                              .goal = settings_.goal,
                              .column = settings_.column,
                              .keep = fields_,
                              .pairs = settings_.pairs,
                              .tiles_only = source.text.has_value(),
                              .is_live = source.is_live,
                              .on_notice = is_preview_ ? [](std::string_view) {} : print_message});
}

std::optional<Entry> Inputs::next_entry(bool may_wait) try {
  while (!stop_.stop_requested()) {
    const bool may_read = may_wait || (opened_ > 0 && !sources_[opened_ - 1].is_live);
    if (auto entry = reader_ ? reader_->next(may_read) : pasted_ ? pasted_->next(may_read) : std::nullopt) return entry;
    if (opened_ == sources_.size() || !may_wait) break;
    begin(sources_[opened_++]);
  }
  return std::nullopt;
} catch (const ReadingStopped&) {
  return std::nullopt;
} catch (const InputError&) {
  if (is_preview_) return std::nullopt;
  throw;
}

Query Inputs::query_of(Entry&& entry) {
  const Metric metric = metric_of(entry, settings_);
  Query query{.index = ++count_,
              .board = std::move(entry.board),
              .goal = settings_.goal ? *settings_.goal : std::move(entry.goal).value_or(Goal::last()),
              .error = std::move(entry.error),
              .kept = std::move(entry.kept),
              .source = sources_[opened_ - 1].name,
              .line = entry.line,
              .metric = metric};
  if (!query.board) query.cause = Cause::kInput;
  const bool is_own = settings_.shard.holds(query.index);
  query.kept.resize(fields_.size());
  if (is_own && reads_claims(settings_)) query.claim = claim_in(std::span(query.kept).subspan(settings_.keep.size()));
  query.kept.resize(settings_.keep.size());
  if (is_own) tell_of_missing_keeps(query);
  if (query.board && !query.goal.fits(query.board->size())) {
    query.error = query.located(fmt::format("the board is {}, which the goal {} is not",
                                            query.board->size().to_string(), query.goal.to_string()));
    query.cause = Cause::kSize;
    query.board.reset();
  }
  if (query.index == 1) first_ = query;
  return query;
}

void Inputs::tell_of_missing_keeps(const Query& query) {
  for (std::size_t i = 0; query.board && i < query.kept.size(); ++i) {
    if (query.kept[i] || is_preview_ || !missed_keeps_.insert(settings_.keep[i]).second) continue;
    print_message(
        query.located(fmt::format("this board has no column or key {} for --keep", quote(settings_.keep[i]))));
  }
}

void Inputs::read_ahead(bool may_wait) {
  if (fault_ahead_) std::rethrow_exception(fault_ahead_);
  for (bool is_own = false; !is_own && !screened_;) {
    std::optional<Entry> entry = next_entry(may_wait);
    if (!entry) return;
    Query query = query_of(*std::move(entry));
    if (!reads_claims(settings_)) {  // A pattern knows nothing of claims.
      LineScreen::Taken taken = screen_->take_lines_after(query, *reader_);
      count_ += taken.count;
      screened_ = std::move(taken.chunk);
      if (screened_) tell_of_missing_keeps(screened_->query(0));  // The others lack the same.
    }
    is_own = settings_.shard.holds(query.index);
    if (is_own) ahead_.push_back(std::move(query));
  }
}

QueryChunk Inputs::take_screened(std::size_t most) {
  const QueryChunk all = *std::exchange(screened_, std::nullopt);
  if (all.size() > most) screened_ = all.part(most, all.size() - most);
  return all.part(0, std::min(most, all.size()));
}

bool Inputs::look_further() {
  const std::size_t known = ahead_.size();
  if (stop_.stop_requested()) return false;
  if (!screened_) read_ahead(/*may_wait=*/true);
  if (ahead_.size() == known && screened_) ahead_.push_back(take_screened(1).query(0));
  return ahead_.size() > known;
}

std::optional<Query> Inputs::next() {
  if (peek() == nullptr) return std::nullopt;
  std::optional<Query> query = std::move(ahead_.front());
  ahead_.pop_front();
  return query;
}

std::optional<QueryChunk> Inputs::next_chunk(std::size_t most) {
  if (ahead_.empty() && !screened_) read_ahead(/*may_wait=*/true);
  if (ahead_.empty()) return screened_ && !stop_.stop_requested() ? std::optional(take_screened(most)) : std::nullopt;
  std::vector<Query> queries;
  try {
    do {
      queries.push_back(next().value());
      if (ahead_.empty() && !screened_ && queries.size() < most) read_ahead(/*may_wait=*/false);
    } while (queries.size() < most && !ahead_.empty() && ahead_.front().source == queries[0].source);
  } catch (const std::runtime_error&) {
    fault_ahead_ = std::current_exception();
  }
  return QueryChunk(std::move(queries));
}

void Inputs::put_back(std::vector<Query> queries) {
  ahead_.insert(ahead_.begin(), std::move_iterator(queries.begin()), std::move_iterator(queries.end()));
}

const Query* Inputs::peek() { return !ahead_.empty() || look_further() ? &ahead_.front() : nullptr; }

bool Inputs::has_only_one() try {
  return total_bytes_ && peek() != nullptr && ahead_.size() == 1 && !look_further();
} catch (const std::runtime_error&) {
  fault_ahead_ = std::current_exception();  // The boards before a fault are still answered.
  return false;
}

std::string Inputs::piped_checksum() const { return piped_checksum_ ? fmt::format("{:08x}", *piped_checksum_) : ""; }

double Inputs::share_read() const {
  return total_bytes_ > bytes_read_ ? static_cast<double>(bytes_read_) / static_cast<double>(*total_bytes_) : 1;
}

}  // namespace slidestar
