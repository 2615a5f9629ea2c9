using System;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif
using static Traceur.Native;

namespace Traceur {
  /// <summary>What a player wants, in the host's axes. The default runs nowhere.</summary>
  public struct Controls {
    /// <summary>In the world. The length of move, up to 1, is the share of the gait's speed.</summary>
    public Vector3 move, face;
    public bool walk, sprint, crouch, traverse, draw;
    /// <summary>True while the jump button is up, for a jump that is as high as it is held.</summary>
    public bool cutJump;
    /// <summary>Presses, which are kept until a tick has seen them.</summary>
    public bool jump, drop, attack, backstep;
    /// <summary>A press: the name of a weapon.</summary>
    public string equip;
    public Vector3? aim;
  }

  /// <summary>A character of a World, in the host's axes. Once it is removed, every call throws.</summary>
  public struct Character {
    [ThreadStatic] static Native.Transform[] joints;

    public Character(CharacterId id) { Id = id; }
    public CharacterId Id { get; }

    /// <summary>All of it, in the axes of Native.</summary>
    public CharacterView View {
      get {
        CharacterView view;
        Ensure(CharacterGet(Id, out view, Size<CharacterView>()));
        return view;
      }
    }
    public Vector3 Position => View.position.ToVector3();
    public Vector3 Velocity => View.velocity.ToVector3();
    /// <summary>Degrees about +Y: 0 faces +Z, and 90 faces +X.</summary>
    public float Yaw => Axes.Yaw(View.yaw);

    public bool Is(CharacterId other) =>
        other.world.bits == Id.world.bits && other.index == Id.index && other.generation == Id.generation;

    public void Set(Controls controls) {
      Native.Input input;
      Ensure(InputInit(out input, Size<Native.Input>()));
      input.move = controls.move.ToHeading();
      input.face = controls.face.ToHeading();
      input.gait = controls.sprint ? Gait.Sprint : controls.walk ? Gait.Walk : Gait.Run;
      input.crouch = controls.crouch;
      input.traverse = controls.traverse;
      input.draw = controls.draw;
      input.cutJump = controls.cutJump;
      input.jump = controls.jump;
      input.drop = controls.drop;
      input.attack = controls.attack;
      input.backstep = controls.backstep;
      input.equip = controls.equip;
      input.hasAim = controls.aim.HasValue;
      input.aim = controls.aim.GetValueOrDefault().ToPoint();
      Ensure(CharacterSetInput(Id, ref input));
    }

    public void Remove() => Ensure(CharacterRemove(Id));
    public void Launch(Vector3 velocity) => Ensure(CharacterLaunch(Id, velocity.ToVec3()));
    public void AddImpulse(Vector3 change) => Ensure(CharacterAddImpulse(Id, change.ToVec3()));

    /// <summary>Makes it a ragdoll, and adds to its velocity. It gets up once it has come to rest.</summary>
    public void KnockDown(Vector3 change = default(Vector3)) => Ensure(CharacterKnockDown(Id, change.ToVec3()));
    public void SetExternalVelocity(Vector3 velocity) => Ensure(CharacterSetExternalVelocity(Id, velocity.ToVec3()));
    public void Teleport(Vector3 position, float yaw) =>
        Ensure(CharacterTeleport(Id, position.ToPoint(), Axes.Yaw(yaw)));

    public void Hurt(float amount, Character attacker = default(Character), Vector3 push = default(Vector3)) {
      Damage damage;
      Ensure(DamageInit(out damage, Size<Damage>()));
      damage.amount = amount;
      damage.attacker = attacker.Id;
      damage.push = push.ToVec3();
      Ensure(CharacterDamage(Id, ref damage));
    }

    public void GoTo(Vector3 place) {
      Goal goal;
      Ensure(GoalInit(out goal, Size<Goal>()));
      goal.place = place.ToPoint();
      Ensure(CharacterGoTo(Id, ref goal));
    }

    /// <summary>Builds its navmesh everywhere, so that nobody like it waits for that.</summary>
    public void BuildNavigation() => Ensure(CharacterBuildNavigation(Id, null));

    /// <summary>That navmesh and its links, to ship with the level.</summary>
    public byte[] SaveNavigation() {
      ulong size;
      Ensure(CharacterSaveNavigation(Id, null, null, 0, out size));
      var bytes = new byte[size];
      Ensure(CharacterSaveNavigation(Id, null, bytes, size, out size));
      return bytes;
    }

    /// <summary>It throws if the character or the level differs.</summary>
    public void LoadNavigation(byte[] bytes) => Ensure(CharacterLoadNavigation(Id, bytes, (ulong)bytes.Length));

    /// <summary>With null, the game drives it again.</summary>
    public void SetBehavior(BehaviorTree tree, params Vector3[] patrol) {
      Behavior behavior;
      Ensure(BehaviorInit(out behavior, Size<Behavior>()));
      if (tree != null) behavior.tree = tree.Id;
      using (var pins = new Pins()) {
        behavior.patrol = pins.Pin(Array.ConvertAll(patrol, Axes.ToPoint));
        behavior.patrolCount = (uint)patrol.Length;
        Ensure(CharacterSetBehavior(Id, ref behavior));
      }
    }

    /// <summary>The move that traverse would start now, or null; and then why not, if it could start any.</summary>
    public Move? Preview(out string refusal) {
      Native.Preview preview;
      Ensure(CharacterPreview(Id, out preview, Size<Native.Preview>()));
      refusal = null;
      if (preview.hasMove) return preview.move;
      if (!preview.ready) return null;
      // The message gives its place in the host's axes.
      if (Axes.Mirrored) preview.refusal.place.x = -preview.refusal.place.x;
      Text text;
      Ensure(RefusalDescribe(ref preview.refusal, out text));
      refusal = text.ToString();
      return null;
    }

    /// <summary>Poses it from now on; with no rig, as the mannequin.</summary>
    public void SetPosing(bool posed, Rig rig = null) =>
        Ensure(CharacterSetPosing(Id, posed, rig?.Id ?? default(RigId)));

    /// <summary>A level of detail: poses in a second, from 10 up; or 0 for every tick.</summary>
    public void SetPoseRate(float rate) => Ensure(CharacterSetPoseRate(Id, rate));

    /// <summary>Each joint in the world: those of the rig, or with none, one for each Bone.</summary>
    public void GetJoints(Vector3[] positions, Quaternion[] rotations, Rig rig = null) {
      uint count, capacity = (uint)Math.Min(positions.Length, rotations.Length);
      if (joints == null || joints.Length < capacity) joints = new Native.Transform[capacity];
      Native.Pose pose;
      Ensure(CharacterGetPose(Id, out pose, Size<Native.Pose>()));
      Ensure(CharacterGetJoints(Id, rig?.Id ?? default(RigId), joints, Size<Native.Transform>(), capacity, out count));
      for (int i = 0; i < Math.Min(count, capacity); ++i) {
        positions[i] = pose.origin.ToVector3() + joints[i].position.ToVector3();
        rotations[i] = joints[i].rotation.ToQuaternion();
      }
    }
  }
}
