#include "traceur/collision/body_tree.hpp"

#include <algorithm>
#include <utility>

namespace traceur {
namespace {

// Metres. An item that has strayed further is given new neighbours; until then the boxes above it just stretch.
constexpr double stray = 1;

// Half the surface, which is what the chance of being searched grows with.
double cost_of(const Box& box) {
  const Point size = box.high - box.low;
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

}  // namespace

void BodyTree::reserve(std::size_t count) {
  nodes_.reserve(2 * count);
  leaves_.reserve(count);
}

void BodyTree::clear() {
  nodes_.clear();
  leaves_.clear();
  root_ = spare_ = none;
}

void BodyTree::set(std::uint32_t item, const Box& box) {
  if (item >= leaves_.size()) leaves_.resize(item + std::size_t{1});
  Leaf& leaf = leaves_[item];
  if (leaf.node != none && glm::distance(leaf.filed_at, box.low) < stray) {
    nodes_[leaf.node].box = box;
    repair_from(nodes_[leaf.node].parent);
    return;
  }
  remove(item);
  leaf = {add_node({box, none, {item, none}}), box.low};
  if (root_ == none) {
    root_ = leaf.node;
    return;
  }
  const std::uint32_t sibling = best_sibling(box);
  const std::uint32_t branch = add_node({box, none, {sibling, leaf.node}, 1});
  put_in_place_of(sibling, branch);
  nodes_[sibling].parent = nodes_[leaf.node].parent = branch;
  repair_from(branch);
}

void BodyTree::remove(std::uint32_t item) {
  if (item >= leaves_.size() || leaves_[item].node == none) return;
  const std::uint32_t leaf = std::exchange(leaves_[item].node, none);
  const std::uint32_t branch = nodes_[leaf].parent;
  release(leaf);
  if (branch == none) {
    root_ = none;
    return;
  }
  const std::uint32_t sibling = nodes_[branch].children[nodes_[branch].children[0] == leaf ? 1 : 0];
  put_in_place_of(branch, sibling);
  release(branch);
  repair_from(nodes_[sibling].parent);
}

std::uint32_t BodyTree::add_node(const Node& node) {
  if (spare_ == none) {
    nodes_.push_back(node);
    return static_cast<std::uint32_t>(nodes_.size() - 1);
  }
  const std::uint32_t place = std::exchange(spare_, nodes_[spare_].parent);
  nodes_[place] = node;
  return place;
}

void BodyTree::release(std::uint32_t node) { nodes_[node].parent = std::exchange(spare_, node); }

// Always a leaf, so that no height grows by more than one. At each branch it takes the side that would grow less, and
// of two that would not grow, the smaller.
std::uint32_t BodyTree::best_sibling(const Box& box) const {
  const auto growth = [&](std::uint32_t child) {
    const double grown = cost_of(joined(nodes_[child].box, box));
    return std::pair(nodes_[child].height == 0 ? grown : grown - cost_of(nodes_[child].box), grown);
  };
  std::uint32_t node = root_;
  while (nodes_[node].height != 0) {
    const auto [first, second] = nodes_[node].children;
    node = growth(first) <= growth(second) ? first : second;
  }
  return node;
}

void BodyTree::put_in_place_of(std::uint32_t old, std::uint32_t node) {
  const std::uint32_t parent = nodes_[node].parent = nodes_[old].parent;
  if (parent == none) {
    root_ = node;
  } else {
    nodes_[parent].children[nodes_[parent].children[0] == old ? 0 : 1] = node;
  }
}

void BodyTree::fit(std::uint32_t node) {
  const Node& first = nodes_[nodes_[node].children[0]];
  const Node& second = nodes_[nodes_[node].children[1]];
  nodes_[node].box = joined(first.box, second.box);
  nodes_[node].height = 1 + std::max(first.height, second.height);
}

// If one child is two taller than the other, it takes the node's place, and hands the node its own shorter child.
std::uint32_t BodyTree::balanced(std::uint32_t node) {
  const auto height = [this](std::uint32_t of, std::size_t side) { return nodes_[nodes_[of].children[side]].height; };
  const std::size_t tall = height(node, 1) > height(node, 0) ? 1 : 0;
  if (height(node, tall) < height(node, 1 - tall) + 2) return node;
  const std::uint32_t rising = nodes_[node].children[tall];
  const std::size_t low = height(rising, 1) < height(rising, 0) ? 1 : 0;
  const std::uint32_t handed = std::exchange(nodes_[rising].children[low], node);
  put_in_place_of(node, rising);
  nodes_[node].children[tall] = handed;
  nodes_[handed].parent = node;
  nodes_[node].parent = rising;
  fit(node);
  return rising;
}

void BodyTree::repair_from(std::uint32_t node) {
  for (; node != none; node = nodes_[node].parent) {
    node = balanced(node);
    fit(node);
  }
}

}  // namespace traceur
