// What the harness needs from an implementation of the game, and how to hand it one.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "duckchess/game.hpp"
#include "duckchess/inspection.hpp"

namespace duckchess {

/// A game in progress. Default-constructed it stands at the usual start. If it can be copied, a copy is
/// independent. Positions given to it are well formed, though perhaps finished. Commands may lie off the
/// board.
///
/// These members are tested where they exist:
///   bool consistent() const;                       whether its redundant state agrees with itself
///   std::uint64_t perft(int depth) const;          its own count of the move tree
///   void play(span<const Command>, span<Answer>);  many commands at once, setting every answer
///   void undo();                                   takes back the latest valid move, when there is one
///   std::uint64_t hash() const;                    depends on the position alone, and on all of it
///   std::vector<Command> captures() const;         the valid moves that take a piece
///   bool attacks(Side, Square) const;              whether that side could take an enemy there
///   void inspect(Inspection&) const;               states invariants of its own
///   void null_move();                              passes the turn, until undo() takes that back
///   bool gives_check(Command) const;               whether the mover will attack the enemy captain
///   std::vector<Command> quiets() const;           the valid moves that take nothing
///   std::vector<Command> evasions() const;         valid moves, with all that get out of check
///   bool is_valid(Command) const;                  whether a command on the board is in the move list
///   void act(std::string_view, Inspection&);       does one of its `actions`, and changes nothing
///   static constexpr std::array actions{"search"};
///   static constexpr int hash_bits = 32;           for a hash of fewer than 64
/// One that has such a name and another signature is a compile error. If it means something else, leave it
/// out by its name:
///   static constexpr std::array not_tested{"hash"};
template <class T>
concept Implementation = std::default_initializable<T> && std::constructible_from<T, const Position&> &&
                         requires(T game, const T view, Command command) {
                           { game.play(command) } -> std::same_as<Answer>;
                           { view.moves() } -> std::convertible_to<std::vector<Command>>;  // In any order.
                           { view.position() } -> std::convertible_to<Position>;
                         };

/// An Implementation with its type erased, so that the harness is compiled once for all of them. Only
/// make_subject() makes one.
class Player {
 public:
  virtual ~Player() = default;
  virtual Answer play(Command command) = 0;
  virtual std::vector<Answer> play_all(std::span<const Command> commands) = 0;
  virtual std::vector<Command> moves() const = 0;
  virtual Position position() const = 0;
  virtual bool consistent() const = 0;
  virtual std::uint64_t perft(int depth) const = 0;
  // These are called only if the subject lists them.
  virtual std::unique_ptr<Player> clone() const = 0;
  virtual void undo() = 0;
  virtual std::uint64_t hash() const = 0;
  virtual std::vector<Command> captures() const = 0;
  virtual bool attacks(Side side, Square square) const = 0;
  virtual void inspect(Inspection& inspection) const = 0;
  virtual void null_move() = 0;
  virtual bool gives_check(Command move) const = 0;
  virtual std::vector<Command> quiets() const = 0;
  virtual std::vector<Command> evasions() const = 0;
  virtual bool is_valid(Command command) const = 0;
  virtual void act(std::string_view action, Inspection& inspection) = 0;
};

/// A named implementation under test.
struct Subject {
  std::string name;
  std::function<std::unique_ptr<Player>(const std::optional<Position>&)> start;
  std::vector<std::string_view> members{};  ///< The optional ones that it has.
  std::vector<std::string> actions{};
  int hash_bits = 64;
};

namespace detail {

template <class T>
constexpr bool leaves_out(std::string_view member) {
  if constexpr (requires { std::string_view(T::not_tested[0]); }) {
    for (const std::string_view name : T::not_tested) {
      if (name == member) return true;
    }
  }
  return false;
}

template <class T>
constexpr int hash_bits_of() {
  if constexpr (requires { T::hash_bits; }) {
    static_assert(T::hash_bits >= 1 && T::hash_bits <= 64, "the adapter's hash_bits must be from 1 to 64");
    return T::hash_bits;
  }
  return 64;
}

// clang-format off
template <class T> concept HasCopy = !leaves_out<T>("copy") && std::is_copy_constructible_v<T>;
template <class T> concept HasConsistent = !leaves_out<T>("consistent") &&
    requires(const T view) { { view.consistent() } -> std::convertible_to<bool>; };
template <class T> concept HasPerft = !leaves_out<T>("perft") &&
    requires(const T view) { { view.perft(1) } -> std::convertible_to<std::uint64_t>; };
template <class T> concept HasBatchPlay = !leaves_out<T>("batch play") &&
    requires(T game, std::span<const Command> commands) { game.play(commands, std::span<Answer>()); };
template <class T> concept HasUndo = !leaves_out<T>("undo") && requires(T game) { { game.undo() } -> std::same_as<void>; };
template <class T> concept HasHash = !leaves_out<T>("hash") &&
    requires(const T view) { { view.hash() } -> std::unsigned_integral; requires 8 * sizeof view.hash() >= hash_bits_of<T>(); };
template <class T> concept HasCaptures = !leaves_out<T>("captures") &&
    requires(const T view) { { view.captures() } -> std::convertible_to<std::vector<Command>>; };
template <class T> concept HasAttacks = !leaves_out<T>("attacks") &&
    requires(const T view) { { view.attacks(Side::red, Square()) } -> std::same_as<bool>; };
template <class T> concept HasInspect = !leaves_out<T>("inspect") &&
    requires(const T view, Inspection inspection) { view.inspect(inspection); };
template <class T> concept HasNullMove = !leaves_out<T>("null_move") &&
    requires(T game) { { game.null_move() } -> std::same_as<void>; };
template <class T> concept HasGivesCheck = !leaves_out<T>("gives_check") &&
    requires(const T view) { { view.gives_check(Command()) } -> std::same_as<bool>; };
template <class T> concept HasQuiets = !leaves_out<T>("quiets") &&
    requires(const T view) { { view.quiets() } -> std::convertible_to<std::vector<Command>>; };
template <class T> concept HasEvasions = !leaves_out<T>("evasions") &&
    requires(const T view) { { view.evasions() } -> std::convertible_to<std::vector<Command>>; };
template <class T> concept HasIsValid = !leaves_out<T>("is_valid") &&
    requires(const T view) { { view.is_valid(Command()) } -> std::same_as<bool>; };
template <class T> concept HasAct = !leaves_out<T>("act") &&
    requires(T game, Inspection inspection) { game.act(std::string_view(T::actions[0]), inspection); };
// clang-format on

// In a class that derives from both T and this, a name is ambiguous exactly when T has it too.
struct OptionalNames {
  int consistent, perft, undo, hash, captures, attacks, inspect, null_move, gives_check, quiets, evasions,
      is_valid, act;
};
template <class T>
struct WithOptionalNames : T, OptionalNames {};

template <class T>
std::vector<std::string_view> optional_members_of() {
  // A final class cannot be derived from, so only a call shows what it has.
  using Both = std::conditional_t<std::is_final_v<T>, OptionalNames, WithOptionalNames<T>>;
  using Commands = std::vector<Command>;
  using Answers = std::vector<Answer>;
  std::vector<std::string_view> members;
// The message of a static_assert must be a literal.
#define DUCKCHESS_MEMBER(name, Exact, signature, ...)                                                \
  static_assert(Exact<T> || leaves_out<T>(name) || !(__VA_ARGS__),                                   \
                "the adapter's " name " must be `" signature                                         \
                "`; if it means something else, add: static constexpr std::array not_tested{\"" name \
                "\"};");                                                                             \
  if (Exact<T>) members.emplace_back(name)
  // clang-format off
  DUCKCHESS_MEMBER("consistent", HasConsistent, "bool consistent() const",
      !requires { &Both::consistent; } || requires(T game) { game.consistent(); });
  DUCKCHESS_MEMBER("perft", HasPerft, "std::uint64_t perft(int) const",
      !requires { &Both::perft; } || requires(T game) { game.perft(1); });
  DUCKCHESS_MEMBER("batch play", HasBatchPlay, "void play(std::span<const Command>, std::span<Answer>)",
      requires(T game, Commands commands, Answers answers) { game.play(commands, answers); } ||
      requires(T game, Commands commands) { game.play(commands); } ||
      requires(T game, Command* commands, Answer* answers) { game.play(commands, answers, 1); } ||
      requires(T game, Command* commands, Answer* answers) { game.play(commands, 1, answers); });
  DUCKCHESS_MEMBER("undo", HasUndo, "void undo()",
      !requires { &Both::undo; } || requires(T game) { game.undo(); });
  DUCKCHESS_MEMBER("hash", HasHash, "std::uint64_t hash() const`, or be narrower beside `static constexpr int hash_bits",
      !requires { &Both::hash; } || requires(T game) { game.hash(); });
  DUCKCHESS_MEMBER("captures", HasCaptures, "std::vector<Command> captures() const",
      !requires { &Both::captures; } || requires(T game) { game.captures(); });
  DUCKCHESS_MEMBER("attacks", HasAttacks, "bool attacks(Side, Square) const",
      !requires { &Both::attacks; } || requires(T game) { game.attacks(Side::red, Square()); });
  DUCKCHESS_MEMBER("inspect", HasInspect, "void inspect(Inspection&) const",
      !requires { &Both::inspect; } || requires(T game, Inspection inspection) { game.inspect(inspection); });
  DUCKCHESS_MEMBER("null_move", HasNullMove, "void null_move()",
      !requires { &Both::null_move; } || requires(T game) { game.null_move(); });
  DUCKCHESS_MEMBER("gives_check", HasGivesCheck, "bool gives_check(Command) const",
      !requires { &Both::gives_check; } || requires(T game) { game.gives_check(Command()); });
  DUCKCHESS_MEMBER("quiets", HasQuiets, "std::vector<Command> quiets() const",
      !requires { &Both::quiets; } || requires(T game) { game.quiets(); });
  DUCKCHESS_MEMBER("evasions", HasEvasions, "std::vector<Command> evasions() const",
      !requires { &Both::evasions; } || requires(T game) { game.evasions(); });
  DUCKCHESS_MEMBER("is_valid", HasIsValid, "bool is_valid(Command) const",
      !requires { &Both::is_valid; } || requires(T game) { game.is_valid(Command()); });
  DUCKCHESS_MEMBER("act", HasAct, "void act(std::string_view, Inspection&), with static constexpr std::array actions{...}",
      !requires { &Both::act; } || requires { std::string_view(T::actions[0]); });
  // clang-format on
#undef DUCKCHESS_MEMBER
  static_assert(!HasNullMove<T> || HasUndo<T>,
                "an adapter with null_move needs `void undo()` to take it back");
  if (HasCopy<T>) members.emplace_back("copy");
  return members;
}

template <class T>
std::vector<std::string> actions_of() {
  if constexpr (HasAct<T>) return {std::begin(T::actions), std::end(T::actions)};
  return {};
}

template <Implementation T>
class PlayerOf final : public Player {
 public:
  template <class... Arguments>
  explicit PlayerOf(const Arguments&... arguments) : game_(arguments...) {}

  Answer play(Command command) override { return game_.play(command); }
  std::vector<Command> moves() const override { return game_.moves(); }
  Position position() const override { return game_.position(); }
  std::uint64_t perft(int depth) const override { return count(game_, depth); }

  std::vector<Answer> play_all(std::span<const Command> commands) override {
    // No command gets this answer, so one that is never set will show.
    std::vector<Answer> answers(commands.size(), {{Side::red, Kind::guard}, {Side::red, Kind::guard}});
    if constexpr (HasBatchPlay<T>) {
      game_.play(commands, std::span(answers));
    } else {
      for (std::size_t i = 0; i < commands.size(); ++i) answers[i] = game_.play(commands[i]);
    }
    return answers;
  }

  bool consistent() const override {
    if constexpr (HasConsistent<T>) return game_.consistent();
    return true;
  }
  std::unique_ptr<Player> clone() const override {
    if constexpr (HasCopy<T>) return std::make_unique<PlayerOf>(game_);
    return nullptr;
  }
  void undo() override {
    if constexpr (HasUndo<T>) game_.undo();
  }
  std::uint64_t hash() const override {
    if constexpr (HasHash<T>) return game_.hash();
    return 0;
  }
  std::vector<Command> captures() const override {
    if constexpr (HasCaptures<T>) return game_.captures();
    return {};
  }
  bool attacks([[maybe_unused]] Side side, [[maybe_unused]] Square square) const override {
    if constexpr (HasAttacks<T>) return game_.attacks(side, square);
    return false;
  }
  void inspect([[maybe_unused]] Inspection& inspection) const override {
    if constexpr (HasInspect<T>) game_.inspect(inspection);
  }
  void null_move() override {
    if constexpr (HasNullMove<T>) game_.null_move();
  }
  bool gives_check([[maybe_unused]] Command move) const override {
    if constexpr (HasGivesCheck<T>) return game_.gives_check(move);
    return false;
  }
  std::vector<Command> quiets() const override {
    if constexpr (HasQuiets<T>) return game_.quiets();
    return {};
  }
  std::vector<Command> evasions() const override {
    if constexpr (HasEvasions<T>) return game_.evasions();
    return {};
  }
  bool is_valid([[maybe_unused]] Command command) const override {
    if constexpr (HasIsValid<T>) return game_.is_valid(command);
    return false;
  }
  void act([[maybe_unused]] std::string_view action, [[maybe_unused]] Inspection& inspection) override {
    if constexpr (HasAct<T>) game_.act(action, inspection);
  }

 private:
  static T another_like(const T& game) {
    if constexpr (HasCopy<T>) {
      return T(game);
    } else {
      return T(Position(game.position()));
    }
  }

  static std::uint64_t count(const T& game, int depth) {
    if constexpr (HasPerft<T>) return game.perft(depth);
    if (depth <= 0) return 1;
    const std::vector<Command> moves = game.moves();
    if (depth == 1) return moves.size();
    std::uint64_t leaves = 0;
    for (const Command move : moves) {
      if constexpr (HasUndo<T> && !HasCopy<T>) {
        T& same = const_cast<T&>(game);  // Only the view of it is constant.
        if (!same.play(move).valid()) continue;
        leaves += count(same, depth - 1);
        same.undo();
      } else {
        T next = another_like(game);
        next.play(move);
        leaves += count(next, depth - 1);
      }
    }
    return leaves;
  }

  T game_;
};

}  // namespace detail

/// Names an implementation. Any `options` are passed on as the last arguments of its constructors.
template <Implementation T, class... Options>
Subject make_subject(std::string name, const Options&... options) {
  static_assert(sizeof...(Options) == 0 || detail::HasCopy<T> || detail::HasUndo<T> || detail::HasPerft<T>,
                "an adapter that takes options and cannot be copied needs `undo` or `perft`, so that its "
                "moves can be counted");
  return {std::move(name),
          [options...](const std::optional<Position>& start) -> std::unique_ptr<Player> {
            if (start) return std::make_unique<detail::PlayerOf<T>>(*start, options...);
            return std::make_unique<detail::PlayerOf<T>>(options...);
          },
          detail::optional_members_of<T>(), detail::actions_of<T>(), detail::hash_bits_of<T>()};
}

/// What is compared with the reference. An adapter source file defines this; see duckchess_add_harness().
/// `--impl engine` means the last one.
std::vector<Subject> subjects_under_test();

}  // namespace duckchess
