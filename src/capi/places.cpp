// Paths, volumes and navigation.
#include "capi/objects.hpp"

using namespace traceur;
using namespace traceur::capi;

namespace {

PathKind built_in_kind(traceur_path_style style) {
  return default_path_kinds()[out(enum_in<PathStyle>(style, "style"))];
}

void kind_fields(const auto& each, auto& c, auto& ours) {
  each(TRACEUR_FIELD(style), TRACEUR_FIELD(name), TRACEUR_FIELD(speed), TRACEUR_FIELD(slide_speed));
}

traceur_path_kind_def default_kind(const PathKind& ours) {
  traceur_path_kind_def c{.can_slide = out(ours.slide != nullptr)};
  kind_fields(writing, c, ours);
  return c;
}

void override_montages(const traceur_path_montages& c, PathMontages& ours) {
  override_montage(c.entry, ours.entry);
  override_montage(c.cycle, ours.cycle);
  override_montage(c.exit, ours.exit);
}

PathKind kind_in(const traceur_path_kind_def* given) {
  PathKind ours = built_in_kind(completed(given, {}, "def").style);
  const traceur_path_kind_def c = completed(given, default_kind(ours), "def");
  kind_fields(reading, c, ours);
  override_montages(c.left_or_up, ours.left_or_up);
  override_montages(c.right_or_down, ours.right_or_down);
  override_montage(c.slide, ours.slide);
  if (c.can_slide == 0) ours.slide = nullptr;
  if (c.locks != nullptr) ours.locks.clear();
  for (const traceur_name& lock : listed(c.locks, c.lock_count, ours.locks.capacity, "locks"))
    ours.locks.push_back(in(lock, "a lock"));
  return ours;
}

traceur_path_def default_path() { return {.rung_spacing = PathDef{}.rung_spacing}; }

void goal_fields(const auto& each, auto& c, auto& ours) {
  each(TRACEUR_FIELD(radius), TRACEUR_FIELD(place), TRACEUR_FIELD(gait), TRACEUR_FIELD(parkour),
       TRACEUR_FIELD(or_nearest));
}

traceur_goal default_goal() {
  const Goal ours;
  traceur_goal c{};
  goal_fields(writing, c, ours);
  return c;
}

void give_route(const WorldObject& home, std::span<const RoutePoint> route,
                const ListOutput<traceur_route_point>& list) {
  list.put(route, [&](const RoutePoint& point) {
    return traceur_route_point{out(point.place), home.out(point.path), out(point.passage),
                               out(point.move),  out(point.gait),      point.seconds};
  });
}

}  // namespace

Goal capi::goal_in(const traceur_goal* given) {
  const traceur_goal c = completed(given, default_goal(), "goal");
  Goal ours;
  goal_fields(reading, c, ours);
  return ours;
}

traceur_status traceur_path_kind_def_init(traceur_path_kind_def* def, uint32_t size, traceur_path_style style) {
  return initialise(def, size, [&] { return default_kind(built_in_kind(style)); });
}

traceur_status traceur_path_def_init(traceur_path_def* def, uint32_t size) {
  return initialise(def, size, default_path);
}

traceur_status traceur_volume_def_init(traceur_volume_def* def, uint32_t size) {
  return initialise(def, size, [] { return traceur_volume_def{}; });
}

traceur_status traceur_world_define_path_kind(traceur_world_id world, const traceur_path_kind_def* def) {
  return with_world(world, [&](WorldObject& home) {
    const PathKind kind = kind_in(def);
    taken(home.world->define_path_kind(kind));
    std::erase_if(home.path_kinds, [&](const PathKind& other) { return other.name == kind.name; });
    home.path_kinds.push_back(kind);
  });
}

traceur_status traceur_world_add_path(traceur_world_id world, const traceur_path_def* def, traceur_path_id* path) {
  return with_world(world, [&](WorldObject& home) {
    needed(path, "path");
    const traceur_path_def c = completed(def, default_path(), "def");
    PathDef ours{.points = points_in(c.points, c.point_count, PathDef::max_points, "points")};
    reading(TRACEUR_FIELD(kind), TRACEUR_FIELD(facing), TRACEUR_FIELD(rung_spacing));
    ours.body = home.body_in(c.body);
    *path = home.out(taken(home.world->add_path(ours)));
  });
}

traceur_status traceur_path_remove(traceur_path_id path) {
  return with_world(path.world, [&](WorldObject& home) {
    if (!home.world->remove_path({path.index, path.generation})) refuse_stale("path");
  });
}

traceur_status traceur_world_add_volume(traceur_world_id world, const traceur_volume_def* def,
                                        traceur_volume_id* volume) {
  return with_world(world, [&](WorldObject& home) {
    needed(volume, "volume");
    const traceur_volume_def c = completed(def, {}, "def");
    VolumeDef ours{.size = in(c.sides, "sides")};
    reading(TRACEUR_FIELD(radius), TRACEUR_FIELD(type), TRACEUR_FIELD(centre), TRACEUR_FIELD(yaw), TRACEUR_FIELD(pitch),
            TRACEUR_FIELD(roll));
    *volume = home.out(taken(home.world->add_volume(ours)));
  });
}

traceur_status traceur_volume_remove(traceur_volume_id volume) {
  return with_world(volume.world, [&](WorldObject& home) {
    // The entry of a path is not the game's either.
    const Result<> removed = home.world->remove_volume({volume.index, volume.generation});
    if (!removed) refuse(TRACEUR_STALE, removed.error().message);
  });
}

traceur_status traceur_character_get_volumes(traceur_character_id character, traceur_volume_id* items,
                                             uint32_t item_size, uint32_t capacity, uint32_t* count) {
  return with_character(character, [&](const Subject& it) {
    ListOutput{items, item_size, capacity, count}.put(it.view.volumes, [&](VolumeId id) { return it.home.out(id); });
  });
}

traceur_status traceur_goal_init(traceur_goal* goal, uint32_t size) { return initialise(goal, size, default_goal); }

traceur_status traceur_character_go_to(traceur_character_id character, const traceur_goal* goal) {
  return with_character(character, [&](const Subject& it) { taken(it.world.go_to(it.id, goal_in(goal))); });
}

traceur_status traceur_character_move_goal(traceur_character_id character, traceur_point place) {
  return with_character(character, [&](const Subject& it) { taken(it.world.move_goal(it.id, in(place, "place"))); });
}

traceur_status traceur_character_stop(traceur_character_id character) {
  return with_character(character, [](const Subject& it) { taken(it.world.stop(it.id)); });
}

traceur_status traceur_character_get_route(traceur_character_id character, traceur_route_point* items,
                                           uint32_t item_size, uint32_t capacity, uint32_t* count) {
  return with_character(character, [&](const Subject& it) {
    give_route(it.home, it.view.route, {items, item_size, capacity, count});
  });
}

traceur_status traceur_character_find_route(traceur_character_id character, traceur_point from,
                                            const traceur_goal* goal, traceur_route_point* items, uint32_t item_size,
                                            uint32_t capacity, uint32_t* count) {
  return with_character(character, [&](const Subject& it) {
    give_route(it.home, taken(it.world.find_route(it.id, in(from, "from"), goal_in(goal))),
               {items, item_size, capacity, count});
  });
}

traceur_status traceur_character_nearest_place(traceur_character_id character, traceur_point place, float reach,
                                               traceur_point* nearest) {
  return with_character(character, [&](const Subject& it) {
    needed(nearest, "nearest");
    taken(check_range("reach", in(reach, "reach"), 0, 50, "m"));
    const std::optional<Point> on_mesh = it.world.nearest_place(it.id, in(place, "place"), reach);
    if (!on_mesh) refuse(TRACEUR_REFUSED, name_of(GoalStatus::off_mesh));
    *nearest = out(*on_mesh);
  });
}

traceur_status traceur_character_build_navigation(traceur_character_id character, const traceur_box* region) {
  return with_character(character, [&](const Subject& it) {
    taken(it.world.build_navigation(it.id, region != nullptr ? std::optional(in(*region, "region")) : std::nullopt));
  });
}
