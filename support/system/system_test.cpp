#include <sys/stat.h>

#include "support/io/text_file.hpp"
#include "support/support.hpp"
#include "support/system/coprocess.hpp"
#include "support/system/cores.hpp"
#include "support/system/listing.hpp"
#include "support/system/machine_limits.hpp"

namespace duckchess {
namespace {

TEST(Cores, TheTightestQuotaAboveAProcessCounts) {
  const test::Scratch root;
  replace_file(root.path / "proc/self/cgroup", "0::/pod/job\n");
  replace_file(root.path / "sys/fs/cgroup/pod/job/cpu.max", "max 100000\n");
  EXPECT_EQ(cpu_quota(root.path), std::nullopt);
  replace_file(root.path / "sys/fs/cgroup/cpu.max", "800000 100000\n");
  replace_file(root.path / "sys/fs/cgroup/pod/cpu.max", "150000 100000\n");
  EXPECT_EQ(cpu_quota(root.path), 2);
}

TEST(Cores, TheFirstVersionOfControlGroupsIsReadToo) {
  const test::Scratch root;
  replace_file(root.path / "proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/docker/abc\n");
  replace_file(root.path / "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  replace_file(root.path / "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(cpu_quota(root.path), std::nullopt);
  replace_file(root.path / "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(cpu_quota(root.path), 1);
}

TEST(Listing, NamesWhatItCannotReadAndListsTheRestOnce) {
  const test::Scratch scratch;
  const fs::path top = scratch.path / "top";
  for (const char* name : {"top/real/a", "top/.git/b", "outside/c"}) replace_file(scratch.path / name, "");
  fs::create_symlink("real", top / "alias");
  fs::create_symlink("../outside", top / "linked");
  fs::create_symlink("..", top / "real" / "up");
  fs::create_symlink("self", top / "self");
  fs::create_symlink("gone", top / "dangling");
  mkfifo((top / "pipe").c_str(), S_IRWXU);

  const Listing listing = list_folder(top);
  EXPECT_EQ(listing.files, (std::vector{top / "linked/c", top / "real/a"}));
  std::string named;
  for (const Unreadable& each : listing.unreadable) named += each.path.filename().string() + " ";
  EXPECT_EQ(named, "dangling pipe up self ");
}

TEST(TextFile, AByteOrderMarkNamesTheEncodingAndABadByteIsReplaced) {
  using namespace std::string_view_literals;
  const std::vector<std::pair<std::string_view, std::string>> texts{
      {"\xFF\xFE\x31\x00\x2D\x9E\x3E\xD8\x86\xDD"sv, "1鸭🦆"},
      {"\xFE\xFF\x00\x31\x9E\x2D"sv, "1鸭"},
      {"\uFEFF1鸭", "1鸭"},
      {"1\xA0-\xE9", "1\uFFFD-\uFFFD"},
      {"1\0"sv, std::string("1\0"sv)},
      {"\xFF\xFE\x31", "\uFFFD"},
      {"1", "1"},
      {"", ""}};
  for (const auto& [bytes, text] : texts) {
    EXPECT_EQ(as_utf8(bytes), text);
    TextDecoder decoder;
    std::string piecemeal;
    for (const char& byte : bytes) piecemeal += decoder.decode({&byte, 1});
    EXPECT_EQ(as_utf8(piecemeal + decoder.decode({})), text);
  }
}

TEST(Files, AnEndlessFileIsRefusedAtItsLimit) {
  EXPECT_THROW(read_file("/dev/zero", 1 << 20), std::system_error);
}

TEST(Coprocess, AProgramThatCannotBeStartedIsAnErrorWithItsCause) {
  const test::Scratch scratch;
  const fs::path program = scratch.path / "engine";
  write_scratch_file(program, "#!/no/such/interpreter\n");
  fs::permissions(program, fs::perms::owner_all);
  try {
    Coprocess(Launch{{program}}).finish(Deadline::endless);
    ADD_FAILURE() << "it was taken to have run";
  } catch (const SystemError& error) {
    EXPECT_EQ(error.code(), std::errc::no_such_file_or_directory);
  }
}

TEST(MachineLimits, OneThatIsBelowWhatARunMayNeedIsRefusedByName) {
  const Resources needed{1000, 1000, 1000, 1000};
  EXPECT_NO_THROW(require_resources("it", needed, needed));
  for (const auto& [limit, flag] : {std::pair(&Resources::address_space, "-v"),
                                    {&Resources::file_bytes, "-f"},
                                    {&Resources::cpu_seconds, "-t"},
                                    {&Resources::open_files, "-n"}}) {
    Resources allowed = needed;
    --(allowed.*limit);
    try {
      require_resources("it", needed, allowed);
      ADD_FAILURE() << flag;
    } catch (const InputError& error) {
      EXPECT_NE(std::string(error.what()).find(std::string("ulimit ") + flag), std::string::npos);
    }
  }
}

}  // namespace
}  // namespace duckchess
