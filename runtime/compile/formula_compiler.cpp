#include "runtime/compile/formula_compiler.h"

#include <fmt/format.h>

#include <optional>
#include <utility>

#include "runtime/term/list.h"
#include "runtime/term/meter.h"
#include "runtime/term/print.h"

namespace conatus::engine {
namespace {

void reject(Assembler& out, Located formula, const std::string& problem,
            const std::string& help = "") {
  if (syntax::Diagnostics* diagnostics = out.context().diagnostics)
    diagnostics->push_back(syntax::warning(formula.span(), problem, help));
  out.emit(Opcode::reject, formula.term, out.keep(Term::string(problem)));
}

void reject_call(Assembler& out, Located call, Site& site) {
  const Library& library = *out.context().library;
  const std::string_view name = functor_of(call.term).text();
  const std::size_t count = arguments_of(call.term).size();
  site.action = library.find_action(name);
  if (site.action != nullptr) {
    return reject(out, call,
                  fmt::format("{} cannot take {} argument{}", name, count, count == 1 ? "" : "s"),
                  fmt::format("it is {}", site.action->signature.text()));
  }
  std::string help = library.suggestion(name);
  if (library.find_function(name) != nullptr) {
    help = fmt::format("{0} is a function; write X = {0}(...)", name);
  } else if (help.empty() && !name.starts_with('.')) {
    help = "if it is written in Java, docs/java.md says where its class is looked for";
  }
  reject(out, call, fmt::format("unknown internal action {}", name), help);
}

void compile_call(Assembler& out, Located call, Site& site) {
  const Action* action = action_for(*out.context().library, call.term);
  if (action == nullptr) return reject_call(out, call, site);
  if (gathers(*action, call.term)) {
    return compile_gathering(out, call.term, action->gathering, [&](std::size_t argument) {
      compile_formula(out, call.argument(argument));
      out.use_site(site);
    });
  }
  describe_action(out, call, *action, site);
  out.emit(Opcode::act, site.literal);
}

void compile_connective(Assembler& out, Located formula) {
  const Term& term = formula.term;
  const auto connective = operator_of<Connective>(term);
  if (connective == Connective::negation) {
    const std::uint32_t negate = out.emit(Opcode::negate);
    compile_formula(out, formula.part(0));
    out.emit(Opcode::refute);
    out.point_here(negate);
  } else if (connective == Connective::disjunction) {
    const std::uint32_t either = out.emit(Opcode::either);
    compile_formula(out, formula.part(0));
    const std::uint32_t jump = out.emit(Opcode::jump);
    out.point_here(either);
    compile_formula(out, formula.part(1));
    out.point_here(jump);
  } else {
    Opcode opcode = connective == Connective::unify ? Opcode::unify : Opcode::compare;
    if (connective == Connective::univ) opcode = Opcode::univ;
    out.at(out.emit(opcode, term[0], term[1])).detail = static_cast<std::uint8_t>(connective);
    note_functions(out, term);
  }
}

void compile_literal(Assembler& out, const Term& literal, Site& site) {
  out.describe(literal, site);
  const Term found = site.annotations.is_nil() ? Term() : out.new_slot();
  out.emit(Opcode::consult, literal, found);
  compile_annotations(out, site.annotations, found);
}

// As in Jason, there is an answer for each set of the belief's annotations that fits.
void compile_subsets(Assembler& out, const Term& wanted, const Term& found) {
  const std::uint32_t first = out.here();
  std::vector<Term> subset(Items(wanted).count());
  Term rest = found;
  for (Term& member : subset) {
    member = out.new_slot();
    const Term after = out.new_slot();
    out.emit(Opcode::suffix, out.keep(make_pair(member, after)), std::exchange(rest, after));
  }
  const Term chosen = out.new_slot();
  out.emit(Opcode::unify, chosen, out.keep(make_list(subset)));
  out.emit(Opcode::annotations, wanted, chosen);
  out.point_here(first);
}

bool has_serial_action(const Library& library, const Term& term) {
  return any_part(term, false, [&](const Term& part) {
    const Action* action =
        is_internal_action(part) ? library.find_action(functor_of(part).text()) : nullptr;
    return action != nullptr && action->touches == Touches::serial;
  });
}

}  // namespace

void compile_formula(Assembler& out, Located formula) {
  const Nesting nesting(out.context());
  for (const Located& conjunct : conjuncts_of(formula)) {
    const Term& term = conjunct.term;
    if (term.is("true")) continue;
    Site& site = out.new_site(conjunct.node != nullptr ? conjunct.span() : out.span());
    if (term.has_form(Form::formula)) {
      compile_connective(out, conjunct);
    } else if (is_internal_action(term)) {
      compile_call(out, conjunct, site);
    } else if (term.is("false")) {
      out.emit(Opcode::fail);
    } else if (is_literal(term)) {
      compile_literal(out, term, site);
    } else if (is_unknown(term)) {
      out.emit(Opcode::solve, term);
    } else if (term.has_form(Form::body) && has_steps(term) && !has_steps(term[1])) {
      compile_formula(out, {term[0].value()});
    } else {
      reject(out, conjunct, abridged(term) + " is not a condition");
    }
  }
}

const Action* action_for(const Library& library, const Term& call) {
  const Action* action = library.find_action(functor_of(call).text());
  return action != nullptr && action->signature.accepts(arguments_of(call).size()) ? action
                                                                                   : nullptr;
}

bool quotes_first(const Term& call) {
  if (functor_of(call).text() != ".wait") return false;
  const Term& first = arguments_of(call)[0];
  return first.has_form(Form::formula) || is_literal(first);
}

void describe_action(Assembler& out, Located call, const Action& action, Site& site) {
  const std::string_view name = functor_of(call.term).text();
  out.code().features.add(
      {.changes_plans = name == ".add_plan" || name == ".remove_plan" || name == ".include",
       .always_serial = action.is_bound});
  name == ".wait" ? note_unpausable(out, call.term) : note_functions(out, call.term);
  site.literal = core_of(call.term);
  site.arguments = arguments_of(site.literal);
  site.action = &action;
  site.quotes_first = quotes_first(call.term);
  for (std::size_t index = 0; call.node != nullptr && index < site.arguments.size(); ++index)
    site.argument_spans.push_back(call.argument(index).span());
}

void compile_gathering(Assembler& out, const Term& call, Gathering gathering,
                       absl::FunctionRef<void(std::size_t)> add_query) {
  const std::span<const Term> arguments = arguments_of(call);
  const auto detail = static_cast<std::uint8_t>(gathering);
  const std::uint32_t gather = out.emit(Opcode::gather);
  add_query(gathering == Gathering::count ? 0 : 1);
  out.at(out.emit(Opcode::collect, arguments.front(), call)).detail = detail;
  out.point_here(gather);
  const Term& result = gathering == Gathering::any ? arguments.front() : arguments.back();
  out.at(out.emit(Opcode::deliver, result, call)).detail = detail;
}

void compile_annotations(Assembler& out, const Term& wanted, const Term& found) {
  if (!Items(wanted).tail().is_nil()) {
    out.emit(Opcode::annotations, wanted, found);
  } else if (may_compete(wanted)) {
    compile_subsets(out, wanted, found);
  } else {
    for (const Term& annotation : Items(wanted)) out.emit(Opcode::choose, annotation, found);
  }
}

bool may_compete(const Term& patterns) {
  std::optional<Key> last;
  for (const Term& pattern : Items(patterns)) {
    if (!Key::exists_for(pattern)) return patterns[1].is_pair();
    if (std::exchange(last, Key(pattern)) == Key(pattern)) return true;
  }
  return false;
}

void note_functions(Assembler& out, const Term& term) {
  out.code().features.add({.always_serial = any_part(term, true, [&](const Term& part) {
                             return part.has_form(Form::function) &&
                                    has_serial_action(*out.context().library, part);
                           })});
}

void note_unpausable(Assembler& out, const Term& term) {
  out.code().features.add({.always_serial = has_serial_action(*out.context().library, term)});
}

std::vector<Located> conjuncts_of(Located formula) {
  std::vector<Located> conjuncts;
  std::vector<Located> pending = {formula};
  while (!pending.empty()) {
    const Located next = pending.back();
    pending.pop_back();
    if (is_connective(next.term, Connective::conjunction)) {
      pending.push_back(next.part(1));
      pending.push_back(next.part(0));
    } else {
      // A formula that shares its parts may have far more of these than its memory suggests.
      if (conjuncts.size() == conjuncts.capacity() && conjuncts.size() > meter::small_size)
        meter::check_memory(conjuncts.size() * sizeof(Site));
      conjuncts.push_back(next);
    }
  }
  return conjuncts;
}

}  // namespace conatus::engine
