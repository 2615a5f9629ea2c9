// Clips from arrays, baked as those of an animation set's files are.
#include "traceur/io/animations.hpp"

#include "capi/skeletons.hpp"
#include "import/clips/bake.hpp"
#include "import/clips/clip_file.hpp"
#include "traceur/timeline/curves.hpp"

using namespace traceur;
using namespace traceur::capi;

namespace {

constexpr std::size_t most_clips = 512;
constexpr std::size_t most_transforms = 50'000'000;
// Seconds: of all the clips together, and of the shortest.
constexpr float most_seconds = 1200;
constexpr float least_seconds = 0.05F;
// Metres.
constexpr float furthest_edge = 100;

traceur_clip_def default_clip() { return {.frame_rate = 30, .rate = 1}; }

const io::Slot* find_slot(const Name& name) {
  const auto slot = std::ranges::find(io::slots(), name, &io::Slot::name);
  return slot == io::slots().end() ? nullptr : &*slot;
}

io::Slot slot_in(const traceur_clip_def& c) {
  const Name name = in(c.name, "name");
  const Name like = in(c.like, "like");
  if (name.empty()) refuse(TRACEUR_REFUSED, "it has no name");
  if (const io::Slot* built_in = find_slot(name)) {
    if (!like.empty()) refuse(TRACEUR_REFUSED, "it is built in, and like is for a montage of your own");
    return *built_in;
  }
  const io::Slot* model = find_slot(like);
  if (!like.empty() && (model == nullptr || !model->montage))
    refuse(TRACEUR_REFUSED, "like names no slot that has a montage");
  io::Slot slot = model != nullptr ? *model : io::Slot{};
  slot.name = name;
  return slot;
}

// Seconds, before its rate is applied.
float length_in(const traceur_clip_def& c) {
  if (c.frame_count < 2) refuse(TRACEUR_REFUSED, "it needs 2 frames or more");
  return static_cast<float>(c.frame_count - 1) / within(c.frame_rate, 1, 1000, "frame_rate", "a second");
}

io::Take take_in(const traceur_clip_def& c, const JointHierarchy& rig) {
  const std::size_t joints = rig.nodes.size();
  const auto frames = listed(c.frames, std::uint64_t{c.frame_count} * joints, most_transforms, "frames");
  io::Take take{c.name.text, 0, length_in(c)};
  for (const int node : rig.nodes) take.tracks.push_back({node});
  io::NodeFrame given(joints + 1, glm::dmat4(1.0));
  for (std::size_t frame = 0; frame < c.frame_count; ++frame) {
    const double time = static_cast<double>(frame) / c.frame_rate;
    for (std::size_t joint = 0; joint < joints; ++joint) {
      io::Track& track = take.tracks[joint];
      glm::dmat4 local = given[track.node] = matrix_of(in(frames[frame * joints + joint], "a frame's joint"));
      if (c.in_model_space != 0) local = glm::inverse(given[rig.hierarchy.nodes[track.node].parent]) * local;
      track.positions.push_back({time, Vec3(local[3])});
      track.rotations.push_back({time, io::rotation_of(local)});
    }
  }
  return take;
}

io::Capture capture_in(const traceur_clip_def& c) {
  JointHierarchy rig = hierarchy_in(completed(c.rig, {}, "rig"));
  rig.hierarchy.takes.push_back(take_in(c, rig));
  io::Capture capture = importing([&] {
    return io::ClipFile(std::move(rig.hierarchy)).capture(0, {0, length_in(c)}, c.rate);
  });
  if (c.mirror != 0) capture = mirrored(std::move(capture));
  return c.reverse != 0 ? cut(capture, capture.length, 0) : capture;
}

template <typename Window>
std::vector<io::Recipe::Given<Window>> given_windows(const std::vector<Window>& windows) {
  std::vector<io::Recipe::Given<Window>> given;
  given.reserve(windows.size());
  for (const Window& window : windows) given.push_back({window, window.offset != Vec3(0.0F)});
  return given;
}

void read_timeline(const traceur_montage_def* given, io::Recipe& recipe) {
  const Montage timeline = montage_in(given);
  const traceur_montage_def c = completed(given, {}, "timeline");
  recipe.sections = timeline.sections;
  recipe.notifies = timeline.notifies;
  recipe.windows = timeline.windows;
  if (c.warps != nullptr) recipe.warps = given_windows(timeline.warps);
  if (c.holds != nullptr) recipe.holds = given_windows(timeline.holds);
}

io::Recipe recipe_in(const traceur_clip_def& c) {
  static_assert(static_cast<int>(io::RootSource::none) == TRACEUR_ROOT_NONE - TRACEUR_ROOT_BONE);
  if (c.root_motion > TRACEUR_ROOT_NONE) refuse_unknown(c.root_motion, TRACEUR_ROOT_NONE, "root_motion");
  if (c.mask > TRACEUR_MASK_UPPER_BODY) refuse_unknown(c.mask, TRACEUR_MASK_UPPER_BODY, "mask");
  io::Recipe recipe;
  if (c.root_motion != TRACEUR_ROOT_AUTOMATIC)
    recipe.root_motion = static_cast<io::RootSource>(c.root_motion - TRACEUR_ROOT_BONE);
  if (c.mask != TRACEUR_MASK_AUTOMATIC) recipe.upper_body = c.mask == TRACEUR_MASK_UPPER_BODY;
  if (c.has_turn != 0) recipe.turn = within(c.turn, -360, 360, "turn", "degrees");
  if (c.speed != 0) recipe.speed = within(c.speed, 0.1F, 100, "speed", "m/s");
  if (c.edge_height != 0 || c.edge_distance != 0) {
    recipe.edge = {within(c.edge_height, 0.1F, furthest_edge, "edge_height", "m"),
                   within(c.edge_distance, 0, furthest_edge, "edge_distance", "m")};
  }
  if (c.depth != 0) recipe.depth = within(c.depth, 0, furthest_edge, "depth", "m");
  if (c.timeline != nullptr) read_timeline(c.timeline, recipe);
  recipe.may_trim = c.timeline == nullptr && !recipe.edge;
  return recipe;
}

// `seconds` counts up those of the set.
void add_clip(const traceur_clip_def& c, const std::string& subject, float& seconds, Animations& set) {
  const io::Slot slot = slot_in(c);
  if (std::ranges::count(set.clips, slot.name, &Clip::name) > 0)
    refuse(TRACEUR_REFUSED, "an earlier clip has that name");
  const float length = length_in(c) / within(c.rate, 0.1F, 10, "rate");
  seconds += within(length, least_seconds, io::ClipFile::max_seconds, "its length", "s");
  within(seconds, 0, most_seconds, "the length of all the clips", "s");
  const io::Recipe recipe = recipe_in(c);
  Result<io::Baked> baked = io::bake(slot, capture_in(c), recipe);
  if (!baked) refuse(TRACEUR_REFUSED, "it ", baked.error().message);
  for (const std::string& warning : baked->warnings) set.warnings.emplace_back(subject).append("it ").append(warning);
  set.clips.push_back(std::move(baked->clip));
  if (baked->montage) set.montages.push_back(std::make_shared<const Montage>(std::move(*baked->montage)));
}

MontageRef baked_montage(const Animations& set, const Name& name) {
  const auto montage = std::ranges::find(set.montages, name, &Montage::name);
  return montage != set.montages.end() ? *montage : nullptr;
}

traceur_status with_set(traceur_animations_id id, const auto& work) {
  return guarded([&] { work(*defined<Animations>(id.bits, "animation set")); });
}

}  // namespace

traceur_status traceur_clip_def_init(traceur_clip_def* def, uint32_t size) {
  return initialise(def, size, default_clip);
}

traceur_status traceur_get_slots(traceur_name* items, uint32_t item_size, uint32_t capacity, uint32_t* count) {
  return guarded([&] {
    ListOutput{items, item_size, capacity, count}.put(io::slots(), [](const io::Slot& slot) { return out(slot.name); });
  });
}

traceur_status traceur_animations_create(const traceur_clip_def* clips, uint32_t count,
                                         traceur_animations_id* animations) {
  return guarded([&] {
    needed(animations, "animations");
    Animations set;
    float seconds = 0;
    for (const traceur_clip_def& c : completed_list(clips, count, most_clips, default_clip(), "clips")) {
      const std::string subject = "the clip " + io::excerpt(in(c.name, "a clip's name").view()) + ": ";
      try {
        add_clip(c, subject, seconds, set);
      } catch (const Fault& fault) {
        refuse(fault.status, subject, fault.message);
      }
    }
    taken(io::check_gait_order(set.clips));
    *animations = {define(std::make_shared<const Animations>(std::move(set)))};
  });
}

traceur_status traceur_animations_destroy(traceur_animations_id animations) {
  return undefine<Animations>(animations.bits, "animation set");
}

traceur_status traceur_animations_get_clips(traceur_animations_id animations, traceur_clip_view* items,
                                            uint32_t item_size, uint32_t capacity, uint32_t* count) {
  return with_set(animations, [&](const Animations& set) {
    ListOutput{items, item_size, capacity, count}.put(set.clips, [&](const Clip& clip) {
      const MontageRef montage = baked_montage(set, clip.name);
      const Vec3 travel = montage ? root_at(*montage, montage->length).position : Vec3(0.0F);
      return traceur_clip_view{out(clip.name),          clip.length,        out(clip.loops), out(clip.upper_body),
                               out(montage != nullptr), out(clip.velocity), out(travel)};
    });
  });
}

traceur_status traceur_animations_get_warnings(traceur_animations_id animations, traceur_text* items,
                                               uint32_t item_size, uint32_t capacity, uint32_t* count) {
  return with_set(animations, [&](const Animations& set) {
    ListOutput{items, item_size, capacity, count}.put(set.warnings, text_out);
  });
}

traceur_status traceur_animations_share_montage(traceur_animations_id animations, const char* name,
                                                traceur_montage_id* montage) {
  return with_set(animations, [&](const Animations& set) {
    needed(montage, "montage");
    const MontageRef baked = baked_montage(set, in(name, "name"));
    if (!baked) refuse(TRACEUR_REFUSED, "the animation set has no montage named ", io::excerpt(name));
    *montage = {define(baked)};
  });
}
