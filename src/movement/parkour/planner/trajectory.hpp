// Where a move takes the body, and when, before the level has its say. The montage is warped to its targets, and then
// each phase is given its physics: a flight is ballistic, a skid slows, and a contact lasts as long as its push needs.
#pragma once

#include "movement/parkour/planner/route.hpp"
#include "traceur/timeline/phases.hpp"
#include "traceur/timeline/root_motion.hpp"
#include "traceur/timeline/warp.hpp"

namespace traceur {

/// The rest of a plan's waypoints are the trajectory's.
inline constexpr int most_run_up_waypoints = 14;

class Trajectory {
 public:
  struct Node {
    /// In local coordinates.
    RootStep step;
    /// Of the way here from the node before.
    float seconds = 0;
    Support support = Support::contact;
    /// A warp window puts it here, so a flight must pass no lower.
    bool pinned = false;
    /// It is past the last target, and only runs out.
    bool in_tail = false;
  };

  /// `from` is the root where the montage starts, with its velocity in metres a second.
  Trajectory(const RouteRequest& request, const Plan& plan, const Surroundings& level, const RootStep& from,
             Vec3 velocity);

  /// The first is the start. Empty if the montage has more windows than a plan has waypoints.
  std::span<const Node> nodes() const { return {nodes_.begin(), nodes_.end()}; }
  /// The worst that it asks of the body, as a share of what an athlete could do.
  float strain() const { return strain_; }

 private:
  RootStep warped_at(float time) const;
  Vec3 centre_of(const RootStep& step) const;
  float tempo_of(const WarpedRoot::Stretch& stretch) const;
  bool sample(const WarpedRoot::Stretch& stretch, bool in_tail);
  /// Calls `visit` with the nodes of each phase, led by the one that it starts from.
  template <typename Visit>
  void for_each_phase(const Visit& visit);
  float flight_time(std::span<const Node> phase, std::span<const float> shares);
  void fly(std::span<Node> phase);
  void skid(std::span<Node> phase);
  void push(std::span<Node> phase, Vec3 entering);

  const RouteRequest& request_;
  const Plan& plan_;
  const MontageFit& fit_;
  const Montage& montage_;
  /// The square root of its size, by which speeds grow.
  float vigour_;
  Vec3 take_off_;
  WarpedRoot warped_;
  /// Level and unit; and the first and the last target, in local coordinates.
  Vec3 forward_;
  Vec3 near_edge_;
  Vec3 landing_;
  /// The share of its speed that skids have left it.
  float speed_kept_ = 1;
  float strain_ = 0;
  InlineList<Node, decltype(Plan::path)::capacity - most_run_up_waypoints> nodes_;
};

}  // namespace traceur
