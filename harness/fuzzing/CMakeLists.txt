duckchess_library(fuzzing
  SOURCES campaign.cpp linked_tester.cpp pruning.cpp targets.cpp turn.cpp
  USES protocol failure coverage plan generate compare shrink report os cases programs channel check
  LINK ${fmt_library})
