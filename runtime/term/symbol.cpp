#include "runtime/term/symbol.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <functional>
#include <mutex>
#include <new>
#include <utility>
#include <vector>

#include "runtime/term/pool.h"

namespace conatus::engine {

constinit const std::array<Symbol, known_names.size()> known_symbols =
    []<std::size_t... Index>(std::index_sequence<Index...>) {
      return std::array<Symbol, known_names.size()>{Symbol{.text = known_names[Index]}...};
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
  absl::flat_hash_map<const Symbol*, std::uint32_t> variable_indexes;
  std::vector<std::uint32_t> free_variable_indexes;

  Table() {
    for (const Symbol& symbol : known_symbols) symbols.insert(&symbol);
  }
};

// By half of a VariableName. Whoever holds the name may read its entry without the lock.
constinit std::array<const Symbol*, variable_name_limit / 2> variable_symbols{};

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
  const auto* symbol = new (block)
      Symbol{1, lifetime == Lifetime::counted, false, {block + sizeof(Symbol), text.size()}};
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
  if (symbol.names_variable)
    names.free_variable_indexes.push_back(names.variable_indexes.extract(&symbol).mapped());
  pool::Allocator<char>::deallocate(reinterpret_cast<char*>(const_cast<Symbol*>(&symbol)),
                                    sizeof(Symbol) + symbol.text.size());
}

VariableName variable_name(const Symbol& symbol) {
  if (symbol.text == "_") return 0;
  Table& names = table();
  const std::scoped_lock lock(names.mutex);
  if (!symbol.names_variable) {
    auto index = static_cast<std::uint32_t>(names.variable_indexes.size() + 1);
    if (index == variable_symbols.size()) return 0;
    if (!names.free_variable_indexes.empty()) {
      index = names.free_variable_indexes.back();
      names.free_variable_indexes.pop_back();
    }
    names.variable_indexes.emplace(&symbol, index);
    variable_symbols[index] = &symbol;
    symbol.names_variable = true;
  }
  return (2 * names.variable_indexes.at(&symbol)) + (symbol.counted ? 1U : 0U);
}

std::string_view variable_text(VariableName name) {
  return name == 0 ? "_" : variable_symbols[name / 2]->text;
}

[[gnu::noinline]] void retain_name(VariableName name) noexcept {
  variable_symbols[name / 2]->references.fetch_add(1, std::memory_order_relaxed);
}

[[gnu::noinline]] void release_name(VariableName name) noexcept {
  release(*variable_symbols[name / 2]);
}

}  // namespace conatus::engine
