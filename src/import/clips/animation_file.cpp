// Reads an animation set.
#include <fmt/format.h>

#include <algorithm>
#include <list>

#include "import/clips/clip_file.hpp"
#include "import/clips/recipe_tables.hpp"
#include "import/model.hpp"
#include "import/rig/rig_file.hpp"
#include "traceur/io/animations.hpp"

namespace traceur {
namespace io {
namespace {

constexpr std::size_t max_own = 256;
constexpr std::size_t max_parts = 8;
// Seconds: of all the clips of a set together, and of the shortest cut.
constexpr float max_seconds = 1200;
constexpr float shortest_cut = 0.05F;
// Seconds in which one clip of a list blends into the next.
constexpr float seam_time = 0.1F;

class SetReader {
 public:
  explicit SetReader(const Value& root) : root_(root) { set_.files.push_back(root.file()); }

  Animations read() {
    Words keys{"version", "file", "own"};
    for (const Slot& slot : slots()) keys.push_back(slot.name.view());
    root_.allow_keys(keys);
    for (const Slot& slot : slots()) {
      if (const Value* entry = root_.find(slot.name.view())) add(*entry, slot, {});
    }
    if (const Value* own = root_.find("own")) {
      for (const Value& entry : own->tables(max_own)) add(entry, own_slot(entry), {"name", "like"});
    }
    root_.refuse_if_failed(check_gait_order(set_.clips));
    return std::move(set_);
  }

 private:
  Slot own_slot(const Value& entry) const {
    const Value& name = entry.require("name", "a montage of your own");
    Slot slot;
    if (const Value* like = entry.find("like")) {
      std::vector<const Slot*> kinds;
      Words names;
      for (const Slot& other : slots()) {
        if (!other.montage) continue;
        kinds.push_back(&other);
        names.push_back(other.name.view());
      }
      slot = *kinds[like->choice(names)];
    }
    slot.name = read_name(name);
    if (std::ranges::count(slots(), slot.name, &Slot::name) > 0) {
      name.refuse(fmt::format("{0} is built in; to replace it, write a table [{0}]", slot.name.view()));
    }
    if (std::ranges::count(set_.clips, slot.name, &Clip::name) > 0) {
      name.refuse(fmt::format("duplicate name {}: an earlier montage has it too", excerpt(slot.name.view())));
    }
    return slot;
  }

  static const Value* key_of(const Value& entry, std::string_view key) {
    return entry.is_table() ? entry.find(key) : nullptr;
  }

  const ClipFile& file_for(const Value& entry, const Slot& slot) {
    const Value* own = key_of(entry, "file");
    const Value* named = own != nullptr ? own : root_.find("file");
    if (named == nullptr) {
      entry.refuse(fmt::format("{} needs a file; give one here, or at the top for every clip", slot.name.view()));
    }
    const RigFile source = read_rig(*named);
    const auto known = std::ranges::find(files_, source, &Opened::first);
    if (known != files_.end()) return known->second;
    if (named->is_text() && named->path() != source.file) set_.files.push_back(named->path());
    set_.files.push_back(source.file);
    try {
      return files_.emplace_back(source, ClipFile(rig_hierarchy(read_model(source.file)), source.map)).second;
    } catch (const BadInput& bad) {
      named->refuse(bad.message);
    }
  }

  static std::size_t find_take(const ClipFile& file, const Value& name) {
    const std::vector<Take>& takes = file.hierarchy().takes;
    const Words names(file.names().begin(), file.names().end());
    const std::string& text = name.text(1024);
    const auto in_full = std::ranges::find(takes, text, &Take::name);
    const bool is_short = std::ranges::count(names, text) > 0;
    return in_full != takes.end() && !is_short ? static_cast<std::size_t>(in_full - takes.begin()) : name.choice(names);
  }

  static std::vector<std::size_t> takes_for(const ClipFile& file, const Value& entry, const Slot& slot) {
    const Value* clip = entry.is_text() ? &entry : entry.find("clip");
    if (clip == nullptr && file.names().size() == 1) return {0};
    if (clip == nullptr) {
      entry.refuse(fmt::format("{} needs the key \"clip\", since the file has {}, from {} to {}", slot.name.view(),
                               file.names().size(), excerpt(file.names().front()), excerpt(file.names().back())));
    }
    if (clip->is_text()) return {find_take(file, *clip)};
    std::vector<std::size_t> takes;
    for (const Value& name : clip->list_up_to(max_parts)) takes.push_back(find_take(file, name));
    if (takes.empty()) clip->refuse("clip names no clip");
    return takes;
  }

  // The seconds that `from` and `to` choose from `whole`.
  static Vec2 read_cut(const Value& entry, Vec2 whole) {
    const Excerpt all{whole.x, whole.y, whole.y - whole.x};
    const Value* from = key_of(entry, "from");
    const Value* to = key_of(entry, "to");
    if (from == nullptr && to == nullptr) return whole;
    // A reference pose at the start is passed over, even when the user counts from 0.
    const bool from_start = from == nullptr || from->single(0, unlimited, "s") <= whole.x;
    const Vec2 part{from_start ? whole.x : whole.x + all.read_time(*from),
                    to == nullptr ? whole.y : whole.x + all.read_time(*to)};
    if (!(part.y - part.x >= shortest_cut)) {
      (to != nullptr ? to : from)
          ->refuse(
              fmt::format("to must be {} s or more after from; reverse = true plays a clip backward", shortest_cut));
    }
    return part;
  }

  Capture capture(const Value& entry, const ClipFile& file, std::size_t take, Vec2 stretch, float rate) {
    const float length = (stretch.y - stretch.x) / rate;
    seconds_ += length;
    if (length > ClipFile::max_seconds || seconds_ > max_seconds) {
      entry.refuse(fmt::format("a clip may last {} s, and a set {} s in all; cut it with from and to",
                               ClipFile::max_seconds, max_seconds));
    }
    return file.capture(take, stretch, rate);
  }

  // The times of a list of clips run on from one to the next.
  Capture capture_list(const Value& entry, const ClipFile& file, std::span<const std::size_t> takes, float rate,
                       std::vector<float>& seams) {
    Capture all = capture(entry, file, takes[0], file.span(takes[0]), rate);
    for (const std::size_t take : takes.subspan(1)) {
      Capture next = capture(entry, file, take, file.span(take), rate);
      // Clips that were made in place differ a little at a seam, and must not wander by that much.
      const Vec3 apart = all.frames.back().pelvis - next.frames.front().pelvis;
      if (glm::length(flat(apart)) > 0.25F) shift(next, flat(apart));
      seams.push_back(all.length);
      all = joined(std::move(all), next, seam_time);
    }
    return all;
  }

  void add(const Value& entry, const Slot& slot, Words keys) {
    if (!entry.is_text()) {
      keys.insert(keys.end(), {"clip", "file", "from", "to", "rate", "reverse", "mirror"});
      std::ranges::copy(recipe_keys(slot), std::back_inserter(keys));
      refuse_stray_slots(entry);
      entry.allow_keys(keys);
    }
    const auto flag = [&](std::string_view key) { return key_of(entry, key) != nullptr && entry.find(key)->boolean(); };
    const ClipFile& file = file_for(entry, slot);
    const std::vector<std::size_t> takes = takes_for(file, entry, slot);
    const float rate = key_of(entry, "rate") != nullptr ? entry.find("rate")->single(0.1F, 10) : 1.0F;
    std::vector<float> seams;
    Capture motion = takes.size() > 1 ? capture_list(entry, file, takes, rate, seams) : Capture{};
    const Vec2 part = read_cut(entry, takes.size() > 1 ? Vec2(0, motion.length * rate) : file.span(takes[0]));
    motion = takes.size() > 1 ? cut(motion, part.x / rate, part.y / rate) : capture(entry, file, takes[0], part, rate);
    if (flag("mirror")) motion = mirrored(std::move(motion));
    if (flag("reverse")) motion = cut(motion, motion.length, 0);

    const Excerpt played{flag("reverse") ? part.y : part.x, flag("reverse") ? part.x : part.y, motion.length};
    Recipe recipe = read_recipe(entry, slot, played);
    for (const float seam : seams)
      recipe.seams.push_back((seam * rate - played.from) / (played.to - played.from) * played.length);
    Result<Baked> baked = bake(slot, std::move(motion), recipe);
    const std::string subject = fmt::format("{}: the clip {} ", slot.name.view(), excerpt(file.names()[takes[0]]));
    if (!baked) entry.refuse(subject + baked.error().message);
    for (const std::string& warning : baked->warnings)
      set_.warnings.push_back(located(entry.file(), entry.line(), subject + warning));
    set_.clips.push_back(std::move(baked->clip));
    if (baked->montage) set_.montages.push_back(std::make_shared<const Montage>(std::move(*baked->montage)));
  }

  // In TOML, a key below a [table] belongs to that table.
  static void refuse_stray_slots(const Value& entry) {
    for (const Slot& slot : entry.is_table() ? slots() : std::span<const Slot>()) {
      if (const Value* stray = entry.find(slot.name.view())) {
        stray->refuse(fmt::format("{} belongs at the top of the file, above the first [table]", slot.name.view()));
      }
    }
  }

  const Value& root_;
  Animations set_;
  using Opened = std::pair<RigFile, ClipFile>;
  std::list<Opened> files_;
  float seconds_ = 0;
};

}  // namespace
}  // namespace io

Result<Animations> load_animations(const std::filesystem::path& file) {
  return io::guarded(file, [&] {
    const std::string extension = io::lower_case(file.extension().string());
    if (std::ranges::count(io::Words{".gltf", ".glb", ".vrm", ".fbx", ".bvh"}, extension) > 0) {
      io::refuse(file, 0,
                 "an animation set is a TOML file that names clips; \"traceur inspect FILE --write-animations "
                 "SET.toml\" writes one");
    }
    const io::Value root = io::Value::read(file);
    return io::SetReader(root).read();
  });
}

}  // namespace traceur
