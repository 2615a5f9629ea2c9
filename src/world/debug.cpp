// Draws what a character has seen and planned.
#include "navigation/drawing.hpp"
#include "traceur/core/text.hpp"
#include "traceur/timeline/root_motion.hpp"
#include "world/simulation.hpp"

namespace traceur {
namespace {

constexpr Colour capsule_colour = 0xF5F5F5;
constexpr Colour probe_colour = 0xFFC933;
constexpr Colour path_colour = 0x2BD96B;
constexpr Colour swept_colour = 0x1E9E6A;
constexpr Colour target_colour = 0x33A8FF;
constexpr Colour hold_colour = 0xE066FF;
constexpr Colour refusal_colour = 0xFF4040;
constexpr Colour markup_colour = 0x00D9C8;
constexpr Colour volume_colour = 0xFF8C26;

constexpr Point up{0, 1, 0};

void draw_landing(const std::optional<Landing>& landing, Point forward, float radius, DebugDraw& out) {
  if (!landing || !landing->floor) return;
  const Point floor = landing->floor->point + up * 0.01;
  out.cross(floor, 0.1F, probe_colour);
  out.line(floor, floor + forward * static_cast<double>(std::min(landing->room - radius, 1.0F)), probe_colour);
}

void draw_obstacle(const Obstacle& obstacle, const ControllerSettings& body, DebugDraw& out) {
  const Point forward(-obstacle.normal);
  const Point left = glm::cross(up, forward);
  const Point foot = obstacle.foot - forward * 0.01;
  out.arrow(foot + up * 0.2, foot + up * 0.2 - forward * 0.4, probe_colour);
  if (const std::optional<Top>& top = obstacle.top) {
    const Point nearby = top->near_edge + (up - forward) * 0.01;
    out.line(foot, nearby, probe_colour);
    out.line(nearby, top->far_edge + up * 0.01, probe_colour);
    out.line(nearby + left * static_cast<double>(top->left), nearby - left * static_cast<double>(top->right),
             probe_colour);
    if (top->room < unlimited) out.arrow(nearby, nearby + up * static_cast<double>(top->room), probe_colour);
    out.label(glm::mix(foot, nearby, 0.5), fixed_text(top->height) + " m", probe_colour);
    draw_landing(top->landing, forward, body.radius, out);
  } else if (!obstacle.gap) {
    out.line(foot, foot + up * static_cast<double>(obstacle.searched), probe_colour);
  }
  if (const std::optional<Gap>& gap = obstacle.gap) {
    const Point roof = foot + up * (gap->height - 0.01);
    out.arrow(foot, roof, probe_colour);
    out.line(roof, roof + forward * static_cast<double>(std::min(gap->depth, 2 * body.height)), probe_colour);
    out.label(glm::mix(foot, roof, 0.3), "gap " + fixed_text(gap->height) + " m", probe_colour);
    draw_landing(gap->landing, forward, body.radius, out);
  }
}

void draw_path(const Plan& plan, const Montage& montage, const ControllerSettings& body, DebugDraw& out) {
  // Waypoints between outlines of the shape: closer ones hide the level.
  constexpr std::size_t outline_spacing = 9;
  for (std::size_t i = 1; i < plan.path.size(); ++i) {
    const Waypoint& point = plan.path[i];
    const Point root = plan.origin + Point(point.position);
    out.line(plan.origin + Point(plan.path[i - 1].position) + up * 0.01, root + up * 0.01, path_colour);
    if (i % outline_spacing != 0) continue;
    const Capsule shape =
        shape_for(montage, body, {{}, point.yaw, point.montage_time, airborne_at(montage, point.montage_time)});
    out.capsule({root + Point(shape.a), root + Point(shape.b), shape.radius}, swept_colour);
  }
}

void draw_plan(const CharacterView& view, const DebugLayers& layers, DebugDraw& out) {
  if (layers.path) draw_path(*view.plan, *view.montage, view.tuning->controller, out);
  for (const WarpTarget& target : view.plan->targets) {
    if (!layers.warp_targets) break;
    out.cross(target.position, 0.06F, target_colour);
    out.arrow(target.position, target.position + Point(direction_of_yaw(target.yaw) * 0.25F), target_colour);
    const bool on_start = &target != &view.plan->targets.front() &&
                          glm::distance(target.position, view.plan->targets.front().position) < 0.05;
    if (!on_start) out.label(target.position, std::string(target.name.view()), target_colour);
  }
  for (const Hold& hold : view.plan->holds) {
    if (!layers.holds) break;
    out.capsule({hold.point, hold.point, 0.04F}, hold_colour);
    out.line(hold.point, hold.point + Point(hold.normal * 0.15F), hold_colour);
  }
}

void draw_volume(const Volume& volume, DebugDraw& out) {
  const Colour colour = volume.path ? markup_colour : volume_colour;
  const auto corner = [&](int bits) {
    const Vec3 sign((bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0);
    return volume.def.centre + Point(volume.axes * (volume.def.size * (sign - 0.5F)));
  };
  // Along an axis with no size, two corners are one.
  const Vec3 size = volume.def.size;
  const int thin = (size.x == 0 ? 1 : 0) | (size.y == 0 ? 2 : 0) | (size.z == 0 ? 4 : 0);
  if (thin == 7) out.capsule({corner(0), corner(0), volume.def.radius}, colour);
  for (int from = 0; from < 8; ++from) {
    for (const int axis : {1, 2, 4}) {
      if ((from & (axis | thin)) != 0 || (axis & thin) != 0) continue;
      if (volume.def.radius > 0) {
        out.capsule({corner(from), corner(from | axis), volume.def.radius}, colour);
      } else {
        out.line(corner(from), corner(from | axis), colour);
      }
    }
  }
  if (!volume.path) out.label(volume.def.centre, std::string(volume.def.type.view()), colour);
}

void draw_markup(const MovementWorld& world, Point place, DebugDraw& out) {
  const Markup& markup = world.markup;
  // Metres: how far from the character markup is shown, and the length of each line of a path.
  constexpr double range = 20;
  constexpr float piece = 0.2F;
  markup.volumes.for_each([&](const Volume& volume) {
    if (glm::distance(place, glm::clamp(place, volume.bounds.low, volume.bounds.high)) <= range)
      draw_volume(volume, out);
  });
  for (const Markup::Slot& slot : markup.paths) {
    if (!slot.path) continue;
    const PlacedPath spline = world.placed(*slot.path);
    if (glm::distance(place, spline.at(0)) > range + spline.length()) continue;
    const Point lift = (up - Point(spline.facing)) * 0.01;
    const int pieces = 1 + static_cast<int>(spline.length() / piece);
    const auto at = [&](int i) {
      return spline.at(spline.length() * static_cast<float>(i) / static_cast<float>(pieces)) + lift;
    };
    for (int i = 0; i < pieces; ++i) {
      if (glm::distance(place, at(i)) <= range) out.line(at(i), at(i + 1), markup_colour);
    }
  }
}

// The blade through each hit window, as if the character stood where it is; and the blade now, while one is open.
void draw_swing(const CharacterView& view, DebugDraw& out) {
  const ActionView& action = view.action;
  const float size = view.tuning->controller.height / action.montage->body_height;
  const auto blade = [&](float time) {
    const BladeKey key = blade_at(*action.attack, time);
    const Vec3 forward = direction_of_yaw(view.motion.yaw);
    return WorldCapsule{view.motion.position + Point(from_frame(forward, key.hilt * size)),
                        view.motion.position + Point(from_frame(forward, key.tip * size)),
                        action.weapon->radius * size};
  };
  for (const NotifyWindow& window : action.montage->windows) {
    if (!(window.name == hit_window)) continue;
    constexpr int spokes = 12;
    for (int i = 0; i <= spokes; ++i) {
      const WorldCapsule spoke = blade(glm::mix(window.begin, window.end, static_cast<float>(i) / spokes));
      out.line(spoke.a, spoke.b, swept_colour);
    }
    if (action.time >= window.begin && action.time <= window.end) out.capsule(blade(action.time), refusal_colour);
  }
}

}  // namespace

void World::draw_debug(CharacterId id, const DebugLayers& layers, DebugDraw& out) const {
  const std::optional<CharacterView> view = character(id);
  if (!view) return;
  if (layers.markup) draw_markup(simulation_->movement.world, view->motion.position, out);
  const Character& own = *simulation_->movement.find(id);
  draw_mind(own, simulation_->ai.of(own), {layers.sight, layers.avoid, layers.patrol}, out);
  // Metres.
  constexpr float mesh_range = 20;
  if (layers.navigation && view->goal_status != GoalStatus::none)
    draw_navigation(id, view->motion.position, mesh_range, out);
  if (layers.route) draw_route(view->motion.position, view->route, out);
  if (layers.capsule) out.capsule(view->capsule, capsule_colour);
  if (layers.probe && view->obstacle != nullptr) draw_obstacle(*view->obstacle, view->tuning->controller, out);
  if (view->plan != nullptr) draw_plan(*view, layers, out);
  if (layers.path && view->action.attack != nullptr && view->action.weapon->kind == WeaponKind::blade) {
    draw_swing(*view, out);
  }
  if (layers.ik && view->pose != nullptr) simulation_->poses.of(own)->poser.draw_debug(out);
  if (layers.refusal && !view->refusals.empty()) {
    const Refusal& refusal = view->refusals.front();
    const std::string reason = describe(refusal);
    out.cross(refusal.place, 0.15F, refusal_colour);
    // The label stands at the place, so it need not name it.
    out.label(refusal.place, reason.substr(0, reason.rfind(", at (")), refusal_colour);
  }
}

}  // namespace traceur
