duckchess_library(compare PURE
  SOURCES examine.cpp invariants.cpp judge.cpp ledger.cpp omissions.cpp players.cpp questions.cpp reference_subject.cpp
          rigour.cpp round_trips.cpp script_recorder.cpp search_invariants.cpp search_lines.cpp situations.cpp tree_count.cpp
          wrong_replies.cpp
  USES failure)
duckchess_tests(examine_test.cpp judge_test.cpp)
