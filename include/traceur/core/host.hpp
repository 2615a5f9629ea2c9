// How a host takes charge of a World's memory, and hears what it has to say.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace traceur {

/// Lends the host's memory. With a TaskRunner, it is called from several workers at once.
class Allocator {
 public:
  virtual ~Allocator() = default;
  /// `size` is in bytes and is never 0; `alignment` is a power of two, up to 64. Null aborts the program.
  virtual void* allocate(std::size_t size, std::size_t alignment) = 0;
  /// `size` and `alignment` are those that `memory` was allocated with.
  virtual void deallocate(void* memory, std::size_t size, std::size_t alignment) = 0;
};

/// How much a message matters.
enum class LogLevel : std::uint8_t {
  info,     ///< Unusual, and dealt with.
  warning,  ///< Something in the game or the level should be changed.
};

/// Hears of what no Result or event can report. It is called on the thread that called the World, never on a worker,
/// and must not use that World.
class Logger {
 public:
  virtual ~Logger() = default;
  /// `message` is one line of UTF-8, followed by a zero byte. It holds until this returns.
  virtual void log(LogLevel level, std::string_view message) = 0;
};

}  // namespace traceur
