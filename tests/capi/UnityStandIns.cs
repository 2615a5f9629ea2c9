// The little of Unity that the binding uses, and the names of Unity's that could be mistaken for the binding's.
using System;

namespace UnityEngine {
  public struct Vector3 {
    public float x, y, z;

    public Vector3(float x, float y, float z) {
      this.x = x;
      this.y = y;
      this.z = z;
    }

    public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
  }

  public struct Quaternion {
    public float x, y, z, w;

    public Quaternion(float x, float y, float z, float w) {
      this.x = x;
      this.y = y;
      this.z = z;
      this.w = w;
    }
  }

  public class Event { }
  public class Input { }
  public class Joint { }
  public class Pose { }
  public class Transform { }
  public class Tree { }
}

namespace AOT {
  [AttributeUsage(AttributeTargets.Method)]
  public sealed class MonoPInvokeCallbackAttribute : Attribute {
    public MonoPInvokeCallbackAttribute(Type type) { }
  }
}
