#include "formats/toml_value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace traceur::io {
namespace {

// The fewest insertions, deletions, changes and swaps of neighbours that turn one word into the other.
std::size_t edits_between(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  std::iota(cost[0].begin(), cost[0].end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    cost[i][0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

// Names the nearest of `words`; and a few of the rest, if even that one is far off.
std::string suggestion(std::string_view wrong, const Words& words) {
  if (words.empty()) return "there is none to choose from";
  constexpr std::size_t longest_compared = 64;
  constexpr std::size_t most_listed = 24;
  const std::string typed = lower_case(std::string(wrong.substr(0, longest_compared)));
  const auto distance = [&](std::string_view word) {
    const std::string right = lower_case(std::string(word));
    const bool shortened = typed.size() >= 3 && right.find(typed) != std::string::npos;
    return std::min(edits_between(typed, right), shortened ? std::size_t{2} : SIZE_MAX);
  };
  const std::string_view nearest = std::ranges::min(words, {}, distance);
  if (distance(nearest) <= (nearest.size() + 1) / 2) return fmt::format("did you mean {}?", excerpt(nearest));
  std::string text = fmt::format("the nearest is {}, of: ", excerpt(nearest));
  for (std::size_t i = 0; i < std::min(words.size(), most_listed); ++i) text.append(i > 0 ? ", " : "").append(words[i]);
  return words.size() > most_listed ? text + ", ..." : text;
}

bool among(const Words& words, std::string_view word) { return std::ranges::find(words, word) != words.end(); }

}  // namespace

void Value::refuse(std::string_view cause) const { io::refuse(*file_, line_, cause); }

void Value::refuse_kind(std::string_view wanted) const {
  const std::string found = [&]() -> std::string {
    switch (kind_) {
      case Kind::table:
        return "a table";
      case Kind::list:
        return fmt::format("a list of {}", entries_.size());
      case Kind::text:
        return "the text " + excerpt(text_);
      case Kind::whole:
        return fmt::format("{}", whole_);
      case Kind::decimal:
        return fmt::format("{}", decimal_);
      case Kind::boolean:
        return whole_ != 0 ? "true" : "false";
      default:
        return "a date or a time";
    }
  }();
  refuse(fmt::format("{} needs {}, and has {}", key_, wanted, found));
}

void Value::refuse_range(const std::string& low, const std::string& high, std::string_view unit) const {
  refuse_kind(fmt::format("a number from {} to {}{}{}", low, high, unit.empty() ? "" : " ", unit));
}

void Value::refuse_if_failed(const Result<>& check) const {
  if (check) return;
  const std::string_view message = check.error().message;
  const Value* culprit = find(message.substr(0, message.find_first_of(" :,")));
  (culprit != nullptr ? culprit : this)->refuse(message);
}

void Value::allow_keys(const Words& keys, const Words& unsupported) const {
  if (!is_table()) refuse_kind("a table");
  for (const Value& entry : entries_) {
    if (among(keys, entry.key_)) continue;
    if (among(unsupported, entry.key_)) {
      entry.refuse(fmt::format("{} is not supported by this version", excerpt(entry.key_)));
    }
    entry.refuse(fmt::format("unknown key {}; {}", excerpt(entry.key_), suggestion(entry.key_, keys)));
  }
}

const Value* Value::find(std::string_view key) const {
  if (!is_table()) refuse_kind("a table");
  const auto found = std::ranges::find(entries_, key, &Value::key_);
  return found == entries_.end() ? nullptr : &*found;
}

const Value& Value::require(std::string_view key, std::string_view owner) const {
  const Value* found = find(key);
  if (found == nullptr) refuse(fmt::format("{} needs the key {}", owner, excerpt(key)));
  return *found;
}

std::span<const Value> Value::list(std::size_t size, std::string_view form) const {
  if (kind_ != Kind::list || entries_.size() != size) refuse_kind(form);
  return entries_;
}

std::span<const Value> Value::tables(std::size_t max_count) const {
  if (is_table()) return {this, 1};
  if (kind_ != Kind::list) refuse_kind("a list of tables");
  return list_up_to(max_count);
}

std::span<const Value> Value::list_up_to(std::size_t max_count) const {
  if (kind_ != Kind::list) refuse_kind("a list");
  if (entries_.size() > max_count) {
    entries_[max_count].refuse(fmt::format("{} has {} entries, and the limit is {}", key_, entries_.size(), max_count));
  }
  return entries_;
}

double Value::any_number() const {
  if (kind_ == Kind::whole) return static_cast<double>(whole_);
  if (kind_ != Kind::decimal || std::isnan(decimal_)) refuse_kind("a number");
  return decimal_;
}

double Value::number(double low, double high, std::string_view unit) const {
  const double value = any_number();
  if (value < low || value > high) refuse_range(fmt::format("{}", low), fmt::format("{}", high), unit);
  return value;
}

float Value::single(float low, float high, std::string_view unit) const {
  const auto value = static_cast<float>(any_number());
  if (value < low || value > high) refuse_range(fmt::format("{}", low), fmt::format("{}", high), unit);
  return value;
}

std::int64_t Value::whole_number() const {
  if (kind_ == Kind::whole) return whole_;
  constexpr double largest_exact = 0x1p53;
  if (kind_ != Kind::decimal || decimal_ != std::floor(decimal_) || std::abs(decimal_) > largest_exact) {
    refuse_kind("a whole number");
  }
  return static_cast<std::int64_t>(decimal_);
}

bool Value::boolean() const {
  if (kind_ != Kind::boolean) refuse_kind("true or false");
  return whole_ != 0;
}

const std::string& Value::text(std::size_t max_bytes) const {
  if (!is_text()) refuse_kind("text in quotes");
  if (text_.empty()) refuse(key_ + " is empty");
  if (text_.size() > max_bytes) {
    refuse(fmt::format("{} is {} bytes long, and the limit is {}", key_, text_.size(), max_bytes));
  }
  return text_;
}

std::size_t Value::choice(const Words& words, const Words& unsupported) const {
  if (!is_text()) refuse_kind("text in quotes");
  const auto found = std::ranges::find(words, text_);
  if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
  // Such a word may have an argument, as "equip:sword" does.
  if (among(unsupported, std::string_view(text_).substr(0, text_.find(':')))) {
    refuse(fmt::format("{} = {} is not supported by this version", key_, excerpt(text_)));
  }
  refuse(fmt::format("unknown {} {}; {}", key_, excerpt(text_), suggestion(text_, words)));
}

std::filesystem::path Value::path() const {
  std::string name = text(max_path_bytes);
  if (std::ranges::any_of(name, [](unsigned char letter) { return letter < ' '; })) {
    refuse(fmt::format("the path {} has a control character; write it with / or in 'single quotes'", excerpt(name)));
  }
  std::error_code ignored;
  if (!std::filesystem::exists(file_->parent_path() / name, ignored)) std::ranges::replace(name, '\\', '/');
  return file_->parent_path() / name;
}

}  // namespace traceur::io
