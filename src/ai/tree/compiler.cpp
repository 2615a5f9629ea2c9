// Tree::create(): checks a tree as it is written, and lays it out to run.
#include <algorithm>

#include "ai/tree/key_table.hpp"
#include "ai/tree/standard_nodes.hpp"
#include "ai/tree/values.hpp"
#include "traceur/core/enum.hpp"
#include "traceur/core/text.hpp"

namespace traceur {
namespace {

using Attribute = NodeSource::Attribute;

// Editors add these. They change nothing.
bool is_remark(std::string_view attribute) {
  return attribute == "name" || attribute == "_description" || attribute == "_uid" || attribute == "_fullpath";
}

// An editor writes a port that was left blank as an empty attribute.
const Attribute* find_attribute(const NodeSource& node, std::string_view name) {
  const auto found = std::ranges::find(node.attributes, name, &Attribute::name);
  return found == node.attributes.end() || found->text.empty() ? nullptr : &*found;
}

std::uint32_t line_of(const NodeSource& node, const Attribute* attribute) {
  return attribute != nullptr && attribute->line != 0 ? attribute->line : node.line;
}

Tree::Node outline_of(const NodeSource& node, std::size_t depth) {
  Tree::Node outline{node.kind, {}, {}, static_cast<std::uint32_t>(depth)};
  for (const Attribute& attribute : node.attributes) {
    if (attribute.name == "name") outline.name = attribute.text;
    if (is_remark(attribute.name) || attribute.text.empty()) continue;
    outline.attributes += (outline.attributes.empty() ? "" : " ") + attribute.name + "=" + attribute.text;
  }
  return outline;
}

template <typename Range, typename NameOf>
std::string listed(const Range& items, const NameOf& name_of_item) {
  std::string list;
  for (const auto& item : items) list.append(list.empty() ? "" : ", ").append(name_of_item(item));
  return list;
}

/// A kind of node that a tree may use.
struct Known {
  Operation operation = Operation::task;
  const NodeKind* kind = nullptr;
  std::vector<Port> ports;
};

class Compiler {
 public:
  /// `program` has its kinds.
  Compiler(const TreeSource& source, std::span<const Known> known, TreeProgram& program)
      : source_(source), known_(known), program_(program), is_open_(source.trees.size()) {}

  /// Marks each tree that it reaches in `reached`.
  Result<> compile(std::size_t tree, std::span<const Tree::Key> declared, std::vector<bool>& reached);

 private:
  /// One port of one node, before types and offsets are known.
  struct Use {
    const Port* port = nullptr;
    const NodeSource* node = nullptr;
    std::uint32_t line = 0;
    std::string_view text;
    std::optional<std::size_t> key;
  };

  std::string located(std::uint32_t line, const std::string& cause) const;
  tl::unexpected<Error> refusal(std::uint32_t line, const std::string& cause) const {
    return fail(located(line, cause));
  }
  tl::unexpected<Error> refusal(const Use& use, const std::string& cause) const;

  Result<> add_node(const NodeSource& node, std::size_t scope, std::size_t depth);
  Result<> check_shape(const NodeSource& node, const Known& known) const;
  Result<> add_ports(const NodeSource& node, const Known& known, std::size_t scope);
  Result<> add_subtree(const NodeSource& node, std::size_t scope, std::size_t depth);
  Result<> give_type(std::size_t key, ValueType type, const Use& use);
  Result<> settle_types();
  Result<> lay_out_state();
  Result<TreeValue> constant_of(const Use& use, ValueType type) const;
  Result<> bind(const TreeNode& node);
  Result<> finish_when(TreeNode& node);
  Result<> finish_control(std::size_t index);
  void warn_of_unwritten_keys();

  const TreeSource& source_;
  std::span<const Known> known_;
  TreeProgram& program_;
  KeyTable keys_;
  std::span<const Tree::Key> declared_;
  /// In step with the program's bindings, and with its nodes.
  std::vector<Use> uses_;
  std::vector<const NodeSource*> written_;
  /// The trees that the present node is inside.
  std::vector<bool> is_open_;
  std::vector<bool>* reached_ = nullptr;
  std::size_t attribute_bytes_ = 0;
};

std::string Compiler::located(std::uint32_t line, const std::string& cause) const {
  const auto after = std::ranges::lower_bound(source_.includes, line, {}, &TreeSource::Include::lines_before);
  const bool is_included = after != source_.includes.begin();
  std::string place = is_included ? (after - 1)->origin : source_.origin;
  if (is_included) line -= (after - 1)->lines_before;
  if (line != 0) place += (place.empty() ? "line " : ":") + std::to_string(line);
  return place.empty() ? cause : place + ": " + cause;
}

tl::unexpected<Error> Compiler::refusal(const Use& use, const std::string& cause) const {
  return refusal(use.line, use.port->name + " of " + use.node->kind + " " + cause);
}

Result<> Compiler::check_shape(const NodeSource& node, const Known& known) const {
  const std::size_t children = node.children.size();
  if (is_control(known.operation)) {
    if (children == 0) return refusal(node.line, node.kind + " needs at least one child");
  } else if (is_leaf(known.operation) || known.operation == Operation::subtree) {
    if (children != 0) return refusal(node.line, node.kind + " cannot have children");
  } else if (children != 1) {
    return refusal(node.line, node.kind + " needs exactly one child, and has " + std::to_string(children));
  }
  for (const Attribute& attribute : node.attributes) {
    const bool is_port = known.operation == Operation::subtree
                             ? !attribute.name.starts_with('_') || attribute.name == "_autoremap"
                             : std::ranges::find(known.ports, attribute.name, &Port::name) != known.ports.end();
    // An editor also writes the scripts that were left blank.
    if (is_port || is_remark(attribute.name) || (attribute.name.starts_with('_') && trimmed(attribute.text).empty()))
      continue;
    const std::string ports = listed(known.ports, [](const Port& port) { return port.name; });
    return refusal(line_of(node, &attribute), node.kind + " has no attribute " + quotation(attribute.name) +
                                                  (ports.empty() ? "" : "; it has " + ports));
  }
  return {};
}

Result<> Compiler::add_node(const NodeSource& node, std::size_t scope, std::size_t depth) {
  // SubTrees multiply what is written in them.
  constexpr std::size_t max_attribute_bytes = std::size_t{1} << 19U;
  for (const Attribute& attribute : node.attributes) attribute_bytes_ += attribute.name.size() + attribute.text.size();
  if (attribute_bytes_ > max_attribute_bytes) {
    return refusal(node.line, "the tree's attributes are longer than the limit of 512 KiB, with its SubTrees");
  }
  if (depth >= Tree::max_depth) {
    return refusal(node.line, "the tree is deeper than the limit of " + std::to_string(Tree::max_depth) + " nodes");
  }
  if (program_.nodes.size() >= Tree::max_nodes) {
    return refusal(node.line, "the tree has more than the limit of " + std::to_string(Tree::max_nodes) +
                                  " nodes, with its SubTrees");
  }
  const auto known = std::ranges::find_if(known_, [&](const Known& one) { return one.kind->name == node.kind; });
  if (known == known_.end()) return refusal(node.line, "there is no node called " + quotation(node.kind));
  if (Result<> shaped = check_shape(node, *known); !shaped) return shaped;

  const std::size_t index = program_.nodes.size();
  const bool is_service = known->operation == Operation::service;
  program_.nodes.push_back({.operation = known->operation,
                            .children = static_cast<std::uint16_t>(node.children.size()),
                            .memory_size = static_cast<std::uint16_t>(known->kind->memory + (is_service ? 8 : 0)),
                            .first_port = static_cast<std::uint32_t>(uses_.size()),
                            .ports = static_cast<std::uint32_t>(known->ports.size()),
                            .kind = known->kind->tick != nullptr ? known->kind : nullptr});
  program_.outline.push_back(outline_of(node, depth));
  written_.push_back(&node);
  Result<> added =
      known->operation == Operation::subtree ? add_subtree(node, scope, depth) : add_ports(node, *known, scope);
  for (std::size_t i = 0; added && i < node.children.size(); ++i) added = add_node(node.children[i], scope, depth + 1);
  program_.nodes[index].end = static_cast<std::uint16_t>(program_.nodes.size());
  return added;
}

Result<> Compiler::add_ports(const NodeSource& node, const Known& known, std::size_t scope) {
  for (const Port& port : known.ports) {
    const Attribute* attribute = find_attribute(node, port.name);
    if (attribute == nullptr && !port.preset) {
      return refusal(node.line, node.kind + " needs the attribute " + quotation(port.name));
    }
    Use use{&port, &node, line_of(node, attribute), attribute != nullptr ? attribute->text : *port.preset};
    const bool must_be_key = port.direction != Port::Direction::input || port.type == ValueType::character ||
                             (port.type == ValueType::any && port.name == "key");
    if (const std::optional<std::string_view> key = key_in(use.text, port.name)) {
      use.key = keys_.resolve(scope, *key);
      if (Result<> typed = give_type(*use.key, port.type, use); !typed) return typed;
    } else if (must_be_key && !use.text.empty()) {
      return refusal(use, "must be a key in braces, and is " + quotation(use.text));
    }
    uses_.push_back(use);
  }
  return {};
}

Result<> Compiler::add_subtree(const NodeSource& node, std::size_t scope, std::size_t depth) {
  const Attribute* id = find_attribute(node, "ID");
  if (id == nullptr) return refusal(node.line, "SubTree needs the attribute \"ID\"");
  const auto tree = std::ranges::find(source_.trees, id->text, &TreeSource::Definition::id);
  if (tree == source_.trees.end()) return refusal(node.line, "there is no tree called " + quotation(id->text));
  const auto index = static_cast<std::size_t>(tree - source_.trees.begin());
  if (is_open_[index]) return refusal(node.line, "the tree " + quotation(id->text) + " contains itself");

  const Attribute* automatic = find_attribute(node, "_autoremap");
  const std::optional<TreeValue> shares = parse_value(automatic != nullptr ? automatic->text : "0", ValueType::flag);
  if (!shares) return refusal(line_of(node, automatic), "_autoremap of SubTree must be true or false");
  const bool shares_all = *shares == TreeValue(true);
  const Attribute* name = find_attribute(node, "name");
  const std::size_t inner = keys_.add_scope(scope, (name != nullptr ? name : id)->text, shares_all);
  for (const Attribute& attribute : node.attributes) {
    if (&attribute == id || &attribute == automatic || is_remark(attribute.name) || attribute.text.empty()) continue;
    keys_.remap(inner, attribute.name, attribute.text, line_of(node, &attribute));
  }
  for (const Port& port : tree->ports) {
    if (shares_all || std::ranges::find(node.attributes, port.name, &Attribute::name) != node.attributes.end())
      continue;
    if (!port.preset) return refusal(node.line, "SubTree " + quotation(id->text) + " needs " + quotation(port.name));
    attribute_bytes_ += port.name.size() + port.preset->size();
    keys_.remap(inner, port.name, *port.preset, node.line);
  }
  is_open_[index] = (*reached_)[index] = true;
  Result<> added = add_node(tree->root, inner, depth + 1);
  is_open_[index] = false;
  return added;
}

Result<> Compiler::give_type(std::size_t key, ValueType type, const Use& use) {
  KeyTable::Entry& entry = keys_.entries[key];
  if (entry.type == ValueType::any) {
    const auto declared = std::ranges::find(declared_, entry.name, &Tree::Key::name);
    entry.type = declared != declared_.end() ? declared->type : type;
    if (entry.first_text.empty() && declared == declared_.end()) entry.line = use.line;
  }
  if (type == ValueType::any || type == entry.type) return {};
  return refusal(use, "is " + std::string(description_of(type)) + ", but the key " + quotation(entry.name) + " is " +
                          std::string(description_of(entry.type)) +
                          (entry.line != 0 ? " on line " + std::to_string(entry.line) : ""));
}

// `When` and `Set` take any type, so their key and their value lend one to each other. Keys that still have none go by
// the look of a value.
Result<> Compiler::settle_types() {
  for (const bool guess : {false, true}) {
    for (KeyTable::Entry& entry : keys_.entries) {
      if (guess && entry.type == ValueType::any && !entry.first_text.empty()) entry.type = guess_type(entry.first_text);
    }
    for (bool changed = true; changed;) {
      changed = false;
      for (const TreeNode& node : program_.nodes) {
        if (node.operation != Operation::when && node.operation != Operation::set) continue;
        const Use& key = uses_[node.first_port];
        const Use& value = uses_[node.first_port + 1];
        const ValueType key_type = keys_.entries[*key.key].type;
        ValueType value_type = value.key ? keys_.entries[*value.key].type : key_type;
        if (guess && !value.key && !value.text.empty() && key_type == ValueType::any)
          value_type = guess_type(value.text);
        if (key_type == value_type) continue;
        const bool from_key = value_type == ValueType::any;
        Result<> typed = from_key ? give_type(*value.key, key_type, value) : give_type(*key.key, value_type, value);
        if (!typed) return typed;
        changed = true;
      }
    }
  }
  for (KeyTable::Entry& entry : keys_.entries) {
    if (entry.type == ValueType::any) entry.type = ValueType::flag;
  }
  return {};
}

Result<> Compiler::lay_out_state() {
  const auto aligned = [](std::size_t offset, std::size_t to) { return (offset + to - 1) / to * to; };
  std::size_t size = TreeProgram::phases_offset + program_.nodes.size();
  for (TreeNode& node : program_.nodes) {
    if (node.memory_size > 1) size = aligned(size, 8);
    node.memory = static_cast<std::uint16_t>(size);
    size += node.memory_size;
  }
  for (const KeyTable::Entry& entry : keys_.entries) {
    program_.keys.push_back({entry.name, entry.type});
    program_.key_offsets.push_back(static_cast<std::uint32_t>(size));
    size += cell_size(entry.type);
  }
  if (size > Tree::max_state_size) {
    return refusal(0, "the tree needs " + std::to_string(size) + " bytes for each agent, and the limit is " +
                          std::to_string(Tree::max_state_size));
  }
  program_.first_state.resize(aligned(size, 8));
  for (std::size_t key = 0; key < keys_.entries.size(); ++key) {
    const KeyTable::Entry& entry = keys_.entries[key];
    if (entry.first_text.empty()) continue;
    const std::optional<TreeValue> value = parse_value(entry.first_text, entry.type);
    if (!value) {
      return refusal(entry.line, "the key " + quotation(entry.name) + " must be " +
                                     std::string(description_of(entry.type)) + ", and is " +
                                     quotation(entry.first_text));
    }
    write_cell(&program_.first_state[program_.key_offsets[key]], entry.type, *value);
  }
  return {};
}

Result<TreeValue> Compiler::constant_of(const Use& use, ValueType type) const {
  const Port& port = *use.port;
  const auto wrong = [&](std::string_view right) {
    return refusal(use, "must be " + std::string(right) + ", and is " + quotation(use.text));
  };
  const std::optional<TreeValue> value = parse_value(use.text, type);
  if (!port.choices.empty() && (!value || std::ranges::find(port.choices, Name(use.text)) == port.choices.end())) {
    return wrong("one of " + listed(port.choices, [](const Name& name) { return name.view(); }));
  }
  if (!value) return wrong(description_of(type));
  const auto* integer = std::get_if<std::int32_t>(&*value);
  const auto* number = std::get_if<float>(&*value);
  if (integer != nullptr || number != nullptr) {
    const float amount = number != nullptr ? *number : static_cast<float>(*integer);
    if (amount < port.low) return wrong("at least " + short_text(port.low));
    if (amount > port.high) return wrong("at most " + short_text(port.high));
  }
  return *value;
}

Result<> Compiler::bind(const TreeNode& node) {
  for (std::size_t port = node.first_port; port < node.first_port + node.ports; ++port) {
    const Use& use = uses_[port];
    if (use.key) {
      program_.bindings.push_back({program_.key_offsets[*use.key], program_.keys[*use.key].type, true});
      continue;
    }
    const ValueType type = use.port->type == ValueType::any ? program_.bindings[node.first_port].type : use.port->type;
    program_.bindings.push_back({0, type});
    if (use.text.empty()) continue;
    const Result<TreeValue> value = constant_of(use, type);
    if (!value) return fail(value.error().message);
    const std::size_t offset = program_.constants.size();
    program_.bindings.back().offset = static_cast<std::uint32_t>(offset);
    program_.constants.resize(offset + cell_size(type));
    write_cell(&program_.constants[offset], type, *value);
  }
  return {};
}

Result<> Compiler::finish_when(TreeNode& node) {
  const Use& value = uses_[node.first_port + 1];
  const Use& test = uses_[node.first_port + 2];
  const Use& aborts = uses_[node.first_port + 3];
  if (test.key || aborts.key) return refusal(test.key ? test : aborts, "cannot be a key");
  const std::vector<Name>& tests = test.port->choices;
  node.test = value.text.empty() ? KeyTest::set : KeyTest::equal;
  if (!test.text.empty()) node.test = static_cast<KeyTest>(std::ranges::find(tests, Name(test.text)) - tests.begin());
  if (value.text.empty() != (node.test <= KeyTest::unset)) {
    return refusal(
        test, "is " + quotation(test.text) + (value.text.empty() ? ", which needs a" : ", which takes no") + " value");
  }
  const ValueType type = program_.bindings[node.first_port].type;
  if (node.test >= KeyTest::less && type != ValueType::number && type != ValueType::integer) {
    return refusal(test, "compares numbers, but the key is " + std::string(description_of(type)));
  }
  node.aborts_self = aborts.text == "self" || aborts.text == "both";
  node.aborts_lower = aborts.text == "lower" || aborts.text == "both";
  return {};
}

Result<> Compiler::finish_control(std::size_t index) {
  std::vector<TreeNode>& nodes = program_.nodes;
  TreeNode& node = nodes[index];
  const bool chooses = node.operation == Operation::fallback || node.operation == Operation::reactive_fallback;
  for (std::size_t child = index + 1; child < node.end; child = nodes[child].end) {
    for (std::size_t at = child; !is_control(nodes[at].operation) && !is_leaf(nodes[at].operation); ++at) {
      if (!nodes[at].aborts_lower) continue;
      node.aborts_lower = true;
      if (chooses) continue;
      return refusal(written_[at]->line, "a When can abort lower branches only in a Fallback, and this one is in a " +
                                             written_[index]->kind);
    }
  }
  for (std::size_t port = node.first_port; port < node.first_port + node.ports; ++port) {
    const PortBinding& count = program_.bindings[port];
    if (!count.in_state && value_in<std::int32_t>(&program_.constants[count.offset]) > node.children) {
      return refusal(uses_[port], "is more than its " + std::to_string(node.children) + " children");
    }
  }
  return {};
}

// Such a key is most often a slip of the pen, and the node that reads it then fails for ever.
void Compiler::warn_of_unwritten_keys() {
  std::vector<bool> settled(keys_.entries.size());
  for (const Use& use : uses_) {
    if (use.key && use.port->direction != Port::Direction::input) settled[*use.key] = true;
  }
  for (const Use& use : uses_) {
    if (!use.key || settled[*use.key]) continue;
    settled[*use.key] = true;
    const KeyTable::Entry& entry = keys_.entries[*use.key];
    if (!entry.first_text.empty() || std::ranges::count(declared_, entry.name, &Tree::Key::name) > 0) continue;
    program_.warnings.push_back(
        located(use.line, use.node->kind + " reads the key " + quotation(entry.name) +
                              ", which no node writes; it stays unset unless the game sets it"));
  }
}

Result<> Compiler::compile(std::size_t tree, std::span<const Tree::Key> declared, std::vector<bool>& reached) {
  declared_ = declared;
  reached_ = &reached;
  is_open_[tree] = reached[tree] = true;
  Result<> done = add_node(source_.trees[tree].root, KeyTable::root, 0);
  if (done) done = settle_types();
  if (done) done = lay_out_state();
  for (TreeNode& node : program_.nodes) {
    if (done) done = bind(node);
    if (done && node.operation == Operation::when) done = finish_when(node);
  }
  for (std::size_t index = 0; done && index < program_.nodes.size(); ++index) {
    if (is_control(program_.nodes[index].operation)) done = finish_control(index);
  }
  if (done) warn_of_unwritten_keys();
  return done;
}

Result<> add_known(const NodeKind& kind, std::vector<Known>& known) {
  const std::string subject = "the kind of node " + quotation(kind.name);
  if (std::ranges::any_of(known, [&](const Known& other) { return other.kind->name == kind.name; })) {
    return fail(subject + " is defined twice");
  }
  if (kind.tick == nullptr) return fail(subject + " has no tick function");
  if (kind.memory > Tree::max_state_size) return fail(subject + " needs more memory than a whole tree may have");
  constexpr EnumTable<NodeKind::Role, Operation> operations{{NodeKind::Role::task, Operation::task},
                                                            {NodeKind::Role::condition, Operation::condition},
                                                            {NodeKind::Role::service, Operation::service}};
  known.push_back({operations[kind.role], &kind, ports_of(kind)});
  const std::vector<Port>& ports = known.back().ports;
  for (const Port& port : ports) {
    if (port.type == ValueType::any) return fail(subject + " gives no type to its port " + quotation(port.name));
    if (is_remark(port.name) || port.name == "ID" || std::ranges::count(ports, port.name, &Port::name) > 1) {
      return fail(subject + " cannot have a port called " + quotation(port.name) + ", which is taken");
    }
  }
  return {};
}

}  // namespace

Result<TreeRef> Tree::create(TreeSource source, std::span<const NodeKind> kinds, std::span<const Key> keys) {
  const std::string origin = source.origin.empty() ? "" : source.origin + ": ";
  if (source.trees.empty()) return fail(origin + "there is no tree");
  if (source.trees.size() > max_trees) {
    return fail(origin + "there are more trees than the limit of " + std::to_string(max_trees));
  }
  auto program = std::make_unique<TreeProgram>();
  program->kinds.assign(kinds.begin(), kinds.end());
  const std::vector<StandardNode> standard = standard_nodes();
  std::vector<Known> known;
  known.reserve(standard.size() + kinds.size());
  for (const StandardNode& node : standard) known.push_back({node.operation, &node.kind, node.kind.ports});
  for (const NodeKind& kind : program->kinds) {
    if (const Result<> added = add_known(kind, known); !added) return fail(added.error().message);
  }

  // A tree that the main one does not use is checked too, and then thrown away.
  std::vector<bool> reached(source.trees.size());
  for (std::size_t tree = 0; tree < source.trees.size(); ++tree) {
    if (reached[tree]) continue;
    TreeProgram unused;
    const Result<> done = Compiler(source, known, tree == 0 ? *program : unused).compile(tree, keys, reached);
    if (!done) return fail(done.error().message);
  }
  program->source = std::move(source);
  return TreeRef(new Tree(std::move(program)));
}

}  // namespace traceur
