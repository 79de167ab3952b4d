# All of duckchess that an engine's executable holds, beside the game's vocabulary and the two lowest parts of support/.
add_subdirectory(requests)
add_subdirectory(server)
