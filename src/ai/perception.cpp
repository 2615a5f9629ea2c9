// Noticing a target or a noise, keeping it, and forgetting it.
#include <algorithm>
#include <utility>

#include "ai/brain.hpp"
#include "ai/character_nodes.hpp"

namespace traceur {
namespace {

// These bound the cost of one look into a crowd.
constexpr std::uint32_t most_considered = 64;
constexpr std::uint32_t nearest_tested = 3;

enum PerceivePort : std::uint8_t { sight, lose, angle, memory, target, visible, distance, last_seen };

struct Candidate {
  const Presence* body = nullptr;
  double distance = 0;
};

// The nearest hostile in view. One at random is tested too, so that a few behind a wall cannot hide the rest for ever.
const Presence* look_round(const Brain& brain, Random& random) {
  const Senses& senses = brain.mind.senses;
  const Vec3 forward = direction_of_yaw(brain.place.motion.yaw);
  const float least_cosine = senses.angle >= 180 ? -2.0F : cos_degrees(senses.angle);
  std::array<Candidate, nearest_tested + 1> candidates{};
  std::uint32_t in_view = 0;
  const auto consider = [&](const Roster::Member& other) {
    const Point way = other.body.position - brain.me.position;
    Candidate candidate{&other.body, glm::length(way)};
    if (candidate.distance > senses.sight || glm::dot(unit_or(flat(Vec3(way)), forward), forward) < least_cosine) {
      return true;
    }
    ++in_view;
    for (std::size_t i = 0; i < nearest_tested && candidate.body != nullptr; ++i) {
      if (candidates[i].body == nullptr || candidate.distance < candidates[i].distance) {
        std::swap(candidate, candidates[i]);
      }
    }
    if (candidate.body != nullptr && random.below(in_view - nearest_tested) == 0) candidates.back() = candidate;
    return in_view < most_considered;
  };
  brain.roster.for_each_near(brain.me.team, Roster::Side::hostile, brain.me.position, senses.sight, consider);
  for (const Candidate& candidate : candidates) {
    if (candidate.body != nullptr && brain.visible_part(*candidate.body, brain.me.position)) return candidate.body;
  }
  return nullptr;
}

void change_target(MindState& mind, CharacterId id) {
  if (mind.target == id) return;
  mind.target = id;
  mind.focus = {};
  mind.claim = {};
}

void note_sighting(MindState& mind, const Presence& other, double time) {
  change_target(mind, other.id);
  mind.seen_at = time;
  mind.seen_place = other.position;
}

void update_target(Brain& brain, double time, Random& random) {
  MindState& mind = brain.mind;
  if (std::exchange(mind.noticed_hit, brain.combat.hit_on) != brain.combat.hit_on) {
    const Presence* attacker = brain.find(brain.combat.last_attacker);
    if (attacker != nullptr && attacker->team != brain.me.team) note_sighting(mind, *attacker, time);
  }
  const Presence* known = brain.find(mind.target);
  // Either may have changed sides.
  if (known != nullptr && known->team == brain.me.team) known = nullptr;
  // It keeps track of a target whichever way it has to turn.
  mind.visible = known != nullptr && glm::distance(known->position, brain.me.position) <= mind.senses.lose &&
                 brain.visible_part(*known, brain.me.position);
  const bool just_revealed = known != nullptr && mind.seen_at == time;
  // Its memory counts from when it gets to where it last saw the target.
  const Agent& agent = brain.agent;
  if (agent.status == GoalStatus::moving && !agent.route.empty() && agent.goal.place == mind.seen_place)
    mind.seen_at = time;
  const Presence* seen = mind.visible ? known : just_revealed ? nullptr : look_round(brain, random);
  if (seen != nullptr) {
    mind.visible = true;
    note_sighting(mind, *seen, time);
  } else if (known == nullptr || time - mind.seen_at > mind.senses.memory) {
    change_target(mind, {});
  }
}

NodeStatus perceive(NodeCall& call) {
  Brain& brain = brain_of(call);
  MindState& mind = brain.mind;
  mind.senses = {distance_in(call, sight), std::max(distance_in(call, lose), distance_in(call, sight)),
                 std::min(180.0F, std::max(0.0F, call.get<float>(angle).value_or(0.0F))),
                 call.get<float>(memory).value_or(0.0F)};
  update_target(brain, call.time(), call.random());
  call.set(visible, mind.visible);
  if (const Presence* known = brain.find(mind.target)) {
    call.set(target, known->id);
    call.set(distance, static_cast<float>(glm::distance(brain.known_place(*known), brain.me.position)));
    call.set(last_seen, mind.seen_place);
  } else {
    call.set(target, {});
    call.set(distance, {});
  }
  return NodeStatus::success;
}

NodeStatus listen(NodeCall& call) {
  Brain& brain = brain_of(call);
  MindState& mind = brain.mind;
  const bool is_on_its_way = brain.agent.status == GoalStatus::moving && mind.noise == brain.agent.goal.place;
  if (is_on_its_way) mind.heard_at = call.time();
  if (mind.target || call.time() - mind.heard_at > call.get<float>(0).value_or(0.0F)) mind.noise.reset();
  call.set(1, mind.noise ? TreeValue(*mind.noise) : TreeValue());
  return NodeStatus::success;
}

NodeStatus focus(NodeCall& call) {
  Brain& brain = brain_of(call);
  const Presence* other = brain.find(call, 0);
  brain.mind.focus = other != nullptr ? other->id : CharacterId{};
  return NodeStatus::success;
}

}  // namespace

void add_perception_nodes(std::vector<NodeKind>& kinds) {
  kinds.push_back(
      {.name = "Perceive",
       .role = NodeKind::Role::service,
       .ports = {amount_port("sight", "6", "Metres within which it notices a hostile", longest_range),
                 amount_port("lose", "8", "Metres beyond which it loses sight of one", longest_range),
                 amount_port("angle", "60", "Degrees that it sees to either side of its facing", 180),
                 amount_port(
                     "memory", "2",
                     "Seconds for which it keeps a target out of sight, once it is not on its way to where that was",
                     86400),
                 output_port("target", ValueType::character, "{target}", "Unset while it has none"),
                 output_port("visible", ValueType::flag, "", "Whether the target is in sight"),
                 output_port("distance", ValueType::number, "", "Metres to the target"),
                 output_port("last_seen", ValueType::place, "", "Where a target last was in sight")},
       .tick = perceive,
       .description = "Finds a target, and keeps it until it is forgotten"});
  kinds.push_back(
      {.name = "Listen",
       .role = NodeKind::Role::service,
       .ports = {amount_port("memory", "2", "Seconds for which it keeps a noise that it is not going to", 86400),
                 output_port("noise", ValueType::place, "{noise}", "Unset while it has none, or has a target")},
       .tick = listen,
       .description = "Keeps the place of the last noise that it heard"});
  kinds.push_back({.name = "Focus",
                   .ports = {{"target", ValueType::character, "", "Left out, it faces the way that it goes"}},
                   .tick = focus,
                   .description = "Keeps facing a character from now on"});
}

}  // namespace traceur
