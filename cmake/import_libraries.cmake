# A copy does not compile the harness again. Our own copies instrument our engine, and to check them too, the sanitized one
# also holds the parsers and the reference.
foreach(library protocol reference engine)
  if(PROJECT_IS_TOP_LEVEL AND (library STREQUAL "engine" OR DUCKCHESS_COPY STREQUAL "sanitized"))
    add_subdirectory(${library})
  else()
    include("${DUCKCHESS_BUILD_TREE}/exported/${library}.cmake")
  endif()
endforeach()
include("${DUCKCHESS_BUILD_TREE}/exported/others.cmake")
get_directory_property(imported IMPORTED_TARGETS)
set_target_properties(${imported} PROPERTIES IMPORTED_GLOBAL ON)
