#include "parallel/batch/turns.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <boost/container/static_vector.hpp>
#include <optional>
#include <utility>

#include "core/threads/parallel_for.h"
#include "core/threads/threads.h"
#include "parallel/ida/short_search.h"

namespace slidestar {
namespace {

/// A slot, with the search of its board.
struct Player {
  std::unique_ptr<BoardSlot> slot;
  std::optional<BoardSearch> search;
};

class Turns {
 public:
  Turns(SolverContext& solver, const MakeSlot& make_slot) : solver_(solver), make_slot_(make_slot) {}

  void play() {
    for (take_boards(); !in_hand_.empty(); take_boards()) {
      Players playing;
      std::ranges::copy_if(in_hand_, std::back_inserter(playing), takes_turns);
      if (playing.empty()) {
        run_to_end(*in_hand_.front());
      } else {
        play_until_one_stops(playing);
      }
      for (Player* const player : in_hand_) finish_if_ended(*player);
      in_hand_.erase(std::remove_if(in_hand_.begin(), in_hand_.end(), [](auto* each) { return !each->search; }),
                     in_hand_.end());
    }
  }

 private:
  using Players = boost::container::static_vector<Player*, kBoardsInTurn>;

  static bool takes_turns(const Player* player) { return player->search->takes_turns(); }

  // A board that takes no turns may be a long one, which must not keep others from the threads that are free.
  void take_boards() {
    while (in_hand_.size() < kBoardsInTurn && std::ranges::all_of(in_hand_, takes_turns)) {
      Player& player = *std::ranges::find_if(players_, [](const Player& each) { return !each.search; });
      if (!player.slot) player.slot = make_slot_();
      if (!player.slot->try_take()) return;
      player.search.emplace(player.slot->board(), player.slot->options(), solver_, player.slot->cutoff(),
                            player.slot->scheduler());
      if (finish_if_ended(player)) continue;
      in_hand_.push_back(&player);
      if (takes_turns(&player)) share_thread_among({});  // Any number of unsolvable boards may come before its partner.
    }
  }

  void share_thread_among(const Players& playing) {
    const Clock::time_point now = Clock::now();
    for (Player* const player : in_hand_) player->search->set_share_of_thread(0, now);
    for (Player* const player : playing) player->search->set_share_of_thread(1.0 / playing.size(), now);
  }

  void play_until_one_stops(const Players& playing) {
    share_thread_among(playing);
    const auto goes_on = [](Player* player) {
      player->search->step();
      return takes_turns(player);
    };
    while (std::ranges::all_of(playing, goes_on)) {
    }
    share_thread_among({});
  }

  void run_to_end(Player& player) try {
    share_thread_among({&player});
    player.search->run();
  } catch (const TablesUnavailable& cause) {
    player.search.reset();
    player.slot->give_up(cause);
  }

  static bool finish_if_ended(Player& player) {
    if (!player.search || !player.search->has_ended()) return false;
    Result result = player.search->take_result();
    player.search.reset();
    player.slot->finish(std::move(result));
    return true;
  }

  SolverContext& solver_;
  const MakeSlot& make_slot_;
  std::array<Player, kBoardsInTurn> players_;
  Players in_hand_;  ///< The oldest first.
};

}  // namespace

void solve_in_turns(const Solver& solver, const MakeSlot& make_slot) {
  // Without isolation, a thread that waits inside a search could start other boards on top of it.
  isolate([&] { Turns(context_of(solver), make_slot).play(); });
}

void solve_each(const Solver& solver, std::size_t count, const Options& options,
                const std::function<Board(std::size_t index)>& board_at,
                const std::function<void(std::size_t index, Result result)>& finish,
                const std::function<Cutoff(std::size_t index)>& cutoff_of) {
  struct Batch {
    const Options& options;
    decltype(board_at) board;
    decltype(finish) deliver;
    decltype(cutoff_of) cutoff;
    std::size_t count;
    std::atomic<std::size_t> next = 0;
  };

  class Slot final : public BoardSlot {
   public:
    explicit Slot(Batch& batch) : batch_(batch) {}

    bool try_take() override {
      index_ = batch_.next++;
      if (index_ < batch_.count) board_ = batch_.board(index_);
      return index_ < batch_.count;
    }
    [[nodiscard]] const Board& board() const override { return *board_; }
    [[nodiscard]] const Options& options() const override { return batch_.options; }
    [[nodiscard]] std::optional<Cutoff> cutoff() const override {
      return batch_.cutoff ? std::optional(batch_.cutoff(index_)) : std::nullopt;
    }
    void finish(Result result) override { batch_.deliver(index_, std::move(result)); }

   private:
    Batch& batch_;
    std::size_t index_ = 0;
    std::optional<Board> board_;
  };

  Batch batch{options, board_at, finish, cutoff_of, count};
  const auto solve_on_this_thread = [&](std::size_t /*runner*/) {
    try {
      solve_in_turns(solver, [&] { return std::make_unique<Slot>(batch); });
    } catch (...) {
      batch.next = count;
      throw;
    }
  };
  method_of(options);  // Contradictions are an error here, where BoardSearch would only call each board invalid.
  const Size first = count > 0 && options.best_in_seconds > 0 ? board_at(0).size() : Size{};
  const int width = takes_boards_singly(options, first) ? 1 : solver.threads();
  solver.run([&] { parallel_for(std::min<std::size_t>(width, count), solve_on_this_thread, AtLoopEnd::kHelp); });
}

}  // namespace slidestar
