// The walk behind print.h.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/container/inlined_vector.h>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/term/meter.h"
#include "runtime/term/print.h"

namespace conatus::engine {

// Writes one term from an explicit stack. Each visit queues its pieces in reading order.
//
// Jason brackets every operation. Source has only the brackets that it needs, and an outermost
// pair, so that what was within the limit on nesting when it was read still is.
class TermWriter {
 public:
  TermWriter(std::string& out, Style style) : out_(&out), style_(style) {}

  void print(const Term& term);
  // Stops after about `bytes`, and gives whether that was all.
  bool print_start(const Term& term, std::size_t bytes);

 private:
  // Where a term stands. The first few are the grammar's levels, from the loosest.
  enum class Place : std::uint8_t {
    formula,
    conjunction,
    negation,
    relation,
    sum,
    product,
    power,
    operand,
    bare,     // Code needs no braces.
    step,     // In a body, with no prefix.
    subject,  // An internal action cannot stand here.
    space,
    more_items,
    more_steps,
  };

  struct Piece {
    Term term;
    std::string_view before;
    Place place = Place::formula;
  };

  struct Variable {
    std::string name;
    std::size_t first_end = 0;  // Where its first occurrence ends.
  };

  [[nodiscard]] bool is_source() const { return style_ == Style::source; }
  [[nodiscard]] static Place level_of(const Term& operation);

  void put(std::string_view text) { pieces_.push_back({{}, text}); }
  void put(std::string_view before, const Term& term, Place place = Place::formula) {
    pieces_.push_back({term, before, place});
  }
  void write(std::string_view text);

  void visit(const Term& term, Place place);
  void number(double value);
  void name(std::string_view text, Place place);
  void string(std::string_view text);
  void variable(const Term& term);
  [[nodiscard]] std::string unused_name(VariableName name, int& uses);
  void name_shared_variables();
  void arguments(std::span<const Term> terms);
  void items(std::string_view before, const Term& list);
  void object(const Object& object);
  void decorated(const Term& term);
  void operation(const Term& term, Place place);
  void code(const Term& term, bool bare);
  void steps(std::string_view before, const Term& body);
  bool statement(const Term& term);
  void plan(const Term& term);

  std::string* out_;
  Style style_;
  std::size_t room_ = std::numeric_limits<std::size_t>::max();
  std::size_t limit_ = meter::limits().text;
  absl::InlinedVector<Piece, 16> pieces_;
  absl::flat_hash_map<Word, Variable> variables_;
  absl::flat_hash_map<VariableName, int> uses_;
  absl::flat_hash_set<std::string> names_;
  std::vector<std::pair<std::size_t, std::string>> insertions_;
};

}  // namespace conatus::engine
