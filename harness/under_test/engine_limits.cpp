#include "engine_limits.hpp"

#include <cmath>

#include "crash_report.hpp"
#include "support/system/process.hpp"

namespace duckchess {
namespace {

constexpr std::size_t usual_megabytes = 2048;

/// How many times as much a build may take as the one that is shipped.
struct BuildCost {
  double time;
  std::size_t memory;
};

BuildCost cost_of(Variant variant) {
  if (variant == Variant::sanitized) return {3, 3};
  if (variant == Variant::valgrind) return {30, 3};
  if (variant == Variant::threads) return {10, 10};
  return {1, 1};
}

}  // namespace

EngineLimits::EngineLimits(double usual_seconds, const Chosen& chosen)
    : usual_seconds_(usual_seconds), seconds_(usual_seconds), chosen_(chosen) {
  for (std::atomic<double>& seconds : first_uses_) seconds = -1;
}

void EngineLimits::be_patient(double seconds) { seconds_ = std::max(seconds_, std::ceil(seconds)); }

double EngineLimits::seconds_for(Ask ask, bool is_first, const RunSettings& settings) const {
  constexpr double to_start = 0.5;
  const double first_use = first_uses_.at(static_cast<std::size_t>(ask));
  const double measured = 10 * std::max(first_use, 0.0);
  double allowed = seconds();
  if (settings.chases(Symptom::timeout) || hangs_.at(static_cast<std::size_t>(ask))) {
    // Shrinking waits this long for each candidate that hangs. Its result is confirmed at the whole limit.
    allowed = std::min(allowed, std::max(0.1, allowed / 20) + measured);
  } else if (settings.purpose == RunSettings::Purpose::stack || (is_first && first_use < 0)) {
    allowed *= 5;  // Whole stacks make every allocation slow, and a first use may fill tables.
  }
  if (is_first) allowed += measured + (ask == Ask::position ? to_start : 0);
  return cost_of(settings.variant).time * allowed;
}

void EngineLimits::note_first_use(Ask ask, double seconds) {
  std::atomic<double>& longest = first_uses_.at(static_cast<std::size_t>(ask));
  for (double known = longest; known < seconds && !longest.compare_exchange_weak(known, seconds);) {
  }
}

double EngineLimits::start_seconds() const {
  double longest = 0;
  for (const double seconds : first_uses_) longest = std::max(longest, seconds);
  return longest;
}

/// A copy also holds its tool's own memory, much of which grows with the engine's.
std::size_t EngineLimits::megabytes(Variant variant) const {
  constexpr std::size_t for_the_tool = 1024;
  const std::size_t limit = chosen_.megabytes.value_or(usual_megabytes);
  if (variant == Variant::usual) return limit;
  return limit * cost_of(variant).memory + for_the_tool;
}

Coprocess::Listener EngineLimits::listener(const RunSettings& settings) const {
  return {.hear = {},
          .patience = {},
          .wants_stack = settings.purpose != RunSettings::Purpose::chase,
          .memory_bytes = megabytes(settings.variant) << 20};
}

Coprocess::Listener EngineLimits::listener(const Activity& activity, const RunSettings& settings) {
  constexpr double at_rest = 30;  // For reading a corpus, and looking for leaks.
  // A stray write may have left any byte there.
  const auto latest = [&activity] { return std::min(activity.latest.load(), Ask::act); };
  Coprocess::Listener listening = listener(settings);
  listening.hear = [=, this, &activity, requests = activity.requests.load(),
                    answered = activity.answered.load(), waited_for = latest(),
                    silence = Stopwatch()](std::string_view /*output*/) mutable {
    const Asks before = std::exchange(answered, activity.answered);
    for (const RequestKind& kind : request_kinds()) {
      if (answered.has(kind.ask) && !before.has(kind.ask))
        note_first_use(kind.ask, kind.ask == waited_for ? silence.seconds() : 0);
    }
    if (std::exchange(requests, activity.requests) == requests) return Coprocess::Heard::nothing;
    // The time until the first request is part of the first `position`.
    if (std::exchange(waited_for, latest()) != Ask::position || requests > 1) silence = {};
    return Coprocess::Heard::something;
  };
  listening.patience = [=, this, &activity, &settings] {
    if (activity.resting) return std::max(at_rest, seconds_for(Ask::position, true, settings));
    return seconds_for(latest(), !activity.answered.load().has(latest()), settings) * activity.effort();
  };
  return listening;
}

Failure EngineLimits::failure_at_end(const std::string& name, const Exit& exit, Variant variant) const {
  if (exit.ending == Ending::exited && killed_from_outside(exit.status))
    throw Error({"{0} was killed from outside, so its work was not done", "{0} 被外部终止，没有完成工作"},
                name);
  if (variant == Variant::valgrind && exit.errors.find("unhandled instruction bytes") != std::string::npos)
    throw Error({"Valgrind cannot run one of the instructions of {0}, such as those of AVX-512",
                 "Valgrind 无法运行 {0} 的某条指令，比如 AVX-512 的指令"},
                name);
  Failure failure = failure_of(exit);
  failure.subject = name;
  if (exit.ending == Ending::memory_limit)
    failure.details.push_back(Note({"it used more than {0} MB; --memory-limit allows more",
                                    "它用了超过 {0} MB 的内存；可用 --memory-limit 放宽"},
                                   megabytes(variant)));
  if (failure.symptom != Symptom::timeout) return failure;
  failure.details.push_back(
      Note({"the limit for one reply was {0} s", "每条回复的时限是 {0} 秒"}, seconds()));
  if (exit.waited_seconds > seconds() + 1)
    failure.details.push_back(Note({"it was given {0} s for this one; --time-limit allows more",
                                    "这一条给了它 {0} 秒；可用 --time-limit 放宽"},
                                   std::round(exit.waited_seconds)));
  return failure;
}

void EngineLimits::add_flags(std::vector<std::string>& words) const {
  if (seconds() != usual_seconds_) words.push_back("--time-limit=" + decimal(seconds()));
  if (chosen_.megabytes) words.push_back("--memory-limit=" + std::to_string(*chosen_.megabytes));
}

}  // namespace duckchess
