#pragma once

#include <memory>

#include "cases/cases.hpp"
#include "task.hpp"

namespace duckchess {

/// Tests saved cases on what a task names: an outside program, or else the implementations that are linked
/// in.
class Examiner {
 public:
  virtual ~Examiner() = default;

  /// Says what happened in the result's summary, reason for skipping, or one bug, which is not shrunk.
  /// Throws InputError, or std::system_error, if the file cannot be read.
  virtual Result test(const CaseFiles& files) = 0;

  /// Shrinks and saves the bug of the last test.
  virtual Bug pin_down(const Deadline& deadline) = 0;
};

/// Builds the program, if there is one.
std::unique_ptr<Examiner> make_examiner(const Task& task);

}  // namespace duckchess
