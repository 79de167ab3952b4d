#include "saved_case.hpp"

#include <deque>

#include "games/generate/encoding.hpp"
#include "report/words.hpp"
#include "saving.hpp"
#include "support/system/parallel.hpp"
#include "under_test/targets.hpp"

namespace duckchess {
namespace {

using Facts = UnderTest::Facts;

std::optional<Note> why_cannot_start(const std::optional<Position>& start, const Facts& facts,
                                     Material material) {
  if (start && !facts.can.sets_up_positions)
    return Note({"it starts from its own position, which a program cannot be told",
                 "它从自定义局面开始，而这无法告诉程序"});
  if (start && !allows(material, *start))
    return Note({"it starts with more pieces than --material contest allows",
                 "它开局的棋子多于 --material contest 所允许的"});
  return std::nullopt;
}

std::optional<Note> why_cannot_ask(Request request, const Facts& facts) {
  if (!facts.known.has(request.ask))
    return Note({"it needs the request `{0}`, which what is under test does not know",
                 "它需要 `{0}` 请求，但测试对象不支持"},
                kind_of(request.ask).word);
  if (request.ask == Ask::act && !facts.abilities.has(request.action))
    return Note(
        {"it needs the action `{0}`, which the engine does not have", "它需要 `{0}` 操作，但引擎没有"},
        name_of(request.action));
  return std::nullopt;
}

/// An engine that cannot play is told the positions of a game instead, so any game will do for that.
std::optional<Note> why_unfit(const Game& game, const Facts& facts, const CaseRunner::Options& options) {
  if (std::optional<Note> why = why_cannot_start(game.start, facts, options.material)) return why;
  if (facts.can.outlives_a_game || options.beyond_contest || contest_legal(game)) return std::nullopt;
  return Note({"it has more than 1,000 commands or a square off the board; --beyond-contest allows that",
               "它超过 1,000 条指令，或有棋盘外的坐标；加上 --beyond-contest 即可运行"});
}

std::optional<Note> why_unfit(const Script& script, const Facts& facts, const CaseRunner::Options& options) {
  for (const GameScript& game : script) {
    if (std::optional<Note> why = why_cannot_start(game.start, facts, options.material)) return why;
    // Whatever is under test begins one game, without being asked.
    for (const Request request : std::span(game.requests).subspan(&game == script.data() ? 1 : 0)) {
      if (std::optional<Note> why = why_cannot_ask(request, facts)) return why;
    }
  }
  if (facts.can.outlives_a_game) return std::nullopt;
  return why_unfit(game_of(script[0]), facts, options);
}

std::optional<Note> why_raw_input_is_unfit(const fs::path& file, const Facts& facts,
                                           const CaseRunner::Options& options) {
  if (!facts.can.sets_up_positions)
    return Note({"a program cannot read a fuzzer's input", "程序无法读取模糊测试的原始输入"});
  // Only its folder in a corpus can say that it does not stand for a position.
  const fs::path folder = fs::absolute(file).lexically_normal().parent_path().filename();
  if (folder == name_of(FuzzTarget::game) || folder == folder_of_texts) return std::nullopt;
  return why_unfit(decode_game(load_bytes(file), Opening::any), facts, options);
}

bool may_need_a_new_copy(const Heading& heading) {
  const InLanguage always(Language::english);
  return std::ranges::any_of(std::array{Symptom::crash, Symptom::undefined_behaviour, Symptom::leak},
                             [&](Symptom symptom) { return heading.failure.starts_with(name_of(symptom)); });
}

/// An engine is held to the reference, so its run says nothing of the saved answers.
std::optional<SeenFailure> wrong_saved_answer(const Game& game, const Transcript& answers) {
  const Transcript right = right_answers(game);
  const auto [saved, given] = std::ranges::mismatch(answers, right);
  if (saved == answers.end()) return std::nullopt;
  Failure failure = wrong_answer(static_cast<std::size_t>(saved - answers.begin()) + 1, *saved, *given);
  failure.subject = reference_subject().name;
  failure.details = {Note({"every implementation gives this answer, so it may be the .ans file that is wrong",
                           "所有实现都给出这个答案，因此错的可能是 .ans 文件"})};
  return seen_afresh(case_of({game, failure, {}}));
}

}  // namespace

std::optional<Note> why_unfit_for_a_program(const CaseFiles& files, const CaseRunner::Options& options) {
  const Facts facts{.names = {}, .known = {Ask::play}, .can = what_a_program_can};
  if (is_script(files.input)) return why_unfit(load_script(files.input), facts, options);
  if (is_reproducer(files.input)) return why_raw_input_is_unfit(files.input, facts, options);
  return why_unfit(load_case(files).game, facts, options);
}

void CaseRunner::ask_in_new_processes(const Questions& questions, int runs, const Transcript* answers,
                                      Trial& trial, const Deadline& deadline) {
  const Oracle oracle(tested_, deadline, {options_.material});
  const auto [run, finished] = oracle.verdict_on(questions, std::max(runs, options_.least_runs), answers);
  trial.runs = finished;
  if (run.failures.empty()) {
    if (run.cut_short || finished < runs) trial.result.work.done = 0;
    return;
  }
  const auto asked_for = std::ranges::find(run.failures, options_.at, &Failure::after);
  const Failure& failure = options_.at && asked_for != run.failures.end() ? *asked_for : run.failures[0];
  trial.seen = {failure, AskedScripts::of(questions.first_parts(run.parts)), failure.is_placed};
}

/// A failure in a process that has had other cases is looked for again in new ones. If they pass, it is still
/// a failure.
void CaseRunner::ask(const Questions& questions, int runs, const Transcript* answers, Trial& trial,
                     const Deadline& deadline) {
  const Script* const whole = trial.copies != nullptr && runs == 1 ? questions.in_one_part() : nullptr;
  if (whole == nullptr) {
    ask_in_new_processes(questions, runs, answers, trial, deadline);
    return;
  }
  std::vector<Reply> replies;
  const Questions of_each_build(*whole, replies);
  const Run shipped = tested_.run(of_each_build, {}, deadline);
  LastingCopies::Outcome outcome{.cut_short = shipped.cut_short};
  if (!shipped.failures.empty()) {
    trial.seen = {shipped.failures[0], AskedScripts::of(*whole), shipped.failures[0].is_placed};
  } else if (!shipped.cut_short) {
    outcome = trial.copies->ask(of_each_build, deadline);
  }
  trial.runs = 1;
  if (outcome.cut_short) trial.result.work.done = 0;
  if (!outcome.seen) return;

  ask_in_new_processes(questions, runs, answers, trial, deadline);
  if (trial.failed()) return;
  trial.seen = std::move(outcome.seen);
  trial.result.work.done = 1;
}

void CaseRunner::try_script(const fs::path& file, Trial& trial, const Deadline& deadline) {
  const auto [heading, script] = load_headed_script(file, [&] { return deadline.passed(); });
  Result& result = trial.result;
  if (script.empty()) {
    result.work.done = 0;
    return;
  }
  for (const GameScript& game : script)
    result.counts[Count::commands] += std::ranges::count(game.requests, Ask::play, &Request::ask);
  result.counts[Count::requests] = request_count(script);
  if (script.size() > 1) result.counts[Count::games] = script.size();
  result.skipped = why_unfit(script, tested_.facts(), options_);
  if (result.skipped) return;
  // It was shrunk to all that its failure needs of a new process, which may be a copy's.
  if (script.size() > 1 || may_need_a_new_copy(heading)) trial.copies = nullptr;
  ask(script, heading.runs, nullptr, trial, deadline);
  if (trial.seen && trial.seen->asked.count == 1) trial.seen->heading = heading;
}

void CaseRunner::try_game(const CaseFiles& files, Trial& trial, const Deadline& deadline) {
  const Facts& facts = tested_.facts();
  const auto [game, answers] = load_case(files);
  trial.result.counts[Count::commands] = game.commands.size();
  trial.result.skipped = why_unfit(game, facts, options_);
  if (trial.result.skipped) return;

  if (facts.can.outlives_a_game) {
    ask(Questions::about_saved(game, facts.abilities), 1, nullptr, trial, deadline);
    if (trial.failed() || !answers || !trial.result.work.finished()) return;
    trial.seen = wrong_saved_answer(game, *answers);
    trial.saved_answer_is_wrong = trial.failed();
    return;
  }
  // A program is held to the saved answers, as on a judge.
  ask(Script{plays_of(game)}, 1, answers ? &*answers : nullptr, trial, deadline);
  trial.saved_answer_is_wrong = trial.failed() && expects_wrong_answer({game, trial.seen->failure, {}});
  if (trial.saved_answer_is_wrong)
    trial.seen->failure.details = {
        Note({"the expected answer is from the .ans file, and the rules do not give it",
              "这里的正确答案来自 .ans 文件，但它不符合规则"})};
}

void CaseRunner::try_raw_input(const fs::path& file, Trial& trial, const Deadline& deadline) {
  const Facts& facts = tested_.facts();
  if (facts.can.sets_up_positions) {
    const std::string bytes = load_bytes(file);
    trial.result.counts[Count::raw_inputs] = 1;
    for (const Opening opening : {Opening::usual, Opening::any}) {
      const Game game = decode_game(bytes, opening);
      if (allows(options_.material, game))
        ask(questions_about(game, facts.abilities, {}), 1, nullptr, trial, deadline);
      if (trial.failed()) return;
    }
  }
  trial.result.skipped = why_raw_input_is_unfit(file, facts, options_);
}

CaseRunner::Trial CaseRunner::try_case(const CaseFiles& files, const Deadline& deadline,
                                       LastingCopies* copies) {
  const Facts& facts = tested_.facts();
  Trial trial{{.name = files.input, .work = {.done = 1}}};
  trial.copies = copies;
  // An embedded engine that failed at once has not said what it can be asked.
  if (facts.can.has_sanitized_copy && facts.failed_when_met) {
    trial.seen = facts.failed_when_met;
    trial.runs = 1;
  } else if (is_script(files.input)) {
    try_script(files.input, trial, deadline);
  } else if (is_reproducer(files.input)) {
    try_raw_input(files.input, trial, deadline);
  } else {
    try_game(files, trial, deadline);
  }
  if (trial.result.skipped) trial.result.work.done = 0;
  trial.result.notes = tested_.take_notes();
  return trial;
}

CaseRunner::Trial CaseRunner::try_or_tell_why_not(const CaseFiles& files, const Deadline& deadline,
                                                  LastingCopies* copies) {
  const Stopwatch watch;
  Trial trial{{files.input}};
  try {
    if (!deadline.passed()) trial = try_case(files, deadline, copies);
  } catch (const std::runtime_error& error) {
    trial.result.error = note_of(error);
  } catch (const std::bad_alloc&) {
    trial.result.error =
        led_by(trial.result.name,
               Note({"there is not enough memory for a game this long", "内存不足，放不下这么长的对局"}));
  }
  trial.result.seconds = watch.seconds();
  return trial;
}

void CaseRunner::try_cases(std::span<const CaseFiles> cases, int jobs, const Deadline& deadline,
                           const std::function<bool(Trial&)>& hear) {
  std::mutex mutex;
  std::map<std::size_t, Trial> waiting;  // For those before them to be heard.
  std::size_t next = 0;
  bool wants_more = true;
  Deadline together(Deadline::endless, &deadline);
  std::deque<LastingCopies> copies;
  const bool shares_copies = cases.size() > 1 && tested_.facts().can.has_sanitized_copy;
  for (int worker = 0; worker < jobs; ++worker) copies.emplace_back(tested_);
  const auto try_one = [&](int worker, std::size_t item) {
    Trial trial = try_or_tell_why_not(cases[item], together, shares_copies ? &copies[worker] : nullptr);
    const std::scoped_lock lock(mutex);
    waiting.emplace(item, std::move(trial));
    while (wants_more && waiting.contains(next)) wants_more = hear(waiting.extract(next++).mapped());
    if (!wants_more) together.cancel();
    return wants_more;
  };
  share_out(cases.size(), tested_.facts().can.starts_on_any_thread ? jobs : 1, try_one, &together);

  // A later case may have failed already when the hearing ended.
  for (auto& [item, trial] : waiting) {
    if (trial.failed()) hear(trial);
  }
}

Bug CaseRunner::bug_in_place(const Trial& trial, const Deadline* end) {
  const SeenFailure& seen = trial.seen.value();
  // The answer that is expected is the file's, so no run would say more.
  if (trial.saved_answer_is_wrong)
    return saved_as(bug_of({seen.asked.script(0), seen.failure}), tested_, trial.result.name);

  const Oracle::Terms terms{options_.material, options_.at.has_value()};
  const auto earlier = [&](Variant build) -> Diagnosis& {
    return diagnoses_.try_emplace(build, Oracle(tested_, endless_, terms).in(build).transcriber())
        .first->second;
  };
  Bug bug = triage(seen, tested_, {.end = end, .terms = terms, .diagnosis = {earlier}, .in_place = true});
  bug.is_not_what_its_file_says =
      !seen.heading.failure.empty() && seen.heading.failure != heading_of(bug).failure;
  if (bug.is_not_what_its_file_says)
    bug.notes.push_back(
        Note({"the file was saved for another failure: {0}", "这个文件是为另一个错误保存的：{0}"},
             seen.heading.failure));
  if (seen.asked.count == 1) return saved_as(std::move(bug), tested_, trial.result.name);
  // No file holds it, so the report prints it whole.
  bug.notes.push_back(Note({"this case passes alone, and fails only after others in one process",
                            "这个用例单独运行时通过，只有在同一个进程里排在别的用例之后才出错"}));
  return bug;
}

}  // namespace duckchess
