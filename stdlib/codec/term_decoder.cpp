#include "stdlib/codec/term_decoder.h"

#include <absl/container/flat_hash_map.h>

#include "runtime/agent/program.h"
#include "runtime/logic/annotation_set.h"
#include "stdlib/core/collections.h"

namespace conatus::engine::codec {
namespace {

void require(bool holds) {
  if (!holds) throw FormatError("a term is malformed");
}

template <typename Operator>
bool has_operator(const Term& term) {
  return term.compound().detail < spellings<Operator>.size();
}

// What the rest of the runtime takes for granted.
bool is_well_formed(const Term& term) {
  const std::size_t size = term.compound().size;
  switch (term.compound().form) {
    case Form::list:
    case Form::rule:
      return size == 2;
    case Form::structure:
      return size >= 1 && term[0].is_atom();
    case Form::decorated:
      return size == 3 && !is_decorated(term[core_part]) && (is_literal(term) || is_unknown(term));
    case Form::expression:
      return (size == 1 || size == 2) && has_operator<Arithmetic>(term);
    case Form::function:
      return true;
    case Form::formula:
      return has_operator<Connective>(term) &&
             size == (operator_of<Connective>(term) == Connective::negation ? 1 : 2);
    case Form::body:
      return size == 0 || (size == 2 && has_operator<Prefix>(term) && term[1].has_form(Form::body));
    case Form::trigger:
      return size == 1 && has_operator<TriggerKind>(term);
    case Form::plan:
      return size >= first_sub_plan &&
             std::ranges::all_of(term.compound().parts().subspan(first_sub_plan),
                                 [](const Term& part) { return part.has_form(Form::plan); });
  }
  return false;
}

bool has_cycle(std::span<const Term> variables) {
  absl::flat_hash_map<Word, bool> is_finished;
  std::vector<std::pair<const Term*, bool>> pending;  // With whether its parts are done.
  for (const Term& variable : variables) pending.emplace_back(&variable, false);
  while (!pending.empty()) {
    const auto [term, is_done] = pending.back();
    pending.pop_back();
    if (term->is_ground() || term->is_slot()) continue;
    const auto [entry, is_new] = is_finished.try_emplace(term->word(), false);
    if (is_done) entry->second = true;
    if (!is_new && !entry->second) return true;
    if (!is_new) continue;
    pending.emplace_back(term, true);
    for (const Term& part : term->is_variable() ? std::span<const Term>(&term->cell().value, 1)
                                                : term->compound().parts())
      pending.emplace_back(&part, false);
  }
  return false;
}

}  // namespace

Term TermDecoder::read() {
  for (;;) {
    const auto code = in_->whole();
    require(code >> keeping_bits <= static_cast<unsigned>(Piece::originals));
    const auto piece = static_cast<Piece>(code >> keeping_bits);
    const auto keeping = static_cast<Keeping>(code % (1U << keeping_bits));
    require(keeping <= Keeping::for_all);
    if (piece >= Piece::compound) {
      open(piece, keeping);
    } else if (levels_.empty()) {
      return read_leaf(piece, keeping);
    } else {
      require(piece != Piece::none);
      levels_.back().parts.add(read_leaf(piece, keeping));
    }
    while (levels_.back().parts.count() == levels_.back().size) {
      Term whole = close();
      if (levels_.empty()) return whole;
      levels_.back().parts.add(std::move(whole));
    }
  }
}

void TermDecoder::end_owner() {
  Unifier unifier;
  while (const std::size_t number = in_->whole()) {
    const Term value = read();
    require(number <= owned_.size() && owned_[number - 1].is_unbound() && !value.is_empty());
    unifier.bind_unchecked(owned_[number - 1], value);
  }
  if (unifier.mark() > 0 && has_cycle(unifier.trail())) {
    unifier.undo(0);
    require(false);
  }
  owned_.clear();
}

Term TermDecoder::read_leaf(Piece piece, Keeping keeping) {
  switch (piece) {
    case Piece::nil:
      return Term::nil();
    case Piece::natural:
      return Term(in_->whole<double>());
    case Piece::real: {
      const TermWord word(in_->whole());
      require(word.is_number());
      return number_term(word.number());
    }
    case Piece::atom: {
      Name& name = read_name();
      const bool lasts = keeping == Keeping::for_all && constants_ != nullptr;
      if (name.atom.is_empty())
        name.atom = Term::atom(name.text, lasts ? Lifetime::permanent : Lifetime::counted);
      return name.atom;
    }
    case Piece::string:
      return keep(Term::string(in_->text()), keeping, reserve(keeping));
    case Piece::variable: {
      Term variable = Term::variable(read_variable_name());
      variable.cell().reachable = in_->whole<bool>() ? 1 : 0;
      return owned_.emplace_back(std::move(variable));
    }
    case Piece::slot:
    case Piece::lone_slot: {
      const std::size_t index = in_->whole();
      require(index < Term::slot_limit - 1);
      const VariableName name = read_variable_name();
      return piece == Piece::slot ? Term::slot(index, name) : Term::lone_slot(index);
    }
    case Piece::earlier: {
      const std::size_t number = in_->whole();
      require(number < kept(keeping).size() && !kept(keeping)[number].is_empty());
      return kept(keeping)[number];
    }
    case Piece::foreign:
      return owned_.emplace_back(read_foreign_());
    default:
      return {};
  }
}

TermDecoder::Name& TermDecoder::read_name() {
  const std::size_t number = in_->whole();
  if (number == names_.size()) names_.push_back({in_->text()});
  require(number < names_.size());
  return names_[number];
}

VariableName TermDecoder::read_variable_name() {
  Name& name = read_name();
  if (name.text == "_") return 0;
  if (name.slot.is_empty()) name.slot = Term::named_slot(0, name.text, Lifetime::counted);
  return name.slot.slot_name();
}

void TermDecoder::open(Piece piece, Keeping keeping) {
  if (piece >= Piece::collection) {
    require(keeping == Keeping::for_owner);
    return levels_.push_back({piece, keeping, reserve(keeping), 1, {Form::structure, 1}});
  }
  const auto shape = in_->whole();
  const auto form = static_cast<Form>(shape % (1U << form_bits));
  const auto detail = static_cast<unsigned>((shape >> form_bits) % (1U << detail_bits));
  const std::size_t size = shape >> (form_bits + detail_bits);
  require(size <= Compound::most_parts && (form == Form::function) == (piece == Piece::function));
  if (size > meter::small_size) meter::check_memory(0);
  levels_.push_back({piece, keeping, reserve(keeping), size, {form, size, detail}});
  if (piece != Piece::function) return;
  require(size >= first_function_argument);
  const std::size_t arity = size - first_function_argument;
  const std::string_view name = in_->text();
  const std::string_view predicate = in_->text();
  const Function* function = predicate.empty() ? library_->find_function(name)
                                               : &declared_function(name, arity, predicate);
  if (function == nullptr || !function->signature.accepts(arity))
    throw Error("there is no function named " + std::string(name));
  levels_.back().parts.add(Term::atom(name));
  levels_.back().parts.add(Term::address(static_cast<const FunctionBase*>(function)));
}

Term TermDecoder::close() {
  Level level = std::move(levels_.back());
  levels_.pop_back();
  Term whole = level.parts.finish();
  if (level.piece == Piece::collection) {
    whole = core::unpack_collection(whole[0]);
  } else if (level.piece == Piece::originals) {
    whole = core::unpack_originals(whole[0]);
  } else if (level.piece == Piece::annotation_set) {
    whole = Term(AnnotationSet::payload_of(whole[0])[1]);
  } else {
    require(is_well_formed(whole));
  }
  require(!whole.is_empty());
  return keep(std::move(whole), level.keeping, level.number);
}

// Terms are numbered as they begin.
std::size_t TermDecoder::reserve(Keeping keeping) {
  if (keeping == Keeping::no) return 0;
  kept(keeping).emplace_back();
  return kept(keeping).size() - 1;
}

Term TermDecoder::keep(Term term, Keeping keeping, std::size_t number) {
  if (keeping == Keeping::for_all && constants_ != nullptr) {
    require(term.is_string() || std::ranges::none_of(term.compound(), [](const Term& part) {
              return part.is_counted() && !part.is_atom() && !part.is_slot();
            }));
    term = constants_->keep(term);
  }
  if (keeping != Keeping::no) kept(keeping)[number] = term;
  return term;
}

}  // namespace conatus::engine::codec
