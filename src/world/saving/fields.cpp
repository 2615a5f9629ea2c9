// A type's transfer() is found by its argument, so those that no other file needs are static, and in no namespace of
// their own.
#include "world/saving/fields.hpp"

#include <algorithm>

#include "traceur/core/text.hpp"

namespace traceur {

// Motion.

void transfer(Archive& archive, Filter& filter) { TRACEUR_ALL_FIELDS(archive, filter, layers); }
void transfer(Archive& archive, Capsule& shape) { TRACEUR_ALL_FIELDS(archive, shape, a, b, radius); }

static void transfer(Archive& archive, Source& source) {
  TRACEUR_ALL_FIELDS(archive, source, body, triangle, surface, climbable);
}

static void transfer(Archive& archive, Ground& ground) { TRACEUR_ALL_FIELDS(archive, ground, point, normal, source); }

void transfer(Archive& archive, Input& input) {
  auto& [move, face, gait, crouch, traverse, jump, drop, attack, backstep, draw, equip, aim, cut_jump] = input;
  archive(move, face, gait, crouch, traverse, jump, drop, attack, backstep, draw, equip);
  if (transfer_presence(archive, aim)) archive(any_finite(*aim));
  if (archive.version() >= 2) archive(cut_jump);
}

void transfer(Archive& archive, MotionState& motion) {
  auto& [position, velocity, carried, yaw, grounded, crouched, jumping, ground, air_time, jump_wanted, peak, rising,
         air_jumps_made] = motion;
  archive(position, any_finite(velocity), carried, yaw, grounded, crouched, jumping, ground, air_time, jump_wanted,
          peak);
  if (archive.version() >= 2) archive(rising, air_jumps_made);
}

void transfer(Archive& archive, MotionReport& report) {
  auto& [jumped, landed, fall_height, impact_speed, contacts] = report;
  auto& [wall, ceiling, slope] = contacts;
  archive(jumped, landed, fall_height, impact_speed);
  if (archive.version() >= 2) archive(wall, ceiling, slope);
}

static void transfer(Archive& archive, Pin& pin) { TRACEUR_ALL_FIELDS(archive, pin, body, refuge); }

void transfer(Archive& archive, Riding& riding) {
  TRACEUR_ALL_FIELDS(archive, riding, base, floor, placed_in, waits_until, pins);
}

// Each list has its length, so a setting that a later release adds keeps its default.
void transfer_settings(Archive& archive, Tuning& tuning) {
  std::uint8_t tables = 0;
  for_each_settings(tuning, [&](auto&) { ++tables; });
  // Version 1 has no lengths: these are of the controller's four lists, and then of the feet's.
  constexpr std::array<std::uint8_t, 8> first_lengths{19, 0, 0, 0, 7, 0, 2, 1};
  std::size_t lists = 0;
  std::uint64_t left = archive.version() >= 2 ? archive.number(tables, 1) : 2;
  archive.expect(left <= tables, "there are too many tables of settings");
  for_each_settings(tuning, [&](auto& settings) {
    if (left == 0) return;
    --left;
    table_of(settings).for_each_type([&](auto list) {
      const std::uint64_t length = archive.version() >= 2 ? archive.number(list.size(), 1) : first_lengths[lists++];
      if (!archive.expect(length <= list.size(), "there are too many settings")) return;
      for (const auto& setting : list.first(static_cast<std::size_t>(length))) archive(settings.*setting.member);
    });
  });
}

// Montages.

static void transfer(Archive& archive, RootPose& pose) { TRACEUR_ALL_FIELDS(archive, pose, position, yaw); }

static void transfer(Archive& archive, RootSample& sample) {
  TRACEUR_ALL_FIELDS(archive, sample, position, yaw, travelled);
}

static void transfer(Archive& archive, WarpedRoot::Stretch& stretch) {
  static_assert(sizeof stretch.window == 4);
  TRACEUR_ALL_FIELDS(archive, stretch, begin, end, from, authored_from, travel, forward, correction, turn, window);
}

static void transfer(Archive& archive, VolumeDef& volume) {
  auto& [type, centre, size, radius, yaw, pitch, roll] = volume;
  archive(type, centre, size, radius, any_finite(yaw), any_finite(pitch), any_finite(roll));
}

/// For the classes that keep their fields to themselves.
class SavedFields {
 public:
  static void of(Archive& archive, Playhead& playhead) {
    TRACEUR_ALL_FIELDS(archive, playhead, time, end, fired, opened, closed);
  }

  static void of(Archive& archive, WarpedRoot& root) { TRACEUR_ALL_FIELDS(archive, root, scale, stretches); }

  static void of(Archive& archive, VolumeSet& set) {
    // The tree is an index, and is made again.
    auto& [volumes, vacancies, tree, indexed] = set;
    std::uint32_t place = 0;
    transfer_list(archive, volumes, World::max_volumes, [&](Volume& volume) { of(archive, volume, place++); });
    transfer_list(archive, vacancies);
    expect_vacancies(archive, vacancies, volumes.size(), [&](std::uint32_t at) { return set.volumes_[at].present; });
    if (!archive.reading() || !archive.ok()) return;
    tree.resize(volumes.size() - vacancies.size());
    indexed = false;
  }

 private:
  static void of(Archive& archive, Volume& volume, std::uint32_t place) {
    // The axes and the bounds follow from the definition.
    [[maybe_unused]] auto& [id, present, def, axes, bounds, path, at_start] = volume;
    id.index = place;
    archive(id.generation, present);
    if (present) archive(def, path, at_start);
    if (present && archive.reading() && archive.expect(validate(def).has_value(), "a volume is not valid")) {
      volume = make_volume(id, def, path, at_start);
    }
  }
};

void transfer(Archive& archive, Playhead& playhead) { SavedFields::of(archive, playhead); }
static void transfer(Archive& archive, WarpedRoot& root) { SavedFields::of(archive, root); }
void transfer(Archive& archive, VolumeSet& volumes) { SavedFields::of(archive, volumes); }

// Moves and paths.

void transfer(Archive& archive, Refusal& refusal) {
  auto& [move, check, measured, limit, place, mode] = refusal;
  archive(move, check, Unbounded{measured}, Unbounded{limit}, place);
  if (archive.version() >= 2) archive(mode);
}

static void transfer(Archive& archive, Landing& landing) {
  auto& [room, floor] = landing;
  archive(Unbounded{room}, floor);
}

static void transfer(Archive& archive, Top& top) {
  auto& [near_edge, far_edge, height, peak, slope, depth, room, left, right, source, landing] = top;
  archive(near_edge, far_edge, height, peak, slope, Unbounded{depth}, Unbounded{room}, Unbounded{left},
          Unbounded{right}, source, landing);
}

static void transfer(Archive& archive, Gap& gap) {
  auto& [height, depth, landing] = gap;
  archive(Unbounded{height}, Unbounded{depth}, landing);
}

void transfer(Archive& archive, Obstacle& obstacle) {
  auto& [foot, normal, distance, angle, searched, source, top, gap] = obstacle;
  archive(foot, normal, distance, angle, Unbounded{searched}, source, top, gap);
}

static void transfer(Archive& archive, Grip& grip) { TRACEUR_ALL_FIELDS(archive, grip, edge, normal, recess, source); }

static void transfer(Archive& archive, Waypoint& point) {
  TRACEUR_ALL_FIELDS(archive, point, time, montage_time, position, yaw);
}

static void transfer(Archive& archive, WarpTarget& target) { TRACEUR_ALL_FIELDS(archive, target, name, position, yaw); }

static void transfer(Archive& archive, Hold& hold) {
  TRACEUR_ALL_FIELDS(archive, hold, limb, begin, end, point, normal, source, mirrored, forward);
}

void transfer(Archive& archive, MontageRun& run) {
  auto& [rate, leaving, root, turned, holds] = run;
  archive(rate, leaving, root, turned);
  if (archive.version() >= 2) archive(holds);
}

static void transfer(Archive& archive, Plan& plan) {
  auto& [kind, row, hold_camera, side, grip, run_up, exit_velocity, origin, path, targets, holds, lean, crouches] =
      plan;
  archive(kind, row, hold_camera, side, grip, run_up, exit_velocity, origin, path, targets, holds);
  if (archive.version() >= 2) archive(lean, crouches);
}

static void transfer(Archive& archive, Progress& progress) {
  TRACEUR_ALL_FIELDS(archive, progress, mode, time, montage_time);
}

void transfer(Archive& archive, MoveRun& move) { TRACEUR_ALL_FIELDS(archive, move, plan, progress); }

void transfer(Archive& archive, HangMemory& hang) { TRACEUR_ALL_FIELDS(archive, hang, push, side, is_new); }

void transfer(Archive& archive, PathRun& run) {
  auto& [path, phase, way_in, way, side, distance, speed, cycle, time, top, leaving, turned_back, yielding, first_rate,
         last_rate, origin, root, turned, stand_off] = run;
  archive(path, phase, way_in, way, side, distance, speed, cycle, time, top, leaving, turned_back, yielding, first_rate,
          last_rate, origin, root);
  if (archive.version() >= 2) archive(turned, stand_off);
}

void transfer(Archive& archive, PathRide::Mark& mark) {
  TRACEUR_ALL_FIELDS(archive, mark, phase, distance, cycle, time);
}

void transfer(Archive& archive, PathDef& path) {
  auto& [kind, points, facing, rung_spacing, body] = path;
  archive(kind, any_finite(facing), any_finite(rung_spacing));
  transfer_list(archive, points, PathDef::max_points);
  if (archive.version() >= 2) archive(body);
}

// Fighting.

void transfer(Archive& archive, CombatState& combat) {
  auto& [action, upper_body, striking, in_hand, wanted, used, attack, attack_wanted, backstep_wanted, team,
         last_attacker, hit_on, playhead, serial, draw, direction, combo_wanted, draws_fully, loosed, released,
         destination, time_before, position_before, yaw_before, swing, met_wall, struck, dip, is_aimed, has_rebounded] =
      combat;
  archive(action, upper_body, in_hand, wanted, used, attack, attack_wanted, backstep_wanted, team, last_attacker,
          hit_on, playhead, serial, draw, direction, combo_wanted, draws_fully, loosed, released, striking, destination,
          time_before, position_before, yaw_before, swing, met_wall, struck);
  if (archive.version() >= 2) archive(dip, is_aimed, has_rebounded);
}

void transfer(Archive& archive, Arrow& arrow) {
  TRACEUR_ALL_FIELDS(archive, arrow, serial, shooter, position, direction, velocity, stuck, body, victim, age);
}

void transfer(Archive& archive, ArrowFlight& flight) {
  TRACEUR_ALL_FIELDS(archive, flight, weapon, team, filter, damage, push, gravity, radius, offset, heading);
}

// Thinking.

static void transfer(Archive& archive, Senses& senses) {
  auto& [sight, lose, angle, memory] = senses;
  archive(any_finite(sight), any_finite(lose), any_finite(angle), any_finite(memory));
}

static void transfer(Archive& archive, Claim& claim) { TRACEUR_ALL_FIELDS(archive, claim, target, bearing, stage); }

void transfer(Archive& archive, MindState& mind) {
  auto& [period, reeling, dormant, stopping, facing, focus, victim, claim, senses, target, visible, seen_at, seen_place,
         noticed_hit, noise, heard_at, gait, patrol_step, home] = mind;
  archive(period, reeling, dormant, stopping, facing, focus, victim, claim, senses, target, visible,
          any_finite(seen_at), seen_place, noticed_hit, gait, patrol_step, home);
  if (archive.version() >= 2) archive(noise, any_finite(heard_at));
}

void transfer(Archive& archive, Patrol& patrol) {
  auto& [points, loop, reverse] = patrol;
  transfer_list(archive, points, Patrol::max_points, [&](Point& point) { archive(any_finite(point)); });
  archive(loop, reverse);
}

// Modes.

void transfer(Archive& archive, ModeId& mode, const ModeSet& modes) {
  Name name = modes[mode].name;
  archive(name);
  const std::optional<ModeId> found = modes.find(name);
  if (!found)
    archive.refuse("the " + archive.title() + " uses the movement mode " + printable_name(name) +
                   ", which this world lacks");
  mode = found.value_or(default_mode);
}

void transfer_mode_memory(Archive& archive, std::uint64_t* memory, const ModeSet& modes) {
  InlineList<ModeId, MovementMode::max_modes> used;
  for (const ModeId mode : modes.in_order()) {
    const auto is_set = [](std::byte byte) { return byte != std::byte{0}; };
    if (std::ranges::any_of(modes.memory_of(mode, memory), is_set)) used.push_back(mode);
  }
  const std::uint64_t count = archive.number(used.size(), 1);
  for (std::size_t i = 0; i < count && archive.ok(); ++i) {
    ModeId mode = archive.reading() ? default_mode : used[i];
    transfer(archive, mode, modes);
    const std::span<std::byte> bytes = modes.memory_of(mode, memory);
    // A mode's memory may have grown since, and the rest then stays zero.
    const auto size = static_cast<std::size_t>(archive.number(bytes.size(), 2));
    if (size > bytes.size()) {
      archive.refuse("the snapshot has " + std::to_string(size) + " bytes for the movement mode " +
                     printable_name(modes[mode].name) + ", and this world's has " + std::to_string(bytes.size()));
    }
    if (archive.ok()) archive.bytes(bytes.first(size));
  }
}

// The game's own.

void transfer(Archive& archive, UserData& data) {
  const auto last =
      std::find_if(data.bytes.rbegin(), data.bytes.rend(), [](std::byte byte) { return byte != std::byte{0}; });
  const auto size = static_cast<std::size_t>(archive.number(data.bytes.rend() - last, 2));
  if (archive.expect(size <= data.bytes.size(), "a character has too much user data"))
    archive.bytes(std::span(data.bytes).first(size));
}

void transfer(Archive& archive, SurfaceSet& surfaces) {
  transfer_list(archive, surfaces.all, SurfaceDef::max_count,
                [&](SurfaceDef& surface) { TRACEUR_ALL_FIELDS(archive, surface, tag, friction, speed, belt, body); });
  if (archive.reading()) archive.expect(surfaces.assign(surfaces.all).has_value(), "a surface is not valid");
}

// The world.

static void transfer(Archive& archive, BodyPlacement& placement) {
  TRACEUR_ALL_FIELDS(archive, placement, position, rotation);
}

static void transfer(Archive& archive, MovableBody& body) {
  auto& [id, placement, bounds, layers, mass] = body;
  archive(id, placement, any_finite(bounds.low), any_finite(bounds.high), layers, Unbounded{mass});
}

static void transfer(Archive& archive, Shift& shift) {
  TRACEUR_ALL_FIELDS(archive, shift, pivot, travel, rotation, yaw);
}

void transfer(Archive& archive, BodyMotions& bodies) {
  const std::uint64_t count = archive.number(bodies.known().size(), 4);
  for (std::size_t i = 0; i < count && archive.ok(); ++i) {
    MovableBody body = archive.reading() ? MovableBody{} : bodies.known()[i];
    std::optional<Shift> shift;
    if (bodies.shift_of(body.id).any()) shift = bodies.shift_of(body.id);
    archive(body, shift);
    if (archive.reading()) bodies.recall(body, shift.value_or(Shift{}));
  }
  const auto key = [](const MovableBody& body) { return std::pair(body.id.index, body.id.generation); };
  archive.expect(std::ranges::is_sorted(bodies.known(), {}, key), "the movable bodies are out of order");
}

void transfer(Archive& archive, Event& event) {
  auto& [kind, character, name, place, speed, amount, body, surface, interrupted, refusal, path, volume, other] = event;
  archive(kind, character, name, any_finite(place), Unbounded{speed}, Unbounded{amount}, body, surface, interrupted,
          refusal, path, volume, other);
}

}  // namespace traceur
