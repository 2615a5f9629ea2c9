// Godot has no signal for a change of a body's shapes or layers, so the level polls this.
#include <string_view>

#include "binding.hpp"
#include "engine.hpp"

namespace traceur_godot {

Variant collision_state(Arguments& arguments) {
  void* const node = godot.object_get_instance_from_id(instance_in(arguments[0], "PhysicsBody3D"));
  const Engine& methods = engine();
  std::size_t hash = 0;
  const auto mix = [&](const auto& value) {
    hash = hash * 31 + std::hash<std::string_view>()({reinterpret_cast<const char*>(&value), sizeof value});
  };
  const Variant owners = arguments[0].call("get_shape_owners");
  for (std::int64_t i = 0, count = owners.size(); i < count; ++i) {
    const std::int64_t owner = integer_in(owners.at(i));
    mix(methods.is_shape_owner_disabled.call(node, owner));
    mix(methods.shape_owner_get_transform.call<Transform3D>(node, owner));
  }
  const auto body = methods.get_rid.call<Rid>(node);
  for (std::int64_t i = 0, count = methods.body_get_shape_count.call<std::int64_t>(methods.physics, body); i < count;
       ++i) {
    mix(methods.body_get_shape.call<Rid>(methods.physics, body, i));
  }
  // A body whose processing is disabled leaves its space.
  const bool is_in_space = methods.body_get_space.call<Rid>(methods.physics, body) != 0;
  const std::array state{
      static_cast<std::uint32_t>(hash),
      is_in_space ? static_cast<std::uint32_t>(methods.get_collision_layer.call<std::int64_t>(node)) : 0};
  return Variant::from(GDEXTENSION_VARIANT_TYPE_VECTOR2I, &state);
}

}  // namespace traceur_godot
