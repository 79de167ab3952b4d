duckchess_library(run
  SOURCES crash_report.cpp linked_engine.cpp piped_engine.cpp serve.cpp targets.cpp under_test.cpp
          workers.cpp
  USES channel report
  LINK ${fmt_library})
duckchess_tests(crash_report_test.cpp piped_engine_test.cpp workers_test.cpp)
