// Errors, text and memory, between C# and C.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace Traceur {
  public sealed class TraceurException : Exception {
    public TraceurException(Native.Status status, string message) : base(message) { Status = status; }
    public Native.Status Status { get; }
  }

  public static partial class Native {
#if UNITY_IOS && !UNITY_EDITOR
    // iOS links the static library into the player.
    const string Library = "__Internal";
#else
    const string Library = "traceur_capi";
#endif
    const CallingConvention Cdecl = CallingConvention.Cdecl;

    public struct Bool {
      uint value;

      public static implicit operator bool(Bool flag) => flag.value != 0;
      public static implicit operator Bool(bool flag) => new Bool { value = flag ? 1u : 0u };
    }

    /// <summary>Up to 31 bytes of UTF-8.</summary>
    public struct Name {
      // Wider fields would align it as C does not.
      uint a, b, c, d, e, f, g, h;

      public static implicit operator Name(string text) {
        if (string.IsNullOrEmpty(text)) return default(Name);
        byte[] bytes = Utf8(text);
        if (bytes.Length > 32) throw new ArgumentException($"\"{text}\" is longer than the limit of 31 bytes");
        Array.Resize(ref bytes, 32);
        return new Name {
          a = BitConverter.ToUInt32(bytes, 0), b = BitConverter.ToUInt32(bytes, 4), c = BitConverter.ToUInt32(bytes, 8),
          d = BitConverter.ToUInt32(bytes, 12), e = BitConverter.ToUInt32(bytes, 16),
          f = BitConverter.ToUInt32(bytes, 20), g = BitConverter.ToUInt32(bytes, 24),
          h = BitConverter.ToUInt32(bytes, 28)
        };
      }

      public override string ToString() => Decode(this);

      internal static string Decode(params Name[] parts) {
        var bytes = new List<byte>();
        foreach (Name it in parts) {
          uint[] words = { it.a, it.b, it.c, it.d, it.e, it.f, it.g, it.h };
          foreach (uint word in words) bytes.AddRange(BitConverter.GetBytes(word));
        }
        int end = bytes.IndexOf(0);
        return Encoding.UTF8.GetString(bytes.ToArray(), 0, end < 0 ? bytes.Count : end);
      }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Text {
      Name a, b, c, d, e, f, g, h;

      public override string ToString() => Name.Decode(a, b, c, d, e, f, g, h);
    }

    /// <summary>What a size or an item size must be.</summary>
    public static uint Size<T>() where T : struct => Sizes<T>.Bytes;

    static class Sizes<T> {
      public static readonly uint Bytes = (uint)Marshal.SizeOf(typeof(T));
    }

    public static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

    public static string FromUtf8(IntPtr text) {
      var bytes = new List<byte>();
      for (byte next; (next = Marshal.ReadByte(text, bytes.Count)) != 0;) bytes.Add(next);
      return Encoding.UTF8.GetString(bytes.ToArray());
    }

    /// <summary>Throws unless the call worked.</summary>
    public static void Ensure(Status status) {
      if (status != Status.Ok) throw new TraceurException(status, FromUtf8(LastError()));
    }

    public delegate Status ListCall<TId, T>(TId id, T[] items, uint itemSize, uint capacity, out uint count);

    /// <summary>Reads a list into an array that is kept between calls, and grows it if it must.</summary>
    public static ArraySegment<T> Read<TId, T>(ListCall<TId, T> call, TId id, ref T[] items) where T : struct {
      uint count;
      if (items == null || items.Length == 0) items = new T[8];
      Status status = call(id, items, Size<T>(), (uint)items.Length, out count);
      if (status == Status.TooSmall) {
        items = new T[2 * count];
        status = call(id, items, Size<T>(), (uint)items.Length, out count);
      }
      Ensure(status);
      return new ArraySegment<T>(items, 0, (int)count);
    }
  }

  /// <summary>Holds arrays and text still while a struct points at them.</summary>
  public sealed class Pins : IDisposable {
    readonly List<GCHandle> handles = new List<GCHandle>();

    public IntPtr Pin<T>(params T[] items) where T : struct {
      if (items == null) return IntPtr.Zero;
      GCHandle handle = GCHandle.Alloc(items, GCHandleType.Pinned);
      handles.Add(handle);
      return handle.AddrOfPinnedObject();
    }

    public IntPtr Pin(string text) => Pin(Native.Utf8(text));

    public void Dispose() {
      foreach (GCHandle handle in handles) handle.Free();
      handles.Clear();
    }
  }

  /// <summary>An exception must not unwind through C, so a callback leaves it here for after the call.</summary>
  sealed class CallbackException {
    Exception first;

    public void Keep(Exception exception) => Interlocked.CompareExchange(ref first, exception, null);

    public void Raise() {
      Exception exception = Interlocked.Exchange(ref first, null);
      if (exception != null) throw new InvalidOperationException("a callback threw an exception", exception);
    }
  }
}
