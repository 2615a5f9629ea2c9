using System;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif
using static Traceur.Native;

namespace Traceur {
  /// <summary>A solid for Scene.AddShape(), centred on its own origin with its axis along Y. Metres.</summary>
  public sealed class Shape {
    ShapeDef def;
    Point[] points = Array.Empty<Point>();

    Shape(ShapeKind kind, float radius = 0, float height = 0) {
      Ensure(ShapeDefInit(out def, Size<ShapeDef>(), kind));
      def.radius = radius;
      def.height = height;
    }

    /// <summary>From side to side. Signs are ignored.</summary>
    public static Shape Box(Vector3 size) {
      var shape = new Shape(ShapeKind.Box);
      Vec3 sides = size.ToVec3();
      shape.def.sides = new Vec3 { x = Math.Abs(sides.x), y = Math.Abs(sides.y), z = Math.Abs(sides.z) };
      return shape;
    }

    public static Shape Sphere(float radius) => new Shape(ShapeKind.Sphere, radius);
    /// <summary>The height is from tip to tip.</summary>
    public static Shape Capsule(float radius, float height) => new Shape(ShapeKind.Capsule, radius, height);
    /// <summary>The convex hull of up to 4,096 points.</summary>
    public static Shape Hull(Vector3[] points) =>
        new Shape(ShapeKind.Hull) { points = Array.ConvertAll(points, Axes.ToPoint) };

    internal ShapeDef ToDef(Pins pins) {
      ShapeDef pinned = def;
      pinned.points = pins.Pin(points);
      pinned.pointCount = (uint)points.Length;
      return pinned;
    }
  }
}
