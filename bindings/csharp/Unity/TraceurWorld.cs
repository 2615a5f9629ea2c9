using System;
using UnityEngine;

namespace Traceur {
  /// <summary>Owns a Scene and a World, and steps it in FixedUpdate, after the game's own scripts.</summary>
  [DefaultExecutionOrder(100)]
  public sealed class TraceurWorld : MonoBehaviour {
    [Tooltip("More threads change no result.")]
    [Min(1)] public int threads = 1;

    Scene scene;
    World world;

    // Both are made on first use, since Unity may enable another component before it wakes this one.
    public Scene Scene => scene ?? (scene = new Scene());
    public World World => world ?? (world = new World(Scene, 1 / Time.fixedDeltaTime, (uint)threads));

    public event Action Stepping;
    /// <summary>With the tick's events, which hold until the next.</summary>
    public event Action<ArraySegment<Native.Event>> Stepped;

    /// <summary>From then on, its bodies and characters are gone.</summary>
    internal bool Destroyed { get; private set; }

    void FixedUpdate() {
      Stepping?.Invoke();
      ArraySegment<Native.Event> events = World.Step();
      Stepped?.Invoke(events);
    }

    void OnDestroy() {
      Destroyed = true;
      world?.Dispose();
      scene?.Dispose();
    }
  }
}
