#include "support/courses.hpp"

namespace traceur::testing {
namespace {

Mesh pickets(double height, double spacing) {
  Mesh mesh;
  for (double x = -2; x < 2; x += spacing) mesh.add_box({{x, 0, 0}, {x + 0.03, height, 0.03}});
  return mesh;
}

Mesh sloping_block(double near_height, double far_height, double depth) {
  return strip({{0, 0}, {0, near_height}, {depth, far_height}, {depth, 0}});
}

}  // namespace

Mesh window(double sill, double height, double width, double depth) {
  return box(0, depth, 0, 5, -far, -width / 2) + box(0, depth, 0, 5, width / 2, far) +
         box(0, depth, 0, sill, -width / 2, width / 2) + box(0, depth, sill + height, 5, -width / 2, width / 2);
}

std::vector<Course> courses() {
  return {
      {"lowest_hurdle", box(0, 0.1, 0, 0.37), "hurdle", 0.1},
      {"largest_hurdle", box(0, 0.5, 0, 0.8), "hurdle", 0.5},
      {"sheet_hurdle", strip({{0, 0}, {0, 0.6}}), "hurdle", 0},
      {"low_deep_vault", box(0, 2, 0, 0.4), "vault", 2},
      {"largest_vault", box(0, 2, 0, 1.3), "vault", 2},
      {"sheet_vault", strip({{0, 0}, {0, 1.3}}), "vault", 0},
      {"hurdle_under_a_beam", window(0.6, 1.3, 9, 0.2), "vault", 0.2},
      {"smallest_window", window(1, 1.1, 1.2, 0.3), "vault", 0.3, 0, 25},
      {"table", box(0, 1, 0.66, 0.72), "vault", 1},
      {"railing", pickets(1, 0.14) + box(-0.02, 0.05, 1, 1.05), "vault", 0.05},
      {"pickets", pickets(1.1, 0.2), "vault", 0.03},
      {"rails", pipe(0, 0.5, 0.03) + pipe(0, 1.1, 0.03), "vault", 0.03},
      {"log", pipe(0.5, 0.5, 0.5), "vault", 1},
      {"crate", box(0, 0.8, 0, 0.9, -0.4, 0.4), "vault", 0.8, 0, 30},
      {"road_barrier", strip({{0, 0}, {0.22, 0.95}, {0.38, 0.95}, {0.6, 0}}), "vault", 0.6},
      {"rising_top", sloping_block(0.9, 1.6, 1.2), "vault", 1.2},
      {"falling_top", sloping_block(1.25, 0.5, 1.2), "vault", 1.2},
      {"ridged_top", strip({{0, 0}, {0, 0.9}, {0.6, 1.3}, {1.2, 0.9}, {1.2, 0}}), "vault", 1.2},
      {"slatted_top", box(0, 0.3, 0, 1) + box(0.6, 0.9, 0, 1), "vault", 0.9},
      {"tight_landing", box(0, 0.3, 0, 1) + box(0.92, 2, 0, 6), "vault", 0.3},
      {"higher_landing", box(0, 0.3, 0, 1.2) + box(0.3, far, 0, 0.6), "vault", 0.3, 0.6},
      {"lowest_wall_vault", box(0, 0.6, 0, 1.32), "wall_vault", 0.6},
      {"largest_wall_vault", box(0, 0.6, 0, 2.2), "wall_vault", 0.6},
      {"sheet_wall_vault", strip({{0, 0}, {0, 2.2}}), "wall_vault", 0},
      {"wall_with_coping", box(0.1, 0.3, 0, 1.8) + box(0, 0.4, 1.8, 1.9), "wall_vault", 0.4},
      {"lowest_mantle", box(0, far, 0, 0.37), "mantle", 0, 0.37},
      {"highest_mantle", box(0, far, 0, 1.3), "mantle", 0, 1.3},
      {"mantle_onto_a_shelf", box(0, 0.61, 0, 1) + box(0.61, 3, 0, 7), "mantle", 0, 1},
      {"mantle_where_over_is_blocked", box(0, 1.2, 0, 1) + box(1.4, 3, 0, 7), "mantle", 0, 1},
      {"mantle_onto_a_roof", strip({{0, 0}, {0, 1}, {2, 2.6}, {far, 2.6}}), "mantle", 2, 2.6},
      {"lowest_climb", box(0, far, 0, 1.32), "climb", 0, 1.32},
      {"highest_climb", box(0, far, 0, 2.6), "climb", 0, 2.6},
      {"climb_onto_a_shelf", box(0, 0.61, 0, 2.4) + box(0.61, 3, 0, 7), "climb", 0, 2.4},
      {"climb_a_leaning_face", strip({{0, 0}, {0.6, 2}, {far, 2}}), "climb", 0.6, 2},
      {"climb_an_overhang", strip({{0.3, 0}, {0, 2.2}, {far, 2.2}}), "climb", 0, 2.2},
      {"climb_past_a_plinth", box(0, 1, 0, 0.6) + box(0.25, far, 0, 2), "climb", 0.25, 2},
      {"climb_onto_a_roof", strip({{0, 0}, {0, 2}, {2, 3.4}, {far, 3.4}}), "climb", 2, 3.4},
      {"climb_under_a_ceiling", box(0, far, 0, 2) + box(-far, far, 3.85, 5), "climb", 0, 2},
      {"largest_slide", box(0, 2.5, 0.75, 5), "slide", 2.5, 0, 44, true},
      {"highest_slide", box(0, 0.05, 1.4, 5), "slide", 0.05, 0, 44, true},
      {"slide_with_a_tight_end", box(0, 1, 0.9, 5) + box(1.63, 3, 0, 5), "slide", 1, 0, 44, true},
      {"slide_over_a_sill", box(0, 0.3, 1.2, 5) + box(0, 0.3, 0, 0.08), "slide", 0.3, 0, 44, true},
      {"three_in_a_row", box(0, 0.1, 0, 0.6) + box(2, 2.5, 0, 1) + box(4, far, 0, 2), "hurdle vault climb", 4, 2},
      {"step", box(0, far, 0, 0.35), "", 0, 0.35},
      {"stairs", stairs(6, 0.14, 0.3), "", 2, 0.84},
      {"steep_stairs", stairs(6, 0.25, 0.25), "", 2, 1.5},
      {"slope", strip({{0, 0}, {2, 1.9}, {far, 1.9}}), "", 2, 1.9},
      {"too_high", box(0, 3, 0, 2.63), ""},
      {"too_high_and_thin", box(0, 0.3, 0, 2.3), ""},
      {"window_too_low", window(1, 0.9, 3, 0.3), ""},
      {"railing_to_the_ceiling", pickets(5, 0.25), "", 0, 0, 5},
      {"pane_behind", box(0, 0.2, 0, 1) + strip({{0.7, 0}, {0.7, 5}}), ""},
      {"wire_over_the_top",
       box(0, 0.3, 0, 2.1) + pipe(0.15, 2.45, 0.005) + pipe(0.15, 2.8, 0.005) + pipe(0.15, 3.15, 0.005), ""},
      {"gap_too_low", box(0, 1, 0.7, 5), ""},
      {"gap_too_deep", box(0, 2.6, 1, 5), ""},
      {"dead_end_gap", box(0, 1, 1, 5) + box(1.5, 3, 0, 5), ""},
  };
}

Approach::Approach(const Course& course, int round) : beyond(course.beyond) {
  Random random(round);
  const bool from_rest = round % 3 == 2 && !course.needs_a_run;
  gait = static_cast<Gait>(course.needs_a_run ? 1 + round % 2 : random.below(3));
  def.yaw = random.between(-course.most_skew, course.most_skew);
  const float distance = from_rest ? 0.31F / cos_degrees(def.yaw) : random.between(2, 4);
  def.position = Point(direction_of_yaw(def.yaw) * -distance);
  def.tick_rate = std::array{20.0F, 60.0F, 30.0F, 144.0F}[round % 4];
  def.turn = random.between(0, 360);
  def.shift = {round * 997.3, 3.3, -round * 610.1};
}

void Approach::play(Trial& trial) const {
  for (int part = 0; part < 10 && trial.now().position.z < beyond + 1; ++part) {
    trial.play(charge(gait, def.yaw), gait == Gait::walk ? 0.8F : 0.5F);
  }
  trial.play({}, 1.3F);
}

}  // namespace traceur::testing
