// A tree's state, item by item, so that a later release may lay it out in another way.
#include "ai/tree/tree_run.hpp"
#include "world/saving/records.hpp"

namespace traceur {
namespace {

// The memory of a node is copied as it is, and so are numbers on the blackboard, which a game may set to anything.
static_assert(std::endian::native == std::endian::little && sizeof(Random) == 8);

void transfer_cell(Archive& archive, std::byte* cell, ValueType type) {
  bool is_set = has_flag(cell, cell_is_set);
  bool is_held = has_flag(cell, cell_is_held);
  archive(is_set, is_held);
  if (!is_set) {
    write_cell(cell, type, {});
  } else if (type == ValueType::flag) {
    bool flag = cell[1] != std::byte{0};
    archive(flag);
    write_cell(cell, type, flag);
  } else if (type == ValueType::name) {
    Name name = value_in<Name>(cell);
    archive(name);
    write_cell(cell, type, name);
  } else {
    *cell = cell_is_set;
    archive.bytes({cell + 1, cell_size(type) - 1});
  }
  if (is_held) *cell |= cell_is_held;
}

}  // namespace

void transfer_tree_state(Archive& archive, const Tree& tree, std::span<std::byte> state) {
  const TreeProgram& program = program_of(tree);
  archive.bytes(state.first(sizeof(Random)));
  archive.bytes(state.subspan(TreeProgram::restart_offset, 1));
  for (std::size_t i = 0; i < program.nodes.size(); ++i) {
    const std::span<std::byte> phase = state.subspan(TreeProgram::phases_offset + i, 1);
    archive.bytes(phase);
    archive.expect(std::to_integer<std::size_t>(phase[0]) < enum_count<NodePhase>, "a node is in no known phase");
    archive.bytes(state.subspan(program.nodes[i].memory, program.nodes[i].memory_size));
  }
  for (std::size_t key = 0; key < program.keys.size(); ++key) {
    transfer_cell(archive, &state[program.key_offsets[key]], program.keys[key].type);
  }
}

}  // namespace traceur
