#include "stdlib/codec/terms.h"

#include <absl/container/inlined_vector.h>

#include <forward_list>

#include "stdlib/codec/term_decoder.h"
#include "stdlib/codec/term_encoder.h"
#include "stdlib/core/collections.h"

namespace conatus::engine::codec {
namespace {

class ObjectCopy final : public Object {
 public:
  explicit ObjectCopy(Term content) : content_(std::move(content)) {}

  [[nodiscard]] std::string_view type() const override { return "object"; }
  [[nodiscard]] Term content() const override { return content_; }
  [[nodiscard]] Term detached() const override { return Term::object(new ObjectCopy(content_)); }

 private:
  Term content_;
};

}  // namespace

void write_term(Writer& out, const Term& term) {
  TermEncoder encoder(out, [&](const Term& object) { write_term(out, object.object().content()); });
  encoder.write(term);
  encoder.end_owner();
}

Term read_term(Reader& in, const Library& library) {
  // It was admitted where it came from, and reading a message must not fail halfway.
  const Limits unlimited = {.memory = UINT64_MAX};
  const meter::Scope unpaid(unlimited);
  TermDecoder decoder(in, library, nullptr,
                      [&] { return Term::object(new ObjectCopy(read_term(in, library))); });
  const Term term = decoder.read();
  decoder.end_owner();
  return term.value();
}

Term find_host_object(const Term& term, absl::FunctionRef<bool(const Term&)> wanted) {
  absl::InlinedVector<const Term*, 16> pending = {&term};
  std::forward_list<Term> contents;
  while (!pending.empty()) {
    const Term& part = pending.back()->value();
    pending.pop_back();
    if (!part.is_counted()) continue;  // A program's constants hold no objects.
    if (part.is_compound()) {
      for (const Term& inner : part.compound()) pending.push_back(&inner);
    } else if (const core::Collection* collection = core::collection_of(part)) {
      pending.push_back(&contents.emplace_front(collection->content()));
    } else if (part.is_object() && wanted(part)) {
      return part;
    }
  }
  return {};
}

}  // namespace conatus::engine::codec
