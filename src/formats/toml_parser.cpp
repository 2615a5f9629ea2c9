// The one file that knows toml++, which is slow to compile.
#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

#include "formats/toml_value.hpp"

namespace traceur::io {
namespace {

namespace fs = std::filesystem;

// The index of the last character of the string or comment that starts at `start`.
std::size_t skip_literal(std::string_view text, std::size_t start) {
  const char opener = text[start];
  if (opener == '#') return std::min(text.find('\n', start), text.size()) - 1;
  const std::string triple(3, opener);
  const std::string_view closer = text.substr(start, text.substr(start, 3) == triple ? 3 : 1);
  for (std::size_t at = start + closer.size(); at < text.size(); ++at) {
    if (text[at] == '\\' && opener == '"') {
      ++at;
    } else if (text.substr(at).starts_with(closer)) {
      return closer.size() == 1 ? at : std::min(text.find_first_not_of(opener, at), text.size()) - 1;
    }
  }
  return text.size();
}

// toml++ limits nested values, but recurses without limit on the parts of a dotted key.
void check_depth(const fs::path& file, std::string_view text) {
  int brackets = 0;
  int dots = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    brackets += int{letter == '[' || letter == '{'} - int{letter == ']' || letter == '}'};
    dots = letter == '\n' || letter == ',' || letter == '=' ? 0 : dots + int{letter == '.'};
    if (brackets > Value::max_depth || dots >= Value::max_depth) {
      refuse(file, 1 + std::ranges::count(text.substr(0, at), '\n'),
             fmt::format("nested more than {} deep", Value::max_depth));
    }
    if (letter == '"' || letter == '\'' || letter == '#') at = skip_literal(text, at);
  }
}

std::string explain(std::string_view description) {
  std::string cause = fmt::format("not valid TOML: {:.200}", description);
  if (cause.find("escape sequence") != std::string::npos) cause += "; write a path with / or in 'single quotes'";
  if (cause.find("utf-8") != std::string::npos) cause += "; save the file as UTF-8";
  return cause;
}

}  // namespace

struct ValueBuilder {
  std::shared_ptr<const fs::path> file;

  Value build(const toml::node& node, std::string_view key, std::uint32_t line) const {
    Value value;
    value.file_ = file;
    value.key_ = key;
    value.line_ = line;
    if (const toml::table* table = node.as_table()) {
      value.entries_.reserve(table->size());
      for (const auto& [name, entry] : *table) {
        value.entries_.push_back(build(entry, name.str(), name.source().begin.line));
      }
      std::ranges::stable_sort(value.entries_, {}, &Value::line_);
    } else if (const toml::array* array = node.as_array()) {
      value.kind_ = Value::Kind::list;
      value.entries_.reserve(array->size());
      for (const toml::node& entry : *array) value.entries_.push_back(build(entry, key, entry.source().begin.line));
    } else if (const auto* text = node.as_string()) {
      value.kind_ = Value::Kind::text;
      value.text_ = text->get();
    } else if (const auto* whole = node.as_integer()) {
      value.kind_ = Value::Kind::whole;
      value.whole_ = whole->get();
    } else if (const auto* decimal = node.as_floating_point()) {
      value.kind_ = Value::Kind::decimal;
      value.decimal_ = decimal->get();
    } else if (const auto* boolean = node.as_boolean()) {
      value.kind_ = Value::Kind::boolean;
      value.whole_ = boolean->get() ? 1 : 0;
    } else {
      value.kind_ = Value::Kind::date;
    }
    return value;
  }
};

Value Value::read(const fs::path& file) { return parse(file, read_text(file, max_file_size)); }

Value Value::decode(const fs::path& file, std::string_view bytes) {
  if (bytes.size() > max_file_size) io::refuse(file, 0, fmt::format("the text is over {} MiB", max_file_size >> 20U));
  return parse(file, decode_text(file, std::string(bytes)));
}

Value Value::parse(const fs::path& file, std::string_view text) {
  check_depth(file, text);
  Value root;
  try {
    root = ValueBuilder{std::make_shared<const fs::path>(file)}.build(toml::parse(text), "the file", 0);
  } catch (const toml::parse_error& error) {
    io::refuse(file, error.source().begin.line, explain(error.description()));
  }
  if (const Value* version = root.find("version")) {
    const std::int64_t number = version->whole_number();
    if (number < 1) version->refuse("version must be 1 or more");
    if (number > format_version) {
      version->refuse(fmt::format("version {} is newer than this program, which reads {}", number, format_version));
    }
  }
  return root;
}

}  // namespace traceur::io
