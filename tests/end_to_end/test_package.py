import os
import shutil
import subprocess

from support import BUILD, ROOT, CommandTest

HOSTS = ROOT / "tests/end_to_end/hosts"
CONSUMER = """
cmake_minimum_required(VERSION 3.22)
project(consumer C CXX)
find_package(conatus 1.0 REQUIRED COMPONENTS static)
add_executable(no_rtti no_rtti.cpp)
target_compile_options(no_rtti PRIVATE -fno-rtti)
target_link_libraries(no_rtti PRIVATE conatus::static)
add_executable(game game_loop.cpp)
add_library(tavern MODULE tavern.cpp)
target_link_libraries(game PRIVATE conatus::conatus)
target_link_libraries(tavern PRIVATE conatus::conatus)
"""


class Package(CommandTest):
    def setUp(self):
        super().setUp()
        self.prefix = self.folder / "prefix"
        self.call("cmake", "--install", BUILD, "--prefix", self.prefix)

    def call(self, *command, **variables):
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True,
                                env={**os.environ, **variables}, check=False)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def test_cmake_builds_a_host_and_a_plugin_outside_the_tree(self):
        self.write("CMakeLists.txt", CONSUMER)
        shutil.copy(ROOT / "examples/game_loop/game_loop.cpp", self.folder)
        shutil.copy(ROOT / "examples/plugin/tavern.cpp", self.folder)
        shutil.copy(HOSTS / "no_rtti.cpp", self.folder)
        self.call("cmake", "-B", "out", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.call("cmake", "--build", "out")
        self.assertIn("caught at 3", self.call("out/game"))
        self.assertEqual(self.call("out/no_rtti"), "no world\n6\nlocked\n")
        self.assertNotIn("libconatus", self.call("ldd", "out/no_rtti"))
        self.write("a.asl", '{include("conatus/contract_net.asl")}'
                            "!g. +!g <- .print(tavern.with_tax(4)).")
        self.assertEqual(self.call(self.prefix / "bin/conatus", "run", "a.asl", "--plugin",
                                   "out/libtavern.so"), "[a] 5\n")

    def test_pkg_config_builds_a_c_host(self):
        folder = next(self.prefix.rglob("pkgconfig"))
        flags = self.call("pkg-config", "--cflags", "--libs", "conatus", PKG_CONFIG_PATH=folder)
        self.call("cc", "-std=c99", "-Wall", "-Werror", "-pedantic",
                  ROOT / "examples/c_host/c_host.c", *flags.split())
        self.assertIn("Degrees = 20", self.call("./a.out", LD_LIBRARY_PATH=folder.parent))

    def test_a_static_c_host_supplies_the_allocator(self):
        flags = self.call("pkg-config", "--cflags", "--libs", "conatus-static",
                          PKG_CONFIG_PATH=next(self.prefix.rglob("pkgconfig")))
        self.call("cc", HOSTS / "allocator.c", *flags.split())
        self.assertEqual(self.call("./a.out"), "took, gave back, -1\n")
        self.assertNotIn("viewer", self.call("nm", "-C", "--defined-only", "a.out")
                         .replace("close_viewer", ""))

    def test_the_library_exports_nothing_of_the_engine(self):
        symbols = self.call("nm", "-DC", "--defined-only", next(self.prefix.rglob("libconatus.so")))
        self.assertIn("conatus_step", symbols)
        self.assertEqual([line for line in symbols.splitlines() if "engine::" in line], [])
