// A bounding volume hierarchy over a mesh's triangles.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "traceur/core/math.hpp"

namespace traceur {

class BoxTree {
 public:
  static constexpr unsigned leaf_size = 8;

  struct Bounds {
    Vec3 low;
    Vec3 high;

    bool overlaps(const Bounds& other) const {
      const Vec3 apart = glm::max(low - other.high, other.low - high);
      return glm::max(glm::max(apart.x, apart.y), apart.z) <= 0;
    }
  };

  /// `order` receives the indices of `items`, which are finite, as the leaves list them.
  BoxTree(std::span<const Bounds> items, std::vector<std::uint32_t>& order);

  /// Calls `visit(first, count)`, a run of places in `order`, for each leaf that overlaps `box`, until it returns
  /// false.
  template <typename Visit>
  bool search(const Bounds& box, Visit&& visit) const {
    for (std::size_t i = 0; i < nodes_.size();) {
      const Node& node = nodes_[i];
      const bool nearby = node.bounds.overlaps(box);
      if (nearby && node.count != 0 && !visit(node.link, node.count)) return false;
      i = nearby || node.count != 0 ? i + 1 : node.link;
    }
    return true;
  }

  /// The same for each leaf that `entry` accepts, nearer ones first. `entry(bounds)` gives how soon a box is met, or
  /// infinity if it is not; `wanted(that)` says whether it still matters.
  template <typename Entry, typename Wanted, typename Visit>
  bool search_in_order(const Entry& entry, const Wanted& wanted, const Visit& visit, std::size_t at = 0) const {
    if (nodes_.empty()) return true;
    if (nodes_[at].count != 0) return visit(nodes_[at].link, nodes_[at].count);
    std::size_t first = at + 1;
    std::size_t second = nodes_[first].count != 0 ? first + 1 : nodes_[first].link;
    auto sooner = entry(nodes_[first].bounds);
    auto later = second < nodes_[at].link ? entry(nodes_[second].bounds) : INFINITY;
    if (later < sooner) {
      std::swap(first, second);
      std::swap(sooner, later);
    }
    return (!wanted(sooner) || search_in_order(entry, wanted, visit, first)) &&
           (!wanted(later) || search_in_order(entry, wanted, visit, second));
  }

 private:
  /// Nodes are in depth-first order, so a search needs no stack.
  struct Node {
    Bounds bounds;
    /// For a leaf, its first item; for a branch, the node after its last descendant.
    std::uint32_t link;
    /// Items in a leaf; 0 for a branch.
    std::uint32_t count;
  };

  struct Builder;

  std::vector<Node> nodes_;
};

}  // namespace traceur
