#include "same_bits/carnival.hpp"

#include <bit>
#include <cstdio>
#include <cstdlib>

namespace traceur::testing {
namespace {

// The characters, in the order of their spawning. The visitor comes and goes.
constexpr std::uint32_t lanes = 6;
constexpr std::uint32_t paths = 3;
enum Role : std::uint32_t { rider = lanes + paths, spinner, hero, brute, archer, courier, idler, juggler, visitor };
// Ticks from one visit to the next.
constexpr std::uint64_t visit = 400;

template <typename T>
T must(Result<T> result) {
  if (!result) {
    std::fprintf(stderr, "%s\n", result.error().message.c_str());
    std::abort();
  }
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

CharacterId id_of(std::uint32_t role) { return {role, 1}; }
double lane_x(std::uint32_t lane) { return -32.0 + 3 * lane; }

// A game's own tree, with a node of most standard kinds.
TreeRef idler_tree() {
  const auto wait = [](const char* seconds) {
    return NodeSource{"Wait", {{"seconds", seconds}, {"deviation", "0.1"}}};
  };
  const auto set = [](const char* key, const char* value) {
    return NodeSource{"Set", {{"key", key}, {"value", value}}};
  };
  const NodeSource fidget{"Repeat", {{"num_cycles", "3"}}, {wait("0.3")}};
  const NodeSource doze{"ForceSuccess", {}, {{"Timeout", {{"msec", "700"}}, {wait("5")}}}};
  const NodeSource day{"Sequence",
                       {},
                       {set("{mood}", "restless"), set("{spot}", "1;2;3"), fidget, set("{tired}", "true"),
                        set("{naps}", "2.5"), doze, set("{tired}", "false")}};
  return must(Tree::create({{{"idler", day}}}, {}));
}

}  // namespace

void Hash::add(float number) { add(std::uint64_t{std::bit_cast<std::uint32_t>(number)}); }
void Hash::add(double number) { add(std::bit_cast<std::uint64_t>(number)); }

void Hash::add(std::span<const std::byte> bytes) {
  for (const std::byte byte : bytes) add(std::to_integer<std::uint64_t>(byte));
}

Carnival::Carnival(const WorldDef& def, bool cast)
    : world(must(World::create(scene, def))),
      bow_out_(std::make_shared<const Montage>(Montage{.name = "bow_out",
                                                       .length = 1,
                                                       .notifies = {{"bow", 0.5F}},
                                                       .windows = {{"low", 0.25F, 0.75F}},
                                                       .root = {{0}, {1, {0.25F, 0, 0.5F}, 120}}})),
      visitor_{.position = {-8, 0, 14}, .tuning = {scaled(ControllerSettings{}, 0.7F)}},
      melee_(must(Tree::create(melee_tree(), character_nodes()))),
      ranged_(must(Tree::create(ranged_tree(), character_nodes()))),
      idler_(idler_tree()) {
  build_level();
  must(world.declare(bow_out_));
  must(world.declare({.behavior = {idler_}}));
  if (cast) add_cast();
}

void Carnival::build_level() {
  // The lanes and the paths have a floor of their own, with a gap across the last lane.
  scene.add({{-34, -1, -9}, {-18.5, 0, 16}});
  scene.add({{-18.5, -1, -9}, {-15.5, 0, 0}});
  scene.add({{-18.5, -1, 2.2}, {-15.5, 0, 16}});
  scene.add({{-15.5, -1, -9}, {-5, 0, 16}});
  const auto bar = [&](std::uint32_t lane, double from, double to, double low, double high) {
    scene.add({{lane_x(lane) - 1.2, low, from}, {lane_x(lane) + 1.2, high, to}});
  };
  bar(0, -1, -0.7, 0, 0.6);
  bar(0, 5, 6, 0, 1.1);
  bar(1, -1, -0.6, 0, 1.8);
  bar(1, 4, 7, 0, 1);
  bar(2, 0, 3, 0, 2.58);
  bar(3, 0, 1.2, 1, 3);
  for (int stair = 0; stair < 4; ++stair) bar(3, 4 + 0.35 * stair, 7.5 - 0.35 * stair, 0, 0.17 * (stair + 1));
  bar(4, 1, 4, 0, 2.95);
  scene.add({{-1, -0.2, -2}, {1, 0.2, 2}}, {{lane_x(5), 0.3, 6.5}, rotation_about({1, 0, 0}, -14)});
  scene.add({{-14, 0, 0}, {-12, 2.5, 3}});

  scene.add({{-34, -1, 19}, {-18, 0, 28}});
  shuttle_ = scene.add({{-1.5, 0, -1.5}, {1.5, 0.3, 1.5}}, {}, true);
  turntable_ = scene.add({{-2, 0, -2}, {2, 0.25, 2}}, {}, true);

  // The yard is one tile of the navigation mesh across, and two long.
  scene.add({{0.7, -1, 0.7}, {9, 0, 18.5}});
  scene.add({{0.7, 0, 12}, {7, 1, 12.8}});
  scene.add({{-0.5, 0, -0.5}, {0.5, 2.8, 0.5}}, {{3, 0, 6}, rotation_about(world_up, 25)});
  door_ = scene.add({{7, 0, 12}, {9, 2.8, 12.3}});
  set_scene(0);
}

void Carnival::set_scene(std::uint64_t tick) {
  const auto degrees = static_cast<float>(tick % 360);
  scene.place(shuttle_, {{-30, 0.3 + 0.3 * cos_degrees(2 * degrees), 23.5 + 2.0 * sin_degrees(degrees)}});
  scene.place(turntable_, {{-22, 0, 23.5}, rotation_about(world_up, degrees)});
  scene.set_present(door_, tick / 500 % 2 == 1);
}

void Carnival::add_cast() {
  for (std::uint32_t lane = 0; lane < lanes; ++lane) must(world.spawn({.position = {lane_x(lane), 0, -5}}));
  for (const PathDef& path : {PathDef{"ladder", {{-13, 0, 0}, {-13, 2.5, 0}}, {0, 1}},
                              PathDef{"ledge", {{-10, 0, 0}, {-9.8, 0, 1.5}, {-10, 0, 3}}},
                              PathDef{"wall_cling", {{-7, 0, 0}, {-6.8, 0, 2}}}}) {
    must(world.add_path(path));
    must(world.add_volume({.type = "pool", .centre = path.points.back(), .size = {1, 2, 1}, .yaw = 30}));
    must(world.spawn({.position = path.points.front() - Point(0, 0, 1.5)}));
  }
  must(world.spawn({.position = {-30, 2, 23.5}}));
  must(world.spawn({.position = {-21, 2, 23.5}}));
  must(world.spawn({.position = {6, 0, 8}, .health = 150, .weapons = default_weapons()}));
  must(world.spawn({.position = {2, 0, 2}, .team = "foes", .behavior = {melee_, {{{2, 0, 2}, {7, 0, 3}}}}}));
  must(world.spawn({.position = {8, 0, 1.5}, .team = "foes", .behavior = {ranged_}}));
  must(world.spawn({.position = {2, 0, 17}, .team = "foes"}));
  must(world.spawn({.position = {-12, 0, 14}, .team = "foes", .behavior = {idler_}}));
  must(world.spawn({.position = {-10, 0, 9}}));
}

void Carnival::pose_everyone() {
  for (const CharacterId id : characters()) must(world.set_posing(id, Posing{}));
}

std::vector<CharacterId> Carnival::characters() const {
  std::vector<CharacterId> all;
  all.reserve(visitor + 1);
  for (std::uint32_t role = 0; role < visitor; ++role) all.push_back(id_of(role));
  all.push_back({visitor, static_cast<std::uint32_t>(world.tick() / visit + 1)});
  std::erase_if(all, [&](CharacterId id) { return !world.character(id); });
  return all;
}

void Carnival::direct_runners() {
  const std::uint64_t tick = world.tick();
  for (std::uint32_t role = 0; role < rider; ++role) {
    const CharacterView view = *world.character(id_of(role));
    const Point feet = view.motion.position;
    const bool has_lane = role < lanes;
    Random random(tick / 150 * 100 + role);
    const bool back = feet.z > (has_lane ? 10 : role == lanes ? 1.5 : 4.5) || (view.input.move.y < 0 && feet.z > -4);
    const double middle = has_lane ? lane_x(role) : -13.0 + 3 * (role - lanes);
    Input input{.move = {static_cast<float>(glm::clamp((middle - feet.x) * 0.3, -0.3, 0.3)), back ? -1 : 1}};
    input.gait = random.chance(0.3F) ? Gait::sprint : Gait::run;
    input.traverse = has_lane;
    // The wall in this lane is too high to climb, so it jumps and hangs, and sometimes goes sideways.
    input.jump = role == 4 && view.motion.grounded && feet.y < 1 && std::abs(feet.z - 2.5) < 2.4;
    if (view.state == State::hang && tick % 90 < 30) input.move.x = tick % 180 < 90 ? 3.0F : -3.0F;
    must(world.set_input(id_of(role), input));
  }
  for (const Role role : {rider, spinner}) {
    Random random(tick / 40 * 100 + role);
    const Vec3 home(Point(role == rider ? -30 : -22, 0, 23.5) - world.character(id_of(role))->motion.position);
    const Vec3 way =
        glm::length(flat(home)) > 2.5F ? unit_or(flat(home), {}) : direction_of_yaw(random.between(0, 360));
    must(world.set_input(id_of(role), {.move = {way.x, way.z},
                                       .gait = Gait::walk,
                                       .crouch = random.chance(0.2F),
                                       .traverse = true,
                                       .jump = tick % 130 == role}));
  }
}

void Carnival::direct_fight() {
  const std::uint64_t tick = world.tick();
  for (const Role role : {hero, brute, archer, courier}) {
    const CharacterView view = *world.character(id_of(role));
    if (view.state == State::dead && tick % 120 == 0)
      must(world.teleport(id_of(role), {2.0 + 2 * (role - hero), 0, 4}));
  }
  const CharacterView view = *world.character(id_of(hero));
  const Point foe = world.character(id_of(tick / 600 % 2 == 0 ? brute : archer))->motion.position;
  const Vec3 way = flat(Vec3(foe - view.motion.position));
  const Name weapon = std::array<Name, 4>{"warp", "sword", "bow", "sword"}[tick / 240 % 4];
  Input input{.face = Vec2(way.x, way.z) / 20.0F, .backstep = tick % 240 > 200 && tick % 10 == 0};
  if (weapon == "sword" && glm::length(way) > 1.3F) input.move = glm::normalize(Vec2(way.x, way.z));
  if (tick % 60 == 0 && (view.weapon == nullptr || view.weapon->name != weapon)) input.equip = weapon;
  input.attack = tick % (weapon == "warp" ? 70 : 14) == 0;
  input.aim = weapon == "warp" ? Point(2 + tick % 5, 0, 9) : foe + Point(0, 1.2, 0);
  must(world.set_input(id_of(hero), input));

  const CharacterView runner = *world.character(id_of(courier));
  if (runner.goal_status != GoalStatus::moving && runner.state != State::dead) {
    must(world.go_to(id_of(courier),
                     {{2.0 + static_cast<double>(tick % 6), 0, runner.motion.position.z > 12 ? 10 : 17}}));
  }
}

void Carnival::direct_odd_jobs() {
  const std::uint64_t tick = world.tick();
  const CharacterId id = id_of(juggler);
  const CharacterId guest{visitor, static_cast<std::uint32_t>(tick / visit + 1)};
  const std::uint64_t moment = tick % visit;
  if (moment == 10) must(world.play_montage(id, bow_out_));
  if (moment == 40) must(world.tune(id, {{.run_speed = tick / visit % 2 == 0 ? 3.0F : 5.0F}}));
  if (moment == 90) must(world.launch(id, {0, 10, 0}));
  if (moment == 100) must(world.spawn(visitor_));
  if (moment == 110) must(world.set_input(guest, {.move = {-0.25F, -0.5F}}));
  if (moment == 200) must(world.lock(id, "jump"));
  if (moment == 230) must(world.damage(id, 1, {guest, {0.5F, 0, 0}}));
  if (moment == 280) must(world.take_over(id));
  if (moment > 280 && moment < 300) must(world.drive(id, {-10, 0.01 * static_cast<double>(moment - 270), 9}, 0));
  if (moment == 300) must(world.hand_back(id));
  if (moment == 320) must(world.remove(guest));
  if (moment == 350) must(world.unlock(id, "jump"));
}

void Carnival::direct() {
  direct_runners();
  direct_fight();
  direct_odd_jobs();
}

void Carnival::step() {
  set_scene(world.tick() + 1);
  world.step();
}

void Carnival::play(int ticks) {
  for (int i = 0; i < ticks; ++i) {
    direct();
    step();
  }
}

std::uint64_t Carnival::hash_of_simulation() const {
  Hash hash;
  const auto whole = [](auto value) { return static_cast<std::uint64_t>(value); };
  for (const CharacterId id : characters()) {
    const CharacterView view = *world.character(id);
    hash(whole(view.state), view.motion.position, view.motion.velocity, view.motion.yaw, view.health, view.capsule.a,
         view.capsule.b, view.montage_time, view.action.time, view.path_distance, whole(view.goal_status),
         whole(view.volumes.size()), view.refused_on, view.mind.state);
    for (const RoutePoint& point : view.route) hash(point.place);
  }
  for (const Arrow& arrow : world.arrows()) hash(arrow.serial, arrow.position, arrow.direction);
  for (const Event& event : world.events()) {
    if (is_pose_event(event.kind)) continue;
    hash(whole(event.kind), whole(event.character.index), event.place, event.speed, event.amount);
  }
  return hash.value;
}

std::uint64_t Carnival::hash_of_poses() const {
  Hash hash;
  for (const CharacterId id : characters()) {
    const Pose* pose = world.character(id)->pose;
    if (pose == nullptr) continue;
    for (const Transform& joint : pose->joints) {
      hash(joint.position, joint.rotation.w, joint.rotation.x, joint.rotation.y, joint.rotation.z);
    }
    for (const Contact& contact : pose->contacts) hash(contact.planted ? contact.place : Point(0.0));
  }
  return hash.value;
}

}  // namespace traceur::testing
