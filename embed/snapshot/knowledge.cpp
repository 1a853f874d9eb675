#include "embed/snapshot/knowledge.h"

namespace conatus::engine {

using snapshot::Stream;

template <>
struct Layout<Key> {
  static void fields(Stream& state, Key& key) {
    constexpr unsigned top = 48;
    constexpr Word flags = Key::negated_bit | Key::any_namespace_bit;
    const Word atom_tag = Word{static_cast<std::uint16_t>(Tag::atom)} << top;
    const auto atom = [&](Word address) {
      const Term saved = state.pass(address != 0 ? *Borrowed(atom_tag | address) : Term());
      state.require(saved.is_atom() || saved.is_empty());
      return saved.is_atom() ? saved.word() : 0;
    };
    const Word name = atom(key.name_ & Key::space_bits);
    const Word space = atom(key.shape_ & Key::space_bits & ~flags) & Key::space_bits;
    const auto trigger = state.pass(static_cast<std::uint8_t>((key.name_ ^ name) >> top));
    const auto size = state.pass(static_cast<std::uint16_t>(key.shape_ >> top));
    key.shape_ = Word{size} << top | space | (state.pass(key.shape_ & flags) & flags);
    key.name_ = name ^ Word { trigger } << top;
  }
};

template <>
struct Layout<Store> {
  using EntryFields = absl::FunctionRef<void(const Key&, Sequence::Entry&)>;

  static void fields(Stream& state, Store& store, EntryFields entry_fields) {
    const Store::Slot* slot = store.slots_.get();
    for (std::size_t left = state.count(store.used_); left > 0; --left) {
      if (state.is_restoring()) {
        restore_sequence(state, store, entry_fields);
        continue;
      }
      while (!slot->sequence) ++slot;
      save_sequence(state, slot->key, *slot->sequence, entry_fields);
      ++slot;
    }
    state(store.version_);
  }

  static void save_sequence(Stream& state, Key key, const Sequence& sequence,
                            EntryFields entry_fields) {
    Term name = sequence.name();
    snapshot::archive_key(state, key);
    state(name);
    state.count(sequence.size());
    for (Cursor cursor(sequence); !cursor.done(); cursor.advance()) {
      // A copy would make its terms look shared, and saving changes nothing.
      auto& entry = const_cast<Sequence::Entry&>(cursor.entry());
      state(entry.order);
      entry_fields(key, entry);
    }
  }

  static void restore_sequence(Stream& state, Store& store, EntryFields entry_fields) {
    Key key;
    Term name;
    snapshot::archive_key(state, key);
    state(name);
    std::vector<Sequence::Entry> entries;
    std::int64_t last = INT64_MIN;
    state.each(entries, [&](Sequence::Entry& entry) {
      state(entry.order);
      state.require(entry.order != 0 && std::exchange(last, entry.order) < entry.order);
      entry_fields(key, entry);
    });
    store.assign(key, name, std::move(entries));
  }
};

template <>
struct Layout<PlanLibrary> {
  static void fields(Stream& state, snapshot::Codes& codes, PlanLibrary& plans) {
    PlanLibrary::Summary& summary = plans.summary_;
    Features& features = summary.features;
    features.changes_plans = state.pass<bool>(features.changes_plans);
    features.always_serial = state.pass<bool>(features.always_serial);
    features.sleep_plans = state.pass<bool>(features.sleep_plans);
    features.message_plans = state.pass<bool>(features.message_plans);
    features.selects_options = state.pass<bool>(features.selects_options);
    state(summary.last_label, summary.has_message_handlers);
    if (!state.pass(plans.stamp_ == &plans)) return;
    plans.stamp_ = &plans;
    snapshot::archive_trigger_kinds(state, summary.kinds);
    snapshot::archive_trigger_kinds(state, summary.indirect_kinds);
    Layout<Store>::fields(state, plans.store_, [&](const Key& /*key*/, Sequence::Entry& entry) {
      if (!state.pass(entry.is_code())) {
        state(entry.head, entry.payload);
        return state.require(entry.payload.is_nil());
      }
      codes.plan(entry.payload);
      state.require(entry.is_code());
      const Term& usual = plan_of(entry.payload).filed_as;
      state.pass(entry.head.is(usual)) ? void(entry.head = usual) : state(entry.head);
    });
  }
};

namespace snapshot {

void archive_key(Stream& state, Key& key) { Layout<Key>::fields(state, key); }

void archive_beliefs(Stream& state, Codes& codes, BeliefBase& beliefs) {
  Layout<Store>::fields(state, beliefs, [&](const Key& key, Sequence::Entry& entry) {
    if (state.pass(entry.is_code())) {
      codes.rule(entry.payload);
      state.require(entry.is_code());
      if (state.is_restoring()) entry.head = rule_of(entry.payload).head;
    } else {
      state(entry.head, entry.payload);
      const Term& payload = entry.payload;
      state.require(!entry.is_code() &&
                    (!payload.is_structure() ||
                     (payload.compound().size == 2 && payload[1].is_object() &&
                      dynamic_cast<const AnnotationSet*>(&payload[1].object()) != nullptr)));
    }
    state.require(Key::exists_for(entry.head) && Key(entry.head) == key);
  });
}

void archive_plans(Stream& state, Codes& codes, PlanLibrary& plans) {
  Layout<PlanLibrary>::fields(state, codes, plans);
}

void archive_trigger_kinds(Stream& state, TriggerKinds& kinds) {
  kinds = std::bit_cast<TriggerKinds>(state.pass(std::bit_cast<std::uint8_t>(kinds)));
}

}  // namespace snapshot
}  // namespace conatus::engine
