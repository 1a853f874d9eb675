// What the author of a name that nothing answers may have meant.
#pragma once

#include "tools/check/model.h"

namespace conatus::engine::check {

// Both add help to `diagnostic`. `wanted` are the roles that would have answered `use`.

// Gives whether the name is so likely a typo that it is worth a finding, even though code that
// cannot be seen might answer it.
bool explain_as_typo(const Model& model, const Use& use, Roles wanted,
                     syntax::Diagnostic& diagnostic);
// Offers whatever is nearest.
// Unless it may `search_all` names, it offers only one that is the same, or a typo away.
void suggest(const Model& model, const Use& use, Roles wanted, bool search_all,
             syntax::Diagnostic& diagnostic);

}  // namespace conatus::engine::check
