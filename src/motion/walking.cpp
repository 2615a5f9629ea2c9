// The mover on the ground: slopes, walls, steps, and finding the floor again.
#include <algorithm>
#include <utility>

#include "traceur/motion/mover.hpp"

namespace traceur {
namespace {

// Metres of tolerance on the step height, so that a step built exactly at the limit is taken.
constexpr float step_rounding = 0.004F;
// Metres. Less than this is no motion.
constexpr float negligible = 1e-6F;

float rise_along(Vec3 ground_normal, Vec3 level_displacement) {
  return -glm::dot(ground_normal, level_displacement) / ground_normal.y;
}

// The upright wall that has the same effect as `normal` on motion that follows the ground.
Vec3 as_upright_wall(Vec3 normal, Vec3 ground_normal, Vec3 displacement) {
  return unit_or(flat(normal) - flat(ground_normal) * (normal.y / ground_normal.y), -glm::normalize(displacement));
}

// By `height` metres, or as far as a ceiling lets it.
void lift_by(Mover& mover, float height) {
  const std::optional<Hit> roof = mover.sweep(world_up * height);
  mover.feet.y += height * (roof ? roof->fraction : 1.0F);
}

}  // namespace

struct Mover::Stride {
  Collisions collisions;
  /// Which of the contacts are low enough to be steps.
  InlineList<std::uint8_t, max_slides> low_contacts;
};

Collisions Mover::walk_once(Vec3 displacement) {
  Collisions collisions;
  // A longer stride could pass over a hole, or take two steps as one.
  const int strides = 1 + static_cast<int>(glm::length(displacement) / (0.5F * settings_->radius));
  const Vec3 each = displacement / static_cast<float>(strides);
  for (int stride = 0; stride < strides; ++stride) {
    if (footing) {
      take_stride(each, collisions);
    } else {
      glide(each);
    }
  }
  return collisions;
}

void Mover::take_stride(Vec3 displacement, Collisions& collisions) {
  const Vec3 start = feet;
  const Footing from = *footing;
  Stride stride = slide_on_ground(displacement, from.normal);
  if (stride.collisions.squarest && rise_along(from.normal, displacement) < 0) try_level(start, displacement, stride);
  if (stride.low_contacts.empty() || !step_up(start, from, displacement, stride)) {
    const Vec3 before_settling = feet;
    const float slope_drop = glm::length(displacement) * steepest_grade();
    const float reach = std::max(feet.y - start.y, 0.0F) + std::max(settings_->step_height + step_rounding, slope_drop);
    const float lowest = from.point.y - settings_->step_height - step_rounding - slope_drop - shape.radius / 3;
    if (settle(reach + skin) && footing->point.y < lowest) {
      feet = before_settling;
      footing.reset();
    }
  }
  if (stride.collisions.squarest) collisions = stride.collisions;
}

Mover::Stride Mover::slide_on_ground(Vec3 displacement, Vec3 ground_normal) {
  Stride stride;
  Collisions& collisions = stride.collisions;
  InlineList<Vec3, max_slides + 1> slopes;
  slopes.push_back(ground_normal);
  float lift = 0;
  for (int slide = 0; slide < max_slides; ++slide) {
    const Vec3 level = collisions.planes.slide(displacement);
    const float length = glm::length(level);
    if (length < negligible) break;
    float rise = -INFINITY;
    for (const Vec3 slope : slopes) rise = std::max(rise, rise_along(slope, level));
    const Vec3 attempt = level + world_up * (rise + lift * length);

    const std::optional<Hit> hit = sweep(attempt);
    feet += attempt * (hit ? hit->fraction : 1.0F);
    if (!hit) break;
    if (hit->normal.y > 0.01F) lift = 0.0004F;  // parts from it by more than rounding
    if (walkable(hit->normal)) {
      slopes.push_back(hit->normal);
    } else {
      collisions.planes.add(as_upright_wall(hit->normal, slopes.back(), level));
      if (!collisions.squarest || glm::dot(flat(hit->normal - collisions.squarest->normal), displacement) < 0) {
        collisions.squarest = hit;
      }
      const bool low = hit->point.y - feet.y <= settings_->step_height + shape.radius;
      if (low && hit->normal.y > -0.01F)
        stride.low_contacts.push_back(static_cast<std::uint8_t>(collisions.contacts.size()));
      collisions.contacts.push_back(*hit);
    }
    displacement *= 1.0F - hit->fraction;
  }
  return stride;
}

// Following the ground downhill can jam it between two sides that a level stride would leave behind.
void Mover::try_level(Vec3 start, Vec3 displacement, Stride& stride) {
  constexpr float least_gain = 0.1F;
  if (glm::dot(feet - start, displacement) > least_gain * glm::dot(displacement, displacement)) return;
  const Vec3 jammed_at = std::exchange(feet, start);
  // From a little higher, since it may rest so deep between them that every seam would stop it.
  lift_by(*this, skin);
  if (sweep(displacement)) {
    feet = jammed_at;
    return;
  }
  feet += displacement;
  stride = {};
}

// Tries the stride again from above, and keeps the result if it lands on a step and gets further.
bool Mover::step_up(Vec3 start, const Footing& from, Vec3 displacement, Stride& stride) {
  const Vec3 blocked_at = feet;
  for (const std::uint8_t low : stride.low_contacts) {
    const Hit& contact = stride.collisions.contacts[low];
    const std::optional<float> limit = step_limit(contact);
    if (!limit) continue;
    const Vec3 off_edge = flat(start + displacement - contact.point);
    const float reach = shape.radius + 2 * skin;
    const float rolled = std::sqrt(std::max(reach * reach - glm::dot(off_edge, off_edge), 0.0F)) - shape.radius;
    // The full height clears the following step too; the edge's own gets under a lintel; and only what rolls it over
    // the edge on this stride gets under a ceiling that slopes with the stairs.
    for (const float height :
         {*limit - start.y, contact.point.y + 5 * skin - start.y, contact.point.y + rolled - start.y}) {
      if (height <= 0) continue;
      feet = start;
      lift_by(*this, height);
      const Stride above = slide_on_ground(displacement, world_up);
      const bool further = !above.collisions.squarest ||
                           glm::dot(feet - blocked_at, displacement) > 0.01F * glm::dot(displacement, displacement);
      if (further && settle(feet.y - start.y + settings_->step_height) &&
          footing->point.y <= std::max(*limit, from.point.y + settings_->step_height)) {
        stride.collisions = above.collisions;
        return true;
      }
    }
  }
  feet = blocked_at;
  return false;
}

// If a steep contact belongs to a step: the greatest height that the step may have.
std::optional<float> Mover::step_limit(const Hit& contact) const {
  const Vec3 outward = unit_or(flat(contact.normal), Vec3(0.0F));
  const float step = settings_->step_height + step_rounding;
  const float grade = steepest_grade();
  // Whether anything stands at `height` within what a slope of `face_grade` would reach behind the contact.
  const auto rises_on = [&](float height, float face_grade) {
    const float beyond = (height - contact.point.y) / face_grade + 0.1F * shape.radius;
    const Vec3 at_height{contact.point.x, height, contact.point.z};
    return level_->ray(at_height + outward * (0.5F * shape.radius), -outward * (0.5F * shape.radius + beyond));
  };
  // Most contacts are plain walls, and one ray tells.
  const float own_grade = glm::dot(contact.normal, outward) / std::max(contact.normal.y, 0.001F);
  if (on_face(contact) && rises_on(contact.point.y + step, std::max(own_grade, grade))) return std::nullopt;

  // The nearer place is the shortest tread that counts as one; the further one clears a sloping kerb.
  for (const float distance : {0.6F * settings_->radius, 1.3F * settings_->radius}) {
    const std::optional<Hit> floor =
        level_->ray(contact.point + outward * distance + world_up * skin, -world_up * (step + distance * grade));
    if (!floor) return std::nullopt;
    if (!walkable(floor->normal)) continue;
    const float limit = floor->point.y + rise_along(floor->normal, -outward * distance) + step;
    if (contact.point.y > limit) return std::nullopt;

    // It is a step if a floor starts at the contact, or if nothing rises past the limit just behind it.
    const float inset = 0.07F * settings_->radius;
    const std::optional<Hit> tread =
        level_->ray(contact.point - outward * inset + world_up * (2 * inset), -world_up * (4 * inset));
    if ((tread && walkable(tread->normal)) || !rises_on(limit, grade)) return limit;
    return std::nullopt;
  }
  return std::nullopt;
}

Footing Mover::footing_at(const Hit& contact) const {
  return {contact.point, on_face(contact) && walkable(contact.face_normal) ? contact.face_normal : world_up,
          contact.source};
}

bool Mover::settle(float reach) {
  // Metres that it may slip down one steep surface in search of a second.
  const float max_slip = shape.radius / 3;
  const float holding_slope = std::sqrt(1.0F - least_normal_y_ * least_normal_y_);
  const Vec3 start = feet;
  Planes planes;
  Vec3 attempt = -world_up * reach;
  for (int slide = 1;; ++slide) {
    const std::optional<Hit> hit = sweep(attempt);
    if (!hit) break;
    const Vec3 moved = attempt * hit->fraction;
    // Rounding would otherwise make the height flicker on level ground.
    if (glm::dot(moved, moved) > 100 * negligible * negligible) feet += moved;
    if (walkable(hit->normal) || (hit->normal.y > 0.005F && step_limit(*hit))) {
      footing = footing_at(*hit);
      return true;
    }
    planes.add(hit->normal);
    const Vec3 downhill = planes.clip(-world_up);
    const bool jammed = slide == max_slides && glm::distance(feet, start) < skin;
    if (glm::length(downhill) <= holding_slope || jammed) {
      footing = {hit->point, jammed ? world_up : unit_or(downhill + world_up, world_up), hit->source};
      return true;
    }
    if (slide == max_slides) break;
    const float left = std::max(reach - (start.y - feet.y), skin);
    attempt = planes.slide(-world_up * left);
    const float slip = glm::length(flat(attempt));
    if (slip > max_slip) attempt *= max_slip / slip;
  }
  feet = start;
  footing.reset();
  return false;
}

}  // namespace traceur
