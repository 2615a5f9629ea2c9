#include "capi/fields.hpp"

#include "core/ranges.hpp"

namespace traceur::capi {
namespace {

// Bytes. No struct will grow this far, so a larger size is a field that was never set.
constexpr std::uint32_t largest_struct = 4096;
// Metres.
constexpr float query_reach = 100;

template <typename Vector>
Vector finite(Vector value, const char* name) {
  if (!is_finite(value)) refuse(TRACEUR_INVALID, name, " is not finite");
  return value;
}

}  // namespace

float in(float value, const char* name) { return finite(Vec2(value), name).x; }
Vec2 in(traceur_vec2 value, const char* name) { return finite(Vec2(value.x, value.z), name); }
Vec3 in(traceur_vec3 value, const char* name) { return finite(Vec3(value.x, value.y, value.z), name); }

Point in(const traceur_point& value, const char* name) {
  const Point point = finite(Point(value.x, value.y, value.z), name);
  if (!is_in_world(point)) {
    refuse(TRACEUR_REFUSED, name, " must be within 10,000 km of the origin");
  }
  return point;
}

Quat in(traceur_quat value, const char* name) {
  const Quat rotation = finite(Quat(value.w, value.x, value.y, value.z), name);
  if (!(std::abs(glm::length(rotation) - 1) < 0.01F))
    refuse(TRACEUR_REFUSED, name, " must have a rotation of length 1");
  return rotation;
}

Transform in(const traceur_transform& value, const char* name) {
  return {in(value.position, name), in(value.rotation, name)};
}
BodyPlacement in(const traceur_placement& value, const char* name) {
  return {in(value.position, name), in(value.rotation, name)};
}

Box in(const traceur_box& value, const char* name) {
  const Box box{in(value.low, name), in(value.high, name)};
  if (!overlap(box, box)) refuse(TRACEUR_REFUSED, name, " must not have its low corner above its high one");
  return box;
}

Range in(traceur_range value, const char* name) {
  return {in(value.low, name), value.high == unlimited ? unlimited : in(value.high, name)};
}

Name in(const char* value, const char* name) {
  needed(value, name);
  std::size_t size = 0;
  while (size <= Name::max_size && value[size] != 0) ++size;
  if (size > Name::max_size) refuse(TRACEUR_REFUSED, name, " is longer than the limit of 31 bytes");
  return std::string_view(value, size);
}

Name in(const traceur_name& value, const char* name) { return in(value.text, name); }

Socket in(const traceur_socket& value, const char* name) {
  return {in(value.bone, name), in(value.position, name), in(value.along, name), in(value.facing, name)};
}

WorldCapsule in(const traceur_capsule& value, const char* name) {
  const WorldCapsule capsule{in(value.a, name), in(value.b, name),
                             within(value.radius, 0.001F, query_reach, "radius", "m")};
  offset_in(Vec3(capsule.b - capsule.a), name);
  return capsule;
}

LimbTarget in(const traceur_limb_target& value, const char* name) {
  const Vec3 normal = unit_or(offset_in(in(value.normal, name), name), Vec3(0.0F));
  if (normal == Vec3(0.0F) && value.weight > 0) refuse(TRACEUR_REFUSED, name, "'s normal is zero");
  return {in(value.point, name), normal, within(value.weight, 0, 1, "a target's weight"),
          within(value.grip, 0, 1, "a target's grip"), offset_in(in(value.fingers, name), name)};
}

Refusal in(const traceur_refusal& value, const char* name) {
  if (std::isnan(value.measured) || std::isnan(value.limit))
    refuse(TRACEUR_INVALID, "measured or limit is not a number");
  Refusal ours{{}, enum_in<Check>(value.check, "check"), value.measured, value.limit, in(value.place, name)};
  if (value.any_move == 0) ours.move = enum_in<MoveKind>(value.move, "move");
  return ours;
}

float within(float value, float low, float high, const char* name, const char* unit) {
  taken(check_range(name, in(value, name), low, high, unit));
  return value;
}

Vec3 offset_in(Vec3 value, const char* name) {
  if (!(glm::length(value) <= query_reach)) refuse(TRACEUR_REFUSED, name, " reaches further than the limit of 100 m");
  return value;
}

Vec2 heading_in(traceur_vec2 value, const char* name) {
  const glm::dvec2 heading(in(value, name));
  if (heading == glm::dvec2(0.0)) refuse(TRACEUR_REFUSED, name, " is zero");
  return Vec2(glm::normalize(heading));
}

void refuse_unknown(std::uint32_t value, std::uint32_t last, const char* name) {
  refuse(TRACEUR_INVALID, name, " is " + std::to_string(value) + ", and must be from 0 to " + std::to_string(last));
}

void write_text(std::string_view text, std::span<char> out) {
  std::size_t size = std::min(text.size(), out.size() - 1);
  while (size > 0 && size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80U) --size;
  const auto is_control = [](char byte) { return static_cast<unsigned char>(byte) < ' '; };
  std::fill(std::replace_copy_if(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(size), out.begin(),
                                 is_control, ' '),
            out.end(), 0);
}

traceur_name out(const Name& value) {
  traceur_name name{};
  static_assert(sizeof name.text == Name::max_size + 1);
  value.view().copy(name.text, Name::max_size);
  return name;
}

traceur_socket out(const Socket& value) {
  return {out(value.bone), out(value.position), out(value.along), out(value.facing)};
}

traceur_refusal out(const Refusal& value) {
  return {out(value.place), out(!value.move), out(value.move.value_or(MoveKind{})),
          out(value.check), value.measured,   value.limit};
}

traceur_text text_out(std::string_view value) {
  traceur_text text;
  write_text(value, text.text);
  return text;
}

void override_montage(traceur_montage_id id, MontageRef& montage) {
  if (id.bits != 0) montage = defined<Montage>(id.bits, "montage");
}

void check_size(std::uint32_t size, std::size_t alignment, const char* name) {
  if (size > 0 && size <= largest_struct && size % alignment == 0) return;
  refuse(TRACEUR_INVALID, name,
         " has a size of " + std::to_string(size) + ": pass its sizeof, and call its init function if it has one");
}

void write_bytes(const void* value, std::size_t value_size, void* to, std::uint32_t size) {
  std::memcpy(to, value, std::min<std::size_t>(value_size, size));
  if (size > value_size) std::memset(static_cast<std::byte*>(to) + value_size, 0, size - value_size);
}

void read_bytes(const void* from, void* value, std::size_t value_size, std::size_t alignment, const char* name) {
  const auto* bytes = &needed(static_cast<const unsigned char*>(from), name);
  std::uint32_t size = 0;
  std::memcpy(&size, bytes, sizeof size);
  check_size(size, alignment, name);
  if (size > value_size &&
      std::any_of(bytes + value_size, bytes + size, [](unsigned char byte) { return byte != 0; })) {
    refuse(TRACEUR_UNSUPPORTED, name, " sets a field that this library is too old to know");
  }
  std::memcpy(value, bytes, std::min<std::size_t>(value_size, size));
}

void refuse_too_small(std::uint64_t capacity, std::uint64_t count) {
  refuse(TRACEUR_TOO_SMALL,
         "capacity is " + std::to_string(capacity) + ", and must be " + std::to_string(count) + " or more");
}

}  // namespace traceur::capi
