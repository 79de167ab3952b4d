#include "linked_code.hpp"

#include <algorithm>

namespace duckchess::copies {
namespace {

/// Follows link commands from a program to its libraries, and reads what each input calls.
class LinkWalker {
 public:
  LinkWalker(const Project& project, Link program) : project_(project), code_{std::move(program)} {}

  LinkedCode walk() && {
    follow(code_.program);
    if (calls_dlopen_) add_plugins();
    if (calls_dlopen_ || others_may_call_dlopen_) add_what_it_may_load();
    return std::move(code_);
  }

 private:
  void follow(const Link& link) {
    if (!std::ranges::all_of(link.by_name, is_beyond_the_test)) {  // What those call is not known.
      code_.may_start_threads = true;
      others_may_call_dlopen_ = true;
    }
    for (const fs::path& input : link.inputs()) {
      if (is_beyond_the_test(input.filename()) || !seen_.insert(input).second) continue;
      if (const std::optional<Invocation> invocation = project_.link_of(input)) {
        Link library = parse_link(*invocation);
        follow(library);
        code_.libraries.push_back(std::move(library));
      } else {
        read(input);
      }
    }
  }

  /// An object of any format, even for link-time optimisation, spells out the names that it refers to.
  void read(const fs::path& input) {
    const std::string bytes = read_file(input, SIZE_MAX);
    const auto mentions = [&](std::string_view name) { return bytes.find(name) != std::string::npos; };
    constexpr std::array thread_starters{"pthread_create", "thrd_create", "_M_start_thread", "GOMP_",
                                         "__kmpc_"};
    if (std::ranges::any_of(thread_starters, mentions)) code_.may_start_threads = true;
    if (is_shared_library(input)) {
      code_.foreign_libraries.insert(input);
      if (mentions("dlopen")) others_may_call_dlopen_ = true;
    } else if (mentions("dlopen")) {
      calls_dlopen_ = true;
    }
  }

  /// A copy tells a plugin by the name of its file, so that must be unique.
  void add_plugins() {
    for (const Target& target : project_.targets()) {
      const auto is_named_alike = [&](const Target& other) {
        return other.file.filename() == target.file.filename();
      };
      const std::optional<Invocation> invocation = project_.link_of(target.file);
      if (target.type != Target::Type::plugin || !invocation || !fs::exists(target.file) ||
          std::ranges::count_if(project_.targets(), is_named_alike) > 1)
        continue;
      Link plugin = parse_link(*invocation);
      plugin.loaded_as = target.file.filename();
      follow(plugin);
      seen_.insert(target.file);
      code_.plugins.push_back(std::move(plugin));
    }
  }

  void add_what_it_may_load() {
    for (const Target& target : project_.targets()) {
      const bool can_be_loaded =
          target.type == Target::Type::plugin || target.type == Target::Type::shared_library;
      if (can_be_loaded && !seen_.contains(target.file)) code_.may_load.insert(target.file);
    }
  }

  const Project& project_;
  LinkedCode code_;
  std::set<fs::path> seen_;
  bool calls_dlopen_ = false;
  bool others_may_call_dlopen_ = false;
};

}  // namespace

LinkedCode code_of(const Project& project, const fs::path& program) {
  const std::optional<Invocation> invocation = project.link_of(fs::weakly_canonical(program));
  if (!invocation)
    throw Error(
        {"the command that linked {0} was not recorded; copies need Ninja or Make as CMake's generator",
         "没有记录下链接 {0} 的命令；生成副本需要用 Ninja 或 Make 作为 CMake 的生成器"},
        program);
  return LinkWalker(project, parse_link(*invocation)).walk();
}

}  // namespace duckchess::copies
