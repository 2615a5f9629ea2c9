#include "io/gltf_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>

#include "io/input_file.hpp"
#include "io/model_formats.hpp"
#include "traceur/io/level.hpp"

namespace traceur::io {
namespace {

constexpr std::size_t max_numbers = std::size_t{1} << 28U;
// An accessor with no buffer is all zeros, so the size of the file does not limit it.
constexpr std::size_t max_implied_elements = std::size_t{1} << 20U;

struct Component {
  std::size_t code;
  std::size_t size;
  bool has_sign;
};
constexpr std::size_t float_code = 5126;
constexpr std::array components{Component{5120, 1, true},  Component{5121, 1, false}, Component{5122, 2, true},
                                Component{5123, 2, false}, Component{5125, 4, false}, Component{float_code, 4, true}};

double value_of(std::uint64_t bits, const Component& component, bool normalised) {
  if (component.code == float_code) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  const auto range = static_cast<double>(std::uint64_t{1} << (8 * component.size));
  auto value = static_cast<double>(bits);
  if (component.has_sign && value >= range / 2) value -= range;
  return normalised ? std::max(value / ((component.has_sign ? range / 2 : range) - 1), -1.0) : value;
}

std::size_t width_of(const Json& type) {
  return type == "SCALAR" ? 1 : type == "VEC2" ? 2 : type == "VEC3" ? 3 : type == "VEC4" ? 4 : type == "MAT4" ? 16 : 0;
}

}  // namespace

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

void GltfSource::refuse(std::string_view cause) const { io::refuse(file_, 0, fmt::format("{}: {}", place, cause)); }

const Json& GltfSource::list(const Json& owner, const char* key) const {
  static const Json none = Json::array();
  if (!owner.contains(key)) return none;
  if (!owner[key].is_array()) refuse(fmt::format("\"{}\" is not a list", key));
  return owner[key];
}

std::size_t GltfSource::index_in(const char* list_name, const Json& index) const {
  const std::size_t size = list(document_, list_name).size();
  if (!index.is_number_unsigned() || index.get<std::size_t>() >= size) {
    refuse(fmt::format("it uses entry {} of \"{}\", which has {}", excerpt(index.dump()), list_name, size));
  }
  return index.get<std::size_t>();
}

const Json& GltfSource::entry(const char* list_name, const Json& index) const {
  return list(document_, list_name)[index_in(list_name, index)];
}

std::size_t GltfSource::whole(const Json& owner, const char* key) const {
  if (!owner.contains(key)) return 0;
  const double value = owner[key].is_number() ? owner[key].get<double>() : -1;
  if (value < 0 || value > LevelFile::max_size) refuse(fmt::format("\"{}\" is out of range, or is no number", key));
  return static_cast<std::size_t>(value);
}

void GltfSource::spend(std::size_t count) {
  spent_ += count;
  if (spent_ > max_numbers) refuse(fmt::format("the model holds more than the limit of {} numbers", max_numbers));
}

std::string GltfSource::decoded(std::string_view uri) const {
  constexpr std::string_view marker = ";base64,";
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const std::size_t start = uri.find(marker);
  if (start == std::string_view::npos) refuse("its embedded data is not Base64");
  std::string bytes;
  std::size_t bits = 0;
  unsigned held = 0;
  for (const char letter : uri.substr(start + marker.size())) {
    if (letter == '=') break;
    const std::size_t digit = digits.find(letter);
    if (digit == std::string_view::npos) refuse("its embedded data is damaged: it is not Base64");
    bits = bits << 6U | digit;
    held += 6;
    if (held < 8) continue;
    held -= 8;
    bytes += static_cast<char>(bits >> held);
  }
  return bytes;
}

std::string_view GltfSource::buffer(const Json& buffer_index) {
  const Json& buffer = entry("buffers", buffer_index);
  std::string_view bytes = binary_;
  std::string name = "its buffer";
  if (buffer.contains("uri")) {
    const auto& uri = buffer["uri"].get_ref<const std::string&>();
    const bool inside = uri.starts_with("data:");
    const std::filesystem::path beside = inside ? "" : (file_.parent_path() / file_name_of(uri)).lexically_normal();
    if (!inside) name = beside.string();
    const auto [found, is_new] = buffers_.try_emplace(inside ? buffer_index.dump() : "/" + name);
    if (is_new && inside) found->second = decoded(uri);
    if (is_new && !inside) {
      std::error_code ignored;
      if (!std::filesystem::is_regular_file(beside, ignored)) {
        io::refuse(file_, 0, "it needs " + located(beside, 0, "there is no such file"));
      }
      Result<std::string> read = guarded(beside, [&] { return read_bytes(beside, LevelFile::max_size); });
      if (!read) io::refuse(file_, 0, "it needs " + read.error().message);
      found->second = std::move(*read);
    }
    bytes = found->second;
  }
  if (const std::size_t length = whole(buffer, "byteLength"); bytes.size() < length) {
    io::refuse(file_, 0, fmt::format("{} is truncated: it has {} of its {} bytes", name, bytes.size(), length));
  }
  return bytes;
}

std::string_view GltfSource::view(const Json& view_index) {
  const Json& view = entry("bufferViews", view_index);
  const std::string_view bytes = buffer(view.at("buffer"));
  const std::size_t offset = whole(view, "byteOffset");
  const std::size_t length = whole(view, "byteLength");
  if (offset + length > bytes.size()) refuse(fmt::format("buffer view {} lies outside its buffer", view_index.dump()));
  return bytes.substr(offset, length);
}

std::vector<double> GltfSource::read(const Json& where, const Json& format, std::size_t count, std::size_t width) {
  const auto* component = std::ranges::find(components, whole(format, "componentType"), &Component::code);
  if (component == components.end()) refuse("an accessor has an unknown \"componentType\"");
  const std::string_view bytes = view(where.at("bufferView"));
  const std::size_t size = width * component->size;
  const std::size_t stride = std::max(whole(entry("bufferViews", where["bufferView"]), "byteStride"), size);
  const std::size_t offset = whole(where, "byteOffset");
  if (count > 0 && offset + (count - 1) * stride + size > bytes.size()) {
    refuse(fmt::format("an accessor's {} elements do not fit in buffer view {}", count, where["bufferView"].dump()));
  }
  spend(count * width);
  const bool normalised = format.value("normalized", false);
  std::vector<double> values(count * width);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::size_t at = offset + i / width * stride + i % width * component->size;
    values[i] = value_of(number_at(bytes, at, component->size), *component, normalised);
  }
  return values;
}

std::vector<double> GltfSource::numbers(const Json& accessor_index, std::size_t least, std::size_t most) {
  const Json& accessor = entry("accessors", accessor_index);
  const std::size_t width = width_of(accessor.at("type"));
  if (width < least || width > most) refuse(fmt::format("accessor {} has the wrong \"type\"", accessor_index.dump()));
  const std::size_t count = whole(accessor, "count");
  std::vector<double> values;
  if (accessor.contains("bufferView")) {
    values = read(accessor, accessor, count, width);
  } else {
    if (count > max_implied_elements) refuse(fmt::format("accessor {} has no data", accessor_index.dump()));
    spend(count * width);
    values.resize(count * width);
  }
  if (!accessor.contains("sparse")) return values;
  const Json& sparse = accessor["sparse"];
  const std::vector<double> places = read(sparse.at("indices"), sparse["indices"], whole(sparse, "count"), 1);
  const std::vector<double> changes = read(sparse.at("values"), accessor, places.size(), width);
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (!(places[i] >= 0 && places[i] < static_cast<double>(count))) refuse("a sparse index is out of range");
    std::copy_n(&changes[i * width], width, &values[static_cast<std::size_t>(places[i]) * width]);
  }
  return values;
}

}  // namespace traceur::io
