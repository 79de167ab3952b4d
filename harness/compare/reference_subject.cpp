#include "reference_subject.hpp"

#include "duckchess/reference.hpp"
#include "standard.hpp"

namespace duckchess {

const Subject& reference_subject() {
  static const Subject subject = make_subject<Standard<Reference>>("reference");
  return subject;
}

std::vector<Subject> with_reference(std::vector<Subject> others) {
  others.insert(others.begin(), reference_subject());
  return others;
}

}  // namespace duckchess
