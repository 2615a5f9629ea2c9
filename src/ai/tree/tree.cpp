#include "traceur/ai/tree.hpp"

#include <algorithm>
#include <new>

#include "ai/tree/tree_run.hpp"
#include "ai/tree/values.hpp"

namespace traceur {

const std::byte* NodeCall::read(std::size_t port, std::size_t type) const {
  if (port >= node_->ports) return nullptr;
  const PortBinding& binding = program_->bindings[node_->first_port + port];
  const std::byte* cell = program_->cell(binding, state_);
  return static_cast<std::size_t>(binding.type) == type && has_flag(cell, cell_is_set) ? cell + 1 : nullptr;
}

bool NodeCall::set(std::size_t port, const TreeValue& value) {
  if (port >= node_->ports) return false;
  const PortBinding& binding = program_->bindings[node_->first_port + port];
  if (!binding.in_state || has_flag(state_ + binding.offset, cell_is_held)) return false;
  return write_cell(state_ + binding.offset, binding.type, value);
}

void* NodeCall::user() const { return node_->kind->user; }
Random& NodeCall::random() const { return *reinterpret_cast<Random*>(state_); }

Tree::Tree(std::unique_ptr<const TreeProgram> program) : program_(std::move(program)) {}
Tree::~Tree() = default;

std::size_t Tree::state_size() const { return program_->first_state.size(); }

void Tree::start(std::span<std::byte> state, std::uint64_t seed) const {
  if (state.size() < state_size()) return;
  std::ranges::copy(program_->first_state, state.begin());
  new (state.data()) Random(seed);
}

NodeStatus Tree::tick(std::span<std::byte> state, double time, void* agent) const {
  if (state.size() < state_size()) return NodeStatus::failure;
  return TreeRun(*program_, state.data(), time, agent).tick_root();
}

bool Tree::stop(std::span<std::byte> state, double time, void* agent) const {
  return state.size() < state_size() || TreeRun(*program_, state.data(), time, agent).stop();
}

std::span<const Tree::Node> Tree::nodes() const { return program_->outline; }

NodeStatus Tree::status(std::span<const std::byte> state, std::size_t node) const {
  if (state.size() < state_size() || node >= program_->nodes.size()) return NodeStatus::idle;
  const auto phase = static_cast<NodePhase>(state[TreeProgram::phases_offset + node]);
  return is_at_rest(phase) || phase == NodePhase::aborting ? static_cast<NodeStatus>(phase) : NodeStatus::running;
}

std::span<const Tree::Key> Tree::keys() const { return program_->keys; }

std::optional<std::size_t> Tree::find_key(std::string_view name) const {
  const auto found = std::ranges::find(program_->keys, name, &Key::name);
  if (found == program_->keys.end()) return std::nullopt;
  return static_cast<std::size_t>(found - program_->keys.begin());
}

TreeValue Tree::get(std::span<const std::byte> state, std::size_t key) const {
  if (state.size() < state_size() || key >= program_->keys.size()) return {};
  return read_cell(&state[program_->key_offsets[key]], program_->keys[key].type);
}

bool Tree::set(std::span<std::byte> state, std::size_t key, const TreeValue& value, bool hold) const {
  if (state.size() < state_size() || key >= program_->keys.size()) return false;
  std::byte* cell = &state[program_->key_offsets[key]];
  if (!write_cell(cell, program_->keys[key].type, value)) return false;
  if (hold) *cell |= cell_is_held;
  return true;
}

std::span<const std::string> Tree::warnings() const { return program_->warnings; }
const TreeSource& Tree::source() const { return program_->source; }
std::span<const NodeKind> Tree::kinds() const { return program_->kinds; }

}  // namespace traceur
