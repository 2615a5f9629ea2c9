// The engine's methods that are called on every tick, without Variants.
#pragma once

#include "marshal.hpp"

namespace traceur_godot {

/// `hash` is of its signature, as extension_api.json gives it. Godot keeps every signature that it has had.
class EngineMethod {
 public:
  EngineMethod(const char* class_name, const char* name, GDExtensionInt hash)
      : bind_(godot.classdb_get_method_bind(name_of(class_name), name_of(name), hash)) {}

  template <typename Result = bool, typename... Values>
  Result call(GDExtensionObjectPtr object, const Values&... values) const {
    const std::array<GDExtensionConstTypePtr, sizeof...(Values) + 1> pointers{&values...};
    Result result{};
    godot.object_method_bind_ptrcall(bind_, object, pointers.data(), &result);
    return result;
  }

 private:
  GDExtensionMethodBindPtr bind_;
};

using Rid = std::uint64_t;

struct Engine {
  EngineMethod get_transform{"Node3D", "get_transform", 3229777777};
  EngineMethod set_transform{"Node3D", "set_transform", 2952846383};
  EngineMethod get_global_transform{"Node3D", "get_global_transform", 3229777777};
  EngineMethod set_global_transform{"Node3D", "set_global_transform", 2952846383};
  EngineMethod has_connections{"Object", "has_connections", 2619796661};
  EngineMethod set_bone_pose{"Skeleton3D", "set_bone_pose", 3616898986};
  EngineMethod set_bone_pose_position{"Skeleton3D", "set_bone_pose_position", 1530502735};
  EngineMethod set_bone_pose_rotation{"Skeleton3D", "set_bone_pose_rotation", 2823819782};
  EngineMethod get_rid{"CollisionObject3D", "get_rid", 2944877500};
  EngineMethod get_collision_layer{"CollisionObject3D", "get_collision_layer", 3905245786};
  EngineMethod is_shape_owner_disabled{"CollisionObject3D", "is_shape_owner_disabled", 1116898809};
  EngineMethod shape_owner_get_transform{"CollisionObject3D", "shape_owner_get_transform", 1965739696};
  EngineMethod body_set_state{"PhysicsServer3D", "body_set_state", 599977762};
  EngineMethod body_get_space{"PhysicsServer3D", "body_get_space", 3814569979};
  EngineMethod body_get_shape_count{"PhysicsServer3D", "body_get_shape_count", 2198884583};
  EngineMethod body_get_shape{"PhysicsServer3D", "body_get_shape", 1066463050};
  GDExtensionObjectPtr physics = godot.global_get_singleton(name_of("PhysicsServer3D"));
};

/// Refuses any other Variant.
inline GDObjectInstanceID instance_in(const Variant& from, const char* class_name) {
  const GDObjectInstanceID id =
      from.type() == GDEXTENSION_VARIANT_TYPE_OBJECT ? godot.variant_get_object_instance_id(&from) : 0;
  void* const object = godot.object_get_instance_from_id(id);
  if (object == nullptr || godot.object_cast_to(object, godot.classdb_get_class_tag(name_of(class_name))) == nullptr)
    refuse(from, class_name);
  return id;
}

inline const Engine& engine() {
  static const Engine methods;
  return methods;
}

}  // namespace traceur_godot
