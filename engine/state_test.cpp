#include "engine/state.hpp"
#include "support/support.hpp"

namespace duckchess::engine {
namespace {

TEST(EngineState, EachRedundantPartIsChecked) {
  const State sound = derive(Engine().position());
  EXPECT_TRUE(consistent(sound));
  for (const auto damage : std::initializer_list<void (*)(State&)>{
           [](State& state) { state.pieces[3] ^= 1; }, [](State& state) { state.us ^= 1; },
           [](State& state) { state.them ^= 1; }, [](State& state) { state.over = true; },
           [](State& state) { state.captains[1] = 0; }, [](State& state) { state.verdict.check = true; },
           [](State& state) { state.verdict.rests_on = 0; }}) {
    State state = sound;
    damage(state);
    EXPECT_FALSE(consistent(state));
  }
}

TEST(EngineState, AFinishedGameIsConsistentAndRefusesALaterBatch) {
  for (const Engine::Path path : Engine::paths()) {
    Engine engine(parse_fen("k7r/9/9/9/9/9/9/9/9/R3K4 w"), path);
    EXPECT_TRUE(engine.play({{0, 0}, {9, 0}}).over);
    EXPECT_FALSE(engine.play({{9, 8}, {8, 8}}).valid());
    EXPECT_TRUE(engine.consistent());
    EXPECT_EQ(engine.perft(0), 1U);
    EXPECT_EQ(engine.perft(1), 0U);
  }
}

TEST(EnginePaths, ThePortableOneComesFirstAndEveryOneThatTheCpuHasIsOffered) {
  EXPECT_EQ(Engine::paths().front().name, "portable");
#ifdef __x86_64__
  const bool modern = __builtin_cpu_supports("avx2") != 0 && __builtin_cpu_supports("bmi2") != 0;
  EXPECT_EQ(Engine::paths().back().name, modern ? "avx2" : "portable");
  EXPECT_EQ(Engine::paths().size(), modern ? 2U : 1U);
#endif
}

TEST(EnginePaths, EachOverwritesAnswersThatWereAlreadyThere) {
  for (const Engine::Path path : Engine::paths()) {
    std::array<Answer, 1> answers{Answer{{Side::red, Kind::duck}, {}}};
    Engine(path).play(test::game("0000").commands, answers);
    EXPECT_EQ(answers[0], Answer{}) << path.name;
  }
}

TEST(Engine, RefusesABatchWithTooLittleRoomForItsAnswers) {
  Engine engine;
  std::vector<Answer> answers(1);
  EXPECT_THROW(engine.play(test::game("3040 6050").commands, answers), std::invalid_argument);
  EXPECT_EQ(engine.position(), Engine().position());
}

}  // namespace
}  // namespace duckchess::engine
