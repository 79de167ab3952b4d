// Hands the engine to the harness. Every path that this CPU can run is an implementation of its own.
#include "duckchess/engine.hpp"
#include "duckchess/implementation.hpp"

std::vector<duckchess::Subject> duckchess::subjects_under_test() {
  std::vector<Subject> subjects;
  for (const Engine::Path path : Engine::paths())
    subjects.push_back(make_subject<Engine>("engine/" + std::string(path.name), path));
  return subjects;
}
