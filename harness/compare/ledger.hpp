#pragma once

#include <unordered_map>

#include "compare/failure/failure.hpp"

namespace duckchess {

/// From this many bits, no run is long enough to meet a clash by chance.
inline constexpr int wide_hash = 60;

/// How many positions must all have different hashes of this width: a million, or as many as a perfect hash
/// tells apart 9,999 times in 10,000.
std::size_t positions_to_tell_apart(int hash_bits);

/// Judges the replies that the reference cannot give: hashes, and what an implementation says of itself. It
/// keeps what each has said in each position, which must not change.
class Ledger {
 public:
  explicit Ledger(int hash_bits) : hash_bits_(hash_bits) {}

  /// A failure is placed at `now`, or at the earlier reply if a longer game had led to that one.
  std::vector<Failure> check(std::size_t speaker, const Position& position, Request request,
                             const Reply& reply, Place now = {});

 private:
  struct Entry {
    std::string value;
    Place at;
  };

  std::optional<Failure> record(const std::string& key, const Note& what, std::string value, Place now);
  std::optional<Failure> clash(std::size_t speaker, const Position& position, Hash hash, Place now);

  int hash_bits_;
  std::unordered_map<std::string, Entry> said_;  // By speaker, position and name.
  std::unordered_multimap<std::uint64_t, Position> hashed_;
};

/// The first value that both name and that differs. `compared` is told how many they both name.
std::vector<Failure> against_baseline(const Statements& baseline, const Statements& own,
                                      std::uint64_t& compared);

}  // namespace duckchess
