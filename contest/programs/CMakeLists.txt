duckchess_library(programs COMMAND_ONLY
  SOURCES builder.cpp child_process.cpp compiling.cpp confinement.cpp contest_program.cpp ending.cpp holdings.cpp languages.cpp
          loose_reading.cpp output.cpp program.cpp readable.cpp submissions.cpp supervisor.cpp system_calls.cpp tools.cpp
  USES under_test
  LINK ${fmt_library} PkgConfig::duckchess_re2 PkgConfig::duckchess_contest)
duckchess_tests(confinement_test.cpp output_test.cpp supervisor_test.cpp)

# This library goes into other people's programs, so it takes none of the build's flags, and is quick to load. The
# command holds its bytes.
set(temporaries "${CMAKE_CURRENT_BINARY_DIR}/own_temporaries")
separate_arguments(compiler UNIX_COMMAND "${CMAKE_CXX_COMPILER_ARG1}")
execute_process(
  COMMAND "${CMAKE_CXX_COMPILER}" ${compiler} -std=c++20 -Os -s -fPIC -fno-exceptions -shared -nostdlib -Wl,-z,noseparate-code,-z,norelro
          "${CMAKE_CURRENT_SOURCE_DIR}/own_temporaries.cpp" -o "${temporaries}.so" -lc
  COMMAND_ERROR_IS_FATAL ANY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS own_temporaries.cpp)
file(READ "${temporaries}.so" digits HEX)
string(REGEX REPLACE ".." "\\\\x\\0" bytes "${digits}")
file(CONFIGURE OUTPUT "${temporaries}.inc" CONTENT "\"@bytes@\"sv\n" @ONLY)
target_include_directories(duckchess_programs SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
