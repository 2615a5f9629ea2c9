// The engine's methods that are called for each character, without Variants.
#pragma once

#include "variant.hpp"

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

struct Engine {
  EngineMethod get_transform{"Node3D", "get_transform", 3229777777};
  EngineMethod set_transform{"Node3D", "set_transform", 2952846383};
  EngineMethod get_global_transform{"Node3D", "get_global_transform", 3229777777};
  EngineMethod set_global_transform{"Node3D", "set_global_transform", 2952846383};
  EngineMethod has_connections{"Object", "has_connections", 2619796661};
  EngineMethod set_bone_pose{"Skeleton3D", "set_bone_pose", 3616898986};
  EngineMethod set_bone_pose_position{"Skeleton3D", "set_bone_pose_position", 1530502735};
  EngineMethod set_bone_pose_rotation{"Skeleton3D", "set_bone_pose_rotation", 2823819782};
};

inline const Engine& engine() {
  static const Engine methods;
  return methods;
}

}  // namespace traceur_godot
