// Godot's values, over its C interface. The layouts are those of a single-precision, 64-bit build.
#pragma once

#include <gdextension_interface.h>

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <utility>

namespace traceur_godot {

using Type = GDExtensionVariantType;

// Each is the type's name after GDExtensionInterface, and the function's.
#define TRACEUR_GODOT_FUNCTIONS(X)                                                                   \
  X(PrintError, print_error)                                                                         \
  X(VariantNewCopy, variant_new_copy)                                                                \
  X(VariantDestroy, variant_destroy)                                                                 \
  X(VariantCall, variant_call)                                                                       \
  X(VariantConstruct, variant_construct)                                                             \
  X(VariantGetType, variant_get_type)                                                                \
  X(VariantGetObjectInstanceId, variant_get_object_instance_id)                                      \
  X(GlobalGetSingleton, global_get_singleton)                                                        \
  X(ObjectCastTo, object_cast_to)                                                                    \
  X(ClassdbGetClassTag, classdb_get_class_tag)                                                       \
  X(VariantGetKeyed, variant_get_keyed)                                                              \
  X(VariantSetKeyed, variant_set_keyed)                                                              \
  X(VariantGetIndexed, variant_get_indexed)                                                          \
  X(VariantSetIndexed, variant_set_indexed)                                                          \
  X(VariantStringify, variant_stringify)                                                             \
  X(VariantGetPtrDestructor, variant_get_ptr_destructor)                                             \
  X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)                                   \
  X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                                \
  X(GetVariantToTypeConstructor, get_variant_to_type_constructor)                                    \
  X(StringNewWithUtf8Chars, string_new_with_utf8_chars)                                              \
  X(StringToUtf8Chars, string_to_utf8_chars)                                                         \
  X(StringNameNewWithLatin1Chars, string_name_new_with_latin1_chars)                                 \
  X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)                                  \
  X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)                       \
  X(ObjectGetInstanceFromId, object_get_instance_from_id)                                            \
  X(ObjectMethodBindPtrcall, object_method_bind_ptrcall)                                             \
  X(ClassdbGetMethodBind, classdb_get_method_bind)                                                   \
  X(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)                               \
  X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                    \
  X(ClassdbRegisterExtensionClassIntegerConstant, classdb_register_extension_class_integer_constant) \
  X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)

struct Interface {
#define TRACEUR_GODOT_DECLARE(type, name) GDExtensionInterface##type name;
  TRACEUR_GODOT_FUNCTIONS(TRACEUR_GODOT_DECLARE)
#undef TRACEUR_GODOT_DECLARE
};
inline Interface godot{};

struct Vector3 {
  float x, y, z;
};
struct Transform3D {
  std::array<std::array<float, 3>, 3> rows;
  std::array<float, 3> origin;
  bool operator==(const Transform3D&) const = default;
};

/// A StringName that lasts until forget_names(). `literal` is looked up by its address.
GDExtensionStringNamePtr name_of(const char* literal);
void forget_names();

class Variant {
 public:
  Variant() = default;
  Variant(const Variant& other) { godot.variant_new_copy(this, &other); }
  Variant(Variant&& other) noexcept : words_(std::exchange(other.words_, {})) {}
  Variant& operator=(Variant other) noexcept {
    std::swap(words_, other.words_);
    return *this;
  }
  ~Variant() { godot.variant_destroy(this); }

  /// The type's empty value.
  static Variant make(Type type);
  /// `value` points to that type's own layout.
  static Variant from(Type type, const void* value);
  static Variant text(const char* utf8);
  /// Null if it has been freed.
  static Variant object(GDObjectInstanceID id);

  Type type() const { return godot.variant_get_type(this); }
  /// Its value, in the layout of its type.
  void* data() const { return godot.variant_get_ptr_internal_getter(type())(const_cast<Variant*>(this)); }
  std::string to_string() const;
  /// Null if there is no such method.
  Variant call(const char* method, std::span<const Variant> arguments = {}) const;

  // Of a Dictionary, whose keys here are literals.
  bool find(const char* key, Variant& value) const;
  void set(const char* key, const Variant& value);

  // Of any array.
  std::int64_t size() const;
  Variant at(std::int64_t index) const;
  void set_at(std::int64_t index, const Variant& value);

 private:
  std::array<std::uint64_t, 3> words_{};
};

}  // namespace traceur_godot
