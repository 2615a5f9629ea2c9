// Works out which entry of the one flat blackboard each `{key}` means, through the remappings of SubTrees.
#pragma once

#include <map>

#include "traceur/ai/tree.hpp"

namespace traceur {

/// The key in "{key}", or nothing if `text` is a value. "{=}" and "=" name the key that is called `port`.
std::optional<std::string_view> key_in(std::string_view text, std::string_view port);

class KeyTable {
 public:
  struct Entry {
    std::string name;
    /// `any` until a port settles it.
    ValueType type = ValueType::any;
    /// Where that was, or where it was given its first value.
    std::uint32_t line = 0;
    /// What a SubTree gives it to begin with.
    std::string first_text;
  };

  /// The main tree's.
  static constexpr std::size_t root = 0;

  /// For one use of a SubTree. With `shares_all`, a key that does not begin with "_" is its parent's.
  std::size_t add_scope(std::size_t parent, std::string_view name, bool shares_all);
  /// `text` is a key of the parent's, or a first value.
  void remap(std::size_t scope, const std::string& port, const std::string& text, std::uint32_t line);
  /// Adds the entry if it is new.
  std::size_t resolve(std::size_t scope, std::string_view key);

  std::vector<Entry> entries;

 private:
  struct Scope {
    std::size_t parent = root;
    std::string prefix;
    bool shares_all = false;
    std::map<std::string, std::string, std::less<>> remapped;
    std::map<std::string, std::size_t, std::less<>> own;
  };

  std::size_t own_entry(Scope& scope, std::string_view key);

  std::vector<Scope> scopes_{1};
};

}  // namespace traceur
