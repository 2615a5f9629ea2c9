#include "pictures.hpp"

#include <gif_lib.h>
#include <png.h>

#include <algorithm>
#include <stdexcept>

#include "render/palette.hpp"

namespace traceur::render {
namespace {

int red(Colour colour) { return static_cast<int>((colour >> 16U) & 0xFFU); }
int green(Colour colour) { return static_cast<int>((colour >> 8U) & 0xFFU); }
int blue(Colour colour) { return static_cast<int>(colour & 0xFFU); }

int read_some(GifFileType* file, GifByteType* to, int size) {
  auto& rest = *static_cast<std::string_view*>(file->UserData);
  const std::size_t count = rest.copy(reinterpret_cast<char*>(to), size);
  rest.remove_prefix(count);
  return static_cast<int>(count);
}

}  // namespace

Image decode_png(const std::string& bytes) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0) throw std::runtime_error(png.message);
  png.format = PNG_FORMAT_RGB;
  std::vector<std::uint8_t> rgb(PNG_IMAGE_SIZE(png));
  if (png_image_finish_read(&png, nullptr, rgb.data(), 0, nullptr) == 0) throw std::runtime_error(png.message);
  Image image{static_cast<int>(png.width), static_cast<int>(png.height)};
  for (std::size_t i = 0; i < rgb.size(); i += 3) image.pixels.push_back(rgb[i] << 16U | rgb[i + 1] << 8U | rgb[i + 2]);
  return image;
}

Animation decode_gif(const std::string& bytes) {
  std::string_view rest = bytes;
  GifFileType* file = DGifOpen(&rest, read_some, nullptr);
  if (file == nullptr || DGifSlurp(file) != GIF_OK) throw std::runtime_error("not a whole GIF");
  Animation animation{.loops = bytes.find(std::string_view("NETSCAPE2.0\3\1\0\0", 15)) != std::string::npos};
  Image shown{file->SWidth, file->SHeight, std::vector<Colour>(static_cast<std::size_t>(file->SWidth) * file->SHeight)};
  for (int frame = 0; frame < file->ImageCount; ++frame) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(file, frame, &control);
    const GifImageDesc& area = file->SavedImages[frame].ImageDesc;
    for (int at = 0; at < area.Width * area.Height; ++at) {
      const int index = file->SavedImages[frame].RasterBits[at];
      if (index == control.TransparentColor) continue;
      const GifColorType colour = file->SColorMap->Colors[index];
      shown.pixels.at((area.Top + at / area.Width) * shown.width + area.Left + at % area.Width) =
          colour.Red << 16U | colour.Green << 8U | colour.Blue;
    }
    animation.frames.push_back(shown);
    animation.centiseconds.push_back(control.DelayTime);
  }
  DGifCloseFile(file, nullptr);
  return animation;
}

int count_pixels(const Image& image, const std::function<bool(Colour)>& matches) {
  return static_cast<int>(std::ranges::count_if(image.pixels, matches));
}

int count_differences(const Image& a, const Image& b) {
  int count = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) count += colour_distance(a.pixels[i], b.pixels.at(i)) > 400 ? 1 : 0;
  return count;
}

bool is_orange(Colour colour) {
  return red(colour) > 90 && 2 * red(colour) > 3 * green(colour) && red(colour) > 2 * blue(colour);
}

int brightness(Colour colour) { return (red(colour) + green(colour) + blue(colour)) / 3; }

Mesh open_ground(Point centre) {
  Mesh mesh;
  mesh.add_quad(centre + Point(-100, 0, -100), centre + Point(100, 0, -100), centre + Point(100, 0, 100),
                centre + Point(-100, 0, 100));
  return mesh;
}

}  // namespace traceur::render
