// Behaviour trees, and what a game's own node may ask.
#include <deque>

#include "capi/objects.hpp"
#include "traceur/io/tree_file.hpp"

using namespace traceur;
using namespace traceur::capi;

namespace {

constexpr std::size_t most_kinds = 1024;
constexpr std::size_t most_attributes = 64;

struct OwnKind {
  void* user;
  traceur_node_fn tick;
  traceur_node_fn abort;
  std::uint32_t memory;
  std::uint32_t ports;
};

/// Every TreeRef shares this, so a game's kinds last as long as the tree is in use.
struct OwnedTree {
  std::deque<OwnKind> kinds;
  TreeRef tree;
};

/// The call that this thread's callback is answering.
struct Call {
  traceur_call_id id;
  NodeCall& node;
  const OwnKind& kind;

  Thinker& thinker() const { return node.agent<Thinker>(); }
  void check_port(std::uint32_t port) const {
    if (port >= kind.ports) refuse(TRACEUR_INVALID, "the node has no port ", std::to_string(port));
  }
};
thread_local const Call* current_call = nullptr;

template <traceur_node_fn OwnKind::*Function>
NodeStatus call_back(NodeCall& node) {
  const Call call{{fresh_number()}, node, *static_cast<const OwnKind*>(node.user())};
  const Scoped current(current_call, &call);
  const traceur_node_status status = (call.kind.*Function)(call.kind.user, call.id);
  return status >= TRACEUR_NODE_SUCCESS && status <= TRACEUR_NODE_RUNNING ? static_cast<NodeStatus>(status)
                                                                          : NodeStatus::failure;
}

traceur_status with_call(traceur_call_id id, Borrowed<const Call&> work) {
  return guarded([&] {
    if (current_call == nullptr || current_call->id.bits != id.bits) refuse_stale("call");
    work(*current_call);
  });
}

std::string text_in(const char* text, const char* name) { return &needed(text, name); }

NodeKind kind_in(const traceur_node_kind& c, OwnKind& own) {
  own = {c.user, c.tick, c.abort, c.memory, c.port_count};
  NodeKind ours{.name = text_in(c.name, "a kind's name"),
                .role = enum_in<NodeKind::Role>(c.role, "role"),
                .memory = c.memory,
                .user = &own};
  if (c.tick == nullptr) refuse(TRACEUR_INVALID, "a kind's tick is null");
  ours.tick = call_back<&OwnKind::tick>;
  if (c.abort != nullptr) ours.abort = call_back<&OwnKind::abort>;
  for (const traceur_port& given : listed(c.ports, c.port_count, most_attributes, "ports")) {
    Port port{.name = text_in(given.name, "a port's name"),
              .type = enum_in<ValueType>(given.type, "a port's type"),
              .direction = enum_in<Port::Direction>(given.direction, "a port's direction")};
    if (given.preset != nullptr) port.preset = given.preset;
    ours.ports.push_back(std::move(port));
  }
  return ours;
}

// A node's line, in messages, is its place in the list, from 1.
NodeSource nodes_in(std::span<const traceur_node_source> nodes) {
  NodeSource above_root;
  std::uint32_t line = 0;
  for (const traceur_node_source& c : nodes) {
    const std::string subject = "node " + std::to_string(++line);
    if (c.depth >= Tree::max_depth)
      refuse(TRACEUR_REFUSED, subject, " is deeper than the limit of " + std::to_string(Tree::max_depth));
    NodeSource* parent = &above_root;
    for (std::uint32_t depth = 0; depth < c.depth; ++depth) {
      if (parent->children.empty()) refuse(TRACEUR_REFUSED, subject, " is too deep to be a child of any before it");
      parent = &parent->children.back();
    }
    const auto attribute = [](const traceur_attribute& it) {
      return NodeSource::Attribute{text_in(it.name, "an attribute's name"), text_in(it.text, "an attribute's text")};
    };
    parent->children.push_back({text_in(c.kind, "a node's kind"),
                                list_in(c.attributes, c.attribute_count, most_attributes, "attributes", attribute),
                                {},
                                line});
  }
  if (above_root.children.size() != 1) refuse(TRACEUR_REFUSED, "exactly one node must have a depth of 0");
  return std::move(above_root.children.front());
}

TreeSource source_in(const traceur_tree_def& c) {
  const std::string origin = c.origin != nullptr ? c.origin : "";
  if (int{c.built_in != nullptr} + int{c.xml != nullptr} + int{c.nodes != nullptr} != 1) {
    refuse(TRACEUR_INVALID, "exactly one of built_in, xml and nodes must be given");
  }
  if (c.nodes != nullptr)
    return {{{"main", nodes_in(listed(c.nodes, c.node_count, Tree::max_nodes, "nodes"))}}, origin};
  if (c.built_in != nullptr) {
    const Name name = in(c.built_in, "built_in");
    if (name == "melee") return melee_tree();
    if (name == "ranged") return ranged_tree();
    refuse(TRACEUR_REFUSED, R"(built_in must be "melee" or "ranged")");
  }
#ifdef TRACEUR_HAS_XML
  return taken(parse_tree_source(c.xml, origin));
#else
  refuse(TRACEUR_UNSUPPORTED, "this library was built without the XML reader, which needs pugixml and fmt");
#endif
}

traceur_behavior default_behavior() { return {.think_interval = Behavior{}.think_interval}; }

TreeValue value_in(const traceur_value* given) {
  const traceur_value& c = needed(given, "value");
  switch (enum_in<ValueType>(c.type, "type")) {
    case ValueType::any:
      break;
    case ValueType::flag:
      return c.flag != 0;
    case ValueType::integer:
      return c.integer;
    case ValueType::number:
      return in(c.number, "number");
    case ValueType::name:
      return in(c.name, "name");
    case ValueType::place:
      return in(c.place, "place");
    case ValueType::character:
      return character_of(working_for(), c.character, "the value");
  }
  return {};
}

traceur_value value_out(const TreeValue& value) {
  traceur_value c{.type = static_cast<traceur_value_type>(value.index())};
  if (const auto* flag = std::get_if<bool>(&value)) c.flag = out(*flag);
  if (const auto* integer = std::get_if<std::int32_t>(&value)) c.integer = *integer;
  if (const auto* number = std::get_if<float>(&value)) c.number = *number;
  if (const auto* name = std::get_if<Name>(&value)) c.name = out(*name);
  if (const auto* place = std::get_if<Point>(&value)) c.place = out(*place);
  if (const auto* id = std::get_if<CharacterId>(&value)) c.character = id_out<traceur_character_id>(working_for(), *id);
  return c;
}

/// Only one of the types can be the port's.
template <typename... Types>
TreeValue port_value(const NodeCall& node, std::size_t port) {
  TreeValue value;
  const auto take = [&](const auto& held) {
    if (held) value = *held;
  };
  (take(node.get<Types>(port)), ...);
  return value;
}

}  // namespace

traceur_status traceur_node_kind_init(traceur_node_kind* kind, uint32_t size) {
  return initialise(kind, size, [] { return traceur_node_kind{}; });
}

traceur_status traceur_tree_def_init(traceur_tree_def* def, uint32_t size) {
  return initialise(def, size, [] { return traceur_tree_def{}; });
}

traceur_status traceur_behavior_init(traceur_behavior* behavior, uint32_t size) {
  return initialise(behavior, size, default_behavior);
}

traceur_status traceur_tree_create(const traceur_tree_def* def, traceur_tree_id* tree) {
  return guarded([&] {
    needed(tree, "tree");
    const traceur_tree_def c = completed(def, {}, "def");
    const auto owned = std::make_shared<OwnedTree>();
    std::vector<NodeKind> kinds = character_nodes();
    for (const traceur_node_kind& kind : completed_list(c.kinds, c.kind_count, most_kinds, {}, "kinds")) {
      kinds.push_back(kind_in(kind, owned->kinds.emplace_back()));
    }
    owned->tree = taken(Tree::create(source_in(c), kinds));
    *tree = {define(TreeRef(owned, owned->tree.get()))};
  });
}

traceur_status traceur_tree_warning(traceur_tree_id tree, uint32_t index, const char** text) {
  return guarded([&] {
    const std::span<const std::string> warnings = defined<Tree>(tree.bits, "tree")->warnings();
    needed(text, "text") = index < warnings.size() ? warnings[index].c_str() : nullptr;
  });
}

traceur_status traceur_tree_destroy(traceur_tree_id tree) { return undefine<Tree>(tree.bits, "tree"); }

traceur_status traceur_character_set_behavior(traceur_character_id character, const traceur_behavior* behavior) {
  return with_character(character, [&](const Subject& it) {
    const traceur_behavior c = completed(behavior, default_behavior(), "behavior");
    const Patrol patrol{points_in(c.patrol, c.patrol_count, Patrol::max_points, "patrol"), c.loop != 0, c.reverse != 0};
    const TreeRef tree = c.tree.bits != 0 ? defined<Tree>(c.tree.bits, "tree") : nullptr;
    taken(it.world.set_behavior(it.id, {tree, patrol, in(c.think_interval, "think_interval")}));
  });
}

traceur_status traceur_character_set_key(traceur_character_id character, const char* key, const traceur_value* value) {
  return with_character(
      character, [&](const Subject& it) { taken(it.world.set_key(it.id, &needed(key, "key"), value_in(value))); });
}

traceur_status traceur_character_get_key(traceur_character_id character, const char* key, traceur_value* value) {
  return with_character(character, [&](const Subject& it) {
    const std::string_view name = &needed(key, "key");
    const MindView& mind = it.view.mind;
    const std::optional<std::size_t> index = mind.tree != nullptr ? mind.tree->find_key(name) : std::nullopt;
    if (!index) refuse(TRACEUR_REFUSED, "the character has no tree with the key \"", std::string(name) + '"');
    needed(value, "value") = value_out(mind.tree->get(mind.state, *index));
  });
}

traceur_status traceur_character_get_nodes(traceur_character_id character, traceur_node_view* items, uint32_t item_size,
                                           uint32_t capacity, uint32_t* count) {
  return with_character(character, [&](const Subject& it) {
    const MindView& mind = it.view.mind;
    const auto nodes = mind.tree != nullptr ? mind.tree->nodes() : std::span<const Tree::Node>();
    ListOutput{items, item_size, capacity, count}.put(nodes, [&](const Tree::Node& node) {
      const NodeStatus status = mind.tree->status(mind.state, &node - nodes.data());
      return traceur_node_view{text_out(node.kind), text_out(node.name), node.depth, out(status)};
    });
  });
}

traceur_status traceur_call_get(traceur_call_id call, traceur_call_view* view, uint32_t size) {
  return with_call(call, [&](const Call& it) {
    Output(view, size, "view")
        .put({id_out<traceur_character_id>(working_for(), it.thinker().self().id), it.node.time(),
              it.kind.memory > 0 ? &it.node.memory<std::byte>() : nullptr, out(it.node.starting()),
              out(it.node.aborting()), out(it.thinker().goal_status())});
  });
}

traceur_status traceur_call_get_port(traceur_call_id call, uint32_t port, traceur_value* value) {
  return with_call(call, [&](const Call& it) {
    it.check_port(port);
    needed(value, "value") = value_out(port_value<bool, std::int32_t, float, Name, Point, CharacterId>(it.node, port));
  });
}

traceur_status traceur_call_set_port(traceur_call_id call, uint32_t port, const traceur_value* value) {
  return with_call(call, [&](const Call& it) {
    it.check_port(port);
    if (!it.node.set(port, value_in(value)))
      refuse(TRACEUR_REFUSED, "the port names no key, or one that is held or of another type");
  });
}

traceur_status traceur_call_find(traceur_call_id call, traceur_character_id character, traceur_presence* presence,
                                 uint32_t size) {
  return with_call(call, [&](const Call& it) {
    const Presence* other = it.thinker().find(character_of(working_for(), character, "it"));
    if (other == nullptr) refuse_stale("living character");
    Output(presence, size, "presence")
        .put({character, out(other->position), out(other->velocity), other->height, other->radius, other->health,
              out(other->team)});
  });
}

traceur_status traceur_call_can_see(traceur_call_id call, traceur_point place, traceur_bool* seen) {
  return with_call(call, [&](const Call& it) { needed(seen, "seen") = out(it.thinker().can_see(in(place, "place"))); });
}

traceur_status traceur_call_get_input(traceur_call_id call, traceur_input* input, uint32_t size) {
  return with_call(call, [&](const Call& it) { Output(input, size, "input").put(input_out(it.thinker().input())); });
}

traceur_status traceur_call_set_input(traceur_call_id call, const traceur_input* input) {
  return with_call(call, [&](const Call& it) { it.thinker().input() = input_in(input); });
}

traceur_status traceur_call_go_to(traceur_call_id call, const traceur_goal* goal) {
  return with_call(call, [&](const Call& it) {
    const Goal ours = goal_in(goal);
    taken(check_range("radius", ours.radius, 0, 1000, "m"));
    it.thinker().go_to(ours);
  });
}

traceur_status traceur_call_stop(traceur_call_id call) {
  return with_call(call, [](const Call& it) { it.thinker().go_to(std::nullopt); });
}

traceur_status traceur_call_random(traceur_call_id call, float* number) {
  return with_call(call, [&](const Call& it) {
    needed(number, "number");
    *number = it.node.random().between(0, 1);
  });
}
