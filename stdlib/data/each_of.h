// The answers of an action, gathered first: a `for` may take them over many rounds, while what they
// came from changes.
#pragma once

#include <utility>
#include <vector>

#include "conatus/answers.h"

namespace conatus::data {

template <typename Row>
Answers<Row> each_of(std::vector<Row> rows) {
  for (Row& row : rows) co_yield std::move(row);
}

}  // namespace conatus::data
