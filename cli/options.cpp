// The only file that includes CLI11, which is slow to compile.
#include "options.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <iostream>

#include "report/documents.hpp"
#include "subcommands/game_files.hpp"
#include "support/system/cores.hpp"
#include "support/text/unicode.hpp"

namespace duckchess::cli {
namespace {

/// Strict where CLI11 is not: no sign, no octal, no "nan", no wrapping round.
template <class Number, class Target>
CLI::Option* add_number(CLI::App& app, const std::string& name, Target& target, Number least, Number most,
                        const std::string& help) {
  const auto read = [&target, name, least, most](const std::string& text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size() || !(number >= least && number <= most)) {
      throw CLI::ValidationError(
          name, "\"" + text + "\" is not a " + (std::is_integral_v<Number> ? "whole " : "") + "number from " +
                    CLI::detail::to_string(least) + " to " + CLI::detail::to_string(most));
    }
    target = number;
  };
  return app.add_option_function<std::string>(name, read, help)
      ->type_name(std::is_integral_v<Number> ? "N" : "SECONDS");
}

/// CLI11 takes "[a,b]" for a list, and a few other words for its own marks. Such a word is given this end,
/// which no argument can hold.
constexpr char guard = '\0';

void guard_word(std::string& word) {
  if (word.ends_with(']') || word == "++" || word == "%%" || word == "{}") word += guard;
}

void unguard_values(CLI::App& app) {
  for (CLI::Option* option : app.get_options())
    option->transform([](const std::string& value) { return value.substr(0, value.find(guard)); });
  for (CLI::App* subcommand : app.get_subcommands({})) unguard_values(*subcommand);
}

class Parser {
 public:
  Parser(Options& options, std::function<std::string()> version)
      : options_(options),
        task_(options.task),
        app_("Differential fuzzing and verification for Duck Chess (THUPC 2019, Luogu P5380).",
             task_.installation.name) {
    app_.set_version_flag("--version", std::move(version));
    app_.require_subcommand(0, 1);
    app_.footer(examples({"check solution.cpp", "fuzz --time 60", "check --help"}) +
                "\n\nExit codes: 0 all agreed, 1 a failure was found, 2 bad usage, or the test could not be "
                "finished.");
    add_searches();
    add_saved_games();
    add_tools();
    add_language(app_);
    for (CLI::App* each : app_.get_subcommands({})) add_language(*each);
    unguard_values(app_);
  }

  std::optional<int> run(std::vector<std::string> words) {
    const auto dashes = std::ranges::find(words, "--");
    const bool has_dashes = dashes != words.end();
    if (has_dashes) options_.contest.command.assign(dashes + 1, words.end());
    words.erase(dashes, words.end());
    std::ranges::for_each(words, guard_word);
    std::ranges::reverse(words);
    try {
      app_.parse(words);
      if (app_.get_subcommands().empty()) {
        std::cerr << app_.help();
        return 2;
      }
      const CLI::App& chosen = *app_.get_subcommands().front();
      options_.subcommand =
          chosen.get_name() == "corpus" ? chosen.get_subcommands().front()->get_name() : chosen.get_name();
      for (const CLI::Option* option : chosen.get_options()) {
        if (option->count() > 0) options_.flags.insert(option->get_name());
      }
      if (has_dashes && options_.contest.command.empty())
        throw CLI::ValidationError("a command must follow --");
      if (has_dashes && (chosen.get_option_no_throw("--flags") == nullptr || chosen.get_name() == "suite"))
        throw CLI::ValidationError(chosen.get_name() + " takes no command after --");
    } catch (const CLI::Success& request) {
      return app_.exit(request);
    } catch (const CLI::ParseError& error) {
      std::cerr << task_.installation.name << ": " << printable(error.what())
                << "\nRun with --help for more.\n";
      return 2;
    }
    ProgramOptions& program = options_.contest.program;
    program.cpu_seconds = options_.limits.seconds;
    program.memory_megabytes = options_.limits.megabytes.value_or(program.memory_megabytes);
    task_.names_what_to_test = has_dashes || options_.engine;
    const bool takes_one_core = options_.subcommand == "perft" || options_.contest.shares_a_folder();
    if (task_.jobs == 0) task_.jobs = takes_one_core ? 1 : core_count();
    return std::nullopt;
  }

 private:
  std::string examples(std::initializer_list<const char*> lines) const {
    std::string text = "Examples:";
    for (const char* line : lines) text += "\n  " + task_.installation.name + " " + line;
    return text;
  }

  CLI::App& add(const char* name, const char* purpose, std::initializer_list<const char*> uses,
                CLI::App* parent = nullptr) {
    return *(parent != nullptr ? parent : &app_)->add_subcommand(name, purpose)->footer(examples(uses));
  }

  static CLI::Option* add_text(CLI::App& app, const char* name, std::string& target, const char* type,
                               const char* help) {
    return app.add_option(name, target, help)->type_name(type);
  }
  template <class Target>
  static CLI::Option* add_text(CLI::App& app, const char* name, Target& target, const char* type,
                               const char* help) {
    return app
        .add_option_function<std::string>(
            name, [&target](const std::string& text) { target = text; }, help)
        ->type_name(type);
  }
  CLI::Option* add_paths(CLI::App& app, const char* name, const char* help) {
    return app.add_option(name, task_.paths, help)->type_name("");
  }
  void add_time(CLI::App& app, const char* help, double least = 0) {
    add_number(app, "--time", task_.seconds, least, 1e8, help);
  }
  void add_jobs(CLI::App& app, const char* help = "Cores to use (default: all)") {
    add_number(app, "--jobs", task_.jobs, 1, 1024, help);
  }
  void add_seed(CLI::App& app) {
    add_number<std::uint64_t>(app, "--seed", options_.seed, 0, UINT64_MAX,
                              "Random seed (default: a new one)");
  }
  void add_out(CLI::App& app) {
    add_text(app, "--out", task_.out, "DIR", "Where failures are saved (default: duckchess-out)");
  }
  void add_report_files(CLI::App& app, std::string_view only = "") {
    for (const FileFormat& format : file_formats) {
      if (only.empty() || only == format.flag)
        add_text(app, format.flag, options_.report_files[format.flag], "FILE", format.help);
    }
  }

  void add_implementation(CLI::App& app) {
    add_text(app, "--impl", options_.implementation, "NAME",
             "engine (default), reference, or one path such as engine/portable");
  }
  void add_engine(CLI::App& app) {
    add_text(app, "--engine", options_.engine, "COMMAND",
             "Test an engine in another process, or its source file, in place of ours");
  }
  void add_baseline(CLI::App& app) {
    add_text(app, "--baseline", options_.baseline, "COMMAND",
             "Compare the engine's own values with another build's, as in 'old/NAME serve'");
  }
  void add_known(CLI::App& app) {
    app.add_option("--known", task_.known, "The saved case of a bug that fails no run, or a folder of them")
        ->type_name("PATH")
        ->allow_extra_args(false);
  }
  void add_limits(CLI::App& app) {
    add_number(app, "--time-limit", options_.limits.seconds, 0.001, 1e6,
               "How long one reply may take (default: 2, or 5 with --engine, and more for a deep count)");
    add_number<std::size_t>(app, "--memory-limit", options_.limits.megabytes, 1, 1 << 20,
                            "Memory in MB (default: 2048)");
  }

  void add_position(CLI::App& app) {
    add_implementation(app);
    add_text(app, "--fen", options_.fen, "FEN", "Start from this position");
  }

  void add_language(CLI::App& app) {
    const auto read = [this](const std::string& name) {
      options_.language = name == "zh" ? Language::chinese : Language::english;
    };
    app.add_option_function<std::string>(
           "--lang", read, "The language of reports 报告的语言 (default: en, or a terminal's locale)")
        ->type_name("")
        ->check(CLI::IsMember({"en", "zh"}));
  }
  void add_material(CLI::App& app) {
    const auto read = [this](const std::string& name) {
      task_.cases.material = name == "contest" ? Material::contest : Material::any;
    };
    app.add_option_function<std::string>("--material", read,
                                         "Which pieces a position may hold: any (default), or the contest's")
        ->type_name("")
        ->check(CLI::IsMember({"any", "contest"}));
  }
  void add_reports(CLI::App& app) {
    app.add_flag("--json", options_.json, "Print the report as JSON");
    add_report_files(app);
  }

  void add_program(CLI::App& app) {
    ProgramOptions& program = options_.contest.program;
    const auto bare_name = [](const std::string& name) {
      return name.find('/') == std::string::npos ? "" : "give a name, with no folder";
    };
    for (CLI::Option* option :
         {add_text(app, "--compiler", program.compiler, "COMMAND", "Compiler (default: g++ or gcc)"),
          add_text(app, "--flags", program.flags, "FLAGS",
                   "Flags for C and C++, beside -DONLINE_JUDGE (default: -O2)"),
          app.add_flag("--O0", program.unoptimised, "Also test an -O0 build"),
          app.add_flag("--sanitize", program.sanitized, "Also test an ASan and UBSan build"),
          add_number(app, "--time-limit", options_.limits.seconds, 0.001, 1e6,
                     "CPU time for one game (default: 1), or an engine's time for "
                     "one reply"),
          add_number<std::size_t>(app, "--memory-limit", options_.limits.megabytes, 1, 1 << 20,
                                  "Memory in MB (default: 512, or 2048 for an engine)"),
          app.add_flag("--trust", program.trusted, "Run submissions unconfined, with your own rights"),
          add_text(app, "--input-file", program.input_file, "NAME", "Also give the input in this file")
              ->check(bare_name),
          add_text(app, "--output-file", program.output_file, "NAME",
                   "Read the output from this file, if it is written")
              ->check(bare_name)}) {
      option->group("Options for a program, named or after --");
    }
  }

  void add_searches() {
    CLI::App& check = add(
        "check", "Search for the bugs of outside programs",
        {"check solution.cpp", "check submissions/ --html report.html", "check --first -- java -cp . Main"});
    add_paths(check, "PROGRAM",
              "Sources (C, C++, Python, Java, Rust, Pascal, Go), executables, or folders of them");
    add_time(check,
             "Limit for the whole run, or 0 for just what a pass needs (default: that, and at least 10 for "
             "each program)");
    check.add_flag("--first", options_.contest.first,
                   "Stop each program at its first bug, once that is shrunk");

    CLI::App& fuzz = add("fuzz", "Fuzz the engine against the reference",
                         {"fuzz --time 600", "fuzz --time 60 --seed 7 --junit fuzz.xml"});
    add_time(fuzz,
             "Limit for the whole run, or 0 for just what a pass needs (default: that, and at least 60)");
    add_text(fuzz, "--corpus", options_.corpus, "DIR",
             "The corpus that grows between runs (default: corpus in --out)");
    add_baseline(fuzz);
    fuzz.add_flag("--first", options_.contest.first, "Stop at the first bug, once that is shrunk");
    add_text(fuzz, "--diff", options_.diff, "REV",
             "Name each line of your code that differs from this git revision, and never ran");
    add_text(fuzz, "--only", options_.only, "NAME",
             "Spend the whole search on one action, request or invariant");
    fuzz.add_flag("--no-seeds", options_.unseeded, "Do not start from the saved cases and the suite");
    fuzz.add_flag("--thorough", options_.thorough,
                  "Spend most of the time sanitized, with far more of the costly checks");
    for (CLI::App* search : {&check, &fuzz}) add_seed(*search);

    CLI::App& verify =
        add("verify", "Compare the implementations on every local situation", {"verify", "verify --depth 5"});
    add_number(verify, "--depth", options_.depth, 0, 8, "Depth of the perft comparison (default: 4)");
    add_jobs(check, "Cores to use (default: all, or 1 for a command, whose runs share the current folder)");
    for (CLI::App* each : {&fuzz, &verify}) add_jobs(*each);
    for (CLI::App* each : {&check, &fuzz, &verify}) {
      add_out(*each);
      add_reports(*each);
    }
    for (CLI::App* each : {&fuzz, &verify}) {
      add_known(*each);
      add_material(*each);
      add_engine(*each);
      add_limits(*each);
    }
    add_program(check);
  }

  void add_saved_games() {
    CLI::App& replay = add(
        "replay", "Run saved games on both implementations, or on a program",
        {"replay corpus", "replay bug.in -- ./solution", "replay tests --csv grades.csv -- submissions/"});
    add_paths(replay, "PATH", "Saved games, fuzzers' reproducers, or folders of them")->required();
    add_jobs(replay, "Cores to use for an engine (default: all)");
    add_known(replay);
    replay.add_flag("--bisect", options_.bisect,
                    "For `git bisect run`: exit 125 unless it passes, or fails as the saved script says");
    CLI::App& shrink = add("shrink", "Turn a failing game into the shortest one found",
                           {"shrink long.in -- ./solution", "shrink crash-3f2a"});
    add_paths(shrink, "CASE", "The failing game")->required();
    add_time(shrink, "Time for the whole run (default: 10)", 0.001);
    add_out(shrink);
    for (CLI::App* each : {&replay, &shrink}) add_reports(*each);
    CLI::App& explain = add("explain", "Show the board and the rule behind an answer",
                            {"explain bug.in", "explain game.in --at 12 --html game.html"});
    add_paths(explain, "CASE", "The game")->required();
    add_number<std::size_t>(explain, "--at", task_.cases.at, 1, 10'000'000,
                            "Which command (default: the first wrong one, or the last)");
    add_report_files(explain, "--html");
    for (CLI::App* each : {&replay, &shrink, &explain}) {
      each->add_flag("--valgrind", options_.valgrind,
                     "Also run the game under Valgrind, which sees uninitialised reads");
      add_material(*each);
      add_engine(*each);
      add_baseline(*each);
      each->add_flag("--beyond-contest", task_.cases.beyond_contest,
                     "Let a program have longer games, and squares off the board");
      each->add_flag("--submission", options_.contest.is_submission,
                     "Confine the executable or script after --, as is done for a source file");
      add_program(*each);
    }

    CLI::App& coverage = add("coverage", "Say which rule features some games show, and which they miss",
                             {"coverage tests/", "coverage tests/ --all"});
    add_paths(coverage, "PATH", "Saved games, or folders of them")->required();
    coverage.add_flag("--all", options_.all, "Name every missing feature");
    coverage.add_flag("--json", options_.json, "Print it as JSON");

    CLI::App& corpus = *add("corpus", "Merge and prune corpora",
                            {"corpus merge corpus/regressions bug.in", "corpus prune duckchess-out/corpus"})
                            .require_subcommand(1);
    CLI::App& merge = add("merge", "Copy what DEST lacks from each SOURCE",
                          {"corpus merge all run1/corpus run2/corpus"}, &corpus);
    add_text(merge, "DEST", options_.corpus, "", "The folder to add to")->required();
    add_paths(merge, "SOURCE", "Folders, or saved games")->required();
    CLI::App& prune = add("prune", "Remove the fuzzers' inputs that pass and add no coverage",
                          {"corpus prune duckchess-out/corpus"}, &corpus);
    add_text(prune, "DIR", options_.corpus, "", "A corpus, as `fuzz` keeps it")->required();
    add_time(prune, "Stop after this long, and go on from there the next time (default: no limit)", 0.001);
    add_material(prune);
    add_jobs(prune);
  }

  void add_tools() {
    CLI::App& judge = add("judge", "The contest program: commands in, answers out",
                          {"judge game.in", "judge --impl reference < game.in"});
    add_paths(judge, "FILE", "The commands (default: standard input)")->expected(0, 1);
    add_position(judge);

    add_implementation(add("serve", "Answer the requests that --engine sends, as a model for other engines",
                           {"serve --impl reference", "fuzz --engine 'duckchess serve'"}));

    CLI::App& gen = add("gen", "Print one generated game", {"gen --seed 7 > game.in", "gen --steer tests/"});
    add_seed(gen);
    add_number<std::size_t>(gen, "--commands", options_.commands, 0, 1'000'000'000,
                            "How many commands (default: 1000)");
    add_paths(gen, "--steer", "Head for the features that these saved games miss")->type_name("PATH");
    gen.add_flag("--busy", options_.busy, "For benchmarks: a quarter invalid, a full board, and no end");
    gen.add_flag("--off-board", options_.off_board, "Include squares off the board");
    add_text(gen, "--shape", options_.shape, "NAME", "Make it one long run of this kind of command")
        ->check(CLI::IsMember(shape_names()))
        ->excludes("--steer", "--busy", "--off-board");

    CLI::App& suite =
        add("suite", "Write contest-legal test files with their answers",
            {"suite --out tests", "suite --out tests --files 10 --against solutions/ --layout luogu"});
    add_text(suite, "--out", task_.out, "DIR", "The folder to write to")->required();
    add_number<std::size_t>(suite, "--files", options_.files, 1, 10'000,
                            "Write the strongest N (default: as many as cover every feature)");
    add_jobs(suite);
    add_paths(suite, "--against", "Make the files fail every wrong solution in this folder")
        ->type_name("PATH");
    add_time(suite,
             "How long each of those is searched for a bug, once it has passed the suite (default: 3)");
    add_text(suite, "--layout", options_.layout, "", "plain (default), or luogu for the zip that Luogu takes")
        ->check(CLI::IsMember({"plain", "luogu"}));
    add_program(suite);

    CLI::App& perft =
        add("perft", "Count the move tree", {"perft 5", "perft 3 --divide --fen '8k/9/9/9/9/9/9/9/9/K8 w'"});
    add_number(perft, "DEPTH", options_.depth, 0, 64, "The length of the sequences to count")->required();
    add_position(perft);
    add_engine(perft);
    add_limits(perft);
    add_jobs(perft, "Cores to use (default: 1)");
    perft.add_flag("--divide", options_.divide, "Also print the count after each first move");
  }

  Options& options_;
  Task& task_;
  CLI::App app_;
};

}  // namespace

std::optional<int> parse(std::span<const char* const> arguments, Options& options,
                         std::function<std::string()> version) {
  options.task.jobs = 0;
  return Parser(options, std::move(version)).run({arguments.begin() + 1, arguments.end()});
}

}  // namespace duckchess::cli
