// The content of a snapshot, as it is being saved or restored. Everything in this folder goes
// through it with one function for both, so the order of their calls is the format.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <typeindex>

#include "embed/snapshot/pending_actions.h"
#include "runtime/interface/native_host.h"
#include "stdlib/codec/term_decoder.h"
#include "stdlib/codec/term_encoder.h"

namespace conatus::engine::snapshot {

class Stream final : public Archive {
 public:
  explicit Stream(NativeHost& host);
  // `content` must outlive it.
  Stream(NativeHost& host, std::string_view content, Constants& constants);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  virtual ~Stream() = default;

  [[nodiscard]] NativeHost& host() const { return *host_; }
  [[nodiscard]] PendingActions& pending_actions() { return pending_actions_; }
  [[nodiscard]] std::string content() const { return out_.bytes(); }
  [[nodiscard]] bool is_done() const { return in_.done(); }
  // Every random state that is restored from now on is mixed with it.
  void branch(std::uint64_t seed) { seed_ = seed; }

  void term(Term& term);
  // See TermEncoder::end_owner().
  void end_owner();
  void time(Time& time);
  // An object of a type that the library has declared.
  void declared_object(std::shared_ptr<void>& object, const std::type_info*& type);
  void random_state(std::uint64_t& state) override;
  [[nodiscard]] Value parameter(const std::string& name) const override {
    return host_->parameters().get(name);
  }
  std::size_t count(std::size_t count) override;

  template <typename Enumerator>
  [[nodiscard]] Enumerator pass_up_to(Enumerator value, Enumerator last) {
    const auto saved = pass(static_cast<std::uint64_t>(value));
    require(saved <= static_cast<std::uint64_t>(last));
    return static_cast<Enumerator>(saved);
  }
  // Gives whether there is an item, whose fields then have to follow.
  template <typename Item, typename... Arguments>
  [[nodiscard]] bool has(std::unique_ptr<Item>& item, Arguments&&... arguments) {
    if (!pass(item != nullptr)) return false;
    if (is_restoring()) item = std::make_unique<Item>(std::forward<Arguments>(arguments)...);
    return true;
  }
  // Calls `fields` for each item of a vector or a Queue, which is empty if it is being restored.
  template <typename Items, typename Fields>
  void each(Items& items, const Fields& fields) {
    std::size_t left = count(items.size());
    if (!is_restoring()) {
      for (auto& item : items) fields(item);
      return;
    }
    for (; left > 0; --left) fields(add_to(items));
  }

 private:
  class Depth;

  template <typename Item>
  static Item& add_to(Queue<Item>& queue) {
    queue.push(std::make_unique<Item>());
    return *queue.back();
  }
  template <typename Item>
  static Item& add_to(std::vector<Item>& items) {
    return items.emplace_back();
  }

  void field(std::int64_t& number) override;
  void field(double& number) override;
  void field(std::string& text) override;
  void field(Value& value) override;
  void field(Completion& completion) override { pending_actions_.completion(*this, completion); }
  void share(std::shared_ptr<void>& object, const detail::ArchivedType& type) override;
  [[noreturn]] void refuse_damage() const override;

  Value literal(const Value& value);
  Term host_object(const Term& object);

  NativeHost* host_;
  codec::Writer out_;
  codec::Reader in_;
  std::size_t size_ = 0;  // Of what is being read.
  std::optional<codec::TermEncoder> encoder_;
  std::optional<codec::TermDecoder> decoder_;
  PendingActions pending_actions_;
  std::map<std::pair<const void*, std::type_index>, std::size_t> object_numbers_;
  std::vector<std::pair<std::shared_ptr<void>, std::type_index>> objects_;
  std::optional<std::uint64_t> seed_;
  int depth_ = 0;
};

// An error from `work` gets the owner's name before it.
void on_behalf_of(std::string_view kind, std::string_view name, absl::FunctionRef<void()> work);

}  // namespace conatus::engine::snapshot

// So that these can be fields. Inside the runtime, every Archive is a Stream.
namespace conatus {

inline void archive(Archive& state, engine::Term& term) {
  static_cast<engine::snapshot::Stream&>(state).term(term);
}

inline void archive(Archive& state, engine::Time& time) {
  static_cast<engine::snapshot::Stream&>(state).time(time);
}

inline void archive(Archive& state, engine::Annotations& annotations) {
  annotations = engine::Annotations::unpack(state.pass(annotations.packed()));
}

void archive(Archive& state, engine::Random& random);

}  // namespace conatus
