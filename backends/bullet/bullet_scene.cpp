#include "traceur/backends/bullet_scene.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "bullet/bullet_shapes.hpp"

namespace traceur {
namespace {

BodyPlacement placement_of(const btCollisionObject& object) {
  const btTransform& transform = object.getWorldTransform();
  const btQuaternion turn = transform.getRotation();
  return {from_bullet(transform.getOrigin()), Quat(glm::dquat(turn.w(), turn.x(), turn.y(), turn.z()))};
}

// Kilograms; 0 unless it is dynamic.
float mass_of(const btCollisionObject& object) {
  const btRigidBody* body = btRigidBody::upcast(&object);
  if (body == nullptr || body->isStaticOrKinematicObject() || body->getInvMass() <= 0) return 0;
  return static_cast<float>(1 / body->getInvMass());
}

}  // namespace

struct BulletScene::State {
  /// Bullet has no ids, so each object that is met gets one.
  struct Slot {
    btCollisionObject* object = nullptr;
    /// Of its broad-phase proxy. It tells a new object from an old one that had the same address.
    int serial = 0;
    std::uint32_t generation = 0;
    bool seen = false;
  };

  BodyId enrol(btCollisionObject& object) {
    const auto [found, is_new] = indices.try_emplace(&object, static_cast<std::uint32_t>(slots.size()));
    if (is_new && vacancies.empty()) {
      slots.emplace_back();
    } else if (is_new) {
      found->second = vacancies.back();
      vacancies.pop_back();
    }
    Slot& slot = slots[found->second];
    const int serial = object.getBroadphaseHandle()->getUid();
    if (is_new || slot.serial != serial) slot = {&object, serial, slot.generation + 1};
    slot.seen = true;
    return {found->second, slot.generation};
  }

  void forget_the_unseen() {
    for (std::uint32_t index = 0; index < slots.size(); ++index) {
      Slot& slot = slots[index];
      if (std::exchange(slot.seen, false) || slot.object == nullptr) continue;
      indices.erase(std::exchange(slot.object, nullptr));
      vacancies.push_back(index);
    }
  }

  void look_at(btCollisionObject& object) {
    const btBroadphaseProxy* proxy = object.getBroadphaseHandle();
    if (!object.hasContactResponse() || proxy == nullptr || object.getCollisionShape() == nullptr) return;
    const bool meets = (proxy->m_collisionFilterMask & def.character_group) != 0;
    BodyTraits traits{meets ? static_cast<std::uint32_t>(proxy->m_collisionFilterGroup) : 0};
    if (def.describe) def.describe(object, traits);
    if (traits.layers == 0) return;
    // Bodies that share a shape are usually added together.
    const btCollisionShape* shape = object.getCollisionShape();
    const bool same = !sightings.empty() && sightings.back().shape.first == shape;
    sightings.push_back({enrol(object), same ? sightings.back().shape : key_of(*shape), placement_of(object), traits,
                         object.isKinematicObject() || !object.isStaticObject(),
                         traits.pushable ? mass_of(object) : 0});
  }

  btCollisionWorld& world;
  BulletSceneDef def;
  std::vector<Slot> slots;
  std::vector<std::uint32_t> vacancies;
  std::unordered_map<const btCollisionObject*, std::uint32_t> indices;
  std::vector<Sighting> sightings;
};

BulletScene::BulletScene(btCollisionWorld& world, BulletSceneDef def)
    : HostScene(def.axes), state_(std::make_unique<State>(State{world, std::move(def)})) {}
BulletScene::~BulletScene() = default;

Result<> BulletScene::sync() {
  const double reach = state_->def.plane_reach;
  if (!(reach >= 1 && reach <= 1e6)) return fail("plane_reach must be from 1 to 1000000 m");
  state_->sightings.clear();
  btCollisionObjectArray& objects = state_->world.getCollisionObjectArray();
  for (int i = 0; i < objects.size(); ++i) state_->look_at(*objects[i]);
  state_->forget_the_unseen();
  return bodies_->update(state_->sightings, [reach](const void* shape, Geometry& geometry) {
    read_shape(*static_cast<const btCollisionShape*>(shape), reach, geometry);
  });
}

void BulletScene::sync_motion() {
  for (const MovableBody& body : bodies_->movable()) bodies_->move(body.id, placement_of(*object_of(body.id)));
}

void BulletScene::reshaped(const btCollisionObject& object) { bodies_->reshaped(id_of(object)); }

void BulletScene::apply(std::span<const Push> pushes) {
  for (const Push& wanted : pushes) {
    btCollisionObject* object = object_of(wanted.body);
    if (object == nullptr || mass_of(*object) == 0) continue;
    btRigidBody& body = *btRigidBody::upcast(object);
    const btVector3 centre = body.getCenterOfMassPosition();
    const HostPush own = bodies_->in_host_axes(wanted, from_bullet(centre));
    const btVector3 arm = to_bullet(own.lever);
    const btVector3 turn = arm.cross(to_bullet(own.push.direction));
    const btScalar give = body.getInvMass() + turn.dot(body.getInvInertiaTensorWorld() * turn);
    const Vec3 impulse = own.impulse(mass_of(body), from_bullet(body.getLinearVelocity()), static_cast<float>(1 / give),
                                     from_bullet(body.getVelocityInLocalPoint(arm)));
    if (impulse == Vec3(0.0F)) continue;
    body.activate();
    body.applyImpulse(to_bullet(impulse), arm);
  }
}

BodyId BulletScene::id_of(const btCollisionObject& object) const {
  const auto found = state_->indices.find(&object);
  return found == state_->indices.end() ? BodyId{} : BodyId{found->second, state_->slots[found->second].generation};
}

btCollisionObject* BulletScene::object_of(BodyId id) const {
  const bool known = id.index < state_->slots.size() && state_->slots[id.index].generation == id.generation;
  return known ? state_->slots[id.index].object : nullptr;
}

bool BulletScene::is_thread_safe() const { return state_->def.thread_safe; }

}  // namespace traceur
