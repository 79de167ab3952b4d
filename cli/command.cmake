# The command, and the suite that it plays.
find_package(CLI11 REQUIRED)
duckchess_library(cli COMMAND_ONLY
  SOURCES choice.cpp commands.cpp console.cpp options.cpp start.cpp usage.cpp
  USES contest
  LINK ${fmt_library}
  HEADERS CLI11::CLI11)
duckchess_leave_unoptimised(cli)

set(data "${PROJECT_BINARY_DIR}/${data_dir}")
file(MAKE_DIRECTORY "${data}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/corpus" "${data}/corpus" SYMBOLIC)
add_executable(duckchess-make-suite suite_main.cpp)
target_link_libraries(duckchess-make-suite PRIVATE duckchess::contest)
target_compile_options(duckchess-make-suite PRIVATE -fexceptions -frtti)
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

file(RELATIVE_PATH data_from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/duckchess")
add_executable(duckchess main.cpp "${CMAKE_CURRENT_BINARY_DIR}/duckchess-commit.inc")
target_link_libraries(duckchess PRIVATE duckchess::cli)
duckchess_link_hot_code_first(duckchess fuzzing commands programs)
target_include_directories(duckchess PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_options(duckchess PRIVATE -fexceptions -frtti)
target_compile_definitions(duckchess PRIVATE DUCKCHESS_VERSION="${PROJECT_VERSION}" DUCKCHESS_PARTS="${parts_from_bin}"
                                             DUCKCHESS_DATA="${data_from_bin}")
_duckchess_note_commit(duckchess duckchess_engine)
_duckchess_put_in(duckchess "${PROJECT_BINARY_DIR}/bin" RUNTIME)
set_property(GLOBAL PROPERTY DUCKCHESS_COMMAND "$<TARGET_FILE:duckchess>")
