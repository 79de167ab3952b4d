// What the harness needs from an implementation of the game, and how to hand it one.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "duckchess/game.hpp"

namespace duckchess {

/// A game in progress. Default-constructed it stands at the usual start, and a copy is independent.
/// Positions given to it are well formed, though perhaps finished. Commands may lie off the board.
///
/// Three more members are tested where they exist:
///   bool consistent() const;                             whether its redundant state agrees with itself
///   std::uint64_t perft(int depth) const;                its own count of the move tree
///   void play(span<const Command>, span<Answer>);        many commands at once, setting every answer
/// Reports name those that were found, and warn of one that is there with another signature.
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
};

/// A named implementation under test.
struct Subject {
  std::string name;
  std::function<std::unique_ptr<Player>(const std::optional<Position>&)> start;
};

namespace detail {

// In a class that derives from both T and this, a name is ambiguous exactly when T has it too.
struct OptionalNames {
  int consistent;
  int perft;
};
template <class T>
struct WithOptionalNames : T, OptionalNames {};

template <class T>
std::vector<OptionalMember> optional_members_of() {
  const auto state = [](bool exact, bool alike) {
    using enum OptionalMember::State;
    return exact ? tested : (alike ? wrong_signature : absent);
  };
  bool names_consistent = requires(T game) { game.consistent(); };
  bool names_perft = requires(T game) { game.perft(1); };
  if constexpr (!std::is_final_v<T>) {
    names_consistent = !requires { &WithOptionalNames<T>::consistent; };
    names_perft = !requires { &WithOptionalNames<T>::perft; };
  }
  using Commands = std::vector<Command>;
  using Answers = std::vector<Answer>;
  const bool takes_many =
      requires(T game, Commands commands, Answers answers) { game.play(commands, answers); } ||
      requires(T game, Commands commands) { game.play(commands); } ||
      requires(T game, Command* commands, Answer* answers) { game.play(commands, answers, 1); } ||
      requires(T game, Command* commands, Answer* answers) { game.play(commands, 1, answers); };
  return {{"consistent", "bool consistent() const",
           state(
               requires(const T view) { view.consistent(); }, names_consistent)},
          {"perft", "std::uint64_t perft(int) const",
           state(
               requires(const T view) { view.perft(1); }, names_perft)},
          {"batch play", "void play(std::span<const Command>, std::span<Answer>)",
           state(
               requires(T game, std::span<const Command> commands) {
                 game.play(commands, std::span<Answer>());
               }, takes_many)}};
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
    if constexpr (requires { game_.play(commands, std::span(answers)); }) {
      game_.play(commands, std::span(answers));
    } else {
      for (std::size_t i = 0; i < commands.size(); ++i) answers[i] = game_.play(commands[i]);
    }
    return answers;
  }

  bool consistent() const override {
    if constexpr (requires { game_.consistent(); }) return game_.consistent();
    return true;
  }

 private:
  static std::uint64_t count(const T& game, int depth) {
    if constexpr (requires { game.perft(depth); }) return game.perft(depth);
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
