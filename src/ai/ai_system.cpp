#include "ai/ai_system.hpp"

#include <algorithm>

#include "ai/brain.hpp"
#include "ai/character_nodes.hpp"

namespace traceur {
namespace {

Presence presence_of(const Character& character, const Fighter& fighter) {
  const Capsule& shape = character.shape;
  return {character.id,
          character.motion.position,
          character.motion.velocity + character.motion.carried,
          std::max(shape.a.y, shape.b.y) + shape.radius,
          character.tuning.controller.radius,
          fighter.health,
          fighter.combat.team};
}

/// One character's thinking, for one tick or one call.
class WorldBrain final : public Brain {
 public:
  WorldBrain(AiSystem& ai, Character& character, std::size_t worker, const Presence& own, const Roster& others)
      : Brain({own,
               others,
               ai.of(character).behavior.patrol,
               ai.combat.of(character).loadout.weapons,
               ai.combat.of(character).combat,
               {ai.movement.world.scene, character.filter, character.tuning.controller, character.motion,
                ai.movement.workers[worker].overflow},
               (*ai.movement.state.modes)[character.mode].flags.actions,
               ai.of(character).mind,
               ai.navigation.of(character),
               character.input}),
        ai_(ai),
        character_(character),
        instance_(ai.of(character)),
        worker_(worker) {}

  std::optional<Point> nearest_on_mesh(Point point, float reach) override {
    return ai_.navigation.nearest_on_mesh(character_, worker_, point, reach);
  }
  std::optional<Point> random_on_mesh(Point around, float radius, Random& random) override {
    return ai_.navigation.random_on_mesh(character_, worker_, around, radius, random);
  }

  void tick_tree() { tree().tick(instance_.tree_state, time(), static_cast<Thinker*>(this)); }
  bool stop_tree() { return tree().stop(instance_.tree_state, time(), static_cast<Thinker*>(this)); }

  void set_activity(const Name& activity, bool hold) {
    if (instance_.activity) tree().set(instance_.tree_state, *instance_.activity, activity, hold);
  }

  void stand_still() {
    if (agent.status != GoalStatus::none) stop(agent);
    controls = {};
    mind.victim = {};
  }

  /// Drops every task, and whatever they had set going.
  void start_afresh(const Name& activity) {
    mind.stopping = !stop_tree();
    stand_still();
    mind.claim = {};
    set_activity(activity, activity == hit_activity);
  }

 private:
  const Tree& tree() const { return *instance_.behavior.tree; }
  double time() const { return static_cast<double>(ai_.movement.tick_of(character_)) / ai_.movement.def.tick_rate; }

  AiSystem& ai_;
  Character& character_;
  TreeInstance& instance_;
  std::size_t worker_;
};

Name activity_of(const AiSystem& ai, const Character& character) {
  const Action action = ai.combat.of(character).combat.action;
  const TreeInstance& instance = ai.of(character);
  // A blow lands, and a reaction ends, after the thinking stage of a tick.
  if (action == Action::damaged) return hit_activity;
  if (instance.mind.reeling || character.dead) return wait_activity;
  if (instance.activity) {
    const TreeValue value = instance.behavior.tree->get(instance.tree_state, *instance.activity);
    const Name* name = std::get_if<Name>(&value);
    return name != nullptr ? *name : wait_activity;
  }
  if (action != Action::none) return action == Action::warp ? "avoid" : "action";
  if (ai.navigation.of(character).status != GoalStatus::moving) return wait_activity;
  return instance.mind.target ? "approach" : "patrol";
}

void think_for(AiSystem& ai, Character& character, std::size_t worker) {
  const Fighter& fighter = ai.combat.of(character);
  MindState& mind = ai.of(character).mind;
  const bool dormant = character.dead || !(*ai.movement.state.modes)[character.mode].flags.simulated;
  const bool reeling = fighter.combat.action == Action::damaged;
  const bool changed = dormant != mind.dormant || reeling != mind.reeling;
  // Characters take turns, so that each tick has its share of the thinking.
  const bool has_turn = (ai.movement.tick_of(character) + character.turn) % mind.period == 0;
  if (!changed && !has_turn && !reeling && !mind.facing) return;

  const Presence own = presence_of(character, fighter);
  WorldBrain brain(ai, character, worker, own, ai.roster);
  mind.dormant = dormant;
  mind.reeling = reeling;
  if (changed) brain.start_afresh(reeling ? hit_activity : wait_activity);
  if (dormant) {
    mind.target = mind.focus = {};
    mind.facing = mind.visible = false;
    if (!changed && mind.stopping) mind.stopping = !brain.stop_tree();
    return;
  }
  if (changed ? reeling : has_turn) brain.tick_tree();
  if (reeling) {
    brain.stand_still();
  } else {
    brain.steer();
  }
}

}  // namespace

Result<> validate(const Behavior& behavior) {
  if (Result<> checked = check_range("think_interval", behavior.think_interval, 0, 10, "s"); !checked) return checked;
  const std::vector<Point>& points = behavior.patrol.points;
  if (points.size() > Patrol::max_points) {
    return fail("a patrol has " + std::to_string(Patrol::max_points) + " points at most");
  }
  if (!std::ranges::all_of(points, is_finite<Point>)) return fail("a point of the patrol is not finite");
  const std::optional<std::size_t> key = behavior.tree ? behavior.tree->find_key(activity_key) : std::nullopt;
  if (key && behavior.tree->keys()[*key].type != ValueType::name) {
    return fail("the tree's key \"activity\" must hold a name, such as \"patrol\"");
  }
  return {};
}

void AiSystem::reserve() {
  state.instances.resize(movement.state.characters.size());
  if (state.has_thinkers) roster.provide_for(state.instances.size());
}

void AiSystem::add_weapons_for(const Behavior& behavior, std::vector<WeaponRef>& weapons) {
  if (!behavior.tree) return;
  if (built_in_weapons.empty()) built_in_weapons = default_weapons();
  for (const Name& name : weapons_used_by(*behavior.tree)) {
    const auto is_it = [&](const WeaponRef& weapon) { return weapon && weapon->name == name; };
    if (weapons.size() >= Weapon::max_carried || std::ranges::any_of(weapons, is_it)) continue;
    if (WeaponRef weapon = find_weapon(built_in_weapons, name)) weapons.push_back(std::move(weapon));
  }
}

void AiSystem::give_behavior(Character& character, const Behavior& behavior) {
  TreeInstance& instance = of(character);
  MindState& mind = instance.mind;
  if (instance.behavior.tree) {
    // The world's roster holds only during a tick.
    const Roster nobody;
    const Presence own = presence_of(character, combat.of(character));
    WorldBrain(*this, character, 0, own, nobody).start_afresh(wait_activity);
  }
  instance = {.behavior = behavior};
  if (!behavior.tree) return;
  // An interval such as 0.1 s is not exactly six sixtieths, and must not slip to seven.
  constexpr float rounding_allowance = 1e-3F;
  const float ticks = std::ceil(behavior.think_interval * movement.def.tick_rate - rounding_allowance);
  mind.period = static_cast<std::uint32_t>(std::max(ticks, 1.0F));
  mind.home = character.motion.position;
  mind.noticed_hit = combat.of(character).combat.hit_on;
  instance.activity = behavior.tree->find_key(activity_key);
  instance.tree_state = Vector<std::byte>(behavior.tree->state_size(), movement.def.allocator);
  const std::uint64_t own_seed = std::uint64_t{character.id.generation} << 32U | character.id.index;
  behavior.tree->start(instance.tree_state, Random(Random(state.seed).next() ^ own_seed).next());
  if (instance.activity) behavior.tree->set(instance.tree_state, *instance.activity, wait_activity);
  state.has_thinkers = true;
  reserve();
}

void AiSystem::think() {
  if (!state.has_thinkers) return;
  roster.clear();
  for (const Character& character : movement.state.characters) {
    if (takes_up_room(character)) roster.add({presence_of(character, combat.of(character)), of(character).mind.claim});
  }
  roster.index();
  movement.for_each_character(MovementSystem::Queries::seldom, [this](Character& character, std::size_t worker) {
    if (of(character).mind.period != 0) think_for(*this, character, worker);
  });
}

void AiSystem::hear(const Noise& noise) {
  const Character* source = movement.find(noise.source);
  for (const Character& character : movement.state.characters) {
    MindState& mind = of(character).mind;
    if (!takes_up_room(character) || mind.period == 0) continue;
    if (source != nullptr && combat.of(*source).combat.team == combat.of(character).combat.team) continue;
    const Point ear = character.motion.position + Point(character.shape.b);
    const double distance = glm::distance(ear, noise.place);
    if (distance > noise.radius) continue;
    // A noise is usually on a surface, which must not count as being in the way.
    const Point clear = noise.place + Point(at_most(Vec3(ear - noise.place), character.shape.radius));
    if (distance > noise.radius * noise.muffled && !is_clear(movement.world.scene, character.filter, ear, clear))
      continue;
    mind.noise = noise.place;
    mind.heard_at = static_cast<double>(movement.tick_of(character)) / movement.def.tick_rate;
  }
}

MindView AiSystem::view_of(const Character& character) const {
  const TreeInstance& instance = of(character);
  if (!instance.behavior.tree) return {};
  return {instance.behavior.tree.get(), instance.tree_state, activity_of(*this, character), instance.mind.target,
          instance.mind.focus};
}

}  // namespace traceur
