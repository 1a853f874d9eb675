#include "runtime/compile/formula_code.h"

#include "runtime/compile/formula_compiler.h"
#include "runtime/term/list.h"

namespace conatus::engine {
namespace {

Term part(std::size_t index) { return Term::lone_slot(index); }

class FormulaCodeBuilder {
 public:
  FormulaCodeBuilder() {
    FormulaCode& code = code_;
    code.query = rule(1, [](Assembler& out) {
      out.emit(Opcode::solve, part(0));
      out.emit(Opcode::answer);
    });
    code.conjunction = connective(Connective::conjunction, part(0), part(1));
    code.disjunction = connective(Connective::disjunction, part(0), part(1));
    code.negation = connective(Connective::negation, part(0));
    for (std::size_t index = 1; index < code.gathering.size(); ++index)
      code.gathering[index] = gathering(static_cast<Gathering>(index));
    for (std::size_t count = 0; count < code.annotated.size(); ++count)
      code.annotated[count] = annotated(count);
    code.search = rule(3, [](Assembler& out) {
      out.emit(Opcode::choose, part(0), part(1));
      out.emit(Opcode::solve, part(2));
    });
  }

  [[nodiscard]] const FormulaCode& code() const { return code_; }

 private:
  Term rule(std::size_t arity, absl::FunctionRef<void(Assembler&)> fill) {
    auto code = std::make_unique<Rule>();
    code->slot_count = arity;
    Assembler out(context_, *code);
    out.new_site({});
    fill(out);
    out.emit(Opcode::proceed);
    rules_.push_back(code.get());
    return constants_.keep(Term::object(code.release()));
  }

  template <typename... Parts>
  Term connective(Connective name, const Parts&... parts) {
    const Term formula = make_compound(Form::formula, static_cast<unsigned>(name), parts...);
    return rule(sizeof...(parts), [&](Assembler& out) { compile_formula(out, {formula}); });
  }

  Term gathering(Gathering kind) {
    const std::array parts = {part(0), part(1), part(2)};
    const std::size_t arity = kind == Gathering::count || kind == Gathering::any ? 2 : 3;
    const Term call = constants_.keep(structure_of(known("unknown"), {parts.data(), arity}));
    return rule(arity, [&](Assembler& out) {
      compile_gathering(out, call, kind,
                        [&](std::size_t query) { out.emit(Opcode::solve, part(query)); });
    });
  }

  Term annotated(std::size_t count) {
    return rule(2 + count, [&](Assembler& out) {
      const Term found = out.new_slot();
      out.new_site({}).annotations = part(1);
      out.emit(Opcode::consult_term, part(0), found);
      if (count == 0) out.emit(Opcode::annotations, part(1), found);
      for (std::size_t index = 0; index < count; ++index)
        out.emit(Opcode::choose, part(2 + index), found);
    });
  }

  Constants constants_;
  CompileContext context_ = {.constants = &constants_};
  std::vector<const Rule*> rules_;  // A leak checker cannot follow a term.
  FormulaCode code_;
};

}  // namespace

const FormulaCode& formula_code() {
  // Never destroyed: a host's own statics may still ask queries at exit.
  static const auto* const builder = [] {
    // The agent and the system that happen to be first must not pay for all.
    const pool::Scope uncounted(pool::outside_any_system);
    const Limits usual;
    const meter::Scope unpaid(usual);
    return new FormulaCodeBuilder;
  }();
  return builder->code();
}

}  // namespace conatus::engine
