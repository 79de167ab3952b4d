duckchess_library(run
  SOURCES contest_program.cpp crash_report.cpp linked_engine.cpp piped_engine.cpp serve.cpp targets.cpp under_test.cpp
          workers.cpp
  USES channel programs
  LINK ${fmt_library})
duckchess_tests(crash_report_test.cpp piped_engine_test.cpp workers_test.cpp)
