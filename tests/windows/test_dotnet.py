"""The C# package's own tests, on .NET for Windows."""

import os
import shutil
import subprocess
import unittest

from support import ROOT
from test_full_dotnet import DOTNET, variables_of_dotnet
from wine import WindowsTest, windows_path, wine

RUNTIME = ROOT / ".tools/windows-dotnet/dotnet/dotnet.exe"
# The others throw in C#, after which Wine 8 may crash any program on .NET 8.
TESTS = ("AGuardWalksItsBeat", "AFrameOfUpdatesAllocatesNothing", "AnObjectComesBackAsItself",
         "TheHostWalksTheActorsOfAWorld")


@unittest.skipUnless(DOTNET and RUNTIME.exists(), "it needs .NET for Linux and for Windows")
class Dotnet(WindowsTest):
    def test_it_finds_the_dlls_beside_the_program(self) -> None:
        variables = os.environ | variables_of_dotnet(self.folder)
        subprocess.run([str(DOTNET), "build", ROOT / "tests/dotnet", "--configuration=Release",
                        "--disable-build-servers", "-maxcpucount:1", "-p:RunAnalyzers=false",
                        f"--artifacts-path={self.folder}"], env=variables, check=True,
                       stdout=subprocess.DEVNULL)
        program = self.folder / "bin/Tests/release"
        taken = {path.name.lower() for path in program.iterdir()}
        for library in wine().program.parent.glob("*.dll"):
            self.assertNotIn(library.name.lower(), taken)
            shutil.copy(library, program)
        variables["WINEDLLOVERRIDES"] += ";mscoree=b"  # Wine loads no assembly without it.
        # Each of these defaults is very slow under Wine.
        variables |= {"DOTNET_EnableWriteXorExecute": "0", "DOTNET_GCHeapHardLimit": "0x20000000"}
        result = self.windows(RUNTIME, windows_path(program / "Tests.dll"),
                              windows_path(wine().package / "examples"), *TESTS, env=variables)
        self.assertEqual(result.stdout.splitlines(), [f"ok {name}" for name in TESTS],
                         result.stderr)
