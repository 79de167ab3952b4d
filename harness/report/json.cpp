
#include "documents.hpp"
#include "duckchess/text.hpp"
#include "focus.hpp"
#include "games/coverage/reachable.hpp"
#include "json_values.hpp"
#include "verdict.hpp"
#include "words.hpp"

namespace duckchess {
namespace {

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json command_json(Command command) { return {command.from.x, command.from.y, command.to.x, command.to.y}; }

Json square_json(Square square) { return {square.x, square.y}; }

/// `own` is true only of the first frame in the code under test.
Json stack_json(const std::vector<Frame>& stack) {
  const auto first_own = std::ranges::find_if(stack, &Frame::own);
  return list(stack, [&](const Frame& frame) {
    const bool is_the_first = first_own != stack.end() && &frame == &*first_own;
    return Json{{"function", text(frame.function)}, {"place", text(frame.place)}, {"own", is_the_first}};
  });
}

Json target_json(const TargetWork& target) {
  return {{"name", target.name},
          {"replayed", target.replayed},
          {"new_inputs", target.new_inputs},
          {"commands", target.commands},
          {"seconds_on_new", target.seconds_on_new}};
}

Json test_json(const TestMark& test) {
  const bool failed = test.symptom && test.symptom != Symptom::none;
  const char* const otherwise = test.symptom ? "pass" : "skipped";
  return {{"name", text(test.name)},
          {"verdict", failed ? "fail" : otherwise},
          {"kind", failed ? Json(name_of(*test.symptom)) : Json()}};
}

Json tested_json(const Tested& tested) {
  const auto implementation_json = [](const Tested::Implementation& each) {
    return Json{{"name", text(each.name)}, {"members", list(each.members, text)}};
  };
  return {{"version", tested.version},
          {"commit", text(tested.commit)},
          {"material", tested.contest_material ? "contest" : "any"},
          {"implementations", list(tested.implementations, implementation_json)}};
}

/// A very long game that is in a file is cut to the commands that lead up to the one that matters.
Json game_json(const Bug& bug, const Focus& focus) {
  constexpr std::size_t most_listed = 10'000;
  const Game& game = focus.game;
  const std::size_t length = game.commands.size();
  const std::size_t listed = bug.file.empty() ? length : std::min(length, most_listed);
  const std::size_t first =
      std::max(focus.is_on_a_command ? focus.played + 1 : focus.played, listed) - listed;
  return {{"start", game.start ? Json(to_fen(*game.start)) : Json()},
          {"commands", list(std::span(game.commands).subspan(first, listed), command_json)},
          {"answers", list(std::span(focus.answers).subspan(first, listed),
                           [](Answer answer) { return to_string(answer); })},
          {"omitted_before", first},
          {"omitted_after", length - listed - first},
          {"at", focus.is_on_a_command ? Json(focus.played + 1) : Json()},
          {"before", to_fen(focus.explanation.before)},
          {"why", text(focus.explanation.why)},
          {"shrunk_from", bug.shrunk_from ? Json(bug.shrunk_from->commands) : Json()},
          {"cut_short", bug.ran_out_of_time}};
}

/// A very long script that is in a file is cut to its last games.
Json script_json(const Bug& bug) {
  constexpr std::size_t most_listed = 10'000;
  std::size_t first = bug.script().size();
  for (std::size_t listed = 0; first > 0 && (listed < most_listed || bug.file.empty());)
    listed += bug.script()[--first].requests.size();
  const auto requests_json = [](const GameScript& game) {
    return list(game.requests, [&](Request request) { return request_line(request, game.start); });
  };
  return {{"games", list(std::span(bug.script()).subspan(first), requests_json)},
          {"omitted_before", first},
          {"shrunk_from", bug.shrunk_from ? Json(bug.shrunk_from->requests) : Json()}};
}

Json cause_json(const Cause& cause) {
  return {{"mistake", text(cause.mistake.text())},
          {"evidence", text(cause.evidence.text())},
          {"piece", cause.culprit ? Json(to_string(*cause.culprit)) : Json()},
          {"predicted", cause.predicted},
          {"unpredicted", cause.unpredicted},
          {"new_games", cause.new_games},
          {"new_predictions", cause.new_predictions},
          {"new_predictions_met", cause.new_predictions},
          {"tested", list(cause.tested, square_json)},
          {"legs", list(cause.legs, square_json)},
          {"needed", list(cause.needed, square_json)}};
}

Json bug_json(const Bug& bug) {
  const Failure& failure = bug.failure();
  const Identity& identity = bug.identity;
  const Focus focus = focus_of(bug);
  const bool knows_its_request = failure.is_placed && !failure.lacks_its_command();
  return {
      {"title", text(title(identity))},
      {"kind", name_of(identity.symptom)},
      {"name", text(identity.name.text())},
      {"field", identity.field == Field::none ? Json() : Json(name_of(identity.field))},
      {"rule", identity.suspects.empty() ? Json() : Json(name_of(identity.suspects.front()))},
      {"subject", text(subject_of(failure))},
      {"expected", text(to_string(failure.expected))},
      {"actual", text(to_string(failure.actual))},
      {"detail", text(to_string(failure.details))},
      {"game", failure.is_placed ? game_json(bug, focus) : Json()},
      {"script", bug.reads_as_a_game() ? Json() : script_json(bug)},
      {"file", text(bug.file)},
      {"reproduce", text(shell_words(bug.reproduce))},
      {"notes", list(bug.notes, note_json)},
      {"cause", bug.cause ? cause_json(*bug.cause) : Json()},
      {"lines", list(failure.lines, text)},
      {"also", list(bug.also, bug_json)},
      {"position",
       failure.is_placed && failure.in_position() ? Json(to_fen(focus.explanation.before)) : Json()},
      {"move", focus.move ? command_json(*focus.move) : Json()},
      {"perft", text(shell_words(bug.perft_line))},
      {"debug", text(shell_words(bug.debug))},
      {"signal", text(failure.signal)},
      {"stack", stack_json(failure.stack)},
      {"log", text(bug.log_file)},
      {"raw_input", text(bug.raw_input_file)},
      {"requests", text(bug.script_file)},
      {"request", knows_its_request ? text(failing_line(bug.shown)) : Json()},
      {"bug", bug.group ? Json(*bug.group + 1) : Json()},
      {"rate", bug.rate.tried > 0 ? Json{{"failed", bug.rate.failed}, {"tried", bug.rate.tried}} : Json()}};
}

Json known_json(const KnownBug& known) {
  Json json = bug_json(known.bug);
  json["sightings"] = known.sightings;
  return json;
}

Json changed_lines_json(const ChangedLines& changed) {
  return {{"revision", text(changed.revision)},
          {"changed_lines", changed.count},
          {"never_ran", list(changed.never_ran, text)}};
}

Json result_json(const Result& result) {
  Json counts = Json::object();
  constexpr std::array names{
      "games",        "checks",         "commands",       "requests",         "raw_inputs",
      "surroundings", "sequences",      "move_lists",     "features_covered", "features_reachable",
      "lengths",      "program_cpu_ms", "found_after_ms", "tests_passed",     "tests",
      "hashes",       "lines_reached",  "lines",          "games_cut_short"};
  for (const auto& [what, number] : result.counts) counts[names.at(static_cast<std::size_t>(what))] = number;
  if (result.work.unit == Work::Unit::fuzzing)
    counts["texts"] = 0;  // No field of the format is ever removed.
  const bool incomplete = verdict(result) == Verdict::incomplete;
  return {{"name", text(result.name)},
          {"verdict", name_of(incomplete ? Verdict::error : verdict(result))},
          {"incomplete", incomplete},
          {"reason", text(reason(result))},
          {"work", {{"required", result.work.required}, {"done", result.work.done}}},
          {"seconds", result.seconds},
          {"counts", counts},
          {"notes", list(notes(result), text)},
          {"failures", list(result.bugs, bug_json)},
          {"known", list(result.known, known_json)},
          {"only", result.only.empty() ? Json() : text(result.only)},
          {"diff", result.changed_lines ? changed_lines_json(*result.changed_lines) : Json()},
          {"targets", list(result.targets, target_json)},
          {"tests", list(result.tests, test_json)},
          {"asked", list(result.asked, [](const auto& each) {
             return Json{{"name", text(each.first)}, {"count", each.second}};
           })}};
}

}  // namespace

std::string to_json(const Report& report) {
  const Json json{{"version", json_version},
                  {"command", report.command},
                  {"seed", or_null(report.seed)},
                  {"exit_code", exit_code(report)},
                  {"interrupted", report.interrupted},
                  {"notes", list(report.notes, note_json)},
                  {"results", list(report.results, result_json)},
                  {"known", list(known_bugs_in(report), known_json)},
                  {"mended", list(mended_in(report), text)},
                  {"tested", report.tested ? tested_json(*report.tested) : Json()}};
  return json.dump(2) + '\n';
}

std::string to_json(const Coverage& coverage) {
  const auto family_json = [](const Coverage::FamilyCount& tally) {
    return Json{{"name", info(tally.family).name},
                {"covered", tally.reachable - tally.missing.size()},
                {"reachable", tally.reachable},
                {"missing", list(tally.missing, describe)}};
  };
  const Json json{{"version", json_version},
                  {"command", "coverage"},
                  {"covered", coverage.covered()},
                  {"reachable", reachable_features().size()},
                  {"families", list(coverage.by_family(), family_json)}};
  return json.dump(2) + '\n';
}

}  // namespace duckchess
