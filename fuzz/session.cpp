#include "session.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "channel/channel.hpp"
#include "compare/lockstep.hpp"
#include "compare/round_trips.hpp"
#include "coverage/observe.hpp"
#include "mutator.hpp"
#include "report/terminal.hpp"
#include "shrink/shrinker.hpp"

// libFuzzer's own mutations. Other fuzzing engines may not have it.
extern "C" [[gnu::weak]] std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace duckchess::fuzz {
namespace {

/// libFuzzer reads these after each input, as it does code coverage. A table-driven engine runs the same code
/// for every entry, so it is these that tell one input from another.
[[gnu::used,
  gnu::section("__libfuzzer_extra_counters")]] std::array<std::uint8_t, feature_id_limit> feature_counters;

/// Tuned for the time that it takes to catch a mutant; see docs/performance.md.
constexpr Rigour sampled{
    .lists_every = 16, .exhaustive_every = 2048, .replay_every = 16, .everything_at_end = false};

const char* variable(const char* name, const char* otherwise) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : otherwise;
}

struct Session {
  std::vector<Subject> subjects = with_reference(subjects_under_test());
  Rigour rigour = std::getenv(fuzz_variable::thorough) != nullptr ? Rigour{} : sampled;
  Deadline end{std::strtod(variable(fuzz_variable::seconds, "1e9"), nullptr)};
  std::shared_ptr<SharedCounts> counts = std::getenv(fuzz_variable::counts) != nullptr
                                             ? open_shared_counts(variable(fuzz_variable::counts, ""))
                                             : std::make_shared<SharedCounts>();
  Coverage coverage;
  bool exact = std::getenv(fuzz_variable::exact) != nullptr;
  std::optional<Deadline> turn;  // It begins with the first mutation.
  std::uint64_t new_inputs = 0;

  void begin_turn() {
    if (!turn) turn.emplace(std::strtod(variable(fuzz_variable::turn, "1e9"), nullptr));
  }

  void finish_input() {
    new_inputs += turn ? 1 : 0;
    if (!end.passed() && !(turn && turn->passed())) return;
    std::fputs(("\n" + std::string(sign_off) + std::to_string(new_inputs) + "\n").c_str(), stderr);
    _exit(0);
  }
};

Session& session() {
  static Session instance;
  return instance;
}

/// The command that has this target's implementation linked in: NAME for NAME-fuzz-game.
std::string own_command() {
  const fs::path self = fs::read_symlink("/proc/self/exe");
  std::string name = self.filename();
  name.resize(std::min(name.size(), name.rfind("-fuzz-")));
  return fs::exists(self.parent_path() / name) ? (self.parent_path() / name).string() : name;
}

[[noreturn]] void give_up(const Bug& bug) {
  std::fputs(("\n" + bug_text(bug, Colour::off) + "\n").c_str(), stderr);
  std::abort();
}

[[noreturn]] void report(const Game& game, const Failure& failure) {
  constexpr double shrink_seconds = 10;
  Bug bug{{game, failure, identify(game, {failure}).front()}, game.commands.size()};
  if (std::getenv(fuzz_variable::driven) != nullptr) give_up({.finding = bug.finding, .has_game = false});
  alarm(0);  // libFuzzer would take a slow shrink for a hang.
  bug.finding = shrink(bug.finding, lockstep_oracle(session().subjects), Deadline(shrink_seconds));
  save_bug(bug, variable(fuzz_variable::out, "duckchess-out"), "", {own_command(), "replay"});
  give_up(bug);
}

}  // namespace

void test_game(std::string_view bytes, Opening opening) {
  Session& now = session();
  const Game game = now.exact ? game_from_exact_bytes(bytes) : decode_game(bytes, opening);
  ++now.counts->games;
  now.counts->commands += game.commands.size();
  if (const std::optional<Failure> failure = examine(now.subjects, game, now.rigour)) report(game, *failure);
  const std::vector<FeatureId> features = observe(game);
  for (const FeatureId id : features) {
    feature_counters[id] = 1;
    if (now.coverage.lacks(id)) now.counts->features[id] = true;
  }
  now.coverage.add(features);
  now.finish_input();
}

void test_text(std::string_view bytes) {
  ++session().counts->texts;
  if (const std::optional<Failure> failure = examine_text(bytes)) {
    give_up({.finding = {{}, *failure, {failure->symptom, failure->name}}, .has_game = false});
  }
  session().finish_input();
}

std::size_t mutate_game(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed,
                        Opening opening) {
  session().begin_turn();
  Rng rng(seed);
  const std::string bytes =
      encode_game(mutate(decode_game(as_text(data, size), opening), rng, session().coverage), opening);
  const std::size_t kept = std::min(bytes.size(), most);
  std::copy_n(bytes.begin(), kept, data);
  return kept;
}

std::size_t mutate_text(std::uint8_t* data, std::size_t size, std::size_t most) {
  session().begin_turn();
  return LLVMFuzzerMutate != nullptr ? LLVMFuzzerMutate(data, size, most) : size;
}

}  // namespace duckchess::fuzz
