#pragma once

#include <memory>
#include <string>
#include <vector>

#include "effort.hpp"
#include "outcomes.hpp"

namespace llvm {
class LLVMContext;
class Module;
}  // namespace llvm

namespace duckchess::proof {

class Machine;

/// A file of LLVM IR. All members throw Undecided for what they cannot read or do not know.
class Code {
 public:
  explicit Code(const std::string& file);
  ~Code();

  /// The functions whose names begin with "lemma_", less that, in their order.
  std::vector<std::string> lemmas() const;
  /// Throws Refuted if it is false.
  void prove(const std::string& lemma, const Effort& effort) const;
  /// For tests. Executes a function on all its inputs at once, and proves nothing. The result takes bytes
  /// that it may show, and returns those that it then gives back.
  std::function<std::string(const std::string&)> execute(const std::string& function) const;

 private:
  bool call(const std::string& name, Machine& machine) const;

  std::unique_ptr<llvm::LLVMContext> context_;
  std::unique_ptr<llvm::Module> module_;
};

}  // namespace duckchess::proof
