// Numbers that belong to the cells of a grid, such as sugar or scent.
#pragma once

#include <string>
#include <string_view>

#include "stdlib/data/random_stream.h"
#include "stdlib/space/grid_shape.h"
#include "stdlib/space/requests.h"

namespace conatus::space {

class Layers {
 public:
  struct Layer {
    std::string name;
    std::vector<double> values;  // By cell.

    void archive(Archive& state) { state(name, values); }
  };
  struct Request {
    // The last three are for every cell.
    enum class Kind : std::uint8_t { set, add, take, grow, scale, diffuse };

    Slot slot = 0;
    Kind kind = Kind::set;
    std::uint32_t layer = 0;
    Cell cell = 0;
    double amount = 0;  // Of `take`, it becomes what there was to take.
    double most = 0;    // For `grow`.

    [[nodiscard]] bool is_for_every_cell() const { return kind >= Kind::grow; }
    void archive(Archive& state) { state(slot, kind, layer, cell, amount, most); }
  };

  // Between rounds. Throws Error if the name is taken.
  Layer& add(const std::string& name, const GridShape& shape, double value);
  // Throws Error.
  [[nodiscard]] std::uint32_t index_of(std::string_view name) const;
  [[nodiscard]] const std::vector<Layer>& all() const { return layers_; }

  void request(const Request& request) { requests_.add(request); }
  [[nodiscard]] bool has_requests() const { return !requests_.empty(); }
  // Agents take turns by lot, and what is for every cell comes last. Gives all that it has done.
  [[nodiscard]] std::vector<Request> commit(const GridShape& shape, const Members& members,
                                            const data::RandomStream& lots);

  void archive(Archive& state, const GridShape& shape, const Members& members);

 private:
  std::vector<Layer> layers_;
  Requests<Request> requests_;
  MemoryCharge memory_{"the grid's layers"};
};

}  // namespace conatus::space
