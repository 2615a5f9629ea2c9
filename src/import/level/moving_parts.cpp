// Turns the keys of a lift, a door or a turntable into a BodyTrack.
#include <fmt/format.h>

#include <algorithm>

#include "import/level/nodes.hpp"

namespace traceur::io {
namespace {

// Metres and degrees of difference that nobody would see.
constexpr double unseen_distance = 5e-4;
constexpr double unseen_angle = 0.02;

bool moves(const Track& track) {
  const auto changes = [](const auto& keys) {
    return std::ranges::any_of(keys, [&](const auto& key) { return glm::length(key.value - keys[0].value) > 1e-5F; });
  };
  return changes(track.positions) || changes(track.rotations) || changes(track.scales);
}

/// What moves one node.
struct Motion {
  const Take* take = nullptr;
  const Track* track = nullptr;
};

Motion motion_of(LevelSource& source, int node) {
  Motion found;
  for (const Take& take : source.model.takes) {
    const auto track = std::ranges::find(take.tracks, node, &Track::node);
    if (track == take.tracks.end() || !moves(*track)) continue;
    if (found.take != nullptr) {
      source.warnings.push_back(fmt::format("several clips move {}, and it plays only the first, {}",
                                            excerpt(source.nodes[node].name()), excerpt(found.take->name)));
      break;
    }
    found = {&take, &*track};
  }
  return found;
}

Point angles_of(const BodyKey& key) { return {key.yaw, key.pitch, key.roll}; }

// The yaw, pitch and roll of a rotation that are nearest to `before`, so that they count whole turns.
Point continued_angles(const glm::dmat3& turn, Point before) {
  const auto angle = [](double y, double x) { return glm::degrees(std::atan2(y, x)); };
  const double level = std::hypot(turn[2].x, turn[2].z);
  const double pitch = angle(-turn[2].y, level);
  Point first(angle(turn[2].x, turn[2].z), pitch, angle(turn[0].y, turn[1].y));
  // On end, yaw and roll turn about one axis.
  if (level < 1e-3) first = {angle(-turn[0].z, turn[0].x) + (pitch > 0 ? before.z : -before.z), pitch, before.z};
  const auto unwrapped = [&](Point angles) { return angles + glm::round((before - angles) / 360.0) * 360.0; };
  const Point second = unwrapped({first.x + 180, 180 - first.y, first.z + 180});
  first = unwrapped(first);
  return glm::distance(first, before) <= glm::distance(second, before) ? first : second;
}

// Ramer-Douglas-Peucker, since exporters write a key on every frame. Marks those between the two ends that are needed.
void keep_needed(std::span<const BodyKey> keys, std::vector<bool>& kept) {
  for (std::vector<std::pair<std::size_t, std::size_t>> pending{{0, keys.size() - 1}}; !pending.empty();) {
    const auto [first, last] = pending.back();
    pending.pop_back();
    kept[first] = kept[last] = true;
    double worst = 1;
    std::size_t split = first;
    for (std::size_t i = first + 1; i < last; ++i) {
      const double share = (keys[i].at - keys[first].at) / (keys[last].at - keys[first].at);
      const double error = std::max(
          glm::distance(keys[i].position, glm::mix(keys[first].position, keys[last].position, share)) / unseen_distance,
          glm::distance(angles_of(keys[i]), glm::mix(angles_of(keys[first]), angles_of(keys[last]), share)) /
              unseen_angle);
      if (error > worst) std::tie(worst, split) = std::pair(error, i);
    }
    if (split != first) pending.insert(pending.end(), {{first, split}, {split, last}});
  }
}

bool ends_where_it_begins(std::span<const BodyKey> keys) {
  const Point turned = angles_of(keys.back()) - angles_of(keys.front());
  return glm::distance(keys.back().position, keys.front().position) < 20 * unseen_distance &&
         glm::length(turned - glm::round(turned / 360.0) * 360.0) < 20 * unseen_angle;
}

}  // namespace

BodyTrack track_of(LevelSource& source, std::size_t node) {
  std::vector<std::pair<int, Motion>> chain;
  std::vector<double> times;
  for (auto at = static_cast<int>(node); at != no_joint; at = source.model.nodes[at].parent) {
    const Motion motion = chain.emplace(chain.begin(), at, motion_of(source, at))->second;
    if (motion.track == nullptr) continue;
    for (const double time : sample_times({motion.track, 1})) times.push_back(motion.take->start + time);
  }
  if (times.empty()) return {};
  std::ranges::sort(times);
  // Blender's timeline starts at frame 1, and a loop must not pause for that.
  constexpr double first_frame = 0.05;
  const double start = times.front() <= first_frame ? times.front() : 0;

  const LevelNode& owner = source.nodes[node];
  std::vector<BodyKey> keys;
  bool is_scaled = false;
  for (const double time : times) {
    if (!keys.empty() && time - start < keys.back().at + 1e-5) continue;
    glm::dmat4 now = correction(source.file);
    for (const auto& [index, motion] : chain) {
      const Node& link = source.model.nodes[index];
      now *= motion.track == nullptr ? link.rest : sample_track(link, *motion.track, time - motion.take->start);
    }
    is_scaled = is_scaled || glm::length(scale_of(now) / scale_of(owner.transform) - 1.0F) > 0.01F;
    const glm::dquat turn(rotation_of(now) * glm::conjugate(rotation_of(owner.transform)));
    const Point angles = continued_angles(glm::mat3_cast(turn), keys.empty() ? Point(0.0) : angles_of(keys.back()));
    keys.push_back({time - start, Point(now[3]), angles.x, angles.y, angles.z});
    if (!(glm::length(keys.back().position) <= MeshScene::max_coordinate)) {
      source.refuse(owner, "a key must be within 10,000 km of the origin");
    }
  }
  if (is_scaled) source.warnings.push_back(fmt::format("the keys that scale {} are ignored", excerpt(owner.name())));

  using enum LevelNode::Playback;
  BodyTrack track{.loop = owner.playback == loop || (owner.playback == loop_if_closed && ends_where_it_begins(keys))};
  std::vector<bool> kept(keys.size());
  keep_needed(keys, kept);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (kept[i]) track.keys.push_back(keys[i]);
  }
  return track;
}

void warn_of_unplayed_keys(LevelSource& source) {
  // Whether a mesh that stays fixed is at or below each node, or is moved by it as a joint.
  std::vector<bool> bears_mesh(source.nodes.size());
  for (const LevelNode& node : source.nodes) {
    if (node.source->skin < 0) continue;
    for (const SkinJoint& joint : source.model.skins[node.source->skin]) bears_mesh[joint.node] = true;
  }
  for (std::size_t i = source.nodes.size(); i-- > 1;) {
    const LevelNode& node = source.nodes[i];
    if (node.triangles > 0 && node.mover == 0 && (node.collides || node.drawn)) bears_mesh[i] = true;
    if (bears_mesh[i]) bears_mesh[node.source->parent] = true;
  }
  std::vector<int> keyed;
  for (const Take& take : source.model.takes) {
    for (const Track& track : take.tracks) {
      const bool is_meant = source.model.nodes[track.node].properties.contains("traceur_moving");
      if (!bears_mesh[track.node] || is_meant || !moves(track)) continue;
      keyed.push_back(track.node);
      bears_mesh[track.node] = false;
    }
  }
  if (keyed.empty()) return;
  source.warnings.push_back(fmt::format(
      R"(the keys of {}{} are not played; to make a moving body of a node, end its name with "-moving")",
      excerpt(source.nodes[keyed[0]].name()), keyed.size() > 1 ? fmt::format(" and {} more", keyed.size() - 1) : ""));
}

}  // namespace traceur::io
