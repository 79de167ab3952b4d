// Does coverage feedback catch more faults than plain generation, in the same time? This is the game target
// with a choice of feedback. It counts imagined faults, each of which gives a wrong answer in one situation
// alone, and so is caught by the first game that reaches it. The counting is not timed.
//
//   FEEDBACK=rules|code|none START=usual|any bench-feedback -seed=1
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <unordered_set>

#include "compare/examine.hpp"
#include "games/coverage/observe.hpp"
#include "games/generate/encoding.hpp"
#include "games/generate/mutator.hpp"
#include "run/os/deadline.hpp"

namespace duckchess {
namespace {

constexpr double seconds = 5;

[[gnu::used, gnu::section("__libfuzzer_extra_counters")]] std::array<std::uint8_t, feature_id_limit> counters;

bool is(const char* variable, std::string_view value) {
  const char* const set = std::getenv(variable);
  return set != nullptr && set == value;
}

class Faults {
 public:
  void catch_with(const Game& game) {
    for (const FeatureId id : observe(game)) add(0, {static_cast<int>(id)});
    Board board = Board::of(game);
    Answer last;
    for (const Command command : game.commands) {
      const Board before = board;
      if (!board.play(command) || board.over()) continue;
      const Answer now{before[command.from], before[command.to], add_checks(board)};
      if (now.captured) add(1, {now.moved.code(), now.captured.code(), command.to.index()});
      add(3, {last.moved.code(), last.captured.code(), last.check, now.moved.code(), now.captured.code(),
              now.check});
      add(4, {board.pieces(Side::red).size(), board.pieces(Side::blue).size(), now.check});
      last = now;
    }
  }

  void print() const {
    for (const auto& family : caught_) fmt::print("{} ", family.size());
  }

 private:
  /// Returns whether it is check.
  bool add_checks(const Board& board) {
    bool check = false;
    for (const Side side : all_sides) {
      const Square captain = board.captain(opponent(side));
      const SquareSet attackers = board.attackers(side, captain);
      int kinds = 0;
      for (const Square from : attackers) kinds |= 1 << index(board[from].kind());
      if (attackers.size() > 1) add(2, {index(side), kinds, captain.index()});
      check = check || !attackers.empty();
    }
    return check;
  }

  void add(std::size_t family, std::initializer_list<int> situation) {
    std::uint64_t key = 0;
    for (const int part : situation) key = key << 8 | static_cast<std::uint64_t>(part);
    caught_[family].insert(key);
  }

  // A rule feature; a capture on one square; several attackers; two moves in a row; the number of pieces.
  std::array<std::unordered_set<std::uint64_t>, 5> caught_;
};

struct Experiment {
  std::vector<Subject> subjects = subjects_under_test();
  Abilities abilities = {asks_for(subjects)};
  Opening opening = is("START", "any") ? Opening::any : Opening::usual;
  bool rules = is("FEEDBACK", "rules");
  bool plain = is("FEEDBACK", "none");
  Faults faults;
  std::uint64_t commands = 0;
  Stopwatch watch;
  double counting = 0;

  Game decode(const std::uint8_t* data, std::size_t size) const {
    return decode_game({reinterpret_cast<const char*>(data), size}, opening);
  }
};

Experiment& experiment() {
  static Experiment instance;
  return instance;
}

}  // namespace
}  // namespace duckchess

using namespace duckchess;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Experiment& now = experiment();
  const Game game = now.decode(data, size);
  Lockstep both(reference_subject(), now.subjects, now.abilities);
  if (examine(both, game, for_fuzzing)) std::abort();
  for (const FeatureId id : now.rules ? observe(game) : std::vector<FeatureId>{}) counters[id] = 1;

  const Stopwatch counting;
  now.faults.catch_with(game);
  now.commands += game.commands.size();
  now.counting += counting.seconds();
  if (now.watch.seconds() - now.counting < seconds) return 0;
  now.faults.print();
  fmt::print("{}\n", now.commands);
  std::fflush(stdout);
  _exit(0);
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  const Experiment& now = experiment();
  Rng rng(seed);
  const Game game = now.plain ? fresh_game(rng, now.opening, {}) : mutate(now.decode(data, size), rng, {});
  return encode_game(game, now.opening).copy(reinterpret_cast<char*>(data), most);
}
