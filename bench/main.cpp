// traceur bench: what a character costs, beside the peers that were found when the build was configured.
#include "bench.hpp"

#include <fmt/format.h>

#include <chrono>
#include <deque>

#include "cli/arguments.hpp"
#include "cli/level_options.hpp"
#include "cli/terminal.hpp"
#include "duel.hpp"
#include "report.hpp"
#include "traceur/io/output_file.hpp"

namespace traceur::bench {
namespace {

using namespace cli;

// In the city, 1,000 characters have 20 blocks, which are 50,000 triangles.
constexpr std::size_t characters_per_block = 50;

double wall_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

using MakeCrowd = std::function<Result<std::unique_ptr<Crowd>>(const BenchSetup&)>;

MakeCrowd wandering(const CrowdOptions& options) {
  return [options](const BenchSetup& setup) { return traceur_crowd(setup, options); };
}

MakeCrowd whole(const WholeOptions& options) {
  return [options](const BenchSetup& setup) { return whole_crowd(setup, options); };
}

struct Row {
  std::string name;
  MakeCrowd make;
  /// Its characters, for each thousand that the others have.
  std::size_t per_thousand = 1000;
};

std::vector<Row> crowd_rows() {
  return {
      {"controller", wandering({})},
      {"colliding", wandering({.collide = true})},
      {"traverse", wandering({.traverse = true})},
      {"pose", wandering({.stage = &TickCost::posing})},
      {"whole", whole({.clock = thread_seconds})},
      {"unbuilt", whole({.clock = thread_seconds, .builds_ahead = false})},
      {"runners", whole({.clock = thread_seconds, .fights = false})},
      {"cold", whole({.clock = thread_seconds, .builds_ahead = false, .fights = false})},
      {"patrols", whole({.clock = thread_seconds, .fights = false}), 20},
      {"doors", whole({.clock = thread_seconds, .fights = false, .change = LevelChange::doors}), 20},
      {"boxes", whole({.clock = thread_seconds, .fights = false, .change = LevelChange::boxes}), 20},
      {"heap", wandering({.collide = true, .heaps = true})},
      {"hundred", whole({.clock = thread_seconds}), 100},
      {"rollback", whole({.clock = thread_seconds, .rolls_back = true}), 100},
      {"distant", whole({.clock = thread_seconds, .thins_poses = true})},
      {"one_thread", whole({.clock = wall_seconds})},
      {"two_threads", whole({.threads = 2, .clock = wall_seconds})},
#ifdef TRACEUR_HAS_BULLET
      {"bullet", bullet_crowd},
#endif
#ifdef TRACEUR_HAS_JOLT
      {"jolt", jolt_crowd},
#endif
  };
}

constexpr std::array duel_rows{std::pair{"animation", &animation_duel}, std::pair{"tree", &tree_duel}};

// The corner of the city that holds a crowd at the usual density: as near to a square as whole blocks allow.
CitySize quarter_for(std::size_t characters) {
  const CitySize city;
  const int blocks = std::clamp(static_cast<int>(characters / characters_per_block), 1, city.columns * city.rows);
  int rows = static_cast<int>(std::sqrt(blocks));
  while (blocks % rows != 0 && blocks / (rows - 1) <= city.columns) --rows;
  return {std::min((blocks + rows - 1) / rows, city.columns), rows};
}

/// A level with its scene, which crowds point into.
struct Venue {
  Level level;
  MeshScene scene;
  std::deque<std::vector<Point>> starts;
};

class Bench final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.file("level", level_, "An OBJ, glTF, GLB or FBX file; without it, a generated yard");
    arguments.flag("--city", city_, "Use a generated city of a million triangles");
    arguments.flag("--scan", scan_, "Use a generated floor of 1 cm triangles; give few --characters");
    arguments.flag("--scaling", scaling_, "Run whole crowds of several sizes in the city, and one in a part of it");
    arguments.file("--plot", plot_, "With --scaling: write the cost against the crowd's size as an SVG");
    arguments.text("--rows", rows_, "NAME,...", "Run only these rows");
    arguments.flag("--json", json_, "Print one JSON object");
    arguments.count("--characters", characters_, 1, World::max_characters, "Characters in each crowd");
    arguments.count("--ticks", ticks_, 1, 1000000, "Ticks to measure, after a warm-up");
    arguments.count("--seed", seed_, 0, SIZE_MAX, "Chooses where the characters start and go");
    level_options_.declare(arguments);
  }

  Result<> run() override {
    if (Result<> checked = check_options(); !checked) return checked;
    const Result<Level> level = city_ || scaling_ ? generated_city({})
                                : scan_           ? generated_scan()
                                : level_.empty()  ? generated_level()
                                                  : load_level(level_options_.for_file(level_));
    if (!level) return tl::unexpected(level.error());
    BenchReport report{city_ || scaling_ ? "the generated city"
                       : scan_           ? "the generated scan"
                       : level_.empty()  ? "the generated yard"
                                         : printable(level_)};
    report.settings = {
        {"triangles", level->mesh.triangles.size()}, {"characters", characters_}, {"ticks", ticks_}, {"seed", seed_}};
    const Result<> entered =
        open(*level).and_then([&](Venue* venue) { return scaling_ ? enter_sizes(*venue) : enter_rows(*venue); });
    if (!entered) return fail(report.level + ": " + entered.error().message);

    report.laps = race_.run(ticks_);
    if (Result<> compared = compare_duels(report); !compared) return compared;
    print(stdout, json_ ? bench_json(report) : bench_text(report));
    return plot_.empty() ? Result<>() : write_file(plot_, bench_plot(report));
  }

 private:
  Result<> check_options() {
    if (int{city_ || scaling_} + int{scan_} + int{!level_.empty()} > 1)
      return fail("--city, --scan and --scaling bring their own level: give no other");
    if (!plot_.empty() && !scaling_) return fail("--plot needs --scaling");
    if (scaling_ && !rows_.empty()) return fail("--scaling has rows of its own: leave out --rows");
    if (scaling_ && (characters_ < 4 || characters_ > 2000)) return fail("--scaling needs --characters from 4 to 2000");
    std::vector<std::string> known;
    for (const auto& row : crowd_rows()) known.push_back(row.name);
    for (const auto& row : duel_rows) known.emplace_back(row.first);
    for (const std::string_view row : split_at_commas(rows_)) {
      wanted_.emplace_back(row);
      if (std::ranges::find(known, wanted_.back()) != known.end()) continue;
      return fail(fmt::format("--rows: there is no row \"{}\"; this build has {}", printable(wanted_.back()),
                              fmt::join(known, ", ")));
    }
    if (wanted_.empty()) wanted_ = known;
    return {};
  }

  bool wants(std::string_view row) const { return std::ranges::find(wanted_, row) != wanted_.end(); }

  Result<Venue*> open(Level level) {
    Venue& venue = venues_.emplace_back();
    venue.level = std::move(level);
    return venue.scene.add_body(venue.level.mesh).map([&](BodyId) { return &venue; });
  }

  /// The characters start on `floors`.
  Result<BenchSetup> place(Venue& venue, const Mesh& floors, std::size_t characters) const {
    return find_starts(floors, venue.scene, characters, seed_).map([&](const std::vector<Point>& starts) {
      return BenchSetup{venue.level.mesh, venue.scene, venue.starts.emplace_back(starts), {}, 60, seed_};
    });
  }

  Result<> enter(const std::string& name, const MakeCrowd& make, const Result<BenchSetup>& setup) {
    return setup.and_then(make).map([&](std::unique_ptr<Crowd> crowd) { race_.enter(name, std::move(crowd), *setup); });
  }

  Result<> enter_rows(Venue& venue) {
    for (const Row& row : crowd_rows()) {
      if (!wants(row.name)) continue;
      const std::size_t size = std::clamp<std::size_t>(characters_ * row.per_thousand / 1000, 1, World::max_characters);
      const Result<BenchSetup> setup =
          city_ ? place(venue, generated_city(quarter_for(size)).mesh, size) : place(venue, venue.level.mesh, size);
      if (Result<> entered = enter(row.name, row.make, setup); !entered) return entered;
    }
    for (const auto& [name, make] : duel_rows) {
      if (!wants(name)) continue;
      const Duel& duel = duels_.emplace_back(make(characters_));
      race_.enter(duel.job, characters_, duel.ours.play);
      if (duel.theirs.play) race_.enter(duel.peer, characters_, duel.theirs.play);
    }
    return {};
  }

  Result<> enter_sizes(Venue& city) {
    const MakeCrowd make = whole({.clock = thread_seconds});
    for (const std::size_t quarters : {1, 2, 4, 8, 20, 40}) {
      const std::size_t size = characters_ * quarters / 4;
      const Result<BenchSetup> setup = place(city, generated_city(quarter_for(size)).mesh, size);
      if (Result<> entered = enter(fmt::format("city_{}", size), make, setup); !entered) return entered;
    }
    return open(generated_city(quarter_for(characters_))).and_then([&](Venue* part) {
      return enter("part", make, place(*part, part->level.mesh, characters_));
    });
  }

  Result<> compare_duels(BenchReport& report) const {
    for (const Duel& duel : duels_) {
      if (duel.ours.bytes) report.bytes.emplace_back(duel.job, *duel.ours.bytes);
      if (!duel.theirs.play) continue;
      if (duel.theirs.bytes) report.bytes.emplace_back(duel.peer, *duel.theirs.bytes);
      const Result<std::string> same = duel.compare();
      if (!same) return fail(fmt::format("{} did other work than {}: {}", duel.peer, duel.job, same.error().message));
      report.checks.emplace_back(duel.peer, *same);
    }
    return {};
  }

  std::string level_;
  bool city_ = false;
  bool scan_ = false;
  bool scaling_ = false;
  std::string plot_;
  std::string rows_;
  bool json_ = false;
  std::size_t characters_ = 1000;
  std::size_t ticks_ = 300;
  std::size_t seed_ = 1;
  LevelOptions level_options_;

  std::vector<std::string> wanted_;
  std::deque<Venue> venues_;
  std::vector<Duel> duels_;
  Race race_;
};

}  // namespace

}  // namespace traceur::bench

// Its first argument is "bench", as `traceur` passes it on.
int main(int argc, char** argv) {
  std::vector<traceur::cli::Subcommand> list;
  list.push_back({"bench", traceur::cli::bench_summary, std::make_unique<traceur::bench::Bench>()});
  return traceur::cli::run_program(list, argc, argv);
}
