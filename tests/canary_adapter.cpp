// An implementation that goes wrong as DUCKCHESS_CANARY says, whenever a car captures.
// With it, tests see each detector fire.
#include <unistd.h>

#include <climits>
#include <csignal>
#include <cstdlib>
#include <string_view>

#include "duckchess/implementation.hpp"
#include "duckchess/reference.hpp"

namespace {

class Canary : public duckchess::Reference {
 public:
  using Reference::Reference;

  duckchess::Answer play(duckchess::Command command) {
    static const char* const setting = std::getenv("DUCKCHESS_CANARY");
    duckchess::Answer answer = Reference::play(command);
    if (setting == nullptr || !answer.moved.is(duckchess::Kind::car) || !answer.captured) return answer;
    const std::string_view fault = setting;
    if (fault == "wrong") answer.captured = {};
    if (fault == "crash") std::raise(SIGSEGV);
    while (fault == "hang" && getpid() > 0) {
    }
    if (fault == "overflow") {
      volatile int largest = INT_MAX;
      largest = largest + 1;
    }
    return answer;
  }
};

}  // namespace

std::vector<duckchess::Subject> duckchess::subjects_under_test() { return {make_subject<Canary>("canary")}; }
