#include "subcommands.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <map>
#include <random>
#include <set>

#include "saved_cases/merging.hpp"

#include "choice.hpp"
#include "console.hpp"
#include "duckchess/text.hpp"
#include "fuzzing/campaign.hpp"
#include "fuzzing/line_coverage.hpp"
#include "fuzzing/pruning.hpp"
#include "games/coverage/reachable.hpp"
#include "games/generate/suite.hpp"
#include "options.hpp"

#include "contest/test_files.hpp"
#include "report/documents.hpp"
#include "report/verdict.hpp"
#include "report/words.hpp"
#include "subcommands/counting.hpp"
#include "subcommands/game_files.hpp"
#include "support/text/unicode.hpp"
#include "under_test/targets.hpp"
#include "usage.hpp"

namespace duckchess::cli {
namespace {

constexpr int skip_this_commit = 125;  // What `git bisect run` takes to mean that.

/// A commit is to blame only if a case fails there in the way that it says.
int code_for_bisect(const Report& report) {
  if (exit_code(report) == 0) return 0;
  for (const Result& result : report.results) {
    if (!std::ranges::all_of(result.bugs, &Bug::is_not_what_its_file_says)) return 1;
  }
  return skip_this_commit;
}

class Subcommands {
 public:
  explicit Subcommands(Options& options)
      : options_(options), task_(options.task), console_(options.language) {
    task_.progress = [this](const Note& note) { console_.show_progress(note); };
    task_.on_result = [this](const Result& result) { print_result(result); };
  }

  int run() {
    const std::map<std::string, std::function<int()>> commands{
        {"check", [&] { return give_verdict([&] { return check(); }); }},
        {"fuzz", [&] { return give_verdict([&] { return fuzz(); }); }},
        {"replay", [&] { return give_verdict([&] { return replay(); }); }},
        {"shrink", [&] { return give_verdict([&] { return shrink_case(task_, tested(), limit_); }); }},
        {"verify", [&] { return give_verdict([&] { return verify(task_, tested(), options_.depth); }); }},
        {"explain", [&] { return explain(); }},
        {"judge", [&] { return judge(); }},
        {"serve", [&] { return serve(); }},
        {"gen", [&] { return gen(); }},
        {"suite", [&] { return suite(); }},
        {"coverage", [&] { return coverage(); }},
        {"perft", [&] { return perft(); }},
        {"merge", [&] { return merge(); }},
        {"prune", [&] { return prune(); }}};
    try {
      refuse_flags_that_cannot_apply(options_);
      refuse_reports_over_inputs(options_);
      refuse_programs_among_cases(options_);
      return commands.at(options_.subcommand)();
    } catch (const std::exception& error) {
      complain(note_of(error));
      return options_.bisect ? skip_this_commit : 2;
    }
  }

 private:
  void complain(const Note& message) {
    const InLanguage chosen(console_.language());
    console_.say(task_.installation.name + ": " + message.text());
  }

  /// One report that cannot be written must not cost the run, or the other reports.
  void deliver(const std::function<void()>& write) {
    try {
      write();
    } catch (const std::system_error& error) {
      if (undelivered_.insert(error.what()).second) complain(note_of(error));
    }
  }

  void try_report_files() const {
    for (const auto& [flag, file] : options_.report_files) {
      if (!file.empty()) require_writable(file);
    }
  }

  void write_report_files(const Report& report) {
    for (const FileFormat& format : file_formats) {
      const std::string& file = options_.report_files[format.flag];
      const auto write = format.appends ? append_to_file : replace_file;
      if (!file.empty()) deliver([&] { write(file, format.write(report)); });
    }
  }

  void print_report(const std::string& text) {
    deliver([&] { console_.print(text); });
  }

  void print_result(Result result) {
    const InLanguage chosen(console_.language());
    if (!result.error.empty()) complain(result.error);
    if (options_.json) return;

    result.error = Note::of([whole = result.error] {  // All of it has just gone to standard error.
      return whole.text().substr(0, whole.text().find(say({":\n", "：\n"})));
    });
    // A table says the rest of a folder of programs, and `fuzz` has told its bugs as they came.
    if (options_.contest.names_folder() || options_.subcommand == "fuzz") {
      print_report(verdict_text(result, console_.colour()));
    } else {
      print_report(
          result_text(result, console_.colour(), options_.subcommand == "replay" ? &told_ : nullptr));
    }
  }

  void print_new_bug(const Bug& bug) {
    const InLanguage chosen(console_.language());
    if (!options_.json)
      print_report(new_bug_text(options_.subcommand, ++bugs_printed_, bug, console_.colour()));
  }

  /// A run that could not begin still leaves a report for whatever is waiting to read one.
  int give_verdict(const std::function<Report()>& work) {
    catch_interrupts();
    std::signal(SIGPIPE, [](int) {});
    Report report{options_.subcommand};
    try {
      try_report_files();
      report = work();
      if (tested_) task_.describe(*tested_, report);
    } catch (const std::exception& error) {
      undelivered_.insert(error.what());
      complain(note_of(error));
      report.results = {{.name = options_.subcommand, .error = note_of(error)}};
    }
    report.interrupted = interrupted();
    const std::string json = options_.json ? to_json(report) : "";
    const InLanguage chosen(console_.language());
    write_report_files(report);
    print_report(options_.json ? json : closing_text(report, console_.colour()));
    if (const std::string why = why_no_verdict(report); !why.empty()) complain(why);
    if (options_.bisect) return code_for_bisect(report);
    return undelivered_.empty() ? exit_code(report) : 2;
  }

  int complain_of(const std::vector<Unreadable>& files) {
    for (const Unreadable& file : files) complain(file.message());
    return files.empty() ? 0 : 2;
  }

  void choose_seed() {
    task_.seed = options_.seed ? *options_.seed : std::random_device()();
    const InLanguage chosen(console_.language());
    console_.say(say({"seed {0}", "随机种子 {0}"}, std::to_string(task_.seed)));
  }

  UnderTest& tested() {
    if (!tested_) tested_ = connect(options_, builder_, limit_);
    tested_->diagnosis_progress = task_.progress;
    return *tested_;
  }

  std::optional<Position> start() const {
    return options_.fen ? std::optional(parse_fen(*options_.fen, "--fen")) : std::nullopt;
  }

  Report check() {
    choose_seed();
    return check_programs(task_, options_.contest);
  }

  Report replay() {
    if (options_.contest.names_folder()) return grade_submissions(task_, options_.contest);
    for (std::string& path : task_.paths) {
      if (options_.bisect && fs::is_regular_file(path)) path = script_beside(path).value_or(path);
    }
    return replay_cases(task_, tested());
  }

  Report fuzz() {
    choose_seed();
    const CampaignOptions campaign{.limit = task_.has_time_limit() ? &limit_ : nullptr,
                                   .least_seconds = task_.seconds.value_or(CampaignOptions::usual_seconds),
                                   .jobs = task_.jobs,
                                   .seed = task_.seed,
                                   .out = task_.out,
                                   .corpus = options_.corpus_folder(),
                                   .seeded = !options_.unseeded,
                                   .thorough = options_.thorough,
                                   .material = task_.cases.material,
                                   .first = options_.contest.first,
                                   .known = task_.known,
                                   .only = options_.only,
                                   .on_bug = [this](const Bug& bug) { print_new_bug(bug); }};
    UnderTest& engine = tested();
    std::optional<LineCoverage> lines;
    if (options_.diff) lines.emplace(task_.installation, *options_.diff);
    Result result = run_campaign(task_.installation, engine, campaign, task_.progress);
    try {
      if (lines && !interrupted()) lines->add_to(result);
    } catch (const std::runtime_error& error) {
      result.work.lacks = note_of(error);  // It must not cost the report of a bug.
    }
    if (is_its_own_baseline(options_))
      result.notes.push_back(Note({"the baseline is this very build, so it can show no change",
                                   "基准版本就是当前这个构建，因此看不出任何变化"}));
    Report report{"fuzz", task_.seed};
    task_.add_result(report, std::move(result));
    return report;
  }

  int explain() {
    try_report_files();
    const Bug bug = explain_case(task_, tested());
    const InLanguage chosen(console_.language());
    write_report_files({"explain", std::nullopt, {{bug.file, {bug}}}});
    console_.print(bug_text(bug, console_.colour()));
    if (!undelivered_.empty()) return 2;
    return bug.failure().symptom == Symptom::none ? 0 : 1;
  }

  int judge() {
    const bool from_file = !task_.paths.empty() && task_.paths[0] != "-";
    const std::string source = from_file ? task_.paths[0] : "standard input";
    const Descriptor input =
        from_file ? open_to_read(source) : Descriptor(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3), source);
    hand_to_engine(input, options_.fen ? Words{source, *options_.fen} : Words{source});
  }

  int serve() { hand_to_engine(Descriptor(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3), "standard input"), {}); }

  [[noreturn]] void hand_to_engine(const Descriptor& input, const Words& more) const {
    Words job{options_.subcommand, options_.implementation,
              console_.language() == Language::chinese ? "zh" : "en", task_.installation.name};
    job.insert(job.end(), more.begin(), more.end());
    become_engine(engine_launch(task_.installation, {}, job).arguments, input, console_.output());
  }

  int gen() {
    std::optional<Measured> seen =
        task_.paths.empty() ? std::nullopt : std::optional(coverage_of(task_.paths));
    if (seen && !seen->unreadable.empty()) return complain_of(seen->unreadable);
    choose_seed();
    if (!options_.shape.empty()) {
      write_shaped_game(task_.seed, options_.shape, options_.commands, console_.output());
      return 0;
    }
    write_generated_game(
        task_.seed, {options_.commands, options_.off_board, options_.busy, seen ? &seen->coverage : nullptr},
        console_.output());
    return 0;
  }

  int suite() {
    console_.show_progress(Note(phrase::planning));
    const SuiteAgainst made = task_.paths.empty() ? SuiteAgainst{make_suite(options_.files), {}}
                                                  : suite_against(task_, options_.contest, options_.files);
    const WrittenSuite written =
        write_suite(task_.out, made.games, options_.layout == "luogu" ? Layout::luogu : Layout::plain);
    const InLanguage chosen(console_.language());
    for (const Result& result : made.report.results) console_.print(verdict_text(result, console_.colour()));
    if (!made.report.results.empty()) console_.print(closing_text(made.report, console_.colour()));
    console_.print(suite_text(made.games.size(), written.place.string(), written.commands, written.coverage));
    for (const Note& note : written.notes) complain(note);
    if (count_of(Verdict::error, made.report) > 0) return 2;
    return made.lets_a_wrong_program_pass ? 1 : 0;
  }

  int coverage() {
    const Measured seen = coverage_of(task_.paths);
    const InLanguage chosen(console_.language());
    console_.print(options_.json ? to_json(seen.coverage)
                                 : coverage_text(seen.coverage, options_.all ? SIZE_MAX : 3));
    for (const Note& note : seen.notes) complain(note);
    return complain_of(seen.unreadable);
  }

  int perft() {
    Workers workers(tested(), task_.jobs, {RunSettings::Purpose::count});
    TreeCounter counter(tested(), workers, start());
    // An engine may count its last plies in bulk, which only its own count of the whole tree would show.
    constexpr int deepest_counted_twice = 4;
    const bool splits =
        options_.depth > 0 && (options_.divide || (task_.jobs > 1 && options_.depth > deepest_counted_twice));
    const std::vector<Branch> branches = splits ? counter.divide(options_.depth) : std::vector<Branch>{};
    std::uint64_t sum = 0;
    for (const Branch& branch : branches) sum += branch.leaves;
    const std::uint64_t total =
        splits && options_.depth > deepest_counted_twice ? sum : counter.count(options_.depth);
    if (const std::optional<SeenFailure>& seen = counter.failure()) {
      const InLanguage chosen(console_.language());
      console_.print(bug_text(bug_of({seen->asked.script(0), seen->failure}), console_.colour()));
      return 1;
    }
    if (options_.divide) {
      for (const Branch& branch : branches)
        console_.print(fmt::format("{}: {}\n", to_string(branch.move), branch.leaves));
    }
    console_.print(fmt::format("{}\n", total));
    if (!splits || total == sum) return 0;
    complain(Note(phrase::perft_differs_from_its_parts, options_.depth, total, sum));
    return 1;
  }

  int merge() {
    const Merged merged = merge_corpora(options_.corpus, task_.paths);
    console_.print(fmt::format("{} added, {} already there\n", merged.added, merged.present));
    for (const fs::path& file : merged.unpaired)
      complain(
          Note({"{0} was left out, as there is no input to go with it", "{0} 没有配对的输入，已略过"}, file));
    return complain_of(merged.unreadable);
  }

  int prune() {
    catch_interrupts();
    const Pruned pruned = prune_corpus(task_.installation, options_.corpus,
                                       {task_.cases.material, task_.jobs, limit_, task_.progress});
    console_.print(fmt::format("{} removed, {} kept, of which {} failing\n", pruned.removed, pruned.kept,
                               pruned.failing));
    if (pruned.unmeasured > 0)
      console_.print(
          fmt::format("{} more are left, as the time ran out; run `prune` again\n", pruned.unmeasured));
    return interrupted() ? 2 : 0;
  }

  static double seconds_allowed(const Options& options) {
    if (options.task.has_time_limit()) return options.task.seconds.value();
    return options.subcommand == "shrink" ? usual_shrink_seconds : Deadline::endless;
  }

  Options& options_;
  Task& task_;
  Console console_;
  Deadline limit_{seconds_allowed(options_)};
  std::optional<Builder> builder_;
  std::unique_ptr<UnderTest> tested_;
  std::set<std::string> undelivered_;
  std::size_t bugs_printed_ = 0;
  std::set<std::string> told_;  // One bug may fail many saved cases.
};

}  // namespace

int run_subcommand(Options& options) { return Subcommands(options).run(); }

}  // namespace duckchess::cli
