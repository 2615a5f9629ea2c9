// A world's volumes, and which of them a capsule touches.
#pragma once

#include <glm/mat3x3.hpp>

#include "traceur/core/memory.hpp"
#include "traceur/traversal/path.hpp"
#include "traceur/traversal/volume.hpp"

namespace traceur {

struct Volume {
  /// Its generation stays when the volume is removed, so that the next one's differs.
  VolumeId id;
  bool present = false;
  VolumeDef def;
  /// Its own axes, in the world.
  glm::mat3 axes{1.0F};
  Box bounds;
  /// For the entry of a path: which, and whether it is at the first point.
  PathId path;
  bool at_start = false;
};

/// A character is in this many at once, at most. It enters a further one when it has left one of those.
using VolumeList = InlineList<VolumeId, 64>;

/// `def` must be valid.
Volume make_volume(VolumeId id, const VolumeDef& def, PathId path, bool at_start);
bool touches(const Volume& volume, const WorldCapsule& capsule);

class VolumeSet {
 public:
  explicit VolumeSet(Allocator* host = nullptr) : volumes_(host), vacancies_(host), tree_(host) {}

  /// `def` must be valid.
  VolumeId add(const VolumeDef& def, PathId path = {}, bool at_start = false);
  /// `id` must be in the set.
  void remove(VolumeId id);
  /// Null for a stale handle.
  const Volume* find(VolumeId id) const;
  std::size_t size() const { return tree_.size(); }

  /// Call it after a change and before a query. It does not allocate.
  void index();
  /// Calls `visit` with each volume that touches `capsule`.
  template <typename Visitor>
  void for_each_touching(const WorldCapsule& capsule, const Visitor& visit) const {
    const Point margin(capsule.radius);
    const Box box{glm::min(capsule.a, capsule.b) - margin, glm::max(capsule.a, capsule.b) + margin};
    for_each_in(box, 0, tree_.size(), [&](const Volume& volume) {
      if (touches(volume, capsule)) visit(volume);
    });
  }
  /// Calls `visit` with each volume whose bounds meet `box`.
  template <typename Visitor>
  void for_each_in(const Box& box, const Visitor& visit) const {
    for_each_in(box, 0, tree_.size(), visit);
  }
  /// Calls `visit` with every volume. It needs no index.
  template <typename Visitor>
  void for_each(const Visitor& visit) const {
    for (const Volume& volume : volumes_) {
      if (volume.present) visit(volume);
    }
  }

 private:
  friend class SavedFields;

  /// The node in the middle of a range holds one volume, and the bounds of the whole range.
  struct Node {
    Box bounds;
    std::uint32_t volume = 0;
  };

  static bool meet(const Box& a, const Box& b) {
    return glm::all(glm::lessThanEqual(a.low, b.high)) && glm::all(glm::lessThanEqual(b.low, a.high));
  }
  template <typename Visitor>
  void for_each_in(const Box& box, std::size_t begin, std::size_t end, const Visitor& visit) const {
    const std::size_t middle = (begin + end) / 2;
    if (begin == end || !meet(box, tree_[middle].bounds)) return;
    for_each_in(box, begin, middle, visit);
    if (const Volume& volume = volumes_[tree_[middle].volume]; meet(box, volume.bounds)) visit(volume);
    for_each_in(box, middle + 1, end, visit);
  }
  void divide(std::size_t begin, std::size_t end);

  Vector<Volume> volumes_;
  Vector<std::uint32_t> vacancies_;
  Vector<Node> tree_;
  bool indexed_ = true;
};

}  // namespace traceur
