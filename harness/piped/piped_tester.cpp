#include "piped_tester.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compare/lockstep.hpp"

namespace duckchess {
namespace {

/// It leaves behind what `position` may forget to reset: moved captains, a capture, a check, the turn and the
/// end.
Game untidy_game() {
  return {std::nullopt,
          parse_moves("3021 6263 0414 9484 2122 6050 2221 5040 2052 4030 0000 1413 3020 5284").value()};
}

}  // namespace

/// With `patience`, the requests go one at a time.
Run PipedTester::run(const Game& game, const Rigour& rigour, Past past, std::optional<double> patience) {
  if (!allows(material_, game)) return {};
  if (past != Past::anything) engine_.stop();
  if (past == Past::another_game) {
    Script earlier(program_.known);
    earlier.add_game(untidy_game(), {});
    engine_.run(earlier);
  }
  Script script(program_.known);
  script.add_game(game, rigour);
  Run done = patience ? engine_.run_one_at_a_time(script, *patience) : engine_.run(script);
  if (past == Past::another_game && !done.failures.empty())
    done.failures[0].details.push_back(Note(phrase::after_earlier_game));
  return done;
}

std::optional<Finding> PipedTester::test(const Case& saved, const Rigour& rigour) {
  for (const Past past : {Past::nothing, Past::another_game}) {
    const Run done = run(saved.game, past == Past::nothing ? rigour : Rigour{}, past);
    if (done.failures.empty()) continue;
    const Failure& failure = done.failures[0];
    return finding_of(failure.in_position ? cut_after(saved.game, failure.after.value_or(0)) : saved.game,
                      failure);
  }
  std::optional<Failure> failure =
      saved.answers ? compare_answers(reference_subject(), saved.game, *saved.answers) : std::nullopt;
  if (!failure) return std::nullopt;
  failure->details = {
      Note({"every implementation gives this answer, so it may be the .ans file that is wrong",
            "所有实现都给出这个答案，因此错的可能是 .ans 文件"})};
  return finding_of(saved.game, *failure);
}

Tester PipedTester::tester(Past past) {
  const auto chase = [this, past](const Finding& chased, const Deadline& /*deadline*/) -> Oracle {
    constexpr double patience_with_a_hang = 0.15;
    const Symptom symptom = chased.failure.symptom;
    std::optional<double> patience;
    if (symptom >= Symptom::crash)
      patience = symptom == Symptom::timeout ? patience_with_a_hang : program_.patience;
    const std::vector<Failure> quick = chased.failure.in_position
                                           ? std::vector<Failure>{}
                                           : run(chased.game, for_answers, past, patience).failures;
    const Rigour rigour = !quick.empty() && quick[0].symptom == symptom ? for_answers : Rigour{};
    return [=, this](const Game& game) { return run(game, rigour, past, patience).failures; };
  };
  std::vector<std::string> flags{"--engine", program_.command};
  if (program_.patience != EngineProgram{}.patience)
    flags.push_back(fmt::format("--time-limit={}", program_.patience));
  return {.run = [this, past](const Game& game) { return run(game, {}, past); },
          .answers = [this, past](const Game& game) { return run(game, for_answers, past).answers; },
          .chase = chase,
          .replay = {installation_.command, "replay"},
          .replay_end = flags,
          .count = {installation_.command, "perft", "--engine", program_.command}};
}

Bug PipedTester::triage_finding(const Finding& finding, const TriageOptions& options) {
  if (says(finding.failure.details, phrase::after_earlier_game)) {
    // What is left of another game is no rule's fault.
    const Cause none;
    TriageOptions undiagnosed = options;
    undiagnosed.cause = &none;
    undiagnosed.out.clear();
    Bug bug = triage(finding, tester(Past::another_game), undiagnosed);
    bug.finding.identity.suspects.clear();
    bug.count.clear();
    if (!options.out.empty()) save_bug(bug, tester(Past::another_game), options.out);
    return bug;
  }
  // One process serves all the shrinker's games, unless that turns out to have mattered.
  TriageOptions unsaved = options;
  unsaved.out.clear();
  Bug bug = triage(finding, tester(Past::anything), unsaved);
  if (options.shrink_seconds > 0 && !interrupted() &&
      run(bug.finding.game, {}, Past::nothing).failures.empty())
    bug = triage(finding, tester(Past::nothing), unsaved);
  if (!options.out.empty()) save_bug(bug, tester(Past::anything), options.out);
  return bug;
}

Bug PipedTester::keep_unrepeated(const Finding& finding, const fs::path& out) {
  Bug bug{
      .finding = finding,
      .notes = {Note({"it did not happen again in a new process, so it depends on earlier games or on chance",
                      "在新进程里没有再次出错，因此它取决于之前的对局或偶然因素"})}};
  bug.finding.identity.suspects.clear();
  save_bug(bug, tester(Past::anything), out);
  return bug;
}

}  // namespace duckchess
