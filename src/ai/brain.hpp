// All that the built-in nodes may read and write of one character. The world makes one for each thought.
#pragma once

#include "ai/roster.hpp"
#include "navigation/navigation_system.hpp"

namespace traceur {

/// The parts of one character.
struct BrainContext {
  const Presence& me;
  const Roster& roster;
  const Patrol& patrol;
  std::span<const WeaponRef> weapons;
  const CombatState& combat;
  /// Its body, its motion, and the level.
  Warper place;
  /// Its mode allows actions.
  bool has_control;
  MindState& mind;
  Agent& agent;
  Input& controls;
};

class Brain : public Thinker, public BrainContext {
 public:
  explicit Brain(const BrainContext& context) : BrainContext(context) {}

  const Presence& self() const final { return me; }
  const Presence* find(CharacterId id) const final;
  bool can_see(Point point) const final;
  Input& input() final { return controls; }
  void go_to(const std::optional<Goal>& goal) final;
  GoalStatus goal_status() const final { return agent.status; }

  /// As NavigationSystem describes them.
  virtual std::optional<Point> nearest_on_mesh(Point point, float reach) = 0;
  virtual std::optional<Point> random_on_mesh(Point around, float radius, Random& random) = 0;

  /// Whom a port of the node names.
  const Presence* find(const NodeCall& call, std::size_t port) const;
  /// From feet at `stand`: a point on `other` that it could see, the chest if it can.
  std::optional<Point> visible_part(const Presence& other, Point stand) const;
  /// Where it takes `other` to be: for a target that is out of sight, where it last saw that.
  Point known_place(const Presence& other) const { return has_lost(other) ? mind.seen_place : other.position; }
  bool has_lost(const Presence& other) const { return other.id == mind.target && !mind.visible; }
  /// Metres between the two at which a blade is as well placed as it is at `usual` between two of the default size.
  float fitted_range(const Presence& other, float usual) const;
  bool is_clear(Point from, Point to) const;
  const Weapon* weapon_in_hand() const { return combat.in_hand == no_weapon ? nullptr : weapons[combat.in_hand].get(); }
  /// It could begin an action now.
  bool is_free() const { return has_control && combat.action == Action::none && !agent.in_link(); }

  /// On every tick, thinking or not: turns it to its focus, and keeps its aim ahead of its victim.
  void steer();

 protected:
  ~Brain() = default;
};

inline Brain& brain_of(const NodeCall& call) { return static_cast<Brain&>(call.agent<Thinker>()); }
inline float distance_on_map(Point a, Point b) { return glm::length(flat(Vec3(a - b))); }

}  // namespace traceur
