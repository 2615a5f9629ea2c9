// Pause, step, speed and scrubbing, over lanes of what the character did.
#include <fmt/format.h>

#include <algorithm>

#include "sandbox/interface.hpp"
#include "traceur/core/enum.hpp"

namespace traceur::sandbox {
namespace {

/// Seconds that the lanes show at once.
constexpr float span_seconds = 6;
constexpr std::array lane_names{"State", "Montage", "Windows", "Notifies"};
enum LaneIndex : std::uint8_t { states, montages, windows, notifies };

float lane_height() { return em(1.15F); }

// Ordinary movement is grey, so that the moves stand out.
Colour colour_of(State state) {
  constexpr std::array<Colour, 5> greys{0x39404E, 0x4C566A, 0x5A5470, 0x5E7290, 0x506078};
  constexpr std::array<Colour, 7> hues{0x7E58B8, 0x2F78BD, 0x248C9C, 0x358F63, 0x658F2C, 0xB05A86, 0xA88220};
  const bool is_ordinary = is_any_of(state, State::idle, State::move, State::crouch, State::jump, State::fall);
  const auto number = static_cast<std::size_t>(state);
  return is_ordinary ? greys[number % greys.size()] : hues[number % hues.size()];
}

/// The ticks from `first` on, spread over a rectangle.
struct Lanes {
  Vec2 corner;
  float width;
  float first;
  float count;
  ImDrawList& list = *ImGui::GetWindowDrawList();

  float x_of(std::uint64_t tick) const { return corner.x + (static_cast<float>(tick) - first) / count * width; }
  float y_of(LaneIndex lane) const { return corner.y + static_cast<float>(lane) * lane_height(); }

  /// Over the ticks from `from` up to but not including `to`, each of which ends at its own x.
  void bar(LaneIndex lane, std::uint64_t from, std::uint64_t to, std::string_view name, Colour colour) const {
    const Vec2 low(std::max(x_of(from) - width / count, corner.x), y_of(lane));
    const Vec2 high(x_of(to) - width / count - 1, low.y + lane_height() - 1);
    if (high.x <= low.x) return;
    list.AddRectFilled(im(low), im(high), packed(colour), em(0.15F));
    const char* begin = name.data();
    const char* end = begin + name.size();
    if (ImGui::CalcTextSize(begin, end).x + em(0.4F) > high.x - low.x) return;
    list.AddText(im(low + Vec2(em(0.25F), 0)), packed(0xFFFFFF), begin, end);
  }
};

/// A bar for each stretch of moments with the same name.
template <typename NameOf>
void draw_stretches(const Lanes& lanes, LaneIndex lane, const std::deque<Moment>& history, const NameOf& name_at) {
  for (auto from = history.begin(); from != history.end();) {
    const std::string_view name = name_at(*from);
    const auto to = std::find_if(from, history.end(), [&](const Moment& other) { return name_at(other) != name; });
    if (!name.empty()) lanes.bar(lane, from->tick, (to - 1)->tick + 1, name, colour_of(from->state));
    from = to;
  }
}

void draw_events(const Lanes& lanes, const std::deque<Moment>& history) {
  std::map<std::string_view, std::uint64_t> opened;
  float free_from = lanes.corner.x;
  for (const Moment& moment : history) {
    for (const Event& event : moment.events) {
      const Vec2 at(lanes.x_of(moment.tick), lanes.y_of(notifies));
      if (event.kind == EventKind::window_open) {
        opened[event.name.view()] = moment.tick;
      } else if (event.kind == EventKind::window_close) {
        const auto node = opened.extract(event.name.view());
        lanes.bar(windows, node ? node.mapped() : history.front().tick, moment.tick, event.name.view(), 0x5E7290);
      } else if (event.kind == EventKind::footstep || event.kind == EventKind::hand_plant) {
        const Colour colour = event.kind == EventKind::footstep ? 0x7F899B : 0xE066FF;
        lanes.list.AddCircleFilled({at.x, lanes.y_of(windows) + lane_height() - em(0.15F)}, em(0.14F), packed(colour));
      } else if (event.kind != EventKind::move_start && event.kind != EventKind::move_end) {
        const std::string name(event.kind == EventKind::notify ? event.name.view() : name_of(event.kind));
        const ImU32 colour = packed(event.kind == EventKind::refusal ? fault_colour : accent_colour);
        const bool crowded = at.x < free_from;  // then it is a notch above the last one's name
        lanes.list.AddRectFilled(im(at), im(at + Vec2(2, crowded ? em(0.2F) : lane_height() - 1)), colour);
        if (crowded) continue;
        lanes.list.AddText(im(at + Vec2(em(0.3F), 0)), colour, name.c_str());
        free_from = at.x + em(0.3F) + ImGui::CalcTextSize(name.c_str()).x;
      }
    }
  }
  for (const auto& [name, tick] : opened) lanes.bar(windows, tick, history.back().tick + 1, name, 0x5E7290);
}

void draw_lanes(Workbench& bench) {
  Session& session = bench.session;
  const std::deque<Moment>& history = session.history();
  const Vec2 left = vec(ImGui::GetCursorScreenPos());
  const Vec2 size(ImGui::GetContentRegionAvail().x - em(4.6F), lane_height() * lane_names.size());
  const float count = span_seconds * session.player().scenario().tick_rate;
  const float last = std::min(static_cast<float>(history.back().tick), static_cast<float>(session.tick()) + count / 2);
  const Lanes lanes{left + Vec2(em(4.6F), 0), size.x, std::max(last - count, static_cast<float>(history.front().tick)),
                    count};
  for (std::size_t lane = 0; lane < lane_names.size(); ++lane) {
    lanes.list.AddText({left.x, lanes.y_of(static_cast<LaneIndex>(lane))}, ImGui::GetColorU32(ImGuiCol_TextDisabled),
                       lane_names[lane]);
  }
  lanes.list.PushClipRect(im(lanes.corner), im(lanes.corner + size), true);
  lanes.list.AddRectFilled(im(lanes.corner), im(lanes.corner + size), packed(0, 0.25F));
  draw_stretches(lanes, states, history, [](const Moment& moment) { return name_of(moment.state); });
  draw_stretches(lanes, montages, history, [](const Moment& moment) { return moment.montage.view(); });
  draw_events(lanes, history);
  const float now = lanes.x_of(session.tick());
  lanes.list.AddRectFilled({now - 2, left.y}, {now, left.y + size.y}, packed(0xFFFFFF));
  lanes.list.PopClipRect();

  // The lanes move with the cursor, so a drag goes by how far the mouse has moved since the click.
  ImGui::SetCursorScreenPos(im(lanes.corner));
  ImGui::InvisibleButton("lanes", im(glm::max(size, 1.0F)));
  float* first = ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("first"));
  if (ImGui::IsItemActivated()) *first = lanes.first;
  if (ImGui::IsItemActive()) {
    bench.report(session.seek(std::llround(*first + (ImGui::GetMousePos().x - lanes.corner.x) / size.x * count)));
  }
}

}  // namespace

float timeline_height() {
  return 2 * ImGui::GetStyle().WindowPadding.y + ImGui::GetFrameHeightWithSpacing() + lane_height() * lane_names.size();
}

void draw_timeline_panel(Workbench& bench) {
  Session& session = bench.session;
  if (toggle_button("Pause", session.paused)) session.paused = !session.paused;
  if (toggle_button("< Step", false)) bench.report(session.seek(static_cast<std::int64_t>(session.tick()) - 1));
  if (toggle_button("Step >", false)) bench.report(session.step());
  ImGui::SameLine(0, em(1));
  for (const float speed : speeds) {
    if (toggle_button(fmt::format("{:g}×", speed).c_str(), session.speed == speed)) session.speed = speed;
  }
  ImGui::SameLine(0, em(1));
  if (toggle_button("Save recording", false)) bench.report(bench.save_recording());
  ImGui::SameLine(0, em(1));

  auto tick = static_cast<std::int64_t>(session.tick());
  const auto first = static_cast<std::int64_t>(session.history().front().tick);
  const auto last = static_cast<std::int64_t>(session.history().back().tick);
  const std::string time = fmt::format("{:.2f} s, tick {}", session.player().time(), tick);
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (ImGui::SliderScalar("##past", ImGuiDataType_S64, &tick, &first, &last, time.c_str(), ImGuiSliderFlags_NoInput)) {
    bench.report(session.seek(tick));
  }
  draw_lanes(bench);
}

}  // namespace traceur::sandbox
