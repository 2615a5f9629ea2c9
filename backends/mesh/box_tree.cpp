#include "box_tree.hpp"

#if TRACEUR_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <memory>
#include <new>

namespace traceur {

/// Lives in Embree's memory until the tree is flattened.
struct BuildNode {
  std::array<const BuildNode*, 2> children{};
  std::array<std::uint32_t, BoxTree::leaf_size> items{};
  std::size_t count = 0;
};

namespace {

BuildNode* new_node(RTCThreadLocalAllocator allocator) {
  return new (rtcThreadLocalAlloc(allocator, sizeof(BuildNode), alignof(BuildNode))) BuildNode;
}

RTCBuildArguments build_arguments(RTCBVH tree, std::vector<RTCBuildPrimitive>& primitives) {
  RTCBuildArguments arguments = rtcDefaultBuildArguments();
  arguments.buildQuality = RTC_BUILD_QUALITY_MEDIUM;
  arguments.maxDepth = 128;
  arguments.minLeafSize = 2;
  arguments.maxLeafSize = BoxTree::leaf_size;
  arguments.intersectionCost = 0.5F;
  arguments.bvh = tree;
  arguments.primitives = primitives.data();
  arguments.primitiveCount = primitives.size();
  arguments.primitiveArrayCapacity = primitives.size();
  arguments.createNode = [](RTCThreadLocalAllocator allocator, unsigned, void*) -> void* {
    return new_node(allocator);
  };
  arguments.setNodeChildren = [](void* node, void** children, unsigned count, void*) {
    for (unsigned i = 0; i < count; ++i)
      static_cast<BuildNode*>(node)->children[i] = static_cast<BuildNode*>(children[i]);
  };
  arguments.setNodeBounds = [](void*, const RTCBounds**, unsigned, void*) {};
  arguments.createLeaf = [](RTCThreadLocalAllocator allocator, const RTCBuildPrimitive* items, std::size_t count,
                            void*) -> void* {
    BuildNode* leaf = new_node(allocator);
    leaf->count = count;
    for (std::size_t i = 0; i < count; ++i) leaf->items[i] = items[i].primID;
    return leaf;
  };
  return arguments;
}

}  // namespace

Result<BoxTree> BoxTree::build(std::span<const Bounds> items, std::vector<std::uint32_t>& order) {
  BoxTree tree;
  order.clear();
  if (items.empty()) return tree;

  std::vector<RTCBuildPrimitive> primitives(items.size());
  for (std::uint32_t i = 0; i < items.size(); ++i) {
    const auto& [low, high] = items[i];
    primitives[i] = {low.x, low.y, low.z, 0, high.x, high.y, high.z, i};
  }
  // One thread, because the host is in charge of threads.
  const std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device(rtcNewDevice("threads=1"), rtcReleaseDevice);
  if (!device) return fail("Embree cannot start: its error " + std::to_string(rtcGetDeviceError(nullptr)));
  const std::unique_ptr<RTCBVHTy, void (*)(RTCBVH)> memory(rtcNewBVH(device.get()), rtcReleaseBVH);
  const RTCBuildArguments arguments = build_arguments(memory.get(), primitives);
  const auto* root = static_cast<const BuildNode*>(rtcBuildBVH(&arguments));
  if (root == nullptr) {
    return fail("Embree cannot index the mesh: its error " + std::to_string(rtcGetDeviceError(device.get())));
  }
  order.reserve(items.size());
  tree.flatten(*root, items, order);
  return tree;
}

void BoxTree::flatten(const BuildNode& built, std::span<const Bounds> items, std::vector<std::uint32_t>& order) {
  const std::size_t place = nodes_.size();
  nodes_.emplace_back();
  Node node{{Vec3(INFINITY), Vec3(-INFINITY)},
            static_cast<std::uint32_t>(order.size()),
            static_cast<std::uint32_t>(built.count)};
  const auto include = [&node](const Bounds& part) {
    node.bounds = {glm::min(node.bounds.low, part.low), glm::max(node.bounds.high, part.high)};
  };
  for (std::size_t i = 0; i < built.count; ++i) {
    order.push_back(built.items[i]);
    include(items[built.items[i]]);
  }
  for (const BuildNode* child : built.children) {
    if (child == nullptr) continue;
    const std::size_t child_place = nodes_.size();
    flatten(*child, items, order);
    include(nodes_[child_place].bounds);
  }
  if (built.count == 0) node.link = static_cast<std::uint32_t>(nodes_.size());
  nodes_[place] = node;
}

}  // namespace traceur
