#include "project.hpp"

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "kinds.hpp"
#include "support/system/coprocess.hpp"

namespace duckchess::copies {
namespace {

Words words_ended_by_nuls(std::string_view bytes) {
  Words words;
  for (std::size_t end = 0; (end = bytes.find('\0')) != std::string_view::npos; bytes.remove_prefix(end + 1))
    words.emplace_back(bytes.substr(0, end));
  return words;
}

Target::Type type_named(std::string_view name) {
  if (name == "STATIC_LIBRARY") return Target::Type::archive;
  if (name == "SHARED_LIBRARY") return Target::Type::shared_library;
  if (name == "MODULE_LIBRARY") return Target::Type::plugin;
  return Target::Type::other;
}

/// Nothing for assembly, or any other language that the sanitizers do not know.
const Compiler* compiler_of(const Target& target, const fs::path& source, const Words& words) {
  const Words cxx_endings{".cpp", ".cc", ".cxx", ".c++", ".C", ".CPP", ".c"};
  const Words said_to_be_cxx{"-x", "c++"};
  std::string language;
  if (std::ranges::count(cxx_endings, source.extension().string()) > 0) language = "CXX";
  if (source.extension() == ".c" && target.compilers.contains("C")) language = "C";
  if (!std::ranges::search(words, said_to_be_cxx).empty()) language = "CXX";
  const auto found = target.compilers.find(language);
  return found != target.compilers.end() ? &found->second : nullptr;
}

/// CMake writes a dollar into compile_commands.json as Make and Ninja want it, which is twice.
std::string with_single_dollars(std::string line) {
  for (std::size_t at = 0; (at = line.find("$$", at)) != std::string::npos; ++at) line.erase(at, 1);
  return line;
}

}  // namespace

std::string BuildFolder::moved(std::string text) const {
  const std::string& old = then.native();
  for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos;) {
    const std::size_t end = at + old.size();
    const bool is_whole_name =
        end == text.size() || std::string_view("/:,\"").find(text[end]) != std::string::npos;
    if (is_whole_name) text.replace(at, old.size(), now.native());
    at += is_whole_name ? now.native().size() : old.size();
  }
  return text;
}

bool BuildFolder::holds(const fs::path& path) const {
  return *fs::weakly_canonical(path).lexically_relative(fs::weakly_canonical(now)).begin() != "..";
}

fs::path BuildFolder::way(const fs::path& from, const fs::path& to) const {
  return holds(from) && holds(to) ? fs::relative(to, from) : to;
}

Project::Project(BuildFolder build, const fs::path& work) : build_(std::move(build)) {
  read_targets(Facts(read_file(work / "targets.txt")));
  read_compile_commands();
  for (const fs::directory_entry& record : fs::directory_iterator(work.parent_path() / "links"))
    read_link(record);
}

void Project::read_targets(const Facts& facts) {
  const auto real = [&](const std::string& path) { return fs::weakly_canonical(build_.moved(path)); };
  compilers_ = facts.values("compiler");
  for (const Facts& described : facts.sections("target")) {
    Target target{.type = type_named(described.value("type")),
                  .file = real(described.value("file")),
                  .rule_launcher = described.value("rule-launcher"),
                  .only_in = described.values("only-in")};
    for (const std::string& object : described.values("object")) target.objects.push_back(real(object));
    for (const Facts& language : described.sections("language")) {
      Compiler& compiler = target.compilers[language.value("language")];
      compiler.is_clang = language.value("id") == "Clang";
      for (const std::string& word : language.values("launcher"))
        compiler.launcher.push_back(build_.moved(word));
    }
    targets_.push_back(std::move(target));
  }
}

void Project::read_compile_commands() {
  for (const nlohmann::json& entry : nlohmann::json::parse(read_file(build_.now / "compile_commands.json"))) {
    compile_commands_.push_back({build_.moved(entry.at("directory")), entry.at("file").get<std::string>(),
                                 with_single_dollars(entry.at("command"))});
  }
}

/// cmake/record_link.sh writes the folder, and then the words. A response file is an @ and all its text.
void Project::read_link(const fs::path& record) {
  Words words;
  for (const std::string& word : words_ended_by_nuls(read_file(record)))
    append(words, word.starts_with('@') ? words_in_response_file(word.substr(1)) : Words{word});
  const auto compiler = std::ranges::find_first_of(words, compilers_);
  if (compiler == words.end()) return;
  for (std::string& word : words) word = build_.moved(word);
  const Invocation link{words.front(), {words.begin() + 1, compiler}, {compiler, words.end()}};
  links_.emplace(output_of(link), link);
}

const Target* Project::target_with_file(const fs::path& file) const {
  const auto found = std::ranges::find(targets_, file, &Target::file);
  return found != targets_.end() ? &*found : nullptr;
}

const Target* Project::target_with_object(const fs::path& object) const {
  for (const Target& target : targets_) {
    if (std::ranges::count(target.objects, object) > 0) return &target;
  }
  return nullptr;
}

std::optional<Invocation> Project::link_of(const fs::path& output) const {
  const auto found = links_.find(output);
  if (found == links_.end()) return std::nullopt;
  return found->second;
}

const std::optional<Compilation>& Project::compilation_of(const fs::path& object) {
  if (!compilations_.contains(object)) compilations_[object] = find_compilation(object);
  return compilations_[object];
}

std::optional<Compilation> Project::find_compilation(const fs::path& object) const {
  const Target* const target = target_with_object(object);
  if (target == nullptr) return std::nullopt;
  // Splitting a line takes a process, so those that lack the plain end of the object's name are passed over.
  const std::string name = object.filename();
  const std::string plain_end = name.substr(name.find_last_of("$\"'`\\") + 1);
  for (const CompileCommand& command : compile_commands_) {
    if (command.line.find(plain_end) == std::string::npos) continue;
    Invocation invocation{command.folder, {}, words_of(command.line, command.folder)};
    if (output_of(invocation) != object) continue;
    const Compiler* const compiler = compiler_of(*target, command.source, invocation.words);
    if (compiler == nullptr) return std::nullopt;
    if (!target->rule_launcher.empty()) invocation.launcher = words_of(target->rule_launcher, command.folder);
    append(invocation.launcher, compiler->launcher);
    return Compilation{invocation, compiler->is_clang};
  }
  return std::nullopt;
}

/// The build gave the line to a shell, so only a shell can say what its words were.
Words Project::words_of(const std::string& line, const fs::path& folder) const {
  const Exit exit = Coprocess({.arguments = {"/bin/sh", "-c", "printf '%s\\0' " + line}, .folder = folder})
                        .finish(Deadline::endless);
  if (!exit.succeeded())
    throw Error(quoting(Note({"cannot read the command {0}", "无法解析命令 {0}"}, line), exit.errors));
  Words words = words_ended_by_nuls(exit.output);
  for (std::string& word : words) word = build_.moved(word);
  return words;
}

fs::path output_of(const Invocation& invocation) {
  fs::path output;
  for (std::size_t i = 1; i < invocation.words.size(); ++i) {
    if (invocation.words[i - 1] == "-o") output = invocation.words[i];
  }
  return fs::weakly_canonical(invocation.folder / output);
}

Words words_in_response_file(std::string_view text) {
  Words words(1);
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char byte = text[i];
    if (byte == '\\' && i + 1 < text.size()) {
      words.back() += text[++i];
    } else if (quote != 0 && byte == quote) {
      quote = 0;
    } else if (quote == 0 && (byte == '"' || byte == '\'')) {
      quote = byte;
    } else if (quote == 0 && std::isspace(static_cast<unsigned char>(byte)) != 0) {
      words.emplace_back();
    } else {
      words.back() += byte;
    }
  }
  std::erase(words, "");
  return words;
}

}  // namespace duckchess::copies
