#include "movement/mode_set.hpp"

#include <algorithm>

#include "core/sorting.hpp"
#include "traceur/core/text.hpp"

namespace traceur {

// Each is defined in its folder. To add a built-in mode, add it to both lists. Walking comes first.
MovementMode walk_mode(), montage_mode(), external_mode(), path_mode(), hang_mode(), parkour_mode(), ragdoll_mode(),
    wall_run_mode(), slope_slide_mode(), balance_mode(), swim_mode();

ModeSet::ModeSet()
    : modes_{walk_mode(),    montage_mode(),  external_mode(),    path_mode(),    hang_mode(), parkour_mode(),
             ragdoll_mode(), wall_run_mode(), slope_slide_mode(), balance_mode(), swim_mode()},
      built_in_(modes_.size()) {
  index();
}

Result<ModeSet> ModeSet::with(const MovementMode& mode) const {
  const std::string title = "the mode " + quoted_text(mode.name);
  const std::optional<ModeId> known = find(mode.name);
  if (mode.name.empty()) return fail("the mode has no name");
  if (known && *known < built_in_) return fail(title + " is built in, and cannot be replaced");
  if (mode.step == nullptr) return fail(title + " has no step function");
  if ((mode.hold_back == nullptr) != (mode.make_way == nullptr))
    return fail(title + " needs both hold_back and make_way, or neither");
  if (mode.memory > MovementMode::max_memory) {
    return fail(title + " has " + std::to_string(mode.memory) + " bytes of memory, and may have " +
                std::to_string(MovementMode::max_memory));
  }
  if (known && mode.memory != modes_[*known].memory) return fail(title + " may not change the size of its memory");
  if (!known && modes_.size() >= MovementMode::max_modes) {
    return fail("a world has " + std::to_string(MovementMode::max_modes) + " modes at most");
  }
  ModeSet next = *this;
  (known ? next.modes_[*known] : next.modes_.emplace_back()) = mode;
  next.index();
  return next;
}

std::optional<ModeId> ModeSet::find(const Name& name) const {
  const auto found = std::ranges::find(modes_, name, &MovementMode::name);
  return found == modes_.end() ? std::nullopt : std::optional(static_cast<ModeId>(found - modes_.begin()));
}

bool ModeSet::bears_on_links(const Name& volume_type) const {
  const std::optional<ModeId> owner = find(volume_type);
  return volume_type == no_traversal_volume || volume_type == lift_volume || (owner && modes_[*owner].links != nullptr);
}

void ModeSet::index() {
  order_.clear();
  first_words_ = {0};
  for (const MovementMode& mode : modes_) {
    order_.push_back(static_cast<ModeId>(order_.size()));
    first_words_.push_back(first_words_.back() + (mode.memory + 7) / 8);
  }
  sort_stably(order_, [this](ModeId id) { return modes_[id].order; });
  ruled_ = order_;
  std::erase_if(ruled_, [this](ModeId id) { return modes_[id].rule == nullptr; });
}

}  // namespace traceur
