#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "io/input_file.hpp"
#include "io/model_formats.hpp"

namespace traceur::io {
namespace {

constexpr std::size_t max_joints = 10000;
// Assimp makes a key for each joint on each frame, whether or not it has channels.
constexpr double max_keys = 2e7;

class BvhCleaner {
 public:
  BvhCleaner(const std::filesystem::path& file, std::string_view text) : file_(file), rest_(text) {}

  std::string clean() {
    expect("HIERARCHY");
    expect("ROOT");
    out_ = "HIERARCHY\nROOT ";
    read_joint(1);
    expect("MOTION");
    expect("Frames");
    const double frames = number();
    expect("Frame");
    expect("Time");
    const double seconds = number();
    if (frames < 1 || frames != std::floor(frames)) refuse_line("\"Frames\" must be a whole number above 0");
    if (frames * static_cast<double>(names_.size()) > max_keys) {
      refuse_line(fmt::format("its frames and joints make more than the limit of {:.0f} keys", max_keys));
    }
    if (seconds < 1e-5) refuse_line("\"Frame Time\" must be at least 0.00001");
    out_ += fmt::format("MOTION\nFrames: {:.0f}\nFrame Time: {:.9f}\n", frames, seconds);
    for (int frame = 0; frame < frames; ++frame) {
      for (std::size_t channel = 0; channel < channels_; ++channel) {
        if (rest_.find_first_not_of(gaps) == std::string_view::npos) {
          refuse_line(fmt::format("the file is truncated: it has {} of its {:.0f} frames", frame, frames));
        }
        copy_number();
      }
      if (!rest_of_line().empty()) {
        refuse_line(fmt::format("frame {} does not end after its {} channels", frame + 1, channels_));
      }
      out_ += '\n';
    }
    return std::move(out_);
  }

 private:
  static constexpr std::string_view gaps = " \t\n:";

  [[noreturn]] void refuse_line(const std::string& cause) const { refuse(file_, line_, cause); }

  std::string_view take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    line_ += std::ranges::count(taken, '\n');
    return taken;
  }

  std::string_view word() {
    take(rest_.find_first_not_of(gaps));
    if (rest_.empty()) refuse_line("the file is truncated: it stops before its frames");
    return take(rest_.find_first_of(gaps));
  }

  std::string_view rest_of_line() {
    take(rest_.find_first_not_of(" \t"));
    const std::string_view line = take(rest_.find_first_of("\n{"));
    return line.substr(0, line.find_last_not_of(" \t") + 1);
  }

  void expect(std::string_view wanted) {
    const std::string_view found = word();
    if (lower_case(std::string(found)) == lower_case(std::string(wanted))) return;
    if (rest_.empty()) refuse_line("the file is truncated: it stops before its frames");
    refuse_line(fmt::format("it has {} where a BVH file has \"{}\"", excerpt(found), wanted));
  }

  double number() {
    const std::string_view found = word();
    std::string digits(found.substr(found.starts_with('+') ? 1 : 0));
    std::ranges::replace(digits, ',', '.');  // exporters that follow the locale
    double value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc() || end != digits.data() + digits.size() || !(std::abs(value) < 1e30)) {
      refuse_line(rest_.empty() ? "the file is truncated: it stops inside a number"
                                : fmt::format("{} is not a finite number", excerpt(found)));
    }
    return value;
  }

  void copy_number() { fmt::format_to(std::back_inserter(out_), "{} ", number()); }

  void copy_offset() {
    expect("{");
    expect("OFFSET");
    out_ += "\n{\nOFFSET ";
    for (int axis = 0; axis < 3; ++axis) copy_number();
  }

  void copy_channels() {
    const double count = number();
    if (count != 0 && count != 3 && count != 6) refuse_line("a joint must have 0, 3 or 6 channels");
    out_ += fmt::format("\nCHANNELS {}", count);
    std::set<std::string> seen;
    for (int i = 0; i < count; ++i, ++channels_) {
      const std::string_view found = word();
      std::string name = lower_case(std::string(found));
      const bool known =
          name[0] >= 'x' && name[0] <= 'z' && (name.substr(1) == "position" || name.substr(1) == "rotation");
      if (!known || !seen.insert(name).second) {
        refuse_line(rest_.empty() ? "the file is truncated: it stops before its frames"
                                  : fmt::format("the channel {} is unknown, or is there twice", excerpt(found)));
      }
      name[0] = static_cast<char>(name[0] - 'x' + 'X');
      out_ += ' ' + name;
    }
  }

  void read_joint(int depth) {
    if (depth > max_model_depth) refuse_line(fmt::format("nested more than {} deep", max_model_depth));
    if (names_.size() >= max_joints) refuse_line(fmt::format("it has more than {} joints", max_joints));
    std::string name(rest_of_line().substr(0, 255));
    std::ranges::replace_if(
        name, [](unsigned char letter) { return letter <= ' '; }, '_');
    while (name.empty() || !names_.insert(name).second) name += fmt::format(".{:03}", names_.size());
    out_ += name;
    copy_offset();
    expect("CHANNELS");
    copy_channels();
    for (std::string next; (next = lower_case(std::string(word()))) != "}";) {
      if (next == "joint") {
        out_ += "\nJOINT ";
        read_joint(depth + 1);
      } else if (next == "end") {
        rest_of_line();
        out_ += "\nEnd Site";
        copy_offset();
        expect("}");
        out_ += "\n}";
      } else {
        refuse_line(rest_.empty() ? "the file is truncated: it stops before its frames"
                                  : fmt::format("it has {} where a joint goes on or ends", excerpt(next)));
      }
    }
    out_ += "\n}\n";
  }

  const std::filesystem::path& file_;
  std::string_view rest_;
  std::size_t line_ = 1;
  std::set<std::string> names_;
  std::size_t channels_ = 0;
  std::string out_;
};

}  // namespace

std::string clean_bvh(const std::filesystem::path& file, std::string_view text) {
  return BvhCleaner(file, text).clean();
}

}  // namespace traceur::io
