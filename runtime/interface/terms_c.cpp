// Terms in C, on top of views and builders.
#include "runtime/interface/library_c.h"
#include "runtime/term/list.h"

namespace conatus::c {

// What a host's pointer is taken to point to.
struct Handle {};

namespace {

static_assert(CONATUS_CODE == static_cast<int>(View::Kind::code));

template <typename Result, typename Work>
Result with_term(conatus_term term, const Work& work) noexcept {
  return with_builder<Result>(term != nullptr ? term->call : nullptr,
                              [&](Builder& /*builder*/) { return work(term->view); });
}

engine::pool::Vector<View> views_of(conatus_call& call, std::size_t count,
                                    const conatus_term* terms) {
  engine::pool::Vector<View> views;
  views.reserve(count);
  for (std::size_t index = 0; index < count; ++index)
    views.push_back(view_in(call, required(terms)[index]));
  return views;
}

}  // namespace

extern "C" {

CONATUS_API int conatus_term_kind(conatus_term term) {
  return with_term<int>(term, [](View view) { return view.kind(); });
}

CONATUS_API int conatus_term_number(conatus_term term, double* number) {
  return with_term<int>(term, [&](View view) {
    *required(number) = view.number();
    return 0;
  });
}

CONATUS_API const char* conatus_term_text(conatus_term term) {
  return with_term<const char*>(term, [](View view) { return view.text(); });
}

CONATUS_API const conatus_term* conatus_term_items(conatus_term term, size_t* count) {
  if (count != nullptr) *count = 0;
  return with_term<const conatus_term*>(term, [&](View view) {
    auto& items = term->call->arrays.emplace_front();
    items.reserve(view.size() + 1);  // So that an empty one is not null.
    for (const View item : view) items.push_back(term->call->hand(item));
    *required(count) = items.size();
    return items.data();
  });
}

CONATUS_API conatus_term conatus_term_tail(conatus_term term) {
  return with_term<conatus_term>(
      term, [&](View view) { return view.tail().value_or(term->call->builder->list({})); });
}

CONATUS_API conatus_term conatus_term_annotations(conatus_term term) {
  return with_term<conatus_term>(term, [](View view) { return view.annotations(); });
}

CONATUS_API int conatus_term_is_negated(conatus_term term) {
  return with_term<int>(term, [](View view) { return view.is_negated(); });
}

CONATUS_API const char* conatus_term_space(conatus_term term) {
  return with_term<const char*>(term, [](View view) { return view.space(); });
}

CONATUS_API int conatus_term_is(conatus_term term, const char* name, size_t arity) {
  return with_term<int>(term, [&](View view) { return view.is(required(name), arity); });
}

CONATUS_API int conatus_term_id(conatus_term term, uint64_t* id) {
  return with_term<int>(term, [&](View view) {
    const std::optional<Id> found = view.id();
    if (!found) throw Error("expected an id, but got " + view.to_string());
    *required(id) = found->number;
  });
}

CONATUS_API void* conatus_term_handle(conatus_term term) {
  return with_term<void*>(term, [&](View view) {
    const std::shared_ptr<Handle> handle = view.object<Handle>();
    if (!handle) throw Error("expected a handle, but got " + view.to_string());
    return handle.get();
  });
}

CONATUS_API const char* conatus_term_source(conatus_term term) {
  return with_term<const char*>(term, [&](View /*view*/) { return value_of(term).to_source(); });
}

CONATUS_API conatus_builder* conatus_builder_create(void) {
  try {
    return new LastingBuilder(Translator(), engine::pool::outside_any_system);
  } catch (...) {
    return nullptr;
  }
}

CONATUS_API void conatus_builder_destroy(conatus_builder* terms) {
  if (terms != nullptr && terms->account == &engine::pool::outside_any_system)
    delete static_cast<LastingBuilder*>(terms);
}

CONATUS_API int conatus_builder_clear(conatus_builder* terms) {
  if (terms == nullptr || terms->account == nullptr) return -1;
  static_cast<LastingBuilder*>(terms)->clear();
  return 0;
}

CONATUS_API const char* conatus_builder_error(conatus_builder* terms) {
  if (terms == nullptr || !terms->error) return nullptr;
  return with_builder<const char*>(terms, [&](Builder& /*own*/) {
    std::string message;
    attempt(message, [&] { std::rethrow_exception(terms->error); });
    return message;
  });
}

CONATUS_API conatus_term conatus_make_number(conatus_call* call, double number) {
  return with_builder<conatus_term>(call, [&](Builder& own) { return own.number(number); });
}

CONATUS_API conatus_term conatus_make_string(conatus_call* call, const char* text) {
  return with_builder<conatus_term>(call, [&](Builder& own) { return own.string(required(text)); });
}

CONATUS_API conatus_term conatus_make_variable(conatus_call* call) {
  return with_builder<conatus_term>(call, [](Builder& own) { return own.variable(); });
}

CONATUS_API conatus_term conatus_make_literal(conatus_call* call, const char* name, size_t count,
                                              const conatus_term* arguments) {
  return with_builder<conatus_term>(call, [&](Builder& own) {
    return own.structure(required(name), views_of(*call, count, arguments));
  });
}

CONATUS_API conatus_term conatus_make_list(conatus_call* call, size_t count,
                                           const conatus_term* items) {
  return with_builder<conatus_term>(
      call, [&](Builder& own) { return own.list(views_of(*call, count, items)); });
}

CONATUS_API conatus_term conatus_make_id(conatus_builder* terms, uint64_t id) {
  return with_builder<conatus_term>(terms, [&](Builder& own) { return own.term(Id{id}); });
}

CONATUS_API conatus_term conatus_make_handle(conatus_builder* terms, void* pointer,
                                             conatus_callback release) {
  return with_builder<conatus_term>(terms, [&](Builder& own) {
    return own.term(Value(
        std::shared_ptr<Handle>(static_cast<Handle*>(required(pointer)), [release](Handle* held) {
          if (release != nullptr) release(held);
        })));
  });
}

CONATUS_API conatus_term conatus_make_decorated(conatus_builder* terms, conatus_term literal,
                                                conatus_term annotations, int is_negated,
                                                const char* space) {
  return with_builder<conatus_term>(terms, [&](Builder& own) {
    const View core = view_in(*terms, literal);
    const View list = annotations != nullptr ? view_in(*terms, annotations) : own.list({});
    if (core.kind() != View::Kind::literal || list.kind() != View::Kind::list)
      throw Error("only a literal has annotations, and they are a list");
    const View name = own.structure(space != nullptr ? space : "default", {});
    return Translator::of(own).keep(
        engine::decorate(*Borrowed(core), *Borrowed(name), is_negated != 0, *Borrowed(list)));
  });
}

CONATUS_API conatus_term conatus_make_parsed(conatus_builder* terms, const char* source) {
  return with_builder<conatus_term>(terms, [&](Builder& own) {
    Translator& translator = Translator::of(own);
    return translator.keep(translator.fresh().read(required(source)));
  });
}

}  // extern "C"

}  // namespace conatus::c
