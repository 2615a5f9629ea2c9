// A floor, a box and a world, made through the C interface alone.
#pragma once

#include <gmock/gmock.h>

#include <array>
#include <string>
#include <vector>

#include "traceur/traceur.h"

#define EXPECT_STATUS(call, status) EXPECT_EQ(call, traceur_status{status}) << traceur_last_error()
#define EXPECT_OK(call) EXPECT_STATUS(call, TRACEUR_OK)
/// The message must have `words` in it.
#define EXPECT_FAULT(call, status, words) \
  EXPECT_STATUS(call, status);            \
  EXPECT_THAT(traceur_last_error(), testing::HasSubstr(words))

namespace capi_test {

template <typename T, typename... More, typename... Given>
T fresh(traceur_status (*init)(T*, uint32_t, More...), Given... given) {
  T def{};
  EXPECT_OK(init(&def, sizeof def, given...));
  return def;
}

template <typename T, typename Id>
T one(traceur_status (*get)(Id, T*, uint32_t), Id id) {
  T value{};
  EXPECT_OK(get(id, &value, sizeof value));
  return value;
}

template <typename T, typename Id>
std::vector<T> all(traceur_status (*get)(Id, T*, uint32_t, uint32_t, uint32_t*), Id id) {
  uint32_t count = 0;
  EXPECT_OK(get(id, nullptr, 0, 0, &count));
  std::vector<T> items(count);
  EXPECT_OK(get(id, items.data(), sizeof(T), count, &count));
  return items;
}

template <typename Id, typename Def>
Id made(traceur_status (*create)(const Def*, Id*), const Def& def) {
  Id id{};
  EXPECT_OK(create(&def, &id));
  return id;
}

inline constexpr traceur_box floor_box{{-8, -1, -8}, {8, 0, 12}};
inline constexpr traceur_box low_box{{-1, 0, 4}, {1, 1, 5}};
inline constexpr std::array<uint32_t, 36> box_indices{0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
                                                      2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3};

inline traceur_point corner(const traceur_box& box, uint32_t i) {
  return {((i & 4U) != 0 ? box.high : box.low).x, ((i & 2U) != 0 ? box.high : box.low).y,
          ((i & 1U) != 0 ? box.high : box.low).z};
}

class Stage : public testing::Test {
 protected:
  void SetUp() override {
    EXPECT_OK(traceur_scene_create_mesh(&scene));
    add_box(floor_box);
    box = add_box(low_box);
    world = add_world(scene);
    hero = spawn(world, {});
  }
  void TearDown() override {
    for (const traceur_world_id each : worlds) traceur_world_destroy(each);
    EXPECT_OK(traceur_scene_destroy(scene));
  }

  traceur_body_id add_box(const traceur_box& bounds, traceur_body_def def = fresh(traceur_body_def_init)) {
    std::array<traceur_point, 8> corners{};
    for (uint32_t i = 0; i < 8; ++i) corners[i] = corner(bounds, i);
    def.vertices = corners.data();
    def.vertex_count = 8;
    def.indices = box_indices.data();
    def.triangle_count = 12;
    traceur_body_id body{};
    EXPECT_OK(traceur_scene_add_body(scene, &def, &body));
    return body;
  }
  traceur_world_id add_world(traceur_scene_id in, const traceur_world_def& def = fresh(traceur_world_def_init)) {
    EXPECT_OK(traceur_world_create(in, &def, &worlds.emplace_back()));
    return worlds.back();
  }
  static traceur_character_id spawn(traceur_world_id in, traceur_point place,
                                    traceur_character_def def = fresh(traceur_character_def_init)) {
    def.position = place;
    traceur_character_id id{};
    EXPECT_OK(traceur_world_spawn(in, &def, &id));
    return id;
  }
  static void run_on(traceur_character_id who) {
    traceur_input input = fresh(traceur_input_init);
    input.move.z = 1;
    input.traverse = 1;
    EXPECT_OK(traceur_character_set_input(who, &input));
  }
  /// Each event as "kind:name".
  static std::vector<std::string> play(traceur_world_id in, int ticks) {
    std::vector<std::string> said;
    for (int tick = 0; tick < ticks; ++tick) {
      EXPECT_OK(traceur_world_step(in));
      for (const traceur_event& event : all(traceur_world_get_events, in)) {
        traceur_name kind{};
        EXPECT_OK(traceur_name_of(TRACEUR_WORDS_EVENT, event.kind, &kind));
        said.push_back(std::string(kind.text) + ":" + event.name.text);
      }
    }
    return said;
  }
  static traceur_character_view view(traceur_character_id who) { return one(traceur_character_get, who); }
  template <typename Id>
  static std::vector<uint8_t> saved(traceur_status (*save)(Id, uint8_t*, uint64_t, uint64_t*), Id id) {
    uint64_t size = 0;
    EXPECT_OK(save(id, nullptr, 0, &size));
    std::vector<uint8_t> bytes(size);
    EXPECT_OK(save(id, bytes.data(), size, &size));
    return bytes;
  }

  traceur_scene_id scene{};
  traceur_body_id box{};
  traceur_world_id world{};
  traceur_character_id hero{};
  std::vector<traceur_world_id> worlds;
};

}  // namespace capi_test
