// A user's bytes as text that stays text. What is not UTF-8 becomes the replacement character.
#pragma once

#include <string>
#include <string_view>

namespace traceur::audit {

/// For the content of an element, or the value of an attribute in quotes.
std::string html_text(std::string_view bytes);
/// In double quotes.
std::string json_text(std::string_view bytes);
std::string base64(std::string_view bytes);

}  // namespace traceur::audit
