using System;
using System.Linq;
using System.Reflection;

namespace Surefoot.Tests
{
    /// <summary>
    /// Runs every public static method of each class whose name ends in "Tests". The project allows no unsafe code.
    /// </summary>
    internal static class Program
    {
        private static int Main()
        {
            var tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .ToList();
            int failureCount = 0;
            foreach (var test in tests)
            {
                try
                {
                    test.Invoke(null, null);
                }
                catch (TargetInvocationException exception)
                {
                    Console.Error.WriteLine($"FAILED {test.Name}: {exception.InnerException}");
                    failureCount++;
                }
            }
            Console.WriteLine($"{tests.Count} tests, {failureCount} failures");
            return failureCount == 0 && tests.Count > 0 ? 0 : 1;
        }
    }
}
