#nullable enable
using System.Numerics;

namespace Traceur {
  /// <summary>Between the types of System.Numerics and those of Native. Both are in Traceur's axes.</summary>
  public static class Axes {
    public static Native.Point ToPoint(this Vector3 v) => new Native.Point { x = v.X, y = v.Y, z = v.Z };
    public static Native.Vec3 ToVec3(this Vector3 v) => new Native.Vec3 { x = v.X, y = v.Y, z = v.Z };
    public static Native.Vec2 ToHeading(this Vector3 v) => new Native.Vec2 { x = v.X, z = v.Z };
    public static Native.Quat ToQuat(this Quaternion q) => new Native.Quat { x = q.X, y = q.Y, z = q.Z, w = q.W };

    public static Vector3 ToVector3(this Native.Point p) => new Vector3((float)p.x, (float)p.y, (float)p.z);
    public static Vector3 ToVector3(this Native.Vec3 v) => new Vector3(v.x, v.y, v.z);
    public static Quaternion ToQuaternion(this Native.Quat q) => new Quaternion(q.x, q.y, q.z, q.w);

    internal static bool Mirrored => false;
    internal static float Yaw(float yaw) => yaw;
  }
}
