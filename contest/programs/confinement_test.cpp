#include "contest/programs/confinement.hpp"

#include <sys/stat.h>
#include <sys/wait.h>

#include "contest/programs/readable.hpp"
#include "contest/programs/supervisor.hpp"
#include "support/support.hpp"
#include "support/system/coprocess.hpp"

namespace duckchess {
namespace {

TEST(Readable, AWithheldFolderIsCarvedOutOfAHomeAndAHomeInsideOneStays) {
  const test::Scratch scratch;
  const fs::path top = fs::canonical(scratch.path);
  for (const char* const name :
       {"tools/bin/cc", "tools/src/other", "tools/src/class/1.ans", "user/.pyenv/python"})
    replace_file(top / name, "");
  fs::create_symlink("class", top / "tools/src/link");
  Words readable = readable_paths(std::array{top / "tools", top / "user/.pyenv", top / "user", fs::path("/")},
                                  std::array{top / "tools/src/class", top / "user"});
  EXPECT_EQ(std::ranges::count(readable, "/") + std::ranges::count(readable, "/etc/shadow"), 0);
  std::erase_if(readable, [&](const std::string& path) { return !path.starts_with(top.string()); });
  std::ranges::sort(readable);
  EXPECT_EQ(readable, (Words{top / "tools/bin", top / "tools/src/other", top / "user/.pyenv"}));
}

/// An older kernel's Landlock is had by asking for less of this one's.
TEST(Confinement, HoldsWithEachVersionOfLandlock) {
  int newest = 0;
  try {
    newest = landlock_version();
  } catch (const InputError& error) {
    GTEST_SKIP() << error.what();
  }
  const test::Scratch scratch;
  replace_file(scratch.path / "secret", "kept");
  replace_file(scratch.path / "module", "kept");
  const fs::perms mode = fs::status(scratch.path / "secret").permissions();
  const fs::file_time_type time = fs::last_write_time(scratch.path / "secret");
  Coprocess bystander(Launch{{"/bin/sh", "-c", "echo $$; read line"}});
  std::string number;
  bystander.exchange({},
                     {[&](std::string_view said) {
                        return (number += said).ends_with('\n') ? Coprocess::Heard::enough
                                                                : Coprocess::Heard::nothing;
                      },
                      [] { return 60; }},
                     {});
  number.pop_back();

  const std::string empty_it =
      "perl -e 'use Fcntl; sysopen(F, $ARGV[0], O_RDONLY | O_TRUNC) or truncate($ARGV[0], 0) or exit 1' ";
  for (const int version : {1, std::min(newest, 3), newest}) {
    Supervisors supervisors(1);
    const auto status_of = [&](const std::string& script) {
      return supervisors
          .run({.arguments = {"/bin/sh", "-c", script, scratch.path},
                .limits = {.cpu_seconds = 60},
                .environment = {"PATH=/usr/bin:/bin"},
                .confinement = Confinement{readable_paths(std::array{scratch.path / "module"}, {}), version},
                .needs_private_folder = true})
          .status;
    };
    EXPECT_EQ(status_of("cat $0/module && touch own && echo >own && perl -e 1 && kill -0 $$"), 0) << version;
    EXPECT_EQ(WTERMSIG(status_of("kill -ABRT $$")), SIGABRT) << version;
    for (const std::string& script :
         Words{"cat $0/secret", "ls $0", "echo >$0/module", "rm $0/module", "ln $0/secret own",
               empty_it + "$0/module", "kill -0 " + number, "cat /proc/" + number + "/environ"})
      EXPECT_NE(status_of(script), 0) << version << ": " << script;
    status_of("chmod 0 $0/secret; touch -c -d @5 $0/secret");
    EXPECT_EQ(fs::status(scratch.path / "secret").permissions(), mode);
    EXPECT_EQ(fs::last_write_time(scratch.path / "secret"), time);
  }
  EXPECT_EQ(read_file(scratch.path / "module"), "kept");
}

}  // namespace
}  // namespace duckchess
