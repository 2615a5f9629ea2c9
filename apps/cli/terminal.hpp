// Talking to whoever started the program.
#pragma once

#include <array>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <span>
#include <string>
#include <string_view>

namespace traceur::cli {

/// A failure shows in the stream's error flag, which main() checks.
void print(std::FILE* stream, std::string_view text);
/// A user's text with its control characters escaped, so that it stays on one line and cannot steer a terminal.
std::string printable(std::string_view text);
/// Each on a line of standard error.
void warn(std::span<const std::string> warnings);
/// Seconds for which this thread has run. Other programs interrupt a long job more surely than a short one, and this
/// clock leaves them out. Reading it is a system call.
double thread_seconds();

/// A line on standard error that shows how far a long job has got.
class Progress {
 public:
  /// Where standard error is no terminal, it is silent; or it writes a plain line as it begins, and now and then.
  enum Showing : bool { on_terminals, also_in_logs };

  Progress(std::string label, std::uint64_t total, Showing showing = on_terminals);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  void update(std::uint64_t done);
  /// Call before printing anything else. The line comes back by itself.
  void clear();

 private:
  std::string label_;
  std::uint64_t total_;
  bool on_terminal_;
  bool in_log_;
  bool shown_ = false;
  double started_;
  double next_;
};

/// While it lives, Ctrl-C and its like only set a flag, so that unfinished files can be removed. When it is destroyed
/// the signal takes its usual course; so declare it before the files.
class DeferredStop {
 public:
  DeferredStop();
  DeferredStop(const DeferredStop&) = delete;
  DeferredStop& operator=(const DeferredStop&) = delete;
  ~DeferredStop();

  bool requested() const;

 private:
  static constexpr std::array signals{SIGINT, SIGTERM, SIGHUP, SIGPIPE};
  std::array<struct sigaction, signals.size()> before_{};
};

}  // namespace traceur::cli
