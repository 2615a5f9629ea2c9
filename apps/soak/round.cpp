#include "soak/round.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "soak/clutter.hpp"

namespace traceur::soak {
namespace {

constexpr double round_seconds = 30;
// A party keeps within about this many metres of its home, so that its members meet one another and its bodies.
constexpr float roaming = 8;
constexpr std::size_t party_size = 8;
// A round builds its scene afresh, so a large level gets more parties to be worth that.
constexpr std::size_t triangles_per_party = 5000;
constexpr std::size_t max_parties = 32;

Vec2 heading(float yaw) { return {sin_degrees(yaw), cos_degrees(yaw)}; }

Point random_floor(const Venue& venue, Random& random) {
  const double area = venue.floors.back().first * random.between(0, 0.9999F);
  const auto floor = std::ranges::lower_bound(venue.floors, area, {}, &std::pair<double, std::uint32_t>::first);
  const Mesh& mesh = venue.level.mesh;
  const auto [a, b, c] = mesh.triangles[floor->second];
  const Point on_edge = glm::mix(mesh.vertices[b], mesh.vertices[c], double{random.between(0, 1)});
  return glm::mix(mesh.vertices[a], on_edge, std::sqrt(double{random.between(0, 1)}));
}

// A floor near `home` if one turns up, and otherwise the nearest that did.
Point floor_near(const Venue& venue, Point home, Random& random) {
  Point best = random_floor(venue, random);
  for (int tries = 0; tries < 200 && glm::distance(best, home) > roaming; ++tries) {
    const Point place = random_floor(venue, random);
    if (glm::distance(place, home) < glm::distance(best, home)) best = place;
  }
  return best;
}

ScenarioCharacter random_character(const Venue& venue, Point home, bool may_think, Random& random) {
  static const std::vector<WeaponRef> weapons = default_weapons();
  ScenarioCharacter character;
  CharacterDef& def = character.def;
  def.position = floor_near(venue, home, random);
  def.yaw = random.between(-180, 180);
  def.team = random.chance(0.5F) ? Name("red") : Name("blue");
  def.weapons = weapons;
  if (random.chance(0.25F)) def.tuning.controller = scaled(ControllerSettings{}, random.between(0.55F, 1.7F));
  if (random.chance(0.2F)) def.tuning.controller.air_jumps = static_cast<int>(1 + random.below(2));
  if (!may_think) return character;
  if (random.chance(0.5F)) {
    character.goal = floor_near(venue, home, random);
  } else {
    const TreeSource source = random.chance(0.5F) ? melee_tree() : ranged_tree();
    def.behavior.tree = Tree::create(source, character_nodes()).value();
  }
  return character;
}

// `homes` gets one place for each character.
Stage random_stage(const Venue& venue, std::vector<Point>& homes, Random& random) {
  Stage stage{{.seconds = round_seconds}, {venue.level}};
  Scenario& scenario = stage.scenario;
  constexpr std::array rates{20.0F, 30.0F, 30.0F, 60.0F, 60.0F, 60.0F, 60.0F, 144.0F};
  scenario.tick_rate = rates.at(random.below(rates.size()));
  scenario.seed = random.below(1000000);
  scenario.kill_depth = 10;
  const bool has_bodies = random.chance(0.5F);
  // Building a navigation mesh costs more than all the rest of a round.
  const bool has_thinkers = random.chance(0.05F);
  if (has_thinkers && random.chance(0.5F)) scenario.navigation_work = WorldDef{}.navigation_work;
  if (!venue.level.materials.empty() && !venue.level.materials.front().name.empty() && random.chance(0.2F)) {
    const SurfaceDef surface{.friction = random.between(0.1F, 2),
                             .speed = random.between(0.7F, 1.5F),
                             .belt = random.chance(0.5F) ? Vec3(random_offset(random, 0.3F)) : Vec3(0.0F)};
    scenario.surfaces.push_back({venue.level.materials.front().name, surface});
  }
  homes.clear();
  const std::size_t parties = std::min(1 + venue.level.mesh.triangles.size() / triangles_per_party, max_parties);
  for (std::size_t party = 0; party < parties; ++party) {
    const Point home = random_floor(venue, random);
    for (std::uint32_t left = has_bodies ? 1 + random.below(4) : 0; left > 0; --left) {
      stage.levels.push_back(random_body(random, floor_near(venue, home, random)));
      const std::optional<BodyPlacement> place = stage.levels.back().track.at(0);
      if (has_thinkers && place && random.chance(0.5F))
        scenario.volumes.push_back({random.chance(0.5F) ? door_volume : lift_volume, place->position, {3, 6, 3}});
    }
    for (std::size_t i = 0; i < party_size; ++i) {
      scenario.characters.push_back(random_character(venue, home, has_thinkers && party == 0 && i < 3, random));
      scenario.characters.back().name = fmt::format("c{}", homes.size());
      homes.push_back(home);
    }
  }
  return stage;
}

// Gives the characters their input, and hits, throws and teleports them. The player writes it all into its scenario.
class Puppeteer {
 public:
  Puppeteer(const Venue& venue, ScenarioPlayer& player, std::vector<Point> homes, Random& random)
      : venue_(venue), player_(player), random_(random), homes_(std::move(homes)), next_(homes_.size()) {}

  void act() {
    for (std::size_t i = 0; i < next_.size(); ++i) {
      if (player_.time() < next_[i]) continue;
      // Now and then it holds one input for long enough to show that it is stuck.
      const float longest = random_.chance(0.15F) ? 3.0F : 0.9F;
      next_[i] = player_.time() + random_.between(0, longest);
      const CharacterView view = view_of(i);
      interfere(i, view);
      const ScenarioCharacter& character = player_.scenario().characters[i];
      if (!character.def.behavior.tree && !character.goal) player_.steer(i, random_input(i, view_of(i)));
    }
  }

 private:
  CharacterView view_of(std::size_t character) const {
    return player_.world().character(player_.characters()[character]).value_or(CharacterView{});
  }
  std::size_t someone_near(std::size_t character) {
    return character / party_size * party_size + random_.below(party_size);
  }

  // An event that is refused, as a teleport into rock is, leaves no trace.
  void interfere(std::size_t character, const CharacterView& view) {
    ScenarioEvent event{.target = character};
    if (random_.chance(view.state == State::dead ? 0.5F : 0.03F)) {
      event.position = floor_near(venue_, homes_[character], random_);
      if (random_.chance(0.2F)) event.position = view_of(someone_near(character)).motion.position;
      if (random_.chance(0.4F)) event.position.y += random_.between(-1, 9);
      (void)player_.perform(event);
    } else if (random_.chance(0.05F)) {
      event.kind = ScenarioEvent::Kind::damage;
      event.amount = random_.between(0, 40);
      event.attacker = someone_near(character);
      (void)player_.perform(event);
    } else if (random_.chance(0.05F)) {
      using enum ScenarioEvent::Kind;
      constexpr std::array kinds{heal, launch, impulse, wind, montage, layer, look_at, knock_down};
      event.kind = kinds.at(random_.below(kinds.size()));
      event.amount = random_.between(0, 40);
      // A wind that outdid its walk would pin it to a wall, which looks like being stuck.
      event.velocity = Vec3(random_offset(random_, event.kind == wind ? 0.3F : 8));
      event.montage = event.layer.clip = "damaged";
      event.look = {view_of(someone_near(character)).motion.position};
      (void)player_.perform(event);
    }
  }

  float random_yaw(std::size_t character, const CharacterView& view) {
    const Point feet = view.motion.position;
    const std::vector<PathDef>& paths = venue_.level.paths;
    if (!paths.empty() && random_.chance(0.6F)) {
      for (const PathDef& path : paths) {
        const Vec3 to_start(path.points.front() - feet);
        const Vec3 along = path.facing != Vec2(0.0F) ? on_ground(path.facing) : Vec3(path.points.back() - feet);
        if (glm::length(to_start) < 3) return yaw_of(glm::length(flat(to_start)) > 1 ? to_start : along);
      }
    }
    const bool strayed = glm::distance(feet, homes_[character]) > roaming;
    const float about = strayed ? yaw_of(Vec3(homes_[character] - feet)) : view.motion.yaw;
    if (!strayed && random_.chance(0.2F)) return 90.0F * static_cast<float>(random_.below(4));
    const float spread = strayed || random_.chance(0.5F) ? 45 : 180;
    return about + random_.between(-spread, spread);
  }

  Input random_input(std::size_t character, const CharacterView& view) {
    Input input{.move = heading(random_yaw(character, view))};
    if (random_.chance(0.2F)) input.move *= random_.chance(0.5F) ? 0 : random_.between(0, 1);
    if (random_.chance(0.1F)) input.face = heading(random_.between(0, 360));
    input.gait = static_cast<Gait>(random_.below(3));
    input.traverse = random_.chance(0.75F);
    input.crouch = random_.chance(0.1F);
    input.jump = random_.chance(0.25F);
    input.cut_jump = random_.chance(0.3F);
    input.drop = random_.chance(0.1F);
    input.attack = random_.chance(0.1F);
    input.backstep = random_.chance(0.03F);
    input.draw = random_.chance(0.04F);
    if (random_.chance(0.05F)) input.equip = view.weapons[random_.below(std::uint32_t(view.weapons.size()))]->name;
    if (input.attack || input.draw) {
      const Point target = view_of(someone_near(character)).motion.position;
      input.aim = target + (random_.chance(0.5F) ? Point(0, 1, 0) : random_offset(random_, 4));
    }
    return input;
  }

  const Venue& venue_;
  ScenarioPlayer& player_;
  Random& random_;
  std::vector<Point> homes_;
  /// Seconds at which each character next gets a turn.
  std::vector<double> next_;
};

Result<Round> play(const Venue& venue, Random& random, const Tamper& tamper) {
  if (venue.floors.empty()) return fail("it has no floor to stand on");
  std::vector<Point> homes;
  Result<ScenarioPlayer> player = ScenarioPlayer::create(random_stage(venue, homes, random));
  // A random place may have no room.
  for (int tries = 0; !player && tries < 20; ++tries)
    player = ScenarioPlayer::create(random_stage(venue, homes, random));
  if (!player) return tl::unexpected(player.error());

  Puppeteer puppeteer(venue, *player, std::move(homes), random);
  Watch watch(*player, venue.reference);
  Round round;
  while (!player->finished() && !round.failure) {
    puppeteer.act();
    if (const Result<> stepped = player->step(); !stepped) return tl::unexpected(stepped.error());
    if (tamper) tamper(*player);
    if (std::optional<Fault> fault = watch.check()) {
      round.failure = {{player->scenario(), {player->levels().begin(), player->levels().end()}}, std::move(*fault)};
    }
  }
  round.states = watch.states();
  return round;
}

}  // namespace

Venue::Venue(Level from) : level(std::move(from)), reference(std::make_shared<const Reference>(level.mesh)) {
  // A stage copies its level, and nobody looks at this one.
  level.scenery.reset();
  double area = 0;
  for (std::uint32_t i = 0; i < level.mesh.triangles.size(); ++i) {
    const auto [a, b, c] = level.mesh.triangles[i];
    const std::vector<Point>& corners = level.mesh.vertices;
    const Point across = glm::cross(corners[b] - corners[a], corners[c] - corners[a]);
    // Triangles may be wound either way, so the undersides are among them. From those a character falls, or is lifted.
    if (std::abs(across.y) > 0.7 * glm::length(across)) floors.emplace_back(area += std::abs(across.y), i);
  }
}

Result<Round> play_round(const Venue* venue, std::uint64_t seed, const Tamper& tamper) {
  Random random(Random(seed).next());
  return venue != nullptr ? play(*venue, random, tamper) : play(Venue(random_clutter(random)), random, tamper);
}

}  // namespace traceur::soak
