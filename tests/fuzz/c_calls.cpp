// Reads its input as a sequence of calls of the C interface, with ids that may be stale or of the wrong kind, and
// fields that may be anything. Only pointers and their counts are kept honest.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <span>
#include <vector>

#include "traceur/traceur.h"

namespace {

class Caller {
 public:
  explicit Caller(std::span<const std::uint8_t> input) : input_(input) {
    traceur_scene_create_mesh(&scene_);
    add_quad({-6, 0, -6}, {12, 0, 0}, {0, 0, 12}, false);
    add_quad({-2, 0, 2}, {4, 0, 0}, {0, 1, 0}, false);
    add_quad({-2, 1, 2}, {4, 0, 0}, {0, 0, 1}, false);
    create_world(fresh(traceur_world_def_init));
    spawn(fresh(traceur_character_def_init));
  }
  Caller(const Caller&) = delete;
  Caller& operator=(const Caller&) = delete;

  ~Caller() {
    for (const traceur_world_id world : worlds_) traceur_world_destroy(world);
    for (const std::uint64_t bits : definitions_) destroy(bits);
    if (traceur_scene_destroy(scene_) != TRACEUR_OK) std::abort();
  }

  void run() {
    static constexpr std::array groups{&Caller::step,   &Caller::command,  &Caller::command, &Caller::read,
                                       &Caller::define, &Caller::populate, &Caller::mark_up, &Caller::think,
                                       &Caller::save,   &Caller::meddle};
    for (int calls = 0; calls < 200 && !input_.empty(); ++calls) {
      const traceur_status status = (this->*groups[byte() % groups.size()])();
      // Nothing here is a reason for a world to be lost, or to be in use.
      if (status > TRACEUR_TOO_SMALL && status != TRACEUR_UNSUPPORTED) std::abort();
      if (status != TRACEUR_OK && *traceur_last_error() == 0) std::abort();
    }
  }

 private:
  std::uint8_t byte() {
    if (input_.empty()) return 0;
    const std::uint8_t first = input_.front();
    input_ = input_.subspan(1);
    return first;
  }
  float number() {
    constexpr std::array<float, 6> odd{NAN, INFINITY, -INFINITY, 1e30F, 1e-30F, -1e6F};
    const std::uint8_t code = byte();
    return code >= 250 ? odd[code - 250] : static_cast<float>(static_cast<std::int8_t>(code)) / 16;
  }
  traceur_vec3 vector() { return {number(), number(), number()}; }
  traceur_point point() { return {number(), number(), number()}; }
  const char* word() {
    constexpr std::array words{"",
                               "sword",
                               "bow",
                               "warp",
                               "jump",
                               "ladder",
                               "ledge",
                               "no_traversal",
                               "activity",
                               "melee",
                               "ranged",
                               "target",
                               "a name that is longer than a name may be"};
    return words[byte() % words.size()];
  }
  traceur_name name() {
    traceur_name result{};
    const char* text = word();
    std::memcpy(result.text, text, std::min(std::strlen(text), sizeof result.text));
    return result;
  }
  template <typename T>
  T pick(const std::vector<T>& all) {
    return all.empty() ? T{} : all[byte() % all.size()];
  }
  std::uint64_t definition() { return byte() % 2 == 0 ? 0 : pick(definitions_); }

  template <typename T, typename... More, typename... Given>
  static T fresh(traceur_status (*init)(T*, std::uint32_t, More...), Given... given) {
    T def{};
    init(&def, sizeof def, given...);
    return def;
  }
  /// Overwrites a few of the 32-bit words from `first` up to `end`.
  void disturb(void* first, const void* end) {
    const auto words = static_cast<std::size_t>(static_cast<const char*>(end) - static_cast<char*>(first)) / 4;
    for (int left = byte() % 4; left > 0; --left) {
      char* at = static_cast<char*>(first) + 4 * (byte() % words);
      const float real = number();
      const std::uint32_t whole = byte();
      std::memcpy(at, whole % 2 == 0 ? static_cast<const void*>(&real) : &whole, 4);
    }
  }

  static void destroy(std::uint64_t bits) {
    traceur_montage_destroy({bits});
    traceur_move_table_destroy({bits});
    traceur_weapon_destroy({bits});
    traceur_tree_destroy({bits});
  }
  template <typename Id, typename Def>
  traceur_status create(traceur_status (*make)(const Def*, Id*), const Def& def) {
    Id id{};
    const traceur_status status = make(&def, &id);
    definitions_.push_back(id.bits);
    return status;
  }
  traceur_status create_world(const traceur_world_def& def) {
    return worlds_.size() < 3 ? traceur_world_create(scene_, &def, &worlds_.emplace_back())
                              : traceur_status{TRACEUR_OK};
  }
  traceur_status spawn(const traceur_character_def& def) {
    const traceur_world_id world = worlds_[characters_.size() % worlds_.size()];
    return traceur_world_spawn(world, &def, &characters_.emplace_back());
  }
  traceur_status add_quad(traceur_point at, traceur_vec3 u, traceur_vec3 v, bool movable) {
    const auto plus = [](traceur_point p, traceur_vec3 by) {
      return traceur_point{p.x + by.x, p.y + by.y, p.z + by.z};
    };
    const std::array corners{at, plus(at, u), plus(plus(at, u), v), plus(at, v)};
    constexpr std::array<std::uint32_t, 6> indices{0, 1, 2, 0, 2, 3};
    traceur_body_def def = fresh(traceur_body_def_init);
    def.vertices = corners.data();
    def.vertex_count = 4;
    def.indices = indices.data();
    def.triangle_count = 2;
    def.movable = movable ? 1 : 0;
    return traceur_scene_add_body(scene_, &def, &bodies_.emplace_back());
  }
  traceur_tuning tuning() {
    traceur_tuning def = fresh(traceur_tuning_init, 1.0F);
    disturb(&def.height, &def + 1);
    def.moves = {definition()};
    return def;
  }
  /// Calls `use` with a default struct of which a few words from `first` on are disturbed.
  template <typename T, typename Field, typename Use>
  traceur_status with_odd(traceur_status (*init)(T*, std::uint32_t), Field T::*first, const Use& use) {
    T def = fresh(init);
    disturb(&(def.*first), &def + 1);
    return use(def);
  }
  traceur_status meddle() {
    const traceur_character_id who = pick(characters_);
    switch (byte() % 10) {
      case 0:
        return (byte() % 2 == 0 ? traceur_character_add_impulse : traceur_character_knock_down)(who, vector());
      case 1:
        return traceur_character_set_external_velocity(who, vector());
      case 2:
        return traceur_character_set_asleep(who, byte() % 2);
      case 3:
        return traceur_character_heal(who, number());
      case 4: {
        const traceur_weapon_id weapon{definition()};
        return traceur_character_set_weapons(who, &weapon, byte() % 2);
      }
      case 5:
        return with_odd(traceur_surface_def_init, &traceur_surface_def::tag,
                        [&](auto& def) { return traceur_world_set_surfaces(who.world, &def, 1); });
      case 6:
        return with_odd(traceur_noise_init, &traceur_noise::radius,
                        [&](auto& def) { return traceur_world_make_noise(who.world, &def); });
      case 7:
        return with_odd(traceur_layer_init, &traceur_layer::mask, [&](auto& def) {
          def.clip = {"fall"};
          return traceur_character_play_layer(who, byte() % 9, &def);
        });
      case 8:
        return with_odd(traceur_ik_target_init, &traceur_ik_target::target,
                        [&](auto& def) { return traceur_character_set_ik_target(who, byte() % 5, &def); });
      default:
        return with_odd(traceur_look_at_init, &traceur_look_at::weight,
                        [&](auto& def) { return traceur_character_look_at(who, &def); });
    }
  }
  template <typename Id, typename T>
  traceur_status list(traceur_status (*get)(Id, T*, std::uint32_t, std::uint32_t, std::uint32_t*), Id id) {
    std::vector<T> items(byte() % 8);
    std::uint32_t count = 0;
    return get(id, items.data(), sizeof(T), static_cast<std::uint32_t>(items.size()), &count);
  }

  traceur_status step() {
    const traceur_world_id world = pick(worlds_);
    for (int left = byte() % 16; left > 0; --left) traceur_world_step(world);
    return traceur_world_step(world);
  }
  traceur_status command();
  traceur_status read();
  traceur_status define();
  traceur_status populate();
  traceur_status mark_up();
  traceur_status think();
  traceur_status save();

  std::span<const std::uint8_t> input_;
  traceur_scene_id scene_{};
  std::vector<traceur_world_id> worlds_;
  std::vector<traceur_character_id> characters_;
  std::vector<traceur_body_id> bodies_;
  std::vector<traceur_path_id> paths_;
  std::vector<traceur_volume_id> volumes_;
  std::vector<std::uint64_t> definitions_;
  std::vector<std::uint8_t> saved_;
};

traceur_status Caller::command() {
  const traceur_character_id who = pick(characters_);
  const std::uint8_t choice = byte() % 16;
  const traceur_point place = point();
  switch (choice) {
    case 0:
      return traceur_character_teleport(who, place, number());
    case 1:
      return traceur_character_launch(who, vector());
    case 2:
      return traceur_character_set_velocity(who, vector());
    case 3:
      return traceur_character_cancel_move(who);
    case 4:
      return traceur_character_take_over(who);
    case 5:
      return traceur_character_drive(who, place, 0, byte() % 2);
    case 6:
      return traceur_character_hand_back(who, vector());
    case 7:
      return traceur_character_lock(who, word());
    case 8:
      return traceur_character_unlock(who, word());
    case 9: {
      const traceur_damage damage{sizeof damage, 16 * number(), pick(characters_), vector(), byte() % 2U};
      return traceur_character_damage(who, &damage);
    }
    case 10: {
      const traceur_warp_target target{name(), place, number()};
      const traceur_montage_options options{sizeof options, number(), {}, &target, 1};
      return traceur_character_play_montage(who, {pick(definitions_)}, &options);
    }
    default: {
      const unsigned bits = byte();
      const traceur_input input{
          sizeof input, byte() % 4U, {number(), number()}, {},    bits & 1, bits & 2, bits & 4, bits & 8, bits & 16,
          bits & 32,    bits & 64,   bits & 128,           place, name()};
      return traceur_character_set_input(who, &input);
    }
  }
}

traceur_status Caller::read() {
  const traceur_character_id who = pick(characters_);
  traceur_character_view view;
  traceur_preview preview{};
  traceur_text text;
  traceur_pose pose;
  traceur_ray_hit hit;
  switch (byte() % 14) {
    case 0:
      return traceur_character_get(who, &view, byte() % (sizeof view + 1));
    case 1:
      traceur_character_preview(who, &preview, sizeof preview);
      disturb(&preview.refusal, &preview.has_obstacle);
      return traceur_refusal_describe(&preview.refusal, &text);
    case 2:
      return list(traceur_character_get_refusals, who);
    case 3:
      return list(traceur_character_get_volumes, who);
    case 4:
      return list(traceur_character_get_route, who);
    case 5:
      return list(traceur_character_get_nodes, who);
    case 6:
      return list(traceur_character_get_weapons, who);
    case 7:
      return list(traceur_world_get_events, who.world);
    case 8:
      return list(traceur_world_get_arrows, who.world);
    case 9:
      return list(traceur_world_get_pushes, who.world);
    case 10:
      traceur_character_draw(who, byte() * 33U & ~unsigned{TRACEUR_DRAW_NAVIGATION});
      list(traceur_world_get_labels, who.world);
      list(traceur_world_get_lines, who.world);
      return traceur_world_clear_drawing(who.world);
    case 11: {
      const std::array ends{point(), point()};
      return traceur_scene_cast_ray(scene_, ends[0], ends[1], byte(), &hit, sizeof hit);
    }
    default:
      return traceur_character_get_pose(who, &pose, sizeof pose);
  }
}

traceur_status Caller::define() {
  switch (byte() % 4) {
    case 0: {
      const std::array<traceur_root_key, 2> root{{{0, {}, 0}, {number(), vector(), number()}}};
      const traceur_warp_window warp{name(), number(), number(), 1, byte() % 2U, 0, {}};
      const traceur_tuck_key tuck{number(), vector(), vector(), number(), 1};
      const traceur_window window{{"airborne"}, number(), number()};
      const unsigned has = byte();
      return create(traceur_montage_create, {.size = sizeof(traceur_montage_def),
                                             .name = name(),
                                             .length = number(),
                                             .body_height = 1.8F,
                                             .windows = &window,
                                             .warps = &warp,
                                             .root = root.data(),
                                             .tuck = &tuck,
                                             .window_count = has & 1,
                                             .warp_count = has >> 1 & 1,
                                             .root_count = has >> 2 & 2,
                                             .tuck_count = has >> 4 & 1});
    }
    case 1: {
      std::vector<traceur_move_row> rows(64);
      traceur_move_table_def def = fresh(traceur_move_table_def_init);
      traceur_move_table_get_rows({}, rows.data(), sizeof rows[0], 64, &def.row_count);
      traceur_move_row& row = rows[byte() % def.row_count];
      disturb(&row.kind, &row + 1);
      disturb(&def.look_ahead, &def.rows);
      def.rows = rows.data();
      return create(traceur_move_table_create, def);
    }
    case 2: {
      const traceur_weapon_kind kind = byte() % 3;
      traceur_weapon_def def = fresh(traceur_weapon_def_init, kind);
      traceur_attack_def attack = fresh(traceur_attack_def_init, kind, 0U);
      disturb(&attack.damage, &attack + 1);
      disturb(&def.equip_moving, &def + 1);
      attack.reaction = {definition()};
      def.attacks = &attack;
      def.attack_count = 1;
      return create(traceur_weapon_create, def);
    }
    default:
      destroy(pick(definitions_));
      return TRACEUR_OK;
  }
}

traceur_status Caller::populate() {
  switch (byte() % 12) {
    case 0: {
      traceur_world_def def = fresh(traceur_world_def_init);
      disturb(&def.tick_rate, &def.user);
      return create_world(def);
    }
    case 1:
      return traceur_world_destroy({byte() % 4 == 0 ? pick(worlds_).bits : definition()});
    case 2:
      return traceur_character_remove(pick(characters_));
    case 3: {
      if (byte() % 2 == 0) {
        const char* const key = std::array{"controller.height", "feet.off_in", "controller.gravity", ""}[byte() % 4];
        const double value = number();
        return traceur_character_set_settings(pick(characters_), &key, &value, 1);
      }
      const traceur_tuning def = tuning();
      return traceur_character_tune(pick(characters_), &def);
    }
    case 4: {
      const traceur_point at = point();
      const std::array sides{vector(), vector()};
      return add_quad(at, sides[0], sides[1], byte() % 2 == 0);
    }
    case 5: {
      const traceur_placement placement{point(), {0, 0, 0, number()}};
      return traceur_body_move(pick(bodies_), &placement);
    }
    case 6:
      return traceur_body_remove(pick(bodies_));
    case 7: {
      // Baking the clips is dear, so it is rare.
      const traceur_bool posed = byte() == 7 ? 1 : 0;
      return traceur_character_set_posing(pick(characters_), posed, {});
    }
    default: {
      const traceur_tuning abilities = tuning();
      const traceur_weapon_id weapon{definition()};
      traceur_character_def def = fresh(traceur_character_def_init);
      def.position = point();
      def.team = name();
      def.tuning = &abilities;
      def.weapons = &weapon;
      def.weapon_count = weapon.bits != 0 ? 1 : 0;
      def.damaged = {definition()};
      return spawn(def);
    }
  }
}

traceur_status Caller::mark_up() {
  const traceur_world_id world = pick(worlds_);
  switch (byte() % 5) {
    case 0: {
      const std::array points{point(), point(), point()};
      const traceur_path_def def{sizeof def, byte() % 4U, points.data(), name(), {number(), number()}, 0.3F};
      return traceur_world_add_path(world, &def, &paths_.emplace_back());
    }
    case 1: {
      const traceur_volume_def def{sizeof def, number(), name(), point(), vector(), number()};
      return traceur_world_add_volume(world, &def, &volumes_.emplace_back());
    }
    case 2: {
      traceur_path_kind_def def = fresh(traceur_path_kind_def_init, byte() % 3U);
      disturb(&def.style, &def.left_or_up);
      def.left_or_up.cycle = {definition()};
      return traceur_world_define_path_kind(world, &def);
    }
    case 3:
      return traceur_path_remove(pick(paths_));
    default:
      return traceur_volume_remove(pick(volumes_));
  }
}

traceur_status Caller::think() {
  const traceur_character_id who = pick(characters_);
  const traceur_point place = point();
  traceur_value value{byte() % 8U, 1, 2, number(), name(), place, pick(characters_)};
  const traceur_goal goal{sizeof goal, number(), place, byte() % 4U, 1};
  switch (byte() % 7) {
    case 0:
      return create(traceur_tree_create, {.size = sizeof(traceur_tree_def), .built_in = word()});
    case 1: {
      const traceur_behavior behavior{sizeof behavior, number(), {pick(definitions_)}, &place, byte() % 2U};
      return traceur_character_set_behavior(who, &behavior);
    }
    case 2:
      return traceur_character_set_key(who, word(), &value);
    case 3:
      return traceur_character_get_key(who, word(), &value);
    case 4:
      return traceur_character_go_to(who, &goal);
    case 5:
      return traceur_character_move_goal(who, place);
    default:
      return traceur_character_stop(who);
  }
}

traceur_status Caller::save() {
  const traceur_character_id who = pick(characters_);
  const std::uint8_t choice = byte() % 5;
  if (choice < 2) {
    const auto into = [&](std::uint8_t* bytes, std::uint64_t* size) {
      return choice == 0 ? traceur_world_save(who.world, bytes, *size, size)
                         : traceur_character_save(who, bytes, *size, size);
    };
    std::uint64_t size = 0;
    into(nullptr, &size);
    saved_.resize(size);
    return into(saved_.data(), &size);
  }
  if (choice == 2 && !saved_.empty()) ++saved_[byte() * saved_.size() / 256];
  return choice == 3 ? traceur_world_load(who.world, saved_.data(), saved_.size(), 1)
                     : traceur_character_load(who, saved_.data(), saved_.size(), 1);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Caller({data, size}).run();
  return 0;
}
