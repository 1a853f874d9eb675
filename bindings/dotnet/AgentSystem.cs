using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Conatus
{
    /// <summary>
    /// A multi-agent system inside a host's own loop. Use it from one thread at a time. Its actions and
    /// events run on that thread, during a step. It lasts until it is disposed of.
    /// </summary>
    public sealed unsafe partial class AgentSystem : IDisposable
    {
        private readonly List<GCHandle> registered = new();
        private IntPtr handle;
        private GCHandle lastFile;
        private Action<string, Term>? traced;

        public AgentSystem(Clock clock = Clock.Game, ulong seed = 0)
        {
            handle = Native.conatus_create(clock, seed, 1);
            if (handle == IntPtr.Zero) throw new ArgumentOutOfRangeException(nameof(clock));
            Scene = new Scene(this);
            Action<string, string> print = (agent, line) => Printed?.Invoke(agent, line);
            Action<Problem> report = Report;
            Action<string, Term> record = (agent, row) => Recorded?.Invoke(agent, row);
            Check(Native.conatus_on_output(handle, 0, Callbacks.Print, Register(print)));
            Check(Native.conatus_on_problem(handle, Callbacks.Report, Register(report)));
            Check(Native.conatus_on_row(handle, Callbacks.Event, Register(record)));
        }

        /// <summary>An agent's name, and a line that it has printed.</summary>
        public event Action<string, string>? Printed;
        /// <summary>With no listener, a run's problems go to standard error.</summary>
        public event Action<Problem>? Reported;
        /// <summary>An agent's name, and a row of conatus.record.</summary>
        public event Action<string, Term>? Recorded;

        /// <summary>An agent's name, and an event of conatus.trace. They are made only while somebody listens.</summary>
        public event Action<string, Term>? Traced
        {
            add => Trace(traced + value);
            remove => Trace(traced - value);
        }

        public Scene Scene { get; }
        /// <summary>Since the start, on the system's clock.</summary>
        public TimeSpan Now => FromMilliseconds(Native.conatus_now(Handle));
        /// <summary>How many agents the last step has left waiting for a turn, and how long the first has waited.</summary>
        public (int Agents, TimeSpan Time) Lag
        {
            get
            {
                double milliseconds = Native.conatus_lag(Handle, out nuint agents);
                return ((int)agents, FromMilliseconds(milliseconds));
            }
        }

        /// <summary>Oldest first.</summary>
        public IReadOnlyList<Agent> Agents
        {
            get
            {
                var ids = new AgentId[Check(Native.conatus_agents(Handle, null, 0))];
                fixed (AgentId* first = ids) Check(Native.conatus_agents(Handle, first, (nuint)ids.Length));
                return ids.Select(id => this[id]).ToArray();
            }
        }

        public IReadOnlyDictionary<string, double> Metrics
        {
            get
            {
                var metrics = new Dictionary<string, double>();
                GCHandle held = GCHandle.Alloc(metrics);
                try { Check(Native.conatus_metrics(Handle, Callbacks.Metric, GCHandle.ToIntPtr(held))); }
                finally { held.Free(); }
                return metrics;
            }
        }

        internal IntPtr Handle => handle != IntPtr.Zero ? handle : throw new ObjectDisposedException(nameof(AgentSystem));

        public Agent this[AgentId id] => new Agent(this, id);
        public Agent this[string name] => Find(name) ?? throw Error();

        public Agent? Find(string name) => Native.conatus_agent_id(Handle, name) is var id and not 0 ? this[id] : null;

        public void SetParameter(string name, Term value) => Check(Native.conatus_set_parameter_term(Handle, name, Make(value)));
        public void SetLimit(string name, double value) => Check(Native.conatus_set_limit(Handle, name, value));
        /// <summary>It is asked for each file before the disk is, and gives null if it has none of that name.</summary>
        public void SetFileReader(Func<string, byte[]?> read) =>
            Check(Native.conatus_set_file_reader(Handle, Callbacks.Read, Register(read)));
        public void LoadProject(string path) => Check(Native.conatus_load_project(Handle, path));
        /// <summary>Gives text a file's name, for <see cref="AddAgent"/>, include and .create_agent.</summary>
        public void AddSource(string file, string text) => Check(Native.conatus_add_source(Handle, file, text));
        /// <summary>Such as "grid(8, 8)". A system has one.</summary>
        public void SetEnvironment(string call) => Check(Native.conatus_set_environment(Handle, call));

        /// <summary>It throws if the name is taken.</summary>
        public Agent AddAgent(string name, string file)
        {
            Check(Native.conatus_add_agent(Handle, name, file));
            return this[name];
        }

        public Prepared Prepare(string source) => new Prepared(Check(Native.conatus_prepare(Handle, source)));

        /// <summary>
        /// Each agent in turn takes a number for each of the literal's variables. Gives how many beliefs and
        /// goals that has changed. It allocates nothing.
        /// </summary>
        public int Update(Change kind, Prepared literal, ReadOnlySpan<AgentId> agents, ReadOnlySpan<double> numbers, int keys = 0)
        {
            if (numbers.Length != (long)agents.Length * literal.Variables.Count)
                throw new ArgumentException("each agent needs one number for each variable", nameof(numbers));
            fixed (AgentId* ids = agents)
            fixed (double* values = numbers)
                return Check(Native.conatus_update_each(Handle, kind, literal, checked((nuint)keys), ids, (nuint)agents.Length, values));
        }

        /// <summary>The budget is in reasoning cycles, which keeps the run reproducible. 0 is none.</summary>
        public Progress Step(TimeSpan time, ulong cycles = 0) =>
            (Progress)Check(Native.conatus_step(Handle, time.TotalMilliseconds, cycles));
        /// <summary>The same with a budget of the machine's time.</summary>
        public Progress Step(TimeSpan time, TimeSpan budget) =>
            (Progress)Check(Native.conatus_step_within(Handle, time.TotalMilliseconds, budget.Ticks / 10.0));
        /// <summary>Until nothing can happen any more, or the system stops. Not on the game clock.</summary>
        public Progress Run() => (Progress)Check(Native.conatus_run(Handle));

        public byte[] Save()
        {
            IntPtr bytes = Check(Native.conatus_save(Handle, out nuint size));
            return new ReadOnlySpan<byte>((void*)bytes, checked((int)size)).ToArray();
        }

        /// <summary>Replaces all that the system holds but its actions and its listeners.</summary>
        public void Restore(ReadOnlySpan<byte> snapshot)
        {
            fixed (byte* bytes = snapshot) Check(Native.conatus_restore(Handle, bytes, (nuint)snapshot.Length));
        }

        /// <summary>Gives living agents their edited plans and rules. Gives how many agents that changed.</summary>
        public int Reload() => Check(Native.conatus_reload(Handle));

        /// <summary>Serves the viewer on this machine. The page is answered during a step.</summary>
        public Uri OpenViewer(int port = 0) => new Uri(Native.Text(Check(Native.conatus_open_viewer(Handle, port))));
        public void CloseViewer() => Check(Native.conatus_close_viewer(Handle));

        /// <summary>Not from one of its own actions or events.</summary>
        public void Dispose()
        {
            if (handle == IntPtr.Zero) return;
            if (Native.conatus_close(handle) < 0) throw Error();
            Native.conatus_destroy(handle);
            handle = IntPtr.Zero;
            registered.ForEach(each => each.Free());
            if (lastFile.IsAllocated) lastFile.Free();
            Callbacks.ThrowKept();
        }

        internal IntPtr Make(Term term) => term.MakeIn(Native.conatus_builder_of(Handle)) is var made && made != IntPtr.Zero
            ? made
            : throw BuilderError();

        internal IntPtr Register(Delegate body)
        {
            registered.Add(GCHandle.Alloc(Tuple.Create<AgentSystem, object>(this, body ?? throw new ArgumentNullException(nameof(body)))));
            return GCHandle.ToIntPtr(registered[^1]);
        }

        internal IntPtr PinFile(byte[] bytes)
        {
            if (lastFile.IsAllocated) lastFile.Free();
            lastFile = GCHandle.Alloc(bytes, GCHandleType.Pinned);
            return lastFile.AddrOfPinnedObject();
        }

        internal int Check(int result)
        {
            Callbacks.ThrowKept();
            return result >= 0 ? result : throw Error();
        }

        internal IntPtr Check(IntPtr result)
        {
            Callbacks.ThrowKept();
            return result != IntPtr.Zero ? result : throw Error();
        }

        // TimeSpan.FromMilliseconds rounds to whole ones in Mono.
        private static TimeSpan FromMilliseconds(double count) => new TimeSpan((long)Math.Round(count * TimeSpan.TicksPerMillisecond));

        private ConatusException Error() => new ConatusException(Native.Text(Native.conatus_error(Handle)));

        private ConatusException BuilderError()
        {
            IntPtr builder = Native.conatus_builder_of(Handle);
            var error = new ConatusException(Native.Text(Native.conatus_builder_error(builder)));
            _ = Native.conatus_builder_clear(builder);
            return error;
        }

        private void Report(Problem problem)
        {
            bool isThrownToo = problem.Kind == "source" && problem.Severity == Severity.Error;
            if (Reported is null && !isThrownToo) Console.Error.Write(problem);
            Reported?.Invoke(problem);
        }

        private void Trace(Action<string, Term>? listeners)
        {
            traced = listeners;
            Check(Native.conatus_on_trace(Handle, listeners is null ? null : Callbacks.Event, listeners is null ? default : Register(listeners)));
        }
    }
}
