# None of this is instrumented: duckchess_add_harness() links it with an instrumented copy of the code under test.
duckchess_library(fuzz SOURCES driver.cpp USES fuzzer_link server)
foreach(target game position)
  duckchess_library(fuzz_${target} SOURCES ${target}_target.cpp USES fuzz)
endforeach()
duckchess_library(fuzz_text SOURCES text_target.cpp USES compare)

duckchess_library(fuzz_kit SOURCES fuzzing.cpp USES fuzzer_link)
duckchess_library(debug SOURCES debug_main.cpp USES saved_cases fuzzer_link)
target_compile_options(duckchess_debug PRIVATE -O0 -g)

# For ClusterFuzzLite and AFL++, which bring their own instrumentation in CXXFLAGS and their own main().
if(DUCKCHESS_FUZZING_ENGINE)
  separate_arguments(engine_flags UNIX_COMMAND "${DUCKCHESS_FUZZING_ENGINE}")
  add_library(duckchess-adapter OBJECT "${PROJECT_SOURCE_DIR}/harness/engine_adapter.cpp")
  target_link_libraries(duckchess-adapter PUBLIC duckchess::lockstep duckchess::engine)
  foreach(target game position text)
    add_executable(duckchess-fuzz-${target} ${target}_target.cpp)
    target_link_libraries(duckchess-fuzz-${target} PRIVATE duckchess-adapter duckchess::fuzz ${engine_flags})
  endforeach()
  add_executable(duckchess-make-seeds seeds_main.cpp)
  target_link_libraries(duckchess-make-seeds PRIVATE duckchess::saved_cases)
endif()
