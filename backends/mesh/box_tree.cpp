#include "box_tree.hpp"

#include <algorithm>
#include <array>

namespace traceur {
namespace {

constexpr std::size_t most_bins = 32;
// Of testing an item, where that of visiting a node is 1.
constexpr float item_cost = 0.5F;
// Deeper nodes are halved, so that no mesh takes a recursion more than 32 levels further.
constexpr int deepest_sah_split = 64;

/// A box whose unused fourth lanes let the compiler join two with SIMD.
struct WideBox {
  std::array<float, 4> low{INFINITY, INFINITY, INFINITY, INFINITY};
  std::array<float, 4> high{-INFINITY, -INFINITY, -INFINITY, -INFINITY};

  void include(const WideBox& other) {
    WideBox both;
    for (std::size_t i = 0; i < 4; ++i) both.low[i] = low[i] < other.low[i] ? low[i] : other.low[i];
    for (std::size_t i = 0; i < 4; ++i) both.high[i] = high[i] > other.high[i] ? high[i] : other.high[i];
    *this = both;
  }

  /// A box round twice its centre.
  WideBox centroid() const {
    WideBox point;
    for (std::size_t i = 0; i < 4; ++i) point.low[i] = point.high[i] = low[i] + high[i];
    return point;
  }

  float half_area() const {
    const Vec3 size(high[0] - low[0], high[1] - low[1], high[2] - low[2]);
    return size.x * (size.y + size.z) + size.y * size.z;
  }
};

/// Equal slices of the box round a node's centroids, along each axis.
struct Binning {
  Binning(const WideBox& centroids, std::size_t items) : count(std::min(most_bins, 8 + items / 4)), low(centroids.low) {
    // Metres. Along a thinner axis all is in the first bin, where a division might overflow.
    constexpr float thinnest = 1e-20F;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const float extent = centroids.high[axis] - low[axis];
      // The 0.99 keeps the highest centroid inside the last bin.
      scale[axis] = extent > thinnest ? 0.99F * static_cast<float>(count) / extent : 0;
    }
  }

  std::size_t bin_of(const WideBox& box, std::size_t axis) const {
    return static_cast<std::size_t>(static_cast<int>((box.low[axis] + box.high[axis] - low[axis]) * scale[axis]));
  }

  std::size_t count;
  std::array<float, 4> low;
  std::array<float, 3> scale{};
};

}  // namespace

/// Top-down, by the surface area heuristic (SAH) over bins of centroids.
struct BoxTree::Builder {
  struct Item {
    WideBox box;
    std::uint32_t index;
  };

  struct Bin {
    WideBox box;
    std::uint32_t items = 0;

    void include(const Bin& other) {
      box.include(other.box);
      items += other.items;
    }
    float cost() const { return items == 0 ? INFINITY : box.half_area() * static_cast<float>(items); }
  };

  /// The bins before `bin` go to the first child.
  struct Split {
    float cost = INFINITY;
    std::size_t axis = 0;
    std::size_t bin = 0;
  };

  /// Its cost is infinite if the centroids coincide.
  Split cheapest_split(std::span<const Item> part, const Binning& binning) {
    for (auto& row : bins) std::fill_n(row.begin(), binning.count, Bin{});
    for (const Item& item : part) {
      const Bin one{item.box, 1};
      for (std::size_t axis = 0; axis < 3; ++axis) bins[axis][binning.bin_of(one.box, axis)].include(one);
    }
    Split best;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      Bin after;
      for (std::size_t bin = binning.count - 1; bin > 0; --bin) {
        after.include(bins[axis][bin]);
        costs_from[bin] = after.cost();
      }
      Bin before;
      for (std::size_t bin = 1; bin < binning.count; ++bin) {
        before.include(bins[axis][bin - 1]);
        if (const float cost = before.cost() + costs_from[bin]; cost < best.cost) best = {cost, axis, bin};
      }
    }
    return best;
  }

  /// Moves the first child's items to the front, and counts them. Gives 0 for a leaf.
  std::size_t partition(std::span<Item> part, const WideBox& bounds, const WideBox& centroids, int depth) {
    if (part.size() <= 2) return 0;
    const Binning binning(centroids, part.size());
    const Split split = depth < deepest_sah_split ? cheapest_split(part, binning) : Split{};
    const float leaf_cost = item_cost * bounds.half_area() * static_cast<float>(part.size());
    if (part.size() <= leaf_size && leaf_cost <= bounds.half_area() + item_cost * split.cost) return 0;
    if (split.bin == 0) return part.size() / 2;
    const auto is_first = [&](const Item& item) { return binning.bin_of(item.box, split.axis) < split.bin; };
    return static_cast<std::size_t>(std::partition(part.begin(), part.end(), is_first) - part.begin());
  }

  void add_node(std::span<Item> part, int depth) {
    WideBox bounds;
    WideBox centroids;
    for (const Item& item : part) {
      bounds.include(item.box);
      centroids.include(item.box.centroid());
    }
    const auto& [low, high] = bounds;
    const std::size_t place = nodes.size();
    nodes.push_back({{{low[0], low[1], low[2]}, {high[0], high[1], high[2]}},
                     static_cast<std::uint32_t>(part.data() - items.data()),
                     static_cast<std::uint32_t>(part.size())});
    const std::size_t middle = partition(part, bounds, centroids, depth);
    if (middle == 0) return;
    add_node(part.first(middle), depth + 1);
    add_node(part.subspan(middle), depth + 1);
    nodes[place].link = static_cast<std::uint32_t>(nodes.size());
    nodes[place].count = 0;
  }

  std::vector<Item> items;
  std::vector<Node> nodes;
  // Scratch, kept here so that a small node need not clear all of it.
  std::array<std::array<Bin, most_bins>, 3> bins;
  std::array<float, most_bins> costs_from{};
};

BoxTree::BoxTree(std::span<const Bounds> items, std::vector<std::uint32_t>& order) {
  Builder builder;
  builder.items.reserve(items.size());
  for (std::uint32_t i = 0; i < items.size(); ++i) {
    const auto& [low, high] = items[i];
    builder.items.push_back({{{low.x, low.y, low.z, 0}, {high.x, high.y, high.z, 0}}, i});
  }
  if (!items.empty()) builder.add_node(builder.items, 0);
  nodes_ = std::move(builder.nodes);
  order.resize(items.size());
  std::ranges::transform(builder.items, order.begin(), &Builder::Item::index);
}

}  // namespace traceur
