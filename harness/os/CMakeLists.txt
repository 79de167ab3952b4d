duckchess_library(os
  SOURCES child_process.cpp coprocess.cpp cores.cpp crash_site.cpp deadline.cpp descriptor.cpp error_log.cpp files.cpp isolation.cpp
          listing.cpp machine_limits.cpp parallel.cpp process_tree.cpp shared_memory.cpp supervisor.cpp
  USES protocol
  LINK Threads::Threads
  HEADERS nlohmann_json::nlohmann_json)
duckchess_tests(crash_site_test.cpp os_test.cpp supervisor_test.cpp)
