using System;
using System.Runtime.InteropServices;
using static Traceur.Native;

namespace Traceur {
  /// <summary>
  /// A game's own way of moving, for World.AddMode(). Its methods use Native.ModeGet and its kin, in Traceur's axes.
  /// With several threads they may be called on any of them, so keep a character's state in the mode's memory.
  /// </summary>
  public abstract class MovementMode {
    // IL2CPP can call back only into static methods, and the delegates must outlive every world.
    static readonly ModeFn rule = OnRule, enter = OnEnter, step = OnStep, pose = OnPose;
    static readonly ModeLeaveFn leave = OnLeave;
    static readonly ModeLinksFn links = OnLinks;

    /// <summary>Sets the name, and any flags, memory or further callbacks.</summary>
    protected abstract void Define(ref ModeDef def);
    protected abstract void Step(ModeCallId call);
    protected virtual void Rule(ModeCallId call) { }
    protected virtual void Enter(ModeCallId call) { }
    protected virtual void Leave(ModeCallId call, bool interrupted) { }
    protected virtual void Pose(ModeCallId call) { }
    protected virtual void Links(ModeCallId call, Box region, float height, float radius) { }

    sealed class Added {
      public MovementMode mode;
      public CallbackException exception;
    }

    /// <summary>The world frees the handle when it is disposed of.</summary>
    internal GCHandle AddTo(World world) {
      ModeDef def;
      Ensure(ModeDefInit(out def, Size<ModeDef>()));
      def.rule = Marshal.GetFunctionPointerForDelegate(rule);
      def.enter = Marshal.GetFunctionPointerForDelegate(enter);
      def.step = Marshal.GetFunctionPointerForDelegate(step);
      def.leave = Marshal.GetFunctionPointerForDelegate(leave);
      def.pose = Marshal.GetFunctionPointerForDelegate(pose);
      def.links = Marshal.GetFunctionPointerForDelegate(links);
      Define(ref def);
      GCHandle handle = GCHandle.Alloc(new Added { mode = this, exception = world.callbackException });
      def.user = GCHandle.ToIntPtr(handle);
      Status status = WorldAddMode(world.Id, ref def);
      if (status != Status.Ok) handle.Free();
      Ensure(status);
      return handle;
    }

    // The argument is passed along so that no lambda captures it, which would allocate on every tick.
    static void Run<T>(IntPtr user, ModeCallId call, T argument, Action<MovementMode, ModeCallId, T> work) {
      var added = (Added)GCHandle.FromIntPtr(user).Target;
      try {
        work(added.mode, call, argument);
      } catch (Exception exception) {
        added.exception.Keep(exception);
      }
    }

    [AOT.MonoPInvokeCallback(typeof(ModeFn))]
    static void OnRule(IntPtr user, ModeCallId call) => Run(user, call, 0, (mode, id, _) => mode.Rule(id));

    [AOT.MonoPInvokeCallback(typeof(ModeFn))]
    static void OnEnter(IntPtr user, ModeCallId call) => Run(user, call, 0, (mode, id, _) => mode.Enter(id));

    [AOT.MonoPInvokeCallback(typeof(ModeFn))]
    static void OnStep(IntPtr user, ModeCallId call) => Run(user, call, 0, (mode, id, _) => mode.Step(id));

    [AOT.MonoPInvokeCallback(typeof(ModeFn))]
    static void OnPose(IntPtr user, ModeCallId call) => Run(user, call, 0, (mode, id, _) => mode.Pose(id));

    [AOT.MonoPInvokeCallback(typeof(ModeLeaveFn))]
    static void OnLeave(IntPtr user, ModeCallId call, Bool interrupted) =>
        Run(user, call, interrupted, (mode, id, flag) => mode.Leave(id, flag));

    [AOT.MonoPInvokeCallback(typeof(ModeLinksFn))]
    static void OnLinks(IntPtr user, ModeCallId call, ref Box region, float height, float radius) =>
        Run(user, call, Tuple.Create(region, height, radius),
            (mode, id, it) => mode.Links(id, it.Item1, it.Item2, it.Item3));
  }
}
