// Text, as a grey picture.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace traceur::render {

/// How much of each pixel is covered, in rows from the top.
struct TextMask {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> cover;
};

struct FontFile {
  /// Empty if the system has none.
  std::string path;
  int index = 0;
};

FontFile find_sans_serif();

/// The system's sans-serif font; or, where there is none, stb's small built-in one, which has only ASCII.
class Font {
 public:
  /// Characters. The rest of a longer text is left out.
  static constexpr std::size_t max_length = 240;

  Font();
  ~Font();

  /// `text` is one line of UTF-8, and `size` its height in pixels.
  TextMask draw(std::string_view text, int size) const;

 private:
  struct Face;
  std::unique_ptr<Face> face_;
};

}  // namespace traceur::render
