// The stage of a tick in which characters hurt one another: blades, arrows and warps.
#include <algorithm>

#include "collision/segments.hpp"
#include "combat/blade_sweep.hpp"
#include "combat/combat_system.hpp"
#include "combat/swing_aim.hpp"

namespace traceur {
namespace {

// Metres: about twice what a blade, or an arrow's way on one tick, reaches.
constexpr double target_cell_size = 4;
// Seconds for which an arrow lasts: in flight, in the level, and in a character.
constexpr float longest_flight = 30;
constexpr float longest_in_level = 20;
constexpr float longest_in_victim = 3;
// In the victim's radii: how far from its axis an arrow stops. The body is thinner than the capsule.
constexpr float depth_in_victim = 0.2F;

// Past this many, the oldest that are stuck make way.
std::size_t most_arrows(const CombatWorld& world) { return 64 + 4 * world.fighters.size(); }

class Battle {
 public:
  explicit Battle(CombatSystem& system)
      : system_(system),
        movement_(system.movement),
        scene_(movement_.world.scene),
        characters_(movement_.state.characters),
        world_(system.state),
        field_(system.scratch) {}

  void run(bool level_changed) {
    const auto flies = [](const Arrow& arrow) { return !arrow.stuck; };
    if (!field_.strikers.empty() || std::ranges::any_of(world_.arrows, flies)) find_the_living();
    for (const std::uint32_t index : field_.strikers) {
      Character& character = characters_[index];
      const WeaponKind kind = weapon_of(character).kind;
      if (kind == WeaponKind::blade) system_.of(character).combat.striking ? swing(character) : aim(character);
      if (kind == WeaponKind::bow) shoot(character);
    }
    for (std::size_t i = 0; i < world_.arrows.size(); ++i) {
      if (!world_.arrows[i].stuck)
        fly(world_.arrows[i], world_.arrow_loads[i]);
      else
        ride(world_.arrows[i], level_changed);
    }
    land_blows();
    for (const std::uint32_t index : field_.strikers) {
      // A blow has ended the action of anyone whom it hit.
      Character& character = characters_[index];
      if (!system_.of(character).combat.striking) continue;
      if (system_.of(character).combat.action == Action::warp) warp(character);
      MovementContext context = movement_.context(character, 0);
      ActionPlayer(context, system_.of(character)).finish_action();
    }
    keep_arrows();
  }

 private:
  const Weapon& weapon_of(const Character& character) const {
    const Fighter& fighter = system_.of(character);
    return *fighter.loadout.weapon(fighter.combat.used);
  }

  // For one who may have been removed since it shot.
  Event& raise_for(CharacterId id, EventKind kind, const Name& name, Point place) {
    Event& event = movement_.context(characters_[id.index], 0).raise(kind, name);
    return event = {.kind = kind, .character = id, .name = name, .place = place};
  }

  void raise_impact(CharacterId id, const Name& weapon, const RayHit& hit, float speed) {
    Event& event = raise_for(id, EventKind::impact, weapon, hit.point);
    event.speed = speed;
    event.body = hit.source.body;
    event.surface = hit.source.surface;
  }

  Vec3 stride_of(const Character& character) const {
    return (character.motion.velocity + character.motion.carried) * movement_.world.tick_seconds;
  }

  void find_the_living() {
    field_.living.clear();
    field_.widest = 0;
    for (const Character& character : characters_) {
      if (!takes_up_room(character)) continue;
      field_.living.add(character.motion.position, character.id.index);
      const float lean = std::max(glm::length(flat(character.shape.a)), glm::length(flat(character.shape.b)));
      field_.widest = std::max(field_.widest, character.shape.radius + lean + glm::length(flat(stride_of(character))));
    }
    field_.living.index(target_cell_size);
  }

  bool may_hurt(CharacterId attacker, const Name& team, const Character& target) const {
    return target.id != attacker && (system_.friendly_fire || !(system_.of(target).combat.team == team));
  }

  // In the wind-up: at the nearest who is ahead, within reach and not behind a wall.
  void aim(Character& character) {
    // In the swinger's heights; the cosine of 50 degrees; and degrees a second.
    constexpr float reach = 1.15F;
    constexpr float ahead = 0.64F;
    constexpr float aiming_rate = 300;
    CombatState& combat = system_.of(character).combat;
    const float height = character.tuning.controller.height;
    const Vec3 forward = direction_of_yaw(character.motion.yaw);
    float nearest = reach;
    float dip = 0;
    field_.living.for_each_near(character.motion.position, reach * height + field_.widest, [&](std::uint32_t index) {
      const Character& target = characters_[index];
      const Vec3 way = Vec3(target.motion.position - character.motion.position) / height;
      const Capsule& shape = target.shape;
      const float distance = glm::length(flat(way));
      const float bottom = way.y + (std::min(shape.a.y, shape.b.y) - shape.radius) / height;
      const float top = way.y + (std::max(shape.a.y, shape.b.y) + shape.radius) / height;
      if (may_hurt(character.id, combat.team, target) && distance - shape.radius / height < nearest &&
          glm::dot(way, forward) > ahead * distance && top > -0.2F && bottom < 1.3F &&
          is_clear(scene_, character.filter, middle_of(character), middle_of(target))) {
        nearest = distance - shape.radius / height;
        dip = dip_toward(distance, bottom, top);
      }
      return true;
    });
    combat.is_aimed = nearest < reach;
    const float most = aiming_rate * movement_.world.tick_seconds;
    combat.dip += glm::clamp(dip - combat.dip, -most, most);
  }

  void swing(Character& character) {
    CombatState& combat = system_.of(character).combat;
    if (combat.has_rebounded) return;
    const MotionState& motion = character.motion;
    const Weapon& weapon = weapon_of(character);
    const Attack& attack = weapon.attacks[combat.attack];
    const SwingPlace from{combat.time_before, combat.position_before, combat.yaw_before};
    const SwingPlace to{combat.playhead.time(), motion.position, motion.yaw};
    for (std::size_t i = 0; i < attack.montage->windows.size(); ++i) {
      const NotifyWindow& window = attack.montage->windows[i];
      if (to.time <= window.begin || from.time >= window.end || !(window.name == hit_window)) continue;
      // A window that opens while another is open goes on with the same swing.
      if (combat.swing < 0 || window.begin >= attack.montage->windows[combat.swing].end) {
        combat.swing = static_cast<std::int8_t>(i);
        combat.struck.clear();
        combat.met_wall = false;
      }
      const float size = action_size(character, system_.of(character));
      cut(character, {attack, window, from, to, character.shape, size, weapon.radius, combat.dip});
    }
  }

  void cut(Character& character, const BladeSweep& sweep) {
    CombatState& combat = system_.of(character).combat;
    const Weapon& weapon = weapon_of(character);
    const Attack& attack = weapon.attacks[combat.attack];
    field_.living.for_each_near(character.motion.position, sweep.reach() + field_.widest, [&](std::uint32_t index) {
      const Character& target = characters_[index];
      if (combat.struck.full()) return false;
      if (!may_hurt(character.id, combat.team, target) || std::ranges::count(combat.struck, target.id) > 0) return true;
      const std::optional<Point> place = sweep.touch(capsule_of(target), scene_, character.filter);
      if (!place) return true;
      combat.struck.push_back(target.id);
      const Vec3 away = unit_or(flat(Vec3(target.motion.position - character.motion.position)),
                                direction_of_yaw(character.motion.yaw));
      const Vec3 push = away * (attack.push * action_size(character, system_.of(character)));
      field_.blows.push_back(
          {{attack.damage, character.id, weapon.name, push, away, true, attack.reaction, target.id, *place}});
      return true;
    });
    if (combat.met_wall) return;
    if (const std::optional<RayHit> hit = sweep.impact(scene_, character.filter)) {
      combat.met_wall = true;
      raise_impact(character.id, weapon.name, *hit, 0);
      // A wall to the side, or one behind its target, only turns it. The cosine is of 45 degrees.
      constexpr float square_on = 0.7F;
      if (!combat.is_aimed && glm::dot(hit->normal, direction_of_yaw(character.motion.yaw)) < -square_on)
        combat.has_rebounded = true;
    }
  }

  void shoot(Character& character) {
    const Weapon& bow = weapon_of(character);
    const Attack& attack = bow.attacks.front();
    const float draw = system_.of(character).combat.draw;
    MovementContext context = movement_.context(character, 0);
    Point start = ActionPlayer(context, system_.of(character)).muzzle();
    // A bow that is held through a wall shoots from the archer's side of it.
    if (!is_clear(scene_, character.filter, middle_of(character), start)) start = middle_of(character);
    world_.arrows.push_back({.serial = ++world_.arrows_shot,
                             .shooter = character.id,
                             .position = start,
                             .direction = system_.of(character).combat.direction,
                             .velocity = system_.of(character).combat.direction * (bow.arrow_speed * draw)});
    world_.arrow_loads.push_back({{bow.name, system_.of(character).combat.team, character.filter, attack.damage * draw,
                                   attack.push * draw, bow.arrow_gravity, bow.radius},
                                  attack.reaction});
    raise_for(character.id, EventKind::shot, bow.name, start).speed = bow.arrow_speed * draw;
  }

  void fly(Arrow& arrow, ArrowLoad& load) {
    ArrowFlight& flight = load.flight;
    const float seconds = movement_.world.tick_seconds;
    const Vec3 fall = world_up * (-flight.gravity * seconds);
    const Point from = arrow.position;
    // The mean speed makes the arc the same at every tick rate.
    const Point to = from + Point((arrow.velocity + fall / 2.0F) * seconds);
    arrow.velocity += fall;
    arrow.direction = unit_or(arrow.velocity, arrow.direction);
    arrow.position = to;
    arrow.age += seconds;

    const std::optional<RayHit> wall = level_in_way(scene_, movement_.state.bodies, flight.filter, from, to);
    float first = wall ? wall->fraction : unlimited;
    const Character* victim = nullptr;
    const double reach = glm::distance(from, to) / 2 + flight.radius + field_.widest;
    field_.living.for_each_near((from + to) / 2.0, reach, [&](std::uint32_t index) {
      const Character& target = characters_[index];
      if (!may_hurt(arrow.shooter, flight.team, target)) return true;
      // As the target saw it, so that one who runs across the way is hit at any tick rate.
      const Point start = from + Point(stride_of(target));
      const std::optional<float> share = share_to_touch(capsule_of(target), start, to, flight.radius);
      if (!share || *share >= first) return true;
      const Point place = glm::mix(start, to, static_cast<double>(*share));
      // The arrow's own width may reach through a thin wall.
      if (!is_clear(scene_, flight.filter, place, middle_of(target))) return true;
      first = *share;
      victim = &target;
      arrow.position = place;
      return true;
    });
    if (victim != nullptr) {
      pierce(arrow, load, *victim);
    } else if (wall) {
      raise_impact(arrow.shooter, flight.weapon, *wall, glm::length(arrow.velocity));
      arrow.position = wall->point;
      arrow.body = wall->source.body;
    } else {
      return;
    }
    arrow.stuck = true;
    arrow.velocity = Vec3(0.0F);
    arrow.age = 0;
  }

  void pierce(Arrow& arrow, ArrowLoad& load, const Character& victim) {
    ArrowFlight& flight = load.flight;
    const Vec3 push = unit_or(flat(arrow.direction), Vec3(0.0F)) * flight.push;
    field_.blows.push_back({{flight.damage, arrow.shooter, flight.weapon, push, arrow.direction, true, load.reaction,
                             victim.id, arrow.position},
                            static_cast<std::size_t>(&arrow - world_.arrows.data())});
    const Vec3 tip(arrow.position - victim.motion.position);
    const Vec3 gap = nearest_between(sphere(tip, 0), victim.shape).gap;
    const Vec3 sunk = tip - gap + at_most(gap, depth_in_victim * victim.shape.radius);
    const Vec3 forward = direction_of_yaw(victim.motion.yaw);
    arrow.victim = victim.id;
    flight.offset = into_frame(forward, sunk - (victim.shape.a + victim.shape.b) / 2.0F);
    flight.heading = into_frame(forward, arrow.direction);
  }

  // One that is stuck in the level goes with its body, and is gone when that is.
  void ride(Arrow& arrow, bool level_changed) {
    arrow.age += movement_.world.tick_seconds;
    if (arrow.victim) return;
    const Shift& shift = movement_.state.bodies.shift_of(arrow.body);
    arrow.position = shift(arrow.position);
    arrow.direction = shift.rotated(arrow.direction);
    if (!level_changed) return;
    constexpr float grip = 0.02F;  // metres
    TriangleCache& cache = movement_.workers.front().overflow;
    Surroundings level(scene_, {}, arrow.position, cache, cache);
    if (!level.deepest(sphere(level.to_local(arrow.position), grip))) arrow.age = longest_in_level;
  }

  void land_blows() {
    for (const auto& [blow, arrow] : field_.blows) {
      Character& target = characters_[blow.target.index];
      if (target.dead) continue;
      MovementContext context = movement_.context(target, 0);
      const std::optional<float> lost = system_.land(blow, context);
      if (!lost && arrow) world_.arrows[*arrow].age = longest_in_victim;
      if (!lost) continue;
      Event& event = raise_for(blow.attacker, EventKind::hit, blow.weapon, blow.place);
      event.amount = *lost;
      event.other = target.id;
    }
    field_.blows.clear();
  }

  bool is_taken(const Character& warper, Point feet) const {
    if (!system_.characters_collide) return false;
    const Capsule own = upright_capsule(warper.tuning.controller, false);
    bool taken = false;
    field_.living.for_each_near(feet, own.radius + field_.widest, [&](std::uint32_t index) {
      const Character& other = characters_[index];
      const Capsule shape = shifted(other.shape, Vec3(other.motion.position - feet));
      taken = index != warper.id.index && glm::length(nearest_between(own, shape).gap) < own.radius + shape.radius;
      return !taken;
    });
    return taken;
  }

  // The place is checked again, since the level may have changed. Where somebody stands, it tries round about.
  void warp(Character& character) {
    constexpr int tries = 8;
    MovementContext context = movement_.context(character, 0);
    const Warper warper = ActionPlayer(context, system_.of(character)).warper();
    const Point goal = system_.of(character).combat.destination;
    const float back = yaw_of(Vec3(character.motion.position - goal));
    const float aside = 3 * character.tuning.controller.radius;
    auto place = place_to_warp(warper, goal);
    const bool was_taken = place && is_taken(character, place->position);
    for (int i = 0; was_taken && i < tries; ++i) {
      place =
          place_to_warp(warper, goal + Point(direction_of_yaw(back + 360.0F * static_cast<float>(i) / tries) * aside));
      if (place && !is_taken(character, place->position)) break;
      place = tl::unexpected(no_room_to_warp);
    }
    if (!place) {
      context.raise(EventKind::warp_refused, place.error()).place = goal;
      return;
    }
    context.stand_at(*place);
    context.raise_teleport();
  }

  // Puts an arrow that is in a character where that one now is. Returns whether the arrow lasts.
  bool settle(Arrow& arrow, const ArrowFlight& flight) {
    if (!arrow.stuck) {
      return arrow.age < longest_flight && (arrow.velocity.y >= 0 || arrow.position.y > lowest_);
    }
    if (!arrow.victim) return arrow.age < longest_in_level;
    const Character* victim = movement_.find(arrow.victim);
    if (victim == nullptr || victim->dead) return false;
    const Vec3 forward = direction_of_yaw(victim->motion.yaw);
    arrow.position = middle_of(*victim) + Point(from_frame(forward, flight.offset));
    arrow.direction = from_frame(forward, flight.heading);
    return arrow.age < longest_in_victim;
  }

  void keep_arrows() {
    lowest_ = scene_.bounds().low.y - movement_.def.kill_depth;
    keep_if([&](Arrow& arrow, const ArrowFlight& flight) { return settle(arrow, flight); });
    for (const bool spare_flying : {true, false}) {
      if (world_.arrows.size() <= most_arrows(world_)) return;
      std::size_t surplus = world_.arrows.size() - most_arrows(world_);
      keep_if([&](const Arrow& arrow, const ArrowFlight&) {
        const bool goes = surplus > 0 && (arrow.stuck || !spare_flying);
        surplus -= goes ? 1 : 0;
        if (goes && !arrow.stuck)
          movement_.workers.front().diagnostics.note(Diagnostic::arrow_dropped, arrow.shooter.index, arrow.position);
        return !goes;
      });
    }
  }

  template <typename Keep>
  void keep_if(const Keep& keep) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < world_.arrows.size(); ++i) {
      if (!keep(world_.arrows[i], world_.arrow_loads[i].flight)) continue;
      if (kept != i) {
        world_.arrows[kept] = world_.arrows[i];
        world_.arrow_loads[kept] = std::move(world_.arrow_loads[i]);
      }
      ++kept;
    }
    world_.arrows.resize(kept);
    world_.arrow_loads.resize(kept);
  }

  CombatSystem& system_;
  MovementSystem& movement_;
  const Scene& scene_;
  Vector<Character>& characters_;
  CombatWorld& world_;
  CombatScratch& field_;
  /// The height below which an arrow has left the world.
  double lowest_ = 0;
};

}  // namespace

void CombatSystem::reserve() {
  const std::size_t characters = movement.state.characters.capacity();
  state.fighters.resize(movement.state.characters.size());
  // Everyone may shoot on one tick, before the oldest arrows make way.
  state.arrows.reserve(64 + 5 * characters);
  state.arrow_loads.reserve(state.arrows.capacity());
  scratch.living.provide_for(characters);
  scratch.strikers.reserve(characters);
  scratch.blows.reserve(64 + 2 * characters);
}

void CombatSystem::fight(bool level_changed) {
  scratch.strikers.clear();
  for (std::uint32_t index = 0; index < state.fighters.size(); ++index) {
    const Fighter& fighter = state.fighters[index];
    const bool winds_up = fighter.combat.action == Action::attack && fighter.combat.swing < 0 &&
                          is_awake(movement.state.characters[index]) &&
                          fighter.loadout.weapon(fighter.combat.used)->kind == WeaponKind::blade;
    if (fighter.combat.striking || winds_up) scratch.strikers.push_back(index);
  }
  if (!scratch.strikers.empty() || !state.arrows.empty()) Battle(*this).run(level_changed);
}

}  // namespace traceur
