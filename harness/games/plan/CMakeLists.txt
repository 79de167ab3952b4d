duckchess_library(plan PURE
  SOURCES assignment.cpp capture_spree.cpp feature_scenes.cpp feature_search.cpp pathfinder.cpp planner.cpp scene.cpp threat_scenes.cpp
  USES coverage)
