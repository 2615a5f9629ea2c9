// Scenes and worlds, and how a call takes hold of one.
#pragma once

#include <atomic>
#include <forward_list>
#include <mutex>
#include <optional>

#include "capi/fields.hpp"
#include "traceur/backends/mesh_scene.hpp"

namespace traceur::capi {

/// Lets in any number of readers, or one writer. It refuses the rest and never waits, so a callback cannot deadlock.
class Gate {
 public:
  enum class Use : std::uint8_t { read, write };

  class Pass {
   public:
    Pass(Gate& gate, Use use);
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    ~Pass();
    /// For a writer: nobody is let in again.
    void shut() { gate_ = nullptr; }

   private:
    Gate* gate_;
    Use use_;
  };

  explicit Gate(const char* what) : what_(what) {}

  /// Runs `work` under a pass. The core is built without exceptions, so one that goes through it leaves its work half
  /// done, and nothing may touch that again.
  template <typename Work>
  void admit(Use use, const Work& work) {
    const Pass pass(*this, use);
    if (broken_)
      refuse(TRACEUR_BROKEN, std::string("the ") + what_, " was broken by an earlier call, and can only be destroyed");
    try {
      work();
    } catch (const Fault&) {
      throw;
    } catch (...) {
      if (use == Use::write) broken_ = true;
      throw;
    }
  }

 private:
  const char* what_;
  /// Readers, or -1 for a writer.
  std::atomic<int> users_{0};
  bool broken_ = false;
};

/// Stands in for a lambda, so that the code round it is compiled once.
template <typename... Arguments>
class Borrowed {
 public:
  template <typename Work>
  Borrowed(const Work& work)
      : work_(&work),
        call_([](const void* it, Arguments... arguments) { (*static_cast<const Work*>(it))(arguments...); }) {}
  void operator()(Arguments... arguments) const { call_(work_, arguments...); }

 private:
  const void* work_;
  void (*call_)(const void*, Arguments...);
};

/// A helper with a state of its own, such as a camera.
template <typename T>
struct Instance final : Object {
  explicit Instance(const char* what, T made) : gate(what), value(std::move(made)) {}
  Gate gate;
  T value;
};

template <typename T>
std::uint64_t instantiate(const char* what, T value) {
  const std::uint64_t id = fresh_number();
  enrol(id, std::make_shared<Instance<T>>(what, std::move(value)));
  return id;
}

template <typename T>
traceur_status with_instance(std::uint64_t id, const char* what, std::type_identity_t<Borrowed<T&>> work) noexcept {
  return guarded([&] {
    const auto instance = found<Instance<T>>(id, what);
    instance->gate.admit(Gate::Use::write, [&] { work(instance->value); });
  });
}

inline traceur_body_id body_out(traceur_scene_id scene, BodyId body) {
  return body ? traceur_body_id{scene, body.index, body.generation} : traceur_body_id{};
}

struct SceneObject final : Object {
  traceur_scene_id id{};
  Gate gate{"scene"};
  std::atomic<int> worlds{0};
  /// Owns one of the next two.
  std::shared_ptr<Scene> scene;
  MeshScene* mesh = nullptr;
  class CallbackScene* host = nullptr;
  /// For queries outside a world: as many as have ever run at once.
  std::vector<TriangleCache> spare_caches;
  std::mutex spare_mutex;

  traceur_body_id out(BodyId body) const { return body_out(id, body); }
};

/// The host's callbacks, as the core takes them.
class Host final : public TaskRunner, public Allocator, public Logger {
 public:
  Host(const traceur_world_def& def, traceur_world_id world);

  /// Points `def` at those that the host gave.
  void lend_to(WorldDef& def);
  void run_part(std::uint64_t serial, std::uint32_t begin, std::uint32_t end, std::uint32_t worker);

  std::size_t worker_count() const override { return def_.worker_count; }
  void run(std::size_t count, Task task, void* context) override;
  void* allocate(std::size_t size, std::size_t alignment) override;
  void deallocate(void* memory, std::size_t size, std::size_t alignment) override;
  void log(LogLevel level, std::string_view message) override;

 private:
  traceur_world_def def_;
  traceur_world_id world_;
  std::vector<std::atomic<bool>> working_;
  /// The job under way. `open_` is its serial, or 0.
  Task task_ = nullptr;
  void* context_ = nullptr;
  std::size_t count_ = 0;
  std::atomic<std::uint64_t> open_{0};
  std::atomic<std::size_t> done_{0};
  /// A hash of each batch's end, less one of its beginning. They cancel only if the batches meet end to end.
  std::atomic<std::uint64_t> covered_{0};
  std::atomic<int> callers_{0};
  std::atomic<bool> failed_{false};
  std::exception_ptr failure_;
};

/// The world that this thread is working for, so that a game's node can name characters.
traceur_world_id& working_for();

template <typename Id, typename Tag>
Id id_out(traceur_world_id world, Handle<Tag> handle) {
  return handle ? Id{world, handle.index, handle.generation} : Id{};
}

/// No id is allowed, and so is one whose character has gone.
CharacterId character_of(traceur_world_id world, traceur_character_id id, const char* name);

struct BoundRig;
struct WorldObject;

/// A game's own mode, as MovementMode::user.
struct OwnMode {
  traceur_mode_def def;
  const WorldObject* home;
};

struct WorldObject final : Object {
  WorldObject(traceur_world_id own, const traceur_world_def& def) : id(own), host(def, own) {}

  traceur_world_id id;
  Gate gate{"world"};
  std::shared_ptr<SceneObject> scene;
  Host host;
  /// One that was replaced stays, since navigation may still hold it.
  std::forward_list<OwnMode> modes;
  std::optional<World> world;
  std::vector<PathKind> path_kinds = default_path_kinds();
  /// By a character's index: the rig that it was last posed as.
  std::vector<std::shared_ptr<const BoundRig>> rigs;
  DebugDraw drawing;
  /// Kept so that reading a rig's pose, and setting many inputs, allocate only once.
  std::vector<Input> inputs;
  std::vector<Transform> joints;

  traceur_body_id out(BodyId body) const { return scene->out(body); }
  BodyId body_in(traceur_body_id body) const {
    if (body.generation == 0) return {};
    if (body.scene.bits != scene->id.bits) refuse(TRACEUR_STALE, "the body is of another scene");
    return {body.index, body.generation};
  }
  traceur_character_id out(CharacterId character) const { return id_out<traceur_character_id>(id, character); }
  traceur_path_id out(PathId path) const { return id_out<traceur_path_id>(id, path); }
  traceur_volume_id out(VolumeId volume) const { return id_out<traceur_volume_id>(id, volume); }
};

/// A character that exists, and the world that it is in.
struct Subject {
  WorldObject& home;
  World& world;
  CharacterId id;
  CharacterView view;
};

/// These three throw, for a call that holds something else too.
void use_scene(traceur_scene_id id, Borrowed<SceneObject&> work);
/// With the level round `place`.
void use_level(traceur_scene_id id, Filter filter, Point place, Borrowed<const SceneObject&, Surroundings&> work);
void use_world(traceur_world_id id, Borrowed<WorldObject&> work);

traceur_status with_world(traceur_world_id id, Borrowed<WorldObject&> work) noexcept;
traceur_status with_character(traceur_character_id id, Borrowed<const Subject&> work) noexcept;

// What more than one file converts.
traceur_character_view view_out(const WorldObject& home, const CharacterView& view);
traceur_preview preview_out(const SceneObject& scene, const Decision& decision);
traceur_hit hit_out(const SceneObject& scene, const Surroundings& level, const std::optional<Hit>& hit);
/// In the level's own coordinates.
Capsule local_capsule(const Surroundings& level, const WorldCapsule& capsule);

}  // namespace traceur::capi
