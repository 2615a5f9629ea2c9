// A user's clips, in place of built-in ones. docs/guides/characters.md describes the file. Any thread may call these
// functions.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "traceur/world/character.hpp"

namespace traceur {

/// What an animation set replaces or adds. Nothing here changes it, so any number of threads may share it.
struct Animations {
  /// For mannequin_skeleton().
  std::vector<Clip> clips;
  /// For the clips that have one, under the same names. World::play_montage() takes those that are the game's own.
  std::vector<MontageRef> montages;
  /// The set's own file, and then those that it names.
  std::vector<std::filesystem::path> files;
  /// One line each, with the file and the line.
  std::vector<std::string> warnings;
};

/// Reads the set and the files that it names, and bakes its clips.
Result<Animations> load_animations(const std::filesystem::path& file);

/// For Posing: the built-in clips and then these, all fitted to `skeleton`.
Result<AnimationSetRef> make_animation_set(const Skeleton& skeleton, const Animations& animations);
/// `tuning`, with these montages in its move table and in its own copies of the world's `path_kinds`. Each call makes
/// a new table, so share the result.
Tuning with_animations(Tuning tuning, const Animations& animations, std::span<const PathKind> path_kinds);
/// `weapon` with these montages, and with its blade's path baked from their clips; or itself, if it plays none of them.
WeaponRef with_animations(const WeaponRef& weapon, const Animations& animations);
Reactions with_animations(Reactions reactions, const Animations& animations);

}  // namespace traceur
