// traceur soak: plays at random, and checks every tick.
#include <fmt/format.h>

#include <numeric>

#include "commands.hpp"
#include "level_options.hpp"
#include "soak/shrink.hpp"
#include "terminal.hpp"
#include "traceur/io/output_file.hpp"

namespace traceur::cli {
namespace {

namespace fs = std::filesystem;

std::uint64_t sum_of(const soak::StateCounts& states) {
  return std::accumulate(states.begin(), states.end(), std::uint64_t{0});
}

class Soak final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.files("level", files_, "Levels to play on, as well as clutter; or saved scenarios, to check again");
    arguments.count("--ticks", ticks_, 1, 1'000'000'000'000, "Character-ticks in all, shared evenly among the levels");
    arguments.count("--seed", seed_, 0, 1'000'000'000, "The same seed plays the same rounds");
    arguments.flag("--no-clutter", no_clutter_, "Play only on the levels given");
    arguments.count("--failures", max_failures_, 1, 1000, "Stop after this many");
    arguments.file("--out", folder_, "The folder for the scenarios of failures; by default, this one");
    options_.declare(arguments);
  }

  Result<> run() override {
    const auto is_scenario = [](const fs::path& file) { return file.extension() == ".toml"; };
    if (std::ranges::any_of(files_, is_scenario)) {
      return std::ranges::all_of(files_, is_scenario) ? replay() : fail("give either levels or scenarios, not both");
    }
    if (files_.empty() && no_clutter_) return fail("--no-clutter needs a level");
    // Bad input must show now, and not after an hour.
    if (auto out = OutputFile::create(fs::path(folder_) / "soak.toml"); !out) return tl::unexpected(out.error());
    std::vector<soak::Venue> venues;
    for (const std::string& file : files_) {
      Result<Level> level = load_level(options_.for_file(file));
      if (!level) return tl::unexpected(level.error());
      for (const std::string& warning : level->warnings) warn(std::array{(file + ": ").append(warning)});
      venues.emplace_back(std::move(*level));
    }

    const DeferredStop stop;
    Progress progress("Soaking", ticks_);
    const std::size_t count = venues.size() + (no_clutter_ ? 0 : 1);
    for (std::size_t i = 0; i < count; ++i) {
      const bool is_clutter = i == venues.size();
      const Result<> played = play(is_clutter ? nullptr : &venues[i], is_clutter ? "clutter" : files_[i],
                                   (ticks_ + count - 1) / count, stop, progress);
      if (!played) return played;
    }
    progress.clear();
    report();
    return {};
  }

  bool found_fault() const override { return failures_ > 0; }

 private:
  Result<> replay() {
    for (const std::string& file : files_) {
      const auto fault = load_stage(file).and_then([](Stage&& stage) { return soak::find_fault(std::move(stage)); });
      if (!fault) return tl::unexpected(fault.error());
      print(stdout, printable(file + ": " + (*fault ? (*fault)->message : "no fault")) + '\n');
      failures_ += *fault ? 1 : 0;
    }
    return {};
  }

  Result<> play(const soak::Venue* venue, const std::string& name, std::uint64_t share, const DeferredStop& stop,
                Progress& progress) {
    const std::uint64_t start = sum_of(states_);
    std::uint64_t rounds = 0;
    while (sum_of(states_) - start < share && failures_ < max_failures_ && !stop.requested()) {
      Result<soak::Round> round = soak::play_round(venue, std::uint64_t{seed_} << 32U | ++rounds);
      if (!round) return fail(fmt::format("{}: cannot play round {}: {}", name, rounds, round.error().message));
      for (std::size_t i = 0; i < states_.size(); ++i) states_[i] += round->states[i];
      progress.update(std::min<std::uint64_t>(sum_of(states_), ticks_));
      if (!round->failure) continue;
      progress.clear();
      say(fmt::format("{}, round {}, {}", name, rounds, round->failure->fault.message));
      const soak::Failure least = soak::shrink(std::move(*round->failure), {}, [&] { return stop.requested(); });
      const fs::path file =
          fs::path(folder_) / fmt::format("soak-{}-{}-{}.toml", fs::path(name).stem().string(), seed_, rounds);
      if (Result<> saved = soak::save(least, file); !saved) return saved;
      say(fmt::format("  shrunk to {}: {}", file.string(), least.fault.message));
      ++failures_;
    }
    progress.clear();
    if (rounds > 0) say(fmt::format("{}: {} character-ticks in {} rounds", name, sum_of(states_) - start, rounds));
    return {};
  }

  void report() const {
    std::string states;
    for (std::size_t i = 0; i < states_.size(); ++i) {
      if (states_[i] == 0) continue;
      states += fmt::format("{} {} {}", states.empty() ? "" : ",", name_of(static_cast<State>(i)), states_[i]);
    }
    say("By state:" + states);
    say(fmt::format("{} character-ticks, {} failure{}", sum_of(states_), failures_, failures_ == 1 ? "" : "s"));
  }

  // At once, because a soak is long and its output is often a log.
  static void say(std::string_view line) {
    print(stdout, printable(line) + '\n');
    std::fflush(stdout);
  }

  std::vector<std::string> files_;
  LevelOptions options_;
  std::size_t ticks_ = 1'000'000;
  std::size_t seed_ = 1;
  std::size_t max_failures_ = 1;
  std::string folder_;
  bool no_clutter_ = false;

  soak::StateCounts states_{};
  std::size_t failures_ = 0;
};

}  // namespace

std::unique_ptr<Command> soak_command() { return std::make_unique<Soak>(); }

}  // namespace traceur::cli
