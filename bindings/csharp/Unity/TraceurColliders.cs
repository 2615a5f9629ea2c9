using System;
using System.Collections.Generic;
using UnityEngine;

namespace Traceur {
  /// <summary>While it is enabled, the colliders under it are in the level. Those of a Rigidbody follow it.</summary>
  public sealed class TraceurColliders : MonoBehaviour {
    public TraceurWorld world;
    [Tooltip("Off makes them solid, but no parkour move uses them.")]
    public bool climbable = true;
    [Tooltip("Your own tag, which comes back in events.")]
    public ushort surface;
    [Tooltip("A character collides with them if they share a bit.")]
    public uint layers = 1;

    readonly List<Native.BodyId> bodies = new List<Native.BodyId>();
    readonly List<KeyValuePair<Collider, Native.BodyId>> moving = new List<KeyValuePair<Collider, Native.BodyId>>();

    void OnEnable() {
      foreach (Collider each in GetComponentsInChildren<Collider>()) {
        if (!each.enabled || each.isTrigger || each.GetComponentInParent<TraceurCharacter>() != null) continue;
        // A gatherer further down has its own settings.
        if (each.GetComponentInParent<TraceurColliders>() != this) continue;
        try {
          Gather(each);
        } catch (TraceurException exception) {
          Debug.LogError($"Traceur left out {each.name}: {exception.Message}", each);
        }
      }
      MoveBodies();
      world.Stepping += MoveBodies;
    }

    void OnDisable() {
      world.Stepping -= MoveBodies;
      if (!world.Destroyed) bodies.ForEach(world.Scene.Remove);
      bodies.Clear();
      moving.Clear();
    }

    void MoveBodies() {
      for (int i = moving.Count - 1; i >= 0; --i) {
        Collider each = moving[i].Key;
        Native.BodyId body = moving[i].Value;
        if (each != null) {
          world.Scene.Move(body, each.transform.position, each.transform.rotation);
          continue;
        }
        world.Scene.Remove(body);
        bodies.Remove(body);
        moving.RemoveAt(i);
      }
    }

    void Gather(Collider source) {
      bool movable = source.attachedRigidbody != null;
      // A movable body's geometry is in its own frame, which has no scale.
      Vector3 origin = movable ? Vector3.zero : source.transform.position, scale = source.transform.lossyScale;
      Quaternion rotation = movable ? Quaternion.identity : source.transform.rotation;
      Func<Vector3, Vector3> place = point => origin + rotation * Vector3.Scale(point, scale);
      Action<Native.BodyId> keep = body => {
        bodies.Add(body);
        if (movable) moving.Add(new KeyValuePair<Collider, Native.BodyId>(source, body));
      };
      Action<Shape, Vector3, Quaternion> addShape = (shape, centre, turn) =>
          keep(world.Scene.AddShape(shape, centre, turn, movable, climbable, surface, layers));
      Action<Vector3[], int[]> addMesh = (vertices, triangles) =>
          keep(world.Scene.AddMesh(vertices, triangles, movable, climbable, surface, layers));
      Func<int, float> stretch = axis => Math.Abs(scale[axis % 3]);

      var box = source as BoxCollider;
      var sphere = source as SphereCollider;
      var capsule = source as CapsuleCollider;
      var mesh = source as MeshCollider;
      var terrain = source as TerrainCollider;
      if (box != null) {
        addShape(Shape.Box(Vector3.Scale(box.size, scale)), place(box.center), rotation);
      } else if (sphere != null) {
        float radius = sphere.radius * Math.Max(stretch(0), Math.Max(stretch(1), stretch(2)));
        addShape(Shape.Sphere(radius), place(sphere.center), rotation);
      } else if (capsule != null) {
        int axis = capsule.direction;
        float radius = capsule.radius * Math.Max(stretch(axis + 1), stretch(axis + 2));
        addShape(Shape.Capsule(radius, Math.Max(capsule.height * stretch(axis), 2 * radius)), place(capsule.center),
                 rotation * Quaternion.Euler(axis == 2 ? 90 : 0, 0, axis == 0 ? 90 : 0));
      } else if (mesh != null && mesh.sharedMesh != null) {
        Vector3[] vertices = Array.ConvertAll(mesh.sharedMesh.vertices, vertex => place(vertex));
        int[] triangles = mesh.sharedMesh.triangles;
        if (mesh.convex) addShape(Shape.Hull(vertices), Vector3.zero, Quaternion.identity);
        else addMesh(vertices, scale.x * scale.y * scale.z < 0 ? Scene.Reversed(triangles) : triangles);
      } else if (terrain != null && terrain.terrainData != null) {
        // Unity neither turns nor scales a terrain.
        addMesh(VerticesOf(terrain.terrainData, origin), TrianglesOf(terrain.terrainData));
      }
    }

    static Vector3[] VerticesOf(TerrainData terrain, Vector3 corner) {
      int side = terrain.heightmapResolution;
      float[,] heights = terrain.GetHeights(0, 0, side, side);
      Vector3 size = terrain.size;
      var vertices = new Vector3[side * side];
      for (int i = 0; i < vertices.Length; ++i) {
        int x = i % side, z = i / side;
        vertices[i] = corner + Vector3.Scale(new Vector3(x / (side - 1f), heights[z, x], z / (side - 1f)), size);
      }
      return vertices;
    }

    // Not a height field, whose holes are at vertices where Unity's are whole cells.
    static int[] TrianglesOf(TerrainData terrain) {
      int side = terrain.heightmapResolution, cells = side - 1;
      bool[,] solid = terrain.GetHoles(0, 0, cells, cells);
      var triangles = new List<int>(6 * cells * cells);
      for (int z = 0; z < cells; ++z) {
        for (int x = 0, at = z * side; x < cells; ++x, ++at) {
          if (solid[z, x]) triangles.AddRange(new[] { at, at + side, at + side + 1, at, at + side + 1, at + 1 });
        }
      }
      return triangles.ToArray();
    }
  }
}
