// What the reader and the writer of scenarios share.
#pragma once

#include <array>

#include "io/toml_value.hpp"
#include "traceur/io/scenario.hpp"

namespace traceur::io {

/// Each in the order of its enumeration.
inline constexpr std::array<std::string_view, 3> gait_names{"walk", "run", "sprint"};
inline constexpr std::array<std::string_view, 2> up_axis_names{"y", "z"};
inline constexpr std::array<std::string_view, 2> event_kind_names{"teleport", "damage"};

Scenario scenario_from(const Value& root);

}  // namespace traceur::io
