// One of a host's shapes, shared by every body that has it. Convex parts are turned into triangles once; meshes and
// height fields stay in the host's memory, and are searched with the host's own trees.
#pragma once

#include <memory>
#include <string>

#include "host/shapes.hpp"
#include "traceur/collision/body_tree.hpp"
#include "traceur/collision/scene.hpp"

namespace traceur {

/// Takes a part's own coordinates into those of what holds it.
struct Frame {
  glm::dmat3 linear{1.0};
  Point shift{0.0};

  Point operator()(Point point) const { return linear * point + shift; }
  /// `inner`, and then this.
  Frame after(const Frame& inner) const { return {linear * inner.linear, (*this)(inner.shift)}; }
};

/// Passes a body's triangles to a sink, a few at a time.
class Delivery {
 public:
  explicit Delivery(TriangleSink& sink) : sink_(sink) {}

  void add(const Facet& facet, std::uint32_t number);
  void flush();
  bool wants_more() const { return wants_more_; }

  /// Of the body being searched: from its frame to the query's.
  Frame frame;
  Source source;

 private:
  TriangleSink& sink_;
  std::array<SceneTriangle, 16> waiting_;
  std::size_t count_ = 0;
  bool wants_more_ = true;
};

/// One search of a HostMesh.
struct MeshSearch {
  /// Ignores a triangle that misses the box.
  void offer(const Facet& own) const;

  /// In the mesh's own coordinates.
  Box box;
  const Frame& frame;
  std::uint32_t part;
  Delivery& delivery;
};

/// Triangles that the host holds.
class HostMesh {
 public:
  virtual ~HostMesh() = default;
  /// Offers each triangle near the search's box, always with the same bits.
  virtual void find(const MeshSearch& search) const = 0;
};

class Geometry {
 public:
  /// `frame` may stretch and mirror.
  void add(const Facets& facets, const Frame& frame);
  /// `frame` may only turn and shift. `bounds` is in the mesh's own coordinates.
  void add(std::unique_ptr<HostMesh> mesh, const Box& bounds, const Frame& frame);

  bool empty() const { return parts_.empty(); }
  Box bounds() const { return tree_.bounds(); }
  void find(const Box& box, Delivery& delivery) const;

  /// Why some or all of it could not be read; empty if all could.
  std::string fault;
  /// Keeps the host's shape alive, so that no other takes its address.
  std::shared_ptr<const void> keep;
  /// The host has edited it.
  bool stale = false;

 private:
  /// A few neighbouring facets, or one mesh.
  struct Part {
    std::uint32_t first;
    /// 0 for a mesh, whose place in `meshes_` is `first`.
    std::uint32_t count;
  };

  void add_part(Part part, const Box& bounds);

  Facets facets_;
  std::vector<std::pair<std::unique_ptr<HostMesh>, Frame>> meshes_;
  std::vector<Part> parts_;
  BodyTree tree_;
};

/// Folds `value` into a hash.
std::uint64_t hashed(std::uint64_t hash, double value);
std::uint64_t hashed(std::uint64_t hash, Point value);

}  // namespace traceur
