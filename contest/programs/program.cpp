#include "program.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "duckchess/game.hpp"
#include "protocol/unicode.hpp"
#include "run/os/listing.hpp"
#include "run/os/machine_limits.hpp"
#include "run/os/pattern.hpp"
#include "run/os/text_file.hpp"
#include "source_text.hpp"

namespace duckchess {
namespace {

constexpr double slow_language_factor = 5;
constexpr double sanitizer_factor = 10;
constexpr Limits compiler_limits{120, 60, SIZE_MAX};
constexpr std::size_t largest_source = std::size_t{64} << 20;
constexpr const char* utf8_locale = "LC_ALL=C.UTF-8";
constexpr const char* judge_variable = "ONLINE_JUDGE=luogu";

bool slow_language(const fs::path& executable) {
  static const Pattern names(
      R"((^|[/ !])(python|pypy|java|kotlin|scala|node|nodejs|ruby|perl|php|lua|luajit|mono|dotnet)[-.0-9]*(\s|$))");
  const std::string start = open_to_read(executable).read_at(0, 80);
  const std::string name =
      start.starts_with("#!") ? start.substr(0, start.find('\n')) : executable.filename().string();
  return names.find(name).has_value();
}

Invocation launch_for(const Words& words, const ProgramOptions& options, double slowdown = 1) {
  Invocation launch{.arguments = with_executable_found(words),
                    .needs_private_folder = true,
                    .input_file = options.input_file,
                    .output_file = options.output_file};
  const double cpu =
      slowdown * options.cpu_seconds.value_or(slow_language(launch.arguments[0]) ? slow_language_factor : 1);
  launch.limits.cpu_seconds = cpu;
  launch.limits.waiting_seconds = options.cpu_seconds ? 2 * cpu : 2;
  launch.limits.memory_bytes = launch.limits.stack_bytes = options.memory_megabytes << 20;
  launch.environment = {"PYTHONDONTWRITEBYTECODE=1", judge_variable};
  return launch;
}

Exit run_tool(const Words& words, Supervisors& workshop) {
  // Its messages are read, so they must be in English, and a Java class may have a Chinese name.
  Exit exit = workshop.run({.arguments = with_executable_found(words),
                            .limits = compiler_limits,
                            .environment = {utf8_locale, "LANGUAGE="},
                            .needs_private_folder = true});
  if (exit.ending == Ending::cancelled) throw Error({"interrupted while building", "编译时被中断"});
  if (exit.ending == Ending::exited && killed_from_outside(exit.status))
    throw Error({"{0} was killed from outside ({1})", "{0} 被外部终止（{1}）"}, words[0],
                describe_status(exit.status));
  return exit;
}

Words joined(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

std::string replaced(std::string text, const std::string& old, const std::string& with) {
  for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += with.size())
    text.replace(at, old.size(), with);
  return text;
}

Words filled(Words words, const std::string& slot, const std::string& value) {
  for (std::string& word : words) word = replaced(word, slot, value);
  return words;
}

// Where addresses are very random, an older sanitizer crashes at the start of a relocatable program.
Words sanitizer_flags() { return {"-g", "-no-pie", "-fsanitize=address,undefined", "-D_GLIBCXX_ASSERTIONS"}; }

Invocation sanitized_launch(const fs::path& executable, const ProgramOptions& options) {
  Invocation launch = launch_for({executable.string()}, options, sanitizer_factor);
  launch.limits.memory_bytes = std::max<std::size_t>(launch.limits.memory_bytes, std::size_t{2} << 30);
  launch.environment = {"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1", judge_variable,
                        no_symbol_servers};
  return launch;
}

/// The compiler's first complaint, with the line that it is about.
std::string first_error(std::string_view errors) {
  errors.remove_prefix(errors.rfind('\n', errors.find("error")) + 1);
  const std::string complaint(take_line(errors));
  return complaint + std::string(take_line(errors));
}

/// Makes a program of one source file.
class Builder {
 public:
  Builder(const fs::path& path, const SourceLanguage& language, const ProgramOptions& options,
          Supervisors& workshop)
      : language_(language),
        options_(options),
        workshop_(workshop),
        original_(fs::absolute(path)),
        source_(original_),
        program_{.name = path.string(), .source = path, .options = options} {
    program_.folder = workshop.new_folder();
    const std::string bytes = read_file(path, largest_source);
    text_ = as_utf8(bytes);
    // Python reads a script that names its own encoding, unless that is UTF-16.
    static const Pattern declared(R"(^(.*\n)?[ \t]*#.*coding[:=])");
    if (language.family == SourceLanguage::Family::python &&
        declared.find(replaced(bytes.substr(0, 300), "\r", "")))
      text_ = bytes;
    std::string copy =
        language.family == SourceLanguage::Family::java ? java_names_in(text_).file : language.copy_as;
    if (copy.empty() && text_ != bytes) copy = path.filename();
    // With this, Go's messages and traces name the original.
    const std::string origin =
        language.name == "Go" ? "//line " + printable(original_.string()) + ":1\n" : "";
    if (!copy.empty()) write_scratch_file(source_ = program_.folder / copy, origin + text_);
  }

  Program run() {
    language_.family == SourceLanguage::Family::python ? interpret() : compile();
    return program_;
  }

 private:
  bool is_c() const { return language_.family == SourceLanguage::Family::c; }

  /// The installed tools, each as a command, or else the user's own.
  std::vector<Words> tools() const {
    if (is_c() && !options_.compiler.empty()) return {split_words(options_.compiler)};
    std::vector<Words> found;
    for (const std::string& tool : language_.tools) {
      if (find_executable(tool) && found.size() < 2) found.push_back({tool});
    }
    if (found.empty()) {
      throw Error({"{0} programs need {1}, which is not installed (on Debian: {2})",
                   "{0} 程序需要 {1}，但没有安装（Debian 上可运行：{2}）"},
                  language_.name, language_.tools[0], "apt install " + language_.package);
    }
    return found;
  }

  [[noreturn]] void cannot_build(const Exit& exit) const {
    constexpr std::size_t shown = 2000;
    const std::string said = replaced(exit.output + exit.errors, source_, original_);
    throw Error({"cannot build {0}:\n{1}", "无法编译 {0}：\n{1}"}, program_.name,
                exit.ending == Ending::exited ? Note(said.substr(0, shown))
                                              : Note({"the compiler ran out of time", "编译超时"}));
  }

  Words whole(const Words& start) const {
    const Words beside{"-iquote", original_.parent_path()};  // A copy must still find the headers.
    const Words words =
        joined(is_c() && source_ != original_ ? joined(start, beside) : start, language_.build);
    return filled(filled(words, "{folder}", program_.folder), "{source}", source_);
  }

  Exit attempt(const Words& start, const std::string& output) const {
    return run_tool(
        filled(whole(is_c() ? joined(start, {"-w"}) : start), "{output}", program_.folder / output),
        workshop_);
  }

  /// What stands before the files in each command that is worth a try, the judge's first.
  std::vector<Words> ways_to_build() const {
    const Words flags =
        is_c() ? joined({"-DONLINE_JUDGE"}, split_words(options_.flags.value_or("-O2"))) : Words{};
    const bool own_standard =
        std::ranges::any_of(flags, [](const std::string& flag) { return flag.starts_with("-std="); });
    std::vector<Words> ways;
    for (const Words& tool : tools()) {
      for (const Words& dialect : own_standard ? std::vector<Words>(1) : language_.dialects)
        ways.push_back(joined(joined(tool, dialect), flags));
    }
    return ways;
  }

  /// Whether the newest standard has the same complaint, and it is not about a name that some standard has
  /// taken.
  bool is_plain_mistake(const Exit& failed, const std::vector<Words>& ways) const {
    static const Pattern clash(
        R"(ambiguous|redeclar|redefin|conflict|different kind|\b(asm|typeof|constexpr|nullptr|decltype|inline|restrict)\b|narrowing|literal)");
    const std::string error = first_error(failed.errors).substr(0, 1000);
    if (!is_c() || ways.size() < language_.dialects.size() || clash.find(error)) return false;
    const Exit newest = attempt(joined(ways[language_.dialects.size() - 1], {"-fsyntax-only"}), "judge");
    return !newest.succeeded() && first_error(newest.errors).substr(0, 1000) == error;
  }

  void compile() {
    const std::vector<Words> ways = ways_to_build();
    auto works = ways.begin();
    if (const Exit first = attempt(*works, "judge"); !first.succeeded()) {
      if (first.ending != Ending::exited || is_plain_mistake(first, ways)) cannot_build(first);
      works = std::find_if(ways.begin() + 1, ways.end(),
                           [&](const Words& way) { return attempt(way, "judge").succeeded(); });
      if (works == ways.end()) cannot_build(first);
      program_.notes.push_back(
          Note({"built with {0}, as the usual command failed; the judge may not offer that",
                "默认的编译命令失败，改用了 {0}；评测机未必提供这种方式"},
               shell_words(*works)));
    }
    program_.compiled = true;
    Words run =
        filled(filled(language_.run, "{folder}", program_.folder), "{output}", program_.folder / "judge");
    const bool is_java = language_.family == SourceLanguage::Family::java;
    const std::string main_class = is_java ? java_names_in(text_).main_class : "Main";
    run = filled(filled(run, "{class}", main_class), "{memory}", std::to_string(options_.memory_megabytes));
    program_.builds.push_back({Variant::usual, launch_for(run, options_)});
    if (is_java) program_.builds[0].launch.environment.emplace_back(utf8_locale);
    if (main_class != "Main")
      program_.notes.push_back(Note({"Luogu would not run it: its class is {0}, and must be Main",
                                     "洛谷无法运行它：主类是 {0}，而洛谷要求 Main"},
                                    main_class));
    if (!is_c()) return;
    if (sets_optimisation(text_))
      program_.notes.push_back(Note({"Luogu would not compile it: it refuses `#pragma GCC optimize`",
                                     "洛谷无法编译它：洛谷不接受 `#pragma GCC optimize`"}));

    program_.compiler = whole(*works);
    const auto also = [&](const Words& flags, const std::string& output) {
      if (const Exit exit = attempt(joined(*works, flags), output); !exit.succeeded()) cannot_build(exit);
      return program_.folder / output;
    };
    if (options_.unoptimised)
      program_.builds.push_back({Variant::unoptimised, launch_for({also({"-O0"}, "plain")}, options_)});
    if (options_.sanitized)
      program_.builds.push_back(
          {Variant::sanitized,
           sanitized_launch(also(joined({"-O1"}, sanitizer_flags()), "sanitized"), options_)});
  }

  /// Finds syntax errors once, and the real interpreter: version managers put slow scripts in front of it.
  void interpret() {
    Words python = shebang_of(text_);
    if (!python.empty() && !find_executable(python[0])) python[0] = fs::path(python[0]).filename();
    if (!python.empty() && !find_executable(python[0])) {
      program_.notes.push_back(
          Note({"its first line asks for {0}, which is not installed, so it was run with {1}",
                "它的第一行指定了 {0}，但没有安装，因此改用 {1} 运行"},
               python[0], tools()[0][0]));
      python.clear();
    }
    if (python.empty()) python = tools()[0];
    Words variables;
    if (fs::path(python[0]).filename().string().starts_with("py")) {
      const Exit exit =
          run_tool({python[0], "-c",
                    "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); "
                    "sys.stdout.write(sys.executable + '\\n' + ':'.join(filter(None, sys.path)))",
                    source_},
                   workshop_);
      if (!exit.succeeded()) cannot_build(exit);
      std::string_view said = exit.output;
      python[0] = take_line(said);
      // The files beside it come last, or a classmate's copy.py would stand in for the standard module.
      variables = {"PYTHONSAFEPATH=1",
                   fmt::format("PYTHONPATH={}:{}", said, original_.parent_path().string())};
    }
    Invocation launch = launch_for(joined(python, {source_}), options_);
    launch.environment = joined(launch.environment, variables);
    program_.builds.push_back({Variant::usual, launch});
  }

  const SourceLanguage& language_;
  const ProgramOptions& options_;
  Supervisors& workshop_;
  fs::path original_;
  fs::path source_;  // The original, or a copy that the tools can read.
  std::string text_;
  Program program_;
};

/// The words that run a file by themselves, or by its first line if it is a script that the system would
/// refuse.
Words words_that_run(const fs::path& path) {
  const std::string start = open_to_read(path).read_at(0, 256);
  const Words interpreter = shebang_of(as_utf8(start.substr(0, start.find('\n'))));
  const bool as_it_is = start.starts_with("#!") ? start.find('\r') > start.find('\n') : interpreter.empty();
  if (find_executable(fs::absolute(path)) && as_it_is) return {fs::absolute(path)};
  if (!interpreter.empty()) return joined(interpreter, {fs::absolute(path)});
  throw Error(
      {"{0} is neither source in a known language nor executable; give the command that runs it after --",
       "{0} 既不是已知语言的源文件，也不能执行；请在 -- 之后给出运行它的命令"},
      path);
}

}  // namespace

Program program_from_file(const fs::path& path, const ProgramOptions& options, Supervisors& workshop) {
  refuse_archive(path);
  if (const SourceLanguage* const language = language_of(path))
    return Builder(path, *language, options, workshop).run();
  return {path.string(), {{Variant::usual, launch_for(words_that_run(path), options)}}};
}

Program program_from_command(const std::string& name, std::span<const std::string> words,
                             const ProgramOptions& options, Supervisors& workshop) {
  std::error_code no_file;
  refuse_archive(words[0]);
  if (words.size() == 1 && fs::is_regular_file(words[0], no_file) && language_of(words[0]) != nullptr)
    return program_from_file(words[0], options, workshop);
  Invocation launch = launch_for({words.begin(), words.end()}, options);
  launch.needs_private_folder = !options.input_file.empty() || !options.output_file.empty();
  return {name, {{Variant::usual, launch}}};
}

std::optional<DebugBuild> build_for_debugging(const Program& program, Supervisors& workshop) {
  if (program.compiler.empty()) return std::nullopt;
  // Unoptimised, so that it is built soon and every line is its own.
  const Words command = joined(joined(program.compiler, {"-O0", "-Wall", "-Wextra"}), sanitizer_flags());
  const Exit exit = run_tool(filled(command, "{output}", program.folder / "debug"), workshop);
  if (!exit.succeeded()) return std::nullopt;
  return DebugBuild{sanitized_launch(program.folder / "debug", program.options), exit.errors};
}

}  // namespace duckchess
