// What a mode's callback may ask and do. These run on every tick, so they take no lock and look up no id.
#include "capi/modes.hpp"

using namespace traceur;
using namespace traceur::capi;

namespace {

// Metres a second.
constexpr float fastest_mode = 1000;

template <typename Part, typename Work>
traceur_status with_part(traceur_mode_call_id id, Part* ModeCallback::*part, const char* otherwise, const Work& work) {
  return guarded([&] {
    ModeCallback* callback = current_mode_callback();
    if (callback == nullptr || callback->id.bits != id.bits) refuse_stale("mode call");
    if (callback->*part == nullptr) refuse(TRACEUR_REFUSED, otherwise);
    work(*(callback->*part));
  });
}

traceur_status read_mode(traceur_mode_call_id id, Borrowed<const ModeCall&> work) {
  return with_part(id, &ModeCallback::readable, "the links callback has no character", work);
}
traceur_status write_mode(traceur_mode_call_id id, Borrowed<ModeCall&> work) {
  return with_part(id, &ModeCallback::writable, "this callback may not change the character", work);
}
traceur_status with_pose(traceur_mode_call_id id, Borrowed<ModePose&> work) {
  return with_part(id, &ModeCallback::pose, "this call is for the pose callback", work);
}
traceur_status with_status(traceur_mode_call_id id, Borrowed<ModeStatus&> work) {
  return with_part(id, &ModeCallback::status, "this call is for the status callback", work);
}

traceur_status with_search(traceur_mode_call_id id, Borrowed<LinkSearch&> work) {
  return with_part(id, &ModeCallback::search, "this call is for the links callback", work);
}
bool searches_for_links() { return current_mode_callback() != nullptr && current_mode_callback()->search != nullptr; }

// These are for use under one of those.
const WorldObject& home() { return *current_mode_callback()->mode.home; }

void keep_contacts(const ModeCall& call, const Collisions& met) {
  auto& contacts = current_mode_callback()->contacts;
  contacts.clear();
  for (const Hit& hit : met.contacts) contacts.push_back(hit_out(*home().scene, call.level(), hit));
}

Vec3 displacement_in(traceur_vec3 value) { return offset_in(in(value, "displacement"), "displacement"); }

Capsule nearby_capsule(const ModeCall& call, const traceur_capsule* given) {
  const WorldCapsule capsule = in(needed(given, "capsule"), "capsule");
  offset_in(Vec3(capsule.a - call.motion().position), "capsule");
  return local_capsule(call.level(), capsule);
}

traceur_status give_hit(traceur_mode_call_id id, traceur_hit* hit, std::uint32_t size, const auto& query) {
  return read_mode(
      id, [&](const ModeCall& it) { Output(hit, size, "hit").put(hit_out(*home().scene, it.level(), query(it))); });
}

// For a call that says whether it did something.
traceur_status attempt(traceur_mode_call_id id, traceur_bool* done, const auto& work) {
  return write_mode(id, [&](ModeCall& it) {
    needed(done, "the place for the answer");
    *done = out(work(it));
  });
}

void pose_fields(const auto& each, auto& c, auto& ours) {
  each(TRACEUR_FIELD(time), TRACEUR_FIELD(clip), TRACEUR_FIELD(blend_clip), TRACEUR_FIELD(blend), TRACEUR_FIELD(tilt),
       TRACEUR_FIELD(stance_width));
}

// In the order of Limb.
constexpr std::array limb_targets{&traceur_mode_pose::foot_l, &traceur_mode_pose::foot_r, &traceur_mode_pose::hand_l,
                                  &traceur_mode_pose::hand_r};

traceur_mode_pose request_out(const ModePose& ours) {
  traceur_mode_pose c{};
  pose_fields(writing, c, ours);
  for (std::size_t limb = 0; limb < limb_targets.size(); ++limb) {
    const LimbTarget& target = ours.targets[limb];
    c.*limb_targets[limb] = {out(target.point), out(target.normal), target.weight, target.grip, out(target.fingers)};
  }
  return c;
}

traceur_mode_status status_out(const ModeStatus& ours) {
  return {0, out(ours.state), {ours.onward.x, ours.onward.z}, ours.duration, static_cast<float>(ours.right_of_way)};
}

traceur_mode_link default_link() { return {.gait = out(ModeLink{}.gait), .heading = out(ModeLink{}.heading)}; }

}  // namespace

traceur_status traceur_mode_get(traceur_mode_call_id call, traceur_mode_view* view, uint32_t size) {
  return read_mode(call, [&](const ModeCall& it) {
    const MotionState& ours = it.motion();
    const bool has_memory = current_mode_callback()->mode.def.memory > 0;
    traceur_mode_view c{.self = home().out(it.id()),
                        .leaving = out(it.is_leaving()),
                        .ground = home().out(ours.ground.source.body),
                        .ground_normal = out(ours.ground.normal),
                        .ground_surface = ours.ground.source.surface,
                        .seconds = it.seconds(),
                        .seconds_in_mode = it.seconds_in_mode(),
                        .height = it.body().height,
                        .radius = it.body().radius,
                        .gravity = it.body().gravity,
                        .memory = has_memory ? const_cast<std::byte*>(&it.memory<std::byte>()) : nullptr,
                        .user_data = it.user_data().bytes.data(),
                        .wall_normal = out(it.contacts().wall ? it.contacts().wall->normal : Vec3(0.0F)),
                        .slope_normal = out(it.contacts().slope ? it.contacts().slope->normal : Vec3(0.0F)),
                        .free_moving = out(it.current_flags().free_moving),
                        .limp = out(it.current_flags().limp),
                        .riding = out(it.current_flags().riding),
                        .plays_montage = out(it.plays_montage())};
    writing(TRACEUR_FIELD(position), TRACEUR_FIELD(velocity), TRACEUR_FIELD(carried), TRACEUR_FIELD(yaw),
            TRACEUR_FIELD(grounded), TRACEUR_FIELD(crouched), TRACEUR_FIELD(air_time));
    Output(view, size, "view").put(c);
  });
}

traceur_status traceur_mode_get_input(traceur_mode_call_id call, traceur_input* input, uint32_t size) {
  return read_mode(call, [&](const ModeCall& it) { Output(input, size, "input").put(input_out(it.input())); });
}

traceur_status traceur_mode_get_tuning(traceur_mode_call_id call, traceur_tuning* tuning, uint32_t size) {
  return read_mode(call, [&](const ModeCall& it) { Output(tuning, size, "tuning").put(tuning_out(it.tuning())); });
}

traceur_status traceur_mode_get_volume(traceur_mode_call_id call, traceur_volume_def* volume, uint32_t size) {
  return read_mode(call, [&](const ModeCall& it) {
    const VolumeDef ours = it.volume() != nullptr ? *it.volume() : VolumeDef{};
    Output(volume, size, "volume")
        .put({0, ours.radius, out(ours.type), out(ours.centre), out(ours.size), ours.yaw, ours.pitch, ours.roll});
  });
}

traceur_status traceur_mode_is_in_volume(traceur_mode_call_id call, traceur_point place, traceur_bool* inside) {
  const auto answer = [&](const auto& it) { needed(inside, "inside") = out(it.is_in_volume(in(place, "place"))); };
  return searches_for_links() ? with_search(call, answer) : read_mode(call, answer);
}

traceur_status traceur_mode_get_edges(traceur_mode_call_id call, traceur_mesh_edge* items, uint32_t item_size,
                                      uint32_t capacity, uint32_t* count) {
  return with_search(call, [&](const LinkSearch& search) {
    ListOutput{items, item_size, capacity, count}.put(search.edges, [](const MeshEdge& edge) {
      return traceur_mesh_edge{out(edge.place), out(edge.start), {edge.out.x, edge.out.z}};
    });
  });
}

traceur_status traceur_mode_get_body_velocity(traceur_mode_call_id call, traceur_body_id body, traceur_point place,
                                              traceur_vec3* velocity) {
  return read_mode(call, [&](const ModeCall& it) {
    needed(velocity, "velocity") = out(it.velocity_of(home().body_in(body), in(place, "place")));
  });
}

traceur_status traceur_mode_sweep(traceur_mode_call_id call, const traceur_capsule* capsule, traceur_vec3 displacement,
                                  traceur_hit* hit, uint32_t size) {
  return give_hit(call, hit, size, [&](const ModeCall& it) {
    return it.level().sweep(nearby_capsule(it, capsule), displacement_in(displacement));
  });
}

traceur_status traceur_mode_overlap(traceur_mode_call_id call, const traceur_capsule* capsule, traceur_hit* hit,
                                    uint32_t size) {
  return give_hit(call, hit, size, [&](const ModeCall& it) { return it.level().deepest(nearby_capsule(it, capsule)); });
}

traceur_status traceur_mode_cast_ray(traceur_mode_call_id call, traceur_point from, traceur_vec3 displacement,
                                     traceur_hit* hit, uint32_t size) {
  if (searches_for_links()) {
    return with_search(call, [&](const LinkSearch& search) {
      const Point start = in(from, "from");
      Surroundings level = search.level_at(start);
      Output(hit, size, "hit")
          .put(hit_out(*home().scene, level, level.ray(level.to_local(start), displacement_in(displacement))));
    });
  }
  return give_hit(call, hit, size, [&](const ModeCall& it) {
    const Point start = in(from, "from");
    offset_in(Vec3(start - it.motion().position), "from");
    return it.level().ray(it.level().to_local(start), displacement_in(displacement));
  });
}

traceur_status traceur_mode_plan(traceur_mode_call_id call, const traceur_input* input, traceur_preview* preview,
                                 uint32_t size) {
  return read_mode(call, [&](const ModeCall& it) {
    Output(preview, size, "preview").put(preview_out(*home().scene, it.plan(input_in(input))));
  });
}

traceur_status traceur_mode_take_move(traceur_mode_call_id call, const traceur_input* input, traceur_bool* taken) {
  return attempt(call, taken, [&](ModeCall& it) { return it.take(it.plan(input_in(input))); });
}

traceur_status traceur_mode_enter(traceur_mode_call_id call, const char* mode, traceur_bool* entered) {
  return attempt(call, entered,
                 [&](ModeCall& it) { return mode != nullptr ? it.enter(in(mode, "mode")) : it.enter(); });
}

traceur_status traceur_mode_leave(traceur_mode_call_id call, traceur_bool interrupted, traceur_bool* left) {
  return attempt(call, left, [&](ModeCall& it) { return it.leave(interrupted != 0); });
}

traceur_status traceur_mode_delay_grabs(traceur_mode_call_id call, float seconds) {
  return write_mode(call, [&](ModeCall& it) { it.delay_grabs(in(seconds, "seconds")); });
}

traceur_status traceur_mode_refuse(traceur_mode_call_id call, const traceur_refusal* refusal) {
  return write_mode(call, [&](ModeCall& it) { it.refuse(in(needed(refusal, "the refusal"), "place")); });
}

traceur_status traceur_mode_raise(traceur_mode_call_id call, traceur_event_kind kind, const char* name, float amount) {
  return write_mode(call, [&](ModeCall& it) {
    in(amount, "amount");
    it.raise(enum_in<EventKind>(kind, "kind"), in(name, "name")).amount = amount;
  });
}

traceur_status traceur_mode_attach(traceur_mode_call_id call, traceur_body_id body) {
  return write_mode(call, [&](ModeCall& it) { it.attach_to(home().body_in(body)); });
}

traceur_status traceur_mode_set_motion(traceur_mode_call_id call, traceur_vec3 velocity, float yaw) {
  return write_mode(call, [&](ModeCall& it) {
    const Vec3 ours = in(velocity, "velocity");
    if (!(glm::length(ours) <= fastest_mode)) refuse(TRACEUR_REFUSED, "the speed is over the limit of 1,000 m/s");
    it.motion().yaw = wrap_degrees(in(yaw, "yaw"));
    it.motion().velocity = ours;
  });
}

traceur_status traceur_mode_walk(traceur_mode_call_id call, const traceur_input* input) {
  return write_mode(call, [&](ModeCall& it) { it.walk(input_in(input)); });
}

traceur_status traceur_mode_move_and_slide(traceur_mode_call_id call) {
  return write_mode(call, [](ModeCall& it) { keep_contacts(it, it.move_and_slide()); });
}

traceur_status traceur_mode_glide(traceur_mode_call_id call, traceur_vec3 displacement, float settle) {
  return write_mode(call, [&](ModeCall& it) {
    within(settle, 0, 100, "settle", "m");
    Mover mover = it.mover();
    keep_contacts(it, mover.glide(displacement_in(displacement)));
    mover.footing.reset();
    if (settle > 0) mover.settle(settle);
    it.apply(mover);
  });
}

traceur_status traceur_mode_get_contacts(traceur_mode_call_id call, traceur_hit* items, uint32_t item_size,
                                         uint32_t capacity, uint32_t* count) {
  return read_mode(call, [&](const ModeCall&) {
    ListOutput{items, item_size, capacity, count}.put(current_mode_callback()->contacts, std::identity{});
  });
}

traceur_status traceur_mode_reshape(traceur_mode_call_id call, traceur_vec3 a, traceur_vec3 b, float radius,
                                    traceur_bool* fitted) {
  return attempt(call, fitted, [&](ModeCall& it) {
    // A capsule much larger than the body, or far from it, could end up beyond a wall.
    const float reach = 2 * it.body().height;
    const Capsule shape{in(a, "a"), in(b, "b"), within(radius, 0.01F, it.body().height, "radius", "m")};
    if (!(std::max(glm::length(shape.a), glm::length(shape.b)) <= reach)) {
      refuse(TRACEUR_REFUSED, "a and b must be within twice the character's height of its feet");
    }
    Mover mover = it.mover();
    const bool fits = mover.reshape(shape);
    if (fits) it.apply(mover);
    return fits;
  });
}

traceur_status traceur_mode_get_pose(traceur_mode_call_id call, traceur_mode_pose* pose, uint32_t size) {
  return with_pose(call, [&](const ModePose& it) { Output(pose, size, "pose").put(request_out(it)); });
}

traceur_status traceur_mode_set_pose(traceur_mode_call_id call, const traceur_mode_pose* pose) {
  return with_pose(call, [&](ModePose& it) {
    const traceur_mode_pose c = completed(pose, request_out(it), "pose");
    ModePose ours = it;
    pose_fields(reading, c, ours);
    within(ours.blend, 0, 1, "blend");
    for (std::size_t limb = 0; limb < limb_targets.size(); ++limb)
      ours.targets[limb] = in(c.*limb_targets[limb], "a target");
    it = ours;
  });
}

traceur_status traceur_mode_get_status(traceur_mode_call_id call, traceur_mode_status* status, uint32_t size) {
  return with_status(call, [&](const ModeStatus& it) { Output(status, size, "status").put(status_out(it)); });
}

traceur_status traceur_mode_set_status(traceur_mode_call_id call, const traceur_mode_status* status) {
  return with_status(call, [&](ModeStatus& it) {
    const traceur_mode_status c = completed(status, status_out(it), "status");
    ModeStatus ours = it;
    ours.state = enum_in<State>(c.state, "state");
    // Any other promises a plan, a path or an action.
    if (!is_any_of(ours.state, State::custom, State::idle, State::move, State::crouch, State::jump, State::fall)) {
      refuse(TRACEUR_REFUSED, "a mode cannot report the state ", name_of(ours.state));
    }
    const Vec2 onward = c.onward.x != 0 || c.onward.z != 0 ? heading_in(c.onward, "onward") : Vec2(0.0F);
    ours.onward = {onward.x, 0.0F, onward.y};
    ours.duration = within(c.duration, 0, 3600, "duration", "s");
    ours.right_of_way = in(c.right_of_way, "right_of_way");
    it = ours;
  });
}

traceur_status traceur_mode_link_init(traceur_mode_link* link, uint32_t size) {
  return initialise(link, size, default_link);
}

traceur_status traceur_mode_offer_link(traceur_mode_call_id call, const traceur_mode_link* link) {
  return with_search(call, [&](LinkSearch& search) {
    const traceur_mode_link c = completed(link, default_link(), "link");
    ModeLink ours{.heading = heading_in(c.heading, "heading")};
    reading(TRACEUR_FIELD(from), TRACEUR_FIELD(gait), TRACEUR_FIELD(traverse));
    if (c.jump != 0) ours.jump_after = within(c.jump_after, 0, 100, "jump_after", "m");
    search.offer(ours);
  });
}
