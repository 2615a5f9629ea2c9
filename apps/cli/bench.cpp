// traceur bench: what one character's tick costs, beside Bullet's.
#include "bench.hpp"

#include <fmt/format.h>

#include "commands.hpp"
#include "statistics.hpp"
#include "terminal.hpp"
#include "traceur/core/random.hpp"

namespace traceur::cli {
namespace {

// The crowds take turns of this many ticks, so that whatever else the machine is doing slows them all alike.
constexpr std::size_t round_ticks = 10;
// Not measured: caches fill, and the characters reach their speed.
constexpr std::size_t warm_up_ticks = 60;
// Metres under the level's lowest point at which a character has fallen off.
constexpr double fallen_depth = 2;

/// A new heading every one to three seconds. It depends on the seed alone, so every crowd gets the same input.
struct Wanderer {
  Random random;
  std::size_t next_turn = 0;
};

/// One row of the report.
class Entrant {
 public:
  Entrant(std::string name, std::unique_ptr<Crowd> crowd, const BenchSetup& setup, std::uint64_t seed)
      : name_(std::move(name)),
        crowd_(std::move(crowd)),
        setup_(&setup),
        feet_(setup.starts.begin(), setup.starts.end()) {
    Random seeds(seed);
    for (std::size_t character = 0; character < feet_.size(); ++character) wanderers_.push_back({Random(seeds.next())});
  }

  void play(std::size_t tick) {
    steer(tick);
    const double seconds = crowd_->timed_step();
    const bool measured = tick >= warm_up_ticks;
    if (measured) microseconds_.push_back(seconds * 1e6 / static_cast<double>(feet_.size()));
    follow(measured);
  }

  const std::string& name() const { return name_; }
  /// For one character's tick.
  double microseconds() const { return median(microseconds_); }
  /// Along the ground, for one character.
  double metres() const { return metres_ / static_cast<double>(feet_.size()); }
  double put_back() const { return put_back_; }

 private:
  void steer(std::size_t tick) {
    for (std::size_t character = 0; character < wanderers_.size(); ++character) {
      auto& [random, next_turn] = wanderers_[character];
      if (tick < next_turn) continue;
      next_turn = tick + static_cast<std::size_t>(random.between(1, 3) * setup_->tick_rate);
      const Vec3 heading = direction_of_yaw(random.between(-180, 180));
      crowd_->steer(character, {heading.x, heading.z});
    }
  }

  void follow(bool measured) {
    const double lowest = setup_->scene.bounds().low.y - fallen_depth;
    for (std::size_t character = 0; character < feet_.size(); ++character) {
      const Point feet = crowd_->feet(character);
      const bool fell = !is_finite(feet) || feet.y < lowest;
      if (fell) crowd_->put_back(character);
      if (measured && fell) ++put_back_;
      if (measured && !fell) metres_ += glm::length(flat(feet - feet_[character]));
      feet_[character] = fell ? setup_->starts[character] : feet;
    }
  }

  std::string name_;
  std::unique_ptr<Crowd> crowd_;
  const BenchSetup* setup_;
  std::vector<Point> feet_;
  std::vector<Wanderer> wanderers_;
  std::vector<double> microseconds_;
  double metres_ = 0;
  double put_back_ = 0;
};

Result<std::vector<Entrant>> make_entrants(const BenchSetup& setup, std::uint64_t seed) {
  const std::vector<std::pair<std::string, CrowdOptions>> rows{
      {"controller", {.traverse = false}},
      {"pose", {.traverse = false, .stage = &TickCost::posing}},
      {"whole", {.traverse = true}},
      {"colliding", {.collide = true}},
  };
  std::vector<Entrant> entrants;
  for (const auto& [name, options] : rows) {
    Result<std::unique_ptr<Crowd>> crowd = traceur_crowd(setup, options);
    if (!crowd) return tl::unexpected(crowd.error());
    entrants.emplace_back(name, std::move(*crowd), setup, seed);
  }
#ifdef TRACEUR_HAS_BULLET
  entrants.emplace_back("bullet", bullet_crowd(setup), setup, seed);
#endif
#ifdef TRACEUR_HAS_JOLT
  Result<std::unique_ptr<Crowd>> jolt = jolt_crowd(setup);
  if (!jolt) return tl::unexpected(jolt.error());
  entrants.emplace_back("jolt", std::move(*jolt), setup, seed);
#endif
  return entrants;
}

std::optional<double> bullet_microseconds(std::span<const Entrant> entrants) {
  const auto bullet = std::ranges::find(entrants, "bullet", &Entrant::name);
  return bullet == entrants.end() ? std::nullopt : std::optional(bullet->microseconds());
}

// How many times Bullet's speed a row has. A coarse clock can make a tick seem free.
double speed_ratio(double bullet, const Entrant& entrant) { return bullet / std::max(entrant.microseconds(), 1e-6); }

template <typename Figure>
std::string json_table(std::string_view key, std::span<const Entrant> entrants, Figure figure) {
  std::string text;
  for (const Entrant& entrant : entrants) {
    text += fmt::format("{}\"{}\": {:.6g}", text.empty() ? "" : ", ", entrant.name(), std::invoke(figure, entrant));
  }
  return fmt::format(",\n  \"{}\": {{{}}}", key, text);
}

class Bench final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.file("level", level_, "An OBJ, glTF, GLB or FBX file; without it, a generated yard");
    arguments.flag("--json", json_, "Print one JSON object");
    arguments.count("--characters", characters_, 1, World::max_characters, "Characters in each crowd");
    arguments.count("--ticks", ticks_, 1, 1000000, "Ticks to measure, after a warm-up");
    arguments.count("--seed", seed_, 0, SIZE_MAX, "Chooses where the characters start and wander");
    arguments.number("--scale", scale_, 1e-6, 1e6, "Metres for each unit of the level");
    arguments.choice("--up", up_, {"y", "z"}, "The level's up axis");
  }

  Result<> run() override {
    const Result<Level> level = level_.empty()
                                    ? generated_level()
                                    : load_level({level_, scale_.value_or(1), up_ == "z" ? UpAxis::z : UpAxis::y});
    if (!level) return tl::unexpected(level.error());
    MeshScene scene;
    const Result<std::vector<Point>> starts = scene.add_body(level->mesh).and_then([&](BodyId) {
      return find_starts(level->mesh, scene, characters_, seed_);
    });
    if (!starts) return fail(level_name() + ": " + starts.error().message);
    const BenchSetup setup{level->mesh, scene, *starts};
    Result<std::vector<Entrant>> entrants = make_entrants(setup, seed_);
    if (!entrants) return fail(level_name() + ": " + entrants.error().message);

    race(*entrants);
    print(stdout, json_ ? json_report(setup, *entrants) : text_report(setup, *entrants));
    return {};
  }

 private:
  std::string level_name() const { return level_.empty() ? "the generated yard" : printable(level_); }

  void race(std::span<Entrant> entrants) const {
    const std::size_t total = warm_up_ticks + ticks_;
    Progress progress("Measuring", total);
    for (std::size_t first = 0; first < total; first += round_ticks) {
      const std::size_t end = std::min(first + round_ticks, total);
      for (Entrant& entrant : entrants) {
        for (std::size_t tick = first; tick < end; ++tick) entrant.play(tick);
      }
      progress.update(end);
    }
  }

  std::string json_report(const BenchSetup& setup, std::span<const Entrant> entrants) const {
    std::string text = fmt::format("{{\n  \"triangles\": {},\n  \"characters\": {},\n  \"ticks\": {},\n  \"seed\": {}",
                                   setup.mesh.triangles.size(), characters_, ticks_, seed_);
    text += json_table("microseconds", entrants, &Entrant::microseconds);
    if (const std::optional<double> bullet = bullet_microseconds(entrants)) {
      text += json_table("times_bullet", entrants, [&](const Entrant& row) { return speed_ratio(*bullet, row); });
    }
    text += json_table("metres", entrants, &Entrant::metres);
    return text + json_table("put_back", entrants, &Entrant::put_back) + "\n}\n";
  }

  std::string text_report(const BenchSetup& setup, std::span<const Entrant> entrants) const {
    std::string text = fmt::format("{} characters wander on {} ({} triangles) for {} ticks, on one thread.\n\n",
                                   characters_, level_name(), setup.mesh.triangles.size(), ticks_);
    const auto add_row = [&](const auto&... cells) {
      text += fmt::format("{:<12}{:>14}{:>10}{:>10}{:>10}\n", cells...);
    };
    add_row("", "microseconds", "speed-up", "metres", "put back");
    const std::optional<double> bullet = bullet_microseconds(entrants);
    for (const Entrant& row : entrants) {
      add_row(row.name(), fmt::format("{:.3f}", row.microseconds()),
              bullet ? fmt::format("{:.1f}", speed_ratio(*bullet, row)) : "-", fmt::format("{:.1f}", row.metres()),
              row.put_back());
    }
    text +=
        "\nMicroseconds: the median cost of one character's tick. Metres: the ground that one covered, on average.\n"
        "Speed-up: over Bullet. Put back: falls off the level.\n"
        "\"controller\" has traverse off, and \"whole\" holds it down. Neither is posed.\n"
        "\"colliding\" is \"controller\" with characters that collide with one another.\n"
        "\"pose\" is what posing adds to \"controller\", with its foot casts and IK.\n";
    return bullet ? text : text + "This build has no Bullet to compare with.\n";
  }

  std::string level_;
  bool json_ = false;
  std::size_t characters_ = 1000;
  std::size_t ticks_ = 300;
  std::size_t seed_ = 1;
  std::optional<double> scale_;
  std::string up_ = "y";
};

}  // namespace

std::unique_ptr<Command> bench_command() { return std::make_unique<Bench>(); }

}  // namespace traceur::cli
