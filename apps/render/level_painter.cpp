#include "render/level_painter.hpp"

#include <algorithm>
#include <map>

namespace traceur::render {
namespace {

/// Metres. A place is sent as a whole number of cells and the rest, so that taking the eye from it loses nothing.
constexpr double cell_size = 16;
/// Metres, for an edge that is not to be drawn.
constexpr float no_crease = 1000;
/// They differ, or a cut wall would seem to go on down through the floor.
constexpr Colour upright_section_colour = 0x465064;
constexpr Colour level_section_colour = 0x6D7584;
/// Whatever moves has a colour of its own.
constexpr Colour moving_colour = 0xB8A042;
constexpr float glass_opacity = 0.16F;
constexpr glm::vec4 keep_all{0, 0, 0, 1};

struct Vertex {
  Vec3 cell;
  Vec3 within_cell;
  Vec3 normal;
  /// The last channel is 1 on a section.
  glm::vec4 colour;
  /// Metres to each of the triangle's edges.
  Vec3 to_creases;
};

constexpr std::string_view vertex_source = R"(
layout(location = 0) in vec3 cell;
layout(location = 1) in vec3 within_cell;
layout(location = 2) in vec3 either_normal;
layout(location = 3) in vec4 colour;
layout(location = 4) in vec3 corner_to_creases;
uniform mat4 to_clip;
uniform mat4 body_to_world;
uniform vec3 eye_cell;
uniform vec3 eye_within_cell;
uniform float cell_size;
uniform vec4 clip_0, clip_1, clip_2;
out vec3 place;
out vec2 grid;
out vec3 to_creases;
flat out vec3 normal;
flat out vec4 paint;
void main() {
  vec3 on_grid = (cell - eye_cell) * cell_size + within_cell;
  place = mat3(body_to_world) * (on_grid - eye_within_cell);
  vec3 turned_normal = mat3(body_to_world) * either_normal;
  normal = dot(turned_normal, place) > 0.0 ? -turned_normal : turned_normal;
  // The margins keep all the triangles of a face at 45 degrees on one projection.
  vec3 weight = abs(either_normal) * vec3(1.0, 1.13, 1.06);
  bool is_floor = weight.y > max(weight.x, weight.z);
  grid = is_floor ? on_grid.xz : weight.x > weight.z ? on_grid.zy : on_grid.xy;
  paint = vec4(linear(colour.rgb), colour.a);
  to_creases = corner_to_creases;
  gl_ClipDistance[0] = dot(clip_0, vec4(place, 1.0));
  gl_ClipDistance[1] = dot(clip_1, vec4(place, 1.0));
  gl_ClipDistance[2] = dot(clip_2, vec4(place, 1.0));
  gl_Position = to_clip * vec4(place, 1.0);
})";

constexpr std::string_view fragment_source = R"(
in vec3 place;
in vec2 grid;
in vec3 to_creases;
flat in vec3 normal;
flat in vec4 paint;
uniform float opacity;
out vec4 pixel;

// How much of the pixel is covered by lines of `width`, one at each whole number. They fade before they can shimmer.
float lines(vec2 at, vec2 blur, float width) {
  vec2 away = abs(fract(at + 0.5) - 0.5);
  vec2 drawn = max(vec2(width), blur);
  vec2 cover = clamp((0.5 * drawn - away) / blur + 0.5, 0.0, 1.0) * width / drawn;
  cover = mix(cover, vec2(width), clamp(4.0 * blur - 1.0, 0.0, 1.0));
  return max(cover.x, cover.y);
}

void main() {
  vec2 blur = fwidth(grid) + 1e-6;
  vec2 wave = clamp((0.5 - abs(2.0 * fract(0.5 * grid + 0.25) - 1.0)) * 2.0 / blur, -1.0, 1.0);
  wave *= clamp(1.5 - 2.0 * blur, 0.0, 1.0);
  float marks = 1.0 + 0.035 * wave.x * wave.y - 0.36 * lines(grid, blur, 0.018) - 0.17 * lines(4.0 * grid, 4.0 * blur, 0.035);
  float hatch = 1.0 + 0.45 * lines(vec2(8.0 * (grid.x + grid.y)), vec2(8.0 * (blur.x + blur.y)), 0.12);

  vec3 crease_blur = fwidth(to_creases) + 1e-6;
  vec3 on_creases = clamp((0.012 - to_creases) / crease_blur + 0.5, 0.0, 1.0) * min(0.024 / crease_blur, 1.0);
  float crease = max(on_creases.x, max(on_creases.y, on_creases.z));

  vec3 light = paint.rgb * mix(marks, 1.45, crease) * light_on(normal, sunlit(place, normal));
  light = mix(light, paint.rgb * hatch, paint.a);
  pixel = vec4(develop(fogged(light, place)), mix(opacity, 1.0, 0.7 * crease));
})";

VertexArray make_vertex_array() {
  return VertexArray(sizeof(Vertex), {{3, GL_FLOAT, offsetof(Vertex, cell)},
                                      {3, GL_FLOAT, offsetof(Vertex, within_cell)},
                                      {3, GL_FLOAT, offsetof(Vertex, normal)},
                                      {4, GL_FLOAT, offsetof(Vertex, colour)},
                                      {3, GL_FLOAT, offsetof(Vertex, to_creases)}});
}

Vertex vertex_at(Point place) {
  const Point cell = glm::floor(place / cell_size);
  return {.cell = Vec3(cell), .within_cell = Vec3(place - cell * cell_size), .to_creases = Vec3(no_crease)};
}

// The surface with the most floor is grey. All are muted and darker than the mannequin, which has to stand out.
std::map<SurfaceTag, Colour> colours_of(const LevelGeometry& level) {
  constexpr Colour ground = 0x83878D;
  constexpr std::array<Colour, 7> others{0x5584B4, 0x5E9A84, 0xB59A64, 0x7F7AAE, 0x4F97A5, 0xA67C78, 0x879A5C};
  std::map<SurfaceTag, double> floors;
  for (const LevelGeometry::Triangle& triangle : level.triangles()) {
    const auto& [a, b, c] = triangle.corners;
    floors[triangle.surface] += std::abs(glm::cross(b - a, c - a).y);
  }
  const auto widest = std::ranges::max_element(floors, {}, [](const auto& floor) { return floor.second; });
  std::map<SurfaceTag, Colour> colours;
  std::size_t next = 0;
  for (const auto& [surface, area] : floors) {
    colours[surface] = surface == widest->first ? ground : others[next++ % others.size()];
  }
  return colours;
}

void add_vertices(const LevelGeometry::Triangle& triangle, Colour colour, std::vector<Vertex>& vertices) {
  const auto& corners = triangle.corners;
  const double twice_area = glm::length(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
  for (int corner = 0; corner < 3; ++corner) {
    Vertex vertex = vertex_at(corners[corner]);
    vertex.normal = triangle.normal;
    vertex.colour = {channels_of(colour), 0};
    for (int edge = 0; edge < 3; ++edge) {
      if (!triangle.creases[edge]) continue;
      const double height = twice_area / glm::distance(corners[(edge + 1) % 3], corners[(edge + 2) % 3]);
      vertex.to_creases[edge] = edge == corner ? static_cast<float>(height) : 0;
    }
    vertices.push_back(vertex);
  }
}

glm::vec4 plane_through(Point place, Vec3 normal, const Pass& pass) {
  return {normal, glm::dot(Point(normal), pass.eye - place)};
}

// Sets all three planes for every drawing: Mesa's software driver clips by them even while they are disabled.
class Clipping {
 public:
  Clipping(const Program& program, const std::array<glm::vec4, 3>& planes) {
    for (GLenum i = 0; i < names.size(); ++i) {
      program.set(names[i], planes[i]);
      glEnable(GL_CLIP_DISTANCE0 + i);
    }
  }
  ~Clipping() {
    for (GLenum i = 0; i < names.size(); ++i) glDisable(GL_CLIP_DISTANCE0 + i);
  }

 private:
  static constexpr std::array names{"clip_0", "clip_1", "clip_2"};
};

}  // namespace

LevelPainter::LevelPainter() : level_vertices_(make_vertex_array()), section_vertices_(make_vertex_array()) {}

Result<> LevelPainter::build(const Lighting& lighting) {
  return lighting.build_surface(programs_, vertex_source, fragment_source);
}

void LevelPainter::set_level(const Mesh& mesh, std::span<const Colour> given) {
  set_cutaway({});
  bodies_.clear();
  level_ = LevelGeometry(mesh);
  std::vector<Vertex> vertices;
  vertices.reserve(3 * level_.triangles().size());
  const std::map<SurfaceTag, Colour> colours = colours_of(level_);
  for (const LevelGeometry::Triangle& triangle : level_.triangles()) {
    const SurfaceTag surface = triangle.surface;
    add_vertices(triangle, surface < given.size() ? given[surface] : colours.at(surface), vertices);
  }
  level_vertices_.upload(std::as_bytes(std::span(vertices)), GL_STATIC_DRAW);
}

void LevelPainter::add_body(const Mesh& mesh) {
  const LevelGeometry body(mesh);
  std::vector<Vertex> vertices;
  for (const LevelGeometry::Triangle& triangle : body.triangles()) add_vertices(triangle, moving_colour, vertices);
  bodies_.emplace_back(make_vertex_array(), static_cast<GLsizei>(vertices.size()));
  bodies_.back().first.upload(std::as_bytes(std::span(vertices)), GL_STATIC_DRAW);
}

void LevelPainter::draw_bodies(std::span<const std::optional<BodyPlacement>> places, const Pass& pass) const {
  for (std::size_t i = 0; i < std::min(places.size(), bodies_.size()); ++i) {
    if (!places[i]) continue;
    const Clipping none(use_program(pass, 1, *places[i]), {keep_all, keep_all, keep_all});
    bodies_[i].first.bind();
    glDrawArrays(GL_TRIANGLES, 0, bodies_[i].second);
  }
}

bool LevelPainter::set_cutaway(const std::optional<Cutaway>& cutaway) {
  if (cutaway == cutaway_) return false;
  cutaway_ = cutaway;
  section_ = cutaway ? section_of(level_, *cutaway) : Section{};
  std::vector<Vertex> vertices;
  for (std::size_t i = 0; i < section_.faces.size(); ++i) {
    const Point* face = &section_.faces[i - i % 3];
    Vertex& vertex = vertices.emplace_back(vertex_at(section_.faces[i]));
    vertex.normal = face[0].y == face[1].y && face[0].y == face[2].y ? world_up : cutaway->normal;
    vertex.colour = {channels_of(vertex.normal == world_up ? level_section_colour : upright_section_colour), 1};
  }
  section_vertices_.upload(std::as_bytes(std::span(vertices)), GL_STREAM_DRAW);
  return true;
}

// The eye is taken into the body's frame, so that the grid moves with the body.
const Program& LevelPainter::use_program(const Pass& pass, float opacity, const BodyPlacement& place) const {
  const Program& program = programs_.use(pass);
  const Vertex eye = vertex_at(glm::conjugate(glm::dquat(place.rotation)) * (pass.eye - place.position));
  program.set("body_to_world", glm::mat4_cast(place.rotation));
  program.set("eye_cell", eye.cell);
  program.set("eye_within_cell", eye.within_cell);
  program.set("cell_size", static_cast<float>(cell_size));
  program.set("opacity", opacity);
  return program;
}

void LevelPainter::draw_level(const Program& program, const Pass& pass, const Clip& clip) const {
  const Clipping clipping(program, clip);
  level_vertices_.bind();
  std::vector<LevelGeometry::Group> seen;
  std::ranges::copy_if(level_.groups(), std::back_inserter(seen),
                       [&](const auto& group) { return pass.may_see(group.bounds); });
  // The nearest first, so that fewer hidden pixels are shaded.
  std::ranges::stable_sort(seen, {}, [&](const auto& group) {
    return glm::distance(0.5 * (group.bounds.low + group.bounds.high), pass.eye);
  });
  for (const auto& [bounds, first, count] : seen)
    glDrawArrays(GL_TRIANGLES, static_cast<GLint>(3 * first), static_cast<GLsizei>(3 * count));
}

void LevelPainter::draw(const Pass& pass) const {
  const Program& program = use_program(pass, 1);
  if (!cutaway_) {
    draw_level(program, pass, {keep_all, keep_all, keep_all});
    return;
  }
  const glm::vec4 below = plane_through(cutaway_->base, -world_up, pass);
  if (cutaway_->normal == Vec3(0.0F)) {
    draw_level(program, pass, {below, keep_all, keep_all});
  } else {
    const glm::vec4 in_front = plane_through(cutaway_->wall, cutaway_->normal, pass);
    draw_level(program, pass, {-in_front, keep_all, keep_all});
    draw_level(program, pass, {in_front, below, keep_all});
  }
  const Clipping none(program, {keep_all, keep_all, keep_all});
  section_vertices_.bind();
  glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(section_.faces.size()));
}

void LevelPainter::draw_glass(const Pass& pass) const {
  if (!cutaway_ || cutaway_->glass_depth <= 0) return;
  const glm::vec4 in_front = plane_through(cutaway_->wall, cutaway_->normal, pass);
  draw_level(use_program(pass, glass_opacity), pass,
             {in_front, plane_through(cutaway_->base, world_up, pass), keep_all * cutaway_->glass_depth - in_front});
}

}  // namespace traceur::render
