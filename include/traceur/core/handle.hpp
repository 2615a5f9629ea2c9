// The ids of characters, bodies, paths and volumes. They are plain values, which may go to any thread.
#pragma once

#include <cstdint>

namespace traceur {

/// Names an object that its owner may destroy. The owner recognises a stale handle by its generation,
/// and a default handle names nothing.
template <typename Tag>
struct Handle {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  explicit operator bool() const { return generation != 0; }
  friend bool operator==(Handle, Handle) = default;
};

/// Names a character of one World.
using CharacterId = Handle<struct CharacterTag>;

}  // namespace traceur
