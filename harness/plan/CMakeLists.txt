duckchess_library(plan
  SOURCES assignment.cpp feature_scenes.cpp feature_search.cpp pathfinder.cpp planner.cpp scene.cpp
  USES rules coverage)
