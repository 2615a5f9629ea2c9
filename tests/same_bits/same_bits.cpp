// Plays one long scenario in several ways, and prints a line of hashes for each. Every line must have the pinned ones,
// from every compiler and on every platform.
//
//     same_bits            scalar and vector kernels, each on one thread and on two
//     same_bits --quick    only vector on one thread and scalar on two, for a build that is not optimised
//     same_bits --ticks    one way, with the hashes of every tick, to find where two builds part
//     same_bits --save FILE, same_bits --continue FILE
//                          writes a snapshot from the middle; and plays on from one, which must end as its own play
//                          does
#include <algorithm>
#include <array>
#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <set>
#include <thread>

#include "same_bits/carnival.hpp"

namespace traceur::testing {
namespace {

constexpr int ticks = 1800;
// Of the simulation, the poses and the snapshots. A commit that changes one says why.
constexpr std::array<std::uint64_t, 3> pinned{0xf88d4957ace93342, 0x6c1f45447d98612c, 0xf838398ae8da554e};

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
constexpr bool has_threads = false;
#else
constexpr bool has_threads = true;
#endif

/// Gives the odd items to a second thread, last first.
class TwoThreads final : public TaskRunner {
 public:
  std::size_t worker_count() const override { return 2; }
  void run(std::size_t count, Task task, void* context) override {
    std::thread other([=] {
      for (std::size_t end = count - count % 2; end > 0; end -= 2) task(context, end - 1, end, 1);
    });
    for (std::size_t item = 0; item < count; item += 2) task(context, item, item + 1, 0);
    other.join();
  }
};

struct Outcome {
  std::array<Hash, 3> hashes;
  /// The names of the states and the events that came about.
  std::set<std::string_view> seen;
};

void print(const std::array<Hash, 3>& hashes) {
  std::printf("simulation %016" PRIx64 " poses %016" PRIx64 " snapshots %016" PRIx64, hashes[0].value, hashes[1].value,
              hashes[2].value);
}

Outcome play(Kernels kernels, TaskRunner* tasks, bool print_ticks) {
  Carnival carnival({.tasks = tasks, .kernels = kernels});
  carnival.pose_everyone();
  Outcome outcome;
  for (int tick = 1; tick <= ticks; ++tick) {
    carnival.play(1);
    outcome.hashes[0](carnival.hash_of_simulation());
    outcome.hashes[1](carnival.hash_of_poses());
    if (tick % 20 == 0) outcome.hashes[2].add(carnival.world.save());
    for (const CharacterId id : carnival.characters())
      outcome.seen.insert(name_of(carnival.world.character(id)->state));
    for (const Event& event : carnival.world.events()) outcome.seen.insert(name_of(event.kind));
    if (!print_ticks) continue;
    print(outcome.hashes);
    std::printf(" tick %d\n", tick);
  }
  return outcome;
}

// A scenario that no longer does what it was written for would agree with itself for nothing.
bool is_mixed(const Outcome& outcome) {
  bool mixed = true;
  for (const char* name : {"crouch", "roll",     "hurdle",  "vault",      "wall_vault",   "mantle",       "climb",
                           "slide",  "leap",     "hang",    "ledge",      "wall_cling",   "ladder",       "montage",
                           "attack", "backstep", "damaged", "warp",       "death",        "hit",          "shot",
                           "land",   "footstep", "refusal", "hand_plant", "goal_reached", "volume_start", "external"}) {
    if (outcome.seen.contains(name)) continue;
    std::fprintf(stderr, "the scenario has no %s\n", name);
    mixed = false;
  }
  return mixed;
}

int exchange_snapshot(bool saves, const char* file) {
  constexpr int middle = 700;
  Carnival own;
  own.play(middle);
  if (saves) {
    const std::vector<std::byte> bytes = own.world.save();
    std::ofstream out(file, std::ios::binary);
    return out.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush() ? 0 : 1;
  }
  std::ifstream in(file, std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(in), {});
  Carnival loaded({}, false);
  loaded.set_scene(middle);
  const Result<> read = loaded.world.load(std::as_bytes(std::span(bytes)));
  if (read) {
    for (Carnival* carnival : {&own, &loaded}) carnival->play(ticks - middle);
  }
  const bool agrees = read && loaded.world.save() == own.world.save();
  std::puts(!read ? read.error().message.c_str() : agrees ? "it continues bit for bit" : "it goes another way");
  return agrees ? 0 : 1;
}

int run(std::string_view option, const char* file) {
  if (file != nullptr && (option == "--save" || option == "--continue"))
    return exchange_snapshot(option == "--save", file);
  if (option == "--ticks") return is_mixed(play(Kernels::vector, nullptr, true)) ? 0 : 1;
  if (!option.empty() && option != "--quick") {
    std::fputs("usage: same_bits [--quick | --ticks | --save FILE | --continue FILE]\n", stderr);
    return 2;
  }
  TwoThreads two_threads;
  bool agrees = true;
  for (const Kernels kernels : {Kernels::vector, Kernels::scalar}) {
    for (const bool threaded : {false, true}) {
      if (has_threads ? option == "--quick" && threaded != (kernels == Kernels::scalar) : threaded) continue;
      const Outcome outcome = play(kernels, threaded ? &two_threads : nullptr, false);
      if (!is_mixed(outcome)) return 1;
      print(outcome.hashes);
      std::printf(" (%s, %s)\n", instruction_set(kernels), threaded ? "two threads" : "one thread");
      agrees = agrees && std::ranges::equal(outcome.hashes, pinned, {}, &Hash::value);
    }
  }
  if (!agrees) std::fputs("these are not the hashes that same_bits.cpp pins\n", stderr);
  return agrees ? 0 : 1;
}

}  // namespace
}  // namespace traceur::testing

int main(int count, char** arguments) {
  return traceur::testing::run(count > 1 ? arguments[1] : "", count > 2 ? arguments[2] : nullptr);
}
