// Reads what a TermEncoder wrote. It throws FormatError for anything else.
#pragma once

#include <functional>
#include <vector>

#include "runtime/native/library.h"
#include "runtime/term/rewrite.h"
#include "stdlib/codec/message_pack.h"
#include "stdlib/codec/term_pieces.h"

namespace conatus::engine::codec {

class TermDecoder {
 public:
  // With no `constants`, every term is counted, and so there can be only one owner.
  TermDecoder(Reader& in, const Library& library, Constants* constants,
              std::function<Term()> read_foreign)
      : in_(&in),
        library_(&library),
        constants_(constants),
        read_foreign_(std::move(read_foreign)) {}

  [[nodiscard]] Term read();
  // Until this, the owner's variables are unbound.
  void end_owner();

 private:
  // A term that has been begun.
  struct Level {
    Piece piece;
    Keeping keeping;
    std::size_t number;  // Among those that are kept.
    std::size_t size;
    CompoundBuilder parts;
  };
  struct Name {
    std::string_view text;
    Term atom;
    Term slot;  // It has the name as a variable's.
  };

  [[nodiscard]] std::vector<Term>& kept(Keeping keeping) {
    return keeping == Keeping::for_all ? shared_ : owned_;
  }
  Term read_leaf(Piece piece, Keeping keeping);
  Name& read_name();
  VariableName read_variable_name();
  void open(Piece piece, Keeping keeping);
  Term close();
  std::size_t reserve(Keeping keeping);
  Term keep(Term term, Keeping keeping, std::size_t number);

  Reader* in_;
  const Library* library_;
  Constants* constants_;
  std::function<Term()> read_foreign_;
  std::vector<Level> levels_;
  std::vector<Name> names_;
  std::vector<Term> shared_;
  std::vector<Term> owned_;
};

}  // namespace conatus::engine::codec
