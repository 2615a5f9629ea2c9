// Splits the pictures' colours again and again, always where that removes the most error.
#include "render/palette.hpp"

#include <algorithm>
#include <glm/vec3.hpp>

namespace traceur::render {
namespace {

glm::ivec3 channels(Colour colour) { return {(colour >> 16U) & 0xFFU, (colour >> 8U) & 0xFFU, colour & 0xFFU}; }

struct Shade {
  glm::dvec3 value;
  double weight;
};

struct Cluster {
  std::span<Shade> shades;
  glm::dvec3 mean{0.0};
  /// Weighted, for each channel.
  glm::dvec3 error{0.0};

  explicit Cluster(std::span<Shade> members) : shades(members) {
    double weight = 0;
    for (const Shade& shade : shades) {
      mean += shade.value * shade.weight;
      weight += shade.weight;
    }
    mean /= weight;
    for (const Shade& shade : shades) error += (shade.value - mean) * (shade.value - mean) * shade.weight;
  }
  double total_error() const { return shades.size() > 1 ? error.r + error.g + error.b : 0; }
};

// Area counts for less than its share, or the sky and the floor would leave the figure no colours.
std::vector<Shade> shades_of(std::span<const Image> pictures) {
  constexpr double area_exponent = 0.7;
  std::vector<Colour> pixels;
  for (const Image& picture : pictures) pixels.insert(pixels.end(), picture.pixels.begin(), picture.pixels.end());
  if (pixels.empty()) pixels.push_back(0);
  std::ranges::sort(pixels);
  std::vector<Shade> shades;
  for (auto first = pixels.begin(); first != pixels.end();) {
    const auto last = std::upper_bound(first, pixels.end(), *first);
    shades.push_back({channels(*first), std::pow(static_cast<double>(last - first), area_exponent)});
    first = last;
  }
  return shades;
}

}  // namespace

int colour_distance(Colour a, Colour b) {
  const glm::ivec3 apart = channels(a) - channels(b);
  return apart.r * apart.r + apart.g * apart.g + apart.b * apart.b;
}

Palette::Palette(std::span<const Image> pictures, std::size_t size) : known_(std::size_t{1} << 24U) {
  std::vector<Shade> shades = shades_of(pictures);
  std::vector<Cluster> clusters{Cluster(shades)};
  while (clusters.size() < size) {
    Cluster& worst = *std::ranges::max_element(clusters, {}, &Cluster::total_error);
    if (worst.total_error() == 0) break;
    const int redder = worst.error.r > worst.error.g ? 0 : 1;
    const int channel = worst.error.b > worst.error[redder] ? 2 : redder;
    const auto middle = std::partition(worst.shades.begin(), worst.shades.end(),
                                       [&](const Shade& shade) { return shade.value[channel] < worst.mean[channel]; });
    const Cluster upper({middle, worst.shades.end()});
    worst = Cluster({worst.shades.begin(), middle});
    clusters.push_back(upper);
  }
  for (const Cluster& cluster : clusters) {
    const glm::uvec3 mean(glm::round(cluster.mean));
    colours_.push_back(mean.r << 16U | mean.g << 8U | mean.b);
  }
}

std::uint8_t Palette::nearest(Colour colour) {
  std::uint8_t& known = known_[colour & 0xFFFFFFU];
  if (known == 0) {
    const auto best =
        std::ranges::min_element(colours_, {}, [&](Colour other) { return colour_distance(colour, other); });
    known = static_cast<std::uint8_t>(best - colours_.begin() + 1);
  }
  return static_cast<std::uint8_t>(known - 1);
}

}  // namespace traceur::render
