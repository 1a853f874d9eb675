using System;
using System.Collections.Generic;
using System.Linq;

namespace Conatus
{
    public enum TermKind { Number, String, Literal, List, Variable, Object, Code }

    /// <summary>
    /// A term outside any agent. It is immutable. A C# string makes a string term, and is never read
    /// as AgentSpeak: for that, call <see cref="Code"/>.
    /// </summary>
    public sealed class Term : IEquatable<Term>
    {
        private const string DefaultNamespace = "default";
        private static readonly Term[] None = Array.Empty<Term>();

        private readonly double number;
        private readonly string text;
        private readonly Term[] items;
        private readonly object? held;
        private Term[] annotations = None;

        private Term(TermKind kind, string text = "", Term[]? items = null, double number = 0, object? held = null)
        {
            Kind = kind;
            this.text = text ?? throw new ArgumentNullException(nameof(text));
            this.items = items ?? None;
            this.number = number;
            this.held = held;
        }

        /// <summary>Each use of it is a new variable, as _ is.</summary>
        public static Term Any { get; } = new Term(TermKind.Variable, "_");

        public TermKind Kind { get; }
        public double Number => Expect(Kind == TermKind.Number, "a number").number;
        /// <summary>A string's characters, a literal's or a variable's name, or the source of code.</summary>
        public string Text => Expect(Kind is not (TermKind.Number or TermKind.List or TermKind.Object), "text").text;
        /// <summary>A literal's arguments, or a list's items.</summary>
        public IReadOnlyList<Term> Items => Expect(Kind is TermKind.Literal or TermKind.List, "items").items;
        public IReadOnlyList<Term> Annotations => annotations;
        public bool IsNegated { get; private set; }
        public string Namespace { get; private set; } = DefaultNamespace;
        public object Object => Expect(Kind == TermKind.Object, "an object").held!;
        public ulong Id =>
            Expect(Is("id", 2) && items.All(half => half.Kind == TermKind.Number && (uint)half.number == half.number), "an id")
                .items.Aggregate(0UL, (id, half) => id << 32 | (uint)half.number);

        public Term this[int index] => Items[index];

        public static implicit operator Term(double number) => new Term(TermKind.Number, number: number);
        public static implicit operator Term(string text) => new Term(TermKind.String, text);
        public static implicit operator Term(bool truth) => Literal(truth ? "true" : "false");
        public static implicit operator Term(int number) => (double)number;
        public static implicit operator Term(uint number) => (double)number;
        /// <summary>It throws for one that a double would round; see <see cref="FromId"/>.</summary>
        public static implicit operator Term(long number) => Exactly(number);
        /// <summary>It throws for one that a double would round; see <see cref="FromId"/>.</summary>
        public static implicit operator Term(ulong number) => Exactly(number);

        /// <summary>With no arguments, it is an atom.</summary>
        public static Term Literal(string name, params Term[] arguments) =>
            new Term(TermKind.Literal, name, arguments.ToArray());
        public static Term List(params Term[] items) => List(items.AsEnumerable());
        public static Term List(IEnumerable<Term> items) => new Term(TermKind.List, items: items.ToArray());
        /// <summary>id(High, Low), which stays exact where a number above 2^53 would not.</summary>
        public static Term FromId(ulong id) => Literal("id", (uint)(id >> 32), (uint)id);
        /// <summary>Agents can only hold it, compare it and pass it on. A snapshot cannot hold one.</summary>
        public static Term FromObject(object value) =>
            new Term(TermKind.Object, held: value ?? throw new ArgumentNullException(nameof(value)));
        /// <summary>AgentSpeak, which is read by the system that is given it.</summary>
        public static Term Code(string source) => new Term(TermKind.Code, source);

        public Term Annotated(params Term[] more) => With(copy => copy.annotations = annotations.Concat(more).ToArray());
        public Term Negated() => With(copy => copy.IsNegated = !IsNegated);
        public Term InNamespace(string name) => With(copy => copy.Namespace = name);

        public bool Is(string name, int arity) =>
            Kind == TermKind.Literal && !IsNegated && text == name && items.Length == arity;

        public bool Equals(Term? other) =>
            other is not null && Kind == other.Kind && number.Equals(other.number) && text == other.text &&
            ReferenceEquals(held, other.held) && items.SequenceEqual(other.items) && IsNegated == other.IsNegated &&
            Namespace == other.Namespace && new HashSet<Term>(annotations).SetEquals(other.annotations);
        public override bool Equals(object? obj) => Equals(obj as Term);
        public override int GetHashCode() => items.Aggregate(HashCode.Combine(Kind, number, text), HashCode.Combine);

        /// <summary>As AgentSpeak.</summary>
        public override string ToString()
        {
            if (Kind == TermKind.Code) return text;
            using var builder = new OwnBuilder();
            return Native.Text(Native.conatus_term_source(builder.Make(this)));
        }

        internal static unsafe Term Read(IntPtr term)
        {
            var kind = (TermKind)Native.conatus_term_kind(term);
            switch (kind)
            {
                case TermKind.Number:
                    _ = Native.conatus_term_number(term, out double number);
                    return number;
                case TermKind.Object:
                    return FromObject(Handles.Find(Native.conatus_term_handle(term)));
                case TermKind.List:
                    bool isOpen = (TermKind)Native.conatus_term_kind(Native.conatus_term_tail(term)) == TermKind.Variable;
                    return isOpen ? Code(Native.Text(Native.conatus_term_source(term))) : new Term(kind, items: ReadItems(term));
                case TermKind.Literal:
                    return new Term(kind, Native.Text(Native.conatus_term_text(term)), ReadItems(term))
                    {
                        annotations = ReadItems(Native.conatus_term_annotations(term)),
                        IsNegated = Native.conatus_term_is_negated(term) == 1,
                        Namespace = Native.Text(Native.conatus_term_space(term)),
                    };
                case TermKind.String or TermKind.Variable or TermKind.Code:
                    return new Term(kind, Native.Text(Native.conatus_term_text(term)));
                default:
                    throw new ConatusException("there is no such term");
            }
        }

        /// <summary>Gives null, and leaves the error in the builder, if it cannot.</summary>
        internal unsafe IntPtr MakeIn(IntPtr builder)
        {
            switch (Kind)
            {
                case TermKind.Number: return Native.conatus_make_number(builder, number);
                case TermKind.String: return Native.conatus_make_string(builder, WithoutZero(text));
                case TermKind.Variable: return Native.conatus_make_variable(builder);
                case TermKind.Object: return Handles.Make(builder, held!);
                case TermKind.Code: return Native.conatus_make_parsed(builder, WithoutZero(text));
            }
            System.Runtime.CompilerServices.RuntimeHelpers.EnsureSufficientExecutionStack();
            Span<IntPtr> parts = items.Length <= 16 ? stackalloc IntPtr[items.Length] : new IntPtr[items.Length];
            for (int index = 0; index < items.Length; index++) parts[index] = items[index].MakeIn(builder);
            fixed (IntPtr* first = parts)
            {
                if (Kind == TermKind.List) return Native.conatus_make_list(builder, (nuint)parts.Length, first);
                IntPtr core = Native.conatus_make_literal(builder, WithoutZero(text), (nuint)parts.Length, first);
                if (annotations.Length == 0 && !IsNegated && Namespace == DefaultNamespace) return core;
                IntPtr list = List(annotations).MakeIn(builder);
                return list == IntPtr.Zero ? list : Native.conatus_make_decorated(builder, core, list, IsNegated ? 1 : 0, Namespace);
            }
        }

        private static unsafe Term[] ReadItems(IntPtr term)
        {
            System.Runtime.CompilerServices.RuntimeHelpers.EnsureSufficientExecutionStack();
            IntPtr* parts = Native.conatus_term_items(term, out nuint count);
            Term[] items = count == 0 ? None : new Term[count];
            for (int index = 0; index < items.Length; index++) items[index] = Read(parts[index]);
            return items;
        }

        private static Term Exactly(decimal whole) =>
            Math.Abs(whole) <= 1L << 53
                ? (double)whole
                : throw new ConatusException($"a number could round {whole}, so use Term.FromId");

        // C would take it for the end.
        private static string WithoutZero(string text) =>
            text.Contains('\0') ? throw new ConatusException("a term's text cannot hold a zero character") : text;

        private Term With(Action<Term> change)
        {
            var copy = (Term)Expect(Kind == TermKind.Literal, "a literal").MemberwiseClone();
            change(copy);
            return copy;
        }

        private Term Expect(bool holds, string expected) =>
            holds ? this : throw new ConatusException($"expected {expected}, but got {this}");
    }

    /// <summary>For a term on any thread, outside a system and a call.</summary>
    internal sealed class OwnBuilder : IDisposable
    {
        private readonly IntPtr builder = Native.conatus_builder_create();

        public IntPtr Make(Term? term)
        {
            IntPtr made = term?.MakeIn(builder) ?? IntPtr.Zero;
            if (term is null || made != IntPtr.Zero) return made;
            throw new ConatusException(Native.Text(Native.conatus_builder_error(builder)));
        }

        public void Dispose() => Native.conatus_builder_destroy(builder);
    }
}
