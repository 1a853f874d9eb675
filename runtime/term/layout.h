#pragma once

namespace conatus::engine {

// How a class is saved and restored. embed/snapshot has one for each class that calls it a friend,
// so a new field of such a class needs a line there.
template <typename Class>
struct Layout;

}  // namespace conatus::engine
