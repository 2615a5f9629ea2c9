// Plays through the installed package, in Traceur's axes.
using System.Numerics;
using Traceur;

static void Expect(bool holds, string claim) {
  if (!holds) throw new InvalidOperationException("it is not so that " + claim);
}

Expect(typeof(World).Assembly.GetReferencedAssemblies().Single().Name == "netstandard", "it needs only netstandard");

using var scene = new Scene();
scene.AddShape(Shape.Box(new Vector3(40, 1, 40)), new Vector3(0, -0.5f, 0), Quaternion.Identity);
scene.AddShape(Shape.Box(new Vector3(1, 1, 2)), new Vector3(4.5f, 0.5f, 0), Quaternion.Identity);
// With two threads, the library calls back into C#.
using var world = new World(scene, threads: 2);
Character hero = world.Spawn(Vector3.Zero, yaw: 90);
hero.Set(new Controls { move = Vector3.UnitX, traverse = true });
hero.SetPosing(true);

var moves = new List<string>();
for (int tick = 0; tick < 120; ++tick) {
  moves.AddRange(world.Step().Where(it => it.kind == Native.EventKind.MoveStart).Select(it => it.name.ToString()));
}
Expect(moves is ["vault"], "it vaults");
Expect(hero.Position.X > 6 && Math.Abs(hero.Yaw - 90) < 1, "it runs on beyond the box");
Expect(hero.View.position.x > 6 && Math.Abs(hero.View.yaw - 90) < 1, "the axes are those of Native");

var positions = new Vector3[Native.BoneCount];
hero.GetJoints(positions, new Quaternion[Native.BoneCount]);
Expect(positions[(int)Native.Bone.HandR].Z > 0.1, "facing +X, its right hand is toward +Z");

Vector3[] corners = Enumerable.Range(0, 8)
    .Select(i => new Vector3((i & 4) != 0 ? -2 : -10, (i & 2) != 0 ? 5 : 0, (i & 1) != 0 ? 4 : -4)).ToArray();
scene.AddMesh(corners, "013032467475045051237276026064157173".Select(digit => digit - '0').ToArray());
Expect(world.Spawn(new Vector3(-5, 0, 0)).Position.X > -2, "a mesh that is anticlockwise from outside is a solid");
Console.WriteLine($"vaulted to x = {hero.Position.X:F1} under .NET {Environment.Version}");
