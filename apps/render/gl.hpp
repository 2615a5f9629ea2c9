// Owners of OpenGL objects.
#pragma once

#include <epoxy/gl.h>

#include <glm/mat4x4.hpp>
#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>

#include "traceur/core/debug_draw.hpp"
#include "traceur/core/result.hpp"

namespace traceur::render {

enum class GlKind : std::uint8_t { buffer, vertex_array, texture, framebuffer, renderbuffer, program };

class GlObject {
 public:
  explicit GlObject(GlKind kind);
  GlObject(GlObject&& other) noexcept : kind_(other.kind_), name_(std::exchange(other.name_, 0)) {}
  GlObject& operator=(GlObject&& other) noexcept {
    std::swap(kind_, other.kind_);
    std::swap(name_, other.name_);
    return *this;
  }
  ~GlObject();

  GLuint name() const { return name_; }

 private:
  GlKind kind_;
  GLuint name_ = 0;
};

class Program {
 public:
  /// Each stage is `prelude` followed by its own source.
  Result<> build(std::string_view prelude, std::string_view vertex, std::string_view fragment);

  void use() const { glUseProgram(object_.name()); }
  /// These need the program to be in use.
  void set(const char* name, int value) const { glUniform1i(find(name), value); }
  void set(const char* name, float value) const { glUniform1f(find(name), value); }
  void set(const char* name, glm::vec2 value) const { glUniform2fv(find(name), 1, &value.x); }
  void set(const char* name, glm::vec3 value) const { glUniform3fv(find(name), 1, &value.x); }
  void set(const char* name, glm::vec4 value) const { glUniform4fv(find(name), 1, &value.x); }
  void set(const char* name, const glm::mat4& value) const { glUniformMatrix4fv(find(name), 1, GL_FALSE, &value[0].x); }
  /// Does nothing if the program has no such block.
  void bind_block(const char* name, GLuint binding) const;

 private:
  GLint find(const char* name) const { return glGetUniformLocation(object_.name(), name); }
  GlObject object_{GlKind::program};
};

/// Vertices, whose attributes take the locations 0, 1, 2... and reach the shader as floats.
class VertexArray {
 public:
  struct Attribute {
    int count;
    GLenum type;
    std::size_t offset;
  };
  VertexArray(std::size_t stride, std::initializer_list<Attribute> attributes);

  void upload(std::span<const std::byte> vertices, GLenum usage) const;
  void upload_indices(std::span<const std::uint32_t> indices) const;
  void bind() const { glBindVertexArray(array_.name()); }

 private:
  GlObject array_{GlKind::vertex_array};
  GlObject vertices_{GlKind::buffer};
  GlObject indices_{GlKind::buffer};
};

/// Binds `texture`, and makes it filtered and clamped.
void bind_smooth_texture(const GlObject& texture);

/// Red, green and blue from 0 to 1, still in sRGB.
inline Vec3 channels_of(Colour colour) {
  return Vec3((colour >> 16U) & 0xFFU, (colour >> 8U) & 0xFFU, colour & 0xFFU) / 255.0F;
}

}  // namespace traceur::render
