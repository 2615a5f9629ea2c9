#include "traceur/timeline/playhead.hpp"

#include <algorithm>

#include "traceur/timeline/curves.hpp"

namespace traceur {

Playhead::Playhead(const Montage& montage, float start) : time_(start), end_(end_time(montage, start)) {
  for (std::size_t i = 0; i < montage.notifies.size(); ++i) {
    const Marker& notify = montage.notifies[i];
    // An end notify at the very start belongs to the section before.
    if (notify.time < start || (notify.time == start && notify.name == end_notify)) fired_ |= 1U << i;
  }
  for (std::size_t i = 0; i < montage.windows.size(); ++i) {
    const NotifyWindow& window = montage.windows[i];
    if (window.end <= start || window.begin >= end_) opened_ |= 1U << i;
  }
  closed_ = opened_;
}

std::optional<Cue> Playhead::next(const Montage& montage, float until) {
  until = glm::clamp(until, time_, end_);
  std::optional<Cue> first;
  float first_time = until;
  std::uint32_t* first_set = nullptr;
  std::size_t first_index = 0;
  const auto consider = [&](Cue::Kind kind, const Name& name, float time, std::uint32_t& done, std::size_t index) {
    if ((done >> index & 1U) != 0 || time > first_time || (first && time == first_time)) return;
    first = {kind, name};
    first_time = time;
    first_set = &done;
    first_index = index;
  };
  // At one instant, windows close before others open, and notifies come last.
  for (std::size_t i = 0; i < montage.windows.size(); ++i) {
    const NotifyWindow& window = montage.windows[i];
    if ((opened_ >> i & 1U) != 0) consider(Cue::Kind::close, window.name, std::min(window.end, end_), closed_, i);
  }
  for (std::size_t i = 0; i < montage.windows.size(); ++i) {
    consider(Cue::Kind::open, montage.windows[i].name, montage.windows[i].begin, opened_, i);
  }
  for (std::size_t i = 0; i < montage.notifies.size(); ++i) {
    consider(Cue::Kind::notify, montage.notifies[i].name, montage.notifies[i].time, fired_, i);
  }
  if (first) *first_set |= 1U << first_index;
  time_ = std::max(time_, first_time);
  return first;
}

std::optional<Cue> Playhead::interrupt(const Montage& montage) {
  const std::uint32_t open = opened_ & ~closed_;
  end_ = time_;
  fired_ = ~0U;
  opened_ = ~0U;
  closed_ = ~open;
  for (std::size_t i = 0; i < montage.windows.size(); ++i) {
    if ((open >> i & 1U) == 0) continue;
    closed_ |= 1U << i;
    return Cue{Cue::Kind::close, montage.windows[i].name};
  }
  return std::nullopt;
}

}  // namespace traceur
