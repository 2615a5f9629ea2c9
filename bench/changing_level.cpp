// Sliding doors, and boxes that pile up.
#include "bench.hpp"
#include "traceur/core/random.hpp"

namespace traceur::bench {
namespace {

constexpr std::size_t door_count = 10;
// Seconds of a door's round: it rests for a third, slides for a sixth, and does the same back.
constexpr double door_period = 6;
constexpr double door_width = 1.2;

}  // namespace

ChangingLevel::ChangingLevel(const BenchSetup& setup, LevelChange change) : setup_(setup), change_(change) {
  // The benchmark's own scene has taken the same mesh.
  (void)scene.add_body(setup.mesh);
}

void ChangingLevel::advance() {
  const double seconds = static_cast<double>(++tick_) / setup_.tick_rate;
  if (seconds < 1) return;
  Mesh shape;
  if (change_ == LevelChange::boxes) {
    Random random(tick_);
    const Point place =
        setup_.starts[tick_ % setup_.starts.size()] + Point(random.between(-4, 4), 0, random.between(-4, 4));
    shape.add_box({place, place + 0.5});
    (void)scene.add_body(shape);
    return;
  }
  shape.add_box({{0, 0, 0}, {door_width, 2.2, 0.1}});
  for (std::size_t door = 0; door < std::min(door_count, setup_.starts.size()); ++door) {
    const double phase = std::fmod(seconds + 0.13 * static_cast<double>(door), door_period) / door_period;
    const double open = std::clamp(6 * phase - 2, 0.0, 1.0) - std::clamp(6 * phase - 5, 0.0, 1.0);
    const BodyPlacement placement{setup_.starts[door] + Point(open * door_width, 0, 0)};
    if (door == bodies_.size()) bodies_.push_back(scene.add_body(shape, {.placement = placement}).value_or(BodyId()));
    (void)scene.move_body(bodies_[door], placement);
  }
}

}  // namespace traceur::bench
