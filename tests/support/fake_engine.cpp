#include "fake_engine.hpp"

namespace duckchess::test {
namespace {

class FakeProcess final : public Process {
 public:
  FakeProcess(const FakeEngine::Fault& fault, const std::vector<std::string>& names, int number,
              const RunSettings& settings)
      : fault_(fault), names_(names), memory_{number}, passes_over_(settings.passes_over) {}

  duckchess::Run ask(const Questions& questions, const Deadline& deadline) override {
    const Script script = questions.first_parts(SIZE_MAX);
    Judge judge(script, names_, {.passes_over = passes_over_});
    for (const GameScript& game : script) {
      for (const Request request : game.requests) {
        if (judge.done() || deadline.cancelled()) return judge.take();
        memory_.games += request.ask == Ask::position ? 1 : 0;
        Reply reply = responder_.reply(request, game.start);
        memory_.position = responder_.player()->position();
        fault_(memory_, request, reply);
        if (memory_.ending) {
          judge.hear_ending({.symptom = *memory_.ending, .site = memory_.site});
        } else {
          judge.hear(reply);
        }
      }
    }
    return judge.take();
  }

 private:
  const FakeEngine::Fault& fault_;
  const std::vector<std::string>& names_;
  FakeEngine::Memory memory_;
  std::optional<Ask> passes_over_;
  Responder responder_{reference_subject()};
};

}  // namespace

FakeEngine::FakeEngine(Fault fault, const Abilities& abilities) : fault_(std::move(fault)) {
  facts_ = {.names = {"fake"},
            .known = abilities.own,
            .abilities = abilities,
            .can = {.starts_on_any_thread = false}};
}

std::unique_ptr<Process> FakeEngine::start(const RunSettings& settings) {
  return std::make_unique<FakeProcess>(fault_, facts_.names, started_++, settings);
}

}  // namespace duckchess::test
