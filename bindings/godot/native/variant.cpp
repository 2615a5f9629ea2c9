#include "variant.hpp"

#include <mutex>
#include <unordered_map>

namespace traceur_godot {
namespace {

struct Literal {
  Variant name, key;
};

std::mutex literals_mutex;

// Never destroyed, since Godot may be gone by then.
std::unordered_map<const char*, Literal>& literals() {
  static auto* const all = new std::unordered_map<const char*, Literal>;
  return *all;
}

const Literal& literal_of(const char* text) {
  const std::scoped_lock lock(literals_mutex);
  const auto [found, is_new] = literals().try_emplace(text);
  if (is_new) {
    void* name = nullptr;
    godot.string_name_new_with_latin1_chars(&name, text, 0);
    found->second = {Variant::from(GDEXTENSION_VARIANT_TYPE_STRING_NAME, &name), Variant::text(text)};
    godot.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING_NAME)(&name);
  }
  return found->second;
}

}  // namespace

GDExtensionStringNamePtr name_of(const char* literal) { return literal_of(literal).name.data(); }

void forget_names() { literals().clear(); }

Variant Variant::make(Type type) {
  Variant made;
  GDExtensionCallError error{};
  godot.variant_construct(type, &made, nullptr, 0, &error);
  return made;
}

Variant Variant::from(Type type, const void* value) {
  if (type == GDEXTENSION_VARIANT_TYPE_NIL) return *static_cast<const Variant*>(value);
  Variant made;
  godot.get_variant_from_type_constructor(type)(&made, const_cast<void*>(value));
  return made;
}

Variant Variant::text(const char* utf8) {
  void* string = nullptr;
  godot.string_new_with_utf8_chars(&string, utf8 != nullptr ? utf8 : "");
  Variant made = from(GDEXTENSION_VARIANT_TYPE_STRING, &string);
  godot.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING)(&string);
  return made;
}

Variant Variant::object(GDObjectInstanceID id) {
  void* const found = godot.object_get_instance_from_id(id);
  return found != nullptr ? from(GDEXTENSION_VARIANT_TYPE_OBJECT, &found) : Variant();
}

std::string Variant::to_string() const {
  Variant string = make(GDEXTENSION_VARIANT_TYPE_STRING);
  godot.variant_stringify(this, string.data());
  std::string utf8(static_cast<std::size_t>(godot.string_to_utf8_chars(string.data(), nullptr, 0)), '\0');
  godot.string_to_utf8_chars(string.data(), utf8.data(), std::ssize(utf8));
  return utf8;
}

Variant Variant::call(const char* method, std::span<const Variant> arguments) const {
  std::array<GDExtensionConstVariantPtr, 8> pointers{};
  for (std::size_t i = 0; i < arguments.size(); ++i) pointers.at(i) = &arguments[i];
  Variant result;
  GDExtensionCallError error{};
  godot.variant_call(const_cast<Variant*>(this), name_of(method), pointers.data(), std::ssize(arguments), &result,
                     &error);
  return result;
}

bool Variant::find(const char* key, Variant& value) const {
  GDExtensionBool found = 0;
  value = {};
  godot.variant_get_keyed(this, &literal_of(key).key, &value, &found);
  return found != 0;
}

void Variant::set(const char* key, const Variant& value) {
  GDExtensionBool valid = 0;
  godot.variant_set_keyed(this, &literal_of(key).key, &value, &valid);
}

std::int64_t Variant::size() const { return *static_cast<std::int64_t*>(call("size").data()); }

Variant Variant::at(std::int64_t index) const {
  Variant item;
  GDExtensionBool valid = 0, outside = 0;
  godot.variant_get_indexed(this, index, &item, &valid, &outside);
  return item;
}

void Variant::set_at(std::int64_t index, const Variant& value) {
  GDExtensionBool valid = 0, outside = 0;
  godot.variant_set_indexed(this, index, &value, &valid, &outside);
}

}  // namespace traceur_godot
