# None of these knows anything of the game.
foreach(folder text io system)
  add_subdirectory(${folder})
endforeach()
