// A body's key frames: where they put it, and how a scenario spells them.
#include <fmt/format.h>

#include <algorithm>

#include "formats/scenario_format.hpp"
#include "formats/toml_text.hpp"

namespace traceur {

std::optional<BodyPlacement> BodyTrack::at(double time) const {
  if (keys.empty()) return BodyPlacement{};
  if (loop && keys.back().at > 0) time = std::fmod(time, keys.back().at);
  const auto next = std::ranges::upper_bound(keys, time, {}, &BodyKey::at);
  const BodyKey& from = next == keys.begin() ? *next : *(next - 1);
  const BodyKey& to = next == keys.end() ? from : *next;
  if (!from.present) return std::nullopt;
  double share = &from == &to ? 0 : (time - from.at) / (to.at - from.at);
  if (eased) share = share * share * (3 - 2 * share);
  const auto turn = [share](Vec3 axis, double first, double second) {
    return rotation_about(axis, static_cast<float>(std::fmod(first + (second - first) * share, 360.0)));
  };
  return BodyPlacement{
      from.position + (to.position - from.position) * share,
      turn(world_up, from.yaw, to.yaw) * turn({1, 0, 0}, from.pitch, to.pitch) * turn({0, 0, 1}, from.roll, to.roll)};
}

namespace io {
namespace {

// Degrees: more than a day of spinning at any speed that can be followed.
constexpr double max_turn = 1e9;

// What it leaves out stays as it was in `key`.
BodyKey read_key(const Value& entry, BodyKey key) {
  entry.allow_keys({"at", "position", "yaw", "pitch", "roll", "present"});
  key.at = entry.require("at", "a key frame").number(0, Scenario::max_seconds, "s");
  if (const Value* position = entry.find("position")) key.position = read_point(*position);
  for (const auto& [name, angle] : {std::pair("yaw", &key.yaw), {"pitch", &key.pitch}, {"roll", &key.roll}}) {
    if (const Value* degrees = entry.find(name)) *angle = degrees->number(-max_turn, max_turn, "degrees");
  }
  if (const Value* present = entry.find("present")) key.present = present->boolean();
  return key;
}

}  // namespace

BodyTrack read_track(const Value& body) {
  BodyTrack track;
  if (const Value* keys = body.find("keys")) {
    for (const Value& entry : keys->tables()) {
      const BodyKey key = read_key(entry, track.keys.empty() ? BodyKey{} : track.keys.back());
      if (!track.keys.empty() && key.at <= track.keys.back().at) {
        entry.find("at")->refuse(fmt::format("at is {:g}, and must be later than the key frame before, at {:g}", key.at,
                                             track.keys.back().at));
      }
      track.keys.push_back(key);
    }
  }
  for (const auto& [name, flag] : {std::pair("loop", &track.loop), {"ease", &track.eased}}) {
    const Value* value = body.find(name);
    if (value == nullptr) continue;
    if (track.keys.empty()) value->refuse(fmt::format("{} needs keys", name));
    *flag = value->boolean();
  }
  return track;
}

std::string track_text(const BodyTrack& track, std::string_view separator) {
  if (track.keys.empty()) return {};
  std::string text = fmt::format("{0}loop = {1}{0}ease = {2}{0}keys = [\n", separator, track.loop, track.eased);
  for (const BodyKey& key : track.keys) {
    text += fmt::format("  {{ at = {}, position = {}, yaw = {}, pitch = {}, roll = {}, present = {} }},\n",
                        toml_text(key.at), toml_text(key.position), toml_text(key.yaw), toml_text(key.pitch),
                        toml_text(key.roll), key.present);
  }
  return text + "]";
}

}  // namespace io
}  // namespace traceur
