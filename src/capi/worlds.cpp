// Making a world, stepping it, reading what a step left, and saving it.
#include "capi/objects.hpp"

using namespace traceur;
using namespace traceur::capi;

namespace {

constexpr std::uint32_t most_workers = 1024;

void world_fields(const auto& each, auto& c, auto& ours) {
  each(TRACEUR_FIELD(tick_rate), TRACEUR_FIELD(kill_depth), TRACEUR_FIELD(characters_collide),
       TRACEUR_FIELD(friendly_fire));
}

traceur_world_def default_world() {
  const WorldDef ours;
  traceur_world_def c{.worker_count = 1, .navigation_work = ours.navigation_work, .seed = ours.seed};
  world_fields(writing, c, ours);
  return c;
}

void give_bytes(const std::vector<std::byte>& saved, uint8_t* bytes, uint64_t capacity, uint64_t* count) {
  needed(count, "count");
  if (bytes == nullptr && capacity > 0) refuse(TRACEUR_INVALID, "bytes is null, and capacity is not 0");
  *count = saved.size();
  if (bytes == nullptr) return;
  if (capacity < saved.size()) refuse_too_small(capacity, saved.size());
  std::ranges::copy(saved, reinterpret_cast<std::byte*>(bytes));
}

std::span<const std::byte> bytes_in(const uint8_t* bytes, uint64_t count) {
  return std::as_bytes(listed(bytes, count, PTRDIFF_MAX, "bytes"));
}

LevelState level_in(traceur_bool changed) { return changed != 0 ? LevelState::changed : LevelState::same; }

DebugLayers layers_in(traceur_drawing bits) {
  if (bits > TRACEUR_DRAW_ALL) refuse_unknown(bits, TRACEUR_DRAW_ALL, "layers");
  const auto has = [&](traceur_drawing bit) { return (bits & bit) != 0; };
  return {.capsule = has(TRACEUR_DRAW_CAPSULE),
          .probe = has(TRACEUR_DRAW_PROBE),
          .path = has(TRACEUR_DRAW_PATH),
          .warp_targets = has(TRACEUR_DRAW_WARP_TARGETS),
          .holds = has(TRACEUR_DRAW_HOLDS),
          .refusal = has(TRACEUR_DRAW_REFUSAL),
          .ik = has(TRACEUR_DRAW_IK),
          .markup = has(TRACEUR_DRAW_MARKUP),
          .route = has(TRACEUR_DRAW_ROUTE),
          .navigation = has(TRACEUR_DRAW_NAVIGATION),
          .sight = has(TRACEUR_DRAW_SIGHT),
          .avoid = has(TRACEUR_DRAW_AVOID),
          .patrol = has(TRACEUR_DRAW_PATROL)};
}

}  // namespace

traceur_status traceur_world_def_init(traceur_world_def* def, uint32_t size) {
  return initialise(def, size, default_world);
}

traceur_status traceur_world_create(traceur_scene_id scene, const traceur_world_def* def, traceur_world_id* world) {
  return guarded([&] {
    needed(world, "world");
    const traceur_world_def c = completed(def, default_world(), "def");
    WorldDef ours{.navigation_work = in(static_cast<float>(c.navigation_work), "navigation_work"), .seed = c.seed};
    world_fields(reading, c, ours);
    if (c.worker_count < 1 || c.worker_count > most_workers)
      refuse(TRACEUR_REFUSED, "worker_count must be from 1 to 1024");
    if (c.worker_count > 1 && c.run_job == nullptr)
      refuse(TRACEUR_INVALID, "run_job is null, and worker_count is not 1");
    if ((c.allocate == nullptr) != (c.deallocate == nullptr))
      refuse(TRACEUR_INVALID, "allocate and deallocate go together");

    const auto home = std::make_shared<WorldObject>(traceur_world_id{fresh_number()}, c);
    home->scene = found<SceneObject>(scene.bits, "scene");
    home->host.lend_to(ours);
    home->scene->gate.admit(Gate::Use::read, [&] {
      home->world = taken(World::create(*home->scene->scene, ours));
      enrol(home->id.bits, home);
      ++home->scene->worlds;
    });
    *world = home->id;
  });
}

traceur_status traceur_world_destroy(traceur_world_id world) {
  return guarded([&] {
    const auto home = found<WorldObject>(world.bits, "world");
    Gate::Pass(home->gate, Gate::Use::write).shut();
    strike_off(world.bits);
    home->world.reset();
    --home->scene->worlds;
  });
}

traceur_status traceur_world_step(traceur_world_id world) {
  return with_world(world, [](WorldObject& home) { home.world->step(); });
}

traceur_status traceur_world_get_tick(traceur_world_id world, uint64_t* tick) {
  return with_world(world, [&](WorldObject& home) { needed(tick, "tick") = home.world->tick(); });
}

traceur_status traceur_job_run(traceur_job_id job, uint32_t begin, uint32_t end, uint32_t worker) {
  return guarded([&] { found<WorldObject>(job.world.bits, "job")->host.run_part(job.serial, begin, end, worker); });
}

traceur_status traceur_world_get_events(traceur_world_id world, traceur_event* items, uint32_t item_size,
                                        uint32_t capacity, uint32_t* count) {
  return with_world(world, [&](WorldObject& home) {
    ListOutput{items, item_size, capacity, count}.put(home.world->events(), [&](const Event& ours) {
      traceur_event c{.character = home.out(ours.character),
                      .other = home.out(ours.other),
                      .body = home.out(ours.body),
                      .path = home.out(ours.path),
                      .volume = home.out(ours.volume),
                      .surface = ours.surface};
      writing(TRACEUR_FIELD(kind), TRACEUR_FIELD(interrupted), TRACEUR_FIELD(name), TRACEUR_FIELD(place),
              TRACEUR_FIELD(speed), TRACEUR_FIELD(amount), TRACEUR_FIELD(refusal));
      return c;
    });
  });
}

traceur_status traceur_world_get_arrows(traceur_world_id world, traceur_arrow* items, uint32_t item_size,
                                        uint32_t capacity, uint32_t* count) {
  return with_world(world, [&](WorldObject& home) {
    ListOutput{items, item_size, capacity, count}.put(home.world->arrows(), [&](const Arrow& ours) {
      traceur_arrow c{.serial = ours.serial,
                      .shooter = home.out(ours.shooter),
                      .body = home.out(ours.body),
                      .victim = home.out(ours.victim)};
      writing(TRACEUR_FIELD(position), TRACEUR_FIELD(direction), TRACEUR_FIELD(velocity), TRACEUR_FIELD(stuck),
              TRACEUR_FIELD(age));
      return c;
    });
  });
}

traceur_status traceur_world_get_pushes(traceur_world_id world, traceur_push* items, uint32_t item_size,
                                        uint32_t capacity, uint32_t* count) {
  return with_world(world, [&](WorldObject& home) {
    ListOutput{items, item_size, capacity, count}.put(home.world->pushes(), [&](const Push& push) {
      return traceur_push{home.out(push.body), out(push.place), out(push.direction), push.speed, push.most_impulse};
    });
  });
}

traceur_status traceur_character_draw(traceur_character_id character, traceur_drawing layers) {
  return with_character(character,
                        [&](const Subject& it) { it.world.draw_debug(it.id, layers_in(layers), it.home.drawing); });
}

traceur_status traceur_character_draw_navigation(traceur_character_id character, traceur_point place, float range) {
  return with_character(character, [&](const Subject& it) {
    taken(check_range("range", in(range, "range"), 0, 200, "m"));
    it.world.draw_navigation(it.id, in(place, "place"), range, it.home.drawing);
  });
}

traceur_status traceur_world_get_lines(traceur_world_id world, traceur_line* items, uint32_t item_size,
                                       uint32_t capacity, uint32_t* count) {
  return with_world(world, [&](WorldObject& home) {
    ListOutput{items, item_size, capacity, count}.put(home.drawing.lines, [](const DebugDraw::Line& line) {
      return traceur_line{out(line.from), out(line.to), line.colour};
    });
  });
}

traceur_status traceur_world_get_labels(traceur_world_id world, traceur_label* items, uint32_t item_size,
                                        uint32_t capacity, uint32_t* count) {
  return with_world(world, [&](WorldObject& home) {
    ListOutput{items, item_size, capacity, count}.put(home.drawing.labels, [](const DebugDraw::Label& label) {
      return traceur_label{out(label.place), text_out(label.text), label.colour};
    });
  });
}

traceur_status traceur_world_clear_drawing(traceur_world_id world) {
  return with_world(world, [](WorldObject& home) { home.drawing.clear(); });
}

traceur_status traceur_world_save(traceur_world_id world, uint8_t* bytes, uint64_t capacity, uint64_t* count) {
  return with_world(world, [&](WorldObject& home) { give_bytes(home.world->save(), bytes, capacity, count); });
}

traceur_status traceur_world_load(traceur_world_id world, const uint8_t* bytes, uint64_t count,
                                  traceur_bool level_changed) {
  return with_world(
      world, [&](WorldObject& home) { taken(home.world->load(bytes_in(bytes, count), level_in(level_changed))); });
}

traceur_status traceur_character_save(traceur_character_id character, uint8_t* bytes, uint64_t capacity,
                                      uint64_t* count) {
  return with_character(
      character, [&](const Subject& it) { give_bytes(taken(it.world.save_character(it.id)), bytes, capacity, count); });
}

traceur_status traceur_character_load(traceur_character_id character, const uint8_t* bytes, uint64_t count,
                                      traceur_bool level_changed) {
  return with_character(character, [&](const Subject& it) {
    taken(it.world.load_character(it.id, bytes_in(bytes, count), level_in(level_changed)));
  });
}

traceur_status traceur_character_save_navigation(traceur_character_id character, const traceur_box* region,
                                                 uint8_t* bytes, uint64_t capacity, uint64_t* count) {
  return with_character(character, [&](const Subject& it) {
    const std::optional<Box> box = region != nullptr ? std::optional(in(*region, "region")) : std::nullopt;
    give_bytes(taken(it.world.save_navigation(it.id, box)), bytes, capacity, count);
  });
}

traceur_status traceur_character_load_navigation(traceur_character_id character, const uint8_t* bytes, uint64_t count) {
  return with_character(character,
                        [&](const Subject& it) { taken(it.world.load_navigation(it.id, bytes_in(bytes, count))); });
}

traceur_status traceur_world_declare(traceur_world_id world, const traceur_character_def* def, traceur_tree_id tree) {
  return with_world(world, [&](WorldObject& home) {
    CharacterDef ours = character_in(def, home.path_kinds);
    if (tree.bits != 0) ours.behavior.tree = defined<Tree>(tree.bits, "tree");
    taken(home.world->declare(ours));
  });
}

traceur_status traceur_world_declare_montage(traceur_world_id world, traceur_montage_id montage) {
  return with_world(world,
                    [&](WorldObject& home) { taken(home.world->declare(defined<Montage>(montage.bits, "montage"))); });
}
