#include "lab.h"

#include <CLI/CLI.hpp>
#include <cstdio>

#include "parallel/names.h"
#include "pdb/partitions/presets.h"
#include "pdb/storage/folder.h"

namespace slidestar {
namespace {

int run_lab(int argc, char** argv) {
  CLI::App app("Measurements from inside slidestar. Builds the tables that it needs, in the usual folder.");
  app.option_defaults()->always_capture_default();
  app.require_subcommand(1)->fallthrough();
  std::string size = "5x5";
  std::string partition = "default";
  std::uint64_t seed = 24;
  app.add_option("--size", size, "WxH; tiles are numbered for the goal with the blank first");
  app.add_option("--partition", partition, "The tables to search with");
  app.add_option("--seed", seed, "Of the random boards");

  RankingPlan ranking;
  CLI::App* const partitions =
      app.add_subcommand("partitions", "Rank partitions by the nodes they save beside --partition");
  partitions->add_option("--group-size", ranking.group_size, "Tiles in a group")
      ->check(CLI::Range(2, kMaxPatternTiles));
  partitions->add_option("--boards", ranking.boards, "Boards to sample from");
  partitions->add_option("--additions", ranking.additions, "How many partitions to add");
  partitions->add_option("candidates", ranking.candidates, "Default: all compact partitions");

  std::vector<int> core_counts = {16, 64, 1024};
  std::uint64_t nodes = 50'000'000;
  CLI::App* const cores = app.add_subcommand("cores", "Simulate one board on many cores");
  cores->add_option("--nodes", nodes, "Stop after the bound that reaches this many");
  cores->add_option("counts", core_counts, "Of cores")->check(CLI::PositiveNumber);

  int boards = 100;
  app.add_subcommand("a-star", "Bytes for each node that A* stores")->add_option("--boards", boards, "To solve");

  Options options;
  std::string question;
  CLI::App* const calls = app.add_subcommand("calls", "Time the library on the boards of standard input");
  calls->add_option("question", question)->required()->check(CLI::IsMember({"solve", "hint"}));
  calls->add_option_function<std::string>("--goal", [&](const auto& text) { options.goal = Goal::parse(text); });
  calls->add_option_function<std::string>("--metric",
                                          [&](const auto& text) { options.metric = value_named<Metric>(text); });
  calls->add_option("--best-in", options.best_in_seconds);
  calls->add_option("--within", options.within);
  calls->add_flag("--all", options.all_solutions);

  FittingPlan fitting;
  CLI::App* const fit = app.add_subcommand("fit-score", "Fit the weights of the beam's score");
  fit->add_option("--cells", fitting.cells, "Of all boards of one size together")->check(CLI::Range(1000, 10'000'000));
  fit->add_option("--width", fitting.width, "Of the beams")->check(CLI::Range(100, 1'000'000));
  fit->add_option("--epochs", fitting.epochs, "Passes over the choices");
  fit->add_option("sizes", fitting.sizes, "Default: 5x5 6x6 7x7");
  CLI11_PARSE(app, argc, argv);
  if (fit->parsed()) {
    fit_score(fitting, seed);
    return 0;
  }
  if (calls->parsed()) {
    time_calls(options, question == "hint");
    return 0;
  }

  const Canonical canonical(Goal::first().board(Size::parse(size)));
  const LabSetting setting{canonical, PdbFolder({}).load(make_pdb_config(canonical, partition)), seed};
  if (partitions->parsed()) {
    rank_partitions(setting, ranking);
  } else if (cores->parsed()) {
    simulate_cores(setting, core_counts, nodes);
  } else {
    weigh_a_star(setting, boards);
  }
  return 0;
}

}  // namespace
}  // namespace slidestar

int main(int argc, char** argv) {
  try {
    return slidestar::run_lab(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
