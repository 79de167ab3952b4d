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

  /// It must be told each request that has been answered, with the right reply, to know what `undo` leads
  /// back to.
  void follow(Ask ask, const Reply& right);
  /// The same, for a valid move.
  void follow_move();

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

  std::optional<Failure> if_not_restored(const std::string& key, const Inspection::Statement& said,
                                         Place now);

  /// What an object had said of `restored` values after some number of moves, by speaker and name.
  struct Restorable {
    std::size_t moves;
    std::string key;
    std::string value;
  };
  /// An object that is being asked, or that waits for its copy to be dropped.
  struct Object {
    std::size_t moves = 0;             ///< That can be taken back.
    std::vector<Restorable> stated{};  ///< In order of moves.
  };

  int hash_bits_;
  std::vector<Object> objects_{1};
  std::unordered_map<std::string, Entry> said_;  // By speaker, position and name.
  std::unordered_multimap<std::uint64_t, Position> hashed_;
};

/// The first value that both name and that differs. `compared` is told how many they both name.
std::vector<Failure> against_baseline(const Statements& baseline, const Statements& own,
                                      std::uint64_t& compared);

}  // namespace duckchess
