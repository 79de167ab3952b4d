#include "saved_case.hpp"

#include "compare/examine.hpp"
#include "games/generate/encoding.hpp"
#include "support/system/parallel.hpp"
#include "under_test/targets.hpp"

namespace duckchess {
namespace {

std::optional<Note> why_unfit(const Script& script, Asks known, const CaseRunner::Options& options) {
  for (const GameScript& game : script) {
    if (game.start && !known.has(Ask::position))
      return Note({"it starts from its own position, which a program cannot be told",
                   "它从自定义局面开始，而这无法告诉程序"});
    if (game.start && !allows(options.material, *game.start))
      return Note({"it starts with more pieces than --material contest allows",
                   "它开局的棋子多于 --material contest 所允许的"});
    for (const Request request : std::span(game.requests).subspan(&game == script.data() ? 1 : 0)) {
      if (!known.has(request.ask))
        return Note({"it needs the request `{0}`, which what is under test does not know",
                     "它需要 `{0}` 请求，但测试对象不支持"},
                    kind_of(request.ask).word);
    }
  }
  if (known.has(Ask::position) || options.beyond_contest || contest_legal(game_of(script[0])))
    return std::nullopt;
  return Note({"it has more than 1,000 commands or a square off the board; --beyond-contest allows that",
               "它超过 1,000 条指令，或有棋盘外的坐标；加上 --beyond-contest 即可运行"});
}

std::optional<Note> why_cannot_act(const Script& script, const Abilities& abilities) {
  for (const GameScript& game : script) {
    for (const Request request : game.requests) {
      if (request.ask == Ask::act && !abilities.has(request.action))
        return Note(
            {"it needs the action `{0}`, which the engine does not have", "它需要 `{0}` 操作，但引擎没有"},
            name_of(request.action));
    }
  }
  return std::nullopt;
}

/// An engine that cannot play is told the positions of a game instead.
std::optional<Note> why_unfit(const Game& game, Asks known, const CaseRunner::Options& options) {
  known.add(Ask::play);
  return why_unfit(Script{plays_of(game)}, known, options);
}

}  // namespace

std::optional<Note> why_unfit(const CaseFiles& files, Asks known, const CaseRunner::Options& options) {
  if (is_script(files.input)) return why_unfit(load_script(files.input), known, options);
  if (!is_reproducer(files.input)) return why_unfit(load_case(files).game, known, options);
  if (!known.has(Ask::position))
    return Note({"a program cannot read a fuzzer's input", "程序无法读取模糊测试的原始输入"});
  // Only its folder in a corpus can say that it does not stand for a position.
  const fs::path folder = fs::absolute(files.input).lexically_normal().parent_path().filename();
  if (folder == name_of(FuzzTarget::game) || folder == folder_of_texts) return std::nullopt;
  return why_unfit(decode_game(load_bytes(files.input), Opening::any), known, options);
}

CaseRunner::Trial CaseRunner::try_case(const CaseFiles& files, const Deadline& deadline) {
  const UnderTest::Facts& facts = tested_.facts();
  Trial trial{{.name = files.input, .work = {.done = 1}}};
  Result& result = trial.result;
  if (facts.is_embedded && facts.failed_when_met) {  // It is not known what else it could be asked.
    trial.seen_failure = facts.failed_when_met;
  } else if (is_script(files.input)) {
    Script script = load_script(files.input);
    for (const GameScript& game : script)
      result.counts[Count::commands] += std::ranges::count(game.requests, Ask::play, &Request::ask);
    if (script.size() > 1) result.counts[Count::games] = script.size();
    result.skipped = why_unfit(script, facts.known, options_);
    if (!result.skipped) result.skipped = why_cannot_act(script, facts.abilities);
    if (!result.skipped) try_game({}, {std::move(script)}, nullptr, trial, deadline);
  } else if (is_reproducer(files.input)) {
    if (facts.known.has(Ask::position)) try_raw_input(files.input, trial, deadline);
    if (!trial.failed()) result.skipped = why_unfit(files, facts.known, options_);
  } else {
    const SavedGame saved = load_case(files);
    result.counts[Count::commands] = saved.game.commands.size();
    result.skipped = why_unfit(saved.game, facts.known, options_);
    if (!result.skipped)
      try_game(saved.game, questions_about_saved(saved.game, facts.abilities),
               saved.answers ? &*saved.answers : nullptr, trial, deadline);
  }
  if (result.skipped) result.work.done = 0;
  result.notes = tested_.take_notes();
  return trial;
}

void CaseRunner::try_cases(std::span<const CaseFiles> cases, int jobs, const Deadline& deadline,
                           const std::function<bool(Trial&)>& hear) {
  std::mutex mutex;
  std::map<std::size_t, Trial> waiting;
  std::size_t next = 0;
  bool has_heard_a_failure = false;
  Deadline together(Deadline::endless, &deadline);
  const auto try_one = [&](int /*worker*/, std::size_t item) {
    const Stopwatch watch;
    Trial trial{{cases[item].input}};
    try {
      if (!together.passed()) trial = try_case(cases[item], together);
    } catch (const std::runtime_error& error) {
      trial.result.error = note_of(error);
    } catch (const std::bad_alloc&) {
      trial.result.error =
          led_by(trial.result.name,
                 Note({"there is not enough memory for a game this long", "内存不足，放不下这么长的对局"}));
    }
    trial.result.seconds = watch.seconds();
    const std::scoped_lock lock(mutex);
    waiting.emplace(item, std::move(trial));
    while (waiting.contains(next)) {
      has_heard_a_failure = has_heard_a_failure || waiting.at(next).failed();
      next = hear(waiting.extract(next).mapped()) ? next + 1 : SIZE_MAX;
    }
    if (next == SIZE_MAX) together.cancel();
    return next != SIZE_MAX;
  };
  // A contest program is started while this process has one thread.
  share_out(cases.size(), tested_.facts().known.has(Ask::position) ? jobs : 1, try_one, &together);
  // The time may have run out on one case when a later one had failed already.
  for (auto& [item, trial] : waiting) {
    if (trial.failed() && deadline.passed() && !has_heard_a_failure) return void(hear(trial));
  }
}

void CaseRunner::try_game(const Game& game, Questions questions, const Transcript* answers, Trial& trial,
                          const Deadline& deadline) {
  if (questions.broken_by_reference)
    return void(trial.seen_failure = seen_failure_of({game, *questions.broken_by_reference, {}}));
  for (std::size_t i = 0; i < tested_.variants().size(); ++i) {  // They may grow.
    const Variant variant = tested_.variants()[i];
    Run run = tested_.run(questions.script, {.variant = variant, .right_answers = answers}, deadline);
    if (run.cut_short) return void(trial.result.work.done = 0);
    if (run.failures.empty()) continue;
    const auto asked_for = std::ranges::find(run.failures, options_.at, &Failure::after);
    if (options_.at && asked_for != run.failures.end()) run.failures.erase(run.failures.begin(), asked_for);
    trial.saved_answer_is_wrong = answers != nullptr && run.failures[0].at.game == 0 &&
                                  expects_wrong_answer({game, run.failures[0], {}});
    if (trial.saved_answer_is_wrong)
      run.failures[0].details = {
          Note({"the expected answer is from the .ans file, and the rules do not give it",
                "这里的正确答案来自 .ans 文件，但它不符合规则"})};
    return void(trial.seen_failure = {std::move(run.failures), AskedScripts::of(std::move(questions.script)),
                                      run.placed});
  }
  // An engine is held to the reference, so it has not been compared with the saved answers yet.
  if (answers == nullptr || !tested_.facts().known.has(Ask::position)) return;
  const Transcript right = right_answers(game);
  const auto [saved, given] = std::ranges::mismatch(*answers, right);
  if (saved == answers->end()) return;
  Failure failure = wrong_answer(static_cast<std::size_t>(saved - answers->begin()) + 1, *saved, *given);
  failure.subject = reference_subject().name;
  failure.details = {Note({"every implementation gives this answer, so it may be the .ans file that is wrong",
                           "所有实现都给出这个答案，因此错的可能是 .ans 文件"})};
  trial.seen_failure = seen_failure_of({game, failure, {}});
  trial.saved_answer_is_wrong = true;
}

void CaseRunner::try_raw_input(const fs::path& file, Trial& trial, const Deadline& deadline) {
  const UnderTest::Facts& facts = tested_.facts();
  const std::string bytes = load_bytes(file);
  trial.result.counts[Count::raw_inputs] = 1;
  for (const Opening opening : {Opening::usual, Opening::any}) {
    const Game game = decode_game(bytes, opening);
    if (!trial.failed() && allows(options_.material, game))
      try_game(game, questions_about(game, facts.abilities, {}), nullptr, trial, deadline);
  }
}

Bug CaseRunner::bug_of(const Trial& trial, TriageOptions options) {
  options.material = options_.material;
  const Variant variant = trial.seen_failure->failures[0].variant;
  if (options.end == nullptr)
    options.diagnosis = &diagnoses_.try_emplace(variant, transcriber_of(tested_, variant)).first->second;
  return triage(*trial.seen_failure, tested_, options);
}

}  // namespace duckchess
