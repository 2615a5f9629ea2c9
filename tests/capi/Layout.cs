// Prints a C file that compiles only if the binding agrees with traceur.h: every size, offset, type, constant and
// signature. It fails if the header, which is its argument, has anything that the binding lacks.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Traceur;

static class Layout {
  static readonly Dictionary<Type, string> plain = new Dictionary<Type, string> {
    { typeof(void), "void" }, { typeof(byte), "uint8_t" }, { typeof(ushort), "uint16_t" }, { typeof(int), "int32_t" },
    { typeof(uint), "uint32_t" }, { typeof(ulong), "uint64_t" }, { typeof(float), "float" },
    { typeof(double), "double" }, { typeof(IntPtr), "void*" }, { typeof(UIntPtr), "size_t" }
  };
  static readonly Dictionary<string, string> prefixes = new Dictionary<string, string> {
    { "Status", "" }, { "Drawing", "draw_" }
  };
  static readonly HashSet<string> covered = new HashSet<string> {
    "traceur_capi_EXPORTS", "TRACEUR_TRACEUR_H", "TRACEUR_API", "TRACEUR_INOUT"
  };

  static string Snake(string name) => Regex.Replace(name, "(?<=.)([A-Z])", "_$1").ToLowerInvariant();

  static string InC(Type type) {
    if (type.HasElementType) return InC(type.GetElementType()) + "*";
    return plain.ContainsKey(type) ? plain[type] : "traceur_" + Snake(type.Name);
  }

  static void Assert(string condition) {
    Console.WriteLine($"_Static_assert({condition}, \"{condition}\");");
    foreach (Match word in Regex.Matches(condition, @"\w+")) covered.Add(word.Value);
  }

  static void AssertType(string expression, string type) => Assert($"_Generic({expression}, {type}: 1, default: 0)");

  static void AssertSignature(string expression, MethodInfo method) {
    Func<ParameterInfo, bool> isText =
        it => it.Name == "message" || it.ParameterType == typeof(byte[]) && it.Name != "bytes";
    string[] types = method.GetParameters().Select(it => isText(it) ? "char*" : InC(it.ParameterType))
        .Select(type => type == "void**" ? "char**" : type).ToArray();
    string result = method.Name == "LastError" ? "char*" : InC(method.ReturnType);
    AssertType(expression, $"{result} (*)({(types.Length == 0 ? "void" : string.Join(", ", types))})");
  }

  static void AssertStruct(Type type) {
    // Only what is blittable can be pinned.
    GCHandle.Alloc(Array.CreateInstance(type, 1), GCHandleType.Pinned).Free();
    int size = Marshal.SizeOf(type);
    Assert($"sizeof({InC(type)}) == {size}");
    FieldInfo[] fields = type.GetFields();
    foreach (FieldInfo field in fields) {
      string member = $"(({InC(type)}*)0)->{Snake(field.Name)}";
      int bytes = Marshal.SizeOf(field.FieldType.IsEnum ? Enum.GetUnderlyingType(field.FieldType) : field.FieldType);
      Assert($"offsetof({InC(type)}, {Snake(field.Name)}) == {Marshal.OffsetOf(type, field.Name)}");
      Assert($"sizeof({member}) == {bytes}");
      if (field.FieldType != typeof(IntPtr)) AssertType(member, InC(field.FieldType));
      size -= bytes;
    }
    if (fields.Length > 0 && size != 0 && IntPtr.Size == 8) throw new Exception($"{type} has a gap, or lacks a field");
  }

  static void AssertEnum(Type type) {
    Assert($"sizeof({InC(type)}) == {Marshal.SizeOf(Enum.GetUnderlyingType(type))}");
    string prefix = prefixes.ContainsKey(type.Name) ? prefixes[type.Name] : Snake(type.Name).Split('_')[0] + "_";
    foreach (string name in Enum.GetNames(type)) {
      Assert($"TRACEUR_{(prefix + Snake(name)).ToUpperInvariant()} == {(uint)Enum.Parse(type, name)}");
    }
  }

  static int Main(string[] arguments) {
    // C# has no const, so the header is read without it.
    Console.WriteLine("#include <stddef.h>\n#include <stdint.h>\n#define const\n#include <traceur/traceur.h>");
    Assert($"TRACEUR_INTERFACE_VERSION == {Native.HeaderVersion} && TRACEUR_BONE_COUNT == {Native.BoneCount}");
    Assert($"TRACEUR_USER_DATA_SIZE == {Native.UserDataSize}");
    foreach (Type type in typeof(Native).GetNestedTypes().Where(it => !it.IsGenericType)) {
      if (type.IsEnum) {
        AssertEnum(type);
      } else if (type.IsValueType) {
        AssertStruct(type);
      } else {
        AssertSignature($"({InC(type)})0", type.GetMethod("Invoke"));
      }
    }
    foreach (MethodInfo method in typeof(Native).GetMethods()) {
      var import = method.GetCustomAttribute<DllImportAttribute>();
      if (import == null) continue;
      Marshal.Prelink(method);
      AssertSignature("&" + import.EntryPoint, method);
    }
    string header = Regex.Replace(File.ReadAllText(arguments[0]), "//.*", "");
    string[] missing = Regex.Matches(header, @"\b(traceur|TRACEUR)_\w+").Cast<Match>().Select(it => it.Value)
                           .Except(covered).ToArray();
    foreach (string name in missing) Console.Error.WriteLine($"the binding lacks {name}");
    return missing.Length == 0 ? 0 : 1;
  }
}
