#pragma once

#include <map>

#include "under_test/under_test.hpp"

namespace duckchess {

/// A process of each of an engine's copies, which is given one saved case after another. Starting the
/// sanitized one takes several times as long as a short case. The build that is shipped is not among them, so
/// every case still meets an engine that remembers nothing.
class LastingCopies {
 public:
  explicit LastingCopies(UnderTest& tested) : tested_(tested) {}

  struct Outcome {
    std::optional<SeenFailure> seen{};  ///< With all that its process was asked.
    bool cut_short = false;
  };
  Outcome ask(const Questions& questions, const Deadline& deadline);

 private:
  UnderTest& tested_;
  std::map<Variant, std::unique_ptr<Process>> processes_;
  std::vector<Script> asked_;
  std::size_t requests_ = 0;
};

}  // namespace duckchess
