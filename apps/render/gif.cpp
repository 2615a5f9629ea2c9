#include "render/gif.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <glm/vec2.hpp>

namespace traceur::render {
namespace {

/// The index of a pixel that keeps its colour; the palette has all the others.
constexpr std::uint8_t unchanged = 255;
/// A pixel may be this much farther from its true colour than it has to be, if that lengthens a run. It is about
/// three steps in each channel, which the eye does not see.
constexpr int tolerance = 30;

int append(GifFileType* file, const GifByteType* bytes, int size) {
  static_cast<std::string*>(file->UserData)->append(reinterpret_cast<const char*>(bytes), size);
  return size;
}

tl::unexpected<Error> gif_error(int code) {
  const char* text = GifErrorString(code);
  return fail(std::string("cannot make a GIF: ") + (text != nullptr ? text : "unknown error"));
}

bool put_endless_loop(GifFileType* file) {
  constexpr std::string_view application = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
  return EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
         EGifPutExtensionBlock(file, application.size(), application.data()) == GIF_OK &&
         EGifPutExtensionBlock(file, for_ever.size(), for_ever.data()) == GIF_OK &&
         EGifPutExtensionTrailer(file) == GIF_OK;
}

bool put_delay(GifFileType* file, int centiseconds) {
  const GraphicsControlBlock control{DISPOSE_DO_NOT, false, centiseconds, unchanged};
  std::array<GifByteType, 4> block{};
  EGifGCBToExtension(&control, block.data());
  return EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()) == GIF_OK;
}

// Only the rectangle that holds the changes; one pixel if there are none.
bool put_changes(GifFileType* file, std::span<std::uint8_t> indices) {
  const int width = file->SWidth;
  glm::ivec2 low(width - 1, file->SHeight - 1);
  glm::ivec2 high(0);
  for (int at = 0; at < std::ssize(indices); ++at) {
    if (indices[at] == unchanged) continue;
    low = glm::min(low, {at % width, at / width});
    high = glm::max(high, {at % width, at / width});
  }
  const glm::ivec2 size = glm::max(high - low, 0) + 1;
  bool done = EGifPutImageDesc(file, low.x, low.y, size.x, size.y, false, nullptr) == GIF_OK;
  for (int y = low.y; done && y < low.y + size.y; ++y) {
    done = EGifPutLine(file, &indices[y * width + low.x], size.x) == GIF_OK;
  }
  return done;
}

}  // namespace

void GifEncoder::Close::operator()(GifFileType* file) const { EGifCloseFile(file, nullptr); }

GifEncoder::GifEncoder(std::span<const Image> samples) : palette_(samples, unchanged) {}

Result<> GifEncoder::start(int width, int height) {
  int error = 0;
  file_.reset(EGifOpen(bytes_.get(), append, &error));
  if (!file_) return gif_error(error);
  std::array<GifColorType, 256> colours{};
  std::ranges::transform(palette_.colours(), colours.begin(), [](Colour colour) {
    return GifColorType{static_cast<GifByteType>(colour >> 16U), static_cast<GifByteType>(colour >> 8U),
                        static_cast<GifByteType>(colour)};
  });
  constexpr int bits = 8;
  const ColorMapObject map{colours.size(), bits, false, colours.data()};
  EGifSetGifVersion(file_.get(), true);
  if (EGifPutScreenDesc(file_.get(), width, height, bits, 0, &map) != GIF_OK || !put_endless_loop(file_.get())) {
    return gif_error(file_->Error);
  }
  return {};
}

std::vector<std::uint8_t> GifEncoder::changes_for(const Image& frame) {
  const bool is_first = shown_.empty();
  const std::span<const Colour> colours = palette_.colours();
  shown_.resize(frame.pixels.size());
  std::vector<std::uint8_t> indices(frame.pixels.size());
  std::uint8_t index = unchanged;
  for (std::size_t at = 0; at < indices.size(); ++at) {
    const Colour wanted = frame.pixels[at];
    const std::uint8_t best = palette_.nearest(wanted);
    const int allowed = colour_distance(wanted, colours[best]) + tolerance;
    const bool is_still = !is_first && wanted == last_.pixels[at];
    const bool run_goes_on = index != unchanged && (is_still ? colours[index] == shown_[at]
                                                             : colour_distance(wanted, colours[index]) <= allowed);
    if (!run_goes_on) index = !is_first && colour_distance(wanted, shown_[at]) <= allowed ? unchanged : best;
    if (index != unchanged) shown_[at] = colours[index];
    indices[at] = index;
  }
  last_ = frame;
  return indices;
}

Result<> GifEncoder::add(const Image& frame, int centiseconds) {
  if (!file_) {
    if (auto started = start(frame.width, frame.height); !started) return started;
  }
  if (frame.width != file_->SWidth || frame.height != file_->SHeight) return fail("a GIF's frames must have one size");
  std::vector<std::uint8_t> indices = changes_for(frame);
  if (!put_delay(file_.get(), centiseconds) || !put_changes(file_.get(), indices)) return gif_error(file_->Error);
  return {};
}

Result<std::string> GifEncoder::finish() {
  if (!file_) return fail("a GIF needs at least one frame");
  file_.reset();
  return std::move(*bytes_);
}

}  // namespace traceur::render
