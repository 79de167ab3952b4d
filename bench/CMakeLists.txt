duckchess_add_harness(bench-flawed ADAPTER flawed_adapter.cpp ENGINE flawed-solution NO_TESTS)

find_package(benchmark REQUIRED)

add_executable(bench-speed speed.cpp)
target_link_libraries(bench-speed PRIVATE duckchess::compare duckchess::generate duckchess::engine benchmark::benchmark)

add_executable(bench-steady-program steady_program.cpp)
target_link_libraries(bench-steady-program PRIVATE duckchess::engine -static)

add_executable(bench-shrinking shrinking.cpp)
target_link_libraries(bench-shrinking PRIVATE duckchess::check flawed-solution fmt::fmt)
target_compile_definitions(bench-shrinking PRIVATE FLAWED_PROGRAM="$<TARGET_FILE:flawed>"
                                                   DUCKCHESS_DATA="${PROJECT_BINARY_DIR}/${data_dir}")
add_dependencies(bench-shrinking flawed duckchess-data)

add_executable(bench-truth truth.cpp)
target_link_libraries(bench-truth PRIVATE duckchess::check fmt::fmt)
target_compile_definitions(bench-truth PRIVATE DUCKCHESS_DATA="${PROJECT_BINARY_DIR}/${data_dir}")
duckchess_link_hot_code_first(bench-truth)
add_dependencies(bench-truth duckchess-data)

add_executable(bench-test-files test_files.cpp)
target_link_libraries(bench-test-files PRIVATE duckchess::saved_cases duckchess::diagnose fmt::fmt)

add_executable(bench-plain-target plain_target.cpp ../tests/flawed/solution.cpp)
target_compile_options(bench-plain-target PRIVATE -fsanitize=fuzzer)
target_link_libraries(bench-plain-target PRIVATE duckchess::lockstep -fsanitize=fuzzer)
target_include_directories(bench-plain-target PRIVATE ../tests)
set_source_files_properties(../tests/flawed/solution.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls)

foreach(target bench-plain-target bench-speed bench-steady-program bench-shrinking bench-test-files bench-truth)
  duckchess_set_warnings(${target})
endforeach()
add_custom_target(benchmarks DEPENDS bench-flawed bench-plain-target bench-speed bench-steady-program bench-shrinking
                  bench-test-files bench-truth)
