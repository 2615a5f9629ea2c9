// Characters that think: the trees and the nodes that a World runs for them. docs/guides/enemies.md describes both.
// Metres and seconds. Any thread may call the free functions, and any number of characters may share a tree.
#pragma once

#include "traceur/ai/tree.hpp"
#include "traceur/navigation/goal.hpp"

namespace traceur {

/// Where a character walks while it has nothing else to do.
struct Patrol {
  static constexpr std::size_t max_points = 1024;

  /// For the feet. With none, it goes to random places near where it began.
  std::vector<Point> points;
  /// False goes back and forth.
  bool loop = false;
  /// Begins with the last point.
  bool reverse = false;

  friend bool operator==(const Patrol&, const Patrol&) = default;
};

/// What drives a character in place of the game.
struct Behavior {
  /// Null for a character that the game drives.
  TreeRef tree;
  Patrol patrol;
  /// Seconds between ticks of the tree, up to 10, rounded up to whole ticks of the world. More is cheaper and duller.
  float think_interval = 0.1F;
};

/// The tasks and the services that work on a World's character. Add your own, and give them to Tree::create().
std::vector<NodeKind> character_nodes();
/// The built-in trees, which use those nodes.
TreeSource melee_tree();
TreeSource ranged_tree();

/// A sound that characters with a behaviour may hear.
struct Noise {
  Point place{0.0};
  /// Metres within which it is heard, up to 1000.
  float radius = 10;
  /// The share of that radius which is left where the level is in the way.
  float muffled = 0.5F;
  /// Who made it, if anyone. Its own team takes no notice.
  CharacterId source;
};

/// A character's thoughts. Its pointers hold until the world next changes.
struct MindView {
  /// Null without a behaviour. Ask it about `state`, for each node's status and for the blackboard.
  const Tree* tree = nullptr;
  std::span<const std::byte> state;
  /// What the tree's key `activity` holds: "wait", "patrol", "approach", "action", "hit", "avoid", or your own.
  Name activity;
  /// Whom it has noticed, and whom it keeps facing.
  CharacterId target;
  CharacterId focus;
};

/// A living character, as the last tick left it.
struct Presence {
  CharacterId id;
  /// Of the feet.
  Point position{0.0};
  /// Metres a second, with that of the ground.
  Vec3 velocity{0.0F};
  /// Metres, crouched or not as it is now.
  float height = 0;
  float radius = 0;
  float health = 0;
  Name team;
};

/// The NodeCall::agent() of a tree in a World. It is for that call alone, which may come on any worker thread: a node
/// must not use the World, nor write anything that another character's node reads.
class Thinker {
 public:
  virtual const Presence& self() const = 0;
  /// Null for one who is dead or gone.
  virtual const Presence* find(CharacterId id) const = 0;
  /// Whether the level leaves a straight line from its eyes to `place`.
  virtual bool can_see(Point place) const = 0;
  /// Its own. It holds until it is changed, except for presses.
  virtual Input& input() = 0;
  /// As World::go_to(), or with nothing, World::stop(). A goal that is not finite counts as nothing.
  virtual void go_to(const std::optional<Goal>& goal) = 0;
  virtual GoalStatus goal_status() const = 0;

 protected:
  ~Thinker() = default;
};

}  // namespace traceur
