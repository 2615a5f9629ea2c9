// The panels that show what the enemies think.
#include <fmt/format.h>

#include <algorithm>

#include "sandbox/interface.hpp"

namespace traceur::sandbox {
namespace {

constexpr Colour dim_colour = 0x9AA3B2;

Colour colour_of(NodeStatus status) {
  switch (status) {
    case NodeStatus::running:
      return accent_colour;
    case NodeStatus::success:
      return 0x8FD694;
    case NodeStatus::failure:
      return fault_colour;
    case NodeStatus::aborting:
    case NodeStatus::aborted:
      return 0xC9A0FF;
    default:
      return dim_colour;
  }
}

void text(Colour colour, std::string_view words) {
  ImGui::PushStyleColor(ImGuiCol_Text, packed(colour));
  ImGui::TextUnformatted(words.data(), words.data() + words.size());
  ImGui::PopStyleColor();
}

std::string shown(const ScenarioPlayer& player, const TreeValue& value) {
  if (const auto* id = std::get_if<CharacterId>(&value)) return std::string(player.name_of(*id));
  if (const auto* place = std::get_if<Point>(&value))
    return fmt::format("{:.1f}, {:.1f}, {:.1f}", place->x, place->y, place->z);
  if (const auto* number = std::get_if<float>(&value)) return fmt::format("{:.2f}", *number);
  return text_of(value);
}

void draw_blackboard(const ScenarioPlayer& player, const MindView& mind) {
  for (std::size_t i = 0; i < mind.tree->keys().size(); ++i) {
    const std::string value = shown(player, mind.tree->get(mind.state, i));
    text(dim_colour, mind.tree->keys()[i].name);
    ImGui::SameLine(std::max(em(8.5F), ImGui::GetItemRectSize().x + em(1.2F)));
    text(value.empty() ? dim_colour : 0xE8EBF0, value.empty() ? "-" : value);
  }
}

void draw_enemy_list(const Workbench& bench, Interface& interface) {
  const ScenarioPlayer& player = bench.session.player();
  const std::vector<std::size_t> thinkers = bench.thinkers();
  const std::optional<std::size_t> selected = interface.selected_enemy(bench);
  const float rows = static_cast<float>(std::min<std::size_t>(thinkers.size(), 6));
  ImGui::BeginChild("enemies", {0, rows * ImGui::GetTextLineHeightWithSpacing()}, false,
                    ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoNav);
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(thinkers.size())); clipper.Step();) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      const std::size_t i = thinkers[static_cast<std::size_t>(row)];
      const CharacterView view = *player.world().character(player.characters()[i]);
      if (ImGui::Selectable(fmt::format("##{}", i).c_str(), i == selected)) interface.enemy = i;
      ImGui::SameLine(em(0.2F));
      text(0xE8EBF0, player.scenario().characters[i].name);
      ImGui::SameLine(em(7.8F));
      text(dim_colour, view.health > 0 ? view.mind.activity.view() : "dead");
      ImGui::SameLine(em(13.5F));
      text(dim_colour, fmt::format("{:.0f}", view.health));
    }
  }
  ImGui::EndChild();
}

MindView mind_of(const Workbench& bench, std::size_t character) {
  const ScenarioPlayer& player = bench.session.player();
  return player.world().character(player.characters()[character])->mind;
}

}  // namespace

std::optional<std::size_t> Interface::selected_enemy(const Workbench& bench) const {
  const std::vector<std::size_t> thinkers = bench.thinkers();
  if (thinkers.empty()) return std::nullopt;
  return enemy && std::ranges::count(thinkers, *enemy) > 0 ? *enemy : thinkers.front();
}

void Interface::select_next_enemy(const Workbench& bench) {
  const std::vector<std::size_t> thinkers = bench.thinkers();
  if (std::exchange(side, Side::fight) != Side::fight || thinkers.empty()) return;
  const auto next = std::ranges::upper_bound(thinkers, *selected_enemy(bench));
  enemy = next == thinkers.end() ? thinkers.front() : *next;
}

void draw_enemies_panel(Workbench& bench, Interface& interface) {
  const std::optional<std::size_t> selected = interface.selected_enemy(bench);
  heading("Enemies");
  if (!selected) return paragraph("No character here has a behavior.", dim_colour);
  draw_enemy_list(bench, interface);
  if (!bench.stations.empty() && ImGui::Button("Start a fight in the arena")) bench.go_to_station(-1);
  heading("Blackboard");
  draw_blackboard(bench.session.player(), mind_of(bench, *selected));
}

void draw_tree_panel(const Workbench& bench, std::size_t character) {
  const MindView mind = mind_of(bench, character);
  heading(("Tree of " + bench.session.player().scenario().characters[character].name).c_str());
  for (const NodeStatus status :
       {NodeStatus::running, NodeStatus::success, NodeStatus::failure, NodeStatus::aborted, NodeStatus::idle}) {
    text(colour_of(status), name_of(status));
    if (status != NodeStatus::idle) ImGui::SameLine();
  }
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.4F), 0});
  const std::span<const Tree::Node> nodes = mind.tree->nodes();
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const Tree::Node& node = nodes[i];
    const NodeStatus status = mind.tree->status(mind.state, i);
    if (status == NodeStatus::running) {
      const Vec2 corner = vec(ImGui::GetCursorScreenPos());
      const Vec2 extent(ImGui::GetContentRegionAvail().x, ImGui::GetTextLineHeight());
      ImGui::GetWindowDrawList()->AddRectFilled(im(corner), im(corner + extent), packed(accent_colour, 0.13F));
    }
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + em(0.6F) * static_cast<float>(node.depth));
    text(colour_of(status), node.kind);
    ImGui::SameLine();
    text(node.name.empty() ? 0x737C8C : 0xE8EBF0, node.name.empty() ? node.attributes : node.name);
    if (ImGui::IsItemHovered() && !node.attributes.empty()) ImGui::SetTooltip("%s", node.attributes.c_str());
  }
  ImGui::PopStyleVar();
}

}  // namespace traceur::sandbox
