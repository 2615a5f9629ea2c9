// A scenario's [[event]] tables.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "formats/scenario_format.hpp"
#include "formats/toml_text.hpp"
#include "formats/tuning_tables.hpp"

namespace traceur::io {
namespace {

using Kind = ScenarioEvent::Kind;

// Far past every real limit, which validate() then states.
constexpr float any_size = 1e9F;

struct EventForm {
  std::string_view title;
  Words keys;
};

const std::map<Kind, EventForm>& event_forms() {
  static const std::map<Kind, EventForm> forms{
      {Kind::teleport, {"a teleport", {"target", "position", "yaw"}}},
      {Kind::damage, {"damage", {"target", "amount", "attacker"}}},
      {Kind::tune, {"a change of tuning", with_tuning_keys({"target"})}},
      {Kind::level, {"a change of level", {"level", "body", "keep_markup"}}},
      {Kind::heal, {"healing", {"target", "amount"}}},
      {Kind::launch, {"a launch", {"target", "velocity"}}},
      {Kind::impulse, {"an impulse", {"target", "velocity"}}},
      {Kind::knock_down, {"a knock-down", {"target", "velocity"}}},
      {Kind::wind, {"wind", {"target", "velocity"}}},
      {Kind::montage, {"a montage", {"target", "name", "section", "rate", "targets"}}},
      {Kind::layer, {"a layer", {"target", "slot", "clip", "mask", "weight", "fade", "loop", "additive", "rate"}}},
      {Kind::look_at, {"a look_at", {"target", "position", "weight", "max_yaw", "max_pitch", "chest"}}}};
  return forms;
}

Kind read_event_kind(const Value& entry) {
  Words keys{"at", "kind"};
  for (const auto& [_, form] : event_forms()) keys.insert(keys.end(), form.keys.begin(), form.keys.end());
  const Value* named = entry.find("kind");
  const bool is_level = named != nullptr && read_enum<Kind>(*named, enum_names<Kind>) == Kind::level;
  refuse_stray_top_keys(entry, is_level ? "level" : "");
  entry.allow_keys(keys);
  const auto kind = read_enum<Kind>(entry.require("kind", "an event"), enum_names<Kind>);
  const EventForm& form = event_forms().at(kind);
  for (const std::string_view key : std::span(keys).subspan(2)) {
    const Value* stray = entry.find(key);
    if (stray != nullptr && std::ranges::count(form.keys, key) == 0)
      stray->refuse(fmt::format("{} takes no {}", form.title, key));
  }
  return kind;
}

// Finds a character by name without going through the whole crowd.
struct Roll {
  Words names;
  std::map<std::string_view, std::size_t> places;

  std::size_t place_of(const Value& name) const {
    const auto found = name.is_text() ? places.find(name.text(max_name_bytes)) : places.end();
    return found != places.end() ? found->second : name.choice(names);
  }
};

void read_optional(const Value& table, std::string_view key, float& number) {
  if (const Value* value = table.find(key)) number = value->single(-any_size, any_size);
}
void read_optional(const Value& table, std::string_view key, bool& flag) {
  if (const Value* value = table.find(key)) flag = value->boolean();
}
void read_optional(const Value& table, std::string_view key, Name& name) {
  if (const Value* value = table.find(key)) name = read_name(*value);
}

void read_montage_event(const Value& entry, ScenarioEvent& event) {
  event.montage = read_name(entry.require("name", "a montage"));
  read_optional(entry, "section", event.section);
  if (const Value* rate = entry.find("rate")) event.rate = rate->single(0.01F, 100);
  const Value* targets = entry.find("targets");
  for (const Value& table : targets != nullptr ? targets->tables(Montage::max_warps) : std::span<const Value>()) {
    table.allow_keys({"name", "position", "yaw"});
    event.targets.push_back(
        {read_name(table.require("name", "a warp target")), read_point(table.require("position", "a warp target"))});
    if (const Value* yaw = table.find("yaw")) event.targets.back().yaw = yaw->single(-max_yaw, max_yaw, "degrees");
  }
}

// A bone stands for all that hangs from it, and "only:NAME" for itself.
BoneMask read_mask(const Value& list) {
  constexpr std::string_view only = "only:";
  BoneMask mask{0};
  for (const Value& entry : list.list_up_to(bone_count)) {
    const std::string_view text = entry.text(max_name_bytes);
    const auto alone =
        text.starts_with(only) ? std::ranges::find(enum_names<Bone>, text.substr(only.size())) : enum_names<Bone>.end();
    mask = mask | (alone != enum_names<Bone>.end() ? BoneMask{1U << (alone - enum_names<Bone>.begin())}
                                                   : BoneMask::from(read_enum<Bone>(entry, enum_names<Bone>)));
  }
  return mask;
}

std::string mask_text(BoneMask mask) {
  std::string text;
  for (std::size_t bone = 0; bone < bone_count; ++bone) {
    if (!mask.has(bone)) continue;
    const BoneMask below = BoneMask::from(static_cast<Bone>(bone));
    const bool is_whole = (mask | below) == mask;
    text += fmt::format("{}\"{}{}\"", text.empty() ? "" : ", ", is_whole ? "" : "only:", enum_names<Bone>[bone]);
    if (is_whole) mask.bits &= ~below.bits;
  }
  return '[' + text + ']';
}

void read_layer_event(const Value& entry, ScenarioEvent& event) {
  AnimationLayer& layer = event.layer;
  if (const Value* slot = entry.find("slot")) {
    (void)slot->whole_number();
    event.slot = static_cast<std::size_t>(slot->number(0, AnimationLayer::slots - 1));
  }
  if (const Value* mask = entry.find("mask")) layer.mask = read_mask(*mask);
  read_optional(entry, "weight", layer.weight);
  read_optional(entry, "fade", layer.fade);
  read_optional(entry, "rate", layer.rate);
  read_optional(entry, "loop", layer.loops);
  read_optional(entry, "additive", layer.additive);
  AnimationLayer named = layer;
  named.clip = "any";
  entry.refuse_if_failed(validate(named));
  read_optional(entry, "clip", layer.clip);
}

std::optional<LookAt> read_look(const Value& entry) {
  const Value* position = entry.find("position");
  if (position == nullptr) return std::nullopt;
  LookAt look{read_point(*position)};
  read_optional(entry, "weight", look.weight);
  read_optional(entry, "max_yaw", look.max_yaw);
  read_optional(entry, "max_pitch", look.max_pitch);
  read_optional(entry, "chest", look.chest);
  entry.refuse_if_failed(validate(look));
  return look;
}

// All but its tuning, which depends on the events before it.
ScenarioEvent read_event(const Value& entry, const Roll& roll) {
  ScenarioEvent event{.kind = read_event_kind(entry), .line = entry.line()};
  const std::string_view title = event_forms().at(event.kind).title;
  event.at = read_time(entry, "an event");
  if (event.kind != Kind::level) event.target = roll.place_of(entry.require("target", "an event"));
  switch (event.kind) {
    case Kind::level:
      event.level_files = read_levels(entry, title);
      read_optional(entry, "keep_markup", event.keep_markup);
      break;
    case Kind::teleport:
      event.position = read_point(entry.require("position", title));
      if (const Value* yaw = entry.find("yaw")) event.yaw = yaw->single(-max_yaw, max_yaw, "degrees");
      break;
    case Kind::damage:
    case Kind::heal:
      event.amount = entry.require("amount", title).single(0, max_health);
      if (const Value* attacker = entry.find("attacker")) event.attacker = roll.place_of(*attacker);
      break;
    case Kind::launch:
    case Kind::impulse:
    case Kind::knock_down:
    case Kind::wind:
      event.velocity = read_velocity(entry.require("velocity", title));
      break;
    case Kind::montage:
      read_montage_event(entry, event);
      break;
    case Kind::layer:
      read_layer_event(entry, event);
      break;
    case Kind::look_at:
      event.look = read_look(entry);
      break;
    case Kind::tune:
      break;
  }
  return event;
}

std::string montage_event_text(const ScenarioEvent& event) {
  std::string text = fmt::format("name = {}\nrate = {}\n", quoted_string(event.montage.view()), toml_text(event.rate));
  if (!event.section.empty()) text += fmt::format("section = {}\n", quoted_string(event.section.view()));
  for (const WarpTarget& target : event.targets) {
    text += fmt::format("\n[[event.targets]]\nname = {}\nposition = {}\nyaw = {}\n", quoted_string(target.name.view()),
                        toml_text(target.position), toml_text(target.yaw));
  }
  return text;
}

std::string layer_event_text(const ScenarioEvent& event) {
  const AnimationLayer& layer = event.layer;
  std::string text = fmt::format("slot = {}\nfade = {}\n", event.slot, toml_text(layer.fade));
  if (layer.clip.empty()) return text;
  return text + fmt::format("clip = {}\nmask = {}\nweight = {}\nloop = {}\nadditive = {}\nrate = {}\n",
                            quoted_string(layer.clip.view()), mask_text(layer.mask), toml_text(layer.weight),
                            layer.loops, layer.additive, toml_text(layer.rate));
}

}  // namespace

Vec3 read_velocity(const Value& value) {
  constexpr float fastest = 500;
  const std::span<const Value> parts = value.list(3, "[x, y, z]");
  Vec3 velocity;
  for (int axis = 0; axis < 3; ++axis) velocity[axis] = parts[axis].single(-fastest, fastest, "m/s");
  return velocity;
}

void read_events(const Value& list, TuningReader& tuning, Scenario& scenario) {
  Roll roll;
  std::vector<Tuning> tunings;
  for (const ScenarioCharacter& character : scenario.characters) {
    roll.places.emplace(character.name, roll.names.size());
    roll.names.emplace_back(character.name);
    tunings.push_back(character.def.tuning);
  }
  std::vector<std::pair<ScenarioEvent, const Value*>> events;
  for (const Value& entry : list.tables()) events.emplace_back(read_event(entry, roll), &entry);
  std::ranges::stable_sort(events, {}, [](const auto& pair) { return pair.first.at; });
  for (auto& [event, entry] : events) {
    if (event.kind == Kind::tune) {
      event.tuning = tunings[event.target] = tuning.read(*entry, tunings[event.target]);
    }
    scenario.events.push_back(std::move(event));
  }
}

std::string event_text(const ScenarioEvent& event, const Scenario& scenario, const std::filesystem::path& file,
                       std::vector<Tuning>& tunings) {
  const auto character = [&](const char* key, std::size_t index) {
    if (index >= scenario.characters.size()) throw BadInput(fmt::format("the {} of an event is no character", key));
    return fmt::format("{} = {}\n", key, quoted_string(scenario.characters[index].name));
  };
  std::string text = fmt::format("\n[[event]]\nat = {}\nkind = \"{}\"\n", toml_text(event.at), enum_name(event.kind));
  if (event.kind != Kind::level) text += character("target", event.target);
  switch (event.kind) {
    case Kind::level:
      return text + (event.keep_markup ? "" : "keep_markup = false\n") + levels_text(event.level_files, file, "event.");
    case Kind::teleport:
      text += fmt::format("position = {}\n", toml_text(event.position));
      return event.yaw ? text + fmt::format("yaw = {}\n", toml_text(*event.yaw)) : text;
    case Kind::damage:
      if (event.attacker) text += character("attacker", *event.attacker);
      [[fallthrough]];
    case Kind::heal:
      return text + fmt::format("amount = {}\n", toml_text(event.amount));
    case Kind::tune:
      return text + tuning_tables_text(event.tuning, "event.", Detail::changes,
                                       std::exchange(tunings[event.target], event.tuning));
    case Kind::launch:
    case Kind::impulse:
    case Kind::knock_down:
    case Kind::wind:
      return text + fmt::format("velocity = {}\n", toml_text(Point(event.velocity)));
    case Kind::montage:
      return text + montage_event_text(event);
    case Kind::layer:
      return text + layer_event_text(event);
    case Kind::look_at:
      if (!event.look) break;
      return text + fmt::format("position = {}\nweight = {}\nmax_yaw = {}\nmax_pitch = {}\nchest = {}\n",
                                toml_text(event.look->point), toml_text(event.look->weight),
                                toml_text(event.look->max_yaw), toml_text(event.look->max_pitch),
                                toml_text(event.look->chest));
  }
  return text;
}

}  // namespace traceur::io
