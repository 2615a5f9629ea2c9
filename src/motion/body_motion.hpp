// How the scene's bodies have moved since the last tick.
#pragma once

#include <span>
#include <utility>

#include "traceur/collision/body_tree.hpp"
#include "traceur/collision/scene.hpp"
#include "traceur/core/inline_list.hpp"
#include "traceur/core/memory.hpp"
#include "traceur/motion/shift.hpp"

namespace traceur {

struct BodyMotion {
  MovableBody body;
  Shift shift;
  /// Round all that it passed through.
  Box swept;
};

/// Of the motions that it is offered, keeps those that come first in the scene's order, in that order.
template <std::size_t Count>
struct FirstMotions {
  void offer(const BodyMotion& motion) {
    const BodyMotion* rest = &motion;
    for (const BodyMotion*& kept : list) {
      if (rest < kept) std::swap(rest, kept);
    }
    list.push_back(rest);
  }

  InlineList<const BodyMotion*, Count> list;
};

class BodyMotions {
 public:
  /// Metres a second. A body that goes faster has been put somewhere else, and neither carries nor sweeps.
  static constexpr double fastest = 200;
  /// Room is made for this many at the start, so that a tick need not allocate for a new one.
  static constexpr std::size_t usual_most = 256;

  explicit BodyMotions(Allocator* host = nullptr);

  /// Compares the scene with what the last update found. Returns whether a body was put somewhere else.
  bool update(const Scene& scene, float seconds);
  /// Notes where the bodies are that no update has seen, so that their first motion counts.
  void note_new(const Scene& scene);
  /// For a snapshot: the bodies that the next update will compare the scene with, in order of id.
  std::span<const MovableBody> known() const { return last_; }
  /// For a snapshot, to one that is new: adds one of known(), with what shift_of() is to answer.
  void recall(const MovableBody& body, const Shift& shift);

  std::span<const BodyMotion> all() const { return motions_; }
  /// Null for a body that is fixed or gone.
  const BodyMotion* find(BodyId body) const;
  /// Calls `visit(motion)`, in no fixed order, for each body that has moved through `box`.
  template <typename Visit>
  void moved_through(const Box& box, const Visit& visit) const {
    moved_.search(box, [&](std::uint32_t place) {
      visit(motions_[place]);
      return true;
    });
  }
  /// Whether any of them has a mass.
  bool any_loose() const { return any_loose_; }
  /// None for a body that is at rest, fixed or gone.
  const Shift& shift_of(BodyId body) const;
  /// Tells one arrangement of the movable bodies round a character from another. It is never 0.
  static std::uint64_t stamp_of(const Scene& scene, Point feet, float height);

 private:
  /// In order of id.
  Vector<MovableBody> last_;
  /// In the scene's order.
  Vector<BodyMotion> motions_;
  /// Places in `motions_`, in order of id.
  Vector<std::uint32_t> by_id_;
  /// The swept boxes of those that moved, by place in `motions_`.
  BodyTree moved_;
  bool any_loose_ = false;
  Shift none_;
};

}  // namespace traceur
