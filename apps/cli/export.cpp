// traceur export: bakes a scenario's motion onto its rigs.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "commands.hpp"
#include "terminal.hpp"
#include "traceur/io/motion_export.hpp"
#include "traceur/io/output_file.hpp"

namespace traceur::cli {
namespace {

class Export final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.file("scenario", scenario_, "The scenario, a TOML file", Arguments::required);
    arguments.file("--out", out_, "FILE.glb", Arguments::required);
    arguments.number("--from", from_, 0, Scenario::max_seconds, "Start at this many seconds");
    arguments.number("--to", options_.to, 0, Scenario::max_seconds, "End at this many seconds");
    arguments.text("--character", options_.character, "NAME", "Export only this one");
  }

  Result<> run() override {
    if (!std::ranges::equal(std::filesystem::path(out_).extension().string(), std::string_view(".glb"), {},
                            [](unsigned char letter) { return std::tolower(letter); })) {
      return fail(fmt::format("{}: the name given to --out must end in .glb", out_));
    }
    Result<Stage> stage = load_stage(scenario_);
    if (!stage) return tl::unexpected(stage.error());
    if (is_read_from(stage->scenario, out_)) {
      return fail(fmt::format("{}: the export would replace a file that the scenario is read from", out_));
    }
    warn(warnings_of(*stage));
    const DeferredStop stop;
    Result<OutputFile> output = OutputFile::create(out_);
    if (!output) return tl::unexpected(output.error());
    constexpr double steps = 1000;
    Progress progress("Baking", static_cast<std::uint64_t>(steps));
    options_.from = from_.value_or(0);
    options_.progress = [&](double done) {
      progress.update(static_cast<std::uint64_t>(done * steps));
      return !stop.requested();
    };
    return export_motion(std::move(*stage), options_)
        .and_then([&](const std::string& bytes) { return output->write(bytes); })
        .and_then([&] { return output->commit(); })
        .map([&] {
          progress.clear();
          print(stdout, fmt::format("Wrote {}\n", printable(out_)));
        });
  }

 private:
  std::string scenario_;
  std::string out_;
  std::optional<double> from_;
  ExportOptions options_;
};

}  // namespace

std::unique_ptr<Command> export_command() { return std::make_unique<Export>(); }

}  // namespace traceur::cli
