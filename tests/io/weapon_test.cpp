// Weapon files, and the keys of a scenario that arm a character.
#include <gtest/gtest.h>

#include "io/scratch.hpp"
#include "traceur/io/player.hpp"
#include "traceur/io/trace.hpp"
#include "traceur/io/weapon_file.hpp"

namespace traceur::test {
namespace {

using testing::HasSubstr;

const std::string duel = R"(level = "yard.obj"
seconds = 3
[[character]]
name = "dummy"
position = [0, 0, 1.5]
team = "targets"
[[character]]
name = "hero"
position = [0, 0, 0]
)";

class WeaponTest : public Scratch {
 protected:
  ScenarioPlayer load(const std::filesystem::path& file) const {
    put("yard.obj", yard_obj);
    Result<Stage> stage = load_stage(file);
    EXPECT_EQ(error_of(stage), "");
    return ScenarioPlayer::create(std::move(stage.value())).value();
  }
  std::string trace(ScenarioPlayer& player, const std::function<void()>& steer = {}) const {
    TraceWriter writer = TraceWriter::create(folder / "trace", player.scenario()).value();
    while (!player.finished()) {
      if (steer) steer();
      EXPECT_TRUE(player.step() && writer.write_tick(player));
    }
    EXPECT_TRUE(writer.finish());
    return contents("trace");
  }
};

TEST_F(WeaponTest, WhatIsWrittenReadsBackTheSame) {
  std::vector<WeaponRef> weapons = default_weapons();
  Weapon odd = *weapons.front();
  odd.name = "é \"odd\"";
  odd.radius = 1.0F / 3;
  odd.attacks[0].reaction = std::make_shared<const Montage>(Montage{.name = "reel", .length = 0.1F});
  odd.attacks[0].blade[0].hilt.x += 1e-3F;
  for (const auto& list : {weapons, {std::make_shared<const Weapon>(odd)}}) {
    const std::string text = weapons_text(list).value();
    const Result<std::vector<WeaponRef>> back = read_weapons(put("w.toml", text));
    ASSERT_EQ(error_of(back), "");
    EXPECT_EQ(weapons_text(*back).value(), text);
    EXPECT_EQ(back->front()->attacks[0].blade, list.front()->attacks[0].blade);
    EXPECT_EQ(back->front()->radius, list.front()->radius);
  }
}

TEST_F(WeaponTest, WhatIsLeftOutIsTheBuiltInWeaponsAndALongerMontageIsSlower) {
  const Attack overhead = default_weapons().front()->attacks[2];
  const std::string length = std::to_string(2 * overhead.montage->length);
  const Result<std::vector<WeaponRef>> read = read_weapons(put("maul.toml", R"(name = "maul"
    kind = "blade"
    [[attack]]
    damage = 70
    montage = { name = "sword_3", length = )" + length + " }"));
  ASSERT_EQ(error_of(read), "");
  ASSERT_EQ(read->front()->attacks.size(), 1U);
  const Attack& attack = read->front()->attacks[0];
  EXPECT_EQ(attack.damage, 70);
  EXPECT_NEAR(attack.montage->windows[0].begin, 2 * overhead.montage->windows[0].begin, 1e-4);
  EXPECT_NEAR(attack.blade.back().time, 2 * overhead.blade.back().time, 1e-4);
  EXPECT_EQ(attack.blade.back().tip, overhead.blade.back().tip);
}

TEST_F(WeaponTest, AFaultNamesItsLineAndItsCause) {
  const std::string axe = "name = \"axe\"\nkind = \"blade\"\n";
  const std::pair<std::string, std::string> faults[] = {
      {"name = \"axe\"", R"(needs the key "kind")"},
      {"name = \"none\"\nkind = \"bow\"", R"(:1: name may be neither)"},
      {axe + "raduis = 1", R"(:3: unknown key "raduis"; did you mean "radius"?)"},
      {axe + "in_hand = { bone = \"hand_rr\" }", R"(:3: unknown bone "hand_rr")"},
      {axe + "in_hand = { along = [0, 0, 0] }", ":3: in_hand needs an along"},
      {axe + "equip = { notifies = [] }", R"(:3: equip "sword_equip" needs a notify "grip")"},
      {axe + "attack = []", ":3: attack: a blade has from 1 to 16"},
      {axe + "[[attack]]\ndamage = -1", ":4: damage"},
      {axe + "[[attack]]\nmontage = \"sword_9\"", R"(:4: unknown montage "sword_9")"},
      {axe + "[[attack]]\nmontage = { name = \"chop\", length = 1 }", R"(:4: montage "chop" needs a window "hit")"},
      {axe + "[[attack]]\nblade = [{ at = 9, hilt = [0, 1, 0], tip = [0, 1, 1] }]", ":4: at"},
  };
  for (const auto& [text, cause] : faults) EXPECT_THAT(error_of(read_weapons(put("w.toml", text))), HasSubstr(cause));
  const std::pair<std::string, std::string> in_scenario[] = {
      {R"(weapons = ["swrod"])", R"(:10: unknown weapons "swrod"; did you mean "sword"?)"},
      {R"(weapons = ["bow", "bow"])", R"(:10: weapons has two that are named "bow")"},
      {R"(weapons = ["gone.toml"])", "gone.toml"},
      {R"(input = [{ at = 0, press = "equip" }])", R"(:10: unknown press "equip")"},
      {R"(input = [{ at = 0, press = "equip:NAME" }])", "names no weapon"},
      {R"(input = [{ at = 0, aim = [1, 2] }])", "[x, y, z]"},
  };
  for (const auto& [text, cause] : in_scenario) {
    EXPECT_THAT(error_of(read_scenario(put("s.toml", duel + text))), HasSubstr(cause));
  }
}

TEST_F(WeaponTest, AScenarioFightsWithAUsersWeaponAndTheTraceTellsIt) {
  put("axe.toml", "name = \"a\\\"xe\"\nkind = \"blade\"\n[[attack]]\ndamage = 42");
  ScenarioPlayer player = load(put("s.toml", duel + R"(weapons = ["axe.toml"]
    input = [{ at = 0, press = 'equip:a"xe' }, { at = 1, press = "attack" }, { at = 2.2, press = "backstep" }])"));
  const std::string lines = trace(player);
  for (const char* part : {R"("state":"equip")", R"("state":"attack")", R"("state":"damaged")", R"("state":"backstep")",
                           R"("weapon":"a\"xe")", R"("health":58,"weapon":"none")", R"("hit")"}) {
    EXPECT_NE(lines.find(part), std::string::npos) << part;
  }
}

TEST_F(WeaponTest, ARecordedFightReplaysWithoutItsWeaponFiles) {
  put("bow.toml", "name = \"bow\"\narrow_speed = 17");
  ScenarioPlayer live = load(put("s.toml", "friendly_fire = true\nreactions.damaged.length = 0.9\n" + duel + R"(
    weapons = ["bow.toml", "sword"]
    [[event]]
    at = 2.9
    kind = "damage"
    target = "hero"
    attacker = "dummy"
    amount = 1)"));
  const std::string played = trace(live, [&] {
    const std::uint64_t tick = live.world().tick();
    Input input{.jump = tick == 0, .backstep = tick == 0 || tick == 170, .draw = tick > 60 && tick < 120};
    if (tick == 0) input.equip = "bow";
    if (tick > 60 && tick < 140) input.aim = Point(0.001 * static_cast<double>(tick), 1.0 / 3, 1.5);
    live.steer(1, input);
  });
  EXPECT_NE(played.find(R"("hit")"), std::string::npos);
  ASSERT_EQ(error_of(live.write_recording(folder / "replay.toml", live.world().tick())), "");
  std::filesystem::remove(folder / "bow.toml");
  ScenarioPlayer replay = load(folder / "replay.toml");
  EXPECT_TRUE(trace(replay) == played);
  EXPECT_TRUE(replay.scenario().friendly_fire);
  EXPECT_EQ(replay.scenario().events.at(0).attacker, 0U);
  EXPECT_EQ(replay.scenario().characters[1].def.weapons[0]->arrow_speed, 17);
  EXPECT_FALSE(replay.world().character(replay.characters()[1])->input.aim);
}

}  // namespace
}  // namespace traceur::test
