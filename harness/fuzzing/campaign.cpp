#include "campaign.hpp"

#include "compare/examine.hpp"
#include "games/coverage/reachable.hpp"
#include "games/generate/mutator.hpp"
#include "report/words.hpp"
#include "support/text/unicode.hpp"
#include "triage/known_bugs.hpp"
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
  std::ranges::move(notes_on_unused(found.others, {}, found.hidden),
                    std::back_inserter(campaign.result.notes));
  return found.cases;
}

/// Returns whether the run goes on.
bool take_in(Campaign& campaign, CaseRunner& runner, CaseRunner::Trial& trial) {
  Result& result = campaign.result;
  const std::string& file = trial.result.name;
  if (!trial.result.error.empty()) throw Error(trial.result.error);
  if (trial.result.skipped) {
    result.notes.push_back(Note({"{0} was left out: {1}", "已略过 {0}：{1}"}, file, *trial.result.skipped));
    --result.work.required;
    return true;
  }
  if (!trial.result.work.finished() || campaign.bugs.has_had_enough()) return false;
  TargetWork& row = campaign.row("saved");
  ++result.work.done;
  ++row.replayed;
  ++result.counts[Count::games];
  row.commands += trial.result.counts[Count::commands];
  result.counts[Count::commands] += trial.result.counts[Count::commands];
  campaign.show_progress();
  if (!trial.failed()) return true;

  const Note origin({"it was found in {0}", "它是在 {0} 里发现的"}, file);
  if (!trial.saved_answer_is_wrong)
    return campaign.goes_on_after(trial.seen.value(), trial.result.seconds, origin);
  Bug bug = runner.bug_in_place(trial);
  bug.notes.push_back(origin);
  campaign.bugs.add(bug);
  if (campaign.options.first) campaign.limit.cancel();
  return !campaign.options.first;
}

/// So many that they would leave the search under half of --time are a job for `replay`. Each seed begins at
/// another, so that every case has its turn in some run.
void replay_cases(Campaign& campaign, std::vector<CaseFiles> cases) {
  constexpr std::size_t always_played = 100;
  constexpr double share_of_time = 0.25;
  const double for_the_rest = (1 - share_of_time) * campaign.limit.seconds_left();
  if (cases.size() > always_played) {
    const auto first = static_cast<std::ptrdiff_t>(Rng(campaign.options.seed).below(cases.size()));
    std::ranges::rotate(cases, cases.begin() + first);
  }

  CaseRunner runner(campaign.tested, {campaign.options.material});
  std::size_t played = 0;
  bool is_a_sample = false;
  runner.try_cases(cases, campaign.options.jobs, campaign.limit, [&](CaseRunner::Trial& trial) {
    if (!take_in(campaign, runner, trial)) return false;
    ++played;
    is_a_sample = is_a_sample || (played >= always_played && played < cases.size() &&
                                  campaign.limit.seconds_left() < for_the_rest);
    return !is_a_sample;
  });
  if (!is_a_sample || played == cases.size()) return;
  campaign.result.work.required -= cases.size() - played;
  campaign.result.notes.push_back(
      Note({"{0} of the {1} saved cases were played, to leave time for the search; `replay` plays them all",
            "为了给搜索留出时间，{1} 个已保存的用例只运行了 {0} 个；`replay` 会全部运行"},
           played, cases.size()));
}

/// The suite shows every rule feature.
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

/// Plays the project's own games in one build. It refers to its arguments.
class SeedPlayer {
 public:
  SeedPlayer(Campaign& campaign, std::span<const CaseFiles> files)
      : campaign_(campaign), files_(files), games_(files.size()) {}

  void ask_everything(Workers& workers) {
    const auto script = [this](std::size_t i) {
      const auto& [game, omissions] = played_as(i, Variant::usual);
      return questions_about(game, omissions.taken_from(campaign_.scope.abilities), campaign_.scope.rigour);
    };
    const auto done = [this](std::size_t i, const Script& asked, const Run& /*run*/) {
      const Game& game = played_as(i, Variant::usual).game;
      const std::scoped_lock lock(campaign_.mutex);
      ++campaign_.result.work.done;
      campaign_.count(campaign_.row("saved"), game, asked, false);
    };
    workers.ask(campaign_.going_on({files_.size(), script, done}), campaign_.limit);
  }

  /// A few generated games may never move a piece to some square, and so miss an overflow there that the
  /// shipped build survives. The suite's commands alone are cheap enough for every run.
  void play_commands_in(Variant copy) {
    if (files_.empty() || !campaign_.tested.facts().can.has_sanitized_copy || campaign_.limit.passed())
      return;
    const auto script = [=, this](std::size_t i) {
      const auto& [game, omissions] = played_as(i, copy);
      return Script{omissions.requests.has(Ask::play) ? GameScript{} : plays_of(game)};
    };
    const auto done = [this](std::size_t /*i*/, const Script& /*asked*/, const Run& run) {
      const std::scoped_lock lock(campaign_.mutex);
      if (!run.failures.empty()) ++campaign_.result.counts[Count::games];  // It will count as cut short.
    };
    Workers(campaign_.tested, campaign_.options.jobs, {.variant = copy})
        .ask(campaign_.going_on({files_.size(), script, done}), campaign_.limit);
  }

 private:
  struct Played {
    Game game;
    Omissions omissions;
  };

  /// It is the same each time. A game is read when its turn comes, as the first few find most faults.
  const Played& played_as(std::size_t i, Variant build) {
    if (!games_[i]) games_[i] = load_case({.input = files_[i].input, .start = files_[i].start}).game;
    const std::scoped_lock lock(campaign_.mutex);
    if (!played_.contains({i, build})) {
      const Omissions omissions = campaign_.leaning.for_fixed_games();
      Rng rng(campaign_.options.seed, i);
      played_[{i, build}] = {without(omissions.kinds, *games_[i], rng), omissions};
    }
    return played_.at({i, build});
  }

  Campaign& campaign_;
  std::span<const CaseFiles> files_;
  std::vector<std::optional<Game>> games_;
  std::map<std::pair<std::size_t, Variant>, Played> played_;
};

void play_and_search(Campaign& campaign) {
  const CampaignOptions& options = campaign.options;
  const UnderTest::Facts& facts = campaign.tested.facts();
  const bool tests_everything = campaign.scope.only.empty();
  const std::vector<CaseFiles> cases = tests_everything ? saved_cases(campaign) : std::vector<CaseFiles>{};
  const std::vector<CaseFiles> files = tests_everything ? seed_files(campaign) : std::vector<CaseFiles>{};
  campaign.result.work.required = cases.size() + files.size();

  campaign.result.mended =
      try_known_bugs(options.known, campaign.tested, options.material, campaign.bugs, campaign.limit);
  if (campaign.bugs.has_had_enough()) return;
  replay_cases(campaign, cases);
  if (campaign.bugs.has_had_enough()) return;

  SeedPlayer seeds(campaign, files);
  std::optional<Workers> workers(std::in_place, campaign.tested, options.jobs);
  seeds.ask_everything(*workers);
  seeds.play_commands_in(Variant::sanitized);
  if (campaign.installation.counts_lines()) seeds.play_commands_in(Variant::zeroed);
  if (!campaign.bugs.has_had_enough()) search(campaign, workers);
  if (facts.failed_when_met && !campaign.bugs.has_new_bugs())
    campaign.goes_on_after(*facts.failed_when_met, 0);
}

/// What was never asked has not passed.
void add_what_was_asked(Campaign& campaign) {
  Result& result = campaign.result;
  result.asked = campaign.asked();
  for (const auto& [name, count] : result.asked) {
    if (count > 0 || !result.work.lacks.empty()) continue;
    result.work.lacks = name == "baseline"
                            ? Note({"the two builds named no value in common", "两个版本没有给出同名的值"})
                            : Note({"`{0}` was never asked", "从未发出过 `{0}` 请求"}, name);
  }
  std::ranges::move(campaign.tested.take_notes(), std::back_inserter(result.notes));
}

Scope scope_for(const CampaignOptions& options, const Abilities& abilities) {
  if (options.only) return scope_of_only(*options.only, abilities);
  return {abilities, TargetSettings{.thorough = options.thorough}.rigour()};
}

}  // namespace

Campaign::Campaign(const Installation& its_installation, UnderTest& under_test,
                   const CampaignOptions& its_options, const Progress& its_progress)
    : installation(its_installation),
      tested(under_test),
      options(its_options),
      progress(its_progress),
      scope(scope_for(options, tested.facts().abilities)),
      limit(Deadline::endless, options.limit),
      last_moment(limit.seconds_left() + seconds_of_grace),
      bugs(tested, {.triage = [this](const SeenFailure&) { return triage_options(); },
                    .stops_at_first = options.first,
                    .progress = progress,
                    .on_new_bug = options.on_bug}) {
  result.counts = {{Count::games, 0}, {Count::commands, 0}};
}

/// With no --time, the search has at least as long as what came before it.
void Campaign::begin_search() {
  const double spent = watch.seconds();
  const double least = options.least_seconds > 0 ? std::max(options.least_seconds - spent, spent) : 0;
  end_.emplace(options.limit != nullptr ? Deadline::endless : least, &limit);
}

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
  if (scope.only.empty() && !coverage.complete()) coverage.add(game);
  show_progress();
}

void Campaign::show_progress() {
  if (result.work.done < result.work.required && result.targets.size() == 1)
    progress(Note(phrase::playing, result.name, result.work.done, result.work.required));
  else
    progress(Note(phrase::fuzzing, result.counts[Count::games], result.counts[Count::commands]));
}

/// One bug that is hard to shrink must leave time for the others.
TriageOptions Campaign::triage_options() const {
  const double share = options.first ? 1 : 0.25;
  const double granted = options.limit != nullptr ? share * limit.seconds_left() : 0;
  return {.seconds = std::clamp(granted, usual_shrink_seconds, CampaignOptions::usual_seconds),
          .end = &last_moment,
          .out = options.out,
          .terms = {options.material},
          .diagnosis = {.in_any_field = true}};
}

bool Campaign::goes_on_after(const SeenFailure& seen, double seconds_lost, const Note& origin) {
  const double noticed = watch.seconds();
  if (options.first && !bugs.has_known_bugs())
    limit.cancel();  // So that shrinking has the machine to itself.
  const std::optional<BugTracker::Heard> heard = bugs.hear(seen, origin);
  if (bugs.has_had_enough()) limit.cancel();
  if (!heard) return false;

  const std::scoped_lock lock(mutex);
  if (!heard->is_known)
    result.counts.try_emplace(Count::found_after_ms, static_cast<std::uint64_t>(1000 * noticed));
  if (!bugs.has_had_enough()) ++result.counts[Count::games_cut_short];
  leaning.after(*heard, seconds_lost, watch.seconds());
  return !bugs.has_had_enough();
}

Workers::Work Campaign::going_on(Workers::Work work) {
  work.goes_on_after = [this](const SeenFailure& seen, double seconds) {
    return goes_on_after(seen, seconds);
  };
  return work;
}

std::vector<std::pair<std::string, std::uint64_t>> Campaign::asked() const {
  Abilities needed = scope.abilities;
  if (!scope.only.empty()) needed.own = {scope.needs.value_or(Ask::position)};
  std::vector<std::pair<std::string, std::uint64_t>> counts = tested.asked().of(needed);
  if (tested.baseline() != nullptr && scope.only.empty())
    counts.emplace_back("baseline", tested.asked().like_baseline());
  return counts;
}

Result run_campaign(const Installation& installation, UnderTest& tested, const CampaignOptions& options,
                    const Progress& progress) {
  Campaign campaign(installation, tested, options, progress);
  Result& result = campaign.result;
  try {
    play_and_search(campaign);
  } catch (const std::runtime_error& error) {
    if (!campaign.bugs.has_new_bugs()) throw;
    result.work.lacks = note_of(error);  // It may only follow from a bug, and must not cost its report.
  }

  if (result.work.lacks.empty()) result.work.lacks = campaign.bugs.unsettled();
  result.bugs = campaign.bugs.new_bugs();
  result.known = campaign.bugs.known_bugs();
  result.only = campaign.scope.only;
  if (tested.facts().known.has(Ask::play) && !options.only) {  // They are features of answers.
    result.counts[Count::features_covered] = campaign.coverage.covered();
    result.counts[Count::features_reachable] = reachable_features().size();
  }
  if (!campaign.bugs.has_had_enough()) add_what_was_asked(campaign);
  if (!options.seeded)
    result.notes.push_back(
        Note({"the suite was not played, because of --no-seeds", "因为 --no-seeds，没有运行整套测试"}));
  result.work.stop = campaign.bugs.has_had_enough() ? Stop::first_bug : Stop::time;
  result.seconds = campaign.watch.seconds();
  return std::move(result);
}

}  // namespace duckchess
