#include "piped_engine.hpp"

#include "crash_report.hpp"
#include "protocol/unicode.hpp"
#include "run/os/coprocess.hpp"
#include "run/os/process.hpp"

namespace duckchess {
namespace {

constexpr double usual_piped_patience = 5;

}  // namespace

class PipedEngine::Conversation final : public Process {
 public:
  Conversation(const PipedEngine& engine, const RunSettings& settings)
      : engine_(engine), settings_(settings), process_(engine.launch_) {}

  /// Sends the lines, and gives `hear` each one that comes back, until it returns false.
  std::optional<Exit> exchange(std::string_view lines, const std::function<bool(std::string_view)>& hear,
                               const std::function<double()>& patience, const Deadline& deadline) {
    constexpr std::size_t longest_reply = std::size_t{1} << 20;
    const auto take_lines = [&](std::string_view output) {
      unread_ += output;
      if (unread_.size() > longest_reply) unread_ += '\n';
      std::string_view whole(unread_.data(), unread_.rfind('\n') + 1);
      auto heard = whole.empty() ? Coprocess::Heard::nothing : Coprocess::Heard::something;
      const std::size_t size = whole.size();
      while (!whole.empty() && heard != Coprocess::Heard::enough) {
        started_ = true;
        if (!hear(take_line(whole))) heard = Coprocess::Heard::enough;
      }
      unread_.erase(0, size - whole.size());
      return heard;
    };
    return process_.exchange(lines, {take_lines, patience}, deadline);
  }

  bool has_unread() const { return !unread_.empty(); }

  Run ask(const Script& script, const Deadline& deadline) override {
    Judge judge(script, engine_.facts_.names, judging_for(settings_, deadline));
    std::size_t awaited = 0;
    const auto hear = [&](std::string_view line) {
      judge.hear(parse_reply(judge.awaited().ask, line));
      return --awaited > 0 && !judge.done();
    };
    const auto patience_now = [&] {
      return patience(judge.awaited().ask) + (started_ ? 0 : 3 * engine_.start_seconds_);
    };
    bool placed = true;
    for (Place next; !judge.done() && !deadline.passed();) {
      const std::string lines = next_lines(script, next, awaited);
      if (!judge.failed()) placed = awaited == 1;
      const std::optional<Exit> exit = exchange(lines, hear, patience_now, deadline);
      if (!exit) continue;
      if (exit->ending != Ending::cancelled)
        judge.hear_ending(failure_at_end(engine_.facts_.names[0], *exit, patience(judge.awaited().ask)));
      break;
    }
    Run run = judge.take();
    run.placed = placed || run.failures.empty() || run.failures[0].symptom < Symptom::crash;
    return run;
  }

 private:
  double patience(Ask ask) const {
    constexpr double least_for_a_hang = 0.15;  // Shrinking waits this long for each candidate that fails.
    constexpr double least_for_others = 1;
    const double limit = engine_.patience();
    if (settings_.purpose != RunSettings::Purpose::chase) return limit;
    const double least = settings_.chases(Symptom::timeout) ? least_for_a_hang : least_for_others;
    return std::min(limit, std::max({least, 10 * seconds_for(ask), ask == Ask::perft ? limit / 4 : 0}));
  }

  double seconds_for(Ask ask) const { return engine_.seconds_for_.at(ask); }

  /// An engine may hold its replies back until it has answered all that has arrived, and lose them if it
  /// crashes. So requests go a few at a time: as many as should take a tenth of its limit. A count goes
  /// alone, as it may take any time, and so does each request in the last game, or in a few short ones, while
  /// a crash, a hang or a stray line is being placed.
  std::string next_lines(const Script& script, Place& next, std::size_t& count) const {
    constexpr std::size_t few_games = 100;
    constexpr std::size_t few_requests = 10;
    const bool placing = settings_.chased >= Symptom::crash;
    std::string lines;
    count = 0;
    for (double seconds = 0; next.game < script.size();) {
      const GameScript& game = script[next.game];
      const Request request = game.requests[next.request];
      const bool alone = request.ask == Ask::perft ||
                         (placing && (next.game + 1 == script.size() ||
                                      (script.size() <= few_games && game.requests.size() <= few_requests)));
      seconds += seconds_for(request.ask);
      if (count > 0 && (alone || seconds > patience(request.ask) / 10)) break;
      lines.append(request_line(request, game.start)) += '\n';
      ++count;
      next = next.request + 1 < game.requests.size() ? Place{next.game, next.request + 1}
                                                     : Place{next.game + 1, 0};
      if (alone) break;
    }
    return lines;
  }

  const PipedEngine& engine_;
  RunSettings settings_;
  Coprocess process_;
  std::string unread_;
  bool started_ = false;
};

PipedEngine::PipedEngine(std::string harness, const std::string& command, Launch launch,
                         std::optional<double> patience, const Deadline& deadline)
    : UnderTest(usual_piped_patience, patience), harness_(std::move(harness)), launch_(std::move(launch)) {
  facts_ = {.names = {command}, .described = {{command, {}}}};
  require_resources(command, engine_needs);
  find_what_it_knows(deadline);
  facts_.abilities = {facts_.known, true};
  if (!facts_.known.has(Ask::position) || !(facts_.known.has(Ask::play) || facts_.known.has(Ask::moves)))
    throw Error({"{0} must know `position FEN`, and `play` or `moves`, but replies \"?\"",
                 "{0} 必须支持 `position FEN`，以及 `play` 或 `moves`，但它回复了“?”"},
                command);
}

void PipedEngine::greet(Conversation& conversation, const Deadline& deadline) {
  constexpr double start_up = 4;  // Times its usual patience, for a virtual machine or a build tool.
  const Stopwatch watch;
  std::string reply;
  const std::optional<Exit> exit = conversation.exchange(
      "position start\n", [&](std::string_view line) { return reply = line, false; },
      [&] { return (deadline.passed() ? 1 : start_up) * patience(); }, {});
  start_seconds_ = std::max(start_seconds_, watch.seconds());
  if (!exit && reply == "ok") return;
  if (interrupted())
    throw Error({"interrupted before {0} was run", "还没运行 {0} 就被中断了"}, facts_.names[0]);
  const Note what =
      !exit ? Note({"its reply is \"{0}\"", "它回复的是“{0}”"}, printable(reply, 100))
      : exit->ending == Ending::exited
          ? Note({"it ends with {0}", "它以 {0} 结束了"}, describe_status(exit->status))
          : Note({"it gives no reply; does it flush its output?", "它没有回复；是不是没有刷新输出？"});
  throw Error(quoting(Note({"{0} must reply \"ok\" to \"position start\", but {1}",
                            "{0} 必须对“position start”回复“ok”，但{1}"},
                           facts_.names[0], what),
                      exit ? excerpt_of_errors(exit->errors) : ""));
}

/// Only "?" says that it does not know a request. That takes no time, so there is no need to wait for a hang.
void PipedEngine::find_what_it_knows(const Deadline& deadline) {
  double wait = 0.5;
  std::optional<Conversation> conversation;
  Script asked;
  for (const RequestKind& kind : request_kinds()) {
    if (kind.probe.empty() || (kind.ask == Ask::undo && !facts_.known.has(Ask::play))) continue;
    if (!conversation) {
      greet(conversation.emplace(*this, RunSettings{}), deadline);
      asked = Script(1);
    }
    asked = parse_script(format_script(asked).append(kind.probe));
    const Stopwatch watch;
    bool known = true;
    auto lines = 1 + std::ranges::count(kind.probe, '\n');
    const std::optional<Exit> exit = conversation->exchange(
        std::string(kind.probe) + '\n',
        [&](std::string_view line) {
          const std::vector<Request>& requests = asked.back().requests;
          const Reply reply = parse_reply(requests[requests.size() - lines].ask, line);
          // A request is not known to be known if one that prepares for it goes wrong.
          known = --lines == 0 ? line != "?" : !std::holds_alternative<std::string>(reply);
          return known && lines > 0;
        },
        [&] { return std::min(patience(), wait + start_seconds_); }, {});
    known = known && lines <= 1;
    seconds_for_[kind.ask] = exit ? 0 : watch.seconds();
    if (known) facts_.known.add(kind.ask);
    if (known) facts_.described[0].members.emplace_back(kind.word);
    if (exit && exit->ending == Ending::exited)
      facts_.failed_when_met = {{failure_at_end(facts_.names[0], *exit, 0)}, AskedScripts::of(asked), false};
    if (exit) wait /= 2;
    if (exit || lines > 0 || conversation->has_unread()) conversation.reset();
  }
}

std::unique_ptr<Process> PipedEngine::start(const RunSettings& settings) {
  return std::make_unique<Conversation>(*this, settings);
}

std::vector<std::string> PipedEngine::command_line(std::vector<std::string> words,
                                                   const Failure& /*failure*/) const {
  words.insert(words.begin(), harness_);
  words.insert(words.end(), {"--engine", facts_.names[0]});
  add_time_limit(words);
  return words;
}

}  // namespace duckchess
