// The move that a character is making; and the probe, the planner and foot IK, for a game's own controller.
#include "capi/objects.hpp"
#include "traceur/pose/foot_placer.hpp"

using namespace traceur;
using namespace traceur::capi;

namespace {

// Metres a second, and metres.
constexpr float fastest = 1000;
constexpr float highest_fall = 10000;

struct Planner {
  ControllerSettings body;
  std::shared_ptr<const MoveTable> moves;
  Decision decision;
  /// That the decision was made in.
  traceur_scene_id scene{};
};

struct Feet {
  FootSettings settings;
  FootPlacer placer;
};

/// A plan, or none, with what is needed to give it out.
struct PlanSource {
  const Plan* plan;
  Name montage;
  traceur_scene_id scene;
};

traceur_status with_planner(traceur_planner_id id, Borrowed<Planner&> work) {
  return with_instance<Planner>(id.bits, "planner", work);
}

traceur_status with_plan(traceur_planner_id id, Borrowed<const PlanSource&> work) {
  return with_planner(id, [&](const Planner& it) {
    const std::optional<Plan>& plan = it.decision.plan;
    work(plan ? PlanSource{&*plan, it.moves->rows[plan->row].montage, it.scene} : PlanSource{});
  });
}

traceur_status with_plan(traceur_character_id id, Borrowed<const PlanSource&> work) {
  return with_character(id, [&](const Subject& it) {
    work(it.view.plan != nullptr ? PlanSource{it.view.plan, it.view.montage->name, it.home.scene->id} : PlanSource{});
  });
}

traceur_plan plan_out(const PlanSource& source) {
  if (source.plan == nullptr) return {};
  const Plan& plan = *source.plan;
  const Grip grip = plan.grip.value_or(Grip{});
  return {.has_move = 1,
          .move = out(plan.kind),
          .row = plan.row,
          .hold_camera = out(plan.hold_camera),
          .montage = out(source.montage),
          .seconds = plan.path.back().time,
          .run_up = plan.run_up,
          .exit_velocity = out(plan.exit_velocity),
          .has_grip = out(plan.grip.has_value()),
          .grip = out(grip.edge),
          .grip_normal = out(grip.normal),
          .mirrored = out(plan.side == Plan::Side::mirrored)};
}

traceur_waypoint part_out(const PlanSource& source, const Waypoint& point) {
  return {out(source.plan->origin + Point(point.position)), point.yaw, point.time, point.montage_time};
}

traceur_warp_target part_out(const PlanSource&, const WarpTarget& target) {
  return {out(target.name), out(target.position), target.yaw};
}

traceur_hold part_out(const PlanSource& source, const Hold& hold) {
  return {out(hold.limb),  out(hold.mirrored), hold.begin,        hold.end,
          out(hold.point), out(hold.normal),   out(hold.forward), body_out(source.scene, hold.source.body)};
}

traceur_status give_plan(auto id, traceur_plan* plan, std::uint32_t size) {
  return with_plan(id, [&](const PlanSource& source) { Output(plan, size, "plan").put(plan_out(source)); });
}

template <typename Part, std::size_t Capacity, typename T>
traceur_status give_parts(auto id, InlineList<Part, Capacity> Plan::*parts, const ListOutput<T>& list) {
  return with_plan(id, [&](const PlanSource& source) {
    list.put(source.plan != nullptr ? std::span<const Part>(source.plan->*parts) : std::span<const Part>(),
             [&](const Part& part) { return part_out(source, part); });
  });
}

traceur_obstacle obstacle_out(const SceneObject& scene, const Obstacle& obstacle) {
  traceur_obstacle c{.found = 1,
                     .has_top = out(obstacle.top.has_value()),
                     .has_gap = out(obstacle.gap.has_value()),
                     .foot = out(obstacle.foot),
                     .body = scene.out(obstacle.source.body),
                     .normal = out(obstacle.normal),
                     .distance = obstacle.distance,
                     .angle = obstacle.angle,
                     .surface = obstacle.source.surface};
  const Top ours = obstacle.top.value_or(Top{});
  writing(TRACEUR_FIELD(near_edge), TRACEUR_FIELD(far_edge), TRACEUR_FIELD(height), TRACEUR_FIELD(peak),
          TRACEUR_FIELD(slope), TRACEUR_FIELD(depth), TRACEUR_FIELD(room), TRACEUR_FIELD(left), TRACEUR_FIELD(right));
  const Gap gap = obstacle.gap.value_or(Gap{});
  c.gap_height = gap.height;
  c.gap_depth = gap.depth;
  const Landing landing = ours.landing.value_or(gap.landing.value_or(Landing{}));
  if (!landing.floor) return c;
  c.has_landing = 1;
  c.landing_room = landing.room;
  c.landing = out(landing.floor->point);
  return c;
}

traceur_situation default_situation() { return {.layers = Filter{}.layers, .grounded = 1}; }

MotionState state_in(const traceur_situation& c) {
  MotionState ours;
  reading(TRACEUR_FIELD(position), TRACEUR_FIELD(velocity), TRACEUR_FIELD(yaw), TRACEUR_FIELD(grounded),
          TRACEUR_FIELD(crouched));
  if (!(glm::length(ours.velocity) <= fastest)) refuse(TRACEUR_REFUSED, "the speed is over the limit of 1,000 m/s");
  ours.yaw = wrap_degrees(ours.yaw);
  ours.ground.point = ours.position;
  ours.peak = ours.position.y;
  return ours;
}

void leg_fields(const auto& each, auto& c, auto& ours) {
  each(TRACEUR_FIELD(hip), TRACEUR_FIELD(knee), TRACEUR_FIELD(ankle), TRACEUR_FIELD(heel), TRACEUR_FIELD(toe));
}

Leg leg_in(const traceur_leg& c) {
  Leg ours;
  leg_fields(reading, c, ours);
  for (const Vec3 place : {ours.hip.position, ours.knee.position, ours.ankle.position, ours.heel, ours.toe}) {
    offset_in(place, "a leg");
  }
  return ours;
}

Tuning valid_tuning(const traceur_tuning* given) {
  Tuning tuning = tuning_in(given, {});
  taken(validate_settings(tuning));
  return tuning;
}

}  // namespace

traceur_preview capi::preview_out(const SceneObject& scene, const Decision& decision) {
  traceur_preview c{.ready = 1};
  if (const std::optional<Plan>& plan = decision.plan) {
    c.has_move = 1;
    c.move = out(plan->kind);
    c.seconds = plan->path.back().time;
    c.end = out(plan->origin + Point(plan->path.back().position));
  } else {
    c.refusal = out(decision.refusals.front());
  }
  if (!decision.obstacle) return c;
  const Obstacle& ours = *decision.obstacle;
  c.has_obstacle = 1;
  writing(TRACEUR_FIELD(foot), TRACEUR_FIELD(normal), TRACEUR_FIELD(distance));
  c.body = scene.out(ours.source.body);
  if (!ours.top) return c;
  c.has_top = 1;
  c.edge = out(ours.top->near_edge);
  c.height = ours.top->height;
  c.depth = ours.top->depth;
  return c;
}

traceur_status traceur_situation_init(traceur_situation* situation, uint32_t size) {
  return initialise(situation, size, default_situation);
}

traceur_status traceur_planner_create(const traceur_tuning* tuning, traceur_planner_id* planner) {
  return guarded([&] {
    needed(planner, "planner");
    Tuning ours = valid_tuning(tuning);
    const float scale = ours.controller.height / ControllerSettings{}.height;
    if (!ours.moves) ours.moves = std::make_shared<const MoveTable>(scaled(default_move_table(), scale));
    *planner = {instantiate("planner", Planner{ours.controller, ours.moves})};
  });
}

traceur_status traceur_planner_destroy(traceur_planner_id planner) {
  return destroy<Instance<Planner>>(planner.bits, "planner");
}

traceur_status traceur_planner_probe(traceur_planner_id planner, traceur_scene_id scene, traceur_point feet,
                                     traceur_vec2 heading, uint32_t layers, traceur_obstacle* obstacle, uint32_t size) {
  return with_planner(planner, [&](const Planner& it) {
    const Output output(obstacle, size, "obstacle");
    const Point from = in(feet, "feet");
    const Vec2 way = heading_in(heading, "heading");
    use_level(scene, {layers}, from, [&](const SceneObject& object, Surroundings& level) {
      const auto probed = probe(it.body, *it.moves, from, way, level);
      output.put(probed ? obstacle_out(object, *probed) : traceur_obstacle{.refusal = out(probed.error())});
    });
  });
}

traceur_status traceur_planner_plan(traceur_planner_id planner, traceur_scene_id scene,
                                    const traceur_situation* situation, const traceur_input* input,
                                    traceur_preview* preview, uint32_t size) {
  return with_planner(planner, [&](Planner& it) {
    const Output output(preview, size, "preview");
    const traceur_situation c = completed(situation, default_situation(), "situation");
    const MotionState state = state_in(c);
    const Input wanted = input_in(input);
    const float fall = within(c.fall_height, 0, highest_fall, "fall_height", "m");
    use_level(scene, {c.layers}, state.position, [&](const SceneObject& object, Surroundings& level) {
      it.decision = fall > 0 ? plan_roll(it.body, *it.moves, state, fall, level)
                             : plan_move(it.body, *it.moves, state, wanted, level);
      it.scene = scene;
      output.put(preview_out(object, it.decision));
    });
  });
}

traceur_status traceur_planner_get_refusals(traceur_planner_id planner, traceur_refusal* items, uint32_t item_size,
                                            uint32_t capacity, uint32_t* count) {
  return with_planner(planner, [&](const Planner& it) {
    ListOutput{items, item_size, capacity, count}.put(it.decision.refusals,
                                                      [](const Refusal& refusal) { return out(refusal); });
  });
}

traceur_status traceur_planner_get_plan(traceur_planner_id planner, traceur_plan* plan, uint32_t size) {
  return give_plan(planner, plan, size);
}

traceur_status traceur_planner_get_waypoints(traceur_planner_id planner, traceur_waypoint* items, uint32_t item_size,
                                             uint32_t capacity, uint32_t* count) {
  return give_parts(planner, &Plan::path, ListOutput{items, item_size, capacity, count});
}

traceur_status traceur_planner_get_warp_targets(traceur_planner_id planner, traceur_warp_target* items,
                                                uint32_t item_size, uint32_t capacity, uint32_t* count) {
  return give_parts(planner, &Plan::targets, ListOutput{items, item_size, capacity, count});
}

traceur_status traceur_planner_get_holds(traceur_planner_id planner, traceur_hold* items, uint32_t item_size,
                                         uint32_t capacity, uint32_t* count) {
  return give_parts(planner, &Plan::holds, ListOutput{items, item_size, capacity, count});
}

traceur_status traceur_character_get_plan(traceur_character_id character, traceur_plan* plan, uint32_t size) {
  return give_plan(character, plan, size);
}

traceur_status traceur_character_get_waypoints(traceur_character_id character, traceur_waypoint* items,
                                               uint32_t item_size, uint32_t capacity, uint32_t* count) {
  return give_parts(character, &Plan::path, ListOutput{items, item_size, capacity, count});
}

traceur_status traceur_character_get_warp_targets(traceur_character_id character, traceur_warp_target* items,
                                                  uint32_t item_size, uint32_t capacity, uint32_t* count) {
  return give_parts(character, &Plan::targets, ListOutput{items, item_size, capacity, count});
}

traceur_status traceur_character_get_holds(traceur_character_id character, traceur_hold* items, uint32_t item_size,
                                           uint32_t capacity, uint32_t* count) {
  return give_parts(character, &Plan::holds, ListOutput{items, item_size, capacity, count});
}

traceur_status traceur_foot_placer_create(const traceur_tuning* tuning, traceur_foot_placer_id* placer) {
  return guarded([&] {
    needed(placer, "placer");
    *placer = {instantiate("foot placer", Feet{valid_tuning(tuning).feet})};
  });
}

traceur_status traceur_foot_placer_destroy(traceur_foot_placer_id placer) {
  return destroy<Instance<Feet>>(placer.bits, "foot placer");
}

traceur_status traceur_foot_placer_place(traceur_foot_placer_id placer, traceur_scene_id scene,
                                         const traceur_situation* situation, float seconds, traceur_leg* left,
                                         traceur_leg* right, traceur_vec3* pelvis_offset) {
  return with_instance<Feet>(placer.bits, "foot placer", [&](Feet& it) {
    needed(pelvis_offset, "pelvis_offset");
    const traceur_situation c = completed(situation, default_situation(), "situation");
    const MotionState state = state_in(c);
    within(seconds, 0, unlimited, "seconds", "s");
    std::array legs{leg_in(needed(left, "left")), leg_in(needed(right, "right"))};
    use_level(scene, {c.layers}, state.position, [&](const SceneObject&, Surroundings& level) {
      *pelvis_offset =
          out(it.placer.place(it.settings, state.position, state.grounded, seconds, level, legs).pelvis_offset);
    });
    leg_fields(writing, *left, legs[0]);
    leg_fields(writing, *right, legs[1]);
  });
}
