// Behaviour trees. They need no World: a tree is shared and immutable, and each agent's state is a few plain bytes.
// docs/guides/enemies.md describes the nodes.
#pragma once

#include <cstring>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "traceur/core/handle.hpp"
#include "traceur/core/math.hpp"
#include "traceur/core/name.hpp"
#include "traceur/core/random.hpp"
#include "traceur/core/result.hpp"

namespace traceur {

/// Names a character of one World.
using CharacterId = Handle<struct CharacterTag>;

/// What a node is doing, or how it ended.
enum class NodeStatus : std::uint8_t {
  idle,  ///< Not yet ticked. No node returns it.
  success,
  failure,
  aborted,  ///< It was dropped. From a task, it restarts the choice from the root.
  running,
  aborting,  ///< It has been dropped, and is taking its time. No node returns it.
};

/// As the enumerator is spelt.
std::string_view name_of(NodeStatus status);

/// What a port or a key of the blackboard holds. The first alternative is "unset".
using TreeValue = std::variant<std::monostate, bool, std::int32_t, float, Name, Point, CharacterId>;
/// In the order of TreeValue. Only the ports of built-in nodes take `any`.
enum class ValueType : std::uint8_t { any, flag, integer, number, name, place, character };

/// As a tree file would hold it; empty when it is unset.
std::string text_of(const TreeValue& value);

/// An attribute of a node. It is given as a value, or as `{key}`.
struct Port {
  enum class Direction : std::uint8_t { input, output, both };

  std::string name;
  ValueType type = ValueType::number;
  /// What stands in when a tree leaves the port out. With "" it is then unset; with nothing, it must be given.
  std::optional<std::string> preset;
  std::string description;
  Direction direction = Direction::input;
  /// A value in a tree must be within these, or one of these. What a key holds is the node's to check.
  float low = std::numeric_limits<float>::lowest();
  float high = std::numeric_limits<float>::max();
  std::vector<Name> choices;
};

/// One call of a game's node, for one agent. It holds until that call returns.
class NodeCall {
 public:
  /// The value of a port, by its place in NodeKind::ports. Empty if it is unset or has another type.
  template <typename T>
  std::optional<T> get(std::size_t port) const {
    const std::byte* bytes = read(port, TreeValue(std::in_place_type<T>).index());
    if (bytes == nullptr) return std::nullopt;
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
  }
  /// Writes the key that a port names, or with `{}` unsets it. False if it names none, or one that is held or of
  /// another type.
  bool set(std::size_t port, const TreeValue& value);

  /// NodeKind::memory bytes that this node keeps for this agent. They are zero when it starts.
  template <typename T>
  T& memory() const {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= 8);
    return *static_cast<T*>(memory_);
  }
  /// What Tree::tick() was given. In a World it is a Thinker.
  template <typename T>
  T& agent() const {
    return *static_cast<T*>(agent_);
  }
  /// NodeKind::user.
  void* user() const;
  /// The agent's own seeded numbers.
  Random& random() const;
  /// Seconds, as Tree::tick() was given them.
  double time() const { return time_; }
  /// This is the first call since the node was entered.
  bool starting() const { return phase_ == NodeStatus::idle; }
  /// The task has been dropped.
  bool aborting() const { return phase_ == NodeStatus::aborting; }

 private:
  friend class TreeRun;
  NodeCall() = default;
  const std::byte* read(std::size_t port, std::size_t type) const;

  const struct TreeProgram* program_ = nullptr;
  const struct TreeNode* node_ = nullptr;
  std::byte* state_ = nullptr;
  void* memory_ = nullptr;
  void* agent_ = nullptr;
  double time_ = 0;
  NodeStatus phase_ = NodeStatus::idle;
};

/// A game's own kind of node. Its functions are called on whichever thread ticks the agent.
struct NodeKind {
  enum class Role : std::uint8_t {
    task,       ///< A leaf that returns `running` for as many ticks as it needs.
    condition,  ///< A leaf that answers at once. Anything but `success` is `failure`.
    service,    ///< Has one child, and is called on entry and then at an interval. Its answer is ignored.
  };

  std::string name;
  Role role = Role::task;
  /// A service also gets the ports `interval` and `deviation`, after these.
  std::vector<Port> ports;
  NodeStatus (*tick)(NodeCall& call) = nullptr;
  /// Called once when a running task is dropped; null answers `aborted`. After `running`, tick() goes on being called,
  /// with NodeCall::aborting(), until it gives the answer.
  NodeStatus (*abort)(NodeCall& call) = nullptr;
  /// Bytes of NodeCall::memory().
  std::size_t memory = 0;
  void* user = nullptr;
  std::string description;
};

/// A node as it is written.
struct NodeSource {
  struct Attribute {
    std::string name;
    std::string text;
    /// For messages; 0 for the node's own.
    std::uint32_t line = 0;
  };

  std::string kind;
  std::vector<Attribute> attributes;
  std::vector<NodeSource> children;
  /// For messages; 0 if it came from no file.
  std::uint32_t line = 0;
};

/// Trees as they are written, in a file or in code.
struct TreeSource {
  struct Definition {
    std::string id;
    NodeSource root;
    /// Those that it declares for use as a SubTree, if any. Their types come from the nodes that use them.
    std::vector<Port> ports;
  };

  /// A further file. Its lines are counted on from those of the files before it.
  struct Include {
    std::string origin;
    std::uint32_t lines_before = 0;
  };

  /// The first is the one that runs.
  std::vector<Definition> trees;
  /// The file, for messages.
  std::string origin;
  std::vector<Include> includes;
};

/// Every function is const, and any number of threads may call them at once for different states. A state is
/// state_size() bytes, aligned to 8, that start() has filled. To save an agent, copy them.
class Tree {
 public:
  /// With every SubTree written out in full.
  static constexpr std::size_t max_nodes = 2048;
  static constexpr std::size_t max_depth = 64;
  static constexpr std::size_t max_trees = 256;
  static constexpr std::size_t max_state_size = 16384;

  /// For showing a tree.
  struct Node {
    std::string kind;
    /// Its `name` attribute, which may be empty; and its other attributes, as they were written.
    std::string name;
    std::string attributes;
    /// 0 for the root.
    std::uint32_t depth = 0;
  };
  /// An entry of the blackboard. A SubTree's own is named "SubTree/key".
  struct Key {
    std::string name;
    ValueType type = ValueType::flag;
  };

  /// A key has the type of the ports that name it. `keys` settles the types of those that the game itself will use.
  /// A message names the line.
  static Result<std::shared_ptr<const Tree>> create(TreeSource source, std::span<const NodeKind> kinds,
                                                    std::span<const Key> keys = {});
  ~Tree();

  /// Bytes.
  std::size_t state_size() const;
  /// Begins with an empty blackboard. `seed` is that of NodeCall::random().
  void start(std::span<std::byte> state, std::uint64_t seed) const;
  /// `time` is the simulation's, in seconds. Returns `running`, or the root's result, after which the next tick begins
  /// again. It allocates nothing.
  NodeStatus tick(std::span<std::byte> state, double time, void* agent = nullptr) const;
  /// Drops whatever is running, and keeps the blackboard. The next tick begins at the root, once every task has
  /// finished aborting. Returns false while one has not; calling it again then ticks those tasks alone.
  bool stop(std::span<std::byte> state, double time, void* agent = nullptr) const;

  /// Each node is followed by its descendants.
  std::span<const Node> nodes() const;
  /// What one of nodes() is doing, or how it last ended.
  NodeStatus status(std::span<const std::byte> state, std::size_t node) const;

  std::span<const Key> keys() const;
  /// A place in keys(). The tree has only the keys that it names.
  std::optional<std::size_t> find_key(std::string_view name) const;
  /// Unset for a key that the tree lacks.
  TreeValue get(std::span<const std::byte> state, std::size_t key) const;
  /// False if the key has another type. With `hold`, no node can change it until it is next set without.
  bool set(std::span<std::byte> state, std::size_t key, const TreeValue& value, bool hold = false) const;

  /// Of each key that is read, and that no node writes and `keys` did not declare. Each names its line.
  std::span<const std::string> warnings() const;
  /// What it was made from.
  const TreeSource& source() const;
  std::span<const NodeKind> kinds() const;

 private:
  explicit Tree(std::unique_ptr<const TreeProgram> program);
  friend const TreeProgram& program_of(const Tree& tree) { return *tree.program_; }
  std::unique_ptr<const TreeProgram> program_;
};

/// How characters share a tree.
using TreeRef = std::shared_ptr<const Tree>;

}  // namespace traceur
