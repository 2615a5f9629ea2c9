// The benchmark's city: streets round houses, with the clutter that a character runs into.
#include "bench.hpp"
#include "traceur/core/random.hpp"

namespace traceur::bench {
namespace {

// Metres. A block is a grid of cells, with a house on the four by four in its middle.
constexpr int cell = 2;
constexpr int block_width = 24;
constexpr int house_from = 8;
constexpr int house_to = 16;
constexpr int storeys = 4;
constexpr double storey_height = 3.2;

class Block {
 public:
  Block(Mesh& mesh, int column, int row)
      : mesh_(mesh), corner_(column * block_width, 0, row * block_width), random_(1000003U * column + row + 1) {}

  void build() {
    add_ground();
    add_house();
    for (int car = 0; car < 3; ++car) add_car({1.0, 0, 2 + 7 * car + between(0, 2)});
    for (const Point foot : {Point(4.5, 0, 4.5), Point(19.5, 0, 4.5), Point(4.5, 0, 19.5), Point(19.5, 0, 19.5)}) {
      add_cylinder(foot, {0, 4.5, 0}, 0.08, 8);
      add_box(foot + Point(-0.2, 4.5, -0.2), {0.4, 0.3, 0.4});
    }
    for (int barrel = 0; barrel < 6; ++barrel)
      add_cylinder({6 + 1.9 * barrel, 0, between(17, 19)}, {0, 0.9, 0}, 0.3, 12);
    for (int crate = 0; crate < 12; ++crate) {
      const double side = between(0.5F, 1.2F);
      add_box({between(20, 22.5F), 0, 0.5 + 1.9 * crate}, Point(side));
    }
    for (int wall = 0; wall < 4; ++wall) {
      add_box({5 + 3.6 * wall, 0, 4}, {3, between(0.5F, 1.9F), 0.3});
      add_box({5 + 3.6 * wall, 0.35, 22}, {1.8, 0.1, 0.5});
      for (const double leg : {0.1, 1.6}) add_box({5 + 3.6 * wall + leg, 0, 22}, {0.1, 0.35, 0.5});
    }
    add_porch();
  }

 private:
  double between(float low, float high) { return random_.between(low, high); }
  void add_box(Point low, Point size) { mesh_.add_box({corner_ + low, corner_ + low + size}); }

  // `axis` lies along Y or X.
  void add_cylinder(Point base, Point axis, double radius, int sides) {
    base += corner_;
    const auto rim = [&](int side) {
      const Vec3 way = direction_of_yaw(360.0F * static_cast<float>(side % sides) / static_cast<float>(sides));
      return base + radius * (axis.y != 0 ? Point(way) : Point(0, -way.x, way.z));
    };
    for (int side = 0; side < sides; ++side) {
      mesh_.add_quad(rim(side), rim(side + 1), rim(side + 1) + axis, rim(side) + axis);
      mesh_.add_triangle(base, rim(side + 1), rim(side));
      mesh_.add_triangle(base + axis, rim(side) + axis, rim(side + 1) + axis);
    }
  }

  void add_ground() {
    const auto indoors = [](int metres) { return metres >= house_from && metres < house_to; };
    for (int x = 0; x < block_width; x += cell) {
      for (int z = 0; z < block_width; z += cell) {
        const Point low = corner_ + Point(x, 0, z);
        if (indoors(x) && indoors(z)) continue;
        mesh_.add_quad(low, low + Point(0, 0, cell), low + Point(cell, 0, cell), low + Point(cell, 0, 0));
      }
    }
  }

  // Its roof is too steep to stand on, so nobody starts up there.
  void add_house() {
    const std::array<Point, 4> corners{
        {{house_from, 0, house_from}, {house_from, 0, house_to}, {house_to, 0, house_to}, {house_to, 0, house_from}}};
    const Point eaves{0, storeys * storey_height, 0};
    const Point peak = corner_ + Point(block_width / 2.0, 6, block_width / 2.0) + eaves;
    for (std::size_t side = 0; side < corners.size(); ++side) {
      const Point from = corners[side];
      const Point to = corners[(side + 1) % corners.size()];
      mesh_.add_quad(corner_ + from, corner_ + from + eaves, corner_ + to + eaves, corner_ + to);
      mesh_.add_triangle(corner_ + from + eaves, peak, corner_ + to + eaves);
      const Point sill = glm::abs(glm::normalize(to - from)) * 0.9 + Point(0.2, 0.08, 0.2);
      for (int window = 0; window < 4 * storeys; ++window) {
        const int storey = window / 4;
        const Point middle = glm::mix(from, to, (window % 4 + 0.5) / 4) + Point(0, 1.1 + storey * storey_height, 0);
        add_box(middle - sill / 2.0, sill);
      }
    }
  }

  void add_car(Point low) {
    add_box(low + Point(0, 0.25, 0), {1.7, 0.65, 4});
    add_box(low + Point(0.1, 0.9, 1), {1.5, 0.5, 1.9});
    for (const double x : {-0.05, 1.55}) {
      for (const double z : {0.8, 3.2}) add_cylinder(low + Point(x, 0.32, z), {0.2, 0, 0}, 0.32, 10);
    }
  }

  // Against the house: stairs up from one side, and a climb from the others.
  void add_porch() {
    constexpr int steps = 9;
    constexpr double riser = 0.17;
    for (int step = 0; step < steps; ++step) add_box({house_to, 0, 9 + 0.3 * step}, {1.6, riser * (step + 1), 0.3});
    add_box({house_to, 0, 9 + 0.3 * steps}, {1.6, riser * (steps + 1), 1.6});
  }

  Mesh& mesh_;
  Point corner_;
  Random random_;
};

}  // namespace

Level generated_city(CitySize size) {
  Level level;
  for (int column = 0; column < size.columns; ++column) {
    for (int row = 0; row < size.rows; ++row) Block(level.mesh, column, row).build();
  }
  add_fence(level.mesh, {{0, -1, 0}, {size.columns * block_width, 6, size.rows * block_width}});
  return level;
}

}  // namespace traceur::bench
