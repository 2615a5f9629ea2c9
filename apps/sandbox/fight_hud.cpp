// What a fight draws over the scene: the player's health and weapons, the sight, and the enemies' overlays.
#include <fmt/format.h>

#include <algorithm>

#include "sandbox/aiming.hpp"
#include "sandbox/interface.hpp"

namespace traceur::sandbox {
namespace {

/// Metres from the player within which enemies, and the mesh, have their overlays.
constexpr float overlay_range = 30;
constexpr float mesh_range = 18;
/// In a crowd, only so many do.
constexpr int most_overlays = 24;

void draw_belt(const CharacterView& hero, const Interface& interface, ImDrawList& list) {
  const Vec2 screen = vec(ImGui::GetIO().DisplaySize);
  const Vec2 slot(em(5), em(1.5F));
  const float gap = em(0.25F);
  const float width = static_cast<float>(std::max<std::size_t>(hero.weapons.size(), 3)) * (slot.x + gap) - gap;
  const float bottom = screen.y - em(0.6F) - (interface.timeline ? timeline_height() + em(0.5F) : 0);
  // A narrow window has the keys' panel in the middle of its lower edge.
  const float left = std::min(std::max(std::round((screen.x - width) / 2), em(22)), screen.x - width - em(0.5F));
  Vec2 corner(left, bottom - slot.y);
  const Vec2 bar = corner - Vec2(0, em(0.8F));
  const float share = hero.health / hero.full_health;
  list.AddRectFilled(im(bar), im(bar + Vec2(width, em(0.55F))), packed(plate_colour, 0.85F), 2);
  if (share > 0) {
    list.AddRectFilled(im(bar + 1.0F), im(bar + Vec2(1 + (width - 2) * share, em(0.55F) - 1)),
                       packed(share > 0.3F ? 0x5BD16A : fault_colour), 2);
  }
  for (std::size_t i = 0; i < hero.weapons.size(); ++i) {
    const bool in_hand = hero.weapons[i].get() == hero.weapon;
    const std::string label =
        (interface.gamepad ? "" : fmt::format("{}  ", i + 1)) + spoken(hero.weapons[i]->name.view());
    list.AddRectFilled(im(corner), im(corner + slot), packed(in_hand ? accent_colour : plate_colour, 0.85F), em(0.25F));
    list.PushClipRect(im(corner), im(corner + slot));
    list.AddText(im(glm::round(corner + glm::max(0.5F * (slot - vec(ImGui::CalcTextSize(label.c_str()))), 2.0F))),
                 packed(in_hand ? plate_colour : 0xE8EBF0), label.c_str());
    list.PopClipRect();
    corner.x += slot.x + gap;
  }
}

// The ring closes as the bow is drawn, and turns red on an enemy.
void draw_sight(const CharacterView& hero, bool on_enemy, ImDrawList& list) {
  const ImVec2 middle = im(0.5F * vec(ImGui::GetIO().DisplaySize));
  const float radius = glm::mix(em(1.1F), em(0.45F), hero.action.draw);
  for (const auto& [colour, width] :
       {std::pair(plate_colour, 3.5F), std::pair(on_enemy ? 0xFF4A3DU : 0xFFFFFFU, 1.5F)}) {
    list.AddCircle(middle, radius, packed(colour, 0.9F), 32, width);
    list.AddCircleFilled(middle, 0.8F * width, packed(colour));
  }
}

}  // namespace

void draw_fight_hud(const Workbench& bench, const Interface& interface, std::optional<bool> sight_on_enemy) {
  const CharacterView hero = bench.session.character();
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  if (!hero.weapons.empty() || hero.health < hero.full_health) draw_belt(hero, interface, list);
  if (sight_on_enemy) draw_sight(hero, *sight_on_enemy, list);
}

void draw_fight_overlays(const Workbench& bench, const Interface& interface, DebugDraw& out) {
  const ScenarioPlayer& player = bench.session.player();
  const World& world = player.world();
  const Point here = bench.session.character().motion.position;
  const std::optional<std::size_t> selected = interface.selected_enemy(bench);
  const bool is_open = interface.side == Interface::Side::fight;
  DebugLayers layers = no_layers;
  for (const auto layer : {&DebugLayers::sight, &DebugLayers::avoid, &DebugLayers::patrol, &DebugLayers::route}) {
    layers.*layer = interface.layers.*layer;
  }
  int left = most_overlays;
  for (const std::size_t i : bench.thinkers()) {
    const CharacterView view = *world.character(player.characters()[i]);
    if (i == 0 || glm::distance(view.motion.position, here) > overlay_range || (i != selected && left-- <= 0)) continue;
    if (view.health > 0) world.draw_debug(player.characters()[i], layers, out);
    if (is_open && i == selected) {
      out.label(bench.session.appearance(i).capsule.b + Point(0, 1, 0), player.scenario().characters[i].name,
                accent_colour);
    }
  }
  if (interface.layers.navigation)
    world.draw_navigation(player.characters()[selected.value_or(0)], here, mesh_range, out);

  // A refused warp is told for a second.
  const std::deque<Moment>& history = bench.session.history();
  const std::uint64_t now = bench.session.tick() - history.front().tick;
  for (std::uint64_t back = 0; back <= std::min<std::uint64_t>(now, std::lround(player.scenario().tick_rate)); ++back) {
    const std::vector<Event>& events = history[now - back].events;
    const auto refusal = std::ranges::find(events, EventKind::warp_refused, &Event::kind);
    if (refusal != events.end()) return out.label(refusal->place, spoken(refusal->name.view()), fault_colour);
  }
}

}  // namespace traceur::sandbox
