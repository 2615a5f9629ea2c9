#include "render/gl.hpp"

#include <array>
#include <string>

namespace traceur::render {
namespace {

using Log = std::array<char, 1024>;

Result<> attach(GLuint program, GLenum stage, std::string_view prelude, std::string_view body) {
  const std::string source = std::string(prelude) + std::string(body);
  const char* text = source.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  GLint compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  Log log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glAttachShader(program, shader);
  glDeleteShader(shader);
  if (compiled == 0) return fail(std::string("the OpenGL driver cannot compile a shader: ") + log.data());
  return {};
}

}  // namespace

GlObject::GlObject(GlKind kind) : kind_(kind) {
  switch (kind) {
    case GlKind::buffer:
      glGenBuffers(1, &name_);
      break;
    case GlKind::vertex_array:
      glGenVertexArrays(1, &name_);
      break;
    case GlKind::texture:
      glGenTextures(1, &name_);
      break;
    case GlKind::framebuffer:
      glGenFramebuffers(1, &name_);
      break;
    case GlKind::renderbuffer:
      glGenRenderbuffers(1, &name_);
      break;
    case GlKind::program:
      name_ = glCreateProgram();
      break;
  }
}

GlObject::~GlObject() {
  if (name_ == 0) return;
  switch (kind_) {
    case GlKind::buffer:
      glDeleteBuffers(1, &name_);
      break;
    case GlKind::vertex_array:
      glDeleteVertexArrays(1, &name_);
      break;
    case GlKind::texture:
      glDeleteTextures(1, &name_);
      break;
    case GlKind::framebuffer:
      glDeleteFramebuffers(1, &name_);
      break;
    case GlKind::renderbuffer:
      glDeleteRenderbuffers(1, &name_);
      break;
    case GlKind::program:
      glDeleteProgram(name_);
      break;
  }
}

Result<> Program::build(std::string_view prelude, std::string_view vertex, std::string_view fragment) {
  const GLuint program = object_.name();
  if (auto done = attach(program, GL_VERTEX_SHADER, prelude, vertex); !done) return done;
  if (auto done = attach(program, GL_FRAGMENT_SHADER, prelude, fragment); !done) return done;
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked != 0) return {};
  Log log{};
  glGetProgramInfoLog(program, log.size(), nullptr, log.data());
  return fail(std::string("the OpenGL driver cannot link a shader: ") + log.data());
}

void Program::bind_block(const char* name, GLuint binding) const {
  const GLuint index = glGetUniformBlockIndex(object_.name(), name);
  if (index != GL_INVALID_INDEX) glUniformBlockBinding(object_.name(), index, binding);
}

VertexArray::VertexArray(std::size_t stride, std::initializer_list<Attribute> attributes) {
  bind();
  glBindBuffer(GL_ARRAY_BUFFER, vertices_.name());
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
  GLuint location = 0;
  for (const Attribute& attribute : attributes) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location++, attribute.count, attribute.type, GL_FALSE, static_cast<GLsizei>(stride),
                          reinterpret_cast<const void*>(attribute.offset));
  }
}

void VertexArray::upload(std::span<const std::byte> vertices, GLenum usage) const {
  glBindBuffer(GL_ARRAY_BUFFER, vertices_.name());
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size()), vertices.data(), usage);
}

void VertexArray::upload_indices(std::span<const std::uint32_t> indices) const {
  bind();
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size_bytes()), indices.data(), GL_STATIC_DRAW);
}

void bind_smooth_texture(const GlObject& texture) {
  glBindTexture(GL_TEXTURE_2D, texture.name());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

}  // namespace traceur::render
