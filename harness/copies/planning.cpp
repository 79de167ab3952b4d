#include "planning.hpp"

#include <algorithm>

#include "archive.hpp"
#include "compiling.hpp"

namespace duckchess::copies {
namespace {

/// A place in the folder for what stands for the file. Its name is kept, for the sake of error messages.
fs::path place_for(const fs::path& original, const fs::path& folder) {
  return folder / std::to_string(std::hash<std::string>{}(original)) / original.filename();
}

}  // namespace

void Planner::add_program(const LinkedCode& code, const fs::path& output, const Words& own_flags) {
  for (const Link& library : code.libraries) add_library(library, code);
  for (const Link& plugin : code.plugins) add_library(plugin, code);
  for (const fs::path& library : code.may_load) leave(library);

  Step step = link_step(code.program, code, output);
  Words& words = step.invocation.words;
  append(words, kind_.flags_for(workshop_.links_with_clang));
  append(words, own_flags);
  // Where addresses are very random, g++ 12's ASan may find a PIE in the place of its own memory.
  words.emplace_back("-no-pie");
  if (!code.plugins.empty()) append(words, plugin_flags(workshop_.plugin_loader));
  steps_.push_back(std::move(step));
}

void Planner::add_library(const Link& link, const LinkedCode& code) {
  if (stand_ins_.contains(link.output)) return;
  Step step = link_step(link, code, workshop_.libraries / link.loaded_as);
  Words& words = step.invocation.words;
  append(words, {"-fno-sanitize=all", "-Xlinker", "-soname", "-Xlinker", link.loaded_as});
  if (workshop_.links_with_clang) append(words, kind_.library_flags);
  if (!code.plugins.empty()) words.emplace_back("-Wl,--wrap=dlopen");
  stand_ins_[link.output] = step.output;
  libraries_.push_back(step.output);
  steps_.push_back(std::move(step));
}

Step Planner::link_step(const Link& link, const LinkedCode& code, const fs::path& output) {
  Step step{link.invocation, output};
  std::vector<LinkWord> words = fit_for_a_copy(link.words);
  for (LinkWord& word : words) {
    if (word.input.empty()) continue;
    const fs::path stand_in = stand_in_for(word.input);
    if (stand_in != word.input) word.text = stand_in;
    step.inputs.push_back(stand_in);
  }
  for (const std::string& name : link.by_name) leave(name);
  // A library's own libraries must be looked for among the copy's before they are among the owner's.
  const auto first_for_linker = std::ranges::find(words, true, &LinkWord::for_linker);
  words.insert(first_for_linker, {{"-rpath-link", true}, {workshop_.libraries, true}});

  step.invocation.words = without_outputs(spelt_out(words));
  append(step.invocation.words, run_path_flags(run_paths(link, code, output.parent_path())));
  append(step.invocation.words, {"-Wl,-Bdynamic", "-o", output});
  return step;
}

/// None leads to the owner's libraries, if that can be helped, so a copy whose own are gone does not start.
std::vector<fs::path> Planner::run_paths(const Link& link, const LinkedCode& code,
                                         const fs::path& origin) const {
  std::set<fs::path> shunned;
  for (const Link& library : code.libraries) shunned.insert(library.output.parent_path());
  for (const fs::path& library : code.foreign_libraries) shunned.erase(library.parent_path());
  std::vector<fs::path> folders{fs::relative(workshop_.libraries, origin)};
  for (const fs::path& folder : link.run_paths) {
    if (!shunned.contains(folder)) folders.push_back(project_.build().way(origin, folder));
  }
  return folders;
}

fs::path Planner::stand_in_for(const fs::path& input) {
  if (const auto known = stand_ins_.find(input); known != stand_ins_.end()) return known->second;
  std::optional<fs::path> made;
  if (input.extension() == ".o") made = compile(input);
  if (input.extension() == ".a") made = archive(input);
  if (!made) leave(input);
  return stand_ins_[input] = made.value_or(input);
}

std::optional<fs::path> Planner::compile(const fs::path& object) {
  const std::optional<Compilation>& compilation = project_.compilation_of(object);
  if (!compilation || uses_modules(compilation->invocation)) return std::nullopt;
  fs::path output = place_for(object, workshop_.objects);
  const fs::path depfile = output.string() + ".d";
  steps_.push_back({.invocation = compile_for_copy(*compilation, kind_, output, depfile),
                    .output = output,
                    .depfile = depfile,
                    .original = object});
  return output;
}

/// It goes by what the archive really holds, as one of the owner's own steps may have made or changed it.
std::optional<fs::path> Planner::archive(const fs::path& original) {
  const Target* const target = project_.target_with_file(original);
  if (target == nullptr && is_beyond_the_test(original.filename())) return std::nullopt;
  if (target != nullptr && !target->only_in.empty() && std::ranges::count(target->only_in, kind_.name) == 0)
    return std::nullopt;

  const std::vector<Member> members = members_of(original);
  std::vector<fs::path> objects;
  std::set<fs::path> taken;
  for (const Member& member : members) {
    objects.push_back(object_of(member.name, member.bytes, original, taken));
    taken.insert(objects.back());
  }
  if (std::ranges::all_of(objects, &fs::path::empty)) return std::nullopt;

  fs::path output = place_for(original, workshop_.archives);
  Step step{{project_.build().now, {}, {workshop_.archiver, "qcs", output}}, output};
  for (std::size_t i = 0; i < members.size(); ++i) {
    fs::path file = output.parent_path() / std::to_string(i) / members[i].name;
    if (objects[i].empty()) {
      make_folder(file.parent_path());
      write_scratch_file(file, members[i].bytes);
      leave(original.string() + "(" + members[i].name + ")");
    } else {
      file = stand_in_for(objects[i]);
    }
    step.inputs.push_back(file);
    step.invocation.words.push_back(file);
  }
  steps_.push_back(std::move(step));
  return output;
}

/// The project's object that a member is, if any. Two may be equal and yet differ under our flags, so those
/// of the archive's own target come first, in their order.
fs::path Planner::object_of(const std::string& name, const std::string& bytes, const fs::path& archive,
                            const std::set<fs::path>& taken) const {
  fs::path found;
  for (const Target& target : project_.targets()) {
    for (const fs::path& object : target.objects) {
      if (object.filename() != name || taken.contains(object) || read_file_if_present(object) != bytes)
        continue;
      if (target.file == archive) return object;
      if (found.empty()) found = object;
    }
  }
  return found;
}

void Planner::leave(const std::string& name) {
  if (!is_beyond_the_test(fs::path(name).filename())) uninstrumented_.insert(name);
}

}  // namespace duckchess::copies
