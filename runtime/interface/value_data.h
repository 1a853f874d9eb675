// What a Value other than a number points to.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <typeinfo>
#include <vector>

#include "runtime/interface/translator.h"

namespace conatus {

// Looks a name up once, since that takes a lock. Any thread may use it, and a copy starts afresh.
class CachedAtom {
 public:
  CachedAtom() = default;
  CachedAtom(const CachedAtom& /*other*/) {}
  CachedAtom& operator=(const CachedAtom&) = delete;
  ~CachedAtom() { const engine::Term released = engine::Term::adopt(word_); }

  [[nodiscard]] engine::Term get(std::string_view text) const {
    engine::Word word = word_;
    if (word == 0) {
      engine::Term atom = engine::Term::atom(text);
      if (word_.compare_exchange_strong(word, atom.word())) word = atom.take();
    }
    return *Borrowed(word);
  }

 private:
  mutable std::atomic<engine::Word> word_ = 0;
};

struct Value::Data {
  static constexpr int deepest = 1000;

  std::string text;
  std::vector<Value> items;
  std::optional<Value> tail;
  std::vector<Value> annotations;
  std::string space = "default";
  bool is_negated = false;
  std::shared_ptr<void> object;
  const std::type_info* type = nullptr;
  int depth = 0;
  CachedAtom name;  // Of a literal.
};

}  // namespace conatus
