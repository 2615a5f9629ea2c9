#include "import/clips/clip_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/input_file.hpp"
#include "import/clips/bake.hpp"
#include "traceur/pose/limbs.hpp"
#include "traceur/pose/pose.hpp"
#include "traceur/timeline/curves.hpp"

namespace traceur::io {
namespace {

// Seconds of a file's clips that are studied, in all.
constexpr float longest_report = 1800;
// Seconds. A shorter clip is a pose, and a longer one a take that needs cutting.
constexpr float shortest_motion = 0.07F;
constexpr float long_take = 6;
constexpr std::size_t most_listed = 6;

std::string way_text(Vec3 way) {
  const std::array<std::array<std::string_view, 2>, 3> words{{{"left", "right"}, {"up", "down"}, {"forward", "back"}}};
  std::string text;
  for (const int axis : {2, 0, 1}) {
    if (std::abs(way[axis]) < std::max(0.05F, 0.05F * glm::length(way))) continue;
    text +=
        fmt::format("{}{:.2f} m {}", text.empty() ? "" : ", ", std::abs(way[axis]), words[axis][way[axis] > 0 ? 0 : 1]);
  }
  return text.empty() ? "none overall" : text;
}

std::string stretches_text(std::span<const Vec2> stretches) {
  std::string text;
  for (const Vec2 stretch : stretches.first(std::min(stretches.size(), most_listed))) {
    text += fmt::format(" {:.2f}-{:.2f}", stretch.x, stretch.y);
  }
  return stretches.size() > most_listed ? text + fmt::format(" and {} more", stretches.size() - most_listed) : text;
}

std::string contacts_text(std::span<const Plant> plants, float start) {
  std::string text;
  for (const Limb limb : all_limbs) {
    std::vector<Vec2> stretches;
    for (const Plant& plant : plants) {
      if (plant.limb == limb) stretches.emplace_back(start + plant.begin, start + plant.end);
    }
    if (!stretches.empty())
      text += fmt::format("{}{}{}", text.empty() ? "" : "; ", name_of(limb), stretches_text(stretches));
  }
  return "contacts: " + (text.empty() ? "none" : text);
}

// Where the hips rise or fall by more than a step does, which is what a user looks for in a long take.
void add_climbs(const Capture& capture, float start, std::vector<std::string>& lines) {
  constexpr float least_rise = 0.45F;
  constexpr float least_speed = 0.08F;
  const std::vector<Vec3> way = smoothed_pelvis(capture, 0.4F);
  for (const float sign : {1.0F, -1.0F}) {
    std::vector<Vec2> stretches;
    std::size_t from = 0;
    for (std::size_t i = 1; i <= capture.last(); ++i) {
      if (i < capture.last() && sign * (way[i].y - way[i - 1].y) > least_speed * capture.step()) continue;
      if (sign * (way[i].y - way[from].y) > least_rise)
        stretches.emplace_back(start + capture.time_of(from), start + capture.time_of(i));
      from = i;
    }
    if (!stretches.empty())
      lines.push_back((sign > 0 ? "the hips rise:" : "the hips fall:") + stretches_text(stretches));
  }
}

void study(Capture capture, float start, ClipReport& report) {
  const RootSource source = find_root_source(capture);
  const bool is_loop = loops(capture);
  const Vec3 drift = source == RootSource::feet ? -velocity_from_feet(capture) : Vec3(0.0F);
  const Vec3 travel = source == RootSource::bone   ? capture.root.back().position - capture.root.front().position
                      : source == RootSource::hips ? capture.travel()
                                                   : -drift * capture.length;
  std::string& line = report.lines.front();
  if (is_loop) line += ", loops";
  const char* from = source == RootSource::bone ? "a root bone" : source == RootSource::hips ? "the hips" : "the feet";
  line += source == RootSource::none ? ", no root motion"
                                     : fmt::format(", root motion from {}: {}", from, way_text(travel));
  const float speed = glm::length(flat(travel)) / capture.length;
  if (speed > 0.1F && capture.length < long_take) line += fmt::format(", at {:.2f} m/s", speed);
  report.lines.push_back(contacts_text(find_plants(capture, drift), start));
  if (capture.length > long_take) add_climbs(capture, start, report.lines);

  const float of_feet = glm::length(velocity_from_feet(capture));
  // A lunge also ends as it begins, but a gait is already under way then.
  const auto under_way = [&] {
    return glm::length(flat(capture.at(0.1F).pelvis - capture.frames[0].pelvis)) > 0.05F * speed;
  };
  if (is_loop && source != RootSource::feet && speed > 0.1F && std::abs(of_feet - speed) > 0.15F * speed &&
      under_way() && keeps_upright(capture) && find_cycle(capture, glm::normalize(travel))) {
    report.warnings.push_back(fmt::format("travels at {:.2f} m/s, but its feet go at {:.2f}", speed, of_feet));
  }
}

std::string timeline_text(const Montage& montage) {
  std::string text;
  for (const Marker& section : montage.sections)
    text += fmt::format(", section {} {:.2f}", section.name.view(), section.time);
  for (const Marker& notify : montage.notifies) text += fmt::format(", {} {:.2f}", notify.name.view(), notify.time);
  for (const NotifyWindow& window : montage.windows)
    text += fmt::format(", {} {:.2f}-{:.2f}", window.name.view(), window.begin, window.end);
  return text.substr(std::min<std::size_t>(text.size(), 2));
}

void add_montage(const Montage& montage, std::vector<std::string>& lines) {
  if (!montage.root.empty()) lines.front() += ", root motion: " + way_text(root_at(montage, montage.length).position);
  if (const std::string timeline = timeline_text(montage); !timeline.empty()) lines.push_back(timeline);
  const auto offset_text = [](Vec3 at) { return fmt::format("[{:.2f}, {:.2f}, {:.2f}]", at.x, at.y, at.z); };
  for (const WarpWindow& warp : montage.warps) {
    lines.push_back(fmt::format("warp {:.2f}-{:.2f} to {} {}", warp.begin, warp.end, warp.target.view(),
                                warp.translation ? offset_text(warp.offset) : "(turning only)"));
  }
  for (const HoldWindow& hold : montage.holds) {
    lines.push_back(fmt::format("hold {:.2f}-{:.2f} {}{} at {} {}", hold.begin, hold.end, name_of(hold.limb),
                                hold.on_wall ? " on the wall" : "",
                                hold.target.empty() ? "the root" : hold.target.view(), offset_text(hold.offset)));
  }
}

}  // namespace

std::vector<ClipReport> describe_clips(const ClipFile& file) {
  std::vector<ClipReport> reports;
  float seconds = 0;
  for (std::size_t take = 0; take < file.names().size(); ++take) {
    const Vec2 span = file.span(take);
    ClipReport& report = reports.emplace_back(ClipReport{file.names()[take], {fmt::format("{:.2f} s", span.y)}});
    if (span.x > 0) report.warnings.emplace_back("starts with a reference pose, which is left out");
    seconds += std::min(span.y, ClipFile::max_seconds);
    if (span.y < shortest_motion) {
      report.lines.front() += ", a single pose";
    } else if (span.y > ClipFile::max_seconds || seconds > longest_report) {
      report.warnings.push_back(fmt::format("was not studied: the limits are {} s a clip and {} s a file",
                                            ClipFile::max_seconds, longest_report));
    } else {
      study(file.capture(take, span), span.x, report);
    }
  }
  return reports;
}

std::vector<ClipReport> describe_set(const Animations& set) {
  std::vector<ClipReport> reports;
  for (const Clip& clip : set.clips) {
    std::vector<std::string> lines{fmt::format("{:.2f} s{}", clip.length, clip.loops ? ", loops" : "")};
    if (clip.velocity != Vec3(0.0F)) {
      const auto down = [&](std::size_t side) { return 100 * clip.stances[side].length; };
      lines.front() += fmt::format(", {:.2f} m/s; the feet are down for {:.0f}% and {:.0f}%",
                                   glm::length(clip.velocity), down(0), down(1));
    }
    for (const MontageRef& montage : set.montages) {
      if (montage->name == clip.name) add_montage(*montage, lines);
    }
    reports.push_back({std::string(clip.name.view()), std::move(lines)});
  }
  return reports;
}

}  // namespace traceur::io
