"""Builds plugins and hosts against the unpacked zip, as its user would."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from support import ROOT
from wine import WindowsTest, windows_path, wine

CONSUMER = """
cmake_minimum_required(VERSION 3.22)
project(consumer C CXX)
find_package(conatus 1.0 REQUIRED)
link_libraries(conatus::conatus)
add_compile_options(-Wall -Wextra -Wpedantic -Werror)
add_library(tavern MODULE ${EXAMPLES}/plugin/tavern.cpp)
add_library(dice MODULE ${EXAMPLES}/plugin/dice.c)
add_library(stale MODULE ${TESTS}/end_to_end/stale_plugin.c)
target_compile_definitions(stale PRIVATE VERSION=1)
add_executable(c_host ${EXAMPLES}/c_host/c_host.c)
add_executable(host ${TESTS}/windows/host.cpp)
add_executable(no_rtti ${TESTS}/end_to_end/hosts/no_rtti.cpp)
target_compile_options(no_rtti PRIVATE -fno-rtti)
"""
# Any compiler but MinGW's is taken for one with MSVC's linker.
FOR_MSVC = """
cmake_minimum_required(VERSION 3.22)
project(consumer NONE)
set(CMAKE_SIZEOF_VOID_P 8)
find_package(conatus 1.0 REQUIRED)
get_target_property(options conatus::conatus INTERFACE_LINK_OPTIONS)
message(STATUS "${options}")
"""
# With the macros that it has under MSVC. GCC's own headers turn them off.
WINDOWS_H = """
#include <bits/stdc++.h>
#include <windows.h>
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
"""
USER = "!g. +!g <- .findall(D, dice.face(3, D), L); .print(dice.sum(L), tavern.with_tax(4))."


class Package(WindowsTest):
    built: Path

    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.built = Path(folder.name)
        (cls.built / "CMakeLists.txt").write_text(CONSUMER)
        package = wine().package
        for command in (["-G", "Ninja", "--toolchain", ROOT / "cmake/windows.cmake", ".",
                         f"-DCMAKE_FIND_ROOT_PATH={package}", f"-DCMAKE_PREFIX_PATH={package}",
                         f"-DEXAMPLES={package}/examples", f"-DTESTS={ROOT}/tests"],
                        ["--build", ".", "--parallel", "1"]):
            result = subprocess.run(["cmake", *command], cwd=cls.built, capture_output=True,
                                    text=True, check=False)
            assert result.returncode == 0, result.stdout + result.stderr

    def setUp(self) -> None:
        super().setUp()
        for library in self.built.glob("*.dll"):
            shutil.copy(library, self.folder)
        self.write("a.asl", USER)
        self.write("m.mas2j", 'MAS m { plugins: "libtavern.so"; "libdice.dll"; agents: a; }')

    def host(self, name: str, *arguments: str) -> str:
        result = self.windows(self.built / name, *arguments,
                              env={**os.environ, "WINEPATH": windows_path(wine().program.parent)})
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout.replace("\r\n", "\n")

    def test_it_has_the_manual_and_every_licence(self) -> None:
        pins = (ROOT / "cmake/dependencies/pins.txt").read_text().splitlines()
        libraries = [line.split()[1] for line in pins if not line.startswith("#")]
        for name in ("LICENSE", "README.md", "docs/windows.md", "examples/bar/bar.mas2j",
                     "licences/mingw-w64-common.txt", "licences/common-licenses/GPL-3",
                     *(f"licences/{each}.txt" for each in (*libraries, "three"))):
            self.assertGreater((wine().package / name).stat().st_size, 100, name)

    def test_the_command_loads_plugins_in_c_and_cpp(self) -> None:
        self.assertEqual(self.output("run", "m.mas2j"), "[a] 65\n")
        example = wine().package / "examples/plugin"
        printed = self.output("run", windows_path(example), "--plugin=libtavern.dll")
        for part in ("eats ", "gets no ", "pays "):
            self.assertIn(part, printed)

    def test_so_does_a_host_which_also_has_the_viewer(self) -> None:
        self.assertEqual(self.host("host.exe", "m.mas2j"),
                         "65\ncaught\nviewer\n")

    def test_a_host_has_stack_enough_for_the_deepest_source(self) -> None:
        self.write("a.asl", f"!g. +!g <- X = {'f(' * 240}{'1 + ' * 900}1{')' * 240}; .print(deep).")
        self.assertEqual(self.host("host.exe", "m.mas2j"), "deep\ncaught\nviewer\n")

    def test_hosts_in_c_and_with_no_rtti(self) -> None:
        self.assertIn("Degrees = 20", self.host("c_host.exe"))
        self.assertEqual(self.host("no_rtti.exe"), "no world\n6\nlocked\n")

    def test_a_host_takes_a_project_on_a_server(self) -> None:
        project = self.share().replace(self.folder.name, "plain")
        shutil.copytree(self.folder, wine().prefix / "drive_c/plain")
        self.addCleanup(shutil.rmtree, wine().prefix / "drive_c/plain")
        self.assertEqual(self.host("host.exe", project + "\\m.mas2j"), "65\ncaught\nviewer\n")

    def test_the_package_gives_msvc_its_own_flag_for_the_stack(self) -> None:
        self.write("CMakeLists.txt", FOR_MSVC)
        result = subprocess.run(["cmake", ".", "-DCMAKE_SYSTEM_NAME=Windows",
                                 f"-DCMAKE_PREFIX_PATH={wine().package}"], cwd=self.folder,
                                capture_output=True, text=True, check=False)
        self.assertIn("-- LINKER:/STACK:0x800000\n", result.stdout, result.stderr)

    def test_the_headers_may_follow_windows_h(self) -> None:
        include = wine().package / "include"
        ours = "".join(f"#include <conatus/{path.name}>\n" for path in include.glob("conatus/*.h"))
        result = subprocess.run(["x86_64-w64-mingw32-g++-posix", "-std=c++20", "-fsyntax-only",
                                 "-I", include, self.write("game.cpp", WINDOWS_H + ours)],
                                capture_output=True, text=True, check=False)
        self.assertEqual(result.stderr, "")

    def test_each_way_of_being_wrong_is_named(self) -> None:
        self.write("text.dll", "not a library")
        self.write("linux.so", "\x7fELF")
        for name, cause in (("none.so", "none.dll: there is no such file"),
                            ("text.dll", "not a DLL"), ("linux.so", "not a DLL"),
                            ("libstale.dll", "rebuild it with these headers")):
            result = self.conatus("run", "a.asl", "--plugin", name)
            self.assertIn(cause, result.stderr)
            self.assertEqual(result.returncode, 2)
