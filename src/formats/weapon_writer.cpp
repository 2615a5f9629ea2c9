#include <fmt/format.h>

#include <algorithm>

#include "combat/weapon_settings.hpp"
#include "formats/toml_text.hpp"
#include "formats/weapon_tables.hpp"
#include "traceur/io/weapon_file.hpp"

namespace traceur {
namespace io {
namespace {

constexpr std::string_view guide = R"(# Traceur weapons. A character carries them with: weapons = ["this-file.toml"]
# What is left out comes from the built-in weapon of the same kind: "blade", "bow" or "warp".
# Times are seconds. Places are metres [left, up, forward], for a body of the montage's body_height.
#   in_hand, stowed  the sockets: where the weapon sits on the body
#   equip, stow      the montages that take it and put it away, each at its notify "grip"
#   attack           one for each swing of a blade's combo; a bow and a warp have one
#     push           metres by which the target is pushed back
#     can_move       true plays it on the upper body while the character walks
#     in_air         true lets it be made in the air too
#     reaction       the montage that the target plays
#     blade          where the hilt and the tip are, from the feet
# A blade is swept in each window "hit". A press in the window "combo" asks for the next attack, which takes over at
# the notify "chain". A bow waits at "drawn". The arrow leaves, or the warp jumps, at "release". All stop at "end".
)";

std::string offset_text(Vec3 v) { return fmt::format("[{}, {}, {}]", toml_text(v.x), toml_text(v.y), toml_text(v.z)); }

// `entry_text` gives the keys of one inline table.
template <typename Entry, typename Text>
std::string list_text(std::string_view key, const std::vector<Entry>& entries, const Text& entry_text) {
  std::string text = fmt::format("{} = [{}", key, entries.empty() ? "" : "\n");
  for (const Entry& entry : entries) text += fmt::format("  {{ {} }},\n", entry_text(entry));
  return text + "]\n";
}

std::string montage_text(const Montage& montage, std::string_view prefix, std::string_view key) {
  std::string text =
      fmt::format("\n[{}{}]\nname = {}\nlength = {}\nbody_height = {}\n", prefix, key,
                  quoted_string(montage.name.view()), toml_text(montage.length), toml_text(montage.body_height));
  text += list_text("notifies", montage.notifies, [](const Marker& notify) {
    return fmt::format("name = {}, at = {}", quoted_string(notify.name.view()), toml_text(notify.time));
  });
  text += list_text("windows", montage.windows, [](const NotifyWindow& window) {
    return fmt::format("name = {}, from = {}, to = {}", quoted_string(window.name.view()), toml_text(window.begin),
                       toml_text(window.end));
  });
  return text + list_text("root", montage.root, [](const RootKey& root) {
           return fmt::format("at = {}, position = {}, yaw = {}", toml_text(root.time), offset_text(root.position),
                              toml_text(root.yaw));
         });
}

std::string socket_text(const Socket& socket) {
  return fmt::format("{{ bone = {}, position = {}, along = {}, facing = {} }}", quoted_string(socket.bone.view()),
                     offset_text(socket.position), offset_text(socket.along), offset_text(socket.facing));
}

std::string attack_text(const Attack& attack, const std::string& prefix, Detail detail) {
  std::string text =
      fmt::format("\n[[{}attack]]\n{}can_move = {}\nin_air = {}\n", prefix,
                  settings_text(attack, {.numbers = attack_settings()}, detail), attack.can_move, attack.in_air);
  if (!attack.reaction) text += "reaction = \"damaged\"\n";
  if (!attack.blade.empty()) {
    text += list_text("blade", attack.blade, [](const BladeKey& key) {
      return fmt::format("at = {}, hilt = {}, tip = {}", toml_text(key.time), offset_text(key.hilt),
                         offset_text(key.tip));
    });
  }
  text += montage_text(*attack.montage, prefix, "attack.montage");
  return attack.reaction ? text + montage_text(*attack.reaction, prefix, "attack.reaction") : text;
}

bool is_read_by(WeaponKind kind, const Setting<Weapon>& setting) {
  if (setting.member == &Weapon::length) return true;
  if (setting.member == &Weapon::range) return kind == WeaponKind::warp;
  return kind == WeaponKind::bow || (kind == WeaponKind::blade && setting.member == &Weapon::radius);
}

std::string weapon_text(const WeaponRef& weapon, const std::string& prefix, Detail detail) {
  if (!weapon) throw BadInput("a weapon is null");
  if (const Result<> checked = validate(*weapon); !checked) {
    throw BadInput(fmt::format("the weapon {}: {}", excerpt(weapon->name.view()), checked.error().message));
  }
  std::vector<Setting<Weapon>> settings;
  std::ranges::copy_if(weapon_settings(), std::back_inserter(settings),
                       [&](const Setting<Weapon>& setting) { return is_read_by(weapon->kind, setting); });
  std::string text = fmt::format("name = {}\nkind = \"{}\"\n{}", quoted_string(weapon->name.view()),
                                 name_of(weapon->kind), settings_text<Weapon>(*weapon, {.numbers = settings}, detail));
  if (weapon->kind == WeaponKind::bow) text += fmt::format("muzzle = {}\n", offset_text(weapon->muzzle));
  text += fmt::format("equip_moving = {}\nin_hand = {}\nstowed = {}\n", weapon->equip_moving,
                      socket_text(weapon->in_hand), socket_text(weapon->stowed));
  text += montage_text(*weapon->equip, prefix, "equip") + montage_text(*weapon->stow, prefix, "stow");
  for (const Attack& attack : weapon->attacks) text += attack_text(attack, prefix, detail);
  return text;
}

}  // namespace

const std::string& WeaponWriter::id_of(const WeaponRef& weapon) {
  if (const auto found = ids_.find(weapon); found != ids_.end()) return found->second;
  if (known_.empty()) {
    for (const WeaponRef& own : default_weapons())
      known_[weapon_text(own, "weapon.", Detail::changes)] = own->name.view();
  }
  const std::string text = weapon_text(weapon, "weapon.", Detail::changes);
  if (!known_.contains(text)) {
    std::string id(weapon->name.view());
    const auto is_taken = [&] {
      return std::ranges::any_of(known_, [&](const auto& one) { return one.second == id; });
    };
    for (int count = 2; is_taken(); ++count) id = fmt::format("{} {}", weapon->name.view(), count);
    tables_ += "\n[[weapon]]\n" + (id == weapon->name.view() ? "" : "id = " + quoted_string(id) + "\n") + text;
    known_[text] = id;
  }
  return ids_[weapon] = known_[text];
}

std::string WeaponWriter::carried_text(std::span<const WeaponRef> weapons) {
  std::string ids;
  for (const WeaponRef& weapon : weapons) ids.append(ids.empty() ? "" : ", ").append(quoted_string(id_of(weapon)));
  return ids.empty() ? ids : "weapons = [" + ids + "]\n";
}

std::string WeaponWriter::reactions_text(const Reactions& reactions, std::string_view prefix) {
  std::string text;
  for (const auto& [key, member] : reaction_keys) {
    if (reactions.*member) text += montage_text(*(reactions.*member), fmt::format("{}reactions.", prefix), key);
  }
  return text;
}

}  // namespace io

Result<std::string> weapons_text(std::span<const WeaponRef> weapons) {
  return io::guarded({}, [&] {
    std::string text = fmt::format("{}version = {}\n", io::guide, io::format_version);
    if (weapons.size() == 1) return text + io::weapon_text(weapons.front(), "", io::Detail::explained);
    if (weapons.empty()) text += "weapon = []\n";
    for (const WeaponRef& weapon : weapons) {
      text += "\n[[weapon]]\n" + io::weapon_text(weapon, "weapon.", io::Detail::explained);
    }
    return text;
  });
}

}  // namespace traceur
