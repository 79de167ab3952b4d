// The parts, one at a time, on varied games whose branches are as hard to predict as real ones.
#include <benchmark/benchmark.h>

#include "adapter/requests/responder.hpp"
#include "compare/reference_subject.hpp"
#include "duckchess/engine.hpp"
#include "duckchess/text.hpp"
#include "games/generate/generator.hpp"
#include "protocol/answer_writer.hpp"
#include "protocol/command_reader.hpp"

namespace duckchess {
namespace {

constexpr std::size_t game_length = 1'000'000;

const Game& busy_game() {
  static const Game game = [] {
    Rng rng(1, 0);
    return generate_game(rng, {.commands = game_length, .busy = true});
  }();
  return game;
}

/// Reports the rate of whatever `work` counts.
template <class Work>
void add(const std::string& name, const Work& work) {
  benchmark::RegisterBenchmark(name.c_str(), [work](benchmark::State& state) {
    busy_game();
    std::uint64_t items = 0;
    for ([[maybe_unused]] const auto round : state) items += work();
    state.SetItemsProcessed(static_cast<std::int64_t>(items));
  })->Unit(benchmark::kMillisecond);
}

void add_implementations() {
  std::vector<Subject> subjects{reference_subject()};
  for (const Engine::Path path : Engine::paths())
    subjects.push_back(make_subject<Engine>("engine/" + std::string(path.name), path));
  for (const Subject& subject : subjects) {
    add("play/" + subject.name,
        [subject] { return subject.start({})->play_all(busy_game().commands).size(); });
    if (subject.name != "reference")  // It remembers its counts, so its rate would mean nothing.
      add("perft/" + subject.name, [subject] { return subject.start({})->perft(5); });
  }
}

void add_text() {
  constexpr std::size_t piece = 4096;
  add("text/read", [text = format_commands(busy_game().commands)] {
    CommandReader reader("input");
    std::size_t commands = 0;
    for (std::size_t at = 0; at < text.size(); at += 8 * piece)
      commands += reader.feed(std::string_view(text).substr(at, 8 * piece)).size();
    return commands;
  });
  add("text/write", [answers = right_answers(busy_game())] {
    AnswerWriter writer;
    for (std::size_t at = 0; at + piece <= answers.size(); at += piece)
      benchmark::DoNotOptimize(writer.write(std::span(answers).subspan(at, piece)));
    return answers.size() / piece * piece;
  });
}

}  // namespace
}  // namespace duckchess

// NOLINTNEXTLINE(bugprone-exception-escape): an uncaught exception is report enough for a benchmark.
int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  duckchess::add_implementations();
  duckchess::add_text();
  duckchess::add("generate", [] {
    static duckchess::Rng rng(1);
    return duckchess::generate_game(rng, {}).commands.size();
  });
  benchmark::RunSpecifiedBenchmarks();
}
