// Turns an agent's route into the input that a player would give. A PathFollower is made for one tick of one agent.
#pragma once

#include "navigation/query/search.hpp"
#include "navigation/steering/crowd.hpp"

namespace traceur {

/// What a path follower needs to know of its character.
struct AgentContext {
  enum class Activity : std::uint8_t {
    free,
    held,  ///< Something else has its legs, such as a hit or a montage. Time stands still for the agent.
    moving,
    rolling,
    hanging,
    on_path,
    in_mode,  ///< Any other mode that its input steers.
  };

  const MotionState& motion;
  /// Its number in the crowd.
  std::uint32_t number = 0;
  Activity activity = Activity::free;
  float tick_seconds = 0;
  /// On some ticks it looks at the others and at its goal; and on some of those, at the level.
  bool thinks = false;
  bool checks_level = false;
  /// It has just landed from more than a step.
  bool has_dropped = false;
  /// Level and unit. On a path, the way on from the end that it came in by; in a hang, toward the wall.
  Vec3 onward{0.0F};
  /// That the whole of the path takes.
  float path_seconds = 0;
  ModeId mode = default_mode;
  /// Between two ticks on which it thinks.
  float thinking_seconds = 0;
};

/// Takes the outcome of the search that the agent wanted.
void adopt_route(Agent& agent, NavMeshQuery& navmesh, GoalStatus outcome, const Search& search);

class PathFollower {
 public:
  PathFollower(Agent& agent, Input& input, const AgentContext& context, NavMeshQuery& navmesh, const Crowd& crowd);

  /// Sets the input, and may end the agent's errand or have it want a new route.
  void steer();

 private:
  Point feet() const { return context_.motion.position; }
  const RoutePoint& target() const { return agent_.route[agent_.next]; }
  bool is_last(std::size_t point) const { return point + 1 == agent_.route.size(); }
  bool starts_link(std::size_t point) const {
    return !is_last(point) && agent_.route[point + 1].passage != Passage::walk;
  }
  float speed_of(Gait gait) const;
  void push(Vec3 way) { input_.move = {way.x, way.z}; }
  void want(SearchReason reason);
  void go_on_to(std::size_t point);
  void note_penalty_place(Point place, float penalty, bool link);
  void count_failure();
  void clear_input();
  void release();

  // On foot, in path_follower.cpp.
  void set_out();
  void walk();
  void pass_corners();
  bool has_arrived() const;
  float safe_speed(float distance, Vec3 direction) const;
  void watch_route();
  void watch_progress(float distance);
  void get_unstuck();
  void avoid_others(const Intent& intent);

  void watch_headway();
  bool has_to_duck(Vec3 direction) const;

  // At doors and lifts, in moving_bodies.cpp.
  /// Returns whether one is in its way, and then it stands still.
  bool wait_for_body(Vec3 direction);
  /// Whether `place` is level with its feet, with no gate in the way; and if it `is_on_lift`, whether that is there.
  bool can_step_to(Point place, bool is_on_lift) const;
  void ride_lift();

  // Among others, in detour.cpp and narrows.cpp.
  void go_round_bystanders();
  bool is_narrow(Point place, Vec3 direction) const;
  void look_for_narrows();
  /// Returns whether it is not its turn, and then it has set the input.
  bool wait_at_narrows();

  // At a link and in it, in link_following.cpp.
  void queue(float distance);
  float holding_distance() const;
  /// Metres a second across its new way that it may have at a corner, or at the start of `link`.
  float side_speed(const RoutePoint& link) const;
  bool enter_link();
  void cross();
  void cross_on_foot();
  void cross_in_mode();
  void wind();
  bool is_across(float along) const;
  void finish_link(bool got_there);
  void leave_hold();
  void shimmy();

  Agent& agent_;
  Input& input_;
  const AgentContext& context_;
  NavMeshQuery& navmesh_;
  const Crowd& crowd_;
  const ControllerSettings& body_;
};

}  // namespace traceur
