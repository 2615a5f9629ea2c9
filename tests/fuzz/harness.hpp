// What the fuzz targets share.
#pragma once

#include <cstdint>
#include <string_view>

#include "traceur/io/player.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace traceur::fuzz {

/// Ends the process, which is how a fuzzer is told of a fault.
void require(bool holds, std::string_view what);
template <typename T>
T must(Result<T> result) {
  require(result.has_value(), result ? "" : result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// A target calls this when its input has passed every check and has been used. A seed whose name starts with "good"
/// must get that far, so that a change of format cannot leave the fuzzer knocking at the first check.
void note_accepted();
std::size_t accepted_count();

/// A folder of this process's own.
const std::filesystem::path& folder();
/// Writes the input there, with its slashes and backslashes replaced, so that it can name no file anywhere else. Those
/// of OBJ's faces and continued lines are kept.
std::filesystem::path put(std::string_view name, const std::uint8_t* data, std::size_t size);

/// A floor 9 m square, from the origin, with a box to vault at z = 3 and a wall to climb at z = 7.
Level yard();
/// Steps the world, and requires that each of `ids` that is there stays finite.
void play(World& world, std::span<const CharacterId> ids, int ticks);

}  // namespace traceur::fuzz
