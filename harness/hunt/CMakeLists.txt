duckchess_library(hunt
  SOURCES curriculum.cpp diagnosis.cpp hunt.cpp ledger.cpp reduction.cpp
  USES report engine
  LINK ${fmt_library})
duckchess_tests(ledger_test.cpp)
