using System;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif
using static Traceur.Native;

namespace Traceur {
  /// <summary>A level of meshes and shapes, in the host's axes. Dispose of its worlds first.</summary>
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
      // A change of axes that is a mirror would turn the mesh inside out.
      int[] indices = Axes.Mirrored ? Reversed(triangles) : triangles;
      BodyDef def = DefineBody(movable, climbable, layers);
      using (var pins = new Pins()) {
        def.vertices = pins.Pin(Array.ConvertAll(vertices, Axes.ToPoint));
        def.vertexCount = (uint)vertices.Length;
        def.indices = pins.Pin(indices);
        def.surfaces = pins.Pin(surfaces);
        def.triangleCount = (uint)surfaces.Length;
        return Add(def);
      }
    }

    /// <summary>It is placed in the world; or, for a movable body, in its own frame.</summary>
    public BodyId AddShape(Shape shape, Vector3 position, Quaternion rotation, bool movable = false,
                           bool climbable = true, ushort surface = 0, uint layers = 1) {
      BodyDef def = DefineBody(movable, climbable, layers);
      using (var pins = new Pins()) {
        ShapeDef part = shape.ToDef(pins);
        part.placement = new Placement { position = position.ToPoint(), rotation = rotation.ToQuat() };
        part.surface = surface;
        def.shapes = pins.Pin(part);
        def.shapeCount = 1;
        return Add(def);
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

    /// <summary>The same triangles, facing the other way.</summary>
    internal static int[] Reversed(int[] triangles) {
      var indices = (int[])triangles.Clone();
      for (int i = 0; i < indices.Length; i += 3) Array.Reverse(indices, i + 1, 2);
      return indices;
    }

    static BodyDef DefineBody(bool movable, bool climbable, uint layers) {
      BodyDef def;
      Ensure(BodyDefInit(out def, Size<BodyDef>()));
      def.movable = movable;
      def.climbable = climbable;
      def.layers = layers;
      return def;
    }

    BodyId Add(BodyDef def) {
      BodyId body;
      Ensure(SceneAddBody(id, ref def, out body));
      return body;
    }
  }
}
