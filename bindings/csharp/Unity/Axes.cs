using UnityEngine;

namespace Traceur {
  /// <summary>Between Unity's axes and those of Native, whose X goes the other way.</summary>
  public static class Axes {
    public static Native.Point ToPoint(this Vector3 v) => new Native.Point { x = -v.x, y = v.y, z = v.z };
    public static Native.Vec3 ToVec3(this Vector3 v) => new Native.Vec3 { x = -v.x, y = v.y, z = v.z };
    public static Native.Vec2 ToHeading(this Vector3 v) => new Native.Vec2 { x = -v.x, z = v.z };
    public static Native.Quat ToQuat(this Quaternion q) => new Native.Quat { x = q.x, y = -q.y, z = -q.z, w = q.w };
    /// <summary>Either way, in degrees.</summary>
    public static float Yaw(float yaw) => -yaw;

    public static Vector3 ToUnity(this Native.Point p) => new Vector3((float)-p.x, (float)p.y, (float)p.z);
    public static Vector3 ToUnity(this Native.Vec3 v) => new Vector3(-v.x, v.y, v.z);
    public static Quaternion ToUnity(this Native.Quat q) => new Quaternion(q.x, -q.y, -q.z, q.w);

    // What the classes that are shared with .NET ask of their host.
    internal static bool Mirrored => true;
    internal static Vector3 ToVector3(this Native.Point p) => p.ToUnity();
    internal static Vector3 ToVector3(this Native.Vec3 v) => v.ToUnity();
    internal static Quaternion ToQuaternion(this Native.Quat q) => q.ToUnity();
  }
}
