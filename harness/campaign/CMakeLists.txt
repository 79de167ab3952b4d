duckchess_library(campaign
  SOURCES campaign.cpp tally.cpp targets.cpp triage.cpp turn.cpp upkeep.cpp
  USES hunt
  LINK ${fmt_library})
