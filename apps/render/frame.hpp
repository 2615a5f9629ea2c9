// What one picture shows. Plain data, with no OpenGL in it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "traceur/collision/scene.hpp"
#include "traceur/core/debug_draw.hpp"
#include "traceur/view/interpolation.hpp"

namespace traceur::render {

struct Camera {
  Point eye{0.0, 1.5, 6.0};
  /// The middle of the picture. Shadows are sharpest round it.
  Point target{0.0, 0.9, 0.0};
  /// Degrees, from the bottom of the picture to the top.
  float field_of_view = 24;
  Vec3 up = world_up;
};

/// One of these, or from Renderer::add_model(). The three after the capsule are the mannequin with its hands closed.
enum class ModelId : std::uint32_t {
  mannequin,
  capsule,
  left_fist,
  right_fist,
  both_fists,
  sword,
  bow,
  arrow,
  orb,
  ring,
  trail,
};

struct HealthBar {
  /// Of its middle.
  Point place{0.0};
  /// From 0 to 1.
  float share = 1;
  Colour colour = 0;
};

/// A posed model. Joint j takes a vertex to `origin + position + rotation * (vertex - rest[j]) * scale`.
struct PosedModel {
  Point origin{0.0};
  /// In the world's axes, in metres from `origin`. With too few of them the figure is not drawn.
  std::vector<Transform> joints;
  float scale = 1;
  ModelId model = ModelId::mannequin;
  /// From 0 to 1: how far its colours are washed out, for the earlier poses of a strobe.
  float fade = 0;
  /// Multiplies its red, green and blue.
  Vec3 tint{1.0F};
  /// Its weapons and the like, which are drawn with it. What they carry in turn is not.
  std::vector<PosedModel> carried;
  std::optional<HealthBar> health;
};

/// A character that has no pose.
PosedModel capsule_figure(const WorldCapsule& capsule, float yaw);
/// Its pose if it has one, and otherwise its capsule.
PosedModel figure_of(const Appearance& character);

/// Takes away the part of the level that is both above `base` and in front of an upright plane.
/// Figures are never cut.
struct Cutaway {
  /// A point in the open air at the height of the cut.
  Point base{0.0};
  /// A point in the open air on the upright plane.
  Point wall{0.0};
  /// Level and of length 1, toward the side that is taken away; or zero, to take everything above `base`.
  Vec3 normal{0.0F};
  /// Metres in front of the plane within which what was taken away still shows, as glass.
  float glass_depth = 0;

  friend bool operator==(const Cutaway&, const Cutaway&) = default;
};

/// Text at the edge of the picture.
struct Caption {
  enum class Corner : std::uint8_t { top_left, top_right, bottom_left, bottom_right };
  std::string text;
  Corner corner = Corner::top_left;
  Colour colour = 0xFFFFFF;
};

struct Frame {
  Camera camera;
  /// Toward the sun.
  Vec3 sun{0.45F, 0.75F, 0.48F};
  std::vector<PosedModel> figures;
  /// In the order of Renderer::add_body(). One that is left empty is not drawn, and none is ever cut.
  std::vector<std::optional<BodyPlacement>> bodies;
  std::optional<Cutaway> cutaway;
  DebugDraw debug;
  std::vector<Caption> captions;
  /// Pixels.
  int text_size = 15;
};

}  // namespace traceur::render
