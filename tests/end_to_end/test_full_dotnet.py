"""Lints and builds the C# package, and runs tests/dotnet. `./dev test --full` installs .NET."""

import os
import shutil
import subprocess
import unittest
import zipfile
from pathlib import Path

from support import BUILD, ROOT, CommandTest

DOTNET = shutil.which("dotnet", path=f"{ROOT / '.tools/dotnet/lib/dotnet'}:{os.environ['PATH']}")


def variables_of_dotnet(home: Path) -> dict[str, str]:
    return {"DOTNET_CLI_HOME": str(home), "DOTNET_CLI_TELEMETRY_OPTOUT": "1", "DOTNET_NOLOGO": "1",
            "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "true",
            "DOTNET_GENERATE_ASPNET_CERTIFICATE": "false",
            "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}


@unittest.skipUnless(DOTNET, "it needs .NET")
class Dotnet(CommandTest):
    def dotnet(self, *arguments):
        variables = {"LD_LIBRARY_PATH": str(BUILD / "lib"), **variables_of_dotnet(self.folder)}
        result = subprocess.run([DOTNET, *arguments], capture_output=True, text=True, check=False,
                                cwd=self.folder, env=os.environ | variables, timeout=1500)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def test_the_sources_are_formatted(self):
        """The analysers run in each build, where a warning is an error."""
        for folder in ("bindings/dotnet", "tests/dotnet"):
            self.dotnet("format", "whitespace", ROOT / folder, "--folder", "--verify-no-changes")

    def test_the_package_passes_its_tests_and_packs(self):
        flags = ("--configuration=Release", "--disable-build-servers", "-maxcpucount:1",
                 f"--artifacts-path={self.folder}")
        self.dotnet("build", ROOT / "tests/dotnet", *flags)
        output = self.dotnet("bin/Tests/release/Tests.dll", ROOT / "examples")
        source = (ROOT / "tests/dotnet/Tests.cs").read_text("utf-8")
        self.assertEqual(output.count("ok "), source.count("\n    public void "))
        self.dotnet("pack", ROOT / "bindings/dotnet", "--no-build", *flags)
        with zipfile.ZipFile(next(self.folder.rglob("Conatus.*.nupkg"))) as package:
            self.assertIn("lib/netstandard2.1/Conatus.Managed.dll", package.namelist())
