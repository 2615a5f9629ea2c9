// Some builds of Assimp, Debian's among them, answer damaged data with an assertion that ends the process.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "import/fbx/records.hpp"

namespace traceur::io {
namespace {

class Guard {
 public:
  Guard(const std::filesystem::path& file, const FbxRecord& root) : file_(file), root_(root) {
    for (const FbxRecord& object : root.child("Objects").children) {
      if (object.ids.empty()) continue;
      require(object.ids[0] != 0, object, "an object has the number of the root");
      objects_[object.ids[0]] = &object;
    }
    for (const FbxRecord& link : root.child("Connections").children) {
      if (link.name != "C" || link.string(0) == "PP") continue;
      require(link.ids.size() == 2, link, "a connection names no object");
      const auto source = objects_.find(link.ids[0]);
      if (source != objects_.end()) sources_.emplace(link.ids[1], Link{source->second, link.string(1)});
      if (objects_.contains(link.ids[1])) targets_.emplace(link.ids[0], Link{objects_[link.ids[1]], link.string(1)});
    }
  }

  void check() {
    check_arrays(root_);
    check_tree();
    for (const auto& [id, object] : objects_) {
      if (object->name == "Geometry") check_geometry(*object);
      if (object->string(1) == "Cluster") {
        require(linked(targets_, id, "Deformer").size() <= 1, *object, "a bone is joined to a skin twice");
      }
      if (object->name == "AnimationStack") check_take(*object);
      if (object->name == "AnimationCurve") {
        require(!object->child("KeyTime").numbers.empty(), *object, "a curve of a clip has no keys");
      }
    }
  }

 private:
  struct Link {
    const FbxRecord* object;
    std::string_view property;
  };

  void require(bool sound, const FbxRecord& record, std::string_view cause) const {
    if (sound) return;
    const std::string owner = record.object_name().empty() ? "" : ", in " + excerpt(record.object_name());
    refuse(file_, record.line, fmt::format("the file is damaged: {}{}", cause, owner));
  }

  static std::vector<Link> linked(const std::multimap<std::int64_t, Link>& links, std::int64_t id,
                                  std::string_view kind) {
    std::vector<Link> found;
    for (auto [at, end] = links.equal_range(id); at != end; ++at) {
      if (at->second.object->name == kind) found.push_back(at->second);
    }
    return found;
  }
  std::vector<Link> parts_of(const FbxRecord& object, std::string_view kind) const {
    return linked(sources_, object.ids[0], kind);
  }

  // Assimp adds a key for each half turn between two keys, and never stops if there is no time left for one.
  void check_arrays(const FbxRecord& record) {
    constexpr double largest = 1e7;
    constexpr double half_turn = 180;
    constexpr double max_added_keys = 5e6;
    const FbxRecord& curve = record.child("KeyValueFloat");
    const std::vector<double>& times = record.child("KeyTime").numbers;
    for (std::size_t i = 0; i < curve.numbers.size(); ++i) {
      require(std::abs(curve.numbers[i]) <= largest, curve, "a key of a clip is NaN, infinite or over 10 million");
      const double added = i == 0 ? 0 : std::floor(std::abs(curve.numbers[i] - curve.numbers[i - 1]) / half_turn);
      added_keys_ += added;
      const bool too_close = added > 0 && i < times.size() && times[i] - times[i - 1] < 4 * added;
      require(!too_close && added_keys_ <= max_added_keys, curve, "a clip's keys are out of order, or change too fast");
    }
    for (const FbxRecord& child : record.children) check_arrays(child);
  }

  // Assimp follows connections by recursion, and never looks for a loop.
  void check_tree() const {
    std::map<std::int64_t, std::int64_t> parents;
    for (const auto& [parent, link] : sources_) {
      const bool under_node = parent == 0 || (objects_.contains(parent) && objects_.at(parent)->name == "Model");
      if (link.object->name != "Model" || !under_node || !link.property.empty()) continue;
      require(parents.emplace(link.object->ids[0], parent).second, *link.object, "a node has two parents");
    }
    for (const auto& [child, parent] : parents) {
      int depth = 0;
      for (auto above = parents.find(parent); above != parents.end(); above = parents.find(above->second)) {
        if (++depth < Model::max_depth) continue;
        refuse(file_, 0, fmt::format("node {} is in a loop, or nested more than {} deep", child, Model::max_depth));
      }
    }
  }

  void check_geometry(const FbxRecord& geometry) const {
    const auto vertices = static_cast<double>(geometry.child("Vertices").numbers.size()) / 3;
    for (const char* list : {"PolygonVertexIndex", "PointsIndex"}) {
      const std::vector<double>& corners = geometry.child(list).numbers;
      require(corners.empty() || corners.back() < 0, geometry, "the last face does not end");
    }
    for (const FbxRecord& layer : geometry.children) {
      require(layer.name != "Layer" || !layer.numbers.empty(), geometry, "a layer has no number");
    }
    for (const Link& skin : parts_of(geometry, "Deformer")) {
      for (const Link& cluster : parts_of(*skin.object, "Deformer")) {
        std::vector<Link> movers = parts_of(*cluster.object, "Geometry");
        movers.push_back(cluster);
        for (const Link& mover : movers) {
          const auto is_present = [&](double vertex) { return vertex >= 0 && vertex < vertices; };
          require(std::ranges::all_of(mover.object->child("Indexes").numbers, is_present), geometry,
                  "a bone or a blend shape moves a vertex that is missing");
        }
      }
    }
  }

  // Each node that it moves needs a key inside it.
  void check_take(const FbxRecord& take) const {
    const auto time = [&](const char* key) {
      return take.property(key).numbers.empty() ? 0 : take.property(key).numbers[0];
    };
    const double start = time("LocalStart");
    const double stop = time("LocalStop");
    constexpr double slack = 10000;  // Assimp's, in the file's ticks
    const auto is_inside = [&](double at) {
      return (start == 0 && stop == 0) || (at >= start - slack && at <= stop + slack);
    };
    std::map<const FbxRecord*, bool> has_key;
    for (const Link& layer : parts_of(take, "AnimationLayer")) {
      for (const Link& channel : parts_of(*layer.object, "AnimationCurveNode")) {
        for (const Link& node : linked(targets_, channel.object->ids[0], "Model")) {
          if (!node.property.starts_with("Lcl ")) continue;
          for (const Link& curve : parts_of(*channel.object, "AnimationCurve")) {
            const std::string_view axis = curve.property;
            require(axis == "d|X" || axis == "d|Y" || axis == "d|Z", take, "a curve has no axis");
            has_key[node.object] |= node.property == "Lcl Rotation" ||
                                    std::ranges::any_of(curve.object->child("KeyTime").numbers, is_inside);
          }
        }
      }
    }
    for (const auto& [node, found] : has_key) {
      if (found) continue;
      refuse(file_, take.line,
             fmt::format("every key of {} lies outside the clip {}; bake the clip when you export it",
                         excerpt(node->object_name()), excerpt(take.object_name())));
    }
  }

  const std::filesystem::path& file_;
  const FbxRecord& root_;
  std::map<std::int64_t, const FbxRecord*> objects_;
  /// What is connected to each object, and what each is connected to.
  std::multimap<std::int64_t, Link> sources_;
  std::multimap<std::int64_t, Link> targets_;
  double added_keys_ = 0;
};

}  // namespace

void guard_assimp(const std::filesystem::path& file, const FbxRecord& root, std::string& bytes) {
  Guard(file, root).check();
  for (const FbxRecord& object : root.child("Objects").children) {
    if (object.name != "Model") continue;
    for (const FbxRecord& property : object.child("Properties70").children) {
      const std::string_view type = property.string(1);
      if (type == "KTime" || type == "ColorAndAlpha") bytes[type.data() - bytes.data()] = '-';
    }
  }
}

}  // namespace traceur::io
