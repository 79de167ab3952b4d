# Lets the instrumented copies of this build, or of a project that fetches it, link its libraries. See import_libraries.cmake.
set(DUCKCHESS_BUILD_TREE "${PROJECT_BINARY_DIR}" CACHE INTERNAL "")
get_property(others GLOBAL PROPERTY DUCKCHESS_EXPORTED)
foreach(library protocol reference engine)
  list(REMOVE_ITEM others duckchess_${library})
  export(TARGETS duckchess_${library} NAMESPACE duckchess:: FILE exported/${library}.cmake)
endforeach()
export(TARGETS ${others} NAMESPACE duckchess:: FILE exported/others.cmake)
