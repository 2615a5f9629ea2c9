// The controls, and the real program in a window of an X server that each test starts for itself.
#include <SDL.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "io/scratch.hpp"
#include "sandbox/controls.hpp"
#include "traceur/io/player.hpp"

namespace traceur::test {
namespace {

using namespace sandbox;
using testing::ElementsAre;
using testing::HasSubstr;

FrameCommands poll(Controls& controls) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) controls.handle(event);
  return controls.take(0.1F);
}

TEST(Controls, AGamepadHasADeadZoneAndMayComeAndGo) {
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  ASSERT_EQ(SDL_Init(SDL_INIT_GAMECONTROLLER), 0) << SDL_GetError();
  Controls controls;
  for (int plugging = 0; plugging < 2; ++plugging) {
    const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, 15, 0);
    SDL_Joystick* pad = SDL_JoystickOpen(device);
    ASSERT_NE(pad, nullptr) << SDL_GetError();
    const auto tilt = [&](SDL_GameControllerAxis axis, double share) {
      SDL_JoystickSetVirtualAxis(pad, axis, static_cast<Sint16>(share * SDL_JOYSTICK_AXIS_MAX));
      return poll(controls);
    };
    tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -1);
    tilt(SDL_CONTROLLER_AXIS_TRIGGERLEFT, -1);
    EXPECT_EQ(tilt(SDL_CONTROLLER_AXIS_LEFTY, -0.15).input, Input{});
    EXPECT_NEAR(tilt(SDL_CONTROLLER_AXIS_LEFTY, -0.22).input.move.y, 0.027, 0.002);
    EXPECT_EQ(tilt(SDL_CONTROLLER_AXIS_LEFTY, -1).input.move, Vec2(0, 1));
    const Vec2 slanted = tilt(SDL_CONTROLLER_AXIS_LEFTX, 0.1).input.move;
    EXPECT_NEAR(slanted.x / slanted.y, 0.1, 1e-3);
    EXPECT_LT(tilt(SDL_CONTROLLER_AXIS_RIGHTX, 1).orbit.x, 0);
    EXPECT_EQ(tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1).input.gait, Gait::sprint);
    EXPECT_TRUE(tilt(SDL_CONTROLLER_AXIS_TRIGGERLEFT, 0.8).input.drop);
    EXPECT_FALSE(tilt(SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1).input.drop);
    for (const int button : {SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_X, SDL_CONTROLLER_BUTTON_START}) {
      SDL_JoystickSetVirtualButton(pad, button, 1);
    }
    const FrameCommands pressed = poll(controls);
    EXPECT_TRUE(pressed.input.traverse && pressed.input.jump && controls.on_gamepad());
    EXPECT_THAT(pressed.actions, ElementsAre(sandbox::Action::pause));
    EXPECT_FALSE(poll(controls).input.jump);
    for (const int button :
         {SDL_CONTROLLER_BUTTON_Y, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER}) {
      SDL_JoystickSetVirtualButton(pad, button, 1);
    }
    const FrameCommands fighting = poll(controls);
    EXPECT_TRUE(fighting.next_weapon && fighting.input.backstep && fighting.input.attack);
    const Input held = poll(controls).input;
    EXPECT_TRUE(held.draw && !held.attack);

    SDL_JoystickClose(pad);
    SDL_JoystickDetachVirtual(device);
    EXPECT_EQ(poll(controls).input, Input{});
    EXPECT_FALSE(controls.on_gamepad());
  }
  SDL_Quit();
}

TEST(Controls, KeepsATapLeavesTypingAloneAndPassesOnDropsAndClosing) {
  Controls controls;
  const auto tap = [&](SDL_Scancode key, const Claims& claims) {
    controls.handle({.key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = {key}}}, claims);
    controls.handle({.key = {.type = SDL_KEYUP, .state = SDL_RELEASED, .keysym = {key}}}, claims);
  };
  tap(SDL_SCANCODE_SPACE, {});
  tap(SDL_SCANCODE_E, {.keyboard = true});
  tap(SDL_SCANCODE_ESCAPE, {.keyboard = true});
  controls.handle({.drop = {.type = SDL_DROPFILE, .file = SDL_strdup("yard.obj")}});
  controls.handle({.type = SDL_QUIT});
  const FrameCommands commands = controls.take(0);
  EXPECT_EQ(commands.input, Input{.traverse = true});
  EXPECT_THAT(commands.dropped_files, ElementsAre("yard.obj"));
  EXPECT_THAT(commands.actions, ElementsAre(sandbox::Action::quit));
  EXPECT_EQ(controls.take(0).input, Input{});
}

/// Far longer than a loaded machine needs. It only ends a test that has failed.
bool eventually(const std::function<bool()>& holds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return true;
}

/// A shell command that runs in the background, in $FOLDER. It must end in an `exec`, to get the signals.
class Process {
 public:
  explicit Process(const std::string& command) {
    std::array<std::string, 3> words{"sh", "-c", "cd \"$FOLDER\" && " + command};
    const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
    // A test run in the background inherits an ignored Ctrl-C, which the program would respect.
    std::signal(SIGINT, SIG_DFL);
    if (posix_spawnp(&id_, "sh", nullptr, nullptr, arguments.data(), environ) != 0) status_ = -1;
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() {
    for (const int number : {SIGTERM, SIGKILL}) {
      send(number);
      wait();
    }
  }

  void send(int number) {
    if (!ended()) kill(id_, number);
  }
  bool ended() {
    if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) status_ = status;
    return status_.has_value();
  }
  /// The exit status as a shell gives it, or -1 if it does not end.
  int wait() {
    if (!eventually([this] { return ended(); })) return -1;
    return WIFEXITED(*status_) ? WEXITSTATUS(*status_) : 128 + WTERMSIG(*status_);
  }

 private:
  pid_t id_ = 0;
  std::optional<int> status_;
};

class PlayTest : public Scratch {
 protected:
  void SetUp() override {
    Scratch::SetUp();
    setenv("FOLDER", folder.c_str(), 1);
    setenv("TRACEUR", TRACEUR_PROGRAM, 1);
    // D-Bus and the graphics driver are unloaded before LeakSanitizer looks, and what they keep then seems lost.
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1);
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"}) unsetenv(name);
  }
};

TEST_F(PlayTest, WithNoDisplayPointsToRender) {
  EXPECT_EQ(Process("exec \"$TRACEUR\" play --record out.toml 2>err").wait(), 2);
  EXPECT_THAT(contents("err"), testing::MatchesRegex("traceur: [^\n]*no display[^\n]*traceur render[^\n]*\n"));
  EXPECT_EQ(file_count(), 1);
}

class WindowTest : public PlayTest {
 protected:
  void SetUp() override {
    PlayTest::SetUp();
    if (Process("command -v Xvfb >found && command -v xdotool >found").wait() != 0)
      GTEST_SKIP() << "it needs Xvfb and xdotool";
    server.emplace("exec Xvfb -displayfd 3 -screen 0 640x480x24 -nolisten tcp -noreset 3>display 2>server.log");
    ASSERT_TRUE(eventually([this] { return contents("display").ends_with('\n') || server->ended(); }));
    ASSERT_FALSE(server->ended()) << contents("server.log");
    setenv("DISPLAY", fmt::format(":{}", std::stoi(contents("display"))).c_str(), 1);
  }

  void start() {
    put("out", "");
    std::filesystem::remove(folder / "out.toml");
    game.emplace("exec \"$TRACEUR\" play --size 640x480 --record out.toml >out 2>&1");
    ASSERT_TRUE(prints("Playing the playground")) << contents("out");
  }
  bool prints(const std::string& text) {
    const auto printed = [&] { return contents("out").find(text) != std::string::npos; };
    return eventually([&] { return printed() || game->ended(); }) && printed();
  }
  static void xdotool(const std::string& arguments) { EXPECT_EQ(Process("exec xdotool " + arguments).wait(), 0); }

  void expect_the_replay_to_end_alike() {
    Result<ScenarioPlayer> player = load_stage(folder / "out.toml").and_then([](Stage&& stage) {
      return ScenarioPlayer::create(std::move(stage));
    });
    ASSERT_EQ(error_of(player), "") << contents("out");
    while (!player->finished()) ASSERT_EQ(error_of(player->step()), "");
    const CharacterView end = *player->world().character(player->characters()[0]);
    const Point feet = end.motion.position;
    EXPECT_THAT(contents("out"), HasSubstr(fmt::format("Ended on tick {} at ({}, {}, {}): {}\n", player->world().tick(),
                                                       feet.x, feet.y, feet.z, name_of(end.state))));
  }

  std::optional<Process> server;
  std::optional<Process> game;
};

TEST_F(WindowTest, RealKeysVaultAndTheRecordingRepeatsIt) {
  ASSERT_NO_FATAL_FAILURE(start());
  // With every panel and overlay open, so that each is drawn.
  xdotool("mousemove 320 200 key F2 F3 F4 o keydown w keydown space");
  ASSERT_TRUE(prints("player: vault from")) << contents("out");
  ASSERT_TRUE(prints("player: slide from")) << contents("out");
  xdotool("keyup w keyup space key Escape");
  ASSERT_EQ(game->wait(), 0) << contents("out");
  expect_the_replay_to_end_alike();
  EXPECT_EQ(Process("exec \"$TRACEUR\" run out.toml >replay").wait(), 0);
  EXPECT_THAT(contents("replay"), testing::ContainsRegex("Moves: [0-9] vault"));
}

TEST_F(WindowTest, TheMouseShootsInTheArenaAndTheRecordingRepeatsIt) {
  ASSERT_NO_FATAL_FAILURE(start());
  xdotool("mousemove 320 440 key b");
  ASSERT_TRUE(prints("player: teleport")) << contents("out");
  xdotool("key 2 click 1");
  ASSERT_TRUE(prints("player: bow shoots")) << contents("out");
  // With the enemies' panels and overlays open, so that each is drawn.
  xdotool("key F5 Tab o x");
  ASSERT_TRUE(prints("backstep")) << contents("out");
  xdotool("key Escape");
  ASSERT_EQ(game->wait(), 0) << contents("out");
  expect_the_replay_to_end_alike();
}

TEST_F(WindowTest, DraggingTheMouseTurnsTheWayThatTheKeysLead) {
  ASSERT_NO_FATAL_FAILURE(start());
  // A jump shows that what went before it has been seen.
  xdotool("mousemove 200 100 mousedown 3 key e");
  ASSERT_TRUE(prints("player: land")) << contents("out");
  xdotool("mousemove 600 100 mouseup 3 keydown w key r");
  ASSERT_TRUE(prints("player: teleport")) << contents("out");
  xdotool("keyup w key Escape");
  ASSERT_EQ(game->wait(), 0) << contents("out");
  EXPECT_THAT(contents("out.toml"), HasSubstr("move = [-0.999, 0.035]"));
}

TEST_F(WindowTest, ASignalFinishesTheRecording) {
  for (const int number : {SIGINT, SIGTERM}) {
    ASSERT_NO_FATAL_FAILURE(start());
    xdotool("mousemove 320 200 key e");
    ASSERT_TRUE(prints("player: jump")) << contents("out");
    game->send(number);
    EXPECT_EQ(game->wait(), 128 + number);
    expect_the_replay_to_end_alike();
  }
}

TEST_F(WindowTest, LosingTheWindowOrTheDisplayFinishesTheRecording) {
  for (const bool whole_display : {false, true}) {
    ASSERT_NO_FATAL_FAILURE(start());
    xdotool("mousemove 320 200 key e");
    ASSERT_TRUE(prints("player: jump")) << contents("out");
    whole_display ? server->send(SIGTERM) : xdotool("search --name Traceur windowclose");
    ASSERT_NE(game->wait(), -1);
    EXPECT_EQ(error_of(load_stage(folder / "out.toml")), "") << contents("out");
  }
}

TEST_F(WindowTest, WithAnOldOpenGlPointsToRender) {
  EXPECT_EQ(Process("exec \"$TRACEUR\" play --check").wait(), 0);
  EXPECT_EQ(Process("export MESA_GL_VERSION_OVERRIDE=2.1; exec \"$TRACEUR\" play --check 2>err").wait(), 2);
  EXPECT_THAT(contents("err"), testing::ContainsRegex("OpenGL 3.3.*traceur render"));
}

}  // namespace
}  // namespace traceur::test
