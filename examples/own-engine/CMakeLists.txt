# An outside project that puts its own engine under the duckchess harness.
cmake_minimum_required(VERSION 3.25)
project(pond LANGUAGES CXX)

set(DUCKCHESS_REPOSITORY "" CACHE STRING "A git URL to fetch duckchess from, if it is not installed")
if(DUCKCHESS_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(duckchess GIT_REPOSITORY "${DUCKCHESS_REPOSITORY}" GIT_TAG main)
  FetchContent_MakeAvailable(duckchess)
else()
  find_package(duckchess 1.0 REQUIRED)
endif()

add_library(pond STATIC pond.cpp)
target_compile_features(pond PUBLIC cxx_std_17)

enable_testing()
duckchess_add_harness(pond-check ADAPTER adapter.cpp ENGINE pond)
