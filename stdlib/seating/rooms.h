// The rooms of one system, by name.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "conatus/context.h"
#include "stdlib/seating/room.h"

namespace conatus::seating {

class Rooms {
 public:
  // `description` is a file's name or a list of terms. To open a room again as it was opened before
  // does nothing, so each guest may do it.
  void open(Context& caller, const Value& name, const Value& description);
  // Throws Error if it is not open.
  [[nodiscard]] const std::shared_ptr<Room>& operator[](const Value& name) const;

  void archive(Archive& state) { state(entries_); }

 private:
  struct Entry {
    Value description = 0;
    std::shared_ptr<Room> room;
    // If it is from a file: its text, and the parameters that it names.
    std::string text;
    std::map<std::string, Value> parameters;

    [[nodiscard]] Room read(const std::string& title,
                            const std::function<Value(const std::string&)>& parameter);
    void archive(Archive& state);
  };

  std::map<std::string, Entry> entries_;
};

}  // namespace conatus::seating
