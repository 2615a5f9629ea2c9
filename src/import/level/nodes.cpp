#include "import/level/nodes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "import/name_pattern.hpp"

namespace traceur::io {
namespace {

using Mark = LevelNode::Mark;
using Playback = LevelNode::Playback;

constexpr std::string_view digits = "0123456789";

struct Use {
  std::string_view word;
  bool collides;
  bool drawn;
  /// It holds for the node's children too.
  bool inherited = true;
};
// Godot's, in the order in which its importer tries them; and ours.
constexpr std::array suffixes{Use{"noimp", false, false},
                              Use{"occonly", false, false},
                              Use{"navmesh", false, false, false},
                              Use{"colonly", true, false, false},
                              Use{"convcolonly", true, false, false},
                              Use{"rigid", true, true, false},
                              Use{"col", true, true},
                              Use{"convcol", true, true},
                              Use{"nocol", false, true}};
// Unreal's.
constexpr std::array<std::string_view, 4> prefixes{"ucx_", "ubx_", "usp_", "ucp_"};
constexpr std::array collision_values{Use{"on", true, true}, Use{"only", true, false}, Use{"off", false, true},
                                      Use{"room", true, true}};

// As Godot tests a name: numbers may follow a suffix, and anything may follow one that starts with "$". Returns the
// name without it.
std::optional<std::string> without_suffix(const std::string& name, std::string_view word,
                                          std::string_view leads = "-_$") {
  const std::size_t end = name.find_last_not_of("0123456789_. \t") + 1;
  for (const char lead : leads) {
    const std::string suffix = lead + std::string(word);
    const std::size_t at = name.rfind(suffix);
    if (at != std::string::npos && (lead == '$' || at + suffix.size() == end)) {
      return name.substr(0, at) + name.substr(unnumbered(name, '.').size());
    }
  }
  return std::nullopt;
}

class NodeReader {
 public:
  explicit NodeReader(LevelSource& source) : source_(source), nodes_(source.nodes) {}

  void read() {
    for (std::size_t i = 0; i < source_.model.nodes.size(); ++i) add(source_.model.nodes[i], i);
    std::size_t triangles = 0;
    std::size_t vertices = 0;
    for (const LevelNode& node : nodes_) {
      if (!node.collides && !node.drawn) continue;
      triangles += node.triangles;
      for (const Primitive& each : source_.model.primitives_of(*node.source)) vertices += each.positions.size();
    }
    constexpr std::size_t limit = MeshScene::max_triangles_per_body;
    if (triangles > limit || vertices > 3 * limit) {
      refuse(source_.file.file, 0,
             fmt::format("with every instance placed it has {} triangles and {} vertices; the limits are {} and {}",
                         triangles, vertices, limit, 3 * limit));
    }
    apply_stand_ins(source_);
    for_each_named("no_collision", source_.file.no_collision, [](LevelNode& node) { node.collides = false; });
    for_each_named("rooms", source_.file.rooms, [](LevelNode& node) { node.is_room = true; });
    for (LevelNode& node : nodes_) node.collides = node.collides && (node.marked || !source_.file.marked_only);
  }

 private:
  /// What a node hands down to its children.
  struct Inherited {
    bool collides = true;
    bool drawn = true;
    bool marked = false;
    /// Nothing below it is imported.
    bool removed = false;
  };

  void add(const Node& given, std::size_t index) {
    LevelNode& node = nodes_.emplace_back(LevelNode{&given, correction(source_.file) * given.rest});
    Inherited& inherited = inherited_.emplace_back();
    for (const Primitive& primitive : source_.model.primitives_of(given)) node.triangles += primitive.triangles.size();
    if (index == 0) return;
    LevelNode& parent = nodes_[given.parent];
    parent.children.push_back(index);
    inherited = inherited_[given.parent];
    node.transform = parent.transform * given.rest;
    node.collides = inherited.collides;
    node.drawn = inherited.drawn;
    node.marked = inherited.marked;
    node.is_room = parent.is_room;
    node.mover = parent.mover;
    if (!inherited.removed) use_by_name(node);
    if (inherited.removed) return;
    if (parent.mark != Mark::path) mark_by_name(node, has_children(index));
    for (const auto& [key, value] : given.properties) read_property(node, key, value);
    if (node.mark == Mark::volume || node.mark == Mark::start) use_as({"", false, false}, node);
    if (node.playback != Playback::fixed) node.mover = index;
  }

  bool has_children(std::size_t index) const {
    const std::vector<Node>& all = source_.model.nodes;
    return index + 1 < all.size() && all[index + 1].parent == static_cast<int>(index);
  }

  void use_as(const Use& use, LevelNode& node) {
    node.collides = node.marked = use.collides;
    node.drawn = use.drawn;
    if (use.inherited) inherited_.back() = {use.collides, use.drawn, use.collides};
  }

  void use_by_name(LevelNode& node) {
    std::string name = lower_case(node.name());
    // Ours may stand after one of Godot's or before it. "Living_room" is no mark.
    const auto take_ours = [&] {
      if (const auto rest = without_suffix(name, "moving", "-"))
        std::tie(name, node.playback) = std::pair(*rest, Playback::loop_if_closed);
      if (const auto rest = without_suffix(name, "room", "-")) std::tie(name, node.is_room) = std::pair(*rest, true);
    };
    take_ours();
    if (std::ranges::count(prefixes, std::string_view(name).substr(0, 4)) > 0) {
      node.stands_for = name.substr(4);
      return use_as({"", true, false}, node);
    }
    for (const Use& use : suffixes) {
      const std::optional<std::string> rest = without_suffix(name, use.word);
      if (!rest || (use.word == "occonly" && node.triangles == 0)) continue;
      if (use.word.ends_with("colonly") && node.triangles == 0) {
        source_.warnings.push_back(fmt::format("{} has no mesh, so its suffix does nothing", excerpt(node.name())));
      }
      use_as(use, node);
      inherited_.back().removed = use.inherited && !use.collides && !use.drawn;
      name = *rest;
      take_ours();
      if (use.collides && use.word != "rigid") node.stands_for = name;
      return;
    }
    const std::string mesh = node.triangles > 0 ? lower_case(source_.model.meshes[node.source->mesh].name) : "";
    node.marked = node.marked || without_suffix(mesh, "col") || without_suffix(mesh, "convcol");
  }

  // An unmarked level may well have a mesh called "start_line" or "volume_2", which must stay what it is.
  void mark_by_name(LevelNode& node, bool is_parent) {
    constexpr std::string_view separators = "_-. $:";
    constexpr std::size_t box_triangles = 12;
    const std::string_view stem = unnumbered(node.name(), '.');
    const std::string lower = lower_case(std::string(stem));
    const auto mark = [&](Mark kind, std::string_view value) {
      node.mark = kind;
      node.value = value;
    };
    for (const std::string kind : {"ledge", "wall_cling", "ladder"}) {
      const std::string word = "path_" + kind;
      const bool ends_there = lower.size() <= word.size() || separators.find(lower[word.size()]) != separators.npos;
      if (lower.starts_with(word) && ends_there) mark(Mark::path, kind);
    }
    if (is_parent) return;
    constexpr std::string_view start = "start_";
    if (node.triangles == 0 && lower == "start") mark(Mark::start, "start" + node.name().substr(stem.size()));
    if (node.triangles == 0 && lower.starts_with(start)) mark(Mark::start, node.name().substr(start.size()));
    constexpr std::string_view volume = "volume_";
    const Properties& properties = node.source->properties;
    if (!lower.starts_with(volume) || lower.find_first_not_of(digits, volume.size()) != volume.size() ||
        node.triangles > box_triangles || (node.triangles > 0 && properties.contains("traceur_collision"))) {
      return;
    }
    mark(Mark::volume, unnumbered(stem.substr(volume.size()), '_'));
    const bool is_usual = node.value == "water" || node.value == "swim" || node.value == "no_traversal" ||
                          node.value == "door" || node.value == "lift" || node.value == "no_audit";
    if (node.triangles == 0 || is_usual || properties.contains("traceur_volume")) return;
    source_.warnings.push_back(
        fmt::format("the mesh {} is taken for a volume, and does not collide; rename it if it is a prop, or give it "
                    "the property traceur_volume",
                    excerpt(node.name())));
  }

  void read_property(LevelNode& node, const std::string& key, const std::string& value) {
    static const std::map<std::string_view, Mark> marks{
        {"traceur_path", Mark::path}, {"traceur_volume", Mark::volume}, {"traceur_start", Mark::start}};
    static const std::map<std::string_view, Playback> playbacks{
        {"loop", Playback::loop}, {"once", Playback::once}, {"off", Playback::fixed}};
    const std::string word = lower_case(value);
    const auto require = [&](bool known, std::string_view choices) {
      if (!known) source_.refuse(node, fmt::format("{} is {}, and must be {}", key, excerpt(value), choices));
    };
    if (marks.contains(key)) {
      node.mark = marks.at(key);
      node.value = value;
    } else if (key == "traceur_collision") {
      const auto use = std::ranges::find(collision_values, word, &Use::word);
      require(use != collision_values.end(), R"("on", "off", "only" or "room")");
      use_as(*use, node);
      node.is_room = word == "room";
    } else if (key == "traceur_moving") {
      require(playbacks.contains(word), R"("loop", "once" or "off")");
      node.playback = playbacks.at(word);
    } else if (key != "traceur_radius" && key != "traceur_rung_spacing") {
      source_.refuse(node, fmt::format("the property {} is unknown; there are traceur_path, traceur_volume, "
                                       "traceur_start, traceur_collision, traceur_moving, traceur_radius and "
                                       "traceur_rung_spacing",
                                       excerpt(key)));
    }
  }

  // Each that a pattern names, and all below it.
  template <typename Change>
  void for_each_named(std::string_view key, std::span<const std::string> patterns, Change change) {
    for (const std::string& given : patterns) {
      const std::string pattern = lower_case(given);
      std::vector<bool> named(nodes_.size());
      for (std::size_t i = 1; i < nodes_.size(); ++i) {
        const std::string name = lower_case(nodes_[i].name());
        named[i] = named[nodes_[i].source->parent] || matches(pattern, name) || matches(pattern, unnumbered(name, '.'));
        if (named[i]) change(nodes_[i]);
      }
      if (std::ranges::count(named, true) > 0) continue;
      source_.warnings.push_back(fmt::format("{} has {}, and nothing has such a name", key, excerpt(given)));
    }
  }

  LevelSource& source_;
  std::vector<LevelNode>& nodes_;
  std::vector<Inherited> inherited_;
};

}  // namespace

std::string_view unnumbered(std::string_view name, char separator) {
  const std::size_t last = name.find_last_not_of(digits);
  return last != name.npos && last + 1 < name.size() && name[last] == separator ? name.substr(0, last) : name;
}

glm::dmat4 correction(const LevelFile& file) {
  glm::dmat4 matrix(file.scale);
  matrix[3][3] = 1;
  if (file.up == UpAxis::z) {
    matrix[1] = {0, 0, -file.scale, 0};
    matrix[2] = {0, file.scale, 0, 0};
  }
  return matrix;
}

LevelSource::LevelSource(const LevelFile& level_file, const Model& its_model)
    : file(level_file), model(its_model), warnings(its_model.warnings) {
  NodeReader(*this).read();
}

void LevelSource::refuse(const LevelNode& node, std::string_view cause) const {
  io::refuse(file.file, 0, fmt::format("in {}, {}", excerpt(node.name()), cause));
}

std::vector<Point> LevelSource::place(const LevelNode& node, const Primitive& primitive,
                                      std::vector<bool>* mirrored) const {
  const glm::dmat4 rigid = node.transform * node.source->mesh_offset;
  std::vector<glm::dmat4> skinned(node.source->skin < 0 ? 0 : primitive.positions.size(), glm::dmat4(0.0));
  for (const auto [vertex, joint, weight] : primitive.influences) {
    if (skinned.empty() || !(weight > 0)) continue;
    const SkinJoint& bone = model.skins[node.source->skin][joint];
    skinned[vertex] += nodes[bone.node].transform * bone.inverse_bind * node.source->mesh_offset * double{weight};
  }
  const bool is_mirrored = glm::determinant(rigid) < 0;
  std::vector<Point> placed;
  for (std::size_t i = 0; i < primitive.positions.size(); ++i) {
    const bool has_joint = !skinned.empty() && skinned[i][3][3] > 0;
    const glm::dvec4 vertex = (has_joint ? skinned[i] : rigid) * glm::dvec4(primitive.positions[i], 1);
    placed.push_back(Point(vertex) / (has_joint ? vertex.w : 1.0));
    if (mirrored != nullptr) mirrored->push_back(has_joint ? glm::determinant(skinned[i]) < 0 : is_mirrored);
  }
  return placed;
}

Box LevelSource::bounds_of(const LevelNode& node) const {
  Box bounds{Point(INFINITY), Point(-INFINITY)};
  for (const Primitive& primitive : model.primitives_of(*node.source)) {
    for (const Point vertex : place(node, primitive)) bounds = joined(bounds, {vertex, vertex});
  }
  return bounds;
}

}  // namespace traceur::io
