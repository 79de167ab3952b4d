find_package(GTest REQUIRED)

add_ir_objects(samples-ir loops.cpp samples.cpp)
add_code(samples samples-ir game-ir)

add_ir_objects(slip-ir slip.cpp)
target_compile_options(slip-ir PRIVATE -fno-access-control)
add_code(slipped slip-ir game-ir)

add_library(game STATIC ${engine_sources} ${reference_sources})
set_target_properties(game PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF)
add_executable(prover-tests prover_test.cpp)
target_compile_definitions(prover-tests PRIVATE PROOF_BUILD="${PROJECT_BINARY_DIR}")
target_link_libraries(prover-tests PRIVATE prover game protocol GTest::gtest_main rapidcheck)
add_dependencies(prover-tests lemmas samples slipped)
foreach(target samples-ir slip-ir prover-tests)
  target_compile_options(${target} PRIVATE ${warnings})
endforeach()
# The nightly run gives the properties a new seed.
add_test(NAME proof.prover COMMAND sh -c [[RC_PARAMS="seed=${DUCKCHESS_PROPERTY_SEED:-1}" exec "$0"]] $<TARGET_FILE:prover-tests>)
