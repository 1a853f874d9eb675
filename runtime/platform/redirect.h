#pragma once

#include "runtime/platform/file.h"

namespace conatus::platform {

// From now on, what is written to standard output or standard error, also by children, goes to a
// temporary file. The result reads that from its start. It is gone however the process ends.
[[nodiscard]] File redirect_to_temporary(Descriptor output);

}  // namespace conatus::platform
