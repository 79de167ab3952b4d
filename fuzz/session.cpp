#include "session.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "coverage/observe.hpp"
#include "coverage/reachable.hpp"
#include "generate/histories.hpp"
#include "generate/mutator.hpp"
#include "os/shared_memory.hpp"
#include "protocol/wire.hpp"
#include "report/terminal.hpp"
#include "triage/triage.hpp"
#include "watchdog.hpp"

// libFuzzer's own mutations. Other fuzzing engines may not have it.
extern "C" [[gnu::weak]] std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);
// In a target that is built with ASan. It returns nonzero if it has reported a leak.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] int __lsan_do_recoverable_leak_check();

namespace duckchess::fuzz {
namespace {

/// libFuzzer reads these after each input, as it does code coverage. A table-driven engine runs the same code
/// for every entry, so it is these that tell pruning one input from another. As feedback they cost more than
/// they gain; see docs/performance.md.
[[gnu::used,
  gnu::section("__libfuzzer_extra_counters")]] std::array<std::uint8_t, feature_id_limit> feature_counters;

/// These are feedback: how near a position comes to the sizes of an engine's lists: its moves, threats and
/// pieces.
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

std::string_view value_of(const char* variable) {
  const char* const value = std::getenv(variable);
  return value != nullptr ? value : "";
}

bool is_set(const char* variable) { return !value_of(variable).empty(); }

double number_in(const char* variable) {
  return is_set(variable) ? std::stod(std::string(value_of(variable))) : 1e9;
}

Rigour rigour_asked_for() {
  const std::string_view checks = value_of(fuzz_variable::checks);
  Rigour rigour = checks == "answers" ? for_answers : (checks == "thorough" ? Rigour{} : for_fuzzing);
  rigour.material = material_from_environment();
  return rigour;
}

/// libFuzzer stops looking after each input if too many look suspicious, and _exit() skips the usual last
/// look.
[[noreturn]] void exit_unless_leaking() {
  constexpr int leaked = 23;
  _exit(__lsan_do_recoverable_leak_check != nullptr && __lsan_do_recoverable_leak_check() != 0 ? leaked : 0);
}

[[noreturn]] void leak_on_purpose() {
  static void* volatile lost = nullptr;
  for (int i = 0; i < 10; ++i) lost = std::malloc(64);  // The last may still be in a register.
  static_cast<void>(lost);
  exit_unless_leaking();
}

[[noreturn]] void give_up(const Bug& bug) {
  std::fputs(("\n" + bug_text(bug, Colour::off) + "\n").c_str(), stderr);
  std::abort();
}

}  // namespace

Session::Session()
    : rigour_(rigour_asked_for()),
      exact_(is_set(fuzz_variable::exact)),
      shows_features_(is_set(fuzz_variable::features)),
      counts_(map_shared<SharedCounts>(value_of(fuzz_variable::counts))),
      trail_(map_shared<Trail>(value_of(fuzz_variable::trail))),
      end_(number_in(fuzz_variable::seconds)),
      load_(number_in(fuzz_variable::load)) {
  if (is_set(fuzz_variable::leak)) leak_on_purpose();
  if (is_set(fuzz_variable::hang)) start_watchdog(number_in(fuzz_variable::hang));
  if (is_set(fuzz_variable::histories))
    next_history_ = static_cast<std::size_t>(number_in(fuzz_variable::histories));
  for (const FeatureId id : reachable_features()) {
    if (counts_->features[id]) coverage_.add(std::array{id});
  }
}

bool Session::begin_input(std::string_view bytes) {
  feed_watchdog();
  if (!turn_ && !bytes.empty() && load_.passed()) return ++done_.skipped, false;
  if (turn_) ++done_.new_inputs;
  if (!turn_ && !bytes.empty()) ++done_.replayed;
  trail_->remember(bytes);
  return true;
}

std::optional<Game> Session::begin_game(std::string_view bytes, Opening opening) {
  if (!begin_input(bytes)) return std::nullopt;
  Game game = exact_ ? from_wire<Game>(bytes) : decode_game(bytes, opening);
  if (!allows(rigour_.material, game)) return std::nullopt;
  ++counts_->games;
  counts_->commands += game.commands.size();
  done_.commands += game.commands.size();
  return game;
}

bool Session::begin_text(std::string_view bytes) { return begin_input(bytes) && ++counts_->texts > 0; }

void Session::fail(const Game& game, const Failure& failure) const {
  if (is_set(fuzz_variable::driven)) fail(failure);
  alarm(0);  // libFuzzer would take a slow shrink for a hang.
  give_up(triage_alone(finding_of(game, failure),
                       [&](const Game& other) { return run_subjects(subjects_, other); }));
}

void Session::fail(const Failure& failure) { give_up(bug_without_game(failure)); }

bool Session::covered() const { return counts_->features_covered == reachable_features().size(); }

void Session::pass(const Game& game) {
  if (game.start) show_capacities(*game.start);
  if (shows_features_ || !(covered() || exact_ || next_history_)) {
    const std::vector<FeatureId> features = observe(game);
    for (const FeatureId id : features) {
      if (shows_features_) feature_counters[id] = 1;
      if (coverage_.lacks(id) && !counts_->features[id].exchange(true)) ++counts_->features_covered;
    }
    coverage_.add(features);
  }
  pass();
}

void Session::pass() {
  if (!end_.passed() && !(turn_ && turn_->passed())) return;
  if (turn_) done_.new_ms = static_cast<std::uint64_t>(1000 * since_turn_began_.seconds());
  std::string line = "\n" + std::string(sign_off);
  for (const std::uint64_t count :
       {done_.replayed, done_.skipped, done_.new_inputs, done_.commands, done_.new_ms})
    line += std::to_string(count) + ' ';
  std::fputs((line + '\n').c_str(), stderr);
  alarm(0);
  exit_unless_leaking();
}

void Session::begin_turn() {
  if (turn_) return;
  turn_.emplace(number_in(fuzz_variable::turn));
  since_turn_began_ = {};
}

Game Session::next_game(std::string_view bytes, std::size_t most, Rng& rng, Opening opening) {
  // Fresh games catch more than changed ones. The rest keep code coverage in play, for engines with many
  // branches.
  constexpr int fresh_percent = 70;
  if (next_history_) return long_history((*next_history_)++, most / 2, rng);
  const Wishes wishes{rigour_.material, covered() ? nullptr : &coverage_};
  if (rng.chance(fresh_percent)) return fresh_game(rng, opening, wishes);
  return mutate(decode_game(bytes, opening), rng, wishes);
}

std::size_t Session::mutate_game(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed,
                                 Opening opening) {
  begin_turn();
  Rng rng(seed);
  return encode_game(next_game(as_text(data, size), most, rng, opening), opening)
      .copy(reinterpret_cast<char*>(data), most);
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
