#include "core/input/reader.h"

#include "core/input/records/literals.h"
#include "core/input/records/records.h"
#include "core/input/refusal.h"
#include "core/input/text/positions.h"
#include "core/input/text/text_reader.h"
#include "core/text/printable.h"

namespace slidestar::input {
namespace {

/// A line with more than this is read only if it opens a value, as JSON writers put a whole file on one line.
constexpr std::size_t kLineStartBytes = std::size_t{256} << 10;

/// So many boards are read one by one, where any doubt stops the reading, before a layout is trusted.
constexpr std::uint64_t kBoardsBeforeRuns = 1000;

/// Such a line, as most are, can only be plain text. ",0,1,2" is a header of pandas.
bool has_only_numbers(std::string_view line) {
  const auto is_plain = [](char next) {
    return absl::ascii_isdigit(next) || next == ' ' || next == ',' || next == '\t';
  };
  return !line.starts_with(',') && std::ranges::all_of(line, is_plain);
}

void refuse_other_forms(Line line, bool is_in_table) {
  struct Signature {
    std::string_view bytes;
    std::string_view form;
  };
  constexpr std::array kSignatures = std::to_array<Signature>({{"PK\3\4", "a zip archive or a workbook"},
                                                               {"%PDF-", "PDF"},
                                                               {"NUMPY\1", "NumPy's format"},
                                                               {"7zXZ", "xz"},
                                                               {"1AY&SY", "bzip2"},
                                                               {"{\\rtf", "RTF"},
                                                               {"<?xml", "XML"}});
  const auto refuse = [&](std::string_view form) {
    throw Refusal(line.number, fmt::format("this is {}, which is not read: give text, CSV or JSON in UTF-8", form));
  };
  constexpr std::size_t kSignatureBytes = 12;  // Room for a byte-order mark or a first byte that is no text.
  for (const auto& [bytes, form] : kSignatures) {
    if (line.number == 1 && line.text.substr(0, kSignatureBytes).find(bytes) != kNowhere) refuse(form);
  }
  if (line.text.find('\0') != kNowhere) refuse("a binary file, or UTF-16 without a byte-order mark");
  if (is_in_table || !trimmed(line.text).starts_with('(')) return;
  constexpr std::size_t kFirstWordsBytes = 40;
  const std::string words = plain_name(line.text.substr(0, kFirstWordsBytes));
  if (words.starts_with("defineproblem") || words.starts_with("definedomain") || words.starts_with("domain")) {
    refuse("PDDL");
  }
}

/// Decides which front end reads the lines that come next.
class FormReader {
 public:
  FormReader(Lines& lines, const ReadOptions& options, const Receiver& receiver)
      : lines_(lines),
        options_(std::make_shared<ReadOptions>(options)),
        receiver_(receiver),
        questions_(*options_, lines, receiver.on_entry, receiver.on_notice),
        text_(questions_, *options_) {}

  void read() try {
    while (const std::optional<Line> start = lines_.peek_start(kLineStartBytes)) {
      if (layout_ && take_run()) continue;
      layout_.reset();
      read_next(*start);
    }
    text_.finish();
    questions_.finish();
  } catch (const SourceError&) {
    break_off();
    throw;
  }

  [[nodiscard]] bool has_answered() const { return questions_.has_answered(); }

 private:
  void read_next(Line start) {
    // Files that were joined have one each.
    if (constexpr std::string_view kByteOrderMark = "\uFEFF"; start.text.starts_with(kByteOrderMark)) {
      return lines_.skip(kByteOrderMark.size(), 0);
    }
    const bool is_rest_of_line = std::exchange(is_after_value_, false);
    if (!table_ && has_only_numbers(start.text)) return read_text(lines_.peek().value(), is_rest_of_line);
    refuse_other_forms(start, table_ != nullptr);
    const bool is_long = start.text.size() == kLineStartBytes;
    const bool starts_with_record = start.text.starts_with("{\"") || (is_long && start_of_value(start.text));
    if (!is_rest_of_line && !starts_with_record && (read_table_row() || skip_if_surely_header())) return;

    const Line line = lines_.peek_start(kLineStartBytes).value();
    if (trimmed(line.text).starts_with("/*")) {
      lines_.skip(line.text.find("/*"), 0);
      if (speaks_of_goal(read_block_comment(lines_))) questions_.note_goal_mention(line.number);
      return;
    }
    if (starts_positions(line.text)) return read_board_of_positions();
    const std::optional<std::size_t> value = is_comment(line.text) ? std::nullopt : start_of_value(line.text);
    if (value) return read_value_at(line, *value);
    read_text(lines_.peek().value(), is_rest_of_line);
  }

  // ---- Plain text

  void read_text(Line line, bool is_rest_of_line) {
    const std::uint64_t before = questions_.count();
    if (is_rest_of_line) {
      text_.read_beside_value(line);
    } else {
      text_.read(line);
    }
    // A board on a plain line shows that a header which no row has borne out was a title.
    if (table_ && !table_->is_confirmed() && questions_.count() > before) table_.reset();
    const std::optional<Window> window = is_rest_of_line ? std::nullopt : text_.routine();
    if (window && may_settle(before)) settle(LineLayout::Cells{std::string(line.text), *window});
    lines_.skip(line);
  }

  void read_board_of_positions() {
    const std::optional<Size> size = text_.take_size_line();
    text_.end_rows();
    questions_.add(read_positions(lines_, size));
  }

  // ---- Tables

  /// Notes the line if it may be a header. It is then read as text too, unless that would take it for a board or cut
  /// it.
  bool skip_if_surely_header() {
    const std::shared_ptr<Table> table = possible_table();
    if (!table) return false;
    table_ = table;
    const std::string_view header = table->header().text;
    if (table->has_names() && !is_one_of('\n', header)) return false;
    skip_row(header);
    return true;
  }

  /// The table that the next line would be the header of, or null.
  std::shared_ptr<Table> possible_table() {
    const Line line = lines_.peek().value();
    const bool may_have_names = std::ranges::any_of(line.text, is_letter) || line.text.starts_with(",0,1");
    const bool has_delimiter = line.text.find_first_of(",\t;|") != kNowhere;
    if (!may_have_names || !has_delimiter || start_of_value(line.text) || options_->origin == Origin::kGoalArgument) {
      return nullptr;
    }
    const bool is_in_comment = is_comment(line.text);
    const char delimiter = Table::delimiter_of(line.text);
    const Line header{peek_row(lines_, delimiter).value_or(""), line.number};
    auto table = std::make_shared<Table>(header, delimiter, *options_, Table::Choice());
    const bool may_be_header =
        table->has_names() ? is_worth_trying(*table, is_in_comment) : !is_in_comment && table->has_numbered_columns();
    return may_be_header ? table : nullptr;
  }

  /// A comment is a header only if its names matter, and a table in use yields only to one that names its boards.
  [[nodiscard]] bool is_worth_trying(const Table& table, bool is_in_comment) const {
    if (is_in_comment) {
      return !options_->keep.empty() || !options_->column.empty() || !options_->moves_column.empty() ||
             table.has_name_that(says_start_or_goal);
    }
    return !table_ || !table_->is_confirmed() || table.has_name_that(names_any_board);
  }

  bool read_table_row() {
    if (!table_) return false;
    const Line line = lines_.peek().value();
    const bool is_nested_list = line.text.starts_with("[[") || line.text.starts_with("((");
    const bool is_comment_with_quote = is_comment(line.text) && split_fields(line.text, table_->delimiter()).empty();
    if (!table_->is_confirmed() && (is_nested_list || is_comment_with_quote)) return false;
    const std::optional<std::string_view> row = peek_row(lines_, table_->delimiter());
    if (!row) {
      text_.end_rows();
      questions_.add({.row = {.line = line.number}, .style = Style::kRecord, .fault = "a quote is never closed"});
      lines_.skip(lines_.peek().value());
      return true;
    }
    std::optional<Finds> finds = table_->find_in_row({*row, line.number}, *options_);
    if (!finds) return false;
    if (!table_->is_confirmed()) {
      table_->confirm(finds->front(), *options_);
      questions_.withdraw_goal_mention(table_->header().number);
    }
    text_.end_rows();
    const std::uint64_t before = questions_.count();
    for (Find& find : *finds) questions_.add(std::move(find));
    if (table_->is_confirmed() && may_settle(before)) settle(table_);
    skip_row(*row);
    return true;
  }

  void skip_row(std::string_view row) { lines_.skip(row.size() + 1, 1 + std::ranges::count(row, '\n')); }

  // ---- Values in brackets

  void read_value_at(Line line, std::size_t start) {
    const bool starts_line = start == 0;
    const bool may_be_example =
        starts_line && questions_.count() >= kBoardsBeforeRuns && line.text.size() < kLineStartBytes;
    const std::string example(may_be_example ? line.text : "");
    text_.read_before_value({line.text.substr(0, start), line.number});
    lines_.skip(start, 0);
    std::optional<Node> value = read_tree();
    if (!value) return;

    const bool is_one_line = lines_.number() == line.number;
    // Python prints a grid as one list a line.
    if (const auto row = starts_line && is_one_line ? cells_as_line(*value) : std::nullopt) {
      return text_.read({*row, line.number});
    }
    Finds finds = find_in_value(*value);
    if (!value->is_partial) refuse_second_bare_pair(finds);
    const bool is_one_board = finds.size() == 1 && !finds[0].is_listed;
    if (is_one_board && is_one_line && may_be_example) return add_and_settle(std::move(finds), example);
    if (is_one_board && !is_one_line && finds[0].style == Style::kLine) finds[0].style = Style::kGrid;
    add_finds(std::move(finds));
  }

  /// What is left of the value once the parts of a long list have been added. Nothing if it is never closed.
  std::optional<Node> read_tree() {
    TreeBuilder tree([this](Node& root) { add_finds(find_in_value(root)); });
    read_value(lines_, tree);
    if (tree.goal_mention_line != 0) questions_.note_goal_mention(tree.goal_mention_line);
    is_after_value_ = tree.is_complete();
    if (tree.is_complete()) return std::move(tree.root);
    add_unclosed(tree.root);
    return std::nullopt;
  }

  /// One list of two boards is a list, but a file of them has pairs.
  void refuse_second_bare_pair(const Finds& finds) {
    if (is_bare_pair(finds) && std::exchange(has_bare_pair_, true)) refuse_bare_pair(finds[0].row.line, *options_);
  }

  Finds find_in_value(Node& root) {
    const Heading& heading = text_.heading();
    // Without a label, what follows a board is one too. With one, it may be any variable of a program.
    const bool is_due = heading.role == Role::kGoal ? heading.demands_goal
                                                    : questions_.count() > 0 && heading.label.empty() && !is_flat(root);
    const bool is_named_goal = heading.role == Role::kGoal || options_->origin == Origin::kGoalArgument;
    Finds finds = find_in(root, {is_named_goal ? Role::kGoal : heading.role, is_due}, *options_);
    for (const Find& find : finds) {
      const bool is_unchosen = !options_->column.empty() && options_->column_number() == 0 && !find.key.empty() &&
                               !find.is_goal() && find.rank != Rank::kChosen;
      if (is_unchosen) throw Refusal(find.row.line, "the record has no key " + quote(options_->column));
    }
    return finds;
  }

  void add_finds(Finds&& finds) {
    if (finds.empty()) return;
    const Heading heading = text_.end_rows();
    for (Find& find : finds) {
      // A record is complete in itself, but a goal may follow a variable.
      if (find.role == Role::kNone && find.key.empty()) find.role = heading.role;
      find.label = heading.label;
      questions_.add(std::move(find));
    }
  }

  /// A torn line is one damaged board. More than that may have lost a goal.
  void add_unclosed(Node& root) {
    const std::string fault = fmt::format("the bracket {} is never closed", root.opener);
    constexpr std::size_t kBytesOfOneRecord = std::size_t{8} << 10;  // As a tree, with some dozens of fields.
    const bool is_one_line = lines_.number() <= root.line + 1;
    if (!is_one_line || root.is_partial || root.bytes > kBytesOfOneRecord) throw Refusal(root.line, fault);
    questions_.add(
        {.row = {.line = root.line}, .role = text_.end_rows().role, .style = Style::kRecord, .fault = fault});
  }

  // ---- Runs of like lines

  /// Whether the last line was one board, and enough have come before it.
  [[nodiscard]] bool may_settle(std::uint64_t count_before) const {
    return count_before >= kBoardsBeforeRuns && questions_.count() == count_before + 1 && !options_->is_argument();
  }

  void settle(LineLayout::Form form) {
    if (std::optional<Questions::Routine> routine = questions_.routine()) {
      layout_ = std::make_shared<LineLayout>(std::move(form), *std::move(routine), options_);
    }
  }

  /// For the one board of a value, which settles a layout if it is all of its line.
  void add_and_settle(Finds&& finds, const std::string& line) {
    LineLayout::Value form{line, finds[0].key};
    const std::uint64_t before = questions_.count();
    add_finds(std::move(finds));
    const std::optional<Line> rest = may_settle(before) ? lines_.peek_start(kLineStartBytes) : std::nullopt;
    if (!rest || !trimmed(rest->text, " \t,").empty()) return;
    lines_.skip(*rest);
    is_after_value_ = false;
    settle(std::move(form));
  }

  /// Hands on the lines that have arrived and that the layout claims. False if the first is none of them.
  bool take_run() {
    const std::string_view text = lines_.unread();
    line_starts_.assign(1, 0);
    for (std::size_t start = 0, end = 0; (end = text.find('\n', start)) != kNowhere; start = end + 1) {
      if (!layout_->claims(text.substr(start, end - start))) break;
      line_starts_.push_back(end + 1);
    }
    const LineRun run{layout_, text.substr(0, line_starts_.back()), line_starts_, lines_.number()};
    if (run.size() == 0) return false;
    if (receiver_.on_run) {
      receiver_.on_run(run);
    } else {
      for (std::size_t i = 0; i < run.size(); ++i) receiver_.on_entry(layout_->read(run.line(i)));
    }
    lines_.skip(run.text.size(), run.size());
    return true;
  }

  void break_off() try {
    text_.break_off();
    questions_.break_off();
  } catch (const Refusal&) {  // The first fault is the one to report.
  }

  Lines& lines_;
  std::shared_ptr<const ReadOptions> options_;
  const Receiver& receiver_;
  Questions questions_;
  TextReader text_;
  std::shared_ptr<Table> table_;
  std::shared_ptr<const LineLayout> layout_;
  std::vector<std::uint32_t> line_starts_;
  bool is_after_value_ = false;  ///< The lines begin with the rest of the line on which a value ended.
  bool has_bare_pair_ = false;
};

}  // namespace
}  // namespace slidestar::input

namespace slidestar {

void read_boards(input::Lines& lines, const ReadOptions& options, const Receiver& receiver) {
  input::FormReader reader(lines, options, receiver);
  try {
    reader.read();
  } catch (const input::GoalRefusal& refusal) {
    const bool is_too_late = options.origin == Origin::kPipe && reader.has_answered();
    throw InputError(
        input::located(options.name, refusal.line, refusal.what()) +
        (is_too_late ? ". A pipe is answered as it comes, so the earlier answers may be for another goal" : ""));
  } catch (const input::Refusal& refusal) {
    throw InputError(input::located(options.name, refusal.line, refusal.what()));
  }
}

}  // namespace slidestar
