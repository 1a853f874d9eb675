#include "stdlib/codec/terms.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include <forward_list>

#include "runtime/agent/program.h"
#include "stdlib/core/collections.h"

namespace conatus::engine::codec {
namespace {

// Terms are written from the root down. Each of the last four is followed by its parts.
enum class Piece : std::uint8_t {
  none,
  nil,
  natural,
  real,
  atom,
  string,
  new_variable,
  old_variable,
  compound,
  function,
  collection,
  host_object,
};

class ObjectCopy final : public Object {
 public:
  explicit ObjectCopy(Term content) : content_(std::move(content)) {}

  [[nodiscard]] std::string_view type() const override { return "object"; }
  [[nodiscard]] Term content() const override { return content_; }
  [[nodiscard]] Term detached() const override { return Term::object(new ObjectCopy(content_)); }

 private:
  Term content_;
};

class TermWriter {
 public:
  explicit TermWriter(Writer& out) : out_(&out) {}

  void write(const Term& root) {
    for (pending_.push_back(&root); !pending_.empty();) {
      const Term& term = pending_.back()->value();
      pending_.pop_back();
      write_piece(term);
    }
  }

 private:
  void write_piece(const Term& term) {
    if (term.is_number()) {
      write_number(term);
    } else if (term.is_atom() || term.is_string()) {
      out_->whole(term.is_atom() ? Piece::atom : Piece::string);
      out_->text(term.text());
    } else if (term.is_compound()) {
      write_compound(term);
    } else if (term.is_variable()) {
      const auto [entry, is_new] = variables_.try_emplace(term.word(), variables_.size());
      out_->whole(is_new ? Piece::new_variable : Piece::old_variable);
      is_new ? out_->text(variable_text(term.cell().name)) : out_->whole(entry->second);
    } else if (term.is_object()) {
      const core::Collection* collection = core::collection_of(term);
      out_->whole(collection != nullptr ? Piece::collection : Piece::host_object);
      pending_.push_back(&contents_.emplace_front(collection != nullptr ? collection->packed()
                                                                        : term.object().content()));
    } else {
      out_->whole(term.is_nil() ? Piece::nil : Piece::none);
    }
  }

  void write_number(const Term& term) {
    const double number = term.number();
    const bool is_natural =
        !std::signbit(number) && number < 0x1p53 && number == std::floor(number);
    out_->whole(is_natural ? Piece::natural : Piece::real);
    is_natural ? out_->whole(number) : out_->real(number);
  }

  void write_compound(const Term& term) {
    Compound& compound = term.compound();
    const bool is_function = compound.form == Form::function;
    out_->whole(is_function ? Piece::function : Piece::compound);
    out_->whole(compound.form);
    out_->whole(unsigned{compound.detail});
    out_->whole(compound.size);
    if (is_function) write_function(term);
    const Term* first = compound.begin() + (is_function ? first_function_argument : 0);
    for (const Term* part = compound.end(); part != first;) pending_.push_back(--part);
  }

  // A call holds its function's address. One of the library's has no predicate.
  void write_function(const Term& call) {
    const Term& predicate = static_cast<const Function&>(function_of(call)).predicate;
    out_->text(call[name_part].text());
    out_->text(predicate.is_empty() ? "" : predicate.text());
  }

  Writer* out_;
  absl::InlinedVector<const Term*, 16> pending_;
  absl::flat_hash_map<Word, std::size_t> variables_;
  std::forward_list<Term> contents_;
};

class TermReader {
 public:
  TermReader(Reader& in, const Library& library) : in_(&in), library_(&library) {}

  Term read() {
    for (;;) {
      const auto piece = in_->whole<Piece>();
      if (piece >= Piece::compound) {
        open(piece);
      } else if (levels_.empty()) {
        return leaf(piece);
      } else {
        levels_.back().parts.add(leaf(piece));
      }
      while (levels_.back().parts.count() == levels_.back().size) {
        Term whole = close();
        if (levels_.empty()) return whole;
        levels_.back().parts.add(std::move(whole));
      }
    }
  }

 private:
  struct Level {
    Piece piece;
    std::size_t size;
    CompoundBuilder parts;
  };

  Term leaf(Piece piece) {
    switch (piece) {
      case Piece::nil:
        return Term::nil();
      case Piece::natural:
        return Term(in_->whole<double>());
      case Piece::real:
        return Term(in_->real());
      case Piece::atom:
        return Term::atom(in_->text());
      case Piece::string:
        return Term::string(in_->text());
      case Piece::new_variable:
        return variables_.emplace_back(Term::named_variable(in_->text()));
      case Piece::old_variable:
        return variables_.at(in_->whole());
      default:
        return {};
    }
  }

  void open(Piece piece) {
    if (piece >= Piece::collection)
      return levels_.push_back({piece, 1, CompoundBuilder(Form::structure, 1)});
    const auto form = in_->whole<Form>();
    const auto detail = in_->whole<unsigned>();
    const auto size = in_->whole<std::uint16_t>();
    levels_.push_back({piece, size, CompoundBuilder(form, size, detail)});
    if (piece != Piece::function) return;
    const std::string_view name = in_->text();
    const std::string_view predicate = in_->text();
    const FunctionBase* function =
        predicate.empty() ? library_->find_function(name)
                          : &declared_function(name, size - first_function_argument, predicate);
    if (function == nullptr) throw FormatError("there is no function named " + std::string(name));
    levels_.back().parts.add(Term::atom(name));
    levels_.back().parts.add(Term::address(function));
  }

  Term close() {
    const Piece piece = levels_.back().piece;
    Term whole = levels_.back().parts.finish();
    levels_.pop_back();
    if (piece == Piece::collection) return core::unpack_collection(whole[0]);
    return piece == Piece::host_object ? Term::object(new ObjectCopy(whole[0])) : std::move(whole);
  }

  Reader* in_;
  const Library* library_;
  absl::InlinedVector<Level, 8> levels_;
  absl::InlinedVector<Term, 4> variables_;
};

}  // namespace

void write_term(Writer& out, const Term& term) { TermWriter(out).write(term); }

Term read_term(Reader& in, const Library& library) { return TermReader(in, library).read(); }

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
      pending.push_back(&contents.emplace_front(collection->packed()));
    } else if (part.is_object() && wanted(part)) {
      return part;
    }
  }
  return {};
}

}  // namespace conatus::engine::codec
