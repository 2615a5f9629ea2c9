// A game's own movement mode. docs/guides/your-own-movement.md goes through it.
#include <cstdio>
#include <traceur/backends/mesh_scene.hpp>
#include <traceur/world/world.hpp>

namespace {

using namespace traceur;

struct Line {
  Point top, bottom;
  Vec3 along() const { return glm::normalize(Vec3(bottom - top)); }
  Point nearest(Point point) const {
    return top +
           Point(along() * glm::clamp(glm::dot(Vec3(point - top), along()), 0.0F, glm::length(Vec3(bottom - top))));
  }
};
// What each character remembers. It is in every snapshot.
struct Ride {
  float speed;
};

const Line& line_of(const ModeCall& call) { return *static_cast<const Line*>(call.user()); }
Point hands_of(const ModeCall& call) { return call.motion().position + Point(0, 1.12 * call.body().height, 0); }
Vec3 to_line(const ModeCall& call) { return Vec3(line_of(call).nearest(hands_of(call)) - hands_of(call)); }

MovementMode zip_line(Line& line) {
  MovementMode mode{
      .name = "zip_line", .flags = {.riding = ModeFlags::Riding::none}, .memory = sizeof(Ride), .user = &line};
  mode.rule = [](ModeCall& call) {
    const bool has_way_left = glm::distance(hands_of(call), line_of(call).bottom) > 3;
    if (call.input().traverse && glm::length(to_line(call)) < 0.4F && has_way_left) call.enter();
  };
  mode.enter = [](ModeCall& call) {
    call.memory<Ride>().speed = glm::dot(call.motion().velocity, line_of(call).along());
  };
  mode.step = [](ModeCall& call) {
    const Vec3 along = line_of(call).along();
    float& speed = call.memory<Ride>().speed;
    speed += (call.body().gravity * -along.y - 0.2F * speed) * call.seconds();
    call.motion().velocity = along * speed + to_line(call) * 10.0F;
    call.motion().yaw += wrap_degrees(yaw_of(along) - call.motion().yaw) * 10 * call.seconds();
    const bool met_wall = !call.move_and_slide().contacts.empty();
    if (call.input().jump || met_wall || glm::distance(hands_of(call), line_of(call).bottom) < 0.5) call.leave();
  };
  mode.leave = [](ModeCall& call, bool /*interrupted*/) { call.delay_grabs(0.5F); };
  mode.pose = [](const ModeCall& call, ModePose& pose) {
    const Vec3 along = line_of(call).along();
    const Vec3 left = glm::cross(world_up, direction_of_yaw(call.motion().yaw));
    const Point handle = line_of(call).nearest(hands_of(call));
    pose.clip = "dangle";
    pose.tilt = rotation_about(left, 1.5F * call.memory<Ride>().speed);  // the legs trail in the wind
    pose.target(Limb::hand_l) = {handle + Point(along * 0.06F), left, 1, 1};
    pose.target(Limb::hand_r) = {handle - Point(along * 0.06F), -left, 1, 1};
  };
  mode.links = [](LinkSearch& search) {
    const Line& own = *static_cast<const Line*>(search.user);
    const Point under = own.top - Point(flat(own.along()) + world_up * (1.12F * search.body->height));
    search.offer({.from = under, .heading = {own.along().x, own.along().z}, .traverse = true});
  };
  return mode;
}

CharacterView play(World& world, CharacterId id, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) world.step();
  return *world.character(id);
}

void tell(const char* when, const CharacterView& view) {
  std::printf("%s: %s at %.0f m/s\n", when, std::string(view.state_name()).c_str(),
              glm::length(flat(view.motion.velocity)));
}

}  // namespace

int main() {
  Mesh level;
  level.add_box({{-3, -20, -6}, {3, 6, 1}});     // a tower
  level.add_box({{-8, -20, 20}, {8, 0.5, 45}});  // the far side of a chasm
  MeshScene scene;
  Line line{{0, 8.2, 0}, {0, 2.9, 28}};
  auto world = World::create(scene);
  if (!scene.add_body(level) || !world || !world->add_mode(zip_line(line))) return 1;

  const auto hero = world->spawn({.position = {0, 6, -3}});
  if (!hero || !world->set_posing(*hero, Posing{}) || !world->set_input(*hero, {.move = {0, 1}, .traverse = true}))
    return 1;
  const CharacterView riding = play(*world, *hero, 180);
  tell("riding", riding);
  std::printf("hands on the line: %d\n",
              riding.pose->contact(Limb::hand_l).planted + riding.pose->contact(Limb::hand_r).planted);

  const std::vector<std::byte> on_the_line = world->save();
  const Point first_time = play(*world, *hero, 30).motion.position;
  if (!world->load(on_the_line)) return 1;
  std::puts(play(*world, *hero, 30).motion.position == first_time ? "the same after a rollback" : "it differs");

  if (!world->load(on_the_line) || !world->set_input(*hero, {.jump = true})) return 1;
  tell("after letting go", play(*world, *hero, 10));
  if (!world->load(on_the_line) || !world->damage(*hero, 10)) return 1;
  tell("after a hit", play(*world, *hero, 10));

  const auto enemy = world->spawn({.position = {2, 6, -5}, .team = "enemies"});
  if (!enemy || !world->go_to(*enemy, {.place = {4, 0.5, 35}})) return 1;
  std::printf("the enemy has %s\n", std::string(name_of(play(*world, *enemy, 900).goal_status)).c_str());
}
