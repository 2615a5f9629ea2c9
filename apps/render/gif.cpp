#include "render/gif.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <glm/vec2.hpp>

#include "render/gif_indices.hpp"

namespace traceur::render {
namespace {

/// A pixel may be this much farther from its true colour than it has to be, if that makes the file smaller. It is
/// three or four steps in each channel, which the eye does not see.
constexpr int tolerance = 36;

/// In pixels from the top left.
struct Area {
  glm::ivec2 corner;
  glm::ivec2 size;
};

// Holds every pixel that differs; one pixel if none does.
Area area_of_changes(const Image& before, const Image& after) {
  const glm::ivec2 size(after.width, after.height);
  if (before.pixels.empty()) return {{0, 0}, size};
  glm::ivec2 low = size - 1;
  glm::ivec2 high(0);
  for (int at = 0; at < std::ssize(after.pixels); ++at) {
    if (before.pixels[at] == after.pixels[at]) continue;
    low = glm::min(low, {at % size.x, at / size.x});
    high = glm::max(high, {at % size.x, at / size.x});
  }
  return {low, glm::max(high - low, 0) + 1};
}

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

bool GifEncoder::put_changes(const Image& frame) {
  const Area area = area_of_changes(last_, frame);
  const auto place_of = [&](int i) {
    return (area.corner.y + i / area.size.x) * frame.width + area.corner.x + i % area.size.x;
  };
  const int count = area.size.x * area.size.y;
  const std::span<const Colour> colours = palette_.colours();
  std::vector<Choice> choices;
  for (int i = 0; i < count; ++i) {
    const Colour wanted = frame.pixels[place_of(i)];
    const std::optional<Colour> shown = shown_.empty() ? std::nullopt : std::optional(shown_[place_of(i)]);
    // What stands still must not flicker.
    const bool is_still = shown && wanted == last_.pixels[place_of(i)];
    const std::uint8_t best = palette_.nearest(is_still ? *shown : wanted);
    choices.push_back(is_still ? Choice{*shown, shown, 0, best}
                               : Choice{wanted, shown, colour_distance(wanted, colours[best]) + tolerance, best});
  }
  std::vector<std::uint8_t> indices = choose_indices(choices, colours);
  shown_.resize(frame.pixels.size());
  for (int i = 0; i < count; ++i) {
    if (indices[i] != unchanged) shown_[place_of(i)] = colours[indices[i]];
  }
  last_ = frame;
  return EGifPutImageDesc(file_.get(), area.corner.x, area.corner.y, area.size.x, area.size.y, false, nullptr) ==
             GIF_OK &&
         EGifPutLine(file_.get(), indices.data(), count) == GIF_OK;
}

Result<> GifEncoder::add(const Image& frame, int centiseconds) {
  if (!file_) {
    if (auto started = start(frame.width, frame.height); !started) return started;
  }
  if (frame.width != file_->SWidth || frame.height != file_->SHeight) return fail("a GIF's frames must have one size");
  if (!put_delay(file_.get(), centiseconds) || !put_changes(frame)) return gif_error(file_->Error);
  return {};
}

Result<std::string> GifEncoder::finish() {
  if (!file_) return fail("a GIF needs at least one frame");
  file_.reset();
  return std::move(*bytes_);
}

}  // namespace traceur::render
