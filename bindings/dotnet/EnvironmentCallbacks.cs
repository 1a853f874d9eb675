using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Conatus
{
    /// <summary>As <see cref="Callbacks"/>, for an environment. Its <c>self</c> holds it and its world.</summary>
    internal static class EnvironmentCallbacks
    {
        private static readonly List<Delegate> Kept = new();

        public static readonly Native.Environment All = new()
        {
            Size = (nuint)Marshal.SizeOf<Native.Environment>(),
            Create = Address<Native.Create>(Create),
            Act = Address<Native.Act>(Act),
            Woken = Address<Native.Notice>(Woken),
            Joined = Address<Native.Notice>(Joined),
            Left = Address<Native.Notice>(Left),
            Settled = Address<Native.Moment>(Settled),
            Archive = Address<Native.State>(Archive),
            Destroy = Address<Native.Callback>(Destroy),
        };

        private static IntPtr Address<T>(T callback) where T : Delegate
        {
            Kept.Add(callback);
            return Marshal.GetFunctionPointerForDelegate(callback);
        }

        private static Tuple<AgentEnvironment, World> Find(IntPtr self) =>
            (Tuple<AgentEnvironment, World>)GCHandle.FromIntPtr(self).Target!;

        private static void Tell(IntPtr self, IntPtr terms, IntPtr subject, Action<AgentEnvironment, IntPtr> tell)
        {
            try { tell(Find(self).Item1, subject); }
            catch (Exception error) { _ = Native.conatus_call_fail(terms, error.Message); }
        }

        [MonoPInvokeCallback(typeof(Native.Create))]
        private static IntPtr Create(IntPtr user, IntPtr native, IntPtr call)
        {
            var (system, create) = Callbacks.Find<Func<World, Term[], AgentEnvironment>>(user);
            var world = new World(system, native);
            try
            {
                var given = new Call(system, call);
                AgentEnvironment made = create(world, given.Arguments(given.Count));
                return GCHandle.ToIntPtr(GCHandle.Alloc(Tuple.Create(made, world)));
            }
            catch (Exception error)
            {
                world.Close();
                return (IntPtr)Native.conatus_call_fail(call, error.Message);
            }
        }

        [MonoPInvokeCallback(typeof(Native.Act))]
        private static void Act(IntPtr self, IntPtr terms, IntPtr agent, IntPtr action, IntPtr done)
        {
            var completion = new Completion(done);
            try { Find(self).Item1.Act(Native.Text(agent), Term.Read(action), completion); }
            catch (Exception error) { _ = Native.conatus_call_fail(terms, error.Message); }
        }

        [MonoPInvokeCallback(typeof(Native.Notice))]
        private static void Woken(IntPtr self, IntPtr terms, IntPtr token) =>
            Tell(self, terms, token, static (environment, term) => environment.Woken(Term.Read(term)));

        [MonoPInvokeCallback(typeof(Native.Notice))]
        private static void Joined(IntPtr self, IntPtr terms, IntPtr agent) =>
            Tell(self, terms, agent, static (environment, name) => environment.Joined(Native.Text(name)));

        [MonoPInvokeCallback(typeof(Native.Notice))]
        private static void Left(IntPtr self, IntPtr terms, IntPtr agent) =>
            Tell(self, terms, agent, static (environment, name) => environment.Left(Native.Text(name)));

        [MonoPInvokeCallback(typeof(Native.Moment))]
        private static void Settled(IntPtr self, IntPtr terms) =>
            Tell(self, terms, IntPtr.Zero, static (environment, _) => environment.Settled());

        [MonoPInvokeCallback(typeof(Native.State))]
        private static int Archive(IntPtr self, IntPtr archive) => Callbacks.Archive(Find(self).Item1.Archive, archive);

        [MonoPInvokeCallback(typeof(Native.Callback))]
        private static void Destroy(IntPtr self)
        {
            Find(self).Item2.Close();
            GCHandle.FromIntPtr(self).Free();
        }
    }
}
