#include "runtime/compile/assembler.h"

#include <algorithm>
#include <utility>

#include "runtime/term/meter.h"

namespace conatus::engine {

Nesting::Nesting(CompileContext& context) : depth_(&context.depth) {
  // Any source within the limits passes: a bracket may hold both a plan and its body.
  const Limits& limits = meter::limits();
  if (std::cmp_greater(++*depth_, limits.operators + (2 * limits.nesting) + 2))
    throw LimitError("this code is nested too deeply", limits, &Limits::operators);
}

Term Assembler::new_slot() {
  if (code_->slot_count >= Term::slot_limit - 1)
    throw TermError("this code has too many variables");
  return Term::slot(code_->slot_count++, 0);
}

Site& Assembler::new_site(syntax::Span span) {
  Site& site = *code_->sites.emplace_back(std::make_unique<Site>());
  site.span = span;
  use_site(site);
  return site;
}

void Assembler::describe(const Term& literal, Site& site) const {
  site.literal = without_annotations(literal);
  if (!Key::exists_for(literal)) {
    site.space = namespace_of(literal);
    site.literal = decorate(core_of(literal), known("default"), is_negated(literal), Term::nil());
  }
  site.literal = keep(site.literal);
  site.key = Key(site.literal);
  site.arguments = arguments_of(site.literal);
  site.annotations = annotations_of(literal);
  site.calculates = calculates(site.literal);
  site.is_flat = std::ranges::all_of(
      site.arguments, [](const Term& each) { return each.is_slot() || each.is_ground(); });
}

std::uint32_t Assembler::emit(Opcode opcode, Term left, Term right) {
  pool::Vector<Instruction>& all = code_->instructions;
  if (all.size() == all.capacity() && all.size() > meter::small_size)
    meter::check_memory(2 * all.size() * (sizeof(Instruction) + sizeof(Site)));
  all.push_back(
      {.opcode = opcode, .left = std::move(left), .right = std::move(right), .site = site_});
  return here() - 1;
}

bool any_part(const Term& term, bool skip_ground, absl::FunctionRef<bool(const Term&)> holds) {
  absl::InlinedVector<const Term*, 16> pending = {&term};
  while (!pending.empty()) {
    const Term& part = pending.back()->value();
    pending.pop_back();
    meter::tick();
    if (part.is_ground() && (skip_ground || part.is_pair())) continue;
    if (holds(part)) return true;
    if (!part.is_compound()) continue;
    for (const Term& inner : part.compound()) pending.push_back(&inner);
  }
  return false;
}

bool calculates(const Term& term) { return any_part(term, true, &is_pending); }

bool has_function(const Term& term) {
  return any_part(term, true, [](const Term& part) { return part.has_form(Form::function); });
}

void add_slots_of(const Term& term, std::vector<std::uint32_t>& slots) {
  any_variable(term, [&](const Term& found) {
    if (found.is_slot()) slots.push_back(static_cast<std::uint32_t>(found.slot_index()));
    return false;
  });
  std::ranges::sort(slots);
  slots.erase(std::ranges::unique(slots).begin(), slots.end());
}

}  // namespace conatus::engine
