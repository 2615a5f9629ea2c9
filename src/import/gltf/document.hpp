// A glTF file as tinygltf gives it, with checked access to its lists and its data. All of it throws BadInput.
#pragma once

#include "import/gltf/tinygltf.hpp"
#include "import/readers.hpp"

namespace traceur::io {

/// The value at a path of keys, or null.
const tinygltf::Value& value_at(const tinygltf::Value& root, std::initializer_list<const char*> keys);
const tinygltf::Value& value_at(const tinygltf::ExtensionMap& extensions, const char* name,
                                std::initializer_list<const char*> keys = {});
double number_or(const tinygltf::Value& value, double otherwise);
/// -1 unless it is a whole number of 0 or more.
int index_of(const tinygltf::Value& value);

/// The elements of an accessor or of a Draco attribute, however they were stored.
struct Elements {
  std::size_t width = 1;
  std::vector<double> numbers;

  std::size_t size() const { return numbers.size() / width; }
  const double* operator[](std::size_t i) const { return &numbers[i * width]; }
};

/// What a primitive's Draco data holds.
struct DracoMesh {
  std::map<std::string, Elements> attributes;
  Elements corners;
};

class GltfDocument {
 public:
  /// From JSON text or a GLB file.
  GltfDocument(const std::filesystem::path& file, std::string_view bytes);

  /// Names `place`.
  [[noreturn]] void refuse(std::string_view cause) const;
  /// Sets `place`.
  void enter(std::string_view noun, const std::string& name, std::size_t index);
  template <typename T>
  const T& entry(const std::vector<T>& list, const char* list_name, int index) const {
    check_index(list_name, index, list.size());
    return list[index];
  }
  /// Counts numbers that the model will hold. A small file can ask for the same large accessor many times.
  void count_numbers(std::size_t count);

  /// Each element must have from `least` to `most` numbers.
  Elements elements(int index, std::size_t least, std::size_t most);
  /// With meshopt compression decoded.
  std::string_view view(int index);
  DracoMesh decode_draco(const tinygltf::Value& extension);
  /// One of "images", with its name or its bytes.
  Texture image(std::size_t index);
  std::size_t image_count() const { return images_.size(); }

  /// Without its buffers and images, which are read only if they are used.
  tinygltf::Model gltf;
  /// The part being read, such as `mesh 3`.
  std::string place = "its JSON";

 private:
  /// A buffer or an image.
  struct Resource {
    std::string uri;
    std::string name;
    std::size_t length = 0;
    int view = -1;
    std::optional<std::string> bytes;
  };

  void check_index(const char* list_name, int index, std::size_t size) const;
  std::string decode_data_uri(const std::string& uri) const;
  std::string_view buffer_range(int index, std::size_t offset, std::size_t length);
  std::string decode_meshopt(const tinygltf::Value& extension);
  std::vector<double> read(int view, std::size_t offset, int type, bool normalised, std::size_t count,
                           std::size_t width);

  const std::filesystem::path& file_;
  /// The second chunk of a GLB file.
  std::string_view binary_;
  std::vector<Resource> buffers_;
  std::vector<Resource> images_;
  std::map<int, std::string> decoded_views_;
  std::size_t numbers_ = 0;
};

/// Adds the meshes, in the file's order. A primitive with no material gets the one after the file's own.
void read_gltf_meshes(GltfDocument& document, Model& model);
/// `nodes` has the model's number for each of the file's nodes, or no_joint.
void read_gltf_clips(GltfDocument& document, std::span<const int> nodes, Model& model);

}  // namespace traceur::io
