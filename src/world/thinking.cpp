#include "world/thinking.hpp"

#include <algorithm>

#include "ai/brain.hpp"
#include "ai/character_nodes.hpp"
#include "world/navigating.hpp"

namespace traceur {
namespace {

Presence presence_of(const Character& character) {
  const CharacterState& state = character.state;
  const Capsule& shape = state.shape;
  return {character.id,
          state.motion.position,
          state.motion.velocity + state.motion.carried,
          std::max(shape.a.y, shape.b.y) + shape.radius,
          character.tuning.controller.radius,
          state.health,
          state.combat.team};
}

/// One character's thinking, for one tick or one call.
class WorldBrain final : public Brain {
 public:
  WorldBrain(Simulation& simulation, Character& character, Worker& worker, const Presence& own, const Roster& others)
      : Brain({own,
               others,
               character.tree_instance.behavior.patrol,
               character.loadout.weapons,
               character.state.combat,
               {*simulation.scene, character.state.filter, character.tuning.controller, character.state.motion,
                worker.overflow},
               character.state.driver == Driver::controller,
               character.state.mind,
               character.state.agent,
               character.state.input}),
        simulation_(simulation),
        character_(character),
        worker_(worker) {}

  std::optional<Point> nearest_on_mesh(Point point, float reach) override {
    return traceur::nearest_on_mesh(simulation_, character_, worker_, point, reach);
  }
  std::optional<Point> random_on_mesh(Point around, float radius, Random& random) override {
    return traceur::random_on_mesh(simulation_, character_, worker_, around, radius, random);
  }

  void tick_tree() { tree().tick(character_.tree_instance.tree_state, time(), static_cast<Thinker*>(this)); }
  bool stop_tree() { return tree().stop(character_.tree_instance.tree_state, time(), static_cast<Thinker*>(this)); }

  void set_activity(const Name& activity, bool hold) {
    TreeInstance& tree_instance = character_.tree_instance;
    if (tree_instance.activity) tree().set(tree_instance.tree_state, *tree_instance.activity, activity, hold);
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
  const Tree& tree() const { return *character_.tree_instance.behavior.tree; }
  double time() const {
    return static_cast<double>(simulation_.tick_of(character_.state)) / simulation_.state.tick_rate;
  }

  Simulation& simulation_;
  Character& character_;
  Worker& worker_;
};

Name activity_of(const Character& character) {
  const CharacterState& state = character.state;
  // A blow lands, and a reaction ends, after the thinking stage of a tick.
  if (state.combat.action == Action::damaged) return hit_activity;
  if (state.mind.reeling || state.dead) return wait_activity;
  const TreeInstance& tree_instance = character.tree_instance;
  if (tree_instance.activity) {
    const TreeValue value = tree_instance.behavior.tree->get(tree_instance.tree_state, *tree_instance.activity);
    const Name* name = std::get_if<Name>(&value);
    return name != nullptr ? *name : wait_activity;
  }
  if (state.combat.action != Action::none) return state.combat.action == Action::warp ? "avoid" : "action";
  if (state.agent.status != GoalStatus::moving) return wait_activity;
  return state.mind.target ? "approach" : "patrol";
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

void add_weapons_for(Simulation& simulation, const Behavior& behavior, std::vector<WeaponRef>& weapons) {
  if (!behavior.tree) return;
  if (simulation.default_weapons.empty()) simulation.default_weapons = default_weapons();
  for (const Name& name : weapons_used_by(*behavior.tree)) {
    const auto is_it = [&](const WeaponRef& weapon) { return weapon && weapon->name == name; };
    if (weapons.size() >= Weapon::max_carried || std::ranges::any_of(weapons, is_it)) continue;
    if (WeaponRef weapon = find_weapon(simulation.default_weapons, name)) weapons.push_back(std::move(weapon));
  }
}

void give_behavior(Simulation& simulation, Character& character, const Behavior& behavior) {
  MindState& mind = character.state.mind;
  TreeInstance& tree_instance = character.tree_instance;
  if (tree_instance.behavior.tree) {
    // The world's roster holds only during a tick.
    const Roster nobody;
    const Presence own = presence_of(character);
    WorldBrain(simulation, character, simulation.workers.front(), own, nobody).start_afresh(wait_activity);
  }
  mind = {};
  tree_instance = {behavior};
  if (!behavior.tree) return;
  // An interval such as 0.1 s is not exactly six sixtieths, and must not slip to seven.
  constexpr float rounding_allowance = 1e-3F;
  const float ticks = std::ceil(behavior.think_interval * simulation.state.tick_rate - rounding_allowance);
  mind.period = static_cast<std::uint32_t>(std::max(ticks, 1.0F));
  mind.home = character.state.motion.position;
  mind.noticed_hit = character.state.combat.hit_on;
  tree_instance.activity = behavior.tree->find_key(activity_key);
  tree_instance.tree_state = Vector<std::byte>(behavior.tree->state_size(), simulation.def.allocator);
  const std::uint64_t own_seed = std::uint64_t{character.id.generation} << 32U | character.id.index;
  behavior.tree->start(tree_instance.tree_state, Random(Random(simulation.state.seed).next() ^ own_seed).next());
  if (tree_instance.activity) behavior.tree->set(tree_instance.tree_state, *tree_instance.activity, wait_activity);
  simulation.state.has_thinkers = true;
  simulation.roster.provide_for(simulation.state.characters.size());
}

bool gather_roster(Simulation& simulation) {
  if (!simulation.state.has_thinkers) return false;
  Roster& roster = simulation.roster;
  roster.clear();
  for (const Character& character : simulation.state.characters) {
    if (character.present && !character.state.dead) roster.add({presence_of(character), character.state.mind.claim});
  }
  roster.index();
  return true;
}

void think(Simulation& simulation, Character& character, Worker& worker) {
  const CharacterState& state = character.state;
  MindState& mind = character.state.mind;
  const bool dormant = state.dead || state.driver == Driver::game;
  const bool reeling = state.combat.action == Action::damaged;
  const bool changed = dormant != mind.dormant || reeling != mind.reeling;
  // Characters take turns, so that each tick has its share of the thinking.
  const bool has_turn = (simulation.tick_of(state) + state.turn) % mind.period == 0;
  if (!changed && !has_turn && !reeling && !mind.facing) return;

  const Presence own = presence_of(character);
  WorldBrain brain(simulation, character, worker, own, simulation.roster);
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

MindView mind_of(const Character& character) {
  const TreeInstance& tree_instance = character.tree_instance;
  if (!tree_instance.behavior.tree) return {};
  const MindState& mind = character.state.mind;
  return {tree_instance.behavior.tree.get(), tree_instance.tree_state, activity_of(character), mind.target, mind.focus};
}

Result<> World::set_behavior(CharacterId id, const Behavior& behavior) {
  Character* character = simulation_->find(id);
  if (character == nullptr) return fail(no_character);
  if (Result<> checked = validate(behavior); !checked) return checked;
  add_weapons_for(*simulation_, behavior, character->loadout.weapons);
  give_behavior(*simulation_, *character, behavior);
  return {};
}

Result<> World::set_key(CharacterId id, std::string_view key, const TreeValue& value) {
  Character* character = simulation_->find(id);
  if (character == nullptr) return fail(no_character);
  TreeInstance& tree_instance = character->tree_instance;
  const TreeRef& tree = tree_instance.behavior.tree;
  const std::optional<std::size_t> index = tree ? tree->find_key(key) : std::nullopt;
  if (!index) return fail("the character has no tree with the key \"" + std::string(key) + "\"");
  if (index == tree_instance.activity && character->state.mind.reeling) return {};
  if (!tree->set(tree_instance.tree_state, *index, value)) {
    return fail("the key \"" + std::string(key) + "\" has another type");
  }
  return {};
}

}  // namespace traceur
