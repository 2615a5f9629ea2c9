// A dead or knocked-down character. Its body falls as a ragdoll, and its collider shrinks to a ball round the hips.
// One that lives then gets up where it lies.
#include "movement/ragdoll/ragdoll_mode.hpp"

#include <algorithm>

#include "movement/ragdoll/ragdoll_solver.hpp"
#include "movement/soundness.hpp"
#include "traceur/timeline/root_motion.hpp"

namespace traceur {
namespace {

// For a body 1.8 m tall. Metres of the ball's radius, and the solver's steps in a second.
constexpr float core_radius = 0.2F;
constexpr float solver_rate = 120;
// Seconds after which the muscles begin to slacken, and after which they have.
constexpr float toned_until = 0.9F;
constexpr float slack_from = 1.5F;
// It is at rest once no point has gone so many metres in so many seconds. One that still quivers after `restless`
// seconds is judged by its centre of mass alone. After `tangled` seconds, it must sink or go at `crawling` metres a
// second.
constexpr float resting_distance = 0.02F;
constexpr float resting_time = 0.25F;
constexpr float restless = 2.5F;
constexpr float tangled = 3.5F;
constexpr float crawling = 0.7F;
// The share of getting up over which the clip takes over from the ragdoll, and at which it is on its feet in a crouch.
constexpr float handover = 0.3F;
constexpr float crouching = 0.62F;
// Seconds of the built-in clips. A game's own are made to fit.
constexpr float get_up_length = 1.15F;

enum class Stage : std::uint32_t { falling, resting, rising_from_front, rising_from_back };

struct Limpness {
  /// The character's position and velocity as this mode last left them. A difference is someone else's doing.
  Point position;
  Vec3 velocity;
  Stage stage;
  Ragdoll ragdoll;
  RagdollVelocities velocities;
  /// Seconds: in this stage, and since `marked`, which is the centre of mass from `position`.
  float time;
  float still_for;
  Vec3 marked;
  /// Metres that the fastest points have gone since then.
  float stirred;
  /// While it rises: where it will stand, from `position`.
  Vec3 stand;
  std::uint32_t stays_crouched;

  bool is_rising() const { return is_any_of(stage, Stage::rising_from_front, Stage::rising_from_back); }
  void begin(Stage next) {
    stage = next;
    time = still_for = stirred = 0;
  }
  void move_origin(Vec3 way) {
    for (Vec3& point : ragdoll.points) point -= way;
    marked -= way;
    stand -= way;
  }
};

float size_of(const ModeCall& call) { return call.body().height / 1.8F; }

float rising_share(const ModeCall& call) {
  return call.memory<Limpness>().time / (call.tuning().ragdoll.get_up_time * std::sqrt(size_of(call)));
}

void enter_ragdoll(ModeCall& call) {
  Character& character = context_of(call).character;
  MotionState& motion = call.motion();
  Limpness& limp = call.memory<Limpness>() = {motion.position, motion.velocity};
  const Vec3 feet = call.level().to_local(motion.position);
  const Vec3 forward = direction_of_yaw(motion.yaw);
  RagdollSolver(call.body(), 0, call.level(), limp.ragdoll)
      .fill(shifted(character.shape, feet), forward, glm::clamp(glm::dot(motion.velocity, forward) / 4, 0.0F, 1.0F));
  limp.move_origin(feet);
  limp.velocities.fill(motion.velocity);
  // The ball starts inside the old shape, so it is free.
  const Capsule& old = character.shape;
  const Vec3 axis = old.b - old.a;
  const float along = glm::dot(limp.ragdoll.hips() - old.a, axis) / std::max(glm::dot(axis, axis), 1e-9F);
  character.shape =
      sphere(old.a + axis * glm::clamp(along, 0.0F, 1.0F), std::min(old.radius, core_radius * size_of(call)));
  motion.crouched = false;
  motion.jump_wanted = 0;
}

// The character's position stays on the floor under the ball as that sinks, and then goes with it.
void follow_core(ModeCall& call, Mover core, float lift) {
  MotionState& motion = call.motion();
  Character& character = context_of(call).character;
  const Vec3 centre = core.feet + core.shape.a;
  const Vec3 feet = core.feet;
  const float reach = lift + 0.5F * core.shape.radius;
  const std::optional<Hit> below = core.sweep(-world_up * reach);
  if (below) core.settle(reach);
  core.feet = feet - world_up * std::min(lift, below ? below->fraction * reach : reach);
  const bool lands =
      core.footing && !motion.grounded && motion.velocity.y < -speed_to_rise(call.body().step_height, call.body());
  if (lands) character.report = {false, true, fall_for(motion.velocity.y, call.body()), -motion.velocity.y};
  core.store(motion);
  motion.peak = motion.position.y;
  character.shape = sphere(centre - core.feet, core.shape.radius);
}

void note_stillness(ModeCall& call, Limpness& limp) {
  const float size = size_of(call);
  const float slowness = std::sqrt(size);
  const Vec3 centre = mean_by_mass(limp.ragdoll.points);
  const auto speed = [](Vec3 velocity) { return glm::length(velocity); };
  limp.stirred += speed(std::ranges::max(limp.velocities, {}, speed)) * call.seconds();
  limp.still_for += call.seconds();
  const bool is_dead = context_of(call).character.dead;
  const bool stirs = is_dead && limp.time < restless * slowness && limp.stirred > resting_distance * size;
  const bool only_rocks = limp.time > tangled * slowness && speed(mean_by_mass(limp.velocities)) < crawling * slowness;
  const float gone = only_rocks ? limp.marked.y - centre.y : glm::distance(centre, limp.marked);
  if (stirs || gone > resting_distance * size) {
    limp.marked = centre;
    limp.still_for = limp.stirred = 0;
  }
  if (limp.still_for < resting_time * slowness || (is_dead && limp.time < (slack_from + resting_time) * slowness))
    return;
  limp.begin(Stage::resting);
  limp.velocities = {};
}

// A moving body pushes only the ball, and would pass through the limbs. Returns whether one has moved any.
bool give_way_to_bodies(ModeCall& call, Ragdoll& ragdoll, Vec3 feet) {
  const MovementContext& self = context_of(call);
  const Point reach(call.body().height);
  FirstMotions<8> nearby;
  self.world.bodies.moved_through({call.motion().position - reach, call.motion().position + reach},
                                  [&](const BodyMotion& motion) {
                                    if (motion.body.id != self.character.riding.base) nearby.offer(motion);
                                  });
  InlineList<BodyId, 8> bodies;
  for (const BodyMotion* motion : nearby.list) bodies.push_back(motion->body.id);
  return !bodies.empty() && RagdollSolver(call.body(), 0, call.level(), ragdoll)
                                .give_way(feet + self.character.shape.a, {bodies.begin(), bodies.end()});
}

bool is_disturbed(ModeCall& call, Ragdoll ragdoll) {
  const Vec3 feet = call.level().to_local(call.motion().position);
  for (Vec3& point : ragdoll.points) point += feet;
  return give_way_to_bodies(call, ragdoll, feet);
}

void fall_limp(ModeCall& call, Limpness& limp, Vec3 pushed) {
  const ControllerSettings& body = call.body();
  const Capsule& shape = context_of(call).character.shape;
  const Vec3 feet = call.level().to_local(call.motion().position);
  const Vec3 centre = world_up * (shape.radius + skin);
  Mover core(body, call.level(), feet + shape.a - centre, sphere(centre, shape.radius));
  const float lift = shape.a.y - centre.y;
  const float slowness = std::sqrt(size_of(call));

  limp.move_origin(pushed - feet);
  RagdollSolver solver(body, call.tuning().ragdoll.friction, call.level(), limp.ragdoll);
  if (pushed != Vec3(0.0F)) solver.shift(pushed);
  give_way_to_bodies(call, limp.ragdoll, feet);
  const int steps = std::max(static_cast<int>(call.seconds() * solver_rate / slowness + 0.9F), 1);
  const float tone = glm::clamp((slack_from - limp.time / slowness) / (slack_from - toned_until), 0.0F, 1.0F);
  for (int i = 0; i < steps; ++i) solver.step(call.seconds() / static_cast<float>(steps), tone, core, limp.velocities);
  follow_core(call, core, std::max(lift - slowness * call.seconds(), 0.0F));
  limp.move_origin(call.level().to_local(call.motion().position));
  note_stillness(call, limp);
  call.motion().velocity = mean_by_mass(limp.velocities);
}

// It faces the way of its head from its front, and of its feet from its back.
void begin_rising(ModeCall& call, Limpness& limp) {
  MotionState& motion = call.motion();
  const bool face_up = limp.ragdoll.chest_axes()[2].y + limp.ragdoll.pelvis_axes()[2].y > 0;
  const Vec3 along = flat(limp.ragdoll.shoulders() - limp.ragdoll.hips());
  const bool sits = glm::length(along) < 0.2F * size_of(call);
  limp.begin(face_up || sits ? Stage::rising_from_back : Stage::rising_from_front);
  motion.yaw = wrap_degrees(yaw_of(sits ? limp.ragdoll.chest_axes()[2] : face_up ? -along : along));
  Mover standing = call.mover();
  MotionState after;
  limp.stand = Vec3(0.0F);
  if (unfold(call.body(), standing, after)) {
    limp.stand = standing.feet - call.level().to_local(motion.position);
  } else if (const Result<MotionState> place =
                 context_of(call).find_place(motion.position, 0, call.body().step_height)) {
    limp.stand = Vec3(place->position - motion.position);
  }
  limp.stays_crouched = after.crouched ? 1 : 0;
}

// It crawls out from under whatever it lies beneath, as its collider grows back.
void rise(ModeCall& call, Limpness& limp) {
  MovementContext& self = context_of(call);
  const float share = rising_share(call);
  Mover mover = call.mover();
  const Vec3 before = mover.feet;
  const float radius = mover.shape.radius;
  const Capsule upright = upright_capsule(call.body(), limp.stays_crouched != 0);
  const float wider = std::max(glm::mix(core_radius * size_of(call), upright.radius, ease(share / crouching)), radius);
  const float taller = std::max(upright.b.y * ease(share / crouching), wider + skin);
  if (!mover.footing) mover.settle(call.body().step_height);
  if (mover.footing) mover.walk(at_most(flat(limp.stand), 1.5F * std::sqrt(size_of(call)) * call.seconds()));
  mover.reshape({world_up * (wider + skin), world_up * taller, std::min(wider, upright.radius)});
  const bool has_floor = mover.settle(call.body().step_height);
  call.apply(mover);
  limp.stand -= mover.feet - before;
  const bool is_up = share >= (limp.stays_crouched != 0 ? crouching : 1.0F);
  if ((is_up || !has_floor) && !call.leave(!has_floor) && (share > 3 || !has_floor)) self.escape();
}

void wake_ragdoll(ModeCall& call) {
  Limpness& limp = call.memory<Limpness>();
  if (limp.stage != Stage::resting) return;
  limp.begin(Stage::falling);
  limp.time = slack_from * std::sqrt(size_of(call));
}

void step_ragdoll(ModeCall& call) {
  Limpness& limp = call.memory<Limpness>();
  MotionState& motion = call.motion();
  const float size = size_of(call);
  const Vec3 impulse = motion.velocity - limp.velocity;
  const bool is_struck = glm::length(impulse) > 0.05F;
  Vec3 pushed(motion.position - limp.position);
  if (glm::length(pushed) < skin) pushed = Vec3(0.0F);
  limp.time = std::min(limp.time + call.seconds(), longest_montage);
  if (limp.is_rising() && glm::length(impulse) > std::sqrt(size)) return enter_ragdoll(call);
  if (limp.is_rising()) {
    motion.velocity = Vec3(0.0F);
    rise(call, limp);
    // Leaving has cleared its memory.
    if (!limp.is_rising()) return;
  } else {
    if (is_struck || pushed != Vec3(0.0F) || (limp.stage == Stage::resting && is_disturbed(call, limp.ragdoll)))
      wake_ragdoll(call);
    if (limp.stage == Stage::falling) {
      push_ragdoll(impulse, limp.velocities);
      fall_limp(call, limp, pushed);
    } else if (!context_of(call).character.dead && limp.time >= call.tuning().ragdoll.time_down) {
      begin_rising(call, limp);
    }
  }
  limp.position = motion.position;
  limp.velocity = motion.velocity;
}

void carry_ragdoll(ModeCall& call, Shift& shift) {
  Limpness& limp = call.memory<Limpness>();
  const Point centre = limp.position + Point(world_up * (skin + context_of(call).character.shape.radius));
  limp.position += shift.travel_of(centre);
  limp.velocity = shift.turned(limp.velocity);
  if (shift.rotation == Shift{}.rotation) return;
  for (Vec3& point : limp.ragdoll.points) point = shift.rotated(point);
  for (Vec3& velocity : limp.velocities) velocity = shift.turned(velocity);
  limp.marked = shift.rotated(limp.marked);
  if (shift.rotated(world_up).y < 1) wake_ragdoll(call);
}

void pose_ragdoll(const ModeCall& call, ModePose& pose) {
  const Limpness& limp = call.memory<Limpness>();
  pose.ragdoll = &limp.ragdoll;
  pose.at_rest = limp.stage == Stage::resting;
  if (!limp.is_rising()) return;
  pose.clip = limp.stage == Stage::rising_from_back ? "get_up_back" : "get_up_front";
  pose.time = rising_share(call) * get_up_length;
  pose.ragdoll_weight = 1 - ease(rising_share(call) / handover);
}

bool ragdoll_is_sound(const ModeCall& call, bool current) {
  const Limpness& limp = call.memory<Limpness>();
  const auto is_close = [](Vec3 point) { return glm::length(point) <= largest_shape; };
  const auto is_slow = [](Vec3 velocity) { return glm::length(velocity) <= 2 * fastest_given; };
  return !current || ((limp.is_rising() || is_any_of(limp.stage, Stage::falling, Stage::resting)) &&
                      is_close(Vec3(limp.position - call.motion().position)) && is_slow(limp.velocity) &&
                      std::ranges::all_of(limp.ragdoll.points, is_close) &&
                      std::ranges::all_of(limp.velocities, is_slow) && within(limp.time, 0, longest_montage) &&
                      is_finite(limp.still_for + limp.stirred + glm::length(limp.marked)) &&
                      (!limp.is_rising() || is_close(limp.stand)));
}

}  // namespace

void go_limp(MovementContext& self) {
  const ModeId ragdoll = *self.world.modes->find("ragdoll");
  if (self.character.mode != ragdoll || self.calling(ragdoll).memory<Limpness>().is_rising()) self.switch_to(ragdoll);
}

MovementMode ragdoll_mode() {
  return {.name = "ragdoll",
          .flags = {.pushed = true, .hit_reactions = false, .landing_roll = false, .by_name = false, .limp = true},
          .memory = sizeof(Limpness),
          .enter = enter_ragdoll,
          .step = step_ragdoll,
          .leave = [](ModeCall& call, bool) { call.memory<Limpness>() = {}; },
          .pose = pose_ragdoll,
          .status =
              [](const ModeCall& call, ModeStatus& status) {
                status.state = call.memory<Limpness>().is_rising() ? State::get_up : State::knocked_down;
              },
          .carry = carry_ragdoll,
          .level_changed =
              [](ModeCall& call) {
                // In the level that it was saved in, a load must change nothing.
                const MovementContext& self = context_of(call);
                if (self.ids_hold) wake_ragdoll(call);
              },
          .is_sound = ragdoll_is_sound};
}

}  // namespace traceur
