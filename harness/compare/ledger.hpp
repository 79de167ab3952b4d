#pragma once

#include <unordered_map>

#include "compare/failure/failure.hpp"

namespace duckchess {

/// Judges the replies that the reference cannot give: hashes, and what an implementation says of itself. It
/// keeps what each has said in each position, which must not change.
class Ledger {
 public:
  /// A failure is placed at `now`, or at the earlier reply if a longer game had led to that one.
  std::vector<Failure> check(std::size_t speaker, const Position& position, const Reply& reply,
                             Place now = {});

 private:
  struct Entry {
    std::string value;
    Place at;
  };

  std::optional<Failure> record(const std::string& key, const Note& what, std::string value, Place now);

  std::unordered_map<std::string, Entry> said_;  // By speaker, position and name.
  std::unordered_multimap<std::uint64_t, Position> hashed_;
};

}  // namespace duckchess
