#include "movement/parkour/over/over.hpp"

#include <algorithm>

#include "movement/parkour/planner/route.hpp"
#include "movement/parkour/planner/top.hpp"
#include "traceur/timeline/curves.hpp"

namespace traceur {
namespace {

// In body radii: the top that a body wants on each side of it, and how far it will swerve to get that.
constexpr float side_room = 2.0F;
constexpr float most_swerve = 1.3F;
// In body radii from the face: about where a run-up ends.
constexpr float usual_take_off = 2.5F;
// Seconds of a montage that are played before it meets its obstacle, when it begins in the air.
constexpr float reach_from_the_air = 0.14F;
// Metres a second. A stick that asks for less is at rest.
constexpr float resting_speed = 0.1F;
// The tops above one foot that are tried, from the lowest up.
constexpr int most_tops = 3;

bool ends_on_top(MoveKind kind) { return traits_of(kind).ending == MoveTraits::Ending::on_top; }

// Metres a second along the heading: now, and as it will be at the take-off.
struct Speeds {
  float now;
  float gathered;
};

std::optional<Refusal> check_ranges(const MoveRow& row, const Obstacle& obstacle, Speeds speeds) {
  const std::optional<Refusal> approach =
      first_of({outside(Check::speed, speeds.now, {row.speed.low}, obstacle.foot),
                outside(Check::speed, speeds.gathered, {0, row.speed.high}, obstacle.foot),
                outside(Check::distance, obstacle.distance, row.distance, obstacle.foot)});
  if (goes_under(row.kind)) {
    if (!obstacle.gap) return Refusal{row.kind, Check::gap, 0, row.height.low, obstacle.foot};
    return first_of({outside(Check::height, obstacle.gap->height, row.height, obstacle.foot),
                     outside(Check::depth, obstacle.gap->depth, row.depth, obstacle.foot), approach});
  }
  const Top& top = *obstacle.top;
  return first_of({outside(Check::height, top.height, row.height, top.near_edge),
                   outside(Check::depth, top.depth, row.depth, top.far_edge), approach,
                   outside(Check::width, top.left + top.right, {row.width}, top.near_edge),
                   outside(Check::room, top.room, {row.room}, top.near_edge)});
}

// Tries one row on one obstacle.
class RowFit {
 public:
  RowFit(const Site& site, const MoveTable& table, const MotionState& state, const Obstacle& obstacle,
         const MoveRow& row, const Montage& montage, float speed, bool may_pass)
      : site_(site),
        body_(site.body),
        table_(table),
        state_(state),
        obstacle_(obstacle),
        row_(row),
        fit_(site.body, montage, row, speed),
        speed_(speed),
        may_pass_(may_pass),
        feet_(site.from_world(state.position)) {
    if (!state.grounded && crosses_a_top(row.kind) && !montage.warps.empty())
      fit_.start = std::max(fit_.start, montage.warps.front().end - reach_from_the_air);
    if (goes_under(row.kind)) {
      far_.z = obstacle.gap->depth;
      landing_ = obstacle.gap->landing;
      return;
    }
    const Top& top = *obstacle.top;
    near_ = site.from_world(top.near_edge);
    far_ = ends_on_top(row.kind) ? near_ : site.from_world(top.far_edge);
    landing_ = top.landing;
    if (state.grounded) lean_ = lean_under(site, near_);
    if (!ends_on_top(row.kind)) hump_ = top.peak - std::max(near_.y, far_.y);
    // Toward the middle of a narrow top, or away from the end of a wide one.
    const float wanted = std::min(side_room * body_.radius, (top.left + top.right) / 2);
    swerve_ = glm::clamp(std::max(wanted - top.right, 0.0F) - std::max(wanted - top.left, 0.0F),
                         -most_swerve * body_.radius, most_swerve * body_.radius);
  }

  std::optional<Refusal> make(Vec3 heading, Plan& plan) const {
    plan.lean = lean_;
    const std::optional<Refusal> refusal = fit_end(heading, plan);
    if (!refusal || refusal->check != Check::headroom || !ends_on_top(row_.kind)) return refusal;
    plan.crouches = true;
    return fit_end(heading, plan);
  }

 private:
  // The way across: metres to the left at the near edge, and further to the left for each metre beyond it.
  struct Line {
    float swerve;
    float skew;
  };

  std::optional<Refusal> fit_end(Vec3 heading, Plan& plan) const {
    const bool on_top = ends_on_top(row_.kind);
    const float room = on_top ? obstacle_.top->depth : landing_ ? landing_->room : 0.0F;
    if (room < 2 * body_.radius - measuring_slack && !on_top) {
      return Refusal{{}, Check::landing_room, room, 2 * body_.radius, site_.to_world(far_)};
    }
    const float depth = far_.z - near_.z;
    const auto flown = [&](float cosine) {
      if (on_top || !landing_->floor) return fit_.landing_distance();
      return fit_.landing_distance(depth / cosine, far_.y - site_.from_world(landing_->floor->point).y) * cosine;
    };
    // Half of a short space is left for the next move's take-off.
    const float nearest = std::min(1.02F * body_.radius, room / 2 - 2 * skin);
    const auto within_room = [&](float distance) { return std::max(std::min(distance, room / 2), nearest); };
    if (const Vec3 line = into_frame(site_.forward, heading); keeps_line(line)) {
      const std::optional<Refusal> failed = make_at({0, line.x / line.z}, within_room(flown(line.z)), plan);
      if (!failed || failed->check == Check::distance) return failed;
    }
    const float natural = within_room(flown(1));
    std::optional<Refusal> refusal;
    int sweeps = 0;
    for (const float distance : {natural, (natural + nearest) / 2, nearest, natural + 1.5F * body_.radius}) {
      if (refusal && distance > natural && (on_top || distance > room - body_.radius)) break;
      for (const float swerve : {swerve_, 0.0F}) {
        const std::optional<Refusal> failed = make_at({swerve, 0}, distance, plan);
        if (!failed) return std::nullopt;
        if (!refusal || rank_of(failed->check) > rank_of(refusal->check)) refusal = failed;
        // A path that fails three times over is blocked by more than the choice of landing.
        if (failed->check == Check::path && ++sweeps == 3) return refusal;
        if (swerve_ == 0) break;
      }
    }
    return refusal;
  }

  // An oblique move goes straight on, unless it ends on top or at a wall, climbs the face or would run off the side.
  bool keeps_line(Vec3 line) const {
    if (std::abs(line.x) < 0.03F || swerve_ != 0 || ends_on_top(row_.kind) ||
        std::ranges::any_of(fit_.montage.holds, &HoldWindow::on_wall)) {
      return false;
    }
    if (landing_ && landing_->room < 2 * side_room * body_.radius) return false;
    if (goes_under(row_.kind)) return true;
    const float side = line.x > 0 ? obstacle_.top->left : obstacle_.top->right;
    return side >=
           std::min(side_room * body_.radius + obstacle_.top->depth * std::abs(line.x) / line.z, 0.99F * body_.height);
  }

  tl::expected<Stand, Refusal> find_end(Line line, float distance, bool crouched) const {
    if (ends_on_top(row_.kind)) return find_stand_on_top(site_, far_ + Vec3(line.swerve, 0, 0), distance, crouched);
    const Vec3 over{line.swerve + line.skew * (far_.z + distance), far_.y, far_.z + distance};
    // Going on along a surface, the floor there may be as much higher or lower as a slope and a step allow.
    const float variation = distance * tan_degrees(body_.max_slope) + body_.step_height;
    const float lowest = feet_.y - table_.max_drop;
    if (!landing_->floor) return find_stand(site_, over + world_up * (body_.radius / 2), lowest, feet_.y);
    const float floor = site_.from_world(landing_->floor->point).y;
    const float from = std::max(std::min(far_.y, floor + variation), floor + distance * 0.6F) + 0.1F * body_.radius;
    return find_stand(site_, {over.x, from, over.z}, std::max(lowest, floor - variation), feet_.y);
  }

  std::optional<Refusal> make_at(Line line, float distance, Plan& plan) const {
    const tl::expected<Stand, Refusal> end = find_end(line, distance, plan.crouches);
    if (!end) return end.error();
    if (ends_on_top(row_.kind) && !end->footing.source.climbable) {
      return Refusal{{}, Check::climbable, 0, 0, site_.level.to_world(end->feet)};
    }
    const Vec3 start = near_ + Vec3(line.swerve + line.skew * near_.z, 0, 0);
    const Vec3 middle = far_ + Vec3(line.swerve + line.skew * far_.z, 0, 0);
    const Vec3 along = glm::normalize(Vec3(line.skew, 0, 1));
    const float yaw = yaw_of(from_frame(site_.forward, along));
    plan.targets.clear();
    plan.targets.push_back({start_target, site_.to_world(start), yaw});
    plan.targets.push_back({middle_target, site_.to_world(middle), yaw});
    plan.targets.push_back({end_target, site_.level.to_world(end->feet), yaw});

    // The take-off stays in front of the face, however far back the top lies.
    const float take_off =
        std::min(start.z - fit_.take_off_distance(start.y - feet_.y) * along.z, -1.5F * body_.radius);
    const float run_up_share = glm::clamp((take_off - feet_.z) / std::max(start.z - feet_.z, skin), 0.0F, 1.0F);
    Vec3 from = state_.grounded ? glm::mix(feet_, start, run_up_share) : feet_;
    if (state_.grounded && feet_.z > start.z - 0.9F * body_.radius) from.z = start.z - 1.5F * body_.radius;
    const RouteRequest request{.body = body_,
                               .state = state_,
                               .fit = fit_,
                               .speed = std::max({fit_.entry_speed() / row_.rate, speed_, 0.5F}),
                               .take_off = site_.to_local(from),
                               .top_depth = (far_.z - near_.z) / along.z,
                               .top_rise = far_.y - near_.y,
                               .top_hump = hump_,
                               .skew = line.skew,
                               .may_pass = may_pass_};
    return sweep_route(request, site_.level, plan);
  }

  const Site& site_;
  const ControllerSettings& body_;
  const MoveTable& table_;
  const MotionState& state_;
  const Obstacle& obstacle_;
  const MoveRow& row_;
  MontageFit fit_;
  float speed_;
  bool may_pass_;
  Vec3 feet_;
  // Where the body meets the obstacle, and where it leaves it.
  Vec3 near_{0.0F};
  Vec3 far_{0.0F};
  std::optional<Landing> landing_;
  float hump_ = 0;
  float lean_ = 0;
  float swerve_ = 0;
};

// Takes the first row that `serves` and that gets past `decision.obstacle`.
void choose_move(const PlanQuery& query, const Site& site, Vec3 heading, Speeds speeds, Decision& decision,
                 bool (*serves)(MoveKind)) {
  const MoveTable& table = query.table;
  const Obstacle& obstacle = *decision.obstacle;
  const auto is_tried = [&](const MoveRow& row) { return serves(row.kind) && (obstacle.top || goes_under(row.kind)); };
  choose_row(query, decision, is_tried, [&](const MoveRow& row, std::optional<Plan>& plan) {
    if (std::optional<Refusal> refusal = check_ranges(row, obstacle, speeds)) return refusal;
    const bool may_pass = std::any_of(&row + 1, table.rows.data() + table.rows.size(), [&](const MoveRow& later) {
      return later.kind == row.kind && !check_ranges(later, obstacle, speeds);
    });
    return RowFit(site, table, query.state, obstacle, row, *find_montage(table, row.montage), speeds.gathered, may_pass)
        .make(heading, plan.emplace());
  });
}

bool mounts(MoveKind kind) { return crosses_a_top(kind) && ends_on_top(kind); }

// A shelf that no row can use may have a good top above it, as the bonnet of a van has.
void try_higher_tops(const PlanQuery& query, const Site& site, Vec3 heading, Speeds speeds, Decision& decision) {
  Decision higher{decision.obstacle};
  for (int tops = 1; tops < most_tops && higher.obstacle->top && !higher.plan; ++tops) {
    probe_top(site, query.table, higher.obstacle->top->height + query.body.radius / 3,
              site.from_world(query.state.position).y, *higher.obstacle);
    if (higher.obstacle->top && higher.obstacle->top->source.climbable)
      choose_move(query, site, heading, speeds, higher, mounts);
  }
  if (higher.plan) decision = higher;
}

}  // namespace

void plan_from_edge(const PlanQuery& query, const Grip& grip, bool (*serves)(MoveKind), Decision& decision) {
  const ControllerSettings& body = query.body;
  // An edge that is lower than a step is mounted as one of that height.
  const float height = std::max(static_cast<float>(grip.edge.y - query.state.position.y), body.step_height);
  const Site site{body, query.level, query.level.to_local(grip.edge) - world_up * height, -grip.normal};
  decision.obstacle = obstacle_under(site, query.table, grip, query.state.position);
  if (!grip.source.climbable) return note(decision.refusals, {{}, Check::climbable, 0, 0, grip.edge});
  const float speed = std::max(glm::dot(query.state.velocity, site.forward), 0.0F);
  choose_move(query, site, site.forward, {speed, speed}, decision, serves);
}

void plan_mount(const PlanQuery& query, const Grip& grip, Decision& decision) {
  plan_from_edge(query, grip, mounts, decision);
}

Decision plan_past_obstacle(const PlanQuery& query, Vec3 heading, float wanted_speed) {
  const ControllerSettings& body = query.body;
  const MoveTable& table = query.table;
  const MotionState& state = query.state;
  Surroundings& level = query.level;
  Decision decision;
  const tl::expected<Obstacle, Refusal> found = probe(body, table, state.position, {heading.x, heading.z}, level);
  if (!found) {
    decision.refusals.push_back(found.error());
    return decision;
  }
  const Obstacle& obstacle = decision.obstacle.emplace(*found);
  if (!obstacle.source.climbable || (obstacle.top && !obstacle.top->source.climbable)) {
    decision.refusals.push_back({{}, Check::climbable, 0, 0, obstacle.foot});
    return decision;
  }
  const Site site{body, level, level.to_local(obstacle.foot), -obstacle.normal};
  if (state.crouched) {
    const Vec3 feet = site.from_world(state.position);
    const tl::expected<Stand, Refusal> here = find_stand(site, feet, feet.y - body.step_height, feet.y);
    if (!here) {
      decision.refusals.push_back(here.error());
      return decision;
    }
  }

  const float speed = std::max(glm::dot(state.velocity, heading), 0.0F);
  const float run_up = std::max(obstacle.distance - usual_take_off * body.radius, 0.0F);
  const Speeds speeds{
      speed, std::min(std::sqrt(speed * speed + 2 * body.acceleration * run_up), std::max(wanted_speed, speed))};
  if (wanted_speed < resting_speed && obstacle.top && obstacle.top->depth >= table.mount_depth - measuring_slack) {
    choose_move(query, site, heading, speeds, decision, mounts);
    if (decision.plan) return decision;
  }
  choose_move(query, site, heading, speeds, decision,
              [](MoveKind kind) { return goes_under(kind) || crosses_a_top(kind); });
  // A refusal that will pass, or that the game has asked for, is not got round.
  if (!decision.plan && obstacle.top &&
      !is_any_of(decision.refusals.empty() ? Check::row : decision.refusals.front().check, Check::locked, Check::speed,
                 Check::distance))
    try_higher_tops(query, site, heading, speeds, decision);
  if (!decision.plan && !obstacle.top) {
    const Refusal no_top{{}, Check::top, obstacle.searched, 0, obstacle.foot + Point(0, obstacle.searched, 0)};
    if (!obstacle.gap) decision.refusals.clear();
    decision.refusals.push_back(no_top);
  }
  if (!decision.plan && decision.refusals.empty()) decision.refusals.push_back({{}, Check::row, 0, 0, obstacle.foot});
  return decision;
}

}  // namespace traceur
