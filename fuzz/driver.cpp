#include "driver.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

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

void Driver::pass() {
  activity()->stop_asking();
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
  const Game game = settings_.job == TargetSettings::Job::long_histories
                        ? long_history(settings_.first_history++, most / 2, rng)
                        : next_game(as_text(data, size), opening, rng, settings_.material);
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
