// A game's own code, compiled with the game's flags. It keeps a copy of every inline function of the public headers,
// and of some of glm's, and is linked before the library.
#include <cstdio>
#include <cstdlib>
#include <traceur/collision/boxes.hpp>
#include <traceur/core/axes.hpp>
#include <traceur/pose/blending.hpp>
#include <traceur/pose/limbs.hpp>
#include <traceur/view/follow_camera.hpp>

float (*game_dot)(const traceur::Vec3&, const traceur::Vec3&) = glm::dot;
traceur::Vec3 (*game_cross)(const traceur::Vec3&, const traceur::Vec3&) = glm::cross;

namespace {

[[maybe_unused]] const bool checked = []() noexcept {
  const float not_a_number = std::strtof("nan", nullptr);
  if (!traceur::is_finite(traceur::Vec3(not_a_number))) return true;
  std::puts("is_finite() takes NaN for a number");
  std::exit(1);
}();

}  // namespace
