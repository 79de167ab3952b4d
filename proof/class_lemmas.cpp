// That the class Engine does with its state just what rule_lemmas.cpp is about.
#include "inputs.hpp"

namespace duckchess::proof {
namespace {

using engine::derive;
using engine::State;

bool is_on_a_path(const Engine& engine) {
  bool is = false;
  for (const Engine::Path path : engine::all_paths()) is |= engine.kernels_ == path.kernels;
  return is;
}

void require_set_up(const Engine& engine, const Position& position) {
  require_equal("a new engine holds the position", engine.state_.position, position);
  require("a new engine's state is derived from it", engine.state_ == derive(position));
  require("it is over if a captain is missing", engine.state_.over != is_in_play(position));
  require("it is on one of the paths", is_on_a_path(engine));
}

/// An engine in any state, on a path that only notes how it is called. That path leaves any other state, and
/// any first answer.
struct Watched {
  Engine engine{{"watched", &kernels}};  // Its state comes first, so the path can find the rest.
  State before = any_value<State>();
  State after = any_value<State>();
  Answer answer = any_value<Answer>();

  int calls = 0;
  bool was_as_before = false;
  Command first_command;
  std::span<const Command> commands;
  std::span<Answer> answers;

  Watched() {
    // A further member of either would need claims of its own, so then these do not compile.
    auto& [state, path] = engine;
    [[maybe_unused]] const auto& [answer_all, count_two_plies] = *path;
    state = before;
  }

  static void note(State& state, std::span<const Command> commands, std::span<Answer> answers) {
    auto& watched = reinterpret_cast<Watched&>(state);
    ++watched.calls;
    watched.was_as_before = std::exchange(state, watched.after) == watched.before;
    watched.first_command = *commands.data();
    watched.commands = commands;
    watched.answers = answers;
    *answers.data() = watched.answer;
  }
  static constexpr engine::Kernels kernels{note, nullptr};

  void require_handed_on(Command command, Answer given) const {
    require("the path is called once, with the engine's state", (calls == 1) & was_as_before);
    require("the engine keeps what the path leaves",
            (engine.state_ == after) & (engine.kernels_ == &kernels));
    require_equal("the path gets the command", first_command, command);
    require_equal("the answer is the path's", given, answer);
  }
};

}  // namespace

/// A new engine's state stands for its position, on whichever path.
extern "C" void lemma_start() {
  const Position position = AnyPosition(true).position;
  show(Example{{}, position});
  const std::span<const Engine::Path> all = engine::all_paths();
  const std::span<const Engine::Path> offered = Engine::paths();
  require("no other path is offered", (offered.data() == all.data()) & (offered.size() <= all.size()));
  require_set_up(Engine(position), position);
  require_set_up(Engine(position, all[any_below(all.size())]), position);
  require_equal("the reference holds the position", Reference(position).position(), position);
}

/// Both lay out the same position in play.
extern "C" void lemma_usual_start() {
  show(Example{.command = {}, .position = {}, .is_the_usual_start = true});
  const Reference reference;
  const Position position = reference.position();
  require("it is a position in play", is_in_play(position) & holds_only_pieces(position));
  require_equal("the reference holds only its position", reference, Reference(position));
  require_set_up(Engine(), position);
  for (const Engine::Path path : engine::all_paths()) require_set_up(Engine(path), position);
}

/// position() is the state's. Both forms of play() hand their commands to the path, and do nothing else.
extern "C" void lemma_members() {
  const auto command = any_value<Command>();
  show(Example{.command = command, .position = {}, .is_the_usual_start = true});

  Watched one;
  require_equal("position() is the state's", one.engine.position(), one.before.position);
  one.require_handed_on(command, one.engine.play(command));
  require("one command is a batch of one", (one.commands.size() == 1) & (one.answers.size() == 1));

  Watched batch;
  Answer answer;
  const std::span<const Command> commands(&command, any_value<std::size_t>());
  const std::span<Answer> answers(&answer, any_value<std::size_t>());
  assume(answers.size() >= commands.size());
  batch.engine.play(commands, answers);
  batch.require_handed_on(command, answer);
  require("the path gets all the commands",
          (batch.commands.data() == &command) & (batch.commands.size() == commands.size()));
  require("it gets all the answers",
          (batch.answers.data() == &answer) & (batch.answers.size() == answers.size()));
}

/// On every path, a batch of any length is so many batches of one.
extern "C" void lemma_batch() {
  show(Example{.command = {}, .position = {}, .is_the_usual_start = true});
  for (const Engine::Path path : engine::all_paths()) {
    require_alike_rounds(path.kernels->answer_all);
    const auto before = any_value<State>();
    State state = before;
    path.kernels->answer_all(state, {}, {static_cast<Answer*>(nullptr), any_value<std::size_t>()});
    require("it does nothing once the commands are at an end", state == before);
  }
}

/// moves() lists each valid command once, and nothing else.
extern "C" void lemma_moves() {
  const Position position = AnyPosition().position;
  const AnyCommand any;
  show(Example{any.command, position});
  Engine engine;
  engine.state_ = state_in_play(position);
  const std::vector<Command> moves = engine.moves();
  require("no move is listed twice", !moves.has_repeats());
  require("just the valid commands are listed",
          moves.holds(any.command) == Reference(position).allows(any.command), any.each());

  engine.state_ = any_value<State>();
  engine.state_.over = true;
  require("a finished game has no moves", !engine.moves().has_any());
}

}  // namespace duckchess::proof
