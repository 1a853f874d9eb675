// Runs each public method of Tests on a new system. A test framework would have to be downloaded.
using System.Reflection;

int failures = 0;
foreach (MethodInfo test in typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly))
{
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
