# How the project's own targets are declared.

function(duckchess_set_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor
                                           $<$<BOOL:${DUCKCHESS_WERROR}>:-Werror>)
  # Valgrind 3.19 cannot read the version that is now usual.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fdebug-default-version=4>)
  # clang 19 blames the caller of std::stable_sort for a deprecated call inside libstdc++ 12.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
endfunction()

function(duckchess_export target set)
  if(PROJECT_IS_TOP_LEVEL) # A project that fetches this one installs only its own files.
    install(TARGETS ${target} EXPORT ${set})
  endif()
endfunction()

# duckchess_library(NAME [PURE] [COMMAND_ONLY] SOURCES file... [USES library...] [LINK target...] [HEADERS target...] [EXPORT set])
#
# Makes duckchess::NAME from the current folder. Whatever uses it includes its internal headers by their path, less
# "harness/", through a link in the build tree, and so sees no header of a library that it does not use.
# Public headers, the only ones installed, are under include/duckchess.
# LINK names other packages' libraries, and HEADERS those that are needed only to compile.
# A PURE library makes no system call. It may use only others that are PURE, and a test reads what it calls.
# One that is COMMAND_ONLY is in no embedder's program, and is not installed.
function(duckchess_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "PURE;COMMAND_ONLY" "EXPORT" "SOURCES;USES;LINK;HEADERS")
  if(NOT arg_EXPORT)
    set(arg_EXPORT duckchess-targets)
  endif()
  set(target duckchess_${name})
  add_library(${target} STATIC ${arg_SOURCES})
  add_library(duckchess::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON DUCKCHESS_UNDER_TEST OFF)
  target_compile_features(${target} PUBLIC cxx_std_20)
  duckchess_set_warnings(${target})
  target_compile_options(${target} PRIVATE -fexceptions -frtti) # A project that fetches this one may switch them off.

  set(view "${PROJECT_BINARY_DIR}/include/${name}")
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  string(REGEX REPLACE "^harness/" "" folder "${folder}")
  cmake_path(GET folder PARENT_PATH above)
  file(MAKE_DIRECTORY "${view}/${above}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${view}/${folder}" SYMBOLIC)
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${view}>")
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/include")
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
                                                "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
    if(PROJECT_IS_TOP_LEVEL)
      install(DIRECTORY include/ TYPE INCLUDE)
    endif()
  endif()

  if(arg_PURE)
    get_property(pure GLOBAL PROPERTY DUCKCHESS_PURE_LIBRARIES)
    foreach(used IN LISTS arg_USES)
      if(NOT duckchess_${used} IN_LIST pure)
        message(FATAL_ERROR "${name} is pure, so it cannot use ${used}, which is not")
      endif()
    endforeach()
    set_property(GLOBAL APPEND PROPERTY DUCKCHESS_PURE_LIBRARIES ${target})
  endif()

  list(TRANSFORM arg_USES PREPEND duckchess::)
  list(TRANSFORM arg_HEADERS REPLACE ".+" "$<BUILD_INTERFACE:\\0>")
  target_link_libraries(${target} PUBLIC ${arg_USES} PRIVATE ${arg_LINK} ${arg_HEADERS})
  if(NOT arg_COMMAND_ONLY)
    duckchess_export(${target} ${arg_EXPORT})
  endif()
endfunction()

# duckchess_program(NAME SOURCE LIBRARY): a program that a project which fetches this one builds too, whatever its flags.
function(duckchess_program name source library)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE duckchess::${library})
  target_compile_options(${name} PRIVATE -fexceptions -frtti)
  duckchess_set_warnings(${name})
  _duckchess_launch_linker(${name} link_dynamically.sh)
endfunction()

# The libraries must have the same level of optimisation. A plain build compiles file by file, and so shows a missing include.
function(duckchess_share_precompiled_header first)
  if(NOT CMAKE_UNITY_BUILD OR NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    return()
  endif()
  target_precompile_headers(duckchess_${first} PRIVATE "${PROJECT_SOURCE_DIR}/harness/precompiled.hpp")
  foreach(name IN LISTS ARGN)
    if(NOT name STREQUAL first)
      target_precompile_headers(duckchess_${name} REUSE_FROM duckchess_${first})
    endif()
  endforeach()
endfunction()

# For libraries that spend their time waiting for files and processes. Optimising them for speed would only delay the first run.
function(duckchess_optimise_for_size)
  foreach(name IN LISTS ARGN)
    target_compile_options(duckchess_${name} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Oz>)
  endforeach()
  duckchess_share_precompiled_header(system ${ARGN})
endfunction()

# For libraries that only put a run together, or write it up once.
function(duckchess_leave_unoptimised)
  foreach(name IN LISTS ARGN)
    target_compile_options(duckchess_${name} PRIVATE -O0)
  endforeach()
  duckchess_share_precompiled_header(report ${ARGN})
endfunction()

# The linker keeps the first copy of an inline function that it meets, which must not be one that was not optimised for speed.
# Any further arguments are libraries to put after the usual ones.
function(duckchess_link_hot_code_first target)
  foreach(name text protocol rules requests script failure compare coverage plan generate shrink diagnose under_test system saved_cases ${ARGN})
    target_link_libraries(${target} PRIVATE $<TARGET_OBJECTS:duckchess_${name}>)
  endforeach()
endfunction()

# Adds this folder's tests to the one unit-test program, which tests/CMakeLists.txt builds.
function(duckchess_tests)
  list(TRANSFORM ARGN PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
  set_property(GLOBAL APPEND PROPERTY DUCKCHESS_TEST_SOURCES ${ARGN})
endfunction()
