// duckchess-prove CODE FILE SECONDS [LEMMA...] proves the lemmas in a file of LLVM IR, each within so many
// seconds. It exits 1 with a counterexample in FILE.in and FILE.fen, or 2 if it cannot tell. scripts/prove
// runs it.
#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <thread>

#include "duckchess/text.hpp"
#include "example.hpp"
#include "prover/code.hpp"

namespace duckchess::proof {
namespace {

using Clock = Effort::Clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

void prove_with_progress(const Code& code, const std::string& lemma, std::chrono::seconds limit) {
  constexpr double seconds_between_lines = 5;
  const Clock::time_point start = Clock::now();
  Clock::time_point last_line = start;
  const auto progress = [&](const std::string& claim, std::size_t begun, std::size_t count) {
    if (seconds_since(last_line) < seconds_between_lines) return;
    last_line = Clock::now();
    std::cerr << "  " << lemma << ": " << claim << ", " << begun << " of " << count << '\n';
  };
  code.prove(lemma, {std::max(std::thread::hardware_concurrency(), 1U), start + limit, progress});
  std::cout << "proved " << lemma << " in " << std::fixed << std::setprecision(1) << seconds_since(start)
            << " s\n"
            << std::flush;
}

void write(const std::string& file, const std::string& text) {
  if (!(std::ofstream(file) << text << std::flush)) throw Undecided("cannot write " + file);
}

void save(const std::string& bytes, const std::string& file) {
  Example example;
  if (bytes.size() != sizeof example) throw Undecided("it is false, but shows no position and command");
  std::memcpy(&example, bytes.data(), sizeof example);
  std::filesystem::create_directories(std::filesystem::absolute(file).parent_path());
  write(file + ".in", format_commands({&example.command, 1}));
  if (!example.is_the_usual_start) write(file + ".fen", to_fen(example.position) + '\n');
  std::cout << "  position   " << (example.is_the_usual_start ? "the usual start" : to_fen(example.position))
            << "\n  command    " << to_string(example.command) << '\n';
}

int prove_all(const std::vector<std::string>& words) {
  const Code code(words.at(0));
  const std::chrono::seconds limit(std::stoi(words.at(2)));
  const std::vector<std::string> lemmas =
      words.size() > 3 ? std::vector(words.begin() + 3, words.end()) : code.lemmas();
  if (lemmas.empty()) throw Undecided("there is no lemma");
  int status = 0;
  for (const std::string& lemma : lemmas) {
    try {
      prove_with_progress(code, lemma, limit);
    } catch (const Undecided& error) {
      // A later lemma may still show what is wrong.
      std::cout << "undecided: " << lemma << ": " << error.what() << '\n' << std::flush;
      status = 2;
    } catch (const Refuted& refuted) {
      std::cout << "refuted " << lemma << ": " << refuted.what() << '\n';
      save(refuted.example, words[1]);
      return 1;
    }
  }
  return status;
}

}  // namespace
}  // namespace duckchess::proof

int main(int argc, char** argv) try {
  return duckchess::proof::prove_all({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::cout << "undecided: " << error.what() << '\n';
  return 2;
}
