#include "driver.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "adapter/server/leaks.hpp"
#include "fuzzer_link/hand_over.hpp"
#include "games/generate/mutator.hpp"

namespace duckchess::fuzz {

Driver::Driver() : by_hand_(std::getenv(channel_variable) == nullptr) {
  if (by_hand_) {
    channel_.emplace(TargetSettings{.material = material_from_environment()}, room_for_inputs);
  } else {
    channel_.emplace(std::getenv(channel_variable));
  }
  settings_ = (*channel_)->settings;
  abilities_ = settings_.omissions.taken_from(abilities_);
}

bool Driver::begin(std::string_view bytes, const Game& game) {
  TargetCounts& counts = (*channel_)->counts;
  if (!since_first_mutation_ && !bytes.empty() && since_start_.seconds() > settings_.load_seconds) {
    ++counts.skipped;
    return false;
  }
  if (!allows(settings_.material, game) || !settings_.omissions.allow(game)) return false;
  // A run ends when its room is full, so that all that it was asked can be asked again.
  if (!channel_->remember(bytes) && settings_.job != TargetSettings::Job::measure) {
    if (!by_hand_) finish();
    (*channel_)->used = 0;
    channel_->remember(bytes);
  }
  if (!since_first_mutation_ && !bytes.empty()) ++counts.replayed;
  counts.commands += game.commands.size();
  return true;
}

void Driver::fail(const Failure& failure, Opening opening) {
  alarm(0);  // libFuzzer would take a slow shrink for a hang.
  activity()->rest();
  (*channel_)->state = Channel::State::disagreed;
  const std::string report =
      by_hand_ ? hand_over(failure, asked_scripts_of(channel_->inputs(), opening, abilities(), rigour()))
               : plain_account(failure);
  std::fputs(("\n" + report + "\n").c_str(), stderr);
  if (by_hand_) std::abort();  // So that the fuzzer keeps the input.
  _exit(1);
}

void Driver::pass() {
  activity()->rest();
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
  Game game = next_game(as_text(data, size), opening, rng, settings_.material);
  game = without(settings_.omissions.kinds, std::move(game), rng);
  return encode_game(game, opening).copy(reinterpret_cast<char*>(data), most);
}

Driver& driver() {
  static Driver instance;
  return instance;
}

}  // namespace duckchess::fuzz
