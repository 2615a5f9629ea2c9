using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading.Tasks;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif
using static Traceur.Native;

namespace Traceur {
  /// <summary>The characters of one scene, in the host's axes. One thread uses it at a time.</summary>
  public sealed class World : IDisposable {
    // IL2CPP can call back only into static methods, and the delegates must outlive every world.
    static readonly RunJobFn runJob = RunJob;
    static readonly LogFn log = Log;
    static readonly ListCall<WorldId, Native.Event> getEvents = WorldGetEvents;
    static readonly ListCall<WorldId, Arrow> getArrows = WorldGetArrows;
    static readonly Dictionary<ulong, World> all = new Dictionary<ulong, World>();

    internal readonly CallbackException callbackException = new CallbackException();
    readonly List<GCHandle> modes = new List<GCHandle>();
    readonly uint threads;
    WorldId id;
    GCHandle self;
    Native.Event[] events;
    Arrow[] arrows;

    /// <summary>More threads change no result. They are those of the thread pool.</summary>
    public World(Scene scene, float tickRate = 50, uint threads = 1, ulong seed = 1) {
      WorldDef def;
      Ensure(WorldDefInit(out def, Size<WorldDef>()));
      self = GCHandle.Alloc(this);
      def.tickRate = tickRate;
      def.seed = seed;
      def.workerCount = this.threads = threads;
      def.user = GCHandle.ToIntPtr(self);
      def.log = Marshal.GetFunctionPointerForDelegate(log);
      if (threads > 1) def.runJob = Marshal.GetFunctionPointerForDelegate(runJob);
      Status status = WorldCreate(scene.Id, ref def, out id);
      if (status != Status.Ok) self.Free();
      Ensure(status);
      lock (all) all.Add(id.bits, this);
    }

    public WorldId Id => id;
    public event Action<LogLevel, string> Logged;

    /// <summary>It carries the built-in weapons of the kinds given. Native.WorldSpawn has every option.</summary>
    public Character Spawn(Vector3 position, float yaw = 0, string team = "players", params WeaponKind[] weapons) {
      CharacterDef def;
      Ensure(CharacterDefInit(out def, Size<CharacterDef>()));
      def.position = position.ToPoint();
      def.yaw = Axes.Yaw(yaw);
      def.team = team;
      using (var pins = new Pins()) {
        def.weapons = pins.Pin(Array.ConvertAll(weapons, Weapons.BuiltIn));
        def.weaponCount = (uint)weapons.Length;
        CharacterId character;
        Ensure(WorldSpawn(id, ref def, out character));
        return new Character(character);
      }
    }

    public void AddMode(MovementMode mode) => modes.Add(mode.AddTo(this));

    /// <summary>Advances one tick. Its events hold until the next, and their places are in the axes of Native.</summary>
    public ArraySegment<Native.Event> Step() {
      Status status = WorldStep(id);
      callbackException.Raise();
      Ensure(status);
      return Read(getEvents, id, ref events);
    }

    public ArraySegment<Arrow> Arrows => Read(getArrows, id, ref arrows);

    public byte[] Save() {
      ulong size;
      Ensure(WorldSave(id, null, 0, out size));
      var bytes = new byte[size];
      Ensure(WorldSave(id, bytes, size, out size));
      return bytes;
    }

    public void Load(byte[] bytes, bool levelChanged = false) =>
        Ensure(WorldLoad(id, bytes, (ulong)bytes.Length, levelChanged));

    public void Dispose() {
      if (id.bits == 0) return;
      Ensure(WorldDestroy(id));
      lock (all) all.Remove(id.bits);
      id = default(WorldId);
      self.Free();
      foreach (GCHandle mode in modes) mode.Free();
    }

    internal static World Find(WorldId id) {
      World world;
      lock (all) return all.TryGetValue(id.bits, out world) ? world : null;
    }

    [AOT.MonoPInvokeCallback(typeof(RunJobFn))]
    static void RunJob(IntPtr user, JobId job, uint count) {
      var world = (World)GCHandle.FromIntPtr(user).Target;
      long parts = Math.Min(world.threads, count);
      try {
        Parallel.For(0, parts, i => JobRun(job, (uint)(count * i / parts), (uint)(count * (i + 1) / parts), (uint)i));
      } catch (Exception exception) {
        world.callbackException.Keep(exception);
      }
    }

    [AOT.MonoPInvokeCallback(typeof(LogFn))]
    static void Log(IntPtr user, LogLevel level, IntPtr message) {
      var world = (World)GCHandle.FromIntPtr(user).Target;
      try {
        world.Logged?.Invoke(level, FromUtf8(message));
      } catch (Exception exception) {
        world.callbackException.Keep(exception);
      }
    }
  }
}
