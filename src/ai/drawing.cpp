// What a character sees, what it keeps away from, and where it patrols.
#include "ai/ai_system.hpp"
#include "ai/character_nodes.hpp"

namespace traceur {
namespace {

constexpr Colour calm_colour = 0x58C470;
constexpr Colour alert_colour = 0xF0503C;
constexpr Colour lose_colour = 0xE08830;
constexpr Colour avoid_colour = 0xB070F0;
constexpr Colour patrol_colour = 0xF4E640;
// Clear of the floor.
constexpr Point lift(0, 0.04, 0);

// `half` degrees to either side of `yaw`. Less than a whole circle is closed as a sector.
void draw_arc(Point centre, float radius, float yaw, float half, Colour colour, DebugDraw& out) {
  const int pieces = 1 + static_cast<int>(half / 4);
  const auto at = [&](int i) {
    const float share = 2 * static_cast<float>(i) / static_cast<float>(pieces) - 1;
    return centre + Point(direction_of_yaw(yaw + half * share) * radius);
  };
  for (int i = 0; i < pieces; ++i) out.line(at(i), at(i + 1), colour);
  if (half >= 180) return;
  out.line(centre, at(0), colour);
  out.line(centre, at(pieces), colour);
}

void draw_patrol(const Patrol& patrol, DebugDraw& out) {
  const std::vector<Point>& points = patrol.points;
  for (std::size_t i = 0; i < points.size(); ++i) {
    draw_arc(points[i] + lift, 0.25F, 0, 180, patrol_colour, out);
    if (i + 1 == points.size() && !patrol.loop) break;
    const Point here = points[i] + lift;
    const Point next = points[(i + 1) % points.size()] + lift;
    if (!patrol.loop || !patrol.reverse) out.arrow(here, next, patrol_colour);
    if (!patrol.loop || patrol.reverse) out.arrow(next, here, patrol_colour);
  }
}

}  // namespace

void draw_mind(const Character& character, const TreeInstance& instance, MindLayers layers, DebugDraw& out) {
  const Behavior& behavior = instance.behavior;
  if (!behavior.tree || character.dead) return;
  const MindState& mind = instance.mind;
  const Point feet = character.motion.position + lift;
  if (layers.sight && mind.senses.sight > 0) {
    const Colour colour = mind.target ? alert_colour : calm_colour;
    draw_arc(feet, mind.senses.sight, character.motion.yaw, mind.senses.angle, colour, out);
    if (mind.target) {
      draw_arc(feet, mind.senses.lose, 0, 180, lose_colour, out);
      out.line(feet, mind.seen_place + lift, mind.visible ? alert_colour : lose_colour);
    }
  }
  if (layers.avoid) {
    for (const TreeValue& value : constants_in(*behavior.tree, "ChoosePlaceToAvoid", "range")) {
      if (const float* range = std::get_if<float>(&value)) draw_arc(feet, *range, 0, 180, avoid_colour, out);
    }
  }
  if (layers.patrol) draw_patrol(behavior.patrol, out);
}

}  // namespace traceur
