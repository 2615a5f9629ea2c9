#include "traceur/traversal/refusal.hpp"

#include "traceur/core/text.hpp"

namespace traceur {
namespace {

// "the top is 2.64 m high, and the limit is 2.60", or "..., and needs 0.35".
std::string against_limit(const std::string& subject, const Refusal& refusal, const std::string& unit) {
  const std::string limit = fixed_text(refusal.limit);
  if (refusal.measured == unlimited) return subject + " far over the limit of " + limit + unit;
  return subject + " " + fixed_text(refusal.measured) + unit +
         (refusal.measured < refusal.limit ? ", and needs " : ", and the limit is ") + limit;
}

// For the moves whose ranges measure something other than a top; empty where the usual words serve.
std::string special_cause_of(const Refusal& refusal) {
  const bool leap = is_about(refusal.move, MoveTraits::Subject::chasm);
  if (leap && refusal.check == Check::height) {
    Refusal size = refusal;
    size.measured = std::abs(refusal.measured);
    size.limit = std::abs(refusal.limit);
    return against_limit("the far side is", size, refusal.measured < 0 ? " m lower" : " m higher");
  }
  if (leap && refusal.check == Check::depth) return against_limit("the gap is", refusal, " m wide");
  if (leap && refusal.check == Check::room) return against_limit("the gap is", refusal, " m deep");
  if (!leap && !is_about(refusal.move, MoveTraits::Subject::edge)) return {};
  if (refusal.check == Check::height) return against_limit("the edge is", refusal, " m up");
  if (refusal.check == Check::depth) return against_limit("the wall for the feet is", refusal, " m back");
  if (refusal.check == Check::distance) return against_limit("the edge is", refusal, " m away");
  if (refusal.check == Check::width) return against_limit("the edge is", refusal, " m wide");
  return {};
}

std::string cause_of(const Refusal& refusal) {
  if (std::string special = special_cause_of(refusal); !special.empty()) return special;
  const bool slide = is_about(refusal.move, MoveTraits::Subject::opening);
  switch (refusal.check) {
    case Check::obstacle:
      return "nothing is in the way within " + fixed_text(refusal.limit) + " m";
    case Check::angle:
      return against_limit("the face is", refusal, " degrees off square");
    case Check::climbable:
      return "the body is marked as not climbable";
    case Check::row:
      return "the move table has no row for it";
    case Check::top:
      return "the face has no top within reach, up to " + fixed_text(refusal.measured) + " m";
    case Check::gap:
      return "there is no gap under it, and one must be " + fixed_text(refusal.limit) + " m high";
    case Check::hold:
      return "there is no edge to hold within " + fixed_text(refusal.limit) + " m";
    case Check::far_side:
      return "there is no far side within " + fixed_text(refusal.limit) + " m";
    case Check::height:
      return against_limit(is_about(refusal.move, MoveTraits::Subject::fall) ? "the fall is"
                           : slide                                           ? "the gap is"
                                                                             : "the top is",
                           refusal, " m high");
    case Check::depth:
      return against_limit(slide ? "the gap is" : "the top is", refusal, " m deep");
    case Check::speed:
      return against_limit("the speed is", refusal, " m/s");
    case Check::distance:
      return against_limit("the face is", refusal, " m away");
    case Check::width:
      return against_limit("the top is", refusal, " m wide");
    case Check::room:
      return against_limit("the top has", refusal, " m of room above it");
    case Check::landing_room:
      return against_limit("the landing has", refusal, " m of room");
    case Check::landing_floor:
      if (refusal.measured == unlimited)
        return "there is no floor to land on within " + fixed_text(refusal.limit) + " m below";
      return against_limit("the landing is", refusal, " m below");
    case Check::landing_slope:
      return against_limit("the landing slopes", refusal, " degrees");
    case Check::headroom:
      return against_limit("the place to stand has", refusal, " m of headroom");
    case Check::obstacle_speed:
      return against_limit("the obstacle moves at", refusal, " m/s");
    case Check::path:
      return against_limit("the path is clear for", refusal, " m");
    case Check::volume:
      return "a no_traversal volume forbids it";
    case Check::locked:
      return "the game has locked it";
    case Check::heading:
      return against_limit("the way is", refusal, " degrees off its line");
    case Check::slope:
      return against_limit("it slopes", refusal, " degrees");
  }
  return {};
}

}  // namespace

std::string_view name_of(Check check) { return enum_name(check); }

int rank_of(Check check) {
  using enum Check;
  static constexpr EnumTable<Check, int> ranks{{obstacle, 0},
                                               {angle, 1},
                                               {climbable, 2},
                                               {row, 3},
                                               {top, 4},
                                               {gap, 5},
                                               {hold, 6},
                                               {far_side, 7},
                                               {height, 8},
                                               {depth, 9},
                                               {speed, 10},
                                               {distance, 11},
                                               {width, 12},
                                               {room, 13},
                                               {landing_room, 14},
                                               {landing_floor, 15},
                                               {landing_slope, 16},
                                               {headroom, 17},
                                               {path, 18},
                                               {volume, 19},
                                               {obstacle_speed, 20},
                                               {locked, 21},
                                               {heading, 1},
                                               {slope, 1}};
  return ranks[check];
}

std::string describe(const Refusal& refusal) {
  const std::string_view subject = refusal.move           ? name_of(*refusal.move)
                                   : refusal.mode.empty() ? "move"
                                                          : refusal.mode.view();
  return "no " + std::string(subject) + ": " + cause_of(refusal) + ", at " + point_text(refusal.place);
}

}  // namespace traceur
