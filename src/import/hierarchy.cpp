#include "import/hierarchy.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

namespace traceur::io {
namespace {

Vec3 between(Vec3 a, Vec3 b, float share) { return glm::mix(a, b, share); }
// At an even rate, since a door or a turntable may have keys a quarter of a turn apart.
Quat between(Quat a, Quat b, float share) {
  const float cosine = glm::dot(a, b);
  const float angle = acos_degrees(std::abs(cosine));
  const auto weight = [angle](float part) { return angle < 1 ? part : sin_degrees(angle * part); };
  return glm::normalize(a * weight(1 - share) + b * (cosine < 0 ? -weight(share) : weight(share)));
}

template <typename T>
T value_at(const std::vector<Key<T>>& keys, double time, T otherwise) {
  if (keys.empty()) return otherwise;
  const auto after = std::ranges::upper_bound(keys, time, {}, &Key<T>::time);
  if (after == keys.begin()) return keys.front().value;
  const Key<T>& before = *(after - 1);
  if (after == keys.end()) return before.value;
  return between(before.value, after->value, static_cast<float>((time - before.time) / (after->time - before.time)));
}

NodeFrame in_model_space(const Hierarchy& hierarchy, NodeFrame locals) {
  for (std::size_t i = 0; i < locals.size(); ++i) {
    if (const int parent = hierarchy.nodes[i].parent; parent != no_joint) locals[i] = locals[parent] * locals[i];
  }
  return locals;
}

NodeFrame each_node(const Hierarchy& hierarchy, glm::dmat4 Node::*transform) {
  NodeFrame frame;
  frame.reserve(hierarchy.nodes.size());
  for (const Node& node : hierarchy.nodes) frame.push_back(node.*transform);
  return frame;
}

}  // namespace

Quat rotation_of(const glm::dmat4& matrix) {
  const glm::dvec3 y = glm::normalize(glm::dvec3(matrix[1]));
  const glm::dvec3 x = glm::normalize(glm::cross(y, glm::dvec3(matrix[2])));
  const Quat rotation(glm::normalize(glm::quat_cast(glm::dmat3(x, y, glm::cross(x, y)))));
  return is_finite(x) ? rotation : Quat(1, 0, 0, 0);
}

Vec3 scale_of(const glm::dmat4& matrix) {
  return {glm::length(matrix[0]) * (glm::determinant(matrix) < 0 ? -1 : 1), glm::length(matrix[1]),
          glm::length(matrix[2])};
}

int find_node(const Hierarchy& hierarchy, std::string_view name) {
  int found = no_joint;
  for (int i = 0; i < std::ssize(hierarchy.nodes); ++i) {
    if (hierarchy.nodes[i].name == name && (found == no_joint || hierarchy.nodes[found].has_mesh())) found = i;
  }
  return found;
}

NodeFrame rest_frame(const Hierarchy& hierarchy) {
  return in_model_space(hierarchy, each_node(hierarchy, &Node::rest));
}

NodeFrame bind_frame(const Hierarchy& hierarchy) { return each_node(hierarchy, &Node::bind); }

glm::dmat4 sample_track(const Node& node, const Track& track, double time) {
  const Quat rotation = value_at(track.rotations, time, track.rotations.empty() ? rotation_of(node.rest) : Quat());
  const Vec3 scale = value_at(track.scales, time, scale_of(node.rest));
  glm::dmat4 local = glm::scale(glm::mat4_cast(glm::dquat(rotation)), glm::dvec3(scale));
  local[3] = track.positions.empty() ? node.rest[3] : glm::dvec4(value_at(track.positions, time, Vec3()), 1);
  return local;
}

NodeFrame sample_frame(const Hierarchy& hierarchy, const Take& take, double time) {
  NodeFrame locals = each_node(hierarchy, &Node::rest);
  for (const Track& track : take.tracks) locals[track.node] = sample_track(hierarchy.nodes[track.node], track, time);
  return in_model_space(hierarchy, std::move(locals));
}

std::vector<double> sample_times(std::span<const Track> tracks) {
  // The chord of such an arc strays from it by under a thousandth of its radius.
  constexpr float arc_degrees = 5;
  std::vector<double> times;
  for (const Track& track : tracks) {
    for (const Key<Vec3>& key : track.positions) times.push_back(key.time);
    for (const Key<Vec3>& key : track.scales) times.push_back(key.time);
    for (const Key<Quat>& key : track.rotations) {
      const Key<Quat>& before = &key == track.rotations.data() ? key : *(&key - 1);
      const float parts = std::ceil(2 * acos_degrees(std::abs(glm::dot(before.value, key.value))) / arc_degrees);
      for (float part = 1; part < parts; ++part) times.push_back(std::lerp(before.time, key.time, part / parts));
      times.push_back(key.time);
    }
  }
  std::erase_if(times, [](double time) { return !std::isfinite(time); });
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

}  // namespace traceur::io
