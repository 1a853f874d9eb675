#include "runtime/interface/objects.h"

#include "conatus/binding.h"
#include "runtime/term/host_object.h"

namespace conatus::engine {

struct Objects::Entry {
  Entry(Value held, Identity at, std::shared_ptr<Table> owner)
      : object(std::move(held)),
        identity(std::move(at)),
        number(identity.second == typeid(Foreign)
                   ? static_cast<const Foreign*>(identity.first)->number
                   : ++owner->last_number),
        table(std::move(owner)) {}
  Entry(const Entry&) = delete;
  Entry& operator=(const Entry&) = delete;
  ~Entry() {
    const std::scoped_lock lock(table->mutex);
    // Another thread may have wrapped the object again meanwhile.
    const auto found = table->entries.find(identity);
    if (found != table->entries.end() && found->second.expired()) table->entries.erase(found);
  }

  Value object;
  Identity identity;
  std::uint64_t number;
  std::shared_ptr<Table> table;
};

class Objects::Holder final : public HostObject {
 public:
  explicit Holder(std::shared_ptr<Entry> entry) : entry_(std::move(entry)) {}

  [[nodiscard]] const Value& value() const { return entry_->object; }
  [[nodiscard]] std::string text() const override {
    const auto foreign = value().object<binding::Object>();
    return foreign ? foreign->to_string() : "<object>";
  }
  [[nodiscard]] Term content() const override { return Term(static_cast<double>(entry_->number)); }
  [[nodiscard]] Term detached() const override { return Term::object(new Holder(entry_)); }

 private:
  std::shared_ptr<Entry> entry_;
};

Term Objects::wrap(const Value& object, const Identity& identity) {
  std::shared_ptr<Entry> entry;
  {
    const std::scoped_lock lock(table_->mutex);
    std::weak_ptr<Entry>& known = table_->entries[identity];
    entry = known.lock();
    if (!entry) known = entry = std::make_shared<Entry>(object, identity, table_);
  }
  return Term::object(new Holder(std::move(entry)));
}

const Value* Objects::unwrap(const Term& term) {
  const auto* holder = dynamic_cast<const Holder*>(&term.object());
  return holder != nullptr ? &holder->value() : nullptr;
}

}  // namespace conatus::engine
