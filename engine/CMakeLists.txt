duckchess_library(engine PURE
  SOURCES engine.cpp paths.cpp state.cpp tables.cpp
  USES protocol)
duckchess_tests(state_test.cpp)
target_compile_options(duckchess_engine PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fconstexpr-steps=100000000>)
