#include "render/image.hpp"

#include <png.h>

#include <algorithm>

namespace traceur::render {

Image contact_sheet(std::span<const Image> pictures, int columns) {
  constexpr int gap = 2;
  constexpr Colour background = 0x1B1F27;
  const auto count = static_cast<int>(pictures.size());
  columns = std::clamp(columns, 1, count);
  const int step_x = pictures[0].width + gap;
  const int step_y = pictures[0].height + gap;
  Image sheet{columns * step_x - gap, (count + columns - 1) / columns * step_y - gap};
  sheet.pixels.assign(static_cast<std::size_t>(sheet.width) * sheet.height, background);
  for (int i = 0; i < count; ++i) {
    const Image& picture = pictures[i];
    for (int y = 0; y < picture.height; ++y) {
      std::copy_n(&picture.pixels[y * picture.width], picture.width,
                  &sheet.pixels[(i / columns * step_y + y) * sheet.width + i % columns * step_x]);
    }
  }
  return sheet;
}

Result<std::string> encode_png(const Image& image) {
  std::vector<std::uint8_t> channels;
  channels.reserve(3 * image.pixels.size());
  for (const Colour pixel : image.pixels) {
    for (const unsigned shift : {16U, 8U, 0U}) channels.push_back(static_cast<std::uint8_t>(pixel >> shift));
  }
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = image.width;
  png.height = image.height;
  png.format = PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, channels.data(), 0, nullptr) == 0) {
    return fail(std::string("cannot make a PNG: ") + png.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace traceur::render
