using System;
using System.Collections.Generic;
using System.Linq;

namespace Conatus
{
    /// <summary>One agent of a system. Once it has been removed, its methods throw.</summary>
    public readonly struct Agent : IEquatable<Agent>
    {
        private readonly AgentSystem system;

        internal Agent(AgentSystem system, AgentId id) => (this.system, Id) = (system, id);

        public AgentId Id { get; }
        public string Name => Native.Text(system.Check(Native.conatus_agent_name(system.Handle, Id)));

        public void Remove() => system.Check(Native.conatus_remove_agent(system.Handle, Name));
        /// <summary>It does nothing until it is resumed. Its mail, its events and its timers wait for that.</summary>
        public void Pause() => system.Check(Native.conatus_pause_agent(system.Handle, Name));
        public void Resume() => system.Check(Native.conatus_resume_agent(system.Handle, Name));

        public void AddBelief(Term belief) => Apply(Change.AddBelief, belief);
        /// <summary>A percept is a belief with source(percept).</summary>
        public void AddPercept(Term percept) => Apply(Change.AddPercept, percept);
        /// <summary>
        /// Replaces those that have the same name, source and first <paramref name="keys"/> arguments.
        /// Gives whether that changed anything, and otherwise raises no event.
        /// </summary>
        public bool SetBelief(Term belief, int keys = 0) => Apply(Change.SetBelief, belief, keys) > 0;
        /// <inheritdoc cref="SetBelief"/>
        public bool SetPercept(Term percept, int keys = 0) => Apply(Change.SetPercept, percept, keys) > 0;
        /// <summary>Takes all that fit, and gives how many.</summary>
        public int RemoveBeliefs(Term pattern) => Apply(Change.RemoveBeliefs, pattern);
        /// <inheritdoc cref="RemoveBeliefs"/>
        public int RemovePercepts(Term pattern) => Apply(Change.RemovePercepts, pattern);
        public void AddGoal(Term goal) => Apply(Change.AddGoal, goal);
        /// <inheritdoc cref="RemoveBeliefs"/>
        public int DropGoal(Term pattern) => Apply(Change.DropGoal, pattern);

        /// <summary>Gives this agent a message, such as one to "tell" or "achieve".</summary>
        public void Receive(string sender, string performative, Term content) =>
            system.Check(Native.conatus_send_term(system.Handle, sender, Id, performative, system.Make(content)));

        /// <summary>The inputs are for the formula's first variables. Each answer has the values of the rest.</summary>
        public unsafe IReadOnlyList<Term>[] Ask(Prepared formula, Term[]? inputs = null, int limit = int.MaxValue)
        {
            if (limit < 1) throw new ArgumentOutOfRangeException(nameof(limit));
            IntPtr[] made = (inputs ?? Array.Empty<Term>()).Select(system.Make).ToArray();
            fixed (IntPtr* first = made)
            {
                IntPtr answers = Native.conatus_ask(system.Handle, Id, formula, first, (nuint)made.Length, (nuint)limit);
                return Term.Read(system.Check(answers)).Items.Select(answer => answer.Items).ToArray();
            }
        }

        /// <summary>Reads the formula as AgentSpeak. Each answer has the value of each named variable.</summary>
        public Dictionary<string, Term>[] Query(string formula, int limit = int.MaxValue)
        {
            using Prepared prepared = system.Prepare(formula);
            return Ask(prepared, limit: limit)
                .Select(values => prepared.Variables.Zip(values, (name, value) => (name, value))
                    .ToDictionary(each => each.name, each => each.value))
                .ToArray();
        }

        public bool Equals(Agent other) => system == other.system && Id == other.Id;
        public override bool Equals(object? obj) => obj is Agent agent && Equals(agent);
        public override int GetHashCode() => Id.GetHashCode();
        public static bool operator ==(Agent left, Agent right) => left.Equals(right);
        public static bool operator !=(Agent left, Agent right) => !left.Equals(right);

        private unsafe int Apply(Change kind, Term term, int keys = 0)
        {
            var change = new Native.Change { Agent = Id, Term = system.Make(term), Kind = kind, Keys = checked((uint)keys) };
            return system.Check(Native.conatus_update(system.Handle, &change, 1));
        }
    }

    /// <summary>A literal or a formula that has been read once, for the system that made it.</summary>
    public sealed class Prepared : System.Runtime.InteropServices.SafeHandle
    {
        internal Prepared(IntPtr prepared) : base(IntPtr.Zero, ownsHandle: true)
        {
            SetHandle(prepared);
            var names = new List<string>();
            for (IntPtr name; (name = Native.conatus_prepared_variable(prepared, (nuint)names.Count)) != IntPtr.Zero;)
                names.Add(Native.Text(name));
            Variables = names;
        }

        /// <summary>In the order in which they first appear, without _.</summary>
        public IReadOnlyList<string> Variables { get; }
        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.conatus_prepared_destroy(handle);
            return true;
        }
    }
}
