#include "program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <regex>

#include "command_line.hpp"
#include "duckchess/game.hpp"
#include "os/listing.hpp"
#include "os/machine_limits.hpp"

namespace duckchess {
namespace {

using Words = std::vector<std::string>;

constexpr double slow_language_factor = 5;
constexpr double sanitizer_factor = 10;
constexpr Limits compiler_limits{120, 60, SIZE_MAX};

struct Language {
  std::string name;
  Words extensions;
  Words tools;      ///< Compilers or interpreters, in order of preference.
  Words standards;  ///< Empty for a language that is interpreted.
};

const Language* language_of(const fs::path& path) {
  static const std::array<Language, 3> languages{{
      {"c++",
       {".cpp", ".cc", ".cxx", ".c++"},
       {"g++", "clang++", "clang++-19"},
       {"gnu++17", "gnu++20", "gnu++14", "gnu++98"}},
      {"c", {".c"}, {"gcc", "clang", "clang-19"}, {"gnu17", "gnu2x", "gnu89"}},
      {"python", {".py"}, {"python3", "pypy3", "python"}, {}},
  }};
  // Notepad and some upload forms add ".txt" to a name. By an old custom, ".C" is C++.
  const fs::path name = lower_case(path.extension()) == ".txt" ? path.stem() : path.filename();
  const std::string extension = name.extension() == ".C" ? ".cpp" : lower_case(name.extension());
  for (const Language& language : languages) {
    if (std::ranges::count(language.extensions, extension) > 0) return &language;
  }
  return nullptr;
}

bool slow_language(const fs::path& executable) {
  static const std::regex names(
      R"((^|[/ !])(python|pypy|java|kotlin|scala|node|nodejs|ruby|perl|php|lua|luajit|mono|dotnet)[-.0-9]*(\s|$))");
  const std::string start = open_to_read(executable).read_at(0, 80);
  const std::string name =
      start.starts_with("#!") ? start.substr(0, start.find('\n')) : executable.filename().string();
  return std::regex_search(name, names);
}

Launch launch_for(const Words& words, const ProgramOptions& options, double slowdown = 1) {
  Launch launch{.arguments = {}, .input_file = options.input_file, .output_file = options.output_file};
  relocate_command(words, launch);
  const double cpu =
      slowdown * options.cpu_seconds.value_or(slow_language(launch.arguments[0]) ? slow_language_factor : 1);
  launch.limits.cpu_seconds = cpu;
  launch.limits.waiting_seconds = options.cpu_seconds ? 2 * cpu : 2;
  launch.limits.memory_bytes = options.memory_megabytes << 20;
  launch.environment = {"PYTHONDONTWRITEBYTECODE=1"};
  return launch;
}

/// The installed tools for a language, each as a command, or else the user's own.
std::vector<Words> tools_for(const Language& language, const ProgramOptions& options) {
  if (!options.compiler.empty() && !language.standards.empty()) return {split_words(options.compiler)};
  std::vector<Words> tools;
  for (const std::string& tool : language.tools) {
    if (find_executable(tool) && tools.size() < 2) tools.push_back({tool});
  }
  if (tools.empty())
    throw std::runtime_error(
        fmt::format("{} programs need {}, which is not installed", language.name, language.tools[0]));
  return tools;
}

Exit run_tool(const Words& words, Supervisor& workshop) {
  Launch launch{.arguments = {}, .limits = compiler_limits};
  relocate_command(words, launch);
  Exit exit = workshop.run(launch);
  if (exit.ending == Ending::cancelled) throw std::runtime_error("interrupted while building");
  if (!exit.succeeded()) blame_machine(words[0], launch, exit);
  if (exit.ending == Ending::exited && killed_from_outside(exit.status))
    throw std::runtime_error(words[0] + " was killed from outside (" + describe_status(exit.status) + ")");
  return exit;
}

[[noreturn]] void cannot_build(const fs::path& source, const Exit& exit) {
  constexpr std::size_t shown = 2000;
  const std::string cause =
      exit.ending == Ending::exited ? exit.errors.substr(0, shown) : "the compiler ran out of time";
  throw std::runtime_error(fmt::format("cannot build {}:\n{}", source.string(), cause));
}

Words joined(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

Exit run_compiler(const Words& command, const fs::path& source, const std::string& output,
                  Supervisor& workshop) {
  const Words files{"-x",
                    language_of(source)->name,
                    fs::absolute(source).string(),
                    "-x",
                    "none",
                    "-o",
                    (workshop.folder() / output).string(),
                    "-lm"};
  return run_tool(joined(command, files), workshop);
}

// Where addresses are very random, an older sanitizer crashes at the start of a relocatable program.
Words sanitizer_flags() { return {"-g", "-no-pie", "-fsanitize=address,undefined", "-D_GLIBCXX_ASSERTIONS"}; }

Launch sanitized_launch(const fs::path& executable, const ProgramOptions& options) {
  Launch launch = launch_for({executable.string()}, options, sanitizer_factor);
  launch.limits.memory_bytes = std::max<std::size_t>(launch.limits.memory_bytes, std::size_t{2} << 30);
  launch.environment = {"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1"};
  return launch;
}

void compile(Program& program, const fs::path& source, const Language& language,
             const ProgramOptions& options, Supervisor& workshop) {
  if (mounted_noexec(workshop.folder())) {
    throw std::runtime_error(fmt::format(
        "a program built in {} could not run, as it is mounted noexec; set TMPDIR to another folder",
        temporary_folder().string()));
  }
  const Words flags = split_words(options.flags.value_or("-O2 -DONLINE_JUDGE"));
  const auto attempt = [&](const Words& command, const std::string& output) {
    return run_compiler(joined(command, {"-w"}), source, output, workshop);
  };
  const auto add_build = [&](Variant variant, const std::string& output) {
    const fs::path executable = workshop.folder() / output;
    program.builds.push_back({variant, variant == Variant::sanitized
                                           ? sanitized_launch(executable, options)
                                           : launch_for({executable.string()}, options)});
  };

  std::vector<Words> commands;
  const bool own_standard =
      std::ranges::any_of(flags, [](const std::string& flag) { return flag.starts_with("-std="); });
  for (const Words& tool : tools_for(language, options)) {
    for (const std::string& standard : own_standard ? Words{""} : language.standards) {
      commands.push_back(joined(own_standard ? tool : joined(tool, {"-std=" + standard}), flags));
    }
  }
  const Exit first = attempt(commands[0], "judge");
  const auto works = first.succeeded()
                         ? commands.begin()
                         : std::find_if(commands.begin() + 1, commands.end(), [&](const Words& command) {
                             return first.ending == Ending::exited && attempt(command, "judge").succeeded();
                           });
  if (works == commands.end()) cannot_build(source, first);
  if (works != commands.begin()) program.notes.push_back({About::built_otherwise, {*works}});
  program.compiler = *works;
  program.options = options;
  add_build(Variant::usual, "judge");

  if (options.unoptimised) {
    if (const Exit exit = attempt(joined(*works, {"-O0"}), "plain"); !exit.succeeded())
      cannot_build(source, exit);
    add_build(Variant::unoptimised, "plain");
  }
  if (options.sanitized) {
    const Words sanitizers = joined({"-O1"}, sanitizer_flags());
    if (const Exit exit = attempt(joined(*works, sanitizers), "sanitized"); !exit.succeeded())
      cannot_build(source, exit);
    add_build(Variant::sanitized, "sanitized");
  }
}

/// Finds syntax errors once, and the real interpreter: version managers put slow scripts in front of it.
void interpret(Program& program, const fs::path& source, const Language& language,
               const ProgramOptions& options, Supervisor& workshop) {
  const std::string path = fs::absolute(source).string();
  const Words check{"-c",
                    "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); "
                    "sys.stdout.write(sys.executable)",
                    path};
  const Exit exit = run_tool(joined(tools_for(language, options)[0], check), workshop);
  if (!exit.succeeded()) cannot_build(source, exit);
  program.builds.push_back({Variant::usual, launch_for({exit.output, path}, options)});
}

/// The first quoted or bare word in the text that ends in one of these.
std::string file_named_in(std::string_view text, std::initializer_list<std::string_view> endings) {
  const auto in_name = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '_' || byte == '-' || byte == '.';
  };
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t start = at;
    while (at < text.size() && in_name(text[at])) ++at;
    const std::string_view word = text.substr(start, at - start);
    const bool in_string = at < text.size() && (text[at] == '"' || text[at] == '\'' || text[at] == '\0');
    if (in_string &&
        std::ranges::any_of(endings, [&](std::string_view ending) { return word.ends_with(ending); }))
      return std::string(word);
  }
  return "";
}

}  // namespace

bool is_known_source(const fs::path& path) { return language_of(path) != nullptr; }

Program program_from_file(const fs::path& path, const ProgramOptions& options, Supervisor& workshop) {
  Program program{path.string()};
  const Language* const language = language_of(path);
  if (language != nullptr) {
    program.source = path;
    (language->standards.empty() ? interpret : compile)(program, path, *language, options, workshop);
  } else if (find_executable(fs::absolute(path)) || open_to_read(path).read_at(0, 2) == "#!") {
    program.builds.push_back({Variant::usual, launch_for({fs::absolute(path).string()}, options)});
  } else {
    throw std::runtime_error(
        path.string() +
        " is neither C, C++ or Python source nor executable; give the command that runs it after --");
  }
  return program;
}

Program program_from_command(const std::string& name, std::span<const std::string> words,
                             const ProgramOptions& options, Supervisor& workshop) {
  if (words.size() == 1 && language_of(words[0]) != nullptr && fs::is_regular_file(words[0])) {
    return program_from_file(words[0], options, workshop);
  }
  return {name, {{Variant::usual, launch_for({words.begin(), words.end()}, options)}}};
}

std::optional<DebugBuild> build_for_debugging(const Program& program, Supervisor& workshop) {
  if (program.compiler.empty() || !program.source) return std::nullopt;
  // Unoptimised, so that it is built soon and every line is its own.
  const Words command = joined(joined(program.compiler, {"-O0", "-Wall", "-Wextra"}), sanitizer_flags());
  const Exit exit = run_compiler(command, *program.source, "debug", workshop);
  if (!exit.succeeded()) return std::nullopt;
  return DebugBuild{sanitized_launch(workshop.folder() / "debug", program.options), exit.errors};
}

Words named_files_flags(const Program& program, const std::string& left_file) {
  constexpr std::size_t searched = std::size_t{1} << 20;
  const Launch& launch = program.builds[0].launch;
  if (!launch.input_file.empty() && !launch.output_file.empty()) return {};
  std::error_code not_a_file;
  const fs::path code = program.source.value_or(launch.arguments.back());
  const std::string text =
      fs::is_regular_file(code, not_a_file) ? open_to_read(code).read_at(0, searched) : "";
  const std::string input = file_named_in(text, {".in", "in.txt", "input.txt"});
  const std::string output =
      left_file.empty() ? file_named_in(text, {".out", "out.txt", "output.txt"}) : left_file;
  Words flags;
  if (!input.empty()) flags = {"--input-file", input};
  if (!output.empty()) flags = joined(flags, {"--output-file", output});
  return flags;
}

}  // namespace duckchess
