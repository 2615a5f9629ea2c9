#include "movement/diagnostics.hpp"

#include <charconv>
#include <utility>

#include "movement/movement_system.hpp"
#include "traceur/core/enum.hpp"
#include "traceur/core/text.hpp"

namespace traceur {
namespace {

// Seconds between two messages of one kind.
constexpr float quiet_time = 5;

struct Wording {
  LogLevel level;
  const char* text;
};
constexpr EnumTable<Diagnostic, Wording> wordings{
    {Diagnostic::misplaced,
     {LogLevel::warning, "that place is inside the level, so it was put at the nearest free one"}},
    {Diagnostic::escaped, {LogLevel::warning, "the level closed round it, so it was put at the nearest free place"}},
    {Diagnostic::trapped, {LogLevel::warning, "it is inside the level, and there is no free place nearby"}},
    {Diagnostic::fell_out, {LogLevel::info, "it has fallen out of the level"}},
    {Diagnostic::too_many_volumes,
     {LogLevel::warning, "it is in 64 volumes, and does not enter another until it leaves one"}},
    {Diagnostic::arrow_dropped, {LogLevel::warning, "its arrow was dropped in flight, because there are too many"}},
    {Diagnostic::dense_level,
     {LogLevel::warning, "over 16384 triangles are within its reach, which is slow; give it a simpler collision mesh"}},
    {Diagnostic::bad_motion,
     {LogLevel::warning, "its mode gave it a place, a speed or a yaw out of range, and was interrupted"}},
    {Diagnostic::missing_clip,
     {LogLevel::warning, "its animation set lacks a clip that was asked for; the missing_clip event names it"}},
    {Diagnostic::body_jumped,
     {LogLevel::info, "a movable body went faster than 200 m/s, so it was put in its new place and carried nobody"}}};

// It has room for the longest wording and its numbers, and always ends with a zero.
class Line {
 public:
  Line& text(std::string_view more) {
    size_ += more.copy(&letters_[size_], letters_.size() - 1 - size_);
    return *this;
  }
  Line& number(std::uint64_t whole) {
    const auto [end, error] = std::to_chars(&letters_[size_], &letters_.back(), whole);
    if (error == std::errc()) size_ = static_cast<std::size_t>(end - letters_.data());
    return *this;
  }
  std::string_view view() const { return {letters_.data(), size_}; }

 private:
  std::array<char, 256> letters_{};
  std::size_t size_ = 0;
};

void tell(Logger& logger, Diagnostic diagnostic, const Diagnostics::Tally& tally) {
  const Wording& wording = wordings[diagnostic];
  Line line;
  if (diagnostic != Diagnostic::body_jumped) {
    line.text("character ").number(tally.character).text(" at (");
    for (int axis = 0; axis < 3; ++axis) {
      // Short enough to stay inside its string, so nothing is allocated.
      line.text(fixed_text(tally.place[axis])).text(axis < 2 ? ", " : "): ");
    }
  }
  line.text(wording.text);
  if (tally.count > 1) line.text(" (and ").number(tally.count - 1).text(" more like this)");
  logger.log(wording.level, line.view());
}

}  // namespace

void DiagnosticLog::report(MovementSystem& movement, Logger& logger) {
  if (const std::optional<std::uint32_t> index = movement.caches.swamped();
      index && *index < movement.state.characters.size()) {
    untold_.note(Diagnostic::dense_level, *index, movement.state.characters[*index].motion.position);
  }
  for (std::size_t kind = 0; kind < Diagnostics::kinds; ++kind) {
    Diagnostics::Tally latest;
    for (Worker& worker : movement.workers) latest.add(std::exchange(worker.diagnostics.tallies[kind], {}));
    Diagnostics::Tally& untold = untold_.tallies[kind];
    untold.add(latest);
    if (quiet_for_[kind] > 0) {
      --quiet_for_[kind];
    } else if (untold.count > 0) {
      tell(logger, static_cast<Diagnostic>(kind), std::exchange(untold, {}));
      quiet_for_[kind] = static_cast<std::uint32_t>(quiet_time * movement.def.tick_rate);
    }
  }
}

}  // namespace traceur
