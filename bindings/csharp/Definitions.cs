// What any number of characters and worlds may share. One that is disposed of lives on while it is in use.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif
using static Traceur.Native;

namespace Traceur {
  public static class Weapons {
    static readonly Dictionary<WeaponKind, WeaponId> made = new Dictionary<WeaponKind, WeaponId>();

    /// <summary>The "sword", the "bow" or the "warp". Each is made once, and kept.</summary>
    public static WeaponId BuiltIn(WeaponKind kind) {
      lock (made) {
        WeaponId weapon;
        if (made.TryGetValue(kind, out weapon)) return weapon;
        WeaponDef def;
        Ensure(WeaponDefInit(out def, Size<WeaponDef>(), kind));
        Ensure(WeaponCreate(ref def, out weapon));
        return made[kind] = weapon;
      }
    }
  }

  /// <summary>One joint of a model that stands upright on the origin and faces +Z, in the host's axes.</summary>
  public struct RigJoint {
    /// <summary>An earlier joint, or -1.</summary>
    public int parent;
    public Bone? bone;
    /// <summary>In the model's space, not the parent's.</summary>
    public Vector3 position;
    public Quaternion rotation;
  }

  /// <summary>A game's own skeleton, with every built-in motion fitted to it.</summary>
  public sealed class Rig : IDisposable {
    readonly RigId id;
    bool disposed;

    public Rig(RigJoint[] joints) {
      RigDef def;
      Ensure(RigDefInit(out def, Size<RigDef>()));
      using (var pins = new Pins()) {
        def.joints = pins.Pin(Array.ConvertAll(joints, joint => new Native.Joint {
          parent = joint.parent,
          bone = (int?)joint.bone ?? -1,
          bind = new Native.Transform { position = joint.position.ToVec3(), rotation = joint.rotation.ToQuat() }
        }));
        def.jointCount = (uint)joints.Length;
        Ensure(RigCreate(ref def, out id));
      }
    }

    public RigId Id => id;

    public void Dispose() {
      if (!disposed) Ensure(RigDestroy(id));
      disposed = true;
    }
  }

  /// <summary>A game's own task. With several threads, it may be called on any of them.</summary>
  public sealed class TreeTask {
    static readonly NodeFn tick = Tick;

    readonly string name;
    readonly Func<CallId, NodeStatus> work;
    readonly KeyValuePair<string, Native.ValueType>[] ports;
    // A world may call it long after its tree is disposed of, so it is never freed.
    readonly GCHandle self;

    /// <summary>The work reads its ports, and drives its character, with Native.CallGetPort and its kin.</summary>
    public TreeTask(string name, Func<CallId, NodeStatus> work, params KeyValuePair<string, Native.ValueType>[] ports) {
      this.name = name;
      this.work = work;
      this.ports = ports;
      self = GCHandle.Alloc(this);
    }

    internal NodeKind ToKind(Pins pins) {
      NodeKind kind;
      Ensure(NodeKindInit(out kind, Size<NodeKind>()));
      kind.name = pins.Pin(name);
      kind.ports = pins.Pin(Array.ConvertAll(
          ports, port => new Port { name = pins.Pin(port.Key), type = port.Value, direction = Direction.Input }));
      kind.portCount = (uint)ports.Length;
      kind.user = GCHandle.ToIntPtr(self);
      kind.tick = Marshal.GetFunctionPointerForDelegate(tick);
      return kind;
    }

    [AOT.MonoPInvokeCallback(typeof(NodeFn))]
    static NodeStatus Tick(IntPtr user, CallId call) {
      try {
        return ((TreeTask)GCHandle.FromIntPtr(user).Target).work(call);
      } catch (Exception exception) {
        CallView view;
        CallGet(call, out view, Size<CallView>());
        World.Find(view.self.world)?.callbackException.Keep(exception);
        return NodeStatus.Failure;
      }
    }
  }

  public sealed class BehaviorTree : IDisposable {
    readonly TreeId id;
    bool disposed;

    BehaviorTree(string builtIn, string xml, TreeTask[] tasks) {
      TreeDef def;
      Ensure(TreeDefInit(out def, Size<TreeDef>()));
      using (var pins = new Pins()) {
        def.builtIn = pins.Pin(builtIn);
        def.xml = pins.Pin(xml);
        def.kinds = pins.Pin(Array.ConvertAll(tasks, task => task.ToKind(pins)));
        def.kindCount = (uint)tasks.Length;
        Ensure(TreeCreate(ref def, out id));
      }
    }

    /// <summary>"melee" or "ranged".</summary>
    public static BehaviorTree BuiltIn(string name) => new BehaviorTree(name, null, Array.Empty<TreeTask>());
    public static BehaviorTree FromXml(string xml, params TreeTask[] tasks) => new BehaviorTree(null, xml, tasks);

    public TreeId Id => id;

    /// <summary>Likely mistakes, such as a key that is read and never written.</summary>
    public IEnumerable<string> Warnings() {
      for (uint index = 0; ; ++index) {
        IntPtr text;
        Ensure(TreeWarning(id, index, out text));
        if (text == IntPtr.Zero) yield break;
        yield return FromUtf8(text);
      }
    }

    public void Dispose() {
      if (!disposed) Ensure(TreeDestroy(id));
      disposed = true;
    }
  }
}
