using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Conatus
{
    // Declare these before loading the agents that use them. A signature is such as "game.cost(+Item, -Gold)".
    public sealed partial class AgentSystem
    {
        private const int Reads = 3;
        private const int Serial = 4;

        private IntPtr Library => Native.conatus_library_of(Handle);

        /// <summary>One that only looks may say so. A loop that polls it then sleeps between frames.</summary>
        public void AddAction(string signature, ActionBody body, string help = "", bool onlyReads = false) =>
            Check(Native.conatus_declare_action(Library, signature, help, onlyReads ? Reads : Serial, Callbacks.Act, Register(body)));

        /// <summary>An action with several answers.</summary>
        public void AddSearch(string signature, SearchBody body, string help = "", bool onlyReads = false) =>
            Check(Native.conatus_declare_search(Library, signature, help, onlyReads ? Reads : Serial, Callbacks.Search, Register(body)));

        public void AddFunction(string signature, FunctionBody body, string help = "") =>
            Check(Native.conatus_declare_function(Library, signature, help, Callbacks.Apply, Register(body)));

        /// <summary>An action that takes time. Its signature may end in one output, for the result.</summary>
        public void AddSlowAction(string signature, SlowActionBody body, string help = "") =>
            Check(Native.conatus_declare_slow_action(Library, signature, help, Callbacks.Start, Register(body)));

        /// <summary>
        /// The same as a task, which gets the caller and the inputs, and gives the result or null. A system
        /// cannot be saved while one is under way.
        /// </summary>
        public void AddAsyncAction(string signature, Func<Agent, Term[], CancellationToken, Task<Term?>> body, string help = "")
        {
            int outputs = signature.Count(letter => letter is '-' or '?');
            AddSlowAction(signature, (call, done) =>
                _ = Await(body(call.Agent, call.Arguments(call.Count - outputs), done.CancellationToken), done), help);
        }

        /// <summary>For a project's <c>environment:</c>, or <see cref="SetEnvironment"/>.</summary>
        public void AddEnvironment(string signature, Func<World, Term[], AgentEnvironment> create, string help = "") =>
            Check(Native.conatus_declare_environment(Library, signature, help, EnvironmentCallbacks.All, Register(create)));

        /// <summary>Puts the host's own state in snapshots, with the completions that it holds.</summary>
        public void AddState(string name, ArchiveBody body) =>
            Check(Native.conatus_declare_state(Library, name, Callbacks.State, Register(body)));

        private static async Task Await(Task<Term?> task, Completion done)
        {
            try { done.Succeed(await task.ConfigureAwait(false)); }
            catch (Exception error) { done.Fail(error.Message); }
        }
    }
}
