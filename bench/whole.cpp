// The benchmark's whole characters. Each is posed and runs a tree: of every ten, four are melee fighters, one is an
// archer, and five run a round of places by the quickest way. There are two teams, and the dead are revived.
#include <array>

#include "marked_heap.hpp"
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
        options_(options),
        clock_(options.clock),
        tasks_(options.threads > 1 ? std::make_unique<TbbRunner>(options.threads) : nullptr) {
    if (options.change != LevelChange::none) level_.emplace(setup, options.change);
  }

  Result<> populate() {
    const std::optional<double> empty = heap_bytes();
    Result<World> world =
        World::create(level_ ? level_->scene : setup_.scene, {.tick_rate = setup_.tick_rate,
                                                              .seed = setup_.seed,
                                                              .tasks = tasks_.get(),
                                                              .clock = clock_,
                                                              .allocator = options_.rolls_back ? nullptr : &heap_});
    if (!world) return tl::unexpected(world.error());
    world_.emplace(std::move(*world));
    if (Result<> spawned = spawn_all(options_.fights); !spawned) return spawned;
    if (!options_.builds_ahead) return {};
    const std::optional<double> populated = heap_bytes();

    Box region{setup_.starts.front(), setup_.starts.front()};
    for (const Point& start : setup_.starts) region = joined(region, {start - round_reach, start + round_reach});
    navigation_bytes_ = -heap_.written_bytes();
    const double start = clock_();
    if (Result<> built = world_->build_navigation(ids_.front(), region); !built) return built;
    setting_up_.emplace_back("navigation_seconds", clock_() - start);
    navigation_bytes_ += heap_.written_bytes();
    if (!empty) return {};
    setting_up_.emplace_back("navigation_bytes", *heap_bytes() - *populated);
    setting_up_.emplace_back("reserved_bytes_each", (*populated - *empty) / static_cast<double>(ids_.size()));
    return {};
  }

  void steer(std::size_t, Vec2) override {}

  double timed_step() override {
    if (level_) level_->advance();
    const double replay = options_.rolls_back ? roll_back() : 0;
    const double start = clock_();
    world_->step();
    const double seconds = clock_() - start;
    if (static_cast<float>(world_->tick()) == setup_.tick_rate) note_who_is_under_way();
    for (std::size_t i = 0; i < stages.size(); ++i) spent_[i] += world_->cost().*stages[i].second;
    for (const Event& event : world_->events()) {
      for (std::size_t i = 0; i < counted.size(); ++i) counts_[i] += event.kind == counted[i] ? 1 : 0;
      if (event.kind == EventKind::death) dead_.push_back(event.character.index);
    }
    for (const std::size_t character : dead_) put_back(character);
    dead_.clear();
    return options_.rolls_back ? replay : seconds;
  }

  Point feet(std::size_t character) const override { return world_->character(ids_[character])->motion.position; }
  // It cannot fail: the character was spawned at that place.
  void put_back(std::size_t character) override { (void)world_->teleport(ids_[character], setup_.starts[character]); }

  void begin_measuring() override {
    spent_ = {};
    counts_ = {};
  }

  std::optional<double> moves() const override { return counts_[0] / static_cast<double>(ids_.size()); }

  std::vector<std::pair<std::string, Figures>> details() const override {
    double total = 0;
    for (const double seconds : spent_) total += seconds;
    Figures shares;
    for (std::size_t i = 0; i < stages.size(); ++i)
      shares.emplace_back(stages[i].first, 100 * spent_[i] / std::max(total, 1e-12));
    Figures events;
    for (std::size_t i = 0; i < counted.size(); ++i) events.emplace_back(name_of(counted[i]), counts_[i]);
    Figures memory = setting_up_;
    if (!options_.rolls_back)
      memory.emplace_back("written_bytes_each",
                          (heap_.written_bytes() - navigation_bytes_) / static_cast<double>(ids_.size()));
    // A snapshot is a copy of all the state. The second shares the navmesh with the first.
    const Snapshot first = world_->snapshot();
    if (const std::optional<double> before = heap_bytes()) {
      const Snapshot state = world_->snapshot();
      memory.emplace_back("state_bytes_each", (*heap_bytes() - *before) / static_cast<double>(ids_.size()));
    }
    return {{"stage_percent", shares}, {"events", events}, {"set_up", memory}};
  }

 private:
  // Leaves the world as it was.
  double roll_back() {
    constexpr int ticks = 8;
    const Snapshot snapshot = world_->snapshot();
    for (int i = 0; i < ticks; ++i) world_->step();
    const double start = clock_();
    (void)world_->restore(snapshot);
    for (int i = 0; i < ticks; ++i) world_->step();
    const double seconds = clock_() - start;
    (void)world_->restore(snapshot);
    return seconds / ticks;
  }

  void note_who_is_under_way() {
    // Metres.
    constexpr double least_way = 0.3;
    double count = 0;
    for (std::size_t i = 0; i < ids_.size(); ++i) count += glm::distance(feet(i), setup_.starts[i]) > least_way ? 1 : 0;
    setting_up_.emplace_back("percent_under_way_in_1_s", 100 * count / static_cast<double>(ids_.size()));
  }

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
      // The rank has nothing to do with the role.
      const std::size_t rank = ids_.size() / 10 % 10;
      if (options_.thins_poses && rank > 0) (void)world_->set_pose_rate(*id, rank < 3 ? 30 : 10);
      ids_.push_back(*id);
    }
    return {};
  }

  BenchSetup setup_;
  WholeOptions options_;
  std::optional<ChangingLevel> level_;
  double (*clock_)();
  std::unique_ptr<TbbRunner> tasks_;
  MarkedHeap heap_;
  /// That building the navmesh has written to.
  double navigation_bytes_ = 0;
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
  return crowd->populate().map([&] { return std::unique_ptr<Crowd>(std::move(crowd)); });
}

}  // namespace traceur::bench
