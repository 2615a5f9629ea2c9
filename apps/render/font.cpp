#include "render/font.hpp"

#include <fontconfig/fontconfig.h>
#include <stb_easy_font.h>
#include <stb_truetype.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <iterator>
#include <string>

namespace traceur::render {
namespace {

// A control character becomes a space, and a byte that is not UTF-8 a question mark.
std::vector<int> characters_of(std::string_view text) {
  std::vector<int> characters;
  while (!text.empty() && characters.size() < Font::max_length) {
    FcChar32 character = 0;
    const int size = FcUtf8ToUcs4(reinterpret_cast<const FcChar8*>(text.data()), &character,
                                  static_cast<int>(std::min<std::size_t>(text.size(), FC_UTF8_MAX_LEN)));
    characters.push_back(size <= 0 ? '?' : std::max<int>(static_cast<int>(character), ' '));
    text.remove_prefix(std::max(size, 1));
  }
  return characters;
}

TextMask blank(int width, int height) {
  return {width, height, std::vector<std::uint8_t>(static_cast<std::size_t>(width) * height)};
}

void cover(TextMask& mask, int x, int y, int amount) {
  if (x < 0 || x >= mask.width || y < 0 || y >= mask.height) return;
  std::uint8_t& pixel = mask.cover[y * mask.width + x];
  pixel = static_cast<std::uint8_t>(std::min(pixel + amount, 255));
}

TextMask draw_outlines(const stbtt_fontinfo& font, const std::vector<int>& characters, int size) {
  const float scale = stbtt_ScaleForPixelHeight(&font, static_cast<float>(size));
  int ascent = 0;
  stbtt_GetFontVMetrics(&font, &ascent, nullptr, nullptr);
  const auto baseline = static_cast<int>(std::lround(static_cast<float>(ascent) * scale));
  std::vector<float> starts{0};
  for (const int character : characters) {
    int advance = 0;
    stbtt_GetCodepointHMetrics(&font, character, &advance, nullptr);
    starts.push_back(starts.back() + static_cast<float>(advance) * scale);
  }
  TextMask mask = blank(static_cast<int>(starts.back()) + 1, size + 1);
  for (std::size_t i = 0; i < characters.size(); ++i) {
    const auto start = static_cast<int>(starts[i]);
    int width = 0;
    int height = 0;
    int left = 0;
    int top = 0;
    unsigned char* glyph = stbtt_GetCodepointBitmapSubpixel(&font, scale, scale, starts[i] - static_cast<float>(start),
                                                            0, characters[i], &width, &height, &left, &top);
    for (int at = 0; glyph != nullptr && at < width * height; ++at) {
      cover(mask, start + left + at % width, baseline + top + at / width, glyph[at]);
    }
    stbtt_FreeBitmap(glyph, nullptr);
  }
  return mask;
}

// Its letters are rectangles on a grid, so they are enlarged only by whole numbers.
TextMask draw_built_in(const std::vector<int>& characters, int size) {
  constexpr int line_height = 11;
  constexpr std::size_t corners_in_a_letter = 64;
  struct Corner {
    float x, y, z;
    std::array<unsigned char, 4> colour;
  };
  std::string text;
  for (const int character : characters) text += character <= '~' ? static_cast<char>(character) : '?';
  std::vector<Corner> corners(corners_in_a_letter * (text.size() + 1));
  const int count = stb_easy_font_print(0, 1, text.data(), nullptr, corners.data(),
                                        static_cast<int>(corners.size() * sizeof(Corner)));
  const int zoom = std::max(1, (size + line_height / 2) / line_height);
  TextMask mask = blank(zoom * (stb_easy_font_width(text.data()) + 1), zoom * line_height);
  for (int quad = 0; quad < count; ++quad) {
    const Corner& low = corners[4 * quad];
    const Corner& high = corners[4 * quad + 2];
    for (int y = zoom * static_cast<int>(low.y); y < zoom * static_cast<int>(high.y); ++y) {
      for (int x = zoom * static_cast<int>(low.x); x < zoom * static_cast<int>(high.x); ++x) cover(mask, x, y, 255);
    }
  }
  return mask;
}

}  // namespace

FontFile find_sans_serif() {
  const std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> config(FcInitLoadConfigAndFonts(), FcConfigDestroy);
  using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
  const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>("DejaVu Sans,sans-serif:fontformat=TrueType")),
                       FcPatternDestroy);
  if (!config || !wanted) return {};
  FcConfigSubstitute(config.get(), wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result = FcResultNoMatch;
  const Pattern found(FcFontMatch(config.get(), wanted.get(), &result), FcPatternDestroy);
  FcChar8* path = nullptr;
  if (!found || FcPatternGetString(found.get(), FC_FILE, 0, &path) != FcResultMatch) return {};
  FontFile file{reinterpret_cast<const char*>(path)};
  FcPatternGetInteger(found.get(), FC_INDEX, 0, &file.index);
  return file;
}

struct Font::Face {
  std::vector<unsigned char> bytes;
  stbtt_fontinfo info{};
};

Font::Font() {
  constexpr std::size_t header_size = 16;
  const FontFile found = find_sans_serif();
  std::ifstream file(found.path, std::ios::binary);
  auto face = std::make_unique<Face>();
  face->bytes.assign(std::istreambuf_iterator<char>(file), {});
  if (face->bytes.size() < header_size) return;
  const int start = stbtt_GetFontOffsetForIndex(face->bytes.data(), found.index);
  if (start >= 0 && stbtt_InitFont(&face->info, face->bytes.data(), start) != 0) face_ = std::move(face);
}

Font::~Font() = default;

TextMask Font::draw(std::string_view text, int size) const {
  return face_ ? draw_outlines(face_->info, characters_of(text), size) : draw_built_in(characters_of(text), size);
}

}  // namespace traceur::render
