#include "piped_subject.hpp"

#include <fmt/format.h>

#include "compare/lockstep.hpp"
#include "duckchess/text.hpp"
#include "os/parallel.hpp"
#include "protocol/unicode.hpp"

namespace duckchess {
namespace {

/// The reference keeps the position, so that a copy needs no process of its own.
class PipedPlayer final : public Player {
 public:
  PipedPlayer(const EngineProgram& program, std::shared_ptr<PipedEngine> engine,
              const std::optional<Position>& start)
      : program_(program),
        engine_(std::move(engine)),
        game_(start ? Reference(*start) : Reference()),
        at_start_(!start) {}

  std::unique_ptr<Player> clone() const override { return std::make_unique<PipedPlayer>(*this); }
  Position position() const override { return game_.position(); }
  bool consistent() const override { return true; }

  Answer play(Command command) override {
    at_start_ = false;
    return game_.play(command);
  }

  std::vector<Answer> play_all(std::span<const Command> commands) override {
    std::vector<Answer> answers;
    for (const Command command : commands) answers.push_back(play(command));
    return answers;
  }

  std::vector<Command> moves() const override {
    if (!program_.known.moves) return game_.moves();
    const std::string reply = ask("moves");
    const std::optional<std::vector<Command>> moves = parse_moves(reply);
    if (!moves) complain("moves", reply);
    return *moves;
  }

  std::uint64_t perft(int depth) const override {
    if (depth == 0) return 1;
    if (!program_.known.perft)
      return depth == 1 && program_.known.moves
                 ? moves().size()
                 : throw Error({"{0} does not know `perft`", "{0} 不支持 `perft`"}, program_.command);
    const std::string request = fmt::format("perft {}", depth);
    const std::string reply = ask(request);
    if (reply.empty() || reply.size() > 19 || reply.find_first_not_of("0123456789") != std::string::npos)
      complain(request, reply);
    return std::stoull(reply);
  }

  std::vector<OptionalMember> optional_members() const override {
    const auto member = [](const char* name, bool known) {
      return OptionalMember{name, name,
                            known ? OptionalMember::State::tested : OptionalMember::State::absent};
    };
    const KnownRequests& known = program_.known;
    return {member("position", true), member("play", known.play), member("moves", known.moves),
            member("fen", known.fen), member("perft", known.perft)};
  }

 private:
  [[noreturn]] void complain(const std::string& request, const std::string& reply) const {
    throw std::runtime_error(fmt::format("{} gave no usable reply to \"{}\" in {}:\n{}", program_.command,
                                         request, to_fen(position()), reply.substr(0, 2000)));
  }

  std::string ask(const std::string& request) const {
    constexpr double endless = 1e9;  // A deep count may take any time.
    std::string replies;
    const std::optional<Exit> exit =
        engine_->ask(fmt::format("position {}\n{}\n", at_start_ ? "start" : to_fen(position()), request),
                     replies, endless);
    std::string_view rest = replies;
    if (exit || take_line(rest) != "ok") complain(request, exit ? excerpt_of_errors(exit->errors) : replies);
    return std::string(take_line(rest));
  }

  const EngineProgram& program_;
  std::shared_ptr<PipedEngine> engine_;
  Reference game_;
  bool at_start_;
};

}  // namespace

Subject piped_subject(const EngineProgram& program) {
  return {program.command,
          [&program, engine = std::make_shared<PipedEngine>(program)](const std::optional<Position>& start) {
            return std::make_unique<PipedPlayer>(program, engine, start);
          }};
}

Verification verify_piped(const EngineProgram& program, int perft_depth, int jobs, Material material) {
  static thread_local PipedEngine* engine = nullptr;
  const ForEach each_with_an_engine = [&](std::size_t count, const std::function<bool(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    share_out(static_cast<std::size_t>(jobs), jobs, [&](int /*worker*/, std::size_t /*item*/) {
      PipedEngine own(program);
      engine = &own;
      for (std::size_t item = next++; item < count; item = next++) {
        if (!work(item)) next = count;
      }
      engine = nullptr;
      return true;
    });
  };
  const SituationCheck check = [&](const Situations& situations) -> std::optional<Game> {
    Script script(program.known);
    situations([&](const Position& position, std::span<const Command> commands) {
      return script.add_situation(position, commands), true;
    });
    const Script::Outcome outcome = engine->run(script);
    return outcome.failures.empty() ? std::nullopt : std::optional(script.game(outcome.game));
  };
  Verification result = verify_situations(check, each_with_an_engine, material);
  if (!program.known.perft || result.counterexample) return result;

  // A crash or a hang on the first counts is a finding, which a game can show.
  Script start(program.known);
  start.add_game({}, {});
  if (!PipedEngine(program).run(start).failures.empty()) result.counterexample = Game{};
  verify_sequences(with_reference({piped_subject(program)}), perft_depth, on_threads(1), result);
  return result;
}

}  // namespace duckchess
