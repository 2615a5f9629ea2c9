// An FBX file's records, read ahead of Assimp. They guard it against the damage on which it would end the process, and
// hold the digits that its floats lose. All of it throws BadInput.
#pragma once

#include "import/readers.hpp"

namespace traceur::io {

struct FbxRecord {
  std::string_view name;
  /// Its fields by type, each in order. Of the arrays, only those that are checked are kept, as `numbers`.
  std::vector<std::string_view> strings;
  std::vector<double> numbers;
  /// Its first few whole numbers, exactly. Objects are named by them.
  std::vector<std::int64_t> ids;
  std::vector<FbxRecord> children;
  /// 0 in a binary file.
  std::size_t line = 0;

  /// An empty record if it has none of that name.
  const FbxRecord& child(std::string_view child_name) const;
  /// Likewise, from its "Properties70".
  const FbxRecord& property(std::string_view key) const;
  std::string_view string(std::size_t i) const { return i < strings.size() ? strings[i] : ""; }
  /// An object's name, without its class.
  std::string_view object_name() const;
};

/// The record that holds all the others. They refer to `bytes`.
FbxRecord read_fbx_records(const std::filesystem::path& file, std::string_view bytes);
/// Refuses what Assimp would recurse, loop or assert on. `root` refers to `bytes`, in which properties of a type that
/// it cannot convert are struck out.
void guard_assimp(const std::filesystem::path& file, const FbxRecord& root, std::string& bytes);

}  // namespace traceur::io
