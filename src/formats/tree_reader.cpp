#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <pugixml.hpp>
#include <set>

#include "formats/input_file.hpp"
#include "traceur/io/tree_file.hpp"

namespace traceur {
namespace io {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t max_file_size = std::size_t{1} << 20U;
constexpr std::size_t max_attributes = 64;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

class TreeReader {
 public:
  TreeReader(std::string text, std::string origin, std::uint32_t lines_before = 0)
      : text_(std::move(text)), origin_(std::move(origin)), lines_before_(lines_before) {
    for (std::size_t at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1)) {
      line_ends_.push_back(at);
    }
  }

  /// With no `read_file`, it may include no others, and a program need link nothing that opens files.
  TreeSource read(decltype(&read_text) read_file);

 private:
  std::uint32_t line_at(std::ptrdiff_t offset) const {
    const auto after = std::ranges::lower_bound(line_ends_, static_cast<std::size_t>(offset));
    return static_cast<std::uint32_t>(1 + (after - line_ends_.begin()));
  }
  std::uint32_t line_of(pugi::xml_node node) const { return line_at(node.offset_debug()); }
  // The text is parsed in place, so a name points into it.
  std::uint32_t line_of(pugi::xml_attribute attribute) const { return line_at(attribute.name() - text_.data()); }
  template <typename Part>
  [[noreturn]] void refuse_at(Part part, std::string_view cause) const {
    refuse(origin_, line_of(part), cause);
  }

  std::vector<pugi::xml_node> elements_in(pugi::xml_node parent) const;
  std::vector<pugi::xml_attribute> attributes_of(pugi::xml_node element) const;
  void allow_attributes(pugi::xml_node element, std::initializer_list<std::string_view> names) const;
  pugi::xml_node parse();
  NodeSource read_node(pugi::xml_node element, std::size_t depth) const;
  void add_tree(pugi::xml_node element, TreeSource& source) const;
  void read_model(pugi::xml_node model, TreeSource& source) const;
  void put_main_first(TreeSource& source) const;
  /// Returns the paths that it includes.
  std::vector<pugi::xml_attribute> add_trees(TreeSource& source);

  std::string text_;
  std::string origin_;
  std::uint32_t lines_before_;
  std::vector<std::size_t> line_ends_;
  pugi::xml_document document_;
  pugi::xml_node root_;
};

std::vector<pugi::xml_node> TreeReader::elements_in(pugi::xml_node parent) const {
  std::vector<pugi::xml_node> elements;
  for (const pugi::xml_node child : parent.children()) {
    if (child.type() != pugi::node_element) {
      refuse_at(child, fmt::format("stray text {}: a comment goes in <!-- and -->", excerpt(child.value())));
    }
    elements.push_back(child);
  }
  return elements;
}

std::vector<pugi::xml_attribute> TreeReader::attributes_of(pugi::xml_node element) const {
  std::vector<pugi::xml_attribute> attributes;
  for (const pugi::xml_attribute attribute : element.attributes()) {
    if (attributes.size() == max_attributes) {
      refuse_at(attribute, fmt::format("a node has more than the limit of {} attributes", max_attributes));
    }
    if (element.attribute(attribute.name()) != attribute) {
      refuse_at(attribute, fmt::format("the attribute {} is given twice", excerpt(attribute.name())));
    }
    attributes.push_back(attribute);
  }
  return attributes;
}

void TreeReader::allow_attributes(pugi::xml_node element, std::initializer_list<std::string_view> names) const {
  for (const pugi::xml_attribute attribute : attributes_of(element)) {
    const std::string_view name = attribute.name();
    if (is_one_of(name, names) || name.starts_with("xmlns") || name.starts_with("xsi:")) continue;
    refuse_at(attribute, fmt::format("{} has no attribute {}", element.name(), excerpt(name)));
  }
}

pugi::xml_node TreeReader::parse() {
  // As a fragment, so that text outside the root is kept, to be refused. The parser takes the last byte for its own.
  text_ += '\n';
  const pugi::xml_parse_result parsed = document_.load_buffer_inplace(
      text_.data(), text_.size(), pugi::parse_default | pugi::parse_fragment | pugi::parse_trim_pcdata,
      pugi::encoding_utf8);
  if (!parsed) refuse(origin_, line_at(parsed.offset), "this is not valid XML: " + lower_case(parsed.description()));
  if (document_.child("root").empty()) refuse(origin_, 0, "this is not a tree file: it has no <root> element");
  const std::vector<pugi::xml_node> roots = elements_in(document_);
  if (roots.size() > 1) refuse_at(roots[1], "a tree file has one <root> element, and nothing beside it");
  allow_attributes(roots[0], {"BTCPP_format", "BTCPP_version", "main_tree_to_execute", "project_name"});
  const pugi::xml_attribute format = roots[0].attribute("BTCPP_format");
  if (!format.empty() && format.value() != "4"sv) {
    refuse_at(format, fmt::format("BTCPP_format is {}, and only version 4 can be read", excerpt(format.value())));
  }
  return roots[0];
}

NodeSource TreeReader::read_node(pugi::xml_node element, std::size_t depth) const {
  if (depth >= Tree::max_depth) {
    refuse_at(element, fmt::format("the tree is deeper than the limit of {} nodes", Tree::max_depth));
  }
  NodeSource node{.kind = element.name(), .line = lines_before_ + line_of(element)};
  // The long form is <Action ID="Kind"/>.
  const bool is_long = is_one_of(node.kind, {"Action", "Condition", "Control", "Decorator"});
  if (is_long && element.attribute("ID").empty()) refuse_at(element, node.kind + " needs the attribute \"ID\"");
  for (const pugi::xml_attribute attribute : attributes_of(element)) {
    if (is_long && attribute.name() == "ID"sv) {
      node.kind = attribute.value();
    } else {
      node.attributes.push_back({attribute.name(), attribute.value(), lines_before_ + line_of(attribute)});
    }
  }
  for (const pugi::xml_node child : elements_in(element)) node.children.push_back(read_node(child, depth + 1));
  return node;
}

void TreeReader::add_tree(pugi::xml_node element, TreeSource& source) const {
  allow_attributes(element, {"ID", "_description", "_fullpath"});
  const std::string id = element.attribute("ID").value();
  if (source.trees.size() == Tree::max_trees) {
    refuse_at(element, fmt::format("there are more trees than the limit of {}", Tree::max_trees));
  }
  if (std::ranges::find(source.trees, id, &TreeSource::Definition::id) != source.trees.end()) {
    refuse_at(element, fmt::format("there is already a tree with the ID {}", excerpt(id)));
  }
  const std::vector<pugi::xml_node> children = elements_in(element);
  if (children.empty()) return;  // Groot2 keeps a tree that was never begun
  if (children.size() != 1) {
    refuse_at(element, fmt::format("BehaviorTree needs exactly one child, and has {}", children.size()));
  }
  source.trees.push_back({id, read_node(children[0], 0)});
}

// The rest of a model is for editors: the program says what its nodes are.
void TreeReader::read_model(pugi::xml_node model, TreeSource& source) const {
  for (const pugi::xml_node entry : model.children("SubTree")) {
    const auto tree =
        std::ranges::find(source.trees, std::string_view(entry.attribute("ID").value()), &TreeSource::Definition::id);
    if (tree == source.trees.end()) continue;
    for (const pugi::xml_node element : entry.children()) {
      const std::string_view tag = element.name();
      if (!is_one_of(tag, {"input_port", "output_port", "inout_port"})) continue;
      Port port{element.attribute("name").value(), ValueType::any, {}, element.text().get()};
      if (port.name.empty()) refuse_at(element, fmt::format("{} needs the attribute \"name\"", tag));
      // A project declares a port again in each file that uses it.
      if (port.name == "_autoremap" || std::ranges::count(tree->ports, port.name, &Port::name) > 0) continue;
      if (tree->ports.size() == max_attributes) {
        refuse_at(element, fmt::format("a SubTree has more than the limit of {} ports", max_attributes));
      }
      if (const std::string preset = element.attribute("default").value(); !preset.empty()) port.preset = preset;
      if (tag != "input_port") port.direction = tag == "output_port" ? Port::Direction::output : Port::Direction::both;
      tree->ports.push_back(std::move(port));
    }
  }
}

void add_subtree_ids(const NodeSource& node, std::set<std::string>& ids) {
  for (const NodeSource::Attribute& attribute : node.attributes) {
    if (node.kind == "SubTree" && attribute.name == "ID") ids.insert(attribute.text);
  }
  for (const NodeSource& child : node.children) add_subtree_ids(child, ids);
}

// Groot2 names none unless it is told to. It is then the one that is no other's SubTree.
void TreeReader::put_main_first(TreeSource& source) const {
  std::vector<TreeSource::Definition>& trees = source.trees;
  if (trees.empty()) refuse_at(root_, "there is no <BehaviorTree> with exactly one child");
  const pugi::xml_attribute main = root_.attribute("main_tree_to_execute");
  const bool is_named = main.value() != ""sv;
  std::set<std::string> used;
  for (const TreeSource::Definition& tree : trees) add_subtree_ids(tree.root, used);
  const auto is_main = [&](const TreeSource::Definition& tree) {
    return is_named ? tree.id == main.value() : trees.size() == 1 || !used.contains(tree.id);
  };
  if (std::ranges::count_if(trees, is_main) != 1) {
    if (is_named) refuse_at(main, "there is no tree called " + excerpt(main.value()));
    refuse_at(root_, "there are several trees, so root needs \"main_tree_to_execute\"");
  }
  const auto found = std::ranges::find_if(trees, is_main);
  std::rotate(trees.begin(), found, found + 1);
}

std::vector<pugi::xml_attribute> TreeReader::add_trees(TreeSource& source) {
  root_ = parse();
  std::vector<pugi::xml_attribute> paths;
  for (const pugi::xml_node element : elements_in(root_)) {
    if (element.name() == "BehaviorTree"sv) {
      add_tree(element, source);
    } else if (element.name() == "include"sv) {
      allow_attributes(element, {"path"});
      if (element.attribute("path").empty()) refuse_at(element, "include needs the attribute \"path\"");
      paths.push_back(element.attribute("path"));
    } else if (element.name() != "TreeNodesModel"sv) {
      refuse_at(element,
                fmt::format("root holds BehaviorTree, TreeNodesModel and include, not {}", excerpt(element.name())));
    }
  }
  return paths;
}

TreeSource TreeReader::read(decltype(&read_text) read_file) {
  namespace fs = std::filesystem;
  TreeSource source{.origin = origin_};
  std::deque<TreeReader> included;
  std::vector<TreeReader*> files{this};
  std::set<fs::path> seen{fs::path(origin_).lexically_normal()};
  for (std::size_t i = 0; i < files.size(); ++i) {
    for (const pugi::xml_attribute path : files[i]->add_trees(source)) {
      const auto refuse_path = [&](std::string_view cause) { files[i]->refuse_at(path, cause); };
      if (read_file == nullptr) refuse_path("only a file can \"include\" another: put all the trees in one text");
      const fs::path file = (fs::path(files[i]->origin_).parent_path() / path.value()).lexically_normal();
      if (!seen.insert(file).second) continue;
      if (files.size() > Tree::max_trees) refuse_path(fmt::format("more than {} files are included", Tree::max_trees));
      Result<std::string> text = guarded(file, [&] { return read_file(file, max_file_size); });
      if (!text) refuse_path("cannot include " + text.error().message);
      const auto lines = static_cast<std::uint32_t>(files.back()->lines_before_ + files.back()->line_ends_.size() + 2);
      source.includes.push_back({file.string(), lines});
      files.push_back(&included.emplace_back(std::move(*text), file.string(), lines));
    }
  }
  for (const TreeReader* file : files) {
    for (const pugi::xml_node model : file->root_.children("TreeNodesModel")) file->read_model(model, source);
  }
  put_main_first(source);
  return source;
}

}  // namespace
}  // namespace io

Result<TreeSource> read_tree_source(const std::filesystem::path& file) {
  return io::guarded(
      file, [&] { return io::TreeReader(io::read_text(file, io::max_file_size), file.string()).read(io::read_text); });
}

Result<TreeSource> parse_tree_source(std::string_view xml, const std::string& origin) {
  return io::guarded(origin, [&] {
    if (xml.size() > io::max_file_size) io::refuse(origin, 0, "the tree is larger than the limit of 1 MiB");
    return io::TreeReader(std::string(xml), origin).read(nullptr);
  });
}

Result<TreeRef> read_tree(const std::filesystem::path& file, std::span<const NodeKind> kinds) {
  Result<TreeSource> source = read_tree_source(file);
  if (!source) return tl::unexpected(source.error());
  return Tree::create(std::move(*source), kinds).map_error([](const Error& error) {
    return Error{io::located({}, 0, error.message)};
  });
}

}  // namespace traceur
