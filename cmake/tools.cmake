# The scripts NAME-coverage and NAME-mutate, and what they read in a harness's description.
include_guard(GLOBAL)

# Sets `way` to the path from NAME's folder to the file: relative if both are in the build folder, which may be moved.
function(_duckchess_way name file)
  set(folder "$<TARGET_FILE_DIR:${name}>")
  set(both_inside "$<AND:$<PATH:IS_PREFIX,NORMALIZE,${CMAKE_BINARY_DIR},${folder}>,$<PATH:IS_PREFIX,NORMALIZE,${CMAKE_BINARY_DIR},${file}>>")
  set(way "$<IF:${both_inside},$<PATH:RELATIVE_PATH,${file},${folder}>,${file}>" PARENT_SCOPE)
endfunction()

# Adds to `facts` where things are, and which files make up the engine.
function(_duckchess_add_facts_for_tools name engine)
  get_property(data GLOBAL PROPERTY DUCKCHESS_DATA_DIR)
  get_property(duckchess GLOBAL PROPERTY DUCKCHESS_COMMAND)
  string(APPEND facts "data ${data}\nduckchess ${duckchess}\nduckchess-copy $<TARGET_FILE:duckchess::copy>\n"
         "source ${CMAKE_SOURCE_DIR}\nconfiguration $<CONFIG>\ncompiler ${CMAKE_CXX_COMPILER}\n"
         "compiler-arguments ${CMAKE_CXX_COMPILER_ARG1}\n")
  if(TARGET ${name}-props)
    string(APPEND facts "properties $<TARGET_FILE:${name}-props>\n")
  endif()
  if(NOT engine)
    set(engine ${name}-adapter)
  endif()
  # Each file is relative to the folder above it.
  foreach(library IN LISTS engine)
    if(TARGET ${library})
      string(APPEND facts "folder $<TARGET_PROPERTY:${library},SOURCE_DIR>\n")
      foreach(property SOURCES INTERFACE_SOURCES)
        _duckchess_fact_for_each(file "$<TARGET_GENEX_EVAL:${library},$<TARGET_PROPERTY:${library},${property}>>")
        string(APPEND facts "${lines}")
      endforeach()
    endif()
  endforeach()
  return(PROPAGATE facts)
endfunction()

function(_duckchess_add_tools name)
  _duckchess_find_folders()
  _duckchess_way(${name} "${work}/${name}/description.txt")
  set(description "${way}")
  get_property(tools GLOBAL PROPERTY DUCKCHESS_TOOLS_DIR)
  _duckchess_way(${name} "${tools}")
  set(tools "${way}")
  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/tool.in" template)
  set(modules engine_coverage mutation)
  set(scripts coverage mutate)
  foreach(module script IN ZIP_LISTS modules scripts)
    string(CONFIGURE "${template}" text @ONLY)
    file(GENERATE OUTPUT "$<TARGET_FILE_DIR:${name}>/${name}-${script}" CONTENT "${text}"
         FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  endforeach()
endfunction()
