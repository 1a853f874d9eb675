#include "conatus/view.h"

#include <fmt/format.h>

#include "runtime/interface/translator.h"
#include "runtime/term/list.h"
#include "runtime/term/literal.h"
#include "runtime/term/order.h"

namespace conatus {
namespace {

[[noreturn]] void refuse_kind(View found, const char* expected) {
  throw Error(fmt::format("expected {}, but got {}", expected, found.to_string()));
}

Borrowed literal_of(View view) {
  if (view.kind() != View::Kind::literal) refuse_kind(view, "a literal");
  return Borrowed(view);
}

[[gnu::always_inline]] inline void require_items(View view) {
  if (!Borrowed(view)->is_list() && !is_literal(*Borrowed(view)))
    refuse_kind(view, "a literal or a list");
}

}  // namespace

View::Kind View::kind() const { return Translator::kind_of(*Borrowed(*this)); }

bool View::is(std::string_view name, std::size_t arity) const {
  const Borrowed term(*this);
  return arguments_of(*term).size() == arity && is_literal(*term) && !engine::is_negated(*term) &&
         functor_of(*term).text() == name;
}

std::string_view View::atom() const {
  const Borrowed term(*this);
  if (term->is_atom()) return term->text();
  const bool is_atom = kind() == Kind::literal && size() == 0 && !is_negated();
  return is_atom ? text() : std::string_view();
}

std::optional<Id> View::id() const {
  if (!is("id", 2)) return std::nullopt;
  // Every other term is a NaN.
  const std::span<const engine::Term> halves = arguments_of(*Borrowed(*this));
  return Id::of(halves[0].value().number(), halves[1].value().number());
}

bool View::operator==(View other) const { return equal(*Borrowed(*this), *Borrowed(other)); }

bool View::operator==(const Value& other) const {
  return equal(*Borrowed(*this), Translator::of(*this).term(other));
}

double View::number() const {
  if (!Borrowed(*this)->is_number()) refuse_kind(*this, "a number");
  return Borrowed(*this)->number();
}

std::string_view View::text() const {
  const Borrowed term(*this);
  if (term->is_atom() || term->is_string()) return term->text();
  if (term->is_variable()) {
    const std::string_view written = engine::variable_text(term->cell().name);
    if (Translator::of(*this).variables().name_of(*term) == written) return written;
  }
  return kind() == Kind::literal ? functor_of(*term).text()
                                 : owner_->string(to_value().text()).text();
}

std::size_t View::size() const {
  const Borrowed term(*this);
  require_items(*this);
  return term->is_list() ? engine::Items(*term).count() : arguments_of(*term).size();
}

View View::operator[](std::size_t index) const {
  const Borrowed term(*this);
  Translator& translator = Translator::of(*this);
  if (index < arguments_of(*term).size()) return translator.view(arguments_of(*term)[index]);
  std::size_t left = index;
  for (const engine::Term& item : engine::Items(*term)) {
    engine::meter::tick();
    if (left-- == 0) return translator.view(item);
  }
  require_items(*this);
  throw Error(fmt::format("{} has no item {}", to_string(), index));
}

View::Iterator View::begin() const {
  require_items(*this);
  return Iterator(*this);
}

View::Iterator& View::Iterator::operator++() {
  const Borrowed rest(rest_);
  if (rest->is_pair()) {
    rest_.word_ = (*rest)[1].value().word();
    if (!Borrowed(rest_)->is_pair()) index_ = SIZE_MAX;
  } else {
    ++index_;
  }
  return *this;
}

bool View::Iterator::operator==(std::default_sentinel_t /*end*/) const {
  const Borrowed rest(rest_);
  return !rest->is_pair() && index_ >= arguments_of(*rest).size();
}

std::optional<View> View::tail() const {
  const Borrowed term(*this);
  if (!term->is_list()) refuse_kind(*this, "a list");
  const engine::Term& end = engine::Items(*term).tail();
  return end.is_nil() ? std::nullopt : std::optional(Translator::of(*this).view(end));
}

View View::annotations() const {
  return Translator::of(*this).view(annotations_of(*literal_of(*this)));
}

bool View::is_negated() const { return engine::is_negated(*literal_of(*this)); }

std::string_view View::space() const { return namespace_of(*literal_of(*this)).text(); }

Value View::to_value() const { return Translator::of(*this).value(*Borrowed(*this)); }

std::string View::to_string() const { return to_value().to_string(); }

View Builder::number(double number) {
  return Translator::of(*this).view(engine::number_term(number));
}

View Builder::string(std::string_view text) {
  return Translator::of(*this).keep(engine::Term::string(text));
}

View Builder::variable() { return Translator::of(*this).keep(engine::Term::variable()); }

View Builder::structure(std::string_view name, std::span<const View> arguments) {
  if (name.empty()) throw Error("a literal needs a name");
  if (arguments.empty()) return Translator::of(*this).keep(engine::Term::atom(name));
  engine::CompoundBuilder parts =
      Translator::start_structure(engine::Term::atom(name), arguments.size());
  for (const View argument : arguments) parts.add(*Borrowed(argument));
  return Translator::of(*this).keep(parts.finish());
}

View Builder::list(std::span<const View> items) {
  engine::meter::admit_list(items.size());
  engine::Term list = engine::Term::nil();
  for (const View item : std::views::reverse(items))
    list = engine::make_pair(*Borrowed(item), std::move(list));
  return Translator::of(*this).keep(std::move(list));
}

View Builder::copy(const Value& value) {
  Translator& translator = Translator::of(*this);
  return translator.keep(translator.term(value));
}

void detail::count_copy_of(View term) { Translator::of(term).count_copy_of(*Borrowed(term)); }

detail::Scratch::Scratch(Builder& builder)
    : builder_(&builder), kept_(Translator::of(builder).kept()) {}

detail::Scratch::~Scratch() { Translator::of(*builder_).let_go_after(kept_); }

}  // namespace conatus
