// A dynamic AABB tree, for the broad phase of a Scene. Any number of threads may search one that none is changing.
#pragma once

#include <array>
#include <cstdint>

#include "traceur/core/math.hpp"
#include "traceur/core/memory.hpp"

namespace traceur {

/// Items are small whole numbers. The order of a search depends on the tree's history, so it must not reach a result.
class BodyTree {
 public:
  explicit BodyTree(Allocator* host = nullptr) : nodes_(host), leaves_(host) {}

  /// Makes room for the items below `count`, so that set() need not allocate.
  void reserve(std::size_t count);
  /// Adds `item`, or moves it.
  void set(std::uint32_t item, const Box& box);
  void remove(std::uint32_t item);
  void clear();
  /// Exactly round every item.
  Box bounds() const { return root_ == none ? Box{} : nodes_[root_].box; }

  /// Calls `visit(item)` for each item whose box is `nearby`, until it returns false.
  template <typename Near, typename Visit>
  bool search_where(const Near& nearby, const Visit& visit) const {
    // A balanced tree of 2^32 items is not as deep as this.
    std::array<std::uint32_t, 64> waiting;
    std::size_t count = 0;
    if (root_ != none) waiting[count++] = root_;
    while (count != 0) {
      const Node& node = nodes_[waiting[--count]];
      if (!nearby(node.box)) continue;
      if (node.height == 0) {
        if (!visit(node.children[0])) return false;
      } else {
        for (const std::uint32_t child : node.children) waiting[count++] = child;
      }
    }
    return true;
  }

  template <typename Visit>
  bool search(const Box& box, const Visit& visit) const {
    return search_where([&](const Box& other) { return overlap(box, other); }, visit);
  }

 private:
  static constexpr std::uint32_t none = ~0U;

  struct Node {
    Box box;
    /// For a spare node, the next spare one.
    std::uint32_t parent = none;
    /// A leaf holds its item in the first.
    std::array<std::uint32_t, 2> children{none, none};
    /// 0 for a leaf.
    std::uint32_t height = 0;
  };
  struct Leaf {
    std::uint32_t node = none;
    /// A corner of its box when its neighbours were chosen.
    Point filed_at{0.0};
  };

  std::uint32_t add_node(const Node& node);
  void release(std::uint32_t node);
  std::uint32_t best_sibling(const Box& box) const;
  void put_in_place_of(std::uint32_t old, std::uint32_t node);
  void fit(std::uint32_t node);
  std::uint32_t balanced(std::uint32_t node);
  void repair_from(std::uint32_t node);

  Vector<Node> nodes_;
  Vector<Leaf> leaves_;
  std::uint32_t root_ = none;
  std::uint32_t spare_ = none;
};

}  // namespace traceur
