#include "traceur/core/setting.hpp"

#include "traceur/core/text.hpp"

namespace traceur {

Result<> check_range(std::string_view key, float value, float low, float high, std::string_view unit) {
  if (value >= low && value <= high) return {};
  std::string message = std::string(key) + " is " + short_text(value) + ", and must be from " + short_text(low) +
                        " to " + short_text(high);
  if (!unit.empty()) message.append(" ").append(unit);
  return fail(std::move(message));
}

}  // namespace traceur
