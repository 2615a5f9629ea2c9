// Walks through a montage, and reports each notify and window that it passes, once and in order.
#pragma once

#include <cstdint>
#include <optional>

#include "traceur/timeline/montage.hpp"

namespace traceur {

struct Cue {
  enum class Kind : std::uint8_t { open, notify, close };
  Kind kind = Kind::notify;
  Name name;
};

/// Plain data. Each call takes the montage that it was started on.
class Playhead {
 public:
  Playhead() = default;
  /// What lies before `start` is passed over, but a window that spans it opens.
  Playhead(const Montage& montage, float start);

  /// Moves to the next cue at or before `until` and returns it. With none left, moves to `until`.
  /// The montage ends at its end notify, or at its length; windows still open then close.
  std::optional<Cue> next(const Montage& montage, float until);
  /// Ends at once. Call it until it returns nothing: each call closes one open window.
  std::optional<Cue> interrupt(const Montage& montage);

  float time() const { return time_; }
  float end() const { return end_; }
  bool ended() const { return time_ >= end_; }

 private:
  friend class SavedFields;

  float time_ = 0;
  float end_ = 0;
  // One bit for each notify and each window.
  std::uint32_t fired_ = 0;
  std::uint32_t opened_ = 0;
  std::uint32_t closed_ = 0;
};

}  // namespace traceur
