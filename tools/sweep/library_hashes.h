// The built-in libraries are part of conatus, so a sweep does not compare them.
#pragma once

#include <cstdint>
#include <optional>

#include "tools/command/fingerprints.h"

namespace conatus::engine::sweeps {

// What stands for a source in a stamp. Version 1 hashed the libraries too, so each that it had
// keeps that hash, and later ones have none.
[[nodiscard]] std::optional<std::uint64_t> hash_in_stamp(const cli::Fingerprint& source);

}  // namespace conatus::engine::sweeps
