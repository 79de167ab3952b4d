#include "piped_engine.hpp"

#include "adapter/requests/statement_text.hpp"
#include "duckchess/text.hpp"
#include "games/generate/positions.hpp"
#include "support/system/coprocess.hpp"
#include "support/system/error_log.hpp"
#include "support/system/process.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

constexpr double usual_piped_seconds = 5;

SeenFailure unplaced(Failure failure, const Script& asked) {
  failure.is_placed = false;
  return {failure, AskedScripts::of(asked)};
}

}  // namespace

class PipedEngine::ThroughLines final : public Conversation {
 public:
  ThroughLines(PipedEngine& engine, const RunSettings& settings)
      : engine_(engine), settings_(settings), process_(engine.launch_) {}

  /// Sends the lines, and gives `hear` each one that comes back, until it returns false.
  std::optional<Exit> send(std::string_view lines, const std::function<bool(std::string_view)>& hear,
                           const std::function<double()>& patience, const Deadline& deadline) {
    constexpr std::size_t longest_reply = std::size_t{1} << 20;
    const auto take_lines = [&](std::string_view output) {
      unread_ += output;
      if (unread_.size() > longest_reply) unread_ += '\n';
      std::string_view whole(unread_.data(), unread_.rfind('\n') + 1);
      auto heard = whole.empty() ? Coprocess::Heard::nothing : Coprocess::Heard::something;
      const std::size_t size = whole.size();
      while (!whole.empty() && heard != Coprocess::Heard::enough) {
        if (!hear(take_line(whole))) heard = Coprocess::Heard::enough;
      }
      unread_.erase(0, size - whole.size());
      return heard;
    };
    Coprocess::Listener listener = engine_.limits_.listener(settings_);
    listener.hear = take_lines;
    listener.patience = patience;
    listener.wants_stack = false;
    return process_.exchange(lines, listener, deadline);
  }

  bool has_unread() const { return !unread_.empty(); }

  Outcome exchange(const Script& script, bool /*is_last*/, Judge& judge, const Deadline& deadline) override {
    std::size_t awaited = 0;
    Stopwatch silence;
    const auto hear = [&](std::string_view line) {
      const Ask ask = judge.awaited().ask;
      const double seconds = std::exchange(silence, {}).seconds();
      if (!answered_.has(ask)) engine_.limits_.note_first_use(ask, seconds);
      answered_.add(ask);
      judge.hear(parse_reply(ask, line));
      return --awaited > 0 && !judge.done();
    };
    const auto patience = [&] {
      const Ask ask = judge.awaited().ask;
      return engine_.limits_.seconds_for(ask, !answered_.has(ask), settings_) * effort_of(judge.awaited());
    };
    Outcome outcome;
    for (Place next; !judge.done() && !deadline.passed() && !outcome.exit;) {
      const std::string lines = next_lines(script, next, awaited);
      if (!judge.failed()) outcome.is_placed = awaited == 1;
      silence = {};
      outcome.exit = send(lines, hear, patience, deadline);
    }
    is_idle_ = !outcome.exit && awaited == 0 && unread_.empty();
    return outcome;
  }

  bool is_idle() const override { return is_idle_; }

 private:
  double seconds_for(Ask ask) const { return engine_.seconds_for_.at(ask); }

  /// A count or an action may take any time. A crash, a hang or a stray line that is being chased must be
  /// placed, and is most likely in the last game.
  bool goes_alone(const Script& script, Place place) const {
    const Ask ask = script[place.game].requests[place.request].ask;
    if (ask == Ask::perft || ask == Ask::act) return true;
    const std::optional<Place>& from = settings_.one_at_a_time_from;
    if (from && place >= *from) return true;
    return is_of_the_process(settings_.chased) && place.game + 1 == script.size();
  }

  /// An engine may hold its replies back until it has answered all that has arrived, and lose them if it
  /// crashes. So requests go a few at a time: as many as should take a tenth of its limit.
  std::string next_lines(const Script& script, Place& next, std::size_t& count) const {
    std::string lines;
    count = 0;
    for (double seconds = 0; next.game < script.size();) {
      const GameScript& game = script[next.game];
      const Request request = game.requests[next.request];
      const bool alone = goes_alone(script, next);
      seconds += seconds_for(request.ask);
      if (count > 0 && (alone || seconds > engine_.limits_.seconds_for(request.ask, false, settings_) / 10))
        break;
      lines.append(request_line(request, game.start)) += '\n';
      ++count;
      next = next.request + 1 < game.requests.size() ? Place{next.game, next.request + 1}
                                                     : Place{next.game + 1, 0};
      if (alone) break;
    }
    return lines;
  }

  PipedEngine& engine_;
  RunSettings settings_;
  Coprocess process_;
  std::string unread_;
  Asks answered_;
  bool is_idle_ = true;
};

PipedEngine::PipedEngine(std::string harness, const std::string& command, Launch launch,
                         const EngineLimits::Chosen& limits, const Deadline& deadline)
    : EngineUnderTest(std::move(harness), usual_piped_seconds, limits), launch_(std::move(launch)) {
  facts_ = {.names = {command}, .members = {{}}};
  require_resources(command, engine_needs);
  find_what_it_knows(deadline);
  facts_.abilities.own = facts_.known;
  facts_.abilities.slow = true;
  if (!facts_.known.has(Ask::position) || !(facts_.known.has(Ask::play) || facts_.known.has(Ask::moves)))
    throw Error({"{0} must know `position FEN`, and `play` or `moves`, but replies \"?\"",
                 "{0} 必须支持 `position FEN`，以及 `play` 或 `moves`，但它回复了“?”"},
                command);
}

void PipedEngine::greet(ThroughLines& conversation, const Deadline& deadline) {
  const Stopwatch watch;
  std::string reply;
  const auto hear = [&](std::string_view line) {
    reply = line;
    return false;
  };
  const auto patience = [&] {
    return deadline.passed() ? limits_.seconds() : limits_.seconds_for(Ask::position, true, {});
  };
  const std::optional<Exit> exit = conversation.send("position start\n", hear, patience, {});
  if (!exit && reply == "ok") {
    limits_.note_first_use(Ask::position, watch.seconds());
    return;
  }
  if (interrupted())
    throw Error({"interrupted before {0} was run", "还没运行 {0} 就被中断了"}, facts_.names[0]);

  const auto what_it_does = [&] {
    if (!exit) return Note({"its reply is \"{0}\"", "它回复的是“{0}”"}, printable(reply, 100));
    if (exit->ending == Ending::exited)
      return Note({"it ends with {0}", "它以 {0} 结束了"}, describe_status(exit->status));
    if (exit->ending == Ending::memory_limit)
      return limits_.failure_at_end(facts_.names[0], *exit, Variant::usual).details.back();
    if (exit->closed_output) return Note({"it closes its output", "它关闭了自己的输出"});
    return Note({"it gives no reply; does it flush its output?", "它没有回复；是不是没有刷新输出？"});
  };
  throw Error(quoting(Note({"{0} must reply \"ok\" to \"position start\", but {1}",
                            "{0} 必须对“position start”回复“ok”，但{1}"},
                           facts_.names[0], what_it_does()),
                      exit ? excerpt_of_errors(exit->errors) : ""));
}

struct PipedEngine::Probing {
  const Deadline& deadline;
  double wait = 0.5;
  Rng rng{0};
  std::optional<ThroughLines> conversation{};
  Script asked{};  ///< Of that conversation.
};

/// Only "?" says that it does not know a request. That takes no time, so there is no need to wait for a hang.
bool PipedEngine::answers(const RequestKind& kind, const std::string& requests, Probing& probing) {
  if (!probing.conversation) {
    greet(probing.conversation.emplace(*this, RunSettings{}), probing.deadline);
    probing.asked = Script(1);
  }
  probing.asked = parse_script(format_script(probing.asked) + requests);
  const Stopwatch watch;
  bool known = true;
  auto lines = 1 + std::ranges::count(requests, '\n');
  const std::optional<Exit> exit = probing.conversation->send(
      requests + '\n',
      [&](std::string_view line) {
        const std::vector<Request>& asked = probing.asked.back().requests;
        const Reply reply = parse_reply(asked[asked.size() - lines].ask, line);
        // A request is not known to be known if one that prepares for it goes wrong.
        known = --lines == 0 ? line != "?" : !std::holds_alternative<std::string>(reply);
        return known && lines > 0;
      },
      [&] { return std::min(limits_.seconds(), probing.wait + limits_.start_seconds()); }, {});
  seconds_for_[kind.ask] = exit ? 0 : watch.seconds();
  if (exit && exit->ending == Ending::exited)
    facts_.failed_when_met =
        unplaced(limits_.failure_at_end(facts_.names[0], *exit, Variant::usual), probing.asked);
  if (exit) probing.wait /= 2;
  if (exit || lines > 0 || probing.conversation->has_unread()) probing.conversation.reset();
  return known && lines <= 1;
}

/// A request that gets "?" is asked again in other positions. If it is answered in any, the engine knows it,
/// and that "?" is a bug which the games will show again.
bool PipedEngine::knows(const RequestKind& kind, Probing& probing) {
  constexpr int other_positions = 8;
  const std::string probe(kind.probe);
  if (answers(kind, probe, probing)) return true;

  const Script refused = probing.asked;
  for (int i = 0; i < other_positions && facts_.known.has(Ask::position); ++i) {
    const Position other = generate_position(probing.rng, Material::contest);
    const std::string elsewhere = probe.starts_with("position") ? "" : "position " + to_fen(other) + '\n';
    if (Board(other).over() || !answers(kind, elsewhere + probe, probing)) continue;
    Failure failure = judge(refused.back().requests.back(), {}, std::string("?")).at(0);
    failure.subject = facts_.names[0];
    if (!facts_.failed_when_met) facts_.failed_when_met = unplaced(failure, refused);
    return true;
  }
  return false;
}

void PipedEngine::find_what_it_knows(const Deadline& deadline) {
  Probing probing{deadline};
  for (const RequestKind& kind : request_kinds()) {
    const bool lacks_what_it_needs = (kind.ask == Ask::undo && !facts_.known.has(Ask::play)) ||
                                     (kind.ask == Ask::null && !facts_.known.has(Ask::undo));
    if (kind.probe.empty() || lacks_what_it_needs || !knows(kind, probing)) continue;
    facts_.known.add(kind.ask);
    facts_.members[0].emplace_back(kind.word);
  }
  const std::string bits = facts_.known.has(Ask::hash) ? reply_to(hash_bits_request, probing) : "?";
  if (const Reply number = parse_reply(Ask::perft, bits); bits != "?") {
    const auto* const width = std::get_if<std::uint64_t>(&number);
    if (width == nullptr || *width < 1 || *width > 64)
      throw Error({"{0} must reply to `hash-bits` with a number from 1 to 64, or \"?\", but replies \"{1}\"",
                   "{0} 对 `hash-bits` 的回复必须是 1 到 64 之间的数或“?”，但它回复了“{1}”"},
                  facts_.names[0], printable(bits, 100));
    facts_.abilities.hash_bits = static_cast<int>(*width);
  }
  const std::string names = reply_to(actions_request, probing);
  for (std::string_view rest = names, name; names != "?" && !(name = take_word(rest)).empty();)
    facts_.abilities.actions.push_back(action_named(from_word(name)));
  if (facts_.abilities.actions.empty()) return;
  facts_.known.add(Ask::act);
  facts_.members[0].emplace_back(kind_of(Ask::act).word);
  seconds_for_[Ask::act] = 0;
}

/// For a request that is about the engine itself.
std::string PipedEngine::reply_to(std::string_view request, Probing& probing) {
  if (!probing.conversation) greet(probing.conversation.emplace(*this, RunSettings{}), probing.deadline);
  std::string reply;
  const auto hear = [&](std::string_view line) {
    reply = line;
    return false;
  };
  const std::optional<Exit> exit = probing.conversation->send(
      std::string(request) + '\n', hear, [&] { return limits_.seconds_for(Ask::position, true, {}); }, {});
  if (exit)
    throw Error(quoting(Note({"{0} must reply to `{1}`, if only with \"?\", but gives no reply",
                              "{0} 必须回复 `{1}`（哪怕只是“?”），但它没有回复"},
                             facts_.names[0], request),
                        excerpt_of_errors(exit->errors)));
  return reply;
}

std::unique_ptr<Conversation> PipedEngine::converse(const RunSettings& settings) {
  return std::make_unique<ThroughLines>(*this, settings);
}

std::vector<std::string> PipedEngine::flags(const std::string& /*subcommand*/,
                                            const Failure& /*failure*/) const {
  return {"--engine", facts_.names[0]};
}

}  // namespace duckchess
