#include "tools/results/reader.h"

#include <fmt/format.h>

#include <memory>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <utility>

#include "core/input/decoding.h"
#include "core/input/records/csv.h"
#include "core/system/files.h"
#include "core/text/scanning.h"
#include "tools/process/console.h"
#include "tools/results/text_format.h"

namespace slidestar {
namespace {

constexpr std::size_t kMostDamageNoted = 10;

std::string name_of_results(const std::string& path) { return path == "-" ? "stdin" : path; }

ByteSource open_results(const std::string& path) {
  const auto file = std::make_shared<File>(path == "-" ? File::standard_input() : File(path, File::kRead));
  return decoded([file](std::span<char> buffer) { return file->read_some(buffer); }, name_of_results(path));
}

/// Takes the plain values of a JSON object from the parser's events, which is quicker than building the object.
class JsonFields final : public nlohmann::json::json_sax_t {
 public:
  explicit JsonFields(FieldTexts& texts) : texts_(texts) {}

  bool key(std::string& name) override {
    const std::optional<Field> field = find_named<Field>(name);
    text_ = depth_ == 1 && field ? &texts_[*field] : nullptr;
    return true;
  }
  bool string(std::string& text) override { return take(text); }
  bool boolean(bool value) override { return take(value ? "true" : "false"); }
  bool number_integer(std::int64_t number) override { return take(std::to_string(number)); }
  bool number_unsigned(std::uint64_t number) override { return take(std::to_string(number)); }
  bool number_float(double /*number*/, const std::string& text) override { return take(text); }
  bool null() override { return depth_ > 0; }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return ++depth_ > 0; }
  bool end_object() override { return depth_-- > 0; }
  bool start_array(std::size_t /*size*/) override { return depth_++ > 0; }
  bool end_array() override { return depth_-- > 0; }
  bool parse_error(std::size_t /*place*/, const std::string& /*token*/, const nlohmann::json::exception&) override {
    return false;
  }

 private:
  bool take(const std::string& text) {
    if (depth_ == 1 && text_ != nullptr) *text_ = text;
    return depth_ > 0;
  }

  FieldTexts& texts_;
  std::optional<std::string>* text_ = nullptr;  ///< Of the field whose value comes next.
  int depth_ = 0;
};

Row row_in_json(const std::string& line) {
  FieldTexts texts;
  JsonFields fields(texts);
  if (!nlohmann::json::sax_parse(line, &fields)) throw std::invalid_argument("it is no JSON object");
  return Row::of(texts);
}

/// Whether a row without a line end has surely lost nothing of its last cell.
bool is_last_cell_whole(const Row& row, std::optional<Field> field) {
  if (field == Field::kCause && row.cause != Cause::kNone) return true;
  return (field == Field::kCause || field == Field::kError) && row.is_answer();  // An answer leaves both empty.
}

}  // namespace

ResultReader::ResultReader(ByteSource source, std::string name) : name_(std::move(name)), source_(std::move(source)) {
  read_line();
  if (line_ && line_->starts_with("\uFEFF")) line_->erase(0, 3);
  // A log may begin with a few other lines.
  for (; line_ && damage_.size() < kMostDamageNoted && !recognise_format(); read_line()) {
    if (!trimmed(*line_).empty()) note_damage("it is no result");
  }
}

ResultReader::ResultReader(const std::string& path) : ResultReader(open_results(path), name_of_results(path)) {
  if (format_ || damage_.empty() || (damage_.size() == 1 && damage_[0].may_be_torn)) return;
  throw std::runtime_error(fmt::format("{}:{}: this is no file of results: it has no index", name_, damage_[0].line));
}

bool ResultReader::recognise_format() {
  const std::string& line = line_.value();
  if (line.starts_with('{') || row_in_text(line)) {
    format_ = line.starts_with('{') ? Format::kJsonl : Format::kText;
    return true;
  }
  Header header = Header::parse(line);
  if (!header.has(name_of(Field::kIndex)) || !line_has_end_) return false;
  for (const std::string& name : header.names) fields_.push_back(find_named<Field>(name));
  format_ = header.format();
  header_ = std::move(header);
  header_line_ = line;
  header_end_ = line_end_;
  return true;
}

void ResultReader::note_damage(std::string cause) {
  if (damage_.size() >= kMostDamageNoted) return;
  const std::string& line = line_.value();
  // An editor may have given a torn line an end. A crash may have left zeros.
  const bool is_start_of_row = format_ && is_one_of(trimmed(line).front(), "{0123456789");
  const bool is_start_of_file = is_one_of(line[0], std::string_view("{ i\0", 4));
  const bool may_be_torn = is_start_of_row || (!line_has_end_ && (format_ || is_start_of_file));
  damage_.push_back({line_number_, line_has_end_ ? std::move(cause) : "it is cut short", may_be_torn});
}

bool ResultReader::report_damage() const {
  for (const Damage& damage : damage_) {
    print_error(fmt::format("{}:{}: the line is left out: {}", name_, damage.line, damage.cause));
  }
  if (damage_.size() >= kMostDamageNoted) print_error(name_ + ": no more such lines of this file are reported");
  return !damage_.empty();
}

void ResultReader::read_line() {
  constexpr std::size_t kBytesPerRead = 16 << 10;
  constexpr std::size_t kLongestLine = 256 << 20;
  ++line_number_;
  std::size_t end = buffer_.find('\n', buffer_start_);
  while (end == kNowhere) {
    buffer_.erase(0, std::exchange(buffer_start_, 0));
    const std::size_t held = buffer_.size();
    if (held > kLongestLine) throw std::runtime_error(fmt::format("{}:{}: the line is too long", name_, line_number_));
    buffer_.resize(held + kBytesPerRead);
    buffer_.resize(held + read_bytes(std::span(buffer_).subspan(held)));
    if (buffer_.size() == held) break;
    end = buffer_.find('\n', held);
  }
  line_has_end_ = end != kNowhere;
  if (!line_has_end_ && std::exchange(is_source_cut_, false)) {
    damage_.push_back({line_number_, "the gzip data is cut short", /*may_be_torn=*/true});
    buffer_.clear();
  }
  if (buffer_.empty()) return line_.reset();
  line_ = buffer_.substr(buffer_start_, end - buffer_start_);
  const std::size_t bytes = line_->size() + (line_has_end_ ? 1 : 0);
  buffer_start_ += bytes;
  line_end_ += bytes;
  if (line_->ends_with('\r')) line_->pop_back();
}

std::size_t ResultReader::read_bytes(std::span<char> buffer) try {
  return source_(buffer);
} catch (const PackedDataCut&) {
  is_source_cut_ = true;
  return 0;
}

std::optional<StoredRow> ResultReader::next() {
  for (; line_ && format_; read_line()) {
    if (trimmed(*line_, " \t,;").empty() || *line_ == header_line_) continue;  // Files joined by cat repeat the header.
    StoredRow row;
    try {
      static_cast<Row&>(row) = parse_line();
    } catch (const std::invalid_argument& fault) {
      note_damage(fault.what());
      continue;
    }
    row.file = name_;
    row.line = line_number_;
    do {
      row.text.append(*line_) += '\n';
      row.end = line_end_;
      read_line();
    } while (format_ == Format::kText && line_ && line_has_end_ && read_further_line(*line_, row));
    return row;
  }
  return std::nullopt;
}

Row ResultReader::parse_line() const {
  if (format_ == Format::kText) {
    // Nothing but the line end shows that the moves are all there.
    std::optional<Row> row = line_has_end_ ? row_in_text(*line_) : std::nullopt;
    if (!row) throw std::invalid_argument("it is no result");
    return *std::move(row);
  }
  Row row = format_ == Format::kJsonl ? row_in_json(*line_) : parse_cells();
  if (row.index == 0) throw std::invalid_argument("it has no index");
  if (!row.status && !row.status_word.empty()) throw std::invalid_argument(quote(row.status_word) + " is no status");
  return row;
}

Row ResultReader::parse_cells() const {
  input::Fields cells = input::split_fields(*line_, header_.delimiter);
  if (cells.size() != fields_.size()) {
    throw std::invalid_argument(fmt::format("it has {} fields, and the header {}", cells.size(), fields_.size()));
  }
  FieldTexts texts;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    if (fields_[column]) texts[*fields_[column]] = std::move(cells[column]);
  }
  Row row = Row::of(texts);
  if (!line_has_end_ && !is_last_cell_whole(row, fields_.back())) throw std::invalid_argument("it is cut short");
  return row;
}

}  // namespace slidestar
