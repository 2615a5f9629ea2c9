#include "audit/relief.hpp"

#include <zlib.h>

#include <algorithm>
#include <new>

namespace traceur::audit {
namespace {

// Pixels along the longer side, unless those would be finer than this many metres.
constexpr double most_pixels = 1600;
constexpr double finest_pixel = 0.02;
// Metres between neighbouring pixels, beyond what a slope gives, that are drawn as a line.
constexpr double least_ledge = 0.12;
// Greys.
constexpr double nothing = 255;
constexpr double lowest = 228;
constexpr double highest = 160;
constexpr double ledge = 95;
constexpr double wall = 30;

std::string big_endian(unsigned long number) {
  return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
          static_cast<char>(number)};
}

const Bytef* bytes_of(const std::string& text) { return reinterpret_cast<const Bytef*>(text.data()); }

std::string png_chunk(std::string_view type, const std::string& data) {
  const std::string body = std::string(type) + data;
  return big_endian(data.size()) + body + big_endian(crc32_z(0, bytes_of(body), body.size()));
}

}  // namespace

Relief::Relief(const Mesh& mesh, const Box& region, double cut) : region_(region), cut_(cut - region.low.y) {
  const Point size = region.high - region.low;
  pixel_ = std::max(std::max(size.x, size.z) / most_pixels, finest_pixel);
  width_ = std::max(static_cast<int>(std::lround(size.x / pixel_)), 1);
  depth_ = std::max(static_cast<int>(std::lround(size.z / pixel_)), 1);
  heights_.assign(static_cast<std::size_t>(width_) * depth_, -HUGE_VALF);
  walls_.resize(heights_.size());
  for (const auto& triangle : mesh.triangles) {
    std::array<Point, 3> corners{};
    for (std::size_t i = 0; i < 3; ++i)
      corners[i] = (mesh.vertices[triangle[i]] - region.low) / Point(pixel_, 1, pixel_);
    fill(corners[0], corners[1], corners[2]);
    std::optional<Point> crossing;
    for (std::size_t i = 0; i < 3; ++i) {
      const Point from = corners[i];
      const Point to = corners[(i + 1) % 3];
      // A wall with no thickness covers no pixel.
      trace(from, to, false);
      if ((from.y > cut_) == (to.y > cut_)) continue;
      const Point place = glm::mix(from, to, (cut_ - from.y) / (to.y - from.y));
      if (crossing) trace(*crossing, place, true);
      crossing = place;
    }
  }
}

std::size_t Relief::index_of(int x, int z) const {
  return static_cast<std::size_t>(std::clamp(z, 0, depth_ - 1)) * width_ + std::clamp(x, 0, width_ - 1);
}

void Relief::raise(int x, int z, double height) {
  float& top = heights_[index_of(x, z)];
  if (height <= cut_) top = std::max(top, static_cast<float>(height));
}

void Relief::fill(Point a, Point b, Point c) {
  const Point normal = glm::cross(b - a, c - a);
  if (normal.y == 0) return;
  const Point low = glm::clamp(glm::min(glm::min(a, b), c), Point(0.0), Point(width_, 0, depth_));
  const Point high = glm::clamp(glm::max(glm::max(a, b), c), Point(0.0), Point(width_, 0, depth_));
  for (int z = static_cast<int>(low.z); z < high.z; ++z) {
    for (int x = static_cast<int>(low.x); x < high.x; ++x) {
      const Point centre(x + 0.5, 0, z + 0.5);
      const auto share = [&](Point from, Point to) { return glm::cross(to - from, centre - from).y / normal.y; };
      const Point shares(share(b, c), share(c, a), share(a, b));
      if (std::min({shares.x, shares.y, shares.z}) >= 0) raise(x, z, glm::dot(shares, Point(a.y, b.y, c.y)));
    }
  }
}

void Relief::trace(Point from, Point to, bool is_cut) {
  const double steps = std::ceil(std::clamp(std::hypot(to.x - from.x, to.z - from.z), 1.0, 100 * most_pixels));
  for (int step = 0; step <= steps; ++step) {
    const Point at = glm::mix(from, to, step / steps);
    if (at.x < 0 || at.z < 0 || at.x >= width_ || at.z >= depth_) continue;
    const auto x = static_cast<int>(at.x);
    const auto z = static_cast<int>(at.z);
    if (is_cut) {
      walls_[index_of(x, z)] = true;
    } else {
      raise(x, z, at.y);
    }
  }
}

double Relief::height_at(Point place) const {
  const Point at = (place - region_.low) / pixel_;
  return region_.low.y + heights_[index_of(static_cast<int>(at.x), static_cast<int>(at.z))];
}

char Relief::shade(int x, int z) const {
  const double height = heights_[index_of(x, z)];
  double grey = nothing;
  if (std::isfinite(height))
    grey = glm::mix(lowest, highest, std::clamp(height / (region_.high.y - region_.low.y), 0.0, 1.0));
  for (const auto& [dx, dz] : {std::pair(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
    const std::size_t beside = index_of(x + dx, z + dz);
    if (height > heights_[beside] + least_ledge + 1.5 * pixel_) grey = std::min(grey, ledge);
    if (walls_[beside]) grey = wall;
  }
  return static_cast<char>(std::lround(walls_[index_of(x, z)] ? wall : grey));
}

std::string Relief::png() const {
  std::string rows;
  for (int z = 0; z < depth_; ++z) {
    rows += '\0';  // no filter
    for (int x = 0; x < width_; ++x) rows += shade(x, z);
  }
  uLongf size = compressBound(rows.size());
  std::string packed(size, '\0');
  // With that much room, only memory can be lacking.
  if (compress(reinterpret_cast<Bytef*>(packed.data()), &size, bytes_of(rows), rows.size()) != Z_OK)
    throw std::bad_alloc();
  packed.resize(size);
  const std::string eight_bit_grey{8, 0, 0, 0, 0};
  return "\x89PNG\r\n\x1A\n" + png_chunk("IHDR", big_endian(width_) + big_endian(depth_) + eight_bit_grey) +
         png_chunk("IDAT", packed) + png_chunk("IEND", "");
}

}  // namespace traceur::audit
