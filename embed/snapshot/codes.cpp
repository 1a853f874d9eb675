#include "embed/snapshot/codes.h"

#include <fmt/format.h>

#include "runtime/compile/compiler.h"
#include "runtime/compile/formula_code.h"

namespace conatus::engine::snapshot {
namespace {

const Code* code_in(const Term& term) {
  return term.is_object() ? static_cast<const Code*>(&term.object()) : nullptr;
}

Term uncounted(const Code& code) {
  return Term::pointer(Tag::object, static_cast<const Object*>(&code), false);
}

std::size_t slots_in(const Term& pattern) {
  std::vector<std::uint32_t> slots;
  add_slots_of(pattern, slots);
  return slots.empty() ? 0 : slots.back() + 1;
}

}  // namespace

Codes::Codes(Stream& state, const Sources& sources) : state_(&state) {
  const FormulaCode& ready = formula_code();
  for (const Term* each :
       {&ready.query, &ready.conjunction, &ready.disjunction, &ready.negation, &ready.search})
    add_shared(*each);
  for (const Term& each : ready.gathering) add_shared(each);
  for (const Term& each : ready.annotated) add_shared(each);
  for (const Program* program : sources.programs()) {
    for (const Term& each : program->plans.all(true)) add_shared(each);
    for (const Term& each : program->written_beliefs) add_shared(each);
    state.require(state.pass(shared_.items().size()) == shared_.items().size());
  }
}

void Codes::add_shared(const Term& code) {
  if (code.is_object()) shared_.add(*state_, code_in(code));
}

void Codes::plan(Term& code) {
  this->code(code);
  state_->require(code.is_empty() || dynamic_cast<const Plan*>(code_in(code)) != nullptr);
}

void Codes::rule(Term& code) {
  this->code(code);
  state_->require(code.is_empty() || dynamic_cast<const Rule*>(code_in(code)) != nullptr);
}

void Codes::code(Term& code, std::size_t depth) {
  const Code* found = code_in(code);
  const auto* plan = dynamic_cast<const Plan*>(found);
  Kind kind = shared_.has(found) ? Kind::shared : Kind::own;
  if (plan != nullptr && plan->parent != nullptr) kind = Kind::sub_plan;
  kind = state_->pass_up_to(found != nullptr ? kind : Kind::none, Kind::sub_plan);
  if (kind == Kind::none) return;
  if (kind == Kind::shared) shared_.refer(*state_, found);
  if (kind == Kind::own) own(found);
  if (kind == Kind::sub_plan) {
    state_->require(depth < meter::limits().operators);
    Term outer = plan != nullptr ? uncounted(*plan->parent) : Term();
    this->code(outer, depth + 1);
    const auto* parent = dynamic_cast<const Plan*>(code_in(outer));
    state_->require(parent != nullptr);
    const auto& inner = parent->sub_plans;
    const auto index = state_->pass(static_cast<std::size_t>(
        std::ranges::find(inner, plan, &std::unique_ptr<Plan>::get) - inner.begin()));
    state_->require(index < inner.size());
    found = inner[index].get();
  }
  state_->require(found != nullptr);
  if (!state_->is_restoring()) return;
  code = uncounted(*found);
  if (kind != Kind::own) return;
  auto& counted = code.object();
  ++counted.references;
  code = Term::object(&counted);
}

void Codes::own(const Code*& code) {
  own_.define(*state_, code, [&] {
    const auto* plan = dynamic_cast<const Plan*>(code);
    Clause clause = plan != nullptr ? Clause::body : Clause::formula;
    if (code != nullptr && !code->head.is_empty())
      clause = plan != nullptr ? Clause::plan : Clause::rule;
    clause = state_->pass_up_to(clause, Clause::formula);
    const Term source = state_->pass(code != nullptr ? code->source : Term());
    const bool is_message_handler = state_->pass(plan != nullptr && plan->is_message_handler);
    if (!state_->is_restoring()) return;

    check_pattern_depth(clause != Clause::formula ? source : Term());
    Compiler compiler(state_->host().library(), slots_in(source));
    state_->require(!source.is_empty() && (clause != Clause::plan || source.has_form(Form::plan)));
    std::unique_ptr<Code> made;
    if (clause == Clause::plan) {
      std::unique_ptr<Plan> whole = compiler.plan({source});
      whole->is_message_handler = is_message_handler;
      made = std::move(whole);
    } else if (clause == Clause::body) {
      made = compiler.body(source);
    } else {
      made = clause == Clause::rule ? compiler.rule({source}) : compiler.formula(source);
    }
    code = made.get();
    compiled_.push_back(Term::object(made.release()));
  });
}

// A frame whose plan is still being chosen is at no step, which is saved as the end.
void Codes::step(std::uint32_t& pc, const Plan& plan) {
  const auto& steps = plan.steps;
  const auto found =
      std::ranges::lower_bound(steps, pc, {}, [](const auto& each) { return each->pc; });
  const bool is_step = found != steps.end() && (*found)->pc == pc;
  const std::size_t index =
      state_->pass(is_step ? static_cast<std::size_t>(found - steps.begin()) : steps.size());
  state_->require(index <= steps.size());
  if (state_->is_restoring()) pc = index < steps.size() ? steps[index]->pc : plan.exit_pc;
}

void Codes::instruction(std::uint32_t& pc, const Code& code) {
  const std::pair size = {code.instructions.size(), code.slot_count};
  if (state_->pass(size) != size) {
    throw Error(fmt::format("it is in a query at {}, which was compiled in another way",
                            syntax::describe(code.span)));
  }
  (*state_)(pc);
  state_->require(pc < size.first);
}

void Codes::end_agent() {
  own_.clear();
  compiled_.clear();
}

}  // namespace conatus::engine::snapshot
