#include "render/fight.hpp"

#include <algorithm>

#include "render/props.hpp"
#include "traceur/pose/sockets.hpp"

namespace traceur::render {
namespace {

constexpr std::array<Colour, 6> team_colours{0x5BD16A, 0xFF6F61, 0x6FA8FF, 0xFFD84F, 0xC58CFF, 0x5FE0D0};
/// Seconds: that a body is lit up by a hit, and that a blade's trail lasts.
constexpr float flash_seconds = 0.16F;
constexpr float trail_seconds = 0.06F;
/// Metres that a stuck arrow has gone in.
constexpr float arrow_depth = 0.07F;
/// Multiplies the colours of what seems to give light.
constexpr float glowing = 1.4F;

float size_of(const Appearance& look) { return look.height / ControllerSettings{}.height; }

PosedModel prop(ModelId model, Point origin, std::vector<Transform> joints, float scale, float brightness = 1) {
  PosedModel figure{origin, std::move(joints), scale, model};
  figure.tint = Vec3(brightness);
  return figure;
}

PosedModel arrow_figure(Point tip, Vec3 direction, float size) {
  return prop(ModelId::arrow, tip, {{Vec3(0.0F), pointing(direction, world_up)}}, size);
}

void add_bow(const Pose& pose, const Transform& grip, float scale, bool drawn, float size,
             std::vector<PosedModel>& out) {
  // Degrees that the limbs bend for each metre of draw, which keeps the string at its length.
  constexpr float stiffness = 42;
  const auto on_bow = [&](Vec3 place) { return grip.position + grip.rotation * (place * scale); };
  const Vec3 slack = on_bow({0, 0, -brace_height});
  const Vec3 nock = drawn ? *pose.nock : slack;
  const float bend = stiffness * std::max(glm::dot(slack - nock, grip.rotation * forward_axis), 0.0F) / scale;
  out.push_back(prop(ModelId::bow, pose.origin,
                     {grip,
                      {on_bow({0, bow_riser, 0}), grip.rotation * about(left_axis, -bend)},
                      {on_bow({0, -bow_riser, 0}), grip.rotation * about(left_axis, bend)},
                      {nock, grip.rotation}},
                     scale));
  if (!drawn) return;
  const Vec3 way = unit_or(on_bow({0.015F, arrow_shelf, 0}) - nock, grip.rotation * forward_axis);
  out.push_back(arrow_figure(pose.origin + Point(nock + way * (arrow_model_length * size)), way, size));
}

void add_weapons(const CharacterView& view, const Appearance& look, std::vector<PosedModel>& out) {
  const Pose& pose = *look.pose;
  for (std::size_t i = 0; i < std::min(pose.weapons.size(), view.weapons.size()); ++i) {
    const Weapon& weapon = *view.weapons[i];
    const float length = weapon.length * size_of(look);
    if (weapon.kind == WeaponKind::blade) {
      out.push_back(prop(ModelId::sword, pose.origin, {pose.weapons[i]}, length / sword_model_length));
    } else if (weapon.kind == WeaponKind::bow) {
      add_bow(pose, pose.weapons[i], length / bow_model_length, pose.nock && &weapon == view.weapon, size_of(look),
              out);
    } else {
      out.push_back(prop(ModelId::orb, pose.origin, {pose.weapons[i]}, length / orb_model_width,
                         &weapon == view.weapon ? glowing : 1.0F));
    }
  }
}

void add_trail(const ActionView& action, float time, const Appearance& look, std::vector<PosedModel>& out) {
  if (action.attack == nullptr || action.attack->blade.empty()) return;
  const std::vector<BladeKey>& path = action.attack->blade;
  if (time <= path.front().time || time >= path.back().time + trail_seconds) return;
  const Vec3 forward = direction_of_yaw(look.yaw);
  const float size = look.height / action.montage->body_height;
  std::vector<Transform> joints;
  for (std::size_t i = 0; i < trail_joints; ++i) {
    const BladeKey key = blade_at(*action.attack, time - trail_seconds * static_cast<float>(i) / (trail_joints - 1));
    joints.push_back(
        {from_frame(forward, key.hilt) * size, pointing(from_frame(forward, key.tip - key.hilt), world_up)});
  }
  const float length = glm::distance(path.front().hilt, path.front().tip) * size;
  out.push_back(prop(ModelId::trail, look.position, std::move(joints), length / sword_model_length, 2 * glowing));
}

// They close in on the body until the jump, and spread along the ground where it arrives.
void add_warp_rings(const ActionView& action, float time, const Appearance& look, std::vector<PosedModel>& out) {
  if (action.kind != Action::warp) return;
  const float jump = time_of(*action.montage, release_notify, action.montage->length);
  const float size = size_of(look);
  for (int i = 0; i < 3; ++i) {
    const float lag = 0.07F * static_cast<float>(i);
    const float share = time < jump ? ramp(time, 0.35F * jump + lag, jump) : ramp(time, jump + lag, jump + lag + 0.22F);
    if (share <= 0 || share >= 1) continue;
    const float height = time < jump ? glm::mix(2.0F, 0.1F + 5 * lag, share * share) : 0.06F;
    const float radius = time < jump ? glm::mix(0.25F, 0.7F, share) : glm::mix(0.6F, 1.5F, share);
    out.push_back(ring_figure(look.position + Point(0, height * size, 0), radius * size));
  }
}

// The simulation has it in an upright capsule. It is shown in the part of the body that is at that height at rest.
PosedModel arrow_in_body(const Arrow& arrow, const CharacterView& view, const Appearance& look) {
  const float size = size_of(look);
  const Vec3 forward = direction_of_yaw(view.motion.yaw);
  const Vec3 way = into_frame(forward, arrow.direction);
  Vec3 tip = into_frame(forward, Vec3(arrow.position - view.motion.position));
  const Vec3 level_way = unit_or(flat(way), forward_axis);
  tip = at_most(square_to(flat(tip), level_way), 0.07F * size) + world_up * glm::clamp(tip.y, 0.2F * size, 1.7F * size);
  const Pose& pose = *look.pose;
  const auto rest = [&](Bone bone) { return view.skeleton->rest[bone] * pose.scale; };
  const bool left = tip.x > 0;
  Bone bone = left ? Bone::shin_l : Bone::shin_r;
  if (tip.y > rest(bone).y) bone = left ? Bone::thigh_l : Bone::thigh_r;
  if (tip.y > rest(Bone::thigh_l).y - 0.08F * size) bone = Bone::pelvis;
  for (const Bone higher : {Bone::spine, Bone::chest, Bone::head}) bone = tip.y > rest(higher).y ? higher : bone;
  if (!is_axial(bone)) tip = flat(rest(bone)) + world_up * tip.y;
  const Transform& joint = pose.joints[bone];
  return arrow_figure(pose.origin + Point(joint.position + joint.rotation * (tip - rest(bone))), joint.rotation * way,
                      1);
}

void close_fists(const Pose& pose, PosedModel& figure) {
  const bool left = pose.grips[0] > 0.5F;
  const bool right = pose.grips[1] > 0.5F;
  if (figure.model != ModelId::mannequin || !(left || right)) return;
  figure.model = !right ? ModelId::left_fist : left ? ModelId::both_fists : ModelId::right_fist;
}

std::vector<Name> teams_of(const World& world, std::span<const CharacterId> cast) {
  std::vector<Name> teams;
  for (const CharacterId id : cast) {
    const std::optional<CharacterView> view = world.character(id);
    if (view && std::ranges::count(teams, view->team) == 0) teams.push_back(view->team);
    if (teams.size() == team_colours.size()) break;
  }
  return teams;
}

// Those past the last colour share it.
Colour colour_among(std::span<const Name> teams, const Name& team) {
  return team_colours[std::min<std::size_t>(std::ranges::find(teams, team) - teams.begin(), team_colours.size() - 1)];
}

PosedModel loose_arrow(const Arrow& arrow, float seconds_back) {
  if (arrow.stuck) return arrow_figure(arrow.position + Point(arrow.direction * arrow_depth), arrow.direction, 1);
  // Its tip starts at the archer's jaw, where its tail should be, so it is shown a little ahead at first.
  const float flown = glm::length(arrow.velocity) * std::max(arrow.age - seconds_back, 0.0F);
  const Vec3 lead = arrow.direction * (arrow_model_length * ramp(flown, 3 * arrow_model_length, 0));
  return arrow_figure(arrow.position + Point(lead - arrow.velocity * std::min(seconds_back, arrow.age)),
                      arrow.direction, 1);
}

}  // namespace

void add_fight(const World& world, std::span<const CharacterId> cast, std::span<const Appearance> looks,
               float seconds_back, std::vector<PosedModel>& figures) {
  const std::vector<Name> teams = teams_of(world, cast);
  for (std::size_t i = 0; i < cast.size(); ++i) {
    const std::optional<CharacterView> view = world.character(cast[i]);
    if (!view) continue;
    const Appearance& look = looks[i];
    PosedModel& figure = figures[i];
    const float time = view->action.time - seconds_back;
    const Colour colour = colour_among(teams, view->team);
    if (colour != team_colours[0])
      figure.tint = Vec3((colour >> 16U) & 0xFFU, (colour >> 8U) & 0xFFU, colour & 0xFFU) / 255.0F;
    if (view->action.kind == Action::damaged || view->action.kind == Action::dead) {
      figure.tint = glm::mix(figure.tint, Vec3(1.5F, 0.12F, 0.1F), ramp(time, flash_seconds, 0));
    }
    if (view->health > 0 && (teams.size() > 1 || view->health < view->full_health)) {
      const Point top = (look.capsule.a.y > look.capsule.b.y ? look.capsule.a : look.capsule.b);
      figure.health = {top + Point(0, look.capsule.radius + 0.24F * size_of(look), 0), view->health / view->full_health,
                       colour};
    }
    add_warp_rings(view->action, time, look, figure.carried);
    if (!look.pose) continue;
    close_fists(*look.pose, figure);
    add_weapons(*view, look, figure.carried);
    add_trail(view->action, time, look, figure.carried);
  }
  for (const Arrow& arrow : world.arrows()) {
    const auto i = static_cast<std::size_t>(arrow.victim ? std::ranges::find(cast, arrow.victim) - cast.begin()
                                                         : std::ssize(cast));
    const std::optional<CharacterView> victim = i < cast.size() ? world.character(cast[i]) : std::nullopt;
    if (victim && looks[i].pose) {
      figures[i].carried.push_back(arrow_in_body(arrow, *victim, looks[i]));
    } else {
      figures.push_back(loose_arrow(arrow, seconds_back));
    }
  }
}

PosedModel ring_figure(Point centre, float radius) {
  return prop(ModelId::ring, centre, {Transform{}}, radius, glowing);
}

}  // namespace traceur::render
