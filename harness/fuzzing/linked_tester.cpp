#include "linked_tester.hpp"

#include "compare/lockstep.hpp"
#include "compare/round_trips.hpp"
#include "generate/encoding.hpp"
#include "isolated.hpp"
#include "protocol/unicode.hpp"

namespace duckchess {
namespace {

std::vector<Failure> listed(const std::optional<Failure>& failure) {
  return failure ? std::vector{*failure} : std::vector<Failure>{};
}

}  // namespace

Oracle LinkedTester::oracle(Variant variant, double patience) {
  if (variant != Variant::sanitized) return isolated(lockstep_oracle(subjects_), patience);
  return [this](const Game& game) { return listed(run_sanitized(installation_, game, supervisor())); };
}

std::optional<Finding> LinkedTester::test(const Case& saved, bool also_sanitized) {
  const Oracle against_saved = [&](const Game& game) {
    std::optional<Failure> failure = examine(subjects_, game, for_saved_cases);
    if (failure || !saved.answers) return listed(failure);
    // The subjects agree, so the first speaks for them all.
    failure = compare_answers(subjects_.front(), game, *saved.answers);
    if (failure) failure->details = {{About::saved_answer_may_be_wrong}};
    return listed(failure);
  };
  std::optional<Finding> finding = first_finding(saved.game, isolated(against_saved));
  // The shrinker is sure to check only the last position, so an invariant that breaks earlier ends the game.
  if (finding && finding->failure.symptom == Symptom::invariant)
    finding->game.commands.resize(finding->failure.after.value_or(saved.game.commands.size()));
  return finding || !also_sanitized ? finding : first_finding(saved.game, oracle(Variant::sanitized));
}

std::optional<Finding> LinkedTester::test_text(std::string_view bytes, Variant variant) {
  constexpr double patience = 10;
  const Oracle in_this_build =
      isolated([&](const Game& /*none*/) { return listed(examine_text(bytes)); }, patience);
  const std::vector<Failure> failures = variant == Variant::sanitized
                                            ? listed(run_sanitized(installation_, bytes, supervisor()))
                                            : in_this_build({});
  if (failures.empty()) return std::nullopt;
  Finding finding = finding_of({}, failures.front());
  finding.text = bytes;
  return finding;
}

std::optional<Finding> LinkedTester::test_bytes(std::string_view bytes, bool also_sanitized,
                                                std::span<const FuzzTarget> targets) {
  for (const Variant variant : {Variant::usual, Variant::sanitized}) {
    if (variant == Variant::sanitized && !(also_sanitized && has_fuzzers(installation_))) break;
    for (const FuzzTarget target : targets) {
      const Opening opening = target == FuzzTarget::game ? Opening::usual : Opening::any;
      std::optional<Finding> finding = target == FuzzTarget::text
                                           ? test_text(bytes, variant)
                                           : first_finding(decode_game(bytes, opening), oracle(variant));
      if (finding) return finding;
    }
  }
  return std::nullopt;
}

Bug LinkedTester::triage_finding(const Finding& finding, const TriageOptions& options) {
  constexpr double short_patience = 0.1;  // Still many times what a game takes.
  if (finding.text) return triage_text(finding, options);
  const Variant variant = finding.failure.variant;
  const auto run = [&](const Game& game) {
    if (variant == Variant::sanitized) return Run{oracle(variant)(game)};
    return run_isolated_game([&](const Game& same) { return run_subjects(subjects_, same); }, game);
  };
  Tester tester{.run = run,
                .chase = [&](Symptom, const Deadline&) { return oracle(variant, short_patience); },
                .replay = {installation_.command, "replay"}};
  if (variant == Variant::sanitized) tester.replay_end = {"--sanitized"};
  Bug bug = triage(finding, tester, options);
  // The plain build has no stack to show, and its fault may be one that the sanitizers can place.
  Failure& failure = bug.finding.failure;
  const bool worth_a_run =
      failure.symptom == Symptom::crash && variant != Variant::sanitized && has_fuzzers(installation_);
  if (const auto sanitized =
          worth_a_run ? run_sanitized(installation_, bug.finding.game, supervisor()) : std::nullopt;
      sanitized && !sanitized->lines.empty()) {
    failure.details = sanitized->details;
    failure.lines = sanitized->lines;
  }
  return bug;
}

/// Text has no rules to shrink it by, or to diagnose, so this only cuts out ever smaller parts.
Bug LinkedTester::triage_text(const Finding& finding, const TriageOptions& options) {
  const Deadline deadline(options.shrink_seconds);
  std::string bytes = finding.text.value_or("");
  for (std::size_t size = bytes.size(); size >= 1; size /= 2) {
    for (std::size_t at = 0; at < bytes.size() && !deadline.passed();) {
      const std::optional<Finding> shorter =
          test_text(std::string(bytes).erase(at, size), finding.failure.variant);
      if (shorter && shorter->identity == finding.identity) {
        bytes.erase(at, size);
      } else {
        at += size;
      }
    }
  }
  Bug bug = bug_without_game(finding.failure, {{About::text_input, {printable(bytes)}}});
  try {
    bug.file = options.out.empty() ? options.file : save_bytes(options.out, "crash-", bytes);
    bug.reproduce = {installation_.command, "replay", bug.file};
  } catch (const std::system_error& error) {
    bug.notes.push_back({About::raw_input_not_saved, {error.what()}});
  }
  return bug;
}

}  // namespace duckchess
