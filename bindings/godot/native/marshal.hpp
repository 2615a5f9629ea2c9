// Between Variants and the types of traceur.h. A read() of a wrong value throws std::runtime_error.
#pragma once

#include <traceur/traceur.h>

#include <concepts>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <vector>

#include "variant.hpp"

namespace traceur_godot {

/// Owns what a call's structs point to.
class Storage {
 public:
  template <typename T>
  T& make() {
    return *static_cast<T*>(owned_.emplace_back(std::make_shared<T>()).get());
  }

 private:
  std::vector<std::shared_ptr<void>> owned_;
};

[[noreturn]] void refuse(const Variant& given, const char* wanted);
/// Throws the library's last error, unless the status is OK.
void check(traceur_status status);

template <typename T>
const T& value_in(const Variant& from, Type type, const char* wanted) {
  if (from.type() != type) refuse(from, wanted);
  return *static_cast<const T*>(from.data());
}

std::int64_t integer_in(const Variant& from);
double number_in(const Variant& from);

template <std::integral T>
void read(const Variant& from, T& to, Storage& /*storage*/) {
  const std::int64_t value = integer_in(from);
  if (sizeof(T) < sizeof value && !std::in_range<T>(value)) refuse(from, "a whole number within its range");
  to = static_cast<T>(value);
}
template <std::floating_point T>
void read(const Variant& from, T& to, Storage& /*storage*/) {
  to = static_cast<T>(number_in(from));
}
template <typename T>
requires std::is_arithmetic_v<T>
void write(Variant& out, T value) {
  if constexpr (std::is_same_v<T, bool>) {
    out = Variant::from(GDEXTENSION_VARIANT_TYPE_BOOL, &value);
  } else if constexpr (std::integral<T>) {
    const auto wide = static_cast<std::int64_t>(value);
    out = Variant::from(GDEXTENSION_VARIANT_TYPE_INT, &wide);
  } else {
    const double wide = value;
    out = Variant::from(GDEXTENSION_VARIANT_TYPE_FLOAT, &wide);
  }
}

#define TRACEUR_GODOT_CONVERT(T)                                                                    \
  void read(const Variant& from, T& to, Storage& storage); /* NOLINT(bugprone-macro-parentheses) */ \
  void write(Variant& out, const T& value);
using Text = const char*;
TRACEUR_GODOT_CONVERT(Text)
TRACEUR_GODOT_CONVERT(Transform3D)
TRACEUR_GODOT_CONVERT(traceur_name)
TRACEUR_GODOT_CONVERT(traceur_text)
TRACEUR_GODOT_CONVERT(traceur_vec2)
TRACEUR_GODOT_CONVERT(traceur_range)
TRACEUR_GODOT_CONVERT(traceur_vec3)
TRACEUR_GODOT_CONVERT(traceur_point)
TRACEUR_GODOT_CONVERT(traceur_quat)
TRACEUR_GODOT_CONVERT(traceur_transform)
TRACEUR_GODOT_CONVERT(traceur_placement)
TRACEUR_GODOT_CONVERT(traceur_box)
// Generated, as is every other struct's.
TRACEUR_GODOT_CONVERT(traceur_event)
#undef TRACEUR_GODOT_CONVERT

/// An id that is one number is an int.
template <typename T>
concept PlainId = requires(T id) {
  id.bits;
};
template <PlainId T>
void read(const Variant& from, T& to, Storage& storage) {
  read(from, to.bits, storage);
}
template <PlainId T>
void write(Variant& out, const T& id) {
  write(out, id.bits);
}

/// The id of a part of a scene or a world is a Vector4i: its owner in x and y, its index in z, and its generation in w.
template <typename T>
concept PartId = requires(T id) {
  id.generation;
}
&&sizeof(T) == 16;
template <PartId T>
void read(const Variant& from, T& to, Storage& /*storage*/) {
  std::memcpy(&to, &value_in<std::byte>(from, GDEXTENSION_VARIANT_TYPE_VECTOR4I, "an id"), sizeof to);
}
template <PartId T>
void write(Variant& out, const T& id) {
  out = Variant::from(GDEXTENSION_VARIANT_TYPE_VECTOR4I, &id);
}

template <typename T>
Variant variant_of(const T& value) {
  Variant out;
  write(out, value);
  return out;
}

void read(const Variant& from, std::vector<std::uint8_t>& to, Storage& storage);
void write(Variant& out, const std::vector<std::uint8_t>& bytes);
template <typename T>
void read(const Variant& from, std::vector<T>& to, Storage& storage) {
  if (from.type() < GDEXTENSION_VARIANT_TYPE_ARRAY) refuse(from, "an array");
  to.resize(static_cast<std::size_t>(from.size()));
  for (std::int64_t i = 0; T & item : to) read(from.at(i++), item, storage);
}
template <typename T>
void write(Variant& out, const std::vector<T>& items) {
  out = Variant::make(std::integral<T> ? GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY : GDEXTENSION_VARIANT_TYPE_ARRAY);
  out.call("resize", std::array{variant_of(items.size())});
  for (std::int64_t i = 0; const T& item : items) out.set_at(i++, variant_of(item));
}

/// Reads a Dictionary into a struct. A key that is left out leaves its field alone.
class Fields {
 public:
  Fields(const Variant& from, Storage& storage, const char* name);

  template <typename T>
  void field(const char* key, T& to) {
    visit(key, &to,
          [](const Variant& from, void* place, Storage& storage) { read(from, *static_cast<T*>(place), storage); });
  }
  template <typename T>
  T get(const char* key, T preset) {
    field(key, preset);
    return preset;
  }
  template <typename T>
  void pointer(const char* key, const T*& to) {
    visit(key, &to, [](const Variant& from, void* place, Storage& storage) {
      T& value = storage.make<T>();
      read(from, value, storage);
      *static_cast<const T**>(place) = &value;
    });
  }
  template <typename T>
  void list(const char* key, const T*& to, std::uint32_t& count) {
    auto& items = storage_.make<std::vector<T>>();
    field(key, items);
    if (items.empty()) return;
    to = items.data();
    count = static_cast<std::uint32_t>(items.size());
  }
  template <typename T>
  void list_of_length(const char* key, const T*& to, std::uint64_t length) {
    std::uint32_t count = 0;
    list(key, to, count);
    if (count != 0 && count != length)
      throw std::runtime_error(key + (" must have " + std::to_string(length)) + " items");
  }
  /// Refuses a key that no field has asked for.
  void finish() const;

 private:
  void visit(const char* key, void* place, void (*reader)(const Variant&, void*, Storage&));

  const Variant& from_;
  Storage& storage_;
  const char* name_;
  std::vector<std::string_view> found_;
};

}  // namespace traceur_godot
