// The static methods that scripts see, and calls back into scripts.
#pragma once

#include <algorithm>

#include "marshal.hpp"

namespace traceur_godot {

class Arguments {
 public:
  explicit Arguments(std::span<const Variant* const> values) : values_(values) {}

  template <typename T>
  T get(std::size_t index) {
    T value{};
    read(*values_[index], value, storage_);
    return value;
  }
  const Variant& operator[](std::size_t index) const { return *values_[index]; }

 private:
  std::span<const Variant* const> values_;
  Storage storage_;
};

struct Parameter {
  const char* name = nullptr;
  Type type = GDEXTENSION_VARIANT_TYPE_NIL;  ///< Nil takes any.
};
constexpr std::size_t most_parameters = 7;

struct Method {
  const char* name;
  Type result;
  std::array<Parameter, most_parameters> parameters;  ///< Those without a name are not there.
  Variant (*run)(Arguments&);
};

struct Constant {
  const char* enumeration;
  const char* name;
  std::int64_t value;
};

/// Of TraceurApi, generated.
std::span<const Method> api_methods();
std::span<const Constant> api_constants();
const char* api_help();
/// Of TraceurCrowd.
std::span<const Method> crowd_methods();

/// Of TraceurCrowd too: for a PhysicsBody3D, a Vector2i of a hash of its shapes, and the layers that it is now in.
Variant collision_state(Arguments& arguments);

/// What a script's mode or task keeps for each character.
using ScriptMemory = std::array<double, 16>;

/// Makes it the thread's last error, and shows it in Godot's debugger unless the script has asked for quiet.
void report(const std::string& message);

/// `user` is the instance id of an object, which may have been freed.
inline Variant call_script(void* user, const char* method, std::span<const Variant> arguments) {
  return Variant::object(reinterpret_cast<GDObjectInstanceID>(user)).call(method, arguments);
}

/// Takes what a script gave back. An exception here would break the world that is calling.
template <typename T>
void read_answer(const Variant& from, T& to) {
  try {
    Storage storage;
    T answer = to;
    if (from.type() != GDEXTENSION_VARIANT_TYPE_NIL) read(from, answer, storage);
    to = answer;
  } catch (const std::exception& error) {
    report(error.what());
  }
}

/// Makes a call that gives a list, and again if the list needs more room.
template <typename T, typename Count>
void fill(std::vector<T>& items, const Count& count, const auto& call) {
  constexpr std::size_t usual_bytes = 4096;
  items.resize(std::max(items.capacity(), usual_bytes / sizeof(T) + 1));
  traceur_status status = call();
  if (status == TRACEUR_TOO_SMALL) {
    items.resize(count);
    status = call();
  }
  check(status);
  items.resize(count);
}

inline std::uint32_t shared_length(std::initializer_list<std::size_t> lengths) {
  if (std::min(lengths) != std::max(lengths)) throw std::runtime_error("the arrays differ in length");
  return static_cast<std::uint32_t>(std::min(lengths));
}

/// Of the bytes that a script asks for.
inline std::uint32_t at_most(std::uint32_t count) {
  if (count > UINT16_MAX) throw std::runtime_error("the count is too large");
  return count;
}

}  // namespace traceur_godot
