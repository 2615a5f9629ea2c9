// The part of inspect() for clips, and for an animation set.
#include "formats/input_file.hpp"
#include "import/clips/clip_report.hpp"
#include "import/inspect/inspect.hpp"
#include "traceur/io/output_file.hpp"

namespace traceur::io {
namespace {

void add_rows(const std::vector<ClipReport>& clips, Report& report) {
  for (const ClipReport& clip : clips) {
    for (const std::string& line : clip.lines) report.row(&line == clip.lines.data() ? clip.name : "", line);
    for (const std::string& warning : clip.warnings) report.warning("the clip " + excerpt(clip.name) + " " + warning);
  }
}

}  // namespace

Result<> inspect_clips(const Model& model, const InspectOptions& options, Report& report) {
  const std::string out = options.write_animations.string();
  if (model.takes.empty() && out.empty()) return {};
  const Result<ClipFile> file = guarded(model.file, [&] { return ClipFile(rig_hierarchy(model)); });
  if (!file && !out.empty()) return tl::unexpected(file.error());
  if (!file) {
    // A level's doors and lifts have clips too.
    if (!ModelContents(model).seems_a_level()) {
      report.warning("its clips cannot move a character: " + file.error().message);
    }
    return {};
  }
  report.heading("Clips, in seconds, and in metres for a character 1.8 m tall");
  add_rows(describe_clips(*file), report);
  if (out.empty()) return {};
  std::error_code ignored;
  if (std::filesystem::is_regular_file(out, ignored)) {
    return fail(located(out, 0, "it exists already, and may have been edited; give another name"));
  }
  return write_file(out, starting_set(*file, out)).map([&] { report.heading("Wrote " + out); });
}

Result<> inspect_animation_set(const std::string& file, Report& report) {
  return load_animations(file).map([&](const Animations& set) {
    report.heading(file + ", in seconds as played, and in metres (left, up, forward) for a character 1.8 m tall");
    add_rows(describe_set(set), report);
    if (set.clips.empty()) report.warning("it replaces nothing");
    for (const std::string& warning : set.warnings) report.warning(warning);
  });
}

}  // namespace traceur::io
