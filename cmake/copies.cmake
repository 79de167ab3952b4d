# Has the build write down what duckchess-copy needs to make the instrumented copies, and has it run that program.
# harness/copies reads it all. Our files lie in CMakeFiles/duckchess, where nobody has to look at them:
#   links/                                     the command that linked each shared library, and each program to be copied
#   config-CONFIGURATION/targets.txt           the project's libraries, their objects, and their compilers' launchers
#   config-CONFIGURATION/NAME/description.txt  a harness
# The compile commands are those of compile_commands.json.
include_guard(GLOBAL)
include(CheckCXXSourceCompiles)

# Sets `root`, `work` and `sources`, the last of which holds what we generate for the compiler.
macro(_duckchess_find_folders)
  set(root "${CMAKE_BINARY_DIR}/CMakeFiles/duckchess")
  set(work "${root}/config-$<CONFIG>")
  set(sources "${root}/sources")
endmacro()

function(_duckchess_check result flags source)
  # A copy is never linked statically.
  foreach(variable CMAKE_CXX_FLAGS CMAKE_EXE_LINKER_FLAGS)
    string(REGEX REPLACE " --?static(-pie)? " " " ${variable} " ${${variable}} ")
  endforeach()
  set(CMAKE_REQUIRED_FLAGS "-fno-sanitize=all ${flags}")
  check_cxx_source_compiles("${source}" ${result})
endfunction()

function(_duckchess_check_compiler)
  set(program "int main() {}")
  set(target "extern \"C\" int LLVMFuzzerTestOneInput(const unsigned char*, decltype(sizeof 0)) { return 0; }")
  _duckchess_check(DUCKCHESS_HAS_SANITIZERS "-fsanitize=address,undefined -ftrivial-auto-var-init=zero" "${program}")
  _duckchess_check(DUCKCHESS_HAS_THREAD_SANITIZER -fsanitize=thread "${program}")
  _duckchess_check(DUCKCHESS_HAS_LIBFUZZER "-fsanitize=fuzzer,address,undefined -ftrivial-auto-var-init=zero" "${target}")
endfunction()

# Puts a program in that very folder, whatever the project has chosen for its own and for each configuration.
function(_duckchess_put_in target folder)
  set_property(TARGET ${target} PROPERTY RUNTIME_OUTPUT_DIRECTORY "$<1:${folder}>")
  foreach(configuration IN LISTS CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
    string(TOUPPER "${configuration}" configuration)
    set_property(TARGET ${target} PROPERTY RUNTIME_OUTPUT_DIRECTORY_${configuration})
  endforeach()
endfunction()

# Puts one of our scripts, with any further arguments, before the target's linker and any launcher that it has.
function(_duckchess_launch_linker target script)
  _duckchess_find_folders()
  file(MAKE_DIRECTORY "${root}/links")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${script}" "${root}/${script}" COPYONLY)
  foreach(language C CXX)
    get_property(own TARGET ${target} PROPERTY ${language}_LINKER_LAUNCHER)
    set_property(TARGET ${target} PROPERTY ${language}_LINKER_LAUNCHER /bin/sh "${root}/${script}" ${ARGN} ${own})
  endforeach()
endfunction()

# Makes the program's link a mere record of its command, as only its copies are wanted.
function(_duckchess_only_record_link target)
  _duckchess_launch_linker(${target} record_link.sh skip)
  set_property(TARGET ${target} PROPERTY LINK_WHAT_YOU_USE OFF)
endfunction()

# Sets `lines` to a line "NAME ITEM" for each item of the list, which may be a generator expression.
function(_duckchess_fact_for_each name list)
  set(lines "${name} $<JOIN:${list},\n${name} >\n" PARENT_SCOPE)
endfunction()

# Adds to `text` what a target's compile commands lack.
function(_duckchess_describe_target target folder)
  get_target_property(type ${target} TYPE)
  string(APPEND text "target ${target}\ntype ${type}\n")
  if(NOT type STREQUAL "OBJECT_LIBRARY")
    string(APPEND text "file $<TARGET_FILE:${target}>\n")
  endif()
  _duckchess_fact_for_each(object "$<TARGET_OBJECTS:${target}>")
  string(APPEND text "${lines}")
  _duckchess_fact_for_each(only-in "$<TARGET_PROPERTY:${target},DUCKCHESS_ONLY_IN>")
  string(APPEND text "${lines}")

  # The property is inherited from the folder and from the project. One with placeholders is CTest's, and only keeps a log.
  get_property(rule TARGET ${target} PROPERTY RULE_LAUNCH_COMPILE)
  if(NOT rule MATCHES "<[A-Z_]+>")
    string(APPEND text "rule-launcher ${rule}\n")
  endif()
  foreach(language C CXX)
    get_directory_property(id DIRECTORY "${folder}" DEFINITION CMAKE_${language}_COMPILER_ID)
    get_directory_property(compiler DIRECTORY "${folder}" DEFINITION CMAKE_${language}_COMPILER)
    if(id)
      _duckchess_fact_for_each(launcher "$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},${language}_COMPILER_LAUNCHER>>")
      string(APPEND text "language ${language}\nid ${id}\ncompiler ${compiler}\n${lines}")
    endif()
  endforeach()
  return(PROPAGATE text)
endfunction()

# Adds to `text` the libraries of the folder and of those below it, and to `plugins` those of them that are modules.
function(_duckchess_watch_folder folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    get_target_property(is_under_test ${target} DUCKCHESS_UNDER_TEST)
    if(is_under_test MATCHES "NOTFOUND$" AND type MATCHES "^(STATIC|OBJECT|SHARED|MODULE)_LIBRARY$")
      set(is_under_test ON)
    endif()
    if(NOT is_under_test)
      continue()
    endif()
    set_property(TARGET ${target} PROPERTY EXPORT_COMPILE_COMMANDS ON)
    _duckchess_describe_target(${target} "${folder}")
    if(type MATCHES "^(SHARED|MODULE)_LIBRARY$")
      _duckchess_launch_linker(${target} record_link.sh run)
    endif()
    get_target_property(is_optional ${target} EXCLUDE_FROM_ALL)
    if(type STREQUAL "MODULE_LIBRARY" AND NOT is_optional)
      list(APPEND plugins ${target})
    endif()
  endforeach()
  get_directory_property(folders DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(below IN LISTS folders)
    _duckchess_watch_folder("${below}")
  endforeach()
  return(PROPAGATE text plugins)
endfunction()

# It runs at the end of configuring, when all the project's targets are known.
function(_duckchess_watch_project)
  _duckchess_find_folders()
  set(text "")
  set(plugins "")
  _duckchess_watch_folder("${CMAKE_SOURCE_DIR}")
  file(GENERATE OUTPUT "${work}/targets.txt" CONTENT "${text}")
  # No link command names a plugin, so any of them may be the engine's.
  get_property(programs GLOBAL PROPERTY DUCKCHESS_COPIED_PROGRAMS)
  foreach(program IN LISTS programs)
    foreach(plugin IN LISTS plugins)
      _duckchess_link_again_after(${program} ${plugin})
    endforeach()
  endforeach()
endfunction()

function(_duckchess_link_again_after target other)
  add_dependencies(${target} ${other})
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "$<TARGET_FILE:${other}>")
endfunction()

# _duckchess_make_copies(TARGET NAME PARTS FACTS): each link of the target is followed by the making of the copies, into the
# folder PARTS. FACTS are lines for the description, which say what to copy.
function(_duckchess_make_copies target name parts facts)
  _duckchess_find_folders()
  get_property(earlier GLOBAL PROPERTY DUCKCHESS_COPIED_PROGRAMS)
  if(NOT earlier)
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _duckchess_watch_project)
  endif()
  set_property(GLOBAL APPEND PROPERTY DUCKCHESS_COPIED_PROGRAMS ${target})

  set(description "${work}/${name}/description.txt")
  file(GENERATE OUTPUT "${description}" CONTENT "name ${name}
parts ${parts}
build ${CMAKE_BINARY_DIR}
source ${CMAKE_SOURCE_DIR}
compiler ${CMAKE_CXX_COMPILER}
compiler-arguments ${CMAKE_CXX_COMPILER_ARG1}
archiver ${CMAKE_AR}
plugin-loader $<TARGET_FILE:duckchess::plugins>
compiler-id ${CMAKE_CXX_COMPILER_ID}
sanitizers ${DUCKCHESS_HAS_SANITIZERS}
thread-sanitizer ${DUCKCHESS_HAS_THREAD_SANITIZER}
libfuzzer ${DUCKCHESS_HAS_LIBFUZZER}
${facts}")
  add_custom_command(TARGET ${target} POST_BUILD COMMAND duckchess::copy make "${description}" VERBATIM)

  # The check touches the stamp if the copies are stale though the target is not, and that has it linked again.
  set(stamp "${work}/${name}/stamp")
  add_custom_target(${name}-copies-check COMMAND duckchess::copy check "${description}" "${stamp}" BYPRODUCTS "${stamp}"
                    COMMENT "Checking the copies of ${name}" VERBATIM)
  add_dependencies(${target} ${name}-copies-check)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${stamp}" "${description}")
  set_property(TARGET ${target} APPEND PROPERTY ADDITIONAL_CLEAN_FILES "${parts}/duckchess-copies/${name}")
  _duckchess_link_again_after(${target} duckchess::copy)
  _duckchess_link_again_after(${target} duckchess::plugins)
endfunction()
