#include "movement/ragdoll/ragdoll_solver.hpp"

#include <algorithm>

#include "traceur/core/enum.hpp"

namespace traceur {
namespace {

using enum Ragdoll::Part;

// Lengths are metres, for a body 1.8 m tall.
struct Mass {
  // The hands and the feet are heavier than life, or the solver would need more passes.
  float weight;
  float radius;
  // How much of a blow it takes.
  float struck;
};
constexpr Mass hip_mass{3, 0.11F, 1}, knee_mass{1.8F, 0.065F, 0.55F}, ankle_mass{1, 0.07F, 0.2F};
constexpr Mass shoulder_mass{2, 0.09F, 1.45F}, elbow_mass{0.8F, 0.055F, 1.1F}, wrist_mass{0.6F, 0.055F, 0.8F};
constexpr std::array<Mass, Ragdoll::part_count> masses{{{3, 0.125F, 1.3F},
                                                        {1.5F, 0.115F, 1.15F},
                                                        hip_mass,
                                                        hip_mass,
                                                        knee_mass,
                                                        knee_mass,
                                                        ankle_mass,
                                                        ankle_mass,
                                                        shoulder_mass,
                                                        shoulder_mass,
                                                        elbow_mass,
                                                        elbow_mass,
                                                        wrist_mass,
                                                        wrist_mass}};

// Those on the left, whose twins follow from them.
struct Link {
  std::size_t a;
  std::size_t b;
  float length;
};
constexpr std::array<Link, 6> left_bones{{{hip_l, waist, 0.2657F},
                                          {shoulder_l, waist, 0.3302F},
                                          {hip_l, knee_l, 0.43F},
                                          {knee_l, ankle_l, 0.43F},
                                          {shoulder_l, elbow_l, 0.31F},
                                          {elbow_l, wrist_l, 0.27F}}};
// The least distances that limit a joint, or keep a limb out of the body.
constexpr std::array<Link, 9> left_spacers{{{hip_l, shoulder_l, 0.47F},
                                            {hip_l, ankle_l, 0.3F},
                                            {knee_l, shoulder_l, 0.5F},
                                            {shoulder_l, wrist_l, 0.22F},
                                            {elbow_l, waist, 0.2F},
                                            {elbow_l, head, 0.2F},
                                            {wrist_l, waist, 0.18F},
                                            {wrist_l, head, 0.16F},
                                            {wrist_l, hip_l, 0.13F}}};
// Those that muscles hold open, so that it neither folds up in a heap nor lies to attention. The sides differ.
constexpr std::array<Link, 6> leg_muscles{{{hip_l, ankle_l, 0.78F},
                                           {hip_r, ankle_r, 0.6F},
                                           {knee_l, shoulder_l, 0.88F},
                                           {knee_r, shoulder_r, 0.8F},
                                           {knee_l, knee_r, 0.42F},
                                           {ankle_l, ankle_r, 0.25F}}};
constexpr std::array<Link, 2> arm_muscles{{{hip_l, elbow_l, 0.46F}, {hip_r, elbow_r, 0.62F}}};
// A slack joint still opens, or a shin or a forearm could balance upright, and the legs could lie folded on the chest.
constexpr std::array<Link, 3> left_tendons{
    {{hip_l, ankle_l, 0.62F}, {shoulder_l, wrist_l, 0.52F}, {knee_l, shoulder_l, 0.8F}}};

constexpr int solver_passes = 6;
// Joules for each kilogram that a body may always have, so that its limbs can settle.
constexpr float settling_energy = 0.4F;
// Per second squared, of a muscle's shortfall; and per second, of the difference of velocity along a bone.
constexpr float muscle_stiffness = 130;
constexpr float joint_drag = 5;
// The share of its friction that is left to a slack body whose hips are off the ground.
constexpr float propped_grip = 0.15F;

constexpr std::size_t on_side(std::size_t part, std::size_t side) { return part <= head ? part : part + side; }

template <std::size_t Count, typename Visit>
void for_both_sides(const std::array<Link, Count>& links, const Visit& visit) {
  for (const Link& link : links) {
    for (const std::size_t side : {0U, 1U}) visit(on_side(link.a, side), on_side(link.b, side), link.length);
  }
}

// Adds `change` to the difference b - a of two parts' values, and keeps their momentum.
void part_by(Vec3 change, std::size_t a, std::size_t b, std::array<Vec3, Ragdoll::part_count>& values) {
  const float share = masses[b].weight / (masses[a].weight + masses[b].weight);
  values[a] -= change * share;
  values[b] += change * (1 - share);
}

// Joules for each kilogram.
float kinetic_energy(RagdollVelocities velocities) {
  for (Vec3& velocity : velocities) velocity.x = glm::dot(velocity, velocity) / 2;
  return mean_by_mass(velocities).x;
}

}  // namespace

Vec3 mean_by_mass(const std::array<Vec3, Ragdoll::part_count>& values) {
  Vec3 sum(0.0F);
  float total = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    sum += values[i] * masses[i].weight;
    total += masses[i].weight;
  }
  return sum / total;
}

void push_ragdoll(Vec3 change, RagdollVelocities& velocities) {
  // Only so many metres a second of it make the body spin.
  const Vec3 toppling = at_most(flat(change), 4);
  for (std::size_t i = 0; i < velocities.size(); ++i) velocities[i] += change + toppling * (masses[i].struck - 1);
}

RagdollSolver::RagdollSolver(const ControllerSettings& body, float friction, Surroundings& level, Ragdoll& ragdoll)
    : body_(body),
      friction_(friction),
      size_(body.height / 1.8F),
      level_(level),
      ragdoll_(ragdoll),
      points_(ragdoll.points) {}

void RagdollSolver::fill(const Capsule& shape, Vec3 forward, float stride) {
  const Vec3 axis = unit_or(shape.b - shape.a, world_up);
  const float length = glm::distance(shape.a, shape.b) + 2 * shape.radius;
  const float room = std::min(length / body_.height, 1.0F);
  const float hip_height = std::max(0.51F * length - 0.3F * (1 - room) * size_, shape.radius);
  const Vec3 hips = shape.a + axis * (hip_height - shape.radius);
  const Vec3 left = glm::cross(world_up, forward);
  const Vec3 ahead = unit_or(glm::cross(left, axis), forward);
  // A short upright shape holds a body that is bent forward.
  const float upright = std::min((length - hip_height) / (0.86F * size_), 0.99F);
  const Vec3 up = glm::normalize(axis * upright + ahead * (std::sqrt(1 - upright * upright) * std::max(axis.y, 0.0F)));
  const auto put = [&](std::size_t part, Vec3 from, Vec3 way) {
    points_[part] = swept(part, from, from + way * size_);
  };
  put(waist, hips, up * 0.25F);
  put(head, points_[waist], up * 0.49F);
  for (const std::size_t side : {0U, 1U}) {
    const float sign = side == 0 ? 1.0F : -1.0F;
    // No two sides give way alike.
    const float lead = sign * (0.05F + 0.25F * stride);
    put(hip_l + side, hips, left * (0.09F * sign));
    put(knee_l + side, points_[hip_l + side],
        ahead * (0.12F + 0.7F * lead + 0.7F * (1 - room)) - axis * (0.41F * room));
    put(ankle_l + side, points_[knee_l + side], ahead * (0.4F * lead - 0.13F) - axis * 0.41F + left * (0.03F * sign));
    put(shoulder_l + side, points_[waist], up * 0.27F + left * (0.19F * sign));
    put(elbow_l + side, points_[shoulder_l + side], left * (0.08F * sign) - up * 0.29F - ahead * (0.5F * lead));
    put(wrist_l + side, points_[elbow_l + side], ahead * (0.1F + 0.15F * stride) - up * (0.25F - 0.2F * stride));
  }
  // Whatever the level has crowded finds its room before it has any speed.
  for (int pass = 0; pass < 6; ++pass) {
    find_contacts({}, 0);
    solve(Ragdoll(ragdoll_), nullptr);
  }
}

void RagdollSolver::shift(Vec3 way) {
  for (std::size_t i = 0; i < points_.size(); ++i) points_[i] = swept(i, points_[i], points_[i] + way);
}

bool RagdollSolver::give_way(Vec3 centre, std::span<const BodyId> bodies) {
  bool moved = false;
  const auto bring_back = [&](Vec3 from, std::size_t part) {
    const std::optional<Hit> hit = level_.ray(from, points_[part] - from);
    if (!hit || std::ranges::count(bodies, hit->source.body) == 0) return;
    points_[part] = swept(part, from, points_[part]);
    moved = true;
  };
  for (const std::size_t part : {hip_l, hip_r, waist}) bring_back(centre, part);
  for (const std::size_t part : {head, shoulder_l, shoulder_r}) bring_back(points_[waist], part);
  for_both_sides(left_bones, [&](std::size_t a, std::size_t b, float) {
    if (b != waist) bring_back(points_[a], b);
  });
  return moved;
}

void RagdollSolver::step(float seconds, float tone, Mover& core, RagdollVelocities& velocities) {
  const float falling = body_.gravity * seconds;
  for (Vec3& velocity : velocities) velocity.y = std::max(velocity.y - falling, -body_.max_fall_speed);
  find_contacts(velocities, seconds);
  // Limbs cannot prop up a slack body: they slip from under it.
  const bool lies = std::ranges::any_of(contacts_, [](const Contact& contact) {
    return contact.normal.y > 0.3F && is_any_of(contact.terms[0].part, std::size_t{hip_l}, std::size_t{hip_r}) &&
           contact.terms[0].share > 0.7F;
  });
  add_muscles(seconds, tone, lies, velocities);
  // As it was before this step's fall.
  const float energy = kinetic_energy(velocities) + falling * (mean_by_mass(velocities).y + falling / 2);
  grip_ = friction_ * (lies ? 1.0F : glm::mix(propped_grip, 1.0F, tone));
  const Ragdoll from = ragdoll_;
  for (std::size_t i = 0; i < points_.size(); ++i) points_[i] += velocities[i] * seconds;
  core.glide(ragdoll_.hips() - core.feet - core.shape.a);
  solve(from, &core);
  // Joint limits and the level may take energy, but never give any: a tangled body would cartwheel for ever.
  const float rise = mean_by_mass(points_).y - mean_by_mass(from.points).y;
  const float allowed = std::max(energy - body_.gravity * rise, settling_energy * size_);
  for (std::size_t i = 0; i < points_.size(); ++i) velocities[i] = (points_[i] - from.points[i]) / seconds;
  if (const float now = kinetic_energy(velocities); now > allowed) {
    for (Vec3& velocity : velocities) velocity *= std::sqrt(allowed / now);
  }
}

void RagdollSolver::add_muscles(float seconds, float tone, bool lies, RagdollVelocities& velocities) const {
  const auto pull = [&](std::size_t a, std::size_t b, float length, float strength) {
    const Vec3 span = points_[b] - points_[a];
    const float lacking = std::max(length - glm::length(span) / size_, 0.0F);
    part_by(unit_or(span, world_up) * (lacking * muscle_stiffness * strength * seconds), a, b, velocities);
  };
  for (const auto& [a, b, length] : leg_muscles) pull(a, b, length, tone);
  for (const auto& [a, b, length] : arm_muscles) pull(a, b, length, lies ? tone : 0.25F * tone);
  for_both_sides(left_tendons, [&](std::size_t a, std::size_t b, float length) { pull(a, b, length, 1); });
  const float drag = std::min(joint_drag * seconds / std::sqrt(size_), 0.5F);
  const auto damp_link = [&](std::size_t a, std::size_t b, float) {
    part_by((velocities[a] - velocities[b]) * drag, a, b, velocities);
  };
  for_both_sides(left_bones, damp_link);
  damp_link(head, waist, 0);
}

// The nearest surface to each point and each bone, if it could be met within the step. They are looked for from where
// the body is known to be, so each is met from the right side.
void RagdollSolver::find_contacts(const RagdollVelocities& velocities, float seconds) {
  contacts_.clear();
  const auto look = [&](std::size_t a, std::size_t b, float radius) {
    const float margin = 0.02F * size_ + std::max(glm::length(velocities[a]), glm::length(velocities[b])) * seconds;
    const Vec3 span = points_[b] - points_[a];
    const std::optional<Hit> hit =
        level_.deepest({points_[a] + 0.2F * span, points_[b] - 0.2F * span, radius + margin});
    // A bone that lies along a face is held off it by its ends.
    if (!hit || (a != b && on_face(*hit))) return;
    const float share =
        a == b
            ? 0.0F
            : glm::clamp(glm::dot(hit->point - points_[a], span) / std::max(glm::dot(span, span), 1e-9F), 0.2F, 0.8F);
    Contact contact{{{{a, 1 - share}, {b, share}}}, hit->normal, 0, points_[a] + span * share};
    // What is in too deep already comes out slowly.
    const float now = glm::dot(contact.start, hit->normal);
    contact.floor = std::min(glm::dot(hit->point, hit->normal) + radius, now + (seconds > 0 ? 0.5F * seconds : radius));
    contacts_.push_back(contact);
  };
  for (std::size_t i = 0; i < points_.size(); ++i) look(i, i, masses[i].radius * size_);
  for_both_sides(left_bones, [&](std::size_t a, std::size_t b, float) {
    look(a, b, 0.7F * std::min(masses[a].radius, masses[b].radius) * size_);
  });
}

void RagdollSolver::solve(const Ragdoll& from, const Mover* core) {
  for (int pass = 0; pass < solver_passes; ++pass) {
    keep_joints();
    if (core != nullptr) {
      const Vec3 astray = ragdoll_.hips() - core->feet - core->shape.a;
      move(std::array<Term, 2>{{{hip_l, 0.5F}, {hip_r, 0.5F}}}, at_most(astray, core->shape.radius) - astray);
    }
    keep_contacts();
  }
  for (std::size_t i = 0; i < points_.size(); ++i) points_[i] = swept(i, from.points[i], points_[i]);
}

// A smaller ball never passes through the level, whatever the contacts have missed.
Vec3 RagdollSolver::swept(std::size_t part, Vec3 from, Vec3 to) const {
  for (int slide = 0; slide < 3; ++slide) {
    const std::optional<Hit> hit = level_.sweep(sphere(from, 0.6F * masses[part].radius * size_), to - from);
    if (!hit) return to;
    from += (to - from) * hit->fraction;
    to += hit->normal * (skin - glm::dot(to - from, hit->normal));
  }
  return from;
}

Vec3 RagdollSolver::sum(std::span<const Term> terms) const {
  Vec3 total(0.0F);
  for (const auto& [part, share] : terms) total += points_[part] * share;
  return total;
}

// Changes sum() by moving the lighter points further.
void RagdollSolver::move(std::span<const Term> terms, Vec3 change) {
  float mobility = 0;
  for (const auto& [part, share] : terms) mobility += share * share / masses[part].weight;
  for (const auto& [part, share] : terms) points_[part] += change * (share / (masses[part].weight * mobility));
}

void RagdollSolver::keep_along(Vec3 axis, std::initializer_list<Term> terms, float least, float most) {
  const float now = glm::dot(sum(terms), axis);
  if (now < least * size_ || now > most * size_)
    move(terms, axis * (glm::clamp(now, least * size_, most * size_) - now));
}

void RagdollSolver::keep_apart(std::size_t a, std::size_t b, float least, float most) {
  const Vec3 span = points_[b] - points_[a];
  const float now = glm::length(span);
  if (now < least * size_ || now > most * size_)
    part_by(unit_or(span, world_up) * (glm::clamp(now, least * size_, most * size_) - now), a, b, points_);
}

// The shares of a limit add up to 0, and put its reaction on the parts that would feel it.
void RagdollSolver::keep_joints() {
  constexpr float any = 100;
  const glm::mat3 pelvis = ragdoll_.pelvis_axes();
  const glm::mat3 chest = ragdoll_.chest_axes();
  // The bend and the twist of the back, and the nod of the head.
  keep_along(pelvis[2], {{shoulder_l, 0.5F}, {shoulder_r, 0.5F}, {waist, -2}, {hip_l, 0.5F}, {hip_r, 0.5F}}, -0.07F,
             0.18F);
  keep_along(pelvis[2], {{shoulder_l, 1}, {shoulder_r, -1}, {hip_l, -2}, {hip_r, 2}}, -0.2F, 0.2F);
  keep_along(chest[2], {{head, 1}, {shoulder_l, -0.92F}, {shoulder_r, -0.92F}, {waist, 0.84F}}, -0.09F, 0.14F);
  for (const std::size_t side : {0U, 1U}) {
    const float sign = side == 0 ? 1.0F : -1.0F;
    const std::size_t hip = hip_l + side;
    const std::size_t knee = knee_l + side;
    keep_along(pelvis[2], {{knee, 1}, {hip, -2.7F}, {waist, 1.7F}}, -0.22F, any);
    keep_along(pelvis[0] * sign, {{knee, 1}, {hip, -1}}, -0.1F, 0.26F);
    const Vec3 thigh = unit_or(points_[knee] - points_[hip], -pelvis[1]);
    const Vec3 fold = Ragdoll::knee_fold(pelvis, thigh);
    const std::initializer_list<Term> bend{{ankle_l + side, 1}, {knee, -2}, {hip, 1}};
    keep_along(fold, bend, 0.04F, any);
    // The thigh may roll in its socket, which takes a bent shin aside.
    const Vec3 hinge = glm::cross(thigh, fold);
    for (const float way : {1.0F, -1.0F}) keep_along(0.85F * fold + 0.53F * way * hinge, bend, -0.01F, any);

    const std::size_t shoulder = shoulder_l + side;
    const std::size_t elbow = elbow_l + side;
    keep_along(chest[2], {{elbow, 1}, {shoulder, -1}}, -0.25F, any);
    keep_along(chest[0] * sign, {{elbow, 1}, {shoulder, -1}}, -0.14F, any);
    const Vec3 upper = unit_or(points_[elbow] - points_[shoulder], -chest[1]);
    // The upper arm rolls further still, so an elbow is barred only from bending straight back.
    const Vec3 crook = Ragdoll::elbow_fold(chest, sign, upper);
    const std::initializer_list<Term> flex{{wrist_l + side, 1}, {elbow, -1.87F}, {shoulder, 0.87F}};
    const Vec3 across = glm::cross(upper, crook);
    keep_along(0.75F * crook + std::copysign(0.66F, glm::dot(sum(flex), across)) * across, flex, 0.012F, any);
    keep_apart(shoulder, head, 0.265F, 0.32F);
  }
  keep_apart(knee_l, knee_r, 0.13F, any);
  keep_apart(ankle_l, ankle_r, 0.12F, any);
  for_both_sides(left_spacers, [&](std::size_t a, std::size_t b, float least) { keep_apart(a, b, least, any); });
  keep_apart(hip_l, hip_r, 0.18F, 0.18F);
  keep_apart(shoulder_l, shoulder_r, 0.38F, 0.38F);
  keep_apart(waist, head, 0.44F, 0.5F);
  for_both_sides(left_bones, [&](std::size_t a, std::size_t b, float length) { keep_apart(a, b, length, length); });
}

void RagdollSolver::keep_contacts() {
  for (Contact& contact : contacts_) {
    const Vec3 point = sum(contact.terms);
    const float depth = std::max(contact.floor - glm::dot(point, contact.normal), 0.0F);
    contact.pushed += depth;
    if (contact.pushed == 0) continue;
    const Vec3 slid = point - contact.start;
    const Vec3 held =
        at_most(contact.held - slid + contact.normal * glm::dot(slid, contact.normal), grip_ * contact.pushed);
    move(contact.terms, contact.normal * depth + held - contact.held);
    contact.held = held;
  }
}

}  // namespace traceur
