find_package(Python3 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)

add_library(flawed-solution STATIC flawed/solution.cpp)
target_include_directories(flawed-solution PUBLIC .)
add_executable(flawed flawed/main.cpp)
# It is started thousands of times, and loading libstdc++ would be half the cost.
target_link_libraries(flawed PRIVATE flawed-solution -static-libstdc++ -static-libgcc)

duckchess_add_harness(canary ADAPTER canary_adapter.cpp canary_habits.cpp NO_TESTS)

# An example engine, with the mistakes in FAULTS.py, which a variable of the environment switches on.
function(add_faulty_example name example faults)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  execute_process(COMMAND "${Python3_EXECUTABLE}" -B -m support.planting ${faults} "${folder}"
                  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" COMMAND_ERROR_IS_FATAL ANY)
  file(GLOB example_files "${PROJECT_SOURCE_DIR}/examples/${example}/*pp")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${faults}.py mishaps.py support/planting.py ${example_files})
  list(TRANSFORM ARGN PREPEND "${folder}/")
  add_library(${name} STATIC ${ARGN})
  target_link_libraries(${name} PUBLIC Threads::Threads)
  duckchess_add_harness(faulty-${name} ADAPTER "${folder}/adapter.cpp" ENGINE ${name} NO_TESTS)
endfunction()
add_faulty_example(teal search-engine search_faults teal.cpp)
add_faulty_example(heron bitboard-engine bitboard_faults
                   bitboard.cpp evaluate.cpp movegen.cpp movepick.cpp perft.cpp position.cpp search.cpp)

add_executable(without-landlock support/without_landlock.cpp)
target_link_libraries(without-landlock PRIVATE PkgConfig::duckchess_contest)
add_library(die-at SHARED support/die_at.cpp)
set_property(TARGET die-at PROPERTY DUCKCHESS_UNDER_TEST OFF)

get_property(sources GLOBAL PROPERTY DUCKCHESS_TEST_SOURCES)
add_library(unit-cases OBJECT support/fake_engine.cpp support/support.cpp released_test.cpp rules_test.cpp ${sources})
target_link_libraries(unit-cases PUBLIC duckchess::contest duckchess::props duckchess::server flawed-solution GTest::gtest rapidcheck)
target_compile_definitions(unit-cases PRIVATE DUCKCHESS_SOURCE="${PROJECT_SOURCE_DIR}" FLAWED_PROGRAM="$<TARGET_FILE:flawed>"
                                              DUCKCHESS_DATA="${PROJECT_BINARY_DIR}/${data_dir}")
# The work is done in the libraries, and optimising the tests themselves would take longer than running them.
target_compile_options(unit-cases PRIVATE -O0)
set_target_properties(unit-cases PROPERTIES UNITY_BUILD_BATCH_SIZE 16)
add_executable(unit-tests)
target_link_libraries(unit-tests PRIVATE unit-cases duckchess-adapter)
add_dependencies(unit-tests duckchess-data flawed)
gtest_discover_tests(unit-tests TEST_PREFIX unit. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

add_executable(released-program released/1/program.cpp)
target_link_libraries(released-program PRIVATE duckchess::lockstep duckchess::engine duckchess::reference duckchess::protocol)
add_test(NAME released.program COMMAND released-program)

get_property(pure GLOBAL PROPERTY DUCKCHESS_PURE_LIBRARIES)
list(TRANSFORM pure REPLACE ".+" "$<TARGET_FILE:\\0>")
file(GENERATE OUTPUT pure-libraries.txt CONTENT "${pure}")

# For scripts/coverage: the same tests, with instrumented copies of the two implementations.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  file(GLOB covered "${PROJECT_SOURCE_DIR}/engine/*.cpp" "${PROJECT_SOURCE_DIR}/reference/*.cpp")
  list(FILTER covered EXCLUDE REGEX "_test\\.cpp$")
  add_executable(covered-tests EXCLUDE_FROM_ALL ${covered})
  set_target_properties(covered-tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
  target_compile_options(covered-tests PRIVATE -fprofile-instr-generate -fcoverage-mapping -fcoverage-mcdc -fconstexpr-steps=100000000)
  target_link_libraries(covered-tests PRIVATE unit-cases duckchess-adapter -fprofile-instr-generate)
endif()

foreach(target flawed-solution flawed without-landlock die-at canary-adapter duckchess-adapter unit-cases)
  duckchess_set_warnings(${target})
endforeach()

# Each module of Python is a test. Any further arguments are for add_test().
function(add_python_tests folder)
  file(GLOB modules RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/${folder}" CONFIGURE_DEPENDS ${folder}/test_*.py)
  foreach(module IN LISTS modules)
    string(REGEX REPLACE "^test_|\\.py$" "" name "${module}")
    add_test(NAME ${folder}.${name} COMMAND Python3::Interpreter -B -m unittest -v ${folder}.test_${name}
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" ${ARGN})
    # They start before the short tests, so that no core waits for one at the end.
    set_tests_properties(${folder}.${name} PROPERTIES ENVIRONMENT "DUCKCHESS_BUILD=${PROJECT_BINARY_DIR}" TIMEOUT 7200 COST 10)
  endforeach()
endfunction()
add_python_tests(command)
add_python_tests(builds CONFIGURATIONS builds long)
add_python_tests(long CONFIGURATIONS long)
set_tests_properties(command.diagnosis command.verdicts command.piped builds.shapes builds.packaging long.bare_debian long.proof
                     long.reach PROPERTIES COST 20)
