# duckchess_add_harness(NAME ADAPTER file... [ENGINE library...] [CORPUS folder...] [MATERIAL contest] [NO_TESTS])
#
# Gives an implementation the whole harness; docs/embedding.md describes the targets and tests.
#   ADAPTER   sources that define duckchess::subjects_under_test()
#   ENGINE    libraries that hold the code under test. The fuzz targets compile them again, instrumented, and what they link.
#   CORPUS    folders of saved games to replay, beside the project's own
#   MATERIAL  contest, if the engine assumes no more pieces than the usual start has. It applies to the CTest tests.
#   NO_TESTS  add no CTest tests
include_guard(GLOBAL)
include(CheckCXXSourceCompiles)
include("${CMAKE_CURRENT_LIST_DIR}/recompile.cmake")

function(_duckchess_check_libfuzzer)
  set(CMAKE_REQUIRED_FLAGS -fsanitize=fuzzer,address,undefined)
  set(CMAKE_REQUIRED_LINK_OPTIONS -fsanitize=fuzzer,address,undefined)
  check_cxx_source_compiles(
    "extern \"C\" int LLVMFuzzerTestOneInput(const unsigned char*, decltype(sizeof 0)) { return 0; }"
    DUCKCHESS_HAS_LIBFUZZER)
endfunction()

function(_duckchess_add_fuzzers name engine also_sanitized folder)
  # Tracing comparisons took half the time, and tells the mutator nothing.
  # The lines are for stacks, in the version of DWARF that Valgrind 3.19 can read.
  set(fast -gdwarf-4 -g1 -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls)
  # Without -fno-sanitize-recover, a finding of UBSan would leave the exit code at 0. The pattern makes a
  # variable that was never set hold something that shows.
  set(sanitized -UNDEBUG -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined -fno-sanitize-recover=all
                -ftrivial-auto-var-init=pattern ${fast})
  set(under_test ${name}-adapter ${engine})
  _duckchess_recompile(${name}-sanitized "${under_test};${also_sanitized}" "${sanitized}")
  _duckchess_recompile(${name}-instrumented "${under_test}" "${fast}")
  _duckchess_linked_libraries("${under_test}")
  if(left)
    list(JOIN left ", " left)
    message(WARNING "${name}: the fuzz targets cannot compile these again, so they are not instrumented: ${left}")
  endif()

  foreach(fuzzer game position text game-fast position-fast)
    string(REPLACE "-fast" "" kind ${fuzzer})
    set(target ${name}-fuzz-${fuzzer})
    add_executable(${target})
    if(fuzzer STREQUAL kind)
      target_link_libraries(${target} PRIVATE ${name}-sanitized duckchess::fuzz_${kind})
      target_link_options(${target} PRIVATE -fsanitize=fuzzer,address,undefined)
    else()
      target_link_libraries(${target} PRIVATE ${name}-instrumented duckchess::fuzz_${kind})
      target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    endif()
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${folder}>")
    add_dependencies(${name}-fuzzers ${target})
  endforeach()
endfunction()

function(_duckchess_add_tests name corpora material)
  set(out "${CMAKE_CURRENT_BINARY_DIR}/${name}-out")
  get_property(earlier_tests DIRECTORY PROPERTY TESTS)
  # A regression that only the sanitizers notice must fail its own test too.
  set(sanitized "")
  if(DUCKCHESS_HAS_LIBFUZZER)
    set(sanitized --sanitize-engine)
  endif()
  foreach(corpus IN LISTS corpora)
    cmake_path(ABSOLUTE_PATH corpus)
    list(APPEND folders "${corpus}")
    file(GLOB_RECURSE cases RELATIVE "${corpus}" CONFIGURE_DEPENDS "${corpus}/*.in" "${corpus}/*.requests")
    foreach(case IN LISTS cases)
      string(REGEX REPLACE "\\.(in|requests)$" "" stem "${case}")
      while(TEST "${name}.corpus.${stem}")
        string(APPEND stem "+")
      endwhile()
      add_test(NAME "${name}.corpus.${stem}" COMMAND ${name} replay "${corpus}/${case}" ${sanitized})
      set_tests_properties("${name}.corpus.${stem}" PROPERTIES SKIP_REGULAR_EXPRESSION "more pieces than --material")
    endforeach()
  endforeach()
  add_test(NAME ${name}.verify COMMAND ${name} verify --out "${out}")
  if(TARGET ${name}-props)
    add_test(NAME ${name}.props COMMAND ${name}-props)
  endif()
  if(DUCKCHESS_HAS_LIBFUZZER)
    foreach(fuzzer game position text game-fast position-fast)
      set(runs 600)
      if(fuzzer STREQUAL "text")
        set(runs 10000)
      endif()
      add_test(NAME ${name}.fuzz.${fuzzer} COMMAND ${name}-fuzz-${fuzzer} -seed=1 -runs=${runs} -timeout=20 -verbosity=0)
    endforeach()
    add_test(NAME ${name}.valgrind COMMAND ${name} replay --valgrind ${folders} CONFIGURATIONS long)
  endif()
  get_property(tests DIRECTORY PROPERTY TESTS)
  list(REMOVE_ITEM tests "" ${earlier_tests})
  set_tests_properties(${tests} PROPERTIES ENVIRONMENT "DUCKCHESS_OUT=${out};DUCKCHESS_MATERIAL=${material}")
endfunction()

# NAME-commit.inc is written again whenever the code under test, or the commit, changes.
function(_duckchess_note_commit name engine)
  set(changing "$<TARGET_OBJECTS:${name}-adapter>")
  foreach(library IN LISTS engine)
    get_target_property(type ${library} TYPE)
    if(type STREQUAL "OBJECT_LIBRARY")
      list(APPEND changing "$<TARGET_OBJECTS:${library}>")
    elseif(NOT type STREQUAL "INTERFACE_LIBRARY")
      list(APPEND changing ${library})
    endif()
  endforeach()
  execute_process(COMMAND git -C "${CMAKE_CURRENT_SOURCE_DIR}" rev-parse --absolute-git-dir
                  OUTPUT_VARIABLE git_folder OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  foreach(file HEAD logs/HEAD)
    if(git_folder AND EXISTS "${git_folder}/${file}")
      list(APPEND changing "${git_folder}/${file}")
    endif()
  endforeach()
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${name}-commit.inc")
  if(NOT EXISTS "${output}")
    file(WRITE "${output}" "\"\"\n") # For tools that read the sources before anything is built.
  endif()
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}" "-DOUTPUT=${output}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/commit.cmake"
    DEPENDS ${name}-adapter ${changing}
    VERBATIM)
endfunction()

function(duckchess_add_harness name)
  # The last three are for the project's own command, which is laid out as it will be installed.
  cmake_parse_arguments(PARSE_ARGV 1 arg "NO_TESTS" "MATERIAL;FUZZERS_FROM_BIN;DATA_FROM_BIN" "ADAPTER;ENGINE;CORPUS;ALSO_SANITIZED")
  if(NOT arg_ADAPTER OR arg_UNPARSED_ARGUMENTS OR NOT "${arg_MATERIAL}" MATCHES "^(|any|contest)$")
    message(FATAL_ERROR "usage: duckchess_add_harness(NAME ADAPTER file... [ENGINE library...] [CORPUS folder...] [MATERIAL contest] [NO_TESTS])")
  endif()
  get_property(data_path GLOBAL PROPERTY DUCKCHESS_DATA_DIR)
  get_property(own_corpus GLOBAL PROPERTY DUCKCHESS_CORPUS_DIR)
  set(fuzzers_folder "${CMAKE_CURRENT_BINARY_DIR}")
  set(fuzzers_path "${fuzzers_folder}")
  if(arg_FUZZERS_FROM_BIN)
    set(fuzzers_folder "${PROJECT_BINARY_DIR}/bin/${arg_FUZZERS_FROM_BIN}")
    cmake_path(NORMAL_PATH fuzzers_folder)
    set(fuzzers_path "${arg_FUZZERS_FROM_BIN}")
    set(data_path "${arg_DATA_FROM_BIN}")
  endif()

  add_library(${name}-adapter OBJECT ${arg_ADAPTER})
  target_link_libraries(${name}-adapter PUBLIC duckchess::lockstep ${arg_ENGINE})
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/main.cpp.in" ${name}-main.cpp @ONLY)
  _duckchess_note_commit(${name} "${arg_ENGINE}")
  add_executable(${name} "${CMAKE_CURRENT_BINARY_DIR}/${name}-main.cpp" "${CMAKE_CURRENT_BINARY_DIR}/${name}-commit.inc")
  # An OBJECT library gives its objects only to what links it directly.
  target_link_libraries(${name} PRIVATE ${name}-adapter ${arg_ENGINE} duckchess::cli)
  add_custom_target(${name}-fuzzers)
  if(NOT arg_FUZZERS_FROM_BIN) # The project's own command can be built alone, for what needs no more.
    add_dependencies(${name} ${name}-fuzzers)
    if(TARGET duckchess-data)
      add_dependencies(${name} duckchess-data)
    endif()
  endif()

  if(TARGET duckchess::props)
    add_executable(${name}-props)
    add_dependencies(${name}-props ${name}) # It has its failures shrunk by the command.
    target_link_libraries(${name}-props PRIVATE ${name}-adapter ${arg_ENGINE} "$<LINK_LIBRARY:WHOLE_ARCHIVE,duckchess::properties>")
  else()
    message(STATUS "${name}: no properties, because duckchess was built without RapidCheck or GoogleTest")
  endif()

  _duckchess_check_libfuzzer()
  if(DUCKCHESS_HAS_LIBFUZZER)
    _duckchess_add_fuzzers(${name}  "${arg_ENGINE}" "${arg_ALSO_SANITIZED}" "${fuzzers_folder}")
  else()
    message(STATUS "${name}: no fuzz targets, because this compiler has no libFuzzer (clang 16 or later has)")
  endif()

  if(NOT arg_NO_TESTS)
    set(corpora "${own_corpus}" ${arg_CORPUS})
    _duckchess_add_tests(${name} "${corpora}" "${arg_MATERIAL}")
  endif()
endfunction()
