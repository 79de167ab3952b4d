#include "shipped.hpp"

#include "kinds.hpp"
#include "steps.hpp"

namespace duckchess::copies {
namespace {

/// Where the engine is to load a file of the project's from.
fs::path lasting_place(const Link& library, const fs::path& own_folder, const BuildFolder& build) {
  if (build.holds(library.output) && build.holds(own_folder)) return library.output;
  const fs::path place = own_folder / library.loaded_as;
  fs::copy_file(library.output, place, fs::copy_options::overwrite_existing);
  return place;
}

/// The engine names every library itself. Otherwise one would look for another by its own absolute path.
Step link_with(const std::vector<fs::path>& libraries, const LinkedCode& engine, const fs::path& own_folder,
               const ShippedPlaces& places) {
  const Link& link = engine.program;
  const fs::path origin = link.output.parent_path();
  Step step{link.invocation, link.output};
  Words& words = step.invocation.words;
  words = spelt_out(link.words);
  words.emplace_back("-Wl,--no-as-needed");
  std::vector<fs::path> folders{fs::relative(own_folder, origin)};
  for (const fs::path& library : libraries) {
    append(words, {"-L" + library.parent_path().string(), "-l:" + library.filename().string()});
    if (library.parent_path() != own_folder)
      folders.push_back(places.build.way(origin, library.parent_path()));
  }
  for (const fs::path& folder : link.run_paths) folders.push_back(places.build.way(origin, folder));
  append(words, run_path_flags(folders));
  if (!engine.plugins.empty()) append(words, plugin_flags(places.plugin_loader));
  append(words, {"-o", link.output});
  return step;
}

}  // namespace

std::vector<fs::path> make_stand_alone(const LinkedCode& engine, const ShippedPlaces& places) {
  const fs::path own_folder = places.copies / "shipped";
  if (!engine.libraries.empty() || !engine.plugins.empty()) make_folder(own_folder);
  std::vector<fs::path> files;
  files.reserve(engine.libraries.size());
  for (const Link& library : engine.libraries)
    files.push_back(lasting_place(library, own_folder, places.build));
  for (const fs::path& library : engine.foreign_libraries) {
    if (places.build.holds(library)) files.push_back(library);
  }
  if (!files.empty() || !engine.plugins.empty()) run_step(link_with(files, engine, own_folder, places));

  for (const Link& plugin : engine.plugins) {
    files.push_back(lasting_place(plugin, own_folder, places.build));
    if (files.back() == plugin.output)
      fs::create_symlink(fs::relative(plugin.output, own_folder), own_folder / plugin.loaded_as);
  }
  for (fs::path& file : files) {
    const bool is_our_own = file.parent_path() == own_folder;
    file = is_our_own ? fs::relative(file, places.copies) : places.build.way(places.copies, file);
  }
  files.push_back(fs::relative(engine.program.output, places.copies));
  return files;
}

}  // namespace duckchess::copies
