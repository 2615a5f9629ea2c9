#include "import/fbx/records.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <charconv>

namespace traceur::io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_ids = 2;

bool is_kept(std::string_view array) {
  return array == "Vertices" || array == "PolygonVertexIndex" || array == "Indexes" || array == "KeyTime" ||
         array == "KeyValueFloat" || array == "Materials" || array == "PointsIndex";
}

void check_depth(const fs::path& file, std::size_t line, int depth) {
  if (depth > Model::max_depth) refuse(file, line, fmt::format("nested more than {} deep", Model::max_depth));
}

/// A record is where it ends, the number and the size of its fields, a name, the fields, and then records of its own.
class BinaryReader {
 public:
  BinaryReader(const fs::path& file, std::string_view bytes) : file_(file), bytes_(bytes) {}

  FbxRecord read() {
    constexpr std::size_t signature_size = 23;
    constexpr std::uint64_t first_wide_version = 7500;
    take(signature_size);
    word_size_ = number(4) >= first_wide_version ? 8 : 4;
    FbxRecord root;
    while (read_record(bytes_.size(), 0, root)) {
    }
    return root;
  }

 private:
  static constexpr std::size_t max_unpacked_size = std::size_t{1} << 31U;

  void require(bool sound, std::string_view cause) const {
    if (!sound) refuse(file_, 0, fmt::format("the file is damaged at byte {}: {}", at_, cause));
  }

  void require_present(std::uint64_t end) const {
    if (end <= bytes_.size()) return;
    refuse(file_, 0,
           fmt::format("the file is truncated or damaged: it has {} bytes, and the record at byte {} needs {}",
                       bytes_.size(), at_, end));
  }

  std::string_view take(std::size_t size) {
    require_present(at_ + size);
    at_ += size;
    return bytes_.substr(at_ - size, size);
  }

  std::uint64_t number(std::size_t size) { return number_at(take(size), 0, size); }

  // It holds until the next call.
  std::string_view read_array(std::size_t element_size) {
    const std::uint64_t size = number(4) * element_size;
    const std::uint64_t packed = number(4);
    const std::string_view stored = take(number(4));
    require(packed <= 1, "an array has an unknown encoding");
    constexpr std::size_t best_ratio = 1032;  // that deflate can reach
    require(packed == 1 ? size <= best_ratio * stored.size() : size == stored.size(), "an array has the wrong length");
    unpacked_size_ += size;
    if (unpacked_size_ > max_unpacked_size) refuse(file_, 0, "its arrays are larger than the limit of 2048 MiB");
    if (packed == 0 || size == 0) return stored.substr(0, size);
    scratch_.resize(size);
    uLongf found = size;
    const int status =
        uncompress(scratch_.data(), &found, reinterpret_cast<const Bytef*>(stored.data()), stored.size());
    require(status == Z_OK && found == size, "a compressed array fails its checksum");
    return {reinterpret_cast<const char*>(scratch_.data()), size};
  }

  // A capital is one number, and a small letter an array of them.
  void read_field(FbxRecord& record) {
    constexpr std::string_view types = "CYIFDLbcifdl";
    constexpr std::array<std::size_t, types.size()> sizes{1, 2, 4, 4, 8, 8, 1, 1, 4, 4, 8, 8};
    const char type = take(1)[0];
    if (type == 'S' || type == 'R') return record.strings.push_back(take(number(4)));
    require(types.find(type) != std::string_view::npos, "a field has an unknown type");
    const std::size_t size = sizes[types.find(type)];
    const bool is_array = type >= 'a';
    const std::string_view data = is_array ? read_array(size) : take(size);
    for (std::size_t at = 0; at < data.size() && (!is_array || is_kept(record.name)); at += size) {
      const std::uint64_t bits = number_at(data, at, size);
      const std::int64_t whole = size == 8 ? static_cast<std::int64_t>(bits) : static_cast<std::int32_t>(bits);
      record.numbers.push_back(type == 'F' || type == 'f'   ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                               : type == 'D' || type == 'd' ? std::bit_cast<double>(bits)
                                                            : static_cast<double>(whole));
      if (type == 'L' && record.ids.size() < max_ids) record.ids.push_back(whole);
    }
  }

  // False for the empty record that ends a list.
  bool read_record(std::size_t limit, int depth, FbxRecord& parent) {
    const std::uint64_t end = number(word_size_);
    const std::uint64_t count = number(word_size_);
    const std::uint64_t fields_size = number(word_size_);
    FbxRecord record{take(number(1))};
    if (end == 0) return false;
    if (depth == 0) require_present(end);
    require(end <= limit && at_ <= end && fields_size <= end - at_, "a record does not fit in the one that holds it");
    check_depth(file_, 0, depth);
    const std::size_t fields_end = at_ + fields_size;
    for (std::uint64_t field = 0; field < count; ++field) {
      read_field(record);
      require(at_ <= fields_end, "a field does not fit in its record");
    }
    require(at_ == fields_end, "a record's fields have the wrong length");
    while (at_ < end && read_record(end, depth + 1, record)) {
    }
    require(at_ == end, "a record has the wrong length");
    parent.children.push_back(std::move(record));
    return true;
  }

  const fs::path& file_;
  std::string_view bytes_;
  std::size_t at_ = 0;
  std::size_t word_size_ = 4;
  std::size_t unpacked_size_ = 0;
  std::vector<Bytef> scratch_;
};

/// A record is `Name: field, field { records }`. An array is `Name: *3 { a: 1,2,3 }`.
class TextReader {
 public:
  TextReader(const fs::path& file, std::string_view text) : file_(file), size_(text.size()), rest_(text) {}

  void read_children(FbxRecord& parent, int depth) {
    check_depth(file_, line_, depth);
    FbxRecord* record = nullptr;
    for (std::string_view token = next(); token != "}"; token = next()) {
      if (token.empty() && depth == 0) return;
      if (token.empty()) refuse(file_, line_, "the file is truncated: it ends inside a block");
      if (rest_.starts_with(':')) {
        rest_.remove_prefix(1);
        record = token == "a" && depth > 0 ? &parent
                                           : &parent.children.emplace_back(FbxRecord{.name = token, .line = line_});
        in_array_ = record == &parent;
      } else if (record == nullptr) {
        refuse(file_, line_, fmt::format("it is damaged, or is no FBX file: {} belongs to no record", excerpt(token)));
      } else if (token == "{") {
        read_children(*std::exchange(record, nullptr), depth + 1);
      } else {
        add_field(token, *record);
      }
    }
    if (depth == 0) refuse(file_, line_, "it is damaged: a block ends that never began");
  }

 private:
  std::string_view next() {
    constexpr std::string_view gaps = ", \t\n";
    const auto take = [this](std::size_t size) {
      const std::string_view taken = rest_.substr(0, size);
      rest_.remove_prefix(taken.size());
      line_ += std::ranges::count(taken, '\n');
      return taken;
    };
    for (take(rest_.find_first_not_of(gaps)); rest_.starts_with(';'); take(rest_.find_first_not_of(gaps))) {
      take(rest_.find('\n'));
    }
    if (rest_.starts_with('"')) return take(std::min(rest_.find('"', 1), rest_.size()) + 1);
    return take(std::max<std::size_t>(rest_.find_first_of(", \t\n{}:;\""), 1));
  }

  void add_field(std::string_view token, FbxRecord& record) const {
    if (token.starts_with('"')) return record.strings.push_back(token.substr(1, token.size() - 2));
    const char* end = token.data() + token.size();
    std::int64_t whole = 0;
    if (token.starts_with('*')) {
      if (std::from_chars(token.data() + 1, end, whole).ec == std::errc() && std::cmp_less_equal(whole, size_)) return;
      refuse(file_, line_, "the file is truncated or damaged: an array is longer than the file");
    }
    if (in_array_ && !is_kept(record.name)) return;
    record.numbers.push_back(parse_number(token).value_or(NAN));
    if (record.ids.size() < max_ids && std::from_chars(token.data(), token.data() + token.size(), whole).ptr == end)
      record.ids.push_back(whole);
  }

  const fs::path& file_;
  std::size_t size_;
  std::string_view rest_;
  std::size_t line_ = 1;
  bool in_array_ = false;
};

const FbxRecord no_record;

}  // namespace

const FbxRecord& FbxRecord::child(std::string_view child_name) const {
  const auto found = std::ranges::find(children, child_name, &FbxRecord::name);
  return found == children.end() ? no_record : *found;
}

const FbxRecord& FbxRecord::property(std::string_view key) const {
  const std::vector<FbxRecord>& all = child("Properties70").children;
  const auto found = std::ranges::find(all, key, [](const FbxRecord& each) { return each.string(0); });
  return found == all.end() ? no_record : *found;
}

// It is "Class::Name" in text, and "Name\0\1Class" in a binary file.
std::string_view FbxRecord::object_name() const {
  const std::string_view whole = string(0);
  if (line == 0) return whole.substr(0, whole.find('\0'));
  return whole.substr(whole.find("::") == std::string_view::npos ? 0 : whole.find("::") + 2);
}

FbxRecord read_fbx_records(const fs::path& file, std::string_view bytes) {
  if (bytes.starts_with("Kaydara FBX Binary")) return BinaryReader(file, bytes).read();
  FbxRecord root;
  TextReader(file, bytes).read_children(root, 0);
  return root;
}

}  // namespace traceur::io
