// Runs each public method of Tests on a new system. A test framework would have to be downloaded.
// The arguments are the folder of examples, and the tests to run, if not all.
using System.Reflection;

int failures = 0;
foreach (MethodInfo test in typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly))
{
    if (args.Length > 1 && !args.Contains(test.Name)) continue;
    var tests = new Tests(examples: args[0]);
    try
    {
        test.Invoke(tests, null);
        Console.WriteLine($"ok {test.Name}");
    }
    catch (TargetInvocationException error)
    {
        Console.WriteLine($"FAILED {test.Name}: {error.InnerException}");
        failures++;
    }
    ((IDisposable)tests).Dispose();
}
return failures;
