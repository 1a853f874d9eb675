using System;
using System.Collections.Concurrent;
using System.Threading;

namespace Conatus
{
    /// <summary>
    /// Ends an action for which an intention waits. Any thread may use it, and only the first ending
    /// counts. If it is dropped unused, the action fails when it is collected.
    /// </summary>
    public sealed class Completion
    {
        private static readonly Native.Callback CancelCallback = Cancel;
        // By number, since a cancellation may cross an ending on another thread.
        private static readonly ConcurrentDictionary<long, CancellationTokenSource> Sources = new();
        private static long lastNumber;

        private readonly object gate = new();
        private readonly long number = Interlocked.Increment(ref lastNumber);
        private IntPtr done;
        private CancellationTokenSource? source;

        internal Completion(IntPtr done) => this.done = done;

        ~Completion()
        {
            if (done != IntPtr.Zero) Fail("its Completion was dropped without being used");
        }

        /// <summary>Its intention was dropped or failed, its agent was removed, or the run was ended or restored.</summary>
        public bool IsCancelled
        {
            get { lock (gate) return done != IntPtr.Zero && Native.conatus_is_cancelled(done) == 1; }
        }

        /// <summary>Is cancelled during a step. A system cannot be saved while a slow action waits with one.</summary>
        public CancellationToken CancellationToken
        {
            get
            {
                lock (gate)
                {
                    if (source is null && done != IntPtr.Zero)
                    {
                        Sources[number] = source = new CancellationTokenSource();
                        _ = Native.conatus_on_cancel(done, CancelCallback, (IntPtr)number);
                    }
                    return source?.Token ?? default;
                }
            }
        }

        internal IntPtr Handle => done;

        /// <summary>The result unifies with a slow action's last argument, or with the whole of an environment's.</summary>
        public void Succeed(Term? result = null) => End(result, hasSucceeded: true);
        public void Fail(Term reason) => End(reason, hasSucceeded: false);

        [MonoPInvokeCallback(typeof(Native.Callback))]
        private static void Cancel(IntPtr number)
        {
            try
            {
                if (Sources.TryRemove((long)number, out CancellationTokenSource? source)) source.Cancel();
            }
            catch (AggregateException error)
            {
                Callbacks.Keep(error);
            }
        }

        private void End(Term? term, bool hasSucceeded)
        {
            using OwnBuilder? builder = term is null ? null : new OwnBuilder();
            IntPtr made = builder?.Make(term) ?? IntPtr.Zero;
            lock (gate)
            {
                if (done == IntPtr.Zero) return;
                _ = hasSucceeded ? Native.conatus_succeed(done, made) : Native.conatus_fail(done, made);
                done = IntPtr.Zero;
            }
            Sources.TryRemove(number, out _);
            GC.SuppressFinalize(this);
        }
    }
}
