# Each uses only those before it.
foreach(job system lockstep analysis verify generate shrink cases programs report hunt campaign jobs)
  add_subdirectory(${job})
endforeach()
