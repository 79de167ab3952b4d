duckchess_library(lockstep
  SOURCES failure.cpp invariants.cpp isolation.cpp round_trips.cpp runner.cpp symmetry.cpp
  USES reference system
  LINK ${fmt_library})
duckchess_tests(runner_test.cpp)
