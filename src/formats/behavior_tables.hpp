// A scenario's keys `behavior`, `patrol` and `think_interval`, and its tables [[tree]].
#pragma once

#include <map>

#include "formats/toml_value.hpp"
#include "traceur/ai/behavior.hpp"

namespace traceur::io {

/// Remembers the trees that it has made, so that a crowd shares them.
class BehaviorReader {
 public:
  /// Takes in the [[tree]] tables of a scenario.
  explicit BehaviorReader(const Value& root);

  Behavior read(const Value& character);
  /// Of the trees that it has read.
  const std::vector<std::filesystem::path>& files() const { return files_; }

 private:
  TreeRef tree_for(const Value& name);

  std::map<std::string, TreeRef, std::less<>> trees_;
  std::vector<std::filesystem::path> files_;
};

/// Gives each tree of a scenario the name by which its characters refer to it.
class BehaviorWriter {
 public:
  /// A character's keys; empty if it has no tree.
  std::string keys_text(const Behavior& behavior);
  /// The [[tree]] tables for all that keys_text() has been given and that are not built in.
  const std::string& tables_text() const { return tables_; }

 private:
  std::string id_of(const Tree& tree);

  std::map<const Tree*, std::string> ids_;
  std::string tables_;
};

}  // namespace traceur::io
