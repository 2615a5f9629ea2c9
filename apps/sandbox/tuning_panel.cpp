// Edits a copy of the character's tuning. Each tab returns whether it changed it.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sandbox/interface.hpp"

namespace traceur::sandbox {
namespace {

/// Starts a line: the label, and then room for a widget as wide as the rest of it.
void begin_field(std::string_view key, Colour colour = 0xE8EBF0) {
  ImGui::AlignTextToFramePadding();
  ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(packed(colour)), "%.*s", static_cast<int>(key.size()), key.data());
  ImGui::SameLine(em(8.4F));
  ImGui::SetNextItemWidth(-FLT_MIN);
}

// Limits are far wider than any useful value, so a drag goes by the usual size of the number and not by them.
bool edit_number(std::string_view key, float& value, float usual, float low, float high, std::string_view unit) {
  begin_field(key, value == usual ? 0xE8EBF0 : accent_colour);
  const float speed = std::max(std::abs(usual), 0.4F) / 200;
  const std::string format = fmt::format("%.{}f {}", usual < 10 ? 2 : 1, unit);
  const bool dragged = ImGui::DragFloat(fmt::format("##{}", key).c_str(), &value, speed, low, high, format.c_str(),
                                        ImGuiSliderFlags_AlwaysClamp);
  const bool reset = ImGui::IsItemClicked(ImGuiMouseButton_Right) && value != usual;
  if (reset) value = usual;
  return dragged || reset;
}

bool edit_setting(const auto& setting, float& value, float usual) {
  return edit_number(setting.key, value, usual, setting.low, setting.high, setting.unit);
}

bool edit_setting(const auto& setting, int& value, int usual) {
  begin_field(setting.key, value == usual ? 0xE8EBF0 : accent_colour);
  return ImGui::SliderInt(fmt::format("##{}", setting.key).c_str(), &value, static_cast<int>(setting.low),
                          static_cast<int>(setting.high), "%d", ImGuiSliderFlags_AlwaysClamp);
}

bool edit_setting(const auto& setting, bool& value, bool) {
  return ImGui::Checkbox(std::string(setting.key).c_str(), &value);
}

bool edit_setting(const auto& setting, StateNames& states, const StateNames&) {
  heading(std::string(setting.key).c_str());
  bool changed = false;
  for (std::size_t state = 0; state < enum_count<State>; ++state) {
    const Name name = enum_names<State>[state];
    bool listed = std::ranges::count(states, name) > 0;
    if (state % 3 != 0) ImGui::SameLine(em(6.5F * static_cast<float>(state % 3)));
    if (!ImGui::Checkbox(std::string(name.view()).c_str(), &listed)) continue;
    for (const Name& other : std::exchange(states, {})) {
      if (other != name) states.push_back(other);
    }
    if (listed) states.push_back(name);
    changed = true;
  }
  return changed;
}

template <typename Settings>
bool edit_settings(Settings& settings, const SettingsTable<Settings>& table) {
  const Settings defaults;
  bool changed = false;
  table.for_each([&](const auto& setting) {
    changed |= edit_setting(setting, settings.*setting.member, defaults.*setting.member);
    if (!setting.help.empty() && ImGui::IsItemHovered()) ImGui::SetTooltip("%s", std::string(setting.help).c_str());
  });
  return changed;
}

bool edit_range(const char* key, Range& range, std::string_view unit, float lowest = 0) {
  // A drag cannot start from infinity, so this much and more stands for it.
  constexpr float endless = 12;
  const std::string format = fmt::format("%.2f {}", unit);
  begin_field(key);
  ImGui::PushID(key);
  const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  ImGui::SetNextItemWidth(width);
  bool changed = ImGui::DragFloat("##low", &range.low, 0.01F, lowest, std::min(range.high, 1000.0F), format.c_str(),
                                  ImGuiSliderFlags_AlwaysClamp);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(width);
  float high = range.high == unlimited ? endless : range.high;
  if (ImGui::DragFloat("##high", &high, 0.01F, range.low, std::max(endless, high),
                       range.high == unlimited ? "no limit" : format.c_str())) {
    range.high = high;
    if (high == endless) range.high = unlimited;
    changed = true;
  }
  ImGui::PopID();
  return changed;
}

bool choose(const char* key, Name& chosen, const std::vector<Name>& names) {
  const auto text_of = [](const Name& name) {
    return name.empty() ? std::string("its beginning") : std::string(name.view());
  };
  begin_field(key);
  if (!ImGui::BeginCombo(fmt::format("##{}", key).c_str(), text_of(chosen).c_str())) return false;
  const Name before = chosen;
  for (const Name& name : names) {
    if (ImGui::Selectable(text_of(name).c_str(), name == before)) chosen = name;
  }
  ImGui::EndCombo();
  return chosen != before;
}

bool edit_motion(MoveRow& row, const MoveTable& table) {
  std::vector<Name> kinds(all_move_kinds.size());
  std::ranges::transform(all_move_kinds, kinds.begin(), [](MoveKind kind) { return name_of(kind); });
  Name kind = name_of(row.kind);
  bool changed = choose("kind", kind, kinds);
  row.kind = *move_kind_named(kind.view());

  std::vector<Name> montages(table.montages.size());
  std::ranges::transform(table.montages, montages.begin(), &Montage::name);
  if (choose("montage", row.montage, montages)) {
    row.section = {};
    changed = true;
  }
  std::vector<Name> sections{Name()};
  for (const Marker& section : find_montage(table, row.montage)->sections) sections.push_back(section.name);
  changed |= sections.size() > 1 && choose("section", row.section, sections);
  return changed;
}

bool edit_row(MoveRow& row, const MoveTable& table) {
  bool changed = edit_motion(row, table);
  changed |= edit_range("height", row.height, "m", is_about(row.kind, MoveTraits::Subject::chasm) ? -20.0F : 0.0F);
  changed |= edit_range("depth", row.depth, "m");
  changed |= edit_range("distance", row.distance, "m");
  changed |= edit_range("speed", row.speed, "m/s");
  changed |= edit_number("room", row.room, row.room, 0, 20, "m");
  changed |= edit_number("width", row.width, row.width, 0, 20, "m");
  changed |= edit_number("rate", row.rate, 1, 0.25F, 4, "");
  changed |= ImGui::Checkbox("hold_camera", &row.hold_camera);
  return changed;
}

bool rearrange(std::vector<MoveRow>& rows, std::size_t index) {
  const auto row = rows.begin() + static_cast<std::ptrdiff_t>(index);
  const bool up = toggle_button("Try sooner", false) && index > 0;
  const bool copy = toggle_button("Copy", false) && rows.size() < MoveTable::max_rows;
  const bool remove = ImGui::Button("Remove");
  if (up) {
    std::iter_swap(row, row - 1);
  } else if (copy) {
    rows.insert(row, MoveRow(*row));
  } else if (remove) {
    rows.erase(row);
  }
  return up || copy || remove;
}

bool edit_moves(const Workbench& bench, Tuning& tuning) {
  MoveTable table = bench.move_table();
  bool changed = edit_settings(table, {.numbers = move_table_settings()});
  heading("Rows, in the order tried");
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    MoveRow& row = table.rows[i];
    ImGui::PushID(static_cast<int>(i));
    const std::string title =
        fmt::format("{}   {:.2f} to {:.2f} m###row", spoken(name_of(row.kind)), row.height.low, row.height.high);
    if (ImGui::CollapsingHeader(title.c_str())) {
      changed |= edit_row(row, table);
      changed |= rearrange(table.rows, i);
    }
    ImGui::PopID();
  }
  if (changed) tuning.moves = std::make_shared<const MoveTable>(std::move(table));
  return changed;
}

}  // namespace

void draw_tuning_panel(Workbench& bench) {
  Tuning tuning = bench.session.tuning();
  bool changed = false;
  const float footer = ImGui::GetFrameHeightWithSpacing() + ImGui::GetTextLineHeightWithSpacing();
  const auto tab = [&](const char* name, const auto& edit) {
    if (!ImGui::BeginTabItem(name)) return;
    if (ImGui::BeginChild(name, {0, -footer})) changed = edit();
    ImGui::EndChild();
    ImGui::EndTabItem();
  };
  if (ImGui::BeginTabBar("tabs", ImGuiTabBarFlags_FittingPolicyScroll)) {
    for_each_settings(tuning, [&](auto& settings) {
      tab(spoken(table_of(settings).key).c_str(), [&] { return edit_settings(settings, table_of(settings)); });
    });
    tab("move table", [&] { return edit_moves(bench, tuning); });
    ImGui::EndTabBar();
  }
  ImGui::TextDisabled("Drag, double-click to type, right-click to reset");
  if (toggle_button("Save all", false)) bench.save_tuning();
  if (toggle_button("Save move table", false)) bench.save_move_table();
  if (ImGui::Button("Defaults")) {
    tuning = {};
    changed = true;
  }
  if (!changed) return;
  bench.notice.reset();
  bench.report(bench.session.tune(tuning));
}

}  // namespace traceur::sandbox
