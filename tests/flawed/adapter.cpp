#include "adapter.hpp"

#include "duckchess/implementation.hpp"

std::vector<duckchess::Subject> duckchess::subjects_under_test() {
  return {make_subject<flawed::Adapter>("flawed")};
}
