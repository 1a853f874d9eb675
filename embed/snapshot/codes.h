// Names plans and rules, and places in them. No instruction is saved: a clause of a program goes by
// its number there, and one that an agent has compiled goes by its source.
#pragma once

#include "embed/snapshot/sources.h"

namespace conatus::engine::snapshot {

class Codes {
 public:
  // After Sources::texts().
  Codes(Stream& state, const Sources& sources);

  // These two take no value as well.
  void plan(Term& code);
  void rule(Term& code);
  // A place between the formulas of a body. It holds however the plan is compiled.
  void step(std::uint32_t& pc, const Plan& plan);
  // A place inside a query. It holds only while the clause compiles to as many instructions.
  void instruction(std::uint32_t& pc, const Code& code);
  void end_agent();

 private:
  enum class Kind : std::uint8_t { none, shared, own, sub_plan };
  enum class Clause : std::uint8_t { plan, body, rule, formula };

  void code(Term& code, std::size_t depth = 0);
  void own(const Code*& code);
  void add_shared(const Term& code);

  Stream* state_;
  Numbering<const Code> shared_;
  Numbering<const Code> own_;
  std::vector<Term> compiled_;
};

}  // namespace conatus::engine::snapshot
