// The little of Unity that the binding uses, and the names of Unity's that could be mistaken for the binding's.
using System;
using System.Collections.Generic;
using System.Linq;
using Numerics = System.Numerics;

namespace UnityEngine {
  public struct Vector3 {
    public float x, y, z;

    public Vector3(float x, float y, float z) {
      this.x = x;
      this.y = y;
      this.z = z;
    }

    public static Vector3 zero => new Vector3();
    public float this[int axis] => new[] { x, y, z }[axis];
    public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
    public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.x * b.x, a.y * b.y, a.z * b.z);
    public static Vector3 Lerp(Vector3 a, Vector3 b, float t) =>
        new Vector3(a.x + t * (b.x - a.x), a.y + t * (b.y - a.y), a.z + t * (b.z - a.z));
  }

  public struct Quaternion {
    public float x, y, z, w;

    public Quaternion(float x, float y, float z, float w) {
      this.x = x;
      this.y = y;
      this.z = z;
      this.w = w;
    }

    Quaternion(Numerics.Quaternion q) : this(q.X, q.Y, q.Z, q.W) { }
    Numerics.Quaternion Value => new Numerics.Quaternion(x, y, z, w);

    public static Quaternion identity => new Quaternion(0, 0, 0, 1);
    public static Quaternion Euler(float x, float y, float z) => new Quaternion(
        Numerics.Quaternion.CreateFromYawPitchRoll(y * Mathf.Deg2Rad, x * Mathf.Deg2Rad, z * Mathf.Deg2Rad));
    public static Quaternion operator *(Quaternion a, Quaternion b) => new Quaternion(a.Value * b.Value);
    public static Vector3 operator *(Quaternion q, Vector3 v) {
      Numerics.Vector3 turned = Numerics.Vector3.Transform(new Numerics.Vector3(v.x, v.y, v.z), q.Value);
      return new Vector3(turned.X, turned.Y, turned.Z);
    }
  }

  public static class Mathf {
    public const float Deg2Rad = (float)Math.PI / 180;
    public static float LerpAngle(float a, float b, float t) => a + t * (float)Math.IEEERemainder(b - a, 360);
  }

  public static class Time {
    public static float time, fixedTime, fixedDeltaTime = 0.02f;
  }

  public static class Debug {
    public static readonly List<object> errors = new List<object>();
    public static void LogError(object message, Object context) => errors.Add(message);
  }

  public class Object {
    public string name;
  }

  /// <summary>In the world: a parent does not move its children.</summary>
  public class Transform {
    public Transform parent;
    public Vector3 position, lossyScale = new Vector3(1, 1, 1);
    public Quaternion rotation = Quaternion.identity;

    public Vector3 eulerAngles => new Vector3(0, 2 * (float)Math.Atan2(rotation.y, rotation.w) / Mathf.Deg2Rad, 0);
    public void SetPositionAndRotation(Vector3 place, Quaternion turn) {
      position = place;
      rotation = turn;
    }
    internal IEnumerable<Transform> Lineage => new[] { this }.Concat(parent?.Lineage ?? new Transform[0]);
  }

  public class Component : Object {
    static readonly List<Component> all = new List<Component>();
    public Transform transform = new Transform();

    public Component() { all.Add(this); }
    public T[] GetComponentsInChildren<T>() =>
        all.Where(it => it.transform.Lineage.Contains(transform)).OfType<T>().ToArray();
    public T GetComponentInParent<T>() =>
        transform.Lineage.SelectMany(above => all.Where(it => it.transform == above)).OfType<T>().FirstOrDefault();
  }

  public class MonoBehaviour : Component { }
  public class Rigidbody : Component { }
  public class Collider : Component { public bool enabled = true, isTrigger; public Rigidbody attachedRigidbody; }
  public class BoxCollider : Collider { public Vector3 center, size = new Vector3(1, 1, 1); }
  public class SphereCollider : Collider { public Vector3 center; public float radius; }
  public class CapsuleCollider : Collider { public Vector3 center; public float radius, height; public int direction; }
  public class MeshCollider : Collider { public Mesh sharedMesh; public bool convex; }
  public class TerrainCollider : Collider { public TerrainData terrainData; }
  public class Mesh { public Vector3[] vertices; public int[] triangles; }

  public class TerrainData {
    public Vector3 size;
    public float[,] heights;
    public bool[,] solid;

    public int heightmapResolution => heights.GetLength(0);
    public float[,] GetHeights(int x, int y, int width, int height) => heights;
    public bool[,] GetHoles(int x, int y, int width, int height) => solid;
  }

  public sealed class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
  public sealed class MinAttribute : Attribute { public MinAttribute(float least) { } }
  public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }

  public class Event { }
  public class Input { }
  public class Joint { }
  public class Pose { }
  public class Tree { }
}

namespace AOT {
  [AttributeUsage(AttributeTargets.Method)]
  public sealed class MonoPInvokeCallbackAttribute : Attribute {
    public MonoPInvokeCallbackAttribute(Type type) { }
  }
}
