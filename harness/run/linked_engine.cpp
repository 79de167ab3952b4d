#include "linked_engine.hpp"

#include <unistd.h>

#include "crash_report.hpp"
#include "protocol/wire.hpp"
#include "run/channel/script_server.hpp"
#include "run/os/error_log.hpp"

namespace duckchess {
namespace {

constexpr double usual_linked_patience = 2;

}  // namespace

Coprocess::Listener activity_listener(const Channel& channel, double patience) {
  static constexpr double patience_at_rest = 30;  // For starting, reading a corpus and looking for leaks.
  const auto hear = [&channel,
                     requests = channel->activity.requests.load()](std::string_view /*output*/) mutable {
    if (channel->state == Channel::State::waiting) return Coprocess::Heard::enough;
    return std::exchange(requests, channel->activity.requests) != requests ? Coprocess::Heard::something
                                                                           : Coprocess::Heard::nothing;
  };
  return {hear, [&channel, patience] {
            return channel->activity.asking ? patience * channel->activity.effort()
                                            : std::max(patience, patience_at_rest);
          }};
}

class LinkedEngine::Server final : public Process {
 public:
  Server(const LinkedEngine& engine, const RunSettings& settings)
      : engine_(engine),
        settings_(settings),
        channel_({.job = TargetSettings::Job::serve}, room, settings.variant != Variant::usual) {
    if (settings.variant == Variant::usual) {
      process_.emplace([&] { serve_scripts(channel_, engine.subjects_); });
      return;
    }
    const bool sanitized = settings.variant == Variant::sanitized;
    const Launch launch = target_launch(engine.installation_, FuzzTarget::game,
                                        sanitized ? Flavour::sanitized : Flavour::fast, channel_,
                                        {.symbols = settings.purpose != RunSettings::Purpose::chase,
                                         .whole_stacks = settings.purpose == RunSettings::Purpose::stack &&
                                                         settings.chased == Symptom::leak});
    process_.emplace(settings.variant == Variant::valgrind ? under_valgrind(launch) : launch);
  }

  Run ask(const Script& script, const Deadline& deadline) override {
    Judge judge(script, engine_.facts_.names, judging_for(settings_, deadline));
    if (judge.done() && !script.empty()) return judge.take();
    const std::string bytes = to_wire(script);
    to_send_ = to_wire(bytes.size()) + bytes;
    const auto read = [&](char* into, std::size_t size) { receive(into, size, deadline); };
    WireWalker<decltype(read)> replies{read};
    bool whole = false;
    try {
      for (Reply reply; !judge.done(); judge.hear(reply)) replies.walk(reply);
      if (!judge.failed()) replies.walk(whole);
    } catch (const Silent&) {
      // The command has the same code, and has started, so this is the fault of Valgrind or of a sanitizer's
      // runtime.
      if (exit_->ending == Ending::exited && channel_->activity.requests == 0) {
        failure_at_end(engine_.facts_.names.back(), *exit_, 0);
        if (!sanitizer_finding(exit_->errors))
          throw Error(
              quoting(Note({"the fuzz target could not be started. If Valgrind cannot read its debugging "
                            "information, build with -gdwarf-4",
                            "模糊测试目标无法启动。如果是 Valgrind 读不懂它的调试信息，请用 -gdwarf-4 编译"}),
                      excerpt_of_errors(exit_->errors)));
      }
      if (exit_->ending != Ending::cancelled)
        judge.hear_ending(failure_at_end(engine_.facts_.names.back(), *exit_, patience()));
    }
    Run run = judge.take();
    for (Failure& failure : run.failures) failure.variant = settings_.variant;
    return run;
  }

 private:
  struct Silent {};  // Thrown when no more will come.

  static constexpr std::size_t room = std::size_t{256} << 10;

  double patience() const {
    constexpr double for_a_hang = 0.1;  // Shrinking waits this long for each candidate that fails.
    constexpr double for_others = 0.5;
    constexpr double valgrind_slowness = 30;
    const double limit = engine_.patience();
    const double hurried = settings_.chases(Symptom::timeout)
                               ? for_a_hang
                               : (settings_.purpose == RunSettings::Purpose::chase ? for_others : limit);
    const double wanted = std::min(
        limit, std::max(hurried * limit / usual_linked_patience, hurried) + 3 * engine_.start_seconds_);
    return (settings_.variant == Variant::valgrind ? valgrind_slowness : 1) * wanted;
  }

  void receive(char* into, std::size_t size, const Deadline& deadline) {
    while (size > 0) {
      if (unread_.empty()) wait_for_more(deadline);
      const std::size_t copied = unread_.copy(into, size);
      unread_.remove_prefix(copied);
      into += copied;
      size -= copied;
    }
  }

  void wait_for_more(const Deadline& deadline) {
    if (!exit_ && deadline.passed()) exit_ = {.ending = Ending::cancelled};
    if (exit_) throw Silent{};
    channel_->used = 0;
    channel_->state = Channel::State::working;
    Coprocess::Listener listener = activity_listener(channel_, patience());
    listener.wants_stack = settings_.purpose == RunSettings::Purpose::stack;
    exit_ = process_->exchange(std::exchange(to_send_, "+"), listener, deadline);
    unread_ = {channel_.room().data(), std::min(channel_->used, room)};
  }

  const LinkedEngine& engine_;
  RunSettings settings_;
  Channel channel_;
  std::optional<Coprocess> process_;
  std::string to_send_;
  std::string_view unread_;
  std::optional<Exit> exit_;
};

LinkedEngine::LinkedEngine(const Installation& installation, std::vector<Subject> subjects,
                           const Options& options)
    : UnderTest(usual_linked_patience, options.patience),
      installation_(installation),
      subjects_(std::move(subjects)) {
  if (subjects_.empty())
    throw Error(
        {"subjects_under_test() gives nothing to test", "subjects_under_test() 没有给出任何测试对象"});
  facts_.guides_fuzzing = true;
  if (has_fuzzers(installation)) facts_.variants.push_back(Variant::sanitized);
  if (options.valgrind) facts_.variants.push_back(Variant::valgrind);
  if (has_fuzzers(installation)) facts_.with_stacks = {Variant::sanitized, Variant::instrumented};
  if (const fs::path debug = installation.fuzzers / (installation.name + "-debug"); fs::exists(debug))
    facts_.debugger = {"gdb", "-q", "-ex", "run", "--args", debug};
  facts_.why_no_stack =
      Note({"there is no stack, because {0} was built without its fuzz targets or they did not fail",
            "没有调用栈：{0} 编译时没有带模糊测试目标，或者在那里没有出错"},
           installation.name);
  facts_.abilities = {asks_for(subjects_)};
  for (const RequestKind& kind : request_kinds()) {
    if (facts_.abilities.own.has(kind.ask) || has_stand_in(kind.ask)) facts_.known.add(kind.ask);
  }
  for (const Subject& subject : subjects_) {
    facts_.names.push_back(subject.name);
    facts_.described.push_back({subject.name, {subject.members.begin(), subject.members.end()}});
  }
  // A constructor that crashes or hangs is left for the first game to show.
  const Stopwatch watch;
  const auto construct = [&] {
    for (const Subject& subject : subjects_) subject.start({});
  };
  if (Coprocess(construct).finish(patience()).succeeded()) start_seconds_ = watch.seconds();
}

std::unique_ptr<Process> LinkedEngine::start(const RunSettings& settings) {
  require_resources(facts_.names.back(), engine_needs);
  ran_sanitized_ = ran_sanitized_ || (settings.variant == Variant::sanitized &&
                                      settings.purpose == RunSettings::Purpose::verdict);
  return std::make_unique<Server>(*this, settings);
}

std::vector<std::string> LinkedEngine::command_line(std::vector<std::string> words,
                                                    const Failure& failure) const {
  if (words[0] == "perft") words.insert(words.end(), {"--impl", failure.subject});
  if (words[0] != "perft" && failure.variant == Variant::valgrind) words.emplace_back("--valgrind");
  words.insert(words.begin(), installation_.command);
  add_time_limit(words);
  return words;
}

std::vector<Note> LinkedEngine::take_notes() {
  if (!std::exchange(ran_sanitized_, false) || sees_leaks(installation_)) return {};
  return {Note(phrase::leaks_not_seen)};
}

}  // namespace duckchess
