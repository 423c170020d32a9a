#include "tools/batch/batch.h"

#include <utility>

#include "core/threads/threads.h"
#include "tools/process/ending.h"
#include "tools/results/output.h"

namespace slidestar {
namespace {

void append_answer(const RowStyle& style, const Query& query, Answer& answer, bool is_first, std::string& text) {
  if (style.format == Format::kText) {
    text += answer.text.insert(answer.text.find('\n'), query.kept_text(style.keep));
    return;
  }
  if (is_first) text += answer.records.front().header();
  for (const Record& record : answer.records) record.append_line_to(text);
}

}  // namespace

void BatchSettings::pose(Query& query, Options& own) const try {
  query.apply_to(own);
  if (!query.board || improve.empty()) return;
  own.improve = known_solution(*query.board, improve, input.notation.value_or(Notation::kBlank), query.goal);
} catch (const std::invalid_argument& fault) {
  query.error = query.located(fault.what());
  query.cause = Cause::kOptions;
  query.board.reset();
}

Batch::Batch(const BatchSettings& settings, int threads, const std::stop_source& stop, Inputs& inputs, Sink sink,
             std::uint64_t earlier)
    : threads_(threads),
      // Boards that have been read are answered however much output is waiting, so bulky results need small chunks.
      largest_chunk_(settings.style.lists_solutions || settings.style.shows_boards ? kSmallChunk : 1024),
      keeps_fields_(!settings.input.keep.empty() || !settings.input.moves_column.empty()),
      stop_(stop),
      inputs_(inputs),
      progress_(settings.input, settings.progress_seconds, earlier),
      pool_(threads, stop.get_token(), [this](ResultRun<Answers> run) { put(std::move(run)); }),
      writer_(
          result_window(threads), stop,
          [this, sink = std::move(sink)](const Answers& answers) {
            sink(answers);
            progress_.show();
          },
          [this] { pool_.gather(); }) {}

void Batch::answer_on(const Solver& solver, const Answerer& answerer, bool is_singly) {
  const auto feed = [&]() -> std::size_t {
    pool_.wait_for_room(boards_ahead());
    const std::optional<BoardChunk> chunk = read();
    if (!chunk) return 0;
    pool_.push(*chunk);
    return chunk->size();
  };
  const auto work = [&] {
    BoardPool::Source source(pool_);
    answerer(source);
  };
  solver.run([&] { run_stream(is_singly ? 1 : threads_, stop_, feed, work); });
}

void Batch::close() {
  writer_.close();
  progress_.stop();
}

std::optional<BoardChunk> Batch::read() {
  std::optional<QueryChunk> queries = inputs_.next_chunk(chunk_size_);
  const auto ticket = queries ? writer_.reserve(queries->size()) : std::nullopt;
  if (!ticket) return std::nullopt;
  if (keeps_fields_) fit_chunks_to(queries->query(queries->size() - 1));
  return BoardChunk{*ticket, std::move(*queries)};
}

void Batch::put(ResultRun<Answers> run) {
  progress_.count_boards(run.count);
  writer_.put(std::move(run));
}

// The fields of --keep and --moves-column may be long, and stay with a board until it is answered.
void Batch::fit_chunks_to(const Query& sample) {
  constexpr std::size_t kKeptBytesInChunk = std::size_t{256} << 10;
  std::size_t bytes = 1 + (sample.claim && sample.claim->moves ? sample.claim->moves->size() : 0);
  for (const std::optional<std::string>& text : sample.kept) bytes += text ? text->size() : 0;
  chunk_size_ = std::clamp<std::size_t>(kKeptBytesInChunk / bytes, 1, largest_chunk_);
}

int answer_each(const BatchSettings& settings, const Solver& solver, const std::function<Answer(const Query&)>& ask,
                bool hints_at_goal) {
  check_destinations(settings.output, settings.input.files_read());
  std::stop_source stop;
  const std::stop_callback stop_on_interruption(interruption(), [&] { stop.request_stop(); });
  Inputs inputs(settings.input, stop.get_token());
  inputs.peek();
  if (hints_at_goal) inputs.hint_at_other_goal();
  Output output(settings.output);
  Outcomes outcomes;
  Batch batch(settings, solver.threads(), stop, inputs, [&](const Answers& answers) {
    output.write(answers.text);
    outcomes.add(answers.outcomes);
  });
  batch.answer_on(solver, [&](BoardPool::Source& source) {
    while (const auto task = source.try_take()) {
      const Query query = task->chunk().queries.query(task->offset());
      Answer answer = ask(query);
      if (stop.stop_requested()) return;  // A search may have been cut short.
      source.deliver(*task, [&](Answers& answers) {
        append_answer(settings.style, query, answer, task->ticket() == 0, answers.text);
        answers.outcomes.add(answer.outcome);
      });
    }
  });
  batch.close();
  output.sync();
  return outcomes.exit_code();
}

}  // namespace slidestar
