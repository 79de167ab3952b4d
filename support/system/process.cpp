#include "process.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

namespace duckchess {

Words split_words(std::string_view text) {
  Words words(1);
  char quote = 0;
  for (const char byte : text) {
    if (quote != 0 ? byte == quote : byte == '"' || byte == '\'') {
      quote = quote != 0 ? '\0' : byte;
    } else if (quote == 0 && byte == ' ') {
      words.emplace_back();
    } else {
      words.back() += byte;
    }
  }
  std::erase(words, "");
  return words;
}

Words with_executable_found(Words command) {
  const std::string name = command.at(0);
  if (const std::optional<fs::path> executable = find_executable(name)) {
    command[0] = *executable;
    return command;
  }
  Note cause({"there is no such command", "没有这个命令"});
  if (std::error_code unusable; fs::exists(name, unusable)) {
    cause = find_executable("./" + name)
                ? Note({"it is not on PATH; write {0}", "它不在 PATH 里；请写成 {0}"}, "./" + name)
                : Note({"it is not executable, or its file system is mounted noexec",
                        "它没有执行权限，或所在的文件系统以 noexec 方式挂载"});
  }
  throw Error(led_by(Note(cannot_start, name), cause));
}

Words environment_with(Words variables) {
  const auto added = std::ssize(variables);
  for (char** own = environ; *own != nullptr; ++own) {
    const std::string_view name(*own, std::string_view(*own).find('=') + 1);
    if (std::none_of(variables.begin(), variables.begin() + added,
                     [&](const std::string& each) { return each.starts_with(name); }))
      variables.emplace_back(*own);
  }
  return variables;
}

std::vector<char*> pointers_to(Words& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

void throw_cannot_start(const std::string& program, int error) {
  Phrase failed = cannot_start;
  if (error == EAGAIN)
    failed = {
        "cannot start {0}, as this machine allows no more processes (ulimit -u, or a container's limit)",
        "无法启动 {0}：本机不允许创建更多进程（ulimit -u，或容器的限制）"};
  if (error == EACCES)
    failed = {
        "cannot start {0}, which must be executable, on a file system that is not mounted noexec (TMPDIR "
        "chooses where programs are built)",
        "无法启动 {0}：它必须可以执行，且所在的文件系统不能以 noexec 方式挂载（程序在 TMPDIR 里编译）"};
  if (error == ENOMEM)
    failed = {"cannot start {0}, as this machine allows too little memory (ulimit -v)",
              "无法启动 {0}：本机允许的内存太少（ulimit -v）"};
  throw_errno(Note(failed, program), error);
}

void detach_keeping(std::vector<int> kept) {
  setsid();
  std::vector<int> others;
  for (const fs::directory_entry& entry : fs::directory_iterator("/proc/self/fd"))
    others.push_back(std::stoi(entry.path().filename()));
  const int nothing = kept.emplace_back(open("/dev/null", O_RDWR | O_CLOEXEC));
  for (const int number : others) {
    if (std::ranges::count(kept, number) > 0) continue;
    if (number > STDERR_FILENO || dup2(nothing, number) < 0) close(number);
  }
  if (nothing > STDERR_FILENO) close(nothing);
}

int wait_for(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

bool killed_from_outside(int status) {
  constexpr std::array sent{SIGKILL, SIGTERM, SIGHUP, SIGINT, SIGXCPU};
  return WIFSIGNALED(status) && std::ranges::count(sent, WTERMSIG(status)) > 0;
}

Note describe_status(int status) {
  if (!WIFSIGNALED(status)) return Note({"exit code {0}", "退出码 {0}"}, WEXITSTATUS(status));
  constexpr std::array<std::pair<int, const char*>, 12> usual{{{SIGSEGV, "SIGSEGV"},
                                                               {SIGXCPU, "SIGXCPU"},
                                                               {SIGABRT, "SIGABRT"},
                                                               {SIGFPE, "SIGFPE"},
                                                               {SIGILL, "SIGILL"},
                                                               {SIGBUS, "SIGBUS"},
                                                               {SIGTRAP, "SIGTRAP"},
                                                               {SIGKILL, "SIGKILL"},
                                                               {SIGTERM, "SIGTERM"},
                                                               {SIGHUP, "SIGHUP"},
                                                               {SIGINT, "SIGINT"},
                                                               {SIGPIPE, "SIGPIPE"}}};
  for (const auto& [number, name] : usual) {
    if (number == WTERMSIG(status)) return name;
  }
  return Note({"signal {0}", "信号 {0}"}, WTERMSIG(status));
}

}  // namespace duckchess
