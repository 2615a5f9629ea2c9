#include "render/film.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/gif.hpp"
#include "render/ladders.hpp"
#include "render/offscreen_renderer.hpp"
#include "render/playback.hpp"
#include "render/schedule.hpp"

namespace traceur::render {
namespace {

/// The pixels, in frames from all through an animation, from which its palette is chosen.
constexpr std::size_t palette_pixels = 2'500'000;
/// How washed out the first pose of a strip is.
constexpr float strip_fade = 0.3F;

// The subject on each tick that matters. A sheet of a long scenario needs only those near its frames.
Result<std::vector<Mark>> find_track(const Stage& stage, const Schedule& schedule) {
  Result<Playback> playback = Playback::begin(stage, schedule.subject, false);
  if (!playback) return tl::unexpected(playback.error());
  const double tick = 1.0 / stage.scenario.tick_rate;
  std::vector<std::pair<double, double>> spans{{schedule.options.from, *schedule.options.to}};
  if (schedule.options.kind == FilmKind::sheet) {
    spans.clear();
    for (const double time : schedule.times) spans.emplace_back(time, time);
  }
  std::vector<Mark> track;
  for (const auto& [from, to] : spans) {
    const double end = std::min(to + CameraTrack::foresight, stage.scenario.seconds);
    while (track.empty() || track.back().time < end - tick / 2) {
      const double next = track.empty() ? 0 : track.back().time + tick / 2;
      const double time = std::max(next, from - CameraTrack::foresight);
      if (Result<> played = playback->play_to(time); !played) return tl::unexpected(played.error());
      Mark mark = playback->mark();
      mark.jumped = mark.jumped || mark.time > next + tick;
      track.push_back(mark);
    }
  }
  return track;
}

// At least one mark.
std::span<const Mark> marks_between(std::span<const Mark> track, double from, double to) {
  const auto first = std::ranges::lower_bound(track.begin(), track.end() - 1, from, {}, &Mark::time);
  return {first, std::ranges::upper_bound(first + 1, track.end(), to, {}, &Mark::time)};
}

class Shoot {
 public:
  Shoot(const Stage& stage, const Schedule& schedule, const CameraTrack& camera_track, OffscreenRenderer& studio)
      : stage_(stage), schedule_(schedule), options_(schedule.options), camera_track_(camera_track), studio_(studio) {}

  Result<std::string> sheet() {
    return photograph_all(schedule_.times).and_then([&](const std::vector<Image>& pictures) {
      return encode_png(contact_sheet(pictures, options_.columns));
    });
  }

  Result<std::string> strip() {
    const std::vector<double>& times = schedule_.times;
    Frame frame = camera_track_.frame_for_all(times);
    std::string states;
    State last = State::external;
    const Result<> played = play(times, [&](const Playback& playback, std::size_t i) -> Result<> {
      std::vector<PosedModel> figures = playback.figures_at(times[i], rigs_);
      figures[schedule_.subject].fade = strip_fade * (1 - static_cast<float>(i + 1) / static_cast<float>(times.size()));
      if (i + 1 < times.size()) {
        figures = {figures[schedule_.subject]};
        figures[0].health.reset();
      }
      frame.figures.insert(frame.figures.end(), figures.begin(), figures.end());
      frame.bodies = bodies_at(playback.player().levels(), times[i]);
      if (options_.debug && i == times.size() / 2) playback.draw_debug(frame.debug);
      const State state = playback.mark().state;
      if (std::exchange(last, state) != state) states += fmt::format("{}{}", i > 0 ? ", " : "", name_of(state));
      return {};
    });
    const std::string caption = fmt::format("{:.2f} to {:.2f} s   {}", times.front(), times.back(), states);
    return played.and_then([&] { return photograph(frame, caption); }).and_then(encode_png);
  }

  Result<std::string> animation() {
    const std::vector<double>& times = schedule_.times;
    const std::size_t pixels = static_cast<std::size_t>(options_.width) * options_.height;
    const std::size_t count = std::min(std::clamp<std::size_t>(palette_pixels / pixels, 3, 16), times.size());
    std::vector<double> sampled(count);
    for (std::size_t i = 0; i < count; ++i) sampled[i] = times[(2 * i + 1) * times.size() / (2 * count)];
    pictures_due_ += count;
    return photograph_all(sampled).and_then([&](const std::vector<Image>& samples) {
      GifEncoder gif(samples);
      return play(times,
                  [&](const Playback& playback, std::size_t i) {
                    return photograph(playback, times[i]).and_then([&](const Image& picture) {
                      return gif.add(picture, schedule_.delays[i]);
                    });
                  })
          .and_then([&] { return gif.finish(); });
    });
  }

 private:
  /// Plays the stage from its start, and calls `visit` at each of `times` with its index.
  Result<> play(std::span<const double> times, const std::function<Result<>(const Playback&, std::size_t)>& visit) {
    if (Result<> stocked = rigs_.stock(stage_.scenario, studio_.renderer()); !stocked) return stocked;
    Result<Playback> playback = Playback::begin(stage_, schedule_.subject, true);
    if (!playback) return tl::unexpected(playback.error());
    for (std::size_t i = 0; i < times.size(); ++i) {
      Result<> done = playback->play_to(times[i]).and_then([&] {
        if (const std::size_t changes = playback->player().level_changes(); changes != level_changes_) {
          studio_.renderer().set_level(scenery_of(playback->player()));
          add_bodies_and_water(playback->player().levels(), playback->player().scenario(), studio_.renderer());
          level_changes_ = changes;
        }
        return visit(*playback, i);
      });
      if (!done) return done;
    }
    return {};
  }

  Result<Image> photograph(Frame& frame, const std::string& caption) {
    frame.text_size = std::max(14, std::min(options_.width, options_.height) / 26);
    if (options_.captions) frame.captions.push_back({caption});
    Result<Image> picture = studio_.photograph(frame, options_.width, options_.height);
    const double done = static_cast<double>(++pictures_done_) / static_cast<double>(pictures_due_);
    if (options_.progress && !options_.progress(done)) return fail("stopped");
    return picture;
  }

  Result<Image> photograph(const Playback& playback, double time) {
    Frame frame = camera_track_.frame_at(time);
    frame.figures = playback.figures_at(time, rigs_);
    frame.bodies = bodies_at(playback.player().levels(), time);
    if (options_.debug) playback.draw_debug(frame.debug);
    return photograph(frame, fmt::format("{:.2f} s   {}", time, playback.mark().title.view()));
  }

  Result<std::vector<Image>> photograph_all(std::span<const double> times) {
    std::vector<Image> pictures;
    return play(times,
                [&](const Playback& playback, std::size_t i) {
                  return photograph(playback, times[i]).map([&](Image picture) {
                    pictures.push_back(std::move(picture));
                  });
                })
        .map([&] { return std::move(pictures); });
  }

  const Stage& stage_;
  const Schedule& schedule_;
  const FilmOptions& options_;
  const CameraTrack& camera_track_;
  OffscreenRenderer& studio_;
  RigModels rigs_;
  /// Of the level that the renderer has.
  std::size_t level_changes_ = 0;
  std::size_t pictures_done_ = 0;
  std::size_t pictures_due_ = schedule_.times.size();
};

Result<std::string> shoot(const Stage& stage, Schedule schedule, std::vector<Mark> track, OffscreenRenderer& studio) {
  const FilmOptions& options = schedule.options;
  const std::span<const Mark> shown = marks_between(track, options.from, *options.to);
  if (options.kind == FilmKind::strip) schedule.times = times_along(shown, options.frames);
  if (options.kind == FilmKind::moves) {
    const std::size_t room = FilmOptions::max_sheet_pixels / options.width / options.height;
    schedule.times = times_of_moves(shown, std::min<std::size_t>(options.frames, room));
    if (schedule.times.empty()) {
      return fail(fmt::format("--moves: \"{}\" makes no parkour move from {} to {} s",
                              stage.scenario.characters[schedule.subject].name, options.from, *options.to));
    }
  }
  studio.renderer().set_level(scenery_of(stage.levels, stage.scenario));
  add_bodies_and_water(stage.levels, stage.scenario, studio.renderer());
  const CameraTrack camera_track(std::move(track), studio.renderer().level(),
                                 {.view = options.view,
                                  .from = options.from,
                                  .to = *options.to,
                                  .aspect = static_cast<float>(options.width) / static_cast<float>(options.height),
                                  .height = stage.scenario.characters[schedule.subject].def.tuning.controller.height,
                                  .zoom = options.zoom,
                                  .orbit = options.orbit,
                                  .animated = options.kind == FilmKind::animation,
                                  .may_cut = options.cut});
  Shoot shoot(stage, schedule, camera_track, studio);
  if (options.kind == FilmKind::animation) return shoot.animation();
  return options.kind == FilmKind::strip ? shoot.strip() : shoot.sheet();
}

}  // namespace

Result<std::string> film(const Stage& stage, const FilmOptions& options) {
  Result<Schedule> schedule = make_schedule(stage.scenario, options);
  if (!schedule) {
    const std::string file = stage.scenario.file.string();
    return fail((file.empty() ? "" : file + ": ") + schedule.error().message);
  }
  Result<OffscreenRenderer> studio = OffscreenRenderer::open();
  if (!studio) return tl::unexpected(studio.error());
  return find_track(stage, *schedule).and_then([&](std::vector<Mark> track) {
    return shoot(stage, *schedule, std::move(track), *studio);
  });
}

}  // namespace traceur::render
