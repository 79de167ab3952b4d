# A project of its own, which scripts/prove builds. Nothing depends on it.
cmake_minimum_required(VERSION 3.25)
project(duckchess-proof LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)
find_package(LLVM 19.1 CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_library(CADICAL cadical REQUIRED)

file(GLOB text_sources CONFIGURE_DEPENDS "${root}/support/text/*.cpp")
foreach(folder protocol reference engine)
  file(GLOB ${folder}_sources CONFIGURE_DEPENDS "${root}/${folder}/*.cpp")
  list(FILTER ${folder}_sources EXCLUDE REGEX "_test\\.cpp$")
  include_directories("${root}/${folder}/include")
endforeach()
include_directories("${root}" "${root}/support/text/include" .)
add_compile_options(-DNDEBUG -fconstexpr-steps=100000000)
set(warnings -Wall -Wextra -Wshadow -Wno-bitwise-instead-of-logical $<$<BOOL:${DUCKCHESS_WERROR}>:-Werror>)

# Compiles sources to LLVM IR. No optimiser runs, so what is undefined in the source is still there to be found. The
# errors are for what is lost when a local variable leaves memory.
function(add_ir_objects name)
  add_library(${name} OBJECT ${ARGN})
  target_compile_options(${name} PRIVATE -emit-llvm -O1 "SHELL:-Xclang -disable-llvm-passes" -gline-tables-only
                                         "SHELL:-Xclang -mno-constructor-aliases" "-ffile-prefix-map=${root}/="
                                         -Werror=uninitialized -Werror=conditional-uninitialized -Werror=array-bounds)
  target_compile_options(${name} PRIVATE "SHELL:-include move_list.hpp")
  target_compile_definitions(${name} PRIVATE _GLIBCXX_ASSERTIONS)
endfunction()

# NAME.bc holds those objects, with every call inlined, and with local variables out of memory.
function(add_code name)
  string(JOIN "," passes internalize "function(lower-invoke)" globaldce forceattrs always-inline globaldce
              "function(sroa,sroa,loop-simplify,lcssa)")
  list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
  add_custom_command(
    OUTPUT ${name}.bc
    COMMAND "${LLVM_TOOLS_BINARY_DIR}/llvm-link" ${objects} -o ${name}-linked.bc
    COMMAND "${LLVM_TOOLS_BINARY_DIR}/opt" ${name}-linked.bc -o ${name}.bc -passes=${passes} -force-attribute=alwaysinline
            -force-remove-attribute=noinline "-internalize-public-api-list=lemma_*,test_*"
    DEPENDS ${ARGN} ${objects}
    COMMENT "Linking ${name}.bc"
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(${name} DEPENDS ${name}.bc)
endfunction()

add_ir_objects(game-ir ${engine_sources} ${reference_sources} "${root}/protocol/game.cpp" "${root}/protocol/fen.cpp"
               "${root}/support/text/unicode.cpp")
add_ir_objects(lemmas-ir class_lemmas.cpp rule_lemmas.cpp)
# The lemmas name private members.
target_compile_options(lemmas-ir PRIVATE ${warnings} -fno-access-control)
add_code(lemmas lemmas-ir game-ir)

add_library(protocol STATIC ${protocol_sources} ${text_sources})
file(GLOB prover_sources CONFIGURE_DEPENDS prover/*.cpp)
add_library(prover STATIC ${prover_sources})
target_include_directories(prover SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
# libstdc++ 12's stable_sort calls a function that it has itself deprecated.
target_compile_options(prover PRIVATE ${warnings} -Wno-deprecated-declarations -O2)
target_link_libraries(prover PRIVATE LLVM ${CADICAL} Threads::Threads)
add_executable(duckchess-prove main.cpp)
target_compile_options(duckchess-prove PRIVATE ${warnings})
target_link_libraries(duckchess-prove PRIVATE prover protocol)
set_target_properties(protocol prover PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_target_properties(protocol game-ir PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

enable_testing()
add_subdirectory(tests)
