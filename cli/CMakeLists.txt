# The command, the suite that it plays, the program that makes the copies, and our own engine's harness.
find_package(CLI11 REQUIRED)
duckchess_library(cli COMMAND_ONLY
  SOURCES choice.cpp console.cpp options.cpp start.cpp subcommands.cpp usage.cpp
  USES contest
  LINK ${fmt_library}
  HEADERS CLI11::CLI11)
duckchess_leave_unoptimised(cli)

set(data "${PROJECT_BINARY_DIR}/${data_dir}")
file(MAKE_DIRECTORY "${data}")
# Where this project was fetched, its sources lie in the build folder, and move with it.
set(corpus "${PROJECT_SOURCE_DIR}/corpus")
cmake_path(IS_PREFIX CMAKE_BINARY_DIR "${corpus}" was_fetched)
if(was_fetched)
  cmake_path(RELATIVE_PATH corpus BASE_DIRECTORY "${data}")
endif()
file(CREATE_LINK "${corpus}" "${data}/corpus" SYMBOLIC)
duckchess_program(duckchess-make-suite suite_main.cpp contest)
add_custom_command(
  OUTPUT suite.stamp
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${data}/suite"
  COMMAND duckchess-make-suite "${data}/suite"
  COMMAND "${CMAKE_COMMAND}" -E touch suite.stamp
  DEPENDS suite_main.cpp duckchess_generate duckchess_plan duckchess_coverage
  COMMENT "Planning the full test suite"
  VERBATIM)
option(DUCKCHESS_SUITE "Plan the suite that `check` plays" ON)
mark_as_advanced(DUCKCHESS_SUITE)
if(DUCKCHESS_SUITE)
  add_custom_target(duckchess-data ALL DEPENDS suite.stamp)
endif()

file(RELATIVE_PATH parts_from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBEXECDIR}/duckchess")
file(RELATIVE_PATH data_from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/duckchess")
cmake_path(SET parts NORMALIZE "${PROJECT_BINARY_DIR}/bin/${parts_from_bin}")

duckchess_program(duckchess-copy copy_main.cpp copies)
add_executable(duckchess::copy ALIAS duckchess-copy)
_duckchess_put_in(duckchess-copy "${parts}")

_duckchess_find_folders()
duckchess_program(duckchess main.cpp cli)
duckchess_link_hot_code_first(duckchess fuzzing subcommands programs)
target_sources(duckchess PRIVATE "${sources}/duckchess-commit.inc")
target_include_directories(duckchess PRIVATE "${sources}")
target_compile_definitions(duckchess PRIVATE DUCKCHESS_VERSION="${PROJECT_VERSION}" DUCKCHESS_PARTS="${parts_from_bin}"
                                             DUCKCHESS_DATA="${data_from_bin}")
_duckchess_note_commit(duckchess duckchess_engine)
_duckchess_put_in(duckchess "${PROJECT_BINARY_DIR}/bin")
set_property(GLOBAL PROPERTY DUCKCHESS_COMMAND "$<TARGET_FILE:duckchess>")
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# To check them too, the sanitized copy also holds the parsers and the reference.
set_target_properties(duckchess_engine duckchess_protocol duckchess_reference PROPERTIES DUCKCHESS_UNDER_TEST ON)
set_target_properties(duckchess_protocol duckchess_reference PROPERTIES DUCKCHESS_ONLY_IN sanitized)
if(NOT with_tests)
  set(no_tests NO_TESTS)
endif()
set_property(GLOBAL PROPERTY DUCKCHESS_OWN_PARTS "${parts}")
duckchess_add_harness(duckchess ${no_tests} ADAPTER "${PROJECT_SOURCE_DIR}/harness/engine_adapter.cpp" ENGINE duckchess_engine
                      OWN_PARTS "${parts}")
add_dependencies(duckchess duckchess-engine)
