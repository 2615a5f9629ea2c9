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
    TRACEUR_ALL_FIELDS((*this), table, look_ahead, max_angle, max_drop, max_obstacle_speed, rows, montages);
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
