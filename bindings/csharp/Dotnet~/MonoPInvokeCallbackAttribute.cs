#nullable enable
using System;

namespace AOT {
  /// <summary>Marks a method that C calls. Ahead-of-time compilers know it by name, and .NET declares none.</summary>
  [AttributeUsage(AttributeTargets.Method)]
  sealed class MonoPInvokeCallbackAttribute : Attribute {
    public MonoPInvokeCallbackAttribute(Type delegateType) { DelegateType = delegateType; }
    public Type DelegateType { get; }
  }
}
