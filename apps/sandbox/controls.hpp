// Turns the keyboard, the mouse and gamepads into what the user wants.
#pragma once

#include <SDL_events.h>

#include <bitset>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "traceur/motion/controller.hpp"

namespace traceur::sandbox {

enum class Action : std::uint8_t {
  quit,
  pause,
  step_back,
  step_on,
  slower,
  faster,
  put_back,
  previous_station,
  next_station,
  show_keys,
  show_why,
  show_tuning,
  show_timeline,
  show_fight,
  next_enemy,
  show_overlays,
  record,
  screenshot,
};

/// Of one frame.
struct FrameCommands {
  /// Its `move` is relative to the picture: x to the right, and y into it.
  Input input;
  /// The place among its weapons of the one to take or to put away; or the one after that in hand.
  std::optional<std::size_t> weapon;
  bool next_weapon = false;
  /// For FollowCamera::orbit() and zoom().
  Vec2 orbit{0.0F};
  float zoom = 1;
  std::vector<Action> actions;
  std::vector<std::string> dropped_files;
};

/// What the panels are using, and the game must leave alone.
struct Claims {
  bool keyboard = false;
  bool mouse = false;
};

class Controls {
 public:
  /// Shares of a stick's travel: below the first it is at rest, and above the second it is at full tilt.
  static constexpr float dead_zone = 0.2F;
  static constexpr float full_tilt = 0.95F;

  /// Give it every event.
  void handle(const SDL_Event& event, const Claims& claims = {});
  /// What has been asked since the last call, `seconds` ago. A key that went down and up meanwhile counts as held.
  FrameCommands take(float seconds);

  /// The mouse turns the camera with no button down, so its pointer should be hidden.
  bool mouse_locked() const { return locked_; }
  /// A gamepad was touched more recently than the keyboard.
  bool on_gamepad() const { return on_gamepad_; }

 private:
  using Gamepad = std::unique_ptr<SDL_GameController, decltype(&SDL_GameControllerClose)>;

  void handle_key(const SDL_KeyboardEvent& key, bool claimed);
  void handle_mouse(const SDL_Event& event, bool claimed);
  void handle_gamepad(const SDL_Event& event);
  void read_gamepad(SDL_GameController* pad, float seconds, FrameCommands& commands);

  FrameCommands pending_;
  std::bitset<SDL_NUM_SCANCODES> held_;
  std::bitset<SDL_NUM_SCANCODES> tapped_;
  std::vector<Gamepad> gamepads_;
  bool locked_ = false;
  /// A bit for each of the mouse's buttons that is down.
  unsigned dragging_ = 0;
  bool on_gamepad_ = false;
  bool left_trigger_ = false;
};

}  // namespace traceur::sandbox
