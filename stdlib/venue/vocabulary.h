// The actions and percepts that a world has, for tools that run nothing.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "stdlib/data/toml.h"

namespace conatus::world {

struct VocabularyEntry {
  // The signature is such as "go(Target, Within)".
  VocabularyEntry(std::string_view its_signature, std::string its_help);

  std::string name;
  std::size_t arity = 0;
  std::string signature;
  std::string help;
};

struct Vocabulary {
  // Starts with what every world has.
  Vocabulary();
  // Adds a world file's own actions and relations. Throws Error.
  void add_those_of(const data::Field& file);

  std::vector<VocabularyEntry> actions;
  std::vector<VocabularyEntry> percepts;
};

}  // namespace conatus::world
