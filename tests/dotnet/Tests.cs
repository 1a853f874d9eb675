using System.Reflection;
using System.Text;
using Conatus;
using static Conatus.Term;

internal sealed class Tests : IDisposable
{
    private static readonly TimeSpan Frame = TimeSpan.FromMilliseconds(10);

    private readonly AgentSystem system = new(Clock.Game, seed: 1);
    private readonly List<string> lines = new();
    private readonly string examples;

    public Tests(string examples)
    {
        this.examples = examples;
        system.Printed += (_, line) => lines.Add(line);
    }

    private string Output => string.Join("; ", lines);

    public void AGuardWalksItsBeat()
    {
        double x = 0, target = 0;
        Completion? arrival = null;
        system.AddSlowAction("game.walk_to(+X)", (call, done) => (target, arrival) = (call.Number(0), done));
        system.AddSource("guard.asl", "!patrol. +!patrol <- game.walk_to(3); ?at(X); .print(X); game.walk_to(0).");
        Agent guard = system.AddAgent("guard", "guard.asl");

        for (int frame = 0; frame < 6; frame++)
        {
            x += Math.Sign(target - x);
            guard.SetPercept(Literal("at", x));
            if (x == target) arrival?.Succeed();
            system.Step(Frame, budget: TimeSpan.FromSeconds(1));
        }
        Equal("3", Output);
        Equal(1.0, x);
        Equal(6 * Frame, system.Now);
    }

    public void TermsKeepTheirTypes()
    {
        Agent agent = Add("");
        Term[] terms =
        {
            Literal("door"), "door", "Ærø \"x\"). .stopMAS", 2.5, true, List(1, List()), FromId(0x8000_0000_0000_1235),
            Literal("open", 1).Negated().Annotated(Literal("sure")),
        };
        foreach (Term term in terms)
        {
            agent.SetBelief(Literal("holds", term));
            Equal(term, agent.Query("holds(X)").Single()["X"]);
        }
        Equal(0x8000_0000_0000_1235, terms[6].Id);
        Equal("inv::has(door,\"door\")", Literal("has", terms[0], terms[1]).InNamespace("inv").ToString());
        Throws("use Term.FromId", () => Literal("sees", 0x8000_0000_0000_1235));
        Throws("zero character", () => agent.AddBelief(Literal("said", "a\0b")));
        Throws("the string", () => agent.AddBelief("door"));
        Throws("cannot read", () => agent.AddBelief(Code("f(")));
        Throws("expected a number", () => _ = terms[0].Number);
    }

    public void AFrameOfUpdatesAllocatesNothing()
    {
        system.AddAction("game.half(+X, -Y)", call => call.UnifyNumber(1, call.Number(0) / 2));
        system.AddSource("a.asl", "+at(X, _) <- game.half(X, Y); -+half(Y).");
        AgentId[] ids = Enumerable.Range(0, 100).Select(number => system.AddAgent($"a{number}", "a.asl").Id).ToArray();
        using Prepared position = system.Prepare("at(X, Y)");
        var numbers = new double[200];
        long before = 0;
        for (int frame = 1; frame <= 20; frame++)
        {
            if (frame == 10) before = GC.GetAllocatedBytesForCurrentThread();
            Array.Fill(numbers, frame);
            system.Update(Change.SetPercept, position, ids, numbers);
            system.Step(Frame);
        }
        Equal(before, GC.GetAllocatedBytesForCurrentThread());
        using Prepared half = system.Prepare("half(Y)");
        Equal(10.0, system[ids[99]].Ask(half)[0][0].Number);
    }

    public void AgentsArePausedAndRemovedAndOverloadShows()
    {
        Agent agent = Add("+!count(N) <- !count(N + 1). +hi[source(Who)] <- .print(Who).");
        agent.AddGoal(Literal("count", 0));
        Equal(Progress.OutOfBudget, system.Step(Frame, cycles: 100));
        Equal(1, system.Lag.Agents);
        Equal(1, agent.DropGoal(Literal("count", Any)));
        agent.Pause();
        agent.Receive("host", "tell", Literal("hi"));
        system.Step(Frame);
        Equal("", Output);
        agent.Resume();
        system.Step(Frame);
        Equal("host", Output);
        Equal(agent, system.Agents.Single());
        agent.Remove();
        Equal(null, system.Find("a"));
        Throws("there is no agent", () => agent.AddGoal(Literal("count", 0)));
    }

    public void EachKindOfActionWorksAndAnExceptionFailsIt()
    {
        system.AddSearch("game.upto(+N, ?I)", (Call call, ref int cursor) =>
        {
            int answer = cursor + 1;
            cursor = answer < call.Number(0) ? answer : 0;
            return call.Unify(1, answer);
        });
        system.AddFunction("game.twice(+X)", call => 2 * call.Number(0));
        system.AddAction("game.boom", _ => throw new InvalidOperationException("no powder"));
        system.AddAction("game.score", call => { call.Metric("score", 2, Aggregate.Sum); return true; });
        Add(@"!go. +!go <- for (game.upto(3, I)) { .print(game.twice(I)); game.score }; game.boom.
              -!go[error_msg(Why)] <- .print(Why).");
        system.Step(Frame);
        Equal("2; 4; 6; game.boom: no powder", Output);
        Equal(6.0, system.Metrics["score"]);
    }

    public void ATaskEndsItsActionOrIsCancelledWithIt()
    {
        var tasks = new List<(TaskCompletionSource<Term?> Source, CancellationToken Token)>();
        system.AddAsyncAction("game.ask(+Question, -Answer)", (_, inputs, token) =>
        {
            Equal(Literal("why"), inputs.Single());
            tasks.Add((new(), token));
            return tasks[^1].Source.Task;
        });
        Agent agent = Add("!go. !go. !go. +!go <- game.ask(why, A); .print(A). -!go[error_msg(Why)] <- .print(Why).");
        system.Step(Frame);
        Task.Run(() => tasks[0].Source.SetResult("because")).Wait();
        system.Step(Frame);
        tasks[1].Source.SetException(new TimeoutException("too slow"));
        system.Step(Frame);
        agent.Remove();
        system.Step(Frame);
        Equal("because; too slow", Output);
        Equal("False False True", string.Join(" ", tasks.Select(each => each.Token.IsCancellationRequested)));
    }

    public void ASavedGameHoldsTheHostsStateAndItsActions()
    {
        double gold = 7;
        byte[] flags = { 0, 255 };
        Completion? walk = null;
        system.AddSlowAction("game.walk", (_, done) => walk = done);
        system.AddState("game", state => { state.Field(ref gold); state.Field(ref flags); state.Field(ref walk); });
        Add("!go. +!go <- game.walk; .print(there).");
        system.Step(Frame);
        byte[] saved = system.Save();
        Completion first = walk!;
        (gold, flags) = (0, Array.Empty<byte>());
        system.Restore(saved);
        Equal(true, first.IsCancelled);
        walk!.Succeed();
        system.Step(Frame);
        Equal("there 7 00FF", $"{Output} {gold} {Convert.ToHexString(flags)}");
        Throws("cannot restore", () => system.Restore(saved.AsSpan(0, 40)));
    }

    public void APackGivesSourcesAndAnEditIsReloaded()
    {
        string source = "+!say <- .print(old).";
        var problems = new List<Problem>();
        system.Reported += problems.Add;
        system.SetFileReader(path => path == "pack/a.asl" ? Encoding.UTF8.GetBytes(source) : null);
        Agent agent = system.AddAgent("a", "pack/a.asl");
        source = "\n+!say <- ).";
        Throws("pack/a.asl:2", () => system.Reload());
        source = "+!say <- .print(new); .fail.";
        Equal(1, system.Reload());
        agent.AddGoal(Literal("say"));
        system.Step(Frame);
        Equal("new", Output);
        Equal("source  pack/a.asl 2, ia_failed a pack/a.asl 1",
            string.Join(", ", problems.Select(each => $"{each.Kind} {each.Agent} {each.File} {each.Line}")));
    }

    public void AnEnvironmentHasPerceptsAndTimers()
    {
        system.AddEnvironment("room(+Delay)", (world, arguments) => new Room(world, arguments[0].Number));
        Throws("expected a number", () => system.SetEnvironment("room(slow)"));
        system.SetEnvironment("room(20)");
        Add("!go. +!go <- light; sing. +lit <- .print(conatus.seconds). -!go[error_msg(Why)] <- .print(Why).");
        for (int frame = 0; frame < 4; frame++) system.Step(Frame);
        Equal("cannot sing; 0.03", Output);
        Throws("does not override Archive", () => system.Save());
    }

    public void AnObjectComesBackAsItself()
    {
        object sword = new();
        object? seen = null;
        system.Traced += (_, term) => seen = term[0].Object;
        Add("+!use(A, A) <- conatus.trace(used(A)).").AddGoal(Literal("use", FromObject(sword), FromObject(sword)));
        GC.Collect();
        system.Step(Frame);
        Equal(sword, seen);
    }

    public void TheHostWalksTheActorsOfAWorld()
    {
        var walks = new Dictionary<string, Point>();
        system.Scene.SetMover((actor, route) => { if (!route.IsEmpty) walks[actor] = route[^1]; });
        system.SetParameter("customers", 2);
        system.LoadProject(Path.Combine(examples, "bar"));
        system.Scene.MoveObject("grill", new Point(12, 2));
        for (int frame = 0; frame < 300; frame++)
        {
            foreach (var (actor, end) in walks)
            {
                system.Scene.Move(actor, end);
                system.Scene.EndWalk(actor);
            }
            walks.Clear();
            system.Step(TimeSpan.FromMilliseconds(250));
        }
        Equal(12.0, system.Scene.Position("grill").X);
        Equal(1, system["manager"].Query("world::served(2)").Length);
    }

    public void AListenersExceptionComesOutOfTheStepAndMisuseIsRefused()
    {
        system.Printed += (_, _) => system.Dispose();
        Agent agent = Add("!go. +!go <- .print(hi).");
        Throws("while the system is running", () => system.Step(Frame));
        system.Dispose();
        Throws("disposed", () => agent.AddGoal(Literal("go")));
    }

    public void NothingIsGeneratedAtRunTime()
    {
        Assembly package = typeof(AgentSystem).Assembly;
        Equal("netstandard 2.1.0.0", string.Join(",", package.GetReferencedAssemblies().Select(each => $"{each.Name} {each.Version}")));
        string metadata = File.ReadAllText(package.Location, Encoding.Latin1);
        Equal(false, metadata.Contains("System.Reflection.Emit") || metadata.Contains("System.Linq.Expressions"));
        // An ahead-of-time compiler needs every callback to be static, and marked.
        Delegate[] callbacks = package.GetTypes()
            .SelectMany(type => type.GetFields(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic))
            .Where(field => field.FieldType.DeclaringType?.Name == "Native" || field.FieldType == typeof(List<Delegate>))
            .SelectMany(field => field.GetValue(null) switch { Delegate one => new() { one }, List<Delegate> many => many, _ => new() })
            .ToArray();
        Equal(true, callbacks.Length > 20);
        Equal(true, callbacks.All(each => each.Method.IsStatic &&
            each.Method.CustomAttributes.Any(mark => mark.AttributeType.Name == "MonoPInvokeCallbackAttribute")));
    }

    void IDisposable.Dispose() => system.Dispose();

    private static void Equal<T>(T expected, T actual)
    {
        if (!Equals(expected, actual)) throw new InvalidOperationException($"expected {expected}, but got {actual}");
    }

    private static void Throws(string part, Action work)
    {
        try { work(); }
        catch (Exception error) when (error.Message.Contains(part)) { return; }
        throw new InvalidOperationException($"expected an error with: {part}");
    }

    private Agent Add(string source)
    {
        system.AddSource("a.asl", source);
        return system.AddAgent("a", "a.asl");
    }

    private sealed class Room(World world, double delay) : AgentEnvironment
    {
        public override void Act(string agent, Term action, Completion done)
        {
            if (!action.Is("light", 0)) throw new NotSupportedException($"cannot {action}");
            world.WakeAfter(TimeSpan.FromMilliseconds(delay), Literal("lit"));
            done.Succeed();
        }

        public override void Woken(Term token) => world.AddPercept(token);
    }
}
