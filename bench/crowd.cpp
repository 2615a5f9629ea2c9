#include "bench.hpp"
#include "cli/terminal.hpp"

namespace traceur::bench {
namespace {

class TraceurCrowd final : public Crowd {
 public:
  TraceurCrowd(const BenchSetup& setup, const CrowdOptions& options, World world, std::vector<CharacterId> ids)
      : starts_(setup.starts), options_(options), world_(std::move(world)), ids_(std::move(ids)) {}

  // Neither this nor put_back() can fail: the input is finite, and the character was spawned at that place.
  void steer(std::size_t character, Vec2 heading) override {
    (void)world_.set_input(ids_[character], {.move = heading, .traverse = options_.traverse});
  }

  // The first tick of a turn is not measured.
  void begin_measuring() override { heaps_on_ = options_.heaps ? world_.tick() + 1 : 0; }

  double timed_step() override {
    if (heaps_on_ != 0 && world_.tick() == heaps_on_) {
      for (const CharacterId id : ids_) (void)world_.teleport(id, starts_.front());
    }
    const double start = cli::thread_seconds();
    world_.step();
    return options_.stage == nullptr ? cli::thread_seconds() - start : world_.cost().*options_.stage;
  }

  Point feet(std::size_t character) const override { return world_.character(ids_[character])->motion.position; }

  void put_back(std::size_t character) override { (void)world_.teleport(ids_[character], starts_[character]); }

 private:
  std::span<const Point> starts_;
  CrowdOptions options_;
  World world_;
  std::vector<CharacterId> ids_;
  std::uint64_t heaps_on_ = 0;
};

}  // namespace

Result<std::unique_ptr<Crowd>> traceur_crowd(const BenchSetup& setup, const CrowdOptions& options) {
  WorldDef def{.tick_rate = setup.tick_rate, .characters_collide = options.collide};
  if (options.stage != nullptr) def.clock = cli::thread_seconds;
  Result<World> world = World::create(setup.scene, def);
  if (!world) return tl::unexpected(world.error());
  std::vector<CharacterId> ids;
  for (const Point& start : setup.starts) {
    const Result<CharacterId> id = world->spawn({.position = start, .tuning = {setup.body}});
    if (!id) return tl::unexpected(id.error());
    if (options.stage == &TickCost::posing) (void)world->set_posing(*id, Posing{});
    ids.push_back(*id);
  }
  return std::make_unique<TraceurCrowd>(setup, options, std::move(*world), std::move(ids));
}

}  // namespace traceur::bench
