#include "traceur/io/trace.hpp"

#include <array>
#include <charconv>

#include "formats/toml_text.hpp"

namespace traceur {
namespace {

// Bytes gathered between writes.
constexpr std::size_t block_size = 1 << 16;

void add_whole(std::string& out, std::uint64_t number) {
  std::array<char, 20> digits{};
  out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

// To five decimals (a hundredth of a millimetre), with no zeros at the end and no sign on zero.
void add_number(std::string& out, double number) {
  constexpr std::uint64_t one = 100000;
  constexpr double largest = 1e13;  // so that it fits in 64 bits
  if (!(std::abs(number) < largest)) {
    out += std::isfinite(number) ? io::toml_text(number) : "null";
    return;
  }
  const auto units = static_cast<std::uint64_t>(std::llround(std::abs(number) * static_cast<double>(one)));
  if (number < 0 && units != 0) out += '-';
  add_whole(out, units / one);
  std::uint64_t rest = units % one;
  if (rest != 0) out += '.';
  for (std::uint64_t place = one / 10; rest != 0; place /= 10) {
    out += static_cast<char>('0' + rest / place);
    rest %= place;
  }
}

void add_point(std::string& out, Point point) {
  for (int axis = 0; axis < 3; ++axis) add_number(out += axis == 0 ? '[' : ',', point[axis]);
  out += ']';
}

// The rest are a montage's own affairs, need their reason to mean anything, or would come and go with the pose.
bool is_traced(EventKind kind) {
  return kind != EventKind::refusal && kind != EventKind::notify && kind != EventKind::window_open &&
         kind != EventKind::window_close && !is_pose_event(kind);
}

void add_body(std::string& out, const Skeleton& skeleton, const Pose& pose) {
  const char* separator = R"(,"joints":{")";
  for (const Landmark& landmark : landmarks(skeleton, pose)) {
    add_point(out.append(separator).append(landmark.name).append("\":"), landmark.place);
    separator = ",\"";
  }
  out += R"(},"contacts":[)";
  for (const Limb limb : {Limb::foot_l, Limb::foot_r, Limb::hand_l, Limb::hand_r}) {
    if (pose.contact(limb).planted) out.append(out.back() == '[' ? "\"" : ",\"").append(name_of(limb)).append("\"");
  }
  out += ']';
}

}  // namespace

TraceWriter::TraceWriter(OutputFile file, const Scenario& scenario)
    : file_(std::move(file)), events_(scenario.characters.size()) {
  for (const ScenarioCharacter& character : scenario.characters) names_.push_back(io::quoted_string(character.name));
}

Result<TraceWriter> TraceWriter::create(const std::filesystem::path& file, const Scenario& scenario) {
  Result<OutputFile> output = OutputFile::create(file);
  if (!output) return tl::unexpected(output.error());
  return TraceWriter(std::move(*output), scenario);
}

Result<> TraceWriter::write_tick(const ScenarioPlayer& player) {
  for (const Event& event : player.world().events()) {
    if (!is_traced(event.kind) || player.name_of(event.character).empty()) continue;
    std::string& list = events_[event.character.index];
    list.append(list.empty() ? "\"" : ",\"").append(name_of(event.kind)).append("\"");
  }
  for (std::size_t character = 0; character < names_.size(); ++character) {
    add_line(player, character);
    events_[character].clear();
  }
  if (pending_.size() < block_size) return {};
  Result<> written = file_.write(pending_);
  pending_.clear();
  return written;
}

Result<> TraceWriter::finish() {
  if (Result<> written = file_.write(pending_); !written) return written;
  return file_.commit();
}

void TraceWriter::add_line(const ScenarioPlayer& player, std::size_t character) {
  const std::optional<CharacterView> view = player.world().character(player.characters()[character]);
  if (!view) return;
  std::string& out = pending_;
  add_whole(out += R"({"tick":)", player.world().tick());
  add_number(out += R"(,"time":)", player.time());
  out.append(R"(,"name":)")
      .append(names_[character])
      .append(R"(,"state":)")
      .append(io::quoted_string(view->state_name()));
  add_point(out += R"(,"position":)", view->motion.position);
  add_number(out += R"(,"yaw":)", view->motion.yaw);
  add_point(out += R"(,"capsule":{"a":)", view->capsule.a);
  add_point(out += R"(,"b":)", view->capsule.b);
  add_number(out += R"(,"radius":)", view->capsule.radius);
  out += '}';
  if (!events_[character].empty()) out.append(R"(,"events":[)").append(events_[character]).append("]");
  add_number(out += R"(,"health":)", view->health);
  out.append(R"(,"weapon":)")
      .append(view->weapon != nullptr ? io::quoted_string(view->weapon->name.view()) : R"("none")");
  if (view->mind.tree != nullptr) out.append(R"(,"ai":)").append(io::quoted_string(view->mind.activity.view()));
  if (view->pose != nullptr) add_body(out, *view->skeleton, *view->pose);
  out += "}\n";
}

}  // namespace traceur
