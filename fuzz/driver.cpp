#include "driver.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "games/coverage/observe.hpp"
#include "games/coverage/reachable.hpp"
#include "games/generate/histories.hpp"
#include "games/generate/mutator.hpp"
#include "run/channel/hand_over.hpp"
#include "run/channel/script_server.hpp"

// libFuzzer's own mutations. Other fuzzing engines may not have it.
extern "C" [[gnu::weak]] std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

// It comes before libFuzzer's own signal handlers, so a server's crash is left to the sanitizers.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  duckchess::fuzz::driver();
  return 0;
}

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

void show_capacities(const Position& position) {
  const auto show = [](std::size_t which, std::size_t amount) {
    capacity_counters[which][std::min<std::size_t>(amount, 127)] = 1;
  };
  show(0, Board(position).threats().size());
  show(1, static_cast<std::size_t>(Board(position).occupied().size()));
  show(2, Board(position).move_count() / 8);
  show(3, Board(with_turn_passed(position)).move_count() / 8);
}

void leak_on_purpose() {
  static void* volatile lost = nullptr;
  for (int i = 0; i < 10; ++i) lost = std::malloc(64);  // The last may still be in a register.
  static_cast<void>(lost);
}

}  // namespace

Driver::Driver() : by_hand_(std::getenv(channel_variable) == nullptr) {
  if (by_hand_)
    channel_.emplace(TargetSettings{.material = material_from_environment()}, room_for_inputs, false);
  if (!by_hand_) channel_.emplace(std::getenv(channel_variable));
  settings_ = (*channel_)->settings;
  if (settings_.job == TargetSettings::Job::serve) serve_scripts(*channel_, subjects_);
  if (settings_.job == TargetSettings::Job::leak) leak_on_purpose(), finish();
  for (const FeatureId id : reachable_features()) {
    if ((*channel_)->features[id]) coverage_.add(std::array{id});
  }
}

bool Driver::begin(std::string_view bytes, const Game& game) {
  TargetCounts& counts = (*channel_)->counts;
  if (!since_first_mutation_ && !bytes.empty() && since_start_.seconds() > settings_.load_seconds)
    return ++counts.skipped, false;
  if (!allows(settings_.material, game)) return false;
  // A run ends when its room is full, so that all that it was asked can be asked again.
  if (!channel_->remember(bytes) && settings_.job != TargetSettings::Job::measure) {
    if (!by_hand_) finish();
    (*channel_)->used = 0;
    channel_->remember(bytes);
  }
  if (!since_first_mutation_ && !bytes.empty()) ++counts.replayed;
  counts.commands += game.commands.size();
  activity()->begin_request(Ask::position);
  return true;
}

void Driver::fail(const Failure& failure, std::optional<Opening> opening) {
  alarm(0);  // libFuzzer would take a slow shrink for a hang.
  activity()->stop_asking();
  (*channel_)->state = Channel::State::disagreed;
  const std::string report =
      by_hand_ && opening
          ? hand_over(failure, asked_scripts_of(channel_->inputs(), *opening, abilities(), rigour()))
          : plain_account(failure);
  std::fputs(("\n" + report + "\n").c_str(), stderr);
  if (by_hand_) std::abort();  // So that the fuzzer keeps the input.
  _exit(1);
}

void Driver::pass(const Game& game) {
  activity()->stop_asking();
  const bool measures = settings_.job == TargetSettings::Job::measure;
  if (game.start) show_capacities(*game.start);
  if (measures || (settings_.job == TargetSettings::Job::fuzz && !coverage_.complete())) {
    const std::vector<FeatureId> features = observe(game);
    for (const FeatureId id : features) {
      if (measures) feature_counters[id] = 1;
      (*channel_)->features[id] = true;
    }
    coverage_.add(features);
  }
  if (!since_first_mutation_) return;
  ++(*channel_)->counts.new_inputs;
  (*channel_)->counts.new_ms = static_cast<std::uint64_t>(1000 * since_first_mutation_->seconds());
  if (since_first_mutation_->seconds() > settings_.seconds) finish();
}

/// libFuzzer stops looking for leaks after each input if too many look suspicious, and _exit() skips the
/// usual last look.
void Driver::finish() {
  exit_if_leaking();
  (*channel_)->state = Channel::State::finished;
  _exit(0);
}

std::size_t Driver::mutate_game(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed,
                                Opening opening) {
  if (!since_first_mutation_) since_first_mutation_.emplace();
  Rng rng(seed);
  const GameConstraints constraints{settings_.material, coverage_.complete() ? nullptr : &coverage_};
  const Game game = settings_.job == TargetSettings::Job::long_histories
                        ? long_history(settings_.first_history++, most / 2, rng)
                        : next_game(as_text(data, size), opening, rng, constraints);
  return encode_game(game, opening).copy(reinterpret_cast<char*>(data), most);
}

std::size_t Driver::mutate_text(std::uint8_t* data, std::size_t size, std::size_t most) {
  if (!since_first_mutation_) since_first_mutation_.emplace();
  return LLVMFuzzerMutate != nullptr ? LLVMFuzzerMutate(data, size, most) : size;
}

Driver& driver() {
  static Driver instance;
  return instance;
}

}  // namespace duckchess::fuzz
