#include "navigation/steering/agent.hpp"

#include "traceur/core/enum.hpp"

namespace traceur {

std::string_view name_of(GoalStatus status) { return enum_name(status); }

std::string_view name_of(SearchReason reason) { return enum_name(reason); }

std::string_view name_of(const RoutePoint& point) {
  return point.passage == Passage::move ? name_of(point.move) : enum_name(point.passage);
}

Point within_range(Point place) {
  constexpr double furthest = 1e9;  // metres
  return glm::clamp(place, -furthest, furthest);
}

void set_goal(Agent& agent, const Goal& goal) {
  agent.status = GoalStatus::moving;
  agent.wants = SearchReason::new_goal;
  agent.goal = goal;
  agent.goal.place = within_range(goal.place);
  agent.failures = 0;
  agent.adrift = agent.no_headway = 0;
  agent.least_left = unlimited;
  agent.lacks.reset();
  agent.tried = {};
  agent.lacks_since = agent.doubts_since = 0;
  agent.awaits_route = agent.searches_long = false;
  agent.penalties.clear();
  if (agent.in_link()) return;
  lose_route(agent);
  agent.searched_for = goal.place;
  agent.awaits_route = true;
  agent.dodge = Vec2(0.0F);
}

void move_goal(Agent& agent, Point place) {
  // Metres. A target that only sways is not worth another search.
  constexpr double least_change = 0.3;
  agent.goal.place = within_range(place);
  const bool ended = agent.status != GoalStatus::moving && agent.status != GoalStatus::none;
  if (ended && glm::distance(place, agent.searched_for) > least_change) set_goal(agent, agent.goal);
}

void stop(Agent& agent) {
  agent.status = GoalStatus::none;
  agent.wants = SearchReason::none;
  agent.lacks_since = 0;
  agent.searches_long = false;
}

void lose_route(Agent& agent) {
  agent.phase = Agent::Phase::walking;
  agent.route.clear();
  agent.narrows = {};
  if (agent.status == GoalStatus::moving && agent.wants == SearchReason::none) agent.wants = SearchReason::off_course;
}

}  // namespace traceur
