// Montages, move tables and weapons.
#include "capi/fields.hpp"
#include "traceur/io/animations.hpp"

using namespace traceur;
using namespace traceur::capi;

namespace {

// For the lists that have no limit of their own.
constexpr std::size_t most_keys = 100000;

traceur_montage_def default_montage() { return {.body_height = Montage{}.body_height}; }

void row_fields(const auto& each, auto& c, auto& ours) {
  each(TRACEUR_FIELD(kind), TRACEUR_FIELD(distance), TRACEUR_FIELD(height), TRACEUR_FIELD(depth), TRACEUR_FIELD(speed),
       TRACEUR_FIELD(room), TRACEUR_FIELD(width), TRACEUR_FIELD(montage), TRACEUR_FIELD(section), TRACEUR_FIELD(rate),
       TRACEUR_FIELD(hold_camera));
}

traceur_move_row row_out(const MoveRow& ours) {
  traceur_move_row c{};
  row_fields(writing, c, ours);
  return c;
}

void table_fields(const auto& each, auto& c, auto& ours) {
  each(TRACEUR_FIELD(look_ahead), TRACEUR_FIELD(max_angle), TRACEUR_FIELD(max_drop), TRACEUR_FIELD(max_obstacle_speed),
       TRACEUR_FIELD(press_buffer), TRACEUR_FIELD(mount_depth));
}

traceur_move_table_def default_table() {
  traceur_move_table_def c{.scale = 1};
  const MoveTable ours;
  table_fields(writing, c, ours);
  return c;
}

MoveTable table_in(const traceur_move_table_def& c) {
  MoveTable ours = default_move_table();
  table_fields(reading, c, ours);
  const auto rows = completed_list(c.rows, c.row_count, MoveTable::max_rows, row_out({}), "rows");
  if (c.rows != nullptr) ours.rows.clear();
  for (const traceur_move_row& row : rows) row_fields(reading, row, ours.rows.emplace_back());
  const auto put = [&](const MontageRef& montage) {
    std::erase(ours.montages, find_montage(ours, montage->name));
    ours.montages.push_back(montage);
  };
  if (c.animations.bits != 0) {
    const auto animations = defined<Animations>(c.animations.bits, "animation set");
    for (const MontageRef& montage : animations->montages) {
      const bool has_row = std::ranges::count(ours.rows, montage->name, &MoveRow::montage) > 0;
      if (has_row || find_montage(ours, montage->name)) put(montage);
    }
  }
  for (const traceur_montage_id id : listed(c.montages, c.montage_count, MoveTable::max_rows, "montages")) {
    put(defined<Montage>(id.bits, "montage"));
  }
  taken(check_range("scale", in(c.scale, "scale"), 0.01F, 100, ""));
  return scaled(std::move(ours), c.scale);
}

WeaponRef built_in_weapon(traceur_weapon_kind kind) {
  const std::vector<WeaponRef> all = default_weapons();
  return *std::ranges::find(all, enum_in<WeaponKind>(kind, "kind"), &Weapon::kind);
}

const Attack& base_attack(const Weapon& weapon, std::uint32_t base) {
  if (base >= weapon.attacks.size())
    refuse_unknown(base, static_cast<std::uint32_t>(weapon.attacks.size() - 1), "base");
  return weapon.attacks[base];
}

void attack_fields(const auto& each, auto& c, auto& ours) {
  each(TRACEUR_FIELD(damage), TRACEUR_FIELD(push), TRACEUR_FIELD(can_move), TRACEUR_FIELD(in_air));
}

traceur_attack_def default_attack(const Weapon& weapon, std::uint32_t base) {
  traceur_attack_def c{.base = base};
  attack_fields(writing, c, base_attack(weapon, base));
  return c;
}

Attack attack_in(const traceur_attack_def& c, const Weapon& built_in) {
  Attack ours = base_attack(built_in, c.base);
  attack_fields(reading, c, ours);
  override_montage(c.montage, ours.montage);
  override_montage(c.reaction, ours.reaction);
  auto blade = list_in(c.blade, c.blade_count, Attack::max_blade_keys, "blade", [](const traceur_blade_key& it) {
    return BladeKey{in(it.time, "a blade key"), in(it.hilt, "a blade key"), in(it.tip, "a blade key")};
  });
  if (c.blade != nullptr) ours.blade = std::move(blade);
  return ours;
}

void weapon_fields(const auto& each, auto& c, auto& ours) {
  each(TRACEUR_FIELD(kind), TRACEUR_FIELD(name), TRACEUR_FIELD(equip_moving), TRACEUR_FIELD(in_hand),
       TRACEUR_FIELD(stowed), TRACEUR_FIELD(length), TRACEUR_FIELD(radius), TRACEUR_FIELD(arrow_speed),
       TRACEUR_FIELD(arrow_gravity), TRACEUR_FIELD(least_draw), TRACEUR_FIELD(muzzle), TRACEUR_FIELD(range));
}

traceur_weapon_def default_weapon(const Weapon& ours) {
  traceur_weapon_def c{};
  weapon_fields(writing, c, ours);
  return c;
}

Weapon weapon_in(const traceur_weapon_def* given) {
  const WeaponRef built_in = built_in_weapon(completed(given, {}, "def").kind);
  const traceur_weapon_def c = completed(given, default_weapon(*built_in), "def");
  Weapon ours = *built_in;
  weapon_fields(reading, c, ours);
  override_montage(c.equip, ours.equip);
  override_montage(c.stow, ours.stow);
  const auto attacks =
      completed_list(c.attacks, c.attack_count, Weapon::max_attacks, default_attack(*built_in, 0), "attacks");
  if (c.attacks != nullptr) ours.attacks.clear();
  for (const traceur_attack_def& attack : attacks) ours.attacks.push_back(attack_in(attack, *built_in));
  return ours;
}

template <typename Id, typename Make>
traceur_status create(Id* id, const Make& make) {
  return guarded([&] {
    needed(id, "the place for the id");
    auto made = make();
    taken(validate(made));
    *id = {define(std::make_shared<const decltype(made)>(std::move(made)))};
  });
}

}  // namespace

Montage capi::montage_in(const traceur_montage_def* given) {
  const traceur_montage_def c = completed(given, default_montage(), "def");
  Montage ours;
  reading(TRACEUR_FIELD(name), TRACEUR_FIELD(length), TRACEUR_FIELD(body_height), TRACEUR_FIELD(pace));
  const auto marker = [](const traceur_marker& it) {
    return Marker{in(it.name, "a marker's name"), in(it.time, "a marker's time")};
  };
  ours.sections = list_in(c.sections, c.section_count, most_keys, "sections", marker);
  ours.notifies = list_in(c.notifies, c.notify_count, Montage::max_notifies, "notifies", marker);
  ours.windows = list_in(c.windows, c.window_count, Montage::max_windows, "windows", [](const traceur_window& it) {
    constexpr const char* name = "a window";
    return NotifyWindow{in(it.name, name), in(it.begin, name), in(it.end, name)};
  });
  ours.warps = list_in(c.warps, c.warp_count, Montage::max_warps, "warps", [](const traceur_warp_window& it) {
    constexpr const char* name = "a warp window";
    return WarpWindow{in(it.target, name), in(it.begin, name),    in(it.end, name),   it.translation != 0,
                      it.rotation != 0,    it.ignore_height != 0, in(it.offset, name)};
  });
  ours.holds = list_in(c.holds, c.hold_count, Montage::max_holds, "holds", [](const traceur_hold_window& it) {
    constexpr const char* name = "a hold window";
    return HoldWindow{enum_in<Limb>(it.limb, "limb"),
                      in(it.begin, name),
                      in(it.end, name),
                      in(it.target, name),
                      in(it.offset, name),
                      it.on_wall != 0};
  });
  ours.root = list_in(c.root, c.root_count, most_keys, "root", [](const traceur_root_key& it) {
    constexpr const char* name = "a root key";
    return RootKey{in(it.time, name), in(it.position, name), in(it.yaw, name)};
  });
  ours.tuck = list_in(c.tuck, c.tuck_count, most_keys, "tuck", [](const traceur_tuck_key& it) {
    constexpr const char* name = "a tuck key";
    return TuckKey{in(it.time, name), {in(it.a, name), in(it.b, name), in(it.radius, name)}, in(it.weight, name)};
  });
  return ours;
}

traceur_status traceur_montage_def_init(traceur_montage_def* def, uint32_t size) {
  return initialise(def, size, default_montage);
}

traceur_status traceur_montage_create(const traceur_montage_def* def, traceur_montage_id* montage) {
  return create(montage, [&] { return montage_in(def); });
}

traceur_status traceur_montage_destroy(traceur_montage_id montage) {
  return undefine<Montage>(montage.bits, "montage");
}

traceur_status traceur_move_row_init(traceur_move_row* row, uint32_t size) {
  return initialise(row, size, [] { return row_out({}); });
}

traceur_status traceur_move_table_def_init(traceur_move_table_def* def, uint32_t size) {
  return initialise(def, size, default_table);
}

traceur_status traceur_move_table_create(const traceur_move_table_def* def, traceur_move_table_id* table) {
  return create(table, [&] { return table_in(completed(def, default_table(), "def")); });
}

traceur_status traceur_move_table_destroy(traceur_move_table_id table) {
  return undefine<MoveTable>(table.bits, "move table");
}

traceur_status traceur_move_table_get_rows(traceur_move_table_id table, traceur_move_row* items, uint32_t item_size,
                                           uint32_t capacity, uint32_t* count) {
  return guarded([&] {
    const auto rows = table.bits == 0 ? default_move_table().rows : defined<MoveTable>(table.bits, "move table")->rows;
    ListOutput{items, item_size, capacity, count}.put(rows, row_out);
  });
}

traceur_status traceur_weapon_def_init(traceur_weapon_def* def, uint32_t size, traceur_weapon_kind kind) {
  return initialise(def, size, [&] { return default_weapon(*built_in_weapon(kind)); });
}

traceur_status traceur_attack_def_init(traceur_attack_def* def, uint32_t size, traceur_weapon_kind kind,
                                       uint32_t base) {
  return initialise(def, size, [&] { return default_attack(*built_in_weapon(kind), base); });
}

traceur_status traceur_weapon_create(const traceur_weapon_def* def, traceur_weapon_id* weapon) {
  return create(weapon, [&] { return weapon_in(def); });
}

traceur_status traceur_weapon_destroy(traceur_weapon_id weapon) { return undefine<Weapon>(weapon.bits, "weapon"); }
