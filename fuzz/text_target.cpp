// Raw text. Each parser must refuse it or survive a round trip, and the fast command reader must agree with
// two plain ones. It tests no engine, so the command has no part in it: libFuzzer keeps and shrinks its
// input.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "compare/round_trips.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view broken = duckchess::broken_by_text({reinterpret_cast<const char*>(data), size});
  if (broken.empty()) return 0;
  std::fprintf(stderr, "%s\n", std::string(broken).c_str());
  std::abort();
}
