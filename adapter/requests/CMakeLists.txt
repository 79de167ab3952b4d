duckchess_library(requests PURE
  SOURCES request.cpp responder.cpp statement_text.cpp
  USES protocol)

# What an adapter links: <duckchess/implementation.hpp>, and the reference, which it may build on.
add_library(duckchess_lockstep INTERFACE)
add_library(duckchess::lockstep ALIAS duckchess_lockstep)
set_target_properties(duckchess_lockstep PROPERTIES EXPORT_NAME lockstep)
target_link_libraries(duckchess_lockstep INTERFACE duckchess::requests duckchess::reference)
duckchess_export(duckchess_lockstep duckchess-targets)
