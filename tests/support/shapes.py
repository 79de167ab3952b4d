"""The ways in which people build their engines, and one test that holds for them all."""

import hashlib
import re
import shutil

from support.base import UNHURRIED, UNTIMED
from support.projects import FEATURES, LIBRARY, MOVE, ProjectTest, Shape, adding, version_of

PLUGIN = f"""#include <vector>
struct Board {{ static void move(int from, int to); }};
{MOVE} }}
extern "C" void on_move(int from, int to) {{ Board::move(from, to); }}
"""
CALLS_THE_PLUGIN = {"#include <vector>": "#include <dlfcn.h>", MOVE: MOVE + """
  static void* const on_move = dlsym(dlopen(PLUGIN, RTLD_NOW), "on_move");
  reinterpret_cast<void (*)(int, int)>(on_move)(from, to);"""}

# Habits that cannot get in each other's way share a project, as each project takes several builds.
SHAPES = {
    "a_chosen_source_system_includes_and_no_exceptions": Shape(
        {"STATIC pond.cpp": "STATIC $<$<PLATFORM_ID:Linux>:pond.cpp>",
         **adding("target_include_directories(pond SYSTEM PUBLIC vendor)\n"
                  "target_compile_options(pond PUBLIC -Wall -Werror -include noisy.hpp)")},
        {"vendor/noisy.hpp": "inline void noisy() { int unused; }\n"}, ("-DCMAKE_CXX_FLAGS=-fno-exceptions -fno-rtti",)),
    "an_object_library_in_a_unity_build": Shape({"pond STATIC": "pond OBJECT"}, options=("-DCMAKE_UNITY_BUILD=ON",)),
    "a_shared_library": Shape(
        {LIBRARY: "set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_SOURCE_DIR}/lib)\nadd_library(pond SHARED pond.cpp table.cpp)"},
        {"table.cpp": "#include <vector>\nstd::vector<int> table(90);\n"}, ("-DCMAKE_SHARED_LINKER_FLAGS=-Wl,--no-undefined",)),
    "interface_sources": Shape({LIBRARY: "add_library(pond INTERFACE)",
                                FEATURES: "target_sources(pond INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/pond.cpp)\n"
                                          "add_library(own_use STATIC)\ntarget_link_libraries(own_use PRIVATE pond)"}),
    "a_generated_source_in_c_under_make_with_an_older_cmake_minimum": Shape(
        {"VERSION 3.25": "VERSION 3.16", "LANGUAGES CXX": "LANGUAGES C CXX",
         LIBRARY: "add_custom_command(OUTPUT made.c COMMAND cp ${CMAKE_SOURCE_DIR}/version.c made.c\n"
                  "                   COMMAND echo >> ${CMAKE_SOURCE_DIR}/times-generated)\n"
                  "add_library(pond STATIC pond.cpp made.c)"},
        {"version.c": "int pond_version(void) { return 1; }\n"}, ("-DCMAKE_C_COMPILER=gcc", "-G", "Unix Makefiles")),
    "static_linking_with_link_time_optimisation": Shape(
        adding("set_property(TARGET pond PROPERTY INTERPROCEDURAL_OPTIMIZATION ON)"),
        options=("-DCMAKE_EXE_LINKER_FLAGS=-static -s",)),
    "a_reused_precompiled_header_in_several_configurations": Shape(
        adding("add_library(base STATIC base.cpp)\ntarget_compile_features(base PUBLIC cxx_std_17)\n"
               "target_precompile_headers(base PRIVATE <array>)\ntarget_precompile_headers(pond REUSE_FROM base)"),
        {"base.cpp": "int base;\n"}, ("-G", "Ninja Multi-Config"), command="Release/pond-check"),
    # From CMake 3.28 and g++ 14, each source is then given a map of modules, though it uses none.
    "gcc": Shape({"VERSION 3.25": "VERSION 3.25...3.31", "cxx_std_17": "cxx_std_20"}, environment={"CXX": "g++"}),
    "gold_and_flags_that_name_an_output": Shape(
        {LIBRARY: "add_library(pond SHARED pond.cpp)",
         **adding("target_compile_options(pond PRIVATE -MJ ${CMAKE_SOURCE_DIR}/pond.json -g -gsplit-dwarf)\n"
                  "target_link_options(pond PRIVATE LINKER:-Map,${CMAKE_SOURCE_DIR}/pond.map)")},
        options=("-DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=gold", "-DCMAKE_SHARED_LINKER_FLAGS=-fuse-ld=gold -z defs")),
    "a_compiler_launcher_response_files_and_a_dollar": Shape(
        adding("set_property(TARGET pond PROPERTY CXX_COMPILER_LAUNCHER sh ${CMAKE_SOURCE_DIR}/launch.sh)\n"
               "target_compile_definitions(pond PRIVATE [[PRICE='$']])"),
        {"launch.sh": 'exec "$@" -DLAUNCHED\n'}, ("-DCMAKE_NINJA_FORCE_RESPONSE_FILE=ON",),
        engine_changes={"#include <vector>": "#include <vector>\n#if !defined LAUNCHED || PRICE != 36\n#error\n#endif"}),
    "an_external_project_and_steps_that_write_to_the_source_folder": Shape(
        adding(r"""include(ExternalProject)
               ExternalProject_Add(outside PREFIX outside BUILD_BYPRODUCTS outside/liboutside.a
                                   DOWNLOAD_COMMAND sh -c [[echo >> "$0"]] ${CMAKE_SOURCE_DIR}/times-downloaded
                                   CONFIGURE_COMMAND gcc -c ${CMAKE_SOURCE_DIR}/outside.c
                                   BUILD_COMMAND ar rc ${CMAKE_BINARY_DIR}/outside/liboutside.a outside.o INSTALL_COMMAND "")
               add_dependencies(pond outside)
               target_link_libraries(pond PUBLIC ${CMAKE_BINARY_DIR}/outside/liboutside.a)
               file(CONFIGURE OUTPUT ${CMAKE_SOURCE_DIR}/config.h CONTENT "#define BUILT_IN \"@CMAKE_BINARY_DIR@\"\n")
               add_custom_command(TARGET pond POST_BUILD
                                  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:pond> ${CMAKE_SOURCE_DIR}/dist/libpond.a)"""),
        {"outside.c": "int outside;\n"}, unseen="liboutside.a"),
    "a_plugin": Shape(
        adding('add_library(extra MODULE plugin.cpp)\ntarget_link_libraries(pond PUBLIC ${CMAKE_DL_LIBS})\n'
               'target_compile_definitions(pond PRIVATE PLUGIN="$<TARGET_FILE:extra>")'),
        {"plugin.cpp": PLUGIN}, engine_changes=CALLS_THE_PLUGIN, engine="plugin.cpp"),
}
MODULE = Shape(
    {"VERSION 3.25": "VERSION 3.28", "cxx_std_17": "cxx_std_20",
     LIBRARY: "add_library(pond STATIC pond.cpp user.cpp)\ntarget_sources(pond PUBLIC FILE_SET CXX_MODULES FILES sizes.cpp)"},
    {"sizes.cpp": "export module sizes;\nexport int width() { return 9; }\n",
     "user.cpp": "import sizes;\nint area() { return 10 * width(); }\n"},
    environment={"CXX": "g++"}, unseen="sizes.cpp.o user.cpp.o")

# What CMake and the tools that it drives keep for themselves. It tells of our targets too, and of the time.
BOOKKEEPING = re.compile(r"CMakeFiles/.*(?<!\.o)(?<!\.dwo)$|Makefile$|CMakeCache|\.cmake$|\.ninja|-stamp/")


class ShapesTest(ProjectTest):
    """However its owner builds it, a right engine passes, a write past a heap block is found at its line, and the owner's
    files are what they would be without duckchess."""

    def files(self):
        found = {str(path.relative_to(self.project)): path for path in self.project.rglob("*") if path.is_file()}
        return {name: hashlib.sha256(path.read_bytes()).hexdigest() for name, path in found.items()
                if name != "CMakeLists.txt" and not BOOKKEEPING.search(name)}

    def files_without_duckchess(self, shape):
        self.lay_out(shape)
        lists = self.project / "CMakeLists.txt"
        lists.write_text(re.sub(r"(find_package\(duckchess|duckchess_add_harness).*", "", lists.read_text()))
        self.configure(shape)
        self.build("all")
        files = self.files()
        shutil.rmtree(self.project)
        return files

    def assert_embeds(self, shape):
        owners = self.files_without_duckchess(shape)
        self.set_up(shape)
        self.build("all")
        now = {name: digest for name, digest in self.files().items() if name in owners or not name.startswith("build/")}
        self.assertEqual(now, owners)

        notes = self.results("fuzz", *UNTIMED, "--no-seeds", program=self.command)[0]["notes"]
        self.assertIn("--no-seeds", notes.pop())
        self.assertEqual(len(notes), len(shape.unseen.split()), notes)
        for note, name in zip(notes, shape.unseen.split()):
            self.assertRegex(note, f"cannot see into .*{name}")

        place = self.plant_overflow(shape.engine)
        self.build()
        (bug,) = self.failures("fuzz", *UNHURRIED, program=self.command)
        self.assertEqual(bug["lines"][0], place)

    def test_named_modules(self):
        if version_of(self.cmake, "--version") < (3, 28) or version_of("g++", "-dumpfullversion") < (14, 0):
            self.skipTest("modules need CMake 3.28 and g++ 14")
        self.assert_embeds(MODULE)


for _name, _shape in SHAPES.items():
    setattr(ShapesTest, f"test_{_name}", lambda self, shape=_shape: self.assert_embeds(shape))
