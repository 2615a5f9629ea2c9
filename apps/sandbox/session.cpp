#include "sandbox/session.hpp"

#include <algorithm>
#include <chrono>
#include <tuple>
#include <utility>

#include "sandbox/start.hpp"

namespace traceur::sandbox {
namespace {

using Kind = ScenarioEvent::Kind;

/// Metres below the level at which a character is put back: far enough to see that it fell.
constexpr double put_back_depth = 10;
/// Seconds.
constexpr double time_lying_dead = 3;
/// Characters for which a snapshot on every tick is affordable.
constexpr std::size_t characters_for_each_tick = 8;

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// An event from a file has its line.
bool is_live(const ScenarioEvent& event) { return event.line == 0; }

}  // namespace

Stage stage_for(Level level, const Spot& start, const Tuning& tuning) {
  Stage stage;
  stage.scenario.characters.emplace_back();
  stage.scenario.characters[0].name = "player";
  stage.scenario.characters[0].def = {.position = start.position, .yaw = start.yaw, .tuning = tuning};
  stage.levels.push_back(std::move(level));
  return stage;
}

Session::Session(ScenarioPlayer player)
    : player_(std::move(player)),
      clock_(player_.world().tick_seconds()),
      shown_(player_.characters().size()),
      start_{character().motion.position, character().motion.yaw},
      scripted_(!player_.scenario().characters.front().input.empty()) {
  show();
  remember();
}

Result<Session> Session::create(Stage stage) {
  if (stage.scenario.characters.empty()) return fail("there is no character to play");
  Result<ScenarioPlayer> player = ScenarioPlayer::create(std::move(stage), {.clock = seconds_now});
  if (!player) return tl::unexpected(player.error());
  if (Result<> posed = player->pose_characters(); !posed) return tl::unexpected(posed.error());
  return Session(std::move(*player));
}

void Session::give(const Input& input) {
  tapped_ = tapped_ || (input.traverse && !input_.traverse);
  const Input before = std::exchange(input_, input);
  input_.jump = input_.jump || before.jump;
  input_.drop = input_.drop || before.drop;
  input_.backstep = input_.backstep || before.backstep;
  if (input_.equip.empty()) input_.equip = before.equip;
  if (before.attack && !input_.attack)
    std::tie(input_.attack, input_.aim, input_.face) = std::tuple(true, before.aim, before.face);
}

Result<> Session::advance(double seconds) {
  if (paused) return {};
  for (int due = clock_.advance(seconds * speed); due > 0; --due) {
    if (Result<> played = play_tick(); !played) return played;
  }
  return {};
}

Result<> Session::step() {
  paused = true;
  return looking_back() ? seek(static_cast<std::int64_t>(tick()) + 1) : play_tick();
}

Result<> Session::play_tick() {
  Result<> outcome = forget_the_future();
  Input input = input_;
  input.traverse = std::exchange(tapped_, false) || input.traverse;
  input_.jump = input_.drop = input_.attack = input_.backstep = false;
  input_.equip = {};
  if (scripted_ && input != Input{.gait = input.gait}) {
    scripted_ = false;
    player_.cancel_events([](const ScenarioEvent& event) { return event.kind == Kind::level || event.target == 0; });
  }
  if (!scripted_) player_.steer(0, input);
  if (Result<> stepped = player_.step(); !stepped) return stepped;
  show();
  remember();
  if (on_tick) on_tick(player_);
  return outcome.and_then([this] { return put_back_if_fallen(); });
}

bool Session::has_lain_dead() const {
  const auto ticks = static_cast<std::ptrdiff_t>(time_lying_dead * player_.scenario().tick_rate);
  return std::ssize(history_) > ticks && std::all_of(history_.rbegin(), history_.rbegin() + ticks,
                                                     [](const Moment& past) { return past.state == State::dead; });
}

Result<> Session::put_back_if_fallen() {
  if (scripted_ && !player_.finished()) return {};
  const CharacterView now = character();
  const double depth = player_.scene().bounds().low.y - now.motion.position.y;
  const bool fell = depth >= std::min<double>(put_back_depth, player_.scenario().kill_depth) && !now.motion.grounded;
  if (!fell && !has_lain_dead()) return {};
  // The level may have been edited under the start.
  const ControllerSettings& body = now.tuning->controller;
  if (can_stand(player_.scene(), body, start_.position)) return start_at(start_);
  return start_at(find_start({joined_mesh(player_.levels())}, body).value_or(start_));
}

void Session::show() {
  for (std::size_t i = 0; i < shown_.size(); ++i) {
    const bool follows_on = !history_.empty() && history_.back().tick + 1 == tick();
    if (shown_[i].take(player_.world(), player_.characters()[i]) && i == 0 && follows_on) ++teleports_;
  }
}

void Session::remember() {
  const CharacterView now = character();
  const World& world = player_.world();
  const Montage* montage = now.action.montage != nullptr ? now.action.montage : now.montage;
  Moment moment{tick(), now.state, montage != nullptr ? montage->name : Name(), {}, world.cost()};
  std::ranges::copy_if(world.events(), std::back_inserter(moment.events),
                       [this](const Event& event) { return event.character == hero(); });
  const std::uint64_t spacing = 1 + (shown_.size() - 1) / characters_for_each_tick;
  if (tick() % spacing == 0) moment.bookmark = player_.bookmark();
  history_.push_back(std::move(moment));

  const auto kept = static_cast<std::size_t>(history_seconds * player_.scenario().tick_rate) + 1;
  if (history_.size() > kept && history_[history_.size() - kept].bookmark) {
    history_.erase(history_.begin(), history_.end() - static_cast<std::ptrdiff_t>(kept));
  }
}

Result<> Session::seek(std::int64_t tick) {
  paused = true;
  const auto last = static_cast<std::int64_t>(history_.size()) - 1;
  const auto wanted =
      history_.begin() + std::clamp<std::int64_t>(tick - static_cast<std::int64_t>(history_.front().tick), 0, last);
  auto from = wanted;
  while (!from->bookmark) --from;
  Result<> reached = player_.go_to(*from->bookmark);
  for (; reached && from != wanted; ++from) reached = player_.step();
  show();
  return reached;
}

Result<> Session::forget_the_future() {
  if (!looking_back()) return {};
  while (looking_back()) history_.pop_back();
  if (!scripted_) player_.steer(0, character().input);
  std::vector<ScenarioEvent> undone = player_.cancel_events(is_live);
  Result<> outcome;
  for (auto event = undone.begin(); event != undone.end(); ++event) {
    const auto replaces_it = [&](const ScenarioEvent& later) {
      return later.kind == event->kind && later.target == event->target;
    };
    if ((event->kind != Kind::tune && event->kind != Kind::level) || std::any_of(event + 1, undone.end(), replaces_it))
      continue;
    if (Result<> redone = player_.perform(*event); !redone) outcome = redone;
  }
  history_.back().bookmark = player_.bookmark();
  return outcome;
}

Result<> Session::perform(ScenarioEvent event) {
  const Result<> redone = forget_the_future();
  const Result<> done = player_.perform(std::move(event));
  history_.back().bookmark = player_.bookmark();
  // Between two ticks there is no telling where it would have been, so only a paused picture is brought up to date.
  if (paused) show();
  return done ? redone : done;
}

const Tuning& Session::tuning() const {
  const Scenario& scenario = player_.scenario();
  const auto found = std::find_if(scenario.events.rbegin(), scenario.events.rend(), [this](const ScenarioEvent& event) {
    return event.kind == Kind::tune && event.target == 0 && (is_live(event) || event.at <= player_.time());
  });
  return found == scenario.events.rend() ? scenario.characters.front().def.tuning : found->tuning;
}

Result<> Session::tune(const Tuning& tuning, std::size_t character) {
  return perform({.kind = Kind::tune, .target = character, .tuning = tuning});
}

Result<> Session::reload(std::vector<Level> levels) {
  return perform({.kind = Kind::level, .levels = std::make_shared<const std::vector<Level>>(std::move(levels))});
}

Result<> Session::open(std::vector<Level> levels, const Spot& start) {
  auto loaded = std::make_shared<const std::vector<Level>>(std::move(levels));
  return perform({.kind = Kind::level, .levels = std::move(loaded), .keep_markup = false}).and_then([&] {
    history_.erase(history_.begin(), history_.end() - 1);
    scripted_ = false;
    player_.steer(0, character().input);
    player_.cancel_events([](const ScenarioEvent&) { return true; });
    return start_at(start);
  });
}

Result<> Session::kill(std::size_t character) {
  const float health = player_.world().character(player_.characters()[character])->health;
  return health > 0 ? perform({.kind = Kind::damage, .target = character, .amount = health}) : Result<>();
}

// Only the dead get their health back from a teleport.
Result<> Session::renew(std::size_t character, const Spot& spot) {
  const CharacterView now = *player_.world().character(player_.characters()[character]);
  const ScenarioEvent teleport{.kind = Kind::teleport, .target = character, .position = spot.position, .yaw = spot.yaw};
  const bool hurt = now.health > 0 && now.health < now.full_health;
  return perform(teleport).and_then(
      [&] { return hurt ? kill(character).and_then([&] { return perform(teleport); }) : Result<>(); });
}

Result<> Session::start_at(const Spot& start) {
  return renew(0, start).map([&] {
    start_ = start;
    if (paused) ++teleports_;
  });
}

Result<double> Session::write_recording(const std::filesystem::path& file) const {
  return player_.write_recording(file, history_.back().tick);
}

double Session::time_shown() const {
  return player_.time() - (paused ? 0.0 : (1.0 - clock_.blend()) * player_.world().tick_seconds());
}

Appearance Session::appearance(std::size_t character) const {
  return shown_[character].at(paused ? 1 : clock_.blend());
}

}  // namespace traceur::sandbox
