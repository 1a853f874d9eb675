// The index that editors use.
#pragma once

#include "tools/check/model.h"

namespace conatus::engine::check {

// Adds the files of `model` that are not among `files` yet.
void add_to_index(const Model& model, std::vector<FileIndex>& files);

}  // namespace conatus::engine::check
