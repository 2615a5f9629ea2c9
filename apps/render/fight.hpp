// What a fight adds to a picture: weapons, arrows, the teams' colours and health bars.
#pragma once

#include <span>

#include "render/frame.hpp"

namespace traceur::render {

/// `figures` and `looks` are those of `cast`, as they were `seconds_back` before the end of the last tick. The arrows
/// that are in no character are appended. The first character's team keeps its own colours, and each other has a tint.
void add_fight(const World& world, std::span<const CharacterId> cast, std::span<const Appearance> looks,
               float seconds_back, std::vector<PosedModel>& figures);
/// A level ring of the warp's colour.
PosedModel ring_figure(Point centre, float radius);

}  // namespace traceur::render
