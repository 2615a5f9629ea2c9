// The loop: read the controls, step the world, move the camera, draw.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <utility>

#include "render/fight.hpp"
#include "render/ladders.hpp"
#include "render/playback.hpp"
#include "sandbox/aiming.hpp"
#include "sandbox/interface.hpp"
#include "sandbox/window.hpp"
#include "traceur/io/output_file.hpp"
#include "traceur/view/follow_camera.hpp"

namespace traceur::sandbox {
namespace {

constexpr Colour ladder_colour = 0xF2D43D;

constexpr float field_of_view = 50;
constexpr float drawn_field_of_view = 40;
/// Per second: how fast the camera goes over the shoulder, and closes in on a draw.
constexpr float aiming_rate = 9;
/// From behind the start and to its left, so that the faces that a player runs at are lit.
constexpr Vec3 sun{0.48F, 0.72F, -0.5F};
/// Seconds between looks at the files.
constexpr double watch_interval = 0.25;
/// Seconds. A longer frame is a stall, such as the loading of a level.
constexpr float longest_frame = 0.25F;
/// A move is rounded to this many parts, which nobody can feel, and which keeps a recording short.
constexpr float move_steps = 1000;

class Sandbox {
 public:
  Sandbox(Workbench& bench, Window& window) : bench_(bench), session_(bench.session), window_(window) {
    camera_.cut(session_.start().yaw);
  }

  Result<> run() {
    const std::function<bool()> should_stop = bench_.options().should_stop;
    auto before = std::chrono::steady_clock::now();
    while (!quit_ && !(should_stop && should_stop())) {
      const auto now = std::chrono::steady_clock::now();
      const float seconds = std::chrono::duration<float>(now - std::exchange(before, now)).count();
      if (Result<> drawn = frame(std::min(seconds, longest_frame)); !drawn) return drawn;
    }
    return {};
  }

 private:
  Result<> frame(float seconds) {
    window_.begin_frame(controls_);
    obey(controls_.take(seconds));
    watch_files(seconds);
    bench_.report(session_.advance(seconds));
    draw_panels(bench_, interface_);
    show_level();
    if (Result<> stocked = rigs_.stock(session_.player().scenario(), window_.renderer()); !stocked) return stocked;

    render::Frame frame{.camera = aim_camera(seconds), .sun = sun};
    add_figures(frame);
    frame.bodies = render::bodies_at(session_.player().levels(), session_.time_shown());
    hide_if_too_close(frame);
    show_aim(frame);
    draw_fight_overlays(bench_, interface_, frame.debug);
    DebugLayers own = interface_.layers;
    own.navigation = false;
    session_.player().world().draw_debug(session_.hero(), own, frame.debug);
    draw_hud(bench_, interface_, frame.camera, window_.renderer().level(), std::exchange(frame.debug.labels, {}));
    return window_.draw(frame).map([this] {
      if (std::exchange(wants_screenshot_, false)) save_screenshot();
      window_.show();
    });
  }

  void add_figures(render::Frame& frame) const {
    const ScenarioPlayer& player = session_.player();
    std::vector<Appearance> looks;
    for (std::size_t i = 0; i < bench_.cast().size(); ++i) {
      frame.figures.push_back(render::figure_of(looks.emplace_back(session_.appearance(i))));
      rigs_.apply(player.scenario().characters[i], looks.back(), frame.figures.back());
    }
    const auto seconds_back = static_cast<float>(player.time() - session_.time_shown());
    render::add_fight(player.world(), bench_.cast(), looks, seconds_back, frame.figures);
    // The player's is at the foot of the window.
    frame.figures.front().health.reset();
  }

  void show_aim(render::Frame& frame) const {
    if (session_.scripted() || session_.paused || !aims_with_camera(session_.character()))
      return draw_fight_hud(bench_, interface_, {});
    const AimPoint aim = sight_through(session_, view_);
    draw_fight_hud(bench_, interface_, aim.enemy);
    const std::optional<Point> floor = warp_floor(session_, aim.place);
    if (floor && session_.character().state != State::warp) {
      frame.figures.push_back(render::ring_figure(*floor + Point(0, 0.03, 0), 0.5F));
    }
  }

  void obey(const FrameCommands& commands) {
    interface_.gamepad = controls_.on_gamepad();
    camera_.orbit(commands.orbit.x, commands.orbit.y);
    camera_.zoom(commands.zoom);
    Input input = commands.input;
    input.move =
        glm::round(camera_.to_world(input.move) * move_steps) / move_steps + 0.0F;  // which drops the sign of -0
    const CharacterView hero = session_.character();
    if (commands.weapon && *commands.weapon < hero.weapons.size()) input.equip = hero.weapons[*commands.weapon]->name;
    if (commands.next_weapon) input.equip = weapon_after(hero);
    session_.give(aimed(session_, view_, input));
    for (const Action action : commands.actions) perform(action);
    for (const std::string& file : commands.dropped_files) bench_.drop(file);
  }

  void perform(Action action) {
    const auto flip = [](bool& flag) { flag = !flag; };
    switch (action) {
      case Action::quit:
        quit_ = true;
        return;
      case Action::pause:
        return flip(session_.paused);
      case Action::step_back:
        return bench_.report(session_.seek(static_cast<std::int64_t>(session_.tick()) - 1));
      case Action::step_on:
        return bench_.report(session_.step());
      case Action::slower:
        return change_speed(-1);
      case Action::faster:
        return change_speed(1);
      case Action::put_back:
        return bench_.put_back();
      case Action::previous_station:
        return bench_.go_to_station(bench_.station - 1);
      case Action::next_station:
        return bench_.go_to_station(bench_.station + 1);
      case Action::show_keys:
        return interface_.toggle(Interface::Side::keys);
      case Action::show_why:
        return interface_.toggle(Interface::Side::why);
      case Action::show_tuning:
        return flip(interface_.tuning);
      case Action::show_timeline:
        return flip(interface_.timeline);
      case Action::show_fight:
        return interface_.toggle(Interface::Side::fight);
      case Action::next_enemy:
        return interface_.select_next_enemy(bench_);
      case Action::show_overlays:
        return interface_.toggle_overlays();
      case Action::record:
        return bench_.report(bench_.save_recording());
      case Action::screenshot:
        return flip(wants_screenshot_);
    }
  }

  void change_speed(int steps) {
    const std::ptrdiff_t index = std::ranges::find(speeds, session_.speed) - speeds.begin() + steps;
    session_.speed = speeds[std::clamp<std::ptrdiff_t>(index, 0, speeds.size() - 1)];
  }

  void watch_files(float seconds) {
    since_watch_ += seconds;
    if (since_watch_ < watch_interval) return;
    since_watch_ = 0;
    bench_.reload_changed_files();
  }

  // A user's materials are often white under their textures, so only the playground has its own colours.
  void show_level() {
    const ScenarioPlayer& player = session_.player();
    const std::pair version(player.levels().data(), player.level_changes());
    if (std::exchange(level_shown_, version) == version) return;
    std::vector<Colour> colours;
    if (!bench_.stations.empty()) {
      const std::span<const Level> levels = player.levels();
      for (const Material& material : levels.front().materials) colours.push_back(material.colour);
      colours.push_back(ladder_colour);
    }
    window_.renderer().set_level(render::scenery_of(player), colours);
    render::add_bodies_and_water(player.levels(), player.scenario(), window_.renderer());
    window_.set_title("Traceur: " + bench_.title());
  }

  render::Camera aim_camera(float seconds) {
    Appearance subject = session_.appearance();
    const bool stepped = std::exchange(tick_seen_, session_.tick()) != session_.tick();
    if (std::exchange(teleports_seen_, session_.teleports()) != session_.teleports()) {
      // One who warps goes on looking the same way.
      camera_.cut(session_.character().state == State::warp ? camera_.yaw() : subject.yaw);
    } else if (session_.paused && stepped && glm::distance(subject.position, position_seen_) > subject.height) {
      camera_.cut();
    }
    position_seen_ = subject.position;
    // A paused move is there to be looked at from any side.
    subject.hold_camera = subject.hold_camera && !session_.paused;
    const Viewpoint view =
        camera_.update(session_.player().scene(), subject, session_.paused ? seconds : seconds * session_.speed);
    const CharacterView hero = session_.character();
    const bool aims = aims_with_camera(hero) && !session_.scripted() && !session_.paused;
    const float kept = std::exp(-aiming_rate * seconds);
    shoulder_ = glm::mix(aims ? 1.0F : 0.0F, shoulder_, kept);
    closeness_ = glm::mix(aims ? hero.action.draw : 0.0F, closeness_, kept);
    view_ = over_shoulder(view, subject.height, shoulder_);
    return {view_.eye, view_.target, glm::mix(field_of_view, drawn_field_of_view, closeness_)};
  }

  // A wall can push the camera into the character, who would then fill the picture.
  void hide_if_too_close(render::Frame& frame) const {
    constexpr double nearest_share = 0.3;
    if (glm::distance(frame.camera.eye, frame.camera.target) < nearest_share * session_.appearance().height) {
      frame.figures.erase(frame.figures.begin());
    }
  }

  void save_screenshot() {
    const std::filesystem::path file = unused_name("traceur-screenshot", ".png");
    const auto write = [&](const std::string& bytes) { return write_file(file, bytes); };
    bench_.report(render::encode_png(window_.picture()).and_then(write), "Saved " + file.string());
  }

  Workbench& bench_;
  Session& session_;
  Window& window_;
  render::RigModels rigs_;
  Controls controls_;
  Interface interface_;
  FollowCamera camera_;
  /// As it was last drawn; and from 0 to 1, how far it is over the shoulder and how far it has closed in.
  Viewpoint view_;
  float shoulder_ = 0;
  float closeness_ = 0;
  bool quit_ = false;
  bool wants_screenshot_ = false;
  double since_watch_ = 0;
  std::pair<const Level*, std::size_t> level_shown_;
  std::uint64_t tick_seen_ = 0;
  std::uint64_t teleports_seen_ = 0;
  Point position_seen_{0.0};
};

// With every digit, to compare with a replay.
std::string ending_of(Session& session) {
  (void)session.seek(static_cast<std::int64_t>(session.history().back().tick));
  const CharacterView end = session.character();
  const Point feet = end.motion.position;
  return fmt::format("Ended on tick {} at ({}, {}, {}): {}", session.tick(), feet.x, feet.y, feet.z,
                     name_of(end.state));
}

// A recording that cannot go where it was meant to is still worth having.
Result<> finish_recording(Workbench& bench) {
  if (bench.options().record.empty()) return {};
  return bench.save_recording().map_error([&](Error cause) {
    const std::filesystem::path spare = unused_name("traceur-play", ".toml");
    if (bench.session.write_recording(spare)) cause.message += "; the recording is in " + spare.string();
    return cause;
  });
}

// Xlib ends the process with exit() when the window is destroyed from outside, or the display goes away.
class LastWords {
 public:
  explicit LastWords(Workbench& bench) {
    bench_ = &bench;
    std::atexit([] {
      if (Workbench* unsaved = std::exchange(bench_, nullptr)) unsaved->report(finish_recording(*unsaved));
    });
  }
  LastWords(const LastWords&) = delete;
  LastWords& operator=(const LastWords&) = delete;
  ~LastWords() { bench_ = nullptr; }

 private:
  static inline Workbench* bench_ = nullptr;
};

}  // namespace

Result<> check_display() {
  return Window::open({}, false).map([](const Window&) {});
}

Result<> play(const Options& options) {
  Result<Workbench> bench = Workbench::open(options);
  if (!bench) return tl::unexpected(bench.error());
  Result<Window> window = Window::open(options);
  if (!window) return tl::unexpected(window.error());
  const auto say = [&](const std::string& news) {
    if (options.say) options.say(news);
  };
  say(fmt::format("Playing {}, with {}. Hold W and Space to run and vault; Esc quits.", bench->title(),
                  window->description()));
  const LastWords last_words(*bench);
  const Result<> played = Sandbox(*bench, *window).run();
  const Result<> recorded = finish_recording(*bench);
  say(ending_of(bench->session));
  return recorded ? played : recorded;
}

}  // namespace traceur::sandbox
