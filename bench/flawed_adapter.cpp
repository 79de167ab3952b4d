// tests/flawed as an embedded engine. If $DUCKCHESS_TICKS names a file, it also samples where the time goes.
#include <fcntl.h>
#include <sys/time.h>
#include <unistd.h>

#include <csignal>

#include "duckchess/implementation.hpp"
#include "flawed/adapter.hpp"

namespace {

using namespace duckchess;

volatile std::sig_atomic_t is_inside = 0;
int ticks = -1;

struct Inside {
  Inside() { is_inside = 1; }
  ~Inside() { is_inside = 0; }
};

template <class Work>
auto inside(const Work& work) {
  const Inside marked;
  return work();
}

class Sampled {
 public:
  Sampled() = default;
  explicit Sampled(const Position& position) : game_(inside([&] { return flawed::Adapter(position); })) {}

  Answer play(Command command) {
    return inside([&] { return game_.play(command); });
  }
  std::vector<Command> moves() const {
    return inside([&] { return game_.moves(); });
  }
  Position position() const {
    return inside([&] { return game_.position(); });
  }

 private:
  flawed::Adapter game_;
};

void start_sampling(const char* file) {
  ticks = open(file, O_WRONLY | O_CREAT | O_APPEND, 0600);
  std::signal(SIGPROF, [](int) {
    if (is_inside != 0 && write(ticks, ".", 1) != 1) _exit(1);
  });
  const itimerval each_hundredth{{0, 10'000}, {0, 10'000}};
  setitimer(ITIMER_PROF, &each_hundredth, nullptr);
}

}  // namespace

std::vector<Subject> duckchess::subjects_under_test() {
  if (const char* const file = std::getenv("DUCKCHESS_TICKS")) start_sampling(file);
  return {make_subject<Sampled>("flawed")};
}
