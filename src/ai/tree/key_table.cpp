#include "ai/tree/key_table.hpp"

#include "ai/tree/values.hpp"

namespace traceur {

std::optional<std::string_view> key_in(std::string_view text, std::string_view port) {
  text = trimmed(text);
  if (text == "{=}" || text == "=") return port;
  if (text.size() < 3 || text.front() != '{' || text.back() != '}') return std::nullopt;
  return text.substr(1, text.size() - 2);
}

std::size_t KeyTable::add_scope(std::size_t parent, std::string_view name, bool shares_all) {
  // A name is only for display, so a long one is cut rather than copied into every key.
  scopes_.push_back({parent, scopes_[parent].prefix + std::string(Name(name).view()) + "/", shares_all});
  return scopes_.size() - 1;
}

void KeyTable::remap(std::size_t scope, const std::string& port, const std::string& text, std::uint32_t line) {
  if (const std::optional<std::string_view> key = key_in(text, port)) {
    scopes_[scope].remapped.emplace(port, *key);
    return;
  }
  Entry& entry = entries[own_entry(scopes_[scope], port)];
  entry.first_text = text;
  entry.line = line;
}

std::size_t KeyTable::own_entry(Scope& scope, std::string_view key) {
  const auto [place, is_new] = scope.own.emplace(key, entries.size());
  if (is_new) entries.push_back({scope.prefix + std::string(key)});
  return place->second;
}

std::size_t KeyTable::resolve(std::size_t scope, std::string_view key) {
  if (key.starts_with('@')) return own_entry(scopes_[root], key.substr(1));
  Scope& here = scopes_[scope];
  if (!here.own.contains(key)) {
    if (const auto found = here.remapped.find(key); found != here.remapped.end()) {
      return resolve(here.parent, found->second);
    }
    if (here.shares_all && !key.starts_with('_')) return resolve(here.parent, key);
  }
  return own_entry(here, key);
}

}  // namespace traceur
