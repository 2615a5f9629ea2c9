#include "world/navigating.hpp"

namespace traceur {

void refresh_navigation(Simulation&) {}

void navigate(Simulation& simulation) {
  for (Character& character : simulation.state.characters) {
    CharacterState& state = character.state;
    Agent& agent = state.agent;
    if (agent.status != GoalStatus::moving && !agent.steering) continue;
    const Vec3 way = flat(Vec3(agent.goal.place - state.motion.position));
    if (agent.status == GoalStatus::moving && glm::length(way) <= agent.goal.radius) agent.status = GoalStatus::arrived;
    agent.steering = agent.status == GoalStatus::moving;
    agent.searched_for = agent.goal.place;
    state.input.move = agent.steering ? glm::normalize(Vec2(way.x, way.z)) : Vec2(0.0F);
    state.input.gait = agent.goal.gait;
  }
}

std::optional<Point> nearest_on_mesh(Simulation&, const Character&, Worker&, Point place, float) { return place; }

std::optional<Point> random_on_mesh(Simulation&, const Character&, Worker&, Point around, float radius,
                                    Random& random) {
  const Vec3 way = direction_of_yaw(random.between(0, 360));
  return around + Point(way * random.between(0, radius));
}

bool can_walk_straight(Simulation&, const Character&, Worker&, Point, Point) { return true; }

}  // namespace traceur
