// Turns patterns into code.
#pragma once

#include <memory>
#include <vector>

#include "runtime/compile/code.h"
#include "runtime/native/library.h"
#include "runtime/syntax/diagnostic.h"
#include "runtime/syntax/tree.h"
#include "runtime/term/rewrite.h"

namespace conatus::engine {

// A term together with the tree that it was converted from, if any, which knows where it stands.
struct Located {
  const Term& term;
  const syntax::Node* node = nullptr;

  [[nodiscard]] const syntax::Node* child(std::size_t index) const {
    return node != nullptr && index < node->children.size() ? &node->children[index] : nullptr;
  }
  [[nodiscard]] Located part(std::size_t index) const {
    return {term[index].value(), child(index)};
  }
  [[nodiscard]] Located argument(std::size_t index) const {
    return {arguments_of(term)[index].value(), child(index)};
  }
  [[nodiscard]] syntax::Span span() const { return node != nullptr ? node->span : syntax::Span(); }
};

// Compiles one clause. Throws TermError if a term cannot be code.
class Compiler {
 public:
  // With `constants`, the clause is one of theirs, and so will be every term of its code.
  Compiler(const Library& library, std::size_t slot_count, Constants* constants = nullptr,
           syntax::Diagnostics* diagnostics = nullptr)
      : library_(&library),
        constants_(constants),
        diagnostics_(diagnostics),
        slot_count_(slot_count) {}

  [[nodiscard]] std::unique_ptr<Plan> plan(Located plan);
  [[nodiscard]] std::unique_ptr<Plan> body(const Term& body);
  // Also takes a literal with variables, which is a rule that always holds.
  [[nodiscard]] std::unique_ptr<Rule> rule(Located rule);
  // The formula may hold variables as well as slots.
  [[nodiscard]] std::unique_ptr<Rule> formula(const Term& formula);
  // For a literal whose name is unknown. Each candidate is [Literal | WhatMustHoldForIt].
  [[nodiscard]] std::unique_ptr<Rule> search(const Term& literal, const Term& candidates);

 private:
  // query_compiler.cpp
  QueryCode query(Located formula);
  void add_formula(Located formula, QueryCode& code);
  void add_connective(Located formula, QueryCode& code);
  void add_literal(Located literal, QueryCode& code);
  void add_subsets(const Term& wanted, const Term& found, QueryCode& code);
  void add_action(Located call, QueryCode& code);
  void add_gathering(Located call, Gathering gathering, QueryCode& code);
  void note_nested_queries(const Term& term);
  [[nodiscard]] bool has_serial_action(const Term& term) const;

  // plan_compiler.cpp
  void fill_plan(Located source, Plan& plan);
  void set_trigger(Located trigger, Plan& plan);
  const Step* steps(Located body, const Step* next, Plan& plan);
  const Step* step(Prefix prefix, Located formula, const Step* next, Plan& plan);
  void fill_control(Located statement, Step& step, Plan& plan);
  void fill_literal(Step& step);

  Term keep(const Term& term) { return constants_ != nullptr ? constants_->keep(term) : term; }
  Term new_slot();
  void finish(Code& code, Located source) const;

  // Bounds the recursion over terms that a running program made.
  class Nesting {
   public:
    explicit Nesting(Compiler& compiler);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --*depth_; }

   private:
    int* depth_;
  };

  const Library* library_;
  Constants* constants_;
  syntax::Diagnostics* diagnostics_;
  std::size_t slot_count_;
  Features features_;
  int depth_ = 0;
};

// The formulas that `&` joins, in order.
[[nodiscard]] std::vector<Located> conjuncts_of(Located formula);

// Whether the pattern holds arithmetic or a function.
[[nodiscard]] bool calculates(const Term& term);

}  // namespace conatus::engine
