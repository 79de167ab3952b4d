# The scripts NAME-coverage and NAME-mutate, and the description of a harness, which they and the command read.
include_guard(GLOBAL)

# A line for each fact: its name, a space and its value.
function(_duckchess_describe name description engine corpora material)
  get_property(data GLOBAL PROPERTY DUCKCHESS_DATA_DIR)
  get_property(duckchess GLOBAL PROPERTY DUCKCHESS_COMMAND)
  set(facts "name ${name}" "material ${material}" "parts $<TARGET_FILE_DIR:${name}>" "data ${data}" "duckchess ${duckchess}"
            "source ${CMAKE_SOURCE_DIR}" "build ${CMAKE_BINARY_DIR}" "configuration $<CONFIG>" "compiler ${CMAKE_CXX_COMPILER}")
  if(TARGET ${name}-props)
    list(APPEND facts "properties $<TARGET_FILE:${name}-props>")
  endif()
  foreach(corpus IN LISTS corpora)
    cmake_path(ABSOLUTE_PATH corpus)
    list(APPEND facts "corpus ${corpus}")
  endforeach()
  if(NOT engine)
    set(engine ${name}-adapter)
  endif()
  # Each file is relative to the folder above it.
  foreach(library IN LISTS engine)
    if(TARGET ${library})
      list(APPEND facts "folder $<TARGET_PROPERTY:${library},SOURCE_DIR>")
      foreach(property SOURCES INTERFACE_SOURCES)
        list(APPEND facts "file $<JOIN:$<TARGET_GENEX_EVAL:${library},$<TARGET_PROPERTY:${library},${property}>>,\nfile >")
      endforeach()
    endif()
  endforeach()
  list(JOIN facts "\n" facts)
  file(GENERATE OUTPUT "${description}" CONTENT "${facts}\n")
endfunction()

# The counting copy is built only when NAME-coverage asks for it.
function(_duckchess_add_tools name description)
  _duckchess_build_in_copy(${name}-covered counting "$<TARGET_FILE_DIR:${name}>/${name}-counting" ${name}-engine ${name}-fuzz-game
                           ${name}-fuzz-position)
  add_dependencies(${name}-covered ${name})
  get_property(tools GLOBAL PROPERTY DUCKCHESS_TOOLS_DIR)
  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/tool.in" template)
  set(modules engine_coverage mutation)
  set(scripts coverage mutate)
  foreach(module script IN ZIP_LISTS modules scripts)
    string(CONFIGURE "${template}" text @ONLY)
    file(GENERATE OUTPUT "$<TARGET_FILE_DIR:${name}>/${name}-${script}" CONTENT "${text}"
         FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  endforeach()
endfunction()
