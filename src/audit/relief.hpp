// A level seen from above, as a grey picture. Its size does not grow with the number of triangles.
#pragma once

#include <string>
#include <vector>

#include "traceur/backends/mesh_scene.hpp"

namespace traceur::audit {

/// +X is to the right, and +Z down.
class Relief {
 public:
  /// Shows `region` on the map, shaded over its heights. What is above `cut` is taken away, and walls are dark there.
  Relief(const Mesh& mesh, const Box& region, double cut);

  /// Of the highest surface there; minus infinity for none.
  double height_at(Point place) const;
  /// The bytes of a file.
  std::string png() const;

 private:
  /// These take pixels for x and z, and metres above the region's floor for y.
  void fill(Point a, Point b, Point c);
  void trace(Point from, Point to, bool is_cut);
  void raise(int x, int z, double height);
  char shade(int x, int z) const;
  std::size_t index_of(int x, int z) const;

  Box region_;
  double cut_;
  /// Metres.
  double pixel_;
  int width_;
  int depth_;
  std::vector<float> heights_;
  std::vector<bool> walls_;
};

}  // namespace traceur::audit
