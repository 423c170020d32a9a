#include "tools/commands/answers.h"

#include <fmt/format.h>

#include <utility>

#include "parallel/batch/batch.h"
#include "parallel/batch/ordered_writer.h"
#include "tools/io/batch_progress.h"
#include "tools/io/inputs.h"
#include "tools/process/signals.h"

namespace slidestar {

int answer_each(const Settings& settings, const Solver& solver, const std::function<Answer(const Query&)>& ask) {
  constexpr std::size_t kAnswersAhead = 4096;
  std::stop_source stop;
  const std::stop_callback stop_on_interruption(interruption(), [&] { stop.request_stop(); });
  Inputs inputs(settings, stop.get_token());
  inputs.peek();
  Output output(settings);
  Outcomes outcomes;
  BatchProgress progress(settings);
  OrderedWriter<Answer> writer(kAnswersAhead, stop, [&](std::span<const Answer> answers) {
    std::string lines;
    for (const Answer& answer : answers) {
      lines += answer.text;
      outcomes.add(answer.outcome);
    }
    output.write(lines);
    progress.show();
  });

  const auto answer_query = [&](const Query& query, std::uint64_t ticket) {
    Answer answer = ask(query);
    if (stop.stop_requested()) return;  // A search may have been cut short.
    if (settings.format != Format::kText) {
      for (Record& record : answer.records) record.add_kept(settings.keep, query.kept);
      answer.text = ticket == 0 ? answer.records.front().header() : "";
      for (const Record& record : answer.records) answer.text += record.line();
    } else {
      answer.text.insert(answer.text.find('\n'), query.kept_text(settings.keep));
    }
    const std::size_t bytes = answer.text.size();
    progress.count_board();
    writer.put(ticket, {{}, std::move(answer.text), answer.outcome}, bytes);
  };
  const auto next_job = [&]() -> Job {
    std::optional<Query> query = inputs.next();
    const std::optional<std::uint64_t> ticket = query ? writer.reserve() : std::nullopt;
    if (!ticket) return nullptr;
    return [&answer_query, query = std::move(*query), ticket] { answer_query(query, *ticket); };
  };
  solver.run([&] { run_batch(solver.threads(), stop, next_job); });
  writer.close();
  return outcomes.exit_code();
}

std::string heading_of(const Query& query) {
  return fmt::format("board {}: {}\n", query.index,
                     query.board ? query.board->to_string() : "invalid: " + printable(query.error));
}

std::string unsolvable_text(const Query& query) {
  const auto other = usual_goal_where([&](const Goal& goal) { return is_solvable(*query.board, goal); });
  return fmt::format("unsolvable for the goal {}{}", query.goal.to_string(),
                     other ? "; it can be solved with --goal " + other->to_string() : "");
}

}  // namespace slidestar
