// Plays through the binding, in Unity's axes.
using System;
using System.Collections.Generic;
using System.Linq;
using Traceur;
using UnityEngine;

static class Play {
  static readonly Vector3 right = new Vector3(1, 0, 0);

  static void Expect(bool holds, string claim) {
    if (!holds) throw new Exception("it is not so that " + claim);
  }

  static T Thrown<T>(Action action) where T : Exception {
    try {
      action();
    } catch (T exception) {
      return exception;
    }
    throw new Exception($"no {typeof(T).Name} was thrown");
  }

  static Native.BodyId AddBox(Scene scene, Vector3 low, Vector3 high, bool movable = false, ushort surface = 0) {
    Vector3[] corners = Enumerable.Range(0, 8).Select(i => new Vector3(
        (i & 4) != 0 ? high.x : low.x, (i & 2) != 0 ? high.y : low.y, (i & 1) != 0 ? high.z : low.z)).ToArray();
    int[] triangles = "013032467475045051237276026064157173".Select(digit => digit - '0').ToArray();
    return scene.AddMesh(corners, triangles, movable, surface: surface);
  }

  static List<Native.Event> Run(World world, int ticks) =>
      Enumerable.Range(0, ticks).SelectMany(tick => world.Step().ToArray()).ToList();

  static void Vault(Scene scene) {
    using (var world = new World(scene)) {
      Character hero = world.Spawn(new Vector3(2.8f, 0, 0), 90);
      string refusal;
      Expect(hero.Preview(out refusal) == Native.Move.Mantle, "a yaw of 90 faces the box, on +X: " + refusal);
      hero.Teleport(new Vector3(1, 0, 0), -90);
      Expect(hero.Preview(out refusal) == null && refusal.StartsWith("no "), "a refusal has a reason");

      hero.Set(new Controls { move = right, traverse = true });
      Native.Event start = Run(world, 120).Single(it => it.kind == Native.EventKind.MoveStart);
      Expect(start.name.ToString() == "vault" && start.surface == 7 && hero.Is(start.character), "it vaults");
      Expect(hero.Position.x > 6 && hero.Velocity.x > 3 && Math.Abs(hero.Yaw - 90) < 1, "it runs on beyond the box");

      hero.BuildNavigation();
      byte[] navmesh = hero.SaveNavigation();
      hero.LoadNavigation(navmesh);
      Expect(Thrown<TraceurException>(() => hero.LoadNavigation(navmesh.Take(100).ToArray())).Message.Contains("damaged"),
             "a navmesh that is cut short is refused");

      hero.Remove();
      Expect(Thrown<TraceurException>(() => hero.Launch(right)).Status == Native.Status.Stale, "its id is stale");
      Expect(Thrown<TraceurException>(scene.Dispose).Status == Native.Status.Busy, "a scene outlives its world");
    }
  }

  static void LeaveASolid(Scene scene) {
    Native.BodyId block = AddBox(scene, new Vector3(-10, 0, -4), new Vector3(-2, 5, 4));
    using (var world = new World(scene)) {
      Expect(world.Spawn(new Vector3(-5, 0, 0)).Position.x > -2, "a mesh that faces outward in Unity is a solid");
    }
    scene.Remove(block);
  }

  static void PoseARig(Scene scene) {
    Native.Joint[] buffer = null;
    RigJoint[] joints = Native.Read<Native.RigId, Native.Joint>(Native.RigGetJoints, default(Native.RigId), ref buffer)
        .Select(it => new RigJoint { parent = it.parent, bone = (Native.Bone)it.bone,
                                     position = it.bind.position.ToUnity(), rotation = it.bind.rotation.ToUnity() })
        .ToArray();
    using (var world = new World(scene))
    using (var rig = new Rig(joints)) {
      Character hero = world.Spawn(new Vector3(-3, 0, 0), 90);
      hero.SetPosing(true, rig);
      world.Step();
      var positions = new Vector3[joints.Length];
      var rotations = new Quaternion[joints.Length];
      hero.GetJoints(positions, rotations, rig);
      Vector3 head = positions[(int)Native.Bone.Head];
      Quaternion pelvis = rotations[(int)Native.Bone.Pelvis];
      Expect(Math.Abs(head.x + 3) < 0.2 && head.y > 1.4, "its head is over its feet");
      Expect(positions[(int)Native.Bone.HandR].z < -0.1, "facing +X, its right hand is toward -Z");
      Expect(Math.Abs(pelvis.y * pelvis.w - 0.5) < 0.05, "its pelvis is turned by 90 degrees");
    }
  }

  static void RideALift(Scene scene) {
    Native.BodyId lift = AddBox(scene, new Vector3(-1, 0, -1), new Vector3(1, 0.2f, 1), true);
    var upright = new Quaternion(0, 0, 0, 1);
    scene.Move(lift, new Vector3(-8, 0, 8), upright);
    using (var world = new World(scene)) {
      Character hero = world.Spawn(new Vector3(-8, 0.3f, 8));
      for (int tick = 1; tick <= 50; ++tick) {
        scene.Move(lift, new Vector3(-8 + 0.02f * tick, 0.02f * tick, 8), upright);
        world.Step();
      }
      Expect(Math.Abs(hero.Position.x + 7) < 0.05 && Math.Abs(hero.Position.y - 1.2) < 0.05, "the lift carries it");
    }
    scene.Remove(lift);
  }

  static void Brawl(World world, Character hero, int ticks, List<Native.Event> events) {
    for (int tick = 0; tick < ticks; ++tick) {
      hero.Set(new Controls { attack = true });
      events.AddRange(world.Step());
    }
  }

  static byte[] FightAndRollBack(Scene scene, uint threads) {
    using (var world = new World(scene, threads: threads))
    using (var melee = BehaviorTree.BuiltIn("melee")) {
      Character hero = world.Spawn(new Vector3(-4, 0, -4), 0, "players", Native.WeaponKind.Blade);
      Character guard = world.Spawn(new Vector3(-4, 0, 0), 180, "enemies");
      guard.SetBehavior(melee);
      hero.Set(new Controls { equip = "sword" });
      var events = Run(world, 150);
      Expect(events.Any(it => it.kind == Native.EventKind.Hit && hero.Is(it.other)), "the guard strikes");
      Brawl(world, hero, 10, events);

      byte[] middle = world.Save();
      Brawl(world, hero, 200, events);
      Expect(events.Any(it => it.kind == Native.EventKind.Hit && guard.Is(it.other)), "the hero strikes back");
      Expect(guard.View.health < 100 && hero.View.health < 100, "both are hurt");
      byte[] end = world.Save();

      byte[] damaged = (byte[])middle.Clone();
      damaged[damaged.Length / 2] ^= 1;
      Expect(Thrown<TraceurException>(() => world.Load(damaged)).Status == Native.Status.Refused, "damage is found");
      world.Load(middle);
      Expect(!world.Save().SequenceEqual(end), "a load goes back");
      Brawl(world, hero, 200, events);
      Expect(world.Save().SequenceEqual(end), "the fight goes the same way again");
      return end;
    }
  }

  static void RunATask(Scene scene) {
    var heard = new List<string>();
    var shout = new TreeTask("Shout", call => {
      Native.Value word;
      Native.Ensure(Native.CallGetPort(call, 0, out word));
      heard.Add(word.name.ToString());
      if (heard.Count == 3) throw new FormatException();
      return Native.NodeStatus.Success;
    }, new KeyValuePair<string, Native.ValueType>("word", Native.ValueType.Name));
    const string xml = "<root BTCPP_format='4'><BehaviorTree ID='a'><Shout word='arrêt'/></BehaviorTree></root>";
    BehaviorTree tree;
    try {
      tree = BehaviorTree.FromXml(xml, shout);
    } catch (TraceurException exception) when (exception.Status == Native.Status.Unsupported) {
      return;
    }
    using (tree)
    using (var world = new World(scene)) {
      Expect(!tree.Warnings().Any(), "the tree is sound");
      using (var typo = BehaviorTree.FromXml("<root><BehaviorTree ID='a'><Wait seconds='{t}'/></BehaviorTree></root>")) {
        Expect(typo.Warnings().Single().Contains("no node writes"), "an unwritten key is told of");
      }
      world.Spawn(new Vector3()).SetBehavior(tree);
      GC.Collect();
      Exception inner = Thrown<InvalidOperationException>(() => Run(world, 50)).InnerException;
      Expect(inner is FormatException, "the task's exception is passed on");
      Run(world, 10);
      Expect(heard.Count > 3 && heard[0] == "arrêt", "the task reads its port, and the world goes on");
    }
  }

  sealed class Rise : MovementMode {
    protected override void Define(ref Native.ModeDef def) { def.name = "rise"; }
    protected override void Leave(Native.ModeCallId call, bool interrupted) { throw new FormatException(); }

    protected override void Step(Native.ModeCallId call) {
      Native.Ensure(Native.ModeSetMotion(call, new Native.Vec3 { y = 2 }, 0));
      Native.Ensure(Native.ModeMoveAndSlide(call));
    }
  }

  static void RunAMode(Scene scene) {
    using (var world = new World(scene)) {
      world.AddMode(new Rise());
      Character hero = world.Spawn(new Vector3());
      Native.Ensure(Native.CharacterEnterMode(hero.Id, Native.Utf8("rise")));
      GC.Collect();
      Run(world, 50);
      Expect(hero.View.mode.ToString() == "rise" && Math.Abs(hero.Position.y - 2) < 0.01, "the mode lifts it");
      Native.Ensure(Native.CharacterCancelMove(hero.Id));
      Exception inner = Thrown<InvalidOperationException>(() => Run(world, 1)).InnerException;
      Expect(inner is FormatException, "the mode's exception is passed on");
    }
  }

  static void AgreeOnAxes() {
    var unity = new Quaternion(0.1f, 0.5f, 0.5f, 0.7f);
    var rotation = new Native.Quat { x = unity.x, y = unity.y, z = unity.z, w = unity.w };
    var point = new Native.Point { x = 1, y = 2, z = 3 };
    Native.Ensure(Native.ConvertRotation(Native.Axes.Unity, Native.Axes.Traceur, ref rotation));
    Native.Ensure(Native.ConvertPoint(Native.Axes.Unity, Native.Axes.Traceur, ref point));
    Expect(rotation.Equals(unity.ToQuat()) && point.Equals(new Vector3(1, 2, 3).ToPoint()), "the axes are C's");
  }

  static void Main() {
    AgreeOnAxes();
    using (var scene = new Scene()) {
      AddBox(scene, new Vector3(-12, -1, -12), new Vector3(12, 0, 12));
      AddBox(scene, new Vector3(4, 0, -1), new Vector3(5, 1, 1), surface: 7);
      Vault(scene);
      LeaveASolid(scene);
      PoseARig(scene);
      RideALift(scene);
      RunATask(scene);
      RunAMode(scene);
      Expect(FightAndRollBack(scene, 1).SequenceEqual(FightAndRollBack(scene, 2)), "threads change nothing");
    }
    Console.WriteLine("played");
  }
}
