// Sends Unity's messages to the components, on stand-ins for its colliders.
using System;
using System.Collections.Generic;
using System.Reflection;
using Traceur;
using UnityEngine;

static class Components {
  static readonly TraceurWorld world = new TraceurWorld();
  static readonly TraceurColliders level = new TraceurColliders { world = world, surface = 7 };

  static void Expect(bool holds, string claim) {
    if (!holds) throw new Exception("it is not so that " + claim);
  }

  static void Send(MonoBehaviour target, string message) =>
      target.GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(target, null);

  static T Put<T>(T part, float x, float z, float yaw = 0, Vector3? scale = null) where T : Component {
    part.transform.parent = level.transform;
    part.transform.SetPositionAndRotation(new Vector3(x, 0, z), Quaternion.Euler(0, yaw, 0));
    part.transform.lossyScale = scale ?? new Vector3(1, 1, 1);
    return part;
  }

  /// <summary>With null, there must be nothing.</summary>
  static void ExpectTop(float x, float z, double? height, string claim) {
    Native.RayHit hit;
    Native.Ensure(Native.SceneCastRay(world.Scene.Id, new Vector3(x, 50, z).ToPoint(), new Vector3(x, -50, z).ToPoint(),
                                      1, out hit, Native.Size<Native.RayHit>()));
    Expect(height == null ? !hit.hit : hit.hit && Math.Abs(hit.point.y - height.Value) < 0.03, claim);
  }

  static void Gather() {
    var wedge = new Mesh {
      vertices = new[] { new Vector3(), new Vector3(0, 0, 2), new Vector3(2, 0, 0), new Vector3(0, 2, 0) },
      triangles = new[] { 3, 1, 2 }
    };
    var terrain = new TerrainData {
      size = new Vector3(4, 10, 8),
      heights = new[,] { { 0, 0.1f, 0.2f }, { 0.3f, 0.4f, 0.5f }, { 0.6f, 0.7f, 0.8f } },
      solid = new[,] { { true, false }, { true, true } }
    };
    Put(new BoxCollider { center = new Vector3(0, 0, 2) }, 20, 0, 90, new Vector3(1, 4, -2));
    Put(new SphereCollider { radius = 0.5f }, 30, 0, 0, new Vector3(1, 1, 3));
    Put(new CapsuleCollider { radius = 0.5f, height = 2, direction = 0 }, 40, 0, 0, new Vector3(3, 1, 2));
    Put(new CapsuleCollider { radius = 0.5f, height = 4, direction = 2 }, 40, 10);
    Put(new CapsuleCollider { radius = 0.5f, height = 0, direction = 1 }, 40, 20);
    Put(new MeshCollider { sharedMesh = wedge }, 50, 0, 0, new Vector3(-1, 1, 1));
    Put(new MeshCollider { sharedMesh = wedge, convex = true }, 60, 0, 90);
    Put(new TerrainCollider { terrainData = terrain }, 70, 0, 90);
    Put(new BoxCollider { isTrigger = true }, 80, 0);
    Put(new SphereCollider { name = "dot" }, 80, 0);
    var lift = Put(new BoxCollider { attachedRigidbody = new Rigidbody(), center = new Vector3(0, 0, 2) }, 90, 0);
    Send(level, "OnEnable");

    ExpectTop(15.1f, 0, 2, "a box is scaled, and then turned");
    ExpectTop(30, 0, 1.5, "a sphere takes the largest scale");
    ExpectTop(41.9f, 0, 1, "a capsule lies along X");
    ExpectTop(40, 11.4f, 0.5, "a capsule lies along Z");
    ExpectTop(40, 20, 0.5, "a short capsule is a sphere");
    ExpectTop(49.5f, 0.25f, 1.25, "a mesh is mirrored");
    ExpectTop(60.25f, -0.5f, 1.25, "a hull is turned");
    ExpectTop(71, 6, 5, "a terrain has its rows along Z, and is not turned");
    ExpectTop(73, 2, null, "a terrain has its hole");
    ExpectTop(80, 0, null, "a trigger is left out");
    Expect(Debug.errors.Count == 1 && Debug.errors[0].ToString().Contains("dot"), "a bad collider is named");
    ExpectTop(90, 2, 0.5, "a rigid body starts in its place");
    lift.transform.SetPositionAndRotation(new Vector3(90, 1, 0), Quaternion.Euler(0, 90, 0));
    Send(world, "FixedUpdate");
    ExpectTop(92, 0, 1.5, "a rigid body is followed");
    Send(level, "OnDisable");
    ExpectTop(30, 0, null, "the colliders leave with their gatherer");
  }

  static void Vault() {
    Put(new BoxCollider { center = new Vector3(0, -0.5f, 0), size = new Vector3(28, 1, 8) }, 0, 0);
    Put(new BoxCollider { center = new Vector3(0, 0.5f, 0), size = new Vector3(1, 1, 2) }, 4.5f, 0);
    TraceurCharacter hero = Put(new TraceurCharacter { world = world }, 0, 0, 90);
    Put(new BoxCollider(), 0, 0).transform.parent = hero.transform;
    Send(level, "OnEnable");
    ExpectTop(0, 0, 0, "a character's own collider is left out");
    Send(hero, "Start");
    var moves = new List<string>();
    hero.Happened += it => {
      if (it.kind == Native.EventKind.MoveStart) moves.Add($"{it.name} {it.surface}");
    };
    hero.Character.Set(new Controls { move = new Vector3(1, 0, 0), traverse = true });
    for (int tick = 0; tick < 120; ++tick) Send(world, "FixedUpdate");
    Time.time = Time.fixedDeltaTime / 2;
    Send(hero, "Update");
    Expect(string.Join(",", moves) == "vault 7", "it vaults");
    float behind = (hero.Character.Position.x - hero.transform.position.x) / hero.Character.Velocity.x;
    Expect(hero.transform.position.x > 6 && Math.Abs(behind - Time.time) < 1e-3, "it is drawn half a tick behind");
    Expect(Math.Abs(hero.transform.eulerAngles.y - 90) < 1, "it faces +X");
    hero.Teleport(new Vector3(-3, 0, 0), 0);
    Send(hero, "Update");
    Expect(Math.Abs(hero.transform.position.x + 3) < 0.01, "a teleport is a cut");

    // Unity destroys a scene's objects in any order.
    Send(world, "OnDestroy");
    Send(hero, "OnDestroy");
    Send(level, "OnDisable");
  }

  static void Main() {
    Gather();
    Vault();
    Console.WriteLine("played");
  }
}
