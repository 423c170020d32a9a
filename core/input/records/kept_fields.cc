#include "core/input/records/kept_fields.h"

#include <absl/container/flat_hash_map.h>

#include "core/input/decoding.h"
#include "core/input/refusal.h"
#include "core/text/printable.h"

namespace slidestar::input {
namespace {

/// The field of that name, here or else in an inner record without boards.
const Node* field_named(const Node& record, std::string_view name) {
  const Node* inner = nullptr;
  for (const Node& field : record.children) {
    if (field.key.name == name && !field.key.text.empty() && !field.is_null()) return &field;
    if (inner == nullptr && !field.has_boards) inner = field_named(field, name);
  }
  return inner;
}

/// A list beside a list of boards, or a record whose keys are numbers, as pandas writes it.
bool is_column(const Node& field, const Finds& boards) {
  const bool has_numbered_keys = !field.children.empty() && number_in(field.children[0].key.text);
  return (field.opener == '[' || has_numbered_keys) && number_in(boards.back().tag);
}

/// Each board's text: the field's own, or its value under the board's key or at the board's place.
Kept texts_for(const Node& field, const Finds& boards) {
  Kept texts;
  const bool is_by_place = is_column(field, boards) && !field.has_keys();
  const std::vector<std::string> elements = is_by_place ? field.elements_as_text() : std::vector<std::string>();
  const bool is_as_long = is_by_place && *number_in(boards.back().tag) + 1 == std::ssize(elements);
  absl::flat_hash_map<std::string_view, const Node*> by_key;
  for (const Node& value : field.children) by_key.emplace(value.key.text, &value);
  for (const Find& board : boards) {
    std::optional<std::string>& text = texts.emplace_back();
    if (const auto own = by_key.find(board.tag); own != by_key.end() && !board.tag.empty()) {
      if (!own->second->is_null()) text = own->second->as_text();
    } else if (!is_column(field, boards)) {
      text = field.as_text();
    } else if (const auto place = number_in<std::size_t>(board.tag); is_as_long && place && *place < elements.size()) {
      text = elements[*place];
    }
  }
  return texts;
}

/// The places of its boards in their list are then lost.
bool is_read_in_parts(const Node& record) { return record.is_open || record.answered_rank != Rank::kNone; }

void refuse_lost_text(const Node& field, const Node& record, const Finds& boards) {
  if (field.is_partial ||
      (is_read_in_parts(record) && (is_column(field, boards) || (!record.is_open && !field.was_read)))) {
    throw Refusal(field.line, fmt::format("--keep cannot match {} with so many boards: write a record for each board",
                                          quote(field.key.text)));
  }
  if (field.as_text().find(kReplacementCharacter) != kNowhere) {
    throw Refusal(field.line,
                  fmt::format("the text of {} is not UTF-8, so --keep would change it: save the file as UTF-8",
                              quote(field.key.text)));
  }
}

}  // namespace

void keep_fields(const Node& record, Finds& boards, const ReadOptions& options) {
  const std::size_t count = options.keep.size() + options.keep_if_present.size();
  for (Find& board : boards) board.kept.resize(count);
  for (std::size_t slot = 0; slot < count; ++slot) {
    const bool is_asked_for = slot < options.keep.size();
    const Key key(is_asked_for ? options.keep[slot] : options.keep_if_present[slot - options.keep.size()]);
    const Node* const field = field_named(record, key.name);
    if (field == nullptr) continue;
    if (is_asked_for) refuse_lost_text(*field, record, boards);
    if (is_read_in_parts(record) && is_column(*field, boards)) continue;
    Kept texts = texts_for(*field, boards);
    for (std::size_t i = 0; i < boards.size(); ++i) {
      if (!boards[i].kept[slot]) boards[i].kept[slot] = std::move(texts[i]);
    }
  }
}

}  // namespace slidestar::input
