// One sitting in the sandbox, without the window: time, the past, and what the user does to the world.
#pragma once

#include <deque>

#include "sandbox/playground.hpp"
#include "traceur/io/player.hpp"
#include "traceur/view/interpolation.hpp"
#include "traceur/view/tick_clock.hpp"

namespace traceur::sandbox {

/// One tick of the played character, for the timeline.
struct Moment {
  std::uint64_t tick = 0;
  State state = State::idle;
  /// Empty when none is playing.
  Name montage;
  std::vector<Event> events;
  TickCost cost;
  /// In a crowd only some moments have one, to bound the memory, and the rest are reached by playing on from those.
  std::optional<ScenarioPlayer::Bookmark> bookmark;
};

/// The user plays the first character. Everything goes through a ScenarioPlayer, so the recording is what was played.
class Session {
 public:
  static constexpr double history_seconds = 30;

  static Result<Session> create(Stage stage);

  /// What the user is asking for now. A press is kept until a tick has seen it. A character that has a script follows
  /// it until the first input that is not at rest.
  void give(const Input& input);
  bool scripted() const { return scripted_; }
  /// Lets real seconds pass. Whatever fails, play can go on.
  Result<> advance(double seconds);
  /// One tick: through the past if it is looking back, and otherwise a new one.
  Result<> step();
  /// Pauses at a tick of history(), or the nearest. Whatever is played or done next replaces what came after it, except
  /// for changes of tuning and of level, which are made again.
  Result<> seek(std::int64_t tick);

  bool paused = false;
  /// Game seconds for each real one.
  float speed = 1;
  /// Called after each new tick.
  std::function<void(const ScenarioPlayer&)> on_tick;

  /// Of the played character, with the latest change even while looking back.
  const Tuning& tuning() const;
  Result<> tune(const Tuning& tuning, std::size_t character = 0);
  /// Characters stay where they are.
  Result<> reload(std::vector<Level> levels);
  /// Another level altogether, which has no past to look back on.
  Result<> open(std::vector<Level> levels, const Spot& start);
  /// Takes all of a character's health.
  Result<> kill(std::size_t character);
  /// Puts a character there, with its full health.
  Result<> renew(std::size_t character, const Spot& spot);
  /// The same for the played one: now, and whenever it falls off the world or has lain dead for a while.
  Result<> start_at(const Spot& start);
  const Spot& start() const { return start_; }

  /// Everything up to the latest tick. Returns the seconds written.
  Result<double> write_recording(const std::filesystem::path& file) const;

  const ScenarioPlayer& player() const { return player_; }
  CharacterId hero() const { return player_.characters().front(); }
  CharacterView character() const { return *player_.world().character(hero()); }
  std::uint64_t tick() const { return player_.world().tick(); }
  /// One for each tick, and never empty.
  const std::deque<Moment>& history() const { return history_; }
  bool looking_back() const { return tick() < history_.back().tick; }
  /// A character as it should be drawn now.
  Appearance appearance(std::size_t character = 0) const;
  /// The moment of that, in seconds.
  double time_shown() const;
  /// Counts the times that the played character has been put somewhere else, so that a camera can follow.
  std::uint64_t teleports() const { return teleports_; }

 private:
  explicit Session(ScenarioPlayer player);
  Result<> play_tick();
  Result<> perform(ScenarioEvent event);
  Result<> forget_the_future();
  Result<> put_back_if_fallen();
  bool has_lain_dead() const;
  void remember();
  void show();

  ScenarioPlayer player_;
  TickClock clock_;
  std::vector<Interpolator> shown_;
  std::deque<Moment> history_;
  Spot start_;
  Input input_;
  /// Seconds for which the last tap of traverse still counts.
  /// A tap of traverse may begin and end between two ticks.
  bool tapped_ = false;
  bool scripted_;
  std::uint64_t teleports_ = 0;
};

/// `level`, with one character at `start`.
Stage stage_for(Level level, const Spot& start, const Tuning& tuning = {});

}  // namespace traceur::sandbox
