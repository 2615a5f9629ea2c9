#include "render/schedule.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "render/offscreen_renderer.hpp"
#include "traceur/core/enum.hpp"

namespace traceur::render {
namespace {

constexpr int min_size = 32;

Result<> check_range(std::string_view option, double value, double low, double high) {
  if (value >= low && value <= high) return {};
  return fail(fmt::format("{} must be from {} to {}, not {:g}", option, low, high, value));
}

Result<> check(const FilmOptions& options) {
  for (const Result<>& checked :
       {check_range("--from", options.from, 0, Scenario::max_seconds),
        check_range("--to", *options.to, 0, Scenario::max_seconds),
        check_range("--frames", options.frames, 1, FilmOptions::max_frames),
        check_range("--columns", options.columns, 1, FilmOptions::max_frames),
        check_range("the width in --size", options.width, min_size, OffscreenRenderer::max_size),
        check_range("the height in --size", options.height, min_size, OffscreenRenderer::max_size),
        // Browsers slow down a GIF that is any faster.
        check_range("--fps", options.fps, 1, 50), check_range("--speed", options.speed, 0.01, 100),
        check_range("--zoom", options.zoom, 0.05, 10), check_range("--orbit", options.orbit, -360, 360)}) {
    if (!checked) return checked;
  }
  const std::size_t pixels = static_cast<std::size_t>(options.frames) * options.width * options.height;
  if (options.kind == FilmKind::sheet && pixels > FilmOptions::max_sheet_pixels) {
    return fail(fmt::format("{} frames of {}x{} are more than the {} pixels that a sheet may have", options.frames,
                            options.width, options.height, FilmOptions::max_sheet_pixels));
  }
  return {};
}

void choose_defaults(const Scenario& scenario, FilmOptions& options) {
  struct Defaults {
    int frames, columns, width, height;
  };
  constexpr EnumTable<FilmKind, Defaults> all{{FilmKind::sheet, {12, 6, 320, 400}},
                                              {FilmKind::moves, {24, 4, 440, 360}},
                                              {FilmKind::strip, {7, 1, 1200, 480}},
                                              {FilmKind::animation, {1, 1, 560, 315}}};
  const Defaults& defaults = all[options.kind];
  if (options.frames == 0) options.frames = defaults.frames;
  if (options.columns == 0) options.columns = defaults.columns;
  if (options.width == 0) options.width = defaults.width;
  if (options.height == 0) options.height = defaults.height;
  if (!options.to) options.to = scenario.seconds;
}

Result<std::size_t> find_subject(const Scenario& scenario, const std::string& name) {
  constexpr std::size_t most_named = 8;
  const auto& characters = scenario.characters;
  if (characters.empty()) return fail("there is no character to draw");
  if (name.empty()) return 0;
  const auto found = std::ranges::find(characters, name, &ScenarioCharacter::name);
  if (found != characters.end()) return found - characters.begin();
  std::string names;
  for (std::size_t i = 0; i < std::min(characters.size(), most_named); ++i) {
    names += fmt::format("{}\"{}\"", i > 0 ? ", " : "", characters[i].name);
  }
  return fail(fmt::format("--character: no one is named \"{}\"; there is {}{}", name, names,
                          characters.size() > most_named ? " and more" : ""));
}

// Each is a tick's own time, so that a frame matches a line of the trace.
std::vector<double> even_ticks(const FilmOptions& options, double tick_rate) {
  std::vector<double> times;
  for (int frame = 0; frame < options.frames; ++frame) {
    const double time = std::lerp(options.from, *options.to, frame / std::max(options.frames - 1.0, 1.0));
    times.push_back(std::max(std::round(time * tick_rate), 1.0) / tick_rate);
  }
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

// A GIF counts in centiseconds, so each frame is taken at the very time at which it will be shown.
Result<> time_animation(Schedule& schedule) {
  const FilmOptions& options = schedule.options;
  const double count = std::max(std::round((*options.to - options.from) / options.speed * options.fps), 1.0);
  if (count > FilmOptions::max_animation_frames) {
    return fail(fmt::format("the GIF would have {} frames, and may have {}: choose a part with --from and --to", count,
                            FilmOptions::max_animation_frames));
  }
  const auto shown_at = [&](int frame) { return static_cast<int>(std::lround(100 * frame / options.fps)); };
  for (int frame = 0; frame < count; ++frame) {
    schedule.times.push_back(options.from + shown_at(frame) * options.speed / 100);
    schedule.delays.push_back(shown_at(frame + 1) - shown_at(frame));
  }
  return {};
}

}  // namespace

Result<Schedule> make_schedule(const Scenario& scenario, FilmOptions options) {
  choose_defaults(scenario, options);
  if (Result<> checked = check(options); !checked) return tl::unexpected(checked.error());
  if (options.from > scenario.seconds) {
    return fail(fmt::format("--from {} is after the scenario's end, at {} s", options.from, scenario.seconds));
  }
  if (options.from > *options.to) return fail(fmt::format("--from {} is after --to {}", options.from, *options.to));
  options.to = std::min(*options.to, scenario.seconds);
  const Result<std::size_t> subject = find_subject(scenario, options.character);
  if (!subject) return tl::unexpected(subject.error());

  Schedule schedule{options, *subject};
  if (options.kind == FilmKind::animation) return time_animation(schedule).map([&] { return schedule; });
  schedule.times = even_ticks(options, scenario.tick_rate);
  return schedule;
}

std::vector<double> times_of_moves(std::span<const Mark> track, std::size_t limit) {
  std::vector<double> times;
  for (auto first = track.begin(); first != track.end() && times.size() < limit;) {
    const auto last = std::find_if(first, track.end(), [&](const Mark& mark) { return mark.state != first->state; });
    if (first->in_move) times.push_back(first[(last - first) / 2].time);
    first = last;
  }
  return times;
}

std::vector<double> times_along(std::span<const Mark> track, std::size_t count) {
  // Time counts too, as if at this many metres a second, so that a pose held on the spot is still shown.
  constexpr double idle_speed = 0.5;
  std::vector<double> way{0};
  for (std::size_t i = 1; i < track.size(); ++i) {
    const double step = track[i].jumped ? 0 : glm::distance(track[i].centre(), track[i - 1].centre());
    way.push_back(way.back() + step + idle_speed * (track[i].time - track[i - 1].time));
  }
  std::vector<double> times;
  for (std::size_t i = 0; i < count; ++i) {
    const double part = static_cast<double>(i) / static_cast<double>(std::max<std::size_t>(count - 1, 1));
    times.push_back(track[std::ranges::lower_bound(way, way.back() * part) - way.begin()].time);
  }
  return times;
}

}  // namespace traceur::render
