#include "compiling.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "confinement.hpp"
#include "ending.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

using Family = SourceLanguage::Family;

constexpr Limits compiler_limits{.cpu_seconds = 120,
                                 .waiting_seconds = 60,
                                 .memory_bytes = std::size_t{4} << 30,
                                 .threads = 5000,
                                 .file_bytes = std::size_t{2} << 30};
/// The tools' messages are read, so they must be in English, and a Java class may have a Chinese name.
constexpr const char* utf8_locale = "LC_ALL=C.UTF-8";

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

std::string replaced(std::string text, const std::string& old, const std::string& with) {
  for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += with.size())
    text.replace(at, old.size(), with);
  return text;
}

/// One way to build a source that the judge offers.
struct Way {
  Words standard;
  fs::path file;
};

class Compiler {
 public:
  Compiler(Source source, Program program, Supervisors& supervisors)
      : source_(std::move(source)),
        language_(*source_.language),
        program_(std::move(program)),
        supervisors_(supervisors) {}

  /// The first way that works. If none does, the error has the shortest complaint.
  std::pair<Way, Build> first_that_builds() const {
    std::optional<Exit> least;
    for (const Way& way : ways()) {
      Exit exit = attempt(way, Variant::usual);
      if (exit.succeeded()) return {way, finished(Variant::usual, exit)};
      if (exit.ending != Ending::exited) cannot_build(exit);
      if (!least || exit.errors.size() < least->errors.size()) least = std::move(exit);
    }
    cannot_build(least.value());
  }

  Build build(const Way& way, Variant variant) const {
    const Exit exit = attempt(way, variant);
    if (!exit.succeeded()) cannot_build(exit, variant);
    return finished(variant, exit);
  }

  /// Finds syntax errors once.
  Build interpreted() const {
    const Exit exit = run_tool({"-c",
                                "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); "
                                "sys.stdout.write(':'.join(filter(None, sys.path)))",
                                source_.path});
    if (!exit.succeeded()) cannot_build(exit);
    // The files beside it come last, or a copy.py would stand in for the standard module.
    return {invocation(
        source_.tool.command + Words{source_.path}, Variant::usual,
        {"PYTHONDONTWRITEBYTECODE=1", "PYTHONSAFEPATH=1", "PYTHONPATH=" + exit.output + ':' + beside()})};
  }

 private:
  std::string beside() const { return source_.path.parent_path(); }
  fs::path output(Variant variant) const {
    return source_.folder / fmt::format("program-{}", static_cast<int>(variant));
  }
  Words users_flags() const { return split_words(program_.options.flags.value_or("-O2")); }

  fs::path copied_as(const std::string& name) const {
    // With this, Go's messages and traces name the original.
    const std::string origin =
        language_.name == "Go" ? "//line " + printable(source_.original.string()) + ":1\n" : "";
    write_scratch_file(source_.folder / name, origin + read_file(source_.path));
    return source_.folder / name;
  }

  std::vector<Way> ways() const {
    if (language_.family == Family::java && source_.path.filename() != "Main.java")
      return {{{}, source_.path}, {{}, copied_as("Main.java")}};
    const fs::path file = language_.copy_as.empty() ? source_.path : copied_as(language_.copy_as);
    const auto names_standard = [](const std::string& flag) { return flag.starts_with("-std="); };
    if (language_.family == Family::c && std::ranges::any_of(users_flags(), names_standard))
      return {{{}, file}};
    std::vector<Way> all;
    all.reserve(language_.standards.size());
    for (const Words& standard : language_.standards) all.push_back({standard, file});
    return all;
  }

  Words c_flags(Variant variant) const {
    const Words judges{"-fno-asm", "-march=native", "-DONLINE_JUDGE"};
    if (variant == Variant::usual) return judges + users_flags() + Words{"-w"};
    if (variant == Variant::unoptimised) return judges + users_flags() + Words{"-w", "-O0"};
    // Where addresses are very random, an older sanitizer crashes at the start of a relocatable program.
    // Unoptimised, it is built soon, nothing undefined is optimised away, and every line is its own.
    return judges + Words{"-g", "-no-pie", "-fsanitize=address,undefined", "-D_GLIBCXX_ASSERTIONS"} +
           users_flags() + Words{"-O0", "-Wall", "-Wextra", "-Wno-error"};
  }

  Words filled(Words words, const fs::path& file, Variant variant) const {
    const bool has_main = fs::exists(source_.folder / "Main.class");
    const std::map<std::string, std::string> values{
        {"{source}", file},
        {"{beside}", beside()},
        {"{folder}", source_.folder},
        {"{output}", output(variant)},
        {"{class}", has_main ? "Main" : source_.path.stem()},
        {"{memory}", std::to_string(program_.options.memory_megabytes)}};
    for (std::string& word : words) {
      const auto slot = std::ranges::find_if(
          values, [&](const auto& each) { return word.find(each.first) != std::string::npos; });
      if (slot != values.end()) word = replaced(word, slot->first, slot->second);
    }
    return words;
  }

  Exit run_tool(const Words& arguments) const {
    Invocation tool = source_.start;
    tool.arguments = source_.tool.command + arguments;
    tool.limits = compiler_limits;
    tool.environment = tool.environment + Words{utf8_locale, "LANGUAGE="};
    tool.folder = source_.folder;
    Exit exit = supervisors_.run(tool);
    if (exit.ending == Ending::cancelled) throw Error({"interrupted while building", "编译时被中断"});
    return exit;
  }

  Exit attempt(const Way& way, Variant variant) const {
    return run_tool(way.standard + (language_.family == Family::c ? c_flags(variant) : Words{}) +
                    filled(language_.build, way.file, variant));
  }

  Invocation invocation(const Words& arguments, Variant variant, const Words& variables) const {
    Invocation run = source_.start;
    run.arguments = arguments;
    run.environment = run.environment + variables;
    set_limits(run, program_, variant, language_.reserved_megabytes);
    return run;
  }

  Build finished(Variant variant, const Exit& built) const {
    Words run = filled(language_.run, source_.path, variant);
    if (language_.family == Family::java) {
      if (!fs::exists(source_.folder / (run.back() + ".class")))
        throw Error({"cannot run {0}: it has no class Main, and none of the file's name, outside a package",
                     "无法运行 {0}：在包之外没有 Main 类，也没有与文件同名的类"},
                    program_.name);
      run[0] = source_.tool.companion(run[0]);
      return {invocation(run, variant, {utf8_locale})};
    }
    // A confined linker cannot change a file's mode.
    fs::permissions(run[0], fs::perms::owner_exec, fs::perm_options::add);
    const Words for_sanitizers{sanitizer_options, no_symbol_servers};
    return {invocation(run, variant, variant == Variant::sanitized ? for_sanitizers : Words{}), built.errors};
  }

  [[noreturn]] void cannot_build(const Exit& exit, Variant variant = Variant::usual) const {
    constexpr std::size_t shown = 2000;
    const std::string said =
        replaced(exit.output + exit.errors, source_.path, source_.original).substr(0, shown);
    Note why = said.substr(0, said.find_last_not_of('\n') + 1);
    if (const std::optional<Failure> broken = broken_limit(compiler_limits, exit);
        broken && exit.ending != Ending::exited)
      why = Note({"the compiler was stopped, as {0}", "编译器被终止，因为{0}"}, broken->details.at(0));
    if (why.empty()) why = describe_status(exit.status);
    const auto says = [&](const char* words) { return said.find(words) != std::string::npos; };
    if (says("Permission denied") || says("No such file")) why = with_confinement_advice(why, source_.start);
    throw Error(variant == Variant::sanitized
                    ? Phrase{"cannot build {0} with the sanitizers:\n{1}", "无法带运行时检查编译 {0}：\n{1}"}
                    : Phrase{"cannot build {0}:\n{1}", "无法编译 {0}：\n{1}"},
                program_.name, why);
  }

  Source source_;
  const SourceLanguage& language_;
  Program program_;
  Supervisors& supervisors_;
};

}  // namespace

void compile(const Source& source, Program& program, Supervisors& supervisors) {
  const Compiler compiler(source, program, supervisors);
  const SourceLanguage& language = *source.language;
  if (language.family == Family::python) return void(program.usual = compiler.interpreted());
  const auto [way, usual] = compiler.first_that_builds();
  program.usual = usual;
  if (language.family == Family::c)
    program.rebuild = [compiler, works = way](Variant variant) { return compiler.build(works, variant); };
  if (!way.standard.empty() && way.standard != language.standards[0])
    program.notes.push_back(
        Note({"it was built with {0}, as {1} refuses it; choose that standard on the judge",
              "{1} 无法编译它，因此用了 {0}；提交时请选择这个标准"},
             way.standard[0], language.standards[0][0]));
}

}  // namespace duckchess
