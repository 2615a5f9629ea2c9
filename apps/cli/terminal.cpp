#include "terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <ctime>

namespace traceur::cli {
namespace {

// Seconds. A shorter job would only flicker.
constexpr double first_progress = 0.5;
constexpr double progress_interval = 0.1;
constexpr double log_interval = 10;

// Any thread may take the signal.
std::atomic<int> stop_signal = 0;

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

void print(std::FILE* stream, std::string_view text) { std::fwrite(text.data(), 1, text.size(), stream); }

std::string printable(std::string_view text) {
  std::string out;
  for (const char byte : text) {
    const auto code = static_cast<unsigned char>(byte);
    out += code < 0x20 || code == 0x7F ? fmt::format("\\x{:02X}", code) : std::string(1, byte);
  }
  return out;
}

void warn(std::span<const std::string> warnings) {
  for (const std::string& warning : warnings) print(stderr, "traceur: warning: " + printable(warning) + '\n');
}

double thread_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

Progress::Progress(std::string label, std::uint64_t total, Showing showing)
    : label_(std::move(label)),
      total_(total),
      on_terminal_(isatty(STDERR_FILENO) == 1),
      in_log_(!on_terminal_ && showing == also_in_logs),
      started_(seconds_now()),
      next_(started_ + (in_log_ ? log_interval : first_progress)) {
  if (in_log_) print(stderr, label_ + "\n");
}

void Progress::update(std::uint64_t done) {
  if (!(on_terminal_ || in_log_) || done == 0) return;
  const double now = seconds_now();
  if (now < next_) return;
  next_ = now + (in_log_ ? log_interval : progress_interval);
  const double share = static_cast<double>(done) / static_cast<double>(total_);
  const double left = (now - started_) * (1 - share) / share;
  const std::string line = fmt::format("{}: {:3.0f}%, about {:.0f} s left", label_, 100 * share, left);
  print(stderr, in_log_ ? line + "\n" : "\r" + line + "\x1B[K");
  shown_ = on_terminal_;
}

void Progress::clear() {
  if (shown_) print(stderr, "\r\x1B[K");
  shown_ = false;
}

DeferredStop::DeferredStop() {
  struct sigaction note {};
  note.sa_handler = [](int number) { stop_signal = number; };
  for (std::size_t i = 0; i < signals.size(); ++i) {
    sigaction(signals[i], nullptr, &before_[i]);
    if (before_[i].sa_handler != SIG_IGN) sigaction(signals[i], &note, nullptr);  // as nohup asks
  }
}

DeferredStop::~DeferredStop() {
  for (std::size_t i = 0; i < signals.size(); ++i) sigaction(signals[i], &before_[i], nullptr);
  if (requested()) std::raise(stop_signal);
}

bool DeferredStop::requested() const { return stop_signal != 0; }

}  // namespace traceur::cli
