using System;

namespace Conatus
{
    /// <summary>The world around the agents. An exception from Act fails that action; any other ends the run.</summary>
    public abstract class AgentEnvironment
    {
        /// <summary>The intention waits until <paramref name="done"/> is ended.</summary>
        public abstract void Act(string agent, Term action, Completion done);
        /// <summary>For <see cref="World.WakeAfter"/>.</summary>
        public virtual void Woken(Term token) { }
        public virtual void Joined(string agent) { }
        public virtual void Left(string agent) { }
        /// <summary>The agents have done what they can at this time. Decide here between claims that clash.</summary>
        public virtual void Settled() { }
        /// <summary>Percepts and timers are the system's to save. Restoring makes a new environment first.</summary>
        public virtual void Archive(Archive state) => throw new ConatusException("it does not override Archive");
    }

    /// <summary>What an environment can do, on the system's thread, until it is replaced or closed.</summary>
    public sealed class World
    {
        private readonly AgentSystem system;
        private IntPtr world;

        internal World(AgentSystem system, IntPtr world) => (this.system, this.world) = (system, world);

        private IntPtr Handle => world != IntPtr.Zero ? world : throw new ObjectDisposedException(nameof(World));

        /// <summary>With no agent, it is for all of them, present and future.</summary>
        public void AddPercept(Term percept, string? agent = null) =>
            Check(Native.conatus_world_add_percept(Handle, agent, system.Make(percept)));
        public void RemovePercepts(Term pattern, string? agent = null) =>
            Check(Native.conatus_world_remove_percepts(Handle, agent, system.Make(pattern)));
        public void WakeAfter(TimeSpan delay, Term token) =>
            Check(Native.conatus_world_wake_after(Handle, delay.TotalMilliseconds, system.Make(token)));
        /// <summary>In [0, 1), from the environment's own stream.</summary>
        public double Random() => Native.conatus_world_random(Handle);
        public void Metric(string name, double value) => Check(Native.conatus_world_metric(Handle, name, value));
        public void Stop(int exitStatus = 0) => Check(Native.conatus_world_stop(Handle, exitStatus));

        internal void Close() => world = IntPtr.Zero;

        private void Check(int result)
        {
            if (result < 0) throw new ConatusException(Native.Text(Native.conatus_world_error(world)));
        }
    }
}
