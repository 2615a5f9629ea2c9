#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <set>

#include "import/readers.hpp"

namespace traceur::io {
namespace {

constexpr std::size_t max_joints = 10000;
constexpr double max_keys = 2e7;

class BvhReader {
 public:
  BvhReader(Model& model, std::string_view text) : model_(model), rest_(text) {}

  void read() {
    expect("HIERARCHY");
    expect("ROOT");
    read_joint(0, 1);
    expect("MOTION");
    expect("Frames");
    const double frames = number();
    expect("Frame");
    expect("Time");
    const double seconds = number();
    if (frames < 1 || frames != std::floor(frames)) refuse_line("\"Frames\" must be a whole number above 0");
    if (frames * static_cast<double>(joints_.size()) > max_keys) {
      refuse_line(fmt::format("its frames and joints make more than the limit of {:.0f} keys", max_keys));
    }
    if (seconds < 1e-5) refuse_line("\"Frame Time\" must be at least 0.00001");
    for (int frame = 0; frame < frames; ++frame) {
      for (Joint& joint : joints_) {
        read_keys(joint, frame * seconds, [&] {
          if (rest_.find_first_not_of(gaps) != std::string_view::npos) return number();
          refuse_line(fmt::format("the file is truncated: it has {} of its {:.0f} frames", frame, frames));
        });
      }
      if (!rest_of_line().empty()) {
        refuse_line(fmt::format("frame {} does not end after its {} channels", frame + 1, channel_count_));
      }
    }
    Take& take = model_.takes.emplace_back(Take{"Motion"});
    for (Joint& joint : joints_) take.tracks.push_back(std::move(joint.track));
  }

 private:
  static constexpr std::string_view gaps = " \t\n:";

  struct Channel {
    int axis;
    bool is_rotation;
    friend bool operator==(Channel, Channel) = default;
  };
  struct Joint {
    Track track;
    std::vector<Channel> channels;
  };

  [[noreturn]] void refuse_line(const std::string& cause) const { refuse(model_.file, line_, cause); }
  [[noreturn]] void refuse_header(const std::string& cause) const {
    refuse_line(rest_.empty() ? "the file is truncated: it stops before its frames" : cause);
  }

  std::string_view take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    line_ += std::ranges::count(taken, '\n');
    return taken;
  }

  std::string_view word() {
    take(rest_.find_first_not_of(gaps));
    if (rest_.empty()) refuse_header("");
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
    refuse_header(fmt::format("it has {} where a BVH file has \"{}\"", excerpt(found), wanted));
  }

  double number() {
    const std::string_view found = word();
    if (const std::optional<double> value = parse_number(found)) return *value;
    refuse_line(rest_.empty() ? "the file is truncated: it stops inside a number"
                              : fmt::format("{} is not a finite number", excerpt(found)));
  }

  // Position channels take the place of the offset. Each rotation is about the axes that those before it left.
  template <typename Next>
  void read_keys(Joint& joint, double time, Next next) {
    Vec3 position(model_.nodes[joint.track.node].rest[3]);
    Quat rotation(1, 0, 0, 0);
    bool has_position = false;
    for (const auto [axis, is_rotation] : joint.channels) {
      const auto value = static_cast<float>(next());
      if (is_rotation) rotation *= rotation_about(glm::mat3(1.0F)[axis], std::fmod(value, 720.0F));
      if (!is_rotation) position[axis] = value;
      has_position = has_position || !is_rotation;
    }
    if (has_position) joint.track.positions.push_back({time, position});
    joint.track.rotations.push_back({time, rotation});
  }

  int read_node(std::string name, int parent) {
    expect("{");
    expect("OFFSET");
    Point offset;
    for (int axis = 0; axis < 3; ++axis) offset[axis] = number();
    model_.nodes.push_back({std::move(name), parent, glm::translate(glm::dmat4(1.0), offset)});
    return static_cast<int>(model_.nodes.size()) - 1;
  }

  std::vector<Channel> read_channels() {
    expect("CHANNELS");
    const double count = number();
    if (count != 0 && count != 3 && count != 6) refuse_line("a joint must have 0, 3 or 6 channels");
    std::vector<Channel> channels;
    for (int i = 0; i < count; ++i, ++channel_count_) {
      const std::string_view found = word();
      const std::string name = lower_case(std::string(found));
      const Channel channel{name[0] - 'x', name.substr(1) == "rotation"};
      const bool known = channel.axis >= 0 && channel.axis < 3 && (channel.is_rotation || name.substr(1) == "position");
      if (!known || std::ranges::count(channels, channel) > 0) {
        refuse_header(fmt::format("the channel {} is unknown, or is there twice", excerpt(found)));
      }
      channels.push_back(channel);
    }
    return channels;
  }

  void read_joint(int parent, int depth) {
    if (depth > Model::max_depth) refuse_line(fmt::format("nested more than {} deep", Model::max_depth));
    if (joints_.size() >= max_joints) refuse_line(fmt::format("it has more than {} joints", max_joints));
    // Rig maps name a joint in this form.
    std::string name(rest_of_line().substr(0, 255));
    std::ranges::replace_if(
        name, [](unsigned char letter) { return letter <= ' '; }, '_');
    while (name.empty() || !names_.insert(name).second) name += fmt::format(".{:03}", names_.size());
    const int node = read_node(name, parent);
    joints_.push_back({{node}, read_channels()});
    for (std::string next; (next = lower_case(std::string(word()))) != "}";) {
      if (next == "joint") {
        read_joint(node, depth + 1);
      } else if (next == "end") {
        rest_of_line();
        read_node("EndSite_" + name, node);
        expect("}");
      } else {
        refuse_header(fmt::format("it has {} where a joint goes on or ends", excerpt(next)));
      }
    }
  }

  Model& model_;
  std::string_view rest_;
  std::size_t line_ = 1;
  std::set<std::string> names_;
  std::vector<Joint> joints_;
  std::size_t channel_count_ = 0;
};

}  // namespace

void read_bvh(Model& model, std::string_view text) {
  model.format = ModelFormat::bvh;
  BvhReader(model, text).read();
}

}  // namespace traceur::io
