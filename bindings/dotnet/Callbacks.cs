using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Conatus
{
    /// <summary>
    /// Where native code calls in. Each is a static method, so nothing is generated at run time, and
    /// finds its delegate through <c>user</c>. No exception leaves one.
    /// </summary>
    internal static unsafe class Callbacks
    {
        public static readonly Native.Action Act = OnAction;
        public static readonly Native.Search Search = OnSearch;
        public static readonly Native.Function Apply = OnFunction;
        public static readonly Native.SlowAction Start = OnSlowAction;
        public static readonly Native.State State = OnState;
        public static readonly Native.Output Print = OnPrint;
        public static readonly Native.ProblemListener Report = OnProblem;
        public static readonly Native.Event Event = OnEvent;
        public static readonly Native.Metric Metric = OnMetric;
        public static readonly Native.FileReader Read = OnRead;
        public static readonly Native.Mover Move = OnMove;

        [ThreadStatic] private static ExceptionDispatchInfo? thrown;

        /// <summary>A listener's exception waits until the system is in good order.</summary>
        public static void Keep(Exception error) => thrown ??= ExceptionDispatchInfo.Capture(error);

        public static void ThrowKept()
        {
            ExceptionDispatchInfo? error = thrown;
            thrown = null;
            error?.Throw();
        }

        public static (AgentSystem System, T Body) Find<T>(IntPtr user)
        {
            var (system, body) = (Tuple<AgentSystem, object>)GCHandle.FromIntPtr(user).Target!;
            return (system, (T)body);
        }

        public static int Archive(ArchiveBody body, IntPtr archive)
        {
            try { body(new Archive(archive)); return 0; }
            catch (OperationCanceledException) { return -1; }
            catch (Exception error) { Keep(error); return -1; }
        }

        [MonoPInvokeCallback(typeof(Native.Action))]
        private static int OnAction(IntPtr user, IntPtr call)
        {
            var (system, body) = Find<ActionBody>(user);
            try { return body(new Call(system, call)) ? 1 : 0; }
            catch (Exception error) { return Native.conatus_call_fail(call, error.Message); }
        }

        [MonoPInvokeCallback(typeof(Native.Search))]
        private static int OnSearch(IntPtr user, IntPtr call, ref nuint cursor)
        {
            var (system, body) = Find<SearchBody>(user);
            int next = (int)cursor;
            try { return body(new Call(system, call), ref next) ? 1 : 0; }
            catch (Exception error) { return Native.conatus_call_fail(call, error.Message); }
            finally { cursor = (nuint)next; }
        }

        [MonoPInvokeCallback(typeof(Native.Function))]
        private static IntPtr OnFunction(IntPtr user, IntPtr call)
        {
            var (system, body) = Find<FunctionBody>(user);
            try { return body(new Call(system, call)).MakeIn(call); }
            catch (Exception error) { return (IntPtr)Native.conatus_call_fail(call, error.Message); }
        }

        [MonoPInvokeCallback(typeof(Native.SlowAction))]
        private static void OnSlowAction(IntPtr user, IntPtr call, IntPtr done)
        {
            var (system, body) = Find<SlowActionBody>(user);
            try { body(new Call(system, call), new Completion(done)); }
            catch (Exception error) { _ = Native.conatus_call_fail(call, error.Message); }
        }

        [MonoPInvokeCallback(typeof(Native.State))]
        private static int OnState(IntPtr user, IntPtr archive) => Archive(Find<ArchiveBody>(user).Body, archive);

        [MonoPInvokeCallback(typeof(Native.Output))]
        private static void OnPrint(IntPtr user, int kind, IntPtr agent, IntPtr text)
        {
            try { Find<Action<string, string>>(user).Body(Native.Text(agent), Native.Text(text)); }
            catch (Exception error) { Keep(error); }
        }

        [MonoPInvokeCallback(typeof(Native.ProblemListener))]
        private static void OnProblem(IntPtr user, Native.Problem* problem)
        {
            try { Find<Action<Problem>>(user).Body(new Problem(*problem)); }
            catch (Exception error) { Keep(error); }
        }

        [MonoPInvokeCallback(typeof(Native.Event))]
        private static void OnEvent(IntPtr user, IntPtr agent, IntPtr term)
        {
            try { Find<Action<string, Term>>(user).Body(Native.Text(agent), Term.Read(term)); }
            catch (Exception error) { Keep(error); }
        }

        [MonoPInvokeCallback(typeof(Native.Metric))]
        private static void OnMetric(IntPtr user, IntPtr name, double value) =>
            ((Dictionary<string, double>)GCHandle.FromIntPtr(user).Target!)[Native.Text(name)] = value;

        [MonoPInvokeCallback(typeof(Native.FileReader))]
        private static int OnRead(IntPtr user, IntPtr path, out IntPtr bytes, out nuint size)
        {
            var (system, read) = Find<Func<string, byte[]?>>(user);
            (bytes, size) = (IntPtr.Zero, 0);
            try
            {
                if (read(Native.Text(path)) is not byte[] file) return 0;
                (bytes, size) = (system.PinFile(file), (nuint)file.Length);
                return 1;
            }
            catch (Exception error) { Keep(error); return -1; }
        }

        [MonoPInvokeCallback(typeof(Native.Mover))]
        private static void OnMove(IntPtr user, IntPtr actor, Point* route, nuint count)
        {
            try { Find<Mover>(user).Body(Native.Text(actor), new ReadOnlySpan<Point>(route, (int)count)); }
            catch (Exception error) { Keep(error); }
        }
    }
}
