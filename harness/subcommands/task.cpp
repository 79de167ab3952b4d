#include "task.hpp"

#include "os/isolation.hpp"
#include "piped/piped_subject.hpp"
#include "protocol/unicode.hpp"
#include "protocol/wire.hpp"

namespace duckchess {
namespace {

/// Even a constructor may crash. The members' strings are literals, and so are at the same address in the
/// child.
std::vector<OptionalMember> members_of(const Subject& subject) {
  constexpr double patience = 2;
  const Exit exit = run_isolated([&] { return to_wire(subject.start({})->optional_members()); }, patience);
  return from_wire<std::vector<OptionalMember>>(exit.output);
}

}  // namespace

void Task::use_engine(const std::string& engine_command) {
  if (!command.empty() || sanitized || valgrind)
    throw Error({"--engine cannot go with a program after --, with --sanitize-engine or with --valgrind",
                 "--engine 不能与 -- 之后的程序、--sanitize-engine 或 --valgrind 同时使用"});
  engine = std::make_shared<EngineProgram>(meet_engine(engine_command, program));
  subjects = {subjects.front(), piped_subject(*engine)};
}

void Task::add_result(Report& report, Result result) const {
  if (interrupted()) {
    result.work.stop = interrupted_by_ctrl_c() ? Stop::ctrl_c : Stop::signal;
    if (result.work.finished()) result.notes.push_back(Note({"interrupted", "已被中断"}));
  }
  on_result(report.results.emplace_back(std::move(result)));
}

void Task::describe_subjects(Report& report) const {
  Tested& tested =
      report.tested.emplace(Tested{installation.version, installation.commit, material == Material::contest});
  for (const Subject& subject : std::span(subjects).subspan(1)) {
    Tested::Implementation& described =
        tested.implementations.emplace_back(Tested::Implementation{subject.name, {}});
    for (const OptionalMember& member : members_of(subject)) {
      if (member.state == OptionalMember::State::tested) described.members.emplace_back(member.name);
      if (member.state == OptionalMember::State::wrong_signature)
        report.notes.push_back(Note(phrase::member_not_tested, subject.name, std::string(member.signature)));
    }
  }
}

std::vector<Note> notes_on_unused(const std::vector<fs::path>& files,
                                  const std::vector<fs::path>& raw_inputs) {
  constexpr std::size_t most_named = 100;
  std::vector<std::string> names;
  for (const fs::path& file : files) {
    if (file.extension() != ".md" && file.extension() != ".log") names.push_back(file);
  }
  const std::size_t unnamed = names.size() - std::min(names.size(), most_named);
  names.resize(names.size() - unnamed);
  std::vector<Note> notes;
  if (!names.empty())
    notes.push_back(Note(
        {"ignored, as not of a kind that this command reads: {0}", "以下文件的类型不受支持，已忽略：{0}"},
        shell_words(names)));
  if (unnamed > 0)
    notes.push_back(Note({"{0} more files were ignored too", "另有 {0} 个文件也被忽略"}, unnamed));
  if (raw_inputs.empty()) return notes;
  fs::path folder = raw_inputs.front().parent_path();
  while (folder.has_relative_path() && !raw_inputs.back().string().starts_with((folder / "").string()))
    folder = folder.parent_path();
  notes.push_back(Note({"a fuzzer's inputs were left out ({0} in {1}); name that folder to include them",
                        "没有重放模糊测试的输入（{1} 里有 {0} 个）；直接指定该目录即可重放"},
                       raw_inputs.size(), folder.string()));
  return notes;
}

}  // namespace duckchess
