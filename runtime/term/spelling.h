// How names and strings are written so that they read back the same.
//
// In Jason's notation a quoted atom keeps its quotes, and a string its backslashes. So it cannot
// spell the atom Ann Lee, or a string that ends in a backslash, though programs can make both.
// Those are written exactly, as #'Ann Lee' and #"C:\\", where the escapes are \\ \' \" \n and \x00
// to \x7f.
#pragma once

#include <string>
#include <string_view>

namespace conatus::engine {

// These use Jason's notation wherever it will do.
void spell_atom(std::string& out, std::string_view name);
void spell_string(std::string& out, std::string_view text);

void spell_exactly(std::string& out, std::string_view text, char quote);

// Of an atom or a string as the lexer has accepted it.
[[nodiscard]] inline bool is_exact(std::string_view token) {
  return token.starts_with("#'") || token.starts_with("#\"");
}
[[nodiscard]] std::string read_exactly(std::string_view token);

}  // namespace conatus::engine
