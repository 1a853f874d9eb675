using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Conatus
{
    /// <summary>Numbers the objects that agents hold, and keeps them alive for that long.</summary>
    internal static class Handles
    {
        private static readonly Native.Callback ReleaseCallback = Release;
        private static readonly Dictionary<object, IntPtr> Numbers = new(new ByIdentity());
        private static readonly Dictionary<IntPtr, (object Value, int Holders)> Entries = new();
        private static long lastNumber;

        public static IntPtr Make(IntPtr builder, object value)
        {
            IntPtr number;
            lock (Entries)
            {
                if (!Numbers.TryGetValue(value, out number)) Numbers[value] = number = (IntPtr)(++lastNumber);
                Entries[number] = (value, Entries.GetValueOrDefault(number).Holders + 1);
            }
            return Native.conatus_make_handle(builder, number, ReleaseCallback);
        }

        public static object Find(IntPtr number)
        {
            lock (Entries)
            {
                return Entries.GetValueOrDefault(number).Value ?? throw new ConatusException("this object is not from .NET");
            }
        }

        [MonoPInvokeCallback(typeof(Native.Callback))]
        private static void Release(IntPtr number)
        {
            lock (Entries)
            {
                var (value, holders) = Entries[number];
                Entries[number] = (value, holders - 1);
                if (holders > 1) return;
                Entries.Remove(number);
                Numbers.Remove(value);
            }
        }

        private sealed class ByIdentity : IEqualityComparer<object>
        {
            public new bool Equals(object? left, object? right) => ReferenceEquals(left, right);
            public int GetHashCode(object value) => RuntimeHelpers.GetHashCode(value);
        }
    }
}
