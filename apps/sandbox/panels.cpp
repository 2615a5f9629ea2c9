// The look, the bar, where the panels go, and those on the left.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "sandbox/interface.hpp"

namespace traceur::sandbox {
namespace {

/// Seconds for which good news stays.
constexpr double notice_seconds = 4;

using Overlay = std::pair<const char*, bool DebugLayers::*>;
constexpr std::array<Overlay, 8> overlays{{
    {"Capsule", &DebugLayers::capsule},
    {"Probes", &DebugLayers::probe},
    {"Swept path", &DebugLayers::path},
    {"Warp targets", &DebugLayers::warp_targets},
    {"Holds", &DebugLayers::holds},
    {"Foot IK", &DebugLayers::ik},
    {"Paths, volumes", &DebugLayers::markup},
    {"Last refusal", &DebugLayers::refusal},
}};
constexpr std::array<Overlay, 5> fight_overlays{{
    {"Sight", &DebugLayers::sight},
    {"Avoid range", &DebugLayers::avoid},
    {"Patrol paths", &DebugLayers::patrol},
    {"Routes", &DebugLayers::route},
    {"Mesh and links", &DebugLayers::navigation},
}};

struct KeyHelp {
  const char* keyboard;
  /// Null where the gamepad has none.
  const char* gamepad;
  const char* meaning;
};
constexpr std::array<KeyHelp, 21> key_help{{
    {"W A S D", "Left stick", "move"},
    {"Space", "A", "parkour: hold or tap"},
    {"E", "X", "jump"},
    {"Q", "Left trigger", "let go, or hang down"},
    {"Shift", "Right trigger", "sprint"},
    {"C", "B", "crouch"},
    {"Z", nullptr, "walk"},
    {"1, 2, 3", "Y", "take or stow a weapon"},
    {"Click, F", "Right bumper", "attack; hold to draw"},
    {"X", "Left bumper", "backstep"},
    {"Tab", "Left stick in", "next enemy's tree"},
    {"Drag, arrows", "Right stick", "look; M locks the mouse"},
    {"Wheel", "Pad up, down", "zoom"},
    {"B, N", "Pad left, right", "arena, or other station"},
    {"R", "Back", "back to the start"},
    {"O", "Right stick in", "overlays"},
    {"P", "Start", "pause"},
    {"<  >", nullptr, "step back, step on"},
    {"-  +", nullptr, "slower, faster"},
    {"F9", nullptr, "save a recording"},
    {"Esc", nullptr, "quit"},
}};

ImVec4 tint(Colour colour, float opacity = 1) { return ImGui::ColorConvertU32ToFloat4(packed(colour, opacity)); }

/// `pivot` says which of its points lies at `place`. A size of 0 fits the contents, up to `tallest`.
template <typename Contents>
void panel(const char* name, Vec2 place, Vec2 pivot, Vec2 size, float tallest, const Contents& contents) {
  ImGui::SetNextWindowPos(im(place), ImGuiCond_Always, im(pivot));
  ImGui::SetNextWindowSize(im(size));
  ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, tallest});
  if (ImGui::Begin(
          name, nullptr,
          ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav)) {
    contents();
  }
  ImGui::End();
}

void draw_bar(Workbench& bench, Interface& interface) {
  using Side = Interface::Side;
  if (toggle_button("F1 Keys", interface.side == Side::keys)) interface.toggle(Side::keys);
  if (toggle_button("F2 See why", interface.side == Side::why)) interface.toggle(Side::why);
  if (toggle_button("F3 Tune", interface.tuning)) interface.tuning = !interface.tuning;
  if (toggle_button("F4 Time", interface.timeline)) interface.timeline = !interface.timeline;
  if (toggle_button("F5 Enemies", interface.side == Side::fight)) interface.toggle(Side::fight);
  const std::vector<std::string> names = bench.station_names();
  if (names.size() < 2) return;
  ImGui::SetNextItemWidth(em(9));
  if (!ImGui::BeginCombo("##station", "Go to station", ImGuiComboFlags_HeightLarge)) return;
  for (std::ptrdiff_t i = 0; i < std::ssize(names); ++i) {
    if (ImGui::Selectable(names[i].c_str(), i == bench.station)) bench.go_to_station(i);
  }
  ImGui::EndCombo();
}

void draw_status(const Workbench& bench) {
  const Session& session = bench.session;
  const auto flag = [](Colour colour, const std::string& text) {
    ImGui::TextColored(tint(colour), "%s  ", text.c_str());
    ImGui::SameLine();
  };
  ImGui::AlignTextToFramePadding();
  if (!bench.options().record.empty()) flag(fault_colour, "Recording");
  if (session.scripted()) flag(accent_colour, "Scripted: move to take over");
  if (session.paused) flag(accent_colour, "Paused");
  if (session.speed != 1) flag(accent_colour, fmt::format("{:g}×", session.speed));
  const CharacterView character = session.character();
  const float start = ImGui::GetCursorPosX();
  ImGui::TextUnformatted(spoken(character.state_name()).c_str());
  ImGui::SameLine(start + em(5));
  ImGui::TextDisabled("%.1f m/s", glm::length(character.motion.velocity));
}

void draw_keys(const Workbench& bench, const Interface& interface) {
  for (const KeyHelp& help : key_help) {
    if (std::string_view(help.meaning).ends_with("station") && bench.station_names().size() < 2) continue;
    const char* key = interface.gamepad ? help.gamepad : help.keyboard;
    if (key == nullptr) continue;
    ImGui::TextColored(tint(accent_colour), "%s", key);
    ImGui::SameLine(em(7.4F));
    ImGui::TextUnformatted(help.meaning);
  }
}

void draw_costs(const Session& session) {
  constexpr std::array<std::pair<const char*, double TickCost::*>, 6> stages{{{"Thinking", &TickCost::thinking},
                                                                              {"Navigating", &TickCost::navigating},
                                                                              {"Planning", &TickCost::planning},
                                                                              {"Moving", &TickCost::moving},
                                                                              {"Posing", &TickCost::posing},
                                                                              {"Events", &TickCost::events}}};
  const std::deque<Moment>& history = session.history();
  const auto end = history.end() - static_cast<std::ptrdiff_t>(history.back().tick - session.tick());
  const auto count =
      std::min(end - history.begin(), static_cast<std::ptrdiff_t>(session.player().scenario().tick_rate));
  if (!ImGui::BeginTable("costs", 4)) return;
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, em(5));
  const auto cell = [](const std::string& text, bool dim) {
    ImGui::TableNextColumn();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x -
                         ImGui::CalcTextSize(text.c_str()).x);
    ImGui::TextColored(ImGui::GetStyleColorVec4(dim ? ImGuiCol_TextDisabled : ImGuiCol_Text), "%s", text.c_str());
  };
  ImGui::TableNextColumn();
  for (const char* title : {"now", "mean", "most"}) cell(title, true);
  for (const auto& [name, member] : stages) {
    double total = 0;
    double most = 0;
    for (auto moment = end - count; moment != end; ++moment) {
      total += moment->cost.*member;
      most = std::max(most, moment->cost.*member);
    }
    ImGui::TableNextColumn();
    ImGui::TextUnformatted(name);
    for (const double seconds : {(end - 1)->cost.*member, total / static_cast<double>(count), most}) {
      cell(fmt::format("{:.{}f}", seconds * 1e6, seconds < 1e-4 ? 1 : 0), false);
    }
  }
  ImGui::EndTable();
  ImGui::TextDisabled("Drawing %.0f frames a second", ImGui::GetIO().Framerate);
}

void draw_switches(std::span<const Overlay> switches, Interface& interface) {
  heading("Overlays");
  for (std::size_t i = 0; i < switches.size(); ++i) {
    if (i % 2 == 1) ImGui::SameLine(em(9.2F));
    ImGui::Checkbox(switches[i].first, &(interface.layers.*switches[i].second));
  }
}

void draw_why(const Workbench& bench, Interface& interface) {
  draw_switches(overlays, interface);
  ImGui::Checkbox("Signs", &interface.signs);
  heading("Microseconds a tick, over 1 s");
  draw_costs(bench.session);
  heading("Last refusal");
  const std::span<const Refusal> refusals = bench.session.character().refusals;
  if (refusals.empty()) ImGui::TextDisabled("None since the last move");
  for (const Refusal& refusal : refusals)
    paragraph(reason_of(refusal), &refusal == refusals.data() ? fault_colour : 0x9AA3B2);
}

void draw_notice(Workbench& bench, Vec2 place, float width) {
  if (!bench.notice) return;
  Notice& notice = *bench.notice;
  notice.age += ImGui::GetIO().DeltaTime;
  bool dismissed = !notice.error && notice.age > notice_seconds;
  panel("notice", place, {1, 0}, {0, 0}, FLT_MAX, [&] {
    ImGui::PushTextWrapPos(width);
    ImGui::TextColored(tint(notice.error ? fault_colour : 0xB8E6B0), "%s", notice.text.c_str());
    ImGui::PopTextWrapPos();
    if (notice.error) dismissed = ImGui::SmallButton("Dismiss");
  });
  if (dismissed) bench.notice.reset();
}

}  // namespace

void Interface::toggle_overlays() {
  const std::span<const Overlay> switches = side == Side::fight ? std::span<const Overlay>(fight_overlays) : overlays;
  const bool all = std::ranges::all_of(switches, [this](const Overlay& overlay) { return layers.*overlay.second; });
  for (const Overlay& overlay : switches) layers.*overlay.second = !all || Interface().layers.*overlay.second;
}

void draw_panels(Workbench& bench, Interface& interface) {
  const Vec2 screen = vec(ImGui::GetIO().DisplaySize);
  const float gap = em(0.5F);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.35F), em(0.3F)});
  panel("bar", {gap, gap}, {0, 0}, {0, 0}, FLT_MAX, [&] { draw_bar(bench, interface); });
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.7F), em(0.3F)});
  panel("status", {screen.x - gap, gap}, {1, 0}, {0, 0}, FLT_MAX, [&] { draw_status(bench); });
  ImGui::PopStyleVar(2);

  const float top = 2 * gap + ImGui::GetFrameHeight() + 2 * em(0.3F);
  const float tuning_width = em(21.5F);
  const float room = screen.y - top - gap - (interface.timeline ? timeline_height() + gap : 0);
  if (interface.side == Interface::Side::keys)
    panel("keys", {gap, top + room}, {0, 1}, {0, 0}, room, [&] { draw_keys(bench, interface); });
  if (interface.side == Interface::Side::why)
    panel("why", {gap, top}, {0, 0}, {em(18.5F), 0}, room, [&] { draw_why(bench, interface); });
  const std::optional<std::size_t> enemy = interface.selected_enemy(bench);
  const bool shows_tree = interface.side == Interface::Side::fight && enemy && !interface.tuning;
  if (interface.side == Interface::Side::fight) {
    panel("enemies", {gap, top}, {0, 0}, {em(18.5F), 0}, room, [&] {
      draw_switches(fight_overlays, interface);
      draw_enemies_panel(bench, interface);
    });
  }
  if (shows_tree)
    panel("tree", {screen.x - gap, top}, {1, 0}, {tuning_width, 0}, room, [&] { draw_tree_panel(bench, *enemy); });
  if (interface.tuning)
    panel("tuning", {screen.x - gap, top}, {1, 0}, {tuning_width, room}, room, [&] { draw_tuning_panel(bench); });
  if (interface.timeline) {
    panel("timeline", {gap, screen.y - gap}, {0, 1}, {screen.x - 2 * gap, timeline_height()}, FLT_MAX,
          [&] { draw_timeline_panel(bench); });
  }
  draw_notice(bench, {screen.x - gap - (interface.tuning || shows_tree ? tuning_width + gap : 0), top}, em(26));
}

float text_size_for(glm::ivec2 window) {
  // 15 points at 1280x720 and 20 at 1920x1080: a larger window gets some more room, as well as larger text.
  const float height = std::min(static_cast<float>(window.y), static_cast<float>(window.x) * 9 / 16);
  return std::round(std::max(5 + height / 72, 11.0F));
}

void set_style(float text_size) {
  ImGuiStyle style;
  const auto size = [&](float x, float y) { return im(glm::round(Vec2(x, y) * text_size)); };
  style.WindowPadding = size(0.7F, 0.55F);
  style.FramePadding = size(0.5F, 0.16F);
  style.ItemSpacing = size(0.4F, 0.25F);
  style.CellPadding = size(0.2F, 0.05F);
  style.WindowMinSize = {1, 1};
  style.WindowBorderSize = style.PopupBorderSize = 0;
  style.WindowRounding = style.PopupRounding = 0.4F * text_size;
  style.FrameRounding = style.GrabRounding = style.TabRounding = 0.25F * text_size;
  style.ScrollbarSize = std::round(0.7F * text_size);
  style.GrabMinSize = 0.4F * text_size;
  const auto paint = [&](ImVec4 colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = colour;
  };
  paint(tint(0xE8EBF0), {ImGuiCol_Text});
  paint(tint(0x9AA3B2), {ImGuiCol_TextDisabled});
  paint(tint(plate_colour, 0.95F), {ImGuiCol_WindowBg});
  paint(tint(plate_colour), {ImGuiCol_PopupBg});
  paint(tint(0, 0), {ImGuiCol_ScrollbarBg});
  paint(tint(0x2C3341), {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Tab});
  paint(tint(0x3E485B), {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_Separator,
                         ImGuiCol_ScrollbarGrab});
  paint(tint(0x3D6CA8), {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TabActive,
                         ImGuiCol_TabHovered, ImGuiCol_SliderGrab});
  paint(tint(accent_colour), {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive});
  ImGui::GetStyle() = style;
}

std::string spoken(std::string_view name) {
  std::string words(name);
  std::ranges::replace(words, '_', ' ');
  if (!words.empty()) words[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(words[0])));
  return words;
}

std::string reason_of(const Refusal& refusal) {
  const std::string text = describe(refusal);
  return text.substr(0, text.rfind(", at ("));
}

void paragraph(const std::string& text, Colour colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, packed(colour));
  ImGui::TextWrapped("%s", text.c_str());
  ImGui::PopStyleColor();
}

void heading(const char* text) {
  if (ImGui::GetCursorPosY() > ImGui::GetCursorStartPos().y) ImGui::Spacing();
  paragraph(text, accent_colour);
  ImGui::Separator();
}

bool toggle_button(const char* label, bool on) {
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(on ? ImGuiCol_ButtonActive : ImGuiCol_Button));
  const bool pressed = ImGui::Button(label);
  ImGui::PopStyleColor();
  ImGui::SameLine();
  return pressed;
}

}  // namespace traceur::sandbox
