using System;

namespace Conatus
{
    /// <summary>Gives whether the action has succeeded. An exception fails it, with that message.</summary>
    public delegate bool ActionBody(Call call);
    /// <summary>For one answer. The cursor is 0 at first; while it is left otherwise, a failure asks for the next.</summary>
    public delegate bool SearchBody(Call call, ref int cursor);
    public delegate Term FunctionBody(Call call);
    /// <summary>Its intention waits until <paramref name="done"/> is ended.</summary>
    public delegate void SlowActionBody(Call call, Completion done);

    /// <summary>An agent's call of an action. It lasts only until the action returns.</summary>
    public readonly ref struct Call
    {
        private readonly AgentSystem system;
        private readonly IntPtr call;

        internal Call(AgentSystem system, IntPtr call)
        {
            this.system = system;
            this.call = call;
        }

        public Agent Agent => new Agent(system, Native.conatus_call_agent_id(call));
        public int Count => Native.conatus_call_size(call);

        public Term this[int index] => Term.Read(Check(Native.conatus_call_argument(call, (nuint)index)));

        /// <summary>Unlike the indexer, it allocates nothing.</summary>
        public double Number(int index)
        {
            Check(Native.conatus_call_number(call, (nuint)index, out double number));
            return number;
        }

        /// <summary>Gives whether the argument unifies.</summary>
        public bool Unify(int index, Term value) => Check(Native.conatus_call_unify(call, (nuint)index, value.MakeIn(call))) == 1;
        /// <inheritdoc cref="Unify(int, Term)"/>
        public bool UnifyNumber(int index, double value) => Check(Native.conatus_call_unify_number(call, (nuint)index, value)) == 1;

        /// <summary>In [0, 1), from the agent's own stream.</summary>
        public double Random() => Native.conatus_call_random(call);
        public void Print(string line) => Check(Native.conatus_call_print(call, line));
        public void Metric(string name, double value, Aggregate aggregate = Aggregate.Only) =>
            Check(Native.conatus_call_metric(call, name, value, aggregate));

        internal Term[] Arguments(int count)
        {
            var arguments = new Term[count];
            for (int index = 0; index < count; index++) arguments[index] = this[index];
            return arguments;
        }

        private int Check(int result) => result >= 0 ? result : throw Error();
        private IntPtr Check(IntPtr result) => result != IntPtr.Zero ? result : throw Error();
        private ConatusException Error() => new ConatusException(Native.Text(Native.conatus_builder_error(call)));
    }
}
