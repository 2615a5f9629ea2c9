#include "render/lighting.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

namespace traceur::render {
namespace {

constexpr GLuint lighting_binding = 0;
constexpr int shadow_unit = 1;
/// Metres toward the sun and away from it that a shadow map covers. Casters beyond are clamped onto its end.
constexpr float shadow_depth = 100;
/// How much wider the far map is than the near one.
constexpr float far_map_ratio = 7;
/// The part of its width by which the far map moves at a time.
constexpr double far_map_step = 1.0 / 32;

/// The block `Lighting` below, in the std140 layout.
struct Uniforms {
  std::array<glm::mat4, 2> to_shadow;
  glm::vec4 sun;
  glm::vec4 shadow_texels;
};

// Colours are linear until develop(), and places are relative to the eye.
constexpr std::string_view lighting_source = R"(
layout(std140) uniform Lighting {
  mat4 to_near_shadow;
  mat4 to_far_shadow;
  vec3 sun;
  float fog_start;
  vec2 shadow_texel_metres;
  float shadow_size;
};
uniform sampler2DShadow shadow_maps;

const vec3 sunlight = vec3(0.92, 0.81, 0.63);
const vec3 skylight = vec3(0.37, 0.44, 0.58);
const vec3 groundlight = vec3(0.27, 0.26, 0.26);
const vec3 horizon = vec3(0.50, 0.62, 0.77);
const vec3 zenith = vec3(0.04, 0.19, 0.55);

// A gamma of 2 in place of sRGB's curve, because a software driver pays dearly for pow().
vec3 linear(vec3 colour) { return colour * colour; }
vec3 develop(vec3 light) { return sqrt(light); }

float sunlit(vec3 place, vec3 normal) {
  vec2 lift = 2.2 * shadow_texel_metres;
  vec3 near = (to_near_shadow * vec4(place + normal * lift.x, 1.0)).xyz;
  vec3 far = (to_far_shadow * vec4(place + normal * lift.y, 1.0)).xyz;
  bool is_near = max(abs(near.x), abs(near.y)) < 0.98;
  vec3 at = (is_near ? near : far) * 0.5 + 0.5;
  at.x = 0.5 * at.x + (is_near ? 0.0 : 0.5);
  vec2 size = vec2(2.0, 1.0) * shadow_size;
#if SOFT_SHADOWS
  // Four bilinear samples, placed and weighted to make a tent three texels wide.
  vec2 texel = floor(at.xy * size + 0.5);
  vec2 part = at.xy * size + 0.5 - texel;
  vec2 low_weight = 3.0 - 2.0 * part;
  vec2 high_weight = 1.0 + 2.0 * part;
  vec2 low = (texel - 1.5 + (2.0 - part) / low_weight) / size;
  vec2 high = (texel + 0.5 + part / high_weight) / size;
  float lit = (low_weight.x * low_weight.y * texture(shadow_maps, vec3(low, at.z)) +
               high_weight.x * low_weight.y * texture(shadow_maps, vec3(high.x, low.y, at.z)) +
               low_weight.x * high_weight.y * texture(shadow_maps, vec3(low.x, high.y, at.z)) +
               high_weight.x * high_weight.y * texture(shadow_maps, vec3(high, at.z))) / 16.0;
#else
  float lit = texture(shadow_maps, at);
#endif
  return mix(lit, 1.0, smoothstep(0.8, 0.98, max(abs(far.x), abs(far.y))));
}

vec3 light_on(vec3 normal, float lit) {
  // The sky is brighter on the sun's side, which tells apart two walls that are both in shade.
  float facing = dot(normal, sun);
  return mix(groundlight, skylight, 0.5 + 0.5 * normal.y) * (1.0 + 0.22 * facing) + sunlight * (max(facing, 0.0) * lit);
}

vec3 fogged(vec3 light, vec3 place) {
  float depth = max(length(place) - fog_start, 0.0) / 90.0;
  return mix(horizon, light, 1.0 / (1.0 + depth * (0.6 + depth)));
}
)";

constexpr std::string_view sky_vertex = R"(
uniform mat4 from_clip;
out vec3 sight;
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  vec4 place = from_clip * vec4(corner, 0.0, 1.0);
  sight = place.xyz / place.w;
  gl_Position = vec4(corner, 1.0, 1.0);
})";

constexpr std::string_view sky_fragment = R"(
in vec3 sight;
out vec4 pixel;
void main() {
  float rise = normalize(sight).y;
  vec3 beyond = rise > 0.0 ? zenith : vec3(0.16, 0.21, 0.30);
  pixel = vec4(develop(mix(horizon, beyond, 1.25 * abs(rise) / (abs(rise) + 0.25))), 1.0);
})";

// Takes the world's axes to those of a shadow map.
glm::dmat3 facing(Vec3 sun) {
  const Point right(unit_or(glm::cross(world_up, sun), {1, 0, 0}));
  return glm::transpose(glm::dmat3(right, glm::cross(Point(sun), right), Point(sun)));
}

// It grows in steps, so that a camera which zooms does not make shadows shimmer.
float near_map_radius(const Camera& camera) {
  const auto distance = static_cast<float>(glm::distance(camera.eye, camera.target));
  const float wanted = 2.5F * distance * tan_degrees(0.5F * camera.field_of_view);
  float radius = 5;
  while (radius < wanted) radius *= 1.5F;
  return radius;
}

}  // namespace

const Program& SurfacePrograms::use(const Pass& pass) const {
  const Program& program = pass.depth_only ? depth : lit;
  program.use();
  program.set("to_clip", pass.to_clip);
  return program;
}

// `step` is a whole number of texels, or the edges of shadows would crawl as the map moves.
Lighting::ShadowMap::ShadowMap(Point around, Vec3 toward_sun, float half_width, double step)
    : sun(toward_sun), radius(half_width), centre(glm::round(facing(sun) * around / step) * step) {}

Pass Lighting::ShadowMap::pass(Point eye) const {
  const glm::mat4 shift = glm::translate(glm::mat4(1.0F), Vec3(facing(sun) * eye - centre));
  return {eye,
          glm::ortho(-radius, radius, -radius, radius, -shadow_depth, shadow_depth) * shift * glm::mat4(facing(sun)),
          true};
}

bool Lighting::DepthTarget::allocate(int width, int height) const {
  bind_smooth_texture(texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, width, height, 0, GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
  glBindTexture(GL_TEXTURE_2D, 0);
  GLint bound = 0;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture.name(), 0);
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
  const bool complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
  glBindFramebuffer(GL_FRAMEBUFFER, bound);
  return complete;
}

Result<> Lighting::build(const Quality& quality) {
  quality_ = quality;
  prelude_ = std::string("#version 330 core\n#define SOFT_SHADOWS ") + (quality.soft_shadows ? "1" : "0") +
             std::string(lighting_source);
  const int size = quality.shadow_size;
  if (!shadow_maps_.allocate(2 * size, size) || !far_level_.allocate(size, size)) {
    return fail("the OpenGL driver cannot make shadow maps of size " + std::to_string(size));
  }
  return sky_.build(prelude_, sky_vertex, sky_fragment);
}

Result<> Lighting::build_surface(SurfacePrograms& programs, std::string_view vertex, std::string_view fragment) const {
  if (auto built = programs.lit.build(prelude_, vertex, fragment); !built) return built;
  programs.lit.use();
  programs.lit.set("shadow_maps", shadow_unit);
  programs.lit.bind_block("Lighting", lighting_binding);
  return programs.depth.build(prelude_, vertex, "void main() {}");
}

// Leaves the shadow maps bound.
void Lighting::draw_far_level(const ShadowMap& map, Point eye, const Casters& level) {
  const int size = quality_.shadow_size;
  glBindFramebuffer(GL_FRAMEBUFFER, far_level_.framebuffer.name());
  if (kept_far_map_ != map) {
    glViewport(0, 0, size, size);
    glClear(GL_DEPTH_BUFFER_BIT);
    level(map.pass(eye));
    kept_far_map_ = map;
  }
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, shadow_maps_.framebuffer.name());
  glClear(GL_DEPTH_BUFFER_BIT);
  glBlitFramebuffer(0, 0, size, size, size, 0, 2 * size, size, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

void Lighting::cast_shadows(const Frame& frame, const Casters& level, const Casters& figures) {
  const int size = quality_.shadow_size;
  const Camera& camera = frame.camera;
  const Vec3 sun = unit_or(frame.sun, world_up);
  const float radius = near_map_radius(camera);
  const double texel = 2.0 * radius / size;
  const ShadowMap near_map(camera.target, sun, radius, texel);
  const ShadowMap far_map(camera.target, sun, radius * far_map_ratio,
                          texel * far_map_ratio * std::ceil(size * far_map_step));
  const Pass near_pass = near_map.pass(camera.eye);
  const Pass far_pass = far_map.pass(camera.eye);
  const Uniforms uniforms{.to_shadow = {near_pass.to_clip, far_pass.to_clip},
                          .sun = {sun, glm::distance(camera.eye, camera.target)},
                          .shadow_texels = {texel, texel * far_map_ratio, size, 0}};
  glEnable(GL_DEPTH_CLAMP);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(1, 2);
  draw_far_level(far_map, camera.eye, level);
  glViewport(size, 0, size, size);
  figures(far_pass);
  glViewport(0, 0, size, size);
  figures(near_pass);
  level(near_pass);
  glDisable(GL_POLYGON_OFFSET_FILL);
  glDisable(GL_DEPTH_CLAMP);
  glBindBufferBase(GL_UNIFORM_BUFFER, lighting_binding, uniforms_.name());
  glBufferData(GL_UNIFORM_BUFFER, sizeof uniforms, &uniforms, GL_STREAM_DRAW);
  glActiveTexture(GL_TEXTURE0 + shadow_unit);
  glBindTexture(GL_TEXTURE_2D, shadow_maps_.texture.name());
  glActiveTexture(GL_TEXTURE0);
}

void Lighting::draw_sky(const Pass& pass) const {
  sky_.use();
  sky_.set("from_clip", glm::inverse(pass.to_clip));
  glBindVertexArray(no_vertices_.name());
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace traceur::render
