// The parts of character_nodes(), and what the world reads from a tree that uses them.
#pragma once

#include "ai/tree/standard_nodes.hpp"
#include "traceur/ai/behavior.hpp"

namespace traceur {

/// Metres. No port that is a distance takes more.
inline constexpr float longest_range = 200;

void add_perception_nodes(std::vector<NodeKind>& kinds);
void add_movement_nodes(std::vector<NodeKind>& kinds);
void add_fighting_nodes(std::vector<NodeKind>& kinds);

inline Port output_port(std::string name, ValueType type, std::optional<std::string> preset, std::string description) {
  return {std::move(name), type, std::move(preset), std::move(description), Port::Direction::output};
}
/// A port's distance, within the limits even if it came from a key.
float distance_in(const NodeCall& call, std::size_t port);

/// The values, not the keys, that nodes of one kind are given for one port.
std::vector<TreeValue> constants_in(const Tree& tree, std::string_view kind, std::string_view port);
/// Those that its `Equip` nodes name.
std::vector<Name> weapons_used_by(const Tree& tree);

}  // namespace traceur
