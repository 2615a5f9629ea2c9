#include "ai/character_nodes.hpp"

#include <algorithm>

#include "ai/tree/key_table.hpp"
#include "ai/tree/values.hpp"

namespace traceur {
namespace {

void collect(const NodeSource& node, std::string_view kind, const Port& port, std::vector<TreeValue>& values) {
  for (const NodeSource& child : node.children) collect(child, kind, port, values);
  if (node.kind != kind) return;
  const auto given = std::ranges::find(node.attributes, port.name, &NodeSource::Attribute::name);
  const bool is_given = given != node.attributes.end() && !given->text.empty();
  const std::string text = is_given ? given->text : port.preset.value_or("");
  if (key_in(text, port.name)) return;
  const std::optional<TreeValue> value = parse_value(text, port.type);
  if (value && std::ranges::find(values, *value) == values.end()) values.push_back(*value);
}

}  // namespace

std::vector<NodeKind> character_nodes() {
  std::vector<NodeKind> kinds;
  add_perception_nodes(kinds);
  add_movement_nodes(kinds);
  add_fighting_nodes(kinds);
  return kinds;
}

float distance_in(const NodeCall& call, std::size_t port) {
  const float distance = call.get<float>(port).value_or(0.0F);
  return distance > 0 ? std::min(distance, longest_range) : 0.0F;
}

std::vector<TreeValue> constants_in(const Tree& tree, std::string_view kind, std::string_view port) {
  std::vector<TreeValue> values;
  const auto known = std::ranges::find(tree.kinds(), kind, &NodeKind::name);
  if (known == tree.kinds().end()) return values;
  const auto found = std::ranges::find(known->ports, port, &Port::name);
  if (found == known->ports.end()) return values;
  for (const TreeSource::Definition& definition : tree.source().trees) collect(definition.root, kind, *found, values);
  return values;
}

std::vector<Name> weapons_used_by(const Tree& tree) {
  std::vector<Name> names;
  for (const TreeValue& value : constants_in(tree, "Equip", "weapon")) {
    if (const Name* name = std::get_if<Name>(&value)) names.push_back(*name);
  }
  return names;
}

}  // namespace traceur
