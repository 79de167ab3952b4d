# Each uses only some of those before it. Those up to report are pure.
foreach(folder games/rules compare/script compare/failure games/coverage games/plan games/generate compare shrink diagnose
               report saved_cases fuzzer_link)
  add_subdirectory(${folder})
endforeach()
# A fuzzing service builds only the targets, which need none of the rest.
if(DUCKCHESS_FUZZING_ENGINE)
  return()
endif()
foreach(folder copies under_test triage fuzzing subcommands)
  add_subdirectory(${folder})
endforeach()

duckchess_share_precompiled_header(protocol text reference requests io server server_main
                                   rules script failure coverage plan generate compare shrink diagnose under_test)
# Their loops are short, so unrolling them would only delay the first run.
foreach(name coverage plan generate compare shrink diagnose under_test)
  target_compile_options(duckchess_${name} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fno-unroll-loops -fno-vectorize -fno-slp-vectorize>)
endforeach()
duckchess_leave_unoptimised(report triage copies)
duckchess_optimise_for_size(system saved_cases fuzzer_link fuzzing subcommands)
