// traceur render: a scenario as a picture or an animation.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "commands.hpp"
#include "picture.hpp"
#include "terminal.hpp"
#include "traceur/core/enum.hpp"

namespace traceur::cli {
namespace {

using render::FilmKind;
using render::FilmOptions;

std::vector<std::string> view_names() { return {enum_names<render::View>.begin(), enum_names<render::View>.end()}; }

class Render final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.file("scenario", scenario_, "The scenario, a TOML file; or \"demo\" for the demo course",
                   Arguments::required);
    arguments.file("--out", out_, "FILE.png for a sheet of frames, or FILE.gif for an animation", Arguments::required);
    arguments.choice("--view", view_, view_names(), "Where the camera stands, relative to the way of travel");
    arguments.number("--from", from_, 0, Scenario::max_seconds, "Start at this many seconds");
    arguments.number("--to", options_.to, 0, Scenario::max_seconds, "End at this many seconds");
    arguments.flag("--debug", options_.debug, "Draw the capsule, probes, path, warp targets, holds and last refusal");
    arguments.text("--character", options_.character, "NAME", "Whom to keep in view; the first by default");
    arguments.text("--size", size_, "WxH", "Pixels in one frame");
    arguments.flag("--strip", strip_, "PNG: several poses over one background");
    arguments.flag("--moves", moves_, "PNG: one frame from the middle of each parkour move");
    arguments.count("--frames", frames_, 1, FilmOptions::max_frames, "PNG: the number of frames or poses");
    arguments.count("--columns", columns_, 1, FilmOptions::max_frames, "PNG: frames in a row");
    arguments.number("--fps", fps_, 1, 50, "GIF: frames a second; 25 by default");
    arguments.number("--speed", speed_, 0.01, 100, "GIF: 0.25 plays at a quarter of the speed");
    arguments.number("--zoom", zoom_, 0.05, 10, "2 shows the character twice as large");
    arguments.number("--orbit", orbit_, -360, 360, "Degrees to carry the camera round the character");
    arguments.flag("--no-captions", no_captions_, "Leave out the time and the state");
    arguments.flag("--no-cut", no_cut_, "Leave the level whole, even where it hides the character");
  }

  Result<> run() override {
    if (Result<> read = choose_kind().and_then([this] { return read_options(); }); !read) return read;
    std::error_code ignored;
    const bool is_demo = scenario_ == "demo" && !std::filesystem::is_regular_file(scenario_, ignored);
    const Result<Stage> stage = is_demo ? demo_stage() : load_stage(scenario_);
    if (!stage) return tl::unexpected(stage.error());
    warn(warnings_of(*stage));
    return write_picture(*stage, options_, out_).map([this] {
      print(stdout, fmt::format("Wrote {}\n", printable(out_)));
    });
  }

 private:
  Result<> choose_kind() {
    std::string ending = std::filesystem::path(out_).extension().string();
    for (char& letter : ending) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    if (ending == ".gif") {
      options_.kind = FilmKind::animation;
      if (!strip_ && !moves_ && frames_ == 0 && columns_ == 0) return {};
      return fail(fmt::format("{}: --strip, --moves, --frames and --columns are for a PNG; a GIF takes --fps", out_));
    }
    if (ending != ".png") return fail(fmt::format("{}: the name given to --out must end in .png or .gif", out_));
    if (fps_ || speed_) return fail(fmt::format("{}: --fps and --speed are for a GIF; a PNG takes --frames", out_));
    if (strip_ && (moves_ || columns_ > 0))
      return fail("--strip is one picture, and takes neither --moves nor --columns");
    if (strip_) options_.kind = FilmKind::strip;
    if (moves_) options_.kind = FilmKind::moves;
    return {};
  }

  Result<> read_options() {
    const std::vector<std::string> views = view_names();
    options_.view = static_cast<render::View>(std::ranges::find(views, view_) - views.begin());
    options_.from = from_.value_or(options_.from);
    options_.frames = static_cast<int>(frames_);
    options_.columns = static_cast<int>(columns_);
    options_.fps = fps_.value_or(options_.fps);
    options_.speed = speed_.value_or(options_.speed);
    options_.zoom = static_cast<float>(zoom_.value_or(options_.zoom));
    options_.orbit = static_cast<float>(orbit_.value_or(options_.orbit));
    options_.captions = !no_captions_;
    options_.cut = !no_cut_;
    if (size_.empty()) return {};
    return read_size(size_).map([this](std::pair<int, int> size) { std::tie(options_.width, options_.height) = size; });
  }

  FilmOptions options_;
  std::string scenario_;
  std::string out_;
  std::string view_ = "side";
  std::string size_;
  std::size_t frames_ = 0;
  std::size_t columns_ = 0;
  std::optional<double> from_;
  std::optional<double> fps_;
  std::optional<double> speed_;
  std::optional<double> zoom_;
  std::optional<double> orbit_;
  bool strip_ = false;
  bool moves_ = false;
  bool no_captions_ = false;
  bool no_cut_ = false;
};

}  // namespace

std::unique_ptr<Command> render_command() { return std::make_unique<Render>(); }

}  // namespace traceur::cli
