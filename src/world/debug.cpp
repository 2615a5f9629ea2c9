// Draws what a character has seen and planned.
#include "core/text.hpp"
#include "timeline/root_motion.hpp"
#include "world/posing.hpp"

namespace traceur {
namespace {

constexpr Colour capsule_colour = 0xF5F5F5;
constexpr Colour probe_colour = 0xFFC933;
constexpr Colour path_colour = 0x2BD96B;
constexpr Colour swept_colour = 0x1E9E6A;
constexpr Colour target_colour = 0x33A8FF;
constexpr Colour hold_colour = 0xE066FF;
constexpr Colour refusal_colour = 0xFF4040;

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
    const Point near = top->near_edge + (up - forward) * 0.01;
    out.line(foot, near, probe_colour);
    out.line(near, top->far_edge + up * 0.01, probe_colour);
    out.line(near + left * static_cast<double>(top->left), near - left * static_cast<double>(top->right), probe_colour);
    if (top->room < unlimited) out.arrow(near, near + up * static_cast<double>(top->room), probe_colour);
    out.label(glm::mix(foot, near, 0.5), fixed_text(top->height) + " m", probe_colour);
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

}  // namespace

void World::draw_debug(CharacterId id, const DebugLayers& layers, DebugDraw& out) const {
  const std::optional<CharacterView> view = character(id);
  if (!view) return;
  if (layers.capsule) out.capsule(view->capsule, capsule_colour);
  if (layers.probe && view->obstacle != nullptr) draw_obstacle(*view->obstacle, view->tuning->controller, out);
  if (view->plan != nullptr) draw_plan(*view, layers, out);
  if (layers.ik && view->pose != nullptr) figure_of(*simulation_, *simulation_->find(id))->poser.draw_debug(out);
  if (layers.refusal && !view->refusals.empty()) {
    const Refusal& refusal = view->refusals.front();
    const std::string reason = describe(refusal);
    out.cross(refusal.place, 0.15F, refusal_colour);
    // The label stands at the place, so it need not name it.
    out.label(refusal.place, reason.substr(0, reason.rfind(", at (")), refusal_colour);
  }
}

}  // namespace traceur
