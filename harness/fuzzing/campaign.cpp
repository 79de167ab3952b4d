#include "campaign.hpp"

#include "compare/examine.hpp"
#include "games/coverage/reachable.hpp"
#include "report/words.hpp"
#include "support/text/unicode.hpp"
#include "triage/saved_case.hpp"
#include "under_test/targets.hpp"

namespace duckchess {
namespace {

bool is_for_a_target(const fs::path& file, const fs::path& corpus) {
  const fs::path within = file.lexically_relative(corpus);
  if (!named_by_hash(file) || within.empty()) return false;
  const fs::path folder = *within.begin();
  const auto is_its_folder = [&](FuzzTarget target) { return folder == name_of(target); };
  return folder == folder_of_texts || std::ranges::any_of(all_fuzz_targets, is_its_folder);
}

/// Everything in the harness's own folders, and all in the corpus that the search does not read itself.
std::vector<CaseFiles> saved_cases(Campaign& campaign) {
  const fs::path& corpus = campaign.options.corpus;
  std::vector<std::string> folders = campaign.installation.corpora;
  folders.push_back(corpus);
  std::erase_if(folders, [](const std::string& folder) {
    std::error_code unusable;
    return !fs::is_directory(folder, unusable);
  });
  FoundCases found = find_cases(folders);
  if (!found.unreadable.empty()) throw Error(found.unreadable[0].message());
  for (const fs::path& file : found.corpus) found.cases.push_back({file});
  std::erase_if(found.cases, [&](const CaseFiles& files) { return is_for_a_target(files.input, corpus); });
  found.others.insert(found.others.end(), found.unpaired.begin(), found.unpaired.end());
  campaign.result.notes = notes_on_unused(found.others, {}, found.hidden);
  return found.cases;
}

void replay_cases(Campaign& campaign, std::span<const CaseFiles> cases, TargetWork& row) {
  CaseRunner runner(campaign.tested, {campaign.options.material});
  Result& result = campaign.result;
  std::optional<CaseRunner::Trial> failed;
  runner.try_cases(cases, campaign.options.jobs, campaign.limit, [&](CaseRunner::Trial& trial) {
    const std::string& file = trial.result.name;
    if (!trial.result.error.empty()) throw Error(trial.result.error);
    if (trial.result.skipped) {
      result.notes.push_back(Note({"{0} was left out: {1}", "已略过 {0}：{1}"}, file, *trial.result.skipped));
      --result.work.required;
      return true;
    }
    if (!trial.result.work.finished()) return false;
    ++result.work.done;
    ++row.replayed;
    ++result.counts[Count::games];
    row.commands += trial.result.counts[Count::commands];
    result.counts[Count::commands] += trial.result.counts[Count::commands];
    campaign.show_progress();
    if (trial.failed()) failed = trial;
    return !failed;
  });
  if (!failed) return;

  if (failed->saved_answer_is_wrong) {
    result.bugs.push_back(runner.bug_in_place(*failed));
  } else {
    campaign.report(failed->seen.value());
  }
  result.bugs.back().notes.push_back(
      Note({"it was found in {0}", "它是在 {0} 里发现的"}, failed->result.name));
}

/// The suite shows every rule feature. Each game is read when its turn comes, as the first few find most
/// faults.
std::vector<CaseFiles> seed_files(const Campaign& campaign) {
  if (!campaign.options.seeded) return {};
  std::vector<CaseFiles> seeds = suite_files(campaign.installation.data);
  for (const CaseFiles& files :
       find_cases(std::array{(campaign.installation.data / "corpus").string()}).cases) {
    if (!is_script(files.input) &&
        (files.start.empty() || allows(campaign.options.material, load_case(files).game)))
      seeds.push_back(files);
  }
  return seeds;
}

/// A few generated games may never move a piece to some square, and so miss an overflow there that the
/// shipped build survives. The suite's commands alone are cheap enough for every run.
std::optional<SeenFailure> play_under_sanitizers(Campaign& campaign, std::span<const Game> games) {
  if (games.empty() || !campaign.tested.facts().can.has_sanitized_copy || campaign.limit.passed())
    return std::nullopt;
  Workers workers(campaign.tested, campaign.options.jobs, {.variant = Variant::sanitized});
  return workers.ask({games.size(), [games](std::size_t i) { return Script{plays_of(games[i])}; }},
                     campaign.limit);
}

/// Each game is put in `games` as it is read. It refers to its arguments.
Workers::Work seed_work(Campaign& campaign, std::span<const CaseFiles> files, std::vector<Game>& games) {
  const auto script = [&, files](std::size_t i) {
    games[i] = load_case({.input = files[i].input, .start = files[i].start}).game;
    return questions_about(games[i], campaign.tested.facts().abilities, campaign.rigour());
  };
  const auto done = [&](std::size_t i, const Script& asked, const Run& /*run*/) {
    ++campaign.result.work.done;
    campaign.count(campaign.row("saved"), games[i], asked, false);
  };
  return {files.size(), script, done};
}

void play_and_search(Campaign& campaign) {
  const std::vector<CaseFiles> cases = saved_cases(campaign);
  const std::vector<CaseFiles> seeds = seed_files(campaign);
  Result& result = campaign.result;
  result.work.required = cases.size() + seeds.size();
  replay_cases(campaign, cases, campaign.row("saved"));
  if (!result.bugs.empty()) return;

  std::optional<Workers> workers(std::in_place, campaign.tested, campaign.options.jobs);
  std::vector<Game> games(seeds.size());
  const Workers::Work playing_seeds = seed_work(campaign, seeds, games);
  std::optional<SeenFailure> seen = workers->ask(playing_seeds, campaign.limit);
  if (!seen) seen = play_under_sanitizers(campaign, games);
  if (!seen) search(campaign, workers);
  if (!seen && result.bugs.empty()) seen = campaign.tested.facts().failed_when_met;
  if (seen) campaign.report(*seen);
}

/// What was never asked has not passed.
void add_what_was_reached(UnderTest& tested, Result& result) {
  result.asked = tested.asked().of(tested.facts().abilities);
  if (tested.facts().has_baseline) result.asked.emplace_back("baseline", tested.asked().like_baseline());
  for (const auto& [name, count] : result.asked) {
    if (count > 0) continue;
    result.work.lacks = name == "baseline"
                            ? Note({"the two builds named no value in common", "两个版本没有给出同名的值"})
                            : Note({"`{0}` was never asked", "从未发出过 `{0}` 请求"}, name);
  }
  std::ranges::move(tested.take_notes(), std::back_inserter(result.notes));
  if (const auto lines = result.work.finished() ? tested.lines_reached() : std::nullopt)
    std::tie(result.counts[Count::lines_reached], result.counts[Count::lines]) = *lines;
}

}  // namespace

TargetWork& Campaign::row(const std::string& name) {
  const auto found = std::ranges::find(result.targets, name, &TargetWork::name);
  return found != result.targets.end() ? *found : result.targets.emplace_back(name);
}

void Campaign::count(TargetWork& row, const Game& game, const Script& script, bool is_new) {
  std::uint64_t& inputs = is_new ? row.new_inputs : row.replayed;
  ++inputs;
  row.commands += game.commands.size();
  ++result.counts[Count::games];
  result.counts[Count::commands] += game.commands.size();
  if (!tested.facts().can.has_sanitized_copy) {
    for (const GameScript& asked : script)
      result.counts[Count::move_lists] += std::ranges::count(asked.requests, Ask::moves, &Request::ask);
  }
  if (!coverage.complete()) coverage.add(game);
  show_progress();
}

void Campaign::show_progress() {
  if (result.work.done < result.work.required && result.targets.size() == 1)
    progress(Note(phrase::playing, result.name, result.work.done, result.work.required));
  else
    progress(Note(phrase::fuzzing, result.counts[Count::games], result.counts[Count::commands]));
}

void Campaign::report(const SeenFailure& seen) {
  result.counts.try_emplace(Count::found_after_ms, static_cast<std::uint64_t>(1000 * watch.seconds()));
  progress(Note(phrase::shrinking, title_of({seen.failure.symptom})));
  const double granted = options.limit != nullptr ? limit.seconds_left() : 0;
  const TriageOptions triage_options{
      .seconds = std::clamp(granted, usual_shrink_seconds, CampaignOptions::usual_seconds),
      .end = &last_moment,
      .out = options.out,
      .terms = {options.material},
      .diagnosis = {.in_any_field = true}};
  result.bugs.push_back(triage(seen, tested, triage_options));
}

Result run_campaign(const Installation& installation, UnderTest& tested, const CampaignOptions& options,
                    const Progress& progress) {
  const Deadline limit(Deadline::endless, options.limit);
  const Deadline end(options.limit != nullptr ? Deadline::endless : options.least_seconds, &limit);
  const Deadline last_moment(limit.seconds_left() + seconds_of_grace);
  Campaign campaign{installation, tested, options, progress, limit, end, last_moment};
  campaign.result.counts = {{Count::games, 0}, {Count::commands, 0}};
  play_and_search(campaign);

  Result& result = campaign.result;
  if (tested.facts().known.has(Ask::play)) {  // They are features of answers.
    result.counts[Count::features_covered] = campaign.coverage.covered();
    result.counts[Count::features_reachable] = reachable_features().size();
  }
  if (result.bugs.empty()) add_what_was_reached(tested, result);
  if (!options.seeded)
    result.notes.push_back(
        Note({"the suite was not played, because of --no-seeds", "因为 --no-seeds，没有运行整套测试"}));
  result.work.stop = result.bugs.empty() ? Stop::time : Stop::first_bug;
  result.seconds = campaign.watch.seconds();
  return std::move(result);
}

}  // namespace duckchess
