using System;
using System.Runtime.InteropServices;

namespace Conatus
{
    /// <summary>Whatever conatus refuses. The system stays usable.</summary>
    public sealed class ConatusException : Exception
    {
        public ConatusException(string message) : base(message) { }
    }

    public enum Clock { Real, Simulated, Game }

    /// <summary>Why a step returned.</summary>
    public enum Progress { OnTime, Idle, OutOfBudget, Waiting, Stopped }

    /// <summary>Each does what the method of <see cref="Agent"/> with that name does.</summary>
    public enum Change
    {
        AddBelief, SetBelief, RemoveBeliefs, AddPercept, SetPercept, RemovePercepts, AddGoal, DropGoal,
    }

    /// <summary>How a metric's values make one result. With the first, only one agent may report it.</summary>
    public enum Aggregate { Only, Sum, Mean, Min, Max, Count, Last }

    public enum Severity { Note, Warning, Error }

    /// <summary>No other agent of the run ever has it, and a snapshot keeps it.</summary>
    public enum AgentId : ulong { }

    /// <summary>In metres.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Point
    {
        public Point(double x, double y) => (X, Y) = (x, y);

        public double X { get; }
        public double Y { get; }
    }

    /// <summary>A warning, an error in a source, or a failure that no plan handled.</summary>
    public sealed class Problem
    {
        private readonly string text;

        internal Problem(in Native.Problem native)
        {
            (Severity, Line, Column) = (native.Severity, native.Line, native.Column);
            Kind = Native.Text(native.Kind);
            Agent = Native.Text(native.Agent);
            File = Native.Text(native.File);
            Message = Native.Text(native.Message);
            text = Native.Text(native.Text);
        }

        public Severity Severity { get; }
        /// <summary>For a failed goal, what error(Kind) says. Otherwise condition, source or other.</summary>
        public string Kind { get; }
        /// <summary>Empty if it has none.</summary>
        public string Agent { get; }
        /// <summary>Empty if it has none.</summary>
        public string File { get; }
        public int Line { get; }
        public int Column { get; }
        public string Message { get; }

        /// <summary>All of it, as the command would show it.</summary>
        public override string ToString() => text;
    }
}
