#include "formats/behavior_tables.hpp"

#include <fmt/format.h>

#include "formats/scenario_format.hpp"
#include "formats/toml_text.hpp"
#include "traceur/io/tree_file.hpp"

namespace traceur::io {
namespace {

std::optional<TreeSource> built_in(std::string_view name) {
  if (name == "melee") return melee_tree();
  if (name == "ranged") return ranged_tree();
  return std::nullopt;
}

TreeRef made(const Value& named_by, Result<TreeSource> source) {
  const Result<TreeRef> tree =
      std::move(source).and_then([](TreeSource&& read) { return Tree::create(std::move(read), character_nodes()); });
  if (!tree) named_by.refuse(tree.error().message);
  return *tree;
}

Patrol read_patrol(const Value& table) {
  table.allow_keys({"points", "loop", "reverse"});
  Patrol patrol;
  if (const Value* points = table.find("points")) {
    for (const Value& point : points->list_up_to(Patrol::max_points)) patrol.points.push_back(read_point(point));
  }
  if (const Value* loop = table.find("loop")) patrol.loop = loop->boolean();
  if (const Value* reverse = table.find("reverse")) patrol.reverse = reverse->boolean();
  return patrol;
}

}  // namespace

BehaviorReader::BehaviorReader(const Value& root) {
  const Value* tables = root.find("tree");
  if (tables == nullptr) return;
  for (const Value& table : tables->tables(Tree::max_trees)) {
    table.allow_keys({"id", "xml"});
    const Value& id = table.require("id", "a tree");
    const Value& xml = table.require("xml", "a tree");
    const TreeRef tree = made(xml, parse_tree_source(xml.text(Value::max_file_size), "xml"));
    if (!trees_.emplace(id.text(max_path_bytes), tree).second) id.refuse("there is already a tree with this id");
  }
}

TreeRef BehaviorReader::tree_for(const Value& name) {
  const std::string& text = name.text(max_path_bytes);
  TreeRef& tree = trees_[text];
  if (tree) return tree;
  if (std::optional<TreeSource> source = built_in(text)) return tree = made(name, std::move(*source));
  if (std::error_code error; !name.path().has_extension() && !std::filesystem::exists(name.path(), error)) {
    name.refuse(fmt::format("behavior is {}, and must be \"melee\", \"ranged\" or a tree file", excerpt(text)));
  }
  files_.push_back(name.path());
  tree = made(name, read_tree_source(files_.back()));
  for (const TreeSource::Include& include : tree->source().includes) files_.emplace_back(include.origin);
  return tree;
}

Behavior BehaviorReader::read(const Value& character) {
  Behavior behavior;
  const Value* name = character.find("behavior");
  const Value* patrol = character.find("patrol");
  const Value* interval = character.find("think_interval");
  if (name == nullptr) {
    if (patrol != nullptr) patrol->refuse("patrol needs a behavior, such as \"melee\"");
    if (interval != nullptr) interval->refuse("think_interval needs a behavior, such as \"melee\"");
    return behavior;
  }
  if (const Value* goal = character.find("goto")) goal->refuse("a character has a behavior or a goto, not both");
  behavior.tree = tree_for(*name);
  if (patrol != nullptr) behavior.patrol = read_patrol(*patrol);
  if (interval != nullptr) behavior.think_interval = interval->single(0, 10, "s");
  return behavior;
}

std::string BehaviorWriter::id_of(const Tree& tree) {
  const std::string xml = tree_text(tree.source(), {});
  const std::string& name = tree.source().trees.front().id;
  if (const std::optional<TreeSource> source = built_in(name); source && tree_text(*source, {}) == xml) return name;
  std::string id = fmt::format("tree_{}", ids_.size());
  tables_ += fmt::format("\n[[tree]]\nid = \"{}\"\nxml = {}\n", id, quoted_string(xml));
  return id;
}

std::string BehaviorWriter::keys_text(const Behavior& behavior) {
  if (!behavior.tree) return {};
  std::string& id = ids_[behavior.tree.get()];
  if (id.empty()) id = id_of(*behavior.tree);
  std::string text = fmt::format("behavior = {}\n", quoted_string(id));
  if (behavior.think_interval != Behavior{}.think_interval) {
    text += fmt::format("think_interval = {}\n", toml_text(behavior.think_interval));
  }
  const Patrol& patrol = behavior.patrol;
  if (patrol == Patrol{}) return text;
  std::string points;
  for (const Point point : patrol.points) points += (points.empty() ? "" : ", ") + toml_text(point);
  return text +
         fmt::format("patrol = {{ points = [{}], loop = {}, reverse = {} }}\n", points, patrol.loop, patrol.reverse);
}

}  // namespace traceur::io
