#include "session.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "coverage/observe.hpp"
#include "mutator.hpp"
#include "protocol/wire.hpp"
#include "report/terminal.hpp"
#include "triage/triage.hpp"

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

/// Likewise for how near a position comes to the sizes of an engine's lists: its moves, threats and pieces.
[[gnu::used,
  gnu::section("__libfuzzer_extra_counters")]] std::array<std::array<std::uint8_t, 128>, 4> capacity_counters;

void show_capacities(Position position) {
  const auto show = [](std::size_t which, std::size_t amount) {
    capacity_counters[which][std::min<std::size_t>(amount, 127)] = 1;
  };
  show(0, Board(position).threats().size());
  show(1, static_cast<std::size_t>(Board(position).occupied().size()));
  show(2, Board(position).moves().size() / 8);
  position.to_move = opponent(position.to_move);
  show(3, Board(position).moves().size() / 8);
}

bool is_set(const char* variable) { return std::getenv(variable) != nullptr; }

double seconds_in(const char* variable) {
  const char* const value = std::getenv(variable);
  return value != nullptr ? std::strtod(value, nullptr) : 1e9;
}

[[noreturn]] void give_up(const Bug& bug) {
  std::fputs(("\n" + bug_text(bug, Colour::off) + "\n").c_str(), stderr);
  std::abort();
}

}  // namespace

Session::Session()
    : rigour_(is_set(fuzz_variable::thorough) ? Rigour{} : sampled),
      exact_(is_set(fuzz_variable::exact)),
      end_(seconds_in(fuzz_variable::seconds)) {
  const char* const file = std::getenv(fuzz_variable::counts);
  counts_ = file != nullptr ? open_shared_counts(file) : std::make_shared<SharedCounts>();
}

Game Session::begin_game(std::string_view bytes, Opening opening) {
  Game game = exact_ ? from_wire<Game>(bytes) : decode_game(bytes, opening);
  ++counts_->games;
  counts_->commands += game.commands.size();
  return game;
}

void Session::fail(const Game& game, const Failure& failure) const {
  if (is_set(fuzz_variable::driven)) fail(failure);
  alarm(0);  // libFuzzer would take a slow shrink for a hang.
  give_up(triage_alone(finding_of(game, failure),
                       [&](const Game& other) { return run_subjects(subjects_, other); }));
}

void Session::fail(const Failure& failure) { give_up(bug_without_game(failure)); }

void Session::pass(const Game& game) {
  if (game.start) show_capacities(*game.start);
  const std::vector<FeatureId> features = observe(game);
  for (const FeatureId id : features) {
    feature_counters[id] = 1;
    if (coverage_.lacks(id)) counts_->features[id] = true;
  }
  coverage_.add(features);
  pass();
}

void Session::pass() {
  new_inputs_ += turn_ ? 1 : 0;
  if (!end_.passed() && !(turn_ && turn_->passed())) return;
  std::fputs(("\n" + std::string(sign_off) + std::to_string(new_inputs_) + "\n").c_str(), stderr);
  _exit(0);
}

void Session::begin_turn() {
  if (!turn_) turn_.emplace(seconds_in(fuzz_variable::turn));
}

std::size_t Session::mutate_game(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed,
                                 Opening opening) {
  begin_turn();
  Rng rng(seed);
  const std::string bytes =
      encode_game(mutate(decode_game(as_text(data, size), opening), rng, coverage_), opening);
  const std::size_t kept = std::min(bytes.size(), most);
  std::copy_n(bytes.begin(), kept, data);
  return kept;
}

std::size_t Session::mutate_text(std::uint8_t* data, std::size_t size, std::size_t most) {
  begin_turn();
  return LLVMFuzzerMutate != nullptr ? LLVMFuzzerMutate(data, size, most) : size;
}

Session& session() {
  static Session instance;
  return instance;
}

}  // namespace duckchess::fuzz
