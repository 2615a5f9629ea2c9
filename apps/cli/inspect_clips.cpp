// The part of `traceur inspect` for clips, and for an animation set.
#include "formats/input_file.hpp"
#include "import/clips/clip_report.hpp"
#include "inspect.hpp"
#include "traceur/io/output_file.hpp"

namespace traceur::cli {
namespace {

void add_rows(const std::vector<io::ClipReport>& clips, Report& report) {
  for (const io::ClipReport& clip : clips) {
    for (const std::string& line : clip.lines) report.row(&line == clip.lines.data() ? clip.name : "", line);
    for (const std::string& warning : clip.warnings)
      report.warning("the clip " + io::excerpt(clip.name) + " " + warning);
  }
}

class ClipsInspector final : public Inspector {
 public:
  void declare(Arguments& arguments) override {
    arguments.file("--write-animations", set_file_, "Write a starting animation set for its clips");
  }

  bool applies(const ModelContents& contents) const override { return contents.clips > 0 || !set_file_.empty(); }

  Result<> inspect(const io::Model& model, Report& report) override {
    const Result<io::ClipFile> file = io::guarded(model.file, [&] { return io::ClipFile(io::rig_hierarchy(model)); });
    if (!file && !set_file_.empty()) return tl::unexpected(file.error());
    if (!file) {
      // A level's doors and lifts have clips too.
      if (!ModelContents(model).seems_a_level()) {
        report.warning("its clips cannot move a character: " + file.error().message);
      }
      return {};
    }
    report.heading("Clips, in seconds, and in metres for a character 1.8 m tall");
    add_rows(io::describe_clips(*file), report);
    if (set_file_.empty()) return {};
    std::error_code ignored;
    if (std::filesystem::is_regular_file(set_file_, ignored)) {
      return fail(io::located(set_file_, 0, "it exists already, and may have been edited; give another name"));
    }
    return write_file(set_file_, io::starting_set(*file, set_file_)).map([&] { report.heading("Wrote " + set_file_); });
  }

 private:
  std::string set_file_;
};

}  // namespace

std::unique_ptr<Inspector> clips_inspector() { return std::make_unique<ClipsInspector>(); }

Result<> inspect_animation_set(const std::string& file, Report& report) {
  return load_animations(file).map([&](const Animations& set) {
    report.heading(file + ", in seconds as played, and in metres (left, up, forward) for a character 1.8 m tall");
    add_rows(io::describe_set(set), report);
    if (set.clips.empty()) report.warning("it replaces nothing");
    for (const std::string& warning : set.warnings) report.warning(warning);
  });
}

}  // namespace traceur::cli
