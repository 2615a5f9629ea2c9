#include "marshal.hpp"

#include <algorithm>

#include "transforms.hpp"

namespace traceur_godot {
namespace {

std::string text_in(const Variant& from) {
  const Type type = from.type();
  if (type != GDEXTENSION_VARIANT_TYPE_STRING && type != GDEXTENSION_VARIANT_TYPE_STRING_NAME) refuse(from, "text");
  return from.to_string();
}

void copy_text(const Variant& from, std::span<char> to) {
  const std::string text = text_in(from);
  if (text.size() >= to.size()) refuse(from, ("text of under " + std::to_string(to.size()) + " bytes").c_str());
  std::memcpy(to.data(), text.c_str(), text.size() + 1);
}

traceur_point point_of(Vector3 v) { return {v.x, v.y, v.z}; }
Vector3 vector3_of(traceur_point p) {
  return {static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
}

}  // namespace

void refuse(const Variant& given, const char* wanted) {
  constexpr std::size_t longest = 80;
  throw std::runtime_error(given.to_string().substr(0, longest) + " is not " + wanted);
}

void check(traceur_status status) {
  if (status != TRACEUR_OK) throw std::runtime_error(traceur_last_error());
}

std::int64_t integer_in(const Variant& from) {
  if (from.type() == GDEXTENSION_VARIANT_TYPE_BOOL) return *static_cast<const bool*>(from.data()) ? 1 : 0;
  return value_in<std::int64_t>(from, GDEXTENSION_VARIANT_TYPE_INT, "a whole number");
}

double number_in(const Variant& from) {
  if (from.type() == GDEXTENSION_VARIANT_TYPE_BOOL || from.type() == GDEXTENSION_VARIANT_TYPE_INT) {
    return static_cast<double>(integer_in(from));
  }
  return value_in<double>(from, GDEXTENSION_VARIANT_TYPE_FLOAT, "a number");
}

void read(const Variant& from, Text& to, Storage& storage) {
  to = (storage.make<std::string>() = text_in(from)).c_str();
}
void write(Variant& out, const Text& value) { out = Variant::text(value); }
void read(const Variant& from, traceur_name& to, Storage& /*storage*/) { copy_text(from, to.text); }
void write(Variant& out, const traceur_name& value) { out = Variant::text(value.text); }
void read(const Variant& from, traceur_text& to, Storage& /*storage*/) { copy_text(from, to.text); }
void write(Variant& out, const traceur_text& value) { out = Variant::text(value.text); }

// For a type that has the layout of Godot's.
#define TRACEUR_GODOT_COPY(T, type, name)                                                                \
  void read(const Variant& from, T& to, Storage& /*storage*/) { /* NOLINT(bugprone-macro-parentheses) */ \
    to = value_in<T>(from, GDEXTENSION_VARIANT_TYPE_##type, name);                                       \
  }                                                                                                      \
  void write(Variant& out, const T& value) { out = Variant::from(GDEXTENSION_VARIANT_TYPE_##type, &value); }
TRACEUR_GODOT_COPY(traceur_vec2, VECTOR2, "a Vector2")
TRACEUR_GODOT_COPY(traceur_range, VECTOR2, "a Vector2")
TRACEUR_GODOT_COPY(traceur_vec3, VECTOR3, "a Vector3")
TRACEUR_GODOT_COPY(traceur_quat, QUATERNION, "a Quaternion")
TRACEUR_GODOT_COPY(Transform3D, TRANSFORM3D, "a Transform3D")

void read(const Variant& from, traceur_point& to, Storage& /*storage*/) {
  to = point_of(value_in<Vector3>(from, GDEXTENSION_VARIANT_TYPE_VECTOR3, "a Vector3"));
}
void write(Variant& out, const traceur_point& value) {
  const Vector3 narrow = vector3_of(value);
  out = Variant::from(GDEXTENSION_VARIANT_TYPE_VECTOR3, &narrow);
}

void read(const Variant& from, traceur_transform& to, Storage& storage) {
  Transform3D given{};
  read(from, given, storage);
  const glm::quat q = rotation_of(basis_of(given));
  to = {{given.origin[0], given.origin[1], given.origin[2]}, {q.x, q.y, q.z, q.w}};
}
void write(Variant& out, const traceur_transform& value) {
  write(out, transform_of(glm::mat3_cast(rotation_of(value.rotation)), vector_of(value.position)));
}

void read(const Variant& from, traceur_placement& to, Storage& storage) {
  traceur_transform narrow{};
  read(from, narrow, storage);
  to = {{narrow.position.x, narrow.position.y, narrow.position.z}, narrow.rotation};
}
void write(Variant& out, const traceur_placement& value) {
  write(out, transform_of(glm::mat3_cast(rotation_of(value.rotation)), vector_of(value.position)));
}

void read(const Variant& from, traceur_box& to, Storage& /*storage*/) {
  const auto& [low, size] = value_in<std::array<Vector3, 2>>(from, GDEXTENSION_VARIANT_TYPE_AABB, "an AABB");
  to = {point_of(low), point_of({low.x + size.x, low.y + size.y, low.z + size.z})};
}
void write(Variant& out, const traceur_box& value) {
  const auto& [low, high] = value;
  const std::array box{vector3_of(low), vector3_of({high.x - low.x, high.y - low.y, high.z - low.z})};
  out = Variant::from(GDEXTENSION_VARIANT_TYPE_AABB, &box);
}

void read(const Variant& from, std::vector<std::uint8_t>& to, Storage& /*storage*/) {
  if (from.type() != GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY) refuse(from, "a PackedByteArray");
  to.resize(static_cast<std::size_t>(from.size()));
  if (!to.empty()) std::memcpy(to.data(), godot.packed_byte_array_operator_index_const(from.data(), 0), to.size());
}
void write(Variant& out, const std::vector<std::uint8_t>& bytes) {
  out = Variant::make(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
  out.call("resize", std::array{variant_of(bytes.size())});
  if (!bytes.empty()) std::memcpy(godot.packed_byte_array_operator_index(out.data(), 0), bytes.data(), bytes.size());
}

Fields::Fields(const Variant& from, Storage& storage, const char* name) : from_(from), storage_(storage), name_(name) {
  if (from.type() != GDEXTENSION_VARIANT_TYPE_DICTIONARY) refuse(from, "a Dictionary");
}

void Fields::visit(const char* key, void* place, void (*reader)(const Variant&, void*, Storage&)) {
  Variant value;
  if (!from_.find(key, value)) return;
  if (std::ranges::find(found_, key) == found_.end()) found_.emplace_back(key);
  try {
    reader(value, place, storage_);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(std::string(key) + ": " + error.what());
  }
}

void Fields::finish() const {
  if (std::ssize(found_) == from_.size()) return;
  const Variant keys = from_.call("keys");
  for (std::int64_t i = 0; i < keys.size(); ++i) {
    const std::string key = keys.at(i).to_string();
    if (std::ranges::find(found_, key) == found_.end()) throw std::runtime_error(name_ + (" has no key " + key));
  }
}

}  // namespace traceur_godot
