#include "tools/inspect/belief_search.h"

#include <absl/cleanup/cleanup.h>
#include <absl/container/flat_hash_set.h>
#include <absl/strings/ascii.h>

#include "embed/labels.h"
#include "runtime/term/list.h"
#include "runtime/term/text.h"

namespace conatus::engine::inspect {
namespace {

std::string without_case_or_spaces(std::string_view text) {
  std::string plain = lower_case(text);
  std::erase_if(plain,
                [](char each) { return absl::ascii_isspace(static_cast<unsigned char>(each)); });
  return plain;
}

}  // namespace

BeliefSearch::BeliefSearch(std::string_view text, Translator translator)
    : translator_(std::move(translator)) {
  std::string source(absl::StripAsciiWhitespace(std::string(text)));
  if (source.ends_with(").") || source.ends_with("].")) source.pop_back();
  text_ = without_case_or_spaces(source);
  const Term term = read(source.starts_with("[source(") ? "_" + source : source);
  if (!term.is_empty() && (core_of(term).is_structure() || !annotations_of(term).is_nil()))
    pattern_ = term;
}

bool BeliefSearch::fits(const Term& belief) const {
  if (pattern_.is_empty()) {
    constexpr std::size_t most_searched = 1'000'000;
    if (belief.has_form(Form::rule)) return is_in(source_within(belief, most_searched));
    const Term annotations = annotations_of(belief);
    const Term shown = with_annotations(belief, without_sources(annotations));
    return is_in(source_within(shown, most_searched)) ||
           std::ranges::any_of(view_of_belief(belief).sources,
                               [&](const std::string& source) { return is_in(source); });
  }
  // A rule's body has variables that fit anything.
  std::vector<const Term*> pending = {belief.has_form(Form::rule) ? &belief[0] : &belief};
  absl::flat_hash_set<Word> seen;
  while (!pending.empty()) {
    const Term& part = pending.back()->value();
    pending.pop_back();
    if (is_literal(part) && unifies_with(part)) return true;
    if (!part.is_compound() || !seen.insert(part.word()).second) continue;
    for (const Term& inner : part.compound()) pending.push_back(&inner);
  }
  return false;
}

bool BeliefSearch::fits(const BeliefView& belief) const {
  const auto has_text = [&](const std::string& text) { return is_in(text); };
  Term term = pattern_.is_empty() ? Term() : read(belief.text);
  if (term.is_empty())
    return has_text(belief.text) || std::ranges::any_of(belief.sources, has_text);
  for (const std::string& source : belief.sources) {
    const Term annotation = read("source(" + source + ")");
    if (!annotation.is_empty()) term = add_annotations(term, make_pair(annotation, Term::nil()));
  }
  return fits(term);
}

// Empty if it is no term. Each term has variables of its own.
Term BeliefSearch::read(std::string_view source) const {
  try {
    return Translator(translator_).read(source);
  } catch (const Error&) {
    return {};
  }
}

bool BeliefSearch::is_in(std::string_view text) const {
  return without_case_or_spaces(text).find(text_) != std::string::npos;
}

// A pattern with no namespace or negation fits any, and a bare name fits any arguments.
bool BeliefSearch::unifies_with(const Term& term) const {
  const Term space = namespace_of(pattern_);
  if (is_negated(pattern_) && !is_negated(term)) return false;
  const Term& core = core_of(pattern_);
  Unifier unifier;
  const absl::Cleanup undo = [&] { unifier.undo(0); };
  try {
    return (space.is("default") || unifier.unify(space, namespace_of(term))) &&
           unifier.unify(core, core.is_atom() ? functor_of(term) : core_of(term)) &&
           unifier.unify_annotations(annotations_of(pattern_), annotations_of(term));
  } catch (const TermError&) {
    return false;
  }
}

}  // namespace conatus::engine::inspect
