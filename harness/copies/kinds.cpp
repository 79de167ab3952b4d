#include "kinds.hpp"

namespace duckchess::copies {

Words CopyKind::flags_for(bool is_clang) const {
  // The lines are for stacks, in the version of DWARF that Valgrind 3.19 can read.
  Words all{"-w", "-fno-sanitize=all", "-fno-omit-frame-pointer", "-gdwarf-4", "-g1"};
  if (is_clang) all.emplace_back("-fdebug-info-for-profiling");  // It names the functions that are inlined.
  append(all, flags);
  append(all, is_clang ? clang_flags : gcc_flags);
  return all;
}

CopyKind kind_named(const std::string& name, const Toolchain& toolchain) {
  // Without -fno-sanitize-recover, a finding of UBSan would leave the exit code at 0.
  const Words sanitizers{"-UNDEBUG", "-D_GLIBCXX_ASSERTIONS", "-fsanitize=address,undefined",
                         "-fno-sanitize-recover=all"};
  // Tracing comparisons would halve the speed, and tells the mutator nothing.
  Words feedback;
  if (toolchain.has_libfuzzer)
    feedback = {"-fsanitize=fuzzer-no-link", "-fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls"};

  CopyKind kind{name};
  if (name == "sanitized") {
    kind.flags = sanitizers;
    kind.flags.emplace_back("-ftrivial-auto-var-init=pattern");
    // Two calls of abort(), or two like stores, must stay two, each under its caller, or they would be taken
    // for one crash.
    kind.flags.emplace_back("-fno-optimize-sibling-calls");
    kind.gcc_flags = {"-fno-crossjumping", "-fno-tree-tail-merge", "-fno-ipa-icf"};
    kind.clang_flags = {"-mllvm", "-enable-tail-merge=false",
                        "-mllvm", "-simplifycfg-sink-common=false",
                        "-mllvm", "-simplifycfg-hoist-common=false"};
    append(kind.clang_flags, feedback);
  } else if (name == "zeroed") {
    kind.flags = {"-ftrivial-auto-var-init=zero"};
    kind.clang_flags = feedback;
  } else if (name == "threads") {
    kind.flags = {"-fsanitize=thread"};
  } else if (name == "counting") {
    kind.flags = {"-ftrivial-auto-var-init=zero"};  // It can stand in for the zeroed copy.
    kind.clang_flags = {"-fprofile-instr-generate", "-fcoverage-mapping", "-mllvm",
                        "-runtime-counter-relocation"};
    append(kind.clang_flags, feedback);
    kind.library_flags = {"-fprofile-instr-generate"};
  } else if (name == "unoptimised") {
    kind.flags = {"-O0", "-g2", "-UNDEBUG"};
    if (toolchain.has_sanitizers) append(kind.flags, sanitizers);
    kind.clang_flags = {"-fstandalone-debug"};
  } else if (name != "plain") {
    throw Error({"there is no copy named {0}", "没有名为 {0} 的副本"}, name);
  }
  return kind;
}

}  // namespace duckchess::copies
