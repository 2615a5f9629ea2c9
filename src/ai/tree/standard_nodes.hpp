// The nodes that every tree may use.
#pragma once

#include "ai/tree/program.hpp"

namespace traceur {

struct StandardNode {
  Operation operation = Operation::sequence;
  /// Its name, its ports and the size of its memory.
  NodeKind kind;
  /// False for one that BehaviorTree.CPP has too, and that an editor therefore knows.
  bool is_ours = false;
};

std::vector<StandardNode> standard_nodes();
/// The kind's own, and then a service's `interval` and `deviation`.
std::vector<Port> ports_of(const NodeKind& kind);

/// A number from 0 to `high`.
Port amount_port(std::string name, std::optional<std::string> preset, std::string description, float high);
Port choice_port(std::string name, std::optional<std::string> preset, std::string description,
                 std::vector<Name> choices);

}  // namespace traceur
