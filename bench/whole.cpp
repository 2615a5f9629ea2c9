// The benchmark's whole characters. Each is posed and runs a tree: of every ten, four are melee fighters, one is an
// archer, and five run a round of places by the quickest way. There are two teams, and the dead are revived.
#include <array>

#include "race.hpp"
#include "traceur/backends/tbb_runner.hpp"
#include "traceur/core/random.hpp"
#include "traceur/io/tree_file.hpp"

namespace traceur::bench {
namespace {

constexpr std::string_view runner_xml = R"(<root BTCPP_format="4"><BehaviorTree ID="runner">
  <Perceive><Fallback>
    <When key="{activity}" value="hit" aborts="both"><ReactToHit/></When>
    <Sequence><SetSpeed gait="run"/><ForceSuccess><Patrol/></ForceSuccess></Sequence>
  </Fallback></Perceive>
</BehaviorTree></root>)";

// Metres from a runner's start to each other place of its round, at most.
constexpr double round_reach = 25;
constexpr std::size_t round_places = 4;

constexpr std::array<std::pair<const char*, double TickCost::*>, 6> stages{{{"thinking", &TickCost::thinking},
                                                                            {"navigating", &TickCost::navigating},
                                                                            {"planning", &TickCost::planning},
                                                                            {"moving", &TickCost::moving},
                                                                            {"posing", &TickCost::posing},
                                                                            {"events", &TickCost::events}}};
constexpr std::array counted{EventKind::move_start, EventKind::damage, EventKind::death};

std::vector<Point> round_from(Point start, std::span<const Point> places, Random& random) {
  std::vector<Point> round;
  for (std::size_t tries = 0; tries < places.size() && round.size() + 1 < round_places; ++tries) {
    const Point place = places[random.below(static_cast<std::uint32_t>(places.size()))];
    if (glm::distance(place, start) < round_reach) round.push_back(place);
  }
  round.push_back(start);
  return round;
}

class WholeCrowd final : public Crowd {
 public:
  WholeCrowd(const BenchSetup& setup, const WholeOptions& options)
      : setup_(setup),
        clock_(options.clock),
        tasks_(options.threads > 1 ? std::make_unique<TbbRunner>(options.threads) : nullptr) {}

  Result<> populate(bool builds_ahead, bool fights) {
    const std::optional<double> empty = heap_bytes();
    Result<World> world = World::create(
        setup_.scene, {.tick_rate = setup_.tick_rate, .seed = setup_.seed, .tasks = tasks_.get(), .clock = clock_});
    if (!world) return tl::unexpected(world.error());
    world_.emplace(std::move(*world));
    if (Result<> spawned = spawn_all(fights); !spawned) return spawned;
    if (!builds_ahead) return {};
    const std::optional<double> populated = heap_bytes();

    Box region{setup_.starts.front(), setup_.starts.front()};
    for (const Point& start : setup_.starts) region = joined(region, {start - round_reach, start + round_reach});
    const double start = clock_();
    if (Result<> built = world_->build_navigation(ids_.front(), region); !built) return built;
    setting_up_.emplace_back("navigation_seconds", clock_() - start);
    if (!empty) return {};
    setting_up_.emplace_back("navigation_bytes", *heap_bytes() - *populated);
    setting_up_.emplace_back("reserved_bytes_each", (*populated - *empty) / static_cast<double>(ids_.size()));
    return {};
  }

  void steer(std::size_t, Vec2) override {}

  double timed_step() override {
    const double start = clock_();
    world_->step();
    const double seconds = clock_() - start;
    for (std::size_t i = 0; i < stages.size(); ++i) spent_[i] += world_->cost().*stages[i].second;
    for (const Event& event : world_->events()) {
      for (std::size_t i = 0; i < counted.size(); ++i) counts_[i] += event.kind == counted[i] ? 1 : 0;
      if (event.kind == EventKind::death) dead_.push_back(event.character.index);
    }
    for (const std::size_t character : dead_) put_back(character);
    dead_.clear();
    return seconds;
  }

  Point feet(std::size_t character) const override { return world_->character(ids_[character])->motion.position; }
  // It cannot fail: the character was spawned at that place.
  void put_back(std::size_t character) override { (void)world_->teleport(ids_[character], setup_.starts[character]); }

  void begin_measuring() override {
    spent_ = {};
    counts_ = {};
  }

  std::vector<std::pair<std::string, Figures>> details() const override {
    double total = 0;
    for (const double seconds : spent_) total += seconds;
    Figures shares;
    for (std::size_t i = 0; i < stages.size(); ++i)
      shares.emplace_back(stages[i].first, 100 * spent_[i] / std::max(total, 1e-12));
    Figures events;
    for (std::size_t i = 0; i < counted.size(); ++i) events.emplace_back(name_of(counted[i]), counts_[i]);
    Figures memory = setting_up_;
    // A snapshot is a copy of all the state, and of nothing else.
    if (const std::optional<double> before = heap_bytes()) {
      const Snapshot state = world_->snapshot();
      memory.emplace_back("state_bytes_each", (*heap_bytes() - *before) / static_cast<double>(ids_.size()));
    }
    return {{"stage_percent", shares}, {"events", events}, {"set_up", memory}};
  }

 private:
  Result<> spawn_all(bool fights) {
    const Result<TreeSource> runner = parse_tree_source(runner_xml);
    if (!runner) return tl::unexpected(runner.error());
    std::vector<TreeRef> trees;
    for (const TreeSource& source : {melee_tree(), ranged_tree(), *runner}) {
      const Result<TreeRef> tree = Tree::create(source, character_nodes());
      if (!tree) return tl::unexpected(tree.error());
      trees.push_back(*tree);
    }
    Random random(setup_.seed);
    for (const Point& start : setup_.starts) {
      const std::size_t role = fights ? ids_.size() % 10 : 9;
      CharacterDef def{.position = start, .yaw = random.between(-180, 180), .tuning = {setup_.body}};
      def.team = random.chance(0.5F) ? "red" : "blue";
      def.behavior.tree = trees[role < 4 ? 0 : role == 4 ? 1 : 2];
      if (role > 4) def.behavior.patrol = {round_from(start, setup_.starts, random), true};
      const Result<CharacterId> id = world_->spawn(def);
      if (!id) return tl::unexpected(id.error());
      if (Result<> posed = world_->set_posing(*id, Posing{}); !posed) return posed;
      ids_.push_back(*id);
    }
    return {};
  }

  BenchSetup setup_;
  double (*clock_)();
  std::unique_ptr<TbbRunner> tasks_;
  std::optional<World> world_;
  std::vector<CharacterId> ids_;
  std::vector<std::size_t> dead_;
  std::array<double, stages.size()> spent_{};
  std::array<double, counted.size()> counts_{};
  Figures setting_up_;
};

}  // namespace

Result<std::unique_ptr<Crowd>> whole_crowd(const BenchSetup& setup, const WholeOptions& options) {
  auto crowd = std::make_unique<WholeCrowd>(setup, options);
  return crowd->populate(options.builds_ahead, options.fights).map([&] {
    return std::unique_ptr<Crowd>(std::move(crowd));
  });
}

}  // namespace traceur::bench
