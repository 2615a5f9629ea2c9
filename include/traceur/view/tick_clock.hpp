// Runs a world at its fixed tick, whatever the frame rate. One thread uses a clock at a time.
#pragma once

namespace traceur {

/// On each frame, step the world as often as advance() says, and then draw it at blend().
class TickClock {
 public:
  /// `tick_seconds` must be above 0. Of a frame that took more than `longest_frame` seconds the rest is dropped, so
  /// that a stall slows the game and does not make the next frame late too.
  explicit TickClock(double tick_seconds, double longest_frame = 0.25)
      : tick_seconds_(tick_seconds), longest_frame_(longest_frame) {}

  /// Lets `seconds` pass, and returns the number of ticks that fall due. Scale `seconds` for slow motion. A negative
  /// time, or NaN, counts as 0.
  int advance(double seconds);
  /// From 0 to 1: how far to draw from the tick before the last toward the last.
  float blend() const { return static_cast<float>(owed_); }

 private:
  double tick_seconds_;
  double longest_frame_;
  /// Ticks.
  double owed_ = 0;
};

}  // namespace traceur
