#include "traceur/pose/shell.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace traceur {
namespace {

using Section = Shell::Section;

struct Ring {
  Section shape;
  /// In sections from the first.
  float place = 0;
};

// A Catmull-Rom spline, whose ends run straight on.
Section section_between(const std::vector<Section>& sections, std::size_t index, float t) {
  const auto curve = [&](auto member) {
    const auto from = sections[index].*member;
    const auto to = sections[index + 1].*member;
    const auto step = to - from;
    const auto leaving = index > 0 ? 0.5F * (to - sections[index - 1].*member) : step;
    const auto arriving = index + 2 < sections.size() ? 0.5F * (sections[index + 2].*member - from) : step;
    return from +
           t * (leaving + t * (3.0F * step - 2.0F * leaving - arriving + t * (leaving + arriving - 2.0F * step)));
  };
  return {curve(&Section::centre), curve(&Section::width), curve(&Section::front),
          curve(&Section::back),   curve(&Section::tilt),  curve(&Section::arch)};
}

Section on_dome(const Section& base, Vec3 rise, float angle) {
  const float size = angle < 90 ? cos_degrees(angle) : 0.0F;
  return {base.centre + rise * sin_degrees(angle),
          base.width * size,
          base.front * size,
          base.back * size,
          base.tilt * size,
          base.arch * size * size};
}

// The first and the last ring are single points.
std::vector<Ring> rings_of(const Shell& shell) {
  const int dome_rings = std::max(2, shell.sides / 5);
  const auto dome_angle = [&](int ring) { return 90.0F * static_cast<float>(ring) / static_cast<float>(dome_rings); };
  const auto last = static_cast<float>(shell.sections.size() - 1);
  std::vector<Ring> rings;
  for (int ring = dome_rings; ring > 0; --ring) {
    rings.push_back(
        {on_dome(shell.sections.front(), -shell.axis * shell.first_dome, dome_angle(ring)), -dome_angle(ring) / 90});
  }
  for (std::size_t index = 0; index + 1 < shell.sections.size(); ++index) {
    for (int ring = 0; ring < shell.rings; ++ring) {
      const float t = static_cast<float>(ring) / static_cast<float>(shell.rings);
      rings.push_back({section_between(shell.sections, index, t), static_cast<float>(index) + t});
    }
  }
  for (int ring = 0; ring <= dome_rings; ++ring) {
    rings.push_back(
        {on_dome(shell.sections.back(), shell.axis * shell.last_dome, dome_angle(ring)), last + dome_angle(ring) / 90});
  }
  return rings;
}

float angle_of_side(const Shell& shell, float side) { return 360.0F * side / static_cast<float>(shell.sides); }

Vec3 point_on(const Shell& shell, const Section& section, float angle) {
  const float sine = sin_degrees(angle);
  const float cosine = cos_degrees(angle);
  // Pushes the diagonals out, and leaves the four extremes where they are.
  const float across = sine * (1 + 0.5F * shell.squareness * cosine * cosine);
  const float ahead = cosine * (1 + 0.5F * shell.squareness * sine * sine);
  return section.centre + glm::cross(shell.axis, shell.forward) * (across * section.width) +
         shell.forward * (ahead * (ahead > 0 ? section.front : section.back)) +
         shell.axis * (section.tilt * ahead + section.arch * across * across);
}

SkinnedMesh::Vertex bound_vertex(const Shell& shell, Vec3 position) {
  SkinnedMesh::Vertex vertex{.position = position, .joints = {static_cast<std::uint8_t>(shell.bone)}, .weights = {1}};
  for (std::size_t i = 0; i < shell.handovers.size(); ++i) {
    const Shell::Handover& handover = shell.handovers[i];
    const float share = ease((glm::dot(position, shell.axis) - handover.from) / (handover.to - handover.from));
    for (float& weight : vertex.weights) weight *= 1 - share;
    vertex.joints[i + 1] = static_cast<std::uint8_t>(handover.bone);
    vertex.weights[i + 1] = share;
  }
  return vertex;
}

Colour colour_at(const Shell& shell, float place, float angle) {
  const float from_front = std::abs(wrap_degrees(angle));
  Colour colour = shell.colour;
  for (const Shell::Patch& patch : shell.patches) {
    if (place > patch.from_section && place < patch.to_section && from_front > patch.from_angle &&
        from_front < patch.to_angle) {
      colour = patch.colour;
    }
  }
  return colour;
}

struct Face {
  std::array<std::size_t, 3> corners;
  Colour colour;
};

// A vertex is repeated for each colour that meets at it.
void add_faces(const std::vector<SkinnedMesh::Vertex>& vertices, const std::vector<Face>& faces, SkinnedMesh& mesh) {
  std::map<std::pair<std::size_t, Colour>, std::uint32_t> added;
  for (const Face& face : faces) {
    for (const std::size_t corner : face.corners) {
      const auto [entry, is_new] =
          added.try_emplace({corner, face.colour}, static_cast<std::uint32_t>(mesh.vertices.size()));
      if (is_new) {
        SkinnedMesh::Vertex& vertex = mesh.vertices.emplace_back(vertices[corner]);
        vertex.normal = glm::normalize(vertex.normal);
        vertex.colour = face.colour;
      }
      mesh.indices.push_back(entry->second);
    }
  }
}

}  // namespace

Shell ball_shell(Bone bone, Colour colour, Vec3 centre, float radius, int side_count) {
  return {.bone = bone,
          .colour = colour,
          .sides = side_count,
          .first_dome = radius,
          .last_dome = radius,
          .sections = {{centre, radius, radius, radius}}};
}

void add_shell(const Shell& shell, SkinnedMesh& mesh) {
  const std::vector<Ring> rings = rings_of(shell);
  const auto side_count = static_cast<std::size_t>(shell.sides);
  std::vector<SkinnedMesh::Vertex> vertices;
  for (const Ring& ring : rings) {
    for (std::size_t side = 0; side < side_count; ++side) {
      vertices.push_back(
          bound_vertex(shell, point_on(shell, ring.shape, angle_of_side(shell, static_cast<float>(side)))));
    }
  }
  const auto at = [&](std::size_t ring, std::size_t side) {
    return ring * side_count + (ring == 0 || ring + 1 == rings.size() ? 0 : side % side_count);
  };
  std::vector<Face> faces;
  for (std::size_t ring = 0; ring + 1 < rings.size(); ++ring) {
    for (std::size_t side = 0; side < side_count; ++side) {
      const std::array quad{at(ring, side), at(ring, side + 1), at(ring + 1, side + 1), at(ring + 1, side)};
      const Vec3 normal = glm::normalize(glm::cross(vertices[quad[2]].position - vertices[quad[0]].position,
                                                    vertices[quad[3]].position - vertices[quad[1]].position));
      for (const std::size_t corner : quad) vertices[corner].normal += normal;
      const Colour colour = colour_at(shell, 0.5F * (rings[ring].place + rings[ring + 1].place),
                                      angle_of_side(shell, static_cast<float>(side) + 0.5F));
      // The diagonals of one half mirror those of the other.
      const std::size_t first = 2 * side < side_count ? 0 : 1;
      for (const std::size_t start : {first, first + 2}) {
        const Face face{{quad[start], quad[(start + 1) % 4], quad[(start + 2) % 4]}, colour};
        const auto [a, b, c] = face.corners;
        if (a != b && b != c && c != a) faces.push_back(face);
      }
    }
  }
  add_faces(vertices, faces, mesh);
}

}  // namespace traceur
