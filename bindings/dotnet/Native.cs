// The C interface, as <conatus/conatus_c.h> declares it.
using System;
using System.Runtime.InteropServices;

namespace Conatus
{
    internal static unsafe class Native
    {
        // A player that links libconatus.a into itself, as Unity's can, looks for it there.
#if CONATUS_STATIC
        private const string Library = "__Internal";
#else
        private const string Library = "conatus";
#endif
        private const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

        public delegate int Action(IntPtr user, IntPtr call);
        public delegate int Search(IntPtr user, IntPtr call, ref nuint cursor);
        public delegate IntPtr Function(IntPtr user, IntPtr call);
        public delegate void SlowAction(IntPtr user, IntPtr call, IntPtr done);
        public delegate int State(IntPtr user, IntPtr archive);
        public delegate void Callback(IntPtr user);
        public delegate void Output(IntPtr user, int kind, IntPtr agent, IntPtr text);
        public delegate void ProblemListener(IntPtr user, Problem* problem);
        public delegate void Event(IntPtr user, IntPtr agent, IntPtr term);
        public delegate void Metric(IntPtr user, IntPtr name, double value);
        public delegate int FileReader(IntPtr user, IntPtr path, out IntPtr bytes, out nuint size);
        public delegate void Mover(IntPtr user, IntPtr actor, Point* route, nuint count);
        public delegate IntPtr Create(IntPtr user, IntPtr world, IntPtr call);
        public delegate void Act(IntPtr self, IntPtr terms, IntPtr agent, IntPtr action, IntPtr done);
        public delegate void Notice(IntPtr self, IntPtr terms, IntPtr subject);
        public delegate void Moment(IntPtr self, IntPtr terms);

        [StructLayout(LayoutKind.Sequential)]
        public struct Change
        {
            public AgentId Agent;
            public IntPtr Term;
            public Conatus.Change Kind;
            public uint Keys;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Problem
        {
            public Severity Severity;
            public int Line, Column;
            public IntPtr Kind, Agent, File, Message, Text;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Environment
        {
            public nuint Size;
            public IntPtr Create, Act, Woken, Joined, Left, Settled, Stopped, Archive, Destroy;
        }

        public static string Text(IntPtr text) => Marshal.PtrToStringUTF8(text) ?? "";

        [DllImport(Library)]
        public static extern int conatus_declare_action(
            IntPtr library, [MarshalAs(Utf8)] string signature, [MarshalAs(Utf8)] string help, int touches,
            Action action, IntPtr user);
        [DllImport(Library)]
        public static extern int conatus_declare_search(
            IntPtr library, [MarshalAs(Utf8)] string signature, [MarshalAs(Utf8)] string help, int touches,
            Search search, IntPtr user);
        [DllImport(Library)]
        public static extern int conatus_declare_function(
            IntPtr library, [MarshalAs(Utf8)] string signature, [MarshalAs(Utf8)] string help, Function function,
            IntPtr user);
        [DllImport(Library)]
        public static extern int conatus_declare_state(
            IntPtr library, [MarshalAs(Utf8)] string name, State state, IntPtr user);
        [DllImport(Library)]
        public static extern int conatus_declare_slow_action(
            IntPtr library, [MarshalAs(Utf8)] string signature, [MarshalAs(Utf8)] string help, SlowAction action,
            IntPtr user);
        [DllImport(Library)]
        public static extern int conatus_declare_environment(
            IntPtr library, [MarshalAs(Utf8)] string signature, [MarshalAs(Utf8)] string help, in Environment calls,
            IntPtr user);
        [DllImport(Library)] public static extern int conatus_archive_is_restoring(IntPtr archive);
        [DllImport(Library)] public static extern int conatus_archive_number(IntPtr archive, ref double number);
        [DllImport(Library)]
        public static extern int conatus_archive_bytes(IntPtr archive, ref IntPtr bytes, ref nuint size);
        [DllImport(Library)] public static extern int conatus_archive_completion(IntPtr archive, ref IntPtr done);
        [DllImport(Library)] public static extern int conatus_succeed(IntPtr done, IntPtr result);
        [DllImport(Library)] public static extern int conatus_fail(IntPtr done, IntPtr reason);
        [DllImport(Library)] public static extern int conatus_is_cancelled(IntPtr done);
        [DllImport(Library)] public static extern int conatus_on_cancel(IntPtr done, Callback cancel, IntPtr user);
        [DllImport(Library)] public static extern IntPtr conatus_world_error(IntPtr world);
        [DllImport(Library)]
        public static extern int conatus_world_add_percept(
            IntPtr world, [MarshalAs(Utf8)] string? agent, IntPtr percept);
        [DllImport(Library)]
        public static extern int conatus_world_remove_percepts(
            IntPtr world, [MarshalAs(Utf8)] string? agent, IntPtr pattern);
        [DllImport(Library)]
        public static extern int conatus_world_wake_after(IntPtr world, double milliseconds, IntPtr token);
        [DllImport(Library)] public static extern double conatus_world_random(IntPtr world);
        [DllImport(Library)]
        public static extern int conatus_world_metric(IntPtr world, [MarshalAs(Utf8)] string name, double value);
        [DllImport(Library)] public static extern int conatus_world_stop(IntPtr world, int exitStatus);
        [DllImport(Library)] public static extern int conatus_call_size(IntPtr call);
        [DllImport(Library)] public static extern IntPtr conatus_call_argument(IntPtr call, nuint index);
        [DllImport(Library)] public static extern double conatus_call_random(IntPtr call);
        [DllImport(Library)] public static extern AgentId conatus_call_agent_id(IntPtr call);
        [DllImport(Library)] public static extern int conatus_call_print(IntPtr call, [MarshalAs(Utf8)] string line);
        [DllImport(Library)]
        public static extern int conatus_call_metric(
            IntPtr call, [MarshalAs(Utf8)] string name, double value, Aggregate aggregate);
        [DllImport(Library)] public static extern int conatus_call_number(IntPtr call, nuint index, out double number);
        [DllImport(Library)] public static extern int conatus_call_unify(IntPtr call, nuint index, IntPtr term);
        [DllImport(Library)]
        public static extern int conatus_call_unify_number(IntPtr call, nuint index, double number);
        [DllImport(Library)] public static extern int conatus_call_fail(IntPtr call, [MarshalAs(Utf8)] string message);
        [DllImport(Library)] public static extern int conatus_term_kind(IntPtr term);
        [DllImport(Library)] public static extern int conatus_term_number(IntPtr term, out double number);
        [DllImport(Library)] public static extern IntPtr conatus_term_text(IntPtr term);
        [DllImport(Library)] public static extern IntPtr* conatus_term_items(IntPtr term, out nuint count);
        [DllImport(Library)] public static extern IntPtr conatus_term_tail(IntPtr term);
        [DllImport(Library)] public static extern IntPtr conatus_term_annotations(IntPtr term);
        [DllImport(Library)] public static extern int conatus_term_is_negated(IntPtr term);
        [DllImport(Library)] public static extern IntPtr conatus_term_space(IntPtr term);
        [DllImport(Library)] public static extern IntPtr conatus_term_handle(IntPtr term);
        [DllImport(Library)] public static extern IntPtr conatus_term_source(IntPtr term);
        [DllImport(Library)] public static extern IntPtr conatus_builder_create();
        [DllImport(Library)] public static extern void conatus_builder_destroy(IntPtr terms);
        [DllImport(Library)] public static extern int conatus_builder_clear(IntPtr terms);
        [DllImport(Library)] public static extern IntPtr conatus_builder_error(IntPtr terms);
        [DllImport(Library)] public static extern IntPtr conatus_make_number(IntPtr call, double number);
        [DllImport(Library)]
        public static extern IntPtr conatus_make_string(IntPtr call, [MarshalAs(Utf8)] string text);
        [DllImport(Library)] public static extern IntPtr conatus_make_variable(IntPtr call);
        [DllImport(Library)]
        public static extern IntPtr conatus_make_literal(
            IntPtr call, [MarshalAs(Utf8)] string name, nuint count, IntPtr* arguments);
        [DllImport(Library)] public static extern IntPtr conatus_make_list(IntPtr call, nuint count, IntPtr* items);
        [DllImport(Library)]
        public static extern IntPtr conatus_make_handle(IntPtr terms, IntPtr pointer, Callback release);
        [DllImport(Library)]
        public static extern IntPtr conatus_make_decorated(
            IntPtr terms, IntPtr literal, IntPtr annotations, int isNegated, [MarshalAs(Utf8)] string space);
        [DllImport(Library)]
        public static extern IntPtr conatus_make_parsed(IntPtr terms, [MarshalAs(Utf8)] string source);
        [DllImport(Library)] public static extern IntPtr conatus_create(Clock clock, ulong seed, nuint threads);
        [DllImport(Library)] public static extern void conatus_destroy(IntPtr system);
        [DllImport(Library)] public static extern IntPtr conatus_error(IntPtr system);
        [DllImport(Library)]
        public static extern int conatus_on_output(IntPtr system, int kind, Output callback, IntPtr user);
        [DllImport(Library)]
        public static extern int conatus_on_problem(IntPtr system, ProblemListener callback, IntPtr user);
        [DllImport(Library)] public static extern int conatus_on_trace(IntPtr system, Event? callback, IntPtr user);
        [DllImport(Library)] public static extern int conatus_on_row(IntPtr system, Event? callback, IntPtr user);
        [DllImport(Library)]
        public static extern int conatus_set_file_reader(IntPtr system, FileReader reader, IntPtr user);
        [DllImport(Library)] public static extern IntPtr conatus_builder_of(IntPtr system);
        [DllImport(Library)]
        public static extern int conatus_set_parameter_term(IntPtr system, [MarshalAs(Utf8)] string name, IntPtr term);
        [DllImport(Library)]
        public static extern int conatus_set_limit(IntPtr system, [MarshalAs(Utf8)] string name, double value);
        [DllImport(Library)]
        public static extern int conatus_load_project(IntPtr system, [MarshalAs(Utf8)] string path);
        [DllImport(Library)]
        public static extern int conatus_add_source(
            IntPtr system, [MarshalAs(Utf8)] string file, [MarshalAs(Utf8)] string text);
        [DllImport(Library)]
        public static extern int conatus_add_agent(
            IntPtr system, [MarshalAs(Utf8)] string name, [MarshalAs(Utf8)] string file);
        [DllImport(Library)]
        public static extern int conatus_set_environment(IntPtr system, [MarshalAs(Utf8)] string call);
        [DllImport(Library)]
        public static extern int conatus_remove_agent(IntPtr system, [MarshalAs(Utf8)] string agent);
        [DllImport(Library)]
        public static extern int conatus_pause_agent(IntPtr system, [MarshalAs(Utf8)] string agent);
        [DllImport(Library)]
        public static extern int conatus_resume_agent(IntPtr system, [MarshalAs(Utf8)] string agent);
        [DllImport(Library)]
        public static extern AgentId conatus_agent_id(IntPtr system, [MarshalAs(Utf8)] string agent);
        [DllImport(Library)] public static extern IntPtr conatus_agent_name(IntPtr system, AgentId agent);
        [DllImport(Library)] public static extern int conatus_agents(IntPtr system, AgentId* agents, nuint capacity);
        [DllImport(Library)] public static extern int conatus_update(IntPtr system, Change* changes, nuint count);
        [DllImport(Library)]
        public static extern int conatus_update_each(
            IntPtr system, Conatus.Change kind, Prepared literal, nuint keys, AgentId* agents, nuint count,
            double* numbers);
        [DllImport(Library)]
        public static extern IntPtr conatus_ask(
            IntPtr system, AgentId agent, Prepared formula, IntPtr* inputs, nuint count, nuint limit);
        [DllImport(Library)]
        public static extern int conatus_send_term(
            IntPtr system, [MarshalAs(Utf8)] string sender, AgentId receiver, [MarshalAs(Utf8)] string performative,
            IntPtr content);
        [DllImport(Library)]
        public static extern IntPtr conatus_prepare(IntPtr system, [MarshalAs(Utf8)] string source);
        [DllImport(Library)] public static extern void conatus_prepared_destroy(IntPtr prepared);
        [DllImport(Library)] public static extern IntPtr conatus_prepared_variable(IntPtr prepared, nuint index);
        [DllImport(Library)] public static extern int conatus_step(IntPtr system, double milliseconds, ulong budget);
        [DllImport(Library)]
        public static extern int conatus_step_within(IntPtr system, double milliseconds, double microseconds);
        [DllImport(Library)] public static extern int conatus_run(IntPtr system);
        [DllImport(Library)] public static extern double conatus_lag(IntPtr system, out nuint agents);
        [DllImport(Library)] public static extern int conatus_metrics(IntPtr system, Metric callback, IntPtr user);
        [DllImport(Library)] public static extern double conatus_now(IntPtr system);
        [DllImport(Library)] public static extern int conatus_close(IntPtr system);
        [DllImport(Library)] public static extern IntPtr conatus_save(IntPtr system, out nuint size);
        [DllImport(Library)] public static extern int conatus_restore(IntPtr system, byte* snapshot, nuint size);
        [DllImport(Library)] public static extern int conatus_reload(IntPtr system);
        [DllImport(Library)] public static extern IntPtr conatus_open_viewer(IntPtr system, int port);
        [DllImport(Library)] public static extern int conatus_close_viewer(IntPtr system);
        [DllImport(Library)] public static extern int conatus_scene_set_mover(IntPtr system, Mover mover, IntPtr user);
        [DllImport(Library)]
        public static extern int conatus_scene_move(IntPtr system, [MarshalAs(Utf8)] string actor, double x, double y);
        [DllImport(Library)]
        public static extern int conatus_scene_end_walk(IntPtr system, [MarshalAs(Utf8)] string actor, int hasArrived);
        [DllImport(Library)]
        public static extern int conatus_scene_position(
            IntPtr system, [MarshalAs(Utf8)] string name, out Point position);
        [DllImport(Library)]
        public static extern int conatus_scene_add_object(
            IntPtr system, [MarshalAs(Utf8)] string name, [MarshalAs(Utf8)] string className, double x, double y);
        [DllImport(Library)]
        public static extern int conatus_scene_move_object(
            IntPtr system, [MarshalAs(Utf8)] string name, double x, double y);
        [DllImport(Library)]
        public static extern int conatus_scene_remove_object(IntPtr system, [MarshalAs(Utf8)] string name);
        [DllImport(Library)]
        public static extern int conatus_scene_set_property(
            IntPtr system, [MarshalAs(Utf8)] string name, [MarshalAs(Utf8)] string key, IntPtr value);
        [DllImport(Library)]
        public static extern IntPtr conatus_scene_post_job(
            IntPtr system, [MarshalAs(Utf8)] string kind, IntPtr options);
        [DllImport(Library)] public static extern int conatus_scene_cancel_job(IntPtr system, IntPtr job);
        [DllImport(Library)] public static extern IntPtr conatus_library_of(IntPtr system);
    }

    /// <summary>Marks a method for which Unity and Mono compile a native entry point ahead of time.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => _ = type;
    }
}
