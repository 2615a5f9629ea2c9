// traceur demo: one character, every move, and a few refusals.
#include <fmt/format.h>

#include <numeric>

#include "commands.hpp"
#include "narrator.hpp"
#include "picture.hpp"
#include "statistics.hpp"
#include "terminal.hpp"
#include "traceur/io/output_file.hpp"

namespace traceur::cli {
namespace {

class Demo final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.flag("--explain", explain_, "Under each refusal, tell why every other move was refused too");
    arguments.file("--picture", picture_,
                   std::string("Where to write the PNG of its moves; by default ") + default_picture);
    arguments.flag("--no-picture", no_picture_, "Write no picture");
  }

  Result<> run() override {
    Result<ScenarioPlayer> player = ScenarioPlayer::create(demo_stage());
    if (!player) return tl::unexpected(player.error());
    print(stdout, "A character runs a course of plain triangles, with the traverse button held down.\n\n");
    Narrator narrator;
    std::vector<double> microseconds;
    while (!player->finished()) {
      // Reading the clock costs about as much as a quiet tick, so that is measured too, and taken off.
      const double before = thread_seconds();
      const double start = thread_seconds();
      if (Result<> stepped = player->step(); !stepped) return stepped;
      microseconds.push_back(std::max(0.0, (thread_seconds() - start) - (start - before)) * 1e6);
      narrator.count(*player);
      print(stdout, explain_tick(*player, explain_));
    }
    const double mean =
        std::reduce(microseconds.begin(), microseconds.end()) / static_cast<double>(microseconds.size());
    print(stdout,
          fmt::format("\n{}A tick cost {:.1f} microseconds (the median); {:.1f} on average, and {:.0f} at most.\n",
                      narrator.summary(*player), median(microseconds), mean, std::ranges::max(microseconds)));
    return no_picture_ ? Result<>() : draw();
  }

 private:
  static constexpr const char* default_picture = "traceur-demo.png";

  // The demo has done its job even where it cannot draw, unless a picture was asked for.
  Result<> draw() const {
    std::error_code ignored;
    const std::string file = picture_.empty() ? default_picture : picture_;
    if (OutputFile::is_standard_output(file))
      return fail("--picture needs a file, as the demo's words go to standard output");
    Result<> drawn = write_picture(demo_stage(), {.kind = render::FilmKind::moves, .view = render::View::follow}, file);
    if (!drawn && !picture_.empty()) return drawn;
    print(stdout, drawn ? fmt::format("A picture of each move is in {}\n",
                                      printable(std::filesystem::absolute(file, ignored).string()))
                        : fmt::format("No picture: {}\n", printable(drawn.error().message)));
    return {};
  }

  std::string picture_;
  bool no_picture_ = false;
  bool explain_ = false;
};

}  // namespace

std::unique_ptr<Command> demo_command() { return std::make_unique<Demo>(); }

}  // namespace traceur::cli
