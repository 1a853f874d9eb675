#include "stdlib/codec/term_encoder.h"

#include "runtime/logic/annotation_set.h"
#include "runtime/native/library.h"
#include "stdlib/core/collections.h"

namespace conatus::engine::codec {
namespace {

Keeping keeping_of(const Term& term) {
  if (!term.is_counted()) return Keeping::for_all;
  if (term.is_variable() || term.is_object()) return Keeping::for_owner;
  return references::count_of(term.bits()) > 1 ? Keeping::for_owner : Keeping::no;
}

}  // namespace

void TermEncoder::write(const Term& root) {
  for (write_piece(root); !pending_.empty();) {
    const Term& term = *pending_.back();
    pending_.pop_back();
    write_piece(term);
  }
  contents_.clear();
}

// Values come last, since a variable may be bound to a collection that holds it.
void TermEncoder::end_owner() {
  // NOLINTNEXTLINE(modernize-loop-convert): writing a value may add more.
  for (std::size_t index = 0; index < bound_.size(); ++index) {
    out_->whole(bound_[index] + 1);
    write(owned_.terms[bound_[index]].cell().value);
  }
  out_->whole(0);
  bound_.clear();
  owned_.numbers.clear();
  owned_.terms.clear();
}

void TermEncoder::put(Piece piece, Keeping keeping) {
  out_->whole(static_cast<unsigned>(piece) << keeping_bits | static_cast<unsigned>(keeping));
}

void TermEncoder::write_piece(const Term& term) {
  if (term.is_number()) return write_number(term.number());
  if (term.is_nil() || term.is_empty()) return put(term.is_nil() ? Piece::nil : Piece::none);
  if (term.is_atom()) {
    put(Piece::atom, term.is_counted() ? Keeping::for_owner : Keeping::for_all);
    return write_name(term.word(), term.text(), term);
  }
  if (term.is_slot()) {
    put(term.is_lone_slot() ? Piece::lone_slot : Piece::slot);
    out_->whole(term.slot_index());
    return write_name(term.slot_name(), variable_text(term.slot_name()), term);
  }
  const Keeping keeping = keeping_of(term);
  if (keeping != Keeping::no) {
    Numbering& kept = keeping == Keeping::for_all ? constants_ : owned_;
    const auto [entry, is_new] = kept.numbers.try_emplace(term.word(), kept.terms.size());
    if (!is_new) {
      put(Piece::earlier, keeping);
      return out_->whole(entry->second);
    }
    kept.terms.push_back(term);
  }
  if (term.is_compound()) return write_compound(term, keeping);
  if (term.is_object()) return write_object(term, keeping);
  put(term.is_string() ? Piece::string : Piece::variable, keeping);
  if (term.is_string()) return out_->text(term.text());
  const Cell& cell = term.cell();
  write_name(cell.name, variable_text(cell.name), term);
  out_->whole(cell.reachable != 0);
  if (!term.is_unbound()) bound_.push_back(owned_.terms.size() - 1);
}

void TermEncoder::write_number(double number) {
  const bool is_natural = !std::signbit(number) && number < 0x1p53 && number == std::floor(number);
  put(is_natural ? Piece::natural : Piece::real);
  is_natural ? out_->whole(number) : out_->real(number);
}

// Its number, and the first time its text.
void TermEncoder::write_name(Word key, std::string_view text, const Term& holder) {
  const auto [entry, is_new] = names_.numbers.try_emplace(key, names_.terms.size());
  out_->whole(entry->second);
  if (!is_new) return;
  out_->text(text);
  names_.terms.push_back(holder);
}

void TermEncoder::write_compound(const Term& term, Keeping keeping) {
  Compound& compound = term.compound();
  const bool is_function = compound.form == Form::function;
  put(is_function ? Piece::function : Piece::compound, keeping);
  out_->whole((unsigned{compound.size} << detail_bits | compound.detail) << form_bits |
              static_cast<unsigned>(compound.form));
  if (is_function) {
    // A call holds its function's address. One of the library's has no predicate.
    const Term& predicate = static_cast<const Function&>(function_of(term)).predicate;
    out_->text(term[name_part].text());
    out_->text(predicate.is_empty() ? "" : predicate.text());
  }
  const Term* first = compound.begin() + (is_function ? first_function_argument : 0);
  for (const Term* part = compound.end(); part != first;) pending_.push_back(--part);
}

void TermEncoder::write_object(const Term& term, Keeping keeping) {
  Term content;
  if (const auto* set = dynamic_cast<const AnnotationSet*>(&term.object())) {
    put(Piece::annotation_set, keeping);
    content = set->content();
  } else if (const core::Collection* collection = core::collection_of(term)) {
    put(Piece::collection, keeping);
    content = collection->packed();
  } else if (content = core::pack_originals(term); !content.is_empty()) {
    put(Piece::originals, keeping);
  } else {
    put(Piece::foreign, keeping);
    return write_foreign_(term);
  }
  pending_.push_back(contents_.emplace_back(std::make_unique<Term>(std::move(content))).get());
}

}  // namespace conatus::engine::codec
