// A game's own movement modes, and how their callbacks are called.
#include "capi/modes.hpp"

using namespace traceur;
using namespace traceur::capi;

namespace {

// Threads start far apart and then count alone, since a shared counter would be contended on every tick.
std::uint64_t next_call_number() {
  thread_local std::uint64_t last = fresh_number();
  return ++last;
}

template <auto Callback>
auto call_back(ModeCallback callback, auto... arguments) {
  callback.id = {next_call_number()};
  const Scoped current(current_mode_callback(), &callback);
  return (callback.mode.def.*Callback)(callback.mode.def.user, callback.id, arguments...);
}

ModeCallback to_read(const ModeCall& call) { return {*static_cast<const OwnMode*>(call.user()), &call}; }
ModeCallback to_write(ModeCall& call) { return {*static_cast<const OwnMode*>(call.user()), &call, &call}; }

using Def = traceur_mode_def;

template <auto Callback>
void call_plain(ModeCall& call) {
  call_back<Callback>(to_write(call));
}

void call_leave(ModeCall& call, bool interrupted) { call_back<&Def::leave>(to_write(call), out(interrupted)); }
void call_landed(ModeCall& call, float fall) { call_back<&Def::landed>(to_write(call), fall); }
bool call_is_sound(const ModeCall& call, bool current) {
  return call_back<&Def::is_sound>(to_read(call), out(current)) != 0;
}

void call_carry(ModeCall& call, Shift& shift) {
  const traceur_shift c{out(shift.pivot), out(Vec3(shift.travel)), out(Quat(shift.rotation)), shift.yaw};
  call_back<&Def::carry>(to_write(call), &c);
}

void call_hold_back(ModeCall& call, Point start) {
  const traceur_point c = out(start);
  call_back<&Def::hold_back>(to_write(call), &c);
}

bool call_locks(const ModeCall& call, const Name& action) {
  const traceur_name c = out(action);
  return call_back<&Def::locks>(to_read(call), &c) != 0;
}

void call_pose(const ModeCall& call, ModePose& pose) {
  ModeCallback callback = to_read(call);
  callback.pose = &pose;
  call_back<&Def::pose>(callback);
}

void call_status(const ModeCall& call, ModeStatus& status) {
  ModeCallback callback = to_read(call);
  callback.status = &status;
  call_back<&Def::status>(callback);
}

void call_links(LinkSearch& search) {
  const traceur_box region{out(search.region.low), out(search.region.high)};
  call_back<&Def::links>({.mode = *static_cast<const OwnMode*>(search.user), .search = &search}, &region,
                         search.body->height, search.body->radius);
}

void flag_fields(const auto& each, auto& c, auto& ours) {
  each(TRACEUR_FIELD(riding), TRACEUR_FIELD(pushed), TRACEUR_FIELD(actions), TRACEUR_FIELD(hit_reactions),
       TRACEUR_FIELD(landing_roll), TRACEUR_FIELD(free_moving), TRACEUR_FIELD(overrides), TRACEUR_FIELD(by_name),
       TRACEUR_FIELD(own_events), TRACEUR_FIELD(simulated), TRACEUR_FIELD(forces), TRACEUR_FIELD(limp));
}

Def default_mode_def() {
  const ModeFlags ours;
  Def c{};
  flag_fields(writing, c, ours);
  return c;
}

MovementMode mode_in(OwnMode& own) {
  const Def& c = own.def;
  MovementMode ours{.name = in(c.name, "name"), .order = c.order, .memory = c.memory, .user = &own};
  flag_fields(reading, c, ours.flags);
  if (c.rule != nullptr) ours.rule = call_plain<&Def::rule>;
  if (c.enter != nullptr) ours.enter = call_plain<&Def::enter>;
  if (c.transition != nullptr) ours.transition = call_plain<&Def::transition>;
  if (c.step != nullptr) ours.step = call_plain<&Def::step>;
  if (c.leave != nullptr) ours.leave = call_leave;
  if (c.links != nullptr) ours.links = call_links;
  if (c.landed != nullptr) ours.landed = call_landed;
  if (c.carry != nullptr) ours.carry = call_carry;
  if (c.level_changed != nullptr) ours.level_changed = call_plain<&Def::level_changed>;
  if (c.no_room != nullptr) ours.no_room = call_plain<&Def::no_room>;
  if (c.hold_back != nullptr) ours.hold_back = call_hold_back;
  if (c.make_way != nullptr) ours.make_way = call_plain<&Def::make_way>;
  if (c.pose != nullptr) ours.pose = call_pose;
  if (c.status != nullptr) ours.status = call_status;
  if (c.locks != nullptr) ours.locks = call_locks;
  if (c.is_sound != nullptr) ours.is_sound = call_is_sound;
  return ours;
}

// The built-in modes' memory is not the game's to touch.
std::span<std::byte> memory_in(const Subject& it, const char* mode, const void* bytes, std::uint32_t count) {
  const Name name = in(mode, "mode");
  const auto own = std::ranges::find_if(it.home.modes, [&](const OwnMode& each) { return name == each.def.name.text; });
  if (own == it.home.modes.end()) refuse(TRACEUR_REFUSED, "the game has added no mode named ", name.view());
  check_list(bytes, count, own->def.memory, "bytes");
  return it.world.mode_memory(it.id, name).first(count);
}

}  // namespace

ModeCallback*& capi::current_mode_callback() {
  thread_local ModeCallback* callback = nullptr;
  return callback;
}

traceur_status traceur_mode_def_init(traceur_mode_def* def, uint32_t size) {
  return initialise(def, size, default_mode_def);
}

traceur_status traceur_world_add_mode(traceur_world_id world, const traceur_mode_def* def) {
  return with_world(world, [&](WorldObject& home) {
    std::forward_list<OwnMode> added{{completed(def, default_mode_def(), "def"), &home}};
    taken(home.world->add_mode(mode_in(added.front())));
    home.modes.splice_after(home.modes.before_begin(), added);
  });
}

traceur_status traceur_character_enter_mode(traceur_character_id character, const char* mode) {
  return with_character(character, [&](const Subject& it) { taken(it.world.enter_mode(it.id, in(mode, "mode"))); });
}

traceur_status traceur_character_get_mode_memory(traceur_character_id character, const char* mode, uint8_t* bytes,
                                                 uint32_t count) {
  return with_character(character, [&](const Subject& it) {
    std::ranges::copy(memory_in(it, mode, bytes, count), reinterpret_cast<std::byte*>(bytes));
  });
}

traceur_status traceur_character_set_mode_memory(traceur_character_id character, const char* mode, const uint8_t* bytes,
                                                 uint32_t count) {
  return with_character(character, [&](const Subject& it) {
    std::copy_n(reinterpret_cast<const std::byte*>(bytes), count, memory_in(it, mode, bytes, count).begin());
  });
}
