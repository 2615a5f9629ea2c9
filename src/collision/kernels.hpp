// The exact tests, one set for each instruction set.
#pragma once

#include "collision/body_selection.hpp"
#include "collision/capsule_batch.hpp"
#include "collision/triangle_store.hpp"

namespace traceur {

/// A ray is a sphere without radius; an overlap test has no displacement.
struct Query {
  Capsule shape;
  Vec3 displacement{0.0F};
  /// Round all that its axis sweeps.
  Vec3 low{0.0F};
  Vec3 high{0.0F};
  /// Null for every body.
  const BodySelection* selection = nullptr;
};

/// Boxes over a run of blocks: those of the blocks, then one round each eight of those, and so on.
struct BlockTree {
  static constexpr std::size_t depth = 3;
  std::array<std::span<const BoundsBlock>, depth> levels;
  std::uint32_t first_block = 0;
};

struct KernelTable {
  /// Returns false, and leaves `hit` alone, when nothing is met.
  using Kernel = bool (*)(const TriangleStore& store, const Query& query, Hit& hit);
  Kernel sweep;
  Kernel ray;
  Kernel deepest;
  /// As CapsuleBatch::near_level(). The box of `around` holds the capsules.
  unsigned (*near_level)(const TriangleStore& store, const CapsuleBatch& batch, const Vec3& offset,
                         const Query& around);
  /// Works out the planes and the blocks' boxes from the corners.
  void (*finish)(std::span<TriangleBlock> blocks, BoundsBlock* bounds);
  /// Lists in `store` the blocks of `tree` that touch what the store covers.
  void (*gather)(const BlockTree& tree, TriangleStore& store);
  const char* instruction_set;
};

const KernelTable& kernel_table(Kernels kernels);

}  // namespace traceur
