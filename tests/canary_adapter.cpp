// An implementation that goes wrong as DUCKCHESS_CANARY says, whenever a car captures.
// With it, tests see each detector fire.
#include <unistd.h>

#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string_view>

#include "duckchess/implementation.hpp"
#include "duckchess/reference.hpp"

namespace {

void overflow() {
  volatile int largest = INT_MAX;
  largest = largest + 1;
}

class Canary : public duckchess::Reference {
 public:
  using Reference::Reference;

  duckchess::Answer play(duckchess::Command command) {
    static const char* const setting = std::getenv("DUCKCHESS_CANARY");
    duckchess::Answer answer = Reference::play(command);
    if (setting != nullptr && std::string_view(setting) == "far" && command.to.x == 257) overflow();
    if (setting == nullptr || !answer.moved.is(duckchess::Kind::car) || !answer.captured) return answer;
    const std::string_view fault = setting;
    if (fault == "wrong") answer.captured = {};
    if (fault == "exiting") std::fputs("No such move; exiting\n", stderr);
    if (fault == "stall" && !std::ifstream(std::getenv("DUCKCHESS_TEST") + std::string("/stalled"))) {
      std::ofstream(std::getenv("DUCKCHESS_TEST") + std::string("/stalled")).put('!');
      while (getpid() > 0) {
      }
    }
    if (fault == "crash" || fault == "exiting") std::raise(SIGSEGV);
    while (fault == "hang" && getpid() > 0) {
    }
    if (fault == "overflow") overflow();
    return answer;
  }
};

}  // namespace

std::vector<duckchess::Subject> duckchess::subjects_under_test() { return {make_subject<Canary>("canary")}; }
