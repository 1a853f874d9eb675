// The index that editors use.
#pragma once

#include "tools/check/model.h"

namespace conatus::engine::check {

// Adds the files of `society` that are not among `files` yet.
void add_to_index(const Society& society, std::vector<FileIndex>& files);

}  // namespace conatus::engine::check
