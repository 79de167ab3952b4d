#include "code.hpp"

#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

#include "paths.hpp"

namespace duckchess::proof {

constexpr llvm::StringRef lemma_prefix = "lemma_";

Code::Code(const std::string& file) : context_(std::make_unique<llvm::LLVMContext>()) {
  llvm::SMDiagnostic error;
  module_ = llvm::parseIRFile(file, error, *context_);
  if (!module_) throw Undecided(file + ": " + error.getMessage().str());
}

Code::~Code() = default;

std::vector<std::string> Code::lemmas() const {
  std::vector<std::string> names;
  for (const llvm::Function& function : *module_) {
    if (llvm::StringRef name = function.getName(); name.consume_front(lemma_prefix))
      names.push_back(name.str());
  }
  return names;
}

/// First it calls what runs before main(). Says whether any path returns.
bool Code::call(const std::string& name, Machine& machine) const {
  llvm::Function* const found = module_->getFunction(name);
  if (found == nullptr) throw Undecided("there is no function " + name);
  ++machine.statics_being_set;
  if (const llvm::GlobalVariable* const constructors = module_->getNamedGlobal("llvm.global_ctors")) {
    for (const llvm::Use& entry : constructors->getInitializer()->operands())
      follow_paths(*llvm::cast<llvm::Function>(llvm::cast<llvm::Constant>(entry)->getOperand(1)), machine);
  }
  --machine.statics_being_set;
  return follow_paths(*found, machine);
}

void Code::prove(const std::string& lemma, const Effort& effort) const {
  Machine machine(*module_, effort);
  const bool returns = call(lemma_prefix.str() + lemma, machine);
  machine.obligations.settle();
  if (!returns) throw Undecided("the lemma never reaches its end");
}

std::function<std::string(const std::string&)> Code::execute(const std::string& function) const {
  const auto machine = std::make_shared<Machine>(*module_, Effort{});
  call(function, *machine);
  return [machine](const std::string& example) {
    Bits bits;
    for (std::size_t i = 0; i < 8 * example.size(); ++i)
      bits.push_back((example[i / 8] >> i % 8 & 1) != 0 ? yes : no);
    const Bit is_shown = machine->words.equal(machine->obligations.shown(), bits);
    Solver solver(machine->gates, is_shown);
    if (solver.can_hold(yes, [] { return false; }) != true)
      throw Undecided("the function never shows those bytes");
    return solver.bytes_of(machine->given_back);
  };
}

}  // namespace duckchess::proof
