#include "runtime/term/unify.h"

#include <absl/container/inlined_vector.h>

#include "runtime/term/annotation_match.h"
#include "runtime/term/key.h"
#include "runtime/term/list.h"
#include "runtime/term/order.h"
#include "runtime/term/print.h"
#include "runtime/term/rewrite.h"

namespace conatus::engine {

namespace {

// Whether it is a literal whose name, namespace and annotations no binding can change.
bool has_fixed_decorations(const Term& term) {
  const Term& core = is_decorated(term) ? term[core_part] : term;
  return (core.is_structure() || core.is_atom()) &&
         (term.is_plain() ||
          (term[namespace_part].is_atom() && term[annotations_part].is_ground()));
}

}  // namespace

// One unification, with its pending pairs on an explicit stack.
class Unifier::Walk {
 public:
  explicit Walk(Unifier& unifier) : unifier_(&unifier) {}

  bool run(const Term& left, const Term& right) {
    if (!visit(left.value(), right.value())) return false;
    while (!pending_.empty()) {
      meter::tick();
      const Task task = std::move(pending_.back());
      pending_.pop_back();
      const bool unified = task.annotations ? unifier_->unify_annotations(task.left, task.right)
                                            : visit(task.left.value(), task.right.value());
      if (!unified) return false;
    }
    return true;
  }

 private:
  struct Task {
    Term left;
    Term right;
    bool annotations = false;
  };

  bool later(Term left, Term right) {
    pending_.push_back({std::move(left), std::move(right)});
    return true;
  }

  bool visit(const Term& left, const Term& right) {
    if (left.is(right)) return true;
    if (left.is_plain() && right.is_plain()) {
      if (!left.is_compound() || !right.is_compound()) return equal(left, right);
      return visit_parts(left, right);
    }
    const Term first = prepared(left);
    return visit_rare(first, prepared(right));
  }

  // Arithmetic and decorations may have been waiting for a binding.
  [[nodiscard]] Term prepared(const Term& term) const {
    if (is_pending(term)) return resolve(term, unifier_->evaluator());
    if (is_decorated(term) &&
        (term[core_part].is_variable() || term[namespace_part].is_variable())) {
      return simplify(term, nullptr);
    }
    return term;
  }

  bool visit_rare(const Term& left, const Term& right) {
    if (left.is_variable()) return unifier_->bind(left, right);
    if (right.is_variable()) return unifier_->bind(right, left);
    if (is_decorated(left) || is_decorated(right)) return visit_decorated(left, right);
    if (left.has_form(Form::body) && right.has_form(Form::body)) return visit_bodies(left, right);
    if (left.has_form(Form::plan) && right.has_form(Form::plan)) {
      for (const PlanTermPart part : {body_part, context_part, trigger_part, label_part}) {
        if (part != label_part || !left[part].is("nolabel")) later(left[part], right[part]);
      }
      return true;
    }
    if (left.has_form(Form::body) || right.has_form(Form::body))
      return visit_as_bodies(left, right);
    if (!left.is_compound() || !right.is_compound()) return equal(left, right);
    return visit_parts(left, right);
  }

  bool visit_parts(const Term& left, const Term& right) {
    if (!left.compound().same_shape(right.compound())) return false;
    meter::tick(left.compound().size / 4);
    for (std::size_t index = left.compound().size; index-- > 0;) {
      const Term& first = left[index];
      const Term& second = right[index];
      if (first.is(second)) continue;
      if (first.is_atom() && second.is_atom()) return false;
      later(first, second);
    }
    return true;
  }

  bool visit_decorated(const Term& left, const Term& right) {
    const auto fits = [](const Term& term) { return is_literal(term) || is_unknown(term); };
    if (!fits(left) || !fits(right)) {
      // Inside a namespace, a variable is qualified whatever it comes to hold.
      const Term& variable = is_unknown(left) ? left : right;
      const Term& value = is_unknown(left) ? right : left;
      return is_unknown(variable) && !is_negated(variable) && annotations_of(variable).is_nil() &&
             later(core_of(variable), value);
    }
    if (is_decorated(left) && !left[annotations_part].is_nil()) {
      pending_.push_back({annotations_of(left), annotations_of(right), true});
    } else if (const Term present = annotations_of(right); Items(present).tail().is_variable()) {
      pending_.push_back({Term::nil(), present, true});
    }
    later(namespace_of(left), namespace_of(right));
    if (is_unknown(left) != is_unknown(right)) {
      return is_unknown(left) ? take_literal(left, right) : take_literal(right, left);
    }
    return is_negated(left) == is_negated(right) && later(core_of(left), core_of(right));
  }

  // The variable takes what its own decorations do not account for.
  bool take_literal(const Term& variable, const Term& literal) {
    if (is_negated(variable) && !is_negated(literal)) return false;
    const Term kept = annotations_of(variable).is_nil() ? annotations_of(literal) : Term::nil();
    return later(core_of(variable), decorate(core_of(literal), known("default"),
                                             is_negated(literal) && !is_negated(variable), kept));
  }

  // A body's last variable takes all the remaining steps; an earlier one takes one step.
  bool visit_bodies(const Term& left, const Term& right) {
    const auto is_gap = [](const Term& body) {
      return has_steps(body) && operator_of<Prefix>(body) == Prefix::none &&
             (body[0].value().is_variable() || body[0].value().has_form(Form::body));
    };
    const auto is_rest = [&](const Term& body) { return is_gap(body) && !has_steps(body[1]); };
    if (is_rest(left) && !is_rest(right)) return later(left[0], right);
    if (is_rest(right) && !is_rest(left)) return later(left, right[0]);
    if (!has_steps(left) || !has_steps(right)) return has_steps(left) == has_steps(right);
    later(left[1], right[1]);
    const auto first = operator_of<Prefix>(left);
    const auto second = operator_of<Prefix>(right);
    if (first == second) return later(left[0], right[0]);
    if (is_gap(left)) return later(left[0], make_step(second, right[0]));
    return is_gap(right) && later(make_step(first, left[0]), right[0]);
  }

  // {+b} is also a trigger, and {a} is also the formula a.
  bool visit_as_bodies(const Term& left, const Term& right) {
    const auto as_body = [](const Term& term) {
      if (term.has_form(Form::body)) return term;
      if (!term.has_form(Form::trigger)) return make_step(Prefix::none, term);
      const auto kind = operator_of<TriggerKind>(term);
      if (kind > TriggerKind::belief_removed) return make_step(Prefix::none, term);
      return make_step(kind == TriggerKind::belief_added ? Prefix::add : Prefix::remove, term[0]);
    };
    const Term first = as_body(left);
    const Term second = as_body(right);
    return has_steps(first) && has_steps(second) && !has_steps(first[1]) && !has_steps(second[1]) &&
           operator_of<Prefix>(first) == operator_of<Prefix>(second) && later(first[0], second[0]);
  }

  Unifier* unifier_;
  absl::InlinedVector<Task, 8> pending_;
};

bool Unifier::unify_slowly(const Term& left, const Term& right, int depth) {
  const Term& first = left.value();
  const Term& second = right.value();
  if (!first.is_plain() || !second.is_plain()) {
    if (first.is_variable() && (second.is_plain() || second.is_variable()))
      return bind(first, second);
    if (second.is_variable() && first.is_plain()) return bind(second, first);
    // Most decorated literals ask for no annotations, so only their names have to agree.
    if (depth == 0 || !has_fixed_decorations(first) || !has_fixed_decorations(second) ||
        !annotations_of(first).is_nil())
      return unify_rare(first, second);
    return Key(first) == Key(second) && unify_slowly(core_of(first), core_of(second), depth - 1);
  }
  if (first.is_number()) return second.is_number() && equal(first, second);
  if (first.tag() != second.tag()) return false;
  if (!first.is_compound()) return first.is_atom() ? first.is(second) : equal(first, second);
  if (depth == 0) return unify_rare(first, second);
  const std::size_t size = first.compound().size;
  if (size != second.compound().size) return false;
  meter::tick(size);
  for (std::size_t index = 0; index < size; ++index) {
    if (!unify_easily(first[index], second[index]) &&
        !unify_slowly(first[index], second[index], depth - 1))
      return false;
  }
  return true;
}

[[gnu::noinline]] bool Unifier::unify_rare(const Term& left, const Term& right) {
  return Walk(*this).run(left, right);
}

bool Unifier::bind_checked(const Term& variable, const Term& value) {
  if (value.is(variable)) return true;
  if (value.is_variable()) {
    // A named variable outlasts an anonymous one, for printing.
    const bool swap = value.cell().name == 0 && variable.cell().name != 0;
    (swap ? variable : value).cell().reachable = 1;
    bind_unchecked(swap ? value : variable, swap ? variable : value);
    return true;
  }
  if (is_decorated(value) && core_of(value).is(variable)) return true;
  if (!fits_plain_variable(value)) return false;
  // Terms are finite, so X = f(X) fails.
  const auto is_itself = [&](const Term& found) { return found.is(variable); };
  if (variable.cell().reachable != 0 && any_variable(value, is_itself)) return false;
  bind_unchecked(variable, value);
  return true;
}

bool Unifier::try_unify(const Term& left, const Term& right) {
  const std::size_t start = mark();
  if (unify(left, right)) return true;
  undo(start);
  return false;
}

bool Unifier::unifiable(const Term& left, const Term& right) {
  const std::size_t start = mark();
  const bool unified = unify(left, right);
  undo(start);
  return unified;
}

bool Unifier::unify_annotations(const Term& wanted, const Term& present) {
  struct Nesting {
    std::uint32_t* depth;
    ~Nesting() { --*depth; }
  } const nesting{&++annotation_depth_};
  if (annotation_depth_ > 1 && annotation_depth_ > meter::limits().nesting)
    throw LimitError("annotations are nested too deeply to unify", meter::limits(),
                     &Limits::nesting);

  AnnotationMatch match(*this, wanted, present);
  if (!match.find()) return false;
  if (const Term& tail = Items(wanted).tail();
      tail.is_variable() && !unify(tail, make_list(match.left_over())))
    return false;
  const Term& open_end = Items(present).tail();
  return !open_end.value().is_variable() || unify(open_end, make_list(match.missing()));
}

namespace {

Term parts_of(const Term& term, bool with_namespace) {
  if (term.has_form(Form::plan)) {
    return make_list(
        std::array{term[label_part], term[trigger_part], term[context_part], term[body_part]});
  }
  Term functor = functor_of(term);
  if (is_negated(term))
    functor = make_compound(Form::decorated, 1, functor, known("default"), Term::nil());
  Term parts = make_list(std::array{functor, make_list(arguments_of(term)), annotations_of(term)});
  return with_namespace ? make_pair(namespace_of(term), std::move(parts)) : parts;
}

Term from_parts(std::vector<Term> parts) {
  if (parts.size() == 4 && parts[3].has_form(Form::body)) {
    Term trigger = parts[1];
    if (trigger.has_form(Form::body) && has_steps(trigger)) {
      const bool added = operator_of<Prefix>(trigger) == Prefix::add;
      trigger =
          make_trigger(added ? TriggerKind::belief_added : TriggerKind::belief_removed, trigger[0]);
    }
    return make_compound(Form::plan, 0, parts[0], trigger, parts[2], Term::nil(), parts[3]);
  }
  if (parts.size() == 3) parts.insert(parts.begin(), known("default"));
  if (parts.size() != 4 || !parts[2].is_list() || !parts[3].is_list()) return {};
  Term name = parts[1];
  bool negated = is_negated(name);
  if (name.is_string()) {
    negated = name.text().starts_with('~');
    name = Term::atom(name.text().substr(negated ? 1 : 0));
  }
  if (!is_literal(name)) return {};
  return decorate(structure_of(functor_of(name), Items(parts[2]).to_vector()), parts[0], negated,
                  parts[3]);
}

}  // namespace

bool unify_with_parts(const Term& literal, const Term& parts, Unifier& unifier) {
  if (is_literal(literal) || literal.has_form(Form::plan)) {
    const bool three = parts.is_list() && Items(parts).count() == 3 && Items(parts).tail().is_nil();
    return unifier.unify(parts, parts_of(literal, !three));
  }
  const Term built = is_unknown(literal) ? from_parts(Items(parts).to_vector()) : Term();
  if (built.is_empty()) {
    throw TermError("'=..' needs a literal, or a list [Functor,Arguments,Annotations], but got " +
                    abridged(literal) + " and " + abridged(parts));
  }
  return unifier.unify(literal, built);
}

}  // namespace conatus::engine
