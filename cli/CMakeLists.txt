find_package(CLI11 REQUIRED)
duckchess_library(cli
  SOURCES choice.cpp commands.cpp console.cpp options.cpp usage.cpp
  USES contest
  LINK ${fmt_library}
  HEADERS CLI11::CLI11)
# Parsing flags and printing need no speed, and would be the slowest of all to optimise.
target_compile_options(duckchess_cli PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Oz>)
set_source_files_properties(options.cpp PROPERTIES COMPILE_OPTIONS -O0)
target_compile_definitions(duckchess_cli PRIVATE DUCKCHESS_VERSION="${PROJECT_VERSION}")

set(data "${PROJECT_BINARY_DIR}/${data_dir}")
file(MAKE_DIRECTORY "${data}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/corpus" "${data}/corpus" SYMBOLIC)
add_executable(duckchess-make-suite suite_main.cpp)
target_link_libraries(duckchess-make-suite PRIVATE duckchess::contest)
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

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
if(NOT with_tests)
  set(no_tests NO_TESTS)
endif()
file(RELATIVE_PATH fuzzers_from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBEXECDIR}/duckchess")
file(RELATIVE_PATH data_from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/duckchess")
duckchess_add_harness(duckchess ${no_tests}
  ADAPTER "${PROJECT_SOURCE_DIR}/harness/engine_adapter.cpp"
  ENGINE duckchess_engine
  ALSO_SANITIZED duckchess_protocol duckchess_reference
  FUZZERS_FROM_BIN "${fuzzers_from_bin}"
  DATA_FROM_BIN "${data_from_bin}")
set_target_properties(duckchess PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")
