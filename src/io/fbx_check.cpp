#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>
#include <span>
#include <vector>

#include "io/input_file.hpp"
#include "io/model_formats.hpp"

namespace traceur::io {
namespace {

namespace fs = std::filesystem;

/// Assimp follows the connections between objects by recursion, and never looks for a loop.
struct Graph {
  std::set<std::int64_t> models;
  /// A child, and its parent.
  std::vector<std::pair<std::int64_t, std::int64_t>> links;

  void check(const fs::path& file) const {
    if (models.contains(0)) refuse(file, 0, "the file is damaged: a node has the number of the root");
    std::map<std::int64_t, std::int64_t> parents;
    for (const auto& [child, parent] : links) {
      if (!models.contains(child) || (parent != 0 && !models.contains(parent))) continue;
      if (!parents.emplace(child, parent).second) refuse(file, 0, fmt::format("node {} has two parents", child));
    }
    for (const auto& [child, parent] : parents) {
      int depth = 0;
      for (auto above = parents.find(parent); above != parents.end(); above = parents.find(above->second)) {
        if (++depth < max_model_depth) continue;
        refuse(file, 0, fmt::format("node {} is in a loop, or nested more than {} deep", child, max_model_depth));
      }
    }
  }
};

/// Assimp adds a key for each half turn between two keys, and never stops if there is no time left for one.
class Curves {
 public:
  /// In the file's ticks, for the next values.
  std::vector<double> times;

  /// The fault, or nothing.
  std::string_view check(std::span<const double> values) {
    constexpr double largest = 1e7;
    constexpr double half_turn = 180;
    constexpr double max_added_keys = 5e6;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (!(std::abs(values[i]) <= largest)) return "a key of a clip is NaN, infinite or over 10 million";
      const double added = i == 0 ? 0 : std::floor(std::abs(values[i] - values[i - 1]) / half_turn);
      added_keys_ += added;
      const bool too_close = added > 0 && i < times.size() && times[i] - times[i - 1] < 4 * added;
      if (too_close || added_keys_ > max_added_keys) return "the keys of a clip are out of order, or change too fast";
    }
    return {};
  }

 private:
  double added_keys_ = 0;
};

// Those of a text record, up to its end. What is no number counts as NaN.
std::vector<double> text_array(std::string_view text) {
  constexpr std::string_view gaps = ", \t\n";
  text = text.substr(0, text.find('}'));
  if (const std::size_t start = text.find("a:"); start != text.npos) text.remove_prefix(start + 2);
  std::vector<double> numbers;
  for (std::size_t at = text.find_first_not_of(gaps); at < text.size(); at = text.find_first_not_of(gaps, at)) {
    std::from_chars(text.data() + at + (text[at] == '+' ? 1 : 0), text.data() + text.size(), numbers.emplace_back(NAN));
    at = text.find_first_of(gaps, at);
  }
  return numbers;
}

// The whole numbers among the first fields of a text record.
std::vector<std::int64_t> whole_numbers(std::string_view fields, std::size_t count) {
  std::vector<std::int64_t> numbers;
  for (std::size_t field = 0; field < count; ++field) {
    fields.remove_prefix(std::min(fields.find_first_not_of(" \t\n"), fields.size()));
    std::int64_t number = 0;
    if (std::from_chars(fields.data(), fields.data() + fields.size(), number).ec == std::errc()) {
      numbers.push_back(number);
    }
    fields.remove_prefix(std::min(fields.find(',') + 1, fields.size()));
  }
  return numbers;
}

/// A record is where it ends, the number and the size of its fields, a name, the fields, and then records of its own.
class BinaryChecker {
 public:
  BinaryChecker(const fs::path& file, std::string_view bytes) : file_(file), bytes_(bytes) {}

  void check() {
    constexpr std::size_t signature_size = 23;
    constexpr std::uint64_t first_wide_version = 7500;
    take(signature_size);
    word_size_ = number(4) >= first_wide_version ? 8 : 4;
    while (check_record(bytes_.size(), 0, "")) {
    }
    graph_.check(file_);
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

  // Returns its bytes, which hold until the next call.
  std::string_view check_array(std::size_t element_size) {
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

  // The field, if it is the number of an object, text or an array.
  std::string_view check_field() {
    const char type = take(1)[0];
    if (type == 'S') return take(number(4));
    if (type == 'L') return take(8);
    constexpr std::string_view types = "CYIFDbcifdl";
    constexpr std::array<std::size_t, types.size()> sizes{1, 2, 4, 4, 8, 1, 1, 4, 4, 8, 8};
    require(type == 'R' || types.find(type) != std::string_view::npos, "a field has an unknown type");
    if (type >= 'a') return check_array(sizes[types.find(type)]);
    take(type == 'R' ? number(4) : sizes[types.find(type)]);
    return {};
  }

  template <typename Number>
  static std::vector<double> numbers_in(std::string_view array) {
    std::vector<Number> numbers(array.size() / sizeof(Number));
    std::ranges::copy(array.substr(0, numbers.size() * sizeof(Number)), reinterpret_cast<char*>(numbers.data()));
    return {numbers.begin(), numbers.end()};
  }

  // False for the empty record that ends a list.
  bool check_record(std::size_t limit, int depth, std::string_view parent) {
    const std::uint64_t end = number(word_size_);
    const std::uint64_t count = number(word_size_);
    const std::uint64_t fields_size = number(word_size_);
    const std::string_view name = take(number(1));
    if (end == 0) return false;
    if (depth == 0) require_present(end);
    require(end <= limit && at_ <= end && fields_size <= end - at_, "a record does not fit in the one that holds it");
    if (depth > max_model_depth) refuse(file_, 0, fmt::format("nested more than {} deep", max_model_depth));
    const std::size_t fields_end = at_ + fields_size;
    std::array<std::string_view, 3> first{};
    for (std::uint64_t field = 0; field < count; ++field) {
      const std::string_view value = check_field();
      require(at_ <= fields_end, "a field does not fit in its record");
      if (field == 0 && name == "KeyTime") curves_.times = numbers_in<std::int64_t>(value);
      if (field == 0 && name == "KeyValueFloat") {
        const std::string_view fault = curves_.check(numbers_in<float>(value));
        require(fault.empty(), fault);
      }
      if (field < first.size() && value.data() != reinterpret_cast<const char*>(scratch_.data())) first[field] = value;
    }
    require(at_ == fields_end, "a record's fields have the wrong length");
    const auto id = [&](std::size_t field) {
      require(first[field].size() == 8, "an object has no number");
      return static_cast<std::int64_t>(number_at(first[field], 0, 8));
    };
    if (parent == "Objects" && name == "Model" && first[0].size() == 8) graph_.models.insert(id(0));
    if (parent == "Connections" && name == "C" && first[0] == "OO") graph_.links.emplace_back(id(1), id(2));
    while (at_ < end && check_record(end, depth + 1, name)) {
    }
    require(at_ == end, "a record has the wrong length");
    return true;
  }

  const fs::path& file_;
  std::string_view bytes_;
  std::size_t at_ = 0;
  std::size_t word_size_ = 4;
  std::size_t unpacked_size_ = 0;
  std::vector<Bytef> scratch_;
  Graph graph_;
  Curves curves_;
};

}  // namespace

void check_fbx_text(const fs::path& file, std::string_view text) {
  constexpr std::size_t longest_record = 200;
  int depth = 0;
  std::size_t line = 1;
  bool in_string = false;
  bool in_comment = false;
  Graph graph;
  Curves curves;
  std::size_t array_end = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    line += letter == '\n' ? 1 : 0;
    in_comment = letter != '\n' && (in_comment || (letter == ';' && !in_string));
    if (letter == '"' && !in_comment) in_string = !in_string;
    if (in_string || in_comment) continue;
    depth += int{letter == '{'} - int{letter == '}'};
    if (depth > max_model_depth) refuse(file, line, fmt::format("nested more than {} deep", max_model_depth));
    const std::string_view after = text.substr(at + 1, longest_record);
    if (letter == '*' &&
        std::ranges::any_of(whole_numbers(after, 1), [&](auto size) { return size > std::ssize(text); })) {
      refuse(file, line, "the file is truncated or damaged: an array is longer than the file");
    }
    if (letter != ':' || at < array_end) continue;
    const bool is_times = text.substr(0, at).ends_with("KeyTime");
    if (depth > 1 && (is_times || text.substr(0, at).ends_with("KeyValueFloat")) &&
        after.find('*') < after.find('\n')) {
      array_end = text.find('}', at);
      if (is_times) curves.times = text_array(text.substr(at + 1));
      const std::string_view fault = is_times ? "" : curves.check(text_array(text.substr(at + 1)));
      if (!fault.empty()) refuse(file, line, fault);
    }
    if (depth != 1) continue;
    const std::vector<std::int64_t> numbers = whole_numbers(after, 3);
    if (text.substr(0, at).ends_with("Model") && !numbers.empty()) graph.models.insert(numbers[0]);
    if (text.substr(0, at).ends_with('C') && numbers.size() == 2 && after.find("\"OO\"") < after.find(',')) {
      graph.links.emplace_back(numbers[0], numbers[1]);
    }
  }
  if (depth > 0) refuse(file, line, "the file is truncated: it ends inside a block");
  graph.check(file);
}

void check_fbx_binary(const fs::path& file, std::string_view bytes) { BinaryChecker(file, bytes).check(); }

}  // namespace traceur::io
