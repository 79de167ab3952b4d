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

/// A game in progress. Default-constructed it stands at the usual start, and a copy is independent.
/// Positions given to it are well formed, though perhaps finished. Commands may lie off the board.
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
/// Reports name those that were found, and warn of one that is there with another signature. One that means
/// something else can be left out by its name:
///   static constexpr std::array not_tested{"hash"};
template <class T>
concept Implementation =
    std::copy_constructible<T> && std::default_initializable<T> &&
    std::constructible_from<T, const Position&> && requires(T game, const T view, Command command) {
      { game.play(command) } -> std::same_as<Answer>;
      { view.moves() } -> std::convertible_to<std::vector<Command>>;  // In any order.
      { view.position() } -> std::convertible_to<Position>;
    };

/// One of an Implementation's optional members.
struct OptionalMember {
  enum class State : std::uint8_t { absent, tested, wrong_signature };
  const char* name;
  const char* signature;
  State state;
};

/// An Implementation with its type erased, so that the harness is compiled once for all of them.
class Player {
 public:
  virtual ~Player() = default;
  virtual std::unique_ptr<Player> clone() const = 0;
  virtual Answer play(Command command) = 0;
  virtual std::vector<Answer> play_all(std::span<const Command> commands) = 0;
  virtual std::vector<Command> moves() const = 0;
  virtual Position position() const = 0;
  virtual bool consistent() const = 0;
  virtual std::uint64_t perft(int depth) const = 0;
  virtual std::vector<OptionalMember> optional_members() const { return {}; }
  // These are called only if optional_members() says that they are tested. Their names keep clear of those
  // that a Player written by hand may have.
  virtual void call_undo() {}
  virtual std::uint64_t call_hash() const { return 0; }
  virtual std::vector<Command> call_captures() const { return {}; }
  virtual bool call_attacks(Side /*side*/, Square /*square*/) const { return false; }
  virtual void call_inspect(Inspection& /*inspection*/) const {}
};

/// A named implementation under test.
struct Subject {
  std::string name;
  std::function<std::unique_ptr<Player>(const std::optional<Position>&)> start;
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

// clang-format off
template <class T> concept HasConsistent = !leaves_out<T>("consistent") && requires(const T view) { view.consistent(); };
template <class T> concept HasPerft = !leaves_out<T>("perft") && requires(const T view) { view.perft(1); };
template <class T> concept HasBatchPlay = !leaves_out<T>("batch play") &&
    requires(T game, std::span<const Command> commands) { game.play(commands, std::span<Answer>()); };
template <class T> concept HasUndo = !leaves_out<T>("undo") && requires(T game) { { game.undo() } -> std::same_as<void>; };
template <class T> concept HasHash = !leaves_out<T>("hash") &&
    requires(const T view) { { view.hash() } -> std::unsigned_integral; requires sizeof view.hash() == 8; };
template <class T> concept HasCaptures = !leaves_out<T>("captures") &&
    requires(const T view) { { view.captures() } -> std::convertible_to<std::vector<Command>>; };
template <class T> concept HasAttacks = !leaves_out<T>("attacks") &&
    requires(const T view) { { view.attacks(Side::red, Square()) } -> std::same_as<bool>; };
template <class T> concept HasInspect = !leaves_out<T>("inspect") &&
    requires(const T view, Inspection inspection) { view.inspect(inspection); };
// clang-format on

// In a class that derives from both T and this, a name is ambiguous exactly when T has it too.
struct OptionalNames {
  int consistent, perft, undo, hash, captures, attacks, inspect;
};
template <class T>
struct WithOptionalNames : T, OptionalNames {};

template <class T>
std::vector<OptionalMember> optional_members_of() {
  std::vector<OptionalMember> members;
  const auto add = [&](const char* name, const char* signature, bool exact, bool alike) {
    using enum OptionalMember::State;
    members.push_back(
        {name, signature, exact ? tested : (alike && !leaves_out<T>(name) ? wrong_signature : absent)});
  };
  // A final class cannot be derived from, so only a call shows what it has.
  using Both = std::conditional_t<std::is_final_v<T>, OptionalNames, WithOptionalNames<T>>;
  using Commands = std::vector<Command>;
  using Answers = std::vector<Answer>;
  // clang-format off
  add("consistent", "bool consistent() const", HasConsistent<T>,
      !requires { &Both::consistent; } || requires(T game) { game.consistent(); });
  add("perft", "std::uint64_t perft(int) const", HasPerft<T>,
      !requires { &Both::perft; } || requires(T game) { game.perft(1); });
  add("batch play", "void play(std::span<const Command>, std::span<Answer>)", HasBatchPlay<T>,
      requires(T game, Commands commands, Answers answers) { game.play(commands, answers); } ||
      requires(T game, Commands commands) { game.play(commands); } ||
      requires(T game, Command* commands, Answer* answers) { game.play(commands, answers, 1); } ||
      requires(T game, Command* commands, Answer* answers) { game.play(commands, 1, answers); });
  add("undo", "void undo()", HasUndo<T>, !requires { &Both::undo; } || requires(T game) { game.undo(); });
  add("hash", "std::uint64_t hash() const", HasHash<T>, !requires { &Both::hash; } || requires(T game) { game.hash(); });
  add("captures", "std::vector<Command> captures() const", HasCaptures<T>,
      !requires { &Both::captures; } || requires(T game) { game.captures(); });
  add("attacks", "bool attacks(Side, Square) const", HasAttacks<T>,
      !requires { &Both::attacks; } || requires(T game) { game.attacks(Side::red, Square()); });
  add("inspect", "void inspect(Inspection&) const", HasInspect<T>,
      !requires { &Both::inspect; } || requires(T game, Inspection inspection) { game.inspect(inspection); });
  // clang-format on
  return members;
}

template <Implementation T>
class PlayerOf final : public Player {
 public:
  template <class... Arguments>
  explicit PlayerOf(const Arguments&... arguments) : game_(arguments...) {}

  std::unique_ptr<Player> clone() const override { return std::make_unique<PlayerOf>(game_); }
  Answer play(Command command) override { return game_.play(command); }
  std::vector<Command> moves() const override { return game_.moves(); }
  Position position() const override { return game_.position(); }
  std::uint64_t perft(int depth) const override { return count(game_, depth); }

  std::vector<OptionalMember> optional_members() const override { return optional_members_of<T>(); }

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
  void call_undo() override {
    if constexpr (HasUndo<T>) game_.undo();
  }
  std::uint64_t call_hash() const override {
    if constexpr (HasHash<T>) return game_.hash();
    return 0;
  }
  std::vector<Command> call_captures() const override {
    if constexpr (HasCaptures<T>) return game_.captures();
    return {};
  }
  bool call_attacks([[maybe_unused]] Side side, [[maybe_unused]] Square square) const override {
    if constexpr (HasAttacks<T>) return game_.attacks(side, square);
    return false;
  }
  void call_inspect([[maybe_unused]] Inspection& inspection) const override {
    if constexpr (HasInspect<T>) game_.inspect(inspection);
  }

 private:
  static std::uint64_t count(const T& game, int depth) {
    if constexpr (HasPerft<T>) return game.perft(depth);
    if (depth <= 0) return 1;
    const std::vector<Command> moves = game.moves();
    if (depth == 1) return moves.size();
    std::uint64_t leaves = 0;
    for (const Command move : moves) {
      T next(game);
      next.play(move);
      leaves += count(next, depth - 1);
    }
    return leaves;
  }

  T game_;
};

}  // namespace detail

/// Names an implementation. Any `options` are passed on as the last arguments of its constructors.
template <Implementation T, class... Options>
Subject make_subject(std::string name, const Options&... options) {
  return {std::move(name), [options...](const std::optional<Position>& start) -> std::unique_ptr<Player> {
            if (start) return std::make_unique<detail::PlayerOf<T>>(*start, options...);
            return std::make_unique<detail::PlayerOf<T>>(options...);
          }};
}

/// What is compared with the reference. An adapter source file defines this; see duckchess_add_harness().
/// `--impl engine` means the last one.
std::vector<Subject> subjects_under_test();

}  // namespace duckchess
