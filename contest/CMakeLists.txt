pkg_check_modules(duckchess_contest REQUIRED IMPORTED_TARGET GLOBAL libseccomp libzip)

add_subdirectory(programs)
add_subdirectory(check)
duckchess_library(contest COMMAND_ONLY
  SOURCES checking.cpp grading.cpp test_files.cpp zip.cpp
  USES check subcommands
  LINK ${fmt_library} PkgConfig::duckchess_contest)
duckchess_optimise_for_size(programs check)
duckchess_leave_unoptimised(contest)
