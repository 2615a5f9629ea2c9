// A fingerprint is part of the format. A field that is added after a release may count only when it is not at its
// default, or older snapshots would be refused.
#include "world/saving/fingerprints.hpp"

#include <algorithm>

#include "ai/tree/tree_run.hpp"
#include "world/saving/archive.hpp"

namespace traceur {
namespace {

class Fingerprint {
 public:
  template <typename... Fields>
  std::uint64_t operator()(const Fields&... fields) {
    (add(fields), ...);
    return value_;
  }

 private:
  template <typename T>
  requires std::is_integral_v<T> || std::is_enum_v<T>
  void add(T number) { value_ = Random(value_ ^ static_cast<std::uint64_t>(number)).next(); }
  void add(float number) { add(number == 0 ? 0U : std::bit_cast<std::uint32_t>(number)); }
  void add(Vec3 vector) { (*this)(vector.x, vector.y, vector.z); }
  void add(const Name& name) { add_text(name.view()); }
  void add(const std::string& text) { add_text(text); }
  void add_text(std::string_view text) {
    add(text.size());
    for (const char letter : text) add(static_cast<std::uint8_t>(letter));
  }
  template <typename T>
  void add(const std::vector<T>& list) {
    add(list.size());
    for (const T& item : list) add(item);
  }
  void add(const InlineList<Name, 8>& names) { add(std::vector(names.begin(), names.end())); }
  void add(const MontageRef& montage) { add(montage ? fingerprint_of(*montage) : 0); }

  void add(const Capsule& shape) { TRACEUR_ALL_FIELDS((*this), shape, a, b, radius); }
  void add(const Marker& marker) { TRACEUR_ALL_FIELDS((*this), marker, name, time); }
  void add(const NotifyWindow& window) { TRACEUR_ALL_FIELDS((*this), window, name, begin, end); }
  void add(const WarpWindow& window) {
    TRACEUR_ALL_FIELDS((*this), window, target, begin, end, translation, rotation, ignore_height, offset);
  }
  void add(const HoldWindow& window) { TRACEUR_ALL_FIELDS((*this), window, limb, begin, end, target, offset, on_wall); }
  void add(const RootKey& key) { TRACEUR_ALL_FIELDS((*this), key, time, position, yaw); }
  void add(const TuckKey& key) { TRACEUR_ALL_FIELDS((*this), key, time, shape, weight); }
  void add(const Montage& montage) {
    TRACEUR_ALL_FIELDS((*this), montage, name, length, body_height, pace, sections, notifies, windows, warps, holds,
                       root, tuck);
  }

  void add(const Range& range) { TRACEUR_ALL_FIELDS((*this), range, low, high); }
  void add(const MoveRow& row) {
    TRACEUR_ALL_FIELDS((*this), row, kind, distance, height, depth, speed, room, width, montage, section, rate,
                       hold_camera);
  }
  void add(const MoveTable& table) {
    const auto& [look_ahead, max_angle, max_drop, max_obstacle_speed, rows, montages, press_buffer, mount_depth] =
        table;
    (*this)(look_ahead, max_angle, max_drop, max_obstacle_speed, rows, montages);
    if (press_buffer != MoveTable{}.press_buffer || mount_depth != MoveTable{}.mount_depth)
      (*this)(press_buffer, mount_depth);
  }

  void add(const PathMontages& montages) { TRACEUR_ALL_FIELDS((*this), montages, entry, cycle, exit); }
  void add(const PathKind& kind) {
    TRACEUR_ALL_FIELDS((*this), kind, name, style, speed, left_or_up, right_or_down, slide, slide_speed, locks);
    for (const MontageRef* montage : montages_of(kind)) add(place_in(kind, *montage));
  }

  void add(const Socket& socket) { TRACEUR_ALL_FIELDS((*this), socket, bone, position, along, facing); }
  void add(const BladeKey& key) { TRACEUR_ALL_FIELDS((*this), key, time, hilt, tip); }
  void add(const Attack& attack) {
    const auto& [montage, damage, push, reaction, can_move, blade, in_air] = attack;
    (*this)(montage, damage, push, reaction, can_move, blade);
    // A weapon that version 1 could have saved keeps its fingerprint.
    if (in_air) add(in_air);
  }
  void add(const Weapon& weapon) {
    TRACEUR_ALL_FIELDS((*this), weapon, name, kind, equip, stow, equip_moving, in_hand, stowed, attacks, length, radius,
                       arrow_speed, arrow_gravity, least_draw, muzzle, range);
  }

  void add(const Tree::Key& key) { TRACEUR_ALL_FIELDS((*this), key, name, type); }
  void add(const Tree::Node& node) { (*this)(node.kind, node.attributes, node.depth); }
  void add(const TreeNode& node) { add(node.memory_size); }

  std::uint64_t value_ = 0;
};

}  // namespace

// Each type begins with a number of its own.
std::uint64_t fingerprint_of(const Montage& montage) { return Fingerprint()(1, montage); }
std::uint64_t fingerprint_of(const MoveTable& table) { return Fingerprint()(2, table); }
std::uint64_t fingerprint_of(const PathKind& kind) { return Fingerprint()(3, kind); }
std::uint64_t fingerprint_of(const std::vector<PathKind>& kinds) { return Fingerprint()(4, kinds); }
std::uint64_t fingerprint_of(const Weapon& weapon) { return Fingerprint()(5, weapon); }

std::uint64_t version_1_fingerprint_of(const MoveTable& table) {
  static constexpr std::pair<Name, std::uint64_t> remade[]{
      {"hurdle", 0xAC6E5DB2F7F8174B},     {"vault", 0x953B9AE06994CC26},  {"wall_vault", 0xD24ED57744F40F29},
      {"mantle_low", 0xAA50DD7CE79630A3}, {"mantle", 0x4E0AB39E0754A286}, {"climb_low", 0xF5CC771FA01DCFBF},
      {"climb", 0x213F3B3728C27F92},      {"leap", 0x0F6FDC43AE4B97DA},   {"slide", 0x9E52761D3DBE48F0},
      {"roll", 0x4A8C74F7F462268D}};
  static constexpr Name added[]{"step_over",      "vault_two_handed", "vault_step",
                                "vault_scramble", "vault_dive",       "hang_vault"};
  const MoveTable built_in = default_move_table();
  std::vector<MoveRow> rows = table.rows;
  std::erase_if(rows, [](const MoveRow& row) { return std::ranges::count(added, row.montage) > 0; });
  std::vector<std::uint64_t> montages;
  for (const MontageRef& montage : table.montages) {
    const MontageRef ours = find_montage(built_in, montage->name);
    const bool is_ours = ours && fingerprint_of(*ours) == fingerprint_of(*montage);
    const auto* old = std::ranges::find(remade, montage->name, &std::pair<Name, std::uint64_t>::first);
    if (!is_ours || std::ranges::count(added, montage->name) == 0)
      montages.push_back(is_ours && old != std::end(remade) ? old->second : fingerprint_of(*montage));
  }
  return Fingerprint()(2, table.look_ahead, table.max_angle, table.max_drop, table.max_obstacle_speed, rows, montages);
}

std::uint64_t fingerprint_of(const Tree& tree) {
  const TreeProgram& program = program_of(tree);
  return Fingerprint()(6, program.outline, program.keys, program.nodes);
}

std::array<const MontageRef*, 7> montages_of(const PathKind& kind) {
  const PathMontages& one = kind.left_or_up;
  const PathMontages& other = kind.right_or_down;
  return {&one.entry, &one.cycle, &one.exit, &other.entry, &other.cycle, &other.exit, &kind.slide};
}

std::size_t place_in(const PathKind& kind, const MontageRef& montage) {
  const auto all = montages_of(kind);
  const auto found = std::ranges::find_if(all, [&](const MontageRef* one) { return *one == montage; });
  return static_cast<std::size_t>(found - all.begin());
}

}  // namespace traceur
