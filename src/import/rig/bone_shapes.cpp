// Finds bones by the shape of the skeleton: two pairs of matching chains, joined by a trunk that goes on to a head.
#include <algorithm>
#include <tuple>

#include "import/rig/bone_search.hpp"
#include "traceur/pose/limbs.hpp"

namespace traceur::io {
namespace {

// The limbs are among this many of the largest pairs of chains, and this many of the largest chains of any one node.
constexpr std::size_t pairs_tried = 12;

// A way from a node down to a leaf.
struct Branch {
  std::vector<int> nodes;
  float length = 0;
};

struct Pair {
  int fork;
  std::array<Branch, 2> branches;
  float worth;
};

// For each node, the length of the longest way down from it.
std::vector<float> depths_of(const NodeTree& tree) {
  std::vector<float> depths(tree.size());
  for (int node = tree.size() - 1; node >= 0; --node) {
    for (const int child : tree.children[node]) {
      depths[node] = std::max(depths[node], depths[child] + tree.distance(node, child));
    }
  }
  return depths;
}

Branch branch_from(const NodeTree& tree, const std::vector<float>& depths, int start) {
  Branch branch{{start}, depths[start]};
  for (int node = start; !tree.children[node].empty(); branch.nodes.push_back(node)) {
    node = std::ranges::max(tree.children[node], {},
                            [&](int child) { return depths[child] + tree.distance(node, child); });
  }
  return branch;
}

std::vector<Pair> matching_pairs(const NodeTree& tree) {
  const std::vector<float> depths = depths_of(tree);
  std::vector<Pair> pairs;
  for (int fork = 0; fork < tree.size(); ++fork) {
    std::vector<int> starts = tree.children[fork];
    if (starts.size() < 2) continue;
    std::ranges::stable_sort(starts, std::greater(), [&](int node) { return depths[node]; });
    std::vector<Branch> branches;
    for (const int start : std::span(starts).first(std::min(starts.size(), pairs_tried))) {
      if (Branch branch = branch_from(tree, depths, start); branch.nodes.size() >= 3) branches.push_back(branch);
    }
    for (std::size_t i = 0; i < branches.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const auto likeness = [](float a, float b) { return std::min(a, b) / std::max({a, b, 1e-12F}); };
        const float lengths = likeness(branches[i].length, branches[j].length);
        const float mass = tree.masses[branches[i].nodes[0]];
        const float other_mass = tree.masses[branches[j].nodes[0]];
        if (lengths < 0.8F) continue;
        // Hair and skirts are long too, but bear less of the skin.
        const float worth =
            branches[i].length * lengths * lengths * likeness(mass, other_mass) * std::sqrt(std::sqrt(mass));
        pairs.push_back({fork, {branches[j], branches[i]}, worth});
      }
    }
  }
  std::ranges::stable_sort(pairs, std::greater(), &Pair::worth);
  pairs.resize(std::min(pairs.size(), pairs_tried));
  return pairs;
}

Vec3 middle_of(const NodeTree& tree, const Pair& pair, bool tips) {
  const auto place = [&](const Branch& branch) { return tree.places[tips ? branch.nodes.back() : branch.nodes[0]]; };
  return 0.5F * (place(pair.branches[0]) + place(pair.branches[1]));
}

bool could_be_legs_and_arms(const NodeTree& tree, const Pair& legs, const Pair& arms) {
  if (tree.is_within(legs.fork, arms.fork)) return false;
  if (std::ranges::any_of(legs.branches, [&](const Branch& leg) { return tree.is_within(arms.fork, leg.nodes[0]); })) {
    return false;
  }
  // The arms fork beside a neck, and the legs go away from them.
  const Vec3 hips = middle_of(tree, legs, false);
  const Vec3 trunk = unit_or(middle_of(tree, arms, false) - hips, Vec3(0.0F));
  return tree.children[arms.fork].size() > 2 &&
         glm::dot(unit_or(hips - middle_of(tree, legs, true), Vec3(0.0F)), trunk) > 0.5F;
}

// A limb's two bones are the longest neighbours in its branch. Twist joints may split them.
void place_limb(const NodeTree& tree, const Branch& branch, Limb limb, BoneMap& map) {
  constexpr float skipping = 0.8F;
  constexpr std::size_t most_joints = 12;
  const std::span nodes = std::span(branch.nodes).first(std::min(branch.nodes.size(), most_joints));
  const auto has_fingers = [&](int node) {
    return std::ranges::count_if(tree.children[node], [&](int child) { return !tree.children[child].empty(); }) > 1;
  };
  std::array<std::size_t, 3> best{0, 1, 2};
  float most = 0;
  for (std::size_t end = 2; end < nodes.size(); ++end) {
    for (std::size_t middle = 1; middle < end; ++middle) {
      for (std::size_t root = 0; root < middle; ++root) {
        float worth = std::min(tree.distance(nodes[root], nodes[middle]), tree.distance(nodes[middle], nodes[end]));
        for (std::size_t skipped = 2; skipped < end - root; ++skipped) worth *= skipping;
        // A shin points the way of its leg, and a foot does not.
        const auto way_from = [&](std::size_t from) {
          return unit_or(tree.places[nodes[end]] - tree.places[nodes[from]], world_up);
        };
        const float in_line = glm::dot(way_from(root), way_from(end - 1));
        if (is_leg(limb)) worth *= in_line * in_line * in_line;
        if (!is_leg(limb) && has_fingers(nodes[end])) worth *= 1.5F;
        if (worth > most) std::tie(most, best) = std::pair(worth, std::array{root, middle, end});
      }
    }
  }
  const Chain chain = chain_of(limb);
  map[chain.root] = nodes[best[0]];
  map[chain.middle] = nodes[best[1]];
  map[chain.end] = nodes[best[2]];
  if (is_leg(limb) && best[2] + 1 < nodes.size()) map[toes_of(static_cast<std::size_t>(limb))] = nodes[best[2] + 1];
  if (!is_leg(limb) && best[0] > 0) map[bone_parents[chain.root]] = nodes[best[0] - 1];
}

Vec3 middle_of(const NodeTree& tree, const BoneMap& map, Bone left, Bone right) {
  return 0.5F * (tree.places[map[left]] + tree.places[map[right]]);
}

class TrunkFinder {
 public:
  TrunkFinder(const NodeTree& tree, const BoneMap& map)
      : tree_(tree),
        map_(map),
        hips_(middle_of(tree, map, Bone::thigh_l, Bone::thigh_r)),
        shoulders_(middle_of(tree, map, Bone::upper_arm_l, Bone::upper_arm_r)),
        across_(tree.places[map[Bone::upper_arm_l]] - shoulders_) {}

  BoneMap find() {
    if (map_[Bone::pelvis] == no_joint) map_[Bone::pelvis] = find_pelvis();
    if (map_[Bone::head] == no_joint) map_[Bone::head] = find_head();
    if (map_[Bone::head] == no_joint) return map_;
    std::vector<int> back;
    for (int node = tree_.nodes[map_[Bone::head]].parent;
         node != no_joint && !tree_.is_within(map_[Bone::pelvis], node); node = tree_.nodes[node].parent) {
      back.insert(back.begin(), node);
    }
    // The chest is what the arms hang from, unless they hang from the neck or from something else.
    const auto fork = std::ranges::find(back, tree_.common_ancestor(map_[Bone::upper_arm_l], map_[Bone::head]));
    const auto above = std::ranges::find_if(back, [&](int node) { return height_of(node) > 0.97F; });
    const bool is_chest = fork != back.end() && (fork + 1 != back.end() || fork < above);
    const auto chest = is_chest || above == back.begin() ? fork : above - 1;
    if (chest == back.end()) return map_;
    map_[Bone::chest] = *chest;
    map_[Bone::spine] = nearest({back.begin(), chest}, 0.45F * height_of(*chest));
    map_[Bone::neck] = nearest({chest + 1, back.end()}, 1.1F);
    return map_;
  }

 private:
  // 0 at the hips and 1 at the shoulders.
  float height_of(int node) const {
    const Vec3 trunk = shoulders_ - hips_;
    return glm::dot(tree_.places[node] - hips_, trunk) / std::max(glm::dot(trunk, trunk), 1e-20F);
  }
  bool is_central(int node) const {
    return std::abs(glm::dot(tree_.places[node] - shoulders_, across_)) < 0.15F * glm::dot(across_, across_);
  }
  bool is_free(int node) const { return std::ranges::count(map_, node) == 0; }

  int nearest(std::span<const int> nodes, float height) const {
    if (nodes.empty()) return no_joint;
    return std::ranges::min(nodes, {}, [&](int node) { return std::abs(height_of(node) - height); });
  }

  // What the legs hang from; or if that is a control, the bone of the skin that is nearest to the hips.
  int find_pelvis() const {
    const int fork = tree_.common_ancestor(map_[Bone::thigh_l], map_[Bone::thigh_r]);
    const bool is_near = std::abs(height_of(fork)) < 0.5F;
    if (!tree_.has_skin || (is_near && tree_.nodes[fork].weight > 0)) return fork;
    int best = fork;
    float least = 0.3F * glm::distance(hips_, shoulders_);
    for (int node = 0; node < tree_.size(); ++node) {
      const float distance = glm::distance(tree_.places[node], hips_);
      if (tree_.nodes[node].weight == 0 || !is_central(node) || !is_free(node) || distance >= least) continue;
      // The first bone of the back is not the pelvis, if the fork bears it.
      if (is_near && tree_.nodes[node].parent == fork) continue;
      std::tie(best, least) = std::pair(node, distance);
    }
    return best;
  }

  // Up the middle from the shoulders: the joint with most of the skin, or with no skin the last but a leaf.
  int find_head() const {
    std::vector<int> column;
    for (int node = 0; node < tree_.size(); ++node) {
      const bool bears_arms = tree_.is_within(map_[Bone::upper_arm_l], node);
      if (bears_arms || tree_.masses[node] == 0 || !is_central(node) || !is_free(node) || height_of(node) < 0.95F)
        continue;
      if (tree_.has_skin || column.empty() || tree_.nodes[node].parent == column.back()) column.push_back(node);
    }
    if (column.empty()) return no_joint;
    if (tree_.has_skin) {
      // Hair and a jaw may have more of it, but hang from the head. A neck may have as much, but only leads up to it.
      const auto weight = [&](int node) { return tree_.nodes[node].weight; };
      const float most = weight(std::ranges::max(column, {}, weight));
      int head = *std::ranges::find_if(column, [&](int node) { return weight(node) >= 0.6F * most; });
      for (const int node : column) {
        const bool leads_up = head == column.front() && tree_.nodes[node].parent == head &&
                              tree_.children[head].size() == 1 && height_of(node) > height_of(head);
        if (leads_up && weight(node) >= 0.3F * most) head = node;
      }
      return head;
    }
    const auto forks = std::ranges::find_if(column, [&](int node) { return tree_.children[node].size() > 1; });
    return forks != column.end() ? *forks : column[column.size() - (column.size() > 2 ? 2 : 1)];
  }

  const NodeTree& tree_;
  BoneMap map_;
  Vec3 hips_;
  Vec3 shoulders_;
  // From between the shoulders to the left one.
  Vec3 across_;
};

}  // namespace

NodeTree::NodeTree(const Hierarchy& hierarchy, const NodeFrame& frame)
    : nodes(hierarchy.nodes), masses(nodes.size()), children(nodes.size()), ends_(nodes.size()) {
  has_skin = std::ranges::any_of(nodes, [](const Node& node) { return node.weight > 0; });
  for (const glm::dmat4& transform : frame) places.emplace_back(transform[3]);
  for (int node = size() - 1; node >= 0; --node) {
    masses[node] += has_skin ? nodes[node].weight : 1;
    ends_[node] = std::max(ends_[node], node + 1);
    const int parent = nodes[node].parent;
    if (parent == no_joint) continue;
    masses[parent] += masses[node];
    ends_[parent] = std::max(ends_[parent], ends_[node]);
    if (masses[node] > 0) children[parent].push_back(node);
  }
  for (std::vector<int>& list : children) std::ranges::reverse(list);
}

int NodeTree::common_ancestor(int a, int b) const {
  while (!is_within(b, a)) a = nodes[a].parent;
  return a;
}

Vec3 feet_point(const NodeTree& tree, const BoneMap& map, Vec3 up, std::span<const RigDefinition::SkinPoint> skin) {
  Vec3 sum(0.0F);
  for (const std::size_t side : sides) {
    const int ankle = map[chain_of(leg(side)).end];
    const float length = std::max(tree.distance(ankle, map[chain_of(leg(side)).root]), 1e-12F);
    if (const int toes = map[toes_of(side)]; toes != no_joint) sum += (tree.places[toes] - tree.places[ankle]) / length;
    Vec3 low(unlimited);
    Vec3 high(-unlimited);
    for (const RigDefinition::SkinPoint& point : skin) {
      if (!tree.is_within(point.joint, ankle)) continue;
      low = glm::min(low, point.position);
      high = glm::max(high, point.position);
    }
    if (low.x <= high.x) sum += (0.5F * (low + high) - tree.places[ankle]) / length;
  }
  return square_to(0.5F * sum, up);
}

BoneMap limbs_by_shape(const NodeTree& tree, std::optional<Vec3> forward,
                       std::span<const RigDefinition::SkinPoint> skin) {
  const std::vector<Pair> pairs = matching_pairs(tree);
  const Pair* legs = nullptr;
  const Pair* arms = nullptr;
  for (const Pair& lower : pairs) {
    for (const Pair& upper : pairs) {
      const bool better = legs == nullptr || lower.worth * upper.worth > legs->worth * arms->worth;
      if (better && could_be_legs_and_arms(tree, lower, upper)) std::tie(legs, arms) = std::pair(&lower, &upper);
    }
  }
  BoneMap map;
  if (legs == nullptr) return map;
  for (const std::size_t side : sides) place_limb(tree, legs->branches[side], leg(side), map);
  const Vec3 up = unit_or(middle_of(tree, *arms, false) - middle_of(tree, *legs, true), world_up);
  const Vec3 toes = feet_point(tree, map, up, skin);
  const Vec3 left = glm::cross(up, forward.value_or(glm::length(toes) > 0.01F ? toes : forward_axis));
  map = {};
  for (const Pair* pair : {legs, arms}) {
    const Vec3 apart = tree.places[pair->branches[0].nodes[2]] - tree.places[pair->branches[1].nodes[2]];
    for (const std::size_t side : sides) {
      place_limb(tree, pair->branches[glm::dot(apart, left) > 0 ? side : 1 - side],
                 pair == legs ? leg(side) : arm(side), map);
    }
  }
  return map;
}

BoneMap trunk_by_shape(const NodeTree& tree, const BoneMap& map) { return TrunkFinder(tree, map).find(); }

}  // namespace traceur::io
