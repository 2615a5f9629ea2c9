// Plays one character in a world of its own, as a player would. What it reports has happened, and its script makes the
// same happen in a scenario.
#pragma once

#include <span>

#include "movement/markup/markup.hpp"
#include "traceur/io/audit.hpp"
#include "traceur/world/world.hpp"

namespace traceur::audit {

/// Metres from a limit.
inline constexpr float near_miss_margin = 0.1F;
/// Whether it is about a length, and misses by no more than that.
bool is_near_miss(const Refusal& refusal);

/// One thing that a player might try. It pushes one way until something has happened, then lets go and comes to rest.
struct Try {
  /// The simplest first.
  enum class Manner : std::uint8_t {
    go,        ///< With the stick alone.
    traverse,  ///< With `traverse` held.
    crawl,
    jump,  ///< With `traverse` held in the air; so it catches an edge, and climbs on if it can.
  };

  Point from{0.0};
  Vec2 heading{0.0F};
  Manner manner = Manner::go;
  Gait gait = Gait::run;
  /// Metres after which it stops, if nothing has happened; or jumps, if no brink or wall has made it jump before.
  float reach = 0;
  /// In a hang with no way up: +1 or -1 to look for one along the edge, and 0 to let go.
  float shimmy = 0;
  /// Seconds that it may take beyond the usual, for a long ride in a mode.
  float ride = 0;
};

struct SeenMove {
  Name name;
  /// At the height of the floor that it set out from. For a path, its first point.
  Point place{0.0};
  SurfaceTag surface = 0;
};

/// What came of it.
struct Take {
  enum class End : std::uint8_t {
    no_room,  ///< To stand where it should begin.
    standing,
    off_world,
    unsettled,  ///< It never came to stand upright.
  };

  End end = End::no_room;
  /// Where it stands; or where it last had any of the level under it.
  Point place{0.0};
  /// Of the last ground.
  SurfaceTag surface = 0;
  /// Metres: its longest.
  float fall = 0;
  std::vector<SeenMove> moves;
  /// The first of each move and check.
  std::vector<Refusal> near_misses;
  Script script;
};

Input input_of(const Cue& cue);

/// Serves one thread at a time.
class Playtester {
 public:
  /// `scene` and `markup` are the level's, and must outlive it.
  static Result<Playtester> create(const Level& level, const Scene& scene, const Markup& markup,
                                   const Request& request);

  /// Begins afresh, with the character where a scenario would put it.
  Result<CharacterView> place(Point position, float yaw);
  /// Each try after the first begins where the one before has ended.
  Take play(std::span<const Try> tries);
  Take play(const Try& one) { return play({&one, 1}); }

 private:
  friend class Hands;
  Playtester(const Scene& scene, const Markup& markup, Tuning tuning, World world);

  const Scene* scene_;
  const Markup* markup_;
  Tuning tuning_;
  World world_;
  Snapshot empty_;
  CharacterId id_;
};

}  // namespace traceur::audit
