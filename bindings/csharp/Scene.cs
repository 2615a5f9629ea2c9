using System;
using UnityEngine;
using static Traceur.Native;

namespace Traceur {
  /// <summary>A level of meshes, in Unity's axes. Dispose of its worlds first.</summary>
  public sealed class Scene : IDisposable {
    SceneId id;

    public Scene() { Ensure(SceneCreateMesh(out id)); }
    public SceneId Id => id;

    /// <summary>Vertices are in the world; or, for a movable body, in its own frame.</summary>
    public BodyId AddMesh(Vector3[] vertices, int[] triangles, bool movable = false, bool climbable = true,
                          ushort surface = 0, uint layers = 1) {
      if (triangles.Length % 3 != 0) throw new ArgumentException("there must be three indices for each triangle");
      var surfaces = new ushort[triangles.Length / 3];
      for (int i = 0; i < surfaces.Length; ++i) surfaces[i] = surface;
      // The change of axes is a mirror, which would turn the mesh inside out.
      var indices = (int[])triangles.Clone();
      for (int i = 0; i < indices.Length; i += 3) Array.Reverse(indices, i + 1, 2);
      BodyDef def;
      Ensure(BodyDefInit(out def, Size<BodyDef>()));
      using (var pins = new Pins()) {
        def.vertices = pins.Pin(Array.ConvertAll(vertices, Axes.ToPoint));
        def.vertexCount = (uint)vertices.Length;
        def.indices = pins.Pin(indices);
        def.surfaces = pins.Pin(surfaces);
        def.triangleCount = (uint)surfaces.Length;
        def.movable = movable;
        def.climbable = climbable;
        def.layers = layers;
        BodyId body;
        Ensure(SceneAddBody(id, ref def, out body));
        return body;
      }
    }

    public void Move(BodyId body, Vector3 position, Quaternion rotation) {
      var placement = new Placement { position = position.ToPoint(), rotation = rotation.ToQuat() };
      Ensure(BodyMove(body, ref placement));
    }

    public void Remove(BodyId body) => Ensure(BodyRemove(body));

    public void Dispose() {
      if (id.bits != 0) Ensure(SceneDestroy(id));
      id = default(SceneId);
    }
  }
}
