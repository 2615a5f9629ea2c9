// A glTF document and its buffers, read with every count and index checked.
#pragma once

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace traceur::io {

using Json = nlohmann::json;

class GltfSource {
 public:
  /// `binary` is the second chunk of a GLB file.
  GltfSource(const std::filesystem::path& file, const Json& document, std::string_view binary)
      : file_(file), document_(document), binary_(binary) {}

  const Json& document() const { return document_; }
  /// Empty if `owner` has no such list.
  const Json& list(const Json& owner, const char* key) const;
  /// `index`, if the document's list of that name has such an entry.
  std::size_t index_in(const char* list_name, const Json& index) const;
  const Json& entry(const char* list_name, const Json& index) const;

  /// An accessor's elements as plain numbers, however they are stored. Each must have from `least` to `most`.
  std::vector<double> numbers(const Json& accessor_index, std::size_t least, std::size_t most);
  std::string_view view(const Json& view_index);
  /// What a "data:" address holds.
  std::string decoded(std::string_view uri) const;
  /// Counts numbers that Assimp will hold. A small file can ask for the same large accessor many times.
  void spend(std::size_t count);

  /// Names `place`.
  [[noreturn]] void refuse(std::string_view cause) const;
  /// The part being read, such as `mesh 3`.
  std::string place;

 private:
  std::size_t whole(const Json& owner, const char* key) const;
  std::string_view buffer(const Json& buffer_index);
  std::vector<double> read(const Json& where, const Json& format, std::size_t count, std::size_t width);

  const std::filesystem::path& file_;
  const Json& document_;
  std::string_view binary_;
  /// By address.
  std::map<std::string, std::string> buffers_;
  std::size_t spent_ = 0;
};

/// With each "%20" and the like decoded.
std::string file_name_of(std::string_view uri);

/// A GLB file of only what Traceur uses, in the one form that every version of Assimp reads alike. The nodes must be
/// named and form a tree.
std::string plain_glb(GltfSource& source);

}  // namespace traceur::io
