#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "combat/weapon_settings.hpp"
#include "formats/weapon_tables.hpp"
#include "traceur/io/weapon_file.hpp"
#include "traceur/pose/rig.hpp"

namespace traceur {
namespace io {
namespace {

// Seconds and metres. validate() has the real limits, and says more about them.
constexpr float largest = 1e6F;
constexpr std::size_t max_id_bytes = 255;
constexpr std::size_t max_root_keys = 4096;

Vec3 read_offset(const Value& value) {
  const std::span<const Value> parts = value.list(3, "[left, up, forward]");
  return {parts[0].single(-largest, largest), parts[1].single(-largest, largest), parts[2].single(-largest, largest)};
}

float read_time(const Value& entry, std::string_view key, std::string_view owner, float length) {
  return entry.require(key, owner).single(0, length, "s");
}

void read_socket(const Value& table, Socket& socket) {
  table.allow_keys({"bone", "position", "along", "facing"});
  if (const Value* bone = table.find("bone")) {
    Words bones;
    for (std::size_t i = 0; i < bone_count; ++i) bones.push_back(name_of(static_cast<Bone>(i)));
    socket.bone = bones[bone->choice(bones)];
  }
  if (const Value* position = table.find("position")) socket.position = read_offset(*position);
  if (const Value* along = table.find("along")) socket.along = read_offset(*along);
  if (const Value* facing = table.find("facing")) socket.facing = read_offset(*facing);
}

// The same moment of a montage whose length has changed.
float stretched(float time, float from, float to) { return from == to ? time : std::min(time / from * to, to); }

void stretch(Montage& montage, float length) {
  const float before = std::exchange(montage.length, length);
  const auto moments = [&](auto& list) {
    for (auto& entry : list) entry.time = stretched(entry.time, before, length);
  };
  const auto spans = [&](auto& list) {
    for (auto& entry : list) {
      entry.begin = stretched(entry.begin, before, length);
      entry.end = stretched(entry.end, before, length);
    }
  };
  moments(montage.sections);
  moments(montage.notifies);
  moments(montage.root);
  moments(montage.tuck);
  spans(montage.windows);
  spans(montage.warps);
  spans(montage.holds);
}

void read_tracks(const Value& table, Montage& montage) {
  const float length = montage.length;
  if (const Value* notifies = table.find("notifies")) {
    montage.notifies.clear();
    for (const Value& entry : notifies->tables(Montage::max_notifies)) {
      entry.allow_keys({"name", "at"});
      const Name name = read_name(entry.require("name", "a notify"));
      montage.notifies.push_back({name, read_time(entry, "at", "a notify", length)});
    }
    std::ranges::stable_sort(montage.notifies, {}, &Marker::time);
  }
  if (const Value* windows = table.find("windows")) {
    montage.windows.clear();
    for (const Value& entry : windows->tables(Montage::max_windows)) {
      entry.allow_keys({"name", "from", "to"});
      montage.windows.push_back({read_name(entry.require("name", "a window")),
                                 read_time(entry, "from", "a window", length),
                                 read_time(entry, "to", "a window", length)});
      if (montage.windows.back().end <= montage.windows.back().begin) entry.refuse("a window must end after it begins");
    }
  }
  if (const Value* root = table.find("root")) {
    montage.root.clear();
    for (const Value& entry : root->tables(max_root_keys)) {
      entry.allow_keys({"at", "position", "yaw"});
      RootKey& key = montage.root.emplace_back(RootKey{read_time(entry, "at", "a key of the root", length)});
      if (const Value* position = entry.find("position")) key.position = read_offset(*position);
      if (const Value* yaw = entry.find("yaw")) key.yaw = yaw->single(-largest, largest, "degrees");
    }
  }
}

std::vector<BladeKey> read_blade(const Value& list, float length) {
  std::vector<BladeKey> keys;
  for (const Value& entry : list.tables(Attack::max_blade_keys)) {
    entry.allow_keys({"at", "hilt", "tip"});
    constexpr std::string_view owner = "a key of the blade";
    keys.push_back({read_time(entry, "at", owner, length), read_offset(entry.require("hilt", owner)),
                    read_offset(entry.require("tip", owner))});
  }
  return keys;
}

}  // namespace

WeaponReader::WeaponReader() {
  for (const WeaponRef& weapon : built_in_) {
    by_id_.emplace(weapon->name.view(), weapon);
    montages_.insert(montages_.end(), {weapon->equip, weapon->stow});
    for (const Attack& attack : weapon->attacks) {
      montages_.push_back(attack.montage);
      if (attack.reaction) montages_.push_back(attack.reaction);
    }
  }
  for (const auto& [key, member] : reaction_keys) montages_.push_back(reactions_.*member);
}

// A built-in one by its name; or a table, which starts as the built-in one that it names, or as `inherited`.
MontageRef WeaponReader::read_montage(const Value& value, const MontageRef& inherited) const {
  Words names;
  for (const MontageRef& montage : montages_) names.push_back(montage->name.view());
  if (value.is_text()) return montages_[value.choice(names)];
  value.allow_keys({"name", "length", "body_height", "notifies", "windows", "root"});
  Montage montage = *inherited;
  if (const Value* name = value.find("name"); name != nullptr && !(read_name(*name) == montage.name)) {
    const auto found = std::ranges::find(montages_, read_name(*name), &Montage::name);
    montage = found != montages_.end() ? **found : Montage{.name = read_name(*name)};
    if (found == montages_.end()) value.require("length", "a montage that is not built in");
  }
  if (const Value* length = value.find("length")) stretch(montage, length->single(0.001F, 600, "s"));
  if (const Value* height = value.find("body_height")) montage.body_height = height->single(0.01F, 1000, "m");
  read_tracks(value, montage);
  value.refuse_if_failed(validate(montage));
  return std::make_shared<const Montage>(std::move(montage));
}

Attack WeaponReader::read_attack(const Value& table, Attack attack, WeaponKind kind) const {
  read_settings(table, {.numbers = attack_settings()}, {"can_move", "in_air", "montage", "reaction", "blade"}, attack);
  if (const Value* can_move = table.find("can_move")) attack.can_move = can_move->boolean();
  if (const Value* in_air = table.find("in_air")) attack.in_air = in_air->boolean();
  if (const Value* reaction = table.find("reaction")) {
    attack.reaction = read_montage(*reaction, attack.reaction ? attack.reaction : reactions_.damaged);
    if (reaction->is_text() && attack.reaction == reactions_.damaged) attack.reaction.reset();
  }
  if (const Value* montage = table.find("montage")) {
    attack.montage = read_montage(*montage, attack.montage);
    // A blade's path goes with its montage.
    attack.blade.clear();
    for (const WeaponRef& weapon : built_in_) {
      for (const Attack& own : weapon->attacks) {
        if (!(own.montage->name == attack.montage->name)) continue;
        attack.blade = own.blade;
        for (BladeKey& key : attack.blade) key.time = stretched(key.time, own.montage->length, attack.montage->length);
      }
    }
  }
  if (const Value* blade = table.find("blade")) attack.blade = read_blade(*blade, attack.montage->length);
  table.refuse_if_failed(validate(attack, kind));
  return attack;
}

WeaponRef WeaponReader::read_weapon(const Value& table, Words other_keys) const {
  other_keys.insert(other_keys.end(),
                    {"name", "kind", "equip", "stow", "equip_moving", "in_hand", "stowed", "muzzle", "attack"});
  Weapon weapon;
  // For its check of the keys, which may explain why one is missing.
  read_settings(table, {.numbers = weapon_settings()}, other_keys, weapon);
  const Name name = read_name(table.require("name", "a weapon"));
  WeaponRef base = find_weapon(built_in_, name);
  if (!base || table.find("kind") != nullptr) {
    Words kinds;
    for (const WeaponRef& one : built_in_) kinds.push_back(name_of(one->kind));
    base = built_in_[table.require("kind", "a weapon").choice(kinds)];
  }
  weapon = *base;
  weapon.name = name;
  read_settings(table, {.numbers = weapon_settings()}, other_keys, weapon);
  if (const Value* equip = table.find("equip")) weapon.equip = read_montage(*equip, weapon.equip);
  if (const Value* stow = table.find("stow")) weapon.stow = read_montage(*stow, weapon.stow);
  if (const Value* moving = table.find("equip_moving")) weapon.equip_moving = moving->boolean();
  if (const Value* socket = table.find("in_hand")) read_socket(*socket, weapon.in_hand);
  if (const Value* socket = table.find("stowed")) read_socket(*socket, weapon.stowed);
  if (const Value* muzzle = table.find("muzzle")) weapon.muzzle = read_offset(*muzzle);
  if (const Value* attacks = table.find("attack")) {
    weapon.attacks.clear();
    for (const Value& entry : attacks->tables(Weapon::max_attacks)) {
      const Attack& like = base->attacks[weapon.attacks.size() % base->attacks.size()];
      weapon.attacks.push_back(read_attack(entry, like, weapon.kind));
    }
  }
  table.refuse_if_failed(validate(weapon));
  return std::make_shared<const Weapon>(std::move(weapon));
}

void WeaponReader::define(const Value& root) {
  const Value* tables = root.find("weapon");
  if (tables == nullptr) return;
  std::map<std::string, std::uint32_t> first_lines;
  for (const Value& table : tables->tables(max_weapons)) {
    const WeaponRef weapon = read_weapon(table, {"id"});
    const Value& id = table.find("id") != nullptr ? *table.find("id") : *table.find("name");
    const auto [first, is_new] = first_lines.emplace(id.text(max_id_bytes), id.line());
    if (!is_new)
      id.refuse(fmt::format("duplicate weapon {}: line {} has it too", excerpt(first->first), first->second));
    by_id_[first->first] = weapon;
  }
}

WeaponRef WeaponReader::named(std::string_view id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : found->second;
}

std::vector<WeaponRef> WeaponReader::read_file(const std::filesystem::path& file) {
  if (const auto found = by_file_.find(file); found != by_file_.end()) return found->second;
  std::vector<WeaponRef> weapons = read_all(Value::read(file));
  return by_file_[file] = std::move(weapons);
}

std::vector<WeaponRef> WeaponReader::read_all(const Value& root) const {
  const Value* tables = root.find("weapon");
  if (tables == nullptr) return {read_weapon(root, {"version"})};
  root.allow_keys({"version", "weapon"});
  std::vector<WeaponRef> weapons;
  for (const Value& table : tables->tables(max_weapons)) weapons.push_back(read_weapon(table, {}));
  return weapons;
}

std::vector<WeaponRef> WeaponReader::read_carried(const Value& list) {
  std::vector<WeaponRef> carried;
  for (const Value& entry : list.list_up_to(Weapon::max_carried)) {
    const std::string& text = entry.text(max_path_bytes);
    std::vector<WeaponRef> weapons{named(text)};
    if (!weapons.front() && text.find_first_of("./\\") != std::string::npos) {
      weapons = read_file(entry.path());
    } else if (!weapons.front()) {
      Words ids;
      for (const auto& [id, weapon] : by_id_) ids.emplace_back(id);
      entry.choice(ids);
    }
    for (const WeaponRef& weapon : weapons) {
      if (find_weapon(carried, weapon->name)) {
        entry.refuse(fmt::format("weapons has two that are named {}", excerpt(weapon->name.view())));
      }
      carried.push_back(weapon);
    }
    if (carried.size() > Weapon::max_carried) {
      entry.refuse(fmt::format("a character carries {} weapons at most", Weapon::max_carried));
    }
  }
  return carried;
}

Reactions WeaponReader::read_reactions(const Value& owner, const Reactions& inherited) const {
  Reactions reactions = inherited;
  const Value* table = owner.find("reactions");
  if (table == nullptr) return reactions;
  Words keys;
  for (const auto& [key, member] : reaction_keys) keys.push_back(key);
  table->allow_keys(keys);
  for (const auto& [key, member] : reaction_keys) {
    const Value* value = table->find(key);
    if (value != nullptr)
      reactions.*member = read_montage(*value, (inherited.*member ? inherited : reactions_).*member);
  }
  return reactions;
}

std::vector<std::filesystem::path> WeaponReader::files() const {
  std::vector<std::filesystem::path> files;
  files.reserve(by_file_.size());
  for (const auto& [file, weapons] : by_file_) files.push_back(file);
  return files;
}

}  // namespace io

Result<std::vector<WeaponRef>> read_weapons(const std::filesystem::path& file) {
  return io::guarded(file, [&] { return io::WeaponReader().read_file(file); });
}

Result<std::vector<WeaponRef>> parse_weapons(std::string_view text, std::string_view origin) {
  return io::guarded(origin, [&] { return io::WeaponReader().read_all(io::Value::decode(origin, text)); });
}

}  // namespace traceur
