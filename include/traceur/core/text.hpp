// Numbers in messages, written the same way whatever the host's locale. Any thread may call these functions.
#pragma once

#include <string>

#include "traceur/core/math.hpp"
#include "traceur/core/name.hpp"

namespace traceur {

/// With exactly `decimals` digits after the point.
std::string fixed_text(double value, int decimals = 2);
/// As short as it can be and still read back the same.
std::string short_text(float value);
/// "(x, y, z)", to the centimetre.
std::string point_text(Point point);
/// In double quotes.
std::string quoted_text(const Name& name);

}  // namespace traceur
