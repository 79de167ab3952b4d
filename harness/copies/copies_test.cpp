#include <chrono>

#include "copies/archive.hpp"
#include "copies/compiling.hpp"
#include "copies/linking.hpp"
#include "copies/manifest.hpp"
#include "copies/steps.hpp"
#include "support/support.hpp"

namespace duckchess::copies {
namespace {

Words split(std::string_view line) { return words_in_response_file(line); }

Step shell_step(const fs::path& folder, const std::string& output, const std::string& line) {
  return {{folder, {}, {"/bin/sh", "-c", line}}, folder / output};
}

void touch_later(const fs::path& file) {
  fs::last_write_time(file, fs::last_write_time(file) + std::chrono::seconds(1));
}

TEST(Facts, KeepSpacesInValuesAndFallIntoSections) {
  const Facts facts("name my engine\nempty \ntarget a\nobject 1\nobject 2\ntarget b\n");
  EXPECT_EQ(facts.value("name"), "my engine");
  EXPECT_FALSE(facts.has("empty"));
  const std::vector<Facts> targets = facts.sections("target");
  ASSERT_EQ(targets.size(), 2U);
  EXPECT_EQ(targets[0].values("object"), (Words{"1", "2"}));
  EXPECT_FALSE(targets[1].has("object"));
}

TEST(Copies, ReadResponseFilesAndDepfilesAsACompilerWritesThem) {
  EXPECT_EQ(split("a  \"b c\"\n'd\"' e\\ f"), (Words{"a", "b c", "d\"", "e f"}));
  EXPECT_EQ(files_in_depfile("object: a\\ b.cpp \\\n /c$$.hpp d\\#.hpp\n"),
            (Words{"a b.cpp", "/c$.hpp", "d#.hpp"}));
}

TEST(Copies, FollowABuildFolderThatHasMovedAndLeaveItsNamesakes) {
  const BuildFolder build{"/p/build", "/p/old"};
  EXPECT_EQ(build.moved("-Wl,-rpath,/p/build:/p/build/lib:/p/build2"),
            "-Wl,-rpath,/p/old:/p/old/lib:/p/build2");
  EXPECT_EQ(build.way("/p/old/a", "/p/old/b"), "../b");
  EXPECT_EQ(build.way("/p/old/a", "/p/lib"), "/p/lib");
}

TEST(Copies, AreCompiledWithOurFlagsLastAndWriteOnlyTheirOwnFiles) {
  const Invocation owners{
      "/b",
      {"ccache"},
      split("c++ -DNDEBUG -MD -MT a.o -MF a.d -MJ a.json -gsplit-dwarf --coverage -flto "
            "-fmodule-mapper=a.modmap -Xclang -include-pch -Xclang p.pch -o a.o -c a.cpp")};
  const Invocation ours = compile_for_copy({owners, false}, kind_named("sanitized", {}), "/c/a.o", "/c/a.d");
  EXPECT_EQ(ours.launcher, owners.launcher);
  EXPECT_EQ(Words(ours.words.begin(), ours.words.begin() + 6), split("c++ -DNDEBUG -flto -c a.cpp -w"));
  EXPECT_EQ(Words(ours.words.end() - 4, ours.words.end()), split("-MF /c/a.d -o /c/a.o"));
  for (const char* const flag : {"-UNDEBUG", "-fno-lto", "-fsanitize=address,undefined"})
    EXPECT_EQ(std::ranges::count(ours.words, flag), 1) << flag;
}

TEST(Copies, KeepTheObjectOfASourceOnlyIfItUsesAModule) {
  const test::Scratch scratch;
  write_scratch_file(scratch.path / "none.modmap", "$root .\n");
  write_scratch_file(scratch.path / "some.modmap", "$root .\nsizes sizes.gcm\n");
  EXPECT_FALSE(uses_modules({scratch.path, {}, split("g++ -fmodule-mapper=none.modmap")}));
  EXPECT_TRUE(uses_modules({scratch.path, {}, split("g++ -fmodule-mapper=some.modmap")}));
  EXPECT_TRUE(uses_modules({scratch.path, {}, split("clang++ @some.modmap")}));
}

TEST(Copies, AreLinkedWithoutWhatWritesAFileOrStopsASanitizerHoweverItIsSpelt) {
  const Link link = parse_link(
      {"/b",
       {},
       split("c++ -static -s -Wl,-Map,a.map,--gc-sections -Wl,-Map=b.map -z defs -Wl,-z,defs,-z,now "
             "-Xlinker --dependency-file -Xlinker a.d -Wl,--no-undefined -Wl,-soname,liba.so.1 "
             "-Wl,-rpath,$ORIGIN/lib:/opt -o out/liba.so -lz")});
  EXPECT_EQ(spelt_out(fit_for_a_copy(link.words)),
            split("c++ -Xlinker --gc-sections -Xlinker -z -Xlinker now -lz"));
  EXPECT_EQ(link.loaded_as, "liba.so.1");
  EXPECT_EQ(link.run_paths, (std::vector<fs::path>{"/b/out/lib", "/opt"}));
  EXPECT_EQ(link.by_name, Words{"-lz"});
}

TEST(Copies, SeeEachMemberOfAnArchiveThoughItIsThinOrHasALongName) {
  const test::Scratch scratch;
  write_scratch_file(scratch.path / "a.o", "odd");
  write_scratch_file(scratch.path / "a-name-of-over-sixteen-bytes.o", "even");
  for (const std::string mode : {"qc", "qcT"}) {
    run_step(shell_step(scratch.path, "lib.a", "ar " + mode + " lib.a a.o a-name-of-over-sixteen-bytes.o"));
    const std::vector<Member> members = members_of(scratch.path / "lib.a");
    ASSERT_EQ(members.size(), 2U);
    EXPECT_EQ(members[0].bytes, "odd");
    EXPECT_EQ(members[1].name, "a-name-of-over-sixteen-bytes.o");
    EXPECT_EQ(members[1].bytes, "even");
  }
}

TEST(Steps, WaitForTheirInputsAndStopAtAFailureInTheToolsOwnWords) {
  const test::Scratch scratch;
  std::vector steps{shell_step(scratch.path, "a", "sleep 0.1; echo made > a"),
                    shell_step(scratch.path, "b", "cp a b")};
  steps[1].inputs = {steps[0].output};
  run_steps(steps, {scratch.path, scratch.path});
  EXPECT_EQ(read_file(scratch.path / "b"), "made\n");

  fs::remove(scratch.path / "b");
  steps[0].invocation.words.back() = "printf 'no %s' luck >&2; false";
  try {
    run_steps(steps, {scratch.path, scratch.path});
    FAIL() << "it went on";
  } catch (const InputError& error) {
    EXPECT_NE(std::string_view(error.what()).find("no luck"), std::string_view::npos) << error.what();
  }
  EXPECT_FALSE(fs::exists(scratch.path / "b"));
}

TEST(Steps, CompileAgainOnlyIfTheCommandAFileThatWasReadOrTheOwnersObjectHasChanged) {
  const test::Scratch scratch;
  for (const char* const name : {"a.hpp", "owners.o"}) write_scratch_file(scratch.path / name, "");
  Step step = shell_step(scratch.path, "a.o", "printf . >> runs; echo 'object: a.hpp' > a.d; : > a.o");
  step.depfile = scratch.path / "a.d";
  step.original = scratch.path / "owners.o";
  const auto runs_so_far = [&] {
    run_steps({step}, {scratch.path, scratch.path});
    return read_file(scratch.path / "runs").size();
  };
  EXPECT_EQ(runs_so_far(), 1U);
  EXPECT_EQ(runs_so_far(), 1U);
  touch_later(scratch.path / "a.hpp");
  EXPECT_EQ(runs_so_far(), 2U);
  touch_later(step.original);
  EXPECT_EQ(runs_so_far(), 3U);
  step.invocation.words.back() += " ";
  EXPECT_EQ(runs_so_far(), 4U);
}

TEST(Manifest, HoldsUntilACopyIsGoneOrTheEnginesBytesChange) {
  const test::Scratch scratch;
  EXPECT_TRUE(Manifest(scratch.path).fault());
  write_scratch_file(scratch.path / "engine", "one");
  write_scratch_file(scratch.path / "copy", "");
  Manifest manifest(scratch.path);
  manifest.add_shipped("engine");
  manifest.add_made("copy");
  manifest.save();
  touch_later(scratch.path / "engine");
  EXPECT_FALSE(Manifest(scratch.path).fault());
  write_scratch_file(scratch.path / "engine", "two");
  EXPECT_TRUE(Manifest(scratch.path).fault());
  write_scratch_file(scratch.path / "engine", "one");
  fs::remove(scratch.path / "copy");
  EXPECT_TRUE(Manifest(scratch.path).fault());
}

}  // namespace
}  // namespace duckchess::copies
