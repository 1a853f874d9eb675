// Adds instructions, sites and slots to one clause.
#pragma once

#include "runtime/compile/code.h"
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

// What a compilation needs besides the clause. All but the library may be null.
struct CompileContext {
  const Library* library = nullptr;
  Constants* constants = nullptr;  // If the code is to be shared, every term of it goes here.
  syntax::Diagnostics* diagnostics = nullptr;
  int depth = 0;

  [[nodiscard]] Term keep(const Term& term) const {
    return constants != nullptr ? constants->keep(term) : term;
  }
};

// Bounds the recursion over terms that a running program made.
class Nesting {
 public:
  explicit Nesting(CompileContext& context);
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { --*depth_; }

 private:
  int* depth_;
};

class Assembler {
 public:
  Assembler(CompileContext& context, Code& code) : context_(&context), code_(&code) {}

  [[nodiscard]] CompileContext& context() const { return *context_; }
  [[nodiscard]] Code& code() const { return *code_; }
  [[nodiscard]] Term keep(const Term& term) const { return context_->keep(term); }
  [[nodiscard]] Term new_slot();

  // The instructions that follow come from this site.
  Site& new_site(syntax::Span span);
  void use_site(const Site& site) { site_ = &site; }
  [[nodiscard]] syntax::Span span() const { return site_->span; }
  // Fills in what a site knows of a literal whose name is fixed.
  void describe(const Term& literal, Site& site) const;

  [[nodiscard]] std::uint32_t here() const {
    return static_cast<std::uint32_t>(code_->instructions.size());
  }
  // Gives its place.
  std::uint32_t emit(Opcode opcode, Term left = {}, Term right = {});
  [[nodiscard]] Instruction& at(std::uint32_t place) const { return code_->instructions[place]; }
  // Sets the offset of the instruction at `from`.
  void point(std::uint32_t from, std::uint32_t to) const {
    at(from).offset = static_cast<std::int32_t>(to - from);
  }
  void point_here(std::uint32_t from) const { point(from, here()); }

 private:
  CompileContext* context_;
  Code* code_;
  const Site* site_ = nullptr;
};

// Whether `holds` is true of the term or of any compound inside it that is not a constant list.
bool any_part(const Term& term, bool skip_ground, absl::FunctionRef<bool(const Term&)> holds);
// Whether the pattern holds arithmetic or a function.
[[nodiscard]] bool calculates(const Term& term);
[[nodiscard]] bool has_function(const Term& term);
// Keeps `slots` sorted, with none twice.
void add_slots_of(const Term& term, std::vector<std::uint32_t>& slots);

}  // namespace conatus::engine
