#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "leaks.hpp"
#include "mailbox.hpp"
#include "server.hpp"
#include "stack_log.hpp"

namespace duckchess {
namespace {

[[gnu::noinline]] void leak_on_purpose() {
  static void* volatile lost = nullptr;
  for (int i = 0; i < 10; ++i) lost = std::malloc(64);  // The last may still be in a register.
  static_cast<void>(lost);
}

[[gnu::constructor(101)]] void before_the_engine_starts() {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);  // Its last words must not die in a buffer.
  log_stack_on_crash();
  if (std::getenv(leak_variable) == nullptr) return;
  leak_on_purpose();
  exit_if_leaking();
  _exit(0);
}

}  // namespace
}  // namespace duckchess

int main(int argc, char** argv) {
  return duckchess::run_server(std::vector<std::string>(argv + 1, argv + argc),
                               duckchess::subjects_under_test());
}
