#include "navigation/steering/agent.hpp"

#include <array>

namespace traceur {

std::string_view name_of(GoalStatus status) {
  constexpr std::array<std::string_view, 5> names{"none", "moving", "arrived", "off_mesh", "no_way"};
  return names[static_cast<std::size_t>(status)];
}

std::string_view name_of(SearchReason reason) {
  constexpr std::array<std::string_view, 8> names{"none",       "new_goal",      "goal_moved", "route_ended",
                                                  "off_course", "level_changed", "refused",    "blocked"};
  return names[static_cast<std::size_t>(reason)];
}

std::string_view name_of(const RoutePoint& point) {
  constexpr std::array<std::string_view, 6> names{"walk", "squeeze", "", "jump", "drop", "path"};
  return point.passage == Passage::move ? name_of(point.move) : names[static_cast<std::size_t>(point.passage)];
}

void set_goal(Agent& agent, const Goal& goal) {
  agent.status = GoalStatus::moving;
  agent.wants = SearchReason::new_goal;
  agent.goal = goal;
  agent.failures = 0;
  agent.adrift = 0;
  agent.lacks.reset();
  agent.penalties.clear();
  if (agent.in_link()) return;
  lose_route(agent);
  agent.searched_for = goal.place;
}

void move_goal(Agent& agent, Point place) {
  // Metres. A target that only sways is not worth another search.
  constexpr double least_change = 0.3;
  agent.goal.place = place;
  const bool ended = agent.status != GoalStatus::moving && agent.status != GoalStatus::none;
  if (ended && glm::distance(place, agent.searched_for) > least_change) set_goal(agent, agent.goal);
}

void stop(Agent& agent) {
  agent.status = GoalStatus::none;
  agent.wants = SearchReason::none;
  agent.lacks_since = 0;
}

void lose_route(Agent& agent) {
  agent.phase = Agent::Phase::walking;
  agent.route.clear();
  if (agent.status == GoalStatus::moving && agent.wants == SearchReason::none) agent.wants = SearchReason::off_course;
}

}  // namespace traceur
