// The host's allocator gets a world's memory, and its logger hears of trouble.
#include <gmock/gmock.h>

#include <atomic>
#include <cstdlib>
#include <cstring>

#include "same_bits/carnival.hpp"
#include "support/heap_count.hpp"
#include "support/three_threads.hpp"

namespace traceur::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// Keeps each block's size and alignment in front of it.
class CountingAllocator final : public Allocator {
 public:
  void* allocate(std::size_t size, std::size_t alignment) override {
    auto* block = static_cast<std::byte*>(aligned_memory(front + size, front));
    const std::array asked{size, alignment};
    std::memcpy(block, &asked, sizeof asked);
    held += size;
    if (size == 0 || alignment > front) ++mistakes;
    return block + front;
  }
  void deallocate(void* memory, std::size_t size, std::size_t alignment) override {
    std::byte* block = static_cast<std::byte*>(memory) - front;
    const std::array told{size, alignment};
    if (std::memcmp(block, &told, sizeof told) != 0) ++mistakes;
    held -= size;
    std::free(block);
  }

  std::atomic<std::size_t> held{0};
  std::atomic<int> mistakes{0};

 private:
  static constexpr std::size_t front = 64;
};

/// Runs the items in turn, as three workers.
class Turns final : public TaskRunner {
 public:
  std::size_t worker_count() const override { return 3; }
  void run(std::size_t count, Task task, void* context) override {
    for (std::size_t item = 0; item < count; ++item) task(context, item, item + 1, item % 3);
  }
};

template <typename Work>
std::size_t heap_used_by(const Work& work) {
  const std::size_t before = heap_bytes;
  work();
  return heap_bytes - before;
}

TEST(Allocator, GetsAllThatTicksTakeAndIsPaidBack) {
  CountingAllocator allocator;
  Turns turns;
  std::optional<Carnival> carnival(std::in_place, WorldDef{.tasks = &turns, .allocator = &allocator});
  carnival->pose_everyone();
  const std::size_t before = allocator.held;
  for (int tick = 0; tick < 700; ++tick) {
    carnival->direct();
    ASSERT_EQ(heap_used_by([&] { carnival->step(); }), 0U) << tick;
  }
  EXPECT_GT(allocator.held, before + 20000) << "the navigation mesh and its links were built in those ticks";

  Carnival plain;
  plain.play(700);
  EXPECT_TRUE(plain.world.save() == carnival->world.save());
  ASSERT_TRUE(carnival->world.load(plain.world.save()));
  EXPECT_EQ(heap_used_by([&] { carnival->step(); }), 0U);

  const Snapshot outlives = carnival->world.snapshot();
  carnival.reset();
  EXPECT_EQ(allocator.held, 0U);
  EXPECT_EQ(allocator.mistakes, 0);
  EXPECT_TRUE(plain.world.restore(outlives));
}

TEST(Allocator, GetsAWorldAndItsCrowd) {
  PlainScene scene;
  scene.add({{-30, -1, -30}, {30, 0, 30}});
  const auto fill = [&](Allocator* allocator, int characters) {
    World world = World::create(scene, {.allocator = allocator}).value();
    for (int i = 0; i < characters; ++i) {
      world.spawn({.position = {i % 20, 0, i / 20}}).value();
      world.add_volume({.type = "pool", .centre = {i, 0, 0}, .radius = 1}).value();
    }
    world.step();
  };
  CountingAllocator allocator;
  const std::size_t definitions = heap_used_by([&] { fill(&allocator, 0); });
  const std::size_t with_crowd = heap_used_by([&] { fill(&allocator, 200); });
  const std::size_t without_hook = heap_used_by([&] { fill(nullptr, 200); });
  EXPECT_LT(with_crowd, without_hook / 50);
  EXPECT_LT(definitions, 200000U);
  EXPECT_EQ(allocator.held, 0U);
}

struct Diary final : Logger {
  void log(LogLevel level, std::string_view message) override {
    EXPECT_EQ(std::strlen(message.data()), message.size());  // NOLINT(bugprone-suspicious-stringview-data-usage)
    EXPECT_EQ(std::this_thread::get_id(), thread);
    lines.push_back((level == LogLevel::warning ? "warning: " : "info: ") + std::string(message));
  }

  std::thread::id thread = std::this_thread::get_id();
  std::vector<std::string> lines;
};

TEST(Logger, HearsNothingOfOrdinaryPlay) {
  Diary diary;
  Carnival carnival({.logger = &diary});
  carnival.play(400);
  EXPECT_THAT(diary.lines, ElementsAre());
}

TEST(Logger, HearsOfEachKindOfTroubleAndIsNotFlooded) {
  Diary diary;
  ThreeThreads threads;
  PlainScene scene;
  scene.add({{-30, -1, -30}, {30, 0, 30}});
  const std::size_t crate = scene.add({Point(0), Point(1)}, {{20, 0, 20}}, true);
  World world = World::create(scene, {.kill_depth = 0, .tasks = &threads, .logger = &diary}).value();
  const auto hear = [&](int ticks) {
    for (int i = 0; i < ticks; ++i) world.step();
    return std::exchange(diary.lines, {});
  };
  for (const double x : {-10, 0, 10}) world.spawn({.position = {x, 0, 0}}).value();
  world.spawn({.position = {35, 0, 0}}).value();
  EXPECT_THAT(hear(60), ElementsAre(HasSubstr("info: character 3 at (35.00, -2.")));

  scene.place(crate, {{-20, 0, 20}});
  EXPECT_THAT(hear(1), ElementsAre(HasSubstr("info: a movable body went faster than 200 m/s")));

  for (int i = 0; i < 5; ++i) scene.add({{-11, 0, -0.5 + 0.2 * i}, {-9, 2, -0.4 + 0.2 * i}});
  EXPECT_THAT(hear(1), ElementsAre(HasSubstr("warning: character 0 at (-10.00, 0.00, 0.00): the level closed")));

  for (int i = 0; i < 65; ++i) world.add_volume({.type = "pool", .centre = {5, 0, 0}, .radius = 6}).value();
  EXPECT_THAT(hear(302),
              ElementsAre("warning: character 1 at (0.00, 0.00, 0.00): it is in 64 volumes, and does not enter "
                          "another until it leaves one (and 1 more like this)",
                          HasSubstr("(and 601 more like this)")));
}

TEST(Logger, HearsOfADenseLevel) {
  Diary diary;
  PlainScene scene;
  for (int i = 0; i < 1400; ++i) scene.add({{-3, -1, -3}, {3, 0, 3}});
  World world = World::create(scene, {.logger = &diary}).value();
  ASSERT_TRUE(world.set_input(world.spawn({}).value(), {.move = {0, 1}}));
  for (int tick = 0; tick < 30; ++tick) world.step();
  EXPECT_THAT(diary.lines, ElementsAre(HasSubstr("over 16384 triangles")));
}

}  // namespace
}  // namespace traceur::testing
