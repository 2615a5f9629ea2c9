#include "race.hpp"

#include <algorithm>

#include "cli/terminal.hpp"
#include "traceur/core/random.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace traceur::bench {
namespace {

// Ticks in one row's turn. The first of them finds the processor's cache full of another row, so it is not measured.
constexpr std::size_t turn_ticks = 21;
// Not measured: caches fill, and the characters reach their speed and meet.
constexpr std::size_t warm_up_ticks = 6 * turn_ticks;
// Metres under the level's lowest point at which a character has fallen off.
constexpr double fallen_depth = 2;

class Herd {
 public:
  Herd(Crowd& crowd, const BenchSetup& setup) : crowd_(crowd), setup_(setup) {
    Random seeds(setup.seed);
    for (const Point& start : setup.starts) wanderers_.push_back({Random(seeds.next()), start});
  }

  double operator()(std::size_t tick, bool measured, Lap& lap) {
    steer(tick);
    const double seconds = crowd_.timed_step();
    const double lowest = setup_.scene.bounds().low.y - fallen_depth;
    for (std::size_t character = 0; character < wanderers_.size(); ++character) {
      Point& last = wanderers_[character].feet;
      const Point feet = crowd_.feet(character);
      const bool fell = !is_finite(feet) || feet.y < lowest;
      const double step = glm::length(flat(feet - last));
      // A longer step than any character can take is a warp or a revival.
      const bool walked = !fell && step * setup_.tick_rate < 10 * setup_.body.sprint_speed;
      if (fell) crowd_.put_back(character);
      if (measured && fell) ++*lap.put_back;
      if (measured && walked) *lap.metres += step / static_cast<double>(wanderers_.size());
      last = fell ? setup_.starts[character] : feet;
    }
    return seconds;
  }

 private:
  struct Wanderer {
    Random random;
    Point feet;
    std::size_t next_turn = 0;
  };

  void steer(std::size_t tick) {
    for (std::size_t character = 0; character < wanderers_.size(); ++character) {
      Wanderer& wanderer = wanderers_[character];
      if (tick < wanderer.next_turn) continue;
      wanderer.next_turn = tick + static_cast<std::size_t>(wanderer.random.between(1, 3) * setup_.tick_rate);
      const Vec3 heading = direction_of_yaw(wanderer.random.between(-180, 180));
      crowd_.steer(character, {heading.x, heading.z});
    }
  }

  Crowd& crowd_;
  BenchSetup setup_;
  std::vector<Wanderer> wanderers_;
};

}  // namespace

void Race::enter(std::string name, std::unique_ptr<Crowd> crowd, const BenchSetup& setup) {
  Herd herd(*crowd, setup);
  entrants_.push_back({{std::move(name), setup.starts.size(), {}, 0.0, 0.0}, std::move(herd), std::move(crowd)});
}

void Race::enter(std::string name, std::size_t characters, std::function<void(std::size_t)> job) {
  entrants_.push_back({{std::move(name), characters}, [job = std::move(job)](std::size_t tick, bool, Lap&) {
                         const double start = cli::thread_seconds();
                         job(tick);
                         return cli::thread_seconds() - start;
                       }});
}

std::vector<Lap> Race::run(std::size_t ticks) {
  const std::size_t total = warm_up_ticks + ticks + (ticks + turn_ticks - 2) / (turn_ticks - 1);
  cli::Progress progress("Measuring", total);
  for (std::size_t first = 0; first < total; first += turn_ticks) {
    const std::size_t end = std::min(first + turn_ticks, total);
    for (auto& [lap, play, crowd] : entrants_) {
      if (crowd && first == warm_up_ticks) crowd->begin_measuring();
      for (std::size_t tick = first; tick < end; ++tick) {
        const bool measured = first >= warm_up_ticks && tick != first;
        const double seconds = play(tick, measured, lap);
        if (measured) lap.microseconds.push_back(seconds * 1e6 / static_cast<double>(lap.characters));
      }
    }
    progress.update(end);
  }
  std::vector<Lap> laps;
  for (Entrant& entrant : entrants_) {
    if (entrant.crowd) entrant.lap.moves = entrant.crowd->moves();
    if (entrant.crowd) entrant.lap.details = entrant.crowd->details();
    laps.push_back(std::move(entrant.lap));
  }
  return laps;
}

std::optional<double> heap_bytes() {
#ifdef __GLIBC__
  const struct mallinfo2 heap = mallinfo2();
  // A sanitizer's allocator leaves these at zero.
  if (heap.uordblks > 0) return static_cast<double>(heap.uordblks + heap.hblkhd);
#endif
  return std::nullopt;
}

}  // namespace traceur::bench
