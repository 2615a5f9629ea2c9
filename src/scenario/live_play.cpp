// The part of ScenarioPlayer that writes the scenario while it plays it.
#include <algorithm>

#include "formats/scenario_format.hpp"
#include "traceur/io/player.hpp"

namespace traceur {
namespace {

// A short time that falls due on the same tick as `now`, and keeps its place after the entries of `past`.
template <typename Entry>
double time_stamp(double now, std::span<const Entry> past) {
  return std::max(std::floor(now * 1000) / 1000, past.empty() ? 0 : past.back().at);
}

template <typename T>
std::optional<T> if_changed(const T& before, const T& after) {
  return before == after ? std::optional<T>() : std::optional<T>(std::in_place, after);
}

}  // namespace

void ScenarioPlayer::steer(std::size_t character, const Input& input) {
  std::vector<InputChange>& list = scenario_.characters.at(character).input;
  const Input& held = scripts_[character].input;
  list.resize(scripts_[character].next);
  InputChange change{0,
                     if_changed(held.move, input.move),
                     if_changed(held.face, input.face),
                     if_changed(held.gait, input.gait),
                     if_changed(held.crouch, input.crouch),
                     if_changed(held.traverse, input.traverse),
                     input.jump,
                     input.drop,
                     input.attack,
                     input.backstep,
                     input.equip,
                     if_changed(held.draw, input.draw),
                     if_changed(held.aim, input.aim),
                     if_changed(held.cut_jump, input.cut_jump)};
  if (change == InputChange{}) return;
  change.at = time_stamp<InputChange>(time(), list);
  list.push_back(change);
}

Result<> ScenarioPlayer::perform(ScenarioEvent event) {
  return apply_due_events().and_then([&] { return apply(event); }).map([&] {
    std::vector<ScenarioEvent>& events = scenario_.events;
    event.at = time_stamp<ScenarioEvent>(time(), std::span(events).first(next_event_));
    events.insert(events.begin() + static_cast<std::ptrdiff_t>(next_event_++), std::move(event));
  });
}

std::vector<ScenarioEvent> ScenarioPlayer::cancel_events(const std::function<bool(const ScenarioEvent&)>& unwanted) {
  std::vector<ScenarioEvent>& events = scenario_.events;
  const auto first = std::stable_partition(events.begin() + static_cast<std::ptrdiff_t>(next_event_), events.end(),
                                           std::not_fn(unwanted));
  std::vector<ScenarioEvent> cancelled(first, events.end());
  events.erase(first, events.end());
  return cancelled;
}

ScenarioPlayer::Bookmark ScenarioPlayer::bookmark() const {
  Bookmark bookmark;
  bookmark.world_ = world_.snapshot();
  bookmark.tick_ = world_.tick();
  bookmark.set_ = set_;
  bookmark.scripts_ = scripts_;
  bookmark.next_event_ = next_event_;
  return bookmark;
}

Result<> ScenarioPlayer::go_to(const Bookmark& bookmark) {
  bool fits =
      bookmark.set_ && bookmark.scripts_.size() == scripts_.size() && bookmark.next_event_ <= scenario_.events.size();
  for (std::size_t i = 0; fits && i < scripts_.size(); ++i) {
    fits = bookmark.scripts_[i].next <= scenario_.characters[i].input.size();
  }
  if (!fits) return fail("the bookmark is not of this play");
  return move_to(bookmark.set_, bookmark).map([&] {
    scripts_ = bookmark.scripts_;
    next_event_ = bookmark.next_event_;
  });
}

}  // namespace traceur
