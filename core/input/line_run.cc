#include "core/input/line_run.h"

#include "core/input/markup.h"
#include "core/input/records/literals.h"
#include "core/input/records/records.h"
#include "core/input/refusal.h"
#include "core/serialize.h"

namespace slidestar::input {
namespace {

/// Longer lines are left to the reading thread. One of 256 tiles takes a quarter of this.
constexpr std::size_t kLongestSkeleton = 4096;
using SkeletonBuffer = std::array<char, kLongestSkeleton>;

/// The line with a single 0 for each run of digits. It has no branch, because the lengths of tiles cannot be predicted.
std::string_view skeleton_of(std::string_view line, SkeletonBuffer& buffer) {
  if (line.size() > buffer.size()) return {};
  std::size_t length = 0;
  unsigned was_digit = 0;
  for (const char character : line) {
    const unsigned is_digit = static_cast<unsigned char>(character - '0') < 10 ? 1 : 0;
    buffer[length] = static_cast<char>(character - is_digit * (character - '0'));
    length += 1 - (is_digit & was_digit);
    was_digit = is_digit;
  }
  return {buffer.data(), length};
}

Row cells_on(Line line, const ReadOptions& options) {
  std::string storage;
  Row row = scan_row(plain_text(line.text, storage), line.number, options.column_number());
  fill_empty_edge(row, options.size);
  return row;
}

Item only_board(Finds finds, std::uint64_t line) {
  if (finds.size() == 1 && !finds[0].is_goal()) return std::move(finds[0]);
  return {.row = {.line = line}, .fault = "this line does not hold one board, as the lines above it do"};
}

Item item_in_value(Line line, const ReadOptions& options) {
  Lines lines(line.text, line.number);
  TreeBuilder tree([&](Node& /*root*/) { throw Refusal(line.number, "this line holds too much for one board"); });
  read_value(lines, tree);
  const bool is_all = tree.is_complete() && trimmed(lines.unread(), " \t,").empty();
  Item item = only_board(is_all ? find_in(tree.root, {.is_due = true}, options) : Finds(), line.number);
  if (tree.goal_mention_line != 0 && !item.goal && !options.goal) {
    item.fault = "this line speaks of a goal, but sets none: give --goal";
  }
  return item;
}

}  // namespace

LineLayout::LineLayout(Form form, Questions::Routine routine, std::shared_ptr<const ReadOptions> options)
    : form_(std::move(form)), precedent_(routine.precedent), options_(std::move(options)) {
  if (routine.goal) goal_ = Item{.role = Role::kGoal, .known_goal = std::move(routine.goal)};
  SkeletonBuffer buffer;
  if (const auto* const cells = std::get_if<Cells>(&form_)) {
    skeleton_ = skeleton_of(cells->example, buffer);
    separators_ = cells_on({cells->example}, *options_).separators;
    if (is_one_of(kJoined, separators_)) length_ = cells->example.size();
  } else if (const auto* const value = std::get_if<Value>(&form_)) {
    skeleton_ = skeleton_of(value->example, buffer);
    const char quote = is_one_of('"', value->example) ? '"' : '\'';
    if (value->example.starts_with('{') && !value->key.empty()) quoted_key_ = quote + value->key + quote + ':';
  }
}

bool LineLayout::claims(std::string_view line) const {
  if (const auto* const table = std::get_if<std::shared_ptr<const Table>>(&form_)) return (*table)->is_plain_row(line);
  if (!quoted_key_.empty()) return line.starts_with('{') && line.ends_with('}') && line.find(quoted_key_) != kNowhere;
  SkeletonBuffer buffer;
  return (length_ == 0 || line.size() == length_) && !skeleton_.empty() && skeleton_of(line, buffer) == skeleton_;
}

Entry LineLayout::read(Line line) const try {
  Item item = item_on(line);
  if (options_->pairs && !item.goal && !goal_ && item.fault.empty()) {
    item.fault = "no goal follows this board (--pairs)";
  }
  const std::shared_ptr<const Item> own_goal = item.goal;
  return entry_for(std::move(item), own_goal ? own_goal.get() : goal_ ? &*goal_ : nullptr, precedent_, *options_);
} catch (const Refusal& doubt) {
  return {.line = line.number, .error = located(options_->name, line.number, doubt.what())};
}

Item LineLayout::item_on(Line line) const {
  if (const auto* const cells = std::get_if<Cells>(&form_)) {
    Row row = cells_on(line, *options_);
    if (row.separators != separators_) return item_in(std::move(row), {});
    row.narrow(cells->window.start, cells->window.cells);
    return {.row = std::move(row)};
  }
  if (std::holds_alternative<Value>(form_)) return item_in_value(line, *options_);
  const Table& table = *std::get<std::shared_ptr<const Table>>(form_);
  return only_board(table.find_in_row(line, *options_).value_or(Finds()), line.number);
}

void LineLayout::serialize(std::string& bytes) const {
  const ReadOptions& options = *options_;
  slidestar::serialize(bytes, options.name, options.size, options.column, options.keep, options.keep_if_present,
                       options.moves_column, options.pairs, precedent_, form_.index());
  serialize_optional_goal(bytes, options.goal);
  serialize_optional_goal(bytes, goal_ ? goal_->known_goal : std::nullopt);
  if (const auto* const cells = std::get_if<Cells>(&form_)) {
    slidestar::serialize(bytes, cells->example, cells->window);
  } else if (const auto* const value = std::get_if<Value>(&form_)) {
    slidestar::serialize(bytes, value->example, value->key);
  } else {
    const Table& table = *std::get<std::shared_ptr<const Table>>(form_);
    slidestar::serialize(bytes, std::string(table.header().text), table.delimiter(), table.choice());
  }
}

LineLayout LineLayout::deserialize(std::string_view& bytes) {
  const auto options = std::make_shared<ReadOptions>();
  Questions::Routine routine;
  std::size_t form_index = 0;
  deserialize_into(bytes, options->name, options->size, options->column, options->keep, options->keep_if_present,
                   options->moves_column, options->pairs, routine.precedent, form_index);
  options->goal = deserialize_optional_goal(bytes);
  routine.goal = deserialize_optional_goal(bytes);
  auto text = slidestar::deserialize<std::string>(bytes);
  Form form;
  if (form_index == Form(Cells()).index()) {
    form = Cells{std::move(text), slidestar::deserialize<Window>(bytes)};
  } else if (form_index == Form(Value()).index()) {
    form = Value{std::move(text), slidestar::deserialize<std::string>(bytes)};
  } else {
    const auto delimiter = slidestar::deserialize<char>(bytes);
    form = std::make_shared<Table>(Line{text}, delimiter, *options, slidestar::deserialize<Table::Choice>(bytes));
  }
  return {std::move(form), std::move(routine), options};
}

}  // namespace slidestar::input
