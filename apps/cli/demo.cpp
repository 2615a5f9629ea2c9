// traceur demo: one character, every move, and a few refusals.
#include <fmt/format.h>

#include <numeric>

#include "commands.hpp"
#include "narrator.hpp"
#include "statistics.hpp"
#include "terminal.hpp"

namespace traceur::cli {
namespace {

class Demo final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.flag("--explain", explain_, "Under each refusal, tell why every other move was refused too");
  }

  Result<> run() override {
    Result<ScenarioPlayer> player = ScenarioPlayer::create(demo_stage());
    if (!player) return tl::unexpected(player.error());
    print(stdout, "A character runs a course of plain triangles, with the traverse button held down.\n\n");
    Narrator narrator;
    std::vector<double> microseconds;
    while (!player->finished()) {
      const double start = seconds_now();
      if (Result<> stepped = player->step(); !stepped) return stepped;
      microseconds.push_back((seconds_now() - start) * 1e6);
      narrator.count(*player);
      print(stdout, explain_tick(*player, explain_));
    }
    const double mean =
        std::reduce(microseconds.begin(), microseconds.end()) / static_cast<double>(microseconds.size());
    print(stdout,
          fmt::format("\n{}A tick cost {:.1f} microseconds (the median); {:.1f} on average, and {:.0f} at most.\n",
                      narrator.summary(*player), median(microseconds), mean, std::ranges::max(microseconds)));
    return {};
  }

 private:
  bool explain_ = false;
};

}  // namespace

std::unique_ptr<Command> demo_command() { return std::make_unique<Demo>(); }

}  // namespace traceur::cli
