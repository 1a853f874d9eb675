// Turns patterns into code.
#pragma once

#include <memory>

#include "runtime/compile/assembler.h"

namespace conatus::engine {

// Compiles one clause. Throws TermError if a term cannot be code.
class Compiler {
 public:
  // With `constants`, every term of the code will be one of theirs.
  Compiler(const Library& library, std::size_t slot_count, Constants* constants = nullptr,
           syntax::Diagnostics* diagnostics = nullptr)
      : context_{&library, constants, diagnostics}, slot_count_(slot_count) {}

  // These two number the slots afresh, with the arguments first.
  [[nodiscard]] std::unique_ptr<Plan> plan(Located plan);
  // Also takes a literal with variables, which is a rule that always holds.
  [[nodiscard]] std::unique_ptr<Rule> rule(Located rule);

  [[nodiscard]] std::unique_ptr<Plan> body(const Term& body);
  // The formula may hold variables as well as slots.
  [[nodiscard]] std::unique_ptr<Rule> formula(const Term& formula);

 private:
  // `inherited` are the slots of `written` that the plans around it bind, in order.
  std::unique_ptr<Plan> plan(Located written, const std::vector<std::uint32_t>& inherited);

  CompileContext context_;
  std::size_t slot_count_;
};

}  // namespace conatus::engine
