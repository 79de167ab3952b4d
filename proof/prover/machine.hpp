// Executes single instructions, on all paths at once. paths.hpp says in which order.
#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

#include "memory.hpp"
#include "obligations.hpp"

namespace duckchess::proof {

/// The values of one call of a function.
using Frame = llvm::DenseMap<const llvm::Value*, Word>;

/// "engine/rules.hpp:56"
std::string place_of(const llvm::Instruction& instruction);

class Machine {
 public:
  /// It refers to the module.
  Machine(const llvm::Module& module, Effort effort);

  Gates gates;
  Words words{gates};
  Obligations obligations;
  /// What the code has passed to prover_give_back().
  Bits given_back;
  /// How many static variables are getting their first values. At no other time may one change.
  int statics_being_set = 0;

  /// Says which paths take the instructions that follow, which are those of one block.
  void enter(Bit when) { when_ = when; }
  Word value_of(const llvm::Value& value, const Frame& frame);
  Bit is_true(const Word& word) { return words.bits_of(word)[0]; }
  /// Null unless it points to one function with a body, on all these paths.
  llvm::Function* function_at(const Word& pointer);

  /// For any that is no branch, and no call of a function with a body. Gives nothing if no path can go on.
  /// Throws Undecided for one that it does not know.
  std::optional<Word> execute(const llvm::Instruction& instruction, const Frame& frame);
  void forbid(Bit bad, const char* what, const llvm::Instruction& instruction);
  /// Remembers that paths parted at this instruction.
  void note_branch(Bit condition, const llvm::Instruction& instruction);

 private:
  struct Dead {};  // Thrown when every path has failed an obligation.

  unsigned width_of(llvm::Type* type) const;
  Word constant(const llvm::Constant& value);
  void lay_out(const llvm::Constant& value, std::uint64_t address);
  Word dispatch(const llvm::Instruction& instruction, const std::vector<Word>& operands);
  Word address_of(const llvm::GEPOperator& element, std::span<const Word> operands);
  Cases cases_where(const Word& word, const std::function<bool(std::uint64_t)>& is_allowed, const char* what);
  Cases addresses(const Word& pointer, std::size_t size, bool to_write);
  Bytes load(const Word& pointer, std::size_t size);
  void store(const Word& pointer, const Bytes& bytes);
  void refuse_to_change_a_static(std::uint64_t address) const;
  std::uint64_t number(const Word& word);

  // In library_calls.cpp and prover_calls.cpp.
  Word call(const llvm::CallBase& call, const std::vector<Word>& arguments);
  std::optional<Word> call_library(llvm::StringRef name, const std::vector<Word>& arguments);
  std::optional<Word> call_prover(llvm::StringRef name, const std::vector<Word>& arguments);
  void compare_branches();
  void require_equal(const std::string& claim, const Bytes& a, const Bytes& b);
  void release(std::uint64_t address, std::optional<std::size_t> size);
  Word first_place_of(const Word& wanted, const Word& pointer, std::size_t size);
  Word absolute(const Word& word);
  Word compared(const Bytes& a, const Bytes& b);
  std::string text_at(const Word& pointer);

  const llvm::Module& module_;
  const llvm::DataLayout& layout_ = module_.getDataLayout();
  Memory memory_{gates};
  llvm::DenseMap<const llvm::GlobalValue*, std::uint64_t> globals_;
  llvm::MapVector<const llvm::Instruction*, Bits> branches_;
  const llvm::Instruction* current_ = nullptr;
  Bit when_ = yes;
};

}  // namespace duckchess::proof
