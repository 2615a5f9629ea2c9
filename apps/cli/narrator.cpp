#include "narrator.hpp"

#include <fmt/format.h>

#include "terminal.hpp"

namespace traceur::cli {
namespace {

std::string place_text(Point place) {
  const Point shown = glm::round(place * 100.0) / 100.0 + 0.0;  // adding zero drops the sign of -0
  return fmt::format("({:.2f}, {:.2f}, {:.2f})", shown.x, shown.y, shown.z);
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string obstacle_text(const ScenarioPlayer& player, const Event& event) {
  const std::optional<CharacterView> view = player.world().character(event.character);
  if (!view || view->obstacle == nullptr || view->plan == nullptr || view->plan->kind == MoveKind::roll) return {};
  const auto sizes = [](float height, float depth) {
    return fmt::format("{:.2f} m high", height) + (depth == unlimited ? "" : fmt::format(", {:.2f} m deep", depth));
  };
  const Obstacle& obstacle = *view->obstacle;
  std::string text;
  if (view->plan->kind == MoveKind::slide && obstacle.gap) {
    text = ": a gap " + sizes(obstacle.gap->height, obstacle.gap->depth);
  } else if (obstacle.top && (is_about(view->plan->kind, MoveTraits::Subject::top) ||
                              is_about(view->plan->kind, MoveTraits::Subject::opening))) {
    text = ": " + sizes(obstacle.top->height, obstacle.top->depth);
  }
  const Material* material = player.material_of(event.body, event.surface);
  return material == nullptr || material->name.empty() ? text : text + ", " + printable(material->name);
}

std::string fight_text(const ScenarioPlayer& player, const Event& event) {
  const std::string place = place_text(event.place);
  const std::string name = printable(event.name.view());
  const std::string other = printable(player.name_of(event.other));
  const std::string by = other.empty() ? "" : ", by " + other;
  switch (event.kind) {
    case EventKind::action_start:
      return name == "attack" || name == "backstep" || name == "warp" ? fmt::format("{} from {}", name, place) : "";
    case EventKind::action_end:
      return event.interrupted && name != "damaged" ? fmt::format("{} cut short at {}", name, place) : "";
    case EventKind::equipped:
      return name == "none" ? "weapon put away" : name + " in hand";
    case EventKind::hit:
      return fmt::format("{} hits {} for {:g} at {}", name, other, event.amount, place);
    case EventKind::shot:
      return fmt::format("{} shoots from {} at {:.1f} m/s", name, place, event.speed);
    case EventKind::impact:
      return fmt::format("{} strikes the level at {}", name, place);
    case EventKind::warp_refused:
      return fmt::format("no warp: there is no {} at {}", name == "no_floor" ? "floor" : "standing room", place);
    case EventKind::damage:
      return fmt::format("damage of {:g} at {}{}", event.amount, place, by);
    case EventKind::healed:
      return fmt::format("healed by {:g} at {}", event.amount, place);
    case EventKind::defended:
      return fmt::format("{} against {} at {}", name, other, place);
    case EventKind::death:
      return fmt::format("death at {}{}", place, by);
    default:
      return {};
  }
}

std::string route_text(const ScenarioPlayer& player, const Event& event) {
  const std::optional<CharacterView> view = player.world().character(event.character);
  std::string links;
  for (const RoutePoint& point : view ? view->route : std::span<const RoutePoint>{}) {
    if (point.passage != Passage::walk) links += fmt::format("{}{}", links.empty() ? "" : ", ", name_of(point));
  }
  const std::string_view why = event.name == "level_changed" ? "the level has changed; "
                               : event.name == "refused"     ? "a link has failed; "
                               : event.name == "blocked"     ? "the way is blocked; "
                                                             : "";
  return fmt::format("{}a route from {} of about {:.1f} s, {}", why, place_text(event.place), event.amount,
                     links.empty() ? "on foot" : "by " + links);
}

// Empty for an event that is not worth a line.
std::string event_text(const ScenarioPlayer& player, const Event& event) {
  constexpr float least_fall = 0.5F;  // metres; less is a kerb
  const std::string place = place_text(event.place);
  switch (event.kind) {
    case EventKind::move_start:
      return fmt::format("{} from {} at {:.1f} m/s{}", event.name.view(), place, event.speed,
                         obstacle_text(player, event));
    case EventKind::move_end:
      return event.interrupted ? fmt::format("{} cut short at {}", event.name.view(), place) : "";
    case EventKind::refusal:
      return describe(event.refusal);
    case EventKind::land:
      return event.amount < least_fall ? "" : fmt::format("land at {} after a fall of {:.2f} m", place, event.amount);
    case EventKind::teleport:
      return "teleport to " + place;
    case EventKind::edge_start:
      return fmt::format("{} from {}", printable(event.name.view()), place);
    case EventKind::edge_end:
    case EventKind::edge_cancel:
      return fmt::format("{} {} at {}", printable(event.name.view()),
                         event.interrupted                   ? "cut short"
                         : event.kind == EventKind::edge_end ? "crossed"
                                                             : "left the way it came",
                         place);
    case EventKind::volume_start:
    case EventKind::volume_end:
      if (event.path) return {};
      return fmt::format("{} volume {} at {}", event.kind == EventKind::volume_start ? "into" : "out of",
                         printable(event.name.view()), place);
    case EventKind::route_found:
      return route_text(player, event);
    case EventKind::goal_reached:
      return "arrives at " + place;
    case EventKind::goal_failed:
      return fmt::format("gives up at {}: {}", place,
                         event.name == "no_way"    ? "there is no way to the goal"
                         : event.name == "blocked" ? "it has long got no nearer"
                                                   : "the goal, or the character, is off the navigation mesh");
    case EventKind::mode_start:
    case EventKind::montage_start:
      return fmt::format("{} from {}", printable(event.name.view()), place);
    case EventKind::mode_end:
      return fmt::format("{} ends at {}", printable(event.name.view()), place);
    case EventKind::jump:
    case EventKind::hard_landing:
    case EventKind::crushed:
      return fmt::format("{} at {}", name_of(event.kind), place);
    default:
      return fight_text(player, event);
  }
}

}  // namespace

std::string explain_tick(const ScenarioPlayer& player, bool every_reason) {
  std::string lines;
  for (const Event& event : player.world().events()) {
    const std::string text = event_text(player, event);
    if (text.empty()) continue;
    const std::optional<CharacterView> view = player.world().character(event.character);
    // A patrol would tell of each of its legs for ever.
    const bool is_routine = event.kind == EventKind::route_found || event.kind == EventKind::goal_reached;
    if (is_routine && !every_reason && view && view->mind.tree != nullptr) continue;
    lines += fmt::format("{:7.2f} s  {}: {}\n", player.time(), printable(player.name_of(event.character)), text);
    if (event.kind != EventKind::refusal || !every_reason || !view) continue;
    for (const Refusal& other : view->refusals) {
      if (other.move != event.refusal.move) lines += fmt::format("{:13}{}\n", "", describe(other));
    }
  }
  return lines;
}

void Narrator::count(const ScenarioPlayer& player) {
  for (const Event& event : player.world().events()) {
    if (event.kind == EventKind::refusal) ++refusals_;
    if (event.kind != EventKind::move_start) continue;
    if (const std::optional<MoveKind> kind = move_kind_named(event.name.view())) ++moves_[*kind];
  }
}

std::string Narrator::summary(const ScenarioPlayer& player) const {
  std::string moves;
  for (const auto& [kind, count] : moves_) {
    moves += fmt::format("{}{} {}", moves.empty() ? "" : ", ", count, name_of(kind));
  }
  const std::span<const CharacterId> characters = player.characters();
  std::string text = fmt::format("Played {:g} s ({}) with {}.\nMoves: {}. Refusals: {}.\n", player.time(),
                                 counted(player.world().tick(), "tick"), counted(characters.size(), "character"),
                                 moves.empty() ? "none" : moves, refusals_);
  constexpr std::size_t most_listed = 8;
  if (characters.size() > most_listed) return text;
  for (const CharacterId id : characters) {
    if (const std::optional<CharacterView> view = player.world().character(id)) {
      text += fmt::format("{} ends at {}: {}.\n", printable(player.name_of(id)), place_text(view->motion.position),
                          view->state_name());
    }
  }
  return text;
}

}  // namespace traceur::cli
