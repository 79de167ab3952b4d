#include "embedded_engine.hpp"

#include <cstdlib>

#include "adapter/server/mailbox.hpp"
#include "copies/manifest.hpp"
#include "crash_report.hpp"
#include "support/text/unicode.hpp"
#include "support/text/wire.hpp"

namespace duckchess {
namespace {

constexpr double usual_embedded_seconds = 2;

}  // namespace

class EmbeddedEngine::ThroughMailbox final : public Conversation {
 public:
  ThroughMailbox(EmbeddedEngine& engine, const RunSettings& settings)
      : engine_(engine),
        settings_(settings),
        activity_(engine.limits_.listener(mailbox_->activity, settings_)),
        process_(engine_launch(engine.installation_, settings,
                               {"answer", engine.options_.implementation, mailbox_.path()})) {}

  Outcome exchange(const Script& part, bool is_last, Judge& judge, const Deadline& deadline) override {
    const std::string bytes = to_wire(part);
    unread_ = {};
    to_send_ = to_wire(bytes.size()) + to_wire(is_last) + bytes;
    const auto read = [&](char* into, std::size_t size) { receive(into, size, deadline); };
    WireWalker<decltype(read)> replies{read};
    bool whole = false;
    try {
      for (Reply reply; !judge.done(); judge.hear(reply)) {
        try {
          replies.walk(reply);
          if (reply.index() != kind_of(judge.awaited().ask).gives.index()) reply = std::string();
        } catch (const std::logic_error&) {  // A stray write has damaged the mailbox.
          reply = std::string();
        }
      }
      if (!judge.failed()) replies.walk(whole);
    } catch (const Silent&) {
      const bool has_a_tool = settings_.variant != Variant::usual && settings_.variant != Variant::zeroed;
      if (has_a_tool && settings_.purpose == RunSettings::Purpose::verdict &&
          mailbox_->activity.requests == 0)
        require_started(engine_path(engine_.installation_, settings_.variant).filename(), exit_.value());
      return {exit_};
    }
    if (settings_.variant == Variant::usual && mailbox_->has_started_threads) engine_.starts_threads_ = true;
    // All its replies may have come before it was found to be too large.
    return {exit_ && exit_->ending == Ending::memory_limit ? exit_ : std::nullopt};
  }

  bool is_idle() const override { return !exit_ && mailbox_->activity.resting; }

 private:
  struct Silent {};  // Thrown when no more will come.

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
    mailbox_->used = 0;
    mailbox_->waiting = false;
    Coprocess::Listener listener = activity_;
    listener.hear = [this](std::string_view output) {
      const bool waiting = mailbox_->waiting;
      const Coprocess::Heard heard = activity_.hear(output);
      return waiting ? Coprocess::Heard::enough : heard;
    };
    exit_ = process_.exchange(std::exchange(to_send_, "+"), listener, deadline);
    unread_ = {mailbox_.room().data(), std::min(mailbox_->used, mailbox_.room().size())};
  }

  EmbeddedEngine& engine_;
  RunSettings settings_;
  Mailbox mailbox_;
  Coprocess::Listener activity_;
  Coprocess process_;
  std::string to_send_;
  std::string_view unread_;
  std::optional<Exit> exit_;
};

EmbeddedEngine::EmbeddedEngine(const Installation& installation, Options options)
    : EngineUnderTest(installation.command, usual_embedded_seconds, options.limits),
      installation_(installation),
      options_(std::move(options)) {
  facts_.can.has_sanitized_copy = true;
  facts_.can.has_fuzz_targets = has_fuzz_targets(installation);
  facts_.variants = {Variant::usual, Variant::sanitized, Variant::zeroed};
  if (options_.valgrind) facts_.variants.push_back(Variant::valgrind);
  facts_.debugger = {"gdb", "-q", "-ex", "run", "--args", installation.part("debug")};
  find_what_it_holds();
}

void EmbeddedEngine::find_what_it_holds() {
  Coprocess process(engine_launch(installation_, {}, {"describe", options_.implementation}));
  const Exit exit = process.finish(limits_.seconds_for(Ask::position, true, {}));
  if (exit.ending == Ending::cancelled)
    throw Error({"interrupted before {0} was run", "还没运行 {0} 就被中断了"}, installation_.name);
  auto described = from_wire<std::vector<SubjectDescription>>(exit.output);
  if (!exit.succeeded() || exit.output.empty()) {
    // It is taken to have no optional member. Its first game will fail in the same way, and be reported.
    facts_.failed_when_met = {limits_.failure_at_end(installation_.name, exit, Variant::usual),
                              AskedScripts::of(Script(1))};
    described = {{installation_.name, {}}};
    options_.implementation = "engine";
  }
  std::vector<Subject> subjects;
  subjects.reserve(described.size());
  for (const auto& [name, members, actions, hash_bits] : described)
    subjects.push_back({name, {}, {members.begin(), members.end()}, actions, hash_bits});
  subjects = subjects_named(std::move(subjects), options_.implementation);
  facts_.abilities = abilities_of(subjects);
  for (const RequestKind& kind : request_kinds()) {
    if (facts_.abilities.own.has(kind.ask) || has_stand_in(kind.ask)) facts_.known.add(kind.ask);
  }
  for (const Subject& subject : subjects) {
    facts_.names.push_back(subject.name);
    facts_.members.emplace_back(subject.members.begin(), subject.members.end());
  }
}

std::vector<Variant> EmbeddedEngine::variants() const {
  std::vector<Variant> all = facts_.variants;
  if (starts_threads_) all.push_back(Variant::threads);
  return all;
}

std::unique_ptr<Conversation> EmbeddedEngine::converse(const RunSettings& settings) {
  return std::make_unique<ThroughMailbox>(*this, settings);
}

std::vector<std::string> EmbeddedEngine::flags(const std::string& subcommand, const Failure& failure) const {
  if (subcommand == "perft") return {"--impl", failure.subject};
  if (failure.variant == Variant::valgrind) return {"--valgrind"};
  return {};
}

std::vector<Note> EmbeddedEngine::take_notes() {
  std::vector<Note> notes;
  if (!sees_leaks(installation_))
    notes.emplace_back(Phrase{
        "leaks were not looked for: LeakSanitizer is switched off, or cannot run here (it needs ptrace)",
        "没有检查内存泄漏：LeakSanitizer 已被关闭，或在这里无法运行（它需要 ptrace）"});
  if (const char* const options = std::getenv("UBSAN_OPTIONS");
      options != nullptr && std::string_view(options).find("suppressions=") != std::string_view::npos)
    notes.emplace_back(
        Phrase{"the suppressions in UBSAN_OPTIONS have no effect, as the sanitized copy stops at every "
               "finding; --known sets one aside",
               "UBSAN_OPTIONS 里的 suppressions 不起作用，因为带运行时检查的副本遇到任何问题都会停止；可用 "
               "--known 搁置"});
  for (const std::string& name : copies::Manifest(installation_.copies()).uninstrumented())
    notes.push_back(Note({"the sanitizers cannot see into {0}, which could not be built again with them",
                          "{0} 无法带着运行时检查重新编译，因此检查看不到它的内部"},
                         name));
  return notes;
}

}  // namespace duckchess
