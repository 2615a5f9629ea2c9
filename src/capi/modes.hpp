// What a game's own mode is given while one of its callbacks runs.
#pragma once

#include "capi/objects.hpp"

namespace traceur::capi {

/// It has only the parts that its callback may use.
struct ModeCallback {
  const OwnMode& mode;
  const ModeCall* readable = nullptr;
  ModeCall* writable = nullptr;
  ModePose* pose = nullptr;
  ModeStatus* status = nullptr;
  LinkSearch* search = nullptr;
  /// Of the last slide.
  InlineList<traceur_hit, max_slides> contacts;
  traceur_mode_call_id id{};
};

/// The one that this thread is in, or null.
ModeCallback*& current_mode_callback();

}  // namespace traceur::capi
