// What the C interface does with a caller's mistakes, with other versions of itself, and with a host that fails it.
#include <cmath>
#include <cstring>
#include <fstream>
#include <map>
#include <random>
#include <thread>

#include "capi/fixture.hpp"
#include "support/leaks_allowed.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

namespace capi_test {
namespace {

using Guards = Stage;

TEST_F(Guards, AnIdThatIsGoneOrForeignIsStale) {
  const traceur_world_id other = add_world(scene);
  const traceur_character_id stranger = spawn(other, {});
  ASSERT_EQ(stranger.index, hero.index);
  traceur_damage damage = fresh(traceur_damage_init);
  damage.attacker = stranger;
  EXPECT_FAULT(traceur_character_damage(hero, &damage), TRACEUR_STALE, "another world");

  EXPECT_OK(traceur_world_destroy(other));
  add_world(scene);
  EXPECT_FAULT(traceur_world_destroy(other), TRACEUR_STALE, "no world");
  EXPECT_STATUS(traceur_character_cancel_move(stranger), TRACEUR_STALE);
  for (const uint64_t bits : {uint64_t{0}, uint64_t{1}, scene.bits, world.bits + 1}) {
    EXPECT_STATUS(traceur_world_step({bits}), TRACEUR_STALE);
  }
  EXPECT_STATUS(traceur_weapon_destroy({world.bits}), TRACEUR_STALE);

  EXPECT_OK(traceur_character_remove(hero));
  EXPECT_EQ(spawn(world, {}).index, hero.index);
  EXPECT_FAULT(traceur_character_stop(hero), TRACEUR_STALE, "no character");
  const traceur_placement placement{{}, {0, 0, 0, 1}};
  EXPECT_FAULT(traceur_body_move(box, &placement), TRACEUR_REFUSED, "cannot move");
  EXPECT_OK(traceur_body_remove(box));
  EXPECT_STATUS(traceur_body_move(box, &placement), TRACEUR_STALE);
  EXPECT_STATUS(traceur_call_stop({}), TRACEUR_STALE);
  EXPECT_STATUS(traceur_job_run({world, 0}, 0, 0, 0), TRACEUR_STALE);
  EXPECT_FAULT(traceur_scene_destroy(scene), TRACEUR_BUSY, "has a world");
}

TEST_F(Guards, BadArgumentsAreRefusedByNameAndChangeNothing) {
  const std::vector<uint8_t> before = saved(traceur_world_save, world);
  traceur_character_def def = fresh(traceur_character_def_init);
  traceur_character_id id{};
  EXPECT_FAULT(traceur_world_spawn(world, nullptr, &id), TRACEUR_INVALID, "def is null");
  EXPECT_FAULT(traceur_world_spawn(world, &def, nullptr), TRACEUR_INVALID, "character is null");
  def.weapon_count = 1;
  EXPECT_FAULT(traceur_world_spawn(world, &def, &id), TRACEUR_INVALID, "weapons is null");
  std::memset(def.team.text, 'x', sizeof def.team.text);
  EXPECT_FAULT(traceur_world_spawn(world, &def, &id), TRACEUR_REFUSED, "team is longer");

  traceur_input input = fresh(traceur_input_init);
  input.move.x = NAN;
  EXPECT_FAULT(traceur_character_set_input(hero, &input), TRACEUR_INVALID, "move is not finite");
  input.gait = 256;
  EXPECT_FAULT(traceur_character_set_input(hero, &input), TRACEUR_INVALID, "gait is 256");
  input = {};
  EXPECT_FAULT(traceur_character_set_input(hero, &input), TRACEUR_INVALID, "init function");
  traceur_tuning tuning = fresh(traceur_tuning_init, 1.0F);
  tuning.radius = 4;
  EXPECT_FAULT(traceur_character_tune(hero, &tuning), TRACEUR_REFUSED, "radius");
  EXPECT_STATUS(traceur_character_launch(hero, {0, INFINITY, 0}), TRACEUR_INVALID);
  EXPECT_STATUS(traceur_character_lock(hero, nullptr), TRACEUR_INVALID);
  EXPECT_STATUS(traceur_world_load(world, nullptr, 8, 0), TRACEUR_INVALID);
  EXPECT_EQ(saved(traceur_world_save, world), before);

  std::thread([] { EXPECT_STREQ(traceur_last_error(), ""); }).join();
}

TEST_F(Guards, AnEarlierProgramGetsDefaultsAndNoMoreBytesThanItHas) {
  traceur_character_def def{};
  std::memset(&def, 0xFF, sizeof def);
  EXPECT_OK(traceur_character_def_init(&def, offsetof(traceur_character_def, health)));
  EXPECT_EQ(def.layers, ~0U);
  EXPECT_TRUE(std::isnan(def.health));
  const traceur_character_id id = spawn(world, {3, 0, 0}, def);
  EXPECT_EQ(view(id).health, 100);

  traceur_character_view part{.health = -1};
  EXPECT_OK(traceur_character_get(id, &part, offsetof(traceur_character_view, velocity)));
  EXPECT_EQ(part.position.x, 3);
  EXPECT_EQ(part.health, -1);
}

TEST_F(Guards, ALaterProgramWorksUntilItSetsWhatThisLibraryLacks) {
  struct LaterRow {
    traceur_move_row row;
    uint32_t later = 9;
  };
  std::vector<LaterRow> rows(2);
  traceur_move_table_def def = fresh(traceur_move_table_def_init);
  EXPECT_FAULT(traceur_move_table_get_rows({}, &rows[0].row, sizeof(LaterRow), 2, &def.row_count), TRACEUR_TOO_SMALL,
               "capacity is 2");
  EXPECT_GT(def.row_count, 2U);
  def.rows = &rows[0].row;
  def.row_count = 2;
  traceur_move_table_id table = made(traceur_move_table_create, def);
  EXPECT_STREQ(all(traceur_move_table_get_rows, table).at(1).montage.text, rows[1].row.montage.text);
  EXPECT_OK(traceur_move_table_destroy(table));
  rows[1].later = 1;
  EXPECT_FAULT(traceur_move_table_create(&def, &table), TRACEUR_UNSUPPORTED, "too old");
}

TEST(Constants, AreInTheOrderOfTheNamesThatTheCoreGives) {
  std::map<std::string, std::vector<std::string>> lists;
  std::ifstream header(TRACEUR_HEADER);
  for (std::string word; header >> word;) {
    // Each list comes before any other mention of its values.
    if (!word.starts_with("TRACEUR_") || word.find('_', 8) == std::string::npos) continue;
    if (word.ends_with(',')) word.pop_back();
    for (char& letter : word) letter = static_cast<char>(std::tolower(letter));
    lists[word.substr(8, word.find('_', 8) - 8)].push_back(word.substr(word.find('_', 8) + 1));
  }
  ASSERT_EQ(lists["words"].size(), TRACEUR_WORDS_WEAPON + 1U);
  for (traceur_words words = 0; words <= TRACEUR_WORDS_WEAPON; ++words) {
    traceur_name name;
    uint32_t value = 0;
    for (; traceur_name_of(words, value, &name) == TRACEUR_OK; ++value) {
      EXPECT_EQ(name.text, lists[lists["words"][words]].at(value));
    }
    EXPECT_GE(value, 3U);
  }
}

struct Meddler {
  traceur_scene_id scene;
  traceur_body_id body;
  traceur_job_id job;
};

TEST_F(Guards, ACallbackCannotPullTheWorldFromUnderItsCaller) {
  Meddler meddler{scene, box};
  traceur_world_def def = fresh(traceur_world_def_init);
  def.worker_count = 2;
  def.user = &meddler;
  def.run_job = [](void* user, traceur_job_id job, uint32_t count) {
    Meddler& it = *static_cast<Meddler*>(user);
    it.job = job;
    EXPECT_STATUS(traceur_world_step(job.world), TRACEUR_BUSY);
    EXPECT_STATUS(traceur_world_destroy(job.world), TRACEUR_BUSY);
    EXPECT_STATUS(traceur_body_remove(it.body), TRACEUR_BUSY);
    EXPECT_STATUS(traceur_job_run(job, 0, count + 1, 0), TRACEUR_INVALID);
    EXPECT_STATUS(traceur_job_run(job, 0, count, 2), TRACEUR_INVALID);
    EXPECT_OK(traceur_job_run(job, 0, count, 1));
  };
  const traceur_world_id lent = add_world(scene, def);
  for (int i = 0; i < 4; ++i) spawn(lent, {1.0 * i, 0, 0});
  play(lent, 1);
  EXPECT_NE(meddler.job.serial, 0U);
  EXPECT_STATUS(traceur_job_run(meddler.job, 0, 1, 0), TRACEUR_STALE);
}

TEST_F(Guards, AHostThatShirksAJobOrThrowsBreaksOnlyItsWorld) {
  [[maybe_unused]] const LeaksAllowed leaks;
  const std::array<traceur_run_job_fn, 3> hosts{[](void*, traceur_job_id, uint32_t) {},
                                                [](void*, traceur_job_id job, uint32_t count) {
                                                  for (uint32_t i = 0; i < count; ++i) traceur_job_run(job, 0, 1, 0);
                                                },
                                                [](void*, traceur_job_id, uint32_t) { throw 1; }};
  for (const traceur_run_job_fn host : hosts) {
    traceur_world_def def = fresh(traceur_world_def_init);
    def.worker_count = 2;
    def.run_job = host;
    const traceur_world_id lent = add_world(scene, def);
    for (int i = 0; i < 4; ++i) spawn(lent, {1.0 * i, 0, 0});
    EXPECT_STATUS(traceur_world_step(lent), TRACEUR_BROKEN);
    EXPECT_FAULT(traceur_world_step(lent), TRACEUR_BROKEN, "earlier call");
    EXPECT_OK(traceur_world_destroy(lent));
  }
  EXPECT_OK(traceur_world_step(world));
}

/// Gives out `left` blocks, and then no more.
struct Miser {
  int left;
  std::map<void*, size_t> out;

  ~Miser() {
    for (const auto& block : out) ::operator delete (block.first, std::align_val_t{64});
  }
  static void* allocate(void* user, size_t size, size_t) {
    Miser& miser = *static_cast<Miser*>(user);
    return miser.left-- > 0 ? miser.out.emplace(::operator new (size, std::align_val_t{64}), size).first->first
                            : nullptr;
  }
  static void deallocate(void* user, void* memory, size_t size, size_t) {
    Miser& miser = *static_cast<Miser*>(user);
    ASSERT_TRUE(miser.out.contains(memory));
    EXPECT_EQ(miser.out.extract(memory).mapped(), size);
    ::operator delete (memory, std::align_val_t{64});
  }
};

TEST_F(Guards, RunningOutOfMemoryAnywhereIsAnError) {
  [[maybe_unused]] const LeaksAllowed leaks;
  traceur_status status = TRACEUR_OUT_OF_MEMORY;
  int blocks = 0;
  for (; status == TRACEUR_OUT_OF_MEMORY; ++blocks) {
    Miser miser{blocks};
    traceur_world_def def = fresh(traceur_world_def_init);
    def.user = &miser;
    def.allocate = Miser::allocate;
    def.deallocate = Miser::deallocate;
    def.worker_count = 2;
    def.run_job = [](void*, traceur_job_id job, uint32_t count) { traceur_job_run(job, 0, count, 1); };
    traceur_world_id poor{};
    status = traceur_world_create(scene, &def, &poor);
    if (status != TRACEUR_OK) continue;
    traceur_character_def someone = fresh(traceur_character_def_init);
    traceur_character_id id{};
    for (; someone.position.x < 3 && status == TRACEUR_OK; ++someone.position.x)
      status = traceur_world_spawn(poor, &someone, &id);
    for (int tick = 0; tick < 3 && status == TRACEUR_OK; ++tick) status = traceur_world_step(poor);
    EXPECT_EQ(traceur_world_step(poor), status == TRACEUR_OK ? TRACEUR_OK : TRACEUR_BROKEN);
    EXPECT_OK(traceur_world_destroy(poor));
    EXPECT_TRUE(status != TRACEUR_OK || miser.out.empty());
  }
  EXPECT_OK(status);
  EXPECT_GT(blocks, 5);
}

TEST(Calls, InAnyOrderEndInAStatus) {
  std::mt19937 random(1);
  for (int run = 0; run < 30; ++run) {
    std::vector<uint8_t> input(600);
    for (uint8_t& byte : input) byte = static_cast<uint8_t>(random());
    // It aborts on a status that it should not get.
    EXPECT_EQ(LLVMFuzzerTestOneInput(input.data(), input.size()), 0);
  }
}

}  // namespace
}  // namespace capi_test
