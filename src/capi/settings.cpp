// A character's settings: as a struct, and by their keys.
#include "capi/objects.hpp"

using namespace traceur;
using namespace traceur::capi;

namespace {

void controller_fields(const auto& each, auto& c, auto& ours) {
  each(TRACEUR_FIELD(height), TRACEUR_FIELD(radius), TRACEUR_FIELD(crouch_height), TRACEUR_FIELD(walk_speed),
       TRACEUR_FIELD(run_speed), TRACEUR_FIELD(sprint_speed), TRACEUR_FIELD(crouch_speed), TRACEUR_FIELD(acceleration),
       TRACEUR_FIELD(braking), TRACEUR_FIELD(air_acceleration), TRACEUR_FIELD(turn_rate), TRACEUR_FIELD(step_height),
       TRACEUR_FIELD(max_slope), TRACEUR_FIELD(gravity), TRACEUR_FIELD(max_fall_speed), TRACEUR_FIELD(jump_height),
       TRACEUR_FIELD(coyote_time), TRACEUR_FIELD(jump_buffer), TRACEUR_FIELD(push_mass));
}

void foot_fields(const auto& each, auto& c, auto& ours) {
  each(TRACEUR_FIELD(cast_above), TRACEUR_FIELD(cast_below), TRACEUR_FIELD(sole_offset), TRACEUR_FIELD(smoothing),
       TRACEUR_FIELD(ankle_limit), TRACEUR_FIELD(left_weight), TRACEUR_FIELD(right_weight), TRACEUR_FIELD(at_rest_only),
       TRACEUR_FIELD(off_while_armed));
}

traceur_tuning default_tuning(float scale) { return tuning_out({scaled(ControllerSettings{}, scale)}); }

StateNames states_in(std::uint64_t bits, const std::string& name) {
  StateNames states;
  for (std::uint32_t bit = 0; bit < 64; ++bit) {
    if ((bits >> bit & 1U) != 0 && !states.push_back(name_of(enum_in<State>(bit, ("a bit of " + name).c_str())))) {
      refuse(TRACEUR_REFUSED, name, " has more than the limit of 16 states");
    }
  }
  return states;
}

template <typename T>
double number_of(const T& value) {
  if constexpr (std::is_same_v<T, StateNames>) {
    std::uint64_t bits = 0;
    for (std::size_t state = 0; state < enum_count<State>; ++state) {
      if (std::ranges::count(value, Name(enum_names<State>[state])) > 0) bits |= std::uint64_t{1} << state;
    }
    return static_cast<double>(bits);
  } else {
    return static_cast<double>(value);
  }
}

template <typename T>
void set_number(T& field, double value, const std::string& key) {
  // Far past every limit, and exact as a whole number.
  constexpr double largest = 1e15;
  if (!(std::abs(value) < largest)) refuse(TRACEUR_INVALID, key, " is not finite, or is far too large");
  if (!std::is_same_v<T, float> && (value != std::floor(value) || value < 0))
    refuse(TRACEUR_INVALID, key, " must be a whole number, 0 or more");
  if constexpr (std::is_same_v<T, StateNames>) {
    field = states_in(static_cast<std::uint64_t>(value), key);
  } else {
    field = static_cast<T>(std::is_same_v<T, int> ? std::min(value, 1e9) : value);
  }
}

// Calls `visit(key, setting, value)` with each.
void for_each_keyed(auto& tuning, const auto& visit) {
  for_each_settings(tuning, [&](auto& settings) {
    const auto table = table_of(settings);
    table.for_each([&](const auto& setting) {
      visit(std::string(table.key).append(".").append(setting.key), setting, settings.*setting.member);
    });
  });
}

void with_setting(auto& tuning, const char* wanted, const auto& visit) {
  needed(wanted, "a key");
  bool is_known = false;
  for_each_keyed(tuning, [&](const std::string& key, const auto&, auto& value) {
    if (key == wanted) visit(value);
    is_known = is_known || key == wanted;
  });
  if (!is_known) refuse(TRACEUR_INVALID, "no setting has the key \"", std::string(wanted) + "\"");
}

}  // namespace

traceur_tuning capi::tuning_out(const Tuning& ours) {
  traceur_tuning c{.off_in = static_cast<std::uint32_t>(number_of(ours.feet.off_in))};
  controller_fields(writing, c, ours.controller);
  foot_fields(writing, c, ours.feet);
  return c;
}

Tuning capi::tuning_in(const traceur_tuning* given, Tuning ours) {
  const traceur_tuning c = completed(given, default_tuning(1), "tuning");
  controller_fields(reading, c, ours.controller);
  foot_fields(reading, c, ours.feet);
  ours.moves = c.moves.bits != 0 ? defined<MoveTable>(c.moves.bits, "move table") : nullptr;
  ours.feet.off_in = states_in(c.off_in, "off_in");
  return ours;
}

traceur_status traceur_tuning_init(traceur_tuning* tuning, uint32_t size, float scale) {
  return initialise(tuning, size, [&] {
    taken(check_range("scale", in(scale, "scale"), 0.01F, 100, ""));
    return default_tuning(scale);
  });
}

traceur_status traceur_character_tune(traceur_character_id character, const traceur_tuning* tuning) {
  return with_character(
      character, [&](const Subject& it) { taken(it.world.tune(it.id, tuning_in(tuning, *it.view.wanted_tuning))); });
}

traceur_status traceur_get_settings(traceur_setting* items, uint32_t item_size, uint32_t capacity, uint32_t* count) {
  return guarded([&] {
    std::vector<traceur_setting> all;
    const Tuning presets;
    for_each_keyed(presets, [&]<typename T>(const std::string& key, const auto& setting, const T& value) {
      const traceur_setting_type type = std::is_same_v<T, float>  ? TRACEUR_SETTING_NUMBER
                                        : std::is_same_v<T, int>  ? TRACEUR_SETTING_COUNT
                                        : std::is_same_v<T, bool> ? TRACEUR_SETTING_SWITCH
                                                                  : TRACEUR_SETTING_STATES;
      all.push_back({text_out(key), text_out(setting.help), out(Name(setting.unit)), number_of(value), setting.low,
                     setting.high, type});
    });
    ListOutput{items, item_size, capacity, count}.put(all, std::identity{});
  });
}

traceur_status traceur_character_set_settings(traceur_character_id character, const char* const* keys,
                                              const double* values, uint32_t count) {
  return with_character(character, [&](const Subject& it) {
    constexpr std::size_t most = 1024;
    const std::span<const double> numbers = listed(values, count, most, "values");
    Tuning tuning = *it.view.wanted_tuning;
    std::size_t place = 0;
    for (const char* key : listed(keys, count, most, "keys")) {
      with_setting(tuning, key, [&](auto& value) { set_number(value, numbers[place++], key); });
    }
    const float height = it.view.wanted_tuning->controller.height;
    if (tuning.controller.height != height && validate(tuning.controller)) {
      const bool is_built_in =
          tuning.moves->rows == scaled(default_move_table(), height / ControllerSettings{}.height).rows;
      tuning.moves = is_built_in
                         ? nullptr
                         : std::make_shared<const MoveTable>(scaled(*tuning.moves, tuning.controller.height / height));
    }
    taken(it.world.tune(it.id, tuning));
  });
}

traceur_status traceur_character_get_setting(traceur_character_id character, const char* key, double* value) {
  return with_character(character, [&](const Subject& it) {
    with_setting(*it.view.wanted_tuning, key, [&](const auto& field) { needed(value, "value") = number_of(field); });
  });
}
