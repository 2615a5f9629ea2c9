// Finds all that a player can reach, by playing outward from the starts. Navigation's links are only the ways that a
// careful agent takes, so it also jumps at every edge and wall, and goes on from every top too small for the mesh.
#pragma once

#include <map>

#include "audit/grounds.hpp"

namespace traceur::audit {

/// Something that happened, and how to make it happen again.
struct Sighting {
  Point place{0.0};
  Try way;
  bool reachable = true;
  /// If it sets out from a perch: how many tries that is from a floor, and the tries themselves if they are few.
  std::size_t remoteness = 0;
  std::vector<Try> lead_in;
};

class Explorer {
 public:
  struct Edge {
    std::uint32_t to = 0;
    Try way;
  };
  /// A floor, with the same number; or else a perch.
  struct Node {
    std::vector<Edge> edges;
    /// The way by which it was first reached; empty for a start's.
    std::optional<Try> arrival;
    /// Of a perch: where a character came to rest on it, and which way that was going.
    Point place{0.0};
    Vec2 heading{0.0F, 1.0F};
    /// How it came there, as in a Sighting.
    std::size_t remoteness = 0;
    std::vector<Try> lead_in;
    /// The first perch on that way; and of such a one, the least remoteness of an exit by way of it.
    std::uint32_t gateway = 0;
    std::size_t nearest_exit = SIZE_MAX;
    Access access = Access::unreached;
    /// The same for nodes that can each be reached from the other.
    std::uint32_t circuit = 0;
    bool was_searched = false;
    bool was_played = false;
  };

  /// Does all the work.
  explicit Explorer(Grounds& grounds);

  /// Empty for a perch that was never reached.
  std::optional<std::uint32_t> node_at(Point feet, std::size_t worker) const;
  bool is_reached(std::uint32_t node) const { return nodes[node].access != Access::unreached; }

  std::vector<Node> nodes;
  /// Ways off the world.
  std::vector<Sighting> exits;
  /// For each of `listed_moves`.
  std::array<std::vector<Sighting>, listed_moves.size()> moves;

 private:
  using Cell = std::array<std::int64_t, 3>;
  struct Job {
    std::uint32_t node = 0;
    Try way;
  };

  Cell cell_of(Point feet) const;
  std::uint32_t add_node(std::optional<std::uint32_t> floor, Point feet, Vec2 heading);
  void reach(std::uint32_t node);
  void add_edge(std::uint32_t from, std::uint32_t to, const Try& way);
  std::span<const Verge> verges_of(std::uint32_t floor) const;
  void plan_visit(std::uint32_t node, std::vector<Job>& jobs);
  void plan_verge(const Verge& verge, std::vector<Job>& jobs);
  void plan_search(std::uint32_t node, std::vector<Job>& jobs);
  void play(std::span<const Job> jobs);
  void note(const Job& job, const Take& take, std::optional<std::uint32_t> floor);
  void find_circuits();
  void judge();

  Grounds& grounds_;
  std::vector<std::uint32_t> homes_;
  /// Reached, and not visited yet.
  std::vector<std::uint32_t> frontier_;
  std::map<Cell, std::uint32_t> perches_;
  std::size_t played_ = 0;
};

/// Its place in `listed_moves`.
std::optional<std::size_t> listed_move(std::string_view name);

}  // namespace traceur::audit
