// From the owner's commands to the steps that make one copy.
#pragma once

#include "kinds.hpp"
#include "linked_code.hpp"
#include "steps.hpp"

namespace duckchess::copies {

/// Where a copy's files go, and what makes them.
struct Workshop {
  fs::path objects;  ///< Shared by all the harnesses of a build, as they may share code.
  fs::path archives;
  fs::path libraries;  ///< Its shared libraries and plugins, which are needed to run it.
  std::string archiver;
  fs::path plugin_loader;
  bool links_with_clang = false;
};

class Planner {
 public:
  Planner(Project& project, CopyKind kind, Workshop workshop)
      : project_(project), kind_(std::move(kind)), workshop_(std::move(workshop)) {}

  /// Plans a copy of the program, and of all that it holds or loads.
  void add_program(const LinkedCode& code, const fs::path& output, const Words& own_flags);

  const std::vector<Step>& steps() const { return steps_; }
  /// The shared libraries and plugins among the steps' outputs.
  const std::vector<fs::path>& libraries() const { return libraries_; }
  /// What the programs so far hold or may load, and is left as the owner has it.
  const std::set<std::string>& uninstrumented() const { return uninstrumented_; }

 private:
  /// What stands for one of the owner's files in the copy: the file itself, if it cannot be built again.
  fs::path stand_in_for(const fs::path& input);
  std::optional<fs::path> compile(const fs::path& object);
  std::optional<fs::path> archive(const fs::path& original);
  fs::path object_of(const std::string& name, const std::string& bytes, const fs::path& archive,
                     const std::set<fs::path>& taken) const;
  void add_library(const Link& link, const LinkedCode& code);
  Step link_step(const Link& link, const LinkedCode& code, const fs::path& output);
  std::vector<fs::path> run_paths(const Link& link, const LinkedCode& code, const fs::path& origin) const;
  void leave(const std::string& name);

  Project& project_;
  CopyKind kind_;
  Workshop workshop_;
  std::map<fs::path, fs::path> stand_ins_;
  std::vector<Step> steps_;
  std::vector<fs::path> libraries_;
  std::set<std::string> uninstrumented_;
};

}  // namespace duckchess::copies
