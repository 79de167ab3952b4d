add_library(flawed-solution STATIC flawed/solution.cpp)
target_include_directories(flawed-solution PUBLIC .)
add_executable(flawed flawed/main.cpp)
target_link_libraries(flawed PRIVATE flawed-solution -static-libstdc++ -static-libgcc)
