#include <fmt/format.h>

#include <algorithm>

#include "import/gltf/document.hpp"

namespace traceur::io {
namespace {

// A Track is linear between its keys, so a step or a cubic spline is given more of them.
template <typename T>
std::vector<Key<T>> keys_of(const std::string& interpolation, std::span<const double> times, const Elements& values) {
  constexpr int most_parts = 8;
  constexpr double parts_a_second = 30;
  constexpr double held_share = 0.99;
  const bool cubic = interpolation == "CUBICSPLINE";
  // A cubic key is its tangent in, its value, and its tangent out.
  const auto at = [&](std::size_t key, std::size_t part) {
    glm::dvec4 value(0.0);
    std::copy_n(values[cubic ? 3 * key + part : key], values.width, &value.x);
    return value;
  };
  std::vector<Key<T>> keys;
  const auto add = [&](double time, glm::vec4 value) {
    if constexpr (std::is_same_v<T, Quat>) keys.push_back({time, Quat(value.w, Vec3(value))});
    if constexpr (std::is_same_v<T, Vec3>) keys.push_back({time, Vec3(value)});
  };
  for (std::size_t key = 0; key < times.size(); ++key) {
    add(times[key], at(key, 1));
    const double span = key + 1 < times.size() ? times[key + 1] - times[key] : 0;
    if (!(span > 0)) continue;
    if (interpolation == "STEP") add(times[key] + span * held_share, at(key, 1));
    const int parts = cubic ? static_cast<int>(std::min<double>(std::round(span * parts_a_second), most_parts)) : 0;
    for (int part = 1; part < parts; ++part) {
      const double t = static_cast<double>(part) / parts;
      const glm::dvec4 bend = t * (1 - t) * span * ((1 - t) * at(key, 2) - t * at(key + 1, 0));
      add(times[key] + span * t, glm::mix(at(key, 1), at(key + 1, 1), t * t * (3 - 2 * t)) + bend);
    }
  }
  return keys;
}

}  // namespace

void read_gltf_clips(GltfDocument& document, std::span<const int> nodes, Model& model) {
  for (const tinygltf::Animation& clip : document.gltf.animations) {
    document.enter("clip", clip.name, &clip - document.gltf.animations.data());
    std::map<int, Track> tracks;
    for (const tinygltf::AnimationChannel& channel : clip.channels) {
      const std::string& path = channel.target_path;
      if (path != "translation" && path != "rotation" && path != "scale") continue;
      if (channel.target_node < 0) continue;
      document.entry(document.gltf.nodes, "nodes", channel.target_node);
      const int node = nodes[channel.target_node];
      if (node == no_joint) continue;
      const tinygltf::AnimationSampler& sampler = document.entry(clip.samplers, "samplers", channel.sampler);
      const std::size_t width = path == "rotation" ? 4 : 3;
      const std::vector<double> times = document.elements(sampler.input, 1, 1).numbers;
      const Elements values = document.elements(sampler.output, width, width);
      if (times.empty() || values.size() != times.size() * (sampler.interpolation == "CUBICSPLINE" ? 3 : 1)) {
        document.refuse(fmt::format("a {} has {} times and {} values", path, times.size(), values.size()));
      }
      Track& track = tracks.try_emplace(node, Track{node}).first->second;
      if (path == "rotation") track.rotations = keys_of<Quat>(sampler.interpolation, times, values);
      if (path == "translation") track.positions = keys_of<Vec3>(sampler.interpolation, times, values);
      if (path == "scale") track.scales = keys_of<Vec3>(sampler.interpolation, times, values);
      document.count_numbers(sampler.interpolation == "LINEAR" ? 0 : 2 * values.numbers.size());
    }
    if (tracks.empty()) continue;
    Take& take = model.takes.emplace_back(Take{clip.name});
    for (auto& [node, track] : tracks) take.tracks.push_back(std::move(track));
  }
}

}  // namespace traceur::io
