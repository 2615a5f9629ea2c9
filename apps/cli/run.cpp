// traceur run: plays a scenario.
#include <fmt/format.h>

#include "commands.hpp"
#include "narrator.hpp"
#include "terminal.hpp"
#include "traceur/backends/tbb_runner.hpp"
#include "traceur/io/trace.hpp"

namespace traceur::cli {
namespace {

struct TerminalLogger final : Logger {
  void log(LogLevel level, std::string_view message) override {
    print(stderr, fmt::format("traceur: {}: {}\n", level == LogLevel::warning ? "warning" : "note", message));
  }
};

class Run final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.file("scenario", scenario_, "The scenario, a TOML file", Arguments::required);
    arguments.file("--trace", trace_, "Write a JSON line for each character on each tick; - for standard output");
    arguments.flag("--joints", joints_, "Pose the characters, and add their joints and contacts to the trace");
    arguments.count("--threads", threads_, 1, 1024, "Threads to step the characters on; the result is the same");
    arguments.flag("--explain", explain_, "Tell each move taken, and why any was refused");
  }

  Result<> run() override {
    Result<Stage> stage = load_stage(scenario_);
    if (!stage) return tl::unexpected(stage.error());
    // A slip of tab completion must not cost the user their scenario.
    if (is_read_from(stage->scenario, trace_)) {
      return fail(fmt::format("{}: the trace would replace a file that the scenario is read from", trace_));
    }
    warn(warnings_of(*stage));
    std::optional<TbbRunner> tasks;
    TerminalLogger logger;
    WorldDef def{.logger = &logger};
    if (threads_ > 1) def.tasks = &tasks.emplace(threads_);
    Result<ScenarioPlayer> player = ScenarioPlayer::create(std::move(*stage), def);
    if (!player) return tl::unexpected(player.error());

    if (Result<> posed = joints_ ? player->pose_characters() : Result<>(); !posed) return posed;

    Narrator narrator;
    if (Result<> played = play(*player, narrator); !played) return played;
    print(report(), narrator.summary(*player));
    if (narrator.refusals() > 0 && !explain_) print(report(), "--explain tells why moves were refused.\n");
    return {};
  }

 private:
  // Words stay out of a trace that goes to standard output.
  std::FILE* report() const { return OutputFile::is_standard_output(trace_) ? stderr : stdout; }

  Result<> play(ScenarioPlayer& player, Narrator& narrator) const {
    const DeferredStop stop;
    std::optional<TraceWriter> trace;
    if (!trace_.empty()) {
      Result<TraceWriter> created = TraceWriter::create(trace_, player.scenario());
      if (!created) return tl::unexpected(created.error());
      trace = std::move(*created);
    }
    Progress progress("Playing", player.tick_count());
    while (!player.finished()) {
      if (stop.requested()) return fail("stopped");
      if (Result<> stepped = player.step(); !stepped) return stepped;
      if (Result<> written = trace ? trace->write_tick(player) : Result<>(); !written) return written;
      narrator.count(player);
      if (const std::string lines = explain_ ? explain_tick(player, true) : ""; !lines.empty()) {
        progress.clear();
        print(report(), lines);
      }
      progress.update(player.world().tick());
    }
    return trace ? trace->finish() : Result<>();
  }

  std::string scenario_;
  std::string trace_;
  std::size_t threads_ = 1;
  bool joints_ = false;
  bool explain_ = false;
};

}  // namespace

std::unique_ptr<Command> run_command() { return std::make_unique<Run>(); }

}  // namespace traceur::cli
