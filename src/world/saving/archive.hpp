// The bytes of a snapshot. One function for each type both writes and reads it, so the two cannot differ.
// Numbers are little-endian, with no padding. docs/reference/world.md has the rules for changing the format.
#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "traceur/core/enum.hpp"
#include "traceur/core/handle.hpp"
#include "traceur/core/inline_list.hpp"
#include "traceur/core/math.hpp"
#include "traceur/core/name.hpp"
#include "traceur/core/result.hpp"

/// Hands every field of `object` to `archive`, in order. It does not compile unless it names them all.
#define TRACEUR_ALL_FIELDS(archive, object, ...) \
  auto& [__VA_ARGS__] = object;                  \
  archive(__VA_ARGS__)

namespace traceur {

/// The CRC-32 of zlib and PNG.
std::uint32_t checksum_of(std::span<const std::byte> bytes);

/// In quotes, for a message of one line. The name is from bytes that anyone may have written.
std::string printable_name(const Name& name);

/// After a fault it reads only zeros, so code need only stop its loops, and look before it follows an index.
class Archive {
 public:
  enum class Content : std::uint8_t { world, character, navmesh };
  static constexpr std::uint32_t latest_version = 2;

  /// To write.
  explicit Archive(Content content);
  /// To read. It checks the frame, and `bytes` must outlive it.
  Archive(Content content, std::span<const std::byte> bytes);

  bool reading() const { return reading_; }
  /// Of the bytes. A field that a later version adds is transferred only if this is that version or more.
  std::uint32_t version() const { return version_; }
  const std::string& title() const { return title_; }
  bool ok() const { return fault_.empty(); }

  template <typename... Fields>
  void operator()(Fields&&... fields) {
    (transfer(*this, fields), ...);
  }
  void bytes(std::span<std::byte> field);
  /// The low `size` bytes of `value`. Returns what it wrote or read.
  std::uint64_t number(std::uint64_t value, std::size_t size);
  /// Writes the size of what follows, up to end_block(); or reads that size. Returns what end_block() wants.
  std::size_t begin_block();
  /// With `skip`, a reader passes over what it has not read of the block.
  void end_block(std::size_t mark, bool skip);

  /// A reader refuses the snapshot as damaged unless `holds`. Returns ok().
  bool expect(bool holds, const char* otherwise);
  /// Only the first reason is kept.
  void refuse(std::string reason);

  /// A writer's bytes, with their checksum.
  std::vector<std::byte> seal();
  /// A reader's fault, if it has one or has bytes left.
  Result<> finish();

 private:
  bool reading_ = false;
  /// What messages call it.
  std::string title_;
  std::uint32_t version_ = latest_version;
  std::vector<std::byte> written_;
  std::span<const std::byte> source_;
  std::size_t at_ = 0;
  std::string fault_;
};

/// A number is refused if it is far larger than a simulation makes, where arithmetic on it would overflow. These mark
/// a field that may be any finite number, and one that may also be infinite.
template <typename T>
struct AnyFinite {
  T& field;
};
template <typename T>
AnyFinite<T> any_finite(T& field) {
  return {field};
}
struct Unbounded {
  float& field;
};

void transfer(Archive& archive, bool& flag);
void transfer(Archive& archive, float& number);
void transfer(Archive& archive, double& number);
void transfer(Archive& archive, AnyFinite<float> number);
void transfer(Archive& archive, AnyFinite<double> number);
void transfer(Archive& archive, Unbounded number);
void transfer(Archive& archive, Name& name);

/// Give it only types of a stated width.
template <std::integral T>
void transfer(Archive& archive, T& number) {
  number = static_cast<T>(archive.number(static_cast<std::uint64_t>(number), sizeof(T)));
}

/// By its number, so a new enumerator goes last.
template <typename T>
requires std::is_enum_v<T>
void transfer(Archive& archive, T& choice) {
  const std::uint64_t number = archive.number(static_cast<std::uint64_t>(choice), 1);
  if (archive.expect(number < enum_count<T>, "a choice is not one of its kind")) {
    choice = static_cast<T>(number);
  }
}

template <glm::length_t Size, typename T>
void transfer(Archive& archive, glm::vec<Size, T>& vector) {
  for (glm::length_t axis = 0; axis < Size; ++axis) archive(vector[axis]);
}

template <glm::length_t Size, typename T>
void transfer(Archive& archive, AnyFinite<glm::vec<Size, T>> vector) {
  for (glm::length_t axis = 0; axis < Size; ++axis) archive(any_finite(vector.field[axis]));
}

template <typename T>
void transfer(Archive& archive, glm::qua<T>& rotation) {
  archive(rotation.w, rotation.x, rotation.y, rotation.z);
  archive.expect(std::abs(glm::dot(rotation, rotation) - 1) < T(0.5), "a rotation is not of length 1");
}

template <typename Tag>
void transfer(Archive& archive, Handle<Tag>& handle) {
  TRACEUR_ALL_FIELDS(archive, handle, index, generation);
}

/// Returns whether it has a value, which is the caller's to transfer.
template <typename T>
bool transfer_presence(Archive& archive, std::optional<T>& maybe) {
  bool present = maybe.has_value();
  archive(present);
  if (archive.reading()) maybe = present ? std::optional<T>(std::in_place) : std::nullopt;
  return present;
}

template <typename T>
void transfer(Archive& archive, std::optional<T>& maybe) {
  if (transfer_presence(archive, maybe)) archive(*maybe);
}

template <typename T, std::size_t Capacity>
void transfer(Archive& archive, InlineList<T, Capacity>& list) {
  static_assert(Capacity <= std::numeric_limits<std::uint8_t>::max());
  const std::uint64_t count = archive.number(list.size(), 1);
  if (!archive.expect(count <= Capacity, "a list is too long")) return;
  if (archive.reading()) list.clear();
  while (list.size() < count) list.push_back({});
  for (T& item : list) archive(item);
}

/// Calls `each(item)`. A reader's `list` starts empty, and grows only as items are read, whatever the count says.
template <typename List, typename Each>
void transfer_list(Archive& archive, List& list, std::size_t most, const Each& each) {
  const std::uint64_t count = archive.number(list.size(), 4);
  archive.expect(count <= most, "a list is too long");
  for (std::size_t i = 0; i < count && archive.ok(); ++i) each(archive.reading() ? list.emplace_back() : list[i]);
}

template <typename List>
void transfer_list(Archive& archive, List& list, std::size_t most = std::numeric_limits<std::uint32_t>::max()) {
  transfer_list(archive, list, most, [&](auto& item) { archive(item); });
}

}  // namespace traceur
