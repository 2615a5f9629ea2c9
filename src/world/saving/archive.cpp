#include "world/saving/archive.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "traceur/core/text.hpp"

namespace traceur {
namespace {

// Every version begins with these bytes and its number, and ends with the checksum of all that comes before that.
constexpr std::string_view signature = "TRSN";
constexpr std::size_t checksum_size = 4;
constexpr std::size_t least_size = signature.size() + 4 + checksum_size;
// Floats are lengths, speeds, angles and timers near a character. Doubles are places within 10,000 km, and a long fall.
constexpr float largest_float = 1e7F;
constexpr double largest_double = 1e9;

constexpr std::array<std::uint32_t, 256> remainders = [] {
  constexpr std::uint32_t polynomial = 0xEDB88320;
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    std::uint32_t rest = byte;
    for (int bit = 0; bit < 8; ++bit) rest = rest >> 1U ^ ((rest & 1U) != 0 ? polynomial : 0);
    table[byte] = rest;
  }
  return table;
}();

std::uint64_t little_endian(std::span<const std::byte> bytes) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) value |= std::to_integer<std::uint64_t>(bytes[i]) << (8 * i);
  return value;
}

template <typename Bits, typename Real>
void transfer_real(Archive& archive, Real& field, Real largest) {
  static_assert(std::numeric_limits<Real>::is_iec559);
  const auto real = std::bit_cast<Real>(static_cast<Bits>(archive.number(std::bit_cast<Bits>(field), sizeof(Bits))));
  if (archive.expect(std::abs(real) <= largest, "a number is not finite, or is far too large")) field = real;
}

}  // namespace

std::uint32_t checksum_of(std::span<const std::byte> bytes) {
  std::uint32_t sum = ~0U;
  for (const std::byte byte : bytes) sum = remainders[(sum ^ std::to_integer<std::uint32_t>(byte)) & 0xFFU] ^ sum >> 8U;
  return ~sum;
}

std::string printable_name(const Name& name) {
  std::string text = quoted_text(name);
  std::ranges::replace_if(
      text, [](char letter) { return static_cast<std::uint8_t>(letter) < ' '; }, '?');
  return text;
}

Archive::Archive(Content content) {
  for (const char letter : signature) number(static_cast<std::uint8_t>(letter), 1);
  number(latest_version, 4);
  number(static_cast<std::uint8_t>(content), 1);
}

Archive::Archive(Content content, std::span<const std::byte> bytes)
    : reading_(true), title_(content == Content::navmesh ? "navmesh" : "snapshot"), at_(signature.size()) {
  const auto same = [](std::byte byte, char letter) { return std::to_integer<char>(byte) == letter; };
  if (bytes.size() < least_size || !std::ranges::equal(bytes.first(signature.size()), signature, same)) {
    refuse(bytes.empty() ? "the " + title_ + " is empty" : "these bytes are not a " + title_);
    return;
  }
  source_ = bytes.first(bytes.size() - checksum_size);
  if (checksum_of(source_) != little_endian(bytes.last(checksum_size))) {
    refuse("the " + title_ + " is damaged or cut short: its checksum is wrong");
  }
  version_ = static_cast<std::uint32_t>(number(0, 4));
  if (version_ == 0 || version_ > latest_version) {
    refuse("the " + title_ + " is of version " + std::to_string(version_) + ", and this release reads 1 to " +
           std::to_string(latest_version));
  }
  if (number(0, 1) != static_cast<std::uint8_t>(content)) {
    refuse(content == Content::navmesh ? "these bytes are a snapshot, and not a navmesh"
           : content == Content::world ? "the snapshot is not of a whole world"
                                       : "the snapshot is not of one character");
  }
}

std::uint64_t Archive::number(std::uint64_t value, std::size_t size) {
  if (!reading_) {
    for (std::size_t i = 0; i < size; ++i) written_.push_back(static_cast<std::byte>(value >> (8 * i)));
    return value;
  }
  if (!ok() || !expect(size <= source_.size() - at_, "it ends too soon")) return 0;
  at_ += size;
  return little_endian(source_.subspan(at_ - size, size));
}

void Archive::bytes(std::span<std::byte> field) {
  for (std::byte& byte : field) byte = static_cast<std::byte>(number(std::to_integer<std::uint8_t>(byte), 1));
}

std::size_t Archive::begin_block() {
  const auto size = static_cast<std::size_t>(number(0, 4));
  if (!reading_) return written_.size();
  return ok() && expect(size <= source_.size() - at_, "it ends too soon") ? at_ + size : 0;
}

void Archive::end_block(std::size_t mark, bool skip) {
  if (reading_) {
    if (expect(skip ? at_ <= mark : at_ == mark, "a block is not of the size that it says")) at_ = mark;
    return;
  }
  const std::size_t size = written_.size() - mark;
  for (std::size_t i = 0; i < 4; ++i) written_[mark - 4 + i] = static_cast<std::byte>(size >> (8 * i));
}

bool Archive::expect(bool holds, const char* otherwise) {
  if (!holds && reading_ && ok())
    refuse("the " + title_ + " is damaged before byte " + std::to_string(at_) + ": " + otherwise);
  return ok();
}

void Archive::refuse(std::string reason) {
  if (reading_ && ok()) fault_ = std::move(reason);
}

std::vector<std::byte> Archive::seal() {
  number(checksum_of(written_), checksum_size);
  return std::move(written_);
}

Result<> Archive::finish() {
  if (expect(at_ == source_.size(), "there is more after its end")) return {};
  return fail(fault_);
}

void transfer(Archive& archive, bool& flag) {
  const std::uint64_t number = archive.number(flag ? 1 : 0, 1);
  flag = archive.expect(number <= 1, "a flag is neither 0 nor 1") && number == 1;
}

void transfer(Archive& archive, float& number) { transfer_real<std::uint32_t>(archive, number, largest_float); }
void transfer(Archive& archive, double& number) { transfer_real<std::uint64_t>(archive, number, largest_double); }

void transfer(Archive& archive, AnyFinite<float> number) {
  transfer_real<std::uint32_t>(archive, number.field, std::numeric_limits<float>::max());
}

void transfer(Archive& archive, AnyFinite<double> number) {
  transfer_real<std::uint64_t>(archive, number.field, std::numeric_limits<double>::max());
}

void transfer(Archive& archive, Unbounded number) {
  transfer_real<std::uint32_t>(archive, number.field, std::numeric_limits<float>::infinity());
}

void transfer(Archive& archive, Name& name) {
  const auto size = static_cast<std::size_t>(archive.number(name.view().size(), 1));
  if (!archive.expect(size <= Name::max_size, "a name is too long")) return;
  std::array<char, Name::max_size> text{};
  std::ranges::copy(name.view(), text.begin());
  archive.bytes(std::as_writable_bytes(std::span(text).first(size)));
  name = std::string_view(text.data(), size);
}

}  // namespace traceur
