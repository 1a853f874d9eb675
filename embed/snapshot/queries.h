#pragma once

#include "embed/snapshot/codes.h"

namespace conatus::engine::snapshot {

// A search that has stopped part of the way, as that of a `for` loop has. It runs in `frame`.
void archive_query(Stream& state, Codes& codes, Query& query, Frame& frame);

}  // namespace conatus::engine::snapshot
