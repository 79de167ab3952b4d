#include "builder.hpp"

#include <elf.h>
#include <re2/re2.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "confinement.hpp"
#include "readable.hpp"
#include "support/io/text_file.hpp"
#include "support/system/listing.hpp"
#include "support/text/unicode.hpp"

namespace duckchess {
namespace {

constexpr const char* cache_in_home = ".cache";
constexpr std::size_t largest_source = std::size_t{64} << 20;

/// As plain UTF-8, unless it is Python that names its own encoding.
void copy_source(const fs::path& from, const fs::path& to) {
  static const RE2 names_encoding(R"(^([^\n]*\n)?[ \t]*#.*coding[:=])", RE2::Latin1);
  const std::string bytes = read_file(from, largest_source);
  const bool as_it_is = extension_of_source(from) == ".py" && RE2::PartialMatch(bytes, names_encoding);
  write_scratch_file(to, as_it_is ? bytes : as_utf8(bytes));
}

/// The seccomp filter knows only this machine's own system calls, and would kill it at its first.
void refuse_another_architecture(const fs::path& file) {
  const auto architecture_of = [](const fs::path& executable) -> std::optional<std::pair<int, int>> {
    const std::string bytes = open_to_read(executable).read_at(0, sizeof(Elf32_Ehdr));
    if (bytes.size() < sizeof(Elf32_Ehdr) || !bytes.starts_with(ELFMAG)) return std::nullopt;
    Elf32_Ehdr header{};  // It is the same as that of 64 bits, as far as the machine.
    std::memcpy(&header, bytes.data(), sizeof header);
    return std::pair(header.e_ident[EI_CLASS], header.e_machine);
  };
  const auto its = architecture_of(file);
  if (!its || its == architecture_of("/proc/self/exe")) return;
  throw Error({"{0} is a {1}-bit executable for another architecture than this machine's; give its source, "
               "or build it here",
               "{0} 是为另一种体系结构编译的 {1} 位可执行文件；请提供源文件，或在本机重新编译"},
              file, its->first == ELFCLASS32 ? 32 : 64);
}

/// A script that was saved with a byte order mark or CRLF is copied without them, or the system would refuse
/// it.
void copy_executable(const fs::path& from, const fs::path& to) {
  constexpr std::size_t first_line = 256;
  std::string bytes = read_file(from);
  const std::string start = as_utf8(bytes.substr(0, first_line));
  if (!start.starts_with("#!") && !find_executable(fs::absolute(from)))
    throw Error(
        {"{0} is neither source in a known language nor executable; give the command that runs it after --",
         "{0} 既不是已知语言的源文件，也不能执行；请在 -- 之后给出运行它的命令"},
        from);
  if (start.starts_with("#!") && (!bytes.starts_with("#!") || start.find('\r') < start.find('\n'))) {
    bytes = as_utf8(bytes);
    std::erase(bytes, '\r');
  }
  write_scratch_file(to, bytes);
  fs::permissions(to, fs::perms::owner_exec, fs::perm_options::add);
}

/// Without the ".txt" that may follow it, and as javac wants it.
fs::path name_of_copy(const fs::path& file) {
  fs::path name = lower_case(file.extension()) == ".txt" ? file.stem() : file.filename();
  return extension_of_source(file) == ".java" ? name.replace_extension(".java") : name;
}

}  // namespace

Builder::Builder(ProgramOptions options, int jobs, std::span<const fs::path> judged)
    : options_(std::move(options)), supervisors_(jobs) {
  if (!judged.empty() && !options_.trusted) landlock_version();  // One refusal for them all.
  for (const fs::path& file : judged) judged_.insert(fs::weakly_canonical(file));
}

Invocation Builder::start_of_submission(const fs::path& file, const fs::path& folder,
                                        const Tool& tool) const {
  if (options_.trusted) return {};
  std::vector<fs::path> withheld = options_.withheld;
  withheld.insert(withheld.end(), {fs::current_path(), temporary_folder(),
                                   fs::weakly_canonical(fs::absolute(file)).parent_path()});
  for (const fs::path& other : judged_) withheld.push_back(other.parent_path());
  if (const char* const home = std::getenv("HOME")) withheld.emplace_back(home);

  std::vector<fs::path> own = tool.homes;
  own.push_back(folder);
  if (!tool.command.empty()) own.emplace_back(tool.command[0]);
  const std::string tools_first = tool.homes.empty() ? "" : (tool.homes[0] / "bin").string() + ':';
  Words variables = variables_for_own_temporaries(folder);
  variables.insert(variables.end(), {"PATH=" + tools_first + "/usr/local/bin:/usr/bin:/bin", "LANG=C.UTF-8"});
  return {.arguments = {},
          .environment = variables,
          .confinement = Confinement{readable_paths(own, withheld), landlock_version()}};
}

const Tool& Builder::tool_for(const SourceLanguage& language) {
  const Words compiler = split_words(language.family == SourceLanguage::Family::c ? options_.compiler : "");
  if (!tools_.contains(language.name))
    tools_[language.name] = find_tool(language, compiler, supervisors_.new_folder());
  return tools_[language.name];
}

const fs::path& Builder::filled_cache_for(const SourceLanguage& language, const fs::path& file) {
  if (caches_.contains(language.name)) return caches_.at(language.name);
  const Tool& tool = tool_for(language);
  const fs::path folder = supervisors_.new_folder();
  const fs::path source = folder / ("library" + language.extensions[0]);
  write_scratch_file(source, language.fills_its_cache);
  Program program{file, Program::Kind::source, {}, options_};
  compile({&language, tool, source, source, folder, start_of_submission(file, folder, tool)}, program,
          supervisors_);
  return caches_[language.name] = folder / cache_in_home;
}

void Builder::copy_modules(const fs::path& file, const SourceLanguage& language,
                           const fs::path& folder) const {
  std::error_code unusable;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(fs::absolute(file).parent_path(), unusable)) {
    // A link could lead to anyone's file.
    if (std::ranges::count(language.modules, extension_of_source(entry)) > 0 &&
        fs::is_regular_file(entry.symlink_status(unusable)) &&
        !judged_.contains(fs::weakly_canonical(entry)) && entry.file_size(unusable) <= largest_source &&
        access(entry.path().c_str(), R_OK) == 0)
      copy_source(entry, folder / name_of_copy(entry));
  }
}

Program Builder::submission(const fs::path& file) {
  refuse_archive(file);
  supervisors_.start_afresh();
  const SourceLanguage* const language = language_of(file);
  Program program{file,
                  language != nullptr ? Program::Kind::source : Program::Kind::executable,
                  {language != nullptr || file.has_parent_path() ? file : "." / file},
                  options_};
  const fs::path folder = supervisors_.new_folder();
  if (language == nullptr) {
    if (!options_.trusted) refuse_another_architecture(file);
    Invocation& run = program.usual.invocation = start_of_submission(file, folder, {});
    run.arguments = {folder / file.filename()};
    copy_executable(file, run.arguments[0]);
    set_limits(run, program, Variant::usual);
    return program;
  }
  const Tool& tool = tool_for(*language);
  const Source source{language,
                      tool,
                      fs::absolute(file),
                      folder / name_of_copy(file),
                      folder,
                      start_of_submission(file, folder, tool)};
  copy_modules(file, *language, folder);
  copy_source(file, source.path);
  // Each gets a copy, as a cache that all could write to would hold a classmate's code.
  if (!language->fills_its_cache.empty() && !options_.trusted)
    fs::copy(filled_cache_for(*language, file), folder / cache_in_home, fs::copy_options::recursive);
  compile(source, program, supervisors_);
  remove_folder(folder / cache_in_home);
  return program;
}

Program Builder::command(const Words& words) {
  supervisors_.start_afresh();
  refuse_archive(words[0]);
  Program program{
      shell_words(words), Program::Kind::command, words, options_, {{with_executable_found(words)}}};
  set_limits(program.usual.invocation, program, Variant::usual);
  return program;
}

Launch Builder::engine(const fs::path& file) {
  const SourceLanguage* const language = language_of(file);
  Program program{file, Program::Kind::command, {}, options_};
  compile(
      {language, tool_for(*language), fs::absolute(file), fs::absolute(file), supervisors_.new_folder(), {}},
      program, supervisors_);
  return {program.usual.invocation.arguments, program.usual.invocation.environment};
}

bool is_lone_source(const Words& words) {
  std::error_code no_file;
  return words.size() == 1 && language_of(words[0]) != nullptr && fs::is_regular_file(words[0], no_file);
}

}  // namespace duckchess
