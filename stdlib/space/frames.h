// Tells a trace, and so the viewer, what the spaces hold. docs/scene.md gives the format.
#pragma once

#include <set>

#include "stdlib/space/spaces.h"

namespace conatus::space {

// Most frames have only what has changed. Once those add up to more than the spaces hold, the next
// has everything, so that a page can start from there.
class Frames {
 public:
  void note(const Changes& changes);
  // After a space or a layer has been made.
  void start_afresh() { is_whole_due_ = true; }
  // Nothing if there is no news.
  [[nodiscard]] std::optional<Value> take(const Spaces& spaces, const ServiceHost& host);

 private:
  struct LayerNews {
    Marks cells;
    bool is_whole = false;
  };

  [[nodiscard]] std::size_t size_of_news(const Spaces& spaces) const;
  [[nodiscard]] Value layer_field(const Spaces& spaces, bool is_whole);
  void add_link_fields(const Network& network, bool is_whole, std::vector<Value>& fields) const;

  Marks agents_;
  std::set<std::pair<Slot, Slot>> links_;
  std::vector<LayerNews> layers_;
  std::size_t since_whole_ = 0;
  bool is_whole_due_ = true;
};

}  // namespace conatus::space
