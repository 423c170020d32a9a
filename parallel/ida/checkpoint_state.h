// The state behind a WorkScheduler, and the contents of a checkpoint file: the bound that the search of one board has
// reached, its finished work units, and which searcher (process) holds which unit. Not thread-safe.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/search/search.h"
#include "parallel/ida/work_scheduler.h"

namespace slidestar {

struct UnitOffer {
  enum class Kind { kUnit, kWait, kExhausted };
  Kind kind = Kind::kWait;
  int unit = 0;
};

/// A line of letters for each path.
std::string serialize_paths(const std::vector<Path>& paths);
std::vector<Path> deserialize_paths(std::string_view bytes);

class CheckpointState {
 public:
  /// A searcher holds one unit at a time; if it asks again before finishing, it is offered the same one. It must wait
  /// while the only units that are left are held by others, which never happens to a lone searcher.
  UnitOffer offer(const SplitIteration& iteration, int searcher);
  void finish(const SplitIteration& iteration, int unit, const NodeCounts& nodes, int searcher);

  /// As WorkScheduler's functions of the same names, with the paths serialized.
  void save_promising(const SplitIteration& iteration, std::string promising);
  [[nodiscard]] std::string load_promising(const SplitIteration& iteration) const;

  /// Whether a restored state is about this iteration's board. Only then may it be used, or its bound would be false.
  [[nodiscard]] bool is_about_board_of(const SplitIteration& iteration) const;
  /// Version 1 does not name its board, so the caller must know that the input is the one with which it was saved.
  [[nodiscard]] bool relies_on_input() const { return relies_on_input_; }
  /// If it does not. From then on, and once it is saved again, only a search with its fingerprint may take it up.
  void doubt_input() { relies_on_input_ = false; }
  /// The work in finished units that the searcher's own result does not count: that of others and of earlier runs.
  [[nodiscard]] NodeCounts nodes_besides(int searcher) const;

  /// With a version and a checksum. Units that are held count as not begun.
  [[nodiscard]] std::string save() const;
  /// Nothing if the bytes are damaged or of an unknown version.
  static std::optional<CheckpointState> restore(std::string_view bytes);

 private:
  /// How far one frontier's current bound has come. All smaller bounds are exhausted, for every frontier.
  struct BoundProgress {
    int bound = 0;
    std::string finished;  ///< For each unit, 1 or 0.
    int next = 0;          ///< Earlier units are finished or held.
    std::map<int, int> held_by_searcher;
    std::string promising;
  };

  FlatProblem problem_;                              ///< Version 1 has none.
  std::map<std::uint64_t, BoundProgress> progress_;  ///< By fingerprint. Units of two frontiers never mix.
  std::map<int, NodeCounts> nodes_by_searcher_;
  bool relies_on_input_ = false;
};

}  // namespace slidestar
