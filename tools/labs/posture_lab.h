// Steps a pair through the posture model. The page holds all of the pair's state.
#pragma once

#include <map>
#include <string>

#include "stdlib/posture/attitude.h"
#include "tools/labs/given.h"

namespace conatus::engine::labs {

// page/labs/posture_model.ts in the viewer gives the form of each request and answer.
class PostureLab {
 public:
  PostureLab();

  [[nodiscard]] nlohmann::json cases() const;
  [[nodiscard]] nlohmann::json step(const Given& request) const;

 private:
  [[nodiscard]] std::shared_ptr<const posture::Profile> profile_of(const Given& person) const;

  std::map<std::string, posture::Profile> profiles_;
};

}  // namespace conatus::engine::labs
