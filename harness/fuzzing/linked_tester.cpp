#include "linked_tester.hpp"

#include "check/game_list.hpp"
#include "compare/lockstep.hpp"
#include "compare/round_trips.hpp"
#include "generate/encoding.hpp"
#include "os/isolation.hpp"
#include "programs/command_line.hpp"
#include "protocol/unicode.hpp"
#include "shrink/shrinker.hpp"

namespace duckchess {
namespace {

std::vector<Failure> listed(const std::optional<Failure>& failure) {
  return failure ? std::vector{*failure} : std::vector<Failure>{};
}

}  // namespace

Triage::Triage(const Installation& installation, std::vector<Subject> subjects)
    : installation_(installation), subjects_(std::move(subjects)) {}

Supervisor& Triage::supervisor() { return supervisor_ ? *supervisor_ : supervisor_.emplace(); }

Oracle Triage::oracle(bool sanitized, double patience) {
  if (!sanitized) return isolated(lockstep_oracle(subjects_), patience);
  return [this](const Game& game) { return listed(run_sanitized(installation_, game, supervisor())); };
}

std::optional<Triage::Catch> Triage::test(const Case& saved, bool sanitized) {
  const Oracle against_saved = [&](const Game& game) {
    std::optional<Failure> failure = examine(subjects_, game);
    if (failure || !saved.answers) return listed(failure);
    // The subjects agree, so the first speaks for them all.
    failure = compare_answers(subjects_.front(), game, *saved.answers);
    if (failure)
      failure->detail = "every implementation gives this answer, so it may be the .ans file that is wrong";
    return listed(failure);
  };
  if (std::optional<Finding> finding = first_finding(saved.game, isolated(against_saved)))
    return Catch{std::move(*finding)};
  std::optional<Finding> finding = sanitized ? first_finding(saved.game, oracle(true)) : std::nullopt;
  return finding ? std::optional(Catch{std::move(*finding), true}) : std::nullopt;
}

std::optional<Failure> Triage::test_text(std::string_view bytes, bool sanitized) {
  if (sanitized) return run_sanitized(installation_, bytes, supervisor());
  const std::vector<Failure> failures =
      isolated([&](const Game& /*none*/) { return listed(examine_text(bytes)); }, 10)({});
  return failures.empty() ? std::nullopt : std::optional(failures.front());
}

std::optional<Triage::Catch> Triage::test_bytes(std::string_view bytes, bool also_sanitized,
                                                std::span<const FuzzTarget> targets) {
  for (const bool sanitized : {false, true}) {
    if (sanitized && !(also_sanitized && has_fuzzers(installation_))) break;
    for (const FuzzTarget target : targets) {
      if (target == FuzzTarget::text) {
        const std::optional<Failure> failure = test_text(bytes, sanitized);
        if (failure)
          return Catch{{{}, *failure, {failure->symptom, failure->name}}, sanitized, std::string(bytes)};
        continue;
      }
      const Game game = decode_game(bytes, target == FuzzTarget::game ? Opening::usual : Opening::any);
      if (std::optional<Finding> finding = first_finding(game, oracle(sanitized)))
        return Catch{std::move(*finding), sanitized};
    }
  }
  return std::nullopt;
}

Bug Triage::pin_down(const Catch& caught, const fs::path& out, const Deadline& deadline) {
  if (caught.text) return pin_down_text(caught, out, deadline);
  constexpr double short_patience = 0.1;  // Still many times what a game takes.
  const Oracle chaser = oracle(caught.sanitized, short_patience);
  Bug bug{shrink(caught.finding, chaser, deadline, short_games_of(installation_.data)),
          caught.finding.game.commands.size()};
  bug.cut_short = deadline.passed();
  if (bug.finding.game.start) bug.notes.push_back({Note::About::needs_own_start});
  std::vector<std::string> replay{installation_.command, "replay"};
  if (caught.sanitized) replay.emplace_back("--sanitized");
  save_bug(bug, out, "", replay);
  return bug;
}

Bug Triage::pin_down_text(const Catch& caught, const fs::path& out, const Deadline& deadline) {
  std::string bytes = caught.text.value_or("");
  for (std::size_t size = bytes.size(); size >= 1; size /= 2) {
    for (std::size_t at = 0; at < bytes.size() && !deadline.passed();) {
      const std::string shorter = std::string(bytes).erase(at, size);
      const std::optional<Failure> failure = test_text(shorter, caught.sanitized);
      if (failure && failure->symptom == caught.finding.failure.symptom &&
          failure->name == caught.finding.failure.name) {
        bytes = shorter;
      } else {
        at += size;
      }
    }
  }
  Bug bug{
      .finding = caught.finding, .has_game = false, .notes = {{Note::About::text_input, printable(bytes)}}};
  try {
    bug.file = save_bytes(out, "crash-", bytes);
    bug.reproduce =
        shell_words(std::array<std::string, 3>{installation_.command, "replay", bug.file.string()});
  } catch (const std::system_error& error) {
    bug.notes.push_back({Note::About::raw_input_not_saved, error.what()});
  }
  return bug;
}

}  // namespace duckchess
