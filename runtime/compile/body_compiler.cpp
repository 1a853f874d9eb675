#include "runtime/compile/body_compiler.h"

#include <algorithm>

#include "runtime/compile/formula_compiler.h"
#include "runtime/term/list.h"

namespace conatus::engine {
namespace {

std::uint16_t lone_slots_of(const Term& literal) {
  constexpr std::size_t most = 15;
  unsigned lone = 0;
  const std::span<const Term> arguments = arguments_of(literal);
  for (std::size_t index = 0; index < std::min(arguments.size(), most); ++index) {
    int uses = 0;
    const auto used_again = [&](const Term& found) {
      return found.is(arguments[index]) && ++uses > 1;
    };
    if (arguments[index].is_slot() && !any_variable(literal, used_again)) lone |= 1U << index;
  }
  return static_cast<std::uint16_t>(lone);
}

// Annotations sort by name first.
bool has_fixed_order(const Term& annotations) {
  const Term* before = nullptr;
  for (const Term& each : Items(annotations)) {
    if (!each.is_atom() && !each.is_structure()) return false;
    if (before != nullptr && functor_of(*before).is(functor_of(each))) return false;
    before = &each;
  }
  return Items(annotations).tail().is_nil();
}

class BodyCompiler {
 public:
  BodyCompiler(Assembler& out, Plan& plan) : out_(&out), plan_(&plan) {}

  void compile(Located body) {
    add_steps(body, {&plan_->entry});
    // A plan with no body still takes a turn.
    if (plan_->entry == nullptr && !plan_->head.is_empty())
      begin_step(StepKind::nothing, known("true"), plan_->span);
    plan_->exit_pc = out_->emit(Opcode::leave);
    const auto pc_of = [&](const Step* step) { return step ? step->pc : plan_->exit_pc; };
    plan_->entry_pc = pc_of(plan_->entry);
    for (const std::unique_ptr<Step>& step : plan_->steps) step->next_pc = pc_of(step->next);
  }

 private:
  using Links = std::vector<const Step**>;

  // `links` are to lead to the first step.
  void add_steps(Located body, Links links) {
    const Nesting nesting(out_->context());
    links_ = std::move(links);
    if (!body.term.has_form(Form::body)) return add_step(Prefix::none, body);
    std::size_t index = 0;
    for (const Term* rest = &body.term; has_steps(*rest); rest = &(*rest)[1]) {
      const syntax::Node* written = body.child(index++);
      const Located formula = {(*rest)[0].value(),
                               written != nullptr ? written->children.data() : nullptr};
      const auto prefix = operator_of<Prefix>(*rest);
      prefix == Prefix::none&& formula.term.has_form(Form::body) ? add_steps(formula, links_)
                                                                 : add_step(prefix, formula);
    }
  }

  void link_to(const Step& step) {
    for (const Step** link : std::exchange(links_, {})) *link = &step;
  }

  Step& begin_step(StepKind kind, const Term& formula, syntax::Span span) {
    meter::tick();
    Step& step = *plan_->steps.emplace_back(std::make_unique<Step>());
    step.kind = kind;
    step.formula = formula;
    step.span = span;
    link_to(step);
    links_ = {&step.next};
    step.pc = emit(step, Opcode::step);
    out_->at(step.pc).offset = static_cast<std::int32_t>(step.pc);
    return step;
  }

  std::uint32_t emit(const Step& step, Opcode opcode, Term left = {}, Term right = {}) {
    out_->use_site(step);
    return out_->emit(opcode, std::move(left), std::move(right));
  }

  void add_step(Prefix prefix, Located formula) {
    const Term& term = formula.term;
    Step& step = begin_step(StepKind::nothing, term, formula.span());
    step.prefix = prefix;
    if (prefix != Prefix::none) return add_event(formula, step);
    if (is_control_statement(term)) return add_control(formula, step);
    const bool is_call = is_internal_action(term);
    const Action* action = is_call ? action_for(*out_->context().library, term) : nullptr;
    if (action != nullptr && !action->is_searched_in_body() && !gathers(*action, term)) {
      step.kind = StepKind::act;
      describe_action(*out_, formula, *action, step);
      emit(step, Opcode::perform, step.literal);
    } else if (is_connective(term, Connective::unify)) {
      step.kind = StepKind::unify;
      note_functions(*out_, term);
      emit(step, Opcode::assign, term[0], term[1]);
    } else if (is_call || term.has_form(Form::formula)) {
      step.kind = StepKind::require;
      if (action != nullptr && action->backtracks) describe_action(*out_, formula, *action, step);
      add_demand(step, Opcode::require, formula, Opcode::give_up);
    } else if (is_literal(term) && !term.is("true")) {
      step.kind = StepKind::environment;
      emit(step, Opcode::environment, term);
    } else if (!is_literal(term)) {
      step.kind = StepKind::interpret;
      emit(step, Opcode::interpret, term);
      if (is_unknown(term)) add_demand(step, Opcode::require, formula, Opcode::give_up);
    }
  }

  // Gives the place of `opening`, whose offset is still to be set.
  std::uint32_t add_condition(const Step& step, Opcode opening, Located condition) {
    const std::uint32_t start = emit(step, opening);
    compile_formula(*out_, condition);
    const std::uint32_t end =
        emit(step, opening == Opcode::for_each ? Opcode::iterate : Opcode::accept);
    out_->point_here(end);
    return start;
  }

  // A condition, and the instruction to run if it is false.
  void add_demand(const Step& step, Opcode opening, Located condition, Opcode otherwise) {
    out_->point_here(add_condition(step, opening, condition));
    out_->point_here(emit(step, otherwise, step.formula) - 1);
  }

  void add_event(Located formula, Step& step) {
    const Term& literal = formula.term;
    note_functions(*out_, literal);
    step.has_key = Key::exists_for(literal);
    if (is_literal(literal)) {
      out_->describe(literal, step);
      step.lone_slots = lone_slots_of(literal);
      if (has_fixed_order(step.annotations) && !has_function(step.annotations)) {
        step.sorted_annotations = out_->keep(Annotations::with_source(step.annotations).packed());
        step.is_plain = step.has_key && step.sorted_annotations.is_ground();
      }
    }
    if (step.prefix == Prefix::test) {
      step.kind = StepKind::test;
      step.trigger_kind = TriggerKind::test_added;
      add_demand(step, Opcode::test, formula, Opcode::achieve);
    } else if (step.prefix == Prefix::achieve || step.prefix == Prefix::spawn) {
      step.kind = StepKind::achieve;
      emit(step, step.prefix == Prefix::spawn ? Opcode::spawn : Opcode::achieve, literal);
    } else {
      step.kind = StepKind::change;
      step.trigger_kind = TriggerKind::belief_added;
      emit(step, Opcode::change, literal);
    }
  }

  void add_control(Located statement, Step& step) {
    const std::string_view name = statement.term[0].text();
    if (name == ".fork") return add_fork(statement, step);
    step.span = statement.argument(0).span();
    if (name == ".if_then_else") return add_branch(statement, step);
    step.kind = name == ".foreach" ? StepKind::for_each : StepKind::repeat;
    const bool is_for = step.kind == StepKind::for_each;
    const std::size_t first_new_slot = plan_->slot_count;
    const std::uint32_t start =
        add_condition(step, is_for ? Opcode::for_each : Opcode::repeat, statement.argument(0));
    // The query of a `for` undoes its own bindings.
    std::size_t slot = is_for ? plan_->slot_count : first_new_slot;
    add_steps(statement.argument(1), {&step.inner});
    link_to(step);
    out_->point(emit(step, Opcode::jump), step.pc);
    out_->point_here(start);
    emit(step, Opcode::end_loop);
    links_ = {&step.next};
    add_slots_of(is_for ? statement.argument(1).term : statement.term, step.loop_slots);
    for (; slot < plan_->slot_count; ++slot)
      step.loop_slots.push_back(static_cast<std::uint32_t>(slot));
  }

  void add_branch(Located statement, Step& step) {
    step.kind = StepKind::branch;
    std::uint32_t exit = add_condition(step, Opcode::test, statement.argument(0));
    add_steps(statement.argument(1), {&step.inner});
    Links ends = std::exchange(links_, {&step.otherwise});
    if (arguments_of(statement.term).size() == 3) {
      out_->point_here(std::exchange(exit, emit(step, Opcode::jump)));
      add_steps(statement.argument(2), links_);
    }
    out_->point_here(exit);
    links_.insert(links_.end(), ends.begin(), ends.end());
    links_.push_back(&step.next);
  }

  void add_fork(Located statement, Step& step) {
    step.kind = StepKind::fork;
    step.races = statement.argument(0).term.is("or");
    emit(step, Opcode::fork);
    step.branches.resize(arguments_of(statement.term).size() - 1);
    Links ends;
    std::vector<std::uint32_t> jumps;
    for (std::size_t index = 0; index < step.branches.size(); ++index) {
      add_steps(statement.argument(index + 1), {&step.branches[index]});
      ends.insert(ends.end(), links_.begin(), links_.end());
      jumps.push_back(emit(step, Opcode::jump));
    }
    for (const std::uint32_t jump : jumps) out_->point_here(jump);
    links_ = std::move(ends);
    emit(begin_step(StepKind::join, Term::atom(".join", Lifetime::permanent), step.span),
         Opcode::join);
    links_.push_back(&step.next);
  }

  Assembler* out_;
  Plan* plan_;
  Links links_;  // These lead to whichever step comes next.
};

}  // namespace

void compile_body(Assembler& out, Located body, Plan& plan) {
  BodyCompiler(out, plan).compile(body);
}

bool is_control_statement(const Term& formula) {
  if (!formula.is_structure() || !syntax::is_control_statement(formula[0].text())) return false;
  const std::size_t count = arguments_of(formula).size();
  return count == 2 || (count > 2 && formula[0].text() == ".fork") ||
         (count == 3 && formula[0].text() == ".if_then_else");
}

}  // namespace conatus::engine
