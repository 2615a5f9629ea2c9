// Many characters in one call, which looks up the world and takes hold of it once.
#include "capi/rigs.hpp"

using namespace traceur;
using namespace traceur::capi;

namespace {

constexpr std::size_t most_in_a_batch = World::max_characters;

CharacterId member_in(const WorldObject& home, const traceur_character_id& id) {
  return character_of(home.id, id, "one of the characters");
}

const CharacterView& existing(const std::optional<CharacterView>& view, std::size_t place) {
  if (!view) refuse(TRACEUR_STALE, "the id at " + std::to_string(place), " names no character");
  return *view;
}

template <typename T>
void put_item(const T& item, T* items, std::uint32_t item_size, std::size_t place) {
  write_bytes(&item, sizeof item, reinterpret_cast<std::byte*>(items) + place * item_size, item_size);
}

}  // namespace

traceur_status traceur_world_set_inputs(traceur_world_id world, const traceur_character_id* characters,
                                        const traceur_input* inputs, uint32_t count) {
  return with_world(world, [&](WorldObject& home) {
    const auto ids = listed(characters, count, most_in_a_batch, "characters");
    check_list(inputs, count, most_in_a_batch, "inputs");
    home.inputs.clear();
    for (std::size_t i = 0; i < count; ++i) {
      // They are as far apart as the first one's size says.
      const auto* given =
          reinterpret_cast<const traceur_input*>(reinterpret_cast<const std::byte*>(inputs) + i * inputs->size);
      home.inputs.push_back(input_in(given));
      if (given->size != inputs->size) refuse(TRACEUR_INVALID, "inputs must all have the same size");
      const CharacterId id = member_in(home, ids[i]);
      if (const Result<> checked = home.world->check_input(id, home.inputs.back()); !checked) {
        existing(home.world->character(id), i);
        taken(checked);
      }
    }
    for (std::size_t i = 0; i < count; ++i) taken(home.world->set_input(member_in(home, ids[i]), home.inputs[i]));
  });
}

traceur_status traceur_world_get_characters(traceur_world_id world, const traceur_character_id* characters,
                                            uint32_t count, traceur_character_view* views, uint32_t view_size,
                                            traceur_pose* poses, uint32_t pose_size, traceur_transform* joints,
                                            uint32_t joint_stride) {
  return with_world(world, [&](WorldObject& home) {
    const auto ids = listed(characters, count, most_in_a_batch, "characters");
    if (views != nullptr) check_size(view_size, alignof(traceur_character_view), "a view");
    if (poses != nullptr) check_size(pose_size, alignof(traceur_pose), "a pose");
    for (std::size_t i = 0; i < count; ++i) {
      const CharacterId id = member_in(home, ids[i]);
      const std::optional<CharacterView> looked_up = home.world->character(id);
      const CharacterView& view = existing(looked_up, i);
      if (views != nullptr) put_item(view_out(home, view), views, view_size, i);
      if (poses != nullptr) put_item(view.pose != nullptr ? pose_out(*view.pose) : traceur_pose{}, poses, pose_size, i);
      if (joints == nullptr || view.pose == nullptr) continue;
      const auto posed = joints_of(rig_of(home, id, view).get(), *view.pose, view.motion.yaw, home.joints);
      if (posed.size() > joint_stride)
        refuse(TRACEUR_TOO_SMALL, "joint_stride must be ", std::to_string(posed.size()) + " or more");
      std::ranges::transform(posed, joints + i * joint_stride, [](const Transform& joint) { return out(joint); });
    }
  });
}
