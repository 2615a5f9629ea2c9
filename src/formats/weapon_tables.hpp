// The tables that arm a character. A scenario has them at its top and in each character; a weapon file has them alone.
#pragma once

#include <array>
#include <map>

#include "formats/tuning_tables.hpp"

namespace traceur::io {

inline constexpr std::array<std::pair<std::string_view, MontageRef Reactions::*>, 3> reaction_keys{
    {{"backstep", &Reactions::backstep}, {"damaged", &Reactions::damaged}, {"dead", &Reactions::dead}}};

/// Remembers the weapons that it has made, so that a crowd shares them.
class WeaponReader {
 public:
  /// In a file, or at the top of a scenario.
  static constexpr std::size_t max_weapons = 256;

  WeaponReader();

  std::span<const WeaponRef> built_in() const { return built_in_; }
  /// Takes in the [[weapon]] tables of a scenario. One with a built-in name takes the place of that weapon.
  void define(const Value& root);
  /// One of those, or a built-in one; null if there is none.
  WeaponRef named(std::string_view id) const;
  /// A character's `weapons`: names, and files.
  std::vector<WeaponRef> read_carried(const Value& list);
  std::vector<WeaponRef> read_file(const std::filesystem::path& file);
  /// Those of a weapon file.
  std::vector<WeaponRef> read_all(const Value& root) const;
  /// `inherited`, changed by the table `reactions` of `owner`.
  Reactions read_reactions(const Value& owner, const Reactions& inherited) const;
  /// Of the weapons that it has read.
  std::vector<std::filesystem::path> files() const;

 private:
  WeaponRef read_weapon(const Value& table, Words other_keys) const;
  Attack read_attack(const Value& table, Attack attack, WeaponKind kind) const;
  MontageRef read_montage(const Value& value, const MontageRef& inherited) const;

  std::vector<WeaponRef> built_in_ = default_weapons();
  Reactions reactions_ = default_reactions();
  /// Of all those.
  std::vector<MontageRef> montages_;
  std::map<std::string, WeaponRef, std::less<>> by_id_;
  std::map<std::filesystem::path, std::vector<WeaponRef>> by_file_;
};

/// Gives each weapon of a scenario the name by which its characters list it. Throws BadInput.
class WeaponWriter {
 public:
  /// A character's keys `weapons`, and its table of reactions with `prefix` before its name. Either may be empty.
  std::string carried_text(std::span<const WeaponRef> weapons);
  static std::string reactions_text(const Reactions& reactions, std::string_view prefix);
  /// The [[weapon]] tables for all that carried_text() has been given and that are not built in.
  const std::string& tables_text() const { return tables_; }

 private:
  const std::string& id_of(const WeaponRef& weapon);

  std::map<WeaponRef, std::string> ids_;
  /// By the text of the weapon.
  std::map<std::string, std::string> known_;
  std::string tables_;
};

}  // namespace traceur::io
