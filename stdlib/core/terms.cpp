// Tests and changes of terms.
#include <array>

#include "stdlib/core/core.h"
#include "stdlib/core/cursor.h"
#include "stdlib/core/intention_terms.h"

namespace conatus::engine::core {
namespace {

bool is_number(const Term& term) { return term.is_number(); }
bool is_string(const Term& term) { return term.is_string(); }
bool is_list(const Term& term) { return term.is_list(); }
bool is_atom(const Term& term) {
  return core_of(term).is_atom() && !is_negated(term) && annotations_of(term).is_nil();
}
bool is_rule(const Term& term) { return term.has_form(Form::rule); }
bool is_body(const Term& term) { return term.has_form(Form::body); }

// In Jason, every compound is a kind of literal.
bool is_any_literal(const Term& term) {
  return term.is_list() || term.is_atom() || (term.is_compound() && !is_unknown(term));
}
bool is_true_literal(const Term& term) {
  return is_any_literal(term) && !term.is_list() && !is_pending(term);
}
bool is_structure(const Term& term) { return is_any_literal(term) && !is_atom(term); }

template <const std::string_view& Type>
bool is_object(const Term& term) {
  return term.is_object() && term.object().type() == Type;
}

template <bool (*Test)(const Term&)>
bool test(Call& call) {
  return Test(call[0]);
}

bool type(Call& call) {
  static constexpr std::string_view set = "set";
  static constexpr std::string_view map = "map";
  static constexpr std::string_view queue = "queue";
  static constexpr std::array<std::pair<std::string_view, bool (*)(const Term&)>, 13> types = {{
      {"number", is_number},
      {"atom", is_atom},
      {"literal", is_true_literal},
      {"string", is_string},
      {"list", is_list},
      {set, is_object<set>},
      {map, is_object<map>},
      {"structure", is_structure},
      {"rule", is_rule},
      {"plan", is_body},
      {queue, is_object<queue>},
      {"ground", is_closed},
      {"free", is_unknown},
  }};
  return unify_next(call, 1, [&] {
    std::vector<Term> names;
    for (const auto& [name, holds] : types) {
      const bool is_wanted = !call[1].is_atom() || call[1].text() == name;
      if (is_wanted && holds(call[0])) names.push_back(Term::atom(name));
    }
    return make_list(names);
  });
}

// Changes a literal, a plan's label, or each of those in a list and in the lists within it.
Term change_each(const Term& term, absl::FunctionRef<Term(const Term&)> change) {
  const auto change_one = [&](const Term& item) {
    if (item.has_form(Form::plan)) return relabelled(item, change(item[label_part]));
    if (item.has_form(Form::rule)) return make_compound(Form::rule, 0, change(item[0]), item[1]);
    return is_literal(item) ? change(item) : item;
  };
  if (!term.is_list()) return change_one(term);
  struct Level {
    Items::Iterator next;
    std::vector<Term> changed;
  };
  std::vector<Level> levels = {{Items::Iterator(term), {}}};
  for (;;) {
    meter::tick();
    if (Level& level = levels.back(); level.next != Items::end()) {
      const Term& item = *level.next++;
      item.is_pair() ? levels.push_back({Items::Iterator(item), {}})
                     : level.changed.push_back(change_one(item));
      continue;
    }
    Term list = make_list(levels.back().changed);
    levels.pop_back();
    if (levels.empty()) return list;
    levels.back().changed.push_back(std::move(list));
  }
}

bool add_annotation(Call& call) {
  const Term added = make_pair(call[1], Term::nil());
  return call.unify(2, change_each(call[0], [&](const Term& literal) {
                      return add_annotations(literal, added);
                    }));
}

bool add_nested_source(Call& call) {
  return call.unify(2, change_each(call[0], [&](const Term& literal) {
                      return with_nested_source(literal, call[1]);
                    }));
}

bool remove_sources(Call& call) {
  return call.unify(1, change_each(call[0], [](const Term& literal) {
                      return with_annotations(literal, without_sources(annotations_of(literal)));
                    }));
}

bool copy_term(Call& call) { return call.unify(1, renamed(call[0])); }

bool source_information(Call& call) {
  const Term& literal = is_body(call[0]) && has_steps(call[0]) ? call[0][0] : call[0];
  if (!is_literal(literal)) return false;
  const Intention* current = agent_of(call).intentions().current();
  return call.unify(
      1, add_annotations(literal, place_annotations(current != nullptr ? place_of(literal, *current)
                                                                       : syntax::Span())));
}

}  // namespace

void install_terms(Library& library) {
  using enum Touches;
  library.action(".atom(?Term)", nothing, test<is_atom>, R"(
      True if Term is an atom.
      > if (.atom(tea) & not .atom(tea(hot))) { .print(yes) }
      yes)");
  library.action(".number(?Term)", nothing, test<is_number>, R"(
      True if Term is a number.
      > if (.number(3) & not .number("3")) { .print(yes) }
      yes)");
  library.action(".string(?Term)", nothing, test<is_string>, R"(
      True if Term is a string.
      > if (.string("tea") & not .string(tea)) { .print(yes) }
      yes)");
  library.action(".list(?Term)", nothing, test<is_list>, R"(
      True if Term is a list.
      > if (.list([a, b]) & not .list(pair(a, b))) { .print(yes) }
      yes)");
  library.action(".literal(?Term)", nothing, test<is_true_literal>, R"(
      True if Term is a literal.
      > if (.literal(~open(bar)) & not .literal(3)) { .print(yes) }
      yes)");
  library.action(".structure(?Term)", nothing, test<is_structure>, R"(
      True if Term is a list, or a literal that is more than an atom.
      > if (.structure(tea(hot)) & not .structure(3)) { .print(yes) }
      yes)");
  library.action(".ground(?Term)", nothing, test<is_closed>, R"(
      True if Term has no unbound variable.
      > if (.ground(price(tea, 3)) & not .ground(price(tea, _))) { .print(yes) }
      yes)");
  library.action(".internal_action(?Term)", nothing, test<is_internal_action>, R"(
      True if Term is a call of an internal action.
      > if (.internal_action(.print(hello)) & not .internal_action(hello)) { .print(yes) }
      yes)");
  library.search(".type(?Term, ?Type)", nothing, type, R"(
      Gives each Type that Term has, on backtracking.
      - Type is `number`, `atom`, `literal`, `string`, `list`, `set`, `map`, `queue`, `structure`,
        `rule`, `plan`, `ground` or `free`.
      > .findall(Type, .type(tea, Type), Types); .print(Types)
      [atom,literal,ground])");
  library.action(".add_annot(+Literals, +Annotation, ?Result)", nothing, add_annotation, R"(
      Result is a literal with Annotation added. Given a list, it annotates each literal in the
      list.
      > .add_annot([tea, ale], fresh, Result); .print(Result)
      [tea[fresh],ale[fresh]])");
  library.action(".add_nested_source(+Literals, +Source, ?Result)", nothing, add_nested_source, R"(
      Gives a literal the source Source. Its earlier sources become annotations of the new one.
      Literals is one literal, or a list of them.
      > .add_nested_source(rain[source(ann)], cy, Result); .print(Result)
      rain[source(cy)[source(ann)]])");
  library.action(".remove_source_annot(+Literals, ?Result)", nothing, remove_sources, R"(
      Result is a literal without its `source` annotations. Given a list, it does that for each
      literal in the list.
      > .remove_source_annot(rain[source(ann), heavy], Result); .print(Result)
      rain[heavy])");
  library.action(".copy_term(+Term, ?Copy)", nothing, copy_term, R"(
      Copy is the same as Term, but has new variables. So binding one does not bind the other.
      > .copy_term(pair(X, X), Copy); Copy = pair(1, _); X = 2; .print(Copy)
      pair(1,1))");
  library.action(".rename_apart(+Term, ?Copy)", nothing, copy_term, R"(
      Copy is the same as Term, but has new variables. So binding one does not bind the other.
      > .rename_apart(pair(X, X), Copy); Copy = pair(1, _); X = 2; .print(Copy)
      pair(1,1))");
  library.action(".get_src_info(+Literal, ?Annotated)", nothing, source_information, R"(
      Finds where this intention uses Literal. Annotated is Literal with that place, as the
      annotations code_line and code_src.
      > !start.
      > +!start <- !work.
      > +!work <- .get_src_info(work, Found); .print(Found).
      work[code_line(2),code_src("file:bob.asl")])");
}

}  // namespace conatus::engine::core
