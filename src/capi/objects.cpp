#include "capi/objects.hpp"

#include <stdexcept>
#include <thread>

namespace traceur::capi {
namespace {

std::uint64_t mark_at(std::size_t item) { return Random(item).next(); }

}  // namespace

Gate::Pass::Pass(Gate& gate, Use use) : gate_(&gate), use_(use) {
  int users = gate.users_;
  do {
    if (use == Use::write ? users != 0 : users < 0) {
      refuse(TRACEUR_BUSY, std::string("the ") + gate.what_,
             " is in use, by another thread or by the call that this callback is in");
    }
  } while (!gate.users_.compare_exchange_weak(users, use == Use::write ? -1 : users + 1));
}

Gate::Pass::~Pass() {
  if (gate_ != nullptr) gate_->users_ += use_ == Use::write ? 1 : -1;
}

traceur_world_id& working_for() {
  thread_local traceur_world_id world{};
  return world;
}

CharacterId character_of(traceur_world_id world, traceur_character_id id, const char* name) {
  if (id.world.bits == 0 && id.generation == 0) return {};
  if (id.world.bits != world.bits) refuse(TRACEUR_STALE, name, " is a character of another world");
  return {id.index, id.generation};
}

void use_scene(traceur_scene_id id, Borrowed<SceneObject&> work) {
  const auto object = found<SceneObject>(id.bits, "scene");
  object->gate.admit(Gate::Use::read, [&] { work(*object); });
}

void use_level(traceur_scene_id id, Filter filter, Point place, Borrowed<const SceneObject&, Surroundings&> work) {
  use_scene(id, [&](SceneObject& object) {
    std::unique_lock lock(object.spare_mutex);
    if (object.spare_caches.empty()) object.spare_caches.emplace_back();
    TriangleCache cache = std::move(object.spare_caches.back());
    object.spare_caches.pop_back();
    lock.unlock();
    cache.clear();  // a body may have moved, which changes no revision
    Surroundings level(*object.scene, filter, place, cache, cache);
    work(object, level);
    lock.lock();
    object.spare_caches.push_back(std::move(cache));
  });
}

void use_world(traceur_world_id id, Borrowed<WorldObject&> work) {
  const auto home = found<WorldObject>(id.bits, "world");
  const Scoped current(working_for(), id);
  home->gate.admit(Gate::Use::write, [&] { home->scene->gate.admit(Gate::Use::read, [&] { work(*home); }); });
}

traceur_status with_world(traceur_world_id id, Borrowed<WorldObject&> work) noexcept {
  return guarded([&] { use_world(id, work); });
}

traceur_status with_character(traceur_character_id id, Borrowed<const Subject&> work) noexcept {
  return with_world(id.world, [&](WorldObject& home) {
    const CharacterId character{id.index, id.generation};
    const std::optional<CharacterView> view = home.world->character(character);
    if (!view) refuse_stale("character");
    work({home, *home.world, character, *view});
  });
}

Host::Host(const traceur_world_def& def, traceur_world_id world)
    : def_(def), world_(world), working_(def.worker_count) {}

void Host::lend_to(WorldDef& def) {
  if (def_.run_job != nullptr) def.tasks = this;
  if (def_.allocate != nullptr) def.allocator = this;
  if (def_.log != nullptr) def.logger = this;
}

void Host::run(std::size_t count, Task task, void* context) {
  if (count == 0) return;
  task_ = task;
  context_ = context;
  count_ = count;
  done_ = 0;
  covered_ = 0;
  const std::uint64_t serial = fresh_number();
  const auto close = [&] {
    open_ = 0;
    // A host that returned too early must not have workers left in a tick that goes on.
    while (callers_ > 0) std::this_thread::yield();
  };
  open_ = serial;
  try {
    def_.run_job(def_.user, {world_, serial}, static_cast<std::uint32_t>(count));
  } catch (...) {
    close();
    throw;
  }
  close();
  if (failure_) std::rethrow_exception(failure_);
  if (done_ != count || covered_ != mark_at(count) - mark_at(0)) {
    throw std::runtime_error("run_job must have each of its " + std::to_string(count) +
                             " items done once before it returns");
  }
}

void Host::run_part(std::uint64_t serial, std::uint32_t begin, std::uint32_t end, std::uint32_t worker) {
  struct Caller {
    explicit Caller(std::atomic<int>& all) : count(all) { ++count; }
    ~Caller() { --count; }
    std::atomic<int>& count;
  } const caller(callers_);
  if (serial == 0 || serial != open_) refuse_stale("job");
  if (begin > end || end > count_)
    refuse(TRACEUR_INVALID, "begin and end must be in order, and no more than the job's count");
  if (worker >= working_.size()) refuse_unknown(worker, def_.worker_count - 1, "worker");
  if (failed_) refuse(TRACEUR_BROKEN, "another part of the job has failed");
  if (working_[worker].exchange(true)) refuse(TRACEUR_BUSY, "another call has this worker");
  try {
    const Scoped current(working_for(), world_);
    if (begin < end) task_(context_, begin, end, worker);
  } catch (...) {
    if (!failed_.exchange(true)) failure_ = std::current_exception();
    throw;
  }
  done_ += end - begin;
  covered_ += mark_at(end) - mark_at(begin);
  working_[worker] = false;
}

void* Host::allocate(std::size_t size, std::size_t alignment) {
  void* memory = def_.allocate(def_.user, size, alignment);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void Host::deallocate(void* memory, std::size_t size, std::size_t alignment) {
  def_.deallocate(def_.user, memory, size, alignment);
}

void Host::log(LogLevel level, std::string_view message) {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): a Logger's message is followed by a zero byte.
  def_.log(def_.user, out(level), message.data());
}

}  // namespace traceur::capi
