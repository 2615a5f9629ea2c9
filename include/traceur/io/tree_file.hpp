// Behaviour trees as files, in version 4 of BehaviorTree.CPP's XML. docs/guides/enemies.md describes them. Any thread
// may call these functions.
#pragma once

#include <filesystem>

#include "traceur/ai/tree.hpp"

namespace traceur {

/// Reads the XML. Tree::create() then checks its nodes and their attributes.
Result<TreeSource> read_tree_source(const std::filesystem::path& file);
/// The same from UTF-8 in memory. `origin` begins each message.
Result<TreeSource> parse_tree_source(std::string_view xml, const std::string& origin = {});
/// Both steps at once. For a World, `kinds` is character_nodes() and your own.
Result<TreeRef> read_tree(const std::filesystem::path& file, std::span<const NodeKind> kinds);

/// With a TreeNodesModel of `kinds` and of our own standard nodes, from which Groot2 learns them.
std::string tree_text(const TreeSource& source, std::span<const NodeKind> kinds);

}  // namespace traceur
