// The two ways in which a lemma is not proved.
#pragma once

#include <stdexcept>
#include <string>

namespace duckchess::proof {

/// Something could be neither proved nor refuted.
struct Undecided : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Some inputs break a claim or an obligation.
struct Refuted : std::runtime_error {
  Refuted(const std::string& what, std::string bytes) : std::runtime_error(what), example(std::move(bytes)) {}

  std::string example;  ///< The bytes that the lemma asked to be shown.
};

}  // namespace duckchess::proof
