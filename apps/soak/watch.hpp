// Checks every character of a play after every tick. docs/internals/architecture.md says what counts as a fault.
#pragma once

#include "soak/reference.hpp"
#include "traceur/io/player.hpp"

namespace traceur::soak {

struct Fault {
  enum class Kind : std::uint8_t { not_finite, inside, sealed, through, floating, wedged, frozen, endless, aimless };

  Kind kind = Kind::not_finite;
  std::uint64_t tick = 0;
  /// An index into Scenario::characters.
  std::size_t character = 0;
  Point place{0.0};
  /// One line, with all the above.
  std::string message;
};

/// Character-ticks, by State.
using StateCounts = std::array<std::uint64_t, enum_count<State>>;

/// Called after each step and before the checks, so that a test can plant a fault.
using Tamper = std::function<void(ScenarioPlayer&)>;

class Watch {
 public:
  /// `player` must outlive it. `first` is that of its first level, to save making it again.
  explicit Watch(const ScenarioPlayer& player, const std::shared_ptr<const Reference>& first = {});

  /// Call it after every step.
  std::optional<Fault> check();
  /// What it has checked so far.
  const StateCounts& states() const { return states_; }

 private:
  /// Takes a point of the world into a body's own frame.
  struct Frame {
    Point origin;
    glm::dmat3 turn;
    Point operator()(Point point) const { return turn * (point - origin); }
    Point to_world(Point own) const { return origin + own * turn; }
  };
  struct Body {
    std::shared_ptr<const Reference> shape;
    bool moves = false;
    /// On this tick and the last. Empty while it is out of the level.
    std::optional<Frame> now;
    std::optional<Frame> before;
  };
  /// What is remembered of one character.
  struct Record {
    WorldCapsule capsule;
    Vec2 move{0.0F};
    bool teleported = false;
    bool crushed = false;
    /// Where it was when it last got anywhere, and on which tick.
    Point anchor{0.0};
    std::uint64_t anchored_on = 0;
    /// The tick on which its state last changed, or a move or an action last began.
    State state = State::idle;
    std::uint64_t began_on = 0;
    /// The same as the anchor, for a goal: where it was when it last went a good way, or had none.
    Point outpost{0.0};
    std::uint64_t outpost_on = 0;
  };
  struct Finding {
    Fault::Kind kind;
    std::string text;
  };

  void take_levels(const std::shared_ptr<const Reference>& first);
  void place_bodies();
  static double clearance(const Body& body, const WorldCapsule& capsule, double limit);
  bool is_reached_by_a_body(const WorldCapsule& capsule) const;
  bool is_sealed_in(Point point) const;
  std::optional<Finding> check_contact(const CharacterView& view, const Record& record) const;
  std::optional<Finding> check_progress(std::size_t character, const CharacterView& view, Record& record) const;
  bool is_held_up(std::size_t character) const;
  bool has_free_way(std::size_t character, const CharacterView& view) const;

  const ScenarioPlayer& player_;
  std::size_t level_changes_ = 0;
  std::vector<Body> bodies_;
  std::vector<Record> records_;
  StateCounts states_{};
};

/// Plays `stage` up to its first fault, or to its end. Fails if it cannot be played.
Result<std::optional<Fault>> find_fault(Stage stage, const Tamper& tamper = {});

}  // namespace traceur::soak
