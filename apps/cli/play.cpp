// traceur play: the sandbox.
#include "commands.hpp"
#include "level_options.hpp"
#include "narrator.hpp"
#include "sandbox/sandbox.hpp"
#include "terminal.hpp"

namespace traceur::cli {
namespace {

#ifdef TRACEUR_HAS_SANDBOX
using sandbox::check_display;
Result<> open_window(const sandbox::Options& options) { return sandbox::play(options); }
#else
Result<> check_display() {
  return fail(
      "cannot open a window: this traceur was built without SDL2, Dear ImGui or OpenGL; \"traceur render\" draws a "
      "scenario without one");
}
Result<> open_window(const sandbox::Options&) { return check_display(); }
#endif

// At once, for whoever is reading through a pipe.
void tell(const std::string& lines) {
  if (lines.empty()) return;
  print(stdout, lines);
  std::fflush(stdout);
}

class Play final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.file("source", source_, "A level, or a scenario; without one, the playground");
    arguments.file("--record", record_, "On leaving, save the play as a scenario that \"traceur run\" repeats");
    arguments.file("--rig", rig_, "A character to play as: glTF, GLB, VRM or FBX, or a rig map");
    arguments.file("--animations", animations_, "An animation set, which puts your clips in place of built-in ones");
    arguments.file("--tuning", tuning_, "A tuning file to read, to watch, and to save the panels to");
    arguments.file("--moves", moves_, "The same for a move table");
    level_.declare(arguments);
    arguments.text("--size", size_, "WxH", "Pixels in the window");
    arguments.choice("--detail", detail_, {"auto", "low", "medium", "high"},
                     "auto is low for a software driver, and otherwise high");
    arguments.flag("--check", check_, "Only find out whether the window can open");
  }

  Result<> run() override {
    if (check_) return check_display();
    sandbox::Options options{level_.for_file(source_), tuning_, moves_, record_};
    options.rig = rig_;
    options.animations = animations_;
    if (!size_.empty()) {
      const Result<std::pair<int, int>> size = read_size(size_);
      if (!size) return tl::unexpected(size.error());
      options.size = {size->first, size->second};
      if (glm::clamp(*options.size, sandbox::smallest_window, sandbox::largest_window) != options.size) {
        return fail("--size must be from 640x480 to 8192x8192, and is " + size_);
      }
    }
    using enum sandbox::Detail;
    if (detail_ != "auto") options.detail = detail_ == "low" ? low : detail_ == "medium" ? medium : high;
    const DeferredStop stop;
    options.should_stop = [&] { return stop.requested(); };
    options.on_tick = [](const ScenarioPlayer& player) { tell(explain_tick(player, false)); };
    options.say = [](const std::string& news) { tell(printable(news) + '\n'); };
    return open_window(options);
  }

 private:
  std::string source_;
  std::string record_;
  std::string rig_;
  std::string animations_;
  std::string tuning_;
  std::string moves_;
  LevelOptions level_;
  std::string size_;
  std::string detail_ = "auto";
  bool check_ = false;
};

}  // namespace

std::unique_ptr<Command> play_command() { return std::make_unique<Play>(); }

}  // namespace traceur::cli
