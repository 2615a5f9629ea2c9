#include "audit/playtester.hpp"

#include <algorithm>

#include "formats/scenario_format.hpp"
#include "movement/path/spline_follower.hpp"
#include "traceur/collision/long_ray.hpp"

namespace traceur::audit {
namespace {

// Ticks with no headway before it gives up: on foot, and in a hang or on a path, where a montage may pause.
constexpr int patience_on_foot = 8;
constexpr int patience_when_busy = 40;
// Ticks: of one try, apart from its time on a path; and of a shimmy between two tries to climb up.
constexpr int longest_try = 1800;
constexpr int shimmy_ticks = 45;
constexpr int most_shimmies = 8;
// Metres in a tick that count as headway.
constexpr double least_headway = 0.001;

bool is_on_foot(const CharacterView& view) {
  return view.motion.grounded &&
         (view.state == State::idle || view.state == State::move || view.state == State::crouch);
}

}  // namespace

bool is_near_miss(const Refusal& refusal) {
  constexpr std::array lengths{Check::height,       Check::depth,         Check::width,   Check::room,
                               Check::landing_room, Check::landing_floor, Check::headroom};
  // Metres. A wall that is built 10 cm too high may be measured a hair higher.
  constexpr float slack = 0.002F;
  return refusal.move && std::ranges::count(lengths, refusal.check) > 0 &&
         std::abs(refusal.measured - refusal.limit) <= near_miss_margin + slack;
}

Input input_of(const Cue& cue) {
  return {.move = cue.move,
          .gait = cue.walk     ? Gait::walk
                  : cue.sprint ? Gait::sprint
                               : Gait::run,
          .crouch = cue.crouch,
          .traverse = cue.traverse,
          .jump = cue.jump,
          .drop = cue.drop};
}

// Works the controls through one take, by what it sees on each tick.
class Hands {
 public:
  Hands(Playtester& tester, const CharacterView& view, Take& take)
      : tester_(tester), body_(tester.tuning_.controller), view_(view), take_(take), trail_{view.motion.position} {}

  Take::End play(const Try& attempt) {
    ticks_left_ = longest_try;
    push(attempt);
    while (can_go_on() && !(is_on_foot(view_) && view_.motion.velocity == Vec3(0.0F))) {
      step({.drop = view_.state == State::hang});
      if (still_ > patience_when_busy) break;
    }
    take_.place = view_.motion.position;
    take_.surface = view_.motion.ground.source.surface;
    if (is_below_level()) {
      take_.place = last_place_over_level();
      return Take::End::off_world;
    }
    step({});
    return is_on_foot(view_) && !view_.motion.crouched ? Take::End::standing : Take::End::unsettled;
  }

 private:
  bool is_below_level() const { return view_.motion.position.y < tester_.scene_->bounds().low.y - body_.height; }
  bool can_go_on() const { return ticks_left_ > 0 && !is_below_level(); }

  void push(const Try& attempt) {
    using enum Try::Manner;
    const Point start = view_.motion.position;
    const auto along = [&] { return glm::dot(Vec3(view_.motion.position - start), on_ground(attempt.heading)); };
    Cue cue{.move = attempt.heading,
            .walk = attempt.gait == Gait::walk,
            .sprint = attempt.gait == Gait::sprint,
            .crouch = attempt.manner == crawl,
            .traverse = attempt.manner == traverse};
    ticks_left_ += static_cast<int>(2 * attempt.ride / tester_.world_.tick_seconds());
    bool will_jump = attempt.manner == jump;
    bool has_left = false;
    int stopped = 0;
    while (can_go_on()) {
      if (view_.path) return follow_path();
      if (view_.state == State::hang) return climb_on(attempt.shimmy);
      const bool is_over = along() >= attempt.reach || stopped > patience_on_foot;
      cue.jump = will_jump && (is_over || !view_.motion.grounded);
      if (cue.jump) {
        will_jump = has_left = false;
        cue.traverse = true;
      } else if (is_on_foot(view_) ? has_left || is_over : still_ > patience_when_busy) {
        return;
      }
      const float before = along();
      step(cue);
      has_left = has_left || (!will_jump && !is_on_foot(view_));
      stopped = along() - before < least_headway ? stopped + 1 : 0;
    }
  }

  void follow_path() {
    const Markup::Slot& slot = tester_.markup_->paths[view_.path.index];
    const PathStyle style = tester_.markup_->kinds[slot.kind]->style;
    const float way = view_.path_distance < slot.path->spline.length() / 2 ? 1.0F : -1.0F;
    // Seconds for each metre, at which even a slow kind of path has ended.
    constexpr float slowest = 10;
    ticks_left_ += static_cast<int>(slowest * slot.path->spline.length() / tester_.world_.tick_seconds());
    Vec3 push(0.0F);
    while (can_go_on() && view_.path && still_ <= patience_when_busy) {
      const Vec3 ahead = heading_along(*slot.path, style, view_.path_distance) * way;
      // The stick moves only when it must, which keeps a script short.
      if (glm::dot(push, ahead) < 0.9F) push = ahead;
      step({.move = at_most_unit(push)});
    }
  }

  void climb_on(float side) {
    const auto has_grip = [&] { return can_go_on() && view_.plan != nullptr && view_.plan->grip; };
    for (int shimmies = 0; has_grip(); ++shimmies) {
      still_ = 0;
      while (has_grip() && still_ <= patience_when_busy) {
        step({.move = at_most_unit(-view_.plan->grip->normal), .traverse = true});
      }
      if (!has_grip() || side == 0 || shimmies == most_shimmies) break;
      const Vec2 aside = at_most_unit(glm::cross(view_.plan->grip->normal, world_up) * side);
      for (int tick = 0; tick < shimmy_ticks && has_grip(); ++tick) step({.move = aside});
    }
    still_ = 0;
  }

  static Vec2 at_most_unit(Vec3 direction) { return Vec2(direction.x, direction.z) * 0.999F; }

  void step(Cue cue) {
    std::vector<Cue>& cues = take_.script.cues;
    cue.tick = cues.empty() ? 0 : cues.back().tick;
    if (cues.empty() || cue != cues.back() || cue.jump || cue.drop) {
      cue.tick = take_.script.ticks;
      cues.push_back(cue);
      (void)tester_.world_.set_input(tester_.id_, input_of(cue));  // the character is there, and the cue is finite
    }
    if (view_.motion.grounded) last_ground_ = view_.motion.position;
    const Point before = view_.motion.position;
    tester_.world_.step();
    view_ = *tester_.world_.character(tester_.id_);
    ++take_.script.ticks;
    --ticks_left_;
    still_ = glm::distance(before, view_.motion.position) < least_headway ? still_ + 1 : 0;
    if (view_.motion.grounded) trail_.clear();
    trail_.push_back(view_.motion.position);
    for (const Event& event : tester_.world_.events()) note(event);
    for (const Refusal& refusal : view_.refusals) {
      const auto same = [&](const Refusal& other) {
        return other.move == refusal.move && other.check == refusal.check;
      };
      if (is_near_miss(refusal) && std::ranges::none_of(take_.near_misses, same)) take_.near_misses.push_back(refusal);
    }
  }

  void note(const Event& event) {
    if (event.kind == EventKind::land) take_.fall = std::max(take_.fall, event.amount);
    if (event.kind == EventKind::mode_start) take_.moves.push_back({event.name, last_ground_, event.surface});
    if (event.kind == EventKind::edge_start) {
      const Path& path = *tester_.markup_->paths[event.path.index].path;
      take_.moves.push_back({name_of(view_.state), path.def.points.front(), event.surface});
    }
    if (event.kind != EventKind::move_start || view_.plan == nullptr) return;
    SeenMove move{event.name, event.place, event.surface};
    if (const std::optional<Grip>& grip = view_.plan->grip) {
      move = {event.name, {grip->edge.x, last_ground_.y, grip->edge.z}, grip->source.surface};
    } else if (view_.plan->kind == MoveKind::roll) {
      move.place = last_ground_;
    } else if (view_.obstacle != nullptr) {
      move.place = view_.obstacle->foot;
    }
    take_.moves.push_back(move);
  }

  Point last_place_over_level() const {
    const double bottom = tester_.scene_->bounds().low.y - 1;
    for (auto place = trail_.rbegin(); place != trail_.rend(); ++place) {
      const Point knee = *place + Point(0, body_.radius, 0);
      const auto under =
          knee.y > bottom ? first_hit(*tester_.scene_, {}, knee, {knee.x, bottom, knee.z}) : std::nullopt;
      if (under) return under->point;
    }
    return trail_.front();
  }

  Playtester& tester_;
  const ControllerSettings& body_;
  CharacterView view_;
  Take& take_;
  /// Where it has been since it was last on the ground; and where that was before this tick.
  std::vector<Point> trail_;
  Point last_ground_{0.0};
  int ticks_left_ = 0;
  /// Ticks for which it has not moved.
  int still_ = 0;
};

Playtester::Playtester(const Scene& scene, const Markup& markup, Tuning tuning, World world)
    : scene_(&scene),
      markup_(&markup),
      tuning_(std::move(tuning)),
      world_(std::move(world)),
      empty_(world_.snapshot()) {}

Result<Playtester> Playtester::create(const Level& level, const Scene& scene, const Markup& markup,
                                      const Request& request) {
  Result<World> world = World::create(scene);
  if (!world) return tl::unexpected(world.error());
  for (const MovementMode& mode : request.modes) {
    if (const Result<> added = world->add_mode(mode); !added) return tl::unexpected(added.error());
  }
  std::vector<PathId> paths;
  std::vector<VolumeId> volumes;
  return io::add_markup({&level, 1}, *world, paths, volumes).map([&] {
    return Playtester(scene, markup, request.tuning, std::move(*world));
  });
}

Result<CharacterView> Playtester::place(Point position, float yaw) {
  return world_.restore(empty_)
      .and_then([&] { return world_.spawn({.position = position, .yaw = yaw, .tuning = tuning_}); })
      .map([&](CharacterId id) { return *world_.character(id_ = id); });
}

Take Playtester::play(std::span<const Try> tries) {
  const ControllerSettings& body = tuning_.controller;
  Take take{.script = {tries.front().from, yaw_of(on_ground(tries.front().heading))}};
  const Result<CharacterView> view = place(take.script.position, take.script.yaw);
  if (!view || !view->motion.grounded) return take;
  const Vec3 shift(view->motion.position - take.script.position);
  if (glm::length(flat(shift)) > body.radius || std::abs(shift.y) > body.height / 3) return take;
  Hands hands(*this, *view, take);
  for (const Try& attempt : tries) {
    take.end = hands.play(attempt);
    if (take.end != Take::End::standing) break;
  }
  return take;
}

}  // namespace traceur::audit
