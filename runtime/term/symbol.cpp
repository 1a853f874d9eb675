#include "runtime/term/symbol.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <deque>
#include <functional>
#include <mutex>
#include <new>
#include <string>
#include <utility>

#include "runtime/term/pool.h"

namespace conatus::engine {

constinit const std::array<Symbol, known_names.size()> known_symbols =
    []<std::size_t... Index>(std::index_sequence<Index...>) {
      return std::array<Symbol, known_names.size()>{Symbol{0, false, known_names[Index]}...};
    }(std::make_index_sequence<known_names.size()>());

namespace {

// Hashes and compares a symbol as its text.
struct ByText {
  using is_transparent = void;
  static std::string_view text(const Symbol* symbol) { return symbol->text; }
  static std::string_view text(std::string_view text) { return text; }
  std::size_t operator()(const auto& key) const { return std::hash<std::string_view>()(text(key)); }
  bool operator()(const auto& left, const auto& right) const { return text(left) == text(right); }
};

struct Table {
  std::mutex mutex;
  absl::flat_hash_set<const Symbol*, ByText, ByText> symbols;
  std::deque<std::string> variable_texts = {"_"};
  absl::flat_hash_map<std::string_view, VariableName, ByText, ByText> variable_names = {{"_", 0}};

  Table() {
    for (const Symbol& symbol : known_symbols) symbols.insert(&symbol);
  }
};

// Never destroyed: a host's own statics may still hold terms at exit.
Table& table() {
  static auto* const instance = new Table;
  return *instance;
}

}  // namespace

const Symbol* intern(std::string_view text, Lifetime lifetime) {
  Table& names = table();
  const std::scoped_lock lock(names.mutex);
  if (const auto found = names.symbols.find(text); found != names.symbols.end()) {
    const Symbol* symbol = *found;
    if (symbol->counted) ++symbol->references;
    return symbol;
  }
  char* block = pool::Allocator<char>::allocate(sizeof(Symbol) + text.size());
  std::ranges::copy(text, block + sizeof(Symbol));
  const auto* symbol =
      new (block) Symbol{1, lifetime == Lifetime::counted, {block + sizeof(Symbol), text.size()}};
  names.symbols.insert(symbol);
  return symbol;
}

const Symbol* find_symbol(std::string_view text) {
  Table& names = table();
  const std::scoped_lock lock(names.mutex);
  const auto found = names.symbols.find(text);
  if (found == names.symbols.end()) return nullptr;
  if ((*found)->counted) ++(*found)->references;
  return *found;
}

void release(const Symbol& symbol) noexcept {
  for (std::uint32_t seen = symbol.references; seen > 1;) {
    if (symbol.references.compare_exchange_weak(seen, seen - 1)) return;
  }
  // The last reference goes under the lock, so that nobody finds the name as it is freed.
  Table& names = table();
  const std::scoped_lock lock(names.mutex);
  if (--symbol.references > 0) return;
  names.symbols.erase(&symbol);
  pool::Allocator<char>::deallocate(reinterpret_cast<char*>(const_cast<Symbol*>(&symbol)),
                                    sizeof(Symbol) + symbol.text.size());
}

VariableName variable_name(std::string_view text) {
  Table& names = table();
  const std::scoped_lock lock(names.mutex);
  if (const auto found = names.variable_names.find(text); found != names.variable_names.end()) {
    return found->second;
  }
  const auto name = static_cast<VariableName>(names.variable_texts.size());
  if (name == variable_name_limit) return 0;
  names.variable_names.emplace(names.variable_texts.emplace_back(text), name);
  return name;
}

std::string_view variable_text(VariableName name) {
  Table& names = table();
  const std::scoped_lock lock(names.mutex);
  return names.variable_texts[name];
}

}  // namespace conatus::engine
