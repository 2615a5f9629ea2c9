// The class TraceurCrowd: what is done for each character's node on each tick. It is for the main thread.
#include <map>
#include <optional>

#include "binding.hpp"
#include "engine.hpp"
#include "skeleton_pose.hpp"

namespace traceur_godot {
namespace {

// Metres by which a capsule's end moves before Godot's shape is changed.
constexpr float capsule_tolerance = 0.02F;
constexpr std::size_t most_weapons = 8;

struct Member {
  traceur_character_id id{};
  GDObjectInstanceID node = 0, shape = 0;
  Rid body = 0;
  std::int64_t shape_owner = 0;
  Transform3D global{}, local{};         // As they were last written.
  glm::vec3 capsule_a{0}, capsule_b{0};  // In the node's space.
  float capsule_radius = 0;
  bool has_stepped = false;
  std::optional<SkeletonPose> pose;
  std::vector<GDObjectInstanceID> weapons;
};

// A script may remove a member, or the crowd, from inside any call to the engine. So each call holds what it uses.
struct Crowd {
  std::vector<std::shared_ptr<Member>> members;  // By the index of their ids.
  std::vector<traceur_character_view> views;
  std::vector<traceur_event> events;
};

std::map<std::uint64_t, std::shared_ptr<Crowd>> crowds;

std::shared_ptr<Member> find(traceur_character_id id) {
  const auto crowd = crowds.find(id.world.bits);
  if (crowd == crowds.end() || id.index >= crowd->second->members.size()) return nullptr;
  const auto& member = crowd->second->members[id.index];
  return member && member->id.generation == id.generation ? member : nullptr;
}

std::shared_ptr<Member> member_in(Arguments& arguments) {
  std::shared_ptr<Member> member = find(arguments.get<traceur_character_id>(0));
  if (!member) throw std::runtime_error("the character is not in a world");
  return member;
}

// A node faces -Z, and yaw 0 faces +Z.
glm::quat facing_of(float yaw) { return glm::angleAxis(glm::radians(yaw - 180), glm::vec3(0, 1, 0)); }

// A script that has set the node's position means a teleport.
void follow_node(const Member& member, GDExtensionObjectPtr node) {
  const auto local = engine().get_transform.call<Transform3D>(node);
  if (member.has_stepped ? local.origin == member.local.origin : local == member.local) return;
  const auto global = engine().get_global_transform.call<Transform3D>(node);
  const glm::vec3 back = basis_of(global)[2];
  const traceur_point place{global.origin[0], global.origin[1], global.origin[2]};
  if (traceur_character_teleport(member.id, place, glm::degrees(std::atan2(-back.x, -back.z))) != TRACEUR_OK) {
    report(traceur_last_error());
  }
}

void fit_capsule(Member& member, const traceur_character_view& view, glm::quat facing) {
  const glm::vec3 a = glm::conjugate(facing) * glm::vec3(vector_of(view.capsule_a) - vector_of(view.position));
  const glm::vec3 b = glm::conjugate(facing) * glm::vec3(vector_of(view.capsule_b) - vector_of(view.position));
  const float change = glm::distance(a, member.capsule_a) + glm::distance(b, member.capsule_b);
  if (change < capsule_tolerance && view.capsule_radius == member.capsule_radius) return;
  member.capsule_a = a;
  member.capsule_b = b;
  member.capsule_radius = view.capsule_radius;
  const Variant shape = Variant::object(member.shape);
  const float length = glm::distance(a, b);
  shape.call("set_radius", std::array{variant_of(view.capsule_radius)});
  shape.call("set_height", std::array{variant_of(length + 2 * view.capsule_radius)});
  const glm::vec3 up(0, 1, 0);
  const glm::quat tilt(up, length > capsule_tolerance ? (b - a) / (b.y < a.y ? -length : length) : up);
  Variant::object(member.node)
      .call("shape_owner_set_transform",
            std::array{variant_of(member.shape_owner), variant_of(transform_of(glm::mat3_cast(tilt), (a + b) / 2.0F))});
}

void place_weapons(Member& member, glm::quat facing) {
  std::array<traceur_weapon_pose, most_weapons> poses{};
  std::uint32_t count = 0;
  check(traceur_character_get_weapons(member.id, poses.data(), sizeof poses[0], most_weapons, &count));
  if (count != member.weapons.size()) {
    const Variant nodes = Variant::object(member.node).call("_make_weapon_nodes");
    member.weapons.clear();
    if (nodes.type() != GDEXTENSION_VARIANT_TYPE_ARRAY || nodes.size() != count) return;
    for (std::uint32_t i = 0; i < count; ++i) member.weapons.push_back(instance_in(nodes.at(i), "Node3D"));
  }
  const glm::mat3 axes = glm::mat3_cast(glm::conjugate(facing));
  for (std::size_t i = 0; i < member.weapons.size() && member.pose; ++i) {
    void* const weapon = godot.object_get_instance_from_id(member.weapons[i]);
    if (weapon == nullptr) continue;
    const traceur_transform& grip = poses.at(i).grip;
    engine().set_transform.call(weapon,
                                transform_of(axes * glm::mat3_cast(rotation_of(grip.rotation)) * member.pose->scale(),
                                             axes * (member.pose->origin() + vector_of(grip.position))));
  }
}

void publish(Member& member, const traceur_character_view& view) {
  void* node = godot.object_get_instance_from_id(member.node);
  if (node == nullptr) return;
  const glm::quat facing = facing_of(view.yaw);
  const Transform3D global = transform_of(glm::mat3_cast(facing), vector_of(view.position));
  // Its parent may have moved, so this asks the node.
  if (global != member.global || global != engine().get_global_transform.call<Transform3D>(node)) {
    // The node's notification would do this too, but would also run the script's _notification().
    constexpr std::int64_t body_state_transform = 0;
    engine().body_set_state.call(engine().physics, member.body, body_state_transform, variant_of(global));
    engine().set_global_transform.call(node, global);
    if (godot.object_get_instance_from_id(member.node) == nullptr) return;
    member.global = global;
    member.local = engine().get_transform.call<Transform3D>(node);
  }
  fit_capsule(member, view, facing);
  if (!member.pose) return;
  member.pose->take(member.id, vector_of(view.position), facing);
  place_weapons(member, facing);
}

void cut(Member& member) {
  if (member.pose) member.pose->cut();
  Variant::object(member.node).call("reset_physics_interpolation");
}

// Those whose signals have a listener. `signals` has the name for each kind.
Variant heard_events(traceur_world_id world, Crowd& crowd, const Variant& signals) {
  auto& events = crowd.events;
  std::uint32_t count = 0;
  fill(events, count, [&] {
    return traceur_world_get_events(world, events.data(), sizeof(traceur_event),
                                    static_cast<std::uint32_t>(events.size()), &count);
  });
  std::erase_if(events, [&](const traceur_event& event) {
    const std::shared_ptr<Member> member = find(event.character);
    if (member && event.kind == TRACEUR_EVENT_TELEPORT) cut(*member);
    void* const node = member ? godot.object_get_instance_from_id(member->node) : nullptr;
    const Variant name = signals.at(event.kind);
    if (node == nullptr || name.type() != GDEXTENSION_VARIANT_TYPE_STRING_NAME) return true;
    return !engine().has_connections.call(node, *static_cast<void**>(name.data()));
  });
  return variant_of(events);
}

Variant step(Arguments& arguments) {
  const auto world = arguments.get<traceur_world_id>(0);
  const auto found = crowds.find(world.bits);
  const auto crowd = found != crowds.end() ? found->second : std::make_shared<Crowd>();
  for (const auto& member : crowd->members) {
    void* const node = member ? godot.object_get_instance_from_id(member->node) : nullptr;
    if (node != nullptr) follow_node(*member, node);
  }
  check(traceur_world_step(world));

  std::vector<traceur_character_id> ids;
  ids.reserve(crowd->members.size());
  for (const auto& member : crowd->members) {
    if (member) ids.push_back(member->id);
  }
  std::vector<traceur_character_view> views = std::move(crowd->views);
  views.resize(ids.size());
  check(traceur_world_get_characters(world, ids.data(), static_cast<std::uint32_t>(ids.size()), views.data(),
                                     sizeof(traceur_character_view), nullptr, 0, nullptr, 0));
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const std::shared_ptr<Member> member = crowd->members[ids[i].index];
    if (!member) continue;
    member->has_stepped = true;
    publish(*member, views[i]);
  }
  crowd->views = std::move(views);
  return heard_events(world, *crowd, arguments[1]);
}

Variant add(Arguments& arguments) {
  const auto member = std::make_shared<Member>();
  member->id = arguments.get<traceur_character_id>(0);
  member->node = instance_in(arguments[1], "CollisionObject3D");
  member->shape = instance_in(arguments[2], "CapsuleShape3D");
  member->body = engine().get_rid.call<Rid>(godot.object_get_instance_from_id(member->node));
  member->shape_owner = arguments.get<std::int64_t>(3);
  traceur_character_view view{};
  check(traceur_character_get(member->id, &view, sizeof view));
  std::shared_ptr<Crowd>& crowd = crowds[member->id.world.bits];
  if (!crowd) crowd = std::make_shared<Crowd>();
  crowd->members.resize(std::max<std::size_t>(crowd->members.size(), member->id.index + 1));
  crowd->members[member->id.index] = member;
  return variant_of(true);
}

Variant remove(Arguments& arguments) {
  const traceur_character_id id = member_in(arguments)->id;
  auto& members = crowds.at(id.world.bits)->members;
  members[id.index] = nullptr;
  if (std::none_of(members.rbegin(), members.rend(), [](const auto& each) { return each != nullptr; }))
    crowds.erase(id.world.bits);
  return variant_of(true);
}

Variant sync(Arguments& arguments) {
  const std::shared_ptr<Member> member = member_in(arguments);
  traceur_character_view view{};
  check(traceur_character_get(member->id, &view, sizeof view));
  publish(*member, view);
  cut(*member);
  return variant_of(true);
}

Variant set_rig(Arguments& arguments) {
  const std::shared_ptr<Member> member = member_in(arguments);
  const auto rig = arguments.get<traceur_rig_id>(1);
  SkeletonPose pose(rig, arguments.get<std::vector<std::int32_t>>(2), arguments.get<std::vector<Transform3D>>(3));
  check(traceur_character_set_posing(member->id, 1, rig));
  member->pose = std::move(pose);
  return variant_of(true);
}

Variant forget_weapons(Arguments& arguments) {
  member_in(arguments)->weapons.clear();
  return variant_of(true);
}

Variant pose(Arguments& arguments) {
  const std::shared_ptr<Member> member = member_in(arguments);
  void* const skeleton = godot.object_get_instance_from_id(instance_in(arguments[1], "Skeleton3D"));
  if (member->pose) member->pose->apply(skeleton, arguments.get<Transform3D>(2), arguments.get<float>(3));
  return variant_of(true);
}

constexpr Type done = GDEXTENSION_VARIANT_TYPE_BOOL;
constexpr Type integer = GDEXTENSION_VARIANT_TYPE_INT;
constexpr Type array = GDEXTENSION_VARIANT_TYPE_ARRAY;
constexpr Parameter character{"character", GDEXTENSION_VARIANT_TYPE_VECTOR4I};
constexpr std::array<Method, 8> methods{{
    {"step", array, {{{"world", integer}, {"signals", array}}}, step},
    {"add", done, {{character, {"node"}, {"shape"}, {"shape_owner", integer}}}, add},
    {"collision_state", GDEXTENSION_VARIANT_TYPE_VECTOR2I, {{{"body"}}}, collision_state},
    {"remove", done, {character}, remove},
    {"sync", done, {character}, sync},
    {"set_rig", done, {{character, {"rig", integer}, {"bones"}, {"offsets"}}}, set_rig},
    {"forget_weapons", done, {character}, forget_weapons},
    {"pose",
     done,
     {{character,
       {"skeleton"},
       {"to_skeleton", GDEXTENSION_VARIANT_TYPE_TRANSFORM3D},
       {"blend", GDEXTENSION_VARIANT_TYPE_FLOAT}}},
     pose},
}};

}  // namespace

std::span<const Method> crowd_methods() { return methods; }

}  // namespace traceur_godot
