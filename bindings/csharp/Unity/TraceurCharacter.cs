using System;
using UnityEngine;

namespace Traceur {
  /// <summary>Spawns a character with its feet at this transform, which follows it from then on.</summary>
  [DefaultExecutionOrder(-100)]
  public sealed class TraceurCharacter : MonoBehaviour {
    public TraceurWorld world;
    [Tooltip("Characters on different teams are hostile.")]
    public string team = "players";
    public Native.WeaponKind[] weapons = new Native.WeaponKind[0];

    Vector3 lastPosition, position;
    float lastYaw, yaw;
    bool spawned;

    /// <summary>Give it Controls. It exists before the game's own Start methods run.</summary>
    public Character Character { get; private set; }
    public event Action<Native.Event> Happened;

    /// <summary>Unlike Character.Teleport, it shows no frame between the two places.</summary>
    public void Teleport(Vector3 place, float heading) {
      Character.Teleport(place, heading);
      Cut();
    }

    // By now the colliders have been gathered.
    void Start() {
      Character = world.World.Spawn(transform.position, transform.eulerAngles.y, team, weapons);
      spawned = true;
      Cut();
      world.Stepped += Follow;
    }

    void Cut() {
      lastPosition = position = Character.Position;
      lastYaw = yaw = Character.Yaw;
    }

    void Follow(ArraySegment<Native.Event> events) {
      lastPosition = position;
      lastYaw = yaw;
      position = Character.Position;
      yaw = Character.Yaw;
      foreach (Native.Event happened in events) {
        if (Character.Is(happened.character)) Happened?.Invoke(happened);
      }
    }

    // Frames fall between ticks, so the transform is drawn between the last two.
    void Update() {
      if (!spawned) return;
      float blend = (Time.time - Time.fixedTime) / Time.fixedDeltaTime;
      transform.SetPositionAndRotation(Vector3.Lerp(lastPosition, position, blend),
                                       Quaternion.Euler(0, Mathf.LerpAngle(lastYaw, yaw, blend), 0));
    }

    void OnDestroy() {
      if (!spawned || world.Destroyed) return;
      world.Stepped -= Follow;
      Character.Remove();
    }
  }
}
