#include "sandbox/aiming.hpp"

#include <algorithm>

#include "traceur/collision/long_ray.hpp"

namespace traceur::sandbox {
namespace {

/// Metres: how far an aim at the sky is taken to be, and by how much the middle of the picture may miss an enemy.
constexpr float furthest_aim = 60;
constexpr float aim_assistance = 0.2F;
/// In the character's heights: how far away a sword turns toward an enemy.
constexpr float sword_assistance = 1.7F;
/// Places and directions are rounded to this many parts, which keeps a recording short.
constexpr double grid_steps = 100;

std::vector<CharacterView> enemies_of(const Session& session) {
  const Name team = session.character().team;
  std::vector<CharacterView> enemies;
  for (const CharacterId id : session.player().characters()) {
    const CharacterView other = *session.player().world().character(id);
    if (other.team != team && other.health > 0) enemies.push_back(other);
  }
  return enemies;
}

// The nearest counts most, and one that is off the way that the stick or the body points counts less.
Vec2 toward_enemy(const Session& session, Vec2 move) {
  const CharacterView hero = session.character();
  const float height = hero.tuning->controller.height;
  const Vec3 wanted = unit_or(on_ground(move), direction_of_yaw(hero.motion.yaw));
  float least = unlimited;
  Vec3 best(0.0F);
  for (const CharacterView& enemy : enemies_of(session)) {
    const Vec3 offset(enemy.motion.position - hero.motion.position);
    const Vec3 way = unit_or(flat(offset), wanted);
    const float cost = glm::length(offset) * (2 - glm::dot(way, wanted));
    const bool shunned = move != Vec2(0.0F) && glm::dot(way, wanted) < 0;
    if (shunned || glm::length(offset) > sword_assistance * height || std::abs(offset.y) > height / 2) continue;
    if (cost < least) best = way;
    least = std::min(least, cost);
  }
  return Vec2(glm::round(glm::dvec2(best.x, best.z) * grid_steps) / grid_steps + 0.0);
}

}  // namespace

bool aims_with_camera(const CharacterView& character) {
  return character.weapon != nullptr && character.weapon->kind != WeaponKind::blade && character.health > 0;
}

Viewpoint over_shoulder(const Viewpoint& view, float height, float share) {
  const Vec3 ahead(view.target - view.eye);
  const Vec3 right = unit_or(glm::cross(ahead, world_up), {1, 0, 0});
  const float reach = std::min(glm::length(ahead) / 2.5F, height) * share;
  return {view.eye, view.target + Point((right * 0.4F + world_up * 0.38F) * reach)};
}

AimPoint sight_through(const Session& session, const Viewpoint& view) {
  const Vec3 way = unit_or(Vec3(view.target - view.eye), {0, 0, 1});
  const Point from = view.target;
  const std::optional<RayHit> hit = first_hit(session.player().scene(), {}, from, from + Point(way * furthest_aim));
  float nearest = furthest_aim * (hit ? hit->fraction : 1.0F);
  AimPoint seen{from + Point(way * nearest)};
  const Weapon* weapon = session.character().weapon;
  const bool warps = weapon != nullptr && weapon->kind == WeaponKind::warp;
  for (const CharacterView& enemy : warps ? std::vector<CharacterView>() : enemies_of(session)) {
    const WorldCapsule& body = enemy.capsule;
    const Vec3 middle(0.5 * (body.a + body.b) - from);
    const float along = glm::dot(flat(middle), way) / std::max(glm::dot(flat(way), flat(way)), 1e-4F);
    const Point passing = from + Point(way * along);
    const auto [low, high] = std::minmax(body.a.y, body.b.y);
    const Point core(body.a.x, std::clamp(passing.y, low, high), body.a.z);
    if (along < 0 || along > nearest || glm::distance(passing, core) > body.radius + aim_assistance) continue;
    nearest = along;
    seen = {core, true};
  }
  seen.place = glm::round(seen.place * grid_steps) / grid_steps + 0.0;
  return seen;
}

std::optional<Point> warp_floor(const Session& session, Point aim) {
  const CharacterView hero = session.character();
  if (hero.weapon == nullptr || hero.weapon->kind != WeaponKind::warp) return std::nullopt;
  const ControllerSettings& body = hero.tuning->controller;
  const Vec3 way =
      at_most(Vec3(aim - hero.motion.position), hero.weapon->range * body.height / ControllerSettings{}.height);
  const Point above = hero.motion.position + Point(way - at_most(flat(way), body.radius) + world_up * body.radius);
  const std::optional<RayHit> floor =
      first_hit(session.player().scene(), {}, above, above - Point(0, 2 * body.height, 0));
  return floor ? std::optional(floor->point) : std::nullopt;
}

Name weapon_after(const CharacterView& character) {
  // One that is on its way into the hand is as good as there.
  const ActionView& action = character.action;
  const Weapon* held = action.kind == traceur::Action::equip ? action.weapon : character.weapon;
  auto next = std::ranges::find(character.weapons, held, &WeaponRef::get);
  next = next == character.weapons.end() ? character.weapons.begin() : next + 1;
  if (character.weapons.empty()) return {};
  return next == character.weapons.end() ? "none" : (*next)->name;
}

Input aimed(const Session& session, const Viewpoint& view, Input input) {
  const CharacterView hero = session.character();
  const Weapon* weapon = hero.action.weapon != nullptr ? hero.action.weapon : hero.weapon;
  const bool under_way = !session.scripted() &&
                         (hero.action.kind == traceur::Action::attack || hero.action.kind == traceur::Action::equip);
  input.draw = input.draw && weapon != nullptr && weapon->kind == WeaponKind::bow;
  if (weapon == nullptr || !(input.attack || input.draw || under_way)) return input;
  if (weapon->kind != WeaponKind::blade) {
    input.aim = sight_through(session, view).place;
  } else if (hero.action.kind != traceur::Action::equip) {
    input.face = toward_enemy(session, input.move);
  }
  return input;
}

}  // namespace traceur::sandbox
