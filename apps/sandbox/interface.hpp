// What Dear ImGui draws over the scene. To add a panel, give it a switch in Interface, a button in draw_bar() and a
// call in draw_panels().
#pragma once

#include <imgui.h>

#include "render/frame.hpp"
#include "render/level_geometry.hpp"
#include "sandbox/workbench.hpp"

namespace traceur::sandbox {

inline constexpr DebugLayers no_layers{.capsule = false,
                                       .probe = false,
                                       .path = false,
                                       .warp_targets = false,
                                       .holds = false,
                                       .refusal = false,
                                       .ik = false,
                                       .markup = false,
                                       .route = false,
                                       .navigation = false,
                                       .sight = false,
                                       .avoid = false,
                                       .patrol = false};

/// What the user has chosen to see.
struct Interface {
  /// These share the left side.
  enum class Side : std::uint8_t { none, keys, why, fight };
  Side side = Side::keys;
  bool tuning = false;
  bool timeline = false;
  DebugLayers layers = [] {
    DebugLayers chosen = no_layers;
    chosen.refusal = true;
    return chosen;
  }();
  /// An index into Scenario::characters.
  std::optional<std::size_t> enemy;
  bool signs = true;
  /// Names a gamepad's buttons in place of keys.
  bool gamepad = false;

  void toggle(Side wanted) { side = side == wanted ? Side::none : wanted; }
  /// Every overlay on; or, if they all are, back to the refusal alone. With the enemies' panel open, it is theirs.
  void toggle_overlays();
  /// The one that was chosen, or else the first that has a behaviour.
  std::optional<std::size_t> selected_enemy(const Workbench& bench) const;
  /// If their panel is closed, it only opens that.
  void select_next_enemy(const Workbench& bench);
};

inline constexpr std::array speeds{0.05F, 0.1F, 0.25F, 0.5F, 1.0F};

/// The bar, the open panels and the notice. They keep to the edges, clear of the character.
void draw_panels(Workbench& bench, Interface& interface);
/// The prompt, the stations' signs, and `labels`.
void draw_hud(const Workbench& bench, const Interface& interface, const render::Camera& camera,
              const render::LevelGeometry& level, std::span<const DebugDraw::Label> labels);

/// The player's health and weapons; and with a value, the sight.
void draw_fight_hud(const Workbench& bench, const Interface& interface, std::optional<bool> sight_on_enemy);
/// Those of the enemies near the player, and the navigation mesh.
void draw_fight_overlays(const Workbench& bench, const Interface& interface, DebugDraw& out);

/// Each fills the ImGui window that has been begun.
void draw_tuning_panel(Workbench& bench);
void draw_timeline_panel(Workbench& bench);
void draw_enemies_panel(Workbench& bench, Interface& interface);
void draw_tree_panel(const Workbench& bench, std::size_t character);
/// Pixels.
float timeline_height();

// The look that they share. Sizes are multiples of the text's, which follows the window's.

/// Of the fonts, in the order of the atlas: ordinary and large.
inline constexpr std::array font_sizes{1.0F, 1.5F};
float text_size_for(glm::ivec2 window);
void set_style(float text_size);
inline float em(float count) { return std::round(count * ImGui::GetFontSize()); }

inline constexpr Colour accent_colour = 0xFFB454;
inline constexpr Colour fault_colour = 0xFF7A70;
inline constexpr Colour plate_colour = 0x161A22;

inline ImU32 packed(Colour colour, float opacity = 1) {
  return IM_COL32((colour >> 16U) & 0xFFU, (colour >> 8U) & 0xFFU, colour & 0xFFU, static_cast<ImU32>(opacity * 255));
}
inline ImVec2 im(Vec2 v) { return {v.x, v.y}; }
inline Vec2 vec(ImVec2 v) { return {v.x, v.y}; }

/// "wall_vault" as "Wall vault".
std::string spoken(std::string_view name);
/// A refusal without its place.
std::string reason_of(const Refusal& refusal);
/// Any text, wrapped.
void paragraph(const std::string& text, Colour colour = 0xE8EBF0);
void heading(const char* text);
/// Stays lit while `on`.
bool toggle_button(const char* label, bool on);

}  // namespace traceur::sandbox
