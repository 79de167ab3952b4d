// What the command line puts under test. This is the one place that asks which kind it is.
#pragma once

#include "options.hpp"

namespace duckchess::cli {

/// An outside program, a piped engine, or else the harness's own engine. It refers to the
/// options, and what is built lasts as long as the builder.
std::unique_ptr<UnderTest> connect(const Options& options, std::optional<Builder>& builder,
                                   const Deadline& deadline);

/// Whether --baseline is sure to start the very engine that is under test.
bool is_its_own_baseline(const Options& options);

/// The folders that hold this run's answers, and our own that can give them.
std::vector<fs::path> folders_with_answers(const Task& task);

}  // namespace duckchess::cli
