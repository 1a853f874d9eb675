// Writes terms of any depth, with the parts and the variables that they share.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <functional>
#include <vector>

#include "runtime/term/term.h"
#include "stdlib/codec/message_pack.h"
#include "stdlib/codec/term_pieces.h"

namespace conatus::engine::codec {

class TermEncoder {
 public:
  // `write_foreign` gets each object that is not the runtime's own.
  TermEncoder(Writer& out, std::function<void(const Term&)> write_foreign)
      : out_(&out), write_foreign_(std::move(write_foreign)) {}

  void write(const Term& root);
  // Ends the terms of one owner, such as an agent, with the values of their variables. Later terms
  // share only names and constants with them.
  void end_owner();

 private:
  // It holds each term, so that no other gets its address.
  struct Numbering {
    absl::flat_hash_map<Word, std::size_t> numbers;
    std::vector<Term> terms;
  };

  void write_piece(const Term& term);
  void put(Piece piece, Keeping keeping = Keeping::no);
  void write_number(double number);
  void write_name(Word key, std::string_view text, const Term& holder);
  void write_compound(const Term& term, Keeping keeping);
  void write_object(const Term& term, Keeping keeping);

  Writer* out_;
  std::function<void(const Term&)> write_foreign_;
  std::vector<const Term*> pending_;
  std::vector<std::unique_ptr<Term>> contents_;  // Of the objects that are being written.
  Numbering names_;
  Numbering constants_;
  Numbering owned_;
  std::vector<std::size_t> bound_;  // Among `owned_`.
};

}  // namespace conatus::engine::codec
