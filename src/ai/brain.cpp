#include "ai/brain.hpp"

#include <algorithm>

#include "traceur/collision/long_ray.hpp"

namespace traceur {
namespace {

// Shares of a body's height.
constexpr float eye_level = 0.92F;
constexpr float chest_level = 0.7F;

Point at_level(Point feet, float height, float share) { return feet + Point(world_up * (height * share)); }

// Seconds until the arrow leaves.
float time_to_release(const Attack& shot, const CombatState& combat) {
  const std::vector<Marker>& notifies = shot.montage->notifies;
  const auto release = std::ranges::find(notifies, release_notify, &Marker::name);
  const float played = combat.action == Action::attack ? combat.playhead.time() : 0.0F;
  return release == notifies.end() ? 0.0F : std::max(release->time - played, 0.0F);
}

}  // namespace

const Presence* Brain::find(CharacterId id) const {
  const Roster::Member* member = roster.find(id);
  return member != nullptr ? &member->body : nullptr;
}

const Presence* Brain::find(const NodeCall& call, std::size_t port) const {
  return find(call.get<CharacterId>(port).value_or(CharacterId{}));
}

bool Brain::is_clear(Point from, Point to) const { return traceur::is_clear(place.scene, place.filter, from, to); }

bool Brain::can_see(Point point) const { return is_clear(at_level(me.position, me.height, eye_level), point); }

std::optional<Point> Brain::visible_part(const Presence& other, Point stand) const {
  for (const float level : {chest_level, eye_level}) {
    const Point part = at_level(other.position, other.height, level);
    if (is_clear(at_level(stand, me.height, eye_level), part)) return part;
  }
  return std::nullopt;
}

float Brain::fitted_range(const Presence& other, float usual) const {
  constexpr ControllerSettings ordinary;
  // A much smaller swinger reaches only the narrower bottom of a capsule.
  const float below = std::max(other.radius - me.height, 0.0F);
  const float girth = std::sqrt(other.radius * other.radius - below * below);
  return girth + (usual - ordinary.radius) * place.body.height / ordinary.height;
}

void Brain::go_to(const std::optional<Goal>& goal) {
  if (goal && is_finite(goal->place) && is_finite(goal->radius)) {
    set_goal(agent, *goal);
  } else {
    stop(agent);
  }
}

void Brain::steer() {
  if (!controls.attack && combat.action != Action::attack && combat.attack_wanted <= 0) mind.victim = {};
  const Presence* victim = find(mind.victim);
  const Presence* faced = victim != nullptr ? victim : find(mind.focus);
  if (faced == nullptr && mind.claim.stage == Claim::Stage::waiting && agent.status != GoalStatus::moving) {
    faced = find(mind.claim.target);
  }
  if (faced != nullptr) {
    const Vec3 to_place = flat(Vec3(known_place(*faced) - me.position));
    // Where it last saw its target, it looks round: always a few degrees further, so that it turns slowly.
    constexpr float looking_lead = 4;
    const bool looks_round = has_lost(*faced) && glm::length(to_place) < me.height;
    const Vec3 way = looks_round ? direction_of_yaw(place.motion.yaw + looking_lead) : unit_or(to_place, Vec3(0.0F));
    controls.face = {way.x, way.z};
  } else if (mind.facing) {
    controls.face = Vec2(0.0F);
  }
  mind.facing = faced != nullptr;

  const Weapon* bow = weapon_in_hand();
  if (victim == nullptr || bow == nullptr || bow->kind != WeaponKind::bow) return;
  if (combat.action == Action::attack && combat.released) return;
  const Attack& shot = bow->attacks.front();
  const Vec3 offset = bow->muzzle * (me.height / shot.montage->body_height);
  const Point muzzle = me.position + Point(from_frame(direction_of_yaw(place.motion.yaw), offset));
  // Only the last aim counts, so only then is it worth a ray to find what shows above any cover.
  constexpr float last_moments = 0.1F;
  Point mark = at_level(victim->position, victim->height, chest_level);
  if (time_to_release(shot, combat) < last_moments) mark = visible_part(*victim, me.position).value_or(mark);
  // A jump is over before an arrow arrives, so only the level part of the velocity is led.
  controls.aim = lead_target(muzzle, mark, flat(victim->velocity), bow->arrow_speed, bow->arrow_gravity);
}

}  // namespace traceur
