#include "tools/commands/answers.h"

#include <fmt/format.h>

#include "tools/io/board_stream.h"
#include "tools/process/signals.h"

namespace slidestar {
namespace {

/// The answers about consecutive boards.
struct AnswerLines {
  void append(const AnswerLines& later) {
    text += later.text;
    outcomes.add(later.outcomes);
  }
  void clear() {
    text.clear();
    outcomes = {};
  }
  [[nodiscard]] std::size_t bytes() const { return text.size(); }

  std::string text;
  Outcomes outcomes;
};

void append_answer(const Settings& settings, const Query& query, Answer& answer, bool is_first, std::string& text) {
  if (settings.format == Format::kText) {
    text += answer.text.insert(answer.text.find('\n'), query.kept_text(settings.keep));
    return;
  }
  if (is_first) text += answer.records.front().header();
  for (const Record& record : answer.records) record.append_line_to(text);
}

}  // namespace

int answer_each(const Settings& settings, const Solver& solver, const std::function<Answer(const Query&)>& ask) {
  std::stop_source stop;
  const std::stop_callback stop_on_interruption(interruption(), [&] { stop.request_stop(); });
  Inputs inputs(settings, stop.get_token());
  inputs.peek();
  if (settings.command == Command::kHint) inputs.hint_at_other_goal();
  Output output(settings);
  Outcomes outcomes;
  BatchProgress progress(settings);
  BoardStream<AnswerLines> stream(settings, solver.threads(), stop, inputs, progress, [&](const AnswerLines& lines) {
    output.write(lines.text);
    outcomes.add(lines.outcomes);
  });
  stream.answer_on(solver, [&](BoardPool<AnswerLines>::Source& source) {
    while (const auto task = source.try_take()) {
      const Query query = task->chunk().queries.query(task->offset());
      Answer answer = ask(query);
      if (stop.stop_requested()) return;  // A search may have been cut short.
      source.deliver(*task, [&](AnswerLines& lines) {
        append_answer(settings, query, answer, task->ticket() == 0, lines.text);
        lines.outcomes.add(answer.outcome);
      });
    }
  });
  stream.close();
  output.sync();
  return outcomes.exit_code();
}

}  // namespace slidestar
