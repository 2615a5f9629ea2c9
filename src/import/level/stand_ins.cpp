// Pairs collision meshes and levels of detail with the meshes that they belong to, by name and by place.
#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "import/level/nodes.hpp"

namespace traceur::io {
namespace {

/// "Tree_LOD1.002" is "tree", detail 1 and copy ".002".
struct MeshName {
  explicit MeshName(std::string_view name) {
    const std::string_view plain = unnumbered(name, '.');
    copy = name.substr(plain.size());
    // A repeated name may have the number of a copy and then that of its node.
    stem = lower_case(std::string(unnumbered(plain, '.')));
    const std::size_t word = stem.rfind("lod");
    if (word == std::string::npos || (word > 0 && stem.find_last_of("_- ", word) != word - 1)) return;
    const std::size_t end = std::min(stem.find_first_not_of("0123456789", word + 3), stem.size());
    if (end == word + 3) return;
    is_coarse = stem.find_first_not_of('0', word + 3) < end;
    stem.erase(word - (word > 0 ? 1 : 0), end - word + (word > 0 ? 1 : 0));
  }

  std::string stem;
  std::string copy;
  bool is_coarse = false;
};

// The least share of `part`'s length, along any axis, that lies within `whole`. A flat mesh is given some thickness.
double share_within(const Box& part, const Box& whole) {
  constexpr double margin = 0.05;
  const Point common = glm::min(part.high, whole.high) - glm::max(part.low, whole.low) + 2 * margin;
  const Point shares = common / (part.high - part.low + 2 * margin);
  return std::min({shares.x, shares.y, shares.z});
}

class Originals {
 public:
  explicit Originals(const LevelSource& source) : source_(source) {
    for (std::size_t i = 0; i < source.nodes.size(); ++i) {
      const LevelNode& node = source.nodes[i];
      const MeshName name(node.name());
      if (node.triangles > 0 && !node.marked && !name.is_coarse) by_stem_[name.stem].nodes.push_back(i);
    }
  }

  bool has(const std::string& stem) const { return by_stem_.contains(stem); }

  /// Of those with that stem, the one that holds most of `bounds`; then the nearest in the tree, by name and by place.
  std::optional<std::size_t> find(const std::string& stem, const std::string& copy, const LevelNode& seeker,
                                  const Box& bounds) {
    const auto found = by_stem_.find(stem);
    if (found == by_stem_.end()) return std::nullopt;
    Namesakes& all = found->second;
    if (all.by_low_x.empty()) measure(all);
    std::optional<std::size_t> best;
    std::tuple<double, bool, bool, double> best_fit;
    const auto end = all.by_low_x.upper_bound(bounds.high.x + 1);
    for (auto at = all.by_low_x.lower_bound(bounds.low.x - all.widest - 1); at != end; ++at) {
      const auto& [index, box] = at->second;
      const double share = share_within(bounds, box);
      if (!(share > 0)) continue;
      const int parent = seeker.source->parent;
      const std::tuple fit(std::round(4 * share),
                           parent == static_cast<int>(index) || parent == source_.model.nodes[index].parent,
                           MeshName(source_.nodes[index].name()).copy == copy,
                           -glm::distance(box.low + box.high, bounds.low + bounds.high));
      if (!best || fit > best_fit) std::tie(best, best_fit) = std::pair(index, fit);
    }
    return best;
  }

 private:
  struct Namesakes {
    std::vector<std::size_t> nodes;
    std::multimap<double, std::pair<std::size_t, Box>> by_low_x;
    double widest = 0;
  };

  void measure(Namesakes& all) const {
    for (const std::size_t index : all.nodes) {
      const Box box = source_.bounds_of(source_.nodes[index]);
      all.by_low_x.emplace(box.low.x, std::pair(index, box));
      all.widest = std::max(all.widest, box.high.x - box.low.x);
    }
  }

  const LevelSource& source_;
  std::map<std::string, Namesakes> by_stem_;
};

// "Wall_Col" may be a column that stands in the wall, so that spelling must also be about as large as the wall.
bool is_too_small(const LevelSource& source, const LevelNode& stand_in, const LevelNode& original) {
  constexpr double least_share = 0.5;
  return stand_in.drawn && lower_case(stand_in.name()).find("_col") != std::string::npos &&
         share_within(source.bounds_of(original), source.bounds_of(stand_in)) < least_share;
}

}  // namespace

void apply_stand_ins(LevelSource& source) {
  Originals originals(source);
  for (LevelNode& node : source.nodes) {
    if (node.triangles == 0 || (!node.collides && !node.drawn)) continue;
    if (const MeshName own(node.name()); own.is_coarse && !node.marked) {
      if (originals.find(own.stem, own.copy, node, source.bounds_of(node))) node.collides = node.drawn = false;
      continue;
    }
    if (node.stands_for.empty() || !node.collides) continue;
    // "UCX_Crate_01" is for "Crate_01", or else is a part for "Crate".
    const MeshName wanted(node.stands_for);
    const std::string whole(unnumbered(wanted.stem, '_'));
    const Box bounds = source.bounds_of(node);
    std::optional<std::size_t> original = originals.find(wanted.stem, wanted.copy, node, bounds);
    if (!original && lower_case(node.name()).ends_with(node.stands_for)) {
      original = originals.find(whole, wanted.copy, node, bounds);
    }
    if (original && !is_too_small(source, node, source.nodes[*original])) {
      source.nodes[*original].collides = false;
      node.drawn = false;
    } else if (originals.has(wanted.stem)) {
      source.warnings.push_back(
          fmt::format("{} does not cover the mesh that it is named after, so both collide", excerpt(node.name())));
    }
  }
}

}  // namespace traceur::io
