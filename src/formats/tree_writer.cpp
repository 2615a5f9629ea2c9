#include <pugixml.hpp>
#include <sstream>

#include "ai/tree/standard_nodes.hpp"
#include "traceur/core/enum.hpp"
#include "traceur/io/tree_file.hpp"

namespace traceur {
namespace {

void add_node(pugi::xml_node parent, const NodeSource& node) {
  pugi::xml_node element = parent.append_child(node.kind.c_str());
  for (const NodeSource::Attribute& attribute : node.attributes) {
    element.append_attribute(attribute.name.c_str()) = attribute.text.c_str();
  }
  for (const NodeSource& child : node.children) add_node(element, child);
}

void add_model(pugi::xml_node model, const char* tag, const std::string& id, std::span<const Port> ports,
               const std::string& description) {
  constexpr EnumTable<Port::Direction, const char*> port_tags{{Port::Direction::input, "input_port"},
                                                              {Port::Direction::output, "output_port"},
                                                              {Port::Direction::both, "inout_port"}};
  constexpr EnumTable<ValueType, const char*> type_names{{ValueType::any, ""},
                                                         {ValueType::flag, "bool"},
                                                         {ValueType::integer, "int"},
                                                         {ValueType::number, "float"},
                                                         {ValueType::name, "std::string"},
                                                         {ValueType::place, "traceur::Point"},
                                                         {ValueType::character, "traceur::CharacterId"}};
  pugi::xml_node entry = model.append_child(tag);
  entry.append_attribute("ID") = id.c_str();
  for (const Port& port : ports) {
    pugi::xml_node element = entry.append_child(port_tags[port.direction]);
    element.append_attribute("name") = port.name.c_str();
    if (port.type != ValueType::any) element.append_attribute("type") = type_names[port.type];
    if (port.preset && !port.preset->empty()) element.append_attribute("default") = port.preset->c_str();
    if (!port.description.empty()) element.text() = port.description.c_str();
  }
  if (description.empty()) return;
  entry.append_child("MetadataFields").append_child("Metadata").append_attribute("description") = description.c_str();
}

}  // namespace

std::string tree_text(const TreeSource& source, std::span<const NodeKind> kinds) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("root");
  root.append_attribute("BTCPP_format") = "4";
  if (!source.trees.empty()) root.append_attribute("main_tree_to_execute") = source.trees.front().id.c_str();
  for (const TreeSource::Definition& tree : source.trees) {
    pugi::xml_node element = root.append_child("BehaviorTree");
    element.append_attribute("ID") = tree.id.c_str();
    add_node(element, tree.root);
  }

  const pugi::xml_node model = root.append_child("TreeNodesModel");
  for (const StandardNode& node : standard_nodes()) {
    const char* tag = is_leaf(node.operation) ? "Action" : "Decorator";
    if (node.is_ours) add_model(model, tag, node.kind.name, node.kind.ports, node.kind.description);
  }
  for (const NodeKind& kind : kinds) {
    constexpr EnumTable<NodeKind::Role, const char*> tags{{NodeKind::Role::task, "Action"},
                                                          {NodeKind::Role::condition, "Condition"},
                                                          {NodeKind::Role::service, "Decorator"}};
    add_model(model, tags[kind.role], kind.name, ports_of(kind), kind.description);
  }
  for (const TreeSource::Definition& tree : source.trees) {
    if (!tree.ports.empty()) add_model(model, "SubTree", tree.id, tree.ports, {});
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace traceur
