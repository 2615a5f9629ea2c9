#include "traceur/combat/weapon.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "combat/weapon_settings.hpp"
#include "core/ranges.hpp"
#include "traceur/combat/action.hpp"
#include "traceur/core/enum.hpp"
#include "traceur/core/text.hpp"
#include "traceur/timeline/curves.hpp"

namespace traceur {
namespace {

// Metres from the root. Anything larger is a mistake of units.
constexpr float furthest = 20;
// The cosine of 150 degrees. A blade that turns further between two keys could be going either way round.
constexpr float widest_turn = -0.866F;

bool is_near(Vec3 v) { return glm::dot(v, v) <= furthest * furthest; }

// When it fires, if that is before the montage has ended.
std::optional<float> notify_time(const Montage& montage, const Name& name) {
  const auto found = std::ranges::find(montage.notifies, name, &Marker::name);
  if (found == montage.notifies.end() || found->time > end_time(montage, 0)) return std::nullopt;
  return found->time;
}

Result<> check_montage(const std::string& key, const MontageRef& montage, std::initializer_list<Name> notifies = {}) {
  if (!montage) return fail(key + " is missing");
  if (Result<> checked = validate(*montage); !checked) return fail(key + ": " + checked.error().message);
  for (const Name& name : notifies) {
    if (!notify_time(*montage, name)) {
      return fail(key + " " + quoted_text(montage->name) + " needs a notify " + quoted_text(name) + " before its end");
    }
  }
  return {};
}

Result<> check_blade(const Attack& attack) {
  const std::vector<BladeKey>& keys = attack.blade;
  if (std::ranges::find(attack.montage->windows, hit_window, &NotifyWindow::name) == attack.montage->windows.end()) {
    return fail("montage " + quoted_text(attack.montage->name) + " needs a window " + quoted_text(hit_window));
  }
  if (keys.empty() || keys.size() > Attack::max_blade_keys) {
    return fail("blade needs from 1 to " + std::to_string(Attack::max_blade_keys) + " keys");
  }
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const BladeKey& key = keys[i];
    const std::string which = "blade key " + std::to_string(i + 1);
    if (!(key.time >= 0 && key.time <= attack.montage->length) || (i > 0 && key.time <= keys[i - 1].time)) {
      return fail(which + " is out of order, or lies outside the montage");
    }
    if (!is_near(key.hilt) || !is_near(key.tip) || glm::distance(key.hilt, key.tip) < 0.001F) {
      return fail(which + " needs a hilt and a tip that differ, and are within 20 m of the root");
    }
    if (i > 0 && glm::dot(glm::normalize(key.tip - key.hilt), glm::normalize(keys[i - 1].tip - keys[i - 1].hilt)) <
                     widest_turn) {
      return fail(which + " has turned over 150 degrees from the one before; put a key between them");
    }
  }
  return {};
}

Result<> check_socket(const std::string& key, const Socket& socket) {
  if (socket.bone.empty()) return fail(key + " needs a bone");
  if (!is_near(socket.position)) return fail(key + " needs a position within 20 m of its bone");
  const Vec3 across = glm::cross(socket.along, socket.facing);
  if (!is_finite(across) || glm::length(across) < 1e-4F) return fail(key + " needs an along and a facing that cross");
  return {};
}

}  // namespace

std::string_view name_of(WeaponKind kind) { return enum_name(kind); }

std::string_view name_of(Action action) { return enum_name(action); }

WeaponRef find_weapon(std::span<const WeaponRef> weapons, const Name& name) {
  const auto found = std::ranges::find_if(weapons, [&](const WeaponRef& one) { return one && one->name == name; });
  return found == weapons.end() ? nullptr : *found;
}

std::span<const Setting<Weapon>> weapon_settings() {
  static constexpr std::array<Setting<Weapon>, 6> list{{{"length", &Weapon::length, 0.01F, furthest, "m"},
                                                        {"radius", &Weapon::radius, 0, 2, "m"},
                                                        {"arrow_speed", &Weapon::arrow_speed, 1, 500, "m/s"},
                                                        {"arrow_gravity", &Weapon::arrow_gravity, 0, 100, "m/s²"},
                                                        {"least_draw", &Weapon::least_draw, 0.05F, 1, ""},
                                                        {"range", &Weapon::range, 0.5F, 200, "m"}}};
  return list;
}

std::span<const Setting<Attack>> attack_settings() {
  static constexpr std::array<Setting<Attack>, 2> list{
      {{"damage", &Attack::damage, 0, 1e9F, ""}, {"push", &Attack::push, 0, furthest, "m"}}};
  return list;
}

Result<> validate(const Attack& attack, WeaponKind kind) {
  for (const Result<>& checked : {check_ranges(attack, attack_settings()), check_montage("montage", attack.montage),
                                  attack.reaction ? check_montage("reaction", attack.reaction) : Result<>()}) {
    if (!checked) return checked;
  }
  if (kind == WeaponKind::blade) return check_blade(attack);
  if (kind == WeaponKind::warp) return check_montage("montage", attack.montage, {release_notify});
  if (Result<> checked = check_montage("montage", attack.montage, {drawn_notify, release_notify}); !checked) {
    return checked;
  }
  const float drawn = *notify_time(*attack.montage, drawn_notify);
  if (drawn > 0 && drawn < *notify_time(*attack.montage, release_notify)) return {};
  return fail("montage " + quoted_text(attack.montage->name) + " needs its notify " + quoted_text(drawn_notify) +
              " after its start and before " + quoted_text(release_notify));
}

Result<> validate(const Weapon& weapon) {
  if (weapon.name.empty() || weapon.name == "none") return fail("name may be neither empty nor \"none\"");
  for (const Result<>& checked :
       {check_ranges(weapon, weapon_settings()), check_montage("equip", weapon.equip, {grip_notify}),
        check_montage("stow", weapon.stow, {grip_notify}), check_socket("in_hand", weapon.in_hand),
        check_socket("stowed", weapon.stowed)}) {
    if (!checked) return checked;
  }
  if (!is_near(weapon.muzzle)) return fail("muzzle must be within 20 m of the feet");
  const std::size_t most = weapon.kind == WeaponKind::blade ? Weapon::max_attacks : 1;
  if (weapon.attacks.empty() || weapon.attacks.size() > most) {
    return fail("attack: a " + std::string(name_of(weapon.kind)) + " has " +
                (most == 1 ? "exactly one" : "from 1 to " + std::to_string(most)));
  }
  for (std::size_t i = 0; i < weapon.attacks.size(); ++i) {
    if (Result<> checked = validate(weapon.attacks[i], weapon.kind); !checked) {
      return fail("attack " + std::to_string(i + 1) + ": " + checked.error().message);
    }
  }
  return {};
}

BladeKey blade_at(const Attack& attack, float time) {
  const std::vector<BladeKey>& keys = attack.blade;
  const auto after = std::ranges::upper_bound(keys, time, {}, &BladeKey::time);
  if (after == keys.begin()) return {time, after->hilt, after->tip};
  const BladeKey& before = *(after - 1);
  if (after == keys.end()) return {time, before.hilt, before.tip};
  const float share = (time - before.time) / (after->time - before.time);
  const Vec3 from = before.tip - before.hilt;
  const Vec3 to = after->tip - after->hilt;
  const Vec3 hilt = glm::mix(before.hilt, after->hilt, share);
  const Vec3 along = unit_or(glm::mix(glm::normalize(from), glm::normalize(to), share), world_up);
  return {time, hilt, hilt + along * glm::mix(glm::length(from), glm::length(to), share)};
}

}  // namespace traceur
