#include "sandbox/controls.hpp"

#include <algorithm>
#include <utility>

namespace traceur::sandbox {
namespace {

/// Degrees for each point that the mouse moves; degrees a second for a key or a stick, sideways and up.
constexpr float mouse_orbit = 0.22F;
constexpr Vec2 held_orbit{150, 90};
/// The factor for one notch of the wheel, and for one second on the direction pad.
constexpr float wheel_zoom = 0.88F;
constexpr float held_zoom = 0.35F;

struct KeyBinding {
  SDL_Scancode key;
  Action action;
  bool repeats = false;
};
// Keys are known by their place, so that the same hand works on any layout.
constexpr std::array<KeyBinding, 17> key_bindings{{
    {SDL_SCANCODE_P, Action::pause},
    {SDL_SCANCODE_COMMA, Action::step_back, true},
    {SDL_SCANCODE_PERIOD, Action::step_on, true},
    {SDL_SCANCODE_MINUS, Action::slower},
    {SDL_SCANCODE_EQUALS, Action::faster},
    {SDL_SCANCODE_R, Action::put_back},
    {SDL_SCANCODE_B, Action::previous_station},
    {SDL_SCANCODE_N, Action::next_station},
    {SDL_SCANCODE_F1, Action::show_keys},
    {SDL_SCANCODE_F2, Action::show_why},
    {SDL_SCANCODE_F3, Action::show_tuning},
    {SDL_SCANCODE_F4, Action::show_timeline},
    {SDL_SCANCODE_F5, Action::show_fight},
    {SDL_SCANCODE_TAB, Action::next_enemy},
    {SDL_SCANCODE_O, Action::show_overlays},
    {SDL_SCANCODE_F9, Action::record},
    {SDL_SCANCODE_F12, Action::screenshot},
}};

constexpr std::array<std::pair<SDL_GameControllerButton, Action>, 6> button_bindings{{
    {SDL_CONTROLLER_BUTTON_START, Action::pause},
    {SDL_CONTROLLER_BUTTON_BACK, Action::put_back},
    {SDL_CONTROLLER_BUTTON_RIGHTSTICK, Action::show_overlays},
    {SDL_CONTROLLER_BUTTON_LEFTSTICK, Action::next_enemy},
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, Action::previous_station},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Action::next_station},
}};

unsigned bit_of(unsigned mouse_button) { return 1U << (mouse_button % 32); }

float axis_of(SDL_GameController* pad, SDL_GameControllerAxis axis) {
  return static_cast<float>(SDL_GameControllerGetAxis(pad, axis)) / SDL_JOYSTICK_AXIS_MAX;
}

// The dead zone is round, so that it bends no direction, and the tilt starts from 0 at its rim. Up is positive.
Vec2 stick_of(SDL_GameController* pad, SDL_GameControllerAxis x, SDL_GameControllerAxis y) {
  const Vec2 raw(axis_of(pad, x), -axis_of(pad, y));
  const float tilt = glm::length(raw);
  if (tilt <= Controls::dead_zone) return Vec2(0.0F);
  return raw / tilt * std::min((tilt - Controls::dead_zone) / (Controls::full_tilt - Controls::dead_zone), 1.0F);
}

}  // namespace

void Controls::handle(const SDL_Event& event, const Claims& claims) {
  if (event.type == SDL_QUIT) pending_.actions.push_back(Action::quit);
  if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) handle_key(event.key, claims.keyboard);
  if (event.type == SDL_DROPFILE) {
    pending_.dropped_files.emplace_back(event.drop.file);
    SDL_free(event.drop.file);
  }
  if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
    locked_ = false;
    dragging_ = 0;
  }
  handle_mouse(event, claims.mouse && !locked_ && dragging_ == 0);
  handle_gamepad(event);
}

void Controls::handle_key(const SDL_KeyboardEvent& key, bool claimed) {
  const SDL_Scancode code = key.keysym.scancode;
  held_[code] = key.state == SDL_PRESSED && !claimed;
  if (!held_[code]) return;
  on_gamepad_ = false;
  for (const KeyBinding& binding : key_bindings) {
    if (binding.key == code && (key.repeat == 0 || binding.repeats)) pending_.actions.push_back(binding.action);
  }
  if (key.repeat != 0) return;
  tapped_[code] = true;
  if (code >= SDL_SCANCODE_1 && code <= SDL_SCANCODE_8) pending_.weapon = code - SDL_SCANCODE_1;
  if (code == SDL_SCANCODE_M) locked_ = !locked_;
  if (code == SDL_SCANCODE_ESCAPE && !std::exchange(locked_, false)) pending_.actions.push_back(Action::quit);
}

void Controls::handle_mouse(const SDL_Event& event, bool claimed) {
  if (event.type == SDL_MOUSEBUTTONUP) dragging_ &= ~bit_of(event.button.button);
  if (claimed) return;
  if (event.type == SDL_MOUSEBUTTONDOWN) {
    dragging_ |= bit_of(event.button.button);
    pending_.input.attack = pending_.input.attack || event.button.button == SDL_BUTTON_LEFT;
  }
  if (event.type == SDL_MOUSEWHEEL) pending_.zoom *= std::pow(wheel_zoom, static_cast<float>(event.wheel.y));
  if (event.type == SDL_MOUSEMOTION && (locked_ || dragging_ != 0)) {
    pending_.orbit += Vec2(-event.motion.xrel, event.motion.yrel) * mouse_orbit;
  }
}

void Controls::handle_gamepad(const SDL_Event& event) {
  if (event.type == SDL_CONTROLLERDEVICEADDED) {
    Gamepad pad(SDL_GameControllerOpen(event.cdevice.which), SDL_GameControllerClose);
    if (pad && std::ranges::count(gamepads_, pad) == 0) gamepads_.push_back(std::move(pad));
  }
  if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
    std::erase_if(gamepads_, [](const Gamepad& pad) { return SDL_GameControllerGetAttached(pad.get()) == SDL_FALSE; });
    on_gamepad_ = on_gamepad_ && !gamepads_.empty();
  }
  if (event.type == SDL_CONTROLLERAXISMOTION && event.caxis.axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
    // Let go further than it was pulled, so that a trembling finger makes one press.
    const bool pulled = event.caxis.value > SDL_JOYSTICK_AXIS_MAX / (left_trigger_ ? 4 : 2);
    if (pulled && !left_trigger_) pending_.input.drop = true;
    left_trigger_ = pulled;
  }
  if (event.type != SDL_CONTROLLERBUTTONDOWN) return;
  on_gamepad_ = true;
  if (event.cbutton.button == SDL_CONTROLLER_BUTTON_A) pending_.input.traverse = true;
  if (event.cbutton.button == SDL_CONTROLLER_BUTTON_X) pending_.input.jump = true;
  if (event.cbutton.button == SDL_CONTROLLER_BUTTON_Y) pending_.next_weapon = true;
  if (event.cbutton.button == SDL_CONTROLLER_BUTTON_RIGHTSHOULDER) pending_.input.attack = true;
  if (event.cbutton.button == SDL_CONTROLLER_BUTTON_LEFTSHOULDER) pending_.input.backstep = true;
  for (const auto& [button, action] : button_bindings) {
    if (event.cbutton.button == button) pending_.actions.push_back(action);
  }
}

void Controls::read_gamepad(SDL_GameController* pad, float seconds, FrameCommands& commands) {
  const auto down = [pad](SDL_GameControllerButton button) { return SDL_GameControllerGetButton(pad, button) != 0; };
  const Vec2 move = stick_of(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
  on_gamepad_ = on_gamepad_ || move != Vec2(0.0F);
  commands.input.move += move;
  commands.input.traverse = commands.input.traverse || down(SDL_CONTROLLER_BUTTON_A);
  commands.input.crouch = commands.input.crouch || down(SDL_CONTROLLER_BUTTON_B);
  commands.input.draw = commands.input.draw || down(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
  if (axis_of(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT) > 0.5F) commands.input.gait = Gait::sprint;
  commands.orbit -= stick_of(pad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY) * held_orbit * seconds;
  if (down(SDL_CONTROLLER_BUTTON_DPAD_UP)) commands.zoom *= std::pow(held_zoom, seconds);
  if (down(SDL_CONTROLLER_BUTTON_DPAD_DOWN)) commands.zoom /= std::pow(held_zoom, seconds);
}

FrameCommands Controls::take(float seconds) {
  FrameCommands commands = std::exchange(pending_, {});
  const auto down = [this](SDL_Scancode key) { return held_[key] || tapped_[key]; };
  const auto between = [&](SDL_Scancode low, SDL_Scancode high) {
    return static_cast<int>(down(high)) - static_cast<int>(down(low));
  };
  Input& input = commands.input;
  input.move = Vec2(between(SDL_SCANCODE_A, SDL_SCANCODE_D), between(SDL_SCANCODE_S, SDL_SCANCODE_W));
  input.traverse = input.traverse || down(SDL_SCANCODE_SPACE);
  input.jump = input.jump || tapped_[SDL_SCANCODE_E];
  input.drop = input.drop || tapped_[SDL_SCANCODE_Q];
  input.attack = input.attack || tapped_[SDL_SCANCODE_F];
  input.draw = held_[SDL_SCANCODE_F] || (dragging_ & bit_of(SDL_BUTTON_LEFT)) != 0;
  input.backstep = input.backstep || tapped_[SDL_SCANCODE_X];
  input.crouch = down(SDL_SCANCODE_C);
  if (down(SDL_SCANCODE_Z)) input.gait = Gait::walk;
  if (down(SDL_SCANCODE_LSHIFT) || down(SDL_SCANCODE_RSHIFT)) input.gait = Gait::sprint;
  const Vec2 arrows(between(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT), between(SDL_SCANCODE_DOWN, SDL_SCANCODE_UP));
  commands.orbit -= arrows * held_orbit * seconds;
  tapped_.reset();

  for (const Gamepad& pad : gamepads_) read_gamepad(pad.get(), seconds, commands);
  input.move /= std::max(glm::length(input.move), 1.0F);
  return commands;
}

}  // namespace traceur::sandbox
