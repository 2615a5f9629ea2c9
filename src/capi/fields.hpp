// Values on their way in from C, where each is checked, and on their way out.
#pragma once

#include <algorithm>
#include <cstring>
#include <vector>

#include "capi/boundary.hpp"
#include "traceur/world/world.hpp"

namespace traceur::capi {

/// The last value of each enumeration, in both languages. A value put into the middle of one stops the build.
template <typename Enum, Enum Last, std::uint32_t LastInC>
struct Ending {
  static_assert(static_cast<std::uint32_t>(Last) == LastInC);
  static constexpr std::uint32_t last = LastInC;
};
template <typename Enum>
struct Values;
#define TRACEUR_VALUES(Enum, last, last_in_c) \
  template <>                                 \
  struct Values<Enum> : Ending<Enum, Enum::last, last_in_c> {}
TRACEUR_VALUES(Action, dead, TRACEUR_ACTION_DEAD);
TRACEUR_VALUES(Bone, toes_r, TRACEUR_BONE_TOES_R);
TRACEUR_VALUES(Check, slope, TRACEUR_CHECK_SLOPE);
TRACEUR_VALUES(Defense, parry, TRACEUR_DEFENSE_PARRY);
TRACEUR_VALUES(EventKind, missing_clip, TRACEUR_EVENT_MISSING_CLIP);
TRACEUR_VALUES(Gait, sprint, TRACEUR_GAIT_SPRINT);
TRACEUR_VALUES(GoalStatus, blocked, TRACEUR_GOAL_BLOCKED);
TRACEUR_VALUES(Limb, hand_r, TRACEUR_LIMB_HAND_R);
TRACEUR_VALUES(LogLevel, warning, TRACEUR_LOG_WARNING);
TRACEUR_VALUES(ModeFlags::Riding, none, TRACEUR_RIDING_NONE);
TRACEUR_VALUES(MoveKind, hang_vault, TRACEUR_MOVE_HANG_VAULT);
TRACEUR_VALUES(NodeKind::Role, service, TRACEUR_ROLE_SERVICE);
TRACEUR_VALUES(NodeStatus, aborting, TRACEUR_NODE_ABORTING);
TRACEUR_VALUES(Passage, lift, TRACEUR_PASSAGE_LIFT);
TRACEUR_VALUES(PathStyle, ladder, TRACEUR_PATH_LADDER);
TRACEUR_VALUES(Port::Direction, both, TRACEUR_DIRECTION_BOTH);
TRACEUR_VALUES(State, swim, TRACEUR_STATE_SWIM);
TRACEUR_VALUES(ValueType, character, TRACEUR_VALUE_CHARACTER);
TRACEUR_VALUES(WeaponKind, warp, TRACEUR_WEAPON_WARP);

// A refusal begins with `name`.
float in(float value, const char* name);
Vec2 in(traceur_vec2 value, const char* name);
Vec3 in(traceur_vec3 value, const char* name);
Point in(const traceur_point& value, const char* name);
Quat in(traceur_quat value, const char* name);
Transform in(const traceur_transform& value, const char* name);
BodyPlacement in(const traceur_placement& value, const char* name);
Box in(const traceur_box& value, const char* name);
Range in(traceur_range value, const char* name);
Name in(const traceur_name& value, const char* name);
Name in(const char* value, const char* name);
Socket in(const traceur_socket& value, const char* name);
WorldCapsule in(const traceur_capsule& value, const char* name);
LimbTarget in(const traceur_limb_target& value, const char* name);
Refusal in(const traceur_refusal& value, const char* name);
float within(float value, float low, float high, const char* name, const char* unit = "");
/// No longer than a query's reach, within which its floats stay exact.
Vec3 offset_in(Vec3 value, const char* name);
/// Of length 1, from any but 0.
Vec2 heading_in(traceur_vec2 value, const char* name);

[[noreturn]] void refuse_unknown(std::uint32_t value, std::uint32_t last, const char* name);

template <typename Enum>
Enum enum_in(std::uint32_t value, const char* name) {
  if (value > Values<Enum>::last) refuse_unknown(value, Values<Enum>::last, name);
  return static_cast<Enum>(value);
}

/// As much of `text` as fits, in whole characters and on one line, and then zeros.
void write_text(std::string_view text, std::span<char> out);

inline float out(float value) { return value; }
inline traceur_bool out(bool value) { return value ? 1 : 0; }
template <typename Enum>
requires std::is_enum_v<Enum> std::uint32_t out(Enum value) {
  static_assert(Values<Enum>::last > 0);
  return static_cast<std::uint32_t>(value);
}
inline traceur_vec2 out(Vec2 value) { return {value.x, value.y}; }
inline traceur_vec3 out(Vec3 value) { return {value.x, value.y, value.z}; }
inline traceur_point out(Point value) { return {value.x, value.y, value.z}; }
inline traceur_quat out(Quat value) { return {value.x, value.y, value.z, value.w}; }
inline traceur_transform out(const Transform& value) { return {out(value.position), out(value.rotation)}; }
inline traceur_range out(Range value) { return {value.low, value.high}; }
inline traceur_capsule out(const WorldCapsule& value) { return {out(value.a), out(value.b), value.radius}; }
traceur_name out(const Name& value);
traceur_socket out(const Socket& value);
traceur_refusal out(const Refusal& value);
traceur_text text_out(std::string_view value);

/// Keeps `montage` as it is when there is no id.
void override_montage(traceur_montage_id id, MontageRef& montage);

/// A field that has the same name in a C struct and in ours. One list of them serves both ways.
template <typename Theirs, typename Ours>
struct Field {
  const char* name;
  Theirs& theirs;
  Ours& ours;
};
#define TRACEUR_FIELD(name)                                                                            \
  Field<std::remove_reference_t<decltype((c.name))>, std::remove_reference_t<decltype((ours.name))>> { \
#name, c.name, ours.name                                                                           \
  }

template <typename Theirs, typename Ours>
void read_field(const Field<Theirs, Ours>& field) {
  if constexpr (std::is_same_v<Ours, bool>) {
    field.ours = field.theirs != 0;
  } else if constexpr (std::is_enum_v<Ours>) {
    field.ours = enum_in<Ours>(field.theirs, field.name);
  } else {
    field.ours = in(field.theirs, field.name);
  }
}
inline constexpr auto reading = [](const auto&... fields) { (read_field(fields), ...); };
inline constexpr auto writing = [](const auto&... fields) { ((fields.theirs = out(fields.ours)), ...); };

// A struct that can grow. Its caller may have been built against an earlier header, or a later one.

/// Refuses a size that no version of the struct can have had.
void check_size(std::uint32_t size, std::size_t alignment, const char* name);
/// Writes `size` bytes: as much of `value` as fits, and then zeros.
void write_bytes(const void* value, std::size_t value_size, void* to, std::uint32_t size);
/// Copies the struct at `from` over the defaults in `value`.
void read_bytes(const void* from, void* value, std::size_t value_size, std::size_t alignment, const char* name);

/// Where a call puts a struct. It is made first, so that a bad pointer is refused before anything changes.
template <typename T>
class Output {
 public:
  Output(T* to, std::uint32_t size, const char* name) : to_(to), size_(size) {
    if (to == nullptr) refuse(TRACEUR_INVALID, name, " is null");
    check_size(size, alignof(T), name);
  }
  void put(T value) const {
    if constexpr (requires { value.size; }) value.size = size_;
    write_bytes(&value, sizeof value, to_, size_);
  }

 private:
  T* to_;
  std::uint32_t size_;
};

template <typename T, typename Make>
traceur_status initialise(T* def, std::uint32_t size, const Make& defaults) {
  return guarded([&] { Output(def, size, "the struct").put(defaults()); });
}

template <typename T>
T completed(const T* given, T defaults, const char* name) {
  read_bytes(given, &defaults, sizeof defaults, alignof(T), name);
  return defaults;
}

/// An array of such structs, which are as far apart as the first one's `size` says.
template <typename T>
std::vector<T> completed_list(const T* items, std::uint32_t count, std::uint64_t limit, T defaults, const char* name) {
  check_list(items, count, limit, name);
  std::vector<T> list(count, defaults);
  const auto* bytes = reinterpret_cast<const std::byte*>(items);
  for (T& item : list) {
    read_bytes(bytes, &item, sizeof item, alignof(T), name);
    if (item.size != list.front().size) refuse(TRACEUR_INVALID, name, " must all have the same size");
    bytes += item.size;
  }
  return list;
}

template <typename T, typename Convert>
auto list_in(const T* items, std::uint64_t count, std::uint64_t limit, const char* name, const Convert& convert) {
  const std::span<const T> given = listed(items, count, limit, name);
  std::vector<decltype(convert(*items))> list;
  list.reserve(given.size());
  for (const T& item : given) list.push_back(convert(item));
  return list;
}

inline std::vector<Point> points_in(const traceur_point* items, std::uint64_t count, std::uint64_t limit,
                                    const char* name) {
  return list_in(items, count, limit, name, [&](const traceur_point& point) { return in(point, name); });
}

[[noreturn]] void refuse_too_small(std::uint64_t capacity, std::uint64_t count);

/// Where a call puts a list.
template <typename T>
struct ListOutput {
  T* items;
  std::uint32_t item_size;
  std::uint32_t capacity;
  std::uint32_t* count;

  template <typename List, typename Convert>
  void put(const List& list, const Convert& convert) const {
    std::uint32_t& length = needed(count, "count");
    if (items == nullptr && capacity > 0) refuse(TRACEUR_INVALID, "items is null, and capacity is not 0");
    if (items != nullptr) check_size(item_size, alignof(T), "an item");
    length = static_cast<std::uint32_t>(list.size());
    for (std::size_t i = 0; i < std::min(length, capacity); ++i) {
      T item = convert(list[i]);
      if constexpr (requires { item.size; }) item.size = item_size;
      write_bytes(&item, sizeof item, reinterpret_cast<std::byte*>(items) + i * item_size, item_size);
    }
    if (items != nullptr && capacity < length) refuse_too_small(capacity, length);
  }
};
template <typename T>
ListOutput(T*, std::uint32_t, std::uint32_t, std::uint32_t*) -> ListOutput<T>;

// What more than one file converts.
traceur_input input_out(const Input& ours);
Input input_in(const traceur_input* given);
Goal goal_in(const traceur_goal* given);
/// `ours`, with all that the struct gives.
Tuning tuning_in(const traceur_tuning* given, Tuning ours);
/// Without its move table.
traceur_tuning tuning_out(const Tuning& ours);
/// `path_kinds` are the world's.
CharacterDef character_in(const traceur_character_def* given, std::span<const PathKind> path_kinds);
Montage montage_in(const traceur_montage_def* given);

}  // namespace traceur::capi
