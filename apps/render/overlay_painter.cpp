#include "render/overlay_painter.hpp"

#include <algorithm>

namespace traceur::render {
namespace {

/// Captions that count the time are new on every frame, so the store is emptied when it holds this many.
constexpr std::size_t max_letterings = 512;
constexpr std::size_t max_lines_on_a_plate = 8;

struct LineVertex {
  glm::vec4 clip;
  glm::vec4 colour;
  /// Pixels from the middle of the line.
  float across;
};

constexpr std::string_view version = "#version 330 core\n";

constexpr std::string_view line_vertex_source = R"(
layout(location = 0) in vec4 clip;
layout(location = 1) in vec4 corner_colour;
layout(location = 2) in float corner_across;
flat out vec4 colour;
noperspective out float across;
void main() {
  colour = corner_colour;
  across = corner_across;
  gl_Position = clip;
})";

constexpr std::string_view line_fragment_source = R"(
flat in vec4 colour;
noperspective in float across;
uniform float width;
out vec4 pixel;
void main() { pixel = vec4(colour.rgb, colour.a * clamp(0.5 * width + 0.5 - abs(across), 0.0, 1.0)); })";

constexpr std::string_view text_vertex_source = R"(
uniform vec2 picture, corner, size;
out vec2 within;
void main() {
  within = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = vec4(((corner + within * size) / picture * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
})";

// With a rounding it draws a plate, and without one the letters.
constexpr std::string_view text_fragment_source = R"(
uniform sampler2D letters;
uniform vec2 size;
uniform vec4 colour;
uniform float rounding;
in vec2 within;
out vec4 pixel;
void main() {
  float outside = length(max(abs(within - 0.5) * size - 0.5 * size + rounding, 0.0)) - rounding;
  float cover = rounding > 0.0 ? clamp(0.5 - outside, 0.0, 1.0) : pow(texture(letters, within).r, 0.75);
  pixel = vec4(colour.rgb, colour.a * cover);
})";

// Drawn a little nearer than it is, so that a line on a surface is not lost in it.
glm::vec4 line_end(Point place, const Pass& pass) {
  return pass.to_clip * glm::vec4(0.997F * Vec3(place - pass.eye), 1);
}

void add_line(const DebugDraw::Line& line, const Pass& pass, Vec2 picture, float reach, float opacity,
              std::vector<LineVertex>& vertices) {
  glm::vec4 from = line_end(line.from, pass);
  glm::vec4 to = line_end(line.to, pass);
  if (from.z + from.w < to.z + to.w) std::swap(from, to);
  const float from_depth = from.z + from.w;
  const float to_depth = to.z + to.w;
  if (!(from_depth > 0)) return;
  if (to_depth < 0) to = glm::mix(from, to, from_depth / (from_depth - to_depth));
  const Vec2 along = (Vec2(to) / to.w - Vec2(from) / from.w) * picture;
  if (!(glm::length(along) > 0)) return;
  const glm::vec4 aside(glm::normalize(Vec2(-along.y, along.x)) * 2.0F * reach / picture, 0, 0);
  const glm::vec4 colour(channels_of(line.colour), opacity);
  const auto corner = [&](glm::vec4 end, float side) {
    return LineVertex{end + aside * end.w * side, colour, reach * side};
  };
  vertices.insert(vertices.end(),
                  {corner(from, -1), corner(from, 1), corner(to, 1), corner(from, -1), corner(to, 1), corner(to, -1)});
}

void draw_triangles(std::span<const LineVertex> vertices, float width, const Program& program,
                    const VertexArray& array) {
  if (vertices.empty()) return;
  program.use();
  program.set("width", width);
  array.upload(std::as_bytes(vertices), GL_STREAM_DRAW);
  array.bind();
  glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertices.size()));
}

Vec2 padding_for(int size) { return glm::round(Vec2(0.4F, 0.15F) * static_cast<float>(size)); }

}  // namespace

OverlayPainter::OverlayPainter()
    : line_vertices_(sizeof(LineVertex), {{4, GL_FLOAT, offsetof(LineVertex, clip)},
                                          {4, GL_FLOAT, offsetof(LineVertex, colour)},
                                          {1, GL_FLOAT, offsetof(LineVertex, across)}}) {}

Result<> OverlayPainter::build() {
  if (auto built = line_program_.build(version, line_vertex_source, line_fragment_source); !built) return built;
  return text_program_.build(version, text_vertex_source, text_fragment_source);
}

void OverlayPainter::draw_lines(std::span<const DebugDraw::Line> lines, const Pass& pass, Vec2 picture, float width,
                                float opacity) const {
  std::vector<LineVertex> vertices;
  for (const DebugDraw::Line& line : lines) add_line(line, pass, picture, 0.5F * width + 1, opacity, vertices);
  draw_triangles(vertices, width, line_program_, line_vertices_);
}

void OverlayPainter::draw_tint(const Mesh& mesh, const Pass& pass, Colour colour, float opacity) const {
  std::vector<LineVertex> vertices;
  for (const auto& triangle : mesh.triangles) {
    for (const std::uint32_t corner : triangle)
      vertices.push_back({line_end(mesh.vertices[corner], pass), {channels_of(colour), opacity}, 0});
  }
  draw_triangles(vertices, 2, line_program_, line_vertices_);
}

const OverlayPainter::Lettering& OverlayPainter::lettering(const std::string& text, int size) {
  const auto [entry, is_new] = letterings_.try_emplace({text, size});
  if (is_new) {
    const TextMask mask = font_.draw(text, size);
    entry->second.size = Vec2(mask.width, mask.height);
    bind_smooth_texture(entry->second.texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, mask.width, mask.height, 0, GL_RED, GL_UNSIGNED_BYTE, mask.cover.data());
  }
  return entry->second;
}

// Breaks lines at line feeds, and between words where they would be wider than `widest`.
OverlayPainter::Plate OverlayPainter::plate_for(std::string_view text, Colour colour, int size, float widest) {
  Plate plate{.colour = colour};
  const Vec2 padding = 2.0F * padding_for(size);
  while (!text.empty() && plate.lines.size() < max_lines_on_a_plate) {
    std::string line(text.substr(0, std::min(text.find('\n'), Font::max_length)));
    while (lettering(line, size).size.x + padding.x > widest && line.rfind(' ') != std::string::npos) {
      line.resize(line.rfind(' '));
    }
    const Lettering& drawn = lettering(line, size);
    plate.lines.push_back(&drawn);
    plate.size = {std::max(plate.size.x, drawn.size.x), plate.size.y + drawn.size.y};
    text.remove_prefix(line.size());
    if (text.starts_with(' ') || text.starts_with('\n')) text.remove_prefix(1);
  }
  plate.size += padding;
  return plate;
}

void OverlayPainter::draw_plate(const Plate& plate, int size) const {
  const auto draw_quad = [this](Vec2 corner, Vec2 extent, glm::vec4 colour, float rounding) {
    text_program_.set("corner", corner);
    text_program_.set("size", extent);
    text_program_.set("colour", colour);
    text_program_.set("rounding", rounding);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
  };
  if (plate.lines.empty()) return;
  draw_quad(plate.corner, plate.size, {0.08F, 0.10F, 0.14F, 0.78F}, 0.3F * static_cast<float>(size));
  Vec2 pen = plate.corner + padding_for(size);
  for (const Lettering* line : plate.lines) {
    glBindTexture(GL_TEXTURE_2D, line->texture.name());
    // Paler than a line of the same colour, to be read on the dark plate.
    draw_quad(pen, line->size, {glm::mix(channels_of(plate.colour), Vec3(1.0F), 0.35F), 1}, 0);
    pen.y += line->size.y;
  }
}

void OverlayPainter::draw_text(const Frame& frame, const Pass& pass, Vec2 picture) {
  if (letterings_.size() > max_letterings) letterings_.clear();
  const int size = std::max(frame.text_size, 1);
  const Vec2 margin(padding_for(size).x);
  const Vec2 room = picture - 2.0F * margin;
  std::vector<Plate> plates;
  for (const Caption& caption : frame.captions) {
    Plate& plate = plates.emplace_back(plate_for(caption.text, caption.colour, size, room.x));
    const auto corner = static_cast<int>(caption.corner);
    plate.corner = margin + Vec2(corner % 2, corner / 2) * (room - plate.size);
  }
  for (const DebugDraw::Label& label : frame.debug.labels) {
    const glm::vec4 clip = pass.to_clip * glm::vec4(Vec3(label.place - pass.eye), 1);
    if (!(std::max(std::abs(clip.x), std::abs(clip.y)) < clip.w)) continue;
    Plate plate = plate_for(label.text, label.colour, size, room.x);
    const Vec2 anchor = (Vec2(clip.x, -clip.y) / clip.w + 1.0F) * 0.5F * picture;
    const Vec2 wanted = anchor + Vec2(margin.x, -0.5F * plate.size.y);
    plate.corner = glm::round(glm::max(glm::min(wanted, picture - margin - plate.size), margin));
    const auto overlaps = [&plate](const Plate& other) {
      return glm::all(glm::lessThan(plate.corner, other.corner + other.size)) &&
             glm::all(glm::lessThan(other.corner, plate.corner + plate.size));
    };
    // Toward the farther edge, where there is more room.
    const float step = anchor.y < 0.6F * picture.y ? 2.0F : -2.0F;
    while (std::ranges::any_of(plates, overlaps)) plate.corner.y += step;
    if (plate.corner.y >= 0 && plate.corner.y + plate.size.y <= picture.y) plates.push_back(std::move(plate));
  }
  text_program_.use();
  text_program_.set("picture", picture);
  glBindVertexArray(no_vertices_.name());
  for (const Plate& plate : plates) draw_plate(plate, size);
}

}  // namespace traceur::render
