#include "linked_tester.hpp"

#include "channel/channel.hpp"
#include "compare/lockstep.hpp"
#include "compare/round_trips.hpp"
#include "generate/encoding.hpp"
#include "isolated.hpp"
#include "os/shared_memory.hpp"
#include "protocol/unicode.hpp"
#include "protocol/wire.hpp"

namespace duckchess {
namespace {

constexpr double short_patience = 0.1;  // Still many times what a game takes.

std::vector<Failure> listed(const std::optional<Failure>& failure) {
  return failure ? std::vector{*failure} : std::vector<Failure>{};
}

std::vector<Variant> variants_of(AlsoUnder also) {
  std::vector variants{Variant::usual};
  if (also.sanitizers) variants.push_back(Variant::sanitized);
  if (also.valgrind) variants.push_back(Variant::valgrind);
  return variants;
}

}  // namespace

bool LinkedTester::sees_leaks() {
  if (!sees_leaks_) sees_leaks_ = duckchess::sees_leaks(installation_, supervisor());
  return *sees_leaks_;
}

Launch LinkedTester::launch(FuzzTarget target, Flavour flavour, const Way& way) {
  const bool leaks = flavour == Flavour::sanitized && sees_leaks();
  return target_launch(
      installation_, target, flavour,
      {way.checks, material_, leaks, way.symbols, supervisor().folder() / "trail", way.whole_stacks});
}

std::optional<Failure> LinkedTester::run_in_target(const Game& game, Flavour flavour, const Way& way) {
  constexpr double valgrind_slowness = 30;
  const auto trail = map_shared<Trail>(supervisor().folder() / "trail");
  trail->clear();
  Launch exact = launch(FuzzTarget::game, flavour, way);
  exact.environment.push_back(std::string(fuzz_variable::exact) + "=1");
  const bool valgrind = way.variant == Variant::valgrind;
  const double patience = (valgrind ? valgrind_slowness : 1) *
                          (1 + way.patience * (1 + static_cast<double>(game.commands.size()) / 1000));
  std::optional<Failure> failure =
      run_one_input(valgrind ? under_valgrind(exact) : exact, to_wire(game), patience, supervisor());
  if (!failure) return std::nullopt;
  failure->variant = way.variant;
  locate(*failure, trail->whereabouts, subjects_, game);
  return failure;
}

Run LinkedTester::run(const Game& game, const Way& way) {
  if (way.variant != Variant::usual)
    return {listed(
        run_in_target(game, way.variant == Variant::sanitized ? Flavour::sanitized : Flavour::fast, way))};
  Rigour rigour = way.checks == Checks::answers ? for_answers : Rigour{};
  rigour.material = material_;
  return run_isolated_game(
      [&](Whereabouts* whereabouts) { return run_subjects(subjects_, game, rigour, whereabouts); }, subjects_,
      game, way.patience);
}

Oracle LinkedTester::oracle(const Way& way) {
  return [this, way](const Game& game) { return run(game, way).failures; };
}

/// Leaves out the costly checks if the failure does not need them.
Oracle LinkedTester::quick_oracle(const Finding& finding) {
  Way way{finding.failure.variant, Checks::answers, short_patience, false};
  const std::optional<Finding> same =
      finding.failure.in_position ? std::nullopt : first_finding(finding.game, oracle(way));
  if (!same || same->identity.symptom != finding.identity.symptom) way.checks = Checks::thorough;
  return oracle(way);
}

std::optional<Finding> LinkedTester::test(const Case& saved, AlsoUnder also) {
  Rigour rigour = for_saved_cases;
  rigour.material = material_;
  const auto against_saved = [&](Whereabouts* whereabouts) {
    std::optional<Failure> failure = examine(subjects_, saved.game, rigour, whereabouts);
    if (failure || !saved.answers) return Run{listed(failure)};
    // The subjects agree, so the first speaks for them all.
    failure = compare_answers(subjects_.front(), saved.game, *saved.answers);
    if (failure)
      failure->details = {
          Note({"every implementation gives this answer, so it may be the .ans file that is wrong",
                "所有实现都给出这个答案，因此错的可能是 .ans 文件"})};
    return Run{listed(failure)};
  };
  for (const Variant variant : variants_of(also)) {
    const Run done = variant == Variant::usual
                         ? run_isolated_game(against_saved, subjects_, saved.game, Way{}.patience)
                         : run(saved.game, {variant});
    if (done.failures.empty()) continue;
    Finding finding = finding_of(saved.game, done.failures.front());
    // The shrinker is sure to check only the last position, so a failure in an earlier one ends the game.
    if (finding.failure.symptom == Symptom::invariant || finding.failure.in_position)
      finding.game.commands.resize(finding.failure.after.value_or(saved.game.commands.size()));
    return finding;
  }
  return std::nullopt;
}

std::optional<Finding> LinkedTester::test_text(std::string_view bytes, Variant variant) {
  constexpr double patience = 10;
  if (variant == Variant::valgrind) return std::nullopt;  // The parsers are not the engine.
  const std::vector<Failure> failures =
      variant == Variant::sanitized
          ? listed(run_one_input(launch(FuzzTarget::text, Flavour::sanitized, {}), bytes, patience,
                                 supervisor()))
          : run_isolated_game([&](Whereabouts* /*none*/) { return Run{listed(examine_text(bytes))}; }, {}, {},
                              patience)
                .failures;
  if (failures.empty()) return std::nullopt;
  Finding finding = finding_of({}, failures.front());
  finding.failure.variant = variant;
  finding.text = bytes;
  return finding;
}

std::optional<Finding> LinkedTester::test_bytes(std::string_view bytes, AlsoUnder also,
                                                std::span<const FuzzTarget> targets) {
  also.sanitizers = also.sanitizers && has_fuzzers(installation_);
  for (const Variant variant : variants_of(also)) {
    for (const FuzzTarget target : targets) {
      const Opening opening = target == FuzzTarget::game ? Opening::usual : Opening::any;
      std::optional<Finding> finding = target == FuzzTarget::text
                                           ? test_text(bytes, variant)
                                           : first_finding(decode_game(bytes, opening), oracle({variant}));
      if (finding) return finding;
    }
  }
  return std::nullopt;
}

/// The plain build has no stack to show, and shrinking does without the names in one.
void LinkedTester::add_stack(Bug& bug) {
  Failure& failure = bug.finding.failure;
  if (failure.symptom < Symptom::crash) return;
  const bool valgrind = failure.variant == Variant::valgrind;
  for (const Flavour flavour : {Flavour::sanitized, Flavour::fast}) {
    if (valgrind || !has_fuzzers(installation_) || interrupted()) break;
    const Way way{.patience = failure.symptom == Symptom::timeout ? short_patience : Way{}.patience,
                  .whole_stacks = failure.symptom == Symptom::leak};
    const std::optional<Failure> again = run_in_target(bug.finding.game, flavour, way);
    if (!again || again->stack.empty()) continue;
    std::erase_if(failure.details, [](const Note& note) { return note.is(phrase::error_output); });
    if (!again->details.empty() && again->details.back().is(phrase::error_output))
      failure.details.push_back(again->details.back());
    failure.lines = again->lines;
    failure.stack = again->stack;
    failure.log = again->log;
    return;
  }
  if (failure.stack.empty())
    bug.notes.push_back(
        Note({"there is no stack, because {0} was built without its fuzz targets or they did not fail",
              "没有调用栈：{0} 编译时没有带模糊测试目标，或者在那里没有出错"},
             installation_.name));
}

/// A stray write crashes or hangs by chance, and in a different way as the game is shrunk. The sanitizers see
/// it every time.
Finding LinkedTester::at_its_source(const Finding& finding) {
  const Symptom symptom = finding.failure.symptom;
  if (finding.failure.variant != Variant::usual ||
      (symptom != Symptom::crash && symptom != Symptom::timeout) || !has_fuzzers(installation_))
    return finding;
  const std::optional<Finding> caught =
      first_finding(finding.game, oracle({Variant::sanitized, Checks::thorough, short_patience, false}));
  return caught && caught->failure.symptom == Symptom::undefined_behaviour ? *caught : finding;
}

Bug LinkedTester::triage_finding(const Finding& found, const TriageOptions& options) {
  if (found.text) return triage_text(found, options);
  const Finding finding = options.shrink_seconds > 0 ? at_its_source(found) : found;
  const Variant variant = finding.failure.variant;
  Tester tester{.run = [&](const Game& game) { return run(game, {.variant = variant, .symbols = false}); },
                .chase = [&](const Finding& chased, const Deadline&) { return quick_oracle(chased); },
                .inspect = [&](Bug& bug) { add_stack(bug); },
                .replay = {installation_.command, "replay"},
                .count = {installation_.command, "perft"}};
  if (variant == Variant::sanitized) tester.replay_end = {"--sanitized"};
  if (variant == Variant::valgrind) tester.replay_end = {"--valgrind"};
  Bug bug = triage(finding, tester, options);
  if (bug.finding.failure.signal.empty() && variant != found.failure.variant) {
    for (const Failure& plain : run(bug.finding.game, {.patience = short_patience}).failures)
      bug.finding.failure.signal = plain.signal;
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
  Bug bug =
      bug_without_game(finding.failure, {Note({"the input is \"{0}\"", "输入是“{0}”"}, printable(bytes))});
  try {
    bug.file = options.out.empty() ? options.file : save_bytes(options.out, "crash-", bytes);
    bug.reproduce = {installation_.command, "replay", bug.file};
    if (!options.out.empty()) save_log(bug, bug.file);
  } catch (const std::system_error& error) {
    bug.notes.push_back(Note(phrase::raw_input_not_saved, note_of(error)));
  }
  return bug;
}

}  // namespace duckchess
