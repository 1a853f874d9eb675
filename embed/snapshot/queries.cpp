#include "embed/snapshot/queries.h"

#include <fmt/format.h>

#include "embed/snapshot/knowledge.h"

namespace conatus::engine {

template <>
struct Layout<FreeVariables> {
  static void fields(snapshot::Stream& state, FreeVariables& free, std::size_t item_count) {
    state.each(free.open_items_, [&](FreeVariables::OpenItem& item) {
      state(item.index);
      state.require(item.index < item_count);
      state.each(item.links, [&](FreeVariables::Link& link) { state(link.variable, link.slot); });
    });
  }
};

namespace snapshot {
namespace {

class QueryFields {
 public:
  QueryFields(Stream& state, Codes& codes, Frame& frame)
      : state_(&state), codes_(&codes), frame_(&frame) {}

  void query(Query& query) {
    Stream& state = *state_;
    query.mode = state.pass_up_to(query.mode, Query::Mode::nested);
    state(query.has_called);
    // Some queries have no use for it, and keep an earlier one's.
    if (query.otherwise_pc >= frame_->plan().instructions.size()) query.otherwise_pc = 0;
    codes_->instruction(query.otherwise_pc, frame_->plan());
    activation(query.activation);
    for (std::size_t index = 0, size = state.count(query.choices.size()); index < size; ++index) {
      if (state.is_restoring())
        query.choices.emplace_back(Choice::Kind::alternative, 0, 0, nullptr);
      choice(query.choices[index]);
    }
    state.each(query.gathered, [&](Gathered& gathered) {
      state(gathered.items, gathered.count);
      Layout<FreeVariables>::fields(state, gathered.free, gathered.items.size());
    });
    trail(query.unifier);
  }

 private:
  const Code& code_of(const Activation* running) const {
    state_->require(running == nullptr || running->code.is_object());
    return running != nullptr ? static_cast<const Code&>(rule_of(running->code)) : frame_->plan();
  }

  void activation(ActivationReference& reference) {
    Activation* found = reference.get();
    activations_.define_chain(*state_, found, &Activation::parent,
                              [&](Activation* each) { return activation_fields(each); });
    if (state_->is_restoring()) reference.reset(Activation::retain(found));
  }

  Activation* activation_fields(Activation* activation) {
    Stream& state = *state_;
    const auto capacity =
        state.pass<std::uint16_t>(activation != nullptr ? activation->capacity : 0);
    if (activation == nullptr) activation = made_.emplace_back(Activation::make(capacity)).get();
    const auto arity = state.pass(activation->arity);
    const std::size_t size = std::size_t{arity} + state.pass(activation->local_count);
    state.require(size <= capacity);
    Activation* parent = activation->parent;
    activations_.refer(state, parent);
    if (state.is_restoring()) {
      meter::check_memory(0);
      activation->parent = Activation::retain(parent);
      while (activation->arity < arity) activation->add_argument({});
      activation->resize(size);
    }
    state(activation->has_rare_arguments, activation->choices_before, activation->depth);
    codes_->rule(activation->code);
    state.require(activation->code.is_empty() || rule_of(activation->code).slot_count <= size);
    codes_->instruction(activation->return_pc, code_of(parent));
    for (Term& slot : std::span(activation->slots(), size)) state(slot);
    return activation;
  }

  // Its cursor is found again from the bookmark, as after any change of beliefs.
  void choice(Choice& choice) {
    Stream& state = *state_;
    choice.kind = state.pass_up_to(choice.kind, Choice::Kind::action);
    activation(choice.activation);
    const Code& code = code_of(choice.activation.get());
    codes_->instruction(choice.pc, code);
    if (choice.kind == Choice::Kind::action && !state.is_restoring()) {
      const Action* action = code.instructions[choice.pc].site->action;
      on_behalf_of("a loop over", action != nullptr ? action->signature.name() : choice.held.text(),
                   [&] { activation(choice.callee); });
    } else {
      activation(choice.callee);
    }
    state(choice.trail, choice.held);
    if (choice.kind == Choice::Kind::action)
      state.require(can_retry(choice, code.instructions[choice.pc]));
    if (choice.kind != Choice::Kind::beliefs) return;
    archive_key(state, choice.key);
    state(choice.bookmark.passed, choice.bookmark.keyed, choice.bookmark.open);
    if (state.is_restoring()) choice.version = -1;
  }

  [[nodiscard]] bool can_retry(const Choice& choice, const Instruction& call) const {
    if (!choice.callee) return false;
    if (call.opcode == Opcode::act) return call.site->action != nullptr;
    return choice.held.is_atom() &&
           state_->host().library().find_action(choice.held.text()) != nullptr;
  }

  // An entry is a variable, or a slot of the frame or of an activation.
  void trail(Unifier& unifier) {
    Stream& state = *state_;
    std::map<const Term*, Activation*> by_slots;
    for (Activation* each : activations_.items()) by_slots.emplace(each->slots(), each);
    for (std::size_t index = 0, size = state.count(unifier.mark()); index < size; ++index) {
      const Term entry = state.is_restoring() ? Term() : unifier.trail()[index];
      if (state.pass(entry.is_variable())) {
        const Term variable = state.pass(entry);
        state.require(variable.is_variable());
        if (state.is_restoring()) unifier.remember_cell(variable);
        continue;
      }
      const Term* slot = entry.target<Term>();
      const auto holds = [&](std::span<const Term> slots) {
        return !std::less()(slot, slots.data()) && std::less()(slot, slots.data() + slots.size());
      };
      const auto after = by_slots.upper_bound(slot);
      Activation* owner = after != by_slots.begin() && !holds(frame_->values())
                              ? std::prev(after)->second
                              : nullptr;
      activations_.refer(state, owner);
      const std::span<Term> slots =
          owner != nullptr
              ? std::span(owner->slots(), std::size_t{owner->arity} + owner->local_count)
              : std::span(frame_->slots(), frame_->slot_count);
      const auto place =
          state.pass(holds(slots) ? static_cast<std::size_t>(slot - slots.data()) : SIZE_MAX);
      state.require(place < slots.size());
      if (state.is_restoring()) unifier.remember_slot(slots[place]);
    }
  }

  Stream* state_;
  Codes* codes_;
  Frame* frame_;
  Numbering<Activation> activations_;
  std::vector<ActivationReference> made_;
};

}  // namespace

void archive_query(Stream& state, Codes& codes, Query& query, Frame& frame) {
  QueryFields(state, codes, frame).query(query);
}

}  // namespace snapshot
}  // namespace conatus::engine
