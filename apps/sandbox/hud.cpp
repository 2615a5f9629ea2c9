// Text that stands in the scene.
#include <algorithm>

#include "sandbox/interface.hpp"

namespace traceur::sandbox {
namespace {

/// Metres from the character within which signs are shown. They fade over the last fifth.
constexpr float station_range = 15;
constexpr float exhibit_range = 13;

/// Lays out plates of text, the most important first, so that none covers another.
class Signboard {
 public:
  explicit Signboard(const render::Camera& camera) : camera_(camera), screen_(vec(ImGui::GetIO().DisplaySize)) {}

  /// Empty unless it is in the picture.
  std::optional<Vec2> project(Point place) const {
    const Vec3 forward = unit_or(Vec3(camera_.target - camera_.eye), {0, 0, 1});
    const Vec3 right = unit_or(glm::cross(forward, camera_.up), {1, 0, 0});
    const Vec3 offset(place - camera_.eye);
    const float depth = glm::dot(offset, forward);
    if (!(depth > 0)) return std::nullopt;
    const float pixels = 0.5F * screen_.y / (depth * tan_degrees(0.5F * camera_.field_of_view));
    const Vec2 at =
        0.5F * screen_ + Vec2(glm::dot(offset, right), -glm::dot(offset, glm::cross(right, forward))) * pixels;
    return glm::clamp(at, Vec2(0.0F), screen_) == at ? std::optional(at) : std::nullopt;
  }

  /// Keeps plates off the character.
  void keep_clear(const WorldCapsule& body) {
    const Point reach(0, body.radius, 0);
    const std::optional<Vec2> low = project(body.a - reach);
    const std::optional<Vec2> high = project(body.b + reach);
    if (!low || !high) return;
    const Vec2 half(0.2F * glm::distance(*low, *high), 0);
    taken_.emplace_back(glm::min(*low, *high) - half, glm::max(*low, *high) + half);
  }

  struct Style {
    Colour text = 0xFFFFFF;
    Colour plate = plate_colour;
    float opacity = 1;
    bool large = false;
    /// Where its place is taken, it goes further to find another, with a line back to its own.
    bool insists = false;
  };

  void add(Vec2 place, const std::string& text, const Style& style) {
    ImFont* font = ImGui::GetIO().Fonts->Fonts[style.large ? 1 : 0];
    const float size = em(font_sizes[style.large ? 1 : 0]);
    const Vec2 padding = glm::round(Vec2(0.5F, 0.22F) * size);
    const Vec2 extent = vec(font->CalcTextSizeA(size, FLT_MAX, em(17), text.c_str())) + 2.0F * padding;
    const std::optional<Vec2> corner = find_room(place - 0.5F * extent, extent, style.insists);
    if (!corner) return;
    taken_.emplace_back(*corner - 1.0F, *corner + extent + 1.0F);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    if (style.insists)
      list.AddLine(im(place), im(glm::clamp(place, *corner, *corner + extent)), packed(style.text, style.opacity));
    list.AddRectFilled(im(*corner), im(*corner + extent), packed(style.plate, 0.84F * style.opacity), 0.3F * size);
    list.AddText(font, size, im(*corner + padding), packed(style.text, style.opacity), text.c_str(), nullptr, em(17));
  }

  Vec2 screen() const { return screen_; }

 private:
  // The nearest place that is free. A sign only steps aside.
  std::optional<Vec2> find_room(Vec2 wanted, Vec2 extent, bool insists) const {
    const auto furthest = static_cast<int>(insists ? em(20) : extent.x / 2 + em(4.5F));
    constexpr std::array<Vec2, 4> ways{{{1, 0}, {-1, 0}, {1, 0.5F}, {1, -0.5F}}};
    for (int pixels = 0; pixels < furthest; ++pixels) {
      for (const Vec2 way : std::span(ways).first(insists ? 4 : 2)) {
        const Vec2 corner =
            glm::round(glm::max(glm::min(wanted + way * static_cast<float>(pixels), screen_ - extent), 0.0F));
        const auto overlaps = [&](const std::pair<Vec2, Vec2>& other) {
          return glm::all(glm::lessThan(corner, other.second)) && glm::all(glm::lessThan(other.first, corner + extent));
        };
        if (std::ranges::none_of(taken_, overlaps)) return corner;
      }
    }
    return std::nullopt;
  }

  render::Camera camera_;
  Vec2 screen_;
  std::vector<std::pair<Vec2, Vec2>> taken_;
};

// An overlay's colour, made pale enough to read on a dark plate.
Colour pale(Colour colour) { return colour - ((colour >> 2U) & 0x3F3F3FU) + 0x3F3F3FU; }
Colour dark(Colour colour) { return colour - ((colour >> 2U) & 0x3F3F3FU) - ((colour >> 3U) & 0x1F1F1FU); }

void add_prompt(const Workbench& bench, const Interface& interface, Signboard& board) {
  const Session& session = bench.session;
  const std::optional<Decision> decision = session.player().world().preview(session.hero());
  if (!decision || !decision->plan) return;
  const std::string text = (interface.gamepad ? "[A]  " : "[Space]  ") + spoken(name_of(decision->plan->kind));
  board.add(board.screen() * Vec2(0.5F, 0.68F) + Vec2(em(11), 0), text, {plate_colour, accent_colour, 1, true});
}

void add_signs(const Workbench& bench, const render::Camera& camera, const render::LevelGeometry& level,
               Signboard& board) {
  const auto add = [&](Point place, float range, const std::string& text, Signboard::Style style) {
    const float distance = glm::length(flat(Vec3(place - camera.target)));
    const std::optional<Vec2> at = distance < range ? board.project(place) : std::nullopt;
    // A sign is read from its front, and is gone before the camera passes through it.
    const auto in_front = static_cast<float>(place.z - camera.eye.z) - (style.large ? 3.5F : 0.0F);
    style.opacity = std::min({5 * (1 - distance / range), in_front - 2, 1.0F});
    if (at && style.opacity > 0 && !level.first_hit(camera.eye, place)) board.add(*at, text, style);
  };
  for (const Station& station : bench.stations) {
    add(station.sign, station_range, station.name, {.plate = dark(station.colour), .large = true});
    for (const Exhibit& exhibit : station.exhibits) {
      add(exhibit.origin + Point(0, exhibit.label_height, -0.05), exhibit_range, exhibit.label, {});
    }
  }
}

}  // namespace

void draw_hud(const Workbench& bench, const Interface& interface, const render::Camera& camera,
              const render::LevelGeometry& level, std::span<const DebugDraw::Label> labels) {
  Signboard board(camera);
  board.keep_clear(bench.session.appearance().capsule);
  add_prompt(bench, interface, board);
  // The refusal comes last, and matters most.
  for (; !labels.empty(); labels = labels.first(labels.size() - 1)) {
    const DebugDraw::Label& label = labels.back();
    if (const std::optional<Vec2> at = board.project(label.place)) {
      board.add(*at, label.text, {.text = pale(label.colour), .insists = true});
    }
  }
  if (interface.signs) add_signs(bench, camera, level, board);
}

}  // namespace traceur::sandbox
