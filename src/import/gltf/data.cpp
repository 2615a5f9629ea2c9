// A glTF file's buffers, images and accessors, of which tinygltf checks no count or offset.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>

#include "import/gltf/document.hpp"
#include "traceur/io/level.hpp"

namespace traceur::io {
namespace {

// An accessor with no buffer is all zeros, so the size of the file does not limit it.
constexpr std::size_t max_implied_elements = std::size_t{1} << 20U;

struct Component {
  int type;
  std::size_t size;
  bool has_sign;
};
constexpr std::array components{Component{TINYGLTF_COMPONENT_TYPE_BYTE, 1, true},
                                Component{TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE, 1, false},
                                Component{TINYGLTF_COMPONENT_TYPE_SHORT, 2, true},
                                Component{TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, 2, false},
                                Component{TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, 4, false},
                                Component{TINYGLTF_COMPONENT_TYPE_FLOAT, 4, true}};

double value_of(std::uint64_t bits, const Component& component, bool normalised) {
  if (component.type == TINYGLTF_COMPONENT_TYPE_FLOAT) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  const auto range = static_cast<double>(std::uint64_t{1} << (8 * component.size));
  auto value = static_cast<double>(bits);
  if (component.has_sign && value >= range / 2) value -= range;
  return normalised ? std::max(value / ((component.has_sign ? range / 2 : range) - 1), -1.0) : value;
}

// With each "%20" and the like decoded. tinygltf would also take "+" for a space.
std::string file_name_of(std::string_view uri) {
  std::string name;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    unsigned code = 0;
    const char* digits = uri.data() + at + 1;
    const bool escaped =
        uri[at] == '%' && at + 2 < uri.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    name += escaped ? static_cast<char>(code) : uri[at];
    at += escaped ? 2 : 0;
  }
  return name;
}

}  // namespace

std::string GltfDocument::decode_data_uri(const std::string& uri) const {
  // It knows only a few media types.
  const std::string plain = "data:application/octet-stream" + uri.substr(std::min(uri.find(";base64,"), uri.size()));
  std::vector<unsigned char> bytes;
  std::string type;
  if (!tinygltf::DecodeDataURI(&bytes, type, plain, 0, false)) refuse("its embedded data is empty, or is not Base64");
  return {bytes.begin(), bytes.end()};
}

std::string_view GltfDocument::buffer_range(int index, std::size_t offset, std::size_t length) {
  check_index("buffers", index, buffers_.size());
  Resource& buffer = buffers_[index];
  if (!buffer.bytes && buffer.uri.starts_with("data:")) buffer.bytes = decode_data_uri(buffer.uri);
  const bool is_beside = !buffer.uri.empty() && !buffer.uri.starts_with("data:");
  const std::filesystem::path beside = is_beside ? file_.parent_path() / file_name_of(buffer.uri) : "";
  if (!buffer.bytes && is_beside) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(beside, ignored)) {
      io::refuse(file_, 0, "it needs " + located(beside, 0, "there is no such file"));
    }
    Result<std::string> read = guarded(beside, [&] { return read_bytes(beside, LevelFile::max_size); });
    if (!read) io::refuse(file_, 0, "it needs " + read.error().message);
    count_numbers(read->size() / 16);
    buffer.bytes = std::move(*read);
  }
  const std::string_view bytes = buffer.bytes ? *buffer.bytes : binary_;
  if (bytes.size() < buffer.length) {
    io::refuse(file_, 0,
               fmt::format("{} is truncated: it has {} of its {} bytes", is_beside ? beside.string() : "its buffer",
                           bytes.size(), buffer.length));
  }
  if (offset > bytes.size() || length > bytes.size() - offset) refuse("a buffer view lies outside its buffer");
  return bytes.substr(offset, length);
}

std::string_view GltfDocument::view(int index) {
  const tinygltf::BufferView& view = entry(gltf.bufferViews, "bufferViews", index);
  for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    if (!view.extensions.contains(name)) continue;
    if (!decoded_views_.contains(index)) decoded_views_[index] = decode_meshopt(view.extensions.at(name));
    return decoded_views_[index];
  }
  return buffer_range(view.buffer, view.byteOffset, view.byteLength);
}

Texture GltfDocument::image(std::size_t index) {
  const Resource& image = images_[index];
  enter("image", image.name, index);
  if (image.view < 0 && !image.uri.starts_with("data:")) return {file_name_of(image.uri)};
  Texture texture{image.name.empty() ? place : image.name,
                  image.view < 0 ? decode_data_uri(image.uri) : std::string(view(image.view))};
  if (texture.bytes.empty()) refuse("it is empty");
  count_numbers(texture.bytes.size() / 4);
  return texture;
}

std::vector<double> GltfDocument::read(int view_index, std::size_t offset, int type, bool normalised, std::size_t count,
                                       std::size_t width) {
  const auto component = std::ranges::find(components, type, &Component::type);
  if (component == components.end()) refuse("an accessor has an unknown \"componentType\"");
  const std::string_view bytes = view(view_index);
  const std::size_t size = width * component->size;
  const std::size_t stride = std::max<std::size_t>(gltf.bufferViews[view_index].extras.GetNumberAsInt(), size);
  if (count > 0 && offset + (count - 1) * stride + size > bytes.size()) {
    refuse(fmt::format("an accessor's {} elements do not fit in buffer view {}", count, view_index));
  }
  count_numbers(count * width);
  std::vector<double> values(count * width);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::size_t at = offset + i / width * stride + i % width * component->size;
    values[i] = value_of(number_at(bytes, at, component->size), *component, normalised);
  }
  return values;
}

Elements GltfDocument::elements(int index, std::size_t least, std::size_t most) {
  const tinygltf::Accessor& accessor = entry(gltf.accessors, "accessors", index);
  const auto width = static_cast<std::size_t>(tinygltf::GetNumComponentsInType(accessor.type));
  if (width < least || width > most) refuse(fmt::format("accessor {} has the wrong \"type\"", index));
  const auto read_values = [&](int view, std::size_t offset, std::size_t count) {
    return read(view, offset, accessor.componentType, accessor.normalized, count, width);
  };
  Elements elements{width};
  if (accessor.bufferView >= 0) {
    elements.numbers = read_values(accessor.bufferView, accessor.byteOffset, accessor.count);
  } else {
    if (accessor.count > max_implied_elements) refuse(fmt::format("accessor {} has no data", index));
    count_numbers(accessor.count * width);
    elements.numbers.resize(accessor.count * width);
  }
  const auto& sparse = accessor.sparse;
  if (!sparse.isSparse) return elements;
  const std::vector<double> places =
      read(sparse.indices.bufferView, sparse.indices.byteOffset, sparse.indices.componentType, false, sparse.count, 1);
  const std::vector<double> changes = read_values(sparse.values.bufferView, sparse.values.byteOffset, places.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (!(places[i] >= 0 && places[i] < static_cast<double>(accessor.count))) refuse("a sparse index is out of range");
    std::copy_n(&changes[i * width], width, &elements.numbers[static_cast<std::size_t>(places[i]) * width]);
  }
  return elements;
}

}  // namespace traceur::io
